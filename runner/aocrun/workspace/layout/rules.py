"""Reads the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from aocrun.days import FIRST_YEAR, Day
from aocrun.errors import AocError
from aocrun.workspace.discovery import day_named
from aocrun.workspace.formats import check_keys, check_type
from aocrun.workspace.layout.patterns import NUMBERS, OF_THE_SOLUTION, TOKEN, fault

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
    puzzles: dict[Day, Rule]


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


def day_of(name: str) -> Day:
    day = day_named(name)
    if day is None or not day.exists or day.id != name:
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
    if found.year is not None and not FIRST_YEAR <= found.year < 2100:
        raise AocError(f"{place}: `year` must be an event's year, {FIRST_YEAR} or later.")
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
