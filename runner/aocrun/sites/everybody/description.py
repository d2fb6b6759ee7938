"""Holds a quest's description, and turns its HTML into a page to show."""

import json
import re
from typing import NamedTuple

import bs4

from aocrun.core.errors import AocError
from aocrun.sites.everybody.calendar import PARTS
from aocrun.sites.interface import Page
from aocrun.sites.markup import has_class, paragraphs, parse

DRAWING = re.compile(r"<svg\b.*?(?:</svg\s*+>|\Z)", re.IGNORECASE | re.DOTALL)


class Description(NamedTuple):
    """What an account can see of a quest. As JSON, it is what is cached."""

    title: str
    parts: list[str]  # the HTML of each one that is unlocked
    answers: list[str]  # of those that are solved
    signed_in: bool

    def as_page(self) -> Page:
        texts = [tuple(paragraphs(as_prose(parse_part(html)))) for html in self.parts]
        return Page(
            source=json.dumps({"format": 1, **self._asdict()}),
            title=" ".join(self.title.split()),
            texts=tuple(texts),
            answers=dict(enumerate(self.answers, 1)),
            logged_out=not self.signed_in,
            complete=len(self.answers) == len(PARTS),
        )

    @classmethod
    def from_json(cls, source: str) -> "Description":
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


def parse_part(html: str) -> bs4.BeautifulSoup:
    return parse(DRAWING.sub("", html))  # a drawing alone may have more tags than a page may


def as_prose(part: bs4.BeautifulSoup) -> bs4.BeautifulSoup:
    """Give the site's tags their usual meaning."""
    for tag in part.find_all(["b", "div", "pre", "h1", "h3"]):
        if tag.name == "b":
            tag.name = "em"
        elif tag.name in ("h1", "h3"):
            tag.name = "h2"
        elif tag.name == "div":
            if has_class(tag, "p"):
                tag.name = "p"
        elif is_in_sentence(tag):
            tag.name = "code"
            trim(tag, " \n")
        else:
            trim(tag, "\n")
    return part


def trim(tag: bs4.Tag, padding: str) -> None:
    """Remove these characters from both ends of the tag's text."""
    if not tag.contents:
        return
    first = tag.contents[0]
    if isinstance(first, bs4.element.NavigableString):
        first.replace_with(first.lstrip(padding))
    last = tag.contents[-1]
    if isinstance(last, bs4.element.NavigableString):
        last.replace_with(last.rstrip(padding))


def is_in_sentence(pre: bs4.Tag) -> bool:
    """Return whether a `pre` is a value among words, such as a parameter, and not a block."""
    if "\n" in pre.get_text().strip():
        return False
    if not has_class(pre, "note"):
        return True
    return any(parent.name == "p" or has_class(parent, "p") for parent in pre.parents)
