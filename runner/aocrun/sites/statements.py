"""Reads a saved description of a puzzle, from whichever site it is."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Statement
from aocrun.files.text import read_text, shown
from aocrun.sites.advent.examples import statement_of
from aocrun.sites.advent.page import Page, is_page, read_page
from aocrun.sites.topcoder.statement import is_statement, read_statement


class Site(NamedTuple):
    recognises: Callable[[str], bool]
    read: Callable[[str], Statement]


def whole_page(text: str) -> Page:
    page = read_page(text)
    if not page.articles:
        raise AocError("It holds no puzzle. Save the puzzle's own page, as HTML.")
    return page


SITES = (
    Site(is_page, lambda text: statement_of(whole_page(text))),
    Site(is_statement, read_statement),
)


def saved_text(path: Path) -> str:
    return read_text(path, fallback="cp1252")  # TopCoder's arena and old pages are not UTF-8


def read_saved(path: Path) -> Statement:
    text = saved_text(path)
    for site in SITES:
        if site.recognises(text):
            try:
                return site.read(text)
            except AocError as error:
                raise AocError(f"{shown(path)}: {error}") from None
    raise AocError(
        f"{shown(path)} is neither an Advent of Code page nor a TopCoder statement.\n"
        "Save the puzzle's page as HTML, or the whole statement as HTML or text."
    )
