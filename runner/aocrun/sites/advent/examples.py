"""A page's examples: from aocd-example-parser's table where it knows the puzzle, else guessed."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import bs4

from aocrun.core.answers import as_expected
from aocrun.core.model import PAGE_SOURCE, Candidates, Example, Puzzle, Statement
from aocrun.sites.advent.calendar import id_of
from aocrun.sites.advent.guess import candidate_answers, candidate_inputs, guess
from aocrun.sites.advent.page import Document
from aocrun.sites.markup import words_of

# Where an example draws a picture that is no letters, the table has a symbol or this word.
_PLACEHOLDER = re.compile(r"CRT|[^A-Za-z0-9]*|.*\n.*", re.DOTALL)


def statement_of(page: Document) -> Statement:
    known, guesses = known_examples(page), (guess(page.articles, part) for part in _parts(page))
    examples = _merged(filter(None, guesses)) if known is None else known
    candidates = {part: _candidates(page, part, examples) for part in _parts(page)}
    return Statement(page.title, examples, puzzle=page.day, candidates=candidates)


def known_examples(page: Document) -> tuple[Example, ...] | None:
    """What the table locates. None if it does not know the puzzle, or does not fit the page."""
    table = _table()
    if page.day is None or not page.articles or not table or page.day.id > max(table):
        return None
    if table.get(page.day.id) == []:
        return ()  # the puzzle is known to have no example
    examples = []
    for located in _located(page, page.day):
        answers = {
            part: as_expected(answer)
            for part, answer in zip(_parts(page), located.answers, strict=False)
            if answer is not None and not _PLACEHOLDER.fullmatch(answer)
        }
        if answers and located.input_data.strip():
            params = dict(located.extra or {})
            examples.append(
                Example(str(located.input_data), answers, params=params, source=PAGE_SOURCE)
            )
    return _merged(examples) or None


def _candidates(page: Document, part: int, examples: Iterable[Example]) -> Candidates:
    chosen = [example for example in examples if part in example.answers]
    inputs = [example.text for example in chosen]
    for article in reversed(page.articles[:part]):
        inputs += candidate_inputs(article)
    answers = [str(example.answers[part]) for example in chosen]
    answers += candidate_answers(page.articles[part - 1])
    prose = " ".join(map(words_of, page.articles[:part]))
    return Candidates(list(dict.fromkeys(inputs)), list(dict.fromkeys(answers)), prose)


def _parts(page: Document) -> tuple[int, ...]:
    """The unlocked parts that are puzzles: the last day's second article is an epilogue."""
    return (page.day.parts if page.day else (1, 2))[: len(page.articles)]


def _merged(examples: Iterable[Example]) -> tuple[Example, ...]:
    """Join the examples that give the same input to different parts."""
    merged: dict[tuple[str, str], Example] = {}
    for example in examples:
        first = merged.get(key := (example.text, repr(example.params)), example)
        merged[key] = first._replace(answers={**first.answers, **example.answers})
    return tuple(merged.values())


@cache
def _table() -> dict[str, list[Any]]:
    """The days that need more than the default locations.

    It is read as a file because importing its package loads aocd, which a new puzzle never needs.
    """
    spec = find_spec("aocd_example_parser")
    try:
        path = Path(spec.origin).with_name("examples.json") if spec and spec.origin else None
        entries = json.loads(path.read_bytes()) if path else {}
    except (OSError, ValueError):
        return {}
    return {
        id_of(int(match[1]), int(match[2])): locations
        for key, locations in entries.items()
        if (match := re.fullmatch(r"(\d{4})/(\d\d)", key))
    }


def _located(page: Document, day: Puzzle) -> list[Any]:
    from aocrun.sites.advent.connection import load_library

    load_library()
    from aocd.examples import Page as TablePage
    from aocd_example_parser import reference

    # Not `from_raw`: it would parse the page again, without our limits or our tolerance.
    first, second = page.articles[0], page.articles[1] if len(page.articles) > 1 else None
    soup = next(tag for tag in first.parents if isinstance(tag, bs4.BeautifulSoup))
    raw = str(first), str(second) if second else None
    table_page = TablePage(page.html, soup, day.event, day.number, first, second, *raw)
    try:
        return list(reference(table_page, []))
    except (AttributeError, TypeError):  # a location held something other than text
        return []
