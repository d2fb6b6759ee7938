"""Has a build see the code that was put back with an old date, as by `mv`, `cp -p` or `rsync -a`.

Tools such as make and cargo would take the program for up to date. Each keeps its own notes of
what it built when, so the one way to tell them all is to give that code today's date.
"""

import os
from contextlib import suppress

from aocrun.common.paths import lies_in
from aocrun.common.programs import Command
from aocrun.core.model import Solution
from aocrun.engine.builds import binary_of
from aocrun.engine.late_saves import BUILT_ENDINGS, modules_in
from aocrun.worker.adopted.built_files import (
    SCRIPT_ENDINGS,
    TRANSLATED_ENDINGS,
    is_executable,
    stem_of,
)
from aocrun.worker.adopted.cargo_lists import rust_modules
from aocrun.worker.adopted.dates import was_put_back_after
from aocrun.worker.adopted.includes import headers_of
from aocrun.worker.adopted.own_folders import OwnFolders


def touch_restored(solution: Solution) -> None:
    """Date anew each file of its code that came after something that may be built from it."""
    if not isinstance(solution.program, Command):
        return
    for source in set(solution.program.sources.values()):
        folders = OwnFolders(str(solution.root), source)
        built = built_files(source, folders, binary_of(solution))
        if not built:
            continue
        code = {source, *modules_in(folders)}.union(*headers_of(source, folders))
        code.update(*(rust_modules(path, folders.root) for path in built))
        for path in code:
            if not lies_in(os.path.realpath(path), os.path.realpath(folders.root)):
                continue  # not ours to write to, so the job refuses the program instead
            with suppress(OSError):
                if any(was_put_back_after(path, product) for product in built):
                    os.utime(path)


def built_files(source: str, folders: OwnFolders, binary: str | None) -> list[str]:
    endings = BUILT_ENDINGS + (SCRIPT_ENDINGS if source.endswith(TRANSLATED_ENDINGS) else ())
    built = [path for path in folders.files() if path.endswith(endings) or is_executable(path)]
    own = [path for path in built if not folders.is_another_days(stem_of(path))]
    return [*own, binary] if binary and os.path.exists(binary) else own
