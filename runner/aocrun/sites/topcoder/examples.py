"""Reads a statement's Examples section: all of it, or none.

An example is a number such as `0)`, its arguments, `Returns:` with a value, and then a note. A note
may hold numbers and `Returns:` of its own. These rules tell them apart, in this order:

1. Only what has the whole shape of an example is one, and only outside the tables of a note.
2. The examples are numbered from 0, with no gap.
3. No note ends an example: a value and then `Returns:` there have lost their number.
4. The last note does not begin one: the next number and then an argument have lost the rest.
5. A page closes the table that holds its examples, or else it was cut short.

gettc's pages have the headings `Example 1`, `Input`, `Output` and `Reason` instead.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Example, Signature
from aocrun.sites.topcoder.page import EMPHASIS_MARK, Flattened, PageLine, as_heading, unreadable
from aocrun.sites.topcoder.values import make_example

HEADINGS = ("examples", "example", "test cases")
GETTC_HEADING = re.compile(r"Example [0-9]{1,6}")
MAX_NUMBERED_LINES = 20_000

# These only find where the literals end. `read_arguments` reads them, and is stricter.
QUOTED = r"""(?: "(?:\\.|[^"\\\n])*+" | '(?:\\.|.)' )"""
SCALAR = rf"(?: {QUOTED} | [0-9+.-][0-9+.eEL-]*+ )"
ARRAY = rf"(?: [{{(\[] (?: {SCALAR} | [\s,] )*+ [}})\]] )"
LITERAL = rf"(?: {ARRAY} | {SCALAR} (?: \s*+ \+ \s*+ {QUOTED} )*+ )"
EXAMPLE = re.compile(
    rf"""^ (?P<number> [0-9]{{1,6}} ) \)
        (?P<arguments> (?: {LITERAL} | [\s,] )*+ )
        Returns \s*+ : \s*+ (?P<returned> {LITERAL} ) $""",
    re.VERBOSE | re.MULTILINE,
)
NUMBER = re.compile(r"[0-9]{1,6}\)")
RETURNS = re.compile(r"Returns\s*+:")
# The last line of a literal: all or the end of an array or a string, a lone bracket, or a number.
LITERAL_END = re.compile(r"""[{("'0-9+.-].*[})"']|[})]|[0-9+.eE-]*[0-9]""")
# How a literal of each type can start. Any other type is an array.
OPENERS = {"int": "+-0123456789", "float": "+-.0123456789", "str": "\"'"}


class ExampleLines(NamedTuple):
    """Some lines that have the whole shape of an example."""

    number: int
    arguments: str
    returned: str
    start: int  # the index of its first line
    end: int  # the index of the line after it


def read_examples_section(page: Flattened, start: int, signature: Signature) -> tuple[Example, ...]:
    """Return the examples that follow the definition, which ends before line index `start`."""
    lines = page.lines
    if sections := gettc_sections(lines[start:]):
        numbered = enumerate(sections, 1)
        return tuple(gettc_example(section, number, signature) for number, section in numbered)
    lines = lines[index_of_example_zero(lines, start) :]
    if sum(1 for line in lines if NUMBER.match(line.text)) > MAX_NUMBERED_LINES:
        raise unreadable(lines[-1], f"it has over {MAX_NUMBERED_LINES:,} numbered lines")
    examples = numbered_examples(lines, signature)
    depth = lines[0].depth
    if 0 < depth <= page.open_depth and all(line.depth >= depth for line in lines):
        raise unreadable(lines[-1], "the page ends before its list of examples does")
    return tuple(examples)


def index_of_example_zero(lines: list[PageLine], start: int) -> int:
    """Return the index of the line `0)`. The notes may have said "Examples" already."""
    headings = [i for i in range(start, len(lines)) if as_heading(lines[i]) in HEADINGS]
    if not headings:
        raise unreadable(lines[-1], "it ends with no Examples section")
    following = [i + 1 for i in headings if i + 1 < len(lines)]
    zeros = [i for i in following if lines[i].text.startswith("0)")]
    if not zeros:
        raise unreadable(lines[headings[-1]], "example 0 does not follow this heading")
    # Prefer one that is in no inner table, and then one that has its line to itself.
    return min(zeros, key=lambda i: (lines[i].depth, lines[i].text != "0)"))


