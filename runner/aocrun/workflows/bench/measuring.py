"""`aoc bench`: measures each part, alone or beside its variants and an older self."""

from functools import partial
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Input, Result, Solution
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.catalog import Selection
from aocrun.runs.agenda import make_agenda
from aocrun.runs.batch import run_batch
from aocrun.runs.notes import notes_on
from aocrun.runs.planner import Planner
from aocrun.runs.report import Gap, Report
from aocrun.workflows.bench.caches import (
    cache_read_by,
    files_written_by_runs,
    without_scratch,
    without_time,
)
from aocrun.workflows.bench.revision import Revision, checked_out
from aocrun.workflows.bench.sampling import Series, take_samples
from aocrun.workflows.bench.summary import Measurement, summarise, with_comparison
from aocrun.workspace.root import Workspace


class Setup(NamedTuple):
    """The options that only `bench` has."""

    given: Input | None  # in place of the real input
    revision: str | None
    budget: float  # seconds for each part


class Subject(NamedTuple):
    """A part or a variant that gave an answer, and so is timed."""

    current: Series
    old: Series | None  # at the revision, if that has the solution


def bench(
    workspace: Workspace, selection: Selection, choices: Choices, setup: Setup, listener: Listener
) -> tuple[list[Measurement], Report]:
    """Measure the solutions one after another. Ctrl-C keeps those that are done."""
    planner = Planner(workspace, selection, choices)
    if setup.given is None:
        planner.download(listener)

    measurements: list[Measurement] = []
    gaps: dict[Gap, list[Solution]] = {}
    first_error = None
    interrupted = False
    with checked_out(workspace, selection.solutions, setup.revision) as revision:
        try:
            for solution in selection.solutions:
                measured, warm_up = measure(planner, solution, revision, setup, listener)
                measurements += measured
                first_error = first_error or warm_up.error
                for gap in warm_up.gaps:
                    gaps.setdefault(gap, []).append(solution)
        except KeyboardInterrupt:
            interrupted = True

    notes = [*revision.notes, *notes_on(planner, Report([], [], gaps=gaps))]
    if not measurements and not interrupted:
        raise AocError("\n".join(notes))
    results = [measurement.result for measurement in measurements]
    return measurements, Report(results, notes, first_error, stopped=[] if interrupted else None)


def measure(
    planner: Planner, solution: Solution, revision: Revision, setup: Setup, listener: Listener
) -> tuple[list[Measurement], Report]:
    """Return a measurement for each part and variant, and the report of their warm-up run."""
    python = planner.ledger.workspace.python()
    plan = partial(planner.on_input, given=setup.given)
    agenda = make_agenda(solution, plan, alone=planner.single)
    cases = {case.part: case for case in agenda.cases}

    # An ordinary run shows which parts and variants there are, and which of them answer.
    subjects: dict[int, Subject] = {}  # by row of the report
    with Engine(python, listener) as engine:
        report = run_batch(engine, [solution], [agenda])
        if report.stopped is not None:
            raise KeyboardInterrupt
        for row, warm_up in enumerate(report.results):
            if warm_up.outcome.answer:
                case = cases[warm_up.part]
                subjects[row] = prepare_subject(engine, solution, case, warm_up, revision)

    all_series = []
    for subject in subjects.values():
        all_series.append(subject.current)
        if subject.old is not None:
            all_series.append(subject.old)
    take_samples(
        all_series,
        python,
        listener,
        seconds_each=setup.budget,
        compares_revisions=solution.id in revision.solutions,
    )

    written = files_written_by_runs(planner.ledger.workspace, all_series)
    measurements = []
    for row, warm_up in enumerate(report.results):
        measurement = sum_up(subjects[row], written) if row in subjects else summarise(warm_up, [])
        result = measurement.result
        if result.part and result.outcome.timed_out:
            measurement = as_lower_bound(measurement, cases[result.part])
        measurements.append(measurement)
    return measurements, report


def prepare_subject(
    engine: Engine, solution: Solution, case: Case, warm_up: Result, revision: Revision
) -> Subject:
    """Make the jobs that will be timed, and give the revision's job its own warm-up run."""
    job = without_scratch(engine, case.job(solution, warm_up.variant, "bench"), warm_up.outcome)
    current = Series(case, job, warm_up._replace(input=case.input), batches=[])
    old_solution = revision.solutions.get(solution.id)
    if old_solution is None:
        return Subject(current, old=None)

    # Redirecting the imports shifts a short time, so this side does it too:
    # to a folder that no copy has.
    repository, copy = revision.folders
    current = current._replace(job=job._replace(revision=(repository, copy / ".git")))
    old_job = case.job(old_solution, warm_up.variant, "bench")._replace(revision=revision.folders)
    old_warm_up = case.judge(old_job, engine.run(old_job))
    old_job = without_scratch(engine, old_job, old_warm_up.outcome)
    return Subject(current, Series(case, old_job, old_warm_up, batches=[]))


def sum_up(subject: Subject, written: set[str]) -> Measurement:
    """Return a subject's measurement. A side that reads one of the `written` files has no time."""
    current, old = subject
    if cache := cache_read_by(current, written):
        return without_time(current.warm_up, cache)
    now = summarise(current.warm_up, current.batches)
    if old is None:
        return now
    if cache := cache_read_by(old, written):
        warning = f"no comparison, since that revision reads {cache.name}, which a run wrote."
        return now._replace(warnings=[*now.warnings, warning], comparison_failed=True)
    before = summarise(old.warm_up, old.batches)
    return with_comparison(now, current.batches, before, old.batches)


def as_lower_bound(measurement: Measurement, case: Case) -> Measurement:
    """Return the measurement of a part that timed out, with the limit that it ran into."""
    result = measurement.result._replace(input=case.input)
    return measurement._replace(result=result, stopped_after=case.limits.seconds)
