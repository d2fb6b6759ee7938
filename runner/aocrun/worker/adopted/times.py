"""Shares out an adopted file's top-level work, so that all of it stands in some part's times.

Work before the first part is parsing. Later work belongs to the part that it comes before, or to
the part whose value it turns into the printed answer.
"""

from __future__ import annotations

from aocrun.worker.solution.stopwatch import Stopwatch, as_work


class TopLevel:
    """Keeps account of the time that a file spends outside its parts.

    `reads` is how often the input has been opened, and `read_at` is when that last happened.
    """

    def __init__(self, stopwatch: Stopwatch) -> None:
        self.stopwatch = stopwatch
        self.shared_until = 0.0  # on the stopwatch
        self.before_parts = 0.0
        self.reading = 0.0  # from the latest opening of the input to the call after that
        self.reads_counted = 0
        self.parts_have_begun = False
        self.is_in_a_call = False
        self.unprinted: list[int] = []  # the parts whose values are yet to be printed, as called

    @property
    def parse_seconds(self) -> float:
        return self.before_parts + self.reading

    @property
    def awaits_print(self) -> bool:
        """Tell whether the file may be working on what a part has returned."""
        return bool(self.unprinted) and not self.is_in_a_call

    def expect_print(self, part: int, *, is_due: bool) -> None:
        """Note whether a part's latest call has returned a value that the file is to print."""
        self.unprinted = [other for other in self.unprinted if other != part]
        if is_due:
            self.unprinted.append(part)

    def part_printed(self, named: list[int], printed_elsewhere: list[int]) -> int | None:
        """Return the part that a print is for: the first that it names, or else the first called.

        That part is then done with, unless another statement is known to print its answer.
        """
        parts = [part for part in self.unprinted if part in named] if named else self.unprinted[:1]
        for part in parts:
            if part not in printed_elsewhere:
                self.unprinted.remove(part)
        return parts[0] if parts else None

    def take(self) -> float:
        """Return the work that no part has been given yet."""
        since = self.shared_until
        self.shared_until = self.stopwatch.seconds()
        return as_work(self.shared_until - since)

    def before_a_call(self, reads: int, read_at: float) -> float:
        """Return the work so far that is this call's."""
        self.is_in_a_call = True
        if reads > self.reads_counted:
            self.count_reading(read_at)
        if self.parts_have_begun:
            return self.take()
        self.before_parts += self.take()
        return 0.0

    def after_a_call(self, reads: int, *, is_real: bool) -> None:
        self.is_in_a_call = False
        self.shared_until = self.stopwatch.seconds()
        self.reads_counted = reads
        if is_real and reads:
            self.parts_have_begun = True

    def before_our_call(self, reads: int, read_at: float) -> None:
        """Count all the work so far as parsing, since this call alone gives the answer."""
        self.reads_counted = reads
        self.parts_have_begun = False
        self.count_reading(read_at)
        self.before_parts += self.take()

    def count_reading(self, read_at: float) -> None:
        self.reading = self.stopwatch.seconds() - max(read_at, self.shared_until)
        self.shared_until += self.reading
