"""Turns the chosen files into a few layouts, and corrections for the days that do not fit."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from aocrun.adoption.layout import Place, Rule, Rules, places
from aocrun.adoption.names import patterns_for, read_name, without_titles
from aocrun.adoption.patterns import escaped, filled
from aocrun.adoption.proposal.choice import ANY_PART, DayFiles
from aocrun.core.model import Puzzle
from aocrun.files.formats import toml_lines


def commonest(options: Iterable[list[str]]) -> str | None:
    """The pattern that most files allow; of equals, the one that came first."""
    votes = Counter(pattern for each in options for pattern in dict.fromkeys(each))
    return max(votes, key=votes.__getitem__, default=None)


def solution_patterns(day: DayFiles) -> list[str]:
    exact = patterns_for(day.solution)
    patterns = [without_titles(each, in_file_name=False) for each in exact]
    if not day.solution.parts:
        patterns += [without_titles(each, in_file_name=True) for each in exact]
    return patterns


def companion_patterns(path: str | None, day: DayFiles) -> list[str]:
    """The patterns that give `path`, an input or a second file, for this solution."""
    if path is None:
        return []
    folder, file = posixpath.split(day.solution.path)
    stem, name = file.removesuffix(".py"), read_name(path, day.solution.site)
    prefix, start = "", 0
    if folder and path.startswith(f"{folder}/"):
        prefix, start = "{folder}/", len(folder) + 1
    patterns = [prefix + each for each in patterns_for(name, start)]
    if re.search(r"[0-9]", stem) and stem in path[start:]:
        patterns.append(prefix + escaped(path[start:]).replace(stem, "{stem}"))
    exact = (each for each in patterns if filled(each, day.puzzle, day.solution.path) == path)
    return [each.replace(ANY_PART, "{part}") for each in exact]


def layouts_for(days: list[DayFiles]) -> list[Rule]:
    options = {day.puzzle: solution_patterns(day) for day in days}
    layouts = []
    while pattern := commonest(options[day.puzzle] for day in days):
        members = [day for day in days if pattern in options[day.puzzle]]
        days = [day for day in days if pattern not in options[day.puzzle]]
        layouts += layouts_of(pattern, members)
    return layouts


def layouts_of(pattern: str, members: list[DayFiles]) -> list[Rule]:
    """One layout, and before it one for each year that keeps its inputs in another way."""
    inputs = {each.puzzle: companion_patterns(each.input, each) for each in members}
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
    year = None if first.solution.years else first.puzzle.event
    layout = Rule(first.solution.site, pattern, second, third, usual, year=year)
    special = []
    for number in sorted({puzzle.event for puzzle in inputs}) if usual else ():
        options = [each for puzzle, each in inputs.items() if puzzle.event == number and each]
        own = commonest(options)
        differs = len(options) > 2 and not any(usual in each for each in options)
        if own and "{day" in own and differs:
            special.append(layout._replace(input=own, year=number))
    return [*special, layout]


def corrections(root: Path, rules: Rules, days: list[DayFiles]) -> dict[Puzzle, Rule]:
    found = places(root, rules)
    needed = {day.puzzle: correction(root, rules, day, found.get(day.puzzle)) for day in days}
    return {puzzle: own for puzzle, own in needed.items() if own.table}


def correction(root: Path, rules: Rules, day: DayFiles, place: Place | None) -> Rule:
    """What the day's own table must say, where the layouts give it `place`."""
    own = Rule(skip=None if day.certain else True)
    if not place or place.paths != [day.solution.path]:
        own = own._replace(solution=escaped(day.solution.path))
        place = places(root, Rules(rules.layouts, {day.puzzle: own}))[day.puzzle]
    placed = {part: path for path, parts in place.files(root).items() for part in parts}
    later = {}
    for part in day.puzzle.parts[1:]:
        path = day.later.get(part, day.solution).path
        if placed[part] != path and (part in day.later or part in day.solution.parts):
            later[part] = escaped(path)
    if day.input and place.input(ANY_PART) != day.input:
        # The code may name a file that is gone, while the layout leads to one.
        is_gone = not os.path.isfile(root / day.input.replace(ANY_PART, "1"))
        if not (is_gone and os.path.isfile(root / place.input("1"))):
            own = own._replace(input=escaped(day.input).replace(ANY_PART, "{part}"))
    return own._replace(part2=later.get(2), part3=later.get(3))


GUIDE = """\
# Where your solutions are. Paths start at this folder, and may hold {year}, {yy}, {day} (3) and
# {day:02} (03). A table such as [puzzle.aoc2021_day03] corrects one day. The keys: solution, part2,
# input, argument, command, cwd, env, build, printed, allow_submit and skip.
"""


def tables_text(rules: Rules) -> str:
    tables = [("[[layout]]", layout) for layout in rules.layouts]
    tables += [(f"[puzzle.{each.id}]", rules.puzzles[each]) for each in sorted(rules.puzzles)]
    return "".join("\n".join(["", head, *toml_lines(rule.table), ""]) for head, rule in tables)
