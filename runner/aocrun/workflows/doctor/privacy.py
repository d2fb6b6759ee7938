"""Checks that git has no token and no site's input in the clear, and would take none."""

from collections.abc import Iterable
from pathlib import Path

from aocrun.core.units import count, some
from aocrun.files.git import (
    EMPTY_BLOBS,
    is_encrypted,
    is_stored_encrypted,
    repository_of,
    tracked,
    untracked,
)
from aocrun.files.secrets import has_token
from aocrun.files.subprocesses import on_path
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.example_files import (
    examples_in,
    inputs_by_name,
    let_git_take_examples,
    note_on_ignored_examples,
)
from aocrun.puzzles.input_files import input_paths
from aocrun.workflows.doctor.diagnosis import Diagnosis
from aocrun.workspace.inputs import keep_inputs_private, text_if_input
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import refuse_token_in


def check_git(workspace: Workspace) -> Diagnosis:
    """Say whether git has, or would take, a private file. New inputs get their ignore rules."""
    refuse_token_in(workspace, ".env.example")
    refuse_token_in(workspace, "aoc.toml")
    if workspace.bundled and repository_of(Path.cwd()):
        text = "Not checked, as there is no workspace here. Run `aoc doctor` in its folder."
        return Diagnosis("note", text)
    if workspace.bundled or repository_of(workspace.root) is None:
        if on_path("git"):
            return Diagnosis("fine", "Not in a repository")
        return Diagnosis("note", "Not installed")

    # First, what git has already.
    tracked_files = tracked(workspace.root)
    catalog = Catalog(workspace)
    entries_of_sites = [entry for entry in catalog.entries if entry.puzzle.site]
    private = {workspace.root / ".env", *input_paths(workspace, entries_of_sites, catalog.users)}
    private |= inputs_by_name(catalog, tracked_files)
    all_inputs = input_paths(workspace, catalog.entries, catalog.users)
    # What is saved in a tracked, empty file is committed, a site's input or not.
    empty = {path for path, (_, git_object) in tracked_files.items() if git_object in EMPTY_BLOBS}
    private |= empty.intersection(all_inputs)
    tracked_private = private & tracked_files.keys()
    exposed = []
    for path in tracked_private:
        _, git_object = tracked_files[path]
        if not is_stored_encrypted(workspace.root, git_object):
            exposed.append(path)
    if exposed:
        keep_inputs_private(workspace, exposed)  # or the next `git add -A` would track them again
        text = f"git tracks {some_names(exposed)}.\nUntrack each with `git rm --cached -f FILE`."
        return Diagnosis("problem", text)

    # Then, what the next commit would add. There every input counts, a site's or not.
    private.update(all_inputs)
    keep_inputs_private(workspace, inputs_by_name(catalog, untracked(workspace.root)))
    if unignored := would_be_committed(catalog, private):
        text = f"git would commit {some_names(unignored)}.\nAdd each to .gitignore; aoc could not."
        return Diagnosis("problem", text)
    if copies := copies_of_inputs(catalog, all_inputs):
        text = (
            f"git would commit a real input in {some_names(copies)}.\n"
            "Delete each, or add it to .gitignore."
        )
        return Diagnosis("problem", text)
    if holders := files_with_tokens(workspace):
        text = (
            f"git would commit a login token in {some_names(holders)}.\n"
            "Take it out, and give it to `aoc login`. "
            "If it has been pushed, log out of the site to end it."
        )
        return Diagnosis("problem", text)

    if note := on_examples(catalog):
        return Diagnosis("note", note)

    if tracked_private:
        files = count(len(tracked_private), "private file")
        return Diagnosis("fine", f"Tracks {files}, encrypted by git-crypt")
    return Diagnosis("fine", "Tracks neither .env nor a site's input")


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


def copies_of_inputs(catalog: Catalog, inputs: list[Path]) -> list[Path]:
    """Return the files that `git add -A` would take, and that hold a present or recorded input."""
    new_files = untracked(catalog.workspace.root)
    if not new_files:
        return []
    known = {fingerprint(text) for text in map(text_if_input, inputs) if text}
    known.update(key.input for key in catalog.ledger.answers)
    for entry in catalog.entries:
        known.update(catalog.ledger.record(entry.id).downloads.values())

    copies = []
    for path in new_files:
        text = text_if_input(path)
        if text and fingerprint(text) in known and not is_encrypted(path):
            copies.append(path)
    return copies


def files_with_tokens(workspace: Workspace) -> list[Path]:
    """Return the files of the whole repository, tracked or new, that show git a token."""
    top = repository_of(workspace.root) or workspace.root
    files = [path for path in {*tracked(top), *untracked(top)} if not path.is_symlink()]
    return [path for path in files if has_token(path) and not is_encrypted(path)]


def some_names(paths: Iterable[Path]) -> str:
    return some(sorted(shown(path) for path in paths))
