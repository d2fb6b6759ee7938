"""Keeps a command's own output from git, if the shell saves it and a solution printed its input.

Every command loads this, so the rest is loaded only after such prints.
"""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry, Outcome

FEWEST_PRINTED = 40  # characters
SURELY_ENOUGH = 8000  # characters; only the end of longer prints is kept
SAMPLE = 200  # characters, from the end of the prints, by which a file shows that it has them
DRAIN_SECONDS = 0.3  # for a pipe's reader to take the output; a pager may never do so
WRITE_SECONDS = 0.05  # for it to write what it has taken
CLOCK_SLACK = 2.0  # seconds by which a file system may round a time down


class Printout(NamedTuple):
    puzzle_id: str
    places: tuple[Path, ...]  # of its inputs, which other rules look after
    text: str  # the real input
    sample: bytes
    read: frozenset[Path]  # by the run: such a file is the source of its prints, and no copy


began = time.time()
printouts: dict[Path, set[Printout]] = {}  # by the workspace's root


def note_prints(entry: Entry, places: Iterable[Path], text: str, outcome: Outcome) -> None:
    """Remember the prints of a run on a site's real input, if they may hold much of that."""
    prints = outcome.prints.text
    if len(prints) < max(FEWEST_PRINTED, min(len(text) // 2, SURELY_ENOUGH)):
        return
    sample = without_spaces(prints.encode(errors="replace"))[-SAMPLE:]
    if sample and not (os.isatty(1) and os.isatty(2)):
        read = frozenset(map(Path, outcome.observed.found_files))
        printout = Printout(entry.id, tuple(places), text, sample, read)
        printouts.setdefault(entry.root, set()).add(printout)


def keep_saved_output_private(listener: Listener) -> None:
    """Call this when the command has printed all else."""
    if not printouts:
        return
    sys.stdout.flush()
    sys.stderr.flush()
    wait_for_readers()
    for root, printed in printouts.items():
        with contextlib.suppress(AocError):  # whatever needs a broken aoc.toml reports it
            review_recent_files(root, printed, listener)


def review_recent_files(root: Path, printed: set[Printout], listener: Listener) -> None:
    from aocrun.common.binaries import contents
    from aocrun.files.git import recently_written
    from aocrun.files.text import LARGEST_FILE
    from aocrun.workspace.holders import review_files
    from aocrun.workspace.known_inputs import KnownInputs
    from aocrun.workspace.products import keep_products_private
    from aocrun.workspace.root import find_workspace

    recent = recently_written(root, began - CLOCK_SLACK)
    if not recent:
        return
    workspace = find_workspace(root)
    bare = {path: without_spaces(contents(str(path), LARGEST_FILE)) for path in recent}
    for puzzle_id, places, text, sample, read in printed:
        sizes = {path: status.st_size for path, status in recent.items() if path not in places}
        copies = [path for path in sizes if sample in bare[path] and path not in read]
        known = KnownInputs(workspace, places, [text], only=puzzle_id)
        review_files(sizes, known, listener, tokens=False, written=copies)
        keep_products_private(workspace, copies, text, listener)


def without_spaces(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\n")


def wait_for_readers() -> None:
    """Give a program such as `tee` the time to save the output."""
    pipes = [stream for stream in (1, 2) if stat.S_ISFIFO(os.fstat(stream).st_mode)]
    if not pipes:
        return
    deadline = time.monotonic() + DRAIN_SECONDS
    while any(map(has_unread_bytes, pipes)) and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(WRITE_SECONDS)


def has_unread_bytes(pipe: int) -> bool:
    if sys.platform != "linux":  # which alone tells a pipe's writer
        return False
    import fcntl
    import termios

    return any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))
