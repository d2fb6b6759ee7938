"""Reads a quest's description: its text, and a guess at each part's examples.

An example's input is a `pre.note` in the part's `div.example`. Its answer has no mark of its own:
it is taken to be the last bold value before the next note.
"""

import json
import re
from typing import NamedTuple

import bs4

from aocrun.core.answers import as_expected
from aocrun.core.errors import AocError
from aocrun.core.model import PAGE_SOURCE, Candidates, Example, Statement
from aocrun.sites.everybody.calendar import PARTS
from aocrun.sites.interface import Page
from aocrun.sites.markup import paragraphs, parse, words_of

DRAWING = re.compile(r"<svg\b.*?(?:</svg\s*+>|\Z)", re.IGNORECASE | re.DOTALL)
NUMBER = re.compile(r"(?<![\w.])-?[0-9]+(?:,[0-9]{3})*(?!\w|[.,][0-9])")
WORD = re.compile(r"[^\W\d]{2,}")


class Description(NamedTuple):
    """What an account can see of a quest. As JSON, it is what is cached."""

    title: str
    parts: list[str]  # the HTML of each one that is unlocked
    answers: list[str]  # of those that are solved
    signed_in: bool

    def as_page(self) -> Page:
        return Page(
            json.dumps({"format": 1, **self._asdict()}),
            " ".join(self.title.split()),
            tuple(tuple(paragraphs(as_prose(fragment(part)))) for part in self.parts),
            dict(enumerate(self.answers, 1)),
            logged_out=not self.signed_in,
            complete=len(self.answers) == len(PARTS),
        )

    @classmethod
    def of(cls, source: str) -> "Description":
        try:
            stored = json.loads(source)
        except (ValueError, RecursionError):
            stored = None
        match stored:
            case {
                "format": 1,
                "title": str(title),
                "parts": list(parts),
                "answers": list(answers),
                "signed_in": bool(signed_in),
            } if all(isinstance(text, str) for text in parts + answers):
                return cls(title, parts, answers, signed_in)
        raise AocError("It holds no quest.")


def fragment(html: str) -> bs4.BeautifulSoup:
    return parse(DRAWING.sub("", html))  # a drawing alone may have more tags than a page may


def as_prose(part: bs4.BeautifulSoup) -> bs4.BeautifulSoup:
    """Give the site's tags their usual meaning."""
    for tag in part.find_all(["b", "div", "pre", "h1", "h3"]):
        if tag.name == "b":
            tag.name = "em"
        elif tag.name == "div":
            tag.name = "p" if has_class(tag, "p") else "div"
        elif tag.name != "pre":
            tag.name = "h2"
        elif is_in_sentence(tag):
            tag.name = "code"
            trim(tag, " \n")
        else:
            trim(tag, "\n")
    return part


def trim(tag: bs4.Tag, padding: str) -> None:
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if tag.contents and isinstance(text := tag.contents[end], bs4.element.NavigableString):
            text.replace_with(strip(text, padding))


def has_class(tag: bs4.Tag, name: str) -> bool:
    return name in tag.get_attribute_list("class")


def is_in_sentence(pre: bs4.Tag) -> bool:
    """Whether it is a value among words, such as a parameter, and not a block."""
    if "\n" in pre.get_text().strip():
        return False
    return not has_class(pre, "note") or any(
        parent.name == "p" or has_class(parent, "p") for parent in pre.parents
    )


class Note(NamedTuple):
    text: str
    bolds: list[bs4.Tag]  # those after it, up to the next note

    @property
    def answers(self) -> list[str]:
        """The likeliest first."""
        ranked = sorted(self.bolds, key=weight)
        return [value for bold in reversed(ranked) for value in readings(bold)]


def notes(html: str) -> list[Note]:
    found: list[Note] = []
    for block in fragment(re.sub(r"<br ?/?>\n?", "\n", html))("div", class_="example", limit=1):
        for tag in block.find_all(["pre", "b"]):
            if tag.name == "b":
                if found and not tag.find_parent("pre", class_="note"):
                    found[-1].bolds.append(tag)
            elif has_class(tag, "note") and not is_in_sentence(tag) and tag.get_text().strip():
                found.append(Note(re.sub(r"\n *\Z", "", tag.get_text()).strip("\n"), []))
    return found


def weight(bold: bs4.Tag) -> int:
    """A sentence is likelier to state the result than a list is, or than a diagram."""
    pre = bold.find_parent("pre")
    if pre and (len(pre.contents) > 9 or "\n" in pre.get_text().strip()):
        return 0
    return 1 if bold.find_parent(["li", "table"]) else 2


def readings(bold: bs4.Tag) -> list[str]:
    """What a bold text may give as an answer. A phrase gives its last number, if it has one."""
    text = words_of(bold)
    if text.endswith((":", "?")) or not text:
        return []
    if " " not in text or (not WORD.search(text) and "=" not in text):
        return [text]
    if numbers := NUMBER.findall(text):
        return [numbers[-1].replace(",", "")]
    return [text] if bold.find_parent("pre") else []


def statement_of(page: Page) -> Statement:
    examples: list[Example] = []
    candidates: dict[int, Candidates] = {}
    inputs: list[str] = []
    for part, html in enumerate(Description.of(page.source).parts, 1):
        found = [(note.text, note.answers) for note in notes(html)]
        # A note that is repeated is worked with growing parameters, so its last answer counts.
        answered = {text: as_expected(answers[0]) for text, answers in found if answers}
        examples += [
            Example(text, {part: answer}, source=PAGE_SOURCE, guessed=True)
            for text, answer in answered.items()
        ]
        inputs = list(dict.fromkeys([text for text, _ in found] + inputs))
        values = dict.fromkeys(answer for _, answers in found for answer in answers)
        candidates[part] = Candidates(inputs, list(values), words_of(fragment(html)))
    return Statement(page.title, tuple(examples), candidates=candidates)
