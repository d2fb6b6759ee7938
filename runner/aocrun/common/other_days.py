"""Tells whether the path of a data file names another day than a puzzle's own.

1. The last number after a word such as `day` is the path's day.
2. With none, its day is a number that is a whole folder or file name, as in `../13/input.txt` or
   `input13.txt`. A file's bare 1, 2 or 3 may be a part, so it counts only if the puzzle's own input
   is named after its day in the same way.
3. The same day of another year is another day too.
"""

from __future__ import annotations

import os
import re

MAY_BE_ANOTHER_DAYS = "so this may be another day's answer."  # such a doubt is evidence too
AFTER_A_DAY_WORD = re.compile(
    r"(?<![a-z])(?:day|dag|dia|jour|tag|quest)[_ -]?([0-9]{1,2})(?![0-9])", re.IGNORECASE
)
NUMBERED_NAME = re.compile(
    r"(?:d|q|in|input|data)?[_-]?([0-9]{1,2})(?:[_.-]?(?:in|input|data))?", re.IGNORECASE
)
YEAR = re.compile(r"(?<![0-9])20(?:1[5-9]|[23][0-9])(?![0-9])")
PART_NUMBERS = ("1", "2", "3")
DAYS = range(1, 26)


def names_another_day(path: str, own_input: str, year: int, day: int) -> bool:
    """Say whether the path is named for another day than that of `own_input`."""
    days = days_named(path.replace("\\", "/"), own_input, year, day)
    if not days:
        return False
    if day not in days:
        return True
    years = YEAR.findall(path)
    is_yearly = YEAR.fullmatch(str(year)) is not None  # a story has a number in its place
    return is_yearly and bool(years) and int(years[-1]) != year


def days_named(path: str, own_input: str, year: int, day: int) -> list[int]:
    """Return the numbers in the path that may be its day."""
    worded = AFTER_A_DAY_WORD.findall(path)
    if worded:
        return [int(worded[-1])]

    *folders, file_name = path.split("/")
    short_year = str(year % 100)  # as in 21/03.txt
    numbers = [number_in(folder) for folder in folders if folder != short_year]

    number = number_in(os.path.splitext(file_name)[0])
    is_named_like_own = file_name.replace(number, str(day)) == os.path.basename(own_input)
    if number not in PART_NUMBERS or is_named_like_own:
        numbers.append(number)
    return [int(number) for number in numbers if number and int(number) in DAYS]


def number_in(name: str) -> str:
    """Return the digits of a name that is little more than a number, or else nothing."""
    match = NUMBERED_NAME.fullmatch(name)
    return match[1] if match else ""
