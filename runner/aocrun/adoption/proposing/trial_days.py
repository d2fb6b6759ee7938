"""Chooses the days on which `aoc init` offers to try a layout."""

from pathlib import Path

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.repo import Repo
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.submitting import sign_of_submitting
from aocrun.core.model import Puzzle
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


def is_harmless(root: Path, place: Place) -> bool:
    """Return whether none of the day's files shows a sign of submitting an answer."""
    for file in place.files(root):
        path = root / file
        if sign_of_submitting(Reach(source_of(path), path, root)):
            return False
    return True
