"""Finds an input by its words, in whatever order or form a text has them.

A text has an input if it has many of its rare words, or every word as often as the input has it.

Chance is measured, not guessed. Each word has a decoy: one that the input might as well have had,
but lacks. A counter or another input of the same shape has as many decoys as words. A dump has not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from string import ascii_letters, digits
from zlib import crc32

SHARE = 4  # over a quarter of the rare words count as the input
SHORTEST_WORD = 3  # characters
MOST_USES = 2  # a word that comes more often belongs to the puzzle, and may be in any tenth
DEVIATIONS = 5  # standard ones, by which the words must outnumber the decoys
FEWEST_WORDS = DEVIATIONS**2  # what that takes if there is no decoy
MOST_DILUTED = 5  # a list with so many times more words of the same kind is a dictionary
SPREAD = 5  # the lines with the words must make over a fifth of the input
PROBES = 64  # of an input's rare words; so many rule out most texts
MOST_PADDED = 1.25  # a whole dump has so many times the input's words, with its labels and answers

LETTERS = (ascii_letters + digits + ".#").encode()  # so a grid's row is a word
TO_SPACES = bytes(byte if byte in LETTERS else ord(" ") for byte in range(256))
DECIMAL_POINT = re.compile(rb"\.(?<=\d\.)")  # a pattern that starts with a literal is quick
SCIENTIFIC = re.compile(rb"(\d\.\d{1,30}e\+[01]\d)")  # as numpy writes numbers

Kind = tuple[int, bool, bool]  # a word's length, and whether it is all digits or all letters


def words_in(data: bytes) -> list[bytes]:
    """Split a text into words. A number is spelled as its whole part, without a sign."""
    if b"+" in data and b"e+" in data:
        data = SCIENTIFIC.sub(lambda number: b"%d" % float(number[0]), data)
    if b"\\" in data:
        data = data.replace(b"\\n", b" ")
    return DECIMAL_POINT.sub(b" ", data).translate(TO_SPACES).split()


def inputs_by_words(data: bytes, inputs: tuple[str, ...]) -> Iterator[str]:
    listed = words_in(data)
    whole = [text for text in inputs if is_whole_dump(listed, text)]
    yield from whole
    yield from (text for text in inputs_by_rare_words(listed, inputs) if text not in whole)


def is_whole_dump(listed: list[bytes], text: str) -> bool:
    """Say whether the words are all of the input's, each as often as there, and few others."""
    count = telling_word_count(text)
    if not count or not count <= len(listed) <= count * MOST_PADDED:
        return False
    return uses_in(text) <= Counter(listed)


@cache
def telling_word_count(text: str) -> int:
    """Return how many words the input has, or 0 if another input could well have the same ones.

    That is so where nearly all come equally often, as the cards of a shuffled deck do.
    """
    uses = uses_in(text)
    words_by_use = Counter(uses.values())
    uneven = len(uses) - max(words_by_use.values(), default=0)
    return uses.total() if uneven >= FEWEST_WORDS else 0


def inputs_by_rare_words(listed: list[bytes], inputs: tuple[str, ...]) -> Iterator[str]:
    """Yield each input of whose rare words the text has over a quarter, beyond chance."""
    owners = owners_of_probes(inputs)
    met = Counter(chain.from_iterable(map(owners.__getitem__, owners.keys() & listed)))
    # Half the share will do here, as a sample may be unlucky.
    likely = sorted(text for text, count in met.items() if 2 * SHARE * count > PROBES)
    words = set(listed if likely else ())  # most texts need no set
    yield from (text for text in likely if has_rare_words(words, text))


@lru_cache(maxsize=8)  # one file after another is searched for the same inputs
def owners_of_probes(inputs: tuple[str, ...]) -> dict[bytes, list[str]]:
    owners: dict[bytes, list[str]] = {}
    for text in inputs:
        for word in probes_of(text):
            owners.setdefault(word, []).append(text)
    return owners


@cache
def probes_of(text: str) -> list[bytes]:
    """Return rare words from all over the input, or none if it has too few."""
    rare = rare_among(uses_in(text))
    if len(rare) < FEWEST_WORDS:
        return []
    return [rare[place * len(rare) // PROBES] for place in range(PROBES)]


@cache
def uses_in(text: str) -> Counter[bytes]:
    return Counter(words_in(text.encode(errors="replace")))


def rare_among(uses: Counter[bytes]) -> list[bytes]:
    return [word for word, n in uses.items() if n <= MOST_USES and len(word) >= SHORTEST_WORD]


def has_rare_words(words: set[bytes], text: str) -> bool:
    real, decoys = words_and_decoys(text)
    few = decoys[:PROBES]
    if SHARE * len(words.intersection(few)) > (SHARE - 1) * len(few):  # no room for a lead
        return False
    hits = words & real
    by_chance = sum(map(words.__contains__, decoys))
    lead = len(hits) - by_chance
    if SHARE * lead <= len(real) or lead**2 < DEVIATIONS**2 * (len(hits) + by_chance):
        return False
    return is_spread(hits, text) and not is_dictionary(words.difference(uses_in(text)), hits)


@cache
def words_and_decoys(text: str) -> tuple[frozenset[bytes], list[bytes]]:
    """Return the rare words that have a decoy, and those decoys. Dense numbers have none.

    A decoy starts as its word does and ends as another, so it has the input's range and alphabet.
    """
    uses = uses_in(text)
    by_kind: dict[Kind, list[bytes]] = {}
    for word in rare_among(uses):
        by_kind.setdefault(kind_of(word), []).append(word)
    decoys = {}
    for (length, _, _), words in by_kind.items():
        middle = len(words) // 2  # in a sorted input, neighbours start alike
        cut = (length + 1) // 2
        for word, other in zip(words, words[middle:] + words[:middle], strict=True):
            decoy = word[:cut] + other[cut:]
            if decoy not in uses:
                decoys[word] = decoy
    return frozenset(decoys), sorted(decoys.values(), key=crc32)  # so the first are a fair sample


def is_spread(hits: set[bytes], text: str) -> bool:
    """Say whether the hits come from more than a short heading, which may have every rare word."""
    lines = text.encode(errors="replace").splitlines(keepends=True)
    touched = sum(len(line) for line in lines if not hits.isdisjoint(words_in(line)))
    return SPREAD * touched > len(text)


def is_dictionary(others: Iterable[bytes], hits: set[bytes]) -> bool:
    """Say whether the hits are lost among their like. No decoy is English, and few are prime."""
    kinds = set(map(kind_of, hits))
    alike = sum(kind_of(word) in kinds for word in others)
    return alike > MOST_DILUTED * len(hits)


def kind_of(word: bytes) -> Kind:
    return len(word), word.isdigit(), word.isalpha()
