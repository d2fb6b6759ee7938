"""A part that reads a file which a run wrote has no time: it may only have looked its answer up."""

import contextlib
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Result
from aocrun.files.formats import read_record
from aocrun.files.text import shown
from aocrun.runs.leftovers import record_path, table_in
from aocrun.workflows.bench.sampling import Series
from aocrun.workflows.bench.summary import Measurement
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.root import Workspace


def files_written_by_runs(workspace: Workspace, all_series: list[Series]) -> set[str]:
    """Return the files that these runs wrote, and those that are as an earlier run left them."""
    written: set[str] = set()
    for series in all_series:
        for result in runs_of(series):
            written |= result.outcome.observed.written_files
    with contextlib.suppress(AocError):  # a damaged record tells of none
        stamps = table_in(read_record(record_path(workspace)), "stamps")
        written.update(path for path in stamps if stamp(path) == stamps[path])
    return written


def cache_read_by(series: Series, written: set[str]) -> Path | None:
    """Return one of the written files that a run of the series began by reading, if any."""
    found: set[str] = set()
    for result in runs_of(series):
        found.update(result.outcome.observed.found_files)
    for path in map(Path, sorted(found & written)):
        # Neither a downloaded input nor compiled code, such as Numba's, holds the part's work.
        if "__pycache__" not in path.parts and text_if_input(path) != series.case.input.text:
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
