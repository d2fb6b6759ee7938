"""Reads a solution's example file, and the files of inputs and answers that it names."""

import contextlib
import os
import re
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, Example
from aocrun.files.formats import check_keys, check_type, read_toml
from aocrun.files.text import read_to_show, shown
from aocrun.workspace.discovery import takes_no_input
from aocrun.workspace.example_pairs import ANSWER_SUFFIXES, inputs_matching, pairs_of

Table = dict[str, Any]
ANSWER_KEYS = tuple(f"part{part}" for part in PARTS)
INLINE_KEYS = ("input", "input_file", *ANSWER_KEYS, "guessed")  # which `files` has no use for
KEYS = ("name", *INLINE_KEYS, "files", "part", "tolerance", "source", "params", "slow")
ANSWER_TYPES = (int, float, str, list)


def read_examples(entry: Entry) -> list[Example]:
    """Return the entry's examples, in the file's order, or none if it has no example file."""
    path = entry.examples_path
    document = read_toml(path)
    if not document:
        return []
    check_keys(document, ("format", "example"), shown(path))
    tables = document["example"]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise AocError(f"{shown(path)}: start each `example` with [[example]], in double brackets.")
    examples = []
    for number, table in enumerate(tables, 1):
        place = f"{shown(path)}, example {number}"
        settings = read_shared_keys(table, number, place)
        if "files" in table:
            examples += read_files(table, settings, entry, place)
        else:
            examples.append(read_inline(table, settings, entry, place))
    return examples


def read_shared_keys(table: Table, number: int, place: str) -> Example:
    """Return an example that is yet to get its input and its answers."""
    check_keys(table, KEYS, place)
    tolerance = check_type(table, "tolerance", (int, float), place)
    if tolerance is not None and not 0 <= tolerance < 1:
        # It is relative too, so from 1 on any two numbers of one sign would match.
        raise AocError(
            f"{place}: `tolerance` must be 0 or more and below 1, such as 1e-6, not {tolerance}."
        )
    return Example(
        text="",
        answers={},
        name=check_type(table, "name", (str,), place),
        params=check_type(table, "params", (dict,), place) or {},
        source=check_type(table, "source", (str,), place),
        guessed=bool(check_type(table, "guessed", (bool,), place)),
        slow=bool(check_type(table, "slow", (bool,), place)),
        number=number,
        tolerance=tolerance,
    )


def read_files(table: Table, settings: Example, entry: Entry, place: str) -> list[Example]:
    """Read a table with `files`, which gives one example for each pair of files."""
    pattern = check_type(table, "files", (str,), place)
    part = table.get("part", 1)
    for key in INLINE_KEYS:
        if key in table:
            raise AocError(f"{place}: `files` gives the inputs and the answers, so drop `{key}`.")
    if type(part) is not int or part not in PARTS:
        raise AocError(f"{place}: `part` must be 1, 2 or 3, not {part!r}.")
    examples = []
    try:
        for name, (input_file, answer_file) in pairs_of(pattern, entry).items():
            example = settings._replace(
                text=read_to_show(input_file).rstrip("\n"),
                answers={part: read_to_show(answer_file).strip()},
                name=f"{settings.name}/{name}" if settings.name else name,
                file=input_file,
                answer_file=answer_file,
            )
            examples.append(example)
    except AocError as error:
        raise AocError(f"{place}, `files`: {error}") from None
    return examples


def read_inline(table: Table, settings: Example, entry: Entry, place: str) -> Example:
    """Read a table that holds its answers, and holds or names its input."""
    if "part" in table:
        raise AocError(f"{place}: `part` goes with `files`. Give an answer as `part1 = ...`.")
    text, file = read_example_input(table, entry, place)
    if file is None:
        refuse_quoted_answer(text, table, place)
    answers = {}
    for part, key in zip(PARTS, ANSWER_KEYS, strict=True):
        if key not in table:
            continue
        answers[part] = check_type(table, key, ANSWER_TYPES, place)
        if not is_answer(answers[part]):
            raise AocError(f"{place}: the array `{key}` may hold numbers, strings and arrays.")
    return settings._replace(text=text.rstrip("\n"), answers=answers, file=file)


def refuse_quoted_answer(text: str, table: Table, place: str) -> None:
    """Raise if an answer's line has slipped into the input, where nothing would check it."""
    for line in re.finditer(r"(?m)^[ \t]*(part[123]) *= *\S.*", text):
        if line[1] not in table:
            raise AocError(
                f"{place}: `{line[0].strip()}` is inside the quotes of `input`. Move it below them."
            )


def read_example_input(table: Table, entry: Entry, place: str) -> tuple[str, Path | None]:
    """Return the text, and the file that it came from, if any."""
    text = check_type(table, "input", (str,), place)
    file_name = check_type(table, "input_file", (str,), place)
    if text is None and file_name is None and takes_no_input(entry.path):
        return "", None
    if (text is None) == (file_name is None):
        raise AocError(f"{place}: give either `input` or `input_file`, and not both; or `files`.")
    if text is not None:
        return text, None
    file = entry.examples_path.parent / file_name
    try:
        return read_to_show(file), file
    except AocError as error:
        raise AocError(f"{place}, `input_file`: {error}") from None


def is_answer(value: object) -> bool:
    if isinstance(value, list):
        return all(map(is_answer, value))
    return type(value) in ANSWER_TYPES


class FileFinder:
    """Looks for the files that an entry's examples name, whether or not they can be used yet."""

    def __init__(self, entry: Entry) -> None:
        self.folder = entry.examples_path.parent
        self.root = entry.root
        self.patterns: list[str] = []
        self.names: list[str] = []
        try:
            tables = read_toml(entry.examples_path).get("example")
        except AocError:  # `read_examples` says what is wrong
            return
        if not isinstance(tables, list):
            return
        for table in tables:
            match table:
                case {"files": str(pattern)}:
                    self.patterns.append(pattern)
                case {"input_file": str(name)}:
                    self.names.append(name)

    def find(self) -> set[Path]:
        """Return the files of inputs and answers that are there now."""
        inputs = []
        for pattern in self.patterns:
            with contextlib.suppress(AocError):
                inputs += inputs_matching(pattern, self.folder, self.root)
        others = [self.folder / name for name in self.names]
        for suffix in ANSWER_SUFFIXES:
            others += [path.with_suffix(suffix) for path in inputs]
        return {*inputs, *filter(os.path.exists, others)}


def picked(examples: list[Example], wanted: str | None) -> list[Example]:
    """Return the examples that `-k` names: by whole name, by number, or else by part of a name."""
    if wanted is None:
        return examples
    if by_name := [example for example in examples if example.name == wanted]:
        return by_name
    if wanted.isdigit():
        return [example for example in examples if str(example.number) == wanted]
    piece = wanted.casefold()
    return [example for example in examples if piece in (example.name or "").casefold()]
