"""The TOML files that aoc writes and git merges: answers.toml and timings.toml.

Each record, one part's answer or time, is a line that stands alone. So git's conflict markers are
ignored wherever they fall, and the next write drops them. Older releases write the same data as
tables, which a marker can cut in two: those are read side by side.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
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
from aocrun.files.text import read_text, shown

Table = dict[str, Any]
Place = tuple[str, ...]
Comments = list[tuple[Place, list[str]]]
# Given the two records that a merge left at one place, the one to keep.
Settle = Callable[[Place, Any, Any], Any]

MARKER = r"(?m)^(?:<+|\|+|=+|>+)(?: .*)?$"  # in diff3 style, | starts the ancestor
# A marker that has a key after it, before any header.
CUT_TABLE = rf"{MARKER}\n(?>(?:[ \t]*(?:#.*)?\n)*)[ \t]*[\w\"']"
KEY = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
# The version, `id.input.part1 = "7"` or `id.part1 = { seconds = 2 }`; not a table's `part1 = 7`.
WHOLE_LINE = (
    rf" *(?:format *=|{KEY}\.{KEY}\.part\d *= *+[^{{]|{KEY}(?:\.users\.{KEY})?\.part\d *= *{{)"
)
CODE_AND_COMMENT = rf"((?>(?:(?!#)(?:{STRING_OR_COMMENT}|.))*))(#.*)?"
DEEPEST = 8
TOP: Place = ()


def read_merged(path: Path, settle: Settle) -> Table:
    """The file's contents without its version; nothing if there is no file."""
    if not path.exists():
        return {}
    text, whole = read_text(path), dict[str, Any]()
    try:
        current, ancestors = pieces(text)
        for piece in [without_version(each, path) for each in current]:
            merge(whole, piece, settle)
    except ValueError as error:
        raise not_toml(path, text, error) from None
    for piece in ancestors:
        with contextlib.suppress(AocError):  # a side has changed that answer since
            merge(whole, without_version(piece, path), settle)
    return whole


@contextlib.contextmanager
def editing_merged(path: Path, settle: Settle) -> Iterator[Table]:
    """Change the file, keeping its comments. The caller holds the lock."""
    contents = read_merged(path, settle)
    yield contents
    if "format" in contents:
        raise AocError(f"{shown(path)} keeps its version as `format`. Rename that solution.")
    before = read_text(path) if path.exists() else ""
    after = written(contents, *comments_in(before))
    if after != before:
        rewrite_text(path, after)


def pieces(text: str) -> tuple[list[Table], list[Table]]:
    """What the sides have, and the lines that are shown as their ancestor's.

    Those count too, since a later merge may have put a new line among them.
    """
    if not (re.search(r"(?m)^[ \t]*\[", text) and re.search(r"\.part\d *=", text)):
        with contextlib.suppress(ValueError):  # one layout, and no merge to mend
            return [parse_toml(text)], []
    current: list[Table] = []
    ancestors: list[Table] = []
    lines, mark = text.split("\n"), ""
    for number, line in enumerate(lines):
        if re.match(MARKER, line):
            mark = line[0]
        elif re.match(WHOLE_LINE, line):
            with contextlib.suppress(ValueError):  # then it stays, for an error with its number
                (ancestors if mark == "|" else current).append(parse_toml(line))
                lines[number] = ""
    return current + tables("\n".join(lines)), ancestors


def tables(text: str) -> list[Table]:
    try:
        return [parse_toml(text)]
    except ValueError as error:
        if has_whole_conflicts(text):
            return tables(side(text, "<")) + tables(side(text, "="))
        if cut := re.search(CUT_TABLE, text):
            line = text.count("\n", 0, cut.start()) + 1
            raise ValueError(f"git's markers overlap, in the table at line {line}") from None
        if re.search(MARKER, text):
            return tables(re.sub(MARKER, "", text))
        try:  # a merge with no conflict can still leave one table in two places
            return [parse_toml(table) for table in re.split(r"(?m)^(?=\[)", text)]
        except ValueError:
            raise error from None


def has_whole_conflicts(text: str) -> bool:
    marks = left = "".join(marker[0] for marker in re.findall(MARKER, text))
    for _ in range(DEEPEST):  # a conflict that was committed can lie inside a later one
        left = re.sub(r"<\|?=>", "", left)
    return bool(marks) and not left


def side(text: str, start: str) -> str:
    """Of the outermost conflicts. Other lines are left blank, so that errors name true ones."""
    lines, last, depth = [], ">", 0
    for line in text.split("\n"):
        mark = line[0] if re.match(MARKER, line) else ""
        depth += mark == "<"
        if mark and depth == 1:
            last, line = mark, ""
        lines.append(line if last in (start, ">") else "")
        depth -= mark == ">"
    return "\n".join(lines)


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


def comments_in(text: str) -> tuple[Comments, Comments, list[str]]:
    """Those above a table or a key, those beside one, and those at the end."""
    above: Comments = []
    beside: Comments = []
    last: list[str] = []
    table, at_top = TOP, True
    for line in re.finditer(CODE_AND_COMMENT, text) if "#" in text else ():
        code, comment = line[1].strip(), [line[2]] if line[2] else []
        if re.match(MARKER, code) or not code:
            last += comment if not code else []
            continue
        if code.startswith("["):
            place = table = place_of(code)
        else:
            place = place_of(code.partition("=")[0] + "= 0")
            place = place if re.match(WHOLE_LINE, code) else table + place
        above += [(TOP if at_top else place, last)] if last else []
        beside += [(place, comment)] if comment else []
        last, at_top = [], False
    return ([(TOP, last)], [], []) if at_top else (above, beside, last)


def pop_comments(comments: Comments, place: Place) -> list[str]:
    """Remove and return those of the place, of the tables around it, and of the keys inside it."""
    found: list[str] = []
    for other, lines in list(comments):
        if other[: len(place)] == place[: len(other)]:
            comments.remove((other, lines))
            found += [line for line in lines if line not in found]  # both sides may have it
    return found


def place_of(line: str) -> Place:
    place, inner = TOP, None
    with contextlib.suppress(ValueError):  # a line in the middle of an array
        inner = parse_toml(line)
    while isinstance(inner, dict) and inner:
        key, inner = next(iter(inner.items()))
        place += (key,)
    return place


def written(contents: Table, above: Comments, beside: Comments, last: list[str]) -> str:
    def commented(place: Place, line: str) -> list[str]:
        return [*pop_comments(above, place), " ".join([line, *pop_comments(beside, place)])]

    head = commented(("format",), f"format = {FORMAT}")
    body = [line for record in records(TOP, contents) for line in commented(*record)]
    rest = [
        *pop_comments(above, TOP),
        *pop_comments(beside, TOP),
        *last,
    ]  # with those whose place is gone
    return "\n\n".join("\n".join(lines) for lines in (head, body, rest) if lines) + "\n"


def records(place: Place, value: Any) -> Iterator[tuple[Place, str]]:
    """In order, so that two machines seldom add theirs at the same place."""
    if isinstance(value, dict) and not is_record(place):
        for key in sorted(value):
            yield from records((*place, key), value[key])
    else:
        yield place, f"{'.'.join(map(toml_key, place))} = {toml_value(value)}"
