"""The solutions that aoc.toml places."""

from functools import cached_property

from aocrun.adoption.layout import Place, Rule, layout_of, new_place, places, read_rules
from aocrun.adoption.names import read_name
from aocrun.core.model import Entry, LeftOut, Puzzle, Solution
from aocrun.workspace.root import Workspace


class Repo:
    def __init__(self, workspace: Workspace) -> None:
        self.root, self.rules = workspace.root, read_rules(workspace.settings.adopted)

    @cached_property
    def places(self) -> dict[Puzzle, Place]:
        return places(self.root, self.rules)

    def entry_at(self, place: Place) -> Entry:
        root = self.root
        return Entry(place.day, root / place.paths[0], root, root / place.input, adopted=True)

    @property
    def entries(self) -> list[Entry]:
        return [self.entry_at(place) for place in self.places.values() if not place.own.skip]

    def unclaimed(self, native: list[Entry]) -> list[Entry]:
        """The files in solutions/ that no layout speaks for."""
        found = self.places.values()
        taken = {path for place in found for path in (*place.paths, place.part2(self.root))}
        folders = {place.paths[0].rpartition("/")[0] for place in found} - {"solutions"}

        def stays_native(entry: Entry) -> bool:
            path = entry.path.relative_to(self.root).as_posix()
            beside = entry.puzzle.site is None and path.rpartition("/")[0] in folders
            return not (beside or path in taken or layout_of(self.rules, path))

        return list(filter(stays_native, native))

    def skips(self, puzzle: Puzzle) -> bool:
        return self.rules.puzzles.get(puzzle, Rule()).skip

    def planned(self, puzzle: Puzzle) -> Entry | None:
        place = None if self.skips(puzzle) else new_place(self.root, self.rules, puzzle)
        return self.entry_at(place) if place else None

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        from aocrun.adoption.shapes import read_entry

        native = not entry.adopted and entry.path.is_relative_to(self.root / "solutions")
        if native or not entry.path.is_relative_to(self.root):
            return Solution(entry)
        path = entry.path.relative_to(self.root).as_posix()
        years = {day.event for day in self.places}
        guessed = read_name(path).day_in(years.pop() if len(years) == 1 else None)
        day = entry.puzzle if entry.puzzle.site else guessed
        place = self.places.get(day) if day else None
        if place and not entry.adopted:
            entry = self.entry_at(place)._replace(path=entry.path)
        if place and path != place.paths[0]:  # named by its path: another take on that day
            own = Rule(input=place.own.input, allow_submit=place.own.allow_submit)
            place = Place(place.day, [path], place.layout._replace(part2=None), own)
        return read_entry(entry._replace(adopted=True), place)