def numbered_examples(lines: list[PageLine], signature: Signature) -> list[Example]:
    """Return the examples in the lines, of which the first is `0)`."""
    zero = lines[0]
    examples: list[Example] = []
    note_start = 0
    quoted: list[ExampleLines] = []  # those inside the current note
    for candidate in candidates(lines):
        line = lines[candidate.start]
        if line.depth > zero.depth:
            quoted.append(candidate)
            continue
        wanted = len(examples)
        note = lines[note_start : candidate.start]
        if candidate.number != wanted:
            refuse_broken_example(note, wanted, zero, signature)
            raise unreadable(line, f"expected example {wanted}, found example {candidate.number}")
        refuse_stray_result(note, zero)
        examples.append(
            make_example(wanted, line, candidate.arguments, candidate.returned, signature)
        )
        note_start = candidate.end
        quoted = []

    if not examples:
        raise broken_example(zero, 0)
    wanted = len(examples)
    for candidate in quoted:
        if candidate.number == wanted:
            raise unreadable(lines[candidate.start], f"example {wanted} is inside a note")
    refuse_broken_example(lines[note_start:], wanted, zero, signature)
    refuse_stray_result(lines[note_start:], zero)
    return examples


def candidates(lines: list[PageLine]) -> Iterator[ExampleLines]:
    text = "\n".join(line.text for line in lines)  # a literal may span several lines
    start = 0
    counted_to = 0
    for match in EXAMPLE.finditer(text):
        start += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        end = start + match[0].count("\n") + 1
        yield ExampleLines(int(match["number"]), match["arguments"], match["returned"], start, end)


def refuse_broken_example(
    note: list[PageLine], number: int, zero: PageLine, signature: Signature
) -> None:
    """Raise if a note holds this number, set as `0)` is, and then the start of an argument."""
    label = f"{number})"
    for index, line in enumerate(note):
        if line.depth > zero.depth or not line.text.startswith(label):
            continue
        stands_alone = line.text == label
        if stands_alone != (zero.text == "0)"):
            continue
        nearby = "".join(near.text for near in note[index : index + 2])
        if may_begin_arguments(nearby.removeprefix(label).lstrip(), signature):
            raise broken_example(line, number)


def may_begin_arguments(text: str, signature: Signature) -> bool:
    if not text or not signature.parameters:
        return True
    _, annotation = signature.parameters[0]
    return text[0] in OPENERS.get(annotation, "{(")


def broken_example(line: PageLine, number: int) -> AocError:
    problem = "expected its arguments, and then 'Returns:' with one value"
    return unreadable(line, f"example {number}: {problem}")


def refuse_stray_result(note: list[PageLine], zero: PageLine) -> None:
    """Raise if a note holds the end of an example."""
    for previous, line in pairwise(note):
        if not RETURNS.match(line.text) or not LITERAL_END.fullmatch(previous.text):
            continue
        # In a page, an example's `Returns:` lies less deep than its arguments; a note's does not.
        if line.depth < previous.depth or line.depth == zero.depth:
            raise unreadable(line, "this 'Returns:' belongs to no numbered example")


def gettc_sections(lines: list[PageLine]) -> list[list[PageLine]]:
    """Return the lines of each example, or nothing if the examples are not under headings."""
    texts = [line.text for line in lines]
    for first in range(1, len(lines)):
        opens_examples = texts[first : first + 2] == ["Example 1", "Input"]
        if opens_examples and as_heading(lines[first - 1]) in HEADINGS:
            starts = [i for i in range(first, len(lines)) if GETTC_HEADING.fullmatch(texts[i])]
            return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    return []


def gettc_example(lines: list[PageLine], number: int, signature: Signature) -> Example:
    texts = [line.text for line in lines]
    if texts[:2] != [f"Example {number}", "Input"] or "Output" not in texts:
        raise unreadable(lines[0], f"expected example {number}, with an Input and an Output")
    output = texts.index("Output")
    end = texts.index("Reason", output) if "Reason" in texts[output:] else len(texts)
    for line in lines[:end]:
        if EMPHASIS_MARK in line.text:
            raise unreadable(line, f"example {number}: a value has lost characters to emphasis")
    arguments = "\n".join(texts[2:output])
    returned = "\n".join(texts[output + 1 : end])
    return make_example(number, lines[0], arguments, returned, signature)
