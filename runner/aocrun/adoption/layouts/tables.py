"""Reads the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml, and finds their files.

In a path pattern, such as `{year}/{day:02}_*/main.py`, all other text stands for itself.
"""

import contextlib
import os
import re
import shlex
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from aocrun.common.programs import Pick
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.formats import check_keys, check_type
from aocrun.sites import SITES, puzzle_by_id, site_or_default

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
ARGUMENTS = ("text", "lines", "file", "path", "script")
PATHS = ("solution", "part2", "part3", "input", "cwd")
SHARED: dict[str, tuple[type, ...]] = {
    **dict.fromkeys([*PATHS, "argument", "variant"], (str,)),
    **dict.fromkeys(["command", "build"], (str, list)),
    "allow_submit": (bool,),
    "env": (dict,),
    "printed": (list,),
}
FIELDS = {
    "input": ("{part}",),
    "build": ("{solution}",),
    "cwd": ("{solution}", "{part}"),
    **dict.fromkeys(["command", "env"], ("{solution}", "{input}", "{part}")),
}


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
        folders, paths = paths, []
        for folder in folders:
            with contextlib.suppress(OSError):
                for name in filter(expression(step).fullmatch, os.listdir(f"{root}{folder}")):
                    unwanted = name.startswith((".", "_")) or TEST_FILE.fullmatch(name)
                    paths += [] if "*" in step and unwanted else [f"{folder}/{name}"]
    return sorted(path[1:] for path in paths)


class Rule(NamedTuple):
    """One table. A puzzle's own takes what it does not say from its layout."""

    site: str | None = None
    solution: str | None = None
    part2: str | None = None
    part3: str | None = None
    input: str | None = None
    argument: str | None = None
    allow_submit: bool | None = None
    year: int | None = None
    skip: bool | None = None
    command: tuple[str, ...] | None = None
    build: tuple[str, ...] | None = None
    variant: str | None = None
    cwd: str | None = None
    env: dict[str, str] | None = None
    printed: list[Pick] | None = None

    @property
    def table(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}

    def puzzle_at(self, path: str) -> Puzzle | None:
        return puzzle_in(str(self.solution), path, self.year, self.site)


class Rules(NamedTuple):
    layouts: list[Rule]
    puzzles: dict[Puzzle, Rule]


def read_rules(tables: Mapping[str, Any]) -> Rules:
    layouts, puzzles = tables.get("layout", []), tables.get("puzzle", {})
    if not isinstance(layouts, list) or not all(isinstance(each, dict) for each in layouts):
        raise AocError("aoc.toml: `layout` must be tables, each headed [[layout]].")
    if not isinstance(puzzles, dict) or not all(isinstance(v, dict) for v in puzzles.values()):
        raise AocError("aoc.toml: `puzzle` must be tables, headed like [puzzle.aoc2021_day03].")
    rules = Rules([read_layout(x, f"aoc.toml, layout {n}") for n, x in enumerate(layouts, 1)], {})
    for name, table in puzzles.items():
        puzzle, where = puzzle_by_id(name), f"aoc.toml, [puzzle.{name}]"
        if not re.fullmatch(r"\w[\w .+-]*", name):
            raise AocError(
                f"{where}: an id is a file's name without its ending, as in aoc2021_day03."
            )
        rules.puzzles[puzzle] = read_rule(table, where, puzzle)
    return rules


def read_layout(table: dict[str, Any], where: str) -> Rule:
    found = read_rule(table, where, None)
    tokens = set(TOKEN.findall(found.solution or ""))
    if found.site not in (None, *SITES):
        raise AocError(f"{where}: `site` must be one of {', '.join(SITES)}.")
    if not tokens & {"{day}", "{day:02}"}:
        raise AocError(
            f"{where}: `solution` must be a path with {{day}} or {{day:02}} in it, "
            'as in solution = "{year}/day{day:02}.py".'
        )
    if found.year is None and not tokens & {"{year}", "{yy}"}:
        raise AocError(f"{where}: `solution` has no {{year}}, so add `year`, as in year = 2021.")
    if found.year is not None and not is_year(found.year, found.site):
        raise AocError(f"{where}: `year` must be an event's year, such as 2024.")
    if not (found.command or str(found.solution).endswith(".py")):
        raise AocError(f"{where}: `solution` must end in .py, unless a `command` runs it.")
    return found


def is_year(number: int, site: str | None) -> bool:
    return number < 2100 and site_or_default(site).event(number) is not None


def read_rule(table: dict[str, Any], where: str, puzzle: Puzzle | None) -> Rule:
    """That puzzle's own table, or else a layout."""
    types = SHARED | ({"skip": (bool,)} if puzzle else {"year": (int,), "site": (str,)})
    numbers = () if puzzle and not puzzle.site else tuple(NUMBERS)
    wildcard = () if puzzle else ("*",)
    check_keys(table, types, where)
    values = {key: check_type(table, key, types[key], where) for key in table}
    for key, value in values.items():
        own = wildcard if key == "solution" else (*OF_THE_SOLUTION, *FIELDS.get(key, ()))
        problem = None
        if key in PATHS:
            values[key] = (value.rstrip("/") or value if key == "cwd" else value).removeprefix("./")
            problem = fault(values[key], (*numbers, *own))
        elif key in ("command", "build"):
            values[key] = words = words_of(value, f"{where}: `{key}`")
            problem = unknown_field(" ".join(words).replace("*", ""), (*numbers, *own))
        elif key == "env":
            lines = [f"{name}\0{text}" for name, text in value.items() if type(text) is str]
            problem = unknown_field(" ".join(lines).replace("*", ""), (*numbers, *own))
            if sum(bool(re.fullmatch(r"[\w.-]+\0[^\0]*", line)) for line in lines) < len(value):
                problem = 'must give each a plain name and a string, as in env = { DAY = "{day}" }'
        elif key == "printed" and not (0 < len(value) < 4 and all(map(is_pick, value))):
            problem = 'must hold for each part a line\'s beginning or number, as in ["Total", -1]'
        elif key == "argument" and value not in ARGUMENTS:
            problem = f"must be one of {', '.join(ARGUMENTS)}"
        elif key == "variant" and not re.fullmatch(r"\w[\w .+#-]{0,39}", value):
            problem = 'must be a short name, as in variant = "rust"'
        if problem:
            raise AocError(f"{where}: `{key}` {problem}.")
    return Rule(**values)


