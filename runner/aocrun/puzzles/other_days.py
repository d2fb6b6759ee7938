"""Tells when a puzzle's input file holds another day's input, as after `cp -r day03 day04`.

The text is the puzzle's own if it was downloaded for it, or has an answer there. Otherwise it is
that of a puzzle which has such a record, or else of the earliest that has it in its place.
"""

import contextlib
import glob
import os
import re
import time
from pathlib import Path
from typing import NamedTuple

from aocrun.core.model import Puzzle
from aocrun.files.text import fingerprint
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.sites import puzzle_by_id
from aocrun.workspace.inputs import text_if_input


class Original(NamedTuple):
    """The puzzle whose input a text is."""

    puzzle: Puzzle
    path: Path | None  # its own file, if that still holds the text


class Sizes:
    """Lists the files of a pattern by their sizes. One listing serves for `seconds`."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds
        self.pattern = ""
        self.expires = 0.0
        self.names: dict[int, list[str]] = {}

    def files_of(self, size: int, pattern: str) -> list[str]:
        if pattern != self.pattern or time.monotonic() >= self.expires:
            self.pattern = pattern
            self.expires = time.monotonic() + self.seconds
            self.names = {}
            for name in glob.iglob(pattern):
                with contextlib.suppress(OSError):  # such as a link that leads nowhere
                    self.names.setdefault(os.path.getsize(name), []).append(name)
        return self.names.get(size, [])


def original_of(state: PuzzleState, part: int, sizes: Sizes | None = None) -> Original | None:
    """Return the other puzzle whose input is in this part's file, if there is one."""
    path = state.input_path(part)
    text = text_if_input(path)
    if not state.site or not text or is_recorded(state, text):
        return None

    if twins := files_alike(path, text, state.workspace.root, sizes or Sizes()):
        for entry in Catalog(state.workspace).entries:
            other = PuzzleState(state.ledger, entry, state.user)
            if not other.site or entry.id == state.puzzle.id:
                continue
            places = twins.intersection(map(other.input_path, other.puzzle.parts))
            if places and (entry.id < state.puzzle.id or is_recorded(other, text)):
                return Original(other.puzzle, min(places))

    answered = puzzle_answered_on(state, text)
    return Original(answered, None) if answered else None


def puzzle_copied_to(path: Path, state: PuzzleState, part: int, sizes: Sizes) -> Puzzle | None:
    """Return the other puzzle whose input is in this file, which is no input's own place."""
    text = text_if_input(path)
    own_paths = map(state.input_path, state.puzzle.parts)
    if not text or is_recorded(state, text) or text in map(text_if_input, own_paths):
        return None
    twins = files_alike(path, text, state.workspace.root, sizes, like=state.input_path(part))
    answered = puzzle_answered_on(state, text)
    if not twins and not answered:
        return None

    owners: dict[Path, Puzzle] = {}
    for entry in Catalog(state.workspace).entries:
        other = PuzzleState(state.ledger, entry, state.user)
        if other.site:
            owners |= dict.fromkeys(map(other.input_path, other.puzzle.parts), other.puzzle)
    if path in owners:  # that day may be running too, and the read be its own
        return None
    return answered or next((owners[twin] for twin in sorted(twins) if twin in owners), None)


def puzzle_answered_on(state: PuzzleState, text: str) -> Puzzle | None:
    """Return a site's puzzle that has a recorded answer for this text."""
    own_key = state.key(text)
    for key, answers in state.ledger.answers.items():
        if answers and key.input == own_key.input and puzzle_by_id(key.puzzle).site:
            return puzzle_by_id(key.puzzle)
    return None


def earlier_sharer(state: PuzzleState, part: int) -> Original | None:
    """Return the earliest puzzle that has this part's very file, unless that text is this one's."""
    path = state.input_path(part)
    if not state.entry.adopted or is_named_for(state.puzzle, path, state.workspace.root):
        return None
    text = text_if_input(path)
    if not text or is_recorded(state, text):
        return None
    own_file = os.path.realpath(path)
    for entry in Catalog(state.workspace).entries:
        if entry.id >= state.puzzle.id or not entry.puzzle.site:
            continue
        places = [entry.input_path, *entry.part_inputs.values()]
        if own_file in map(os.path.realpath, places):
            return Original(entry.puzzle, path)
    return None


def is_named_for(puzzle: Puzzle, path: Path, root: Path) -> bool:
    """Say whether the file's own path has all the puzzle's numbers, which spares a listing."""
    name = os.path.realpath(path).removeprefix(os.path.realpath(root))
    return numbers_in(puzzle.id) <= numbers_in(name)


def numbers_in(text: str) -> set[int]:
    return set(map(int, re.findall("[0-9]+", text)))


def way_to_own_place(state: PuzzleState) -> str | None:
    """Return the cause and the next step, if the input's file is also another year's.

    Moving such a file aside would only leave the other day without its input.
    """
    repo = Catalog(state.workspace).repo
    if repo is None or state.user or state.shared_path.stem == state.puzzle.id:
        return None
    place = next(iter(repo.places_of(state.entry.puzzle)), None)
    other = repo.day_with_same_input(place) if place else None
    if other is None:
        return None
    cause = f"The layout's `input` names no year, so this day and {other.label} have one place"
    return f"{cause} for it. {way_to_own_file(state)}"


def way_to_own_file(state: PuzzleState) -> str:
    puzzle = state.puzzle
    return (
        f'Put input = "inputs/{puzzle.id}.txt" under [puzzle.{puzzle.id}] in aoc.toml, '
        f"and `{state.command('fetch')}` downloads this puzzle's."
    )


def is_recorded(state: PuzzleState, text: str) -> bool:
    return fingerprint(text) in state.ledger.recorded_inputs(state.puzzle.id)


def files_alike(
    path: Path, text: str, root: Path, sizes: Sizes, like: Path | None = None
) -> set[Path]:
    """Return the other files with this text, at paths that differ only in their numbered steps.

    They differ so from `like`, or else from the file's own path.
    This is quick, where listing all solutions is not. A link to the same file is no other file.
    """
    like = like or path
    top = Path(os.path.commonpath([like, root])) if like.drive == root.drive else like.parent
    steps = like.relative_to(top).parts
    pattern = ["*[0-9]*" if re.search("[0-9]", step) else glob.escape(step) for step in steps]
    alike = set()
    for name in sizes.files_of(path.stat().st_size, os.path.join(glob.escape(str(top)), *pattern)):
        with contextlib.suppress(OSError):  # it has gone since
            if not path.samefile(name) and text_if_input(Path(name)) == text:
                alike.add(Path(name))
    return alike
