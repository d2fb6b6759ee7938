"""Chooses the days on which `aoc init` offers to try a layout."""

from pathlib import Path

from aocrun.adoption.layouts.places import Place, new_place
from aocrun.adoption.layouts.rules import Rules
from aocrun.adoption.repo import Repo
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.submitting import sign_of_submitting
from aocrun.core.model import Puzzle
from aocrun.sites import site_of
from aocrun.workspace.discovery import source_of

# Such a day's number is no part's number, and shows whether a path has a leading 0.
TELLING_DAYS = range(4, 10)


def in_trial_order(repo: Repo) -> list[Place]:
    """Return the days that are not skipped: first those with an input, then the telling ones."""

    def rank(place: Place) -> tuple[bool, bool, Puzzle]:
        has_input = repo.entry_at(place).input_path.is_file()
        is_telling = place.puzzle.number in TELLING_DAYS
        return not has_input, not is_telling, place.puzzle

    places = [place for place in repo.places.values() if not place.own_rule.skip]
    return sorted(places, key=rank)


def other_days(repo: Repo, tried: Place) -> list[Place]:
    """Return the layout's other days in order, but first those that differ in year and number."""

    def rank(place: Place) -> tuple[bool, bool, bool]:
        has_input = repo.entry_at(place).input_path.is_file()
        puzzle = place.puzzle
        return (
            not has_input,
            puzzle.number == tried.puzzle.number,
            puzzle.event == tried.puzzle.event,
        )

    others = [
        place
        for place in in_trial_order(repo)
        if place.layout == tried.layout and place.puzzle != tried.puzzle
    ]
    return sorted(others, key=rank)


def day_to_come(repo: Repo, tried: Place) -> Place:
    """Return the place that another day would have, in a layout that has only the one."""
    puzzle = tried.puzzle
    other = site_of(puzzle).puzzle(puzzle.event, 2 if puzzle.number == 1 else puzzle.number - 1)
    if other is None:
        return tried
    return new_place(repo.root, Rules([tried.layout], {}), other) or tried


def is_harmless(root: Path, place: Place) -> bool:
    """Return whether none of the day's files shows a sign of submitting an answer."""
    for file in place.files(root):
        path = root / file
        if sign_of_submitting(Reach(source_of(path), path, root)):
            return False
    return True
