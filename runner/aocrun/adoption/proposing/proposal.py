"""What `aoc init` adds to aoc.toml: layouts for the days it found, and what the owner replies."""

import os
import posixpath
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from aocrun.adoption.layouts.tables import (
    Place,
    Rule,
    Rules,
    escaped,
    filled,
    is_year,
    places,
    read_rules,
    words_of,
)
from aocrun.adoption.path_names import Name, patterns_for, read_name, without_titles
from aocrun.adoption.proposing.survey import ANY_PART, DayFiles, Survey, year_of_repo
from aocrun.adoption.repo import Repo
from aocrun.adoption.trees.reach import Reach, sign_of_submitting
from aocrun.common.programs import Adopted
from aocrun.core.errors import AocError
from aocrun.core.model import LeftOut, Puzzle, Solution
from aocrun.files.formats import FORMAT, toml_key, toml_lines, toml_value
from aocrun.files.secrets import is_secret_variable, secrets_in, variable_with_token
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text
from aocrun.workspace.discovery import native_entries, source_of
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import LAYOUT_KEYS, Settings, read_settings

GUIDE = """\
# Where your solutions are. Paths start at this folder, and may hold {year}, {yy}, {day} (3) and
# {day:02} (03). A table such as [puzzle.aoc2021_day03] corrects one day. The keys: solution, part2,
# input, argument, command, cwd, env, build, printed, allow_submit and skip.
"""
# As in `cd day04 && DAY=4 ./run < input.txt`. Standard input has the input anyway.
SHELL_LINE = r"(?:cd +(.+?) *(?:&&|;) *)?((?:\w+=(?:\"[^\"]*\"|'[^']*'|\S*) +)*)(.*?)(?: +< *\S+)?$"
NAMES_THE_DAY = r"\{(day|folder|stem|solution)"


class Proposal(NamedTuple):
    text: str | None  # the whole new aoc.toml; None if there is nothing to add
    layouts: list[Rule]
    solutions: list[Solution | LeftOut]
    new_days: list[DayFiles]
    survey: Survey
    yearless: list[Name]
    other_languages: list[Name]  # that no `command` runs


def propose(root: Path, year: int | None = None, told: Rules | None = None) -> Proposal:
    """`told` is what the owner has said, where no day was recognised."""
    settings, told = read_settings(root / "aoc.toml"), told or Rules([], {})
    rules, survey = read_rules(settings.adopted), Survey(root)
    if year is not None and not is_year(year, survey.site):
        raise AocError(f"{year} is no event's year. Give one as in `aoc init --year 2021`.")
    years = {layout.year for layout in rules.layouts if layout.year}
    year = year or year_of_repo(root) or (years.pop() if len(years) == 1 else None)
    days, yearless = survey.new_days(rules, year)
    new = [with_argument(root, each) for each in layouts_for([day for day in days if day.certain])]
    new += told.layouts
    rules = rules._replace(layouts=rules.layouts + new)
    placed, text = places(root, rules), None
    own = {day.puzzle: correction(root, rules, day, placed.get(day.puzzle)) for day in days}
    own |= told.puzzles
    tables = [("[[layout]]", layout) for layout in new]
    tables += [(f"[puzzle.{each.id}]", own[each]) for each in sorted(own) if own[each].table]
    if tables:  # aoc.toml is only ever appended to, so the user's corrections and comments stay
        before = read_text(root / "aoc.toml") if (root / "aoc.toml").exists() else ""
        text = before.rstrip("\n") if before.strip() else f"format = {FORMAT}"
        text += "\n" if settings.adopted else f"\n\n{GUIDE}"
        text += "".join("\n".join(["", head, *toml_lines(x.table), ""]) for head, x in tables)
    repo = Repo(as_if(Workspace(root, settings), text) if text else Workspace(root, settings))
    entries = repo.entries(native_entries(repo.workspace))
    solutions = [repo.inspect(entry) for entry in sorted(entries) if entry.adopted]
    commands = (rule for rule in (*rules.layouts, *rules.puzzles.values()) if rule.command)
    endings = {Path(rule.solution).suffix for rule in commands if rule.solution}
    others = [name for name in survey.other_languages if Path(name.path).suffix not in endings]
    return Proposal(text, rules.layouts, solutions, days, survey, yearless, others)


def as_if(workspace: Workspace, text: str) -> Workspace:
    """With the layouts and the puzzles' tables of that aoc.toml."""
    try:
        adopted = {key: value for key, value in tomllib.loads(text).items() if key in LAYOUT_KEYS}
    except ValueError:
        raise AocError(
            "aoc.toml has `layout` or `puzzle` inline, so nothing can be added to it.\n"
            "Write them as [[layout]] and [puzzle.<id>] tables."
        ) from None
    return workspace._replace(settings=workspace.settings._replace(adopted=adopted))


