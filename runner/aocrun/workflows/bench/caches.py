"""A part that reads a file which a run wrote has no time: it may only have looked its answer up.

A database that the part changes each time it runs is its scratch. Each sample starts without it.
"""

from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.core.model import Job, Outcome, Result
from aocrun.engine.left_files import read_tables
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.workflows.bench.sampling import Series
from aocrun.workflows.bench.summary import Measurement
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace

SQLITE_HEADER = b"SQLite format 3\0"


def without_scratch(engine: Engine, job: Job, warm_up: Outcome) -> Job:
    """Return the job with its scratch databases hidden: to open one is not to read it."""
    paths = tuple(filter(is_database, sorted(warm_up.observed.written_files)))
    if not paths:
        return job
    written_again = engine.run(job).observed.written_files
    hidden = tuple(path for path in paths if path in written_again)
    if not hidden or engine.run(job._replace(hidden_files=hidden)).answer != warm_up.answer:
        return job
    return job._replace(hidden_files=hidden)


def is_database(path: str) -> bool:
    return contents(path, len(SQLITE_HEADER)) == SQLITE_HEADER


def files_written_by_runs(workspace: Workspace, all_series: list[Series]) -> set[str]:
    """Return the files that these runs wrote, and those that are as an earlier run left them."""
    written: set[str] = set()
    for series in all_series:
        for result in runs_of(series):
            written |= result.outcome.observed.written_files
    if tables := read_tables(workspace):
        written.update(filter(tables.is_as_left, tables.stamps))
    return written


def cache_read_by(series: Series, written: set[str]) -> Path | None:
    """Return one of the written files that a run of the series began by reading, if any."""
    found: set[str] = set()
    for result in runs_of(series):
        found.update(result.outcome.observed.found_files)
    found.difference_update(series.job.hidden_files)  # which only the warm-up has found
    for path in map(Path, sorted(found & written)):
        if text_if_input(path) != series.case.input.text:  # else it is only a downloaded input
            return path
    return None


def runs_of(series: Series) -> list[Result]:
    return [series.warm_up, *(result for batch in series.batches for result in batch)]


def without_time(warm_up: Result, cache: Path) -> Measurement:
    """Return the row of a part that reads this cache."""
    warning = (
        f"no time, since it reads {shown(cache)}, which a run wrote. "
        "Turn that cache off to time the work."
    )
    row = warm_up._replace(outcome=warm_up.outcome.without_times())
    return Measurement(row, [], spread=0.0, total=0.0, warnings=[warning], reads_a_cache=True)
