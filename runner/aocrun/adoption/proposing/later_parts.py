"""Gives a day that aoc.toml has already the file that a later part has got since."""

from aocrun.adoption.layouts.patterns import escaped
from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.day_files import DayFiles
from aocrun.adoption.proposing.draft import Draft, with_tables_of
from aocrun.adoption.proposing.new_tables import differs_by_day, later_part_pattern
from aocrun.adoption.repo import Repo
from aocrun.core.model import Puzzle
from aocrun.workspace.root import Workspace


def with_later_parts(
    workspace: Workspace, text: str, days: list[DayFiles]
) -> tuple[str, dict[str, int]]:
    """Return that aoc.toml with the days' new files in it, and the part that each of them has."""
    repo = Repo(with_tables_of(workspace, text))
    before = dict(repo.places)
    found = {}
    for day in days:
        for part, file in day.later.items():
            if not takes_a_file(repo, before[day.puzzle], day, part):
                continue
            found[file.path] = part
            place = repo.places[day.puzzle]
            if place.file_of_part(repo.root, part) == file.path:
                continue  # the layout has just got it from another day
            target, pattern = table_and_pattern(repo, place, day, part)
            repo = draft = Draft(workspace, target, {f"part{part}": pattern}, base=text)
            text = draft.text()
    return text, found


def takes_a_file(repo: Repo, place: Place, day: DayFiles, part: int) -> bool:
    """Return whether the part has no file of its own, and the owner has not said how it is run."""
    own = place.own_rule
    if own.skip or own.command or own.part_file(part) or place.path != day.solution.path:
        return False
    return place.file_of_part(repo.root, part) == place.path


def table_and_pattern(
    repo: Repo, place: Place, day: DayFiles, part: int
) -> tuple[list[Puzzle] | int, str]:
    """Return where the part's key goes, and its value. The layout also finds tomorrow's file."""
    layout = place.layout
    pattern = later_part_pattern([day], part)
    is_open = layout.solution and not layout.part_file(part)
    if is_open and pattern and differs_by_day(pattern, str(layout.solution)):
        return repo.rules.layouts.index(layout), pattern
    return [day.puzzle], escaped(day.later[part].path)
