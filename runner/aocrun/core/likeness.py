"""Tells what on a page is like something known: a block like the input, a number like a default."""

import re
from itertools import takewhile

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
TOKEN = re.compile(r"(?<![\w.])-?[0-9]{1,30}(?:,[0-9]{3})*\b|\w+|[=.?:]")
SAYS_LITTLE = {"the", "a", "an", "of", "and", "is", "to", "in", "or", ".", "?", ":"}


def looks_like(block: str, real: str) -> bool:
    """An example has the input's kinds of character, and its blank lines. A drawing often not."""
    ours, theirs = features(block), features(real)
    return ours <= theirs | {"\n"} and len(ours & theirs) > len(theirs) / 2


def features(text: str) -> set[str]:
    kinds = {
        "0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in set(text)
    }
    return kinds | {layout for layout in ("\n\n", "\n ") if layout in text}


def analogues(default: int, prose: str) -> list[int]:
    """The numbers with the same words around them as `default`: "6 steps" for "64 steps"."""
    words = [as_number(word) for word in TOKEN.findall(prose.lower())]
    around = [
        (word, words[max(at - 3, 0) : at][::-1], words[at + 1 : at + 4])
        for at, word in enumerate(words)
        if isinstance(word, int)
    ]
    models = [sides for number, *sides in around if number == default][:20]
    scored = [
        (max((sum(map(shared, sides, model)) for model in models), default=0), number)
        for number, *sides in around
        if number != default
    ]
    # Of equals, the last leads, since an example's result comes after its first steps.
    ranked = sorted(scored, key=lambda each: each[0])[::-1]
    return list(dict.fromkeys(number for score, number in ranked if score))


def as_number(word: str) -> int | str:
    if re.fullmatch(r"-?[0-9][0-9,]{0,40}", word):
        return int(word.replace(",", ""))
    return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else word


def shared(ours: list[int | str], theirs: list[int | str]) -> int:
    """How many telling words two phrases begin with alike."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))
    return sum(word not in SAYS_LITTLE for word, _ in same)
