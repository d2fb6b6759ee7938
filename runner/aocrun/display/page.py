"""Shows a puzzle's page, and lets the user choose examples from its blocks and values."""

from rich.padding import Padding
from rich.text import Text

from aocrun.display.fitting import console, literal
from aocrun.display.terminal import SCREEN, verbatim
from aocrun.sites.interface import Mark, Page, Paragraph

STYLES: dict[Mark, str] = {
    "emphasis": "bold",
    "code": "cyan",
    "link": "underline",
    "heading": "bold green",
}
WIDEST = 100


def show_page(page: Page, first: int = 1) -> None:
    SCREEN.clear()
    for part, paragraphs in enumerate(page.texts[first - 1 :], first):
        for paragraph in paragraphs:
            show_paragraph(paragraph)
        if part in page.answers:
            verbatim(f"★ Your answer was {page.answers[part]}\n", "yellow")


def show_paragraph(paragraph: Paragraph) -> None:
    text = Text()
    for words, marks in paragraph.spans:
        text.append(literal(words), " ".join(STYLES[mark] for mark in marks))
    if paragraph.verbatim:  # unindented and unwrapped, so that it can be copied
        text.remove_suffix("\n")
        console().print(text, soft_wrap=True)
    else:
        margins = (0, 0, 0, min(2 * paragraph.depth, 20))
        indented = Padding(text, margins, expand=False) if paragraph.depth else text
        console().print(indented, width=min(console().width, WIDEST))
