"""Reads a year, a day and a part from a path that follows no known pattern.

The year is four digits, or else two after a word such as `aoc`. The day is the first other number
after `day`, or else the first that starts a name or follows a word such as `puzzle`. The part is
its folder's, or ends the file's name. tests/rules/test_patterns.py has examples of each pattern.
"""

import itertools
import re
from typing import NamedTuple

from aocrun.adoption.layouts.tables import escaped
from aocrun.core.model import Puzzle
from aocrun.sites import site_or_default

FULL_YEAR = re.compile(r"(?<![0-9])20(?:1[5-9]|[2-9][0-9])(?=(?:12)?[0-9]{2}(?![0-9])|(?![0-9]))")
SHORT_YEAR = re.compile(
    r"(?<![a-z])(?:aoc|code|advent|year|y)?[_ -]?(?<![0-9])(1[5-9]|[23][0-9])"
    r"(?=[/_-](?:[a-z_]+/)*(?:day|d)[_ -]?[0-9]|/[0-9]{1,2}(?:/[a-z]|\.|$))"
    r"|(?:aoc|code|year|(?<![a-z])y)[_ -]?(1[5-9]|[23][0-9])(?=/$|/.*[0-9])",
    re.IGNORECASE,
)
NUMBER = re.compile(r"(?<![0-9])[0-9]{1,2}(?![0-9])")
BEFORE_A_DAY = (
    re.compile(r"(?:day|dag|dia|jour|tag|quest)[_ -]?$", re.IGNORECASE),
    re.compile(
        r"(?:^|/|\0|(?<![a-z])(?:d|p|q|dec|december|aoc|advent|problem|prob|puzzle|solution|sol"
        r"|solve|task|input|in|data))[_ -]?$",
        re.IGNORECASE,
    ),
)
PART = re.compile(
    r"(?:(?:^|(?<=[^a-z]))(?:part|pt|p|star|step|puzzle|task|solution|sol|solve|main|script"
    r"|problem|prob|challenge|exercise|question|answer|level|code)[_ -]?|^|(?<=\0)[_.-]?)"
    r"(0?[123]|[abc]|one|two|three|first|second|third|silver|gold|1[_-]2(?:[_-]3)?|2[_-]3)$",
    re.IGNORECASE,
)
DAY_AGAIN = re.compile(r"0?[0-9]{1,2}(?=[^0-9])|(?!part|step)[a-z_]+[0-9]{1,2}(?=[._-][12]$)")
PART_WORDS = {1: "1|a|one|first|silver", 2: "2|b|two|second|gold", 3: "3|c|three|third"}
PART_FOLDER = re.compile(
    r"(?<=/)(?:part[_ -]?|(?=one|two))([123ab]|one|two|three)/(?=[^/]*$)", re.IGNORECASE
)
QUEST_SITE = "ec"
QUEST = re.compile(r"quests?[_ /-]?[0-9]|everybody.?codes|(?<![a-z])ec[_ /-]?20[0-9]{2}", re.I)
STORY = re.compile(r"stor(?:y|ies)[_ /-]?0*([1-9][0-9]?)(?![0-9])", re.IGNORECASE)
TITLE = re.compile(r"(\{day(?::02)?\}[_. -]+)[^{}]+")
Digits = tuple[int, int]  # where a number starts and ends


class Name(NamedTuple):
    """A path, with the numbers that it gives and where in it they stand."""

    path: str
    year: int | None = None
    day: int | None = None
    years: tuple[Digits, ...] = ()
    days: tuple[Digits, ...] = ()  # the first is the day for sure; the others may be by chance
    site: str | None = None

    def puzzle(self, usual_year: int | None) -> Puzzle | None:
        year = self.year or usual_year
        return site_or_default(self.site).puzzle(year, self.day) if year and self.day else None

    @property
    def stem(self) -> str:
        """The file's name, with NULs for its year and its day."""
        spans = [*self.years, *self.days[:1]]
        spans += [(a, b) for a, b in self.days[1:] if BEFORE_A_DAY[0].search(self.path[:a])]
        name = blanked(self.path, spans).rpartition("/")[2]
        return name.rpartition(".")[0] or name

    @property
    def parts(self) -> list[int]:
        """The parts that the file's name gives, as in `part2.py`, `day03a.py` or `step1_2.py`."""
        stem = self.stem
        if self.days[1:] and (own := DAY_AGAIN.match(stem)):
            stem = "\0" + stem[own.end() :]
        match = PART_FOLDER.search(self.path) or PART.search(stem)
        words = match[1].lower().lstrip("0").replace("-", "_").split("_") if match else []
        found = [n for n, pattern in PART_WORDS.items() if set(words) & set(pattern.split("|"))]
        return found if self.site or 3 not in found else []


def blanked(path: str, spans: list[Digits]) -> str:
    for start, end in spans:
        path = path[:start] + "\0" * (end - start) + path[end:]
    return path


def read_name(path: str, site: str | None = None) -> Name:
    """`site` is the repo's, where that is not the usual one."""
    site = QUEST_SITE if QUEST.search(path) else site
    if story := site and STORY.search(path):
        name = read_name(blanked(path, [story.span()]).replace("\0", "_"), site)
        return name._replace(path=path, year=int(story[1]), years=())
    years = [match.span() for match in FULL_YEAR.finditer(path)]
    if not years and (short := SHORT_YEAR.search(path)):
        years = [short.span(short.lastindex or 0)]
    values = {2000 + int(path[start:end]) % 100 for start, end in years}
    if len(values) > 1:
        return Name(path)
    if values and (joined := re.search(f"(?<=/){min(values) % 100}(?=[0-9]{{2}}\\.\\w+$)", path)):
        years.append(joined.span())  # as in 2015/1502.py
    rest = blanked(path, years)
    numbers = list(NUMBER.finditer(rest))
    days = (
        each for before in BEFORE_A_DAY for each in numbers if before.search(rest, 0, each.start())
    )
    name = Name(path, min(values, default=None), years=tuple(years), site=site)
    if (first := next(days, None)) is None:
        return name
    others = [each.span() for each in numbers if each != first and int(each[0]) == int(first[0])]
    return name._replace(day=int(first[0]), days=(first.span(), *others[:3]))


def patterns_for(name: Name, start: int = 0) -> list[str]:
    """The patterns that give the path from `start` on, the likeliest first."""
    choices, at = [], start
    for span in sorted(each for each in (*name.years, *name.days) if each[0] >= start):
        digits = name.path[span[0] : span[1]]
        if span in name.years:
            fields = ["{year}" if len(digits) == 4 else "{yy}"]
        else:
            fields = ["{day:02}"] if len(digits) == 2 else []
            fields += [] if digits.startswith("0") else ["{day}"]
            if span != name.days[0]:
                is_part = name.parts and span[1] >= len(name.path) - len(".py")
                fields.insert(0 if is_part else len(fields), digits)
        choices += [[escaped(name.path[at : span[0]])], fields]
        at = span[1]
    return ["".join(each) + escaped(name.path[at:]) for each in itertools.product(*choices)]


def without_titles(pattern: str, *, in_file_name: bool) -> str:
    *folders, file = pattern.removesuffix(".py").split("/")
    steps = [TITLE.sub(r"\1*", step) for step in folders]
    if in_file_name:
        file = TITLE.sub(r"\1*", file) if "{day" in file else "*"
    return "/".join([*steps, file]) + ".py"
