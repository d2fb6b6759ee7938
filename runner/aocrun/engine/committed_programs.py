"""Has a build write anew the compiled files that came from git, or from another day's build.

A checkout gives such a file today's date, whatever source it was made from, so `make` would take it
for up to date. It is therefore dated back. If the build then leaves a program as it is, that
program is refused as any old one is.
"""

import os
from contextlib import suppress
from pathlib import Path

from aocrun.common.programs import Command
from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.engine.builds import binary_of
from aocrun.engine.late_saves import CLOCK_STEP_NS, LateSaves, dates_of, is_built
from aocrun.files.checkouts import indexed_at, written_at, written_by_git
from aocrun.files.git import repository_of, tracked
from aocrun.worker.adopted.modules import other_days_source
from aocrun.worker.adopted.own_folders import OwnFolders


def date_back_committed(saves: LateSaves) -> None:
    """Make each compiled file that git wrote older than the code that is about to be built."""
    for source, root in saves.sources.items():
        for path in compiled_from_git(OwnFolders(root, source)):
            date_before(path, saves.code[source])


def date_back_other_days(solution: Solution) -> None:
    """Make the solution's binary older than its source, if it was built from another day's."""
    binary = binary_of(solution)
    if not binary or not isinstance(solution.program, Command):
        return
    root = str(solution.root)
    if not Path(binary).is_relative_to(os.path.realpath(root)):
        return
    for source in set(solution.program.sources.values()):
        if other_days_source(binary, source, OwnFolders(root, source)):
            date_before(Path(binary), {source})


def date_before(path: Path, code: set[str]) -> None:
    with suppress(OSError):
        before = min([path.stat().st_mtime_ns, *dates_of(code)]) - CLOCK_STEP_NS
        os.utime(path, ns=(before, before))


def compiled_from_git(folders: OwnFolders) -> list[Path]:
    root = Path(folders.root)
    top = repository_of(root)
    if top is None:
        return []
    built = [Path(path) for path in folders.files() if is_built(path, folders.root)]
    indexed = indexed_at(top)  # what was built since then needs no question to git
    earlier = {path for path in built if written_at(path) <= indexed}
    own = {path for path in earlier if not folders.is_another_days(path.stem)}
    if not own:
        return []
    try:
        return list(written_by_git(root, own & tracked(root).keys()))
    except AocError:  # git cannot tell
        return []
