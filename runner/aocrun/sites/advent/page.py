"""Reads a puzzle's page, as the site sends it or as a browser saved it."""

import re
import warnings
from typing import NamedTuple

import bs4

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS
from aocrun.sites.advent.calendar import Day

MAX_CHARACTERS = 4_000_000
MAX_TAGS = 20_000
MAX_DEPTH = 100

_DAY_TITLE = re.compile(r"\bDay\s+(\d{1,2})\s+-\s+Advent\s+of\s+Code\s+(\d{4})\b")
_DAY_HEADING = re.compile(r"---\s{0,9}Day\s+\d{1,2}:")
_EARNED = "Your puzzle answer was"
_MARKUP = re.compile(
    r"""(?P<unseen> <!--.*?(?:-->|\Z) | <!doctype[^<>]*+>
                  | <(?P<name>script|style)\b.*?(?:</(?P=name)\s*+>|\Z) )
      | (?P<opening></?[a-z][a-z0-9-]*+)
        (?: =\s*+"[^"]*+" | =\s*+'[^']*+' | [^<>] )*+ (?P<closed>>)?
      | < | &\#(?!\d{1,7};|x[0-9a-f]{1,6};)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE | re.ASCII,
)
_ATTRIBUTES = re.compile(
    r"""(?: \s++ [\w:.-]++ (?: \s*+=\s*+ (?: "[^"]*+" | '[^']*+' | [^\s"'=>]++ ) )? )*+ \s*+/?>""",
    re.VERBOSE | re.ASCII,
)


class Page(NamedTuple):
    html: str
    day: Day | None
    title: str
    articles: tuple[bs4.Tag, ...]  # one for each unlocked part; none if this is no puzzle page
    answers: dict[int, str]  # those that the account has earned, by part
    logged_out: bool
    complete: bool


def is_page(text: str) -> bool:
    """Whether a file looks like a saved puzzle page, judged without parsing it."""
    if not re.search(r"<article\b", text, re.IGNORECASE):
        return False
    return "day-desc" in text or any(sign.search(text) for sign in (_DAY_TITLE, _DAY_HEADING))


def read_page(html: str) -> Page:
    """Read any text. Only one past the limits above is refused."""
    soup = _parse(html)
    day = _day(soup)
    articles = _descriptions(soup, titled=day is not None)
    # A puzzle's own words must never pass for the site's, so those are read outside it.
    outside = [text for text in soup.strings if _is_outside(text)]
    words = " ".join("".join(outside).split())
    return Page(
        html=html,
        day=day,
        title=_title(articles[0]) if articles else "",
        articles=articles,
        answers=_earned(soup, articles),
        logged_out="[Log In]" in words,
        complete="Both parts of this puzzle are complete" in words,
    )


def words_of(tag: bs4.Tag) -> str:
    """A tag's text on one line."""
    return " ".join(tag.get_text().split())


class _BoundedSoup(bs4.BeautifulSoup):
    """Stops at the depth limit while parsing, since building a deep tree takes quadratic time."""

    def pushTag(self, tag: bs4.Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise _past_limit(f"tags nested more than {MAX_DEPTH} deep")
        super().pushTag(tag)


def _parse(html: str) -> bs4.BeautifulSoup:
    if len(html) > MAX_CHARACTERS:
        raise _past_limit(f"more than {MAX_CHARACTERS:,} characters")
    markup = _MARKUP.sub(_defused, re.sub(r"\r\n?", "\n", html))
    if markup.count("<") > MAX_TAGS:
        raise _past_limit(f"more than {MAX_TAGS:,} tags")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns of text that looks like a file name or XML
        # A lone surrogate makes the library raise, and could not be written to a file later.
        return _BoundedSoup(markup.encode(errors="replace").decode(), "html.parser")


def _defused(match: re.Match[str]) -> str:
    """Leave only sound markup: html.parser raises on some that is not, or takes minutes."""
    if match["unseen"]:
        return ""
    if not match["closed"]:
        return match[0].replace("&", "&amp;").replace("<", "&lt;")
    sound = _ATTRIBUTES.fullmatch(match[0], len(match["opening"]))
    return match[0] if sound else match["opening"] + ">"


def _past_limit(excess: str) -> AocError:
    return AocError(
        f"The page has {excess}, which no puzzle page has. "
        "Save the puzzle's page again, as HTML only."
    )


def _day(soup: bs4.BeautifulSoup) -> Day | None:
    match = _DAY_TITLE.search(words_of(soup.title)) if soup.title else None
    day = Day(int(match[2]), int(match[1])) if match else None
    return day if day and day.exists else None


def _descriptions(soup: bs4.BeautifulSoup, titled: bool) -> tuple[bs4.Tag, ...]:
    articles = soup.find_all("article")
    marked = [tag for tag in articles if "day-desc" in tag.get_attribute_list("class")]
    if marked or not articles:
        return tuple(marked[: len(PARTS)])
    text = words_of(soup)
    # The reply to an answer has the day's title and an article too.
    is_puzzle = _DAY_HEADING.search(text) or _EARNED in text or (titled and "[Return" not in text)
    return tuple(articles[: len(PARTS)]) if is_puzzle else ()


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
