"""Finds what on a page is like something known: a block like the input, a number like a default."""

import re
from itertools import takewhile

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(NUMBERS.split())}
SAYS_LITTLE = {"the", "a", "an", "of", "and", "is", "to", "in", "or", "."}


def looks_like(block: str, real: str) -> bool:
    """An example has most of the input's kinds of character, and no other. A drawing often has."""
    ours, theirs = kinds_in(block), kinds_in(real)
    return ours <= theirs and len(ours) > len(theirs) / 2


def kinds_in(text: str) -> set[str]:
    """A blank line and an indented one are kinds too. The digits of a name, as in A7, are not."""
    chars = set(re.sub(r"\B[0-9]++|[0-9]++\B", "", text))
    kinds = {
        "0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in chars
    }
    return kinds | {layout for layout in ("\n\n", "\n ") if layout in text}


def analogues(default: str, prose: str) -> list[int]:
    """The numbers with the same words around them as `default`: "6 steps" for "64 steps"."""
    found = re.findall(r"-?[0-9]+(?:,[0-9]{3})*|\w+|[=.]", prose.lower())
    words = [DIGITS.get(word, word.replace(",", "")) for word in found]
    uses = [
        (word, words[max(at - 3, 0) : at][::-1], words[at + 1 : at + 4])
        for at, word in enumerate(words)
        if re.fullmatch(r"-?[0-9]{1,18}", word)
    ]
    scored = [
        (shared(before, model[1]) + shared(after, model[2]), at, int(number))
        for model in [use for use in uses if use[0] == default][:20]
        for at, (number, before, after) in enumerate(uses)
        if number != default
    ]
    # Of equals, the last leads, since an example's result comes after its first steps.
    return list(dict.fromkeys(number for score, _, number in sorted(scored)[::-1] if score))


def shared(ours: list[str], theirs: list[str]) -> int:
    """How many telling words two phrases begin with alike."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))
    return sum(word not in SAYS_LITTLE for word, _ in same)
