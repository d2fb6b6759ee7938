"""Reads a solution's example file."""

from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, Example
from aocrun.files.formats import (
    check_keys,
    check_type,
    read_toml,
)
from aocrun.files.text import read_to_show, shown
from aocrun.workspace.discovery import takes_no_input

ANSWER_KEYS = tuple(f"part{part}" for part in PARTS)
KEYS = ("name", "input", "input_file", *ANSWER_KEYS, "source", "params", "guessed", "slow")
ANSWER_TYPES = (int, float, str, list)


def read_examples(entry: Entry) -> list[Example]:
    path = entry.examples_path
    document = read_toml(path)
    if not document:
        return []
    check_keys(document, ("format", "example"), shown(path))
    tables = document["example"]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise AocError(f"{shown(path)}: start each `example` with [[example]], in double brackets.")
    return [read_example(table, number, entry) for number, table in enumerate(tables, 1)]


def read_example(table: dict[str, Any], number: int, entry: Entry) -> Example:
    path = entry.examples_path
    place = f"{shown(path)}, example {number}"
    check_keys(table, KEYS, place)
    text = check_type(table, "input", (str,), place)
    file_name = check_type(table, "input_file", (str,), place)
    if text is None and file_name is None and takes_no_input(entry.path):
        text = ""
    if (text is None) == (file_name is None):
        raise AocError(f"{place}: give either `input` or `input_file`, and not both.")
    file = None if file_name is None else path.parent / file_name
    if file is not None:
        try:
            text = read_to_show(file)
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
        slow=bool(check_type(table, "slow", (bool,), place)),
        number=number,
        file=file,
    )


def is_answer(value: object) -> bool:
    return all(map(is_answer, value)) if isinstance(value, list) else type(value) in ANSWER_TYPES


def picked(examples: list[Example], wanted: str | None) -> list[Example]:
    """The examples that `-k` names: by whole name, by number, or else by part of a name."""
    if wanted is None:
        return examples
    exact = [each for each in examples if each.name == wanted]
    exact = exact or [each for each in examples if str(each.number) == wanted]
    if exact or wanted.isdigit():
        return exact
    return [each for each in examples if wanted.casefold() in (each.name or "").casefold()]
