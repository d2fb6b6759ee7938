"""Reads the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml, and finds their files."""

import os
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
    paths_matching,
)
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.formats import check_keys, check_type
from aocrun.sites import DEFAULT_SITE, puzzle_by_id

ARGUMENTS = ("text", "lines", "file", "path", "script")
SHARED = {"solution": str, "part2": str, "input": str, "argument": str, "allow_submit": bool}


class Rule(NamedTuple):
    """One table. A puzzle's own takes what it does not say from its layout."""

    solution: str | None = None
    part2: str | None = None
    input: str | None = None
    argument: str | None = None
    allow_submit: bool | None = None
    year: int | None = None
    skip: bool = False

    @property
    def table(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value}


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
        {
            day_of(name): rule(table, SHARED | {"skip": bool}, f"aoc.toml, [puzzle.{name}]")
            for name, table in puzzles.items()
        },
    )


def day_of(name: str) -> Puzzle:
    day = puzzle_by_id(name)
    if day.site is None:
        raise AocError(f"aoc.toml: [puzzle.{name}] must name a day by its id, as in aoc2021_day03.")
    return day


def layout(table: dict[str, Any], place: str) -> Rule:
    found = rule(table, SHARED | {"year": int}, place)
    tokens = set(TOKEN.findall(found.solution or ""))
    if not tokens & {"{day}", "{day:02}"}:
        raise AocError(
            f"{place}: `solution` must be a path with {{day}} or {{day:02}} in it, "
            'as in solution = "{year}/day{day:02}.py".'
        )
    if found.year is None and not tokens & {"{year}", "{yy}"}:
        raise AocError(f"{place}: `solution` has no {{year}}, so add `year`, as in year = 2021.")
    if found.year is not None and not (DEFAULT_SITE.event(found.year) and found.year < 2100):
        raise AocError(f"{place}: `year` must be an event's year, such as 2021.")
    return found


def rule(table: dict[str, Any], types: Mapping[str, type], place: str) -> Rule:
    check_keys(table, types, place)
    values = {key: check_type(table, key, (types[key],), place) for key in table}
    for key in ("solution", "part2", "input"):
        if key in values:
            values[key] = pattern = values[key].removeprefix("./")
            wildcard = ("*",) if "year" in types else ()
            fields = (*NUMBERS, *(wildcard if key == "solution" else OF_THE_SOLUTION))
            if problem := fault(pattern, fields):
                raise AocError(f"{place}: `{key}` {problem}.")
            if key != "input" and not pattern.endswith(".py"):
                raise AocError(f"{place}: `{key}` must end in .py.")
    if values.get("argument", "text") not in ARGUMENTS:
        raise AocError(f"{place}: `argument` must be one of {', '.join(ARGUMENTS)}.")
    return Rule(**values)


class Place(NamedTuple):
    """Where a day's files are, from the root."""

    day: Puzzle
    paths: list[str]  # more than one if the pattern cannot tell which is the solution
    layout: Rule = Rule()
    own: Rule = Rule()

    @property
    def input(self) -> str:
        pattern = self.own.input or self.layout.input or f"inputs/{self.day.id}.txt"
        return filled(pattern, self.day, self.paths[0])

    def part2(self, root: Path) -> str | None:
        pattern = self.own.part2 or self.layout.part2
        path = pattern and filled(pattern, self.day, self.paths[0])
        return path if path and (self.own.part2 or os.path.isfile(root / path)) else None

    @property
    def allows_submit(self) -> bool:
        own = self.own.allow_submit
        return bool(self.layout.allow_submit if own is None else own)


def matches(root: Path, layout: Rule) -> dict[Puzzle, list[str]]:
    pattern = str(layout.solution)
    found: dict[Puzzle, list[str]] = {}
    for path in paths_matching(root, pattern):
        if (day := day_in(pattern, path, layout.year)) and os.path.isfile(f"{root}/{path}"):
            found.setdefault(day, []).append(path)
    return found


def places(root: Path, rules: Rules) -> dict[Puzzle, Place]:
    """Of two layouts that have a day, the earlier wins. Skipped days are included."""
    found: dict[Puzzle, Place] = {}
    for layout in rules.layouts:
        for day, paths in matches(root, layout).items():
            found.setdefault(day, Place(day, paths, layout))
    for day, own in rules.puzzles.items():
        if own.solution:
            path = filled(own.solution, day)
            inherited = found[day].layout if day in found else Rule()
            found[day] = Place(day, [path], layout_of(rules, path, day) or inherited, own)
        elif day in found:
            found[day] = found[day]._replace(own=own)
    return found


def layout_of(rules: Rules, path: str, day: Puzzle | None = None) -> Rule | None:
    for layout in rules.layouts:
        found = day_in(str(layout.solution), path, layout.year)
        if found and day in (None, found):
            return layout
    return None


def new_place(root: Path, rules: Rules, day: Puzzle) -> Place | None:
    """By the layout that has the most of that year, or else the latest days."""

    def fit(layout: Rule) -> tuple[int, int, int]:
        years = [each.event for each in matches(root, layout)]
        return years.count(day.event), max(years, default=0), len(years)

    layouts = [each for each in rules.layouts if each.year in (None, day.event)]
    if not layouts:
        return None
    layout = max(layouts, key=fit)
    path = filled(str(layout.solution), day)
    folder, _, name = path.rpartition("/")
    if "*" in folder and (existing := paths_matching(root, folder)):
        path = f"{existing[0]}/{name}"
    return Place(day, [path.replace("*", "puzzle")], layout, rules.puzzles.get(day, Rule()))
