"""Tells a true difference from one that may come of misreading what a program printed.

A difference is a finding if one of these holds. Otherwise it is only a doubt.

1. Neither side's answer is in doubt.
2. One side raised an exception or ran out of time.
3. The doubtful side printed a single value, which the other side gave nowhere.
"""

import re
from collections.abc import Mapping

from aocrun.core.answers import differ
from aocrun.core.model import Outcome

Side = Mapping[int, Outcome]  # what a solution or a variant gave on one input, by part


def is_sure(part: int, ours: Side, theirs: Side) -> bool:
    """Say whether this part's difference stands without any doubtful reading."""
    if raised_or_hung(ours[part]) or raised_or_hung(theirs[part]):
        return True
    return not is_doubtful(part, ours) and not is_doubtful(part, theirs)


def is_doubtful(part: int, side: Side) -> bool:
    if side[part].answer:
        return is_doubtful_reading(side[part])
    # The missing answer may have been printed, and taken for another part's.
    return any(is_doubtful_reading(outcome) for outcome in side.values())


def is_doubtful_reading(outcome: Outcome) -> bool:
    answer = outcome.answer
    return answer is not None and answer.printed and bool(answer.warnings)


def raised_or_hung(outcome: Outcome) -> bool:
    return bool(outcome.raised) or outcome.timed_out


def differ_however_read(part: int, ours: Side, theirs: Side) -> bool:
    """Say whether the doubtful side printed a single value, which the other gave nowhere."""
    return is_unmatched(ours[part], theirs) or is_unmatched(theirs[part], ours)


def is_unmatched(outcome: Outcome, rival: Side) -> bool:
    answer = outcome.answer
    if answer is None or not answer.warnings:
        return False
    if outcome.prints.text.strip() != answer.text:
        return False  # it printed more than that value

    as_whole_word = rf"(?<!\w){re.escape(answer.text)}(?!\w)"
    for other in rival.values():
        if not differ(answer, other.answer):
            return False
        if re.search(as_whole_word, other.prints.text):
            return False
    return True
