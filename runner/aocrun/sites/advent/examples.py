"""Finds a page's examples by aocd-example-parser's table, or guesses them where that is silent."""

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
    examples = known_examples(page)
    paired = set()
    if examples is None:
        guesses = []
        for part in _parts(page):
            if found := guess(page.articles, part):
                guesses.append(found.example)
                if found.is_paired:
                    paired.add(part)
        examples = _merged(guesses)
    candidates = {part: _candidates(page, part, examples) for part in _parts(page)}
    return Statement(page.title, examples, puzzle=page.day, candidates=candidates, paired=paired)


def known_examples(page: Document) -> tuple[Example, ...] | None:
    """Return what the table locates, or None if it does not know the puzzle or fit the page."""
    if page.day is None or not page.articles:
        return None
    table = _table()
    if not table or page.day.id > max(table):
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
        text = str(located.input_data)
        if answers and text.strip():
            params = dict(located.extra or {})
            examples.append(Example(text, answers, params=params, source=PAGE_SOURCE))
    return _merged(examples) or None


def _candidates(page: Document, part: int, examples: Iterable[Example]) -> Candidates:
    """Return what else could be the part's input and answer, the chosen ones first."""
    chosen = [example for example in examples if part in example.answers]
    inputs = [example.text for example in chosen]
    for article in reversed(page.articles[:part]):
        inputs += candidate_inputs(article)
    answers = [str(example.answers[part]) for example in chosen]
    answers += candidate_answers(page.articles[part - 1])
    prose = " ".join(map(words_of, page.articles[:part]))
    return Candidates(list(dict.fromkeys(inputs)), list(dict.fromkeys(answers)), prose)


def _parts(page: Document) -> tuple[int, ...]:
    """Return the unlocked parts that are puzzles: the last day's second article is an epilogue."""
    parts = page.day.parts if page.day else (1, 2)
    return parts[: len(page.articles)]


def _merged(examples: Iterable[Example]) -> tuple[Example, ...]:
    """Join the examples that give the same input to different parts."""
    merged: dict[tuple[str, str], Example] = {}
    for example in examples:
        key = (example.text, repr(example.params))
        first = merged.get(key, example)
        merged[key] = first._replace(answers={**first.answers, **example.answers})
    return tuple(merged.values())


@cache
def _table() -> dict[str, list[Any]]:
    """Return, by id, the days that need more than the default locations.

    It is read as a file because importing its package loads aocd, which a new puzzle never needs.
    """
    spec = find_spec("aocd_example_parser")
    if spec is None or spec.origin is None:
        return {}
    try:
        entries = json.loads(Path(spec.origin).with_name("examples.json").read_bytes())
    except (OSError, ValueError):
        return {}
    table = {}
    for key, locations in entries.items():
        if date := re.fullmatch(r"(\d{4})/(\d\d)", key):
            table[id_of(int(date[1]), int(date[2]))] = locations
    return table


def _located(page: Document, day: Puzzle) -> list[Any]:
    """Return the library's examples: what stands at the table's locations in this page."""
    from aocrun.sites.advent.connection import load_library

    load_library()
    from aocd.examples import Page as TablePage
    from aocd_example_parser import reference

    # Not `from_raw`: it would parse the page again, without our limits.
    first = page.articles[0]
    second = page.articles[1] if len(page.articles) > 1 else None
    soup = next(tag for tag in first.parents if isinstance(tag, bs4.BeautifulSoup))
    table_page = TablePage(
        raw_html=page.html,
        soup=soup,
        year=day.event,
        day=day.number,
        article_a=first,
        article_b=second,
        a_raw=str(first),
        b_raw=str(second) if second else None,
    )
    try:
        return list(reference(table_page, []))
    except (AttributeError, TypeError):  # a location held something other than text
        return []
