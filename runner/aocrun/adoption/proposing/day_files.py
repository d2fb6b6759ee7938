"""Chooses, among the Python files of one day, the solution and the files of its later parts.

The files are ranked by these rules, in order:

1. A plain name (main.py); then the earliest part's (part1.py); then any other; last, one that is
   set aside (plot.py).
2. A folder that is not set aside (old/).
3. The repo's commonest kind of path.

If the best two are still equal, the day is not certain.
"""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from aocrun.adoption.path_names import PART_FOLDER, PathName, patterns_for, without_titles
from aocrun.core.model import Puzzle

# A stem made only of the puzzle's numbers, and of words that say nothing particular.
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
UNDERSCORED_DAY = r"(^|/)_[0-9][^/]*$"  # as in _01.py

# The ranks of a file's name. A part's file has the part's number, from 1 to 3.
PLAIN_NAME = 0
ANY_NAME = 4
NAMED_ASIDE = 5


class DayFiles(NamedTuple):
    """Holds the files that `aoc init` takes for one day's."""

    puzzle: Puzzle
    solution: PathName
    later: dict[int, PathName]  # the parts that have a file of their own
    others: list[PathName]  # that may solve the day too, the best first
    certain: bool  # if not, another file has as good a claim
    input: str | None = None


def choose_files(
    puzzle: Puzzle, candidates: list[PathName], all_files: list[PathName], habits: Counter[str]
) -> DayFiles:
    """Return the day's files. `habits` counts the repo's paths by their `path_family`."""

    def rank(name: PathName) -> tuple[int, bool, int]:
        by_name = rank_of_name(name)
        folder = posixpath.basename(posixpath.dirname(name.path))
        is_in_aside_folder = by_name != NAMED_ASIDE and ASIDE.search(folder) is not None
        return by_name, is_in_aside_folder, -habits[path_family(name)]

    best, *others = sorted(candidates, key=rank)
    certain = not others or rank(others[0]) != rank(best)
    beside = [name for name in all_files if name != best and day_folder(name) == day_folder(best)]

    later = {}
    if starts_the_day(best, beside):
        for part in puzzle.parts[1:]:
            files = [name for name in beside if part in name.parts and name in others]
            if part not in best.parts and len(files) == 1:
                later[part] = files[0]
    others = [name for name in others if name not in later.values()]
    return DayFiles(puzzle, best, later, others, certain)


def rank_of_name(name: PathName) -> int:
    if name.parts:
        return name.parts[0]
    if PLAIN.fullmatch(name.stem) and not re.search(UNDERSCORED_DAY, name.path):
        return PLAIN_NAME
    if ASIDE.search(name.stem):
        return NAMED_ASIDE
    return ANY_NAME


def starts_the_day(solution: PathName, beside: list[PathName]) -> bool:
    """Return whether the solution is part 1's file, so that later parts may have others."""
    if solution.parts:
        return solution.parts[0] == 1
    # A main file beside a file for each part is the one that calls them.
    return not any(1 in name.parts for name in beside)


def path_family(name: PathName) -> str:
    """Return a pattern that the like paths of other days share with this one."""
    pattern = patterns_for(name)[0].replace(":02", "")
    return without_titles(pattern, in_file_name=False)


def day_folder(name: PathName) -> str:
    """Return the file's folder, or the one above it if that is only a part's."""
    return posixpath.dirname(PART_FOLDER.sub("", name.path))
