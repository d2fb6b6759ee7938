"""Defines what is observed of an adopted file's run, and how surely each event is for the input.

The sureness of a call or a print is decided by, in order:
1. the call's argument, if that is the input or an example;
2. whether a line that leads to it works on an example;
3. the file that was read last. Before any input it is for an example, unless the code holds all
   its data.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from aocrun.common.programs import Outline

# The levels of sureness, from the lowest.
FOR_AN_EXAMPLE, AFTER_ANOTHER_FILE, AFTER_THE_INPUT, GIVEN_THE_INPUT = range(4)


class Opened(NamedTuple):
    """Holds the data files that were read so far, by their paths from the root."""

    times: int = 0  # that it took the job's input
    since: str | None = None  # another file, after the last of those times
    others: tuple[str, ...] = ()  # all other files, but for the other parts' inputs
    sibling: bool = False  # another part's input
    rival: str | None = None  # the last file after the input that may hold another, or answers
    is_elsewhere: bool = False  # that file is an example, or another part's input


class Moment(NamedTuple):
    """Holds the circumstances of a call or a print."""

    lines: Sequence[int]  # of the file itself, that lead here
    opened: Opened
    given: bool | None = None  # whether a call's argument is the input, or else an example


class SeenCall(NamedTuple):
    part: int
    value: object
    moment: Moment
    shown_as_is: bool  # by the file
    prints: range  # the numbers of those that it made
    parse_seconds: float
    seconds: float
    is_only_kept: bool = False  # nothing in the code is seen to show its value


class SeenPrint(NamedTuple):
    number: int
    text: str
    site: Hashable  # the statement, and the calls that led to it
    moment: Moment


class Events(NamedTuple):
    """Holds all that the answers of a run are read from."""

    calls: Sequence[SeenCall]
    prints: Sequence[SeenPrint]
    opened: Opened
    seconds: float = 0.0
    input_sizes: Collection[int] = ()  # such as its number of lines
    is_real: bool = True  # the job's input is the puzzle's own, and no example
    own_part: int | None = None  # the job's, where each part has an input of its own


def sureness(moment: Moment, outline: Outline) -> int:
    """Return how sure it is that what happened at this moment was for the job's input."""
    if moment.given is not None:
        return GIVEN_THE_INPUT if moment.given else FOR_AN_EXAMPLE
    if any(line in outline["lines"]["examples"] for line in moment.lines):
        return FOR_AN_EXAMPLE
    if moment.opened.times:
        return AFTER_ANOTHER_FILE if moment.opened.since else AFTER_THE_INPUT
    is_written_in = outline["input"]["reads_nothing"] and not moment.opened.others
    return AFTER_THE_INPUT if is_written_in else FOR_AN_EXAMPLE


def literals_at(moment: Moment, outline: Outline) -> str:
    """Return the fixed text of the statements that lead to this moment."""
    literals = outline["lines"]["literals"]
    return " ".join(literals.get(str(line), "") for line in set(moment.lines))


def may_be_for_the_input(moment: Moment, outline: Outline) -> bool:
    return sureness(moment, outline) > FOR_AN_EXAMPLE


def sureness_levels(events: Events, outline: Outline) -> set[int]:
    """Return every level of sureness that a call or a print has."""
    of_calls = {sureness(call.moment, outline) for call in events.calls}
    of_prints = {sureness(seen.moment, outline) for seen in events.prints}
    return of_calls | of_prints


def real_calls(events: Events, outline: Outline, part: int) -> list[SeenCall]:
    """Return the surest calls of a part, and none that was for an example."""
    calls = [call for call in events.calls if call.part == part]
    levels = [sureness(call.moment, outline) for call in calls]
    surest = max([AFTER_ANOTHER_FILE, *levels])
    return [call for call, level in zip(calls, levels) if level == surest]
