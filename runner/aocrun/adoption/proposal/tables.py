"""Turns the chosen files into a few layouts, and corrections for the days that do not fit."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from aocrun.adoption.layout import Place, Rule, Rules, places
from aocrun.adoption.names import patterns_for, read_name, without_titles
from aocrun.adoption.patterns import escaped, filled
from aocrun.adoption.proposal.choice import ANY_PART, Choice
from aocrun.core.model import Puzzle
from aocrun.files.formats import toml_lines

Table = dict[str, Any]


def commonest(options: Iterable[list[str]]) -> str | None:
    """The pattern that most files allow; of equals, the one that came first."""
    votes = Counter(pattern for each in options for pattern in dict.fromkeys(each))
    return max(votes, key=votes.__getitem__, default=None)


def solution_patterns(choice: Choice) -> list[str]:
    exact = patterns_for(choice.solution)
    patterns = [without_titles(each, in_file_name=False) for each in exact]
    if not choice.solution.parts:
        patterns += [without_titles(each, in_file_name=True) for each in exact]
    return patterns


def companion_patterns(path: str | None, choice: Choice) -> list[str]:
    """The patterns that give `path`, an input or a second file, for this solution."""
    if path is None:
        return []
    folder, file = posixpath.split(choice.solution.path)
    stem, name = file.removesuffix(".py"), read_name(path, choice.solution.site)
    beside = bool(folder) and path.startswith(f"{folder}/")
    start = len(folder) + 1 if beside else 0
    patterns = ["{folder}/" * beside + each for each in patterns_for(name, start)]
    if re.search(r"[0-9]", stem) and stem in path[start:]:
        patterns.append("{folder}/" * beside + escaped(path[start:]).replace(stem, "{stem}"))
    exact = (each for each in patterns if filled(each, choice.day, choice.solution.path) == path)
    return [each.replace(ANY_PART, "{part}") for each in exact]


def layouts_for(choices: list[Choice]) -> list[Rule]:
    options = {choice.day: solution_patterns(choice) for choice in choices}
    layouts = []
    while pattern := commonest(options[choice.day] for choice in choices):
        members = [choice for choice in choices if pattern in options[choice.day]]
        choices = [choice for choice in choices if pattern not in options[choice.day]]
        layouts += layouts_of(pattern, members)
    return layouts


def layouts_of(pattern: str, members: list[Choice]) -> list[Rule]:
    """One layout, and before it one for each year that keeps its inputs in another way."""
    inputs = {each.day: companion_patterns(each.input, each) for each in members}
    usual = commonest(inputs.values())
    if usual is not None and "{day" not in usual and "{stem}" not in usual:
        folder = posixpath.dirname(pattern)
        usual = usual if "{folder}" in usual and "{day" in folder else None  # shared by all days
    second, third = (
        commonest(
            companion_patterns(each.later[n].path, each) for each in members if n in each.later
        )
        for n in (2, 3)
    )
    first = members[0]
    year = None if first.solution.years else first.day.event
    layout = Rule(first.solution.site, pattern, second, third, usual, year=year)
    special = []
    for number in sorted({day.event for day in inputs}) if usual else ():
        options = [each for day, each in inputs.items() if day.event == number and each]
        own = commonest(options)
        differs = len(options) > 2 and not any(usual in each for each in options)
        if own and "{day" in own and differs:
            special.append(layout._replace(input=own, year=number))
    return [*special, layout]


def corrections(root: Path, rules: Rules, choices: list[Choice]) -> dict[Puzzle, Table]:
    found = places(root, rules)
    tables = {}
    for choice in choices:
        table: Table = {}
        place = found.get(choice.day) or Place(choice.day, [])
        if place.paths != [choice.solution.path]:
            table["solution"] = escaped(choice.solution.path)
            own = Rule(solution=table["solution"])
            place = places(root, Rules(rules.layouts, {choice.day: own}))[choice.day]
        placed = {part: path for path, parts in place.files(root).items() for part in parts}
        for part in choice.day.parts[1:]:
            path = choice.later.get(part, choice.solution).path
            if placed[part] != path and (part in choice.later or part in choice.solution.parts):
                table[f"part{part}"] = escaped(path)
        named = (choice.input or "").replace(ANY_PART, "1")
        # The code may name a file that is gone, while the layout leads to one.
        is_stale = os.path.isfile(root / place.input("1")) and not os.path.isfile(root / named)
        if choice.input and place.input(ANY_PART) != choice.input and not is_stale:
            table["input"] = escaped(choice.input).replace(ANY_PART, "{part}")
        if not choice.certain:
            table["skip"] = True
        if table:
            tables[choice.day] = table
    return tables


GUIDE = """\
# Where your solutions are. Paths start at this folder, and may hold {year}, {yy}, {day} (3) and
# {day:02} (03). In `solution`, * is any text. In `input` and `part2`, {folder} and {stem} are
# the solution's folder and its name without .py. Of two layouts, the earlier wins.
#
# Correct one day in a table of its own, such as [puzzle.aoc2021_day03]:
#   solution, part2, input   its files
#   argument = "lines"       what the parts take: "text", "lines", "file" or "path"; or "script"
#   allow_submit = true      run it although it may send an answer by itself
#   command = "./run {day}"  any program that prints the answers; `build` runs before it
#   skip = true              leave it out
# All but `skip` work in a layout too.
"""


def tables_text(layouts: list[Rule], puzzles: Mapping[Puzzle, Table]) -> str:
    tables = [("[[layout]]", layout.table) for layout in layouts]
    tables += [(f"[puzzle.{day.id}]", puzzles[day]) for day in sorted(puzzles)]
    return "".join("\n".join(["", heading, *toml_lines(table), ""]) for heading, table in tables)
