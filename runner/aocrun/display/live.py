"""Shows results while later ones are still being computed."""

import importlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from aocrun.core.listener import Relay
from aocrun.core.model import Forecast, Result
from aocrun.display.terminal import SCREEN

if TYPE_CHECKING:
    from aocrun.display.results import ResultsTable

PATIENCE_SECONDS = 0.15  # work that ends sooner is laid out from its true rows


class LiveResults(Relay):
    """Gathers results, and shows their rows whenever the next one is slow to come."""

    def __init__(self) -> None:
        super().__init__(SCREEN)
        self.results: list[Result] = []
        self.forecast: Callable[[], Forecast] = Forecast
        self.patience = Patience()
        self.table: ResultsTable | None = None  # until its first rows are shown
        self.is_torn = False  # whether prints have come between the rows

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.forecast = forecast
        # These load now, while the workers boot, and not after their last job.
        importlib.import_module("aocrun.display.results")
        importlib.import_module("aocrun.display.report")
        importlib.import_module("rich.console")

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.patience.start()

    def progress(self, activity: str) -> None:
        if self.patience.has_run_out():
            self.patience.stop()
            if self.table is None:
                self.table = self.new_table(self.forecast())
            self.table.show(self.results)
        super().progress(activity)

    def printed(self, text: str) -> None:
        if self.table is not None:
            self.is_torn = True
        super().printed(text)

    def close(self, *, parallel: bool) -> None:
        """Show the rest of the table. One that prints have torn is shown again, whole."""
        if not self.results:
            return
        if self.table is None:
            self.table = self.new_table(Forecast())  # nothing more is to come
        self.table.finish(self.results, parallel=parallel, again=self.is_torn)

    def new_table(self, forecast: Forecast) -> "ResultsTable":
        from aocrun.display.results import ResultsTable

        return ResultsTable(self.results, forecast)


class Patience:
    """Times how long the oldest result that is not yet shown has waited."""

    def __init__(self) -> None:
        self.deadline: float | None = None

    def start(self) -> None:
        """Start the clock, unless it is running."""
        if self.deadline is None:
            self.deadline = time.monotonic() + PATIENCE_SECONDS

    def stop(self) -> None:
        self.deadline = None

    def has_run_out(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline
