"""Finds the caches that were written unseen, as by plain `python FILE`, and before an edit.

No record says which code wrote them. So a file counts if it looks like a cache or the code can
write its kind, if git does not track it, and if it is older than the last save of that code.
"""

import contextlib
import os
import re
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from aocrun.common.binaries import PROBE_BYTES, contents, is_machine_code
from aocrun.common.names import EXAMPLE, NAMED_FOR_A_TOKEN
from aocrun.common.utf16 import is_utf16
from aocrun.core.errors import AocError
from aocrun.core.model import Outcome, Solution
from aocrun.engine.code_versions import files_that_ran
from aocrun.files.git import repository_of, tracked
from aocrun.workspace.products import PICTURE_ENDINGS
from aocrun.workspace.quotes import PICKLE_STARTS

CACHE_NAME = re.compile(r"cache|memo(?!r)|\.(pkl|pickle|dir)$", re.IGNORECASE)  # .dir: a shelf's
LOOKS = re.compile(rb"\.(exists|is_?file)\(|FileNotFoundError")
WRITES = re.compile(rb"""open\(.*["'][wx]["']|\.write_text\(|savetxt\(""")
ASSET_ENDINGS = (*PICTURE_ENDINGS, ".ttf", ".ttc", ".otf")  # as for reading a picture's letters
INSTALLED = re.compile(r"/(?:usr/(?:local/)?(?:share|lib)|etc|System|Library|nix/store)/")


def old_caches(
    paths: Iterable[str], solution: Solution, variant: str | None, outcome: Outcome
) -> list[str]:
    """Return those of the files that the run found, and that may be its code's before an edit."""
    code = files_that_ran(solution, variant, outcome)
    paths = [path for path in paths if looks_like_a_cache(path, solution) or may_write(code, path)]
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


def looks_like_a_cache(path: str, solution: Solution) -> bool:
    if INSTALLED.match(path) and not Path(path).is_relative_to(solution.root):
        return False
    start = contents(path, PROBE_BYTES)
    if not start or is_utf16(start) or is_machine_code(path):
        return False
    is_binary = b"\0" in start or start.startswith(PICKLE_STARTS)
    if is_binary and not path.lower().endswith(ASSET_ENDINGS):
        return True
    # A folder that holds the solution or its input too says nothing by its name.
    shared = {*solution.path.parents, *solution.entry.input_path.parents}
    names = [place.name for place in (Path(path), *Path(path).parents) if place not in shared]
    is_for_a_token = NAMED_FOR_A_TOKEN.search(os.path.basename(path))
    return any(map(CACHE_NAME.search, names)) and not is_for_a_token


def may_write(code: Sequence[str], path: str) -> bool:
    """Say whether the code may have written this text, which a person could also have typed."""
    name = os.path.basename(path)
    if NAMED_FOR_A_TOKEN.search(name) or EXAMPLE.search(name):
        return False
    if name.endswith(".json"):
        return any(b"json.dump" in contents(source) for source in code)
    own_code = contents(code[0])  # a helper may look and write only to download the input
    is_plain = name.endswith((".txt", ".csv", ".dat", ".out"))
    return is_plain and bool(LOOKS.search(own_code) and WRITES.search(own_code))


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
