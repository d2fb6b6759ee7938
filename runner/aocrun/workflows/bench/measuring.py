"""`aoc bench`: measures each part, alone or beside its variants and an older self."""

import datetime
import platform
from typing import NamedTuple

from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.engine.system import cores
from aocrun.errors import AocError
from aocrun.listener import Listener
from aocrun.model import Input, Solution
from aocrun.units import count
from aocrun.workflows.batch import Report, run_batch
from aocrun.workflows.bench.revision import checked_out
from aocrun.workflows.bench.sampling import Contender, sample
from aocrun.workflows.bench.summary import Measurement, compare, summarise
from aocrun.workflows.cases import Choices
from aocrun.workflows.run import Planner, selection_notes
from aocrun.workflows.versions import python_version
from aocrun.workspace.root import Workspace
from aocrun.workspace.selection import Selection
from aocrun.workspace.text import fingerprint
from aocrun.workspace.timings import Timing, save_timings

FEWEST_BATCHES = 3
FEWEST_TO_COMPARE = 5


class Setup(NamedTuple):
    given: Input | None
    revision: str | None
    budget: float  # seconds for each part


def bench(
    workspace: Workspace, selection: Selection, choices: Choices, setup: Setup, listener: Listener
) -> tuple[list[Measurement], Report]:
    planner = Planner(workspace, selection, choices, listener)
    measurements: list[Measurement] = []
    error, stopped = None, False
    with checked_out(workspace, selection.solutions, setup.revision) as revision:
        try:
            for solution in selection.solutions:
                old = revision.solutions.get(solution.id)
                measured, trouble = measure(workspace.python(), planner, solution, old, setup)
                measurements += measured
                error = error or trouble
        except KeyboardInterrupt:
            stopped = True
    notes = [*revision.notes, *planner.input_notes(), *selection_notes(workspace, selection)]
    if not measurements and not stopped:
        raise AocError("\n".join(notes))
    results = [each.result for each in measurements]
    if any(result.solution.is_script for result in results):
        notes.append("A script's time is the whole script's.")
    return measurements, Report(results, notes, error, stopped=[] if stopped else None)


def measure(
    python: str, planner: Planner, solution: Solution, old: Solution | None, setup: Setup
) -> tuple[list[Measurement], str | None]:
    """The measurements, and why its input could not be read, if it could not."""
    cases: dict[int | None, Case] = {}

    def cases_of(solution: Solution) -> list[Case]:
        cases.update((case.part, case) for case in planner.on_input(solution, setup.given))
        return list(cases.values())

    rivals: dict[int, list[Contender]] = {}  # by row: ours, and then the revision's
    with Engine(python, planner.listener) as engine:
        report = run_batch(engine, [solution], cases_of, alone=planner.single)
        if report.stopped is not None:
            raise KeyboardInterrupt
        for row, first in enumerate(report.results):
            if first.outcome.answer:
                case = cases[first.part]
                job = case.job(solution, first.variant)
                rivals[row] = [Contender(case, job, first._replace(input=case.input), [])]
                if old is not None:
                    job = case.job(old, first.variant)
                    rivals[row].append(Contender(case, job, case.judge(job, engine.run(job)), []))
    everyone = [each for pair in rivals.values() for each in pair]
    fewest = FEWEST_TO_COMPARE if old else FEWEST_BATCHES
    sample(everyone, python, setup.budget, fewest, planner.listener)
    return [
        measurement(*rivals[row]) if row in rivals else summarise(first, [])
        for row, first in enumerate(report.results)
    ], report.error


def measurement(ours: Contender, theirs: Contender | None = None) -> Measurement:
    alone = summarise(ours.first, ours.batches)
    return compare(alone, ours.batches, theirs.first, theirs.batches) if theirs else alone


def rounded(seconds: float) -> float:
    return float(f"{seconds:.4g}")


def save_measurements(workspace: Workspace, measurements: list[Measurement]) -> str:
    """Returns what to tell the user."""
    python = python_version(workspace.python()) or ""
    machine = f"{platform.system()} {platform.machine()}, {count(cores(), 'core')}"
    timings = {
        (result.solution.id, result.part): Timing(
            seconds=rounded(result.outcome.seconds or 0),
            parse_seconds=result.outcome.parse_seconds and rounded(result.outcome.parse_seconds),
            samples=len(each.samples),
            input=fingerprint(result.input.text),
            python=python,
            machine=machine,
            date=datetime.date.today().isoformat(),
        )
        for each in measurements
        if (result := each.result).part
        and each.samples
        and result.input.kind == "real"
        and result.variant is None
        and not result.failed
    }
    if not timings:
        return "Nothing was saved: only a real input's times are, and none of a wrong answer."
    save_timings(workspace, timings)
    return f"Saved {count(len(timings), 'time')} in timings.toml."
