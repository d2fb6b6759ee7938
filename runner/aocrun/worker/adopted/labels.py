"""Sorts printed lines by the parts' labels, such as `Part 1:`, and reads a labelled answer.

What counts as a label is `LABEL`, in `common/names.py`, which the runner uses too.

The rules for sorting, in order:
1. A line about an example is dropped. If it has no number it is a heading, and the next line is
   dropped too, unless that has a label.
2. A bare `1.` or `a)` is no label where one statement prints many, or also prints a number
   that is no part's: that is a numbered list.
3. What follows a label is that part's. A label with nothing to say heads the lines below it.
4. Of the lines without a label, timings, banners and the like of `Day 7 is not solved` are dropped.

Before that, labels that count from 0, as in `Part 0` and `Part 1`, are made to count from 1.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator

from aocrun.common.names import LABEL, WORD_END, WORD_START, part_of
from aocrun.worker.adopted.lines import OutputLine, is_picture, origin_of, own_time, without_timings
from aocrun.worker.adopted.readings import GUESSED, IN_A_ROW, Reading
from aocrun.worker.adopted.values import NUMBER, PROGRESS, values_of, without_literals

BANNER = re.compile(r"(?:[\W_]|advent of code|aoc|20[0-9]{2}|(?:day|quest) ?[0-9]+)*", re.I)
ABOUT_AN_EXAMPLE = re.compile(r"(?<![a-z])(?:test|example|sample|expected)(?!s)", re.IGNORECASE)
STATUS = re.compile(
    r"\W*(answer|result|solution)?( is)?\W*((in)?correct|ok|passed|failed|completed?)?\W*", re.I
)
NOT_WRITTEN = re.compile(
    r"(?:\bnot|n't) (?:yet |been )*(?:implemented|solved|done)|\bun(?:implemented|solved)\b"
    r"|\bno (?:solution|solver)|\btodo\b",
    re.IGNORECASE,
)
PUZZLES_NUMBER = re.compile(r"(?:day|quest|part|year)\W{0,2}[0-9]+|\b20[123][0-9](?=\W+day)", re.I)
PHRASE = re.compile(r"[\w(\[].{0,50}")

EXPECTATION = re.compile(r"(?<=[0-9]) +\(exp")  # what follows the answer in `7 (expected 8)`
NUMBER_AND_BRACKET = re.compile(r"[0-9] [(\[]$")  # what comes before the label in `7 (part 1)`
FRACTION = re.compile(r"0\.[0-9e-]+")
NUMBER_WITH_STATUS = re.compile(r"\(-?[0-9]+(, '[a-z]*')+\)")  # (7, 'optimal')
WHOLE_NUMBERS = re.compile(r"-?[0-9]+(?:[,;]?\s+(?:[|/]\s+)?-?[0-9]+)+")  # 61 60, or 61 / 60
ZERO_OR_THREE = re.compile(r"[ \[(]*(?:[a-z]+ ?)?([03])[\]):.]+ ", re.I)  # step 3: 7
ZERO_LABEL = re.compile(rf"{WORD_START}(part|star|task)[ _#.-]*(?:00?|zero){WORD_END}", re.I)

MOST_BARE_LABELS = 3


def counted_from_one(lines: list[OutputLine], parts: Collection[int]) -> list[OutputLine]:
    """Return the lines with each label one higher, if there is a part 0 and not the last part."""
    zeros = [ZERO_LABEL.search(line.text) for line in lines if not is_only_a_timing(line.text)]
    nouns = tuple(zero[1].lower() for zero in zeros if zero)
    if not nouns:
        return lines
    labels = [label for line in lines for label in LABEL.finditer(line.text)]
    if any(part_of(label) >= max(parts) for label in labels):
        return lines
    if not all(label[0].lower().startswith(nouns) for label in labels):
        return lines

    def renumbered(text: str) -> str:
        text = LABEL.sub(lambda label: f"Part {part_of(label) + 1}", text)
        return ZERO_LABEL.sub("Part 1", text)

    return [line._replace(text=renumbered(line.text)) for line in lines]


def is_only_a_timing(text: str) -> bool:
    rest = without_timings(text)
    return rest != text.strip() and not NUMBER.search(ZERO_LABEL.sub("", rest))


def sort_by_label(
    lines: list[OutputLine], parts: Collection[int]
) -> tuple[dict[int, list[OutputLine]], list[OutputLine]]:
    """Return what follows each part's labels, and the lines that have no label."""
    labelled: dict[int, list[OutputLine]] = {}
    unlabelled: list[OutputLine] = []
    lists = numbered_lists(lines, parts)
    heading: int | None = None  # the part whose heading the line stands under
    under_an_example = False

    for line in lines:
        if is_picture(line.text):
            if not under_an_example:
                unlabelled.append(line._replace(part=heading or line.part))
            under_an_example = False
            continue

        text = without_timings(line.text)
        has_timing = text != line.text.strip()
        if is_about_an_example(text):
            under_an_example = not NUMBER.search(LABEL.sub("", text))
            continue

        labels = label_matches(line.text, is_in_a_list=origin_of(line) in lists)
        for part, rest in texts_after(labels, line.text):
            if says_something(without_timings(rest)):
                labelled.setdefault(part, []).append(line._replace(text=rest))
                heading = None
            else:
                heading = None if has_timing else part
        if not (labels or under_an_example or is_noise(text, has_timing=has_timing)):
            unlabelled.append(line._replace(text=text, part=heading or line.part))
        under_an_example = False
    return labelled, unlabelled


