"""Finds the inputs that a page gives in words, as in "Suppose the label is ...", with no block."""

import re
from itertools import takewhile

from aocrun.sites.advent.lists import codes_of, lists_in
from aocrun.sites.advent.passages import (
    Passage,
    Sentence,
    last_sentence,
    phrases,
    tags_in_sentences,
)
from aocrun.sites.markup import words_of

SUPPOSES = phrases(r"for (?:example|instance),? (?:consider|if|given|with)|suppose|imagine")
IMAGINES = phrases("suppose|imagine")
CALLS_INPUT = re.compile(r"\binput(?: \w+){0,3} $")
SMALL_NUMBER = re.compile(r"-?[0-9]{1,18}")
LONGEST_RANGE = 100  # numbers; an example is short


def supposed_inputs(passages: list[Passage]) -> list[str]:
    """Return the inputs that are given within a sentence: any that is called so, then by length."""
    ranked: list[tuple[bool, str]] = []
    for passage in passages:
        if passage.tag.name == "p" and SUPPOSES.search(passage.words):
            for tag, sentence in tags_in_sentences(passage):
                if tag.name == "code" and words_of(tag):
                    ranked.append((bool(CALLS_INPUT.search(sentence.before)), tag.get_text()))
    ranked.sort(key=lambda each: (each[0], len(each[1])), reverse=True)
    return [text for _, text in ranked]


def supposed_lists(passages: list[Passage]) -> list[str]:
    """Return the inputs that are written as a list of sentences."""
    texts = []
    for items in lists_in(passages):
        if SUPPOSES.search(items[0].lead) and not codes_of(items):
            texts.append("\n".join(item.words for item in items))
    return texts


def supposed_numbers(passages: list[Passage]) -> list[str]:
    """Return as one input the numbers that are supposed, with "`1` through `5`" written out."""
    numbers: list[int] = []
    # After a block, a page supposes things about that block.
    for passage in takewhile(lambda passage: not passage.is_block, passages):
        for tag, sentence in tags_in_sentences(passage):
            text = words_of(tag)
            if tag.name != "code" or not SMALL_NUMBER.fullmatch(text):
                continue
            if not IMAGINES.search(sentence.before) and not sets_the_scene(passage, sentence):
                continue
            if numbers and sentence.before.endswith(" through "):
                numbers += range(numbers[-1] + 1, int(text))[:LONGEST_RANGE]
            numbers.append(int(text))
    return [", ".join(map(str, numbers))] if len(numbers) > 1 else []


def sets_the_scene(item: Passage, sentence: Sentence) -> bool:
    """Return whether the sentence opens a list whose introduction says "suppose"."""
    if item.tag.name != "li" or item.tag.find_previous_sibling("li"):
        return False
    is_first_sentence = item.words.startswith(sentence.before.strip())
    return is_first_sentence and bool(IMAGINES.search(last_sentence(item.lead)))
