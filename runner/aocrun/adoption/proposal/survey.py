"""Walks a repo once, for the days that aoc.toml does not speak of yet, each with its files."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from aocrun.adoption.layout import Rules, places
from aocrun.adoption.names import FULL_YEAR, QUEST, QUEST_SITE, Name, read_name
from aocrun.adoption.patterns import TEST_FILE
from aocrun.adoption.proposal.choice import DayFiles, choose, choose_input, family, paths_named
from aocrun.adoption.shapes.syntax import is_python_2
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.text import skim_text
from aocrun.sites import puzzle_at
from aocrun.workspace.discovery import PASSED_OVER, defines_part1, source_of

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data")
NO_CODE = re.compile(
    r"\.(.{5,}|.*[0-9].*|md|html?|pdf|png|gif|jpe?g|svg|json|toml|ya?ml|xml|csv|lock|mod|sum|log"
    r"|out|ans|test|ex|pyc|dot|exe|o)(?<!\.input)(?<!\.swift)(?<!\.scala)",
    re.IGNORECASE,
)
NOT_SOLUTIONS = re.compile(r"(^|/)(tests?|build|dist)/|template|skeleton|boilerplate", re.I)
HELPER = re.compile(r"(^|/)_[^_0-9/][^/]*$|^solutions/(.*/)?_[0-9][^/]*$")  # but not _01.py
SOLVES = re.compile(
    r"^[^#\n]*(print|\.info\(|stdout|submit|answer_|def +\w*(part|p_?[12]|solve|star|puzzle))"
    r"|^part_?[1a]\b|def +(problem|prob|question|q|level|step|task|sol\w*|answer|run)_?(1|one)\b",
    re.I | re.M,
)


class Survey:
    """The files whose paths give a day."""

    def __init__(self, root: Path) -> None:
        about = f"{root.name} {source_of(root / 'README.md').lstrip()[:200]}"
        of_quests = QUEST.search(about) and not re.search("advent|aoc", about, re.IGNORECASE)
        self.root, self.site = root, QUEST_SITE if of_quests else None
        self.code: list[Name] = []
        self.data: list[Name] = []
        self.other_languages: list[Name] = []
        self.dayless: list[str] = []
        self.passed_over: Counter[str] = Counter()  # by the kind of thing
        walk = os.walk(root, onerror=lambda _: self.passed_over.update(["unreadable folder"]))
        for folder, subfolders, names in walk:
            prefix = Path(folder).relative_to(root).as_posix()
            subfolders[:] = [name for name in sorted(subfolders) if self.enters(folder, name)]
            for name in sorted(names):
                self.add(f"{prefix}/{name}".removeprefix("./"))

    def enters(self, parent: str, name: str) -> bool:
        path = os.path.join(parent, name)
        if any(os.path.exists(f"{path}/{mark}") for mark in ("pyvenv.cfg", "conda-meta")):
            self.passed_over["virtual environment"] += 1
        elif name in PASSED_OVER:
            self.passed_over[f"{name} folder"] += 1
        elif os.path.islink(path):
            self.passed_over["symlinked folder"] += 1
        else:
            return not name.startswith((".", "__"))
        return False

    def add(self, path: str) -> None:
        name = os.path.basename(path)
        ending = os.path.splitext(name)[1]
        if ending == ".ipynb":
            self.passed_over["notebook"] += 1
        if NO_CODE.fullmatch(ending) or name.startswith(".") or TEST_FILE.fullmatch(name):
            return
        found = read_name(path, self.site)
        if not found.day:
            self.dayless += [path] if ending == ".py" and not path.startswith("solutions/") else []
            return
        if not (path.isprintable() and os.path.isfile(self.root / path)) or set(path) & set("*\\"):
            self.passed_over["unreadable file"] += 1
        elif ending != ".py":
            (self.data if ending in DATA_ENDINGS else self.other_languages).append(found)
        elif not NOT_SOLUTIONS.search(path) and not HELPER.search(path):
            self.code.append(found)

    def new_days(self, rules: Rules, year: int | None) -> tuple[list[DayFiles], list[Name]]:
        """Also gives the files whose year is unknown."""
        root, placed = self.root, places(self.root, rules)
        known = {path for place in placed.values() for path in place.all_paths(root)}
        code = [name for name in self.code if name.path not in known]
        habits = Counter(map(family, self.code))
        days = []
        for puzzle, every in sorted(by_puzzle(code, year).items()):
            if puzzle not in placed and puzzle not in rules.puzzles:
                names = [name for name in every if self.may_solve(name, alone=len(every) == 1)]
                # What the file for part 1 imports is a helper, however plain its name.
                first = " ".join(source_of(root / x.path) for x in names if x.parts == [1])
                helpers = re.findall(r"from [\w.]*?(\w+) import", first)
                names = [x for x in names if x.parts or Path(x.path).stem not in helpers]
                natives = [name for name in names if is_native(root, name.path)]
                outside = [name for name in names if not name.path.startswith("solutions/")]
                if natives and outside:
                    day = choose(puzzle, outside, habits, every)
                    days.append(day._replace(certain=False, others=natives))
                elif names:
                    days.append(choose(puzzle, natives or names, habits, every))
        days = [day for day in self.with_inputs(days, year) if needs_layout(root, day)]
        return days, [name for name in code if not (name.year or year) and self.needs_year(name)]

    def needs_year(self, name: Name) -> bool:
        if not re.search("day|quest", name.path, re.IGNORECASE):
            return False
        if name.path.startswith("solutions/") and defines_part1(source_of(self.root / name.path)):
            return False
        return self.may_solve(name, alone=False)

    def may_solve(self, name: Name, *, alone: bool) -> bool:
        try:
            source = skim_text(self.root / name.path)
        except AocError:
            self.passed_over["unreadable file"] += 1
            return False
        if is_python_2(source):
            self.passed_over["Python 2 file"] += 1
            return False
        return bool(SOLVES.search(source) or (alone and source.strip() and name.year))

    def with_inputs(self, days: list[DayFiles], year: int | None) -> Iterator[DayFiles]:
        years = {name.year for name in self.code}
        data = by_puzzle(self.data, year or (years.pop() if len(years) == 1 else None))
        named = {day.puzzle: paths_named(self.root, day) for day in days}
        # One input.txt that several days open holds the input of one of them at most.
        claims = Counter(path for paths in named.values() for path in paths)
        for day in days:
            own = [path for path in named[day.puzzle] if claims[path] == 1]
            yield day._replace(input=choose_input(self.root, day, own, data.get(day.puzzle, [])))


def year_of_repo(root: Path) -> int | None:
    """For files whose paths give none."""
    short = re.search(r"(?:aoc|code|advent)[_ -]?(1[5-9]|[23][0-9])(?![0-9])", root.name, re.I)
    readme = source_of(root / "README.md")
    heading = readme.lstrip().partition("\n")[0]
    linked = re.findall(r"(?:code\.com/|of code |aoc ?|/event/)(20[1-9][0-9])", readme, re.I)
    for years in (
        FULL_YEAR.findall(root.name),
        [f"20{short[1]}"] if short else [],
        FULL_YEAR.findall(heading),
        [root.parent.name] if FULL_YEAR.fullmatch(root.parent.name) else [],
        linked,
    ):
        if len(set(years)) == 1:
            return int(years[0])
    return None


def by_puzzle(names: list[Name], year: int | None) -> dict[Puzzle, list[Name]]:
    found = defaultdict(list)
    for name in names:
        if puzzle := name.puzzle(year):
            found[puzzle].append(name)
    return found


def needs_layout(root: Path, day: DayFiles) -> bool:
    native_input = day.input in (None, f"inputs/{day.puzzle.id}.txt")
    return not (native_input and is_native(root, day.solution.path))


def is_native(root: Path, path: str) -> bool:
    """Whether it works from solutions/ as it is."""
    if not path.startswith("solutions/"):
        return False
    if puzzle_at(Path(Path(path).name)):
        return True
    source = source_of(root / path)
    is_named = bool(puzzle_at(root / path) or QUEST.search(path))
    return is_named and defines_part1(source) and "__main__" not in source
