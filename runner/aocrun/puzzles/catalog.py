"""Which solutions there are, and which of them a PUZZLE argument stands for."""

import os
import re
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aocrun import sites
from aocrun.core.errors import AocError
from aocrun.core.listener import SILENT, Listener
from aocrun.core.model import Entry, Event, LeftOut, Puzzle, Solution
from aocrun.files.text import as_stored, read_bytes, shown
from aocrun.workspace.discovery import may_be_solution, native, native_entries, python_files
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import checked_user, known_users

if TYPE_CHECKING:
    from aocrun.adoption.repo import Repo
    from aocrun.workspace.ledger import Ledger

HOW_TO_NAME = "Name a puzzle as `2022 18`, by its id, or by its file's path."
NOT_YOURS = (
    "There is no workspace here, so this is the code of aoc's bundled solutions, not yours. "
    "See `aoc init`."
)
MOST_NAMED = 5
CLOCK_SLACK_SECONDS = 2.0  # some file systems round a file's date up

Selector = Puzzle | Event | str | None  # a text is an id or a path; None is everything


class Selection(NamedTuple):
    solutions: list[Solution]
    named: bool  # the user asked for this one puzzle
    notes: Sequence[str] = ()
    failures: Sequence[LeftOut] = ()  # for `check`: they have something to check, and cannot run


