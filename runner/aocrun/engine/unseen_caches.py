"""Finds the caches of a `command` whose names it puts together, so that its reads are unseen.

Only its time tells that such a file is a job's work, so it must also look like a cache. While it
is there, each run on that input counts as having read it, unless that run writes it anew.
"""

import contextlib
import os
import re
import time
from collections.abc import Iterator

from aocrun.common.binaries import is_binary, is_machine_code
from aocrun.common.names import SOURCE_ENDINGS
from aocrun.common.paths import folders_up
from aocrun.common.stamps import UNRELATED
from aocrun.core.model import Solution
from aocrun.engine.builds import may_compile
from aocrun.engine.unreported import Span
from aocrun.workspace.products import CACHE_WORD, COMPILED_CODE_ENDINGS, PICTURE_ENDINGS

CACHE_FOLDER = re.compile(r"[._]*(cache|memo)(s|d|dir)?_*", re.IGNORECASE)  # and so no tool's
HASH = re.compile(r"(?=\d*[a-f])[\da-f]{8}", re.IGNORECASE)
NO_CACHES = (".log", ".wasm", ".pdb", *PICTURE_ENDINGS, *COMPILED_CODE_ENDINGS, *SOURCE_ENDINGS)


def caches_written_since(started: float, solution: Solution) -> list[str]:
    """Return the likely caches that were written since then, beside or above the solution."""
    span = Span(started, time.time())
    paths = []
    for entry in entries_around(solution):
        with contextlib.suppress(OSError):  # it has gone since
            if entry.is_file() and span.has(entry.stat().st_mtime):
                paths.append(entry.path)
    return [path for path in paths if is_likely_cache(path, solution)]


def entries_around(solution: Solution) -> Iterator[os.DirEntry[str]]:
    for folder in folders_up(solution.path, solution.root):
        for entry in entries_of(folder):
            yield entry
            if CACHE_FOLDER.fullmatch(entry.name):
                yield from entries_of(entry.path)


def entries_of(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def is_likely_cache(path: str, solution: Solution) -> bool:
    folder, name = os.path.split(path)
    if name.endswith(NO_CACHES) or UNRELATED.fullmatch(name):
        return False
    if is_machine_code(path):
        return False
    if CACHE_FOLDER.fullmatch(os.path.basename(folder)):
        return True
    if CACHE_WORD.search(name) or HASH.search(name):
        return True
    is_compiled = solution.build is not None or may_compile(solution)
    return not is_compiled and is_binary(path)
