"""Reads the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml, and finds their files."""

import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.adoption.patterns import (
    NUMBERS,
    OF_THE_SOLUTION,
    TOKEN,
    day_in,
    fault,
    filled,
    foreign_token,
    paths_matching,
)
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.formats import check_keys, check_type
from aocrun.sites import DEFAULT_SITE, SITES, puzzle_by_id

ARGUMENTS = ("text", "lines", "file", "path", "script")
PATHS = ("solution", "part2", "part3", "input")
SHARED: dict[str, tuple[type, ...]] = {
    **dict.fromkeys([*PATHS, "argument", "variant"], (str,)),
    **dict.fromkeys(["command", "build"], (str, list)),
    "allow_submit": (bool,),
}
FIELDS = {
    "input": ("{part}",),
    "build": ("{solution}",),
    "command": ("{solution}", "{input}", "{part}"),
}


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

    @property
    def table(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}

    def puzzle_at(self, path: str) -> Puzzle | None:
        return day_in(str(self.solution), path, self.year, SITES.get(self.site or "", DEFAULT_SITE))


class Rules(NamedTuple):
    layouts: list[Rule]
    puzzles: dict[Puzzle, Rule]


def read_rules(tables: Mapping[str, Any]) -> Rules:
    layouts, puzzles = tables.get("layout", []), tables.get("puzzle", {})
    if not isinstance(layouts, list) or not all(isinstance(each, dict) for each in layouts):
        raise AocError("aoc.toml: `layout` must be tables, each headed [[layout]].")
    if not isinstance(puzzles, dict) or not all(isinstance(v, dict) for v in puzzles.values()):
        raise AocError("aoc.toml: `puzzle` must be tables, headed like [puzzle.aoc2021_day03].")
    return Rules(
        [layout(table, f"aoc.toml, layout {number}") for number, table in enumerate(layouts, 1)],
        dict(own_rule(name, table) for name, table in puzzles.items()),
    )


def own_rule(name: str, table: dict[str, Any]) -> tuple[Puzzle, Rule]:
    puzzle, place = puzzle_by_id(name), f"aoc.toml, [puzzle.{name}]"
    if not re.fullmatch(r"\w[\w .+-]*", name):
        raise AocError(f"{place}: an id is a file's name without its ending, as in aoc2021_day03.")
    numbers = tuple(NUMBERS) if puzzle.site else ()
    return puzzle, rule(table, SHARED | {"skip": (bool,)}, place, numbers, ())


def layout(table: dict[str, Any], place: str) -> Rule:
    found = rule(table, SHARED | {"year": (int,), "site": (str,)}, place, tuple(NUMBERS), ("*",))
    tokens = set(TOKEN.findall(found.solution or ""))
    site = SITES.get(found.site) if found.site is not None else DEFAULT_SITE
    if site is None:
        raise AocError(f"{place}: `site` must be one of {', '.join(SITES)}.")
    if not tokens & {"{day}", "{day:02}"}:
        raise AocError(
            f"{place}: `solution` must be a path with {{day}} or {{day:02}} in it, "
            'as in solution = "{year}/day{day:02}.py".'
        )
    if found.year is None and not tokens & {"{year}", "{yy}"}:
        raise AocError(f"{place}: `solution` has no {{year}}, so add `year`, as in year = 2021.")
    if found.year is not None and not (found.year < 2100 and site.event(found.year)):
        raise AocError(f"{place}: `year` must be an event's year, such as 2024.")
    if not (found.command or str(found.solution).endswith(".py")):
        raise AocError(f"{place}: `solution` must end in .py, unless a `command` runs it.")
    return found


def rule(
    table: dict[str, Any],
    types: Mapping[str, tuple[type, ...]],
    place: str,
    numbers: tuple[str, ...],
    wildcard: tuple[str, ...],
) -> Rule:
    check_keys(table, types, place)
    values = {key: check_type(table, key, types[key], place) for key in table}
    for key, value in values.items():
        own = wildcard if key == "solution" else (*OF_THE_SOLUTION, *FIELDS.get(key, ()))
        problem = None
        if key in PATHS:
            values[key] = value.removeprefix("./")
            problem = fault(values[key], (*numbers, *own))
        elif key in ("command", "build"):
            values[key] = words = words_of(value, f"{place}: `{key}`")
            problem = foreign_token(" ".join(words).replace("*", ""), (*numbers, *own))
        elif key == "argument" and value not in ARGUMENTS:
            problem = f"must be one of {', '.join(ARGUMENTS)}"
        elif key == "variant" and not re.fullmatch(r"\w[\w .+#-]{0,39}", value):
            problem = 'must be a short name, as in variant = "rust"'
        if problem:
            raise AocError(f"{place}: `{key}` {problem}.")
    return Rule(**values)


