"""The solutions that aoc.toml places, and how each is run.

Which file is a puzzle's solution: the one that its own table names; else the earliest layout's;
else the one in solutions/; else a variant's. Its keys are its own table's, and then its layout's.
A file that is named by its path is run in place of that: as the variant that it is, or else by the
day's layout, with only `input` and `allow_submit` from the day's table.
"""

import os
import posixpath
import re
from functools import cached_property, partial
from pathlib import Path

from aocrun.adoption.layouts.tables import Place, Rule, Unrunnable, new_place, places, read_rules
from aocrun.adoption.path_names import read_name
from aocrun.common.programs import INPUT_MARK, PART_MARK, Adopted, Building, Command
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Build, Entry, LeftOut, Puzzle, Solution
from aocrun.files.text import shown
from aocrun.sites import DEFAULT_SITE
from aocrun.workspace.discovery import source_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.parts import with_known_parts
from aocrun.workspace.root import Workspace

REMEDIES = {
    "argument": 'argument = "text", "lines", "file" or "path"',
    "allow_submit": "allow_submit = true",
    "solution": 'solution = "its path"',
    "command": 'command = "how you run it"',
}
THIRD_PART = re.compile(r"(part|p)[ _]?(3|three)", re.IGNORECASE)


def ask_init(puzzle: Puzzle) -> str:
    return f"To tell aoc how you run it yourself, start `aoc init` and reply `{puzzle.words}`."


def input_of(entry: Entry, part: int) -> Path:
    own = entry.input_path.with_name(f"{entry.id}.part{part}.txt")
    return entry.part_inputs.get(part) or (own if own.exists() else entry.input_path)


