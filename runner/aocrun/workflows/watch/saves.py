"""Notices the saves that make the last run out of date. These count, if they change a byte:

1. A save of the solution, its examples, its input or aoc.toml.
2. A file that comes or goes where an example looks for its `files` or its `input_file`.
3. A save of any other file that the run read. If that is data, and the run is still going on, a
   child of the run may have written it. So it stops only the first of several runs in a row, and
   what then changes in two more is taken for their work.
4. A change of a file that the run has only asked about, or of the names in a folder that it listed.
5. A save of a file that no job read but that the code names, such as a helper that was missing.
6. If the run has started another program, any other save, by the rules of `unseen.py`.
"""

import os
import time
from collections.abc import Callable, Collection
from pathlib import Path

from aocrun.common.programs import Command
from aocrun.common.stamps import stamp
from aocrun.core.model import Entry, Solution
from aocrun.runs.snapshot import Snapshot, changed_at
from aocrun.workflows.watch.looks import Looks
from aocrun.workflows.watch.mentions import Mentions
from aocrun.workflows.watch.polling import FileTree, Pace, Version, version
from aocrun.workflows.watch.unseen import UnseenReads, reads_unseen
from aocrun.workspace.examples import FileFinder

POLL_SECONDS = 0.03  # between two looks at the versions of the run's files
CONTENTS_SECONDS = 0.5  # between two looks at their contents, as a save may keep the version
HALF_SAVED_SECONDS = 0.2  # how long an editor may leave a file missing or empty, as it saves
REPORT_SECONDS = 0.2  # how long it may take to hear that a job has written a file itself
SEARCH_SECONDS = 0.1  # between two searches for the examples' files, if there are few
SEARCH_SHARE = 0.01  # of one core


