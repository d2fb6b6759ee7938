"""The sweep: finds the files that hold a token or an input, wherever they have got to."""

import contextlib
import os
import stat
from collections.abc import Collection, Iterable
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.git import repository_of
from aocrun.files.ignoring import real_path
from aocrun.files.secrets import known_secrets
from aocrun.files.text import fingerprint
from aocrun.files.unignoring import ignored_among
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.input_files import input_paths
from aocrun.puzzles.likely_inputs import keep_likely_inputs_private, settle_pastes
from aocrun.workspace.holders import just_named, review_files, secret_in, some_names
from aocrun.workspace.holders_memo import Holders, read_holders
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.known_inputs import MOST_SEARCHED, KnownInputs, Seen, read_seen, write_seen
from aocrun.workspace.products import (
    keep_moved_products_private,
    keep_products_private,
    name_tracked_products,
)
from aocrun.workspace.root import Workspace
from aocrun.workspace.saved_output import saved_prints, wait_for_saved_output
from aocrun.workspace.staged_secrets import notes_on_index, secrets_in_index
from aocrun.workspace.stray_tokens import MEANT_FOR_GIT, recall_tokens, shows_token
from aocrun.workspace.swept_files import Statuses, Swept, stamp_of
from aocrun.workspace.tool_caches import caches_around, keep_caches_private, may_hold_values

LINE_END_BYTES = 2  # by which a pasted copy may differ from its original
# These keep a command quick beside a build's folder that nothing ignores. The next one reads on.
MOST_READ = 2**24  # bytes
LEAST_CHARGED = 2**15  # bytes, for opening a file
LARGE = 2**17  # bytes
WORTH_A_MEMO = 2**18  # bytes; less is read as quickly as a memo is written
MOST_STAGED = 50  # files; git is started for each, and `aoc doctor` reads them all
UNFINISHED = (
    "The search of the new files has not finished, so git may still take other copies.\n"
    "Before you commit, run `aoc doctor`, which searches them all."
)


def sweep(
    workspace: Workspace,
    exposed: Collection[Path],
    listener: Listener,
    *,
    tokens: bool = True,
    is_doctors: bool = False,
) -> None:
    """Review the files that git would take, and those that it ignores for a secret.

    `aoc doctor` has its own search of them all, so an unfinished one is no news there.
    """
    if workspace.bundled or repository_of(workspace.root) is None:
        return
    wait_for_saved_output(exposed)
    if tokens:
        recall_tokens(workspace)
    secrets = known_secrets()
    holders = read_holders(workspace)
    files = statuses_of({*exposed, *holders})
    saved = saved_prints(workspace.root, exposed)
    copies = set().union(*saved.values())
    entries = all_entries(workspace)
    places = statuses_of(places_of(workspace, entries), follow_links=True)

    swept = Swept(workspace, key_of_tokens(tokens), key_of_sources(workspace, places))
    placed = {} if swept.is_current else inputs_at(places)
    seen = note_seen(workspace, placed)
    known = KnownInputs(workspace, places, saved.keys())
    settle_pastes(known, entries)
    unread = {path: status for path, status in files.items() if not swept.has(path, status)}
    is_noted = is_worth_a_memo(files | places)
    if not swept.is_current and (is_noted or swept.stamps):
        news = note_what_is_sought(swept, known, placed, seen)
        unchanged = only(files, files.keys() - unread.keys())
        unread |= those_that_may_hold(news, unchanged, known)
        unread |= only(unchanged, holders)  # one may be due back, now that its input can be sought
    due = first_to_read(unread, seen) | copies | unguarded_among(exposed, holders)
    sizes = sizes_of(only(files, due))

    found: Holders = {}
    if sizes:
        found = review_files(sizes, known, listener, tokens=tokens, written=copies)
    if tokens and known_secrets() != secrets:
        found |= review_for_new_tokens(only(files, files.keys() - found.keys()), known, listener)
    unsearched = unread.keys() - due - holders.keys()
    suspects = {*holders, *found, *unsearched, *filter(may_hold_values, exposed)}
    hidden = hide_caches(workspace, suspects, exposed, listener)
    if unsearched - hidden and found.keys() - holders.keys() and not is_doctors:
        listener.warn(UNFINISHED)
    for text, paths in saved.items():
        keep_products_private(workspace, paths, text, listener)
    keep_moved_products_private(workspace, exposed, listener)
    name_tracked_products(workspace, exposed, listener)
    keep_likely_inputs_private(workspace, entries, exposed, listener)
    if is_noted:
        swept.save(only(files, due | (files.keys() - unread.keys())))


def review_for_new_tokens(passed: Statuses, known: KnownInputs, listener: Listener) -> Holders:
    """Search again, since a later file has given away a token that these may hold."""
    holders = set(filter(shows_token, first_to_read(passed, {})))
    return review_files(sizes_of(only(passed, holders)), known, listener)


def sizes_of(files: Statuses) -> dict[Path, int]:
    return {path: status.st_size for path, status in files.items()}


def name_secrets_in_index(workspace: Workspace, edited: set[Path], listener: Listener) -> None:
    """Name the files that were staged with a secret, and have been edited since."""
    if paths := sorted(edited - just_named)[:MOST_STAGED]:
        for note in notes_on_index(secrets_in_index(paths, inputs_of(workspace))):
            listener.warn(note)


