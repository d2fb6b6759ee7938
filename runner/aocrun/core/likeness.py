"""Finds the blocks of a page that look like the real input, by the kinds of character in them.

A text cannot stand for the input at all in three cases:

1. It has a kind that the input lacks, and they share under half of all their kinds.
2. The input has two sections, and it has one.
3. The input has several lines or numbers, and it is a lone number with no answer of its own.
"""

import re

# The digits of a name, as in A7, do not make it a number.
DIGITS_IN_NAME = r"\B[0-9]++|[0-9]++\B"
LAYOUTS = ("\n\n", "\n ")  # a blank line and an indented one count as kinds too
SEPARATORS = ("\n", ",", ", ", " ", "\t")


def alike(blocks: list[str], real: str) -> list[str]:
    """Return the blocks that look like the input, or else all."""
    return lookalikes(blocks, real) or blocks


def lookalikes(blocks: list[str], real: str) -> list[str]:
    """Return the blocks with at least half of the input's kinds, and no other kind."""
    real_kinds = kinds_in(real)
    similar = []
    for block in blocks:
        kinds = kinds_in(block)
        if kinds <= real_kinds and 2 * len(kinds) >= len(real_kinds):
            similar.append(block)
    return similar


def cannot_stand_for(text: str, real: str, *, has_own_answer: bool) -> bool:
    """Return whether a solution that reads the real input is unlikely to read this text."""
    real = real.strip("\n")
    kinds = kinds_in(text)
    real_kinds = kinds_in(real)
    if kinds - real_kinds and 2 * len(kinds & real_kinds) < len(kinds | real_kinds):
        return True
    if real.count("\n\n") == 1 and "\n\n" not in text:
        return True
    has_several = "\n" in real or separator_of(real) is not None
    return has_several and text.isdigit() and not has_own_answer


def in_one_line_like(text: str, real: str) -> str:
    """Return the text's lines parted by commas, if the input is one line of such words."""
    real = real.strip()
    if "," not in real or any(space in real for space in " \n") or " " in text:
        return text
    return text.replace("\n", ",")


def laid_out_like(blocks: list[str], real: str) -> str | None:
    """Return the first list of numbers, with the input's separator, if the input is such a list."""
    wanted = separator_of(real)
    for block in blocks:
        separator = separator_of(block)
        if wanted and separator:
            return block.strip().replace(separator, wanted)
    return None


def separator_of(text: str) -> str | None:
    """Return what parts the numbers of a text that is nothing but a list of numbers."""
    for separator in SEPARATORS:
        pieces = text.strip().split(separator)
        if len(pieces) > 1 and all(piece.removeprefix("-").isdigit() for piece in pieces):
            return separator
    return None


def kinds_in(text: str) -> set[str]:
    characters = set(re.sub(DIGITS_IN_NAME, "", text))
    kinds = {kind_of(character) for character in characters}
    return kinds | {layout for layout in LAYOUTS if layout in text}


def kind_of(character: str) -> str:
    """Return one character for all digits, and one for each case. Any other is its own kind."""
    if character.isdigit():
        return "0"
    if character.islower():
        return "a"
    if character.isupper():
        return "A"
    return character
