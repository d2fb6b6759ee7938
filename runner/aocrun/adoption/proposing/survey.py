"""Walks a repo once, for the days that aoc.toml does not speak of yet, each with its files.

A plain name (main.py) wins; then the earliest part's (part1.py); then any other; last, one that is
set aside (plot.py). Of equals, one whose folder is not set aside (old/); then the repo's commonest
kind of path. If two are still equal, the day is not certain.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.tables import TEST_FILE, Rules, places
from aocrun.adoption.path_names import (
    FULL_YEAR,
    PART_FOLDER,
    QUEST,
    QUEST_SITE,
    Name,
    patterns_for,
    read_name,
    without_titles,
)
from aocrun.adoption.trees.reach import files_named
from aocrun.adoption.trees.syntax import is_python_2
from aocrun.common.names import EXAMPLE, NO_INPUT
from aocrun.common.paths import folders_up
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.text import skim_text
from aocrun.sites import puzzle_at
from aocrun.workspace.discovery import PASSED_OVER, defines_part1, source_of

PLAIN = re.compile(
    r"([\0_ .-]|day|aoc|advent|quest|ec|d|q|y|solutions?|solver?|sol|main|code|run|puzzle"
    r"|problem|script|both|(?<=day)[0-9]+)*",
    re.IGNORECASE,
)
ASIDE = re.compile(
    r"(?<![a-z])(vis|viz|visual|anim|plot|draw|render|gen|old|alt|golf|slow|brute|orig|backup|copy"
    r"|scratch|debug|bench|util|helper|lib|common|init|setup|archive|wip)",
    re.IGNORECASE,
)
INPUT_WORD = re.compile(r"input|\bin\b|data|puzzle|real|[0-9]", re.IGNORECASE)
PART_NUMBER = re.compile(r"(?<![0-9])[123](?=[^0-9/]*$)")
PLAIN_NAME, ANY_NAME, NAMED_ASIDE = 0, 4, 5  # between the first two, a part's number
ANY_PART = "\N{SECTION SIGN}"  # stands for the part's number in an input's path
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


class DayFiles(NamedTuple):
    puzzle: Puzzle
    solution: Name
    later: dict[int, Name]  # the parts that have a file of their own
    others: list[Name]
    certain: bool  # if not, another file has as good a claim
    input: str | None = None


def family(name: Name) -> str:
    """What the paths of other days share with it."""
    return without_titles(patterns_for(name)[0].replace(":02", ""), in_file_name=False)


def choose(puzzle: Puzzle, names: list[Name], habits: Counter[str], every: list[Name]) -> DayFiles:
    def rank(name: Name) -> tuple[int, bool, int]:
        if name.parts:
            level = name.parts[0]
        elif PLAIN.fullmatch(name.stem) and not re.search(r"(^|/)_[0-9][^/]*$", name.path):
            level = PLAIN_NAME
        else:
            level = NAMED_ASIDE if ASIDE.search(name.stem) else ANY_NAME
        in_aside = ASIDE.search(os.path.dirname(name.path).rpartition("/")[2])
        return level, bool(in_aside) and level != NAMED_ASIDE, -habits[family(name)]

    best, *others = sorted(names, key=rank)
    certain = not others or rank(others[0]) != rank(best)
    beside = [each for each in every if home(each) == home(best) and each != best]
    later = {}
    # A main file beside a file for each part is the one that calls them.
    if best.parts[:1] == [1] or not (best.parts or any(1 in each.parts for each in beside)):
        for part in set(puzzle.parts[1:]) - set(best.parts):
            files = [each for each in beside if part in each.parts and each in others]
            later.update({part: files[0]} if len(files) == 1 else {})
    others = [each for each in others if each not in later.values()]
    return DayFiles(puzzle, best, later, others, certain)


def home(name: Name) -> str:
    return os.path.dirname(PART_FOLDER.sub("", name.path))


def input_of_each_part(day: DayFiles, named: list[str], data: list[Name]) -> str | None:
    """The commonest path that differs only in a part's number."""
    votes: Counter[str] = Counter()
    for name in [*(read_name(path, day.solution.site) for path in named), *data]:
        number, own = PART_NUMBER.search(name.path), os.path.basename(name.path)
        odd = EXAMPLE.search(name.path) or NO_INPUT.search(own) or name.path.endswith(".py")
        if number and not odd and number.span() not in name.days[:1]:
            path = name.path[: number.start()] + ANY_PART + name.path[number.end() :]
            votes[path] += 2 if "in" in own.lower() else 1
    return max(votes, key=votes.__getitem__, default=None)


