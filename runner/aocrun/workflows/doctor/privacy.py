"""Checks that git has no token and no site's input in the clear, and would take none."""

from collections.abc import Iterable
from pathlib import Path

from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.core.units import count, some
from aocrun.files.git import (
    EMPTY_BLOBS,
    deciding_rules,
    is_encrypted,
    is_stored_encrypted,
    matching_in_index,
    new_or_changed,
    repository_of,
    staged,
    stored_bytes,
    tracked,
    untracked,
)
from aocrun.files.ignore_files import rules_in
from aocrun.files.subprocesses import on_path
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.example_files import (
    examples_in,
    files_of,
    inputs_by_name,
    let_git_take_examples,
    note_on_ignored_examples,
)
from aocrun.puzzles.input_files import input_paths
from aocrun.puzzles.quoted_inputs import files_quoting_inputs
from aocrun.puzzles.stray_inputs import inputs_of, sweep
from aocrun.workflows.doctor.diagnosis import Diagnosis
from aocrun.workflows.doctor.ignored_code import needed_files, on_ignored_code
from aocrun.workspace.holders import note_on_withheld_work, with_pasted_inputs
from aocrun.workspace.inputs import (
    as_input,
    keep_inputs_folder_private,
    keep_inputs_private,
    text_if_input,
)
from aocrun.workspace.inputs_folder import as_file_of_inputs_folder
from aocrun.workspace.layout_rules import has_day
from aocrun.workspace.root import Workspace
from aocrun.workspace.staged_secrets import notes_on_index, secrets_in_index
from aocrun.workspace.stray_tokens import (
    MAY_BE_TOKEN,
    has_token_in_index,
    shows_token,
)
from aocrun.workspace.users import refuse_token_in


def check_git(workspace: Workspace, listener: Listener) -> Diagnosis:
    """Say whether git has, or would take, a private file. New inputs get their ignore rules."""
    refuse_token_in(workspace, ".env.example")
    refuse_token_in(workspace, "aoc.toml")
    if workspace.bundled or repository_of(workspace.root) is None:
        return nothing_to_check(workspace)

    # First, what git has already.
    tracked_files = tracked(workspace.root)
    catalog = Catalog(workspace)
    entries_of_sites = [entry for entry in catalog.entries if entry.puzzle.site]
    private = {workspace.root / ".env", *input_paths(workspace, entries_of_sites, catalog.users)}
    private |= inputs_by_name(catalog, tracked_files)
    private |= covered_by_input_rules(catalog, tracked_files)
    all_inputs = input_paths(workspace, catalog.entries, catalog.users)
    # What is saved in a tracked, empty file is committed, a site's input or not.
    empty = {path for path, (_, git_object) in tracked_files.items() if git_object in EMPTY_BLOBS}
    private |= empty.intersection(all_inputs)
    tracked_private = private & tracked_files.keys()
    objects = {path: tracked_files[path][1] for path in tracked_private}
    if leak := tracked_leak(workspace, objects):
        return Diagnosis("problem", leak)

    # Then, what the next commit would add. There every input counts, a site's or not.
    private.update(all_inputs)
    keep_inputs_folder_private(workspace)
    keep_inputs_private(workspace, inputs_by_name(catalog, untracked(workspace.root)))
    # A token fails below, since the advice to end it may be needed.
    sweep(workspace, new_or_changed(workspace.root), listener, tokens=False, is_doctors=True)
    notes = [note_on_withheld_work(workspace), on_examples(catalog)]
    top = top_of(workspace)
    in_reach = {*tracked(top), *untracked(top)}
    if leak := input_leak(catalog, private, entries_of_sites, in_reach):
        return Diagnosis("problem", leak)
    if leak := token_leak(workspace, in_reach):
        return Diagnosis("problem", leak)
    if holders := secrets_in_index(staged(top) & new_or_changed(top), inputs_of(workspace)):
        return Diagnosis("problem", "\n".join(notes_on_index(holders)))

    notes.append(on_ignored_code(catalog, known_inputs(catalog, catalog.entries)))
    if any(notes):
        return Diagnosis("note", "\n".join(filter(None, notes)))

    if tracked_private:
        files = count(len(tracked_private), "private file")
        return Diagnosis("fine", f"Tracks {files}, encrypted by git-crypt")
    return Diagnosis("fine", "Tracks neither .env nor a site's input")


def nothing_to_check(workspace: Workspace) -> Diagnosis:
    if workspace.bundled and repository_of(Path.cwd()):
        text = "Not checked, as there is no workspace here. Run `aoc doctor` in its folder."
        return Diagnosis("note", text)
    if on_path("git"):
        return Diagnosis("fine", "Not in a repository")
    return Diagnosis("note", "Not installed")


def tracked_leak(workspace: Workspace, objects: dict[Path, str]) -> str | None:
    """Say which private files git has in the clear, given their objects, and add their rules."""
    exposed = [path for path in objects if not is_stored_encrypted(workspace.root, objects[path])]
    if not exposed:
        return None
    keep_inputs_private(workspace, exposed)  # or the next `git add -A` would track them again
    return (
        f"git tracks {some_names(exposed)}.\n"
        "Untrack each with `git rm --cached -f FILE`. Then run `aoc init`, for other clones."
    )