class Catalog:
    """It looks at the files once, so a command that outlives a save makes a new one."""

    def __init__(self, workspace: Workspace, listener: Listener = SILENT) -> None:
        self.workspace, self.listener = workspace, listener
        self.repo: Repo | None = None
        if workspace.settings.adopted:
            from aocrun.adoption import repo

            self.repo = repo.Repo(workspace)

    @cached_property
    def entries(self) -> list[Entry]:
        """In the order of their ids. Two may share one."""
        found = native_entries(self.workspace)
        if self.repo:
            found = self.repo.entries(found)
        return sorted(found, key=lambda entry: (entry.id, entry.path))

    def inspect(self, entry: Entry) -> Solution | LeftOut:
        return self.repo.inspect(entry) if self.repo else Solution(entry)

    def solution(self, entry: Entry) -> Solution:
        found = self.inspect(entry)
        if isinstance(found, LeftOut):
            raise AocError(found.message)
        return found

    def entry_for(self, puzzle: Puzzle) -> Entry:
        """The puzzle's solution, or else where a new one would go."""
        existing = distinct([entry for entry in self.entries if entry.id == puzzle.id])
        planned = existing[0] if existing else self.repo and self.repo.planned(puzzle)
        usual = self.workspace.root / "solutions" / f"{puzzle.id}.py"
        return planned or native(self.workspace, usual)

    @cached_property
    def users(self) -> list[str]:
        return known_users(self.workspace, {entry.id for entry in self.entries})

    def user(self, name: str | None) -> str | None:
        return None if name is None else checked_user(self.workspace, name, self.users)

    def selector(self, words: Sequence[str]) -> Selector:
        words = [as_stored(word, self.has_name) for word in words]
        if len(words) == 1 and any(entry.id == words[0] for entry in self.entries):
            return words[0]
        if len(words) == 1 and re.fullmatch("[0-9]{1,2}", words[0]):
            return self.in_current_event(int(words[0]))
        return parse_selector(words)

    def has_name(self, word: str) -> bool:
        return os.path.isfile(word) or any(word in (e.id, e.path.name) for e in self.entries)

    def in_current_event(self, number: int) -> Puzzle:
        from aocrun.puzzles.stubs import is_placeholder

        begun = [e for e in self.entries if e.puzzle.site and not is_placeholder(self.workspace, e)]
        last = None if self.workspace.bundled else max(begun, key=edited_at, default=None)
        latest = sites.DEFAULT_SITE.latest_event(time.time())
        event = sites.site_of(last.puzzle).event(last.puzzle.event) if last else latest
        why = "edited last" if last else "that is the latest"
        assert event is not None
        puzzle = sites.SITES[event.site].puzzle(event.number, number)
        if puzzle is None:
            raise AocError(
                f"{event.label}, the event {why}, has puzzles 1 to {event.size}, and no {number}. "
                + HOW_TO_NAME
            )
        namesakes = {each.id for each in begun if each.puzzle.number == number}
        if not (last and (event == latest or namesakes == {puzzle.id})):  # the year is in doubt
            self.listener.note(f"{number} is {puzzle.label}, of the event {why}.")
        return puzzle

    def select(
        self, words: Sequence[str], *, last: bool = False, to_check: bool = False
    ) -> Selection:
        """The solutions that the words stand for; all of them for no words."""
        selector = self.selector(words)
        if last and isinstance(selector, Puzzle | str):
            raise AocError("--last cannot go with a puzzle's name. Give one of them.")
        if last:
            selector = max(self.matching(selector), key=edited_at).id
        solutions, failures, notes = [], [], []
        for found in map(self.inspect, self.matching(selector)):
            if isinstance(found, Solution):
                solutions.append(found)
            elif to_check and self.has_something_to_check(found.entry):
                failures.append(found)
            else:
                notes.append(found.message)
        if len(notes) > MOST_NAMED:
            notes[1:] = [f"{len(notes) - 1:,} more are left out; `aoc init` names them."]
        if not (solutions or failures):
            raise AocError("\n".join(notes))
        named = isinstance(selector, Puzzle | str)
        return Selection(solutions, named, [*notes, *self.origin(solutions)], failures)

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

    def origin(self, solutions: list[Solution]) -> list[str]:
        is_ours = self.workspace.bundled and solutions[0].root == self.workspace.root
        return [NOT_YOURS] if is_ours else []

    def select_one(self, words: Sequence[str]) -> Solution:
        """The solution that the words name; the one edited last for no words."""
        solution = self.solution(self.existing(self.selector(words)))
        for note in self.origin([solution]):
            self.listener.note(note)
        return solution

    def select_entry(self, words: Sequence[str]) -> Entry:
        """The same, to find its files by. A site's puzzle need not have a solution yet."""
        selector = self.selector(words)
        if isinstance(selector, Puzzle):
            entry = self.entry_for(selector)
            return self.inspect(entry).entry if entry.adopted else entry
        return self.inspect(self.existing(selector)).entry

    def existing(self, selector: Selector) -> Entry:
        if selector is None and self.entries:
            selector = max(self.entries, key=edited_at).id
        entries = self.matching(selector)
        if isinstance(selector, Event):
            raise AocError(f"This command takes one puzzle, not a year. {HOW_TO_NAME}")
        return entries[0]

    def matching(self, selector: Selector) -> list[Entry]:
        found = self.entries
        if isinstance(selector, Puzzle):
            found = [each for each in found if each.id == selector.id]
        elif isinstance(selector, Event):
            event = selector.site, selector.number
            found = [each for each in found if (each.puzzle.site, each.puzzle.event) == event]
        elif selector and self.may_be_a_path(selector) and os.path.isfile(selector):
            found = self.at(Path(os.path.abspath(selector)))
        elif selector:
            found = [each for each in found if selector in (each.id, each.path.name)]
        if not found:
            raise self.not_found(selector)
        return distinct(found)

    def may_be_a_path(self, selector: str) -> bool:
        is_id = any(each.id == selector for each in self.entries)
        return selector.endswith(".py") or (self.repo is not None and not is_id)

    def at(self, path: Path) -> list[Entry]:
        real = os.path.realpath(path)
        namesakes = (each for each in self.entries if each.path.name == path.name)
        known = [each for each in namesakes if os.path.realpath(each.path) == real]
        return known or [native(self.workspace, path)]

    def not_found(self, selector: Selector) -> AocError:
        import difflib

        for path in python_files(self.workspace.root / "solutions"):
            if selector in (None, path.stem, path.name) and may_be_solution(path.name):
                read_bytes(path)  # if it was passed over as too large or unreadable, this says so
        if selector is None:
            return AocError("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
        name = selector if isinstance(selector, str) else selector.label
        wanted = selector.id if isinstance(selector, Puzzle) else name
        if self.repo and self.repo.own(sites.puzzle_by_id(wanted)).skip:
            return AocError(f"{wanted} is left out by `skip` under [puzzle.{wanted}] in aoc.toml.")
        nearest = difflib.get_close_matches(wanted[:200], [each.id for each in self.entries], 1)
        if self.workspace.bundled:
            way_out = "Outside a workspace there are only the bundled ones; `aoc init` makes one."
        elif isinstance(selector, Puzzle):
            way_out = f"Start one with `aoc new {selector.words}`."
        else:
            way_out = "`aoc list` shows what there is."
        hint = f" The nearest is {nearest[0]}." if nearest else ""
        return AocError(f"No solution for {name}.{hint}\n{way_out}")


def parse_selector(words: Sequence[str]) -> Selector:
    text = " ".join(words).strip()
    if found := sites.named(text):
        return found
    if len(words) > 1:
        hint = "\nA part goes after --part, and an answer after --answer." if words[2:] else ""
        raise AocError(f"Cannot read {text!r} as one puzzle. {HOW_TO_NAME}{hint}")
    return text or None


def edited_at(entry: Entry) -> tuple[bool, float]:
    """Give a key to sort by. A date that no save can have given counts as older than any other."""
    try:
        status = entry.path.stat()
    except OSError:
        return False, 0.0
    # A save sets both times, and a date that was set by hand or by a copy only the first.
    latest = time.time() if sys.platform == "win32" else status.st_ctime
    return status.st_mtime <= latest + CLOCK_SLACK_SECONDS, status.st_mtime


def distinct(entries: list[Entry]) -> list[Entry]:
    """The entries, unless two share an id."""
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
