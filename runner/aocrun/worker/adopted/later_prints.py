"""Weighs what a file prints once it has opened further data after its input.

The rules, in order:
1. A print after an example, or after another part's input, is for that.
2. One after a rival, a file that may hold another input or its answers, is in question. So is one
   that repeats an earlier print for the input, as a loop over files does.
3. Any other counts as if no file had been opened.
4. A print in question answers a part that has no answer, and its label outweighs a bare value.
   Both come with a doubt. Otherwise the earlier answer stays, doubted unless the print is a repeat.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from aocrun.common.names import labels_in
from aocrun.common.programs import Outline
from aocrun.worker.adopted.events import (
    AFTER_ANOTHER_FILE,
    AFTER_THE_INPUT,
    Events,
    SeenPrint,
    sureness,
)
from aocrun.worker.adopted.picks import holds_value
from aocrun.worker.adopted.prints import are_of_one_kind
from aocrun.worker.adopted.readings import IF_RIGHT, NO_READING, Reading

READ_TOO = (
    f"It read {{file}} too, so this answer may be for that. {IF_RIGHT} "
    "Or take out the code that reads that file."
)
PRINTED_LATER = (
    "It read {file} too, and then printed {value}, which may be the answer instead. If it is, take "
    "out the earlier print. If this is, record it, with `aoc fetch` or `aoc answer`."
)


class Sorted(NamedTuple):
    """Holds the prints that may give answers, by rules 1 to 3."""

    sure: set[int]  # their numbers
    in_question: list[SeenPrint]
    repeats: set[int]  # the numbers of some of those


def sort_prints(events: Events, outline: Outline) -> Sorted:
    found = Sorted(set(), [], set())
    for_the_input = set()
    for seen in events.prints:
        level = sureness(seen.moment, outline)
        opened = seen.moment.opened
        if level >= AFTER_THE_INPUT:
            found.sure.add(seen.number)
            for_the_input.add(role_of(seen))
        elif level == AFTER_ANOTHER_FILE and not opened.is_elsewhere:
            if role_of(seen) in for_the_input:
                found.repeats.add(seen.number)
            if opened.rival or seen.number in found.repeats:
                found.in_question.append(seen)
            else:
                found.sure.add(seen.number)
    return found


def role_of(seen: SeenPrint) -> Hashable:
    """Return a print's own line and its labels, since one helper may print for each part."""
    return tuple(seen.moment.lines[:1]), tuple(labels_in(seen.text))


def weighed(
    sure: dict[int, Reading], wider: dict[int, Reading], prints: Sorted
) -> dict[int, Reading]:
    """Apply rule 4. The `wider` readings are of the prints in question too."""
    readings = dict(sure)
    for part, later in wider.items():
        earlier = sure.get(part, NO_READING)
        if not later.text:
            continue
        if later.text == earlier.text:
            if earlier.doubt:  # it may no longer be the only value
                readings[part] = later
            continue
        sources = [seen for seen in prints.in_question if holds_value(seen.text, later.text)]
        file = file_before(sources or prints.in_question)
        is_repeat = all(seen.number in prints.repeats for seen in sources)
        if not earlier.text or (later.labelled and not earlier.labelled):
            readings[part] = later._replace(doubt=READ_TOO.format(file=file))
        elif not is_repeat and are_of_one_kind(earlier.text, later.text):
            doubt = PRINTED_LATER.format(file=file, value=later.text)
            readings[part] = earlier._replace(doubt=doubt)
    return readings


def file_before(prints: Sequence[SeenPrint]) -> str | None:
    opened = prints[-1].moment.opened
    return opened.rival or opened.since