def is_pick(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else type(value) is int


def words_of(value: str | list[Any], where: str) -> tuple[str, ...]:
    """As a shell would split it. On Windows a backslash is part of a path."""
    try:
        if isinstance(value, str):
            value = shlex.split(value.replace("\\", "\\\\") if os.name == "nt" else value)
    except ValueError:
        raise AocError(f"{where} has a quote that is not closed, or ends in a backslash.") from None
    if not value or not value[0] or not all(isinstance(w, str) and "\0" not in w for w in value):
        raise AocError(f'{where} must be a program and its arguments, as in "make {{stem}}".')
    if operator := next((word for word in value if word in ("&&", "||", "|", "<")), None):
        raise AocError(
            f"{where} has {operator}, but no shell sees it. "
            """Use `cwd`, a script, or ["sh", "-c", "..."]."""
        )
    return tuple(value)


class Place(NamedTuple):
    """Where a puzzle's files are, from the root."""

    puzzle: Puzzle
    paths: list[str]  # more than one if the pattern cannot tell which is the solution
    layout: Rule = Rule()
    own: Rule = Rule()

    @property
    def rule(self) -> Rule:
        return self.layout._replace(**self.own.table)

    def fill(self, pattern: str, **more: str) -> str:
        return filled(pattern, self.puzzle, self.paths[0], **more)

    def input(self, part: str) -> str:
        pattern = self.rule.input or f"inputs/{self.puzzle.id}.txt"
        return self.fill(pattern, part=part).removeprefix("./")

    def files(self, root: Path) -> dict[str, list[int]]:
        """Each file, with the parts that it answers."""
        files: dict[str, list[int]] = {}
        for part in self.puzzle.parts:
            pattern = getattr(self.rule, f"part{part}", None)
            path = self.fill(pattern).removeprefix("./") if pattern else self.paths[0]
            is_there = getattr(self.own, f"part{part}", None) or os.path.isfile(root / path)
            files.setdefault(path if is_there else self.paths[0], []).append(part)
        return files

    def all_paths(self, root: Path) -> set[str]:
        return {*self.paths, *self.files(root)}


def matches(root: Path, layout: Rule) -> dict[Puzzle, list[str]]:
    found: dict[Puzzle, list[str]] = {}
    for path in paths_matching(root, str(layout.solution)):
        if (puzzle := layout.puzzle_at(path)) and os.path.isfile(f"{root}/{path}"):
            found.setdefault(puzzle, []).append(path)
    return found


def places(root: Path, rules: Rules, variant: str | None = None) -> dict[Puzzle, Place]:
    """Of two layouts that have a day, the earlier wins. Skipped days are included."""
    found: dict[Puzzle, Place] = {}
    layouts = [layout for layout in rules.layouts if layout.variant == variant]
    for layout in layouts:
        for puzzle, paths in matches(root, layout).items():
            found.setdefault(puzzle, Place(puzzle, paths, layout))
    for puzzle, own in rules.puzzles.items():
        if own.variant == variant and own.solution:
            path = filled(own.solution, puzzle)
            inherited = found[puzzle].layout if puzzle in found else Rule()
            matching = (layout for layout in layouts if layout.puzzle_at(path) == puzzle)
            found[puzzle] = Place(puzzle, [path], next(matching, inherited), own)
        elif own.variant == variant and puzzle in found:
            found[puzzle] = found[puzzle]._replace(own=own)
    return found


def new_place(root: Path, rules: Rules, puzzle: Puzzle) -> Place | None:
    """By the layout that has the most of that year, or else the latest days."""

    def fit(layout: Rule) -> tuple[int, int, int]:
        years = [each.event for each in matches(root, layout)]
        return years.count(puzzle.event), max(years, default=0), len(years)

    def holds(layout: Rule) -> bool:
        path = filled(str(layout.solution), puzzle).replace("*", "puzzle")
        return not layout.variant and layout.puzzle_at(path) == puzzle

    layout = max(filter(holds, rules.layouts), key=fit, default=None)
    if layout is None:
        return None
    path = filled(str(layout.solution), puzzle)
    folder, _, name = path.rpartition("/")
    if "*" in folder and (existing := paths_matching(root, folder)):
        path = f"{existing[0]}/{name}"
    own = rules.puzzles.get(puzzle, Rule())
    return Place(puzzle, [path.replace("*", "puzzle")], layout, Rule() if own.variant else own)


class Unrunnable(Exception):
    """The file may not be run, or not without guessing."""

    def __init__(self, reason: str, key: str = "") -> None:
        super().__init__(reason)
        self.key = key  # of aoc.toml, if one would settle it
