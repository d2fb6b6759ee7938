"""Reads a solution's example file."""

from pathlib import Path
from typing import Any

from aocrun.errors import AocError
from aocrun.model import PARTS, Example, Solution
from aocrun.workspace.formats import check_keys, check_type, read_toml
from aocrun.workspace.text import read_text, shown

KEYS = ("name", "input", "input_file", "part1", "part2", "source", "params", "guessed")
ANSWER_TYPES = (int, float, str, list)


def read_examples(solution: Solution) -> list[Example]:
    path = solution.examples_path
    document = read_toml(path)
    if not document:
        return []
    check_keys(document, ("format", "example"), shown(path))
    tables = document["example"]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise AocError(f"{shown(path)}: start each `example` with [[example]], in double brackets.")
    return [read_example(table, number, path) for number, table in enumerate(tables, 1)]


def read_example(table: dict[str, Any], number: int, path: Path) -> Example:
    place = f"{shown(path)}, example {number}"
    check_keys(table, KEYS, place)
    text = check_type(table, "input", (str,), place)
    file_name = check_type(table, "input_file", (str,), place)
    if (text is None) == (file_name is None):
        raise AocError(f"{place}: give either `input` or `input_file`, and not both.")
    file = None if file_name is None else path.parent / file_name
    if file is not None:
        try:
            text = read_text(file)
        except AocError as error:
            raise AocError(f"{place}, `input_file`: {error}") from None
    answers = {
        part: check_type(table, f"part{part}", ANSWER_TYPES, place)
        for part in PARTS
        if f"part{part}" in table
    }
    for part, answer in answers.items():
        if not is_answer(answer):
            raise AocError(f"{place}: the array `part{part}` may hold numbers, strings and arrays.")
    return Example(
        text=text.rstrip("\n"),
        answers=answers,
        name=check_type(table, "name", (str,), place),
        params=check_type(table, "params", (dict,), place) or {},
        source=check_type(table, "source", (str,), place),
        guessed=bool(check_type(table, "guessed", (bool,), place)),
        number=number,
        file=file,
    )


def is_answer(value: object) -> bool:
    return all(map(is_answer, value)) if isinstance(value, list) else type(value) in ANSWER_TYPES


def picked(examples: list[Example], wanted: str | None) -> list[Example]:
    """The examples that `-k` names: by number, by whole name, or else by part of a name."""
    if wanted is None:
        return examples
    exact = [each for each in examples if wanted in (str(each.number), each.name)]
    if exact or wanted.isdigit():
        return exact
    return [each for each in examples if wanted.casefold() in (each.name or "").casefold()]
