"""Shows a puzzle's page."""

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
WIDEST_PROSE = 100
DEEPEST_INDENT = 20


def show_page(page: Page, first: int = 1) -> None:
    """Show each part's text from part `first` on, with the answer that the site accepted."""
    SCREEN.clear()
    for part, paragraphs in enumerate(page.texts[first - 1 :], first):
        for paragraph in paragraphs:
            show_paragraph(paragraph)
        if part in page.answers:
            verbatim(f"★ Your answer was {page.answers[part]}\n", "yellow")


def show_paragraph(paragraph: Paragraph) -> None:
    text = Text()
    for words, marks in paragraph.spans:
        style = " ".join(STYLES[mark] for mark in marks)
        text.append(literal(words), style)

    width = min(console().width, WIDEST_PROSE)
    if paragraph.verbatim:  # unindented and unwrapped, so that it can be copied
        text.remove_suffix("\n")
        console().print(text, soft_wrap=True)
    elif paragraph.depth:
        indent = min(2 * paragraph.depth, DEEPEST_INDENT)
        console().print(Padding.indent(text, indent), width=width)
    else:
        console().print(text, width=width)