class Repo:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.root = workspace, workspace.root
        self.rules = read_rules(workspace.settings.adopted)
        self.listed: dict[Puzzle, Entry] = {}  # by `entries`
        self.builds: dict[str, Build] = {}

    @cached_property
    def places(self) -> dict[Puzzle, Place]:
        return places(self.root, self.rules)

    @cached_property
    def variants(self) -> dict[str, dict[Puzzle, Place]]:
        rules = [*self.rules.layouts, *self.rules.puzzles.values()]
        names = dict.fromkeys(rule.variant for rule in rules if rule.variant)
        return {name: places(self.root, self.rules, name) for name in names}

    @cached_property
    def variant_places(self) -> list[Place]:
        return [place for each in self.variants.values() for place in each.values()]

    def own(self, puzzle: Puzzle) -> Rule:
        """The puzzle's own table, unless that only adds a variant."""
        own = self.rules.puzzles.get(puzzle, Rule())
        return own if own.skip or not own.variant else Rule()

    def as_solution(self, place: Place) -> Place:
        """A variant of nothing is the solution, so the puzzle's own table is about it."""
        own = self.own(place.puzzle)
        return place._replace(own=own) if own.table else place

    def entry_at(self, place: Place) -> Entry:
        puzzle, root = place.puzzle, self.root
        usual_input = self.workspace.input_path(puzzle.id)
        entry = Entry(puzzle, root / place.paths[0], root, usual_input, adopted=True)
        if not place.rule.input:
            return entry
        paths = {part: root / place.input(str(part)) for part in PARTS}
        per_part = puzzle.inputs == "per_part" or paths[1] != paths[2]
        return entry._replace(input_path=paths[1], part_inputs=paths if per_part else {})

    def entries(self, natives: list[Entry]) -> list[Entry]:
        """Those of the layouts, and the files in solutions/ that no layout speaks for."""
        found = [*self.unclaimed(natives), *map(self.entry_at, self.places.values())]
        present = {entry.puzzle for entry in found}
        for place in self.variant_places:
            if place.puzzle not in present:
                present.add(place.puzzle)
                found.append(self.entry_at(self.as_solution(place)))
        for puzzle, own in self.rules.puzzles.items():
            if puzzle not in present and own.command:
                found.append(self.entry_at(Place(puzzle, [f"solutions/{puzzle.id}"], own=own)))
            elif puzzle not in present and not (puzzle.site or own.skip):
                raise AocError(
                    f"aoc.toml: [puzzle.{puzzle.id}] must name a day by its id, as in "
                    "aoc2021_day03, or another solution; or give its `solution`."
                )
        found = list(map(self.with_examples, found))
        self.listed = {entry.puzzle: entry for entry in found}
        return [entry for entry in found if not self.own(entry.puzzle).skip]

    def with_examples(self, entry: Entry) -> Entry:
        """If a variant was written first, the examples lie beside that."""
        theirs = (each[entry.puzzle] for each in self.variants.values() if entry.puzzle in each)
        others = [entry._replace(examples_beside=self.root / place.paths[0]) for place in theirs]
        if not others or os.path.lexists(entry.examples_path):
            return entry
        return next((each for each in others if os.path.lexists(each.examples_path)), entry)

    def unclaimed(self, natives: list[Entry]) -> list[Entry]:
        placed = [*self.places.values(), *self.variant_places]
        taken = {path for place in placed for path in place.all_paths(self.root)}
        folders = {place.paths[0].rpartition("/")[0] for place in placed} - {"solutions"}

        def is_claimed(entry: Entry) -> bool:
            path = self.relative(entry)
            is_helper = entry.puzzle.site is None and path.rpartition("/")[0] in folders
            return is_helper or path in taken or any(x.puzzle_at(path) for x in self.rules.layouts)

        return [entry for entry in natives if not is_claimed(entry)]

    def relative(self, entry: Entry) -> str:
        return entry.path.relative_to(self.root).as_posix()

    def planned(self, puzzle: Puzzle) -> Entry | None:
        place = None if self.own(puzzle).skip else new_place(self.root, self.rules, puzzle)
        return self.entry_at(place) if place else None

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        if not entry.path.is_relative_to(self.root):
            return Solution(entry)
        path = self.relative(entry)
        for variant in self.variant_places:  # named by its path, it stands in for the solution
            usual = self.listed.get(variant.puzzle, entry)
            if variant.paths == [path] and usual.path != entry.path:
                usual = usual._replace(examples_beside=usual.examples_beside or usual.path)
                own_entry = usual._replace(path=entry.path, adopted=True, is_variant=True)
                return self.read(own_entry, variant)
        entry, place = self.locate(entry, path)
        main = self.read(entry, place) if place or entry.adopted else Solution(entry)
        if isinstance(main, LeftOut):
            return main
        program_variants = {}
        for name, other in self.variants_of(entry, path).items():
            if not (place and place.rule.variant == name):
                variant_program = self.read(entry._replace(path=self.root / other.paths[0]), other)
                if isinstance(variant_program, LeftOut):
                    return variant_program._replace(entry=entry)
                program_variants[name] = variant_program
        return main._replace(program_variants=program_variants)

    def variants_of(self, entry: Entry, path: str) -> dict[str, Place]:
        puzzle, own = entry.puzzle, self.rules.puzzles.get(entry.puzzle, Rule())
        found = {name: each[puzzle] for name, each in self.variants.items() if puzzle in each}
        if own.variant and own.command and entry.path.exists():
            found.setdefault(own.variant, Place(puzzle, [path], own=own))
        return found

    def locate(self, entry: Entry, path: str) -> tuple[Entry, Place | None]:
        """Also for a file that the user named by its path, which is another take on its day."""
        puzzle, own = entry.puzzle, self.own(entry.puzzle)
        if not entry.adopted and path.startswith("solutions/"):
            return entry, Place(puzzle, [path], own=own) if own.command else None
        if not entry.adopted and not puzzle.site:
            events = {(each.site, each.event) for each in self.places}
            site, year = events.pop() if len(events) == 1 else (None, None)
            name = read_name(path, None if site == DEFAULT_SITE.name else site)
            puzzle = name.puzzle(year) or puzzle
        known = [each[puzzle] for each in (self.places, *self.variants.values()) if puzzle in each]
        place = next((self.as_solution(each) for each in known if each.paths[0] == path), None)
        if entry.adopted and not known:
            own = self.rules.puzzles.get(puzzle, Rule())
            place = Place(puzzle, [path], own=own) if own.command else None
        elif known and not place and not known[0].rule.variant:
            own = Rule(input=known[0].own.input, allow_submit=known[0].own.allow_submit)
            place = Place(puzzle, [path], known[0].layout._replace(part2=None, part3=None), own)
        if place and not entry.adopted:
            entry = self.entry_at(known[0])._replace(path=entry.path)
        return entry._replace(adopted=True), place

    def read(self, entry: Entry, place: Place | None) -> Solution | LeftOut:
        """Without a place, aoc.toml does not speak of the file, so no line in it would help."""
        has_remedies = place is not None
        place = place or Place(entry.puzzle, [self.relative(entry)], Rule(argument="text"))
        if place.puzzle.closing_answer:
            place = place._replace(puzzle=with_known_parts(place.puzzle, Ledger(self.workspace)))
        files = {self.root / path: parts for path, parts in place.files(self.root).items()}
        if not (entry.puzzle.site or len(files) > 1 or THIRD_PART.search(source_of(entry.path))):
            files = {path: [1, 2] for path in files}  # or three stray numbers would be answers
        inputs = [str(input_of(entry, part)) for part in PARTS]
        path, outlines = entry.path, []
        try:
            if len(place.paths) > 1:
                raise Unrunnable(f"{place.paths[1]} is for the same day", "solution")
            if place.rule.command:
                return self.command(entry, place, files, inputs)
            from aocrun.adoption.trees.outline import read_outline

            for path, parts in files.items():
                outlines.append(read_outline(entry._replace(path=path), place, parts))
        except Unrunnable as error:
            line = REMEDIES.get(error.key)
            message = f"{shown(path)} is left out: {error}."
            if line and has_remedies:
                message += f"\nTo run it, put {line} under [puzzle.{entry.id}] in aoc.toml."
                message += f"\n{ask_init(entry.puzzle)}" if error.key == "command" else ""
            return LeftOut(entry, str(error), line, message)
        own_input = any(each["input"]["reads_nothing"] for each in outlines)
        program = Adopted(outlines, inputs, place.rule.printed or ())
        entry = entry._replace(holds_input=own_input)
        return Solution(entry, program, own_input, (*files,), self.build(place))

    def command(
        self, entry: Entry, place: Place, files: dict[Path, list[int]], inputs: list[str]
    ) -> Solution:
        words, cwd, env = launch(place, place.rule.command or (), INPUT_MARK, PART_MARK)
        parts = sorted(part for each in files.values() for part in each)
        program = Command(words, cwd, env, parts, inputs, place.rule.printed or ())
        build = self.build(place)
        # What a build makes is named by the command too, so then only the build's words count.
        named = [] if build else [self.root / cwd / word for word in words]
        inside = [path for path in named if path.is_relative_to(self.root) and os.path.isfile(path)]
        return Solution(entry, program, False, (*files, *inside), build)

    def build(self, place: Place) -> Build | None:
        """One for all puzzles that would start it alike, so that it runs once."""
        if not place.rule.build:
            return None
        program = Building(*launch(place, place.rule.build, "", "1"))
        return self.builds.setdefault(repr(program), Build(program))


def launch(
    place: Place, words: tuple[str, ...], given: str, part: str
) -> tuple[list[str], str, dict[str, str]]:
    """The words, `cwd` and `env`, filled in. {solution} is a path from `cwd`."""
    cwd = place.fill(place.rule.cwd or ".", solution=place.paths[0], part=part)
    path = posixpath.relpath(f"/{place.paths[0]}", "/" + cwd.replace(PART_MARK, "1"))
    fill = partial(place.fill, solution=path, input=given, part=part)
    return [*map(fill, words)], cwd, {key: fill(x) for key, x in (place.rule.env or {}).items()}
