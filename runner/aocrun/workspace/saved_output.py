"""Finds the files in which the shell has saved a command's own output."""

import os
import stat
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aocrun.common.binaries import contents
from aocrun.common.names import is_source
from aocrun.common.stamps import CLOCK_SLACK
from aocrun.core.model import Entry, Outcome
from aocrun.files.text import LARGEST_FILE

FEWEST_PRINTED = 40  # characters
SURELY_ENOUGH = 8000  # characters; only the end of longer prints is kept
SAMPLE = 200  # characters, from the end of the prints, by which a file shows that it has them
DRAIN_SECONDS = 0.3  # for a pipe's reader to take the output; a pager may never do so
WRITE_SECONDS = 0.05  # for it to write what it has taken


class Printout(NamedTuple):
    text: str  # the real input
    sample: bytes
    sources: frozenset[Path]  # its inputs, and the files that it has read: those are no copies


began = time.time()
printouts: dict[Path, set[Printout]] = {}  # by the workspace's root


def note_prints(entry: Entry, places: Iterable[Path], text: str, outcome: Outcome) -> None:
    """Remember the prints of a run on a site's real input, if they may hold much of that."""
    prints = outcome.prints.text
    if len(prints) < max(FEWEST_PRINTED, min(len(text) // 2, SURELY_ENOUGH)):
        return
    sample = without_spaces(prints.encode(errors="replace"))[-SAMPLE:]
    if sample and not (os.isatty(1) and os.isatty(2)):
        sources = frozenset([*places, *map(Path, outcome.observed.found_files)])
        printouts.setdefault(entry.root, set()).add(Printout(text, sample, sources))


def saved_prints(root: Path, exposed: Iterable[Path]) -> dict[str, set[Path]]:
    """Return the files that have the prints of a run, by that run's input."""
    saved: dict[str, set[Path]] = {}
    for path in filter(is_recent, exposed if root in printouts else ()):
        bare = without_spaces(contents(str(path), LARGEST_FILE))
        for text, sample, sources in printouts[root]:
            if sample in bare and path not in sources:
                saved.setdefault(text, set()).add(path)
    return saved


def is_recent(path: Path) -> bool:
    """Say whether this is a plain file that has been written since the command began."""
    try:
        status = os.lstat(path)
    except OSError:  # git lists a deleted file too
        return False
    return stat.S_ISREG(status.st_mode) and status.st_mtime >= began - CLOCK_SLACK


def without_spaces(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\n")


def wait_for_saved_output(exposed: Iterable[Path]) -> None:
    """Give a program such as `tee` the time to save the output."""
    pipes = [stream for stream in (1, 2) if stat.S_ISFIFO(os.fstat(stream).st_mode)]
    if not pipes or not any(is_recent(path) and not is_source(path.name) for path in exposed):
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
