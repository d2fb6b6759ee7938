"""An attempt at a star: the examples, then the real input, and what its answer rests on."""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError, Refusal
from aocrun.core.model import PARTS, Choices, Result, Solution
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine, Interrupted
from aocrun.files.text import shown
from aocrun.puzzles.batch import Agenda, run_batch
from aocrun.puzzles.cases import example_cases, examples_of
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples


class Outdated(Refusal):
    """A file has changed since the answer was computed from it."""


def own_files(solution: Solution, state: PuzzleState) -> list[Path]:
    """What the runner itself reads to run the solution. A traced job tells of the rest."""
    entry = solution.entry
    files = [*solution.files, entry.examples_path, entry.root / "aoc.toml", state.shared_path]
    files += [
        *state.part_paths.values(),
        *(Path(state.numbered_path(part)) for part in PARTS),
    ]
    with contextlib.suppress(AocError):
        files += [example.file for example in read_examples(entry) if example.file]
    return files


class Attempt:
    def __init__(self, engine: Engine, solution: Solution, state: PuzzleState) -> None:
        self.engine, self.solution, self.state = engine, solution, state
        # Stamped before anything is read, so that no save can slip in between.
        self.stamps = {str(path): stamp(str(path)) for path in own_files(solution, state)}
        state.texts.clear()

    def run_examples(self, choices: Choices) -> list[Result]:
        if choices.examples == "none":
            return []
        self.tell_of_slow_examples(choices)
        return self.run(lambda solution: Agenda(example_cases(solution, choices)))

    def run_cases(self, cases: list[Case]) -> list[Result]:
        return self.run(lambda _: Agenda(cases))

    def run(self, agenda_of: Callable[[Solution], Agenda]) -> list[Result]:
        report = run_batch(self.engine, [self.solution], agenda_of, alone=True)
        if report.stopped is not None:
            raise Interrupted(report.stopped)
        return report.results

    def tell_of_slow_examples(self, choices: Choices) -> None:
        with contextlib.suppress(AocError):  # running them says what is wrong
            examples = examples_of(self.solution) if choices.examples == "quick" else []
            if slow := sum(
                each.slow and bool(each.answers.keys() & choices.parts) for each in examples
            ):
                check = self.state.command("check")
                self.engine.listener.note(
                    f"Passed over {count(slow, 'slow example')}; `{check}` runs all."
                )

    def refuse_if_outdated(self, results: Iterable[Result]) -> None:
        """What is sent comes from the files on disk, whatever events were missed."""
        sources = [each.outcome.sources for each in results]
        written = {path for each in sources for path, then in each.items() if then is None}
        read = [item for each in sources for item in each.items() if item[0] not in written]
        for path, then in dict.fromkeys([*self.stamps.items(), *read]):
            if stamp(path) != then:
                raise Outdated(
                    f"Not sent: {shown(Path(path))} has changed since the answer was computed."
                )


def unblocked(cases: list[Case], checks: list[Result]) -> list[Case]:
    """The real input runs only for each part whose examples pass."""
    blocked = {check.part for check in checks if blocks(check)}
    return [] if None in blocked else [case for case in cases if case.part not in blocked]


def blocks(check: Result) -> bool:
    """Whether an example's result stands in the way of the real input."""
    guessed = check.part is not None and check.input.example and check.input.example.guessed
    return check.failed and not guessed
