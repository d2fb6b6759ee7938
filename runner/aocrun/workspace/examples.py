"""Reads a solution's example file, and the files of inputs and answers that it names."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, Example
from aocrun.files.formats import check_keys, check_type, read_toml
from aocrun.files.text import read_to_show, shown
from aocrun.workspace.discovery import takes_no_input

Table = dict[str, Any]
ANSWER_KEYS = tuple(f"part{part}" for part in PARTS)
INLINE_KEYS = ("input", "input_file", *ANSWER_KEYS, "guessed")  # which `files` has no use for
KEYS = ("name", *INLINE_KEYS, "files", "part", "tolerance", "source", "params", "slow")
ANSWER_TYPES = (int, float, str, list)
ANSWER_SUFFIXES = (".ans", ".out")  # beside an .ans, an .out is only for display
MOST_PAIRS = 10_000
MOST_BYTES = 256 * 2**20


def read_examples(entry: Entry) -> list[Example]:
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
        read = read_files if "files" in table else read_inline
        examples += read(table, read_settings(table, number, place), entry, place)
    return examples


def read_settings(table: Table, number: int, place: str) -> Example:
    """An example that is yet to get its input and its answers."""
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
    pattern, part = check_type(table, "files", (str,), place), table.get("part", 1)
    if clash := next((key for key in INLINE_KEYS if key in table), None):
        raise AocError(f"{place}: `files` gives the inputs and the answers, so drop `{clash}`.")
    if type(part) is not int or part not in PARTS:
        raise AocError(f"{place}: `part` must be 1, 2 or 3, not {part!r}.")
    try:
        return [
            settings._replace(
                text=read_to_show(file).rstrip("\n"),
                answers={part: read_to_show(answer_file).strip()},
                name=f"{settings.name}/{name}" if settings.name else name,
                file=file,
                answer_file=answer_file,
            )
            for name, (file, answer_file) in pairs_of(pattern, entry).items()
        ]
    except AocError as error:
        raise AocError(f"{place}, `files`: {error}") from None


def read_inline(table: Table, settings: Example, entry: Entry, place: str) -> list[Example]:
    if "part" in table:
        raise AocError(f"{place}: `part` goes with `files`. Give an answer as `part1 = ...`.")
    text = check_type(table, "input", (str,), place)
    file_name = check_type(table, "input_file", (str,), place)
    if text is None and file_name is None and takes_no_input(entry.path):
        text = ""
    if (text is None) == (file_name is None):
        raise AocError(f"{place}: give either `input` or `input_file`, and not both; or `files`.")
    file = None if file_name is None else entry.examples_path.parent / file_name
    if file is not None:
        try:
            text = read_to_show(file)
        except AocError as error:
            raise AocError(f"{place}, `input_file`: {error}") from None
    answers = {part: table[f"part{part}"] for part in PARTS if f"part{part}" in table}
    for part in answers:
        if not is_answer(check_type(table, f"part{part}", ANSWER_TYPES, place)):
            raise AocError(f"{place}: the array `part{part}` may hold numbers, strings and arrays.")
    return [settings._replace(text=text.rstrip("\n"), answers=answers, file=file)]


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


def pairs_of(pattern: str, entry: Entry) -> dict[str, tuple[Path, Path]]:
    """By name, and in a person's order: 2 comes before 10."""
    inputs = matching(pattern, entry.examples_path.parent, entry.root)
    inputs.sort(key=lambda path: re.sub(r"\d+", lambda run: run[0].zfill(20), str(path)))
    pairs = [(path, answer_file(path)) for path in inputs]
    files, top = [path for pair in pairs for path in pair], entry.root.resolve()
    if link := next((path for path in files if not path.resolve().is_relative_to(top)), None):
        raise AocError(f"{shown(link)} leads outside the workspace. Copy the files into it.")
    if len(pairs) > MOST_PAIRS or sum(path.stat().st_size for path in files) > MOST_BYTES:
        raise AocError(f"it matches over {MOST_PAIRS:,} pairs or 256 MB, the limit. Narrow it.")
    refuse_shared_answers(pairs)
    return dict(zip(names_of(inputs), pairs, strict=True))


def refuse_shared_answers(pairs: list[tuple[Path, Path]]) -> None:
    owners: dict[Path, Path] = {}
    for path, answer in pairs:
        if answer in owners:
            raise AocError(
                f"{shown(owners[answer])} and {path.name} would both take their answer from "
                f"{answer.name}. Narrow the pattern, or rename one."
            )
        owners[answer] = path


def names_of(inputs: list[Path]) -> list[str]:
    """Give each file the shortest kind of name that tells them all apart."""
    stems = [path.stem for path in inputs]
    if len(set(stems)) == len(inputs):
        return stems
    shared = os.path.commonpath(inputs)
    paths = [path.relative_to(shared).as_posix() for path in inputs]
    short_paths = [path.removesuffix(".in") for path in paths]
    return short_paths if len(set(short_paths)) == len(inputs) else paths


def matching(pattern: str, folder: Path, root: Path) -> list[Path]:
    if Path(pattern).anchor or not Path(os.path.normpath(folder / pattern)).is_relative_to(root):
        raise AocError(f"{pattern!r} must be a relative path that stays inside the workspace.")
    try:
        found = list(islice(filter(is_input, folder.glob(pattern)), MOST_PAIRS + 1))
    except (ValueError, IndexError, OSError):  # pathlib's ways to refuse a pattern
        found = []
    if not found:
        raise AocError(f"{pattern!r} matches no input file, starting from {shown(folder)}/")
    return [Path(os.path.normpath(path)) for path in found]


def is_input(path: Path) -> bool:
    """An archive from macOS has a hidden `._1.in` beside each `1.in`."""
    return not (path.name.startswith(".") or path.suffix in ANSWER_SUFFIXES or path.is_dir())


def answer_file(path: Path) -> Path:
    for answer in map(path.with_suffix, ANSWER_SUFFIXES):
        if answer.exists():
            return answer
    raise AocError(f"{shown(path)} has no answer. Save it in {path.stem}.ans or {path.stem}.out.")
