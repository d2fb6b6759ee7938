"""Turns any layout of a statement into the same lines of text: plain, HTML or Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import bs4

from aocrun.core.errors import AocError
from aocrun.sites.markup import parse

BLOCK_TAGS = re.compile(
    r"article|blockquote|body|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|pre|section|t[dhr]|table"
)
OTHER_TAGS = (
    r"[abcisu]|code|em|font|html|img|samp|script|span|strong|style|su[bp]|tbody|thead|tt|type|wbr"
)
# Statements often leave `vector<string>` or `a<b` unescaped, and a parser would drop those.
LESS_THAN_SIGN = re.compile(
    rf"<(?!!--|/?(?:{BLOCK_TAGS.pattern}|{OTHER_TAGS})(?:[\s/][^<>]*+)?>)", re.IGNORECASE
)
# It is put after a page, to see which tables the page has left open.
END_MARK = "(the end of the file)"

# gettc's pages went through Markdown, which makes these of a value's `*` or `_`.
EMPHASIS_TAGS = ["em", "strong", "sup", "code"]
EMPHASIS_MARK = "<em>"
MARKDOWN = re.compile(
    r"""^\#+[ ]                            # ## Examples
      | ^-[ ]\*([\w ]+)\*(:[ ])`(.*)`$     # - *Class*: `Pots`
      | ^<c>(.*)</c>$                      # <c>[1],<br />2</c>""",
    re.VERBOSE,
)

# The arena indents with no-break spaces, and a wrong encoding turns them into any of these.
# No literal starts or ends with one, since strings are quoted.
SPACERS = " \t\r\f\v?\ufffd\xc2\xca\ufeff\u200b"


class PageLine(NamedTuple):
    text: str  # never blank, and stripped
    number: int  # in the file
    depth: int = 0  # how many tables and numbered lists hold it


class Flattened(NamedTuple):
    lines: list[PageLine]
    open_depth: int = 0  # how many tables and numbered lists are never closed


def readings(text: str) -> Iterator[Flattened]:
    """Yield the text read each way, the likelier first: a plain statement may well quote HTML."""
    if text.lstrip("\ufeff \t\n").startswith("<"):
        yield read_html(text)
        yield read_plain(text)
    else:
        yield read_plain(text)
        yield read_html(text)
    yield read_markdown(text)


def read_plain(text: str) -> Flattened:
    rows = enumerate(text.split("\n"), 1)
    return Flattened([PageLine(tidy(row), number) for number, row in rows if tidy(row)])


def read_markdown(text: str) -> Flattened:
    lines = []
    for line in read_plain(text).lines:
        rows = MARKDOWN.sub(r"\1\2\3\4", line.text).split("<br />")
        lines += [PageLine(tidy(row), line.number) for row in rows if tidy(row)]
    return Flattened(lines)


def read_html(text: str) -> Flattened:
    soup = parse(LESS_THAN_SIGN.sub("&lt;", text) + f"<p>{END_MARK}</p>")
    if soup.find(class_="definition-name"):
        apply_greed_style(soup)
    for gettc_value in soup.find_all("c"):
        for tag in gettc_value.find_all(EMPHASIS_TAGS):
            tag.insert(0, EMPHASIS_MARK)
    collector = LineCollector()
    collector.add_tag(soup, depth=0, verbatim=False)
    lines = collector.lines
    open_depth = lines[-1].depth if lines else 0
    return Flattened([line for line in lines if line.text != END_MARK], open_depth)


def apply_greed_style(soup: bs4.BeautifulSoup) -> None:
    """Add the colons and numbers that Greed's style sheet shows, and drop captions and notes."""
    for label in soup.find_all(class_=["definition-name", "prefix"]):
        label.append(":")
    for number, example in enumerate(soup.find_all(class_="testcase")):
        example.insert(0, f"{number})", soup.new_tag("br"))
    for caption in soup.find_all(class_=["tag", "name", "testcase-annotation", "testcase-comment"]):
        caption.extract()


class LineCollector:
    """Collects a page's lines as a browser breaks them."""

    def __init__(self) -> None:
        self.lines: list[PageLine] = []
        self.pending = ""  # the text of the unfinished line
        self.first_number = 1  # the line of the file on which that text starts
        self.number = 1  # the line of the file that has been reached

    def add_tag(self, tag: bs4.Tag, depth: int, *, verbatim: bool) -> None:
        is_block = BLOCK_TAGS.fullmatch(tag.name)
        if is_block:
            self.end_line(depth)
        if tag.name in ("table", "ol"):
            depth += 1
        if tag.name == "pre":
            verbatim = True
        self.number = tag.sourceline or self.number
        for child in tag.children:
            if isinstance(child, bs4.Tag):
                self.add_tag(child, depth, verbatim=verbatim)
            else:
                self.add_text(str(child), depth, verbatim=verbatim)
        if is_block:
            self.end_line(depth)

    def add_text(self, text: str, depth: int, *, verbatim: bool) -> None:
        first_row, *other_rows = text.split("\n")
        self.add_piece(first_row)
        for row in other_rows:
            self.number += 1
            if verbatim:
                self.end_line(depth)
                self.add_piece(row)
            else:
                self.add_piece(" " + row.lstrip())

    def add_piece(self, piece: str) -> None:
        if self.pending:
            self.pending += piece
        else:
            self.pending = piece.lstrip()
            self.first_number = self.number

    def end_line(self, depth: int) -> None:
        if text := tidy(self.pending):
            self.lines.append(PageLine(text, self.first_number, depth))
        self.pending = ""


def tidy(text: str) -> str:
    # TopCoder's strings are ASCII, so a no-break space in one stands for a space.
    return text.replace("\xa0", " ").strip(SPACERS).strip()


def as_heading(line: PageLine) -> str:
    """Return the line in lower case, without the signs that may decorate a heading."""
    return line.text.strip("#*=: \t").lower()


def unreadable(line: PageLine, problem: str) -> AocError:
    return AocError(
        f"The TopCoder statement cannot be read at line {line.number}: {problem}.\n"
        "Mend that place, or save the whole statement again."
    )


def quote(value: object) -> str:
    """Return the value's repr, cut to fit in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
