"""An attempt at a star: the examples, then the real input, and what its answer rests on."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from aocrun.common.programs import Building
from aocrun.core.errors import AocError
from aocrun.core.listener import Relay
from aocrun.core.model import PARTS, Answer, Choices, Job, Limits, Result, Solution
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda
from aocrun.runs.batch import run_batch
from aocrun.runs.cases import example_cases, examples_of
from aocrun.runs.snapshot import Snapshot
from aocrun.workspace.examples import read_examples

BRIEF_SECONDS = 2.0  # for an example that the user asked to skip


def snapshot_of(solution: Solution, state: PuzzleState) -> Snapshot:
    """With what the runner itself reads to run the solution. A traced job tells of the rest."""
    entry = solution.entry
    files = [entry.examples_path, entry.root / "aoc.toml", state.shared_path]
    files += [*state.part_paths.values(), *(Path(state.numbered_path(part)) for part in PARTS)]
    with contextlib.suppress(AocError):
        files += [path for e in read_examples(entry) for path in (e.file, e.answer_file) if path]
    return Snapshot(entry.root, solution.files, files)


class Attempt(Relay):
    """While it runs, the engine reports to it."""

    def __init__(self, engine: Engine, solution: Solution, state: PuzzleState) -> None:
        super().__init__(engine.listener)
        self.engine, self.solution, self.state = engine, solution, state
        self.snapshot = snapshot_of(solution, state)
        self.job_began, self.tried_repairs = 0, False
        self.times: dict[int | None, tuple[int, int]] = {}  # by part: its last job's start and end
        self.example_limits = Choices().bounded().limits
        self.job: Job | None = None
        self.answers: dict[int, list[Answer]] = defaultdict(list)  # on the real input, by part
        self.debugged: set[int | None] = set()  # the parts that the user broke into
        self.earlier: list[Attempt] = []  # those that may have run on the same files
        self.before_build: dict[str, int] | None = None  # the workspace's listing, during a build
        state.texts.clear()

    def follows(self, last: "Attempt | None") -> None:
        """Remember the attempts before this one, until the solution or its input is edited."""
        if last is None:
            return
        ours = self.snapshot
        if all(last.snapshot.stamps.get(path) == ours.stamps[path] for path in ours.own):
            self.earlier = [*last.earlier, last]

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self.engine.listener = self
        self.snapshot.begin_run()
        try:
            yield
        finally:
            self.engine.listener = self.screen
            self.end_build()
            self.snapshot.end_run()

    def started(self, job: Job) -> None:
        self.end_build()
        if isinstance(job.solution.program, Building):
            self.before_build = self.snapshot.list_files()
        self.job = job
        self.job_began = time.time_ns()
        super().started(job)

    def end_build(self) -> None:
        if self.before_build is not None:
            self.snapshot.note_build(self.before_build)
            self.before_build = None

    def wants_debugger(self) -> contextlib.AbstractContextManager[None] | None:
        terminal = super().wants_debugger()
        if terminal and self.job:
            self.debugged.update([self.job.part, *self.job.also])
        return terminal

    def touched(self, files: Mapping[str, str | None]) -> None:
        self.snapshot.learn(files)

    def finished(self, result: Result) -> None:
        self.times[result.part] = self.job_began, time.time_ns()
        answer = result.outcome.answer
        if answer and result.part and result.input.kind == "real" and not result.variant:
            self.answers[result.part].append(answer)
        super().finished(result)

    def run_examples(self, choices: Choices) -> list[Result]:
        self.example_limits = choices.bounded().limits
        if choices.examples == "none":
            return []
        self.tell_of_slow_examples(choices)
        return self.run(lambda solution: Agenda(example_cases(solution, choices)))

    def run_unconfirmed(self, part: int) -> list[Result]:
        """Run a part's unconfirmed examples briefly. One that needs longer gives no result."""
        choices = Choices(part, Limits(BRIEF_SECONDS), examples="quick")
        self.example_limits = choices.limits
        try:
            cases = example_cases(self.solution, choices)
        except AocError:  # `aoc check` says what is wrong with the file
            return []
        unconfirmed = [case for case in cases if case.input.example and case.input.example.guessed]
        results = self.repair(self.run_cases(unconfirmed)) if unconfirmed else []
        return [result for result in results if result.status != "timeout"]

    def run_cases(self, cases: list[Case]) -> list[Result]:
        return self.run(lambda _: Agenda(cases))

    def repair(self, results: list[Result]) -> list[Result]:
        """Once, and only after the real answer is out."""
        if not self.tried_repairs and any(each.in_doubt for each in results):
            from aocrun.runs.repair import repaired

            results = repaired(self.engine, self.state, results, self.example_limits)
            self.tried_repairs = True
        return results

    def run(self, agenda_of: Callable[[Solution], Agenda]) -> list[Result]:
        report = run_batch(self.engine, [self.solution], agenda_of, alone=True)
        if report.stopped is not None:
            for _, outcome in report.stopped:
                self.engine.listener.note(outcome.error or "")
            raise KeyboardInterrupt
        return report.results

    def tell_of_slow_examples(self, choices: Choices) -> None:
        with contextlib.suppress(AocError):  # running them says what is wrong
            examples = examples_of(self.solution) if choices.examples == "quick" else []
            if slow := sum(
                each.slow and bool(each.answers.keys() & choices.parts) for each in examples
            ):
                check = self.state.command("check")
                self.note(f"Passed over {count(slow, 'slow example')}; `{check}` runs all.")


def unblocked(cases: list[Case], checks: list[Result]) -> list[Case]:
    """The real input runs only for each part whose examples pass."""
    blocked = {check.part for check in checks if blocks(check)}
    return [] if None in blocked else [case for case in cases if case.part not in blocked]


def blocks(check: Result) -> bool:
    """Whether an example's result stands in the way of the real input."""
    example = check.input.example if check.part else None
    return check.failed and not (example and (example.guessed or not example.answers))