def is_about_an_example(text: str) -> bool:
    without_expectation = EXPECTATION.split(text)[0]
    return bool(ABOUT_AN_EXAMPLE.search(without_expectation))


def numbered_lists(lines: list[OutputLine], parts: Collection[int]) -> set[Hashable]:
    """Return the origins of the lines whose leading numbers count something else than parts."""
    repeats = Counter(map(origin_of, lines))
    lists = {origin for origin in repeats if repeats[origin] > MOST_BARE_LABELS}
    for line in lines:
        number = ZERO_OR_THREE.match(line.text)
        if number and int(number[1]) not in parts and repeats[origin_of(line)] > 1:
            lists.add(origin_of(line))
    return lists


def label_matches(text: str, *, is_in_a_list: bool) -> list[re.Match[str]]:
    """Return the labels in a line. In a numbered list, a bare number is none."""
    labels = list(LABEL.finditer(text))
    if labels and labels[0]["bare"] and is_in_a_list:
        return []
    return labels


def texts_after(labels: list[re.Match[str]], text: str) -> Iterator[tuple[int, str]]:
    """Yield each label's part, with its text up to the next label. `7 (part 1)` gives the 7."""
    if len(labels) == 1:
        before = text[: labels[0].start()]
        if NUMBER_AND_BRACKET.search(before):
            yield part_of(labels[0]), before[: -len(" (")]
            return
    ends = [label.start() for label in labels[1:]] + [len(text)]
    for label, end in zip(labels, ends):
        yield part_of(label), text[label.end() : end]


def says_something(rest: str) -> bool:
    """Tell whether what follows a label is an answer, and no mere heading or status."""
    if NUMBER.fullmatch(rest.strip(":=;,|-> ")):
        return True
    if BANNER.fullmatch(rest) or rest.endswith(":"):
        return False
    if PROGRESS.match(rest) or STATUS.fullmatch(rest):
        return bool(NUMBER.search(rest))
    return True


def is_noise(text: str, *, has_timing: bool) -> bool:
    """Tell whether a line without a label gave only a timing, or is a banner."""
    if has_timing and not NUMBER.search(text):
        return True
    if NUMBER.fullmatch(text):  # a bare 2021 is an answer, although it would pass for a banner
        return False
    return bool(BANNER.fullmatch(text)) or says_unsolved(text)


def says_unsolved(text: str) -> bool:
    """Tell whether a line says that there is no solution, and numbers only the puzzle."""
    return bool(NOT_WRITTEN.search(text)) and not re.search("[0-9]", PUZZLES_NUMBER.sub("", text))


def read_labelled(lines: list[OutputLine]) -> Reading:
    """Return the last value after one part's labels. It is doubtful unless the clear ones agree."""
    untimed = [line._replace(text=without_timings(line.text)) for line in lines]
    if all(says_unsolved(line.text) for line in untimed):
        return Reading(None, labelled=True)
    last_words = untimed[-1].text.strip(":= ")
    values = values_of(untimed)
    clear = [value.text for value in values if value.is_clear]
    # Beside another value, a fraction below 1 is a time that was printed without its unit.
    clear = [text for text in clear if not FRACTION.fullmatch(text)] or clear
    if not values and NUMBER_WITH_STATUS.fullmatch(last_words):
        clear = NUMBER.findall(last_words)

    if clear:
        answer = clear[-1]
    elif values:
        answer = values[-1].text
    elif PHRASE.fullmatch(last_words):
        answer = last_words
    else:
        answer = None
    doubt = None if len(set(clear)) == 1 else GUESSED
    if not clear and is_a_row_of_numbers(last_words, untimed[-1]):
        doubt = IN_A_ROW
    return Reading(answer, doubt, labelled=True, seconds=own_time(lines[-1].text))


def is_a_row_of_numbers(text: str, line: OutputLine) -> bool:
    """Tell whether the text is like `61 60`: numbers that differ, which the code does not spell."""
    if not WHOLE_NUMBERS.fullmatch(text):
        return False
    return len(set(without_literals(NUMBER.findall(text), line))) > 1
