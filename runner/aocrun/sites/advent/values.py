"""Finds the values in an article, and ranks them as answers to its closing question.

Only values before the question count, unless it or what follows speaks of an example. A long value
that the question itself gives is dropped, and so is a plain word where a number is asked for. If
the question names in code a thing that the example never mentions, only highlighted values count.
The rest are ranked by these rules, in order:

1. It comes after the first words, outside a list, that introduce an example.
2. It is of the kind that the question asks for, or it stands out and the question does not give it.
3. It stands out: it is highlighted, and the emphasis holds no other words.
4. It is of the kind that the question asks for.
5. It is highlighted or in no aside, such as a bracket or a reason.
6. It is highlighted, or the question does not give it.
7. It is emphasised, or its sentence speaks for it (see `signs.py`). Signs do not rank those that
   stand out.
8. Its passage is later on the page.
9. It has more signs.
10. It is later in its passage.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import bs4

from aocrun.core.analogues import IN_DIGITS
from aocrun.sites.advent.passages import (
    INTRODUCES_EXAMPLE,
    SENTENCE_END,
    Passage,
    Sentence,
    has_word,
    phrases,
    sentence_around,
    tags_in_sentences,
    without_asides,
)
from aocrun.sites.advent.signs import is_label, weight_of_signs
from aocrun.sites.markup import words_of

ASKS_FOR_NUMBER = phrases(
    "how (?:many|much|long|far)|sum|product|total|number|score|multiply|multiplied|fewest|amount"
)
MULTIPLIED_BY = phrases("multiplied by")
SHOWS_PRODUCT = re.compile(r"(?i)multipl|product|answer|[*=]")
FACTOR = re.compile(r"[0-9]{1,18}")
NUMBER = re.compile(r"-?[0-9]+")
NUMERAL = re.compile(r"[^,]*[0-9][^,]*")  # in any notation, but no pair of coordinates
WORD = re.compile(r"[A-Za-z0-9][\w,.=-]+|-?[0-9]+", re.ASCII)
SPELLED_COUNT = re.compile(rf"\b(?:[Tt]here are|[Tt]here is|example has) ({'|'.join(IN_DIGITS)})\b")
LONG_VALUE = 4  # characters; a shorter value may be in the question by chance


class PageValue(NamedTuple):
    text: str
    highlighted: bool  # both code and emphasised, the site's way to show a result
    in_phrase: bool  # the emphasis takes in other words too, as it does for a rule
    passage: Passage
    ends_phrase: bool = False  # as in "set it to `5`", and unlike "`5` steps"
    emphasised: bool = False  # whether or not it is code
    sentence: Sentence = Sentence()

    @property
    def stands_out(self) -> bool:
        return self.highlighted and not self.in_phrase


class ClosingQuestion(NamedTuple):
    passage: Passage | None  # None if the article asks nothing
    givens: set[str]  # its words and numbers
    wants_number: bool
    words: str = ""


def ranked_values(passages: list[Passage]) -> list[PageValue]:
    """Return what could answer the closing question, the likeliest first."""
    question = closing_question(passages)
    if question.passage:
        passages = without_question(passages, question.passage)
    # An example in an item of a list only explains one rule.
    outside_lists = (passage for passage in passages if passage.tag.name != "li")
    introductions = (each for each in outside_lists if INTRODUCES_EXAMPLE.search(each.words))
    examples_start = next((passage.place for passage in introductions), 0)

    values = [value for value in all_values(passages) if could_answer(value, question)]
    if question.passage and names_something_new(question.passage, passages):
        values = [value for value in values if value.highlighted]
    values.sort(key=lambda value: likelihood(value, question, examples_start))
    return values[::-1]  # so that, of equals, the last on the page leads


def product_of_factors(value: PageValue, passages: list[Passage]) -> PageValue | None:
    """Return the product that the question asks for, if the value's passage only gives factors."""
    if not MULTIPLIED_BY.search(closing_question(passages).words):
        return None
    factors = [each.text for each in values_in_prose(value.passage) if each.stands_out]
    if len(factors) != 2 or not all(map(FACTOR.fullmatch, factors)):
        return None
    if SHOWS_PRODUCT.search(value.passage.words):
        return None
    return value._replace(text=str(int(factors[0]) * int(factors[1])))


def only_labels(value: PageValue, passages: list[Passage]) -> bool:
    return not value.highlighted and is_label(value.sentence, closing_question(passages).words)


def without_question(passages: list[Passage], question: Passage) -> list[Passage]:
    """Return the passages before the question, and those that go on with an example."""
    before = passages[: question.place]
    after = passages[question.place + 1 :]
    if "example" in question.words:
        return [*before, question]
    if after and "example" in after[0].words:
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
            wants_number = bool(ASKS_FOR_NUMBER.search(questions[-1]))
            return ClosingQuestion(passage, givens, wants_number, questions[-1])
    return ClosingQuestion(None, set(), wants_number=False)


def likelihood(value: PageValue, question: ClosingQuestion, examples_start: int) -> list[int]:
    """Return how well the value meets each of the rules 1 to 9 above."""
    passage = value.passage
    is_given = value.text in question.givens
    is_part_of_question = is_given and passage is question.passage
    highlighted = value.highlighted and not is_part_of_question
    stands_out = highlighted and not value.in_phrase
    number = NUMERAL if stands_out else NUMBER
    is_right_kind = not question.wants_number or bool(number.fullmatch(value.text))
    signs = 0 if stands_out else signs_for(value, question)
    return [
        passage.place >= examples_start,
        is_right_kind or (stands_out and not is_given),
        stands_out,
        is_right_kind,
        highlighted or not is_in_aside(value),
        highlighted or not is_given,
        signs > 0,
        passage.place,
        signs,
    ]


def signs_for(value: PageValue, question: ClosingQuestion) -> int:
    if value.passage is question.passage:
        return 0  # there the words are about the real input, or about the answer's form
    is_emphasised = value.highlighted or value.emphasised
    return is_emphasised + weight_of_signs(value.sentence, question.words)


def is_in_aside(value: PageValue) -> bool:
    spellings = {value.text} | {word for word, text in IN_DIGITS.items() if text == value.text}
    return not spellings & stated_words(value.passage.words)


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
            yield from spelled_counts(passage)


def values_in_block(block: Passage) -> Iterator[PageValue]:
    # What a block emphasises is mostly its cells, but the last may be a result.
    for emphasis in block.tag.find_all("em")[-1:]:
        text = result_in(emphasis)
        if NUMBER.fullmatch(text):
            yield PageValue(text, highlighted=False, in_phrase=False, passage=block)


def values_in_prose(passage: Passage) -> Iterator[PageValue]:
    for tag, sentence in tags_in_sentences(passage):
        value = code_value(tag, passage) if tag.name == "code" else emphasised_value(tag, passage)
        if value:
            yield value._replace(sentence=sentence)


def spelled_counts(passage: Passage) -> Iterator[PageValue]:
    """Yield the number in "there are four ways", if the passage is about an example."""
    if not INTRODUCES_EXAMPLE.search(passage.words):
        return
    for match in SPELLED_COUNT.finditer(passage.words):
        sentence = sentence_around(passage.words, *match.span(1))
        text = IN_DIGITS[match[1]]
        yield PageValue(
            text, highlighted=False, in_phrase=False, passage=passage, sentence=sentence
        )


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
    return PageValue(
        text, highlighted=code is not None, in_phrase=False, passage=passage, emphasised=True
    )


def result_in(tag: bs4.Tag) -> str:
    """Return the tag's words, or only the result if they are a sum that is worked out."""
    return words_of(tag).rpartition("= ")[2]
