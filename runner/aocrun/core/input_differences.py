"""Says how a real input's text differs from that of every example, for `aoc why`."""

import string
from collections.abc import Sequence

from aocrun.core.units import count

ALPHABETS = {
    "digits": string.digits,
    "small letters": string.ascii_lowercase,
    "capitals": string.ascii_uppercase,
}
MOST_CHARACTERS = 12
BLANKS = {" ": "spaces", "\t": "tabs"}
MOST_EDGES = 2
SMALLEST_GRID = 3  # rows, and columns


def input_differences(text: str, examples: Sequence[str]) -> dict[str, str]:
    """Return a sentence for each kind of difference that there is, the most telling first."""
    sentences = {
        "many_lines": many_lines(text, examples),
        "grid_edge": grid_edge(text, examples),
        "new_characters": new_characters(text, examples),
    }
    return {kind: sentence for kind, sentence in sentences.items() if sentence}


def many_lines(text: str, examples: Sequence[str]) -> str | None:
    """Say so if the input has several lines, and no example has."""
    lines = len(text.strip().splitlines())
    if lines < 2 or any("\n" in example.strip() for example in examples):
        return None
    return f"The input has {count(lines, 'line')}, and each example one."


def new_characters(text: str, examples: Sequence[str]) -> str | None:
    """Say so if the input has characters that no example has.

    One more letter or digit, of an alphabet that the examples use, is no news.
    """
    used = set(text)
    known = set("".join(examples))
    new = used - known - set("\r\n")
    groups = [name for blank, name in BLANKS.items() if blank in new]
    new -= BLANKS.keys()
    for name, alphabet in ALPHABETS.items():
        uses_most = 2 * len(used.intersection(alphabet)) > len(alphabet)
        if not known.isdisjoint(alphabet):
            new -= set(alphabet)
        elif uses_most:
            groups.append(name)
            new -= set(alphabet)

    spelled = [char if char.isprintable() else ascii(char) for char in sorted(new)]
    if len(spelled) > MOST_CHARACTERS:
        spelled[MOST_CHARACTERS:] = ["…"]
    if len(spelled) == 1:  # a lone 0 would read as a number
        groups.append(f"the character {spelled[0]}")
    elif spelled:
        groups.append(" ".join(spelled))
    if not groups:
        return None
    listed = " and ".join(groups)
    return f"The input has {listed}, which no example has."


def grid_edge(text: str, examples: Sequence[str]) -> str | None:
    """Say so if an edge of the input's grid has something that the examples keep off that edge."""
    edges = edges_of(text)
    example_edges = [edges_of(example) for example in examples]
    if not edges or not all(example_edges):
        return None
    known = sorts_in("".join(examples))  # any other is told of as a new character
    findings = []
    for side, edge in edges.items():
        on_examples = sorts_in("".join(example[side] for example in example_edges))
        new = (sorts_in(edge) & known) - on_examples
        if new:
            findings.append(f"{sorts_in_words(new)} on its {side} edge")
    if not findings:
        return None
    return f"Unlike any example, the input has {', and '.join(findings[:MOST_EDGES])}."


def sorts_in_words(sorts: set[str]) -> str:
    """Name the alphabets and then list the other characters, as in `digits and # *`."""
    groups = [name for name in ALPHABETS if name in sorts]
    characters = sorted(sorts - ALPHABETS.keys())
    if characters:
        groups.append(" ".join(characters))
    return " and ".join(groups)


def edges_of(text: str) -> dict[str, str]:
    """Return the characters along each side of a grid, and nothing for any other text."""
    rows = text.strip("\r\n").splitlines()
    widths = {len(row) for row in rows}
    if len(widths) != 1 or min(len(rows), *widths) < SMALLEST_GRID or " " in text:
        return {}
    return {
        "right": "".join(row[-1] for row in rows),
        "bottom": rows[-1],
        "left": "".join(row[0] for row in rows),
        "top": rows[0],
    }


def sorts_in(text: str) -> set[str]:
    """Return the names of the alphabets that the text uses, and each of its other characters."""
    sorts = set(text)
    for name, alphabet in ALPHABETS.items():
        if not sorts.isdisjoint(alphabet):
            sorts -= set(alphabet)
            sorts.add(name)
    return sorts
