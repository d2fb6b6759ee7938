"""Finds in a survey the days that aoc.toml does not speak of yet, each with its files."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from aocrun.adoption.layouts.places import find_places
from aocrun.adoption.layouts.rules import Rules
from aocrun.adoption.path_names import QUEST, PathName
from aocrun.adoption.proposing.day_files import DayFiles, choose_files, path_family
from aocrun.adoption.proposing.day_inputs import ANY_PART, choose_input, paths_named
from aocrun.adoption.proposing.survey import Survey
from aocrun.adoption.trees.parsing import is_python_2
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.text import skim_text
from aocrun.sites import puzzle_at
from aocrun.workspace.discovery import defines_part1, source_of

# Code, and no comment, that shows an answer or defines something like a part.
SOLVES = re.compile(
    r"^[^#\n]*(print|\.info\(|stdout|submit|answer_|def +\w*(part|p_?[12]|solve|star|puzzle))"
    r"|^part_?[1a]\b|def +(problem|prob|question|q|level|step|task|sol\w*|answer|run)_?(1|one)\b",
    re.IGNORECASE | re.MULTILINE,
)


class DayFinder:
    """Reads the surveyed files that no table places. `year` is for paths that give none.

    A file that turns out to be unreadable, or Python 2, is counted in the survey as passed over.
    But where there is nothing else, Python 2 files give the days, so that they can get a command.
    """

    def __init__(self, survey: Survey, rules: Rules, year: int | None) -> None:
        self.survey = survey
        self.root = survey.root
        self.year = year
        places = find_places(self.root, rules)
        self.known_puzzles = {*places, *rules.puzzles}
        known_paths = {path for place in places.values() for path in place.all_paths(self.root)}
        self.unplaced = [name for name in survey.code if name.path not in known_paths]
        self.placed = [name for name in survey.code if name.path in known_paths]
        self.puzzle_by_path = {place.path: puzzle for puzzle, place in places.items()}
        self.habits = Counter(map(path_family, survey.code))
        self.takes_python_2 = not self.known_puzzles and not any(
            solves_in_python_3(source_of(self.root / name.path)) for name in self.unplaced
        )

    def new_days(self) -> list[DayFiles]:
        """Return the days that need a layout or a table, in order."""
        days = []
        for puzzle, files in sorted(by_puzzle(self.unplaced, self.year).items()):
            if puzzle not in self.known_puzzles:
                day = self.read_day(puzzle, files)
                if day:
                    days.append(day)
        return [day for day in self.with_inputs(days) if not self.works_as_it_is(day)]

    def grown_days(self) -> list[DayFiles]:
        """Return the days that have their place, and a later part's file that has none."""
        unplaced = by_puzzle([name for name in self.unplaced if name.parts], self.year)
        days = []
        for name in self.placed:
            puzzle = self.puzzle_by_path.get(name.path)
            if puzzle and puzzle in unplaced:
                day = self.read_day(puzzle, [name, *unplaced[puzzle]])
                if day and day.certain and day.later:
                    days.append(day)
        return days

    def yearless(self) -> list[PathName]:
        """Return the files that solve a day of a year that nothing gives."""
        if self.year:
            return []
        return [name for name in self.unplaced if not name.year and self.needs_year(name)]

    def read_day(self, puzzle: Puzzle, files: list[PathName]) -> DayFiles | None:
        """Return which of the day's files solve it, or None if none does."""
        candidates = [name for name in files if self.may_solve(name, is_alone=len(files) == 1)]
        candidates = self.without_helpers(candidates)
        if not candidates:
            return None
        natives = [name for name in candidates if is_native_file(self.root, name.path)]
        outside = [name for name in candidates if not name.path.startswith("solutions/")]
        if natives and outside:  # only the owner can tell which of the two counts
            day = choose_files(puzzle, outside, files, self.habits)
            return day._replace(certain=False, others=natives)
        return choose_files(puzzle, natives or candidates, files, self.habits)

    def without_helpers(self, names: list[PathName]) -> list[PathName]:
        """Return the files but for those that part 1's imports, however plain their names."""
        imported = []
        for name in names:
            if name.parts == [1]:
                imported += re.findall(
                    r"from [\w.]*?(\w+) import", source_of(self.root / name.path)
                )
        return [name for name in names if name.parts or Path(name.path).stem not in imported]

    def may_solve(self, name: PathName, *, is_alone: bool) -> bool:
        """Return whether the file looks like a solution. A day's only file gets more credit."""
        try:
            source = skim_text(self.root / name.path)
        except AocError:
            self.survey.passed_over["unreadable file"] += 1
            return False
        if not self.takes_python_2 and is_python_2(source):
            self.survey.passed_over["Python 2 file"] += 1
            return False
        if SOLVES.search(source):
            return True
        is_one_of_a_series = self.habits[path_family(name)] > 1 and "def " in source
        is_a_days_file = name.year is not None or is_one_of_a_series
        return is_alone and is_a_days_file and bool(source.strip())

    def needs_year(self, name: PathName) -> bool:
        """Return whether the file plainly is a day's solution, and cannot run without a year."""
        if not re.search("day|quest", name.path, re.IGNORECASE):
            return False
        if name.path.startswith("solutions/") and defines_part1(source_of(self.root / name.path)):
            return False
        return self.may_solve(name, is_alone=False)

    def with_inputs(self, days: list[DayFiles]) -> list[DayFiles]:
        """Return the days, each with its input if that can be told."""
        data_year = self.year
        code_years = {name.year for name in self.survey.code}
        if not data_year and len(code_years) == 1:
            data_year = code_years.pop()
        data = by_puzzle(self.survey.data, data_year)

        named = {day.puzzle: paths_named(self.root, day) for day in days}
        # One input.txt that several days open holds the input of one of them at most.
        claims = Counter(path for paths in named.values() for path in paths)
        completed = []
        for day in days:
            unshared = [path for path in named[day.puzzle] if claims[path] == 1]
            path = choose_input(self.root, day, unshared, data.get(day.puzzle, []))
            completed.append(day._replace(input=path))
        return completed

    def works_as_it_is(self, day: DayFiles) -> bool:
        """Return whether the day is native, input and all, and so needs nothing in aoc.toml."""
        stem = f"inputs/{day.puzzle.id}"
        parts = (*day.puzzle.parts, ANY_PART)
        usual_inputs = [f"{stem}.txt", *(f"{stem}.part{part}.txt" for part in parts)]
        has_usual_input = day.input is None or day.input in usual_inputs
        return has_usual_input and is_native_file(self.root, day.solution.path)


def solves_in_python_3(source: str) -> bool:
    """Return whether the source looks like a solution, and is not Python 2."""
    return bool(SOLVES.search(source)) and not is_python_2(source)


def by_puzzle(names: list[PathName], year: int | None) -> dict[Puzzle, list[PathName]]:
    """Return the files grouped by their puzzle, leaving out those that name none."""
    groups = defaultdict(list)
    for name in names:
        puzzle = name.puzzle(year)
        if puzzle:
            groups[puzzle].append(name)
    return groups


def is_native_file(root: Path, path: str) -> bool:
    """Return whether the file runs from solutions/ without a layout."""
    if not path.startswith("solutions/"):
        return False
    if puzzle_at(Path(Path(path).name)):
        return True
    if not puzzle_at(root / path) and not QUEST.search(path):
        return False
    source = source_of(root / path)
    return defines_part1(source) and "__main__" not in source
