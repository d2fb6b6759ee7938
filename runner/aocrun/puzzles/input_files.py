"""Lists where the real inputs of many solutions belong, and keeps their copies private."""

import contextlib
import os
from collections.abc import Container, Iterable, Sequence
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import (
    DATA_FILE,
    EXAMPLE,
    is_bare_input,
    is_named_as_input,
    is_ruled_out_as_input,
    is_source,
)
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.git import untracked
from aocrun.files.hiding import without_input
from aocrun.files.text import fingerprint
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import keep_inputs_private, refuse_filled_placeholder, text_if_input
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace, find_workspace
from aocrun.workspace.users import users_with_folders

LENGTH_SPREAD = 0.1  # by which two people's inputs for a puzzle differ in length

# Each version of a file is compared with a puzzle's inputs once, and not on every save.
compared: set[tuple[str, Path, str]] = set()
seen_as_data: set[tuple[Path, str]] = set()


def input_paths(
    workspace: Workspace, entries: Iterable[Entry], users: Sequence[str] = ()
) -> list[Path]:
    """Return each place once, the user's own and those of `users`, whether or not it is filled."""
    ledger = Ledger(workspace)
    paths: list[Path] = []
    for entry in entries:
        for user in (None, *users):
            state = PuzzleState(ledger, entry, user)
            paths += map(state.input_path, entry.puzzle.parts)
    return list(dict.fromkeys(paths))


def keep_copy_private(workspace: Workspace, entry: Entry, path: Path, text: str) -> None:
    """Make git ignore the file that --input names, if it may hold someone's real input."""
    state = PuzzleState(Ledger(workspace), entry)
    path = Path(os.path.abspath(path))
    if not path.is_file() or path.is_relative_to(workspace.state):  # that folder is ignored whole
        return
    if is_solvers_work(entry, path) and text not in real_texts(state):
        return
    is_known = fingerprint(text) in known_inputs(state)
    if is_known or not (is_example(entry, path, text) or is_a_judges_case(entry, path)):
        keep_inputs_private(workspace, [path])
    if text in real_texts(state):
        refuse_filled_placeholder(path)


def keep_source_private(workspace: Workspace, entry: Entry, data: bytes, text: str) -> None:
    """Treat a new file that has the very bytes of standard input as one that --input names."""
    for path in untracked(workspace.root):
        with contextlib.suppress(OSError):  # it has gone since git saw it
            if path.stat().st_size == len(data) and contents(str(path)) == data:
                keep_copy_private(workspace, entry, path, text)


def is_a_judges_case(entry: Entry, path: Path) -> bool:
    """Say whether the file is TopCoder's, lies among examples, or has its answer beside it."""
    if entry.puzzle.site:
        return False
    if entry.id.startswith("topcoder_") or EXAMPLE.search(os.path.relpath(path, entry.root)):
        return True
    return any(path.with_suffix(ending).is_file() for ending in (".out", ".ans"))


def is_solvers_work(entry: Entry, path: Path) -> bool:
    """Say whether the file is code, or a file of examples or settings."""
    return path == entry.path or path.suffix == ".toml" or is_source(path.name)


def keep_possible_input_private(entry: Entry, path: Path) -> None:
    """Make git ignore a file that a message names as maybe the real input, unless an example is."""
    text = text_if_input(path)
    if text and not is_example(entry, path, text):
        keep_inputs_private(find_workspace(entry.root), [path])


def keep_data_private(entry: Entry, opened: Iterable[Path], in_its_place: Container[Path]) -> None:
    """Make git ignore the opened files that are named as inputs, or were read in the input's place.

    Any other, such as a list of words, is part of the solution, and a clone needs it.
    """
    if entry.puzzle.site is None:
        return
    for path in opened:
        if not path.is_relative_to(entry.root):
            continue
        name = path.relative_to(entry.root).as_posix()
        if not DATA_FILE.fullmatch(name) or is_ruled_out_as_input(name):
            continue
        # Only an adopted script opens its input itself, under a name as vague as data.txt.
        may_be_shared = entry.adopted and is_bare_input(path.name)
        if not (path in in_its_place or may_be_shared or is_named_as_input(path.name)):
            continue
        version = (path, stamp(str(path)))
        if version not in seen_as_data:
            seen_as_data.add(version)
            if path in in_its_place or not is_too_short_for_an_input(entry, path):
                keep_possible_input_private(entry, path)