def words_of(value: str | list[Any], place: str) -> tuple[str, ...]:
    """As a shell would split it. On Windows a backslash is part of a path."""
    try:
        if isinstance(value, str):
            value = shlex.split(value.replace("\\", "\\\\") if os.name == "nt" else value)
    except ValueError:
        raise AocError(f"{place} has a quote that is not closed, or ends in a backslash.") from None
    if not value or not value[0] or not all(isinstance(w, str) and "\0" not in w for w in value):
        raise AocError(f'{place} must be a program and its arguments, as in "make {{stem}}".')
    if operator := next((word for word in value if word in ("&&", "||", "|", "<")), None):
        raise AocError(
            f"{place} has {operator}, but no shell sees it. "
            """Use a script, or ["sh", "-c", "..."]."""
        )
    return tuple(value)


class Place(NamedTuple):
    """Where a puzzle's files are, from the root."""

    day: Puzzle
    paths: list[str]  # more than one if the pattern cannot tell which is the solution
    layout: Rule = Rule()
    own: Rule = Rule()

    @property
    def rule(self) -> Rule:
        return self.layout._replace(**self.own.table)

    def fill(self, pattern: str, **more: str) -> str:
        return filled(pattern, self.day, self.paths[0], **more)

    def input(self, part: str) -> str:
        pattern = self.rule.input or f"inputs/{self.day.id}.txt"
        return self.fill(pattern, part=part).removeprefix("./")

    def files(self, root: Path) -> dict[str, list[int]]:
        """Each file, with the parts that it answers."""
        files: dict[str, list[int]] = {}
        for part in self.day.parts:
            pattern = getattr(self.rule, f"part{part}", None)
            path = self.fill(pattern).removeprefix("./") if pattern else self.paths[0]
            is_there = getattr(self.own, f"part{part}", None) or os.path.isfile(root / path)
            files.setdefault(path if is_there else self.paths[0], []).append(part)
        return files


def matches(root: Path, layout: Rule) -> dict[Puzzle, list[str]]:
    found: dict[Puzzle, list[str]] = {}
    for path in paths_matching(root, str(layout.solution)):
        if (day := layout.puzzle_at(path)) and os.path.isfile(f"{root}/{path}"):
            found.setdefault(day, []).append(path)
    return found


def places(root: Path, rules: Rules, variant: str | None = None) -> dict[Puzzle, Place]:
    """Of two layouts that have a day, the earlier wins. Skipped days are included."""
    found: dict[Puzzle, Place] = {}
    layouts = [layout for layout in rules.layouts if layout.variant == variant]
    for layout in layouts:
        for day, paths in matches(root, layout).items():
            found.setdefault(day, Place(day, paths, layout))
    for day, own in rules.puzzles.items():
        if own.variant == variant and own.solution:
            path = filled(own.solution, day)
            inherited = found[day].layout if day in found else Rule()
            matching = (layout for layout in layouts if layout.puzzle_at(path) == day)
            found[day] = Place(day, [path], next(matching, inherited), own)
        elif own.variant == variant and day in found:
            found[day] = found[day]._replace(own=own)
    return found


def new_place(root: Path, rules: Rules, day: Puzzle) -> Place | None:
    """By the layout that has the most of that year, or else the latest days."""

    def fit(layout: Rule) -> tuple[int, int, int]:
        years = [each.event for each in matches(root, layout)]
        return years.count(day.event), max(years, default=0), len(years)

    def holds(layout: Rule) -> bool:
        path = filled(str(layout.solution), day).replace("*", "puzzle")
        return not layout.variant and layout.puzzle_at(path) == day

    layout = max(filter(holds, rules.layouts), key=fit, default=None)
    if layout is None:
        return None
    path = filled(str(layout.solution), day)
    folder, _, name = path.rpartition("/")
    if "*" in folder and (existing := paths_matching(root, folder)):
        path = f"{existing[0]}/{name}"
    own = rules.puzzles.get(day, Rule())
    return Place(day, [path.replace("*", "puzzle")], layout, Rule() if own.variant else own)
