"""Infers a part's example from how puzzle pages are written, knowing no particular puzzle.

The answer is the last highlighted value before the closing question. The input is the last
block before it that is introduced as a new example; failing that, an example in a list or a
sentence. Part 2 keeps part 1's input unless it brings a new one.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import takewhile
from typing import NamedTuple

import bs4

from aocrun.core.answers import as_expected
from aocrun.core.model import PAGE_SOURCE, Example
from aocrun.sites.markup import words_of


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_INTRODUCES = _phrases(
    "examples?|for instance|suppose|consider|your puzzle input|(?:might|could) look"
)
_CONTINUES = _phrases(
    r"(?<!given )(?<!consider )(?:this|that|the) examples?|(?:above|previous|earlier) examples?"
    r"|examples? (?:from )?above|the same|again|after|becomes?|the steps|marked|highlighted"
    r"|produces|results? in"
)
_SUPPOSES = _phrases(r"for (?:example|instance),? (?:suppose|consider|if|given|with)|suppose")
_RECALLS = _phrases(
    r"same (?:\w+ ){0,3}(?:as|from) (?:above|before|earlier)|same example"
    r"|(?:original|earlier) example|example from (?:before|earlier|part)"
)
_REFERS_TO_EXAMPLE = _phrases("(?<!for )examples?")
_LISTS_EXAMPLES = _phrases("examples|for example(?=[^.]*:$)|here (?:are|is)")
_NAMES_EXAMPLE = _phrases("(first|original|larger|smaller) example")
_ASKS_FOR_NUMBER = _phrases(
    "how (?:many|much|long|far)|sum|product|total|number|score|multiply|multiplied|fewest|amount"
)
_PASSAGE_TAGS = ("p", "li", "pre")
_NUMBER = re.compile(r"-?[0-9]+")
_WORD = re.compile(r"[A-Za-z0-9][\w,.=-]+|-?[0-9]+", re.ASCII)
_NUMERAL = re.compile(r"[^,]*[0-9][^,]*")  # in any notation, but no pair of coordinates
_INITIAL = re.compile(r"(?i)\W*initial\b")
_HEADED = re.compile(r".*(?::|==)\n+((?s:.+?))(?=\n\n.*(?::|==)\n|\Z)")  # up to the next heading
_SENTENCE_END = re.compile(r"(?<=[.!?])\)? (?=[A-Z(])")


class _Passage(NamedTuple):
    """A paragraph, a list item or a block."""

    tag: bs4.Tag
    place: int
    words: str
    lead: str  # the paragraph before it, or before its list

    @property
    def is_block(self) -> bool:
        return self.tag.name == "pre"

    @property
    def text(self) -> str:
        """Of a block that shows stages from the initial one on, this is that stage alone."""
        text = self.tag.get_text().strip("\n")
        first_stage = _INITIAL.match(text) and _HEADED.match(text)
        return first_stage[1] if first_stage else text


class _PageValue(NamedTuple):
    text: str
    highlighted: bool  # both code and emphasised, the site's way to show a result
    in_phrase: bool  # the emphasis takes in other words too, as it does for a rule
    passage: _Passage


def guess(articles: Sequence[bs4.Tag], part: int) -> Example | None:
    """The likeliest example for an unlocked part, if the page seems to have one."""
    passages = _passages(articles[part - 1])
    values = _values(passages)
    if not values:
        return None
    earlier = _first_input(articles) if part == 2 else None
    listed = list(_listed(passages, values))
    listed_places = {value.passage.place for _, value in listed}
    answer = next((v for v in values if v.passage.place not in listed_places), None)
    if earlier and answer and not answer.highlighted:
        # Many second parts have no example, only numbers in their rules.
        unlisted = (value for value in values if value.passage.place not in listed_places)
        worked = (value for value in unlisted if _is_worked(value, passages))
        answer = answer if "example" in answer.passage.words else next(worked, None)
    text = None
    if answer:
        text = _named(answer, articles[:part]) or _block_for(answer, passages, earlier)
    lists_earlier = any(listed_text == earlier for listed_text, _ in listed)
    if listed and (lists_earlier or not (text and answer and answer.highlighted)):
        # An earlier list tends to walk through the steps of one example.
        last = [pair for pair in listed if pair[1].passage.lead == listed[-1][1].passage.lead]
        text, answer = next((pair for pair in listed if pair[0] == earlier), last[0])
    text = text or next(_supposed(passages), None) or next(_blocks(passages), None)
    answers = {part: as_expected(answer.text)} if answer else {}
    return Example(text, answers, source=PAGE_SOURCE, guessed=True) if text and answers else None


def candidate_inputs(article: bs4.Tag) -> list[str]:
    """Whatever could be an input, the likelier first."""
    passages = _passages(article)
    return [
        *(passage.text for passage in passages if _is_new_example(passage)),
        *(text for text, _ in _listed(passages, _values(passages))),
        *_supposed(passages),
        *_blocks(passages),
        *(match[1] for text in _blocks(passages) if (match := _HEADED.match(text))),
    ]


def candidate_answers(article: bs4.Tag) -> list[str]:
    """Whatever could be an answer, the likelier first."""
    passages = _passages(article)
    others = [value for passage in passages for value in _values_in(passage)]
    return [value.text for value in (*_values(passages), *reversed(others))]


def _is_worked(value: _PageValue, passages: list[_Passage]) -> bool:
    """Whether a value that is not highlighted is said to come from an example."""
    if _REFERS_TO_EXAMPLE.search(value.passage.words):
        return True
    return any(map(_is_new_example, passages[: value.passage.place]))


def _first_input(articles: Sequence[bs4.Tag]) -> str | None:
    first = guess(articles, 1)
    return first.text if first else next(iter(candidate_inputs(articles[0])), None)


def _passages(article: bs4.Tag) -> list[_Passage]:
    passages: list[_Passage] = []
    lead = ""
    for tag in _outermost(article):
        passages.append(_Passage(tag, len(passages), words_of(tag), lead))
        if tag.name != "li":
            lead = passages[-1].words if tag.name == "p" else ""
    return passages


def _outermost(parent: bs4.Tag) -> Iterator[bs4.Tag]:
    for tag in parent.find_all(True, recursive=False):
        if tag.name == "pre" or (tag.name in ("p", "li") and not tag.find(_PASSAGE_TAGS)):
            yield tag
            continue
        if tag.name in ("p", "li"):  # it was left open, so it holds all that follows it
            opening = bs4.Tag(name=tag.name)
            opening.extend([copy(child) for child in takewhile(_is_inline, tag.children)])
            yield opening
        yield from _outermost(tag)


def _is_inline(node: bs4.element.PageElement) -> bool:
    return not (isinstance(node, bs4.Tag) and (node.name in _PASSAGE_TAGS or node(_PASSAGE_TAGS)))


def _values(passages: list[_Passage]) -> list[_PageValue]:
    """What could answer the closing question, the likeliest first."""
    closing = next((p for p in reversed(passages) if "?" in p.words and not p.is_block), None)
    if closing:
        passages = passages[: closing.place + ("example" in closing.words)]
    sentences = _SENTENCE_END.split(closing.words) if closing else []
    question = next((sentence for sentence in reversed(sentences) if "?" in sentence), "")
    givens = set(re.findall(r"\w+", question))
    wants_number = bool(_ASKS_FOR_NUMBER.search(question))
    start = next((p.place for p in passages if _INTRODUCES.search(p.words)), 0)

    def likelihood(value: _PageValue) -> tuple[bool, ...]:
        is_given = value.passage is closing and value.text in givens
        highlighted = value.highlighted and not is_given
        stands_out = highlighted and not value.in_phrase
        number = _NUMERAL if stands_out else _NUMBER
        fits = not wants_number or bool(number.fullmatch(value.text))
        return (
            value.passage.place >= start,
            fits or (stands_out and value.text not in givens),
            stands_out,
            fits,
            highlighted,
            value.text not in givens,
            not value.passage.is_block or value.passage.words.endswith(f" {value.text}"),
        )

    values = [value for passage in passages for value in _values_in(passage)]
    # A short value may be in the question by chance, but a long one is a given.
    values = [value for value in values if len(value.text) < 4 or value.text not in givens]
    return sorted(values, key=likelihood)[::-1]  # of equals, the last on the page leads


def _values_in(passage: _Passage) -> Iterator[_PageValue]:
    # What a block emphasises is mostly its cells, but the last may be a result.
    for tag in passage.tag("em")[-1:] if passage.is_block else passage.tag(["code", "em"]):
        text = words_of(tag).rpartition("= ")[2]  # a sum that is worked out ends in its result
        other = "em" if tag.name == "code" else "code"
        around = None if passage.is_block else tag.find_parent(other)
        highlighted = around is not None
        in_phrase = tag.name == "code" and around is not None and _has_more_words(around, tag)
        if around and tag.name == "em" and not _has_word(words_of(around), text):
            continue  # it points at some characters of a longer value
        # Emphasis alone is mostly on ordinary words.
        if (_WORD if highlighted or tag.name == "code" else _NUMBER).fullmatch(text):
            yield _PageValue(text, highlighted, in_phrase, passage)


def _has_word(words: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", words))


def _has_more_words(outer: bs4.Tag, inner: bs4.Tag) -> bool:
    return words_of(outer).strip(".,:!") != words_of(inner)


def _blocks(passages: list[_Passage]) -> Iterator[str]:
    return (passage.text for passage in passages if passage.is_block and passage.words)


def _is_new_example(passage: _Passage) -> bool:
    """Whether a block is introduced as an input, rather than as a stage in solving one."""
    if not (passage.is_block and passage.words):
        return False
    if passage.tag.find_parent("li") and passage.lead.endswith(":"):
        return True  # one of a list of examples, each with its caption
    sentence = _SENTENCE_END.split(passage.lead)[-1]
    introduced = _INTRODUCES.search(sentence) or "your puzzle input" in passage.lead
    return bool(introduced) and not _CONTINUES.search(sentence)


def _named(answer: _PageValue, articles: Sequence[bs4.Tag]) -> str | None:
    """The input that the answer's paragraph calls by a name, such as "the larger example"."""
    names = _NAMES_EXAMPLE.findall(answer.passage.words)
    examples = [p.text for article in articles for p in _passages(article) if _is_new_example(p)]
    if not names or not examples:
        return None
    by_name = {"larger": max(examples, key=len), "smaller": min(examples, key=len)}
    return by_name.get(names[-1].lower(), examples[0])


