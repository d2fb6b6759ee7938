"""Finds a site's real input inside another file, such as a file of examples or a log."""

from collections.abc import Iterable
from pathlib import Path

from aocrun.core.model import Entry, Example
from aocrun.core.units import some
from aocrun.files.git import is_encrypted, repository_of
from aocrun.files.ignoring import real_path
from aocrun.files.text import shown
from aocrun.files.unignoring import ignored_among
from aocrun.puzzles.input_files import input_paths
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.known_inputs import KnownInputs
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.quotes import SHORTEST_QUOTE, has_inside


def files_quoting_inputs(
    ledger: Ledger, entries: list[Entry], users: list[str], files: Iterable[Path]
) -> list[Path]:
    """Return the files that show git a real input, or much of one, however it is laid out."""
    texts = set()
    for entry in entries:
        known = known_for(ledger, entry)
        for text in map(text_if_input, input_paths(ledger.workspace, [entry], users)):
            if text and len(text) >= SHORTEST_QUOTE and known.is_surely_real(text):
                texts.add(text)

    plain_files = [path for path in files if not path.is_symlink()]
    return [path for path in plain_files if has_inside(path, texts) and not is_encrypted(path)]


def note_on_real_examples(ledger: Ledger, examples: Iterable[tuple[Entry, Example]]) -> str | None:
    """Name the files that git takes, and in which an example has a real input for its text."""
    root = ledger.workspace.root
    paths = set()
    for entry, example in examples:
        if is_real_input(PuzzleState(ledger, entry), example.text):
            paths.add(real_path(example.file or entry.examples_path))
    if not paths or repository_of(root) is None:
        return None
    paths.difference_update(ignored_among(root, list(paths)))
    names = sorted(shown(path) for path in paths if not is_encrypted(path))
    if not names:
        return None
    return (
        f"An example in {some(names)} is your real input, which git would commit there.\n"
        "Take it out: `aoc answer --correct X` records its answer, for `aoc check --real`."
    )


def is_real_input(state: PuzzleState, text: str) -> bool:
    """Say whether the text is one of the puzzle's real inputs."""
    if state.site is None:
        return False
    paths = {state.input_path(part) for part in state.puzzle.parts}
    # Most examples are too short to be a file's text, whatever its encoding, so it is not read.
    largest = 4 * len(text) + 100
    likely = [path for path in paths if path.is_file() and path.stat().st_size < largest]
    if text not in map(text_if_input, likely):
        return False
    return known_for(state.ledger, state.entry).is_surely_real(text)


def known_for(ledger: Ledger, entry: Entry) -> KnownInputs:
    return KnownInputs(ledger.workspace, [], only=entry.id, ledger=ledger)
