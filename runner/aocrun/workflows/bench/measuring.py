"""`aoc bench`: measures each part, alone or beside its variants and an older self."""

import contextlib
import datetime
import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.common.programs import Command
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, Entry, Input, Job, Result, Solution
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.engine.system import cores
from aocrun.files.git import ask_git, export, git, repository_of
from aocrun.files.programs import first_line, python_version
from aocrun.files.storage import write_file
from aocrun.files.text import read_bytes, shown
from aocrun.puzzles.batch import Agenda, Gap, Report, run_batch
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.puzzles.planner import Planner
from aocrun.workflows.bench.summary import Batches, Measurement, compare, summarise, total_seconds
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import save_timings

FEWEST_BATCHES = 3
MOST_BATCHES = 8
FEWEST_TO_COMPARE = 5


class Revision(NamedTuple):
    solutions: dict[str, Solution]  # by id
    notes: list[str]  # on those that it lacks
    folders: tuple[Path, ...] = ()  # the repository, and its copy


@contextlib.contextmanager
def checked_out(
    workspace: Workspace, solutions: list[Solution], name: str | None
) -> Iterator[Revision]:
    """A copy, which is removed afterwards. With no name, an empty one."""
    revision = Revision({}, [])
    if name is None:
        yield revision
        return
    top, commit = find_commit(workspace.require().root, name)
    with tempfile.TemporaryDirectory(prefix="aoc-") as scratch:
        tree = Path(scratch).resolve() / "tree"
        for absent in export(top, commit, tree, tree.with_name("index")):
            revision.notes.append(
                f"{name}'s submodule {shown(absent)} is not here, so it was left out. "
                "`git submodule update --init` gets it."
            )
        root = tree / workspace.root.relative_to(top)
        catalog = Catalog(workspace._replace(root=root))
        for solution in solutions:
            if (root / solution.path.relative_to(solution.root)).is_file():
                entry = moved(solution.entry, root, tree)
                revision.solutions[solution.id] = catalog.solution(entry)
            else:
                revision.notes.append(f"{name} has no {shown(solution.path)} to compare with.")
        if not revision.solutions:
            way_out = "Name a revision that has it, or commit it first."
            raise AocError("\n".join([*revision.notes[:5], way_out]))
        yield revision._replace(folders=(top, tree))


def find_commit(root: Path, name: str) -> tuple[Path, str]:
    """The repository's top folder, and the commit that the name stands for."""
    top = repository_of(root)
    if top is None:
        raise AocError(
            f"--against needs git and a repository, and {root} is not in one.\n"
            "Run `git init`, and commit the version to compare with."
        )
    git(top, "rev-parse", "--git-dir")  # says why, if git is absent or refuses the folder
    said = ask_git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    if said.code:
        raise AocError(f"git knows no revision {name!r} here. `git log --oneline` lists them.")
    return top, said.out


def moved(entry: Entry, root: Path, tree: Path) -> Entry:
    copy = entry._replace(path=root / entry.path.relative_to(entry.root), root=root)
    if not entry.adopted:
        return copy

    def copied(path: Path) -> Path:
        """An adopted file may open its input itself."""
        if not path.is_file():
            return path
        target = root / path.relative_to(entry.root)
        # The revision's links could lead the write out of the copy.
        for step in reversed([target, *target.parents]):
            if tree in step.parents and step.is_symlink():
                step.unlink()
        write_file(target, read_bytes(path))
        return target

    part_inputs = {part: copied(path) for part, path in entry.part_inputs.items()}
    return copy._replace(input_path=copied(entry.input_path), part_inputs=part_inputs)


class Setup(NamedTuple):
    given: Input | None
    revision: str | None
    budget: float  # seconds for each part


class Contender(NamedTuple):
    case: Case
    job: Job
    first: Result  # of the run before the samples, which fills the system's file cache
    batches: Batches


def bench(
    workspace: Workspace, selection: Selection, choices: Choices, setup: Setup, listener: Listener
) -> tuple[list[Measurement], Report]:
    planner = Planner(workspace, selection, choices)
    if setup.given is None:
        planner.download(listener)
    measurements: list[Measurement] = []
    error, stopped = None, False
    gaps: dict[Gap, list[Solution]] = {}
    with checked_out(workspace, selection.solutions, setup.revision) as revision:
        try:
            for solution in selection.solutions:
                measured, first = measure(planner, solution, revision, setup, listener)
                measurements += measured
                error = error or first.error
                for gap in first.gaps:
                    gaps.setdefault(gap, []).append(solution)
        except KeyboardInterrupt:
            stopped = True
    notes = [*revision.notes, *planner.notes(Report([], [], gaps=gaps))]
    if not measurements and not stopped:
        raise AocError("\n".join(notes))
    results = [each.result for each in measurements]
    return measurements, Report(results, notes, error, stopped=[] if stopped else None)


