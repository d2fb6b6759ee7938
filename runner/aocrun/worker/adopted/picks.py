"""Reads the answers from the lines that `printed` in aoc.toml names, and guesses nothing."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Mapping, Sequence

from aocrun.common.names import LABEL
from aocrun.common.programs import Pick
from aocrun.worker.adopted import prints
from aocrun.worker.adopted.prints import OutputLine, Reading

KEPT_LINES, LISTED_LINES, SHOWN_LINES = 10_000, 40, 10
PICTURE_ROWS = 14  # a heading, and one more than a picture may have


class Picks:
    """It is given all that is printed, and keeps the end, and what follows each line named."""

    def __init__(self, picks: Sequence[Pick]) -> None:
        self.picks, self.count = dict(enumerate(picks, 1)), 0
        self.end: deque[str] = deque(maxlen=KEPT_LINES)
        self.named: dict[int, list[str]] = {}

    def add(self, text: str) -> None:
        for line in map(prints.visible, text.split("\n")):
            self.count += bool(line.strip())
            for part, pick in self.picks.items() if line.strip() else ():
                if pick == self.count or (isinstance(pick, str) and begins(line, pick)):
                    self.named[part] = []
            for rows in (self.end, *(x for x in self.named.values() if len(x) < PICTURE_ROWS)):
                rows.append(line)

    def readings(self, parts: Sequence[int], known: Mapping[int, str]) -> dict[int, Reading]:
        end = list(self.end)
        starts = [place for place, line in enumerate(end) if line.strip()]
        if not any(self.picks.values()):  # as `run --pick` has it
            return dict.fromkeys(parts, Reading(None, instead={"lines": self.listing(end, starts)}))
        found = dict.fromkeys(parts, Reading(None))
        for part, pick in ((part, self.picks[part]) for part in parts if self.picks.get(part)):
            from_end = isinstance(pick, int) and -len(starts) <= pick < 0
            rows = end[starts[int(pick)] :] if from_end else self.named.get(part, [""])
            if value := value_at(rows[:PICTURE_ROWS], pick if isinstance(pick, str) else ""):
                own = Reading(value, seconds=prints.own_time(rows[0]))
                found[part] = prints.confirmed(own, known.get(part))._replace(doubt=None)
            else:
                shown = "".join(f"\n  {end[n][:200]}" for n in starts[-SHOWN_LINES:]) or " nothing."
                error = f"No answer came on the line that `printed` names, {pick!r}. It printed:"
                found[part] = Reading(None, instead={"error": f"{error}{shown}\n{prints.PICK}"})
        return found

    def listing(self, end: list[str], starts: list[int]) -> dict[str, Pick]:
        """A line is named by how it begins, if that tells it apart; else from the nearer end."""
        listed: dict[str, Pick] = {}
        for back, place in list(enumerate(starts, -len(starts)))[-LISTED_LINES:]:
            line, value = end[place].strip(), value_at(end[place : place + PICTURE_ROWS], "")
            steady = re.split("[0-9]", LABEL.sub(lambda label: "x" * len(label[0]), line))[0]
            head = line[: max(min(len(steady), line.rfind(value)), 0)].strip()
            is_last = head and not any(begins(later, head) for later in end[place + 1 :])
            number = self.count + back + 1
            note = "a picture" if "\n" in value else value[:16] or "no value"
            row = f"{number:>4}  {note:<16}  {end[place][:200]}"
            listed[row] = head if is_last else number if number < -back else back
        return listed


def begins(line: str, start: str) -> bool:
    return line.lstrip().startswith(start.lstrip())


def value_at(rows: list[str], start: str) -> str:
    """The picture that starts here, else the first row's last value, else a picture below it."""
    items = [each.text for each in prints.as_shown(list(map(OutputLine, rows)))] + ["", ""]
    if "\n" in items[0] or items[0] != rows[0]:  # or the row is too long for an answer
        return items[0] if items[0].startswith(f"{rows[0]}\n") else ""
    text = LABEL.sub(" ", prints.DURATION.sub("", rows[0]))
    if rows[0].strip(" :=") == start.strip(" :="):
        text = ""
    # One word after a lead-in is the value; elsewhere a number goes before any word.
    tail = prints.words_in(prints.LEAD_IN.split(text.replace(" is ", ": "))[-1])
    numbers = [word for word in prints.words_in(text) if re.search("[0-9]", word)]
    values = tail if len(tail) < 2 else numbers or tail
    return values[-1] if values else items[1] if "\n" in items[1] else ""
