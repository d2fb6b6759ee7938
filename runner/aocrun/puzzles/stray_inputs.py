"""The sweep: finds the files that may hold a token or an input, wherever they have got to.

Git is asked once for the files that `git add -A` would take.
"""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.git import new_or_changed, repository_of
from aocrun.files.text import fingerprint
from aocrun.puzzles.input_files import input_paths
from aocrun.workspace.holders import review_files
from aocrun.workspace.holders_memo import read_holders
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.known_inputs import KnownInputs, Seen, read_seen, write_seen
from aocrun.workspace.missed_inputs import read_missed, vacated_places, write_missed
from aocrun.workspace.root import Workspace

LINE_END_BYTES = 2  # by which a pasted copy may differ from its original
# These keep a command quick beside a build's folder that nothing ignores. Doctor reads the rest.
MOST_READ = 500
LARGEST_READ = 2**17  # bytes


def keep_strays_private(
    workspace: Workspace, entries: Iterable[Entry], listener: Listener, *, tokens: bool = True
) -> None:
    """Make git ignore the new files that hold an input or a token, and say which."""
    sweep(workspace, places_of(workspace, entries), listener, tokens=tokens)


def sweep(
    workspace: Workspace, places: list[Path], listener: Listener, *, tokens: bool = True
) -> None:
    """Note the inputs at these places. Review what git would take, and what held a secret."""
    if workspace.bundled or repository_of(workspace.root) is None:
        return
    stored = read_seen(workspace)
    seen = stored | inputs_at(places)
    if seen != stored:
        write_seen(workspace, seen)

    sizes = sizes_of(new_or_changed(workspace.root))
    likely = {*first_small_files(sizes), *as_large_as_inputs(sizes, seen)}
    files = {path: sizes[path] for path in likely} | sizes_of(read_holders(workspace))
    review_files(files, KnownInputs(workspace, places), listener, tokens=tokens)


def keep_strays_of_new_inputs_private(
    workspace: Workspace, entries: list[Entry], listener: Listener
) -> None:
    """Look for strays only if an input is seen for the first time. Most runs start no git."""
    if workspace.bundled or repository_of(workspace.root) is None:
        return
    places = places_of(workspace, entries)
    if not inputs_at(places).items() <= read_seen(workspace).items():
        sweep(workspace, places, listener)


def keep_moved_inputs_private(workspace: Workspace, listener: Listener, *, stopped: bool) -> None:
    """Look for strays if an input has left its place.

    It may be gone for good, so only a command that was `stopped` by an error looks a second time.
    """
    if workspace.bundled:
        return
    vacated = vacated_places(workspace)
    is_news = vacated != read_missed(workspace)
    if vacated and (is_news or stopped):
        sweep(workspace, [], listener, tokens=False)
    if is_news:
        write_missed(workspace, vacated)


def places_of(workspace: Workspace, entries: Iterable[Entry]) -> list[Path]:
    return input_paths(workspace, [entry for entry in entries if entry.puzzle.site])


def inputs_at(places: list[Path]) -> Seen:
    """Return the size and the fingerprint of each input that is in its place."""
    inputs = {}
    for path in places:
        if text := text_if_input(path):
            inputs[str(path)] = (path.stat().st_size, fingerprint(text))
    return inputs


def sizes_of(paths: Iterable[Path]) -> dict[Path, int]:
    """Return the size of each plain file. Git stores a link as a link."""
    sizes = {}
    for path in paths:
        with contextlib.suppress(OSError):  # it has gone since git saw it
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode):
                sizes[path] = status.st_size
    return sizes


def first_small_files(sizes: dict[Path, int]) -> list[Path]:
    """Return as many files as can be read at once, those nearest to the top first."""
    small = [path for path, size in sizes.items() if size <= LARGEST_READ]
    small.sort(key=lambda path: (len(path.parts), str(path)))
    return small[:MOST_READ]


def as_large_as_inputs(sizes: dict[Path, int], seen: Seen) -> list[Path]:
    wanted: set[int] = set()
    for size, _ in seen.values():
        wanted.update(range(size - LINE_END_BYTES, size + LINE_END_BYTES + 1))
    return [path for path, size in sizes.items() if size in wanted]
