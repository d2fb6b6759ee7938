"""Applies the rules of aoc.toml to the files that are there."""

import os
from pathlib import Path
from typing import NamedTuple

from aocrun.days import Day
from aocrun.workspace.layout.patterns import day_in, filled, paths_matching
from aocrun.workspace.layout.rules import Rule, Rules


class Place(NamedTuple):
    """Where a day's files are, from the root."""

    day: Day
    paths: list[str]  # more than one if the pattern cannot tell which is the solution
    layout: Rule = Rule()
    own: Rule = Rule()

    @property
    def input(self) -> str:
        pattern = self.own.input or self.layout.input or "inputs/aoc{year}_day{day:02}.txt"
        return filled(pattern, self.day, self.paths[0])

    def part2(self, root: Path) -> str | None:
        pattern = self.own.part2 or self.layout.part2
        path = pattern and filled(pattern, self.day, self.paths[0])
        return path if path and (self.own.part2 or os.path.isfile(root / path)) else None

    @property
    def allows_submit(self) -> bool:
        own = self.own.allow_submit
        return bool(self.layout.allow_submit if own is None else own)


def matches(root: Path, layout: Rule) -> dict[Day, list[str]]:
    pattern = str(layout.solution)
    found: dict[Day, list[str]] = {}
    for path in paths_matching(root, pattern):
        if (day := day_in(pattern, path, layout.year)) and os.path.isfile(f"{root}/{path}"):
            found.setdefault(day, []).append(path)
    return found


def places(root: Path, rules: Rules) -> dict[Day, Place]:
    """Of two layouts that have a day, the earlier wins. Skipped days are included."""
    found: dict[Day, Place] = {}
    for layout in rules.layouts:
        for day, paths in matches(root, layout).items():
            found.setdefault(day, Place(day, paths, layout))
    for day, own in rules.puzzles.items():
        if own.solution:
            path = filled(own.solution, day)
            inherited = found[day].layout if day in found else Rule()
            found[day] = Place(day, [path], layout_of(rules, path, day) or inherited, own)
        elif day in found:
            found[day] = found[day]._replace(own=own)
    return found


def layout_of(rules: Rules, path: str, day: Day | None = None) -> Rule | None:
    for layout in rules.layouts:
        found = day_in(str(layout.solution), path, layout.year)
        if found and day in (None, found):
            return layout
    return None


def new_place(root: Path, rules: Rules, day: Day) -> Place | None:
    """By the layout that has the most of that year, or else the latest days."""

    def fit(layout: Rule) -> tuple[int, int, int]:
        years = [each.year for each in matches(root, layout)]
        return years.count(day.year), max(years, default=0), len(years)

    layouts = [each for each in rules.layouts if each.year in (None, day.year)]
    if not layouts:
        return None
    layout = max(layouts, key=fit)
    path = filled(str(layout.solution), day)
    folder, _, name = path.rpartition("/")
    if "*" in folder and (existing := paths_matching(root, folder)):
        path = f"{existing[0]}/{name}"
    return Place(day, [path.replace("*", "puzzle")], layout, rules.puzzles.get(day, Rule()))
