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
# Python counts some control characters as whitespace. They are left for the display to show.
WHITESPACE = re.compile(r"[^\S\x0b-\x1f\x85]+")
# What a browser does not show: comments and declarations, scripts, and style sheets.
UNSEEN = (bs4.element.PreformattedString, bs4.element.Script, bs4.element.Stylesheet)
Span = tuple[str, tuple[Mark, ...]]


def parse(html: str) -> bs4.BeautifulSoup:
    """Return the tree of what a browser would show, or refuse a page that is past the limits."""
    if len(html) > MAX_CHARACTERS:
        raise _refusal(f"more than {MAX_CHARACTERS:,} characters")
    if html.count("<") > MAX_TAGS:
        raise _refusal(f"more than {MAX_TAGS:,} tags")
    html = re.sub(r"\r\n?", "\n", html)
    # A lone surrogate makes the library raise, and could not be written to a file later.
    html = html.encode(errors="replace").decode()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it warns of text that looks like a file name or XML
            soup = _BoundedSoup(html, "html.parser")
    except (bs4.ParserRejectedMarkup, ValueError):
        raise _refusal("markup that cannot be read") from None
    for node in list(soup.descendants):
        if isinstance(node, UNSEEN):
            node.extract()
    return soup


class _BoundedSoup(bs4.BeautifulSoup):
    """Stops at the depth limit while parsing, since building a deep tree takes quadratic time."""

    def pushTag(self, tag: bs4.Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise _refusal(f"tags nested more than {MAX_DEPTH} deep")
        super().pushTag(tag)


def _refusal(fault: str) -> AocError:
    return AocError(
        f"The page has {fault}, which no puzzle page has. "
        "Save the puzzle's page again, as HTML only."
    )


def words_of(tag: bs4.Tag) -> str:
    """Return a tag's text on one line."""
    return " ".join(tag.get_text().split())


def has_class(tag: bs4.Tag, name: str) -> bool:
    return name in tag.get_attribute_list("class")


def paragraphs(parent: bs4.Tag, depth: int = 0) -> Iterator[Paragraph]:
    """Yield the paragraphs in a tag, which lies inside `depth` list items."""
    pending: list[Span] = []  # the text since the last block
    if parent.name == "li":
        pending.append(("• ", ()))
    for node in parent.children:
        if isinstance(node, bs4.Tag) and node.name in BLOCKS:
            yield from _unless_blank(pending, depth)
            pending = []
            yield from _block_paragraphs(node, depth)
        else:
            pending += _spans(node, _marks(parent), verbatim=False)
    yield from _unless_blank(pending, depth)


def _block_paragraphs(block: bs4.Tag, depth: int) -> Iterator[Paragraph]:
    if block.name == "pre":
        yield Paragraph(tuple(_spans(block, (), verbatim=True)), verbatim=True)
    elif block.name == "li":
        yield from paragraphs(block, depth + 1)
    else:
        yield from paragraphs(block, depth)
    if depth == 0 and block.name not in ("li", "div"):
        yield Paragraph()  # a blank line


def _unless_blank(spans: list[Span], depth: int) -> Iterator[Paragraph]:
    """Yield the spans as one paragraph, if they hold any text."""
    kept: list[Span] = []
    for text, marks in spans:
        # As in a browser, a space at the start of a line or after another is dropped.
        if not kept or kept[-1][0].endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            kept.append((text, marks))
    if any(text.strip() for text, _ in kept):
        yield Paragraph(tuple(kept), depth)


def _marks(tag: bs4.Tag) -> tuple[Mark, ...]:
    return (MARKS[tag.name],) if tag.name in MARKS else ()


def _spans(
    node: bs4.element.PageElement, marks: tuple[Mark, ...], *, verbatim: bool
) -> Iterator[Span]:
    """Yield each piece of text in a node, with the marks of the tags around it."""
    if not isinstance(node, bs4.Tag):
        text = str(node) if verbatim else WHITESPACE.sub(" ", str(node))
        yield text, marks
    elif node.name == "br":
        yield "\n", ()
    else:
        for child in node.children:
            yield from _spans(child, marks + _marks(node), verbatim=verbatim)
