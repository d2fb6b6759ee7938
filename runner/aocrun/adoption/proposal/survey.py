"""Walks a repo once, for the days that aoc.toml does not speak of yet, each with its files."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layout import Rules, places
from aocrun.adoption.names import FULL_YEAR, QUEST, QUEST_SITE, Name, read_name
from aocrun.adoption.patterns import TEST_FILE
from aocrun.adoption.proposal.choice import Choice, choose, family, input_of, may_solve, paths_named
from aocrun.core.model import Puzzle
from aocrun.sites import puzzle_at
from aocrun.workspace.discovery import PASSED_OVER, defines_part1, source_of

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data")
NO_CODE = re.compile(
    r"\.(.{5,}|.*[0-9].*|md|html?|pdf|png|gif|jpe?g|svg|json|toml|ya?ml|xml|csv|lock|mod|sum|log"
    r"|out|ans|test|ex|pyc|dot|exe|o)(?<!\.input)(?<!\.swift)(?<!\.scala)",
    re.IGNORECASE,
)
NOT_SOLUTIONS = re.compile(r"(^|/)(tests?|build|dist)/|template|skeleton|boilerplate", re.I)


class Files(NamedTuple):
    code: list[Name]
    data: list[Name]
    foreign: list[Name]  # in other languages
    passed_over: Counter[str]  # by the kind of thing
    site: str | None


def list_files(root: Path) -> Files:
    about = f"{root.name} {source_of(root / 'README.md').lstrip()[:200]}"
    of_quests = QUEST.search(about) and not re.search("advent|aoc", about, re.IGNORECASE)
    files = Files([], [], [], Counter(), QUEST_SITE if of_quests else None)

    def unreadable(_: OSError) -> None:
        files.passed_over["unreadable folder"] += 1

    for folder, subfolders, names in os.walk(root, onerror=unreadable):
        prefix = Path(folder).relative_to(root).as_posix().removeprefix(".") + "/"
        subfolders[:] = [name for name in sorted(subfolders) if is_open(folder, name, files)]
        for name in sorted(names):
            sort_file(root, (prefix + name).lstrip("/"), files)
    return files


def is_open(parent: str, name: str, files: Files) -> bool:
    path = os.path.join(parent, name)
    if any(os.path.exists(f"{path}/{mark}") for mark in ("pyvenv.cfg", "conda-meta")):
        files.passed_over["virtual environment"] += 1
    elif name in PASSED_OVER:
        files.passed_over[f"{name} folder"] += 1
    elif os.path.islink(path):
        files.passed_over["symlinked folder"] += 1
    else:
        return not name.startswith((".", "__"))
    return False


def sort_file(root: Path, path: str, files: Files) -> None:
    name = os.path.basename(path)
    ending = os.path.splitext(name)[1]
    if ending == ".ipynb":
        files.passed_over["notebook"] += 1
    if NO_CODE.fullmatch(ending) or name.startswith(".") or TEST_FILE.fullmatch(name):
        return
    found = read_name(path, files.site)
    if not found.day:
        return
    if not (path.isprintable() and os.path.isfile(root / path)) or set(path) & set("*\\"):
        files.passed_over["unreadable file"] += 1
    elif ending != ".py":
        (files.data if ending in DATA_ENDINGS else files.foreign).append(found)
    elif not NOT_SOLUTIONS.search(path) and not re.match("_[^_]", name):
        files.code.append(found)


def year_of_repo(root: Path) -> tuple[int, str] | None:
    """The year of files whose paths give none, and where it was read."""
    short = re.search(r"(?:aoc|code|advent)[_ -]?(1[5-9]|[23][0-9])(?![0-9])", root.name, re.I)
    readme = source_of(root / "README.md")
    heading = readme.lstrip().partition("\n")[0]
    linked = re.findall(r"(?:code\.com/|of code |aoc ?|/event/)(20[1-9][0-9])", readme, re.I)
    for years, origin in (
        (FULL_YEAR.findall(root.name), "the folder's name"),
        ([f"20{short[1]}"] if short else [], "the folder's name"),
        (FULL_YEAR.findall(heading), "README.md"),
        (FULL_YEAR.findall(root.parent.name) * (len(root.parent.name) == 4), "the folder above"),
        (linked, "README.md"),
    ):
        if len(set(years)) == 1:
            return int(years[0]), origin
    return None


def new_days(
    root: Path, rules: Rules, files: Files, year: int | None
) -> tuple[list[Choice], list[Name]]:
    """Also gives the files whose year is unknown."""
    placed = places(root, rules)
    known = {path for place in placed.values() for path in (*place.paths, *place.files(root))}
    code = [name for name in files.code if name.path not in known]
    popularity = Counter(map(family, files.code))
    choices, passed_over = [], files.passed_over
    for day, names in sorted(by_day(code, year).items()):
        if day not in placed and day not in rules.puzzles:
            every, alone = names, len(names) == 1
            names = [each for each in names if may_solve(root, each, passed_over, alone=alone)]
            natives = [name for name in names if is_native(root, name.path)]
            foreign = [name for name in names if not name.path.startswith("solutions/")]
            if natives and foreign:
                choice = choose(day, foreign, popularity, every)
                choices.append(choice._replace(certain=False, others=natives))
            elif names:
                choices.append(choose(day, natives or names, popularity, every))
    choices = [each for each in with_inputs(root, choices, files, year) if needs_layout(root, each)]
    yearless = [
        name
        for name in code
        if not (name.year or year) and re.search("day|quest", name.path, re.IGNORECASE)
        if not (name.path.startswith("solutions/") and defines_part1(source_of(root / name.path)))
        if may_solve(root, name, passed_over, alone=False)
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


def by_day(names: list[Name], year: int | None) -> dict[Puzzle, list[Name]]:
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
    if puzzle_at(Path(Path(path).name)):
        return True
    source = source_of(root / path)
    is_named = bool(puzzle_at(root / path) or QUEST.search(path))
    return is_named and defines_part1(source) and "__main__" not in source
