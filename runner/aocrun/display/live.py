"""Shows results while later ones are still being computed."""

import importlib
import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from aocrun.core.listener import Relay
from aocrun.core.model import Forecast, Result
from aocrun.display.terminal import SCREEN

if TYPE_CHECKING:
    from aocrun.display.results import ResultsTable

PATIENCE_SECONDS = 0.15  # work that ends sooner is laid out from its true rows


class LiveResults(Relay):
    def __init__(self) -> None:
        super().__init__(SCREEN)
        self.results: list[Result] = []
        self.forecast: Callable[[], Forecast] = Forecast
        self.waiting_since: float | None = None
        self.torn = False  # prints have come between the rows

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.forecast = forecast
        # Now, while the workers boot, and not after their last job.
        importlib.import_module("aocrun.display.results")
        importlib.import_module("aocrun.display.report")
        importlib.import_module("rich.console")

    @cached_property
    def table(self) -> "ResultsTable":
        from aocrun.display.results import ResultsTable

        return ResultsTable(self.results, self.forecast())

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.waiting_since = self.waiting_since or time.monotonic()

    def progress(self, activity: str) -> None:
        if self.waiting_since and time.monotonic() - self.waiting_since > PATIENCE_SECONDS:
            self.waiting_since = None
            self.table.show(self.results)
        super().progress(activity)

    def printed(self, text: str) -> None:
        self.torn |= "table" in vars(self)
        super().printed(text)

    def close(self, *, parallel: bool) -> None:
        """A table that prints have torn is shown again, whole."""
        self.forecast = Forecast
        if self.results:
            self.table.finish(self.results, parallel=parallel, again=self.torn)
