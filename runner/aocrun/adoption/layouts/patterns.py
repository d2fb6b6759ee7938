"""Fills in and matches the path patterns of aoc.toml, such as `{year}/{day:02}_*/main.py`.

A field stands for a value, `*` for any part of a name, and `{{` or `}}` for a brace. All other text
stands for itself.
"""

import contextlib
import os
import re
from functools import cache
from pathlib import Path, PurePosixPath

from aocrun.core.model import Puzzle
from aocrun.sites import site_or_default

NUMBER_FIELDS = {
    "{year}": "20[0-9]{2}",
    "{yy}": "[0-9]{2}",
    "{day}": "[1-9][0-9]?",
    "{day:02}": "[0-9]{2}",
}
DAY_FIELDS = {"{day}", "{day:02}"}
YEAR_FIELDS = {"{year}", "{yy}"}
BRACES = {"{{": "{", "}}": "}"}
# A doubled brace, a field, a stray brace or a star.
TOKEN = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}*])")
TEST_FILE = re.compile(r"test_.*\.py|.*_tests?\.py|tests?\.py|conftest\.py")


def escaped(text: str) -> str:
    """Return the pattern that stands for just this text."""
    return text.replace("{", "{{").replace("}", "}}")


def filled(pattern: str, puzzle: Puzzle, solution_path: str = "", **fields: str) -> str:
    """Return the pattern with the puzzle's numbers, its solution's names, and further fields."""
    if not TOKEN.search(pattern):
        return pattern
    solution = PurePosixPath(solution_path)
    values = {
        "{year}": str(puzzle.event),
        "{yy}": f"{puzzle.event % 100:02}",
        "{day}": str(puzzle.number),
        "{day:02}": f"{puzzle.number:02}",
        "{folder}": str(solution.parent),
        "{stem}": solution.stem,
        **BRACES,
    }
    for name, value in fields.items():
        values["{" + name + "}"] = value
    return TOKEN.sub(lambda token: values.get(token[0], token[0]), pattern)


@cache
def as_regex(pattern: str) -> re.Pattern[str]:
    """Return the expression that matches the pattern's paths, with a group for each number."""
    pieces = [piece for piece in TOKEN.split(pattern) if piece]
    regex = ""
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece in NUMBER_FIELDS:
            # A * beside a number takes no digit, or `day{day}*` would read 12 as 1.
            left = "(?<![0-9])" if before == "*" else ""
            right = "(?![0-9])" if after == "*" else ""
            regex += f"{left}({NUMBER_FIELDS[piece]}){right}"
        elif piece == "*":
            regex += "[^/]*?"
        else:
            regex += re.escape(BRACES.get(piece, piece))
    return re.compile(regex)


def puzzle_in(pattern: str, path: str, year: int | None, site: str | None = None) -> Puzzle | None:
    """Return the puzzle whose file this is by the pattern, or None if its numbers disagree."""
    match = as_regex(pattern).fullmatch(path)
    if match is None:
        return None
    years = {year} if year else set()
    days = set()
    fields = [token for token in TOKEN.findall(pattern) if token in NUMBER_FIELDS]
    for field, digits in zip(fields, match.groups(), strict=True):
        if field in DAY_FIELDS:
            days.add(int(digits))
        else:
            years.add(full_year(digits))
    if len(years) != 1 or len(days) != 1:
        return None
    return site_or_default(site).puzzle(years.pop(), days.pop())


def full_year(digits: str) -> int:
    """Return 2021 for both "21" and "2021"."""
    return 2000 + int(digits) % 100


def paths_matching(root: Path, pattern: str) -> list[str]:
    """Return the matching paths from the root. It lists only the folders on the pattern's way."""
    paths = [""]
    for step in pattern.split("/"):
        paths = [
            f"{folder}/{name}"
            for folder in paths
            for name in names_matching(f"{root}{folder}", step)
        ]
    return sorted(path.removeprefix("/") for path in paths)


def names_matching(folder: str, step: str) -> list[str]:
    """Return the folder's names that match one step. A * takes no hidden name, and no test."""
    names = []
    with contextlib.suppress(OSError):
        names = list(filter(as_regex(step).fullmatch, os.listdir(folder)))
    if "*" not in step:
        return names
    return [
        name for name in names if not (name.startswith((".", "_")) or TEST_FILE.fullmatch(name))
    ]