def with_argument(root: Path, layout: Rule) -> Rule:
    """Files that a runner of the user's calls all get the same, so the clear ones speak for all."""
    repo = Repo(Workspace(root, Settings(adopted={"layout": [layout.table]})))
    entries = sorted(repo.entries([]))
    sample = map(repo.inspect, entries[:: len(entries) // 25 + 1])
    programs = (found.program for found in sample if isinstance(found, Solution))
    kinds = {
        file["calling"]["argument"] for x in programs if isinstance(x, Adopted) for file in x.files
    }
    kinds -= {None}
    return layout._replace(argument=kinds.pop()) if len(kinds) == 1 else layout


def ask_for_year(names: list[Name]) -> str:
    return f"Nothing says which year {names[0].path} is for. Give it, as in `aoc init --year 2021`."


def commonest(options: Iterable[list[str]]) -> str | None:
    """The pattern that most files allow; of equals, the one that came first."""
    votes = Counter(pattern for each in options for pattern in dict.fromkeys(each))
    return max(votes, key=votes.__getitem__, default=None)


def companion_patterns(path: str | None, day: DayFiles) -> list[str]:
    """The patterns that give `path`, an input or a second file, for this solution."""
    if path is None:
        return []
    folder, file = posixpath.split(day.solution.path)
    stem, name = file.removesuffix(".py"), read_name(path, day.solution.site)
    prefix, start = "", 0
    if folder and path.startswith(f"{folder}/"):
        prefix, start = "{folder}/", len(folder) + 1
    patterns = [prefix + each for each in patterns_for(name, start)]
    if re.search(r"[0-9]", stem) and stem in path[start:]:
        patterns.append(prefix + escaped(path[start:]).replace(stem, "{stem}"))
    exact = (each for each in patterns if filled(each, day.puzzle, day.solution.path) == path)
    return [each.replace(ANY_PART, "{part}") for each in exact]


def layouts_for(days: list[DayFiles]) -> list[Rule]:
    options, layouts = {}, []
    for day in days:
        ways, exact = [False] if day.solution.parts else [False, True], patterns_for(day.solution)
        options[day.puzzle] = [without_titles(x, in_file_name=way) for way in ways for x in exact]
    while pattern := commonest(options[day.puzzle] for day in days):
        members = [day for day in days if pattern in options[day.puzzle]]
        days = [day for day in days if pattern not in options[day.puzzle]]
        layouts += layouts_of(pattern, members)
    return layouts


def layouts_of(pattern: str, members: list[DayFiles]) -> list[Rule]:
    """One layout, and before it one for each year that keeps its inputs in another way."""
    inputs = {each.puzzle: companion_patterns(each.input, each) for each in members}
    usual = commonest(inputs.values())
    if usual is not None and "{day" not in usual and "{stem}" not in usual:
        folder = posixpath.dirname(pattern)
        usual = usual if "{folder}" in usual and "{day" in folder else None  # shared by all days
    second, third = (
        commonest(
            companion_patterns(each.later[n].path, each) for each in members if n in each.later
        )
        for n in (2, 3)
    )
    first = members[0]
    year = None if first.solution.years else first.puzzle.event
    layout = Rule(first.solution.site, pattern, second, third, usual, year=year)
    special = []
    for number in sorted({puzzle.event for puzzle in inputs}) if usual else ():
        options = [each for puzzle, each in inputs.items() if puzzle.event == number and each]
        own = commonest(options)
        differs = len(options) > 2 and not any(usual in each for each in options)
        if own and "{day" in own and differs:
            special.append(layout._replace(input=own, year=number))
    return [*special, layout]


def correction(root: Path, rules: Rules, day: DayFiles, place: Place | None) -> Rule:
    """What the day's own table must say, where the layouts give it `place`."""
    own = Rule(skip=None if day.certain else True)
    if not place or place.paths != [day.solution.path]:
        own = own._replace(solution=escaped(day.solution.path))
        place = places(root, Rules(rules.layouts, {day.puzzle: own}))[day.puzzle]
    placed = {part: path for path, parts in place.files(root).items() for part in parts}
    later = {}
    for part in day.puzzle.parts[1:]:
        path = day.later.get(part, day.solution).path
        if placed[part] != path and (part in day.later or part in day.solution.parts):
            later[part] = escaped(path)
    if day.input and place.input(ANY_PART) != day.input:
        # The code may name a file that is gone, while the layout leads to one.
        is_gone = not os.path.isfile(root / day.input.replace(ANY_PART, "1"))
        if not (is_gone and os.path.isfile(root / place.input("1"))):
            own = own._replace(input=escaped(day.input).replace(ANY_PART, "{part}"))
    return own._replace(part2=later.get(2), part3=later.get(3))


class Draft(Repo):
    """The repo as it would be with these keys, in a puzzle's table or the layout of that index."""

    def __init__(self, workspace: Workspace, table: Puzzle | int, keys: dict[str, Any]) -> None:
        self.table, self.keys, self.path = table, keys, workspace.root / "aoc.toml"
        super().__init__(as_if(workspace, self.text()))

    @classmethod
    def for_layout(cls, repo: Repo, place: Place, keys: dict[str, Any]) -> "Draft | None":
        """None if every day would get this day's input or answers, or its own table would win."""
        ways = {"input": keys.get("input"), "command": {**keys, "input": ""}}
        follow = all(re.search(NAMES_THE_DAY, str(ways[key])) for key in ways.keys() & keys)
        fits = follow and place.layout.solution and not place.own.table.keys() & keys
        return cls(repo.workspace, repo.rules.layouts.index(place.layout), keys) if fits else None

    def text(self) -> str:
        text, keys = read_text(self.path) if self.path.exists() else "", self.keys
        document: Any = tomlkit.parse(text)
        if isinstance(self.table, int):
            table = document["layout"][self.table]
        elif (table := document.get("puzzle", {}).get(self.table.id)) is None:
            return "\n".join([text, f"[puzzle.{toml_key(self.table.id)}]", *toml_lines(keys), ""])
        table.update({key: tomlkit.value(toml_value(keys[key])) for key in keys})
        return tomlkit.dumps(document)

    def save(self) -> str:
        rewrite_text(self.path, self.text())
        whom = "all days of its layout" if isinstance(self.table, int) else self.table.label
        return "\n  ".join([f"\nWrote to aoc.toml, for {whom}:", *toml_lines(self.keys)])


def in_trial_order(repo: Repo) -> list[Place]:
    def rank(place: Place) -> tuple[bool, bool, Puzzle]:
        telling = 3 < place.puzzle.number < 10  # it is no part's number, and shows a leading 0
        return not repo.entry_at(place).input_path.is_file(), not telling, place.puzzle

    return sorted((place for place in repo.places.values() if not place.own.skip), key=rank)


def is_harmless(root: Path, place: Place) -> bool:
    paths = (root / path for path in place.files(root))
    return not any(sign_of_submitting(Reach(source_of(path), path, root)) for path in paths)


def for_any_day(text: str, place: Place) -> str:
    """With a placeholder for the day's folder, its file's name, its year and its number."""
    for field in ("{folder}", "{stem}"):
        if re.search("[0-9]", own := place.fill(field)) and not own.isdecimal():
            text = re.sub(rf"(?<![^\W_]){re.escape(own)}(?![^\W_])", field, text)
    text, day = text.replace(str(place.puzzle.event), "{year}"), place.puzzle.number
    # 12 does not show whether 4 is written 04. Within a name, it follows the solution's.
    padded = day > 9 and not text.isdecimal() and "{day:02}" in str(place.layout.solution)
    number = rf"(?<![0-9])(?<!part)(?<!python)(?<!day:)(0?){day}(?![0-9])"
    return re.sub(number, lambda found: "{day:02}" if found[1] or padded else "{day}", text)


def rules_for_file(path: str, puzzle: Puzzle) -> Rules:
    pattern = for_any_day(escaped(path), Place(puzzle, [""]))
    if "{day" not in pattern or not path.endswith(".py"):
        return Rules([], {puzzle: Rule(solution=escaped(path))})
    return Rules([Rule(solution=pattern, year=None if "{year}" in pattern else puzzle.event)], {})


def refuse_token(reply: str) -> None:
    """The reply would be shown, and saved in aoc.toml, which gets committed."""
    secret_names = filter(is_secret_variable, re.findall(r"(\w+)=", reply))
    name = variable_with_token(reply) or next(secret_names, None)
    if name or secrets_in(reply):
        raise AocError(
            f"Leave out {name or 'the token'}: aoc.toml gets committed, and must hold no token.\n"
            "A token belongs in .env; aoc downloads the input for the solution."
        )


def command_keys(reply: str, place: Place) -> dict[str, Any]:
    """`command`, `cwd` and `env`, for a line that runs this day in a shell at the root."""
    refuse_token(reply)
    folder, variables, command = re.findall(SHELL_LINE, reply)[0]
    cwd = Path(os.path.relpath(folder.strip("'\"") or ".")).as_posix()
    files = {Path(place.paths[0]): "{solution}", Path(place.input("1")): "{input}"}

    def general(word: str) -> str:
        return files.get(Path(os.path.normpath(f"{cwd}/{word}"))) or for_any_day(word, place)

    words = list(map(general, words_of(command, "That line")))
    pairs = words_of(variables, "That line") if variables else ()
    env = {name: general(x) for name, _, x in (each.partition("=") for each in pairs)}
    line = words if re.search(r"""[\s'"\\]""", "".join(words)) else " ".join(words)
    keys = {"command": line, "cwd": cwd != "." and for_any_day(cwd, place), "env": env}
    return {key: value for key, value in keys.items() if value}
