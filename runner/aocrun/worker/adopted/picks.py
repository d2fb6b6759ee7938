"""Reads the answers from the lines that `printed` names in aoc.toml, and guesses no other line.

A pick is how a line begins, or its number among the lines that are not blank, or that number from
the end if it is negative. The answer at that line is, in order:
1. the picture that starts there;
2. the known answer, wherever it stands in the line;
3. the one word after its last lead-in, else its last number, else its last word;
4. the picture below it.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Mapping, Sequence

from aocrun.common.names import LABEL
from aocrun.common.programs import ListedLine, Pick
from aocrun.worker.adopted.lines import (
    DURATION,
    MOST_PICTURE_ROWS,
    as_shown,
    is_picture,
    own_time,
    split_lines,
    visible,
)
from aocrun.worker.adopted.readings import NO_READING, PICK, Reading, normalized, not_found
from aocrun.worker.adopted.values import LEAD_IN, words_in

SEVERAL_VALUES = (
    "Its line holds several values. Once the answer is recorded, with `aoc fetch` or `aoc answer`, "
    "it is taken from there."
)
INDEX = re.compile(r"(?<=\w)(?:\[[^][]*\])+(?= ?[=:])")  # as in sizes[0]=12
BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")  # as in (12,5)
KEPT_AT_THE_END = 10_000
LISTED_LINES = 40
LINES_IN_AN_ERROR = 10
SHOWN_WIDTH = 200
ROWS_OF_A_PICK = MOST_PICTURE_ROWS + 2  # with a heading, and a row that shows a picture too tall


class Picks:
    """Keeps the picked lines and the last lines of an output, as it is printed."""

    def __init__(self, picks: Sequence[Pick]) -> None:
        self.picks = dict(enumerate(picks, 1))
        self.line_count = 0  # without the blank ones
        self.last_lines: deque[str] = deque(maxlen=KEPT_AT_THE_END)
        self.picked_rows: dict[int, list[str]] = {}  # by part, its line and those below

    def add(self, text: str) -> None:
        """Take in the next lines of the output."""
        for line in map(visible, text.split("\n")):
            if line.strip():
                self.line_count += 1
                for part, pick in self.picks.items():
                    if self.names_newest_line(pick, line):
                        self.picked_rows[part] = []
            self.last_lines.append(line)
            for rows in self.picked_rows.values():
                if len(rows) < ROWS_OF_A_PICK:
                    rows.append(line)

    def names_newest_line(self, pick: Pick, line: str) -> bool:
        if isinstance(pick, str):
            return begins_with(line, pick)
        return pick == self.line_count

    def readings(self, parts: Sequence[int], known: Mapping[int, str]) -> dict[int, Reading]:
        """Return each part's reading. With no line picked, as for `run --pick`, it lists them."""
        if not any(self.picks.values()):
            return dict.fromkeys(parts, Reading(None, instead={"lines": self.listing(known)}))
        return {part: self.reading(part, known.get(part)) for part in parts}

    def reading(self, part: int, known: str | None) -> Reading:
        pick = self.picks.get(part)
        if not pick:
            return NO_READING
        rows = self.rows_at(pick, part)
        value = value_at(rows, beginning=pick if isinstance(pick, str) else "")
        if known and not is_picture(value) and holds_value(rows[0], known):
            value = known
        if not value:
            return Reading(None, instead=not_found(self.describe_miss(pick)))
        reading = normalized(Reading(value, seconds=own_time(rows[0])), known)
        if reading.text != known and self.has_rivals(part, rows[0], value):
            return reading._replace(doubt=SEVERAL_VALUES)
        return reading._replace(doubt=None)

    def has_rivals(self, part: int, line: str, value: str) -> bool:
        """Tell whether the value is one item in brackets, or its line is another part's too."""
        for brackets in BRACKETED.findall(without_asides(line)):
            items = words_in(brackets)
            if len(items) > 1 and value in items and "," in brackets:
                return True
        others = [pick for other, pick in self.picks.items() if other != part]
        return self.picks[part] in others

    def rows_at(self, pick: Pick, part: int) -> list[str]:
        """Return a part's picked line and those below it, or one blank line if it never came."""
        if isinstance(pick, int) and pick < 0:
            lines = list(self.last_lines)
            filled = filled_indexes(lines)
            if -pick <= len(filled):
                start = filled[pick]
                return lines[start : start + ROWS_OF_A_PICK]
        return self.picked_rows.get(part, [""])

    def describe_miss(self, pick: Pick) -> str:
        lines = [line for line in self.last_lines if line.strip()]
        shown = "".join(f"\n  {line[:SHOWN_WIDTH]}" for line in lines[-LINES_IN_AN_ERROR:])
        cause = f"No answer came on the line that `printed` names, {pick!r}."
        return f"{cause} It printed:{shown or ' nothing.'}\n{PICK}"

    def listing(self, known: Mapping[int, str]) -> list[ListedLine]:
        """Return the last lines, each with the pick that would name it."""
        lines = list(self.last_lines)
        listed_indexes = filled_indexes(lines)[-LISTED_LINES:]
        listing: list[ListedLine] = []
        for from_end, index in enumerate(listed_indexes, start=-len(listed_indexes)):
            number = self.line_count + from_end + 1
            value = value_at(lines[index : index + ROWS_OF_A_PICK], beginning="")
            beginning = steady_beginning(lines[index].strip(), value)
            if beginning and not any(begins_with(line, beginning) for line in lines[index + 1 :]):
                pick: Pick = beginning
            elif number < -from_end:  # it is nearer to the start
                pick = number
            else:
                pick = from_end
            text = lines[index][:SHOWN_WIDTH]
            if not is_picture(value):
                held = (answer for answer in known.values() if holds_value(text, answer))
                value = next(held, value)
            listing.append(
                {"number": number, "text": text, "read_as": summary_of(value), "pick": pick}
            )
        return listing


