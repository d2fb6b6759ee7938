"""Finds on a page what is like something known: a block like the input, a number like a default."""

import re
from typing import NamedTuple

SPELLED = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(n) for n, word in enumerate(SPELLED.split())} | {"one million": "1000000"}
WORD = re.compile(r"one million|-?[0-9]+(?:,[0-9]{3})*|\w+|[=.?]")
NEAR = (-2, 0), (-1, 0), (1, 2), (1, 3)  # one word or two, before a number or after it
SAYS_LITTLE = {"the", "a", "an", "of", "and", "is", "to", "in", "or", ".", "?"}
SENTENCE_ENDS = (".", "?")
FROM_ZERO = (["0", "to"], ["0", "through"])


class Mention(NamedTuple):
    """A number in a page's prose."""

    value: int
    place: int  # among the words
    sentence: int
    before: list[str]  # the three words before it
    context: set[tuple[object, ...]]  # the telling words around it, each with its side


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


def analogue(default: int, prose: str, answer: str) -> int | None:
    """Return the value that the example with this answer has in place of the real puzzle's.

    That is a number with the same words around it, as "6 steps" is for "64 steps". It is the
    default itself if the example uses that too, and None if the page does not say.
    """
    words = words_in(prose)
    numbers = mentions(words)
    told = last_place(words_in(answer), words)
    if told is None:
        return None
    real = [number for number in numbers if number.value == default]
    if real:
        return counterpart(real, numbers, told, sentence_at(told, words))
    # "0 to 70" is how a page gives a size of 71.
    ranges = [number for number in numbers if number.before[-2:] in FROM_ZERO]
    real = [number for number in ranges if number.value == default - 1]
    highest = counterpart(real, ranges, told, sentence_at(told, words)) if real else None
    return None if highest is None else highest + 1


def counterpart(
    real: list[Mention], numbers: list[Mention], told: int, sentence: int
) -> int | None:
    """Return the example's number for the real one. `told` and `sentence` locate its answer."""
    default = real[0].value
    context = set().union(*(number.context for number in real))

    def likeness(number: Mention) -> tuple[int, bool, int]:
        return len(number.context & context), number.place < told, -abs(number.place - told)

    similar = [number for number in numbers if number.context & context and number.place != told]
    if beside_answer := [number for number in similar if number.sentence == sentence]:
        return max(beside_answer, key=likeness).value
    if others := [number for number in similar if number.value != default]:
        best = max(others, key=likeness)
        goes_on_to_default = any(best.place < number.place < told for number in real)
        return default if goes_on_to_default else best.value
    if any(number.place < told for number in real):
        return None
    # Only the question has the real number, so the example stopped "after" a smaller one.
    stops = [number for number in numbers if "after" in number.before and number.place < told]
    return stops[-1].value if stops and stops[-1].value < default else None


def words_in(prose: str) -> list[str]:
    return [DIGITS.get(word, word.replace(",", "")) for word in WORD.findall(prose.lower())]


def mentions(words: list[str]) -> list[Mention]:
    found = []
    sentence = 0
    for place, word in enumerate(words):
        if word in SENTENCE_ENDS:
            sentence += 1
        elif re.fullmatch(r"-?[0-9]{1,18}", word):
            before = words[max(place - 3, 0) : place]
            found.append(Mention(int(word), place, sentence, before, context_at(place, words)))
    return found


def context_at(place: int, words: list[str]) -> set[tuple[object, ...]]:
    context: set[tuple[object, ...]] = set()
    for start, end in NEAR:
        near = words[place + start : place + end]
        if set(near) - SAYS_LITTLE:
            context.add((start, *near))
    return context


def sentence_at(place: int, words: list[str]) -> int:
    return sum(word in SENTENCE_ENDS for word in words[:place])


def last_place(phrase: list[str], words: list[str]) -> int | None:
    for place in reversed(range(len(words))):
        if words[place : place + len(phrase)] == phrase:
            return place
    return None
