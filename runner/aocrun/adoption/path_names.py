"""Reads a year, a day and a part from a path that follows no known pattern.

1. The year is four digits; or else two, before a day or after a word such as `aoc`, but never after
   one such as `day`. `proposing/day_folders.py` says when a bare `17/` is a day after all.
2. The day is the first other number after a word such as `day`; or else the first that starts a
   name, or follows a word such as `puzzle`.
3. The part is its folder's; or else it ends the file's name.

A number that has been read is blanked with NULs, so that later patterns see where it stood.
tests/rules/test_patterns.py has a match and a miss for each pattern.
"""

import itertools
import posixpath
import re
from typing import NamedTuple

from aocrun.adoption.layouts.patterns import escaped, full_year
from aocrun.core.model import Puzzle
from aocrun.sites import site_or_default

FULL_YEAR = re.compile(
    r"(?<![0-9])20(?:1[5-9]|[2-9][0-9])"
    r"(?=(?:12)?[0-9]{2}(?![0-9])|(?![0-9]))"  # only a day may be joined to it, as in 20211203
)
SHORT_YEAR = re.compile(
    # Before a day, as in 21/day3.py or 21/3.py.
    r"(?<![a-z])(?:aoc|code|advent|year|y)?[_ -]?(?<![0-9])(1[5-9]|[23][0-9])"
    r"(?=[/_-](?:[a-z_]+/)*(?:day|d)[_ -]?[0-9]|/[0-9]{1,2}(?:/[a-z]|\.|$))"
    # Or at the end of a folder's name, as in aoc21/puzzle3.py.
    r"|(?:aoc|code|year|(?<![a-z])y)[_ -]?(1[5-9]|[23][0-9])(?=/$|/.*[0-9])",
    re.IGNORECASE,
)
NUMBER = re.compile(r"(?<![0-9])[0-9]{1,2}(?![0-9])")
SURELY_BEFORE_A_DAY = re.compile(r"(?:day|dag|dia|jour|tag|quest)[_ -]?$", re.IGNORECASE)
MAYBE_BEFORE_A_DAY = re.compile(
    r"(?:^|/|\0|(?<![a-z])(?:d|p|q|dec|december|aoc|advent|problem|prob|puzzle|solution|sol"
    r"|solve|task|input|in|data))[_ -]?$",
    re.IGNORECASE,
)
PART = re.compile(
    # After a word such as `part`, or at the start, or right after the day, ...
    r"(?:(?:^|(?<=[^a-z]))(?:part|pt|p|star|step|puzzle|task|solution|sol|solve|main|script"
    r"|problem|prob|challenge|exercise|question|answer|level|code)[_ -]?|^|(?<=\0)[_.-]?)"
    # ... the name ends in one part or in several.
    r"(0?[123]|[abc]|one|two|three|first|second|third|silver|gold|1[_-]2(?:[_-]3)?|2[_-]3)$",
    re.IGNORECASE,
)
# The day once more at the start of a file's name, as in 03/03b.py or 03/code3_1.py.
DAY_AGAIN = re.compile(r"0?[0-9]{1,2}(?=[^0-9])|(?!part|step)[a-z_]+[0-9]{1,2}(?=[._-][12]$)")
PART_FOLDER = re.compile(
    r"(?<=/)(?:part[_ -]?|(?=one|two))([123ab]|one|two|three)/(?=[^/]*$)", re.IGNORECASE
)
PART_WORDS = {
    1: {"1", "a", "one", "first", "silver"},
    2: {"2", "b", "two", "second", "gold"},
    3: {"3", "c", "three", "third"},
}
QUEST_SITE = "ec"
QUEST = re.compile(r"quests?[_ /-]?[0-9]|everybody.?codes|(?<![a-z])ec[_ /-]?20[0-9]{2}", re.I)
STORY = re.compile(r"stor(?:y|ies)[_ /-]?0*([1-9][0-9]?)(?![0-9])", re.IGNORECASE)
# What follows the day in a pattern, as in {day}_sonar_sweep or {day}SonarSweep.
TITLE = re.compile(r"(\{day(?::02)?\}(?:[_. -]+|(?!Part)(?=[A-Z][a-z])))[^{}]+")
MOST_REPEATS = 3  # of the day's number in one path; each multiplies the patterns

Span = tuple[int, int]  # where a number starts and ends


