"""What an adopted file called and printed while it ran, and the answers that follow from that."""

from __future__ import annotations

import contextlib
import io
import sys
from collections import deque
from collections.abc import Hashable
from types import FrameType
from typing import Any, Callable, NamedTuple

from aocrun.common.names import EXAMPLE
from aocrun.common.programs import Outline
from aocrun.common.protocol import Done
from aocrun.worker.adopted.feed import Feed
from aocrun.worker.adopted.prints import GUESSED, OutputLine, Reading, answers_in, as_done
from aocrun.worker.answer import as_answer
from aocrun.worker.failure import ContractError

# A call's or a print's sureness: how sure it is that it was for the job's input.
FOR_AN_EXAMPLE, AFTER_ANOTHER_FILE, AFTER_THE_INPUT, GIVEN_THE_INPUT = range(4)
FEW_LINES = 20  # above it, a printed number of lines is more likely a check than an answer
MOST_FRAMES = 12
KEPT_PER_SITE = 40
LONGEST_PRINT = 50_000
UNLIKELY = "An answer is seldom 0, or the same as another part's. Is this part finished?"
NOT_PRINTED = "This is what the part returned last; the file does not print it as it is."
NOTHING = Reading(None)


class Call(NamedTuple):
    part: int
    value: object
    sureness: int
    plain: bool  # the file shows the value as it is
    printed: range  # the numbers of the prints that it made
    parse_seconds: float
    seconds: float


class KeptPrint(NamedTuple):
    number: int
    text: bytes
    site: Hashable
    sureness: int


class Tee(io.FileIO):
    """Standard output, which also hands each finished line to a listener."""

    def __init__(self, heard: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self.heard, self.unfinished, self.written_already = heard, b"", False
        buffer = io.BufferedWriter(self)
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", line_buffering=True)
        self.stream = sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]

    def write(self, data: Any) -> int:
        if self.written_already:  # the listener raised, so the buffer offers the same again
            self.written_already = False
            return len(data)
        written = super().write(data)
        text = self.unfinished[-LONGEST_PRINT:] + bytes(data[:written])
        lines, newline, self.unfinished = text.rpartition(b"\n")
        if newline:
            self.written_already = True
            self.heard(lines)
            self.written_already = False
        return written

    def end_line(self) -> None:
        with contextlib.suppress(ValueError):  # the file may have closed its output
            sys.stdout.flush()
            self.stream.flush()
        rest, self.unfinished = self.unfinished, b""
        if rest:
            self.heard(rest)


