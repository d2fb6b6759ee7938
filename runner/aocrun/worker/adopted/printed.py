"""Reads answers from printed text, where it has only one reading."""

from __future__ import annotations

import re

from aocrun.worker.failure import ContractError

COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
LABEL = re.compile(
    r"(?<![a-z0-9])(?:(?:part|pt|star|puzzle|task|problem)[ _#.-]*(1|2|one|two|a|b|ii?)"
    r"|(?:p|(?:answer|ans|solution|result)[ _#]*)(1|2|[ab](?=:))(?= *[:=)]| +\S)"
    r"|(first|second) (?:part|star|answer|solution))(?![a-z0-9]|[.,][0-9])"
    r"|^ *[\[(]?([12ab])(?:[\])]:?|[:.])(?= )",
    re.IGNORECASE,
)
SECOND = ("2", "two", "b", "ii", "second")
DURATION = re.compile(
    r"[(\[]?(?:\b(?:took|in|(?:\w+ )?time|elapsed)\b[:=]? *)?(?<![\w.])"
    r"(?:[0-9.]+(?:e-[0-9]+)? ?(?:ns|[µμu]s|ms)|[0-9]+\.[0-9e-]+ ?(?:s|secs?|seconds))\b[)\]]?"
    r"|\b(?:(?:\w+ )?time|took|elapsed|runtime)\b[\w ]*[:=]? *[0-9:]+\.[0-9e-]+(?: ?[a-zµ]+)?",
    re.IGNORECASE,
)
NO_ANSWER = re.compile(r"[\W_]*(?:(?:advent of code|aoc|20[0-9]{2}|day ?[0-9]+)[\W_]*)*", re.I)
EXAMPLE = re.compile(r"\b(?:test|example|sample)", re.IGNORECASE)
PROGRESS = re.compile(
    r"\b(?:load|read|pars|debug|start|done|finish|solving|running|process|progress|iter|work)", re.I
)
NUMBER = re.compile(r"(?<![\w.,-])-?[0-9]+(?![\w-]|[.,][0-9])")
WORD = re.compile(r"[\w,.=+-]*\w[\w,=+-]*")
WAY_OUT = "Print each answer once, as `Part 1: 7`, and any other text to standard error."


def answer_in(output: str, part: int, *, alone: bool, may_be_part_2: bool = False) -> str | None:
    """`alone` says that the output is of this part only."""
    lines = [
        line.rpartition("\r")[2]
        for line in COLOUR.sub("", output).replace("\r\n", "\n").split("\n")
    ]
    labelled, loose = sort_lines(lines)
    if part in labelled:
        values = {value_of(item) for item in labelled[part]}
        if len(values) != 1 or None in values:
            raise unclear(f"What it printed for part {part} is not one answer.")
        return unless_none(values.pop())
    if not loose and (part == 2 or labelled):
        return None
    if not loose:
        raise ContractError(f"It printed no answer. {WAY_OUT}")
    if labelled:
        raise unclear(f"Nothing that it printed is labelled as part {part}.")
    if len(loose) == 1 and not alone and re.fullmatch(r"-?[0-9]+\s+-?[0-9]+", loose[0]):
        loose = loose[0].split()
    found = [value_of(item) for item in loose]
    wordy = {" " in item for item in loose if "\n" not in item}
    noise = None in found or len(wordy) > 1 or any(map(PROGRESS.search, loose))
    if noise or len(found) > (1 if alone else 2) or any(map(EXAMPLE.search, loose)):
        raise unclear("It is not clear which of the lines that it printed are answers.")
    if len(found) == 1 and may_be_part_2 and not alone:
        raise unclear("It printed one answer, which may be either part's.")
    return unless_none(found[0] if alone else [*found, None][part - 1])


def unless_none(value: str | None) -> str | None:
    return None if value in ("None", "TODO") else value


def sort_lines(lines: list[str]) -> tuple[dict[int, list[str]], list[str]]:
    """What follows each part's label, and what follows none. A picture is one item."""
    labelled: dict[int, list[str]] = {}
    loose: list[str] = []
    heading = None
    for item in items_of(lines):
        text = item if "\n" in item else DURATION.sub("", item).strip()
        labels = [] if "\n" in item else list(LABEL.finditer(text))
        if labels and EXAMPLE.search(text):
            heading = None
            continue
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)]):
            part = 2 if label[label.lastindex or 0].lower() in SECOND else 1
            rest = text[label.end() : end].strip()
            empty = NO_ANSWER.fullmatch(rest) and not rest.strip(":= ").isdigit()
            heading = part if (empty or rest.endswith(":")) and text == item.strip() else None
            status = PROGRESS.search(rest) and not NUMBER.search(rest)
            if not (empty or status or rest.endswith(":")):
                labelled.setdefault(part, []).append(rest)
        if labels or (text != item.strip() and "\n" not in item and not NUMBER.search(text)):
            continue
        if "\n" in item or text.isdigit() or not NO_ANSWER.fullmatch(text):
            (labelled.setdefault(heading, []) if heading else loose).append(text)
    return labelled, loose


def items_of(lines: list[str]) -> list[str]:
    items: list[str] = []
    rows: list[str] = []
    for line in [*lines, ""]:
        if (
            len(line) > 3
            and line.strip()
            and len(set(line) - {" "}) < 3
            and not re.search("[0-9]", line)
        ):
            rows.append(line)
            continue
        items += ["\n".join(rows)] if len(rows) > 4 else rows
        items.append(line)
        rows = []
    return [item for item in items if item.strip()]


def value_of(item: str) -> str | None:
    """The answer in `7`, `: 7`, `The sum is 7.`, `3 + 4 = 7` or `Code: ABC`."""
    if "\n" in item:
        return item
    text = re.sub(r"^(?:[\s:=>)\]→*]|-(?![0-9]))+|[\s,;|.!*]+$", "", item)
    if sum_shown := re.fullmatch(r"[0-9 ()*x+/-]+ ==? (-?[0-9]+)", text):
        return sum_shown[1]
    last = re.split(r": *|=>? +|(?<=[a-z_])=|-> *|\b(?:answer|solution|result) (?:is:? )?", text)[
        -1
    ].strip()
    numbers = NUMBER.findall(text)
    if WORD.fullmatch(last) and (
        " " not in text or numbers in ([], [last]) or text.count(":") == 1
    ):
        return last if len(re.findall("[a-z_]=", text)) < 2 else None
    return numbers[0] if len(numbers) == 1 and len(re.findall("[0-9]+", text)) == 1 else None


def unclear(problem: str) -> ContractError:
    return ContractError(f"{problem}\n{WAY_OUT}")
