"""The TOML files that aoc writes and git merges: answers.toml and timings.toml.

Tables are written in order, so that two machines seldom add theirs at the same place. Where they
do, the file is read as the union of its sides, and the next write mends it.
"""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from aocrun.files.formats import (
    FORMAT,
    STRING_OR_COMMENT,
    not_toml,
    parse_toml,
    toml_key,
    toml_value,
    without_version,
)
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text

Table = dict[str, Any]
Place = tuple[str, ...]
# Given the two records that a merge left at one place, the one to keep.
Settle = Callable[[Place, Any, Any], Any]

MARKER = r"(?m)^(?:<{7,}|\|{7,}|={7,}|>{7,})(?: .*)?$"
MAY_FOLLOW = {"<": ">", "|": "<", "=": "<|", ">": "="}  # in diff3 style, | starts the ancestor
DEEPEST = 8
TOP: Place = ()


def read_merged(path: Path, settle: Settle) -> Table:
    """The file's contents without its version; nothing if there is no file."""
    if not path.exists():
        return {}
    text, whole = read_text(path), dict[str, Any]()
    try:
        for piece in pieces(text):
            merge(whole, without_version(piece, path), settle)
    except ValueError as error:
        raise not_toml(path, text, error) from None
    return whole


@contextlib.contextmanager
def editing_merged(path: Path, settle: Settle) -> Iterator[Table]:
    """Change the file, keeping its comments. The caller holds the lock."""
    contents = read_merged(path, settle)
    yield contents
    before = read_text(path) if path.exists() else ""
    after = written({"format": FORMAT} | contents, Comments(before))
    if after != before:
        rewrite_text(path, after)


def pieces(text: str) -> list[Table]:
    try:
        return [parse_toml(text)]
    except ValueError as error:
        if re.search(MARKER, text):
            return [piece for side in sides(text) for piece in pieces(side)]
        try:  # a merge with no conflict can still leave one table in two places
            return [parse_toml(table) for table in re.split(r"(?m)^(?=\[)", text)]
        except ValueError:
            raise error from None


def sides(text: str) -> tuple[str, str]:
    """The whole text as each side has it. Other lines are blank, so that errors name true ones."""
    ours: list[str] = []
    theirs: list[str] = []
    last, depth, opened = ">", 0, 0  # a conflict that was committed can lie inside a later one
    for number, line in enumerate(text.split("\n"), 1):
        mark = line[0] if re.match(MARKER, line) else ""
        if mark == "<":
            depth += 1
        if depth > DEEPEST:
            raise ValueError(f"git's conflict on line {number} lies inside too many others")
        if mark and depth <= 1:
            if last not in MAY_FOLLOW[mark]:
                raise ValueError(f"git's conflict marker on line {number} is out of place")
            last, line, opened = mark, "", number if mark == "<" else opened
        ours.append(line if last in "<>" else "")
        theirs.append(line if last in "=>" else "")
        if mark == ">":
            depth -= 1
    if depth:
        raise ValueError(f"git's conflict that starts on line {opened} has no end")
    return "\n".join(ours), "\n".join(theirs)


def merge(whole: Table, more: Table, settle: Settle, place: Place = TOP) -> None:
    for key, value in more.items():
        kept, inner = whole.setdefault(key, value), (*place, key)
        if kept == value:
            continue
        if isinstance(kept, dict) and isinstance(value, dict) and not is_record(inner):
            merge(kept, value, settle, inner)
        else:
            whole[key] = settle(inner, kept, value)


def is_record(place: Place) -> bool:
    """One part's answer or timing, which is taken whole from one side."""
    return len(place) > 1 and re.fullmatch(r"part\d", place[-1]) is not None


class Comments:
    """A file's comments, by the table or key that each stands above or beside."""

    def __init__(self, text: str) -> None:
        self.above: dict[Place, list[str]] = defaultdict(list)
        self.beside: dict[Place, list[str]] = defaultdict(list)
        self.last: list[str] = []
        if "#" in text:
            self.read(text)

    def read(self, text: str) -> None:
        table, at_top = TOP, True
        for line in re.finditer(rf"((?:(?!#)(?:{STRING_OR_COMMENT}|.))*+)(#.*)?", text):
            code, comment = line[1].strip(), [line[2]] if line[2] else []
            if re.match(MARKER, code) or not code:
                self.last += comment if not code else []
                continue
            if code.startswith("["):
                place = table = place_of(code)
            else:
                place = (*table, *place_of(code.partition("=")[0] + "= 0"))
            above, beside = self.above[TOP if at_top else place], self.beside[place]
            above += [each for each in self.last if each not in above]  # both sides may have it
            beside += [each for each in comment if each not in beside]
            self.last, at_top = [], False
        if at_top:
            self.above[TOP], self.last = self.last, []

    def around(self, place: Place, line: str) -> list[str]:
        return [*self.above.pop(place, []), " ".join([line, *self.beside.pop(place, [])])]

    def rest(self) -> list[str]:
        """Those at the end, and those whose place is gone."""
        groups = (*self.above.values(), *self.beside.values(), self.last)
        return [comment for group in groups for comment in group]


def place_of(line: str) -> Place:
    place, inner = TOP, None
    with contextlib.suppress(ValueError):  # a line in the middle of an array
        inner = parse_toml(line)
    while isinstance(inner, dict) and inner:
        key, inner = next(iter(inner.items()))
        place += (key,)
    return place


def written(contents: Table, comments: Comments) -> str:
    top = comments.above.pop(TOP, [])
    lines = [*top, *table_lines(TOP, contents, comments)]
    rest = comments.rest()
    return "\n".join([*lines, "", *rest] if rest else lines) + "\n"


def table_lines(place: Place, table: Table, comments: Comments) -> Iterator[str]:
    values = {key: value for key, value in table.items() if not isinstance(value, dict)}
    if values and place:
        yield ""
        yield from comments.around(place, f"[{'.'.join(map(toml_key, place))}]")
    for key, value in values.items():
        yield from comments.around((*place, key), f"{toml_key(key)} = {toml_value(value)}")
    for key in sorted(table.keys() - values.keys()):
        yield from table_lines((*place, key), table[key], comments)