def is_too_short_for_an_input(entry: Entry, path: Path) -> bool:
    """Say whether the file is as short as an example, and under half of each part's input."""
    length = len(text_if_input(path) or "")
    # An input.txt may be shared by all days, and so hold another day's input.
    if length > LONGEST_EXAMPLE or is_bare_input(path.name):
        return False
    state = PuzzleState(Ledger(find_workspace(entry.root)), entry)
    inputs = [text_if_input(state.input_path(part)) or "" for part in entry.puzzle.parts]
    return all(len(text) > max(2 * length, LONGEST_EXAMPLE) for text in inputs)


def keep_copies_private(entry: Entry, paths: Sequence[Path]) -> None:
    """Make git ignore those of the examples' files that may hold someone's real input."""
    if entry.puzzle.site is None:  # there, a sample often serves as the input
        return
    stamps = {path: stamp(str(path)) for path in paths if path.is_relative_to(entry.root)}
    paths = [path for path in stamps if (entry.id, path, stamps[path]) not in compared]
    if not paths:
        return
    compared.update((entry.id, path, stamps[path]) for path in paths)
    workspace = find_workspace(entry.root)
    state = PuzzleState(Ledger(workspace), entry)
    keep_inputs_private(workspace, like_real_inputs(state, paths))


def like_real_inputs(state: PuzzleState, paths: Iterable[Path]) -> list[Path]:
    """Return the files that hold a known input of the puzzle, or a text that is as long as one."""
    known = known_inputs(state)
    lengths = [len(text) for text in real_texts(state) if len(text) > LONGEST_EXAMPLE]
    alike = []
    for path in paths:
        text = text_if_input(path) or ""
        is_as_long = any(abs(len(text) - length) <= LENGTH_SPREAD * length for length in lengths)
        if is_as_long or fingerprint(text) in known:
            alike.append(path)
    return alike


def known_inputs(state: PuzzleState) -> set[str]:
    """Return the fingerprints of the puzzle's inputs: every user's, at hand or only recorded."""
    ledger = state.ledger
    puzzle_id = state.puzzle.id
    users = users_with_folders(state.workspace, has_solution=lambda name: name == puzzle_id)
    known: set[str] = set()
    for user in (None, *users):
        known.update(map(fingerprint, real_texts(PuzzleState(ledger, state.entry, user))))
    if state.site:
        with contextlib.suppress(AocError):  # whatever needs the damaged records reports them
            known.update(ledger.recorded_inputs(puzzle_id))
    return known


def real_texts(state: PuzzleState) -> set[str]:
    """Return the real inputs that are at hand. A broken one must not stop a run on another."""
    texts = set()
    for part in state.puzzle.parts:
        try:
            texts.add(state.input(part))
        except AocError:  # which may only refuse to use it
            texts.add(text_if_input(state.input_path(part)))
    return {text for text in texts if text is not None}


def is_example(entry: Entry, path: Path, text: str) -> bool:
    """Say whether the file is named like an example, or has the text of one."""
    if EXAMPLE.search(path.name):
        return True
    try:
        return any(example.text == text for example in read_examples(entry))
    except AocError:  # a broken example file must not stop a run on another input
        return False


def without_real_inputs(workspace: Workspace, entry: Entry, message: str) -> str:
    """Return the message as it may go into a log, with none of the puzzle's inputs whole."""
    state = PuzzleState(Ledger(workspace), entry)
    for part in state.puzzle.parts:
        with contextlib.suppress(AocError):  # what cannot be read was not run
            message = without_input(message, state.input(part) or "")
    return message
