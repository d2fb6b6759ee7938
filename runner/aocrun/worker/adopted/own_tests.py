"""Keeps track of an adopted file's own tests, and blames each failure on the part that it tests."""

from __future__ import annotations

import re
import reprlib

from aocrun.common.failure_words import MAY_BE_A_TEST, failures_in
from aocrun.common.programs import Check, Outline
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
        self.ahead = list(outline["lines"]["checks"])
        self.reported_line = 0  # of the test that the runner knows to be ahead
        self.runs_on = False  # the file has given all that is wanted, and goes on for its tests
        self.lacks_later_answer = False  # a later part gave None, failed or was too slow
        self.library_has_failed = False  # doctest or unittest, whose failures are judged singly
        self.has_skipped = False  # a later part's statement has failed, and the file went on
        self.is_on_example = False  # a test is running that the input cannot reach
        self.last_tried: tuple[int, int] | None = None  # the line and the part of a test's call

    def start_over(self) -> None:
        self.ahead = list(self.outline["lines"]["checks"])
        self.last_tried = None

    def awaited(self, up_to_part: int) -> list[int]:
        """Return the lines of the tests ahead that may speak against one of the parts."""
        checks = [check for check in self.ahead if check["is_awaited"]]
        return [check["line"] for check in checks if check["part"] <= up_to_part]

    def report_test_ahead(self) -> None:
        """Tell the runner which test of the wanted parts has yet to run, if that is news."""
        line = min(self.awaited(max(self.progress.wanted)), default=0)
        if line != self.reported_line:
            self.reported_line = line
            self.progress.send({"test_ahead": line})

    def note_end_of_file(self) -> None:
        """Await no more tests. Plain Python would not have run those that are left either."""
        if self.has_skipped:
            return
        self.ahead = [{**check, "is_awaited": False} for check in self.ahead]
        self.report_test_ahead()

    def may_skip_failure(self) -> bool:
        """Let the file go on to its tests, since a later part need not work on this example."""
        self.has_skipped = self.has_skipped or self.runs_on
        return self.runs_on

    def note_as_run(self, check: Check) -> None:
        if check in self.ahead:
            self.ahead.remove(check)
            self.report_test_ahead()

    def names_a_later_part(self, line: int) -> bool:
        functions = self.outline["calling"]["functions"]
        words = re.findall(r"\w+", self.source.split("\n")[line - 1])
        parts = [functions.get(word.removeprefix("test_"), 0) for word in words]
        return max(parts, default=0) > max(self.progress.wanted)

    def note_failed_test(self, line: int, error: Exception, part: int = 0) -> None:
        """Report a failure. `part` is the one that the test's code shows it to be about."""
        kind = type(error).__name__
        warning = f"Its own test on line {line} failed: {kind}. Mend the code or the test."
        details = failure_reply(error, self.request)["error"]
        if not self.is_past_the_wanted(part):
            self.report_failed_test(line, self.part_tested(error) or part, warning, details)

    def note_exit(self, line: int, stop: SystemExit, part: int) -> None:
        """Report that a test has ended the file, if it did so with a failing code."""
        if stop.code in (0, None) or self.library_has_failed:
            return
        code = f"exit code {int(stop.code)}" if isinstance(stop.code, int) else stop.code
        self.report_verdict(line, part, f"It ended the file: {code}")

    def note_print(self, text: str) -> None:
        """Report the print that follows a test's call of a part, if it tells of a failure."""
        if self.last_tried is None:
            return
        line, part = self.last_tried
        if not self.is_on_example:  # what comes later may be a remark on the data
            self.last_tried = None
        for failure in failures_in(text)[:1]:
            self.report_verdict(line, part, f"It printed: {failure}")

    def note_difference(self, line: int, part: int, got: object, wanted: object) -> None:
        self.report_verdict(line, part, f"It got {reprlib.repr(got)}, not {reprlib.repr(wanted)}.")

    def note_unjudged(self, part: int, line: str) -> None:
        """Keep a line about an example for a check to show, since a pass shows no prints."""
        note = f"For its own example it printed `{line}`. Compare that value, and it is checked."
        if self.request.conditions.strict:
            self.progress.notes.setdefault(part, note)

    def note_doubt(self, part: int, line: str) -> None:
        """Keep a line that may be a failed test's, for any run to show."""
        self.progress.notes[part] = f"It printed `{line}`. {MAY_BE_A_TEST}"

    def report_verdict(self, line: int, part: int, details: str) -> None:
        warning = f"Its own test on line {line} failed. Mend the code or the test."
        self.last_tried = None  # what it prints next is the same failure
        if (part, warning) not in self.progress.failed_tests:
            self.report_failed_test(line, part, warning, details)

    def is_past_the_wanted(self, part: int) -> bool:
        return self.runs_on and part > max(self.progress.wanted)

    def note_failed_doctest(self, line: int, code: str, details: str) -> None:
        warning = f"Its own doctest on line {line} failed. Mend the code or the test."
        part = self.earliest_part_among(set(re.findall(r"\w+", code)))
        self.report_failed_test(line, part, warning, details)

    def report_failed_test(self, line: int, part: int, warning: str, details: str) -> None:
        if self.is_past_the_wanted(part):
            return
        if self.lacks_later_answer and self.names_a_later_part(line):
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
