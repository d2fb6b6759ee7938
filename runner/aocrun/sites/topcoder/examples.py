"""Read a statement's Examples section: all of it, or none.

An example is a number such as `0)`, its arguments, `Returns:` with a value, and then a note. A note
may hold numbers and `Returns:` of its own, so a number starts an example only if the rest follows.
Where it does not, but looks as if it should, that is an error unless the example turns up later.

gettc's pages have the headings `Example 1`, `Input`, `Output` and `Reason` instead.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Example, Expected, Signature
from aocrun.sites.topcoder.page import EMPHASIS, Flattened, Line, heading, quote, unreadable
from aocrun.topcoder import _LiteralError, _read_literal, _skip_separator, _skip_space

SOURCE = "the problem statement"
MAX_NUMBERED_LINES = 20_000
HEADINGS = ("examples", "example", "test cases")
NUMBER = re.compile(r"([0-9]{1,6})\)")
HEADED = re.compile(r"Example ([0-9]{1,6})")
RETURNS = re.compile(r"Returns\s*+:")
LITERAL_START = re.compile(r"""[{(\["'0-9+.-]""")
LITERAL_END = re.compile(r"""[{("'0-9+.-].*[})"']|[})]|[0-9+.eE-]*[0-9]""")  # as a whole line
OPENERS = {"int": "+-0123456789", "float": "+-.0123456789", "str": "\"'"}


class Numbered(NamedTuple):
    """What came of reading an example from one numbered line."""

    number: int
    line: Line
    bare: bool  # the number has that line to itself
    result: Example | AocError
    begun: bool  # what follows the number starts as the first argument would
    note: list[Line]  # the lines after those that were read, up to the next number


class Scanner:
    """The lines as one text, since a literal may span several."""

    def __init__(self, lines: list[Line], signature: Signature) -> None:
        self.lines = lines
        self.signature = signature
        self.text = "\n".join(line.text for line in lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in lines[:-1]), initial=0))

    def index(self, at: int) -> int:
        return bisect_right(self.starts, at) - 1

    def numbered(self, index: int) -> Iterator[Numbered]:
        """Try each numbered line from this one on, never going back over what was read."""
        while index < len(self.lines) and (found := NUMBER.match(self.lines[index].text)):
            number, line = int(found[1]), self.lines[index]
            result: Example | AocError
            at = _skip_space(self.text, self.starts[index] + found.end())
            try:
                result, end = self.example(at, number)
                index = self.index(end) + 1
            except _LiteralError as error:
                result = unreadable(self.lines[self.index(error.at)], f"example {number}: {error}")
                index = max(index + 1, self.index(error.reached))
            start = index
            while index < len(self.lines) and not NUMBER.match(self.lines[index].text):
                index += 1
            bare = found.end() == len(line.text)
            yield Numbered(number, line, bare, result, self.begins(at), self.lines[start:index])

    def begins(self, at: int) -> bool:
        openers = [OPENERS.get(annotation, "{(") for _, annotation in self.signature.parameters]
        return at == len(self.text) or not openers or self.text[at] in openers[0]

    def example(self, at: int, number: int) -> tuple[Example, int]:
        arguments = []
        for name, annotation in self.signature.parameters:
            value, at = self.value(at, f"the argument {name}", annotation)
            arguments.append(write(value))
            at = _skip_separator(self.text, at)
        returns = RETURNS.match(self.text, at)
        if not returns:
            wanted = f"'Returns:' after {len(arguments)} argument(s)"
            raise _LiteralError(f"expected {wanted}, found {self.rest(at)}", at)
        at = _skip_space(self.text, returns.end())
        answer, at = self.value(at, "the returned value", self.signature.returns)
        if self.text[at : at + 1].strip("\n"):
            raise _LiteralError(f"found {self.rest(at)} after the returned value", at)
        return Example("\n".join(arguments), {1: answer}, str(number), source=SOURCE), at

    def value(self, at: int, role: str, annotation: str) -> tuple[Expected, int]:
        if not LITERAL_START.match(self.text, at) or NUMBER.match(self.text, at):
            raise _LiteralError(f"expected {role}, found {self.rest(at)}", at)
        literal, end = _read_literal(self.text, at)
        value = convert(literal, annotation)
        if value is None:
            raise _LiteralError(f"{role} must be {annotation}, not {quote(literal)}", at, end)
        return value, end

    def rest(self, at: int) -> str:
        rest = self.text[at : at + 80].partition("\n")[0]
        return quote(rest) if rest else "the end of the statement"


def read_examples(page: Flattened, start: int, signature: Signature) -> tuple[Example, ...]:
    """Read the examples that follow the definition, which ends before line index `start`."""
    if sections := headed_sections(page.lines[start:]):
        return tuple(headed_example(each, n, signature) for n, each in enumerate(sections, 1))
    scanner = Scanner(page.lines, signature)
    first = first_number(page.lines, start)
    numbered = list(islice(scanner.numbered(first), MAX_NUMBERED_LINES + 1))
    if len(numbered) > MAX_NUMBERED_LINES:
        raise unreadable(numbered[-1].line, f"it has over {MAX_NUMBERED_LINES:,} numbered lines")
    examples = choose(numbered)
    depth = page.lines[first].depth
    if 0 < depth <= page.open_depth and all(line.depth >= depth for line in page.lines[first:]):
        raise unreadable(page.lines[-1], "the page ends before its list of examples does")
    return examples


def headed_sections(lines: list[Line]) -> list[list[Line]]:
    """The lines of each example, where the examples stand under headings."""
    texts = [line.text for line in lines]
    openings = (i for i in range(1, len(lines)) if texts[i : i + 2] == ["Example 1", "Input"])
    first = next((i for i in openings if heading(lines[i - 1]) in HEADINGS), len(lines))
    starts = [i for i in range(first, len(lines)) if HEADED.fullmatch(texts[i])]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def headed_example(lines: list[Line], number: int, signature: Signature) -> Example:
    texts = [line.text for line in lines]
    if texts[:2] != [f"Example {number}", "Input"] or "Output" not in texts:
        raise unreadable(lines[0], f"expected example {number}, with an Input and an Output")
    output = texts.index("Output")
    values = lines[2 : texts.index("Reason", output) if "Reason" in texts[output:] else None]
    values[output - 2] = lines[output]._replace(text="Returns:")
    if damaged := next((line for line in values if EMPHASIS.search(line.text)), None):
        raise unreadable(damaged, f"example {number}: a value has lost characters to emphasis")
    scanner = Scanner(values, signature)
    try:
        example, end = scanner.example(0, number)
        if end < len(scanner.text):
            raise _LiteralError("more follows the returned value", end)
    except _LiteralError as error:
        raise unreadable(values[scanner.index(error.at)], f"example {number}: {error}") from None
    return example


def first_number(lines: list[Line], start: int) -> int:
    """The index of the line `0)`. The notes may have said "Examples" already."""
    found = [i + 1 for i in range(start, len(lines)) if heading(lines[i]) in HEADINGS]
    if not found:
        raise unreadable(lines[-1], "it ends with no Examples section")
    zeros = [i for i in found if i < len(lines) and lines[i].text.startswith("0)")]
    if not zeros:
        raise unreadable(lines[found[-1] - 1], "example 0 does not follow this heading")
    return min(zeros, key=lambda i: (lines[i].depth, lines[i].text != "0)"))


def choose(numbered: list[Numbered]) -> tuple[Example, ...]:
    """Tell the examples from the numbered lines in their notes."""
    first = numbered[0]
    examples: list[Example] = []
    doubt: AocError | None = None  # why the next example, if there is one, could not be read
    item: Numbered | None = None  # the last numbered line in the current note
    for each in numbered:
        wanted = len(examples)
        nested = each.line.depth > first.line.depth
        if isinstance(each.result, AocError):
            alike = not nested and each.bare == first.bare
            if alike and each.number >= wanted and not continues(item, each):
                doubt = doubt or each.result
            if not nested:
                doubt = doubt or stray_result(each)
            item = each
        elif nested:
            if each.number == wanted:
                doubt = doubt or unreadable(each.line, f"example {wanted} is inside a note")
        elif each.number == wanted:
            examples.append(each.result)
            doubt, item = stray_result(each), None
        else:
            problem = f"expected example {wanted}, found example {each.number}"
            raise doubt or unreadable(each.line, problem)
    if doubt:
        raise doubt
    return tuple(examples)


def continues(item: Numbered | None, numbered: Numbered) -> bool:
    """Is this the next item of a list in a note, and not an example that went wrong?"""
    return (
        item is not None
        and (item.number + 1, item.bare) == (numbered.number, numbered.bare)
        and not numbered.begun
        and not any(RETURNS.match(line.text) for line in numbered.note)
    )


def stray_result(numbered: Numbered) -> AocError | None:
    """Find, in what was taken for a note, the end of an example."""
    for previous, line in zip(numbered.note, numbered.note[1:], strict=False):
        # In a page, an example's `Returns:` lies less deep than its arguments; a note's does not.
        shaped = line.depth < previous.depth or line.depth == numbered.line.depth
        if shaped and RETURNS.match(line.text) and LITERAL_END.fullmatch(previous.text):
            return unreadable(line, "this 'Returns:' belongs to no numbered example")
    return None


def convert(value: Any, annotation: str) -> Expected | None:
    """The value as that type, or None if it is of another."""
    if annotation.startswith("list["):
        if not isinstance(value, list):
            return None
        items = [convert(item, annotation[len("list[") : -1]) for item in value]
        return None if None in items else items
    if annotation == "float" and isinstance(value, int):
        return float(value) if value.bit_length() < 1024 else None
    return value if type(value).__name__ == annotation else None


def write(value: Expected) -> str:
    """One line that `read_arguments` reads as this value."""
    if isinstance(value, list):
        return "{" + ", ".join(map(write, value)) + "}"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return repr(value)
