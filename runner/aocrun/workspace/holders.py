"""Makes git ignore a file for as long as it holds a token or much of a site's input.

The engine brings here each file that a run has loaded, read or written, and a sweep each one
that `git add -A` would take.
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import some
from aocrun.files.archives import unpacked
from aocrun.files.git import is_encrypted, newly_staged, stored_bytes, tracked, tracked_paths
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import is_in_reach, real_folder, real_path, repository_of
from aocrun.files.secrets import REAL_TOKEN, as_searchable, found_in
from aocrun.files.text import fingerprint, shown
from aocrun.files.unignoring import ignored_among, take_back_rules
from aocrun.workspace.holders_memo import A_TOKEN, Holders, read_holders, write_holders
from aocrun.workspace.inputs import keep_inputs_private, text_if_input, untrack_command
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE, KnownInputs, has_examples_name
from aocrun.workspace.own_work import is_tracked, is_written_by_hand, keep_copies, lines_on_copies
from aocrun.workspace.pasted_inputs import PASTED, has_pasted_input, may_have_long_literal
from aocrun.workspace.quotes import text_holds_an_input
from aocrun.workspace.root import Workspace
from aocrun.workspace.stray_tokens import MEANT_FOR_GIT, is_token_text, shows_token

just_named: set[Path] = set()  # by this command, which need not remind of them too


def review_files(
    sizes: Mapping[Path, int],
    known: KnownInputs,
    listener: Listener,
    *,
    tokens: bool = True,
    written: Collection[Path] = (),
    self_contained: Collection[Path] = (),
) -> Holders:
    """Ignore, name and return the files with a secret, and give back those that have lost theirs.

    A file is named once. But no rule can guard one that git tracks, so that is named whenever a
    run has `written` it, and by each command until its secret is out or committed.
    The `self_contained` files have answered a site's day without reading an input.
    """
    workspace = known.workspace
    before = read_holders(workspace)
    holders = dict(before)
    found: Holders = {}
    for path, size in sizes.items():
        is_suspect = path in self_contained or before.get(path) == PASTED
        if secret := secret_in(path, size, known, tokens=tokens):
            found[path] = secret
        elif is_suspect and has_pasted_input(path):
            found[path] = PASTED
        elif path in before and give_back(path, size, before[path], known.of_all_puzzles()):
            del holders[path]
    holders.update(found)
    keep_copies(workspace, found)

    leaks = tracked_among(workspace, {path: found[path] for path in found if path in written})
    others = found.keys() - leaks.keys() - known.places - just_named
    uncommitted = uncommitted_among({path: found[path] for path in others}, known)
    news = (others - before.keys()) | uncommitted
    notes = notes_on(workspace, {path: found[path] for path in news}, uncommitted)
    notes += notes_on_leaks(leaks)
    just_named.update(leaks)
    keep_holders_private(workspace, found)
    if holders != before:
        write_holders(workspace, holders)
    if tokens:
        notes += notes_on_shared_files(sizes)
    for note in notes:
        listener.warn(note)
    return found


def keep_holders_private(workspace: Workspace, holders: Holders) -> None:
    workspace.keep_private(Private(path) for path in holders if holders[path] == A_TOKEN)
    keep_inputs_private(workspace, [path for path in holders if holders[path] != A_TOKEN])


def secret_in(path: Path, size: int, known: KnownInputs, *, tokens: bool = True) -> str | None:
    """Return `A_TOKEN`, or the fingerprint of the input that the file holds, or None."""
    if path.name in MEANT_FOR_GIT:
        return None
    if tokens and shows_token(path):
        return A_TOKEN
    is_data = not is_written_by_hand(known.workspace, path)
    if is_data and (key := known.copied_to(path) or known.cut_into(path, size)):
        return key
    return known.quoted_in(path, size)


def uncommitted_among(holders: Holders, known: KnownInputs) -> set[Path]:
    """Return the tracked files whose secret the next `git commit -a` would add."""
    workspace = known.workspace
    top = repository_of(real_folder(workspace.root))
    if not holders or top is None:
        return set()
    paths = set()
    for path, secret in holders.items():
        if not is_tracked(real_path(path)) or not real_path(path).is_relative_to(top):
            continue
        committed = unpacked(stored_bytes(top, real_path(path), "HEAD"))
        if secret == A_TOKEN:
            is_committed = is_token_text(path.name, as_searchable(committed))
        elif secret == PASTED:
            is_committed = may_have_long_literal(committed.decode(errors="replace"))
        else:
            text = known.at_hand.get(secret)
            is_committed = text is None or text_holds_an_input(committed, [text])
        if not is_committed:
            paths.add(path)
    return paths


def notes_on_shared_files(paths: Iterable[Path]) -> list[str]:
    """Return what to say of a token in a file that every clone needs, and so gets no rule."""
    shared = {path for path in paths if path.name in MEANT_FOR_GIT}
    holders = sorted(filter(shows_token, shared - just_named))
    if not holders:
        return []
    just_named.update(holders)
    return [
        f"There is a token in {some_names(holders)}, which is meant for git.\n"
        "Take it out before you commit, and give it to `aoc login`."
    ]


def give_back(path: Path, size: int, secret: str, known: KnownInputs) -> bool:
    """Let git take the file if it has surely lost its secret, and say whether git now does."""
    workspace = known.workspace
    root = real_folder(workspace.root)
    top = repository_of(root)
    if top is None or secret_in(path, size, known):
        return False
    if not has_lost(path, secret, known):
        return False
    if not is_in_reach(real_path(path), root, top):  # so it never got a rule
        return True
    try:
        take_back_rules(workspace.root, Private(real_path(path)), workspace.locked)
    except AocError:  # the next command tries again
        return False
    return True


def has_lost(path: Path, secret: str, known: KnownInputs) -> bool:
    """Say whether a file in which nothing was found is safe, and is of use to a clone."""
    if secret == A_TOKEN:
        # Whatever looks like a token counts, since this command may not know the one that it was.
        return is_written_by_hand(known.workspace, path) and not found_in(path, REAL_TOKEN)
    if secret == PASTED:
        return not has_pasted_input(path)
    if is_written_by_hand(known.workspace, path):
        return secret in known.at_hand  # or else it was not searched for
    text = text_if_input(path)
    if not text or len(text) > LONGEST_EXAMPLE or known.has(fingerprint(text)):
        return False
    return has_examples_name(known.workspace, path)


def notes_on(workspace: Workspace, news: Holders, uncommitted: set[Path]) -> list[str]:
    """Return what to say of the files that git would take, were they not about to be ignored."""
    if not news:
        return []
    top = repository_of(real_folder(workspace.root))
    in_git = tracked_paths(top) if top else set()
    exposed = exposed_among(workspace, sorted(news))
    just_named.update(exposed)

    notes = []
    new_files = {path: news[path] for path in exposed if real_path(path) not in in_git}
    for what, paths in by_kind(new_files).items():
        note = f"There is {what} in {some_names(paths)}, so git now ignores that."
        if by_hand := [path for path in paths if is_written_by_hand(workspace, path)]:
            note += f"\nTake it out of {some_names(by_hand)}, and the next run lets git take that."
        notes.append("\n".join([note, *lines_on_copies(workspace, paths)]))
    tracked_files = {}
    for path in exposed:
        # Some commit their inputs on purpose, but as files of their own.
        is_data = news[path] != A_TOKEN and not is_written_by_hand(workspace, path)
        is_on_purpose = is_data and path not in uncommitted
        if path not in new_files and not is_on_purpose:
            tracked_files[path] = news[path]
    return notes + notes_on_tracked(workspace, tracked_files)


def notes_on_tracked(workspace: Workspace, holders: Holders) -> list[str]:
    """Return what to say of the files that no rule can keep from git."""
    if not holders:
        return []
    # A file of data that no commit has yet is better unstaged than emptied.
    new_files = newly_staged(workspace.root).intersection(holders)
    new_data = [path for path in sorted(new_files) if not is_written_by_hand(workspace, path)]
    notes = notes_on_leaks({path: holders[path] for path in new_data})
    holders = {path: holders[path] for path in holders if path not in new_data}
    if paths := [path for path in holders if holders[path] == A_TOKEN]:
        notes.append(
            f"There is a token in {some_names(paths)}, which git tracks and so cannot ignore.\n"
            "Take it out before you commit, and give it to `aoc login`."
        )
    if paths := [path for path in holders if holders[path] != A_TOKEN]:
        notes.append(
            f"There is a real input in {some_names(paths)}, which git tracks and so cannot ignore."
            "\nTake it out before you commit."
        )
    return notes


def tracked_among(workspace: Workspace, holders: Holders) -> Holders:
    """Return the files that git tracks as plain text."""
    top = repository_of(real_folder(workspace.root))
    if not holders or top is None:
        return {}
    try:
        in_git = tracked(top)  # asked afresh, since the user may untrack one during a watch
    except AocError:
        return {}
    paths = [path for path in sorted(holders) if real_path(path) in in_git]
    return {path: holders[path] for path in paths if not is_encrypted(path)}


def notes_on_leaks(leaks: Holders) -> list[str]:
    """Return what to say of the tracked files of data with a secret, which git should forget."""
    return [
        f"There is {what} in {some_names(paths)}, which git tracks and so cannot ignore.\n"
        f"Before you commit, run `{untrack_command(map(real_path, paths))}`."
        for what, paths in by_kind(leaks).items()
    ]


def exposed_among(workspace: Workspace, paths: list[Path]) -> list[Path]:
    """Return the files that git has or would take, as plain text."""
    root = real_folder(workspace.root)
    top = repository_of(root)
    ignored = ignored_among(root, paths)
    exposed = [path for path in paths if real_path(path) not in ignored]
    exposed = [path for path in exposed if is_in_reach(real_path(path), root, top)]
    return [path for path in exposed if not is_encrypted(path)]


def with_pasted_inputs(workspace: Workspace, paths: Collection[Path]) -> list[Path]:
    """Return those of the files that show git an input which a run has found pasted there."""
    holders = read_holders(workspace)
    noted = [path for path in holders if holders[path] == PASTED and real_path(path) in paths]
    return [path for path in noted if has_pasted_input(path) and not is_encrypted(path)]


def note_on_withheld_work(workspace: Workspace) -> str | None:
    """Remind the user of the code, examples and notes that a clone lacks for a secret."""
    holders = read_holders(workspace)
    work = [path for path in holders.keys() - just_named if is_written_by_hand(workspace, path)]
    work = [path for path in work if path.is_file() and not is_due_back(workspace, path, holders)]
    ignored = ignored_among(workspace.root, work)
    withheld = {path: holders[path] for path in sorted(work) if real_path(path) in ignored}
    lines = [
        f"git ignores {some_names(paths)} for {what}, so a clone lacks that."
        for what, paths in by_kind(withheld).items()
    ]
    if not lines:
        return None
    return "\n".join([*lines, "Take it out, and run this command again."])


def is_due_back(workspace: Workspace, path: Path, holders: Holders) -> bool:
    """Say whether the sweep at the command's end will give the file back to git."""
    known = KnownInputs(workspace, [])
    return not secret_in(path, path.stat().st_size, known) and has_lost(path, holders[path], known)


def by_kind(holders: Holders) -> dict[str, list[Path]]:
    """Group the files under the words for what they hold."""
    kinds: dict[str, list[Path]] = {}
    for path, secret in holders.items():
        kinds.setdefault("a token" if secret == A_TOKEN else "a real input", []).append(path)
    return kinds


def some_names(paths: Iterable[Path]) -> str:
    return some([shown(path) for path in paths])
