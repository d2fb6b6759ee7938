"""Tells which of a survey's data files are real inputs, whatever language reads them, if any.

These add to the files that every command takes for inputs, by `puzzles/likely_inputs.py`, those
that are empty or that only the code gives away. A file counts unless its path speaks of examples,
answers, code or prose, if:

1. its path gives a day, and its name has only that and words such as "input";
2. it is named as an input, like input1.txt or big.in, and its day has no plainer one;
3. it is the likeliest input of a program in another language; or
4. its path gives no day, and it is named like input.txt, or a solution names it.
"""

import contextlib
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from aocrun.adoption.input_names import PROSE_FOLDER
from aocrun.adoption.path_names import PathName, read_name
from aocrun.adoption.proposing.day_files import DayFiles
from aocrun.adoption.proposing.day_inputs import (
    NAMED_AS_CODE,
    SIZE_WORD,
    clear_best,
    has_plain_name,
    may_be_input,
    paths_named,
)
from aocrun.adoption.proposing.survey import Survey
from aocrun.common.names import DATA_FILE, is_bare_input, is_named_as_input, is_named_as_other_data
from aocrun.common.paths import is_editable
from aocrun.core.errors import AocError

NAMED_AS_DATA = re.compile(r"input|(?<![a-z])(?:in|data)(?![a-z])", re.IGNORECASE)
ANY_YEAR = 2021  # for a path that gives none, and so cannot depend on it


def seen_inputs(survey: Survey, new_files: Iterable[str]) -> list[PathName]:
    """Return the data files that count by the rules above. `new_files` are the untracked ones."""
    new_data = [read_name(path, survey.site) for path in new_files if is_data(path)]
    plain = [name for name in survey.data if is_plainly_an_input(name)]
    days_with_one = {(name.year, name.day) for name in plain}
    of_programs = set(inputs_of_programs(survey, survey.other_languages).values())

    inputs = list(plain)
    for name in survey.data:
        is_the_plainest = has_an_inputs_name(name) and (name.year, name.day) not in days_with_one
        if is_the_plainest or name.path in of_programs:
            inputs.append(name)
    return inputs + shared_inputs(survey, [name for name in new_data if not name.day])


def is_data(path: str) -> bool:
    return bool(DATA_FILE.fullmatch(path)) and is_editable(path) and path.isprintable()


def has_an_inputs_name(data: PathName) -> bool:
    path = SIZE_WORD.sub("input", data.path)
    if may_be_owners_work(data) or is_named_as_other_data(path):
        return False
    return is_named_as_input(posixpath.basename(path))


def shared_inputs(survey: Survey, dayless: list[PathName]) -> list[PathName]:
    """Return those of the files with no day in their paths that may hold some day's input."""
    dayless = [name for name in dayless if not is_named_as_other_data(name.path)]
    if not dayless:
        return []
    named = set()
    for code in survey.code:
        if puzzle := code.puzzle(ANY_YEAR):
            day = DayFiles(puzzle, code, later={}, others=[], certain=True)
            with contextlib.suppress(AocError):  # an unreadable file names none
                named.update(paths_named(survey.root, day))
    return [
        name
        for name in dayless
        if name.path in named or is_bare_input(posixpath.basename(name.path))
    ]


def is_plainly_an_input(data: PathName) -> bool:
    if may_be_owners_work(data) or is_named_as_other_data(data.path):
        return False
    return has_plain_name(data)


def may_be_owners_work(data: PathName) -> bool:
    """Return whether it may be a script, notes or a solution on paper, which git must keep."""
    # Everybody Codes calls its inputs notes.
    if PROSE_FOLDER.search(data.path) and not data.site and "input" not in data.path.lower():
        return True
    stem, ending = posixpath.splitext(posixpath.basename(data.path))
    if not ending and not NAMED_AS_DATA.search(data.path):
        return True
    return ending != ".in" and NAMED_AS_CODE.search(stem) is not None


def inputs_of_programs(survey: Survey, programs: list[PathName]) -> dict[PathName, str]:
    """Return the path of each program's input, where one is likelier than all others."""
    data_by_day = defaultdict(list)
    for data in survey.data:
        data_by_day[data.day].append(data)

    inputs = {}
    for program in programs:
        files = [data for data in data_by_day[program.day] if may_be_read_by(data, program)]
        likely = [data.path for data in files if may_be_input(data, program)]
        named = [data.path for data in files if has_an_inputs_name(data)]
        if likely:
            path = clear_best(likely, program)
        else:  # of input1.txt and input2.txt, one may be an example
            path = max(named, key=lambda name: os.path.getsize(survey.root / name), default=None)
        if path:
            inputs[program] = path
    return inputs


def may_be_read_by(data: PathName, program: PathName) -> bool:
    is_of_another_year = data.year and program.year and data.year != program.year
    if is_of_another_year:
        return False
    # Where the day has its program, main.txt is no solution on paper, but the sample's opposite.
    return posixpath.basename(data.path).lower() == "main.txt" or not may_be_owners_work(data)
