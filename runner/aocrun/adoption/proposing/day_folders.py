"""Tells whether folders such as `17/` are years or days, which no single path shows.

The folders that lie side by side are all years, or all days. They are days if:

1. each holds only the day of its own number, as in `17/day17.py`; or
2. they hold only that and the numbers of parts, as in `17/2.py`, and beside them lies a folder
   whose number is too low for a year.

A folder that is a year gives no day to a helper in it, such as `aoc22/base.py`.
"""

import re
from collections import defaultdict

from aocrun.adoption.path_names import PathName, read_name
from aocrun.core.model import PARTS

YEAR_WORD = re.compile(r"(?:aoc|code|advent|year|y)[_ -]?$", re.IGNORECASE)
TOO_LOW_FOR_A_YEAR = r"(?:0?[1-9]|1[0-4])(?![0-9])[^/]*/"


def parents_of_day_folders(code: list[PathName]) -> set[str]:
    """Return how those paths begin in which a day's folder was taken for a year."""
    names_by_parent = defaultdict(list)
    for name in code:
        parent = text_before_bare_year(name)
        if parent is not None:
            names_by_parent[parent].append(name)

    parents = set()
    for parent, names in names_by_parent.items():
        other_days = {name.day for name in names if name.day != (name.year or 0) % 100}
        are_parts = other_days.issubset(PARTS) and has_low_folder(parent, code)
        if are_parts or not other_days:
            parents.add(parent)
    return parents


def reread(names: list[PathName], parents: set[str]) -> list[PathName]:
    """Return the names, with the numbers that follow those beginnings read as days."""
    corrected = []
    for name in names:
        if text_before_bare_year(name) in parents:
            name = read_name(name.path, name.site, short_years=False)
        corrected.append(name)
    return corrected


def text_before_bare_year(name: PathName) -> str | None:
    """Return the path up to its year, if that is two digits which no word marks as a year."""
    if not name.year_spans:
        return None
    start, end = name.year_spans[0]
    before = name.path[:start]
    if end - start > 2 or YEAR_WORD.search(before):
        return None
    return before


def has_low_folder(parent: str, code: list[PathName]) -> bool:
    """Return whether some code lies in a folder such as `03/`, right after that beginning."""
    low_folder = re.compile(re.escape(parent) + TOO_LOW_FOR_A_YEAR)
    return any(low_folder.match(name.path) for name in code)


def in_years_folders(names: list[PathName]) -> set[str]:
    """Return the paths whose only day is a folder that gives others their year, as aoc22/ does."""
    years = {name.path[: end + 1] for name in names for _, end in name.year_spans}
    folders = {start for start in years if start.endswith("/")}
    yearless = [name for name in names if not name.year and len(name.day_spans) == 1]
    return {name.path for name in yearless if name.path[: name.day_spans[0][1] + 1] in folders}
