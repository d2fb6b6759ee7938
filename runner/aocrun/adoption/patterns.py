"""Path patterns, such as `{year}/{day:02}_*/main.py`. All other text in one stands for itself."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from aocrun.core.model import Puzzle
from aocrun.sites import site_or_default

NUMBERS = {
    "{year}": "20[0-9]{2}",
    "{yy}": "[0-9]{2}",
    "{day}": "[1-9][0-9]?",
    "{day:02}": "[0-9]{2}",
}
OF_THE_SOLUTION = ("{folder}", "{stem}")
TOKEN = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}*])")
BRACES = {"{{": "{", "}}": "}"}
TEST_FILE = re.compile(r"test_.*\.py|.*_tests?\.py|tests?\.py|conftest\.py")


def fault(pattern: str, fields: tuple[str, ...]) -> str | None:
    """Say what is wrong with a pattern that may use `fields`."""
    if not pattern or not pattern.isprintable() or "\\" in pattern:
        return "must be a path, with / between its folders"
    if re.match("[A-Za-z]:", pattern) or {"", ".."} & set(pattern.split("/")):
        return "must be a path inside the workspace, from its root"
    doubled = "cannot hold **. Write one * for each folder" if "**" in pattern else None
    return unknown_field(pattern, fields) or doubled


def unknown_field(text: str, fields: tuple[str, ...]) -> str | None:
    token = next((each for each in TOKEN.findall(text) if each not in (*fields, *BRACES)), None)
    allowed = ", ".join([*fields, "and {{ or }} for a brace"])
    return token and f"cannot hold {token}. It may hold {allowed}"


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def filled(pattern: str, puzzle: Puzzle, solution_path: str = "", **more: str) -> str:
    path, year, day = PurePosixPath(solution_path), puzzle.event, puzzle.number
    numbers = zip(NUMBERS, (str(year), f"{year % 100:02}", str(day), f"{day:02}"), strict=True)
    values = dict(numbers) | BRACES | {"{folder}": str(path.parent), "{stem}": path.stem}
    values |= {f"{{{name}}}": value for name, value in more.items()}
    return TOKEN.sub(lambda token: values.get(token[0], token[0]), pattern)


@cache
def expression(pattern: str) -> re.Pattern[str]:
    pieces = list(filter(None, TOKEN.split(pattern)))
    steps = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece in NUMBERS:  # a * beside it takes no digit, or `day{day}*` would read 12 as 1
            left = "(?<![0-9])" if before == "*" else ""
            right = "(?![0-9])" if after == "*" else ""
            steps.append(f"{left}({NUMBERS[piece]}){right}")
        else:
            steps.append("[^/]*?" if piece == "*" else re.escape(BRACES.get(piece, piece)))
    return re.compile("".join(steps))


def puzzle_in(pattern: str, path: str, year: int | None, site: str | None = None) -> Puzzle | None:
    """The puzzle whose file this is, by the pattern."""
    match = expression(pattern).fullmatch(path)
    if match is None:
        return None
    years, days = {year} if year else set(), set()
    tokens = [token for token in TOKEN.findall(pattern) if token in NUMBERS]
    for token, digits in zip(tokens, match.groups(), strict=True):
        if token.startswith("{day"):
            days.add(int(digits))
        else:
            years.add(2000 + int(digits) % 100)
    if len(years) != 1 or len(days) != 1:
        return None
    return site_or_default(site).puzzle(years.pop(), days.pop())


def paths_matching(root: Path, pattern: str) -> list[str]:
    """Lists only the folders that the pattern leads through."""
    paths = [""]
    for step in pattern.split("/"):
        paths = [f"{folder}/{name}" for folder in paths for name in names(f"{root}{folder}", step)]
    return sorted(path[1:] for path in paths)


def names(folder: str, step: str) -> Iterator[str]:
    try:
        present = os.listdir(folder)
    except OSError:
        return
    for name in filter(expression(step).fullmatch, present):
        unwanted = name.startswith((".", "_")) or TEST_FILE.fullmatch(name)
        if not ("*" in step and unwanted):
            yield name
