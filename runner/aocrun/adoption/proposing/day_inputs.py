"""Chooses the input of a day that `aoc init` has found. The first rule that applies decides.

1. On a site with an input for each part: the commonest path that differs only in a part's number.
2. The one existing file that the code names, unless it looks like no input and another file does.
3. The best of the files that the code names, or else of the day's data files: a plain name first,
   then one that says "input", then one beside the solution. It must be better than the next.
4. Where the code expects a file that is missing.
5. The one file that the code reads at all, whatever its name, if that is in the day's own folder
   or is named for the day.
"""

import os
import re
from collections import Counter
from pathlib import Path

from aocrun.adoption.path_names import PathName, read_name
from aocrun.adoption.proposing.day_files import PLAIN, DayFiles
from aocrun.adoption.trees.file_names import files_named, only_file_read
from aocrun.common.names import is_named_as_other_data, is_ruled_out_as_input, is_source, says_input
from aocrun.common.paths import folders_up
from aocrun.files.text import skim_text

INPUT_WORD = re.compile(r"input|\bin\b|data|puzzle|real|[0-9]", re.IGNORECASE)
# Beside a plainer input such a file is a challenge. Beside small.in alone, it is the input.
SIZE_WORD = re.compile(r"(?<![a-z])(?:big|large)(?![a-z])", re.IGNORECASE)
PART_NUMBER = re.compile(r"(?<![0-9])[123](?=[^0-9/]*$)")  # the last number in a file's name
NAMED_AS_CODE = re.compile(r"sol|code|script|run|main", re.IGNORECASE)
ANY_PART = "\N{SECTION SIGN}"  # stands for the part's number in an input's path


def choose_input(root: Path, day: DayFiles, named: list[str], data: list[PathName]) -> str | None:
    """Return the input's path, given the paths that the code names and the day's data files."""
    if day.puzzle.inputs == "per_part":
        return input_of_each_part(day, named, data)

    existing = [path for path in named if os.path.isfile(root / path)]
    likely = [name.path for name in data if may_be_input(name, day.solution)]
    if likely and not any(INPUT_WORD.search(os.path.basename(path)) for path in existing):
        # The code may name only a word list, and get its input in another way.
        existing = [path for path in existing if is_named_for_a_day(path)]

    best = clear_best(existing or likely, day.solution)
    if best:
        return best
    if named and not existing:
        return named[0]
    return None if named or likely else file_of_any_name(root, day)


def file_of_any_name(root: Path, day: DayFiles) -> str | None:
    """Return the path of the day's own file that its code opens, if that is all that it reads."""
    solution = root / day.solution.path
    name = only_file_read(skim_text(solution), day.puzzle.event, day.puzzle.number)
    if not name or is_named_as_other_data(SIZE_WORD.sub("", name)) or is_source(name):
        return None
    path = likeliest_location(name, folders_up(solution, root), root)
    if not path or "*" in path or not os.path.isfile(root / path):
        return None
    return path if read_name(path, day.solution.site).day == day.puzzle.number else None


def clear_best(paths: list[str], solution: PathName) -> str | None:
    """Return the path that is likelier to be the input than all the others, if one is."""
    solution_folder = os.path.dirname(solution.path)

    def rank(path: str) -> tuple[bool, bool, bool]:
        is_beside = path.startswith(f"{solution_folder}/")
        return has_plain_name(read_name(path)), says_input(path), is_beside

    best_rank = max(map(rank, paths), default=None)
    best_paths = [path for path in paths if rank(path) == best_rank]
    return best_paths[0] if len(best_paths) == 1 else None


def input_of_each_part(day: DayFiles, named: list[str], data: list[PathName]) -> str | None:
    """Return the commonest path, with `ANY_PART` in place of its last number."""
    names = [read_name(path, day.solution.site) for path in named] + data
    votes: Counter[str] = Counter()
    for name in names:
        file_name = os.path.basename(name.path)
        if is_ruled_out_as_input(name.path) or name.path.endswith(".py"):
            continue
        number = PART_NUMBER.search(name.path)
        if number is None or number.span() in name.day_spans[:1]:
            continue
        path = name.path[: number.start()] + ANY_PART + name.path[number.end() :]
        votes[path] += 2 if "in" in file_name.lower() else 1
    return votes.most_common(1)[0][0] if votes else None


def has_plain_name(data: PathName) -> bool:
    """Return whether the name has only the puzzle's numbers, and words such as "input"."""
    rest = re.sub("inputs?|in|data|real|my", "", data.stem, flags=re.IGNORECASE)
    return PLAIN.fullmatch(rest) is not None


def is_named_for_a_day(path: str) -> bool:
    name = read_name(path)
    return bool(name.day) and has_plain_name(name)


def may_be_input(data: PathName, solution: PathName) -> bool:
    """Return whether to consider the file. An odd name may be an example's, and the input gone."""
    path = data.path.removeprefix(f"{os.path.dirname(solution.path)}/")
    is_beside = path != data.path
    is_namesake = data.stem == solution.stem
    if is_beside and "." not in path:
        if is_namesake and "in" not in path.lower():
            return False  # a compiled program, such as day03 beside day03.py
        if NAMED_AS_CODE.search(path) and not INPUT_WORD.search(path):
            return False  # a script, such as `run`
    if is_named_as_other_data(os.path.dirname(path)):
        return False
    if is_namesake or has_plain_name(data):
        return True
    is_a_word = re.fullmatch(r"[a-z_]{4,}\.txt", path) is not None  # as in depths.txt
    return is_a_word and not is_named_as_other_data(path)


def paths_named(root: Path, day: DayFiles) -> list[str]:
    """Return where the data files that the day's code names are, or would be, from the root."""
    solution = root / day.solution.path
    folders = folders_up(solution, root)
    paths = []
    for name in files_named(skim_text(solution), day.puzzle.event, day.puzzle.number):
        if is_ruled_out_as_input(name):
            continue
        path = likeliest_location(name, folders, root)
        if path and path.isprintable() and "*" not in path and path not in paths:
            paths.append(path)
    return paths


def likeliest_location(name: str, folders: list[str], root: Path) -> str | None:
    """Return the path from the root that `name` leads to, from the likeliest of the folders."""
    paths = [os.path.normpath(os.path.join(folder, name)) for folder in folders]
    beside_the_repo = [path for path in paths if name.startswith("../") and os.path.isfile(path)]
    paths = [path for path in paths if path.startswith(os.path.join(root, ""))]
    candidates = [path for path in paths if os.path.isfile(path)] or beside_the_repo
    is_file_name = bool(os.path.splitext(name)[1]) or name == "input"
    if not candidates and is_file_name:
        candidates = [path for path in paths if not os.path.isdir(path)]
    if not candidates:
        return None
    # A missing file is expected in a folder that is there.
    likeliest = min(candidates, key=missing_folder_count)
    return Path(os.path.relpath(likeliest, root)).as_posix()


def missing_folder_count(path: str) -> int:
    return sum(not folder.is_dir() for folder in Path(path).parents)
