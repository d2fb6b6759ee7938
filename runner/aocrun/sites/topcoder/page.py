"""Turn any layout of a statement into the same lines of text.

HTML is split into tags here and not by `html.parser`, on which BeautifulSoup rests: that takes
quadratic time on unclosed tags, and would drop the `<string>` of an unescaped `vector<string>`.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from aocrun.core.errors import AocError

# An unclosed comment or script runs to the end, so that it is scanned only once.
MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | <(?P<raw>script|style)\b.*?(?:</(?P=raw)\s*+>|\Z)
      | <(?P<closing>/?)(?P<tag>[a-z][a-z0-9]*+)(?P<attributes>[\s/][^<>]*+)?>""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
CLASSES = re.compile(r"""\bclass\s*+=\s*+(?:["']([^"']*+)|([\w-]++))""", re.IGNORECASE)
ENTITY = re.compile(r"&#?\w{1,32};?")
BLOCKS = re.compile(
    r"article|blockquote|body|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|pre|section|t[dhr]|table"
)
INLINE = re.compile(
    r"[abcisu]|code|em|font|html|img|samp|span|strong|su[bp]|tbody|thead|tt|type|wbr"
)
# gettc's pages went through Markdown, which makes these of a value's `*` or `_`.
EMPHASIS = re.compile(r"</?(?:em|strong|sup|code)>")
# In the Markdown itself: `## Examples`, "- *Class*: `Pots`", and `<c>[1],<br />2</c>`.
MARKDOWN = re.compile(r"^#+ |^- \*([\w ]+)\*(: )`(.*)`$|^<c>(.*)</c>$")
CONTAINERS = ("table", "ol")
GREED_LABELS = {"definition-name", "prefix"}
GREED_HIDDEN = {"tag", "name", "testcase-annotation", "testcase-comment"}

# The arena indents with no-break spaces, and a wrong encoding turns them into any of these.
# No literal starts or ends with one, since strings are quoted.
SPACERS = " \t\r\f\v?\ufffd\xc2\xca\ufeff\u200b"


class Line(NamedTuple):
    text: str  # never blank, and stripped
    number: int  # in the file
    depth: int = 0  # how many tables and numbered lists hold it


class Flattened(NamedTuple):
    lines: list[Line]
    open_depth: int = 0  # how many of those that hold the last line are never closed


def readings(text: str) -> Iterator[Flattened]:
    """The text read each way, the likelier first: a plain statement may well quote HTML."""
    readers = [read_plain, read_html]
    if text.lstrip("\ufeff \t\n").startswith("<"):
        readers.reverse()
    return (read(text) for read in [*readers, read_markdown])


def read_plain(text: str) -> Flattened:
    rows = enumerate(text.split("\n"), 1)
    return Flattened([Line(tidy(row), number) for number, row in rows if tidy(row)])


def read_markdown(text: str) -> Flattened:
    lines = read_plain(text).lines
    rows = ((line, MARKDOWN.sub(r"\1\2\3\4", line.text).split("<br />")) for line in lines)
    return Flattened([line._replace(text=tidy(x)) for line, row in rows for x in row if tidy(x)])


def read_html(text: str) -> Flattened:
    page = Flattener()
    at = 0
    for markup in MARKUP.finditer(text):
        page.add_text(text[at : markup.start()])
        tag = (markup["tag"] or "").lower()
        unknown = tag and not (BLOCKS.fullmatch(tag) or INLINE.fullmatch(tag))
        if unknown or (page.in_value and EMPHASIS.fullmatch(markup[0])):
            page.add_text(markup[0])
        else:
            if markup["closing"]:
                page.close(tag)
            elif tag:
                page.open(tag, markup["attributes"] or "")
            page.number += markup[0].count("\n")
        at = markup.end()
    page.add_text(text[at:])
    page.end_line()
    return Flattened(page.lines, page.open_depth)


def tidy(text: str) -> str:
    # TopCoder's strings are ASCII, so a no-break space in one stands for a space.
    return text.replace("\xa0", " ").strip(SPACERS).strip()


class Flattener:
    """Collects lines as a browser shows them, with the labels that Greed's style sheet adds."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.number = 1
        self.open_depth = 0
        self.pieces: list[str] = []
        self.first_number = 0  # where the pieces start
        self.depth = 0
        self.in_pre = False
        self.in_label = False
        self.in_value = False
        self.greed = False
        self.test_cases = 0
        self.hidden_tag = ""
        self.hidden_depth = 0

    def add_text(self, text: str) -> None:
        for index, row in enumerate(text.split("\n")):
            if index:
                self.number += 1
                if self.in_pre:
                    self.end_line()
                else:
                    row = " " + row.lstrip()
            if not self.hidden_depth:
                self.add_piece(ENTITY.sub(lambda entity: html.unescape(entity[0]), row))

    def add_piece(self, piece: str) -> None:
        if not self.pieces:
            self.first_number = self.number
        if self.pieces or piece.strip():
            self.pieces.append(piece)

    def end_line(self) -> None:
        for row in "".join(self.pieces).split("\n"):
            if tidy(row):
                self.lines.append(Line(tidy(row), self.first_number, self.depth))
                self.open_depth = self.depth
        self.pieces = []

    def open(self, tag: str, attributes: str) -> None:
        found = CLASSES.search(attributes)
        classes = set((found[1] or found[2] or "").split()) if found else set()
        self.greed |= "definition-name" in classes
        if BLOCKS.fullmatch(tag):
            self.end_line()
        self.depth += tag in CONTAINERS
        self.in_pre |= tag == "pre"
        self.in_value |= tag == "c"
        if self.greed and "testcase" in classes:
            self.hidden_depth = 0  # a tag left open in a note must not hide the next example
            self.add_piece(f"{self.test_cases})")
            self.end_line()
            self.test_cases += 1
        elif self.hidden_depth:
            self.hidden_depth += tag == self.hidden_tag
        elif self.greed and classes & GREED_HIDDEN:
            self.hidden_tag, self.hidden_depth = tag, 1
        elif classes & GREED_LABELS:
            self.in_label = self.greed

    def close(self, tag: str) -> None:
        if self.hidden_depth:
            self.hidden_depth -= tag == self.hidden_tag
        if self.in_label:
            self.add_piece(":")
            self.in_label = False
        if BLOCKS.fullmatch(tag):
            self.end_line()
        if tag in CONTAINERS:
            self.depth = max(self.depth - 1, 0)
            self.open_depth = min(self.open_depth, self.depth)
        self.in_pre &= tag != "pre"
        self.in_value &= tag != "c"


def heading(line: Line) -> str:
    return line.text.strip("#*=: \t").lower()


def unreadable(line: Line, problem: str) -> AocError:
    return AocError(
        f"The TopCoder statement cannot be read at line {line.number}: {problem}.\n"
        "Mend that place, or save the whole statement again."
    )


def quote(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
