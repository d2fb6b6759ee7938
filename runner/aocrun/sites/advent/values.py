"""Finds the values in an article, and ranks them as answers to its closing question.

Only values before the question count, unless it or what follows speaks of an example. A long value
that the question itself gives is dropped, and so is a plain word where a number is asked for. If
the question names in code a thing that the example never mentions, only highlighted values count.
The rest are ranked by these rules, in order:

1. It comes after the first words that introduce an example.
2. It is of the kind that the question asks for, or it stands out and the question does not give it.
3. It stands out: it is highlighted, and the emphasis holds no other words.
4. It is of the kind that the question asks for.
5. It is highlighted at all.
6. It is highlighted or in no aside, such as a bracket or a reason.
7. The question does not give it.
8. It is later on the page.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import bs4

from aocrun.sites.advent.passages import (
    INTRODUCES_EXAMPLE,
    SENTENCE_END,
    Passage,
    has_word,
    phrases,
    without_asides,
)
from aocrun.sites.markup import words_of

ASKS_FOR_NUMBER = phrases(
    "how (?:many|much|long|far)|sum|product|total|number|score|multiply|multiplied|fewest|amount"
)
NUMBER = re.compile(r"-?[0-9]+")
NUMERAL = re.compile(r"[^,]*[0-9][^,]*")  # in any notation, but no pair of coordinates
WORD = re.compile(r"[A-Za-z0-9][\w,.=-]+|-?[0-9]+", re.ASCII)
LONG_VALUE = 4  # characters; a shorter value may be in the question by chance


class PageValue(NamedTuple):
    text: str
    highlighted: bool  # both code and emphasised, the site's way to show a result
    in_phrase: bool  # the emphasis takes in other words too, as it does for a rule
    passage: Passage
    ends_phrase: bool = False  # as in "set it to `5`", and unlike "`5` steps"

    @property
    def stands_out(self) -> bool:
        return self.highlighted and not self.in_phrase


class ClosingQuestion(NamedTuple):
    passage: Passage | None  # None if the article asks nothing
    givens: set[str]  # its words and numbers
    wants_number: bool


def ranked_values(passages: list[Passage]) -> list[PageValue]:
    """Return what could answer the closing question, the likeliest first."""
    question = closing_question(passages)
    if question.passage:
        passages = without_question(passages, question.passage)
    introductions = (passage for passage in passages if INTRODUCES_EXAMPLE.search(passage.words))
    examples_start = next((passage.place for passage in introductions), 0)

    values = [value for value in all_values(passages) if could_answer(value, question)]
    if question.passage and names_something_new(question.passage, passages):
        values = [value for value in values if value.highlighted]
    values.sort(key=lambda value: likelihood(value, question, examples_start))
    return values[::-1]  # so that, of equals, the last on the page leads


def without_question(passages: list[Passage], question: Passage) -> list[Passage]:
    """Return the passages before the question, and those that go on with an example."""
    before = passages[: question.place]
    after = passages[question.place + 1 :]
    if "example" in question.words:
        return [*before, question]
    if after and after[0].words.startswith("For example"):
        return before + after
    return before


def names_something_new(question: Passage, passages: list[Passage]) -> bool:
    """Return whether the question has a word in code that the example's passages lack."""
    codes = [words_of(code) for code in question.tag.find_all("code")]
    start = next((passage.place for passage in passages if passage.is_new_example), 0)
    mentioned = " ".join(passage.words for passage in passages[start:])
    return any(code.isalpha() and not has_word(mentioned, code) for code in codes)


def could_answer(value: PageValue, question: ClosingQuestion) -> bool:
    if len(value.text) >= LONG_VALUE and value.text in question.givens:
        return False
    return value.highlighted or not question.wants_number or bool(NUMERAL.fullmatch(value.text))


def closing_question(passages: list[Passage]) -> ClosingQuestion:
    for passage in reversed(passages):
        if "?" in passage.words and not passage.is_block:
            questions = [text for text in SENTENCE_END.split(passage.words) if "?" in text]
            givens = set(re.findall(r"\w+", questions[-1]))
            return ClosingQuestion(passage, givens, bool(ASKS_FOR_NUMBER.search(questions[-1])))
    return ClosingQuestion(None, set(), wants_number=False)


def likelihood(value: PageValue, question: ClosingQuestion, examples_start: int) -> list[bool]:
    """Return whether the value meets each of the rules 1 to 7 above."""
    passage = value.passage
    is_given = value.text in question.givens
    is_part_of_question = is_given and passage is question.passage
    highlighted = value.highlighted and not is_part_of_question
    stands_out = highlighted and not value.in_phrase
    number = NUMERAL if stands_out else NUMBER
    is_right_kind = not question.wants_number or bool(number.fullmatch(value.text))
    return [
        passage.place >= examples_start,
        is_right_kind or (stands_out and not is_given),
        stands_out,
        is_right_kind,
        highlighted,
        highlighted or value.text in stated_words(passage.words),
        not is_given,
    ]


@lru_cache(maxsize=1)  # every value of a passage asks in turn
def stated_words(words: str) -> frozenset[str]:
    """Return the words that are in no aside."""
    return frozenset(word.strip(".,;:!?()\"'") for word in without_asides(words).split())


def all_values(passages: list[Passage]) -> Iterator[PageValue]:
    """Yield every value, in the page's order."""
    for passage in passages:
        if passage.is_block:
            yield from values_in_block(passage)
        else:
            yield from values_in_prose(passage)


def values_in_block(block: Passage) -> Iterator[PageValue]:
    # What a block emphasises is mostly its cells, but the last may be a result.
    for emphasis in block.tag.find_all("em")[-1:]:
        text = result_in(emphasis)
        if NUMBER.fullmatch(text):
            yield PageValue(text, highlighted=False, in_phrase=False, passage=block)


def values_in_prose(passage: Passage) -> Iterator[PageValue]:
    for tag in passage.tag.find_all(["code", "em"]):
        value = code_value(tag, passage) if tag.name == "code" else emphasised_value(tag, passage)
        if value:
            yield value


def code_value(code: bs4.Tag, passage: Passage) -> PageValue | None:
    text = result_in(code)
    if not WORD.fullmatch(text):
        return None
    emphasis = code.find_parent("em")
    if emphasis is None:
        return PageValue(text, highlighted=False, in_phrase=False, passage=passage)
    in_phrase = words_of(emphasis).strip(".,:!") != words_of(code)
    ends_phrase = in_phrase and not words_of(emphasis).startswith(words_of(code))
    return PageValue(
        text, highlighted=True, in_phrase=in_phrase, passage=passage, ends_phrase=ends_phrase
    )


def emphasised_value(emphasis: bs4.Tag, passage: Passage) -> PageValue | None:
    text = result_in(emphasis)
    code = emphasis.find_parent("code")
    if code is None:
        is_value = bool(NUMBER.fullmatch(text))  # emphasis alone is mostly on ordinary words
    else:
        # It may only point at some characters of a longer value.
        stands_apart = has_word(words_of(code), text)
        is_value = stands_apart and bool(WORD.fullmatch(text))
    if not is_value:
        return None
    return PageValue(text, highlighted=code is not None, in_phrase=False, passage=passage)


def result_in(tag: bs4.Tag) -> str:
    """Return the tag's words, or only the result if they are a sum that is worked out."""
    return words_of(tag).rpartition("= ")[2]
