"""Reads a saved description of a puzzle, from whichever site it is."""

from pathlib import Path

from bs4.dammit import UnicodeDammit

from aocrun.core.errors import AocError
from aocrun.core.model import Statement
from aocrun.files.text import plain_lines, read_bytes, shown
from aocrun.sites.advent.examples import statement_of
from aocrun.sites.advent.page import is_page, read_document
from aocrun.sites.topcoder.statement import read_statement


def read_saved(path: Path) -> Statement:
    """Return the statement in a saved file, or raise an AocError that names the file."""
    # TopCoder's arena and old pages are not UTF-8.
    markup = UnicodeDammit(read_bytes(path), user_encodings=["utf-8", "cp1252"]).unicode_markup
    text = plain_lines(markup or "", shown(path))
    try:
        statement = read_advent_page(text) if is_page(text) else read_statement(text)
    except AocError as error:
        raise AocError(f"{shown(path)}: {error}") from None
    if statement is None:
        raise AocError(
            f"{shown(path)} is neither an Advent of Code page nor a TopCoder statement.\n"
            "Save the puzzle's page as HTML, or the whole statement as HTML or text."
        )
    return statement


def read_advent_page(html: str) -> Statement:
    document = read_document(html)
    if not document.articles:
        raise AocError("It holds no puzzle. Save the puzzle's own page, as HTML.")
    return statement_of(document)
