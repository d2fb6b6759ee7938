"""A page's examples: from aocd-example-parser's table where it knows the puzzle, else guessed."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import bs4

from aocrun.core.model import PARTS, Example, Expected, Statement
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.guess import candidate_answers, candidate_inputs, guess
from aocrun.sites.advent.page import Page

SOURCE = "the puzzle page"

# Python refuses to convert much longer numbers; as text they compare just the same.
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,3999}")
# Where an example draws a picture that is no letters, the table has a symbol or this word.
_PLACEHOLDER = re.compile(r"CRT|[^A-Za-z0-9]*|.*\n.*", re.DOTALL)


def statement_of(page: Page) -> Statement:
    examples = known_examples(page)
    return Statement(
        page.title, guessed_examples(page) if examples is None else examples, day=page.day
    )


def known_examples(page: Page) -> tuple[Example, ...] | None:
    """What the table locates. None if it does not know the puzzle, or does not fit the page."""
    table = _table()
    if page.day is None or not page.articles or not table or page.day > max(table):
        return None
    if table.get(page.day) == []:
        return ()  # the puzzle is known to have no example
    examples = []
    for located in _located(page, page.day):
        answers = {
            part: expected(answer)
            for part, answer in zip(_parts(page), located.answers, strict=False)
            if answer is not None and not _PLACEHOLDER.fullmatch(answer)
        }
        if answers and located.input_data.strip():
            params = dict(located.extra or {})
            examples.append(Example(str(located.input_data), answers, params=params, source=SOURCE))
    return _merged(examples) or None


def guessed_examples(page: Page) -> tuple[Example, ...]:
    return _merged(
        Example(found.text, {part: expected(found.answer)}, source=SOURCE, guessed=True)
        for part in _parts(page)
        if (found := guess(page.articles, part))
    )


def choices(page: Page, part: int) -> tuple[list[str], list[str]]:
    """The inputs and the answers that a user could pick for a part, the likeliest first."""
    if part not in _parts(page):
        return [], []
    chosen = [example for example in statement_of(page).examples if part in example.answers]
    inputs = [example.text for example in chosen]
    for article in reversed(page.articles[:part]):
        inputs += candidate_inputs(article)
    answers = [str(example.answers[part]) for example in chosen]
    answers += candidate_answers(page.articles[part - 1])
    return list(dict.fromkeys(inputs)), list(dict.fromkeys(answers))


def expected(answer: str) -> Expected:
    """A number where nothing is lost by it: `012` stays text."""
    return int(answer) if _WHOLE.fullmatch(answer) else str(answer)


def _parts(page: Page) -> tuple[int, ...]:
    """The unlocked parts that are puzzles: the last day's second article is an epilogue."""
    unlocked = PARTS[: len(page.articles)]
    return unlocked[:1] if page.day and page.day.is_last else unlocked


def _merged(examples: Iterable[Example]) -> tuple[Example, ...]:
    """Join the examples that give the same input to different parts."""
    merged: list[Example] = []
    for example in examples:
        for index, other in enumerate(merged):
            answers = {**example.answers, **other.answers}
            agree = example.answers.items() <= answers.items()
            if agree and (other.text, other.params) == (example.text, example.params):
                merged[index] = other._replace(answers=answers)
                break
        else:
            merged.append(example)
    return tuple(merged)


@cache
def _table() -> dict[Day, list[Any]]:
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
        Day(int(match[1]), int(match[2])): locations
        for key, locations in entries.items()
        if (match := re.fullmatch(r"(\d{4})/(\d\d)", key))
    }


def _located(page: Page, day: Day) -> list[Any]:
    from aocrun.sites.transport import load_library

    load_library()
    from aocd.examples import Page as TablePage
    from aocd_example_parser import reference

    # Not `from_raw`: it would parse the page again, without our limits or our tolerance.
    first = page.articles[0]
    second = page.articles[1] if len(page.articles) > 1 else None
    soup = next(tag for tag in first.parents if isinstance(tag, bs4.BeautifulSoup))
    raw_second = str(second) if second else None
    table_page = TablePage(page.html, soup, *day, first, second, str(first), raw_second)
    try:
        return list(reference(table_page, []))
    except (AttributeError, TypeError):  # a location held something other than text
        return []
