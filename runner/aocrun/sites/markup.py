"""Parses a site's HTML within limits, and turns it into plain paragraphs."""

import re
import warnings
from collections.abc import Iterator

import bs4

from aocrun.core.errors import AocError
from aocrun.sites.interface import Mark, Paragraph

MAX_CHARACTERS = 4_000_000
MAX_TAGS = 20_000
MAX_DEPTH = 100

MARKS: dict[str, Mark] = {"em": "emphasis", "code": "code", "a": "link", "h2": "heading"}
BLOCKS = ("p", "pre", "ul", "ol", "li", "h2", "div", "blockquote")
Span = tuple[str, tuple[Mark, ...]]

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


def words_of(tag: bs4.Tag) -> str:
    """A tag's text on one line."""
    return " ".join(tag.get_text().split())


class _BoundedSoup(bs4.BeautifulSoup):
    """Stops at the depth limit while parsing, since building a deep tree takes quadratic time."""

    def pushTag(self, tag: bs4.Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise _past_limit(f"tags nested more than {MAX_DEPTH} deep")
        super().pushTag(tag)


def parse(html: str) -> bs4.BeautifulSoup:
    """Read any text. Only one past the limits above is refused."""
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


def paragraphs(parent: bs4.Tag, depth: int = 0) -> Iterator[Paragraph]:
    pending: list[Span] = [("• ", ())] if parent.name == "li" else []
    for node in parent.children:
        if not (isinstance(node, bs4.Tag) and node.name in BLOCKS):
            pending += _spans(node, _marks(parent), flow=True)
            continue
        yield from _unless_blank(pending, depth)
        pending = []
        if node.name == "pre":
            yield Paragraph(tuple(_spans(node, (), flow=False)), verbatim=True)
        else:
            yield from paragraphs(node, depth + (node.name == "li"))
        if depth == 0 and node.name not in ("li", "div"):
            yield Paragraph()
    yield from _unless_blank(pending, depth)


def _unless_blank(spans: list[Span], depth: int) -> list[Paragraph]:
    """As in a browser, a space at the start of a line or after another is dropped."""
    kept: list[Span] = []
    for text, marks in spans:
        is_spaced = not kept or kept[-1][0].endswith((" ", "\n"))
        if text := text.lstrip(" ") if is_spaced else text:
            kept.append((text, marks))
    return [Paragraph(tuple(kept), depth)] if any(text.strip() for text, _ in kept) else []


def _marks(tag: bs4.Tag) -> tuple[Mark, ...]:
    return (MARKS[tag.name],) if tag.name in MARKS else ()


def _spans(node: bs4.element.PageElement, marks: tuple[Mark, ...], *, flow: bool) -> Iterator[Span]:
    if not isinstance(node, bs4.Tag):
        yield re.sub(r"[^\S\x0b-\x1f\x85]+", " ", str(node)) if flow else str(node), marks
    elif node.name == "br":
        yield "\n", ()
    else:
        for child in node.children:
            yield from _spans(child, marks + _marks(node), flow=flow)
