"""`aoc init` in a repo that has solutions: proposes what to add to aoc.toml."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layout import Rule, Rules, read_rules
from aocrun.adoption.names import Name
from aocrun.adoption.proposal.choice import Choice
from aocrun.adoption.proposal.survey import list_files, new_days, year_of_repo
from aocrun.adoption.proposal.tables import GUIDE, corrections, layouts_for, tables_text
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.model import LeftOut, Solution
from aocrun.files.formats import FORMAT
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text
from aocrun.sites import DEFAULT_SITE, SITES
from aocrun.worker.protocol import Adopted, Outline
from aocrun.workspace.discovery import native_entries
from aocrun.workspace.root import LAYOUT_KEYS, Settings, Workspace, read_settings


class Proposal(NamedTuple):
    root: Path
    text: str | None  # the whole new aoc.toml; None if there is nothing to add
    layouts: list[Rule]
    solutions: list[Solution | LeftOut]
    choices: list[Choice]  # the days that are new
    passed_over: Counter[str]
    year_origin: str | None
    yearless: list[Name]
    foreign: list[Name]  # the files in other languages that no layout has


def propose(root: Path, given_year: int | None = None) -> Proposal:
    settings = read_settings(root / "aoc.toml")
    rules = read_rules(settings.adopted)
    files = list_files(root)
    years = [each.year for each in rules.layouts if each.year]
    year, origin = year_of_repo(root) or (years[0] if len(set(years)) == 1 else None, "aoc.toml")
    if given_year is not None:
        if given_year >= 2100 or not SITES.get(files.site or "", DEFAULT_SITE).event(given_year):
            raise AocError(
                f"{given_year} is no event's year. Give one as in `aoc init --year 2021`."
            )
        year, origin = given_year, "what you gave"
    choices, yearless = new_days(root, rules, files, year)
    layouts = layouts_for([choice for choice in choices if choice.certain])
    layouts = with_usual_argument(root, layouts)
    puzzles = corrections(root, Rules(rules.layouts + layouts, rules.puzzles), choices)
    text = None
    if added := tables_text(layouts, puzzles):
        text = extended(root / "aoc.toml", ("" if settings.adopted else "\n" + GUIDE) + added)
        tables = tomllib.loads(text)
        settings = settings._replace(adopted={k: tables[k] for k in LAYOUT_KEYS if k in tables})
    repo = Repo(Workspace(root, settings))
    entries = repo.entries(native_entries(repo.workspace))
    solutions = [repo.inspect(each) for each in sorted(entries) if each.adopted]
    assumed = any(not choice.solution.year for choice in choices)
    year_origin = f"{year}, from {origin}" if assumed else None
    layouts = rules.layouts + layouts
    run = {each.solution for each in [*layouts, *rules.puzzles.values()] if each.command}
    endings = {Path(each).suffix for each in run if each}
    foreign = [name for name in files.foreign if Path(name.path).suffix not in endings]
    return Proposal(
        root, text, layouts, solutions, choices, files.passed_over, year_origin, yearless, foreign
    )


def with_usual_argument(root: Path, layouts: list[Rule]) -> list[Rule]:
    """Files that a runner of the user's calls all get the same, so the clear ones speak for all."""
    found = []
    for layout in layouts:
        repo = Repo(Workspace(root, Settings(adopted={"layout": [layout.table]})))
        entries = sorted(repo.entries([]))
        sample = map(repo.inspect, entries[:: len(entries) // 25 + 1])
        kinds = {each["argument"] for found in sample for each in outlines_of(found)} - {None}
        found.append(layout._replace(argument=kinds.pop()) if len(kinds) == 1 else layout)
    return found


def outlines_of(found: Solution | LeftOut) -> list[Outline]:
    program = found.program if isinstance(found, Solution) else None
    return program.files if isinstance(program, Adopted) else []


def extended(path: Path, added: str) -> str:
    """Only ever appended to, so that the user's corrections and comments stay."""
    before = read_text(path) if path.exists() else ""
    text = (before.rstrip("\n") if before.strip() else f"format = {FORMAT}") + "\n" + added
    try:
        tomllib.loads(text)
    except ValueError:
        raise AocError(
            "aoc.toml has `layout` or `puzzle` inline, so nothing can be added to it.\n"
            f"Write them as [[layout]] and [puzzle.<id>] tables, or add this by hand:\n{added}"
        ) from None
    return text


def accept(proposal: Proposal) -> None:
    if proposal.text is not None:
        rewrite_text(proposal.root / "aoc.toml", proposal.text)


def ask_for_year(names: list[Name]) -> str:
    return f"Nothing says which year {names[0].path} is for. Give it, as in `aoc init --year 2021`."
