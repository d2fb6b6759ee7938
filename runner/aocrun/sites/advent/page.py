"""Reads a puzzle's page, as the site sends it or as a browser saved it."""

import re
from typing import NamedTuple

import bs4

from aocrun.core.model import Puzzle
from aocrun.sites.advent.calendar import day_of
from aocrun.sites.interface import Page, with_last_part
from aocrun.sites.markup import paragraphs, parse, words_of

MOST_ARTICLES = 2
_DAY_TITLE = re.compile(r"\bDay\s+(\d{1,2})\s+-\s+Advent\s+of\s+Code\s+(\d{4})\b")
_DAY_HEADING = re.compile(r"---\s{0,9}Day\s+\d{1,2}:")
_MISSING_STARS = re.compile(r"enough stars to [^.]{0,99}\. You need ([0-9]{1,3}) more")
_EARNED = "Your puzzle answer was"


class Document(NamedTuple):
    """A page while it is still markup."""

    html: str
    day: Puzzle | None
    title: str
    articles: tuple[bs4.Tag, ...]  # one for each unlocked part; none if this is no puzzle page
    answers: dict[int, str]  # those that the account has earned, by part
    logged_out: bool
    complete: bool
    missing_stars: int
    has_last_part: bool

    @property
    def page(self) -> Page:
        texts = tuple(tuple(paragraphs(article)) for article in self.articles)
        standing = self.answers, self.logged_out, self.complete, self.missing_stars
        return Page(self.html, self.title, texts, *standing, has_last_part=self.has_last_part)


def is_page(text: str) -> bool:
    """Whether a file looks like a saved puzzle page, judged without parsing it."""
    if not re.search(r"<article\b", text, re.IGNORECASE):
        return False
    return "day-desc" in text or any(sign.search(text) for sign in (_DAY_TITLE, _DAY_HEADING))


def read_document(html: str) -> Document:
    soup = parse(html)
    for tag in soup.find_all("br"):  # so that a line's end is in the text, and only once
        tag.append("" if str(tag.next_sibling).startswith("\n") else "\n")
    day = _day(soup)
    articles = _descriptions(soup, titled=day is not None)
    # A puzzle's own words must never pass for the site's, so those are read outside it.
    outside = [text for text in soup.strings if _is_outside(text)]
    words = " ".join("".join(outside).split())
    missing = _MISSING_STARS.search(words)
    answers = _earned(soup, articles)
    # The closing star is claimed with a button, and never shows an answer.
    has_last_part = len(articles) == MOST_ARTICLES and (2 in answers or _asks_for_answer(soup))
    return Document(
        html=html,
        day=with_last_part(day) if day and has_last_part else day,
        title=_title(articles[0]) if articles else "",
        articles=articles,
        answers=answers,
        logged_out="[Log In]" in words,
        complete="Both parts of this puzzle are complete" in words,
        missing_stars=int(missing[1]) if missing else 0,
        has_last_part=has_last_part,
    )


def _asks_for_answer(soup: bs4.BeautifulSoup) -> bool:
    fields = soup.find_all("input", attrs={"name": "answer"})
    return any(field.get("type") != "hidden" and _is_outside(field) for field in fields)


def _day(soup: bs4.BeautifulSoup) -> Puzzle | None:
    match = _DAY_TITLE.search(words_of(soup.title)) if soup.title else None
    return day_of(int(match[2]), int(match[1])) if match else None


def _descriptions(soup: bs4.BeautifulSoup, titled: bool) -> tuple[bs4.Tag, ...]:
    articles = soup.find_all("article")
    marked = [tag for tag in articles if "day-desc" in tag.get_attribute_list("class")]
    if marked or not articles:
        return tuple(marked[:MOST_ARTICLES])
    text = words_of(soup)
    # The reply to an answer has the day's title and an article too.
    is_puzzle = _DAY_HEADING.search(text) or _EARNED in text or (titled and "[Return" not in text)
    return tuple(articles[:MOST_ARTICLES]) if is_puzzle else ()


def _title(article: bs4.Tag) -> str:
    heading = words_of(article.h2) if article.h2 else ""
    return re.sub(r"^Day \d+:", "", heading.removeprefix("---").removesuffix("---").strip()).strip()


def _is_outside(node: bs4.element.PageElement) -> bool:
    return all(parent.name != "article" for parent in node.parents)


def _earned(soup: bs4.BeautifulSoup, articles: tuple[bs4.Tag, ...]) -> dict[int, str]:
    answers: dict[int, str] = {}
    part = 0
    for tag in soup.find_all(["article", "code"]):
        if tag.name == "article":
            part += any(tag is article for article in articles)
        elif part and _is_outside(tag) and isinstance(lead := tag.previous_element, str):
            answer = tag.get_text().strip()
            if answer and " ".join(lead.split()).endswith(_EARNED):
                answers.setdefault(part, answer)
    return answers
