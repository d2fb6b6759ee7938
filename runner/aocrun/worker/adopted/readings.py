"""Defines an answer that was read from prints, the doubts about it, and its reply."""

from __future__ import annotations

import re
from typing import NamedTuple

from aocrun.common.protocol import Done, Timing
from aocrun.worker.adopted.values import as_whole

UNSOLVED = re.compile(
    r"(?:is )?none|todo|n/a|not (?:yet )?(?:solved|implemented|done).*", re.IGNORECASE
)
WHOLE = re.compile(r"0|-?[1-9][0-9]{0,999}")
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:_[0-9]{3})+)")  # 6,000 or 6_000

IF_RIGHT = "If it is right, record it, with `aoc fetch` or `aoc answer`."
PICK = "To say which line holds each answer, add --pick to its `aoc run`."
WAY_OUT = f"{PICK} Or record the answers, with `aoc fetch` or `aoc answer`."
NO_ANSWER = f"It printed no answer. {PICK}"
NO_OUTPUT = "It printed no answer, and no line to pick one from. Make it print each answer."
REDIRECTED = (
    "It sets `sys.stdout`, so its prints go where aoc does not read them. Take that out, or print "
    "each answer with `file=sys.__stdout__`."
)
GUESSED = f"It is not certain that this is the answer among what was printed. {WAY_OUT}"
LONE = f"Only one answer was printed, and it may be another part's. {WAY_OUT}"
IN_A_ROW = (
    "Its label has several numbers, and nothing shows which is the answer. Print that one alone, "
    "or add --pick to its `aoc run`."
)
FROM_ZERO = f"It prints a part 0, so aoc took its labels to count from 0. {WAY_OUT}"
SEPARATED = "Its commas are kept. If it is one number, print it without them."


class Reading(NamedTuple):
    """Holds what the prints give as one part's answer."""

    text: str | None
    doubt: str | None = None
    labelled: bool = False
    seconds: float | None = None  # as the line itself says
    instead: Done | None = None  # what to reply, where it has no text
    with_floats: str | None = None  # as it was printed, where 7.0 was read as 7


NO_READING = Reading(None)


def normalized(reading: Reading, known: str | None) -> Reading:
    """Return the reading with its number written plainly, and with no doubt if it is known."""
    if reading.text is None or UNSOLVED.fullmatch(reading.text):
        return reading._replace(text=None)
    if reading.doubt == IN_A_ROW:  # the known answer may stand there as what was expected
        return reading
    if reading.text == known:
        return reading._replace(doubt=None)

    text = as_whole(reading.text)
    if text != reading.text:
        reading = reading._replace(with_floats=reading.text)
    if GROUPED.fullmatch(text):
        digits = re.sub("[,_]", "", text)
        if digits == known or "_" in text:
            text = digits
        else:  # it may as well be a list, such as 235,146
            reading = reading._replace(doubt=SEPARATED)
    if text == known:
        reading = reading._replace(doubt=None)
    return reading._replace(text=text)


def as_done(reading: Reading, seconds: float, timing: Timing) -> Done:
    """Return a part's reply. It is empty if the reading has nothing to say."""
    if reading.text is None:
        return reading.instead or {}
    is_whole = WHOLE.fullmatch(reading.text)
    kind = "whole" if is_whole else "text"
    return {
        "answer": (reading.text, kind, None, reading.with_floats),
        "printed": True,
        "seconds": seconds,
        "timing": timing,
        "warnings": [reading.doubt] if reading.doubt else [],
    }


def not_found(message: str) -> Done:
    """Return the reply for a part whose answer `aoc run --pick` could point out."""
    return {"error": message, "cause": "answer_not_found"}
