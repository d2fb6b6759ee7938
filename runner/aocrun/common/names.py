"""How people name their data files, and label the parts in what they print."""

from __future__ import annotations

import re

DATA_FILE = re.compile(
    r"[^\n]*(\.(txt|in|input|inp|dat|data)|(^|/)(input[\w/-]*|in(/[\w/-]+)?))", re.IGNORECASE
)
EXAMPLE = re.compile(
    r"(?<![a-z])(tests?|examples?|samples?|demo|ex|eg|small|tiny|practice)(in|input|data)?(?![a-z])"
    r"|(?<=input)(test|example|sample)",
    re.IGNORECASE,
)
NO_INPUT = re.compile(
    r"answer|output|(?<![a-z])(out|ans)(?![a-z])|expect|result|readme|note(?!s)|descr|statement"
    r"|prompt|instruc|question|require|licen|makefile|cmake|big|large|cache|session|cookie|token",
    re.IGNORECASE,
)
LABEL = re.compile(
    r"(?<![a-z0-9])(?:(?:part|pt|star|puzzle|task|problem)[ _#.-]*"
    r"(0?[123]|one|two|three|[ab]|i{1,3})"
    r"|(?:p|(?:answer|ans|solution|result)[ _#]*)([123]|[ab](?=:))(?= *[:=)]| +\S)"
    r"|(first|second|third|1st|2nd) (?:part|star|answer|solution))(?![a-z0-9]|[.,][0-9])"
    r"|^ *(?:(?:step|solve|level) ?(?=[123]:)|[\[(]?)(?P<bare>[123ab])(?:[\])]:?|[:.])(?= )",
    re.IGNORECASE,
)
LATER_PARTS = {2: "2 02 two b ii second 2nd", 3: "3 03 three iii third"}


def part_of(label: re.Match[str]) -> int:
    word = label[label.lastindex or 0].lower()
    return next((part for part, words in LATER_PARTS.items() if word in words.split()), 1)


def labels_in(text: str) -> list[int]:
    return list(map(part_of, LABEL.finditer(text)))
