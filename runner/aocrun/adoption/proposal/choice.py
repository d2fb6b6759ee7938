"""Picks, among the files for one day, its solution and its input.

A plain name (main.py) wins; then the earliest part's (part1.py); then any other; last, one that is
set aside (plot.py). Of equals, one whose folder is not set aside (old/); then the repo's commonest
kind of path. If two are still equal, the day is not certain.
"""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.names import PART_FOLDER, Name, patterns_for, read_name, without_titles
from aocrun.adoption.shapes.reads import files_named
from aocrun.common.names import EXAMPLE, NO_INPUT
from aocrun.common.paths import folders_up
from aocrun.core.model import Puzzle
from aocrun.files.text import skim_text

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
