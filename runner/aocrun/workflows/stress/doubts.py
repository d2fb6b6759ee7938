"""Tells a true difference from one that may come of misreading what a program printed."""

import re
from collections.abc import Mapping

from aocrun.core.answers import differ
from aocrun.core.model import Outcome

Side = Mapping[int, Outcome]  # what a solution or a variant gave on one input, by part


def is_sure(part: int, ours: Side, theirs: Side) -> bool:
    """Say whether this part's difference stands without any doubtful reading."""
    sure = [side[part] for side in (ours, theirs) if not is_doubtful(part, side)]
    return len(sure) == 2 or any(outcome.raised or outcome.timed_out for outcome in sure)


def is_doubtful(part: int, side: Side) -> bool:
    """A missing answer is in doubt too, if a doubtful reading may have given it to another part."""
    if side[part].raised or side[part].timed_out:
        return False
    outcomes = [side[part]] if side[part].answer else side.values()
    answers = [outcome.answer for outcome in outcomes if outcome.answer]
    return any(answer.printed and answer.warnings for answer in answers)


def differ_however_read(part: int, ours: Side, theirs: Side) -> bool:
    """Say whether the doubtful side printed a single value, which the other gave nowhere."""
    return stands_alone(ours[part], theirs) or stands_alone(theirs[part], ours)


def stands_alone(outcome: Outcome, rival: Side) -> bool:
    answer = outcome.answer
    if answer is None or not answer.warnings or outcome.output.strip() != answer.text:
        return False
    for other in rival.values():
        if not differ(answer, other.answer):
            return False
        if re.search(rf"(?<!\w){re.escape(answer.text)}(?!\w)", other.output):
            return False
    return True
