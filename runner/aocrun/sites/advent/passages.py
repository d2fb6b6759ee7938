"""Parts a puzzle's article into passages: its paragraphs, list items and blocks, in order."""

import re
from collections.abc import Iterator
from copy import copy
from itertools import takewhile
from typing import NamedTuple

import bs4

from aocrun.sites.markup import words_of

PASSAGE_TAGS = ("p", "li", "pre")
SENTENCE_END = re.compile(r"(?<=[.!?])\)? (?=[A-Z(])")
SPACES = re.compile(r"\s+")
REACH = 300  # characters; how far a sentence is read on each side of a value
INITIAL = re.compile(r"(?i)\W*initial\b")
STAGE_HEADING = r".*(?::|==)\n"  # a line such as "After 1 day:" or "== Round 1 =="
FIRST_STAGE = re.compile(rf"{STAGE_HEADING}+((?s:.+?))(?=\n\n{STAGE_HEADING}|\Z)")
BRACKETS_IN_SENTENCE = r"(?<![.!?]) \([^()]*\)"
REASON = r" because [^.]*"
ENUMERATION = r"(?<!\S)\S*, (?:\S+, ){1,20}and \S+"
ASIDE = re.compile(f"{BRACKETS_IN_SENTENCE}|{REASON}|{ENUMERATION}")


def phrases(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole words, in any case."""
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


INTRODUCES_EXAMPLE = phrases(
    "examples?|for instance|suppose|consider|your puzzle input|(?:might|could) look"
)
CONTINUES_EXAMPLE = phrases(
    r"(?<!given )(?<!consider )(?:this|that|the) examples?|(?:above|previous|earlier) examples?"
    r"|examples? (?:from )?above|the same|again|after|becomes?|the steps|marked|highlighted"
    r"|produces|results? in"
)


class Passage(NamedTuple):
    """A paragraph, a list item or a block."""

    tag: bs4.Tag
    place: int  # its index in the article
    words: str
    lead: str  # the paragraph before it, or before its list

    @property
    def is_block(self) -> bool:
        return self.tag.name == "pre"

    @property
    def text(self) -> str:
        """Return its text, or only the initial stage of a block that shows several."""
        text = self.tag.get_text().strip("\n")
        if INITIAL.match(text):
            return first_stage(text) or text
        return text

    @property
    def is_new_example(self) -> bool:
        """Return whether it is a block that is introduced as an input, and not as a later stage."""
        if not self.is_block or not self.words:
            return False
        if self.tag.find_parent("li") and self.lead.endswith(":"):
            return True  # one of a list of examples, each with its caption
        sentence = last_sentence(self.lead)
        if CONTINUES_EXAMPLE.search(sentence):
            return False
        return bool(INTRODUCES_EXAMPLE.search(sentence)) or "your puzzle input" in self.lead


class Sentence(NamedTuple):
    """The words on each side of a value."""

    before: str = ""
    after: str = ""

    @property
    def words(self) -> str:
        return f"{self.before} {self.after}"


def passages_of(article: bs4.Tag) -> list[Passage]:
    passages: list[Passage] = []
    lead = ""
    for place, tag in enumerate(passage_tags(article)):
        words = words_of(tag)
        passages.append(Passage(tag, place, words, lead))
        if tag.name == "p":
            lead = words
        elif tag.name == "pre":
            lead = ""
    return passages


def passage_tags(parent: bs4.Tag) -> Iterator[bs4.Tag]:
    for tag in parent.find_all(True, recursive=False):
        if tag.name not in PASSAGE_TAGS:
            yield from passage_tags(tag)
        elif tag.name == "pre" or not tag.find(PASSAGE_TAGS):
            yield tag
        else:
            # It holds other passages, as one does that was left open. Its own words come first.
            opening = bs4.Tag(name=tag.name)
            opening.extend([copy(child) for child in takewhile(is_inline, tag.children)])
            yield opening
            yield from passage_tags(tag)


def is_inline(node: bs4.element.PageElement) -> bool:
    if not isinstance(node, bs4.Tag):
        return True
    return node.name not in PASSAGE_TAGS and not node.find(PASSAGE_TAGS)


def tags_in_sentences(passage: Passage) -> Iterator[tuple[bs4.Tag, Sentence]]:
    """Yield each code and emphasis, with the rest of its sentence."""
    text = passage.tag.get_text()
    start = 0
    for node in passage.tag.descendants:
        if not isinstance(node, bs4.Tag):
            start += len(str(node))
        elif node.name in ("code", "em"):
            yield node, sentence_around(text, start, start + len(node.get_text()))


def sentence_around(text: str, start: int, end: int) -> Sentence:
    before = SPACES.sub(" ", text[max(start - REACH, 0) : start])
    after = SPACES.sub(" ", text[end : end + REACH])
    return Sentence(last_sentence(before), SENTENCE_END.split(after)[0])


def first_stage(text: str) -> str | None:
    """Return what stands under a block's opening heading, up to the next, if it has one."""
    match = FIRST_STAGE.match(text)
    return match[1] if match else None


def without_asides(words: str) -> str:
    """Return the words without any bracket within a sentence, reason, or "a, b, and c"."""
    return ASIDE.sub("", words)


def has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def last_sentence(words: str) -> str:
    return SENTENCE_END.split(words)[-1]
