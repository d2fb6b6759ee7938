"""Describes the days that were found in as few tables as it can.

The pattern that fits the most days becomes a layout, and so on with the days that are left. A day
that its layout gets wrong has a table of its own.
"""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from aocrun.adoption.layouts.patterns import escaped, filled
from aocrun.adoption.layouts.places import Place, find_places
from aocrun.adoption.layouts.rules import Rule, Rules
from aocrun.adoption.path_names import PathName, patterns_for, read_name, without_titles
from aocrun.adoption.proposing.day_files import DayFiles
from aocrun.adoption.proposing.day_inputs import ANY_PART
from aocrun.adoption.repo import Repo
from aocrun.common.programs import Adopted
from aocrun.core.model import Puzzle, Solution
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import Settings

SAMPLE_SIZE = 25  # of a layout's files, to learn which argument they take
FEWEST_DAYS_FOR_A_YEARS_LAYOUT = 3


def layouts_for(root: Path, days: list[DayFiles]) -> list[Rule]:
    """Return the layouts that cover the days whose solution is certain."""
    options = {day.puzzle: solution_patterns(day.solution) for day in days if day.certain}
    days_left = [day for day in days if day.certain]
    layouts = []
    while pattern := commonest(options[day.puzzle] for day in days_left):
        members = [day for day in days_left if pattern in options[day.puzzle]]
        days_left = [day for day in days_left if pattern not in options[day.puzzle]]
        layouts += layouts_with_pattern(pattern, members)
    return [with_argument(root, layout) for layout in layouts]


def commonest(options: Iterable[list[str]]) -> str | None:
    """Return the pattern that the most files allow; of equals, the one that came first."""
    votes: Counter[str] = Counter()
    for patterns in options:
        for pattern in dict.fromkeys(patterns):
            votes[pattern] += 1
    return votes.most_common(1)[0][0] if votes else None


def solution_patterns(solution: PathName) -> list[str]:
    """Return the patterns that match the solution, the narrowest first."""
    exact = patterns_for(solution)
    patterns = [without_titles(pattern, in_file_name=False) for pattern in exact]
    if not solution.parts:  # else a * would match the other part's file too
        patterns += [without_titles(pattern, in_file_name=True) for pattern in exact]
    return patterns


def companion_patterns(path: str | None, day: DayFiles) -> list[str]:
    """Return the patterns that give `path`, which is the day's input or a later part's file."""
    if path is None:
        return []
    folder, file = posixpath.split(day.solution.path)
    prefix = ""
    start = 0
    if folder and path.startswith(f"{folder}/"):
        prefix = "{folder}/"
        start = len(f"{folder}/")

    name = read_name(path, day.solution.site)
    patterns = [prefix + pattern for pattern in patterns_for(name, start)]
    stem = posixpath.splitext(file)[0]
    if re.search("[0-9]", stem) and stem in path[start:]:
        patterns.append(prefix + escaped(path[start:]).replace(stem, "{stem}"))
    return [
        pattern.replace(ANY_PART, "{part}")
        for pattern in patterns
        if filled(pattern, day.puzzle, day.solution.path) == path
    ]


def layouts_with_pattern(pattern: str, days: list[DayFiles]) -> list[Rule]:
    """Return the days' layout, and before it one for each year that keeps its inputs elsewhere."""
    input_options = {day.puzzle: companion_patterns(day.input, day) for day in days}
    usual_input = commonest(input_options.values())
    if usual_input and not differs_by_day(usual_input, pattern):
        usual_input = None
    first = days[0]
    layout = Rule(
        site=first.solution.site,
        solution=pattern,
        part2=later_part_pattern(days, part=2),
        part3=later_part_pattern(days, part=3),
        input=usual_input,
        year=None if first.solution.year_spans else first.puzzle.event,
    )
    return [*layouts_of_odd_years(layout, input_options), layout]


def differs_by_day(input_pattern: str, solution_pattern: str) -> bool:
    """Return whether the pattern gives each day an input of its own."""
    if "{day" in input_pattern or "{stem}" in input_pattern:
        return True
    return "{folder}" in input_pattern and "{day" in posixpath.dirname(solution_pattern)


def later_part_pattern(days: list[DayFiles], part: int) -> str | None:
    """Return the commonest pattern of the files that the part has to itself."""
    return commonest(
        companion_patterns(day.later[part].path, day) for day in days if part in day.later
    )


def layouts_of_odd_years(layout: Rule, input_options: dict[Puzzle, list[str]]) -> list[Rule]:
    """Return a copy of the layout for each year in which no day follows the layout's `input`."""
    if layout.input is None:
        return []
    options_by_year: dict[int, list[list[str]]] = {}
    for puzzle, patterns in input_options.items():
        if patterns:
            options_by_year.setdefault(puzzle.event, []).append(patterns)

    layouts = []
    for year, options in sorted(options_by_year.items()):
        if len(options) < FEWEST_DAYS_FOR_A_YEARS_LAYOUT:
            continue
        if any(layout.input in patterns for patterns in options):
            continue
        pattern = commonest(options)
        if pattern and "{day" in pattern:
            layouts.append(layout._replace(input=pattern, year=year))
    return layouts


def with_argument(root: Path, layout: Rule) -> Rule:
    """Return the layout with `argument`, if those of its files that show one all agree.

    A runner of the owner's gives each file the same, so the clear ones speak for the others.
    """
    repo = Repo(Workspace(root, Settings(adopted={"layout": [layout.table]})))
    entries = sorted(repo.entries(natives=[]))
    step = len(entries) // SAMPLE_SIZE + 1
    kinds = set()
    for entry in entries[::step]:
        solution = repo.inspect(entry)
        if isinstance(solution, Solution) and isinstance(solution.program, Adopted):
            kinds |= {outline["calling"]["argument"] for outline in solution.program.files}
    kinds.discard(None)
    if len(kinds) == 1:
        return layout._replace(argument=kinds.pop())
    return layout


def correction(root: Path, layouts: list[Rule], day: DayFiles, place: Place | None) -> Rule:
    """Return what the day's own table must say, where the layouts give it `place`."""
    rule = Rule() if day.certain else Rule(skip=True)
    if place is None or place.paths != [day.solution.path]:
        rule = rule._replace(solution=escaped(day.solution.path))
        place = find_places(root, Rules(layouts, {day.puzzle: rule}))[day.puzzle]
    return rule._replace(
        part2=corrected_part_file(root, day, place, part=2),
        part3=corrected_part_file(root, day, place, part=3),
        input=corrected_input(root, day, place),
    )


def corrected_part_file(root: Path, day: DayFiles, place: Place, part: int) -> str | None:
    """Return the file that is named for the part, if the place gives the part another."""
    if part not in day.puzzle.parts:
        return None
    if part not in day.later and part not in day.solution.parts:
        return None
    path = day.later.get(part, day.solution).path
    return None if place.file_of_part(root, part) == path else escaped(path)


def corrected_input(root: Path, day: DayFiles, place: Place) -> str | None:
    """Return the pattern of the day's input, if the place gives it another."""
    if not day.input or place.input(ANY_PART) == day.input:
        return None
    is_missing = not os.path.isfile(root / day.input.replace(ANY_PART, "1"))
    if is_missing and os.path.isfile(root / place.input("1")):
        return None  # the code names a file that is gone, while the layout leads to one
    return escaped(day.input).replace(ANY_PART, "{part}")
