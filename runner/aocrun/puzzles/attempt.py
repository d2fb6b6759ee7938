"""An attempt at a star: the examples, then the real input, and what its answer rests on."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Relay
from aocrun.core.model import PARTS, Choices, Job, Result, Solution
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.batch import Agenda, run_batch
from aocrun.puzzles.cases import example_cases, examples_of
from aocrun.puzzles.snapshot import Snapshot
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples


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
        state.texts.clear()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self.engine.listener, self.snapshot.ended = self, None
        try:
            yield
        finally:
            self.engine.listener = self.screen
            self.snapshot.end_run()

    def started(self, job: Job) -> None:
        self.job_began = time.time_ns()
        super().started(job)

    def touched(self, files: Mapping[str, str | None]) -> None:
        self.snapshot.learn(files)

    def finished(self, result: Result) -> None:
        self.times[result.part] = self.job_began, time.time_ns()
        super().finished(result)

    def run_examples(self, choices: Choices) -> list[Result]:
        if choices.examples == "none":
            return []
        self.tell_of_slow_examples(choices)
        return self.run(lambda solution: Agenda(example_cases(solution, choices)))

    def run_cases(self, cases: list[Case]) -> list[Result]:
        return self.run(lambda _: Agenda(cases))

    def repair(self, results: list[Result]) -> list[Result]:
        """Once, and only after the real answer is out."""
        if not self.tried_repairs and any(each.in_doubt for each in results):
            from aocrun.puzzles.repair import repaired

            results, self.tried_repairs = repaired(self.engine, self.state, results), True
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
