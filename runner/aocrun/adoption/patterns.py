"""Path patterns, such as `{year}/{day:02}_*/main.py`. All other text in one stands for itself."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from aocrun.core.model import Puzzle
from aocrun.sites import DEFAULT_SITE
from aocrun.sites.interface import Site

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
    return foreign_token(pattern, fields) or doubled


def foreign_token(text: str, fields: tuple[str, ...]) -> str | None:
    token = next((each for each in TOKEN.findall(text) if each not in (*fields, *BRACES)), None)
    allowed = ", ".join([*fields, "and {{ or }} for a brace"])
    return token and f"cannot hold {token}. It may hold {allowed}"


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def numbers(day: Puzzle) -> dict[str, str]:
    texts = (str(day.event), f"{day.event % 100:02}", str(day.number), f"{day.number:02}")
    return dict(zip(NUMBERS, texts, strict=True))


def filled(pattern: str, day: Puzzle, file: str = "", **more: str) -> str:
    path = PurePosixPath(file)
    values = numbers(day) | BRACES | {"{folder}": str(path.parent), "{stem}": path.stem}
    values |= {f"{{{name}}}": value for name, value in more.items()}
    return TOKEN.sub(lambda token: values.get(token[0], token[0]), pattern)


@cache
def expression(pattern: str) -> re.Pattern[str]:
    known = {token: f"({digits})" for token, digits in NUMBERS.items()} | {"*": "[^/]*?"}
    pieces = TOKEN.split(pattern)
    steps = [known.get(piece) or re.escape(BRACES.get(piece, piece)) for piece in pieces]
    # Without this, `day{day}*` would read day12 as day 1.
    edges = (r"(?<![0-9])" if a == "*" else "" for a in ["", "", *pieces])
    for place, (piece, edge) in enumerate(zip(pieces, edges, strict=False)):
        if piece in NUMBERS:
            after = r"(?![0-9])" if pieces[place + 1 : place + 3] == ["", "*"] else ""
            steps[place] = edge + steps[place] + after
    return re.compile("".join(steps))


def day_in(pattern: str, path: str, year: int | None, site: Site = DEFAULT_SITE) -> Puzzle | None:
    """The day whose file this is, by the pattern."""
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
    return site.puzzle(years.pop(), days.pop())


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
