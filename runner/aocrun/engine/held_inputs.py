"""Holds a puzzle's input files in memory while its jobs run, since a solution may overwrite one.

Nothing shows whether a job or the user has changed a file, so neither text is given up:

1. If the file now holds just what a job was given, such as an example, its input is put back.
2. After any other change the file stays as it is, and its input is saved under `.aoc/`.
"""

import contextlib
import os
import stat
import zlib
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import numbered_file
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, Job
from aocrun.core.units import shell_word
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.workspace.root import Workspace


class HeldInputs:
    """Holds the inputs of each puzzle from its first running job to its last."""

    def __init__(self) -> None:
        self.holds: dict[Path, Hold] = {}  # by the puzzle's input

    def hold(self, job: Job) -> None:
        entry = job.solution.entry
        if entry.input_path not in self.holds:
            # An idle hold is kept only to spare the same puzzle's next job the reading.
            self.holds = {path: hold for path, hold in self.holds.items() if hold.jobs}
            self.holds[entry.input_path] = Hold(entry)
        self.holds[entry.input_path].join(job)

    def release(self, job: Job) -> str | None:
        """Note a job's end. Return what to tell the user, if an input has been replaced."""
        hold = self.holds[job.solution.entry.input_path]
        hold.jobs -= 1
        return None if hold.jobs else hold.end(may_restore=True)

    def release_all(self, *, may_restore: bool) -> list[str]:
        """Note that all jobs were stopped. Return a message for each puzzle that needs one."""
        messages = [hold.end(may_restore=may_restore) for hold in self.holds.values() if hold.jobs]
        return [message for message in messages if message]


class Hold:
    """Holds one puzzle's input files as they were before its running jobs began."""

    def __init__(self, entry: Entry) -> None:
        self.root = entry.root
        self.files = [HeldFile(path) for path in input_paths(entry)]
        self.jobs = 0
        self.given: set[int] = set()  # the hashes of those jobs' texts

    def join(self, job: Job) -> None:
        if not self.jobs:
            self.given.clear()
            for file in self.files:
                file.refresh()
        self.jobs += 1
        if job.text:
            self.given.add(hash(job.text))

    def end(self, *, may_restore: bool) -> str:
        """Apply the rules to each file, and return what there is to tell."""
        self.jobs = 0
        messages = []
        for file in self.files:
            before = file.data
            file.refresh()
            if file.data == before:
                continue
            text = plain_text(file.data)
            if plain_text(before) in ("", text):
                continue
            if may_restore and hash(text) in self.given:
                with contextlib.suppress(AocError):  # a place where aoc never writes
                    write_file(file.path, before)
                    continue
            messages.append(self.set_aside(file.path, before))
        return "\n".join(messages)

    def set_aside(self, path: Path, data: bytes) -> str:
        """Save what the file held, and return a message that says where."""
        folder = Workspace(self.root).make_state_folder() / "replaced"
        copy = folder / f"{path.stem}-{zlib.crc32(data):08x}{path.suffix}"
        write_file(copy, data)
        return (
            f"{shown(path)} changed while the solution ran. What it held is kept.\n"
            "If you did not change it, stop the solution from writing there, and put it back:\n"
            f"  cp {shell_word(shown(copy))} {shell_word(shown(path))}"
        )


class HeldFile:
    """Holds a file's bytes, which are empty if it is missing or cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = b""
        self.version: tuple[int, ...] = ()

    def refresh(self) -> None:
        """Read the file again, unless it has not been touched."""
        try:
            status = os.stat(self.path)
            version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if version != self.version:
                self.data = self.path.read_bytes() if stat.S_ISREG(status.st_mode) else b""
                self.version = version
        except OSError:
            self.data = b""
            self.version = ()


def input_paths(entry: Entry) -> list[Path]:
    """List the places of the puzzle's input, and of each part's own."""
    shared = entry.input_path
    numbered = [Path(numbered_file(shared, part)) for part in PARTS]
    return list(dict.fromkeys([shared, *(entry.part_inputs.values() or numbered)]))


def is_copy_of_input(path: Path, entry: Entry) -> bool:
    """Say whether a file holds one of the puzzle's real inputs."""
    inputs = {plain_text(contents(str(place))).strip() for place in input_paths(entry)} - {""}
    return plain_text(contents(str(path))).strip() in inputs


def plain_text(data: bytes) -> str:
    """Return the text as a job would get it, whatever the encoding and the line ends."""
    from aocrun.worker.adopted.inputs import input_text

    return input_text(data) or ""
