"""The rounds of `aoc stress`: their inputs, and whether a part and its variants differ on one."""

import contextlib
import math
import random
from collections.abc import Collection, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from aocrun.core.answers import differ
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Job, Limits, ModuleInfo, Outcome, Solution
from aocrun.engine.scheduler import Engine, Task
from aocrun.files.text import shown
from aocrun.puzzles.cases import examples_of
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.stress.shrinking import grid_of


class Trial(NamedTuple):
    text: str
    params: Mapping[str, Any] = {}
    personal: bool = False  # its lines come from the user's real input
    parts: Collection[int] = PARTS  # those that can take it


class Finding(NamedTuple):
    trial: Trial
    part: int
    variant: str
    main: Outcome
    other: Outcome

    @property
    def kind(self) -> tuple[str, str]:
        return conduct(self.main), conduct(self.other)

    @property
    def summary(self) -> str:
        ours, theirs = self.kind
        if ours == theirs:
            return f"part{self.part} and {self.variant} disagree"
        return f"part{self.part} {ours}, and {self.variant} {theirs}"


def conduct(outcome: Outcome) -> str:
    if outcome.error is None:
        return "answers" if outcome.answer else "returns None"
    if outcome.timed_out:
        return "hangs"
    return f"raises {outcome.raised}" if outcome.raised else "crashes"


# An outcome is a rejection: `parse` refused the input, or nothing answered. None is agreement.
Ending = Finding | Outcome | None


class Settled(Exception):
    """The first finding is known, so the later trials need not end."""


class Contest(NamedTuple):
    engine: Engine
    solution: Solution
    variants: Mapping[int, Sequence[str]]
    limits: Limits

    def judge(self, trials: list[Trial]) -> list[Ending]:
        """In the trials' order and up to a finding, so that the workers' pace changes nothing."""
        waiting: dict[int, Ending] = {}
        endings: list[Ending] = []

        def task(number: int, trial: Trial) -> Task:
            waiting[number] = yield from self.attempt(trial)
            while len(endings) in waiting:
                endings.append(waiting.pop(len(endings)))
                if isinstance(endings[-1], Finding):
                    raise Settled

        with contextlib.suppress(Settled):
            self.engine.drive(task(number, trial) for number, trial in enumerate(trials))
        return endings

    def attempt(self, trial: Trial) -> Generator[Job, Outcome, Ending]:
        answered = False
        for part, names in self.variants.items():
            if part not in trial.parts:
                continue
            job = Job(self.solution, part, trial.text, None, trial.params, self.limits, "trial")
            main = yield job
            if not main.parsed:
                return main
            for name in names:
                if not self.solution.can_run(name, trial.params):
                    continue
                other = yield job._replace(variant=name)
                if other.parsed and differ(main.answer, other.answer):
                    return Finding(trial, part, name, main, other)
                answered |= main.answer is not None
        return None if answered else main


LARGEST_SIZE = 30
ROUNDS_PER_SIZE = 10
SAMPLE_ROUNDS = range(0, 10 * ROUNDS_PER_SIZE, ROUNDS_PER_SIZE // 2)
SMALL_TEXT = 2000
MORE_TIME = 10


class BrokenSolution(AocError):
    exit_code = 1


class Supply:
    def __init__(self, contest: Contest, state: PuzzleState, offer: ModuleInfo, seed: int) -> None:
        self.contest, self.seed = contest, seed
        self.takes_input = not state.needs_no_input
        generates = offer.generates and self.takes_input
        self.sources = None if generates else sources(state, contest)

    def most(self, rounds: int) -> int:
        """With no input, there is one round for each set of parameters."""
        return rounds if self.takes_input else min(rounds, len(self.sources or ()))

    def samples(self, part: int) -> list[str]:
        """Valid inputs of several sizes, which show the form that shrinking must keep."""
        if self.sources is not None:
            return [each.text for each in self.sources if part in each.parts]
        with contextlib.suppress(BrokenSolution):
            return [each.text for each in self.trials(SAMPLE_ROUNDS)]
        return []

    def trials(self, rounds: range) -> list[Trial]:
        # Sizes grow from 1, and then start again.
        draws = tuple((f"{self.seed}/{n}", 1 + n // ROUNDS_PER_SIZE % LARGEST_SIZE) for n in rounds)
        if self.sources is None:
            engine, solution, _, limits = self.contest
            job = Job(solution, None, limits=limits, action="generate", draws=draws)
            return [Trial(text.rstrip("\n")) for text in run(engine, job).generated]
        # The examples come first, whole: they are small, and made to show the hard cases.
        whole = [each for each in self.sources if not each.personal and len(each.text) < SMALL_TEXT]
        return [
            whole[number]
            if number < len(whole)
            else subset(self.sources[number % len(self.sources)], random.Random(seed), size)
            for number, (seed, size) in zip(rounds, draws, strict=True)
        ]


def load(engine: Engine, solution: Solution, limits: Limits) -> ModuleInfo:
    for variant_program in solution.program_variants.values():
        run(engine, Job(variant_program, None, limits=limits))  # its build may fail
    offer = run(engine, Job(solution, None, limits=limits)).module
    assert offer is not None
    return offer


def run(engine: Engine, job: Job) -> Outcome:
    """A job that is no round, so it has more time and must not fail."""
    limits = job.limits._replace(seconds=job.limits.seconds and job.limits.seconds * MORE_TIME)
    outcome = engine.run(job._replace(limits=limits))
    if outcome.error is not None:
        raise BrokenSolution(f"{shown(job.solution.path)} failed:\n{outcome.error}")
    return outcome


def sources(state: PuzzleState, contest: Contest) -> list[Trial]:
    solution = contest.solution
    examples = [each for each in examples_of(solution) if not each.slow]
    if state.needs_no_input:
        found = [Trial("", each.params, parts=each.answers) for each in examples if each.params]
        return [Trial(""), *(each for each in found if contest.variants.keys() & each.parts)]
    found = [
        Trial(each.text, each.params, parts=each.answers if state.part_paths else PARTS)
        for each in examples
        if each.text
    ]
    takers: dict[str, list[int]] = {}
    for part in contest.variants:
        if (text := state.input(part)) is not None:
            takers.setdefault(text, []).append(part)
    personal = solution.puzzle.site is not None
    found += [Trial(text, {}, personal, parts) for text, parts in takers.items()]
    found = [each for each in found if contest.variants.keys() & each.parts]
    if not found:
        raise AocError(
            f"{solution.id} has no example and no input to take lines from.\n"
            "Add one, or a `def generate(rng, size)` that returns an input's text."
        )
    return found


def subset(source: Trial, rng: random.Random, size: int) -> Trial:
    """Some of the source's blocks, lines or items, in their order. A square stays one."""

    def some_of(number: int) -> list[int]:
        most = min(number, max(size, math.ceil(number ** (size / LARGEST_SIZE))))
        return sorted(rng.sample(range(number), rng.randint((most + 1) // 2, most)))

    def some(text: str, separator: str) -> str:
        pieces = text.split(separator) if separator else list(text)
        return separator.join(pieces[index] for index in some_of(len(pieces)))

    text = source.text
    if (grid := grid_of([text])) and grid.square:
        cells = grid.cells(text)
        kept = some_of(len(cells))
        text = grid.text([[cells[row][column] for column in kept] for row in kept])
    elif "\n\n" in text and rng.random() < 0.5:
        text = some(text, "\n\n")
    elif "\n" in text:
        text = "\n\n".join(some(block, "\n") for block in text.split("\n\n"))
    else:
        text = some(text, next((mark for mark in ", " if mark in text), ""))
    return source._replace(text=text)
