"""Notices the saves that make the last run out of date. These count:

1. A save of the solution, its examples, its input or aoc.toml, even one that changes nothing.
2. A change to any other file that the run read.
3. A change to a file that no job read but that the code names, such as a helper that was missing.
"""

import os
import re
import time
from pathlib import Path

from aocrun.runs.snapshot import UNRELATED, Snapshot, changed_at
from aocrun.workflows.watch.polling import version
from aocrun.workspace.discovery import source_of

POLL_SECONDS = 0.03  # between two looks at the versions of the run's files
CONTENTS_SECONDS = 0.5  # between two looks at their contents, as a save may keep the version
HALF_SAVED_SECONDS = 0.2  # how long an editor may leave a file missing or empty, as it saves
IMPORTABLE = (".py", ".so", ".pyd")


class Saves:
    """Says when the last run is out of date, by its snapshot."""

    def __init__(self, root: Path) -> None:
        self.unsteady_last_run: set[str] = set()  # the files that changed during that run
        self.polled_at = 0.0
        self.compared_at = 0.0
        self.polled_versions: object = None
        self.begin_run(Snapshot(root, (), ()))

    def begin_run(self, snapshot: Snapshot) -> None:
        """From now on, compare the files with this snapshot."""
        self.snapshot = snapshot
        self.own_versions = {path: version(path) for path in snapshot.own}
        self.half_saved_since: float | None = None

    def end_run(self) -> bool:
        """Say whether to run again. What changes in two runs in a row is taken for their work."""
        newly_unsteady = self.snapshot.unsteady - self.unsteady_last_run
        self.unsteady_last_run = self.snapshot.unsteady
        return bool(newly_unsteady)

    @property
    def in_use(self) -> set[str]:
        """Return the files that the run has read or written."""
        return {*self.snapshot.stamps, *self.snapshot.written}

    def poll(self) -> bool:
        """Say whether one of the run's files was saved. It is cheap, however often it is called."""
        now = time.monotonic()
        if now - self.polled_at < POLL_SECONDS:
            return False
        self.polled_at = now

        versions = [version(path) for path in self.snapshot.stamps]
        looks_still = versions == self.polled_versions and self.half_saved_since is None
        if looks_still and now - self.compared_at < CONTENTS_SECONDS:
            return False
        self.polled_versions = versions
        self.compared_at = now
        return self.known_file_changed()

    def known_file_changed(self) -> bool:
        """Say whether one of the run's files was saved, by its contents as well as its version."""
        changed = self.snapshot.changed()
        for path, then in self.own_versions.items():
            if version(path) != then and path not in self.snapshot.written:
                changed.append(path)
        if not changed or any(has_contents(path) for path in changed):
            self.half_saved_since = None
            return bool(changed)

        # Each is missing or empty, which counts only if it stays so.
        if self.half_saved_since is None:
            self.half_saved_since = time.monotonic()
        return time.monotonic() - self.half_saved_since > HALF_SAVED_SECONDS

    def may_matter(self, path: Path) -> bool:
        """Say whether a change to this file, which no job has read, calls for another run."""
        ended = self.snapshot.ended
        if ended is None or changed_at(path) < ended:
            return False  # the run itself may have made it
        if UNRELATED.fullmatch(path.name):
            return False
        return is_named(path, self.snapshot)


def has_contents(path: str | Path) -> bool:
    """Say whether the file is there, and is not empty."""
    try:
        return os.path.getsize(path) > 0
    except (OSError, ValueError):
        return False


def is_named(path: Path, snapshot: Snapshot) -> bool:
    """Say whether the run's code names the file. This saves pressing r, and guards nothing."""
    program_endings = {os.path.splitext(program)[1] for program in snapshot.programs}
    if path.suffix != ".py" and path.suffix in program_endings:
        return True  # it is a source in the solution's language, whose imports we cannot read

    helpers = [name for name in snapshot.stamps if name.endswith(".py")]
    code = "\n".join(source_of(Path(name)) for name in snapshot.programs.union(helpers))
    if path.suffix in IMPORTABLE:
        in_an_import = rf"\b(import|from)\b.*\b{re.escape(module_name(path))}\b"
        if re.search(in_an_import, code):
            return True
    in_a_string = rf"""["'/\\ ]{re.escape(path.name)}["' ]"""  # alone, or as a path's last step
    return re.search(in_a_string, code) is not None


def module_name(path: Path) -> str:
    """Return the name by which the file is imported."""
    if path.stem == "__init__":
        return path.parent.name
    return path.name.partition(".")[0]
