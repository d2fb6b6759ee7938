"""The solutions that aoc.toml places, and how each is run."""

import os
import re
from functools import cached_property
from pathlib import Path

from aocrun.adoption.layout import Place, Rule, new_place, places, read_rules
from aocrun.adoption.names import read_name
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Build, Entry, LeftOut, Puzzle, Solution
from aocrun.files.text import shown
from aocrun.sites import DEFAULT_SITE
from aocrun.worker.protocol import INPUT_MARK, PART_MARK, Adopted, Command
from aocrun.workspace.discovery import source_of
from aocrun.workspace.root import Workspace

REMEDIES = {
    "argument": 'argument = "text", "lines", "file" or "path"',
    "allow_submit": "allow_submit = true",
    "solution": 'solution = "its path"',
}
THIRD = re.compile(r"(part|p)[ _]?(3|three)", re.IGNORECASE)
RUNNERS = ("run", "runner", "main", "solve", "aoc", "advent", "__main__")


def input_of(entry: Entry, part: int) -> Path:
    own = entry.input_path.with_name(f"{entry.id}.part{part}.txt")
    return entry.part_inputs.get(part) or (own if own.exists() else entry.input_path)


class Repo:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.root = workspace, workspace.root
        self.rules = read_rules(workspace.settings.adopted)
        self.found: dict[Puzzle, Entry] = {}
        self.builds: dict[tuple[str, ...], Build] = {}

    @cached_property
    def places(self) -> dict[Puzzle, Place]:
        return places(self.root, self.rules)

    @cached_property
    def variants(self) -> dict[str, dict[Puzzle, Place]]:
        rules = [*self.rules.layouts, *self.rules.puzzles.values()]
        names = dict.fromkeys(rule.variant for rule in rules if rule.variant)
        return {name: places(self.root, self.rules, name) for name in names}

    def entry_at(self, place: Place) -> Entry:
        day, root = place.day, self.root
        entry = Entry(day, root / place.paths[0], root, self.workspace.input_path(day.id), True)
        if not place.rule.input:
            return entry
        paths = {part: root / place.input(str(part)) for part in PARTS}
        own = day.inputs == "per_part" or paths[1] != paths[2]
        return entry._replace(input_path=paths[1], part_inputs=paths if own else {})

    def entries(self, natives: list[Entry]) -> list[Entry]:
        """Those of the layouts, and the files in solutions/ that no layout speaks for."""
        everywhere = [self.places, *self.variants.values()]
        placed = [place for each in everywhere for place in each.values()]
        taken = {path for place in placed for path in (*place.paths, *place.files(self.root))}
        folders = {place.paths[0].rpartition("/")[0] for place in placed} - {"solutions"}

        def stays_native(entry: Entry) -> bool:
            path = entry.path.relative_to(self.root).as_posix()
            beside = entry.puzzle.site is None and path.rpartition("/")[0] in folders
            return not (
                beside or path in taken or any(x.puzzle_at(path) for x in self.rules.layouts)
            )

        found = [*filter(stays_native, natives), *map(self.entry_at, self.places.values())]
        present = {entry.puzzle for entry in found}
        for place in placed:  # a variant of nothing is the solution
            if place.day not in present:
                present.add(place.day)
                found.append(self.entry_at(place._replace(own=self.own(place.day, place.own))))
        for puzzle, own in self.rules.puzzles.items():
            if puzzle not in present and own.command:
                found.append(self.entry_at(Place(puzzle, [f"solutions/{puzzle.id}"], own=own)))
            elif puzzle not in present and not (puzzle.site or own.skip):
                raise AocError(
                    f"aoc.toml: [puzzle.{puzzle.id}] must name a day by its id, as in "
                    "aoc2021_day03, or another solution; or give its `solution`."
                )
        self.found = {entry.puzzle: entry for entry in found}
        return [entry for entry in found if not self.own(entry.puzzle).skip]

    def own(self, puzzle: Puzzle, default: Rule = Rule()) -> Rule:  # noqa: B008
        own = self.rules.puzzles.get(puzzle, default)
        return own if own.skip or not own.variant else default

    def planned(self, puzzle: Puzzle) -> Entry | None:
        place = None if self.own(puzzle).skip else new_place(self.root, self.rules, puzzle)
        return self.entry_at(place) if place else None

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        if not entry.path.is_relative_to(self.root):
            return Solution(entry)
        path = entry.path.relative_to(self.root).as_posix()
        for named in (place for each in self.variants.values() for place in each.values()):
            usual = self.found.get(named.day, entry)
            if named.paths == [path] and usual.path != entry.path:  # it stands in for the solution
                own_entry = usual._replace(path=entry.path, adopted=True, variant_of=usual.path)
                return self.read(own_entry, named)
        entry, place = self.locate(entry, path)
        main = self.read(entry, place) if place or entry.adopted else Solution(entry)
        others = {
            name: each[entry.puzzle] for name, each in self.variants.items() if entry.puzzle in each
        }
        own = self.rules.puzzles.get(entry.puzzle, Rule())
        if own.variant and own.command and entry.path.exists():
            others.setdefault(own.variant, Place(entry.puzzle, [path], own=own))
        if isinstance(main, LeftOut):
            return main
        rivals = {}
        for name, other in others.items():
            if not (place and place.rule.variant == name):
                rival = self.read(entry._replace(path=self.root / other.paths[0]), other)
                if isinstance(rival, LeftOut):
                    return rival._replace(entry=entry)
                rivals[name] = rival
        return main._replace(rivals=rivals)

    def locate(self, entry: Entry, path: str) -> tuple[Entry, Place | None]:
        """Also for a file that the user named by its path, which is another take on its day."""
        own = self.own(entry.puzzle)
        if not entry.adopted and path.startswith("solutions/"):
            return entry, Place(entry.puzzle, [path], own=own) if own.command else None
        day = entry.puzzle
        everywhere = [self.places, *self.variants.values()]
        if not entry.adopted and not day.site:
            events = {(each.site, each.event) for each in self.places}
            site, year = events.pop() if len(events) == 1 else (None, None)
            day = read_name(path, None if site == DEFAULT_SITE.name else site).day_in(year) or day
        known = [each[day] for each in everywhere if day in each]
        place = next((each for each in known if each.paths[0] == path), None)
        if place:
            place = place._replace(own=self.own(day, place.own))
        elif entry.adopted and not known and (rule := self.rules.puzzles.get(day)) and rule.command:
            place = Place(day, [path], own=rule)
        elif known and not known[0].rule.variant:
            own = Rule(input=known[0].own.input, allow_submit=known[0].own.allow_submit)
            place = Place(day, [path], known[0].layout._replace(part2=None, part3=None), own)
        if place and not entry.adopted:
            entry = self.entry_at(known[0])._replace(path=entry.path)
        return entry._replace(adopted=True), place

    def read(self, entry: Entry, place: Place | None) -> Solution | LeftOut:
        from aocrun.adoption.shapes.calls import Unclear

        parts = list(entry.puzzle.parts)
        files = place.files(self.root) if place else {str(entry.path): parts}
        if not (entry.puzzle.site or len(files) > 1 or THIRD.search(source_of(entry.path))):
            parts = files[next(iter(files))] = [1, 2]  # or three stray numbers would be answers
        inputs = [str(input_of(entry, part)) for part in PARTS]
        sources = tuple(self.root / path for path in files)
        path = entry.path
        try:
            if place and len(place.paths) > 1:
                raise Unclear(f"{place.paths[1]} is for the same day", "solution")
            if place and place.rule.command:
                return self.command(entry, place, Command([], parts, inputs), sources)
            from aocrun.adoption.shapes import read_file

            outlines = []
            for path, own in zip(sources, files.values(), strict=True):
                if path.suffix != ".py":
                    raise Unclear("it is not a Python file", "command")
                outlines.append(read_file(entry, path, own, place))
        except Unclear as error:
            reason, key = error.args
            line = self.proposed_command() if key == "command" else REMEDIES.get(key)
            remedy = f"\nTo run it, put {line} under [puzzle.{entry.id}] in aoc.toml."
            message = f"{shown(path)} is left out: {reason}.{remedy if line and place else ''}"
            return LeftOut(entry, reason, line, message)
        own_input = any(each["reads_nothing"] for each in outlines)
        return Solution(entry, Adopted(outlines, inputs), own_input, sources, self.build(place))

    def command(
        self, entry: Entry, place: Place, bare: Command, sources: tuple[Path, ...]
    ) -> Solution:
        def words(path: str) -> list[str]:
            return [
                place.fill(word, solution=path, input=INPUT_MARK, part=PART_MARK)
                for word in place.rule.command or ()
            ]

        own = words(place.paths[0])
        build = self.build(place)
        # What a build makes is named by the command too, so then only the build's words count.
        named = [] if build else [self.root / word for word in own if "\0" not in word]
        inside = [path for path in named if path.is_relative_to(self.root) and os.path.isfile(path)]
        return Solution(entry, bare._replace(words=own), False, (*sources, *inside), build)

    def build(self, place: Place | None) -> Build | None:
        """One for all puzzles that share its words, so that it runs once."""
        if not (place and place.rule.build):
            return None
        words = tuple(place.fill(word, solution=place.paths[0]) for word in place.rule.build)
        return self.builds.setdefault(words, Build(words))

    def proposed_command(self) -> str:
        runner = next((f"{n}.py" for n in RUNNERS if (self.root / f"{n}.py").is_file()), None)
        words = f"python {runner} {{year}} {{day}}" if runner else "your-runner {solution} {input}"
        return f'command = "{words}" (or whatever prints its answers)'
