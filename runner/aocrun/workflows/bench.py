"""`aoc bench`: cold samples, one at a time, in batches that each have their own hash seed."""

import contextlib
import datetime
import platform
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.engine.system import cores
from aocrun.errors import AocError
from aocrun.model import Input, Job, Listener, Relabelled, Result, Solution
from aocrun.units import count
from aocrun.workflows.batch import Report, run_batch
from aocrun.workflows.cases import Choices
from aocrun.workflows.doctor import python_version
from aocrun.workflows.git import export
from aocrun.workflows.measurement import Batches, Measurement, compare, summarise, total_seconds
from aocrun.workflows.run import Planner
from aocrun.workspace.root import Workspace
from aocrun.workspace.selection import Selection, refreshed
from aocrun.workspace.text import fingerprint, shown
from aocrun.workspace.timings import Timing, save_timings

MOST_BATCHES = 8
FEWEST_BATCHES = 3
FEWEST_TO_COMPARE = 5


class Contender(NamedTuple):
    case: Case
    job: Job
    first: Result
    batches: Batches


def bench(
    workspace: Workspace,
    selection: Selection,
    choices: Choices,
    given: Input | None,
    revision: str | None,
    budget: float,
    listener: Listener,
) -> tuple[list[Measurement], Report]:
    planner = Planner(workspace, selection, choices, listener)
    measurements: list[Measurement] = []
    report = Report([], [])
    with old_solutions(workspace, selection, revision, report.notes) as old:
        try:
            for solution in selection.solutions:
                bencher = Bencher(workspace, planner, given, budget, listener)
                measurements += bencher.measure(solution, old.get(solution.id))
                report = report._replace(error=report.error or bencher.error)
        except KeyboardInterrupt:
            report = report._replace(stopped=[])
    report.notes.extend(planner.input_notes())
    if not measurements and report.stopped is None:
        raise AocError("\n".join(report.notes))
    if any(each.result.solution.is_script for each in measurements):
        report.notes.append("A script's time is the whole script's.")
    return measurements, report._replace(results=[each.result for each in measurements])


class Bencher:
    def __init__(
        self,
        workspace: Workspace,
        planner: Planner,
        given: Input | None,
        budget: float,
        listener: Listener,
    ) -> None:
        self.python, self.planner, self.given = workspace.python(), planner, given
        self.budget, self.listener = budget, listener
        self.error: str | None = None

    def measure(self, solution: Solution, old: Solution | None) -> list[Measurement]:
        cases: dict[int | None, Case] = {}

        def cases_of(solution: Solution) -> list[Case]:
            planner, given = self.planner, self.given
            planned = planner.given(solution, given) if given else planner.real_or_example(solution)
            cases.update({case.part: case for case in planned})
            return planned

        # A first run finds the parts and variants, and fills the system's file cache.
        with Engine(self.python, self.listener) as engine:
            report = run_batch(engine, [solution], cases_of, alone=self.planner.single)
            if report.stopped is not None:
                raise KeyboardInterrupt
            self.error = report.error
            ours = {
                (first.part, first.variant): contender(cases[first.part], solution, first)
                for first in report.results
                if first.outcome.answer
            }
            theirs = {}
            for key, each in ours.items():
                if old is not None:
                    job = each.job._replace(solution=old)
                    first = each.case.judge(job, engine.run(job))
                    theirs[key] = Contender(each.case, job, first, [])
        entrants = [each for key in ours for each in (ours[key], theirs.get(key)) if each]
        fewest = FEWEST_TO_COMPARE if old else FEWEST_BATCHES
        self.sample([each for each in entrants if each.first.outcome.answer], fewest)
        measurements = []
        for first in report.results:
            key = (first.part, first.variant)
            batches = ours[key].batches if key in ours else []
            measurement = summarise(ours[key].first if key in ours else first, batches)
            if key in theirs:
                measurement = compare(measurement, batches, theirs[key].first, theirs[key].batches)
            measurements.append(measurement)
        return measurements

    def sample(self, entrants: list[Contender], fewest: int) -> None:
        """Take turns, so that a change in the machine's pace falls on all alike."""
        if not entrants:
            return
        budget = self.budget * len(entrants)
        one_round = sum(total_seconds(each.first.outcome) for each in entrants)
        batches = max(fewest, min(MOST_BATCHES, int(budget / max(one_round, 1e-9))))
        for batch in range(1, batches + 1):
            activity = f"{entrants[0].job.solution.id}: batch {batch} of {batches}"
            with Engine(
                self.python, Relabelled(self.listener, activity), hash_seed=batch
            ) as engine:
                for each in entrants:
                    each.batches.append([])
                deadline = time.monotonic() + budget / batches
                while True:
                    for each in entrants:
                        result = each.case.judge(each.job, engine.run(each.job))
                        each.batches[-1].append(result)
                    entrants.reverse()
                    if time.monotonic() > deadline:
                        break
            # A sample that fails or hangs is reported, and not waited for again.
            entrants = [
                each for each in entrants if not any(r.outcome.error for r in each.batches[-1])
            ]
            if not entrants:
                return


def contender(case: Case, solution: Solution, first: Result) -> Contender:
    return Contender(case, case.job(solution, first.variant), first._replace(input=case.input), [])


@contextlib.contextmanager
def old_solutions(
    workspace: Workspace, selection: Selection, revision: str | None, notes: list[str]
) -> Iterator[dict[str, Solution]]:
    """The solutions as a revision has them, in a copy that is removed afterwards."""
    if revision is None:
        yield {}
        return
    with tempfile.TemporaryDirectory(prefix="aoc-") as scratch:
        root = export(workspace.require().root, revision, Path(scratch).resolve())
        old = {}
        for solution in selection.solutions:
            path = root / solution.path.relative_to(solution.root)
            if not path.is_file():
                notes.append(f"{revision} has no {shown(solution.path)} to compare with.")
                continue
            copy = solution._replace(path=path, root=root)
            if solution.shape and solution.input_path.is_file():  # it may open that itself
                copy = copy._replace(
                    input_path=root / solution.input_path.relative_to(solution.root)
                )
                copy.input_path.parent.mkdir(parents=True, exist_ok=True)
                copy.input_path.unlink(missing_ok=True)
                shutil.copyfile(solution.input_path, copy.input_path)
            old[solution.id] = refreshed(workspace._replace(root=root), copy)
        if not old:
            raise AocError(
                "\n".join([*notes[:5], "Name a revision that has it, or commit it first."])
            )
        yield old


def save_measurements(workspace: Workspace, measurements: list[Measurement]) -> str:
    """Returns what to tell the user."""
    python = python_version(workspace.python()) or ""
    machine = f"{platform.system()} {platform.machine()}, {count(cores(), 'core')}"
    timings = {
        (result.solution.id, result.part): Timing(
            seconds=float(f"{result.outcome.seconds:.4g}"),
            parse_seconds=float(f"{result.outcome.parse_seconds or 0:.4g}"),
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
