"""`aoc init` in a repo that has solutions: proposes what to add to aoc.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layout import Rule, Rules, is_year, read_rules
from aocrun.adoption.names import Name
from aocrun.adoption.proposal.choice import DayFiles
from aocrun.adoption.proposal.survey import Survey, year_of_repo
from aocrun.adoption.proposal.tables import GUIDE, corrections, layouts_for, tables_text
from aocrun.adoption.repo import Repo
from aocrun.common.programs import Adopted
from aocrun.core.errors import AocError
from aocrun.core.model import LeftOut, Solution
from aocrun.files.formats import FORMAT
from aocrun.files.text import read_text
from aocrun.workspace.discovery import native_entries
from aocrun.workspace.root import LAYOUT_KEYS, Settings, Workspace, read_settings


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
    text = None
    if added := tables_text(Rules(new, corrections(root, rules, days) | told.puzzles)):
        text = extended(root / "aoc.toml", ("" if settings.adopted else "\n" + GUIDE) + added)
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
    kinds = {file["argument"] for x in programs if isinstance(x, Adopted) for file in x.files}
    kinds -= {None}
    return layout._replace(argument=kinds.pop()) if len(kinds) == 1 else layout


def extended(path: Path, added: str) -> str:
    """Only ever appended to, so that the user's corrections and comments stay."""
    before = read_text(path) if path.exists() else ""
    return (before.rstrip("\n") if before.strip() else f"format = {FORMAT}") + "\n" + added


def ask_for_year(names: list[Name]) -> str:
    return f"Nothing says which year {names[0].path} is for. Give it, as in `aoc init --year 2021`."
