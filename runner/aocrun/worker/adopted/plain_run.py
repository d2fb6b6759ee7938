"""Runs a file as `python FILE` does, to see whether it prints the answer of aoc's own call."""

from __future__ import annotations

import contextlib
import re
import sys
import traceback
from collections import deque
from typing import Any

from aocrun.common.names import LABEL, part_of
from aocrun.common.programs import Adopted
from aocrun.common.protocol import Done, Request, Send
from aocrun.worker.adopted.events import Moment, may_be_for_the_input
from aocrun.worker.adopted.file_run import FileRun
from aocrun.worker.adopted.lines import split_lines, visible
from aocrun.worker.adopted.observer import Observer
from aocrun.worker.adopted.plain_work import WorkWatch
from aocrun.worker.adopted.prints import computed_values
from aocrun.worker.adopted.readings import WHOLE
from aocrun.worker.adopted.time_limit import StopRun

KEPT_PRINTS = 200
# The modules and functions whose prints are no results: tests, and the parts' own chat.
NOT_RESULTS = re.compile(r"(_pytest|doctest|unittest)\b|.*:(test_.*|parse|part_?\d)$")


def run_plainly(request: Request, send: Send) -> Done:
    """Return the part's `known` answer if that is printed, and else a line for each like value."""
    run = FileRun(request, send, PlainObserver)
    observer = run.observer
    assert isinstance(observer, PlainObserver)
    sys.stderr = sys.stdout  # an answer may be logged
    assert isinstance(request.program, Adopted)
    watch = WorkWatch(request.part, request.program.other_parts, observer.awaits_answer, send)
    watch.start()
    try:
        with contextlib.suppress(StopRun):
            run.execute()
            observer.tee.end_line()
    finally:
        watch.has_ended = True
    text = observer.answer if observer.has_agreed else "\n".join(observer.other_values())
    return {"answer": (text, "text", None, None)}


class PlainObserver(Observer):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.answer = dict(self.request.other_parts.known)[self.request.part]
        self.has_agreed = False
        self.printed: deque[str] = deque(maxlen=KEPT_PRINTS)

    def awaits_answer(self) -> bool:
        return not self.has_agreed and self.has_read_the_input()

    def hear(self, data: bytes) -> None:
        stack = list(traceback.walk_stack(sys._getframe()))
        names = (f"{frame.f_globals.get('__name__')}:{frame.f_code.co_name}" for frame, _ in stack)
        if self.has_agreed or not self.has_read_the_input() or any(map(NOT_RESULTS.match, names)):
            return
        text = data.decode("utf-8", "replace")
        lines = [line for frame, line in stack if frame.f_code.co_filename == self.outline["path"]]
        self.has_agreed = any(holds(visible(row), self.answer) for row in text.split("\n"))
        if self.has_agreed and self.is_in_main_thread():
            raise StopRun  # a later part may be slow
        if may_be_for_the_input(Moment(lines, self.feed.update_opened()), self.outline):
            self.printed.append(text)

    def other_values(self) -> list[str]:
        """Return those of the answer's kind, but for fixed text, sizes, and other parts' lines."""
        lines = [line for line in split_lines(self.printed) if self.may_be_its_own(line.text)]
        sizes = set(map(str, self.feed.input.sizes))
        is_whole = bool(WHOLE.fullmatch(self.answer))
        alike = [text for text in computed_values(lines) if bool(WHOLE.fullmatch(text)) == is_whole]
        single = [text for text in alike if "\n" not in text and text not in sizes]
        return [text for text in single if not holds(self.source, text)]

    def may_be_its_own(self, line: str) -> bool:
        named = set(map(part_of, LABEL.finditer(line)))
        return not named or self.request.part in named


def holds(text: str, value: str) -> bool:
    """Tell whether the value stands alone in the text. 7000 may be written 7,000 or 7000.0."""
    text = " " + LABEL.sub(" ", text)
    alone = re.compile(rf"(?<![\w.])(?<!\s-){re.escape(value)}(\.0+)?(?!\w|\.\d)")
    return bool(alone.search(text) or alone.search(re.sub(r"(?<=\d)[,_](?=\d{3})", "", text)))
