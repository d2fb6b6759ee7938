"""Finds the inputs that a page gives in words, as in "Suppose the label is ...", with no block."""

import re
from itertools import takewhile

from aocrun.sites.advent.lists import codes_of, lists_in
from aocrun.sites.advent.passages import Passage, has_word, phrases, tags_in_sentences
from aocrun.sites.markup import words_of

SUPPOSES = phrases(r"for (?:example|instance),? (?:suppose|consider|if|given|with)|suppose")
SMALL_NUMBER = re.compile(r"-?[0-9]{1,18}")
LONGEST_RANGE = 100  # numbers; an example is short


def supposed_inputs(passages: list[Passage]) -> list[str]:
    """Return the inputs that are given within a sentence, the longest first."""
    texts: list[str] = []
    for passage in passages:
        if passage.tag.name == "p" and SUPPOSES.search(passage.words):
            texts += [code.get_text() for code in passage.tag.find_all("code") if words_of(code)]
    return sorted(texts, key=len, reverse=True)


def supposed_lists(passages: list[Passage]) -> list[str]:
    """Return the inputs that are written as a list of sentences."""
    texts = []
    for items in lists_in(passages):
        if SUPPOSES.search(items[0].lead) and not codes_of(items):
            texts.append("\n".join(item.words for item in items))
    return texts


def supposed_numbers(passages: list[Passage]) -> list[str]:
    """Return as one input the numbers that follow "suppose", with "`1` through `5`" written out."""
    numbers: list[int] = []
    # After a block, a page supposes things about that block.
    for passage in takewhile(lambda passage: not passage.is_block, passages):
        for tag, sentence in tags_in_sentences(passage):
            text = words_of(tag)
            if tag.name != "code" or not SMALL_NUMBER.fullmatch(text):
                continue
            if not has_word(sentence.before.lower(), "suppose"):
                continue
            if numbers and sentence.before.endswith(" through "):
                numbers += range(numbers[-1] + 1, int(text))[:LONGEST_RANGE]
            numbers.append(int(text))
    return [", ".join(map(str, numbers))] if len(numbers) > 1 else []