def choose_input(root: Path, day: DayFiles, named: list[str], data: list[Name]) -> str | None:
    """The file that the code names; else the day's one likeliest file; else where it should be."""
    if day.puzzle.inputs == "per_part":
        return input_of_each_part(day, named, data)
    present = [path for path in named if os.path.isfile(root / path)]
    likely = [each.path for each in data if is_input(each, day.solution)]
    if likely and not any(INPUT_WORD.search(os.path.basename(path)) for path in present):
        present = [path for path in present if read_name(path).day and is_plain(read_name(path))]
    if len(present) == 1:
        return present[0]
    folder = os.path.dirname(day.solution.path)
    paths = present or likely

    def rank(path: str) -> tuple[bool, ...]:
        wording = "input" in path.lower() or path.endswith(".in")
        return not is_plain(read_name(path)), not wording, not path.startswith(f"{folder}/")

    paths.sort(key=rank)
    if paths and not (paths[1:] and rank(paths[0]) == rank(paths[1])):
        return paths[0]
    return named[0] if named and not present else None


def is_plain(data: Name) -> bool:
    return bool(PLAIN.fullmatch(re.sub("inputs?|in|data|real|my", "", data.stem, flags=re.I)))


def is_input(data: Name, solution: Name) -> bool:
    """Any odd name may be an example's, and the real input missing."""
    own = data.path.removeprefix(f"{os.path.dirname(solution.path)}/")
    namesake = data.stem == solution.stem
    is_program = "." not in own and "in" not in own.lower() and namesake and own != data.path
    if is_program or NO_INPUT.search(os.path.dirname(own)) or EXAMPLE.search(os.path.dirname(own)):
        return False
    odd = EXAMPLE.search(own) or NO_INPUT.search(own)
    return namesake or is_plain(data) or bool(re.fullmatch(r"[a-z_]{4,}\.txt", own) and not odd)


def paths_named(root: Path, day: DayFiles) -> list[str]:
    """Where the data files that its code names are, or would be, from the root."""
    path = root / day.solution.path
    source = skim_text(path)
    folders, found = folders_up(path, root), []
    for name in files_named(source, day.puzzle.event, day.puzzle.number):
        if not (EXAMPLE.search(name) or NO_INPUT.search(os.path.basename(name))):
            places = [os.path.normpath(os.path.join(folder, name)) for folder in folders]
            places = [each for each in places if each.startswith(os.path.join(root, ""))]
            # A missing file is expected in a folder that is there.
            likely = [each for each in places if os.path.isfile(each)] or [
                each
                for each in places
                if os.path.splitext(name)[1] or name == "input"
                if not os.path.isdir(each)
            ]
            likely.sort(key=lambda each: sum(not f.is_dir() for f in Path(each).parents))
            found += [Path(each).relative_to(root).as_posix() for each in likely[:1]]
    return [each for each in dict.fromkeys(found) if each.isprintable() and "*" not in each]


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
        elif name.endswith("_files") and os.path.exists(path.removesuffix("_files") + ".html"):
            self.passed_over["saved web page"] += 1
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
        days = list(self.with_inputs(days, year))
        return days, [name for name in code if not (name.year or year) and self.needs_year(name)]

    def needs_year(self, name: Name) -> bool:
        path, is_named = name.path, re.search("day|quest", name.path, re.IGNORECASE)
        runs = path.startswith("solutions/") and defines_part1(source_of(self.root / path))
        return bool(is_named) and not runs and self.may_solve(name, alone=False)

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
            path = choose_input(self.root, day, own, data.get(day.puzzle, []))
            native_input = path in (None, f"inputs/{day.puzzle.id}.txt")
            if not (native_input and is_native(self.root, day.solution.path)):  # needs a layout
                yield day._replace(input=path)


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


def is_native(root: Path, path: str) -> bool:
    """Whether it works from solutions/ as it is."""
    if not path.startswith("solutions/"):
        return False
    if puzzle_at(Path(Path(path).name)):
        return True
    source = source_of(root / path)
    is_named = bool(puzzle_at(root / path) or QUEST.search(path))
    return is_named and defines_part1(source) and "__main__" not in source
