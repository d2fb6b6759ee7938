"""Makes the trials, by the first of these ways that applies.

1. A puzzle with no input has one trial for each set of parameters.
2. The solution's `generate(rng, size)` writes each input.
3. The small examples and the real input are tried whole, and then pieces of them.

A round's trial depends only on the seed, its number and the number of rounds, so a run can be
repeated.
"""

import math
import random
from functools import cache
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Example, Job
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import examples_of
from aocrun.workflows.stress.contenders import BrokenSolution, Contenders, run_preparation
from aocrun.workflows.stress.grids import Grid, grid_of, subsquare
from aocrun.workflows.stress.trials import Trial

LARGEST_SIZE = 30
ROUNDS_PER_SIZE = 10
FULL_SWEEP = LARGEST_SIZE * ROUNDS_PER_SIZE  # rounds, after which the sizes start again
SAMPLE_ROUNDS = range(0, 10 * ROUNDS_PER_SIZE, ROUNDS_PER_SIZE // 2)  # two each of ten sizes
SMALL_TEXT = 2000  # characters


class GeneratedSupply(NamedTuple):
    """Inputs that the solution's `generate` writes."""

    engine: Engine
    contenders: Contenders
    seed: int
    total_rounds: int

    def trials(self, rounds: range) -> list[Trial]:
        job = Job(
            self.contenders.solution,
            None,
            limits=self.contenders.limits,
            action="generate",
            is_undone=True,
            shares=True,
            draws=tuple(draw_for(self.seed, number, self.total_rounds) for number in rounds),
        )
        texts = run_preparation(self.engine, job).generated
        return [Trial(text.rstrip("\n")) for text in texts]

    def samples(self, part: int) -> list[str]:
        """Return valid inputs of several sizes, which show the form that shrinking must keep."""
        unhurried = self._replace(total_rounds=FULL_SWEEP)
        try:
            return [trial.text for trial in unhurried.trials(SAMPLE_ROUNDS)]
        except BrokenSolution:
            return []


class SampledSupply(NamedTuple):
    """Inputs that are taken from the examples and the real input."""

    sources: list[Trial]
    seed: int

    def trials(self, rounds: range) -> list[Trial]:
        # Whole inputs come first, since only those are sure to be valid.
        whole = [
            source for source in self.sources if source.real_size or len(source.text) < SMALL_TEXT
        ]
        trials = []
        for number in rounds:
            if number < len(whole):
                trials.append(whole[number])
            else:
                source = self.sources[number % len(self.sources)]
                seed, size = draw_for(self.seed, number, FULL_SWEEP)
                text = random_excerpt(source.text, random.Random(seed), size)
                trials.append(source._replace(text=text))
        return trials

    def samples(self, part: int) -> list[str]:
        """Return valid inputs of several sizes, which show the form that shrinking must keep."""
        return [source.text for source in self.sources if part in source.parts]


Supply = GeneratedSupply | SampledSupply


def draw_for(seed: int, round_number: int, total_rounds: int) -> tuple[str, int]:
    """Return the round's own seed, and its size. Fewer rounds reach the largest size sooner."""
    sweep = min(total_rounds, FULL_SWEEP)
    size = math.ceil(LARGEST_SIZE * (round_number % sweep + 1) / sweep)
    return f"{seed}/{round_number}", size


def input_supply(
    engine: Engine, contenders: Contenders, state: PuzzleState, seed: int, rounds: int
) -> Supply:
    """Return the supply for a puzzle that takes an input."""
    if contenders.generates:
        return GeneratedSupply(engine, contenders, seed, rounds)

    offered = [*example_trials(contenders, state), *real_trials(contenders, state)]
    sources = [trial for trial in offered if contenders.parts_for(trial)]
    if not sources:
        raise AocError(
            f"{contenders.solution.id} has no example and no input to take lines from.\n"
            "Add one, or a `def generate(rng, size)` that returns an input's text."
        )
    return SampledSupply(sources, seed)


def parameter_trials(contenders: Contenders) -> list[Trial]:
    """Return the trials of a puzzle with no input: its defaults, and each example's parameters."""
    trials = [Trial("")]
    for example in quick_examples(contenders):
        trial = Trial("", example.params, parts=example.answers)
        if example.params and contenders.parts_for(trial):
            trials.append(trial)
    return trials


def example_trials(contenders: Contenders, state: PuzzleState) -> list[Trial]:
    trials = []
    for example in quick_examples(contenders):
        # Where each part has its own input, one part's example may be nonsense to another.
        parts = example.answers if state.part_paths else PARTS
        if example.text:
            trials.append(Trial(example.text, example.params, parts=parts))
    return trials


def real_trials(contenders: Contenders, state: PuzzleState) -> list[Trial]:
    """Return a trial for each different real input."""
    parts_by_text: dict[str, list[int]] = {}
    for part in contenders.variants:
        text = state.input(part)
        if text is not None:
            parts_by_text.setdefault(text, []).append(part)
    return [Trial(text, parts=parts, real_size=len(text)) for text, parts in parts_by_text.items()]


def quick_examples(contenders: Contenders) -> list[Example]:
    return [example for example in examples_of(contenders.solution) if not example.slow]


def random_excerpt(text: str, rng: random.Random, size: int) -> str:
    """Return some of the text's blocks, lines or items, in their order. A square stays one."""

    def some_indices(total: int) -> list[int]:
        # The largest size may take all, however many there are.
        share = math.ceil(total ** (size / LARGEST_SIZE))
        most = min(total, max(size, share))
        how_many = rng.randint((most + 1) // 2, most)
        return sorted(rng.sample(range(total), how_many))

    def some_pieces(text: str, separator: str) -> str:
        pieces = text.split(separator) if separator else list(text)
        return separator.join(pieces[index] for index in some_indices(len(pieces)))

    grid = square_grid_of(text)
    if grid is not None:
        cells = grid.cells(text)
        return grid.text(subsquare(cells, some_indices(len(cells))))
    if "\n\n" in text and rng.random() < 0.5:
        return some_pieces(text, "\n\n")
    if "\n" in text:
        return "\n\n".join(some_pieces(block, "\n") for block in text.split("\n\n"))
    for separator in (",", " "):
        if separator in text:
            return some_pieces(text, separator)
    return some_pieces(text, "")


@cache  # the same few texts come round after round
def square_grid_of(text: str) -> Grid | None:
    grid = grid_of([text])
    return grid if grid is not None and grid.square else None
