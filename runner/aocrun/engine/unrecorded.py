"""Finds the caches that were written unseen, as by plain `python FILE`, and before an edit.

No record says which code wrote them. So a file counts if the run has sought it, as it must a cache,
if git does not track it, and if it is older than the last save of the code.
"""

import contextlib
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path

from aocrun.common.binaries import contents, is_binary, is_machine_code
from aocrun.common.names import EXAMPLE, NAMED_FOR_A_TOKEN
from aocrun.core.errors import AocError
from aocrun.core.model import Outcome, Solution
from aocrun.engine.code_versions import files_that_ran
from aocrun.files.git import repository_of, tracked
from aocrun.files.secrets import has_token, is_secret_file

INSTALLED = re.compile(r"/(?:usr/(?:local/)?(?:share|lib)|etc|System|Library|nix/store)/")


def old_caches(
    paths: Iterable[str], solution: Solution, variant: str | None, outcome: Outcome
) -> list[str]:
    """Return those of the files that the run sought, and that may be its code's before an edit."""
    code = files_that_ran(solution, variant, outcome)
    paths = [path for path in paths if may_be_a_cache(path, solution)]
    if not paths:
        return []
    now = time.time()  # a later date is a wrong clock's
    saves = map(date_of, code)
    last_edit = max((date for date in saves if date <= now), default=0)
    dates = outcome.observed.found_dates  # the run may have saved the file again
    old = {path for path in paths if dates.get(path, date_of(path)) < last_edit}
    # A shelf's index is as old as its values, and of no use without them.
    paths = [path for path in paths if path in old or re.sub(r"\.dir$", ".dat", path) in old]
    in_git = tracked_files(solution.root) if paths else set()
    return [path for path in paths if Path(os.path.realpath(path)) not in in_git]


def may_be_a_cache(path: str, solution: Solution) -> bool:
    """Say whether the file is none of those that code seeks for other ends."""
    if INSTALLED.match(path) and not Path(path).is_relative_to(solution.root):
        return False
    if not contents(path, 1) or is_machine_code(path) or is_secret_file(Path(path)):
        return False
    if is_binary(path):
        return True
    name = os.path.basename(path)
    return not (EXAMPLE.search(name) or NAMED_FOR_A_TOKEN.search(name) or has_token(Path(path)))


def date_of(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except (OSError, ValueError):
        return float("inf")


def tracked_files(root: Path) -> set[Path]:
    with contextlib.suppress(AocError):
        if top := repository_of(root.resolve()):
            return set(tracked(top))
    return set()
