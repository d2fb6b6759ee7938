"""Renders a puzzle's page in the terminal."""

import re

import bs4
from rich.padding import Padding
from rich.text import Text

from aocrun.display.terminal import SCREEN, console, literal, verbatim
from aocrun.sites.advent.page import Page

STYLES = {"em": "bold", "code": "cyan", "a": "underline", "h2": "bold green"}
BLOCKS = ("p", "pre", "ul", "ol", "li", "h2", "div", "blockquote")
WIDEST = 100


def show_page(page: Page, parts: tuple[int, ...] = (1, 2)) -> None:
    SCREEN.clear()
    for part, article in enumerate(page.articles, 1):
        if part in parts:
            show_blocks(article, 0)
            if part in page.answers:
                verbatim(f"★ Your answer was {page.answers[part]}\n", "yellow")


def show_blocks(parent: bs4.Tag, depth: int) -> None:
    pending = Text("• " if parent.name == "li" else "")
    for node in parent.children:
        if not (isinstance(node, bs4.Tag) and node.name in BLOCKS):
            pending += inline(node, STYLES.get(parent.name, ""), flow=True)
            continue
        show_paragraph(pending, depth)
        pending = Text()
        if node.name == "pre":  # unindented and unwrapped, so that it can be copied
            text = inline(node, "", flow=False)
            text.remove_suffix("\n")
            console().print(text, soft_wrap=True)
        else:
            show_blocks(node, depth + (node.name == "li"))
        if depth == 0 and node.name not in ("li", "div"):
            console().print()
    show_paragraph(pending, depth)


def show_paragraph(text: Text, depth: int) -> None:
    if text.plain.strip():
        indented = Padding(text, (0, 0, 0, min(2 * depth, 20)), expand=False) if depth else text
        console().print(indented, width=min(console().width, WIDEST))


def inline(node: bs4.element.PageElement, style: str, *, flow: bool) -> Text:
    if not isinstance(node, bs4.Tag):
        words = literal(str(node))
        return Text(re.sub(r"\s+", " ", words) if flow else words, style)
    if node.name == "br":
        return Text("\n")
    style = f"{style} {STYLES.get(node.name, '')}".strip()
    return Text().join(inline(child, style, flow=flow) for child in node.children)