class Saves:
    """Says when the last run is out of date, by its snapshot."""

    def __init__(self, root: Path, tree: FileTree) -> None:
        self.tree = tree
        self.last_unseen_reads: UnseenReads | None = None  # of this run, or of an earlier one
        self.unsteady_last_run: set[str] = set()  # the files that changed during that run
        self.stopped_last_run: set[str] = set()  # the data files whose change cut it short
        self.looks_changed_last_run = False
        self.polled_at = 0.0
        self.compared_at = 0.0
        self.polled_versions: object = None
        self.searches = Pace(SEARCH_SECONDS, SEARCH_SHARE)
        self.begin_run(Snapshot(root, (), ()))

    def begin_run(self, snapshot: Snapshot, entry: Entry | None = None) -> None:
        """From now on, compare the files with this snapshot, and look for the entry's examples."""
        self.snapshot = snapshot
        self.is_running = True
        self.looks: Looks | None = None  # known once the run has ended
        self.half_saved_since: float | None = None

        if entry is None:
            self.last_unseen_reads = None
            self.input_versions: dict[str, Version | None] = {}

        self.finder = FileFinder(entry) if entry else None
        self.example_files = self.finder.find() if self.finder else set()

        self.data_changed_since: float | None = None
        self.stopping_data: set[str] = set()

        self.named_stamps: dict[str, str] | None = None  # taken once the run has ended
        self.unseen_change = False  # a change calls for a run, though the snapshot does not show it

    def watch_solution(self, solution: Solution, snapshot: Snapshot) -> None:
        """Go on with the snapshot of the solution as it has just been read."""
        self.snapshot = snapshot
        if reads_unseen(solution):
            self.expect_unseen_reads()

        # Our own look into an input would be taken for the program's, so it waits for a save.
        inputs = solution.program.inputs if isinstance(solution.program, Command) else ()
        self.input_versions = {path: version(path) for path in inputs}

    def expect_unseen_reads(self) -> None:
        self.last_unseen_reads = UnseenReads(self.snapshot, self.tree.files, self.last_unseen_reads)

    def unseen_reads(self) -> UnseenReads | None:
        """Return the judge of other saves, if another program has a share in this run.

        That a Python part starts one shows only as it runs.
        """
        last = self.last_unseen_reads
        if last is None or last.snapshot is not self.snapshot:
            if not self.snapshot.has_unseen_reads:
                return None
            self.expect_unseen_reads()
        return self.last_unseen_reads

    def end_run(self) -> bool:
        """Say whether to run again, for a file that changed during the run."""
        self.is_running = False
        newly_unsteady = self.snapshot.unsteady - self.unsteady_last_run
        self.unsteady_last_run = self.snapshot.unsteady - self.stopping_data
        self.stopped_last_run = self.stopping_data

        # What the code only looked at may be a child's work, so it brings one more run at most.
        self.looks = Looks(self.snapshot)
        looks_changed = not self.looks_changed_last_run and self.looks.changed_under_run()
        self.looks_changed_last_run = looks_changed

        is_outdated = bool(newly_unsteady) or looks_changed
        if is_outdated:
            self.unseen_change = True
        return is_outdated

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
        if self.searches.is_due() and self.example_files_differ():
            return True
        if self.looks_differ():
            self.unseen_change = True
            return True

        versions = [version(path) for path in self.snapshot.stamps]
        is_undecided = self.half_saved_since is not None or self.data_changed_since is not None
        looks_still = versions == self.polled_versions and not is_undecided
        if looks_still and now - self.compared_at < CONTENTS_SECONDS:
            return False
        self.polled_versions = versions
        self.compared_at = now
        return self.known_file_changed() or self.data_changed_under_run()

    def example_files_differ(self) -> bool:
        """Say whether a file has come or gone where the examples look for theirs."""
        if self.finder is None:
            return False
        with self.searches.working():
            return self.finder.find() != self.example_files

    def looks_differ(self) -> bool:
        """Say whether something that the run has only asked about, or listed, has changed since."""
        if self.looks is None or self.snapshot.ended is None:
            return False
        if self.looks.ended != self.snapshot.ended:  # a submission has run the part again
            self.looks = Looks(self.snapshot)
        return self.looks.take_change()

    def known_file_changed(self) -> bool:
        """Say whether one of the run's files has other contents, that the run cannot have given."""
        untouched = {path for path, then in self.input_versions.items() if version(path) == then}
        changed = self.snapshot.changed(leaving=untouched)
        if not changed or any(has_contents(path) for path in changed):
            self.half_saved_since = None
            return bool(changed)

        # Each is missing or empty, which counts only if it stays so.
        if self.half_saved_since is None:
            self.half_saved_since = time.monotonic()
        return time.monotonic() - self.half_saved_since > HALF_SAVED_SECONDS

    def data_changed_under_run(self) -> bool:
        """Say whether to stop the run, since a data file that it has read is no longer the same."""
        snapshot = self.snapshot
        changed = set()
        if self.is_running:
            own_work = {*snapshot.written, *self.unsteady_last_run, *self.stopped_last_run}
            data = [path for path in snapshot.stamps if not snapshot.is_settled(path)]
            suspects = [path for path in data if path not in own_work]
            changed = {path for path in suspects if stamp(path) != snapshot.stamps[path]}
        if not changed:
            self.data_changed_since = None
            return False

        if self.data_changed_since is None:
            self.data_changed_since = time.monotonic()
        if time.monotonic() - self.data_changed_since < REPORT_SECONDS:
            return False
        self.stopping_data = changed
        return True

    def stamp_named_files(self, paths: Collection[str]) -> None:
        """Once after each run, note the contents of those of these files that its code names."""
        if self.is_running or self.named_stamps is not None:
            return
        mentions = Mentions(self.snapshot)
        named = [path for path in paths if mentions.include(path)]
        if unseen_reads := self.unseen_reads():
            named += filter(unseen_reads.is_source, paths)
        as_it_found_them = [path for path in named if 0 < changed_at(path) < self.snapshot.began]
        self.named_stamps = {path: stamp(path) for path in as_it_found_them}

    def take_unread_change(self, path: Path, is_a_days_own: Callable[[Path], bool]) -> bool:
        """Take in the save of a file that no job has read, and say whether it calls for a run."""
        may_be_read = False
        unseen_reads = self.unseen_reads()
        # One day's code may use another's, as it does with Intcode, but hardly its data.
        if unseen_reads and (unseen_reads.is_source(path) or not is_a_days_own(path)):
            may_be_read = unseen_reads.take_change(path)
        if not may_be_read and not self.is_named_and_saved(path):
            return False
        if self.named_stamps and self.named_stamps.get(str(path)) == stamp(str(path)):
            return False
        self.unseen_change = True
        return True

    def is_named_and_saved(self, path: Path) -> bool:
        """Say whether the code names the file, and it has changed since the run ended."""
        ended = self.snapshot.ended
        if ended is None or changed_at(path) < ended:
            return False  # the run itself may have made it
        if str(path) in self.snapshot.looks:
            return False  # `looks` tells of that
        return Mentions(self.snapshot).include(str(path))


def has_contents(path: str | Path) -> bool:
    """Say whether the file is there, and is not empty."""
    try:
        return os.path.getsize(path) > 0
    except (OSError, ValueError):
        return False
