"""Judges the values that a file compares or prints, where a part gave them for its own example."""

from __future__ import annotations

import contextlib
import re
import reprlib
import sys
from typing import Any, Callable

from aocrun.common.failure_words import COLOUR, LONGEST_SHOWN, NUMBER, expects_another, numbers_in
from aocrun.common.programs import TriedValue
from aocrun.worker.adopted.own_tests import OwnTests

MOST_HEARD = 2000  # bytes of a helper's prints
PART_NUMBERS = (1, 2, 3)


def are_rivals(got: object, wanted: object) -> bool:
    """Tell whether they are two different answers, and not a value with its title or an option."""
    return type(got) is type(wanted) and type(got) in (int, str) and got != wanted


class TriedValues:
    """Serves the hooks at the outline's `tried_values`."""

    def __init__(self, own_tests: OwnTests, has_read_the_input: Callable[[], bool]) -> None:
        self.own_tests = own_tests
        self.has_read_the_input = has_read_the_input
        self.outline = own_tests.outline
        self.last_part = 0  # that the file has called
        self.to_print: list[tuple[TriedValue, object]] = []
        self.has_compared = False  # since that call
        self.handed: list[object] = []  # the last two arguments for another file's helper
        self.heard = b""  # since then

    def note_call(self, part: int) -> None:
        self.last_part = part
        self.has_compared = False

    def compare(self, span: list[int], is_equality: bool, left: Any, right: Any) -> Any:
        """Stand for `left == right` or `left != right`."""
        outcome = left == right if is_equality else left != right
        place = self.place_at(span)
        if place:
            self.has_compared = True
            with contextlib.suppress(ValueError, TypeError):  # an array is neither true nor false
                if bool(outcome) != is_equality:
                    got, wanted = (left, right) if place["kind"] == "left" else (right, left)
                    self.fail(place, f"It got {reprlib.repr(got)}, not {reprlib.repr(wanted)}.")
        return outcome

    def show(self, span: list[int], value: Any) -> Any:
        """Stand for a value that is about to be printed."""
        place = self.place_at(span)
        if place and isinstance(value, (int, str)):
            self.to_print.append((place, value))
        return value

    def hand(self, value: Any) -> Any:
        """Stand for an argument of another file's helper."""
        self.handed = [*self.handed[-1:], value]
        self.heard = b""
        return value

    def judge_helper(self, span: list[int], returned: Any) -> Any:
        """Take a helper that has printed to have compared its arguments, unless it may show one."""
        handed = self.handed
        self.handed = []
        line = " ".join(COLOUR.sub("", self.heard.decode("utf-8", "replace")).split())
        place = self.place_at(span)
        if not place or not line or len(handed) != 2:
            return returned
        got, wanted = handed if place["kind"] == "left" else handed[::-1]
        if not are_rivals(got, wanted):
            return returned
        if self.may_be_a_label(got, wanted, line):
            self.own_tests.note_doubt(self.part_of(place), line[:LONGEST_SHOWN])
        else:
            self.fail(place, f"It got {reprlib.repr(got)}, not {reprlib.repr(wanted)}.")
        return returned

    def may_be_a_label(self, got: object, wanted: object, line: str) -> bool:
        """Tell whether the helper may only have shown the value, as `show(value, 1)` would."""
        if isinstance(got, str):
            return got in line or "\n" in got
        if wanted in (*PART_NUMBERS, *self.outline["input"]["date"]):
            return True
        numbers = re.findall(NUMBER, line)
        return str(got) in numbers and str(wanted) not in numbers

    def hear(self, data: bytes) -> None:
        """Judge a print of such a value. If it gives no verdict, only the user can."""
        if self.handed and len(self.heard) < MOST_HEARD:
            self.heard += data[:MOST_HEARD]
        shown = self.to_print
        self.to_print = []
        for place, value in shown:
            line = " ".join(data.decode("utf-8", "replace").split())
            if self.has_compared or str(value) not in line:
                continue
            verdict = expects_another(line)
            if verdict:
                self.fail(place, f"It printed: {line[:LONGEST_SHOWN]}")
            elif verdict is None and place["is_closed"] and numbers_in(line) - {str(value)}:
                self.own_tests.note_unjudged(self.part_of(place), line[:LONGEST_SHOWN])

    def place_at(self, span: list[int]) -> TriedValue | None:
        """Return the place that the calls under way lead to, unless the input may reach it."""
        lines = set()
        frame: Any = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self.outline["path"]:
                lines.add(frame.f_lineno)
            frame = frame.f_back
        places = [place for place in self.outline["lines"]["tried_values"] if place["span"] == span]
        places = [place for place in places if lines.issuperset(place["calls"])]
        if not places:
            return None
        is_closed = all(place["is_closed"] for place in places)
        return places[0] if is_closed or not self.has_read_the_input() else None

    def part_of(self, place: TriedValue) -> int:
        return self.last_part if self.last_part in place["parts"] else place["parts"][-1]

    def fail(self, place: TriedValue, details: str) -> None:
        line = [*place["calls"], place["span"][0]][-1]
        self.own_tests.last_tried = None  # what it prints next is the same failure
        self.own_tests.report_verdict(line, self.part_of(place), details)
