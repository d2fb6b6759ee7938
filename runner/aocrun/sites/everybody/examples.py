"""Guesses each part's examples from a quest's description.

1. An input is a `pre.note` in the part's `div.example`, unless it stands inside a sentence.
2. Its answer has no mark of its own, and is one of the bold values before the next note. One in
   a sentence beats one in a list or table, which beats one in a diagram. Of equals, the last wins.
3. A note that is repeated is worked with growing parameters, so its last answer counts.
"""

import re
from typing import NamedTuple

import bs4

from aocrun.core.answers import as_expected
from aocrun.core.model import PAGE_SOURCE, Candidates, Example, Statement
from aocrun.sites.everybody.description import Description, is_in_sentence, parse_part
from aocrun.sites.interface import Page
from aocrun.sites.markup import has_class, words_of

# A whole number, perhaps with commas, that is no part of a word or of a decimal.
NUMBER = re.compile(r"(?<![\w.])-?[0-9]+(?:,[0-9]{3})*(?!\w|[.,][0-9])")
WORD = re.compile(r"[^\W\d]{2,}")
MOST_PIECES_IN_A_VALUE = 9  # a `pre` with more is a diagram, even on one line


class Note(NamedTuple):
    """An example's input, and the bold texts after it, up to the next."""

    text: str
    bolds: list[bs4.Tag]

    def answers(self) -> list[str]:
        """Return what could be its answer, the likeliest first."""
        ranked = sorted(self.bolds, key=rank_of_setting)[::-1]  # of equals, the last leads
        answers = [answer_in_bold(bold) for bold in ranked]
        return [answer for answer in answers if answer]


def statement_of(page: Page) -> Statement:
    examples: list[Example] = []
    candidates: dict[int, Candidates] = {}
    inputs: list[str] = []  # this part's, and then those of the parts before it
    for part, html in enumerate(Description.from_json(page.source).parts, 1):
        notes = find_notes(html)
        answer_by_input: dict[str, str] = {}
        all_answers: list[str] = []
        for note in notes:
            if answers := note.answers():
                answer_by_input[note.text] = answers[0]
                all_answers += answers
        for text, answer in answer_by_input.items():
            expected = {part: as_expected(answer)}
            examples.append(Example(text, expected, source=PAGE_SOURCE, guessed=True))
        inputs = list(dict.fromkeys([note.text for note in notes] + inputs))
        prose = words_of(parse_part(html))
        candidates[part] = Candidates(inputs, list(dict.fromkeys(all_answers)), prose)
    return Statement(page.title, tuple(examples), candidates=candidates)


def find_notes(html: str) -> list[Note]:
    part = parse_part(re.sub(r"<br ?/?>\n?", "\n", html))
    example = part.find("div", class_="example")
    if example is None:
        return []
    notes: list[Note] = []
    for tag in example.find_all(["pre", "b"]):
        if tag.name == "pre":
            if is_input_block(tag):
                text = re.sub(r"\n *\Z", "", tag.get_text())  # the closing tag may be indented
                notes.append(Note(text.strip("\n"), []))
        elif notes and not tag.find_parent("pre", class_="note"):
            notes[-1].bolds.append(tag)
    return notes


def is_input_block(pre: bs4.Tag) -> bool:
    return has_class(pre, "note") and not is_in_sentence(pre) and bool(pre.get_text().strip())


def rank_of_setting(bold: bs4.Tag) -> int:
    """Return 0 for a bold text in a diagram, 1 in a list or table, and 2 in a sentence."""
    pre = bold.find_parent("pre")
    if pre and is_diagram(pre):
        return 0
    return 1 if bold.find_parent(["li", "table"]) else 2


def is_diagram(pre: bs4.Tag) -> bool:
    return len(pre.contents) > MOST_PIECES_IN_A_VALUE or "\n" in pre.get_text().strip()


def answer_in_bold(bold: bs4.Tag) -> str | None:
    """Return the answer that a bold text may give. A phrase gives its last number."""
    text = words_of(bold)
    if not text or text.endswith((":", "?")):
        return None
    is_phrase = " " in text and (WORD.search(text) or "=" in text)
    if not is_phrase:
        return text
    numbers: list[str] = NUMBER.findall(text)
    if numbers:
        return numbers[-1].replace(",", "")
    return text if bold.find_parent("pre") else None
