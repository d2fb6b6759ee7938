"""Finds the days that aoc.toml does not speak of yet, each with its files."""

from collections import Counter, defaultdict
from pathlib import Path

from aocrun.days import Day
from aocrun.workflows.adopt.choice import Choice, choose, family, input_of, may_solve, paths_named
from aocrun.workflows.adopt.files import Files
from aocrun.workspace.discovery import day_named, day_of, defines_part1, source_of
from aocrun.workspace.layout.names import Name
from aocrun.workspace.layout.places import places
from aocrun.workspace.layout.rules import Rules


def new_days(
    root: Path, rules: Rules, files: Files, year: int | None
) -> tuple[list[Choice], list[Name]]:
    """Also gives the files whose year is unknown."""
    placed = places(root, rules)
    known = {path for place in placed.values() for path in (*place.paths, place.part2(root))}
    code = [name for name in files.code if name.path not in known]
    popularity = Counter(map(family, files.code))
    choices = []
    for day, names in sorted(by_day(code, year).items()):
        if day not in placed and day not in rules.puzzles:
            alone = len(names) == 1
            names = [
                name for name in names if may_solve(root, name, files.passed_over, alone=alone)
            ]
            natives = [name for name in names if is_native(root, name.path)]
            foreign = [name for name in names if not name.path.startswith("solutions/")]
            if natives and foreign:
                choice = choose(day, foreign, popularity)
                choices.append(choice._replace(certain=False, others=natives))
            elif names:
                choices.append(choose(day, natives or names, popularity))
    choices = [each for each in with_inputs(root, choices, files, year) if needs_layout(root, each)]
    yearless = [
        name
        for name in code
        if not (name.year or year) and "day" in name.path.lower()
        if not (name.path.startswith("solutions/") and defines_part1(source_of(root / name.path)))
        if may_solve(root, name, files.passed_over, alone=False)
    ]
    return choices, yearless


def with_inputs(root: Path, choices: list[Choice], files: Files, year: int | None) -> list[Choice]:
    years = {name.year for name in files.code}
    data = by_day(files.data, year or (years.pop() if len(years) == 1 else None))
    named = {choice.day: paths_named(root, choice) for choice in choices}
    # One input.txt that several days open holds the input of one of them at most.
    claims = Counter(path for paths in named.values() for path in paths)
    found = []
    for choice in choices:
        own = [path for path in named[choice.day] if claims[path] == 1]
        found.append(choice._replace(input=input_of(root, choice, own, data.get(choice.day, []))))
    return found


def by_day(names: list[Name], year: int | None) -> dict[Day, list[Name]]:
    found = defaultdict(list)
    for name in names:
        if day := name.day_in(year):
            found[day].append(name)
    return found


def needs_layout(root: Path, choice: Choice) -> bool:
    native_input = choice.input in (None, f"inputs/{choice.day.id}.txt")
    return not (native_input and is_native(root, choice.solution.path))


def is_native(root: Path, path: str) -> bool:
    """Whether it works from solutions/ as it is."""
    if not path.startswith("solutions/"):
        return False
    if day_named(Path(path).stem):
        return True
    source = source_of(root / path)
    return bool(day_of(root / path)) and defines_part1(source) and "__main__" not in source
