"""Judges the values that a file compares or prints, where a part gave them for its own example."""

from __future__ import annotations

import ast
import contextlib
import functools
import sys
from types import CodeType, FrameType
from typing import Any, Callable

from aocrun.common.failure_words import COLOUR, LONGEST_SHOWN, expects_another, numbers_in
from aocrun.common.names import DATA_FILE
from aocrun.common.paths import users_path
from aocrun.common.programs import TriedValue
from aocrun.worker.adopted.own_tests import OwnTests
from aocrun.worker.adopted.watched_values import (
    are_rivals,
    is_at_a_comparison_of_variables,
    watched,
)

MOST_HEARD = 2000  # bytes of a helper's prints
NOT_FOUND = (-1, "")


class TriedValues:
    """Serves the hooks at the outline's `tried_values`."""

    def __init__(self, own_tests: OwnTests, has_read_the_input: Callable[[], bool]) -> None:
        self.own_tests = own_tests
        self.has_read_the_input = has_read_the_input
        self.outline = own_tests.outline
        self.last_part = 0  # that the file has called
        self.to_print: list[tuple[TriedValue, object]] = []
        self.has_compared = False  # since that call
        self.handed: list[object] = []  # the arguments for another file's helper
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
                    self.own_tests.note_difference(line_of(place), self.part_of(place), got, wanted)
        return outcome

    def show(self, span: list[int], value: Any) -> Any:
        """Stand for a value that is about to be printed."""
        place = self.place_at(span)
        if place and isinstance(value, (int, str)):
            self.to_print.append((place, value))
        return value

    def hand(self, span: list[int], helper: object, value: Any) -> Any:
        """Stand for an argument of another file's helper."""
        self.handed.append(value)
        self.heard = b""
        place = self.place_at(span)
        if not place or not self.may_watch(getattr(helper, "__code__", None)):
            return value
        return self.watch(value, line_of(place), self.part_of(place))

    def may_watch(self, code: CodeType | None) -> bool:
        """Tell whether it is the user's code, and would not see that a value is watched."""
        if code is None or "type" in code.co_names:
            return False
        return users_path(code.co_filename, self.own_tests.request.root) is not None

    def watch(self, value: Any, line: int, part: int) -> Any:
        """Return an example's value, whose test fails if it differs from what the file expects."""

        def judge(frame: FrameType, got: object, wanted: object) -> None:
            if wanted in NOT_FOUND or not is_written_in(self.own_tests.source, wanted):
                return
            if self.may_watch(frame.f_code) and is_at_a_comparison_of_variables(frame):
                self.handed = []
                self.own_tests.note_difference(line, part, got, wanted)

        return watched(value, judge)

    def judge_helper(self, span: list[int], returned: Any) -> Any:
        """Doubt what a helper has printed for two values that differ, if it was not seen why."""
        handed = self.handed
        self.handed = []
        line = " ".join(COLOUR.sub("", self.heard.decode("utf-8", "replace")).split())
        place = self.place_at(span)
        if place and line and len(handed) == 2 and are_rivals(*handed):
            self.own_tests.note_doubt(self.part_of(place), line[:LONGEST_SHOWN])
        return returned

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
                details = f"It printed: {line[:LONGEST_SHOWN]}"
                self.own_tests.report_verdict(line_of(place), self.part_of(place), details)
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


def is_written_in(source: str, value: object) -> bool:
    """Tell whether it is a literal of the file's, and no name of a data file."""
    text = str(value).strip().lstrip("-")
    return text in literals_in(source) and not DATA_FILE.fullmatch(text)


@functools.cache
def literals_in(source: str) -> set[str]:
    nodes = ast.walk(ast.parse(source.lstrip("\ufeff")))
    return {str(node.value).strip().lstrip("-") for node in nodes if isinstance(node, ast.Constant)}


def line_of(place: TriedValue) -> int:
    return [*place["calls"], place["span"][0]][-1]
