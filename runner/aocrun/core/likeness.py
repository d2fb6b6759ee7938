"""Finds on a page what is like something known: a block like the input, a number like a default."""

import re

SPELLED = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(n) for n, word in enumerate(SPELLED.split())} | {"one million": "1000000"}
WORD = re.compile(r"one million|-?[0-9]+(?:,[0-9]{3})*|\w+|[=.]")
NEAR = (-2, 0), (-1, 0), (1, 2), (1, 3)  # one word or two, before a number or after it
SAYS_LITTLE = {"the", "a", "an", "of", "and", "is", "to", "in", "or", "."}


def alike(blocks: list[str], real: str) -> list[str]:
    """Those with at least half of the input's kinds of character and no other kind, or else all."""
    kinds = kinds_in(real)
    like = [b for b in blocks if (own := kinds_in(b)) <= kinds and 2 * len(own) >= len(kinds)]
    return like or blocks


def kinds_in(text: str) -> set[str]:
    """A blank line and an indented one are kinds too. The digits of a name, as in A7, are not."""
    own = set(re.sub(r"\B[0-9]++|[0-9]++\B", "", text))
    own = {"0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in own}
    return own | {layout for layout in ("\n\n", "\n ") if layout in text}


def analogues(default: int, prose: str, answer: str) -> list[int]:
    """The numbers with the same words around them as `default`: "6 steps" for "64 steps"."""
    words = [DIGITS.get(word, word.replace(",", "")) for word in WORD.findall(prose.lower())]
    around = {
        at: {(a, *near) for a, b in NEAR if set(near := words[at + a : at + b]) - SAYS_LITTLE}
        for at, word in enumerate(words)
        if re.fullmatch(r"-?[0-9]{1,18}", word)
    }
    model = {each for at in around if int(words[at]) == default for each in around[at]}
    told = max((at for at, word in enumerate(words) if word == answer), default=len(words))
    # Of equals, the nearest to the answer leads. One next to the default would hide an off-by-one.
    ranked = sorted(around, key=lambda at: (-len(around[at] & model), abs(at - told)))
    numbers = dict.fromkeys(int(words[at]) for at in ranked if around[at] & model)
    return [number for number in numbers if abs(number - default) > 1]