def measure(
    planner: Planner, solution: Solution, revision: Revision, setup: Setup, listener: Listener
) -> tuple[list[Measurement], Report]:
    """The measurements, and the report of the run that came before the samples."""
    python = planner.ledger.workspace.python()
    cases: dict[int | None, Case] = {}
    old = revision.solutions.get(solution.id)

    def agenda_of(solution: Solution) -> Agenda:
        agenda = planner.on_input(solution, setup.given)
        cases.update((case.part, case) for case in agenda.cases)
        return agenda

    pairs: dict[int, list[Contender]] = {}  # by row: ours, and then the revision's
    with Engine(python, listener) as engine:
        report = run_batch(engine, [solution], agenda_of, alone=planner.single)
        if report.stopped is not None:
            raise KeyboardInterrupt
        for row, first in enumerate(report.results):
            if first.outcome.answer:
                case = cases[first.part]
                job = case.job(solution, first.variant, "bench")
                pairs[row] = [Contender(case, job, first._replace(input=case.input), [])]
                if old is not None:
                    job = case.job(old, first.variant, "bench")._replace(revision=revision.folders)
                    pairs[row].append(Contender(case, job, case.judge(job, engine.run(job)), []))
    everyone = [each for pair in pairs.values() for each in pair]
    fewest = FEWEST_TO_COMPARE if old else FEWEST_BATCHES
    sample(everyone, python, setup.budget, fewest, listener)
    measurements = [summarise(first, []) for first in report.results]
    for row, (ours, *older) in pairs.items():
        now = summarise(ours.first, ours.batches)
        for theirs in older:
            now = compare(now, ours.batches, theirs.first, theirs.batches)
        measurements[row] = now
    for row, measurement in enumerate(measurements):
        result = measurement.result
        if result.part and result.outcome.timed_out:
            case = cases[result.part]
            result = result._replace(input=case.input)
            measurements[row] = measurement._replace(
                result=result, stopped_after=case.limits.seconds
            )
    return measurements, report


def save_measurements(
    workspace: Workspace, measurements: list[Measurement], user: str | None
) -> str:
    """Returns what to tell the user."""
    python = python_version(workspace.python(), workspace.root) or ""
    machine, today = describe_machine(), datetime.date.today().isoformat()
    timings, variants = {}, []
    for each in measurements:
        result, program = each.result, each.result.solution.program
        variants.append(result.variant is not None or result.solution.entry.is_variant)
        has_time = each.stopped_after or (each.samples and not result.failed)
        if result.part and has_time and result.input.kind == "real" and not variants[-1]:
            in_python = not isinstance(program, Command) or program.words[0] == "python"
            timings[result.solution.id, result.part] = each.timing()._replace(
                python=python if in_python else "", machine=machine, date=today
            )
    if variants and all(variants):
        return "Nothing was saved: timings.toml holds a solution's times, and not its variants'."
    if not timings:
        return "Nothing was saved: only a real input's times are, and none of a wrong answer."
    save_timings(workspace, timings, user)
    apart = f", as {user}'s and apart from yours" if user else ""
    left_out = " A variant's are not kept." if any(variants) else ""
    bounds = ""
    if any(timing.timed_out for timing in timings.values()):
        bounds = " A timeout is kept as a lower bound, unless a longer time is known."
    return f"Saved {count(len(timings), 'time')} in timings.toml{apart}.{left_out}{bounds}"


def sample(
    contenders: list[Contender], python: str, seconds_each: float, fewest: int, listener: Listener
) -> None:
    """Fill each one's batches. They take turns, so the machine's pace falls on all alike."""
    running = [each for each in contenders if each.first.outcome.answer]
    budget = seconds_each * len(running)
    one_round = sum(total_seconds(each.first.outcome) for each in running)
    batches = max(fewest, min(MOST_BATCHES, int(budget / max(one_round, 1e-9))))
    for batch in range(1, batches + 1):
        if not running:
            return
        activity = f"{running[0].job.solution.id}: batch {batch} of {batches}"
        with Engine(python, Relabelled(listener, activity), hash_seed=batch) as engine:
            take_batch(engine, running, budget / batches)
        # A sample that fails or hangs is reported, and not waited for again.
        running = [each for each in running if not any(r.outcome.error for r in each.batches[-1])]


def take_batch(engine: Engine, contenders: list[Contender], seconds: float) -> None:
    for each in contenders:
        each.batches.append([])
    deadline = time.monotonic() + seconds
    while True:
        for each in contenders:
            each.batches[-1].append(each.case.judge(each.job, engine.run(each.job)))
        contenders.reverse()
        if time.monotonic() > deadline:
            return


def describe_machine() -> str:
    """For times that get published."""
    if sys.platform == "win32":  # the platform module may start a shell, with our environment
        system = f"Windows {os.environ.get('PROCESSOR_ARCHITECTURE', '')}"
    else:
        system = f"{os.uname().sysname.replace('Darwin', 'macOS')} {os.uname().machine}"
    facts = [system, processor(), count(cores(), "core")]
    return ", ".join(" ".join(fact.split()) for fact in facts if fact)


def processor() -> str | None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import winreg

            path = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                return str(winreg.QueryValueEx(key, "ProcessorNameString")[0])
        if sys.platform == "darwin":
            brand = "machdep.cpu.brand_string"
            return first_line("/usr/sbin/sysctl", "-n", brand, folder=Path("/"))
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("latin-1")):
            return name[1]
    return None
