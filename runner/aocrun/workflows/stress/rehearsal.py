"""Lets the examples' answers settle how a solution is run, and which printed line is its answer.

Of the ways to run it, the first that passes every example is taken. Each is read, in order:

1. as any adopted file is, if that raises no doubt;
2. at a line that holds the first example's answer, the last such line first;
3. as any adopted file is, doubt or not.

No job is told the answers, since no later trial could be.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.common.programs import Adopted, Command, Pick
from aocrun.core.answers import as_compared, as_text, passes
from aocrun.core.model import PARTS, Example, Job, Limits, Outcome, Solution
from aocrun.engine.scheduler import Engine
from aocrun.workflows.stress.contenders import Contenders
from aocrun.workflows.stress.doubts import is_doubtful_reading
from aocrun.workflows.stress.supply import quick_examples

MOST_LINES_TRIED = 3
LISTED_WIDTH = 16  # of an answer, in a listing of printed lines
MOST_HANGS = 2  # each costs the whole time limit


class Miss(NamedTuple):
    """A solution did not give this example's answer."""

    example: Example
    outcome: Outcome


class Rehearsal:
    """Tries solutions on the examples of one part."""

    def __init__(
        self,
        engine: Engine,
        part: int,
        examples: list[Example],
        limits: Limits,
        revision: tuple[Path, ...] = (),
    ) -> None:
        self.engine = engine
        self.part = part
        self.examples = examples
        self.limits = limits
        self.revision = revision
        self.misses: list[Miss] = []

    def first_to_pass(self, ways: Iterable[Solution]) -> Solution | None:
        """Return the first way that passes, set to read the right line. Else see `misses`."""
        for solution in ways:
            if not self.examples:
                return solution
            outcomes = self.passing_outcomes(solution)
            if outcomes is not None and not any(map(is_doubtful_reading, outcomes)):
                return solution
            if sum(miss.outcome.timed_out for miss in self.misses) >= MOST_HANGS:
                return None
            for picked in self.with_likely_lines(solution):
                if self.passing_outcomes(picked) is not None:
                    return picked
            if outcomes is not None:
                return solution
        return None

    def passing_outcomes(self, solution: Solution) -> list[Outcome] | None:
        """Return the outcome of each example, or None as soon as one is missed."""
        outcomes = []
        for example in self.examples:
            outcome = self.run(solution, example)
            expected = example.answers[self.part]
            answer = outcome.answer and as_compared(outcome.answer, expected, example)
            if outcome.failure or answer is None or not passes(answer, expected, example):
                self.misses.append(Miss(example, outcome))
                return None
            outcomes.append(outcome)
        return outcomes

    def with_likely_lines(self, solution: Solution) -> Iterator[Solution]:
        """Yield the solution, set to read each line that has the first example's answer."""
        program = solution.program
        if not isinstance(program, Adopted | Command):
            return

        def reading(pick: Pick) -> Solution:
            picks = [pick if part == self.part else 0 for part in PARTS]
            return solution._replace(program=program._replace(picks=picks))

        example = self.examples[0]
        answer = as_text(example.answers[self.part])
        listing = self.run(reading(0), example).prints.lines  # with no line picked, it lists them
        picks = [line["pick"] for line in listing if line["read_as"] == answer[:LISTED_WIDTH]]
        for pick in reversed(picks[-MOST_LINES_TRIED:]):
            yield reading(pick)

    def run(self, solution: Solution, example: Example) -> Outcome:
        job = Job(
            solution,
            self.part,
            text=example.text,
            params=example.params,
            limits=self.limits,
            action="trial",
            is_undone=True,
            revision=self.revision,
        )
        return self.engine.run(job)


def failed_example(
    engine: Engine, contenders: Contenders, part: int, limits: Limits
) -> Miss | None:
    """Return how the user's own part misses one of its quick examples, if it does.

    Where its prints give no sure answer, it passes if any one line holds all the examples'.
    """
    examples = [example for example in quick_examples(contenders) if part in example.answers]
    rehearsal = Rehearsal(engine, part, examples, limits)
    if rehearsal.passing_outcomes(contenders.solution) is not None:
        return None
    [miss] = rehearsal.misses
    if miss.outcome.answer and not is_doubtful_reading(miss.outcome):
        return miss
    for picked in rehearsal.with_likely_lines(contenders.solution):
        if rehearsal.passing_outcomes(picked) is not None:
            return None
    return miss
