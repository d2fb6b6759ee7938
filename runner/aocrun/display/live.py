"""Shows results while later ones are still being computed, and says where prints come from."""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from aocrun.core.listener import Relay
from aocrun.core.model import Result, Solution
from aocrun.display.terminal import SCREEN

if TYPE_CHECKING:
    from aocrun.display.results import ResultsTable

PATIENCE_SECONDS = 0.15  # rows that come this close together are laid out as one table


class LiveResults(Relay):
    def __init__(self, solutions: Sequence[Solution] = (), *, users: bool = False) -> None:
        super().__init__(SCREEN)
        self.solutions, self.users = solutions, users
        self.results: list[Result] = []
        self.waiting_since: float | None = None
        self.scattered = False

    @cached_property
    def table(self) -> "ResultsTable":
        from aocrun.display.results import ResultsTable

        return ResultsTable(self.solutions, users=self.users)

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.waiting_since = self.waiting_since or time.monotonic()

    def progress(self, activity: str) -> None:
        if self.waiting_since and time.monotonic() - self.waiting_since > PATIENCE_SECONDS:
            self.catch_up()
        super().progress(activity)

    def catch_up(self) -> None:
        if self.waiting_since:
            self.waiting_since = None
            self.table.show(self.results, more=True)

    def printed(self, text: str) -> None:
        self.scattered |= "table" in vars(self)
        super().printed(text)

    def close(self, *, parallel: bool = False) -> None:
        """Finish the table, and be ready for another. One that prints have torn is shown again."""
        if self.scattered:
            del self.table
        if self.results:
            self.table.finish(self.results, parallel=parallel)
        vars(self).pop("table", None)
        self.results, self.waiting_since, self.scattered = [], None, False
