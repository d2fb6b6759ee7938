"""Tells which code has been saved since a row of `aoc run` or `aoc check` ran it."""

import time
from pathlib import Path

from aocrun.common.programs import Building
from aocrun.common.stamps import stamp, was_saved_since
from aocrun.core.listener import Listener, Relay
from aocrun.core.model import Job, Result
from aocrun.engine.code_versions import files_that_ran
from aocrun.files.text import shown


class SavedCode(Relay):
    """Stamps a solution's files as its first job starts. A job stamps the helpers that it loads."""

    def __init__(self, screen: Listener) -> None:
        super().__init__(screen)
        self.stamps: dict[str, str] = {}
        self.began: dict[str, float] = {}  # by solution

    def started(self, job: Job) -> None:
        if not isinstance(job.solution.program, Building):  # which may format or generate code
            self.began.setdefault(job.solution.id, time.time())
            for path in set(map(str, job.solution.files)) - self.stamps.keys():
                self.stamps[path] = stamp(path)
        super().started(job)

    def notes(self, results: list[Result]) -> list[str]:
        names = " and ".join(shown(Path(path)) for path in self.changed(results))
        note = f"{names} changed during the run, so these results may be the old code's."
        return [f"{note}\nRun the command again."] if names else []

    def changed(self, results: list[Result]) -> list[str]:
        versions = set()
        changed = set()
        own_work: set[str] = set()
        for result in results:
            observed = result.outcome.observed
            own_work.update(observed.written_files, observed.undone_files)
            began = self.began.get(result.solution.id)
            if began is None:
                continue
            for path in files_that_ran(result.solution, result.variant, result.outcome):
                if then := observed.code_stamps.get(path) or self.stamps.get(path):
                    versions.add((path, then))
                elif was_saved_since(path, began):  # only a child has loaded it
                    changed.add(path)
        changed.update(path for path, then in versions if stamp(path) != then)
        return sorted(changed - own_work)
