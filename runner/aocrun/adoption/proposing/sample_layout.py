"""Suggests where a layout would find the programs in another language, and their inputs."""

import posixpath
from collections import Counter, defaultdict

from aocrun.adoption.input_names import likeness
from aocrun.adoption.layouts.rules import Rule
from aocrun.adoption.path_names import PathName, read_name
from aocrun.adoption.proposing.day_files import DayFiles, choose_files
from aocrun.adoption.proposing.new_tables import (
    commonest,
    companion_patterns,
    differs_by_day,
    later_part_pattern,
    solution_patterns,
)
from aocrun.adoption.proposing.proposal import Proposal
from aocrun.adoption.proposing.seen_inputs import inputs_of_programs
from aocrun.adoption.proposing.survey import Survey


def sample_paths(proposal: Proposal, year: int) -> tuple[PathName, dict[str, str]]:
    """Return a program of the commonest kind, and the keys that place its like.

    `year` is for the files whose paths name none.
    """
    files = proposal.other_languages
    starts = [file for file in files if not is_for_a_later_part(file)] or files
    solution = commonest(map(solution_patterns, starts))
    assert solution
    programs = [file for file in starts if solution in solution_patterns(file)]
    days = days_of(programs, files, year)
    own_input = input_pattern(proposal.survey, days, solution)
    keys = {
        "solution": solution,
        "part2": later_part_pattern(days, part=2),
        "part3": later_part_pattern(days, part=3),
        "input": own_input or input_of_layouts(proposal.layouts, days, solution),
    }
    return programs[0], {key: pattern for key, pattern in keys.items() if pattern}


def shares_a_day_with_python(survey: Survey, files: list[PathName], program: PathName) -> bool:
    """Say whether a day has both the program's language and Python, so that one needs a variant."""
    ending = posixpath.splitext(program.path)[1]
    years_by_day = defaultdict(set)
    for name in survey.code:
        years_by_day[name.day].add(name.year)
    return any(
        file.year == year or None in (file.year, year)
        for file in files
        if file.path.endswith(ending)
        for year in years_by_day[file.day]
    )


def is_for_a_later_part(file: PathName) -> bool:
    return bool(file.parts) and 1 not in file.parts


def days_of(programs: list[PathName], files: list[PathName], year: int) -> list[DayFiles]:
    """Return each program's day, with the files that its later parts have in the same language."""

    def kind(file: PathName) -> tuple[int | None, int | None, str]:
        return file.year, file.day, posixpath.splitext(file.path)[1]

    files_by_kind = defaultdict(list)
    for file in files:
        files_by_kind[kind(file)].append(file)

    days = []
    for program in programs:
        if puzzle := program.puzzle(year):
            alike = files_by_kind[kind(program)]
            later = [file for file in alike if is_for_a_later_part(file) and file != program]
            day = choose_files(puzzle, [program, *later], alike, Counter())
            days.append(day if day.solution == program else DayFiles(puzzle, program, {}, [], True))
    return days


def input_pattern(survey: Survey, days: list[DayFiles], solution_pattern: str) -> str | None:
    """Return the `input` for a layout of these days, if their inputs show one."""
    programs = [day.solution for day in days]
    inputs = inputs_of_programs(survey, programs) or tables_of(survey, programs)
    pattern = commonest(companion_patterns(inputs.get(day.solution), day) for day in days)
    return pattern if pattern and differs_by_day(pattern, solution_pattern) else None


def tables_of(survey: Survey, programs: list[PathName]) -> dict[PathName, str]:
    """Return each program's file like `day1.csv`, which may be an input where there is no other."""
    paths = [path for path in survey.files if path.endswith((".csv", ".tsv")) and likeness(path)]
    tables = [read_name(path, survey.site) for path in paths]
    return {
        program: table.path
        for program in programs
        for table in tables
        if table.day == program.day and table.year in (None, program.year)
    }


def input_of_layouts(layouts: list[Rule], days: list[DayFiles], solution: str) -> str | None:
    """Return the `input` of a layout for these days' event, if it leads to the same files."""
    events = {(day.solution.site, day.puzzle.event) for day in days}
    for layout in layouts:
        if not layout.input or "{stem}" in layout.input:
            continue
        is_beside = posixpath.dirname(str(layout.solution)) == posixpath.dirname(solution)
        if "{folder}" in layout.input and not is_beside:
            continue
        if all(layout.site == site and layout.year in (None, year) for site, year in events):
            return layout.input
    return None
