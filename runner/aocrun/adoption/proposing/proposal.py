"""Puts together what `aoc init` would add to aoc.toml, and what the repo would then look like."""

from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.places import find_places
from aocrun.adoption.layouts.rules import Rule, Rules
from aocrun.adoption.layouts.tables import is_year, read_rules
from aocrun.adoption.path_names import PathName
from aocrun.adoption.proposing.day_files import DayFiles
from aocrun.adoption.proposing.draft import with_tables_of
from aocrun.adoption.proposing.later_parts import with_later_parts
from aocrun.adoption.proposing.new_days import DayFinder
from aocrun.adoption.proposing.new_tables import correction, layouts_for
from aocrun.adoption.proposing.survey import Survey, year_of_repo
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.model import LeftOut, Solution
from aocrun.files.formats import FORMAT, toml_lines
from aocrun.files.text import read_text
from aocrun.workspace.discovery import native_entries
from aocrun.workspace.root import Workspace
from aocrun.workspace.settings import read_settings

GUIDE = """\
# Where your solutions are. Paths start at this folder, and may hold {year}, {yy}, {day} (3) and
# {day:02} (03). A table such as [puzzle.aoc2021_day03] corrects one day. The keys: solution, part2,
# input, argument, command, cwd, env, build, printed, allow_submit and skip.
"""


class Proposal(NamedTuple):
    """Holds the new aoc.toml, and all that the owner is shown before it is written."""

    text: str | None  # the whole new aoc.toml; None if there is nothing to add
    layouts: list[Rule]  # the old ones too
    solutions: list[Solution | LeftOut]
    new_days: list[DayFiles]
    survey: Survey
    year: int | None  # for files whose paths name none
    yearless: list[PathName]
    other_languages: list[PathName]  # that no `command` runs
    later_parts: dict[str, int]  # the new files of known days, each with its part

    @property
    def adopts_anything(self) -> bool:
        return bool(self.layouts or self.solutions or self.text)


def propose(root: Path, year: int | None = None, told: Rules | None = None) -> Proposal:
    """Return the proposal for the repo, and change nothing.

    `told` holds the tables that follow from the owner's replies, where no day was recognised.
    """
    workspace = Workspace(root, read_settings(root / "aoc.toml"))
    rules = read_rules(workspace.settings.adopted)
    survey = Survey(root)
    if year is not None and not is_year(year, survey.site):
        raise AocError(f"{year} is no event's year. Give one as in `aoc init --year 2021`.")

    year = year or usual_year(root, rules)
    finder = DayFinder(survey, rules, year)
    days = finder.new_days()
    yearless = finder.yearless()
    added = tables_to_add(root, rules, days, told or Rules([], {}))

    text = None
    if added.all_tables:
        text = text_with_tables(workspace, added)
    later_parts: dict[str, int] = {}
    if grown := finder.grown_days():
        base = text or read_text(root / "aoc.toml")
        extended, later_parts = with_later_parts(workspace, base, grown)
        text = extended if later_parts else text
    if text:
        workspace = with_tables_of(workspace, text)
    repo = Repo(workspace)
    entries = sorted(repo.entries(native_entries(workspace)))
    all_rules = rules._replace(layouts=repo.rules.layouts)
    return Proposal(
        text=text,
        layouts=all_rules.layouts,
        solutions=[repo.inspect(entry) for entry in entries if entry.adopted],
        new_days=days,
        survey=survey,
        year=year,
        yearless=yearless,
        other_languages=without_a_command(survey.other_languages, all_rules),
        later_parts=later_parts,
    )


def usual_year(root: Path, rules: Rules) -> int | None:
    """Return the year that the repo names, or else the only one that its layouts do."""
    year = year_of_repo(root)
    layout_years = {layout.year for layout in rules.layouts if layout.year}
    if year is None and len(layout_years) == 1:
        return layout_years.pop()
    return year


def tables_to_add(root: Path, rules: Rules, days: list[DayFiles], told: Rules) -> Rules:
    """Return the new layouts, and a table for each day that the layouts get wrong."""
    new_layouts = layouts_for(root, days) + told.layouts
    layouts = rules.layouts + new_layouts
    places = find_places(root, Rules(layouts, rules.puzzles))
    own_rules = {day.puzzle: correction(root, layouts, day, places.get(day.puzzle)) for day in days}
    own_rules |= told.puzzles
    needed = sorted(puzzle for puzzle, rule in own_rules.items() if rule.table)
    return Rules(new_layouts, {puzzle: own_rules[puzzle] for puzzle in needed})


def text_with_tables(workspace: Workspace, added: Rules) -> str:
    """Return aoc.toml with the tables appended, so the owner's corrections and comments stay."""
    path = workspace.root / "aoc.toml"
    old_text = read_text(path) if path.exists() else ""
    lines = [old_text.rstrip("\n") if old_text.strip() else f"format = {FORMAT}"]
    if not workspace.settings.adopted:
        lines += ["", *GUIDE.splitlines()]
    for layout in added.layouts:
        lines += ["", "[[layout]]", *toml_lines(layout.table)]
    for puzzle, rule in added.puzzles.items():
        lines += ["", f"[puzzle.{puzzle.id}]", *toml_lines(rule.table)]
    return "\n".join(lines) + "\n"


def without_a_command(files: list[PathName], rules: Rules) -> list[PathName]:
    """Return the files in those languages that no table has a `command` for."""
    endings = {
        Path(rule.solution).suffix for rule in rules.all_tables if rule.command and rule.solution
    }
    return [name for name in files if Path(name.path).suffix not in endings]


def ask_for_year(names: list[PathName]) -> str:
    """Return the sentence that asks for the year of these files."""
    return f"Nothing says which year {names[0].path} is for. Give it, as in `aoc init --year 2021`."
