"""Keeps track of an adopted file's own tests, and blames each failure on the part that it tests."""

from __future__ import annotations

import re
from collections.abc import Sequence

from aocrun.common.programs import Outline
from aocrun.common.protocol import Request
from aocrun.worker.adopted.progress import RunProgress, failure_reply


class OwnTests:
    """Knows which of the tests lie ahead, and reports those that fail to the run's progress."""

    def __init__(
        self, request: Request, outline: Outline, progress: RunProgress, source: str
    ) -> None:
        self.request = request
        self.outline = outline
        self.progress = progress
        self.source = source
        self.lines_ahead = set(outline["lines"]["checks"])
        self.lacks_later_answer = False  # a later part gave None, failed or was too slow

    def start_over(self) -> None:
        self.lines_ahead = set(self.outline["lines"]["checks"])

    def go_on_after(self, lines: Sequence[int]) -> bool:
        """Tell whether a file that has got to these lines should run on for a test.

        With no functions for its parts, nothing shows where the next part begins. So only a test
        that comes next is waited for.
        """
        if not self.lines_ahead:
            return False
        if self.outline["calling"]["functions"]:
            return True
        return any(self.next_code_line(line) in self.lines_ahead for line in lines)

    def next_code_line(self, line: int) -> int | None:
        """Return the number of the next line that is neither blank nor a comment."""
        for number, text in enumerate(self.source.split("\n")[line:], start=line + 1):
            if text.strip() and not text.lstrip().startswith("#"):
                return number
        return None

    def may_test_a_wanted_part(self) -> bool:
        """Tell whether a test lies ahead that is not of a later part."""
        return not all(map(self.names_a_later_part, self.lines_ahead))

    def names_a_later_part(self, line: int) -> bool:
        functions = self.outline["calling"]["functions"]
        words = re.findall(r"\w+", self.source.split("\n")[line - 1])
        parts = [functions.get(word.removeprefix("test_"), 0) for word in words]
        return max(parts, default=0) > max(self.progress.wanted)

    def note_failed_test(self, line: int, error: Exception) -> None:
        kind = type(error).__name__
        warning = f"Its own test on line {line} failed: {kind}. Mend the code or the test."
        details = failure_reply(error, self.request)["error"]
        self.report_failed_test(line, self.part_tested(error), warning, details)

    def note_failed_doctest(self, line: int, code: str, details: str) -> None:
        warning = f"Its own doctest on line {line} failed. Mend the code or the test."
        part = self.earliest_part_among(set(re.findall(r"\w+", code)))
        self.report_failed_test(line, part, warning, details)

    def report_failed_test(self, line: int, part: int, warning: str, details: str) -> None:
        if self.lacks_later_answer and (not part or self.names_a_later_part(line)):
            return  # it may have failed for want of that answer
        self.progress.failed_tests.append((part, warning))
        self.progress.send_own_failure(f"{warning}\n{details}", part)

    def part_tested(self, error: Exception) -> int:
        """Return the earliest part that the lines of a test's failure name, or 0 for none."""
        source_lines = self.source.split("\n")
        names = set()
        step = error.__traceback__
        while step:
            if step.tb_frame.f_code.co_filename == self.outline["path"] and step.tb_lineno:
                names.add(step.tb_frame.f_code.co_name)
                names.update(re.findall(r"\w+", source_lines[step.tb_lineno - 1]))
            step = step.tb_next
        return self.earliest_part_among(names)

    def earliest_part_among(self, names: set[str]) -> int:
        # A test's own name counts too, as in `test_part2`.
        names |= {name.removeprefix("test_") for name in names}
        functions = self.outline["calling"]["functions"]
        return min((functions[name] for name in names if name in functions), default=0)
