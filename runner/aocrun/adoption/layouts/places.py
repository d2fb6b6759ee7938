"""Applies the rules of aoc.toml to the files of a repo, and gives each puzzle its place."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.patterns import filled, paths_matching
from aocrun.adoption.layouts.rules import NO_COMMAND, Rule, Rules
from aocrun.core.model import Puzzle
from aocrun.workspace.discovery import is_untouched_stub

UNTITLED = "puzzle"  # what a * becomes in the path of a new day


class Place(NamedTuple):
    """Says where a puzzle's files are, by paths from the root."""

    puzzle: Puzzle
    paths: list[str]  # more than one if the pattern cannot tell which is the solution
    layout: Rule = Rule()
    own_rule: Rule = Rule()  # from the puzzle's own table
    stubs: tuple[str, ...] = ()  # of earlier layouts, that have given way to it

    @property
    def path(self) -> str:
        """Return the solution's path."""
        return self.paths[0]

    @property
    def rule(self) -> Rule:
        """Return the layout, with the keys of the puzzle's own table laid over it."""
        layout = self.layout
        if self.own_rule.command == NO_COMMAND:  # so it needs nothing that the command does
            layout = layout._replace(build=None, cwd=None, env=None)
        return layout._replace(**self.own_rule.table)

    def fill(self, pattern: str, **fields: str) -> str:
        """Return the pattern, filled in for this puzzle."""
        return filled(pattern, self.puzzle, self.path, **fields)

    def input(self, part: str) -> str:
        """Return the path of the part's input."""
        pattern = self.rule.input or f"inputs/{self.puzzle.id}.txt"
        return self.fill(pattern, part=part).removeprefix("./")

    def files(self, root: Path) -> dict[str, list[int]]:
        """Return each of the solution's files, with the parts that it answers."""
        parts_by_file: dict[str, list[int]] = {}
        for part in self.puzzle.parts:
            parts_by_file.setdefault(self.file_of_part(root, part), []).append(part)
        return parts_by_file

    def file_of_part(self, root: Path, part: int) -> str:
        """Return the part's file. One that only the layout names counts only if it exists."""
        pattern = self.rule.part_file(part)
        if not pattern:
            return self.path
        path = self.fill(pattern).removeprefix("./")
        if self.own_rule.part_file(part) or os.path.isfile(root / path):
            return path
        return self.path

    def all_paths(self, root: Path) -> set[str]:
        """Return every file of code that belongs to the puzzle."""
        return {*self.paths, *self.files(root)}


def find_places(root: Path, rules: Rules, variant: str | None = None) -> dict[Puzzle, Place]:
    """Return the places of the solutions, or of that variant. Skipped days are included.

    Of two layouts that have a day, the earlier wins, unless it has only a stub. A `solution` in
    its own table wins over both.
    """
    layouts = [layout for layout in rules.layouts if layout.variant == variant]
    places: dict[Puzzle, Place] = {}
    for layout in layouts:
        for puzzle, paths in files_by_puzzle(root, layout).items():
            earlier = places.get(puzzle)
            if earlier is None:
                places[puzzle] = Place(puzzle, paths, layout)
            elif is_untouched_stub(root / earlier.path):
                places[puzzle] = Place(puzzle, paths, layout, stubs=(*earlier.stubs, earlier.path))

    for puzzle, own_rule in rules.puzzles.items():
        if own_rule.variant != variant:
            continue
        if own_rule.solution:
            path = filled(own_rule.solution, puzzle)
            usual_layout = places[puzzle].layout if puzzle in places else Rule()
            matching = (layout for layout in layouts if layout.puzzle_at(path) == puzzle)
            places[puzzle] = Place(puzzle, [path], next(matching, usual_layout), own_rule)
        elif puzzle in places:
            places[puzzle] = places[puzzle]._replace(own_rule=own_rule)
    return without_misread_years(places)


def without_misread_years(places: dict[Puzzle, Place]) -> dict[Puzzle, Place]:
    """Return the places but for those whose file aoc.toml gives to another year, by name.

    So `17/day17.py` is not of 2017 by one layout, while it is of 2024 by another.
    """

    def is_year_stated(place: Place) -> bool:
        return bool(place.own_rule.solution or place.layout.year)

    stated = {
        place.path for place in places.values() if place.puzzle.site and is_year_stated(place)
    }
    stated_years = {
        (place.path, place.puzzle.event) for place in places.values() if is_year_stated(place)
    }
    return {
        puzzle: place
        for puzzle, place in places.items()
        if place.path not in stated or (place.path, puzzle.event) in stated_years
    }


def files_by_puzzle(root: Path, layout: Rule) -> dict[Puzzle, list[str]]:
    """Return the files that the layout's `solution` matches."""
    paths_by_puzzle: dict[Puzzle, list[str]] = {}
    for path in paths_matching(root, str(layout.solution)):
        puzzle = layout.puzzle_at(path)
        if puzzle and os.path.isfile(f"{root}/{path}"):
            paths_by_puzzle.setdefault(puzzle, []).append(path)
    return paths_by_puzzle


def new_place(
    root: Path, rules: Rules, puzzle: Puzzle, solved: Collection[Puzzle] = ()
) -> Place | None:
    """Return where a new day belongs, or None if no layout can hold it.

    It follows the layout with the most days of that year; else the latest; else the most in all.
    A variant's layout counts the days that are not `solved` otherwise, and must outrank those.
    """

    def rank_of(days: Collection[Puzzle]) -> tuple[int, int, int]:
        years = [day.event for day in days]
        return years.count(puzzle.event), max(years, default=0), len(years)

    def rank(layout: Rule) -> tuple[int, int, int]:
        days = files_by_puzzle(root, layout).keys()
        return rank_of(days - set(solved) if layout.variant else days)

    def can_hold(layout: Rule) -> bool:
        path = filled(str(layout.solution), puzzle).replace("*", UNTITLED)
        if layout.puzzle_at(path) != puzzle:
            return False
        return not layout.variant or rank(layout) > rank_of(solved)

    layout = max(filter(can_hold, rules.layouts), key=rank, default=None)
    if layout is None:
        return None

    path = filled(str(layout.solution), puzzle)
    folder, _, name = path.rpartition("/")
    if "*" in folder:
        existing_folders = paths_matching(root, folder)
        if existing_folders:
            path = f"{existing_folders[0]}/{name}"
    own_rule = rules.puzzles.get(puzzle, Rule())
    if own_rule.variant:
        own_rule = Rule()
    return Place(puzzle, [path.replace("*", UNTITLED)], layout, own_rule)
