"""The values that `aoc watch` hands to its screen, among them the results of the last run."""

from collections.abc import Iterable
from typing import NamedTuple

from aocrun.common.programs import Command
from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS
from aocrun.core.model import Result, Solution
from aocrun.runs.attempt import Attempt, blocks
from aocrun.runs.faults import is_same_fault
from aocrun.sites.interface import Page
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.why import Inquiry

SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")


class Run:
    """What one run has put on the screen so far. The keys act on this."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.results = list(results)
        self.attempt: Attempt | None = None  # once the files have been read
        self.open_part: int | None = None  # the part that s would send, once the examples have run
        self.told_of_slow_example = False

    @property
    def checks(self) -> list[Result]:
        """Return the results of the parts on the examples."""
        return [result for result in self.results if result.input.kind == "example" and result.part]

    @property
    def failure(self) -> Result | None:
        """Return the failure that the screen shows last. A part yet to be written is none."""
        failed = [result for result in self.results if result.failed]
        failures = [result for result in failed if result.status != "unsolved"]
        if not failures:
            return None
        last = failures[-1]
        # One fault is shown only where it came first. An unconfirmed example comes after the rest.
        alike = [result for result in failures if is_same_fault(result, last)]
        return min(alike, key=lambda result: result.in_doubt, default=last)

    @property
    def debuggable(self) -> bool:
        """Say whether there is a failure that Python's debugger can enter."""
        failure = self.failure
        if failure is None or isinstance(failure.solution.program, Command):
            return False
        return not self.has_unreadable_file

    @property
    def has_unreadable_file(self) -> bool:
        """Say whether the examples or the code could not be read, so that no line of it ran."""
        failure = self.failure
        if failure is None:
            return False
        if failure.input.kind == "example" and failure.input.example is None:
            return True
        return failure.outcome.module is None and failure.outcome.raised in SYNTAX_ERRORS

    @property
    def droppable(self) -> Result | None:
        """Return the failing unconfirmed example: the open part's last, or else the last of all."""
        in_doubt = [result for result in self.results if result.in_doubt]
        of_open_part = [result for result in in_doubt if result.part == self.open_part]
        if of_open_part:
            return of_open_part[-1]
        return in_doubt[-1] if in_doubt else None

    @property
    def open_result(self) -> Result | None:
        """Return the open part's result on the real input, once it is there."""
        for result in self.results:
            if self.is_open(result):
                return result
        return None

    @property
    def ready(self) -> int | None:
        """Return the part that has a new answer to send, if any."""
        result = self.open_result
        if result is None or result.status != "unverified":
            return None
        if any(blocks(check) for check in self.checks if check.part == self.open_part):
            return None  # the key i has gone past it
        return self.open_part if result.solution.puzzle.site else None

    @property
    def missed(self) -> int | None:
        """Return the last part whose answer to the real input is known to be wrong."""
        real = [result for result in self.results if result.input.kind == "real"]
        wrong_parts = [result.part for result in real if result.status == "wrong"]
        return wrong_parts[-1] if wrong_parts else None

    @property
    def held_up(self) -> bool:
        """Say whether an example keeps a part from the real input."""
        return self.open_result is None and any(blocks(check) for check in self.checks)

    @property
    def unwritten_part(self) -> int | None:
        """Return the open part, if it has been run and has given neither an answer nor an error."""
        statuses = {result.status for result in self.results if result.part == self.open_part}
        return self.open_part if statuses == {"unsolved"} else None

    @property
    def rows(self) -> list[Result]:
        """Return the results worth a row. A later part's stub is none, while an example fails."""
        if not self.held_up:
            return self.results
        return [
            result for result in self.results if result.input.example or result.status != "unsolved"
        ]

    def is_open(self, result: Result) -> bool:
        """Say whether the result is the open part's, on the real input."""
        return result.input.kind == "real" and result.part == self.open_part

    def take_verdict(self, receipt: Receipt) -> None:
        """Mark the answer with the site's verdict. It stays in view, but cannot be sent again."""
        verdict = receipt.reply.kind if receipt.reply else "unknown"
        for index, result in enumerate(self.results):
            answer = result.outcome.answer
            if not self.is_open(result) or answer is None:
                continue
            if answer.text.strip() != receipt.answer:
                continue
            if verdict == "correct":
                self.results[index] = result._replace(status="correct")
            elif verdict in REJECTIONS:
                self.results[index] = result._replace(status="wrong", objection=REJECTIONS[verdict])
        self.open_part = None

    def forget_doubts(self, part: int) -> None:
        """Drop the part's unconfirmed failures, as its star has done in the example file."""
        self.results = [
            result for result in self.results if not (result.in_doubt and result.part == part)
        ]


class CutPrints(NamedTuple):
    """Until the next update, jobs run on the real input, and a screenful of prints is enough."""

    command: str  # which shows them all


class Idle(NamedTuple):
    """The whole state, once a step has ended and no other is waiting."""

    run: Run
    examples_only: bool
    has_solution: bool


Update = (
    Solution  # its run begins
    | list[Result]  # these have just come
    | str  # a remark
    | CutPrints
    | Receipt
    | Inquiry
    | Page  # its last part has just opened
    | AocError
    | Idle
)
