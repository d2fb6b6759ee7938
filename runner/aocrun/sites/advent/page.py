"""Reads a puzzle's page, as the site sends it or as a browser saved it."""

import re
from typing import NamedTuple

import bs4

from aocrun.core.model import Puzzle
from aocrun.sites.advent.calendar import day_of
from aocrun.sites.interface import Page, with_last_part
from aocrun.sites.markup import has_class, paragraphs, parse, words_of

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
        return Page(
            source=self.html,
            title=self.title,
            texts=tuple(tuple(paragraphs(article)) for article in self.articles),
            answers=self.answers,
            logged_out=self.logged_out,
            complete=self.complete,
            missing_stars=self.missing_stars,
            has_last_part=self.has_last_part,
        )


def is_page(text: str) -> bool:
    """Return whether a file looks like a saved puzzle page, judged without parsing it."""
    if not re.search(r"<article\b", text, re.IGNORECASE):
        return False
    return "day-desc" in text or any(sign.search(text) for sign in (_DAY_TITLE, _DAY_HEADING))


def read_document(html: str) -> Document:
    soup = parse(html)
    for line_break in soup.find_all("br"):  # so that a line's end is in the text, and only once
        if not str(line_break.next_sibling).startswith("\n"):
            line_break.append("\n")
    day = _day(soup)
    articles = _descriptions(soup, has_day_title=day is not None)
    # A puzzle's own words must never pass for the site's, so those are read outside it.
    outside = [text for text in soup.strings if _is_outside_articles(text)]
    words = " ".join("".join(outside).split())
    missing = _MISSING_STARS.search(words)
    answers = _earned_answers(soup, articles)
    # The closing star is claimed with a button, and never shows an answer.
    has_last_part = len(articles) == MOST_ARTICLES and (2 in answers or _asks_for_answer(soup))
    if day and has_last_part:
        day = with_last_part(day)
    return Document(
        html=html,
        day=day,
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
    return any(field.get("type") != "hidden" and _is_outside_articles(field) for field in fields)


def _day(soup: bs4.BeautifulSoup) -> Puzzle | None:
    match = _DAY_TITLE.search(words_of(soup.title)) if soup.title else None
    return day_of(int(match[2]), int(match[1])) if match else None


def _descriptions(soup: bs4.BeautifulSoup, *, has_day_title: bool) -> tuple[bs4.Tag, ...]:
    """Return the articles that describe the parts."""
    articles = soup.find_all("article")
    marked = [article for article in articles if has_class(article, "day-desc")]
    if marked:
        return tuple(marked[:MOST_ARTICLES])
    if articles and _reads_like_a_puzzle(words_of(soup), has_day_title=has_day_title):
        return tuple(articles[:MOST_ARTICLES])
    return ()


def _reads_like_a_puzzle(text: str, *, has_day_title: bool) -> bool:
    if _DAY_HEADING.search(text) or _EARNED in text:
        return True
    # The reply to an answer has the day's title and an article too, and a link back.
    return has_day_title and "[Return" not in text


def _title(article: bs4.Tag) -> str:
    """Return the title in a heading such as "--- Day 4: The Title ---"."""
    if article.h2 is None:
        return ""
    heading = words_of(article.h2).removeprefix("---").removesuffix("---").strip()
    return re.sub(r"^Day \d+:", "", heading).strip()


def _is_outside_articles(node: bs4.element.PageElement) -> bool:
    return all(parent.name != "article" for parent in node.parents)


def _earned_answers(soup: bs4.BeautifulSoup, articles: tuple[bs4.Tag, ...]) -> dict[int, str]:
    """Return, by part, the answer that the page shows after that part's article."""
    answers: dict[int, str] = {}
    part = 0
    for tag in soup.find_all(["article", "code"]):
        if any(tag is article for article in articles):
            part += 1
        elif part and _is_earned_answer(tag):
            answers.setdefault(part, tag.get_text().strip())
    return answers


def _is_earned_answer(tag: bs4.Tag) -> bool:
    if tag.name != "code" or not _is_outside_articles(tag) or not tag.get_text().strip():
        return False
    before = tag.previous_element
    return isinstance(before, str) and " ".join(before.split()).endswith(_EARNED)
