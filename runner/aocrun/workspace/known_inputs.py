"""Knows the sites' inputs, and tells which of them a file holds.

A memo keeps the size and the fingerprint of each input that was seen in its place, so that one is
still known after a move.
"""

import contextlib
import os
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from aocrun.common.names import EXAMPLE
from aocrun.core.errors import AocError
from aocrun.files.archives import inside_archive
from aocrun.files.formats import read_record, write_record
from aocrun.files.ignoring import real_path
from aocrun.files.text import fingerprint
from aocrun.sites import puzzle_by_id
from aocrun.workspace.inputs import LARGEST_COPY, text_if_input
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.own_work import is_tracked, is_written_by_hand
from aocrun.workspace.quotes import SHORTEST_QUOTE, inputs_inside
from aocrun.workspace.root import Workspace

MEMO = "seen-inputs.json"
LONGEST_EXAMPLE = 1000  # characters; up to here, a page's example may be as long as an input
SMALLEST_SHARE = 10  # a tenth of an input may be shared, as by `aoc stress --save`
FEWEST_LINES_CUT = 20  # different ones; fewer may be an input's by chance
MOST_SEARCHED = 2**23  # bytes of a file; doctor searches more

Seen = dict[str, tuple[int, str]]  # by an input's place, its size and its fingerprint


class KnownInputs:
    """The inputs of every puzzle, or only of one, which is quick. Each is read when needed."""

    def __init__(
        self,
        workspace: Workspace,
        places: Iterable[Path],
        texts: Iterable[str] = (),
        only: str | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self.workspace = workspace
        self.places = set(places)
        self.texts = set(texts)  # that jobs were given as real, such as another user's
        self.read = {fingerprint(text): text for text in self.texts}
        self.only = only  # a puzzle's id
        self.ledger = ledger  # the caller's, which may have read the records already

    def of_all_puzzles(self) -> "KnownInputs":
        return KnownInputs(self.workspace, self.places, self.texts) if self.only else self

    def narrowed_to(self, keys: set[str]) -> "KnownInputs":
        """Return what knows only the inputs with these fingerprints, and takes each for real."""
        texts = [text for key, text in self.at_hand.items() if key in keys]
        narrow = KnownInputs(self.workspace, [], texts)
        narrow.seen = {}
        narrow.recorded = keys
        return narrow

    @cached_property
    def seen(self) -> Seen:
        return {} if self.only else read_seen(self.workspace)

    @cached_property
    def at_hand(self) -> dict[str, str]:
        """The texts that can be searched for, by their fingerprints."""
        return self.up_to(LARGEST_COPY)

    @cached_property
    def unread(self) -> list[tuple[int, Path]]:
        """The places whose inputs have not been needed yet, with their sizes, the smallest last."""
        sizes = []
        for path in self.places.union(map(Path, self.seen)):
            with contextlib.suppress(OSError, ValueError):  # it has moved, or is yet to come
                sizes.append((path.stat().st_size, path))
        return sorted(sizes, reverse=True)

    def up_to(self, length: int) -> dict[str, str]:
        """Return those of `at_hand` that are no longer. A short file needs few inputs read."""
        while self.unread and self.unread[-1][0] <= length:
            if text := text_if_input(self.unread.pop()[1]):
                self.read[fingerprint(text)] = text
        return {key: text for key, text in self.read.items() if len(text) <= length}

    @cached_property
    def recorded(self) -> set[str]:
        """The fingerprints of the inputs that have an answer, or were downloaded."""
        ledger = self.ledger or Ledger(self.workspace)
        recorded: set[str] = set()
        puzzle_ids = {self.only} if self.only else puzzles_with_records(ledger)
        for puzzle_id in puzzle_ids:
            with contextlib.suppress(AocError):  # whatever needs a damaged record reports it
                if puzzle_by_id(puzzle_id).site:
                    recorded.update(ledger.recorded_inputs(puzzle_id))
        return recorded

    def has(self, key: str) -> bool:
        was_seen = any(key == seen_key for _, seen_key in self.seen.values())
        return was_seen or key in self.at_hand or key in self.recorded

    def is_surely_real(self, text: str) -> bool:
        """Say whether the text is no example that was pasted into the input's place for a try."""
        return len(text) > LONGEST_EXAMPLE or fingerprint(text) in self.recorded

    def copied_to(self, path: Path) -> str | None:
        """Return the fingerprint of the input that is all that the file holds."""
        text = text_if_input(path)
        if not text or not self.has(fingerprint(text)):
            return None
        if has_examples_name(self.workspace, path) and not self.is_surely_real(text):
            return None
        return fingerprint(text)

    def cut_into(self, path: Path, size: int) -> str | None:
        """Return the fingerprint of an input of whose lines the file is made, as by `head`."""
        if size > LARGEST_COPY:
            return None
        cut = text_if_input(path) or ""
        if cut.count("\n") + 1 < FEWEST_LINES_CUT:  # so no input is read for it
            return None
        texts = self.up_to(SMALLEST_SHARE * size).values()
        longer = [text for text in texts if len(text) >= len(cut)]
        lines = cut.splitlines() if longer else []
        distinct = set(lines)
        if len(distinct) < FEWEST_LINES_CUT:
            return None
        for text in longer:
            if not distinct <= lines_of(text):  # a quick first test
                continue
            all_lines = text.splitlines()
            is_large = SMALLEST_SHARE * len(lines) > len(all_lines)
            if is_large and Counter(lines) <= Counter(all_lines) and self.is_surely_real(text):
                return fingerprint(text)
        return None

    def quoted_in(self, path: Path, size: int) -> str | None:
        """Return the fingerprint of an input that stands somewhere in the file, or much of it."""
        # A file that has a third of an input may also lack its spaces.
        longest = 4 * max(size, len(inside_archive(path)))
        texts = [text for text in self.up_to(longest).values() if len(text) >= SHORTEST_QUOTE]
        for text in inputs_inside(path, texts, MOST_SEARCHED):
            if self.is_surely_real(text) or not self.may_hold_an_example(path):
                return fingerprint(text)
        return None

    def may_hold_an_example(self, path: Path) -> bool:
        """Say whether the file may be one that a clone needs, with an example in it."""
        if is_written_by_hand(self.workspace, path) or has_examples_name(self.workspace, path):
            return True
        return is_tracked(real_path(path))


@cache
def lines_of(text: str) -> frozenset[str]:
    return frozenset(text.splitlines())


def has_examples_name(workspace: Workspace, path: Path) -> bool:
    return EXAMPLE.search(Path(os.path.relpath(path, workspace.root)).as_posix()) is not None


def puzzles_with_records(ledger: Ledger) -> set[str]:
    puzzle_ids = {path.stem for path in ledger.records.glob("*.json")}
    with contextlib.suppress(AocError):  # whatever needs a damaged record reports it
        puzzle_ids.update(ledger.by_puzzle)
    return puzzle_ids


def read_seen(workspace: Workspace) -> Seen:
    """Return what was noted. A damaged memo is begun afresh."""
    try:
        record = read_record(workspace.state / MEMO)
        return {place: (int(size), str(key)) for place, (size, key) in record["inputs"].items()}
    except (AocError, AttributeError, KeyError, OverflowError, TypeError, ValueError):
        return {}


def write_seen(workspace: Workspace, seen: Seen) -> None:
    with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
        write_record(workspace.make_state_folder() / MEMO, {"inputs": seen})