def inputs_of(workspace: Workspace) -> KnownInputs:
    return KnownInputs(workspace, places_of(workspace, all_entries(workspace)))


def only(files: Statuses, paths: Collection[Path]) -> Statuses:
    return {path: status for path, status in files.items() if path in paths}


def unguarded_among(exposed: Collection[Path], holders: Holders) -> set[Path]:
    """Return those that may hold a secret with no rule to guard it. Each command reviews them."""
    return {path for path in exposed if path in holders or path.name in MEANT_FOR_GIT}


def hide_caches(
    workspace: Workspace, suspects: set[Path], exposed: Collection[Path], listener: Listener
) -> set[Path]:
    """Make git ignore each cache with one of the suspects, and return the files that this hides."""
    caches = set(caches_around(workspace, suspects))
    inside = [path for path in exposed if not caches.isdisjoint(path.parents)] if caches else []
    keep_caches_private(workspace, inside)
    ignored = ignored_among(workspace.root, inside)
    hidden = {path for path in inside if real_path(path) in ignored}
    if hidden:
        names = some_names(caches_around(workspace, hidden))
        listener.warn(f"git now ignores all of {names}, a tool's cache that may hold an input.")
    return hidden


def all_entries(workspace: Workspace) -> list[Entry]:
    try:
        return Catalog(workspace).entries
    except AocError:  # as after a move; the inputs that were seen are still known
        return []


def key_of_tokens(are_sought: bool) -> str:
    return fingerprint(repr(are_sought and sorted(known_secrets())))


def key_of_sources(workspace: Workspace, places: Statuses) -> str:
    """Return a key that changes with the known inputs, without reading one."""
    records = statuses_of([workspace.root / "answers.toml"], follow_links=True)
    stamps = sorted(f"{path} {stamp_of(status)}" for path, status in (places | records).items())
    return fingerprint(repr(stamps))


def note_what_is_sought(swept: Swept, known: KnownInputs, placed: Seen, seen: Seen) -> set[str]:
    """Return the fingerprints of the inputs that are new, or that are now known in a new way."""
    former_places = set(map(Path, seen)) - known.places
    ways = {
        "placed": {key for _, key in placed.values()},
        "seen": {key for _, key in seen.values()},
        "left": {fingerprint(text) for text in map(text_if_input, former_places) if text},
        "recorded": known.recorded,
    }
    before = swept.inputs
    swept.inputs = {f"{way} {key}" for way, keys in ways.items() for key in keys}
    return {mark.partition(" ")[2] for mark in swept.inputs - before}


def those_that_may_hold(news: set[str], files: Statuses, known: KnownInputs) -> Statuses:
    """Return the files that have one of the new inputs, and those that there was no time for."""
    if not news or not files:
        return {}
    narrow = known.narrowed_to(news)
    clean = {
        path
        for path in first_to_read(files, {})
        if not secret_in(path, files[path].st_size, narrow, tokens=False)
    }
    return {path: status for path, status in files.items() if path not in clean}


def note_inputs(workspace: Workspace, entries: Iterable[Entry]) -> None:
    """Make these inputs known, so that a sweep still finds them once they have moved."""
    if not workspace.bundled and repository_of(workspace.root):
        note_seen(workspace, inputs_at(places_of(workspace, entries)))


def inputs_at(places: Iterable[Path]) -> Seen:
    inputs = {}
    for path in places:
        if text := text_if_input(path):
            inputs[str(path)] = (path.stat().st_size, fingerprint(text))
    return inputs


def note_seen(workspace: Workspace, inputs: Seen) -> Seen:
    """Add these to the inputs that were ever seen, and return them all."""
    stored = read_seen(workspace)
    seen = stored | inputs
    if seen != stored:
        write_seen(workspace, seen)
    return seen


def places_of(workspace: Workspace, entries: Iterable[Entry]) -> list[Path]:
    return input_paths(workspace, [entry for entry in entries if entry.puzzle.site])


def statuses_of(paths: Iterable[Path], *, follow_links: bool = False) -> Statuses:
    """Return the status of each plain file. Git stores a link as a link."""
    statuses = {}
    for path in paths:
        with contextlib.suppress(OSError):  # git lists a deleted file too
            status = os.stat(path, follow_symlinks=follow_links)
            if stat.S_ISREG(status.st_mode):
                statuses[path] = status
    return statuses


def cost_of(status: os.stat_result) -> int:
    return max(LEAST_CHARGED, min(status.st_size, MOST_SEARCHED))


def is_worth_a_memo(files: Statuses) -> bool:
    """Say whether reading these again would take longer than noting that they were read."""
    return sum(map(cost_of, files.values())) > WORTH_A_MEMO


def first_to_read(files: Statuses, seen: Seen) -> set[Path]:
    """Return the files of an input's size, and as many others as one command can afford."""
    slack = range(-LINE_END_BYTES, LINE_END_BYTES + 1)
    input_sizes = {size + more for size, _ in seen.values() for more in slack}
    chosen = {path for path, status in files.items() if status.st_size in input_sizes}

    def rank(path: Path) -> tuple[bool, int, float]:
        return files[path].st_size > LARGE, len(path.parts), -files[path].st_mtime

    spent = 0
    for path in sorted(files, key=rank):
        if spent >= MOST_READ:
            break
        spent += cost_of(files[path])
        chosen.add(path)
    return chosen
