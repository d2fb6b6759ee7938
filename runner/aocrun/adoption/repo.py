"""Lists the solutions that aoc.toml places, and finds the place of each.

A puzzle's solution is the first of these that there is:

1. the file that its own table names;
2. the file of the earliest layout that has the day;
3. its file in solutions/;
4. a variant's file.

A stub that is still as `aoc new` wrote it gives way to any other of these.

The path of a part's own file names its day. Any other file that the user names is run in place of
the solution: as the variant that it is, or else by the day's layout, with only `input`,
`allow_submit` and `command = false` from the day's table.
"""

import os
import posixpath
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path

from aocrun.adoption.layouts.places import Place, files_by_puzzle, find_places, new_place
from aocrun.adoption.layouts.rules import NO_COMMAND, Rule
from aocrun.adoption.passed_over import has_layout, rules_of, way_to_run
from aocrun.adoption.path_names import read_name
from aocrun.adoption.solutions import SolutionReader
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.names import numbered_file
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, BuildGuard, Entry, LeftOut, Puzzle, Solution
from aocrun.files.text import shown
from aocrun.sites import DEFAULT_SITE
from aocrun.workspace.discovery import is_untouched_stub, native_entries
from aocrun.workspace.root import Workspace


class Repo:
    """Serves the catalogue of an adopted workspace, through `entries`, `inspect` and `planned`."""

    def __init__(self, workspace: Workspace, build_guard: BuildGuard = nullcontext) -> None:
        """Read the tables. Whoever runs the solutions must give a guard for their builds."""
        self.workspace = workspace
        self.root = workspace.root
        self.rules = rules_of(workspace.settings.adopted)
        self.reader = SolutionReader(workspace, build_guard)
        self.listed: dict[Puzzle, Entry] = {}  # filled by `entries`

    # What aoc.toml says.

    @cached_property
    def places_with_stubs(self) -> dict[Puzzle, Place]:
        return find_places(self.root, self.rules)

    @cached_property
    def places(self) -> dict[Puzzle, Place]:
        return {
            puzzle: place
            for puzzle, place in self.places_with_stubs.items()
            if not (self.variants_of(puzzle) and is_untouched_stub(self.root / place.path))
        }

    @cached_property
    def solved_without_variants(self) -> set[Puzzle]:
        natives = self.unclaimed(native_entries(self.workspace))
        return {entry.puzzle for entry in natives if entry.puzzle.site} | self.places.keys()

    @cached_property
    def places_by_variant(self) -> dict[str, dict[Puzzle, Place]]:
        names = dict.fromkeys(rule.variant for rule in self.rules.all_tables if rule.variant)
        return {name: find_places(self.root, self.rules, name) for name in names}

    @cached_property
    def variant_places(self) -> list[Place]:
        return [place for places in self.places_by_variant.values() for place in places.values()]

    def layouts_without_files(self) -> list[Rule]:
        """Return the layouts that match no file. One that `skip` leaves out is still a match."""
        return [rule for rule in self.rules.layouts if not files_by_puzzle(self.root, rule)]

    def unmatched_layouts(self) -> list[str]:
        return [str(layout.solution) for layout in self.layouts_without_files()]

    def variants_of(self, puzzle: Puzzle) -> dict[str, Place]:
        """Return the places of the puzzle's variants that have a file, by name."""
        return {
            name: places[puzzle]
            for name, places in self.places_by_variant.items()
            if puzzle in places
        }

    def own_rule(self, puzzle: Puzzle) -> Rule:
        """Return the puzzle's own table, or an empty one if that only adds a variant."""
        rule = self.rules.puzzles.get(puzzle, Rule())
        if rule.variant and not rule.skip:
            return Rule()
        return rule

    def as_solution(self, place: Place) -> Place:
        """Return the place under its puzzle's own table: a variant of nothing is the solution."""
        rule = self.own_rule(place.puzzle)
        return place._replace(own_rule=rule) if rule.table else place

    # Listing the entries.

    def entries(self, natives: list[Entry], only_id: str | None = None) -> list[Entry]:
        """Return the entries that aoc.toml places, and the natives that it does not speak for."""
        natives = self.unclaimed(natives)
        places = self.solution_places(natives)
        if only_id is not None:
            natives = [entry for entry in natives if entry.id == only_id]
            places = [place for place in places if place.puzzle.id == only_id]

        entries = natives + [self.entry_at(place) for place in places]
        entries = [self.with_all_files(entry) for entry in entries]
        self.listed |= {entry.puzzle: entry for entry in entries}
        return [entry for entry in entries if not self.own_rule(entry.puzzle).skip]

    def solution_places(self, natives: list[Entry]) -> list[Place]:
        """Return the place of each solution that is not native, or raise for a table with none."""
        places = list(self.places.values())
        present = {entry.puzzle for entry in natives} | self.places.keys()

        for place in self.variant_places:
            if place.puzzle not in present:
                present.add(place.puzzle)
                places.append(self.as_solution(place))

        for puzzle, rule in self.rules.puzzles.items():
            if puzzle in present:
                continue
            if rule.command:  # it needs no file
                places.append(Place(puzzle, [f"solutions/{puzzle.id}"], own_rule=rule))
            elif not puzzle.site and not rule.skip:
                raise AocError(
                    f"aoc.toml: [puzzle.{puzzle.id}] must name a day by its id, as in "
                    "aoc2021_day03, or another solution; or give its `solution`."
                )
        return places

    def planned(self, puzzle: Puzzle) -> Entry | None:
        """Return the entry that a new day would have, or None if no layout is for it."""
        if self.own_rule(puzzle).skip:
            return None
        solved = self.solved_without_variants if self.places_by_variant else ()
        place = new_place(self.root, self.rules, puzzle, solved)
        if place is None:
            return None
        if self.day_with_same_input(place):
            place = place._replace(layout=place.layout._replace(input=None))
        return self.entry_at(place)

    def day_with_same_input(self, place: Place) -> Puzzle | None:
        """Return the day of another year whose input is where the layout puts this one's."""
        if place.own_rule.input:
            return None
        puzzle = place.puzzle
        for other in [*self.places.values(), *self.variant_places]:
            is_namesake = other.puzzle != puzzle and other.puzzle.number == puzzle.number
            if is_namesake and other.input("1") == place.input("1"):
                return other.puzzle
        return None

    def entry_at(self, place: Place) -> Entry:
        """Return the entry for the place, with the inputs that aoc.toml gives it."""
        usual_input = self.workspace.input_path(place.puzzle.id)
        entry = Entry(place.puzzle, self.root / place.path, self.root, usual_input, adopted=True)
        pattern = place.rule.input
        if not pattern:
            return entry
        if "{part}" in pattern:
            inputs = {part: self.root / place.input(str(part)) for part in PARTS}
        else:
            inputs = dict.fromkeys(PARTS, self.root / place.input("1"))
        if pattern.startswith("../"):
            # Nothing is written outside, so an input that is missing there is kept in here.
            if not any(map(os.path.isfile, inputs.values())):
                return entry
            if inputs[1] != inputs[2]:
                inputs = {
                    part: path if os.path.isfile(path) else Path(numbered_file(usual_input, part))
                    for part, path in inputs.items()
                }
        if place.puzzle.inputs == "per_part" or inputs[1] != inputs[2]:
            return entry._replace(input_path=inputs[1], part_inputs=inputs)
        return entry._replace(input_path=inputs[1])

    def with_all_files(self, entry: Entry) -> Entry:
        """Return the entry with the rest of its puzzle's code, and with its examples."""
        paths: set[Path] = set()
        for place in self.places_of(entry.puzzle):
            paths.update(self.root / path for path in place.all_paths(self.root))
        paths.discard(entry.path)
        return self.with_examples(entry._replace(other_files=tuple(sorted(paths))))

    def with_examples(self, entry: Entry) -> Entry:
        """Return the entry, with the examples of another of the day's files if it has none."""
        variants = [self.root / place.path for place in self.variants_of(entry.puzzle).values()]
        programs = self.later_part_files(entry.puzzle) + variants + self.stubs_of(entry)
        if not programs or os.path.lexists(entry.examples_path):
            return entry
        for program in programs:
            sharing = entry._replace(examples_beside=program)
            if os.path.lexists(sharing.examples_path):
                return sharing
        return entry

    def later_part_files(self, puzzle: Puzzle) -> list[Path]:
        """Return the files that the puzzle's later parts have to themselves."""
        place = self.places.get(puzzle)
        if place is None:
            return []
        return [self.root / path for path in place.files(self.root) if path != place.path]

    def stubs_of(self, entry: Entry) -> list[Path]:
        """Return the stubs that have given way to the entry, and have left an example file."""
        names = [f"solutions/{entry.id}.py"]
        if place := self.places_with_stubs.get(entry.puzzle):
            names += [*place.stubs, place.path]
        paths = [self.root / name for name in dict.fromkeys(names)]
        return [
            path
            for path in paths
            if path != entry.path and path.with_suffix(".toml").exists() and is_untouched_stub(path)
        ]

    def unclaimed(self, natives: list[Entry]) -> list[Entry]:
        """Return the entries in solutions/ that are neither an adopted file nor its helper."""
        if not natives:
            return []
        places = [*self.places.values(), *self.variant_places]
        adopted_paths = {path for place in places for path in place.all_paths(self.root)}
        adopted_folders = {posixpath.dirname(place.path) for place in places} - {"solutions"}

        def is_claimed(entry: Entry) -> bool:
            path = self.relative(entry)
            is_helper = entry.puzzle.site is None and posixpath.dirname(path) in adopted_folders
            if is_helper or path in adopted_paths:
                return True
            if self.places_of(entry.puzzle) and is_untouched_stub(entry.path):
                return True
            return any(layout.puzzle_at(path) for layout in self.rules.layouts)

        return [entry for entry in natives if not is_claimed(entry)]

    def relative(self, entry: Entry) -> str:
        return entry.path.relative_to(self.root).as_posix()

    # Inspecting one entry.

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        """Return the entry's solution with its variants, or the reason why it must not run."""
        if not entry.path.is_relative_to(self.root):
            return Solution(entry)
        entry = self.with_whole_day(entry)
        path = self.relative(entry)
        named_variant = self.inspect_as_variant(entry, path)
        if named_variant:
            return named_variant

        entry, place = self.locate(entry, path)
        if hidden := self.hidden_by_solution(entry, path):
            return hidden
        is_native = place is None and not entry.adopted
        if is_native and self.own_rule(entry.puzzle).env:
            ignored = Unrunnable("a module in solutions/ takes no `env` by itself", "command")
            return ignored.left_out(entry, entry.path, is_placed=True)
        solution = Solution(entry) if is_native else self.reader.read(entry, place)
        if isinstance(solution, LeftOut):
            return solution

        variants = {}
        for name, variant_place in self.variants_to_run(entry, path).items():
            if place and place.rule.variant == name:
                continue  # this variant is the solution itself
            variant_entry = entry._replace(path=self.root / variant_place.path)
            variant = self.reader.read(variant_entry, variant_place)
            if isinstance(variant, LeftOut):
                return variant._replace(entry=entry)
            variants[name] = variant
        return solution._replace(program_variants=variants)

    def hidden_by_solution(self, entry: Entry, path: str) -> LeftOut | None:
        """Leave out a file that its day's layout, being for another language, cannot run."""
        place = self.places.get(entry.puzzle)
        if place is None or posixpath.splitext(place.path)[1] == entry.path.suffix:
            return None
        is_placed = any(path in each.paths for each in self.places_of(entry.puzzle))
        if is_placed or not entry.adopted or place.layout.puzzle_at(path):
            return None
        if place.rule.command and not has_layout(self.workspace, path):
            return None  # that command may take any file
        usual = self.entry_at(place)
        reason = f"the day's solution is {shown(usual.path)}"
        way = way_to_run(self.workspace, usual, entry.path)
        return LeftOut(entry, reason, None, f"{shown(entry.path)} is left out: {reason}.\n{way}")

    def with_whole_day(self, entry: Entry) -> Entry:
        """Return the day's entry in place of one for a later part's file, and else the same."""
        if entry.adopted or self.listed.get(entry.puzzle) == entry:
            return entry
        for puzzle, place in self.places.items():
            if entry.path in self.later_part_files(puzzle):
                return self.with_all_files(self.entry_at(place))
        return entry

    def inspect_as_variant(self, entry: Entry, path: str) -> Solution | LeftOut | None:
        """Return the variant at `path` in place of its puzzle's solution, if that is another."""
        for place in self.variant_places:
            usual = self.listed.get(place.puzzle, entry)
            if place.paths == [path] and usual.path != entry.path:
                variant_entry = usual._replace(
                    path=entry.path,
                    adopted=True,
                    is_variant=True,
                    other_files=(),
                    examples_beside=usual.examples_beside or usual.path,
                )
                return self.reader.read(variant_entry, place)
        return None

    def variants_to_run(self, entry: Entry, path: str) -> dict[str, Place]:
        """Return the variants with a file, and one that is another command for the same file."""
        variants = self.variants_of(entry.puzzle)
        rule = self.rules.puzzles.get(entry.puzzle, Rule())
        if rule.variant and rule.command and entry.path.exists():
            variants.setdefault(rule.variant, Place(entry.puzzle, [path], own_rule=rule))
        return variants

    def locate(self, entry: Entry, path: str) -> tuple[Entry, Place | None]:
        """Return the entry as it is to be run, and its place if aoc.toml gives it one.

        With no place, a native entry is run as a module, and an adopted one by the defaults.
        """
        puzzle = entry.puzzle
        if entry.adopted:
            places = self.places_of(puzzle)
            if places:
                return entry, self.place_of_file(path, puzzle, places)
            # It has no file, so its table's command is the solution, even if named as a variant.
            table = self.rules.puzzles.get(puzzle, Rule())
            return entry, place_of_command(path, puzzle, table)
        if path.startswith("solutions/"):
            return entry, place_of_command(path, puzzle, self.own_rule(puzzle))

        # The user named the file by its path, as another take on its day.
        if not puzzle.site:
            puzzle = self.puzzle_named_by(path) or puzzle
        places = self.places_of(puzzle)
        place = self.place_of_file(path, puzzle, places) if places else None
        if place:
            return self.entry_at(places[0])._replace(path=entry.path), place
        return entry._replace(adopted=True), None

    def places_of(self, puzzle: Puzzle) -> list[Place]:
        """Return the place of the puzzle's solution, and then those of its variants."""
        places = [self.places[puzzle]] if puzzle in self.places else []
        return places + list(self.variants_of(puzzle).values())

    def place_of_file(self, path: str, puzzle: Puzzle, places: list[Place]) -> Place | None:
        """Return the one of `places` that has the file, or else one like the solution's."""
        for place in places:
            if place.path == path:
                return self.as_solution(place)
        usual = places[0]
        if usual.rule.variant:
            return None
        layout = usual.layout._replace(part2=None, part3=None)
        own_rule = Rule(input=usual.own_rule.input, allow_submit=usual.own_rule.allow_submit)
        if usual.own_rule.command == NO_COMMAND:
            own_rule = own_rule._replace(command=NO_COMMAND)
        return Place(puzzle, [path], layout, own_rule)

    def puzzle_named_by(self, path: str) -> Puzzle | None:
        """Return the puzzle that the path names. A repo of one event supplies the site and year."""
        for place in self.places.values():
            if path in place.all_paths(self.root):
                return place.puzzle
        events = {(puzzle.site, puzzle.event) for puzzle in self.places}
        if len(events) != 1:
            return read_name(path).puzzle(usual_year=None)
        site, year = events.pop()
        if site == DEFAULT_SITE.name:
            site = None
        has_short_years = any("{yy}" in str(layout.solution) for layout in self.rules.layouts)
        puzzle = read_name(path, site, short_years=has_short_years).puzzle(year)
        if puzzle in self.places:
            return puzzle
        return read_name(path, site).puzzle(year)


def place_of_command(path: str, puzzle: Puzzle, rule: Rule) -> Place | None:
    """Return a place for a file that no layout has, if its puzzle's table gives a `command`."""
    return Place(puzzle, [path], own_rule=rule) if rule.command else None
