"""Makes git ignore what a build or a command writes, if it is compiled or holds a real input.

In a clone, a committed program is as new as its source, so `make` would never build it again.

Only files that git would take are looked at, so an ignored `target/` costs nothing.
"""

import contextlib
import os
import stat
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from aocrun.common.binaries import PROBE_BYTES, contents, is_machine_code
from aocrun.core.model import Entry
from aocrun.files.archives import ZIP_START
from aocrun.files.git import untracked
from aocrun.files.ignore_files import Private
from aocrun.puzzles.input_files import input_paths
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.products import COMPILED_CODE_ENDINGS
from aocrun.workspace.quotes import SHORTEST_QUOTE, binary_holds_an_input
from aocrun.workspace.root import Workspace
from aocrun.workspace.tool_caches import caches_around, keep_caches_private

# Lists every solution, and the other users. That takes a search, which most builds do not need.
Everyone = Callable[[], tuple[list[Entry], list[str]]]


@contextlib.contextmanager
def keeping_copies_private(workspace: Workspace, everyone: Everyone) -> Iterator[None]:
    """Surround a build. One that fails or is stopped may have written a copy too."""
    before = untracked_versions(workspace.root)
    try:
        yield
    finally:
        after = untracked_versions(workspace.root)
        written = [path for path, version in after.items() if before.get(path) != version]
        if written:
            entries, users = everyone()
            ignore_holders(workspace, written, entries, users)
            ignore_compiled(workspace, written)


def ignore_compiled(workspace: Workspace, written: list[Path]) -> None:
    """Give each compiled file a rule, or one to the whole of a tool's cache that it lies in."""
    compiled = [path for path in written if is_compiled(path)]
    caches = caches_around(workspace, compiled)
    loose = [path for path in compiled if not any(map(path.is_relative_to, caches))]
    workspace.keep_private(map(Private, [*caches, *loose]))


def is_compiled(path: Path) -> bool:
    return path.suffix in COMPILED_CODE_ENDINGS or is_machine_code(str(path))


def untracked_versions(root: Path) -> dict[Path, tuple[int, ...]]:
    """Return the plain files that git would take, each with numbers that any write changes."""
    versions: dict[Path, tuple[int, ...]] = {}
    for path in untracked(root):
        try:
            status = os.lstat(path)
        except OSError:  # it has gone since git saw it
            continue
        if stat.S_ISREG(status.st_mode):
            versions[path] = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return versions


def ignore_holders(
    workspace: Workspace, written: list[Path], entries: list[Entry], users: list[str]
) -> None:
    """Look for every day's input, since one day's build may copy or compile them all."""
    of_sites = [entry for entry in entries if entry.puzzle.site]
    paths = input_paths(workspace, of_sites, users)
    inputs = forms_of_inputs(paths)
    if not inputs:
        return
    # A build may format the solutions, and the user may save one meanwhile.
    solvers_work = {path for entry in entries for path in (entry.path, entry.examples_path)}
    products = [path for path in written if path not in solvers_work]
    holders = [path for path in products if holds_an_input(contents(str(path)), inputs)]
    holders += archives_with_an_input(products, paths)
    workspace.keep_private(map(Private, sorted(set(holders))))
    keep_caches_private(workspace, holders)


def archives_with_an_input(products: list[Path], inputs: list[Path]) -> list[Path]:
    """Return the jars and other zip files whose index lists a file with an input's size and sum."""
    archives = [path for path in products if contents(str(path), len(ZIP_START)) == ZIP_START]
    if not archives:
        return []
    saved = [contents(str(path)) for path in inputs if text_if_input(path)]
    sums = {(len(data), zlib.crc32(data)) for data in saved}
    return [path for path in archives if not sums.isdisjoint(sums_of_members(path))]


def sums_of_members(archive: Path) -> list[tuple[int, int]]:
    import zipfile

    try:
        with zipfile.ZipFile(archive) as index:
            return [(member.file_size, member.CRC) for member in index.infolist()]
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):  # as if half written
        return []


def forms_of_inputs(paths: list[Path]) -> set[bytes]:
    """Return each input both as it is saved and as plain text, without the space around it."""
    forms = set()
    for path in paths:
        if text := text_if_input(path):
            forms.add(contents(str(path)).strip())
            forms.add(text.encode(errors="replace").strip())
    return forms


def holds_an_input(data: bytes, inputs: set[bytes]) -> bool:
    """Say whether the data is a copy of one of the inputs, or has a whole one inside it."""
    if b"\0" in data[:PROBE_BYTES]:  # no clone needs a binary, so a match by chance does no harm
        return binary_holds_an_input(data, inputs)
    if data.strip() in inputs:
        return True
    return any(text in data for text in inputs if len(text) >= SHORTEST_QUOTE)