def _block_for(answer: _PageValue, passages: list[_Passage], earlier: str | None) -> str | None:
    """The input that is under discussion where the answer is given."""
    current = earlier
    announces = answer.text in _SENTENCE_END.split(answer.passage.words)[-1]  # the next block
    for passage in passages[: answer.passage.place + 1 + announces]:
        if not _is_new_example(passage):
            current = earlier if earlier and _RECALLS.search(passage.words) else current
        elif not (current and _illustrates(passage, current)):
            current = passage.text
    return current


def _illustrates(block: _Passage, example: str) -> bool:
    """Whether a block only quotes or marks up an example, though it is introduced like one."""
    if block.text in example:
        return True
    is_listed = block.tag.find_parent("li") is not None
    return bool(block.tag.em) and "example" not in block.lead and not is_listed


def _listed(passages: list[_Passage], values: list[_PageValue]) -> Iterator[tuple[str, _PageValue]]:
    """Examples of one line, as items of a list: an input first, and its answer further on."""
    best = {value.passage.place: value for value in reversed(values)}
    for passage in passages:
        code, value = passage.tag.code, best.get(passage.place)
        if passage.tag.name != "li" or not code or not value or value.text == words_of(code):
            continue
        if _LISTS_EXAMPLES.search(passage.lead[-200:]) and (text := code.get_text()).strip():
            yield text, value


def _supposed(passages: list[_Passage]) -> Iterator[str]:
    """Inputs given within a sentence, as in "suppose the code is ...", the longest first."""
    texts = [
        code.get_text()
        for passage in passages
        if passage.tag.name == "p" and _SUPPOSES.search(passage.words)
        for code in passage.tag.find_all("code")
    ]
    return iter(sorted((text for text in texts if text.strip()), key=len, reverse=True))