class Observations:
    def __init__(self, outline: Outline, feed: Feed, known: dict[int, str]) -> None:
        self.outline, self.feed, self.known = outline, feed, known
        self.example_lines = set(outline["example_lines"])
        self.calls: list[Call] = []
        self.prints: dict[Hashable, deque[KeptPrint]] = {}
        self.print_count = 0

    def clear(self) -> None:
        self.calls.clear()
        self.prints.clear()

    def stack(self) -> tuple[tuple[int, ...], list[int]]:
        """Where the program is, and the lines of the file itself that lead there."""
        site: list[int] = []
        lines = []
        frame: FrameType | None = sys._getframe(2)
        while frame and len(site) < MOST_FRAMES:
            site.append(frame.f_lasti)
            if frame.f_code.co_filename == self.outline["path"]:
                lines.append(frame.f_lineno)
            frame = frame.f_back
        return (*site, *lines), lines

    def sureness(self, lines: list[int]) -> int:
        if not self.example_lines.isdisjoint(lines):
            return FOR_AN_EXAMPLE
        if not self.feed.was_read():
            written_in = self.outline["reads_nothing"] and not self.feed.other_files
            return AFTER_THE_INPUT if written_in else FOR_AN_EXAMPLE
        return AFTER_ANOTHER_FILE if self.feed.read_since else AFTER_THE_INPUT

    def keep_print(self, text: bytes, site: Hashable, lines: list[int]) -> None:
        kept = self.prints.get(site) or self.prints.setdefault(site, deque(maxlen=KEPT_PER_SITE))
        kept.append(KeptPrint(self.print_count, text, site, self.sureness(lines)))
        self.print_count += 1

    def kept(self) -> list[KeptPrint]:
        return sorted(each for kept in self.prints.values() for each in kept)

    def real_calls(self, part: int) -> list[Call]:
        calls = [call for call in self.calls if call.part == part]
        surest = max([AFTER_ANOTHER_FILE, *(call.sureness for call in calls)])
        return [call for call in calls if call.sureness == surest]

    def lines(self, least: int, calls: list[Call]) -> list[OutputLine]:
        """What was printed for the input, but for the chatter of a part that returns its answer."""
        lines = []
        for each in self.kept():
            within = next((call for call in self.calls if each.number in call.printed), None)
            is_real = any(call is within for call in calls)  # `in` would compare their values
            if within and (not is_real or (within.plain and within.value is not None)):
                continue
            if each.sureness >= least or (within and each.sureness):
                part = within.part if within and within.value is None else None
                rows = each.text.decode("utf-8", "replace").split("\n")
                # Each row of a short print counts as a statement of its own.
                lines += [
                    OutputLine(row, (each.site, len(rows) < 6 and place), part)
                    for place, row in enumerate(rows)
                ]
        return lines

    def printed(
        self, calls: list[Call], known: dict[int, str], own_part: int
    ) -> dict[int, Reading]:
        parts, named = self.outline["parts"], self.outline["named"]
        levels = {each.sureness for each in self.kept()}
        if self.feed.read_sibling and AFTER_THE_INPUT in levels and len(levels) > 1:
            parts, named = [own_part], own_part  # it goes through the parts' inputs in turn
        found: dict[int, Reading] = {}
        for least in (AFTER_THE_INPUT, AFTER_ANOTHER_FILE):
            if not any(each.text for each in found.values()):
                found = answers_in(self.lines(least, calls), parts, known, named)
        size = self.feed.whole_text.count("\n") + 1
        first = found.get(1, NOTHING)
        if size > FEW_LINES and first.text == str(size) != known.get(1) and not first.labelled:
            found = {part: each._replace(doubt=GUESSED) for part, each in found.items()}
        return found

    def answers(self, own_part: int, seconds: float) -> dict[int, Done]:
        calls = {part: self.real_calls(part) for part in self.outline["parts"]}
        returned = {part: text for part, own in calls.items() if (text := text_returned(own))}
        every_call = [call for own in calls.values() for call in own]
        printed = self.printed(every_call, self.known | returned, own_part)
        answers = {
            part: answer
            for part, own in calls.items()
            if (answer := answer_of(own, returned.get(part), printed.get(part, NOTHING), seconds))
        }
        texts = {n: str(done[0]) for n, each in answers.items() if (done := each.get("answer"))}
        for part in (part for part in texts if texts[part] != self.known.get(part)):
            sure = part in returned and calls[part][-1].sureness == GIVEN_THE_INPUT
            labelled = part in returned or printed.get(part, NOTHING).labelled
            doubts = answers[part].get("warnings") or ([] if sure else self.doubts(labelled))
            repeated = [*texts.values()].count(texts[part]) > 1 and not self.feed.siblings
            odd = (repeated or texts[part] == "0") and not self.feed.is_another
            answers[part]["warnings"] = doubts or ([UNLIKELY] if odd else [])
        return answers

    def doubts(self, labelled: bool) -> list[str]:
        """Another file was read, and nothing shows which calls and prints were for that one."""
        levels = {each.sureness for each in self.kept()} | {call.sureness for call in self.calls}
        set_aside = min(levels, default=0) < min(max(levels, default=0), AFTER_THE_INPUT)
        other = next((x for x in self.feed.other_files if EXAMPLE.search(x) or not labelled), None)
        if other and not (set_aside or self.example_lines):
            return [f"It read {other} too, so this answer may be for that."]
        return []

    def saw_only_examples(self) -> bool:
        """Whether it gave answers, but none for the input."""
        prints = self.kept()
        if any(each.sureness for each in prints) or any(call.sureness for call in self.calls):
            return False
        lines = [
            OutputLine(row) for each in prints for row in each.text.decode("latin-1").split("\n")
        ]
        return bool(self.calls or answers_in(lines, self.outline["parts"], {}))


def answer_of(calls: list[Call], returned: str | None, printed: Reading, seconds: float) -> Done:
    """What a part returned, unless the file works on that before it prints it. It may be empty."""
    last = calls[-1] if calls else None
    gave_a_value = last is not None and last.value is not None
    other_kind = gave_a_value and len(calls) == 1 and not printed.labelled  # such as a list
    printed_as_is = returned is not None and printed.text == returned
    if last and (printed_as_is or (last.plain and (returned or other_kind))):
        return as_returned(last)
    if printed.text is not None:
        answer = as_done(printed, seconds, "script")
        if last and len(calls) == 1:  # then the part has a time of its own
            del answer["timing"]
            answer["parse_seconds"], answer["seconds"] = last.parse_seconds, last.seconds
        return answer
    if last and gave_a_value and (returned or len(calls) > 1):
        return {**as_returned(last), "warnings": [NOT_PRINTED]}
    return {}


def text_returned(calls: list[Call]) -> str | None:
    """The one number or string that all these calls returned, if they did."""
    try:
        answers = {as_answer(call.value) for call in calls}
    except ContractError:
        return None
    answer = answers.pop() if len(answers) == 1 else None
    return answer[0] if answer and answer[1] != "list" else None


def as_returned(call: Call) -> Done:
    times: Done = {"parse_seconds": call.parse_seconds, "seconds": call.seconds}
    try:
        return {"answer": as_answer(call.value), "quiet": not call.printed, **times}
    except ContractError as error:
        return {"error": str(error), **times}