class PathName(NamedTuple):
    """Holds a path, with the numbers that it gives and where in it they stand."""

    path: str
    year: int | None = None
    day: int | None = None
    year_spans: tuple[Span, ...] = ()
    day_spans: tuple[Span, ...] = ()  # the first is the day for sure; others may be so by chance
    site: str | None = None

    def puzzle(self, usual_year: int | None) -> Puzzle | None:
        """Return the puzzle that the path names. `usual_year` serves if it gives no year."""
        year = self.year or usual_year
        if not year or not self.day:
            return None
        return site_or_default(self.site).puzzle(year, self.day)

    @property
    def stem(self) -> str:
        """Return the file's name without its ending, and with NULs for its year and its day."""
        spans = [*self.year_spans, *self.day_spans[:1]]
        for start, end in self.day_spans[1:]:
            if SURELY_BEFORE_A_DAY.search(self.path[:start]):
                spans.append((start, end))
        name = posixpath.basename(blanked(self.path, spans))
        return name.rpartition(".")[0] or name

    @property
    def parts(self) -> list[int]:
        """Return the parts that the path gives, as in `part2.py`, `day03a.py` or `step1_2.py`."""
        stem = self.stem
        if len(self.day_spans) > 1:
            repeat = DAY_AGAIN.match(stem)
            if repeat:
                stem = "\0" + stem[repeat.end() :]
        match = PART_FOLDER.search(self.path) or PART.search(stem)
        if not match:
            return []
        words = set(match[1].lower().lstrip("0").replace("-", "_").split("_"))
        parts = [part for part, spellings in PART_WORDS.items() if words & spellings]
        if 3 in parts and not self.site:  # the usual site has no third part
            return []
        return parts


def read_name(path: str, site: str | None = None, *, short_years: bool = True) -> PathName:
    """Return what the path says. `site` is the repo's, where that is not the usual one.

    Without `short_years`, two digits are never a year.
    """
    if QUEST.search(path):
        site = QUEST_SITE
    story = STORY.search(path) if site else None
    if story:  # its number stands in place of a year
        name = read_name(blanked(path, [story.span()], filler="_"), site)
        return name._replace(path=path, year=int(story[1]), year_spans=())

    year_spans = find_years(path, short_years=short_years)
    years = {full_year(path[start:end]) for start, end in year_spans}
    if len(years) > 1:
        return PathName(path)
    year = years.pop() if years else None
    if year:
        joined_to_day = re.search(rf"(?<=/){year % 100}(?=[0-9]{{2}}\.\w+$)", path)
        if joined_to_day:  # as in 2015/1502.py
            year_spans.append(joined_to_day.span())

    day_spans = find_days(blanked(path, year_spans))
    day = int(path[slice(*day_spans[0])]) if day_spans else None
    return PathName(path, year, day, tuple(year_spans), tuple(day_spans), site)


def find_years(path: str, *, short_years: bool) -> list[Span]:
    """Return where the path has a year."""
    full_years = [match.span() for match in FULL_YEAR.finditer(path)]
    if full_years or not short_years:
        return full_years
    for short in SHORT_YEAR.finditer(path):
        start, end = short.span(short.lastindex or 0)
        if not SURELY_BEFORE_A_DAY.search(path, 0, start):
            return [(start, end)]
    return []


def find_days(path: str) -> list[Span]:
    """Return where the day stands in a path whose years are blanked, and then its repeats."""
    numbers = list(NUMBER.finditer(path))
    for before_a_day in (SURELY_BEFORE_A_DAY, MAYBE_BEFORE_A_DAY):
        for day in numbers:
            if before_a_day.search(path, 0, day.start()):
                equal = [number for number in numbers if int(number[0]) == int(day[0])]
                repeats = [number.span() for number in equal if number is not day]
                return [day.span(), *repeats[:MOST_REPEATS]]
    return []


def blanked(path: str, spans: list[Span], filler: str = "\0") -> str:
    """Return the path with the spans overwritten, so that all positions stay as they are."""
    for start, end in spans:
        path = path[:start] + filler * (end - start) + path[end:]
    return path


def patterns_for(name: PathName, start: int = 0) -> list[str]:
    """Return the patterns that give the path from `start` on, the likeliest first."""
    spans = sorted(span for span in (*name.year_spans, *name.day_spans) if span[0] >= start)
    choices = []  # for each piece of the path, the ways to write it
    position = start
    for span in spans:
        choices.append([escaped(name.path[position : span[0]])])
        choices.append(ways_to_write(name, span))
        position = span[1]
    choices.append([escaped(name.path[position:])])
    return ["".join(pieces) for pieces in itertools.product(*choices)]


def ways_to_write(name: PathName, span: Span) -> list[str]:
    """Return what a pattern may have for the number at `span`, the likeliest first."""
    start, end = span
    digits = name.path[start:end]
    if span in name.year_spans:
        return ["{year}" if len(digits) == 4 else "{yy}"]

    fields = []
    if len(digits) == 2:
        fields.append("{day:02}")
    if not digits.startswith("0"):
        fields.append("{day}")
    if span == name.day_spans[0]:
        return fields
    # A repeat may equal the day by chance, and most likely does in day2/part2.py.
    ends_the_name = end >= len(posixpath.splitext(name.path)[0])
    if name.parts and ends_the_name:
        return [digits, *fields]
    return [*fields, digits]


def without_titles(pattern: str, *, in_file_name: bool) -> str:
    """Return the pattern with * for the puzzle's title in its folders, and maybe in its file."""
    path, ending = posixpath.splitext(pattern)
    *folders, file = path.split("/")
    folders = [TITLE.sub(r"\1*", folder) for folder in folders]
    if in_file_name:
        file = TITLE.sub(r"\1*", file) if "{day" in file else "*"
    return "/".join([*folders, file]) + ending
