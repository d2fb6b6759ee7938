"""Reads answers from what a file or a program printed, and says where the reading is a guess.

The rules, in order. Each module that is named lists its own, and tests/rules/test_patterns.py has
a match and a miss for each compiled pattern.
1. Timings, banners, progress and lines about an example are no answers (`labels`, `values`).
2. A part with a label has the last value after that label (`labels`).
3. Else it has the value that its own function printed, or that stands under its heading.
4. The other parts share out the values that are left (`choosing`). Beside labels, that is a guess.
   So is a fraction, which may be a time.
5. If there was no value at all, numbers that end the last lines serve, as a guess.
6. An answer that is the known one is not doubtful (`readings`). But a label with several numbers,
   as in a command's `Part 1: 61 60`, stays doubtful even if one of them is the known answer.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from aocrun.common.names import LABEL
from aocrun.common.protocol import Done
from aocrun.worker.adopted.choosing import assign
from aocrun.worker.adopted.labels import EXPECTATION, counted_from_one, read_labelled, sort_by_label
from aocrun.worker.adopted.lines import OutputLine, as_shown, is_picture, visible, without_timings
from aocrun.worker.adopted.picks import holds_value
from aocrun.worker.adopted.readings import (
    FROM_ZERO,
    GUESSED,
    LONE,
    PICK,
    WHOLE,
    Reading,
    normalized,
    not_found,
)
from aocrun.worker.adopted.values import (
    ALONE,
    ONE_OF_SEVERAL,
    PROGRESS,
    WANTED,
    Value,
    as_whole,
    candidates_in,
    values_of,
    without_literals,
)

ONE_ITEM = re.compile(r"^\[(-?[0-9]+)\]$")
FINAL_NUMBER = r"(?:: *|^\[)(-?[0-9]+)\]?$"  # `: 7` or `[7]`

ELSEWHERE = f"The known answer was printed, but on a line that aoc did not take for it. {PICK}"
UNTAKEN_PICTURE = f"It printed a picture, which aoc did not take for this part. {PICK}"


def answers_in(
    lines: Sequence[OutputLine],
    parts: Sequence[int],
    known: Mapping[int, str],
    named: int | None = None,
    returned: Mapping[int, str] = {},
) -> dict[int, Reading]:
    """Return a reading for each of `parts` that the lines answer.

    `known` has the answers that are on record, and `named` is the part in the file's name.
    What the parts `returned` helps to find their lines. A known answer never does.
    """
    shown = as_shown(lines)
    renumbered = counted_from_one(shown, parts)
    labelled, unlabelled = sort_lines(renumbered, parts, known, named)

    readings = {part: read_labelled(labelled[part]) for part in parts if part in labelled}
    for part in parts:
        if part not in readings:
            readings.update(assign(candidates_of_part(unlabelled, part), [part], known, returned))

    open_parts = [part for part in parts if part not in readings]
    if open_parts:
        values = values_left(
            unlabelled, len(open_parts), others_have_values=bool(labelled or readings)
        )
        # Where other parts have labels, a bare value is a guess, unless the file is named for it.
        is_a_guess = bool(labelled) and named not in open_parts
        shared_out = assign(values, open_parts, known, returned, named)
        readings.update(with_guesses_doubted(shared_out, all_are_guesses=is_a_guess))

    if renumbered != shown and len(parts) > 1:
        readings = with_numbering_doubted(readings)
    return {part: normalized(reading, known.get(part)) for part, reading in readings.items()}


def sort_lines(
    lines: list[OutputLine], parts: Sequence[int], known: Mapping[int, str], named: int | None
) -> tuple[dict[int, list[OutputLine]], list[OutputLine]]:
    """Return the labelled lines by part, and the rest. Copied labels and chat do not mislead it."""
    labelled, unlabelled = sort_by_label(lines, parts)
    if named and has_a_copied_label(labelled, unlabelled, known, named):
        [copied_lines] = labelled.values()
        labelled = {named: copied_lines}
    if answers_follow_the_parts(unlabelled):
        unlabelled = [line._replace(part=None) for line in unlabelled]
    return labelled, unlabelled


def values_left(
    unlabelled: list[OutputLine], wanted: int, *, others_have_values: bool
) -> list[Value]:
    """Return the values that are no part's own, or else the numbers of rule 5."""
    ownerless = [line for line in unlabelled if line.part is None]
    values = candidates_in(ownerless, wanted)
    if values or others_have_values:
        return values
    return final_numbers(unlabelled[-wanted:])


def with_guesses_doubted(
    readings: dict[int, Reading], *, all_are_guesses: bool
) -> dict[int, Reading]:
    """Return the readings, with a doubt on each guess. A fraction is always one."""
    doubted = dict(readings)
    for part, reading in readings.items():
        if all_are_guesses or may_be_a_time(as_whole(reading.text or "")):
            doubted[part] = reading._replace(doubt=GUESSED)
    return doubted


def with_lone_answer_as_first(readings: dict[int, Reading]) -> dict[int, Reading]:
    """Return the readings of a layout that gives part 2 a file of its own, written yet or not."""
    if 1 in readings and readings[1].doubt == LONE:
        return {**readings, 1: readings[1]._replace(doubt=None)}
    return readings


def with_numbering_doubted(readings: dict[int, Reading]) -> dict[int, Reading]:
    """Return the readings, where labels count from 0. Each says so, or keeps its own doubt."""
    return {
        part: reading._replace(doubt=reading.doubt or FROM_ZERO)
        for part, reading in readings.items()
    }


