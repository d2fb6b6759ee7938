"""Shares out an adopted file's top-level work, so that all of it stands in some part's times.

Work before the first part is parsing. Later work belongs to the part that it comes before, or to
the part whose value it turns into the printed answer.
"""

from __future__ import annotations

from aocrun.worker.solution.stopwatch import Stopwatch, as_work


class TopLevel:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self.stopwatch = stopwatch
        self.shared_until = 0.0  # on the stopwatch
        self.before_parts = 0.0
        self.reading = 0.0  # from the latest opening of the input to the call after that
        self.parts_have_begun = False

    @property
    def parse_seconds(self) -> float:
        return self.before_parts + self.reading

    def take(self) -> float:
        """Return the work that no part has been given yet."""
        since = self.shared_until
        self.shared_until = self.stopwatch.seconds()
        return as_work(self.shared_until - since)

    def before_a_call(self, read_at: float | None) -> float:
        """Return the work that is this call's. `read_at` is set if the input was just opened."""
        if read_at is not None:
            self.reading = self.stopwatch.seconds() - max(read_at, self.shared_until)
            self.shared_until += self.reading
        if self.parts_have_begun:
            return self.take()
        self.before_parts += self.take()
        return 0.0

    def after_a_call(self, *, on_the_input: bool) -> None:
        self.shared_until = self.stopwatch.seconds()
        self.parts_have_begun |= on_the_input