def input_leak(
    catalog: Catalog, private: set[Path], entries_of_sites: list[Entry], in_reach: set[Path]
) -> str | None:
    """Say which private file or real input the next commit would add, and how to stop that."""
    if unignored := would_be_committed(catalog, private):
        return f"git would commit {some_names(unignored)}.\nAdd each to .gitignore; aoc could not."
    if copies := copies_of_inputs(catalog):
        return (
            f"git would commit a real input in {some_names(copies)}.\n"
            "Delete each, or add it to .gitignore."
        )
    if changed := changed_to_inputs(catalog, entries_of_sites):
        return (
            f"git would commit a real input in {some_names(changed)}.\n"
            "Take it out and `git add` the file, or untrack that with `git rm --cached -f FILE`."
        )
    quoting = files_quoting_inputs(catalog.ledger, entries_of_sites, catalog.users, in_reach)
    if holders := {*quoting, *with_pasted_inputs(catalog.workspace, in_reach)}:
        return (
            f"git would commit a real input inside {some_names(holders)}.\n"
            "Take it out, or keep the file out of git."
        )
    return None


def token_leak(workspace: Workspace, in_reach: set[Path]) -> str | None:
    """Say which file would bring a token into the next commit, and how to stop that."""
    if holders := files_with_tokens(in_reach):
        return (
            f"git would commit a login token in {some_names(holders)}.\n"
            "Take it out, and give it to `aoc login`. "
            "If it has been pushed, log out of the site to end it."
        )
    if holders := tokens_in_index(workspace):
        return (
            f"git's index still has a login token in {some_names(holders)}.\n"
            "`git add` each again. If it has been pushed, log out of the site to end it."
        )
    return None


def covered_by_input_rules(catalog: Catalog, paths: Iterable[Path]) -> set[Path]:
    """Return the files that a rule for many inputs covers, and that have no other known use."""
    workspace = catalog.workspace
    names = {path: path.relative_to(workspace.root).as_posix() for path in paths}
    files = [path for path, name in names.items() if not EXAMPLE.search(name) and path.is_file()]
    covered = {path for path in files if as_file_of_inputs_folder(workspace, path)}

    # For days that no layout has, only the rules that `aoc init` wrote tell where the inputs are.
    data_files = [path for path in files if DATA_FILE.fullmatch(names[path])]
    for path, rule in deciding_rules(top_of(workspace), data_files).items():
        if rules_in(rule.source).was_added_by_aoc(rule.pattern) and has_day(rule.pattern):
            covered.add(path)

    covered -= set(input_paths(workspace, catalog.entries, catalog.users))
    if not covered:
        return covered
    for _, examples in examples_in(catalog):
        covered -= set(files_of(examples))
    return covered - needed_files(catalog)


def on_examples(catalog: Catalog) -> str | None:
    """Name the files of examples that git ignores, once aoc has taken back its own rules."""
    examples = []
    for entry, its_examples in examples_in(catalog):
        let_git_take_examples(entry, its_examples)
        examples += [(entry, example) for example in its_examples]
    return note_on_ignored_examples(catalog.workspace, examples)


def would_be_committed(catalog: Catalog, private: set[Path]) -> list[Path]:
    """Return the private files that `git add -A` would take in the clear."""
    new_files = untracked(catalog.workspace.root)
    new_private = (new_files & private) | inputs_by_name(catalog, new_files)
    return [path for path in new_private if not is_encrypted(path)]


def known_inputs(catalog: Catalog, entries: list[Entry]) -> set[str]:
    """Return the fingerprints of the entries' present inputs, and of all that are recorded."""
    paths = input_paths(catalog.workspace, entries, catalog.users)
    known = {fingerprint(text) for text in map(text_if_input, paths) if text}
    left_out = {entry.id for entry in catalog.entries} - {entry.id for entry in entries}
    for puzzle_id, keys in catalog.ledger.by_puzzle.items():
        if puzzle_id not in left_out:
            known.update(key.input for key in keys)
    for entry in entries:
        known.update(catalog.ledger.record(entry.id).downloads.values())
    return known


def copies_of_inputs(catalog: Catalog) -> list[Path]:
    """Return the new files that `git add -A` would take, and that hold a known input."""
    known = known_inputs(catalog, catalog.entries)
    new_files = untracked(top_of(catalog.workspace))
    return [path for path in new_files if key_of_file(path) in known and not is_encrypted(path)]


def changed_to_inputs(catalog: Catalog, entries: list[Entry]) -> list[Path]:
    """Return the tracked files that hold a known input, saved or staged, which HEAD's do not."""
    known = known_inputs(catalog, entries)
    if not known:
        return []
    top = top_of(catalog.workspace)
    staged_files = staged(top)
    changed = []
    # `git status` would tell what is modified, but it runs the filters that a folder names.
    for path in tracked(top):
        keys = {key_of_file(path)}
        if path in staged_files:
            keys.add(key_of(stored_bytes(top, path)))
        keys &= known
        if keys and keys != {key_of(stored_bytes(top, path, "HEAD"))} and not is_encrypted(path):
            changed.append(path)
    return changed


def key_of_file(path: Path) -> str | None:
    text = None if path.is_symlink() else text_if_input(path)  # git stores a link as a link
    return fingerprint(text) if text else None


def key_of(data: bytes) -> str | None:
    try:
        return fingerprint(as_input(data, "git's copy"))
    except AocError:
        return None


def files_with_tokens(paths: Iterable[Path]) -> list[Path]:
    """Return those of the files that show git a token."""
    files = [path for path in paths if not path.is_symlink()]
    return [path for path in files if shows_token(path) and not is_encrypted(path)]


def tokens_in_index(workspace: Workspace) -> list[Path]:
    """Return the files of which the index has a version with a token."""
    top = top_of(workspace)
    return [path for path in matching_in_index(top, MAY_BE_TOKEN) if has_token_in_index(top, path)]


def top_of(workspace: Workspace) -> Path:
    return repository_of(workspace.root) or workspace.root


def some_names(paths: Iterable[Path]) -> str:
    return some(sorted(shown(path) for path in paths))