def value_at(rows: list[str], beginning: str) -> str:
    """Return the answer at the first row, or "". `beginning` is the text that picked the row."""
    line = rows[0]
    shown = [shown_line.text for shown_line in as_shown(split_lines(rows))]
    if not shown:
        return ""
    if shown[0].startswith(f"{line}\n"):  # a picture starts here
        return shown[0]
    if shown[0] != line:  # it is blank, or too long for an answer
        return ""

    is_only_a_heading = line.strip(" :=") == beginning.strip(" :=")
    value = "" if is_only_a_heading else last_value_in(line)
    if not value and len(shown) > 1 and is_picture(shown[1]):
        return shown[1]
    return value


def holds_value(line: str, value: str) -> bool:
    """Tell whether a value stands on its own in a line, also as an item in brackets."""
    text = BRACKETED.sub(lambda items: items[0].replace(",", " "), without_asides(line))
    return value in words_in(re.sub(r"[][(){}]", " ", text)) or value in words_in(text)


def without_asides(line: str) -> str:
    """Return a line without the numbers that are no values: a label's, a time and an index."""
    return INDEX.sub("", LABEL.sub(" ", DURATION.sub("", line)))


def last_value_in(line: str) -> str:
    """Return the one word after the last lead-in, else the last number, else the last word."""
    text = without_asides(line)
    ending = words_in(LEAD_IN.split(text.replace(" is ", ": "))[-1])
    if not ending:
        return ""
    if len(ending) == 1:
        return ending[0]
    numbers = [word for word in words_in(text) if re.search("[0-9]", word)]
    return numbers[-1] if numbers else ending[-1]


def steady_beginning(line: str, value: str) -> str:
    """Return how a line would begin on any input: up to its value, or a digit outside a label."""
    masked = LABEL.sub(lambda label: "x" * len(label[0]), line)
    first_digit = len(re.split("[0-9]", masked)[0])
    value_start = max(line.rfind(value), 0)
    return line[: min(first_digit, value_start)].strip()


def summary_of(value: str) -> str:
    if is_picture(value):
        return "a picture"
    return value[:16] or "no value"


def begins_with(line: str, beginning: str) -> bool:
    return line.lstrip().startswith(beginning.lstrip())


def filled_indexes(lines: list[str]) -> list[int]:
    """Return the indexes of the lines that are not blank."""
    return [index for index, line in enumerate(lines) if line.strip()]
