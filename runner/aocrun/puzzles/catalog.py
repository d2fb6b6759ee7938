"""Finds the solutions that there are, and those that a PUZZLE argument stands for."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aocrun import sites
from aocrun.core.errors import AocError
from aocrun.core.listener import SILENT, Listener
from aocrun.core.model import Entry, Event, LeftOut, Puzzle, Solution
from aocrun.core.units import some
from aocrun.files.text import as_stored, read_bytes, shown
from aocrun.puzzles.edits import edited_last
from aocrun.puzzles.selectors import (
    HOW_TO_NAME,
    Selector,
    bare_number,
    hint_on_part,
    is_of_event,
    parse_selector,
)
from aocrun.workspace.discovery import (
    NativeFiles,
    may_be_solution,
    native,
    native_files,
    python_file_near,
    python_files,
)
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import checked_user, known_users

if TYPE_CHECKING:
    from aocrun.adoption.repo import Repo
    from aocrun.workspace.ledger import Ledger

NOT_YOURS = (
    "There is no workspace here, so this is the code of aoc's bundled solutions, not yours. "
    "See `aoc init`."
)
NO_WORKSPACE = "There is no workspace here: go to yours, or make one with `aoc init`."
MOST_NAMED = 5


class Selection(NamedTuple):
    solutions: list[Solution]
    named: bool  # the user asked for this one puzzle
    notes: Sequence[str] = ()
    failures: Sequence[LeftOut] = ()  # for `check`: they have something to check, and cannot run


class Catalog:
    """Finds the solutions. It looks at the files once, so after a save a new one is needed."""

    def __init__(self, workspace: Workspace, listener: Listener = SILENT) -> None:
        self.workspace = workspace
        self.listener = listener
        self.found_alone: dict[str, list[Entry]] = {}  # by `entries_with_id`
        self.repo: Repo | None = None
        if workspace.settings.adopted:
            from aocrun.adoption import repo

            self.repo = repo.Repo(workspace, self.guard_build)

    def guard_build(self) -> AbstractContextManager[None]:
        """Return the context for a build, after which git ignores its copies of real inputs."""
        from aocrun.puzzles.built_copies import keeping_copies_private

        return keeping_copies_private(self.workspace, lambda: (self.entries, self.users))

    @cached_property
    def native_files(self) -> NativeFiles:
        return native_files(self.workspace)

    @cached_property
    def entries(self) -> list[Entry]:
        """Every solution, in the order of the ids. Two may share an id."""
        entries = self.native_files.entries
        if self.repo:
            entries = self.repo.entries(entries)
        return sorted(entries, key=lambda entry: (entry.id, entry.path))

    def entries_with_id(self, puzzle_id: str) -> list[Entry]:
        """Return those of `entries` that have this id.

        Most commands ask for one id and nothing else, so for the first no other entry is made.
        """
        has_looked = self.found_alone or "entries" in vars(self)
        if not has_looked:
            self.found_alone[puzzle_id] = self.find_alone(puzzle_id)
        if puzzle_id in self.found_alone:
            return self.found_alone[puzzle_id]
        return [entry for entry in self.entries if entry.id == puzzle_id]

    def find_alone(self, puzzle_id: str) -> list[Entry]:
        if self.repo:
            entries = self.repo.entries(self.native_files.entries, only_id=puzzle_id)
        else:
            entries = native_files(self.workspace, only_id=puzzle_id).entries
        return sorted(entries, key=lambda entry: entry.path)

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        """Find out how the entry is run, or why it must not be."""
        if self.repo:
            return self.repo.inspect(entry)
        is_bundled = self.workspace.bundled and entry.root == self.workspace.root
        return Solution(entry, bundled=is_bundled)

    def solution(self, entry: Entry) -> Solution:
        """Inspect the entry, and raise an error if it must not run."""
        inspected = self.inspect(entry)
        if isinstance(inspected, LeftOut):
            raise AocError(inspected.message)
        return inspected

    def entry_for(self, puzzle: Puzzle) -> Entry:
        """Return the puzzle's solution, or else where a new one would go."""
        existing = distinct(self.entries_with_id(puzzle.id))
        if existing:
            return existing[0]
        planned = self.repo.planned(puzzle) if self.repo else None
        if planned:
            return planned
        return native(self.workspace, self.workspace.root / "solutions" / f"{puzzle.id}.py")

    @cached_property
    def users(self) -> list[str]:
        return known_users(self.workspace, self.has_id)

    def user(self, name: str | None) -> str | None:
        """Return the name that --user gave, once it has been checked."""
        return None if name is None else checked_user(self.workspace, name, self.users)

    def selector(self, words: Sequence[str]) -> Selector:
        """Return what the words stand for, by the rules at the top of `selectors.py`."""
        words = [as_stored(word, self.has_name) for word in words]
        if len(words) == 1:
            [word] = words
            if self.has_id(word):
                return word
            number = bare_number(word)
            if number is not None:
                return self.in_current_event(number)
        return parse_selector(words)

    def has_id(self, word: str) -> bool:
        return bool(self.entries_with_id(word))

    def has_name(self, word: str) -> bool:
        """Say whether the word is a file's path, or a solution's id or file name."""
        if os.path.isfile(word):
            return True
        return any(word in (entry.id, entry.path.name) for entry in self.entries)

    def begun(self) -> list[Entry]:
        """Return the solutions to the sites' puzzles, but for stubs of those yet to unlock."""
        from aocrun.puzzles.stubs import is_placeholder

        return [
            entry
            for entry in self.entries
            if entry.puzzle.site and not is_placeholder(self.workspace, entry)
        ]

    def in_current_event(self, number: int) -> Puzzle:
        """Return the puzzle of that number in the event edited last, or else in the latest."""
        begun = self.begun()
        latest_event = sites.DEFAULT_SITE.latest_event(time.time())
        follows_edits = bool(begun) and not self.workspace.bundled
        if follows_edits:
            events = {(entry.puzzle.site, entry.puzzle.event) for entry in begun}
            last_edited = (edited_last(begun) if len(events) > 1 else begun[0]).puzzle
            event = sites.site_of(last_edited).event(last_edited.event)
            which = "the event edited last"
        else:
            event = latest_event
            which = "the latest event"
        assert event is not None

        puzzle = sites.SITES[event.site].puzzle(event.number, number)
        if puzzle is None:
            raise AocError(
                f"{event.label}, {which}, has puzzles 1 to {event.size}, and no {number}. "
                + HOW_TO_NAME
            )

        namesakes = {entry.id for entry in begun if entry.puzzle.number == number}
        is_obvious = event == latest_event or namesakes == {puzzle.id}
        if not (follows_edits and is_obvious):
            self.listener.note(f"{number} is {puzzle.label}, of {which}.")
        return puzzle

    def select(
        self, words: Sequence[str], *, last: bool = False, to_check: bool = False
    ) -> Selection:
        """Return the solutions that the words stand for, or all of them for no words.

        One that must not run gets a note. With `to_check`, it is a failure if it has answers.
        """
        selector = self.selector(words)
        self.refuse_bundled_for_own(selector)
        is_by_name = isinstance(selector, Puzzle | str)
        if last:
            if is_by_name:
                raise AocError("--last cannot go with a puzzle's name. Give one of them.")
            selector = edited_last(self.matching(selector)).id

        solutions = []
        failures = []
        notes = []
        for entry in self.matching(selector):
            inspected = self.inspect(entry)
            if isinstance(inspected, Solution):
                solutions.append(inspected)
            elif to_check and self.has_something_to_check(inspected.entry):
                failures.append(inspected)
            else:
                notes.append(inspected.message)

        if len(notes) > MOST_NAMED:
            notes = [notes[0], f"{len(notes) - 1:,} more are left out; `aoc init` names them."]
        if not solutions and not failures:
            raise AocError("\n".join(notes))
        if solutions and solutions[0].bundled:
            if to_check:
                from aocrun.workspace.nearby import refuse_to_check_bundled

                refuse_to_check_bundled(Path.cwd())
            notes.append(NOT_YOURS)
        if not is_by_name:
            notes += self.notes_on_copies()
        named = is_by_name or last
        return Selection(solutions, named, notes, failures)

    def notes_on_copies(self) -> list[str]:
        copies = [shown(path) for path in self.native_files.copies]
        if not copies:
            return []
        return [f"Passed over as a copy: {some(copies)}. Delete it, or rename it to make it count."]

    def refuse_bundled_for_own(self, selector: Selector) -> None:
        """Refuse to take a day or a year for a bundled solution where the user has Python files."""
        if not self.workspace.bundled or not isinstance(selector, Puzzle | Event):
            return
        if own_file := python_file_near(Path.cwd()):
            raise AocError(
                f"There is no workspace here, so your own files, such as {shown(own_file)}, "
                "are not run. `aoc init` makes one, and adopts the solutions among them."
            )

    @cached_property
    def ledger(self) -> "Ledger":
        from aocrun.workspace.ledger import Ledger

        return Ledger(self.workspace)

    def has_something_to_check(self, entry: Entry) -> bool:
        """Say whether it has an example with an answer, or a known answer."""
        from aocrun.puzzles.state import PuzzleState
        from aocrun.workspace.examples import read_examples

        try:
            if any(example.answers for example in read_examples(entry)):
                return True
            return PuzzleState(self.ledger, entry).has_known_answer()
        except AocError:  # a file that cannot be read may hold one
            return True

    def select_one(self, words: Sequence[str]) -> Solution:
        """Return the solution that the words name, or the one edited last for no words."""
        selector = self.selector(words)
        self.refuse_bundled_for_own(selector)
        entry = self.existing(selector)
        solution = self.solution(entry)
        if solution.bundled:
            self.listener.note(NOT_YOURS)
        named_by_path = isinstance(selector, str) and self.is_a_path(selector)
        return solution._replace(named_by_path=named_by_path)

    def entry_now(self, solution: Solution) -> Entry:
        """Return the entry that choosing the solution anew would give, as files come and go."""
        entry = solution.entry
        if self.repo is None and not entry.adopted:  # a module is its puzzle's only file of code
            return entry._replace(input_path=self.workspace.input_path(entry.id))
        if solution.named_by_path:
            return self.at(entry.path)[0]
        same_id = distinct(self.entries_with_id(entry.id))
        if any(listed.path == entry.path for listed in same_id):
            return same_id[0]
        # An edit to aoc.toml may have given the file to another puzzle.
        same_file = [listed for listed in self.entries if listed.path == entry.path]
        return next(iter(same_file + same_id), entry)

    def select_entry(self, words: Sequence[str]) -> Entry:
        """Return the entry that the words name. A site's puzzle need not have a solution yet."""
        selector = self.selector(words)
        if isinstance(selector, Puzzle):
            entry = self.entry_for(selector)
            return self.inspect(entry).entry if entry.adopted else entry
        return self.inspect(self.existing(selector)).entry

    def existing(self, selector: Selector) -> Entry:
        """Return the one entry that the selector names, or the one edited last for None."""
        if selector is None and self.workspace.bundled:
            raise AocError(NO_WORKSPACE)
        if selector is None and self.entries:
            for note in self.notes_on_copies():
                self.listener.note(note)
            selector = edited_last(self.entries).id
        entries = self.matching(selector)
        if isinstance(selector, Event):
            raise AocError(f"This command takes one puzzle, not a year. {HOW_TO_NAME}")
        return entries[0]

    def matching(self, selector: Selector) -> list[Entry]:
        """Return the entries that the selector stands for, or raise an error if there is none."""
        if isinstance(selector, Puzzle):
            entries = self.entries_with_id(selector.id)
        elif isinstance(selector, Event):
            entries = [entry for entry in self.entries if is_of_event(entry.puzzle, selector)]
        elif selector and self.is_a_path(selector):
            entries = self.at(Path(os.path.abspath(selector)))
        elif selector:
            entries = self.entries_with_id(selector) or self.with_file_name(selector)
        else:
            entries = self.entries
        if not entries:
            raise self.not_found(selector)
        return distinct(entries)

    def with_file_name(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.path.name == name]

    def is_a_path(self, word: str) -> bool:
        """Say whether the word names a solution's file. In an adopted repo, any ending will do."""
        if not os.path.isfile(word):
            return False
        if word.endswith(".py"):
            return True
        return self.repo is not None and not self.has_id(word)

    def at(self, path: Path) -> list[Entry]:
        """Return the entries of a file. One that the catalogue lacks is taken as it stands."""
        real_path = os.path.realpath(path)
        namesakes = self.with_file_name(path.name)
        known = [entry for entry in namesakes if os.path.realpath(entry.path) == real_path]
        return known or [native(self.workspace, path)]

    def not_found(self, selector: Selector) -> AocError:
        """Return the error for a selector that matches nothing, with the likeliest way out."""
        for path in python_files(self.workspace.root / "solutions"):
            if selector in (None, path.stem, path.name) and may_be_solution(path.name):
                read_bytes(path)  # if it was passed over as too large or unreadable, this says so
        if selector is None:
            return self.no_solutions()

        for helper in self.native_files.without_part1:
            if selector in (helper.id, helper.path.name):
                return no_part1(helper)
        return self.no_such_solution(selector)

    def no_solutions(self) -> AocError:
        """Return the error for a workspace that has no solution at all."""
        none_yet = AocError("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
        return self.why_none_is_found() or none_yet

    def why_none_is_found(self) -> AocError | None:
        """Return what may keep a workspace's solutions from being found, if it shows none."""
        if helpers := self.native_files.without_part1:
            return no_part1(helpers[0])
        has_places = self.repo and (self.repo.places_with_stubs or self.repo.variant_places)
        if not has_places and (note := self.note_on_unmatched_layouts()):
            return AocError(f"{note} Else start one with `aoc new YEAR DAY`.")
        if self.ledger.answers and not (self.workspace.root / "solutions").exists():
            return AocError(
                "answers.toml has known answers, but there is no solutions/ folder.\n"
                "If you moved it, move it back, or run `aoc init` to adopt it where it is."
            )
        return None

    def note_on_unmatched_layouts(self) -> str | None:
        patterns = self.repo.unmatched_layouts() if self.repo else []
        if not patterns:
            return None
        return (
            f"No file matches the layout in aoc.toml: {', '.join(patterns)}\n"
            "If you moved the files, correct `solution` there."
        )

    def no_such_solution(self, selector: Puzzle | Event | str) -> AocError:
        """Return the error for a name that no solution has, with the nearest id."""
        import difflib

        name = selector if isinstance(selector, str) else selector.label
        wanted = selector.id if isinstance(selector, Puzzle) else name
        if self.repo and self.repo.own_rule(sites.puzzle_by_id(wanted)).skip:
            return AocError(f"{wanted} is left out by `skip` under [puzzle.{wanted}] in aoc.toml.")

        if part_hint := hint_on_part(name):
            return AocError(f"No solution for {name}. {part_hint}")

        ids = [entry.id for entry in self.entries]
        nearest = difflib.get_close_matches(wanted[:200], ids, n=1)
        if self.workspace.bundled:
            way_out = "Outside a workspace there are only the bundled ones; `aoc init` makes one."
        elif isinstance(selector, Puzzle):
            way_out = f"Start one with `aoc new {selector.words}`."
            if self.repo:
                way_out += " If it has a file already, `aoc init` takes that in."
        else:
            way_out = "`aoc list` shows what there is."
        hint = f" The nearest is {nearest[0]}." if nearest else ""
        return AocError(f"No solution for {name}.{hint}\n{way_out}")


def no_part1(helper: Entry) -> AocError:
    return AocError(
        f"No solution: {shown(helper.path)} has no function named part1. "
        "Name its parts `part1` and `part2`."
    )


def distinct(entries: list[Entry]) -> list[Entry]:
    """Return the entries, or raise an error if two share an id."""
    paths = defaultdict(list)
    for entry in entries:
        paths[entry.id].append(entry.path)
    for puzzle_id, shared in paths.items():
        if len(shared) > 1:
            raise AocError(
                f"{' and '.join(map(shown, shared))} have the same id, {puzzle_id}.\n"
                "Rename one, or start its name with _ to make it a helper."
            )
    return entries