def labelled_otherwise(
    lines: Sequence[OutputLine],
    all_parts: Sequence[int],
    returned: Mapping[int, str],
    all_returned: Collection[str],
) -> set[int]:
    """Return the parts whose label or heading plainly gives a value, but not the returned one.

    A sentence or a fraction after a label may as well be a count or a time.
    """
    labelled, unlabelled = sort_by_label(counted_from_one(as_shown(lines), all_parts), returned)
    parts = set()
    for part, text in returned.items():
        headed = [line for line in unlabelled if line.part == part]
        own_lines = last_attempt(labelled.get(part, []), text, all_returned) or headed
        own_lines = [line._replace(text=without_timings(line.text)) for line in own_lines]
        plain = [value.text for value in values_of(own_lines) if value.rank >= ALONE]
        shown = [normalized(Reading(value), text).text for value in plain]
        is_same_kind = any(are_of_one_kind(value, text) for value in shown if value)
        if is_same_kind and text not in shown and not is_computed_in(own_lines, text):
            parts.add(part)
    return parts


def last_attempt(
    lines: list[OutputLine], returned: str, all_returned: Collection[str]
) -> list[OutputLine]:
    """Return a part's labelled lines, from the last that plainly gives a value of that kind.

    What another part returned is no new attempt: its print has a copied label.
    """
    start = 0
    for index, line in enumerate(lines):
        for value in values_of([line._replace(text=without_timings(line.text))]):
            if value.text != returned and value.text in all_returned:
                continue
            if value.rank >= ALONE and are_of_one_kind(value.text, returned):
                start = index
    return lines[start:]


def computed_values(lines: Sequence[OutputLine]) -> list[str]:
    """Return the values in the lines that could be answers: no fixed text, and no fractions."""
    shown = [line for line in as_shown(lines) if not PROGRESS.match(line.text)]
    texts = []
    for line in shown:
        line = line._replace(text=without_timings(LABEL.sub(" ", line.text)).strip())
        for value in values_of([line]):
            text = normalized(Reading(value.text), known=None).text
            if text and without_literals([value.text], line) and not may_be_a_time(text):
                texts.append(text)
    return texts


def may_be_a_time(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]+\.[0-9e-]+", text))


def are_of_one_kind(first: str, second: str) -> bool:
    """Tell whether both values are whole numbers, or both start with a letter."""
    if WHOLE.fullmatch(first) and WHOLE.fullmatch(second):
        return True
    return first[:1].isalpha() and second[:1].isalpha()


def has_a_copied_label(
    labelled: dict[int, list[OutputLine]],
    unlabelled: list[OutputLine],
    known: Mapping[int, str],
    named: int,
) -> bool:
    """Tell whether a part's own file prints its answer with the label of the file it began as."""
    if len(labelled) != 1 or named in labelled:
        return False
    if candidates_in(unlabelled, wanted=1):
        return False
    [(other_part, lines)] = labelled.items()
    return read_labelled(lines).text != known.get(other_part)


def answers_follow_the_parts(lines: list[OutputLine]) -> bool:
    """Tell whether a value came outside the parts once one had printed, so that theirs is chat."""
    first_in_a_part = next((index for index, line in enumerate(lines) if line.part), len(lines))
    outside = [line for line in lines[first_in_a_part:] if not line.part]
    # `print(part1())` shows None after a part that prints its answer itself.
    outside = [line for line in outside if line.text != "None"]
    return bool(candidates_in(outside, wanted=1))


def candidates_of_part(lines: list[OutputLine], part: int) -> list[Value]:
    """Return the values that a part printed, or that stand under its heading. `[7]` counts as 7."""
    parts_lines = [line for line in lines if line.part == part]
    unwrapped = [line._replace(text=ONE_ITEM.sub(r"\1", line.text)) for line in parts_lines]
    return candidates_in(unwrapped, wanted=1)


def final_numbers(lines: list[OutputLine]) -> list[Value]:
    """Return the numbers that end lines such as `Start of packet: 7`, which pass for progress."""
    values = []
    for line in lines:
        match = re.search(FINAL_NUMBER, line.text)
        if match:
            values.append(Value(match[1], line.text, ONE_OF_SEVERAL))
    return values


def point_out_known(done: Done, known: str | None, lines: Sequence[OutputLine]) -> Done:
    """Return the reply, with a note if the known answer was printed but was not what was read."""
    if not known or "error" in done:
        return done
    answer = done.get("answer")
    if answer:
        was_misread = "printed" in done and answer[0] != known and is_computed_in(lines, known)
        if not was_misread:
            return done
        other_doubts = [doubt for doubt in done.get("warnings", ()) if doubt not in (GUESSED, LONE)]
        return {**done, "warnings": [*other_doubts, ELSEWHERE]}
    # Capitals may have been drawn as block letters, which only the runner can read.
    if known.isupper() and any(is_picture(line.text) for line in as_shown(lines)):
        return not_found(UNTAKEN_PICTURE)
    if is_computed_in(lines, known):
        return not_found(ELSEWHERE)
    return done


def is_computed_in(lines: Sequence[OutputLine], word: str) -> bool:
    """Tell whether a word was printed on its own, other than as fixed text or as what is wanted.

    The 2 of `Part 2` does not count.
    """
    on_its_own = rf"(?<!\w){re.escape(word)}(?!\w)"
    for line in lines:
        if word not in line.text:
            continue
        text = visible(line.text)
        times_spelled = len(re.findall(on_its_own, LABEL.sub(" ", line.literals)))
        if times_spelled:
            text = re.sub(on_its_own, " ", LABEL.sub(" ", text), count=times_spelled)
        else:
            text = re.sub(WANTED, "", EXPECTATION.split(text)[0])
        if holds_value(text, word):
            return True
    return False
