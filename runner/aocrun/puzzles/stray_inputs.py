"""Makes git ignore each new file that holds a site's known input, wherever it has got to.

Git is asked once for the files that `git add -A` would take. A memo keeps the size and the
fingerprint of each input that was seen in its place, so that one is still known after a move.
"""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aocrun.common.names import EXAMPLE, is_source
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.core.units import some
from aocrun.files.formats import read_record, write_record
from aocrun.files.git import repository_of, untracked
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import real_path
from aocrun.files.text import fingerprint, shown
from aocrun.files.unignoring import ignored_among, take_back_rules
from aocrun.puzzles.input_files import LONGEST_EXAMPLE, input_paths
from aocrun.sites import puzzle_by_id
from aocrun.workspace.inputs import keep_inputs_private, text_if_input
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.stray_tokens import keep_token_files_private, token_files_among

MEMO = "seen-inputs.json"
LINE_END_BYTES = 2  # by which a pasted copy may differ from its original
# These keep a command quick beside a build's folder that nothing ignores. Doctor reads the rest.
MOST_READ = 500
LARGEST_READ = 2**17  # bytes


class Memo(NamedTuple):
    inputs: dict[str, tuple[int, str]]  # by its place, the size and the fingerprint
    borrowed: list[str]  # the files with an example's name that are ignored for holding an input


def keep_strays_private(
    workspace: Workspace, entries: Iterable[Entry], listener: Listener, *, tokens: bool = True
) -> None:
    """Make git ignore the new files that hold an input or a token, and say which."""
    if workspace.bundled or repository_of(workspace.root) is None:
        return
    stored = read_memo(workspace)
    places = places_of(workspace, entries)
    seen = stored.inputs | inputs_at(places)
    borrowed = [name for name in stored.borrowed if not give_back(workspace, Path(name), seen)]

    sizes = sizes_of(untracked(workspace.root))
    small_files = first_small_files(sizes)
    copies = copies_among(workspace, {*small_files, *as_large_as_inputs(sizes, seen)}, seen)
    keep_inputs_private(workspace, copies)
    tell(workspace, "a real input", [path for path in copies if path not in places], listener)
    borrowed += [str(path) for path in copies if has_examples_name(workspace, path)]

    if tokens and (token_files := token_files_among(small_files)):
        keep_token_files_private(workspace, token_files)
        tell(workspace, "a token", [file.path for file in token_files], listener)

    memo = Memo(seen, sorted(set(borrowed)))
    if memo != stored:
        with contextlib.suppress(AocError):  # a workspace that cannot be written to still runs
            write_record(workspace.make_state_folder() / MEMO, memo._asdict())


def keep_strays_of_new_inputs_private(
    workspace: Workspace, entries: list[Entry], listener: Listener
) -> None:
    """Look for strays only if an input is seen for the first time. Most runs start no git."""
    if workspace.bundled or repository_of(workspace.root) is None:
        return
    present = inputs_at(places_of(workspace, entries))
    if not present.items() <= read_memo(workspace).inputs.items():
        keep_strays_private(workspace, entries, listener)


def places_of(workspace: Workspace, entries: Iterable[Entry]) -> list[Path]:
    return input_paths(workspace, [entry for entry in entries if entry.puzzle.site])


def read_memo(workspace: Workspace) -> Memo:
    """Return what was noted. A damaged memo is begun afresh."""
    try:
        record = read_record(workspace.state / MEMO)
        inputs = {place: (int(size), str(key)) for place, (size, key) in record["inputs"].items()}
        return Memo(inputs, [str(name) for name in record["borrowed"]])
    except (AocError, AttributeError, KeyError, OverflowError, TypeError, ValueError):
        return Memo({}, [])


def inputs_at(places: list[Path]) -> dict[str, tuple[int, str]]:
    """Return the size and the fingerprint of each input that is in its place."""
    inputs = {}
    for path in places:
        if text := text_if_input(path):
            inputs[str(path)] = (path.stat().st_size, fingerprint(text))
    return inputs


def sizes_of(paths: Iterable[Path]) -> dict[Path, int]:
    """Return the size of each plain file. Git stores a link as a link."""
    sizes = {}
    for path in paths:
        with contextlib.suppress(OSError):  # it has gone since git saw it
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode):
                sizes[path] = status.st_size
    return sizes


def first_small_files(sizes: dict[Path, int]) -> list[Path]:
    """Return as many files as can be read at once, those nearest to the top first."""
    small = [path for path, size in sizes.items() if size <= LARGEST_READ]
    small.sort(key=lambda path: (len(path.parts), str(path)))
    return small[:MOST_READ]


def as_large_as_inputs(sizes: dict[Path, int], seen: dict[str, tuple[int, str]]) -> list[Path]:
    wanted: set[int] = set()
    for size, _ in seen.values():
        wanted.update(range(size - LINE_END_BYTES, size + LINE_END_BYTES + 1))
    return [path for path, size in sizes.items() if size in wanted]


def copies_among(
    workspace: Workspace, paths: set[Path], seen: dict[str, tuple[int, str]]
) -> list[Path]:
    """Return the files that hold a known input, and nothing else."""
    texts = {path: text_if_input(path) for path in paths if not is_source(path.name)}
    if not any(texts.values()):
        return []
    recorded = recorded_inputs(Ledger(workspace))
    known = recorded | {key for _, key in seen.values()}

    copies = []
    for path, text in texts.items():
        if not text or fingerprint(text) not in known:
            continue
        # A short text may be an example, which was pasted into the input's place for a try.
        is_surely_real = len(text) > LONGEST_EXAMPLE or fingerprint(text) in recorded
        if is_surely_real or not has_examples_name(workspace, path):
            copies.append(path)
    return sorted(copies)


def recorded_inputs(ledger: Ledger) -> set[str]:
    """Return the fingerprints of the sites' inputs that have an answer, or were downloaded."""
    puzzle_ids = {path.stem for path in ledger.records.glob("*.json")}
    with contextlib.suppress(AocError):  # whatever needs a damaged record reports it
        puzzle_ids.update(ledger.by_puzzle)
    recorded: set[str] = set()
    for puzzle_id in puzzle_ids:
        with contextlib.suppress(AocError):
            if puzzle_by_id(puzzle_id).site:
                recorded.update(ledger.recorded_inputs(puzzle_id))
    return recorded


def has_examples_name(workspace: Workspace, path: Path) -> bool:
    return EXAMPLE.search(path.relative_to(workspace.root).as_posix()) is not None


def give_back(workspace: Workspace, path: Path, seen: dict[str, tuple[int, str]]) -> bool:
    """Let git take a file such as test.txt, if it has an example again. Say whether it does."""
    text = text_if_input(path)
    if not text or len(text) > LONGEST_EXAMPLE or workspace.root not in path.parents:
        return False
    known = recorded_inputs(Ledger(workspace)) | {key for _, key in seen.values()}
    if fingerprint(text) in known:
        return False
    try:
        take_back_rules(workspace.root, Private(real_path(path)), workspace.locked)
    except AocError:  # the next command tries again
        return False
    return True


def tell(workspace: Workspace, what: str, paths: list[Path], listener: Listener) -> None:
    """Name those that git now ignores. It still takes what git-crypt encrypts."""
    if ignored := ignored_among(workspace.root, paths):
        names = some([shown(path) for path in ignored])
        listener.note(f"There is {what} in {names}, so git now ignores that.")
