"""What came of a submission."""

from typing import Literal, NamedTuple

from aocrun.history import History
from aocrun.model import Solution
from aocrun.sites.advent.replies import Reply

State = Literal["sent", "dry_run", "solved_before"]


class Receipt(NamedTuple):
    solution: Solution
    part: int
    answer: str
    state: State
    history: History
    reply: Reply | None = None

    @property
    def opened_part_two(self) -> bool:
        accepted = self.reply is not None and self.reply.kind == "correct"
        return accepted and self.part == 1 and not (self.solution.day and self.solution.day.is_last)

    @property
    def exit_code(self) -> int:
        if self.reply is None or self.reply.kind == "correct":
            return 0
        return 2 if self.reply.kind == "unknown" else 1
