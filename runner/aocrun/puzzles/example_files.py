"""Sees to it that git takes the files that examples read, or else that the user hears of it."""

import contextlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Example
from aocrun.core.units import some
from aocrun.files.git import repository_of, tracked_paths, untracked
from aocrun.files.ignoring import real_path
from aocrun.files.text import shown
from aocrun.files.unignoring import ignored_among, take_back_rules
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.input_files import input_paths, like_real_inputs, real_texts
from aocrun.puzzles.state import PuzzleState
from aocrun.sites import puzzle_by_id
from aocrun.workspace.examples import read_examples
from aocrun.workspace.inputs import (
    ignored_by_name,
    is_in_an_inputs_place,
    is_named_by_id,
    private_input,
    text_if_input,
)
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE
from aocrun.workspace.root import Workspace, find_workspace

# Git is asked about each file once in a command, and not on every save.
asked: set[Path] = set()
untracked_at_first = cache(untracked)


def files_of(examples: Iterable[Example]) -> list[Path]:
    """Return each file that the examples read, once."""
    paths = [path for example in examples for path in (example.file, example.answer_file) if path]
    return list(dict.fromkeys(Path(os.path.normpath(path)) for path in paths))


def let_git_take_examples(entry: Entry, examples: list[Example]) -> None:
    """Take back aoc's rules for the examples' files, unless those may be real inputs."""
    paths = [path for path in files_of(examples) if path not in asked]
    asked.update(paths)
    ignored = list(ignored_among(entry.root, unless_taken(entry.root, paths)))
    if not ignored:
        return
    workspace = find_workspace(entry.root)
    if workspace.bundled:
        return
    with contextlib.suppress(AocError):  # `aoc check` names what stays ignored
        private = possible_inputs(Catalog(workspace), entry, ignored)
        for path in ignored:
            if path in private:
                continue
            take_back_rules(workspace.root, private_input(workspace, path), workspace.locked)
            if is_named_by_id(path):
                take_back_rules(workspace.root, ignored_by_name(workspace, path), workspace.locked)


def unless_taken(root: Path, paths: list[Path]) -> list[Path]:
    """Leave out the files that git has or would take, by lists that serve for all days."""
    top = repository_of(root)
    if top is None:
        return paths
    new_paths = [path for path in paths if path not in tracked_paths(top)]
    return [path for path in new_paths if path not in untracked_at_first(root)]


def examples_in(catalog: Catalog) -> list[tuple[Entry, list[Example]]]:
    """Return every entry with its examples, unless those cannot be read."""
    found = []
    for entry in catalog.entries:
        with contextlib.suppress(AocError):  # `aoc check` reports that
            found.append((entry, read_examples(entry)))
    return found


def inputs_by_name(catalog: Catalog, paths: Iterable[Path]) -> set[Path]:
    """Return the files that lie where a site's inputs belong, and are not merely examples."""
    inputs = {path for path in paths if is_in_an_inputs_place(catalog.workspace, path)}
    if not inputs:
        return inputs
    for entry, examples in examples_in(catalog):
        if read := [path for path in files_of(examples) if path in inputs]:
            inputs -= set(read) - possible_inputs(catalog, entry, read)
    return inputs


def possible_inputs(catalog: Catalog, entry: Entry, paths: list[Path]) -> set[Path]:
    """Return the files that may be real inputs, by their places or by their texts."""
    workspace = catalog.workspace
    state = PuzzleState(catalog.ledger, entry)
    private = set(map(real_path, input_paths(workspace, catalog.entries, catalog.users)))
    private.update(path for path in paths if is_named_for_its_day(workspace, path))
    if state.site:
        private.update(like_real_inputs(state, paths))
        if not real_texts(state):  # so nothing tells how long an input is
            private.update(filter(is_long, paths))
    return private


def is_named_for_its_day(workspace: Workspace, path: Path) -> bool:
    """Say whether the file is in the place of some day's input, even one that has no solution."""
    if workspace.settings.adopted:
        from aocrun.workspace.layout_rules import layout_patterns

        if patterns := layout_patterns(workspace, path):
            return "*" not in patterns[0].rpartition("/")[2]  # a title may be any word
    puzzle_id = path.stem.partition(".part")[0]
    return workspace.inputs in path.parents and puzzle_by_id(puzzle_id).site is not None


def is_long(path: Path) -> bool:
    return len(text_if_input(path) or "") > LONGEST_EXAMPLE


def note_on_ignored_examples(
    workspace: Workspace, examples: Iterable[tuple[Entry, Example]]
) -> str | None:
    """Name the files that git ignores, although it takes the examples that read them."""
    if workspace.bundled:
        return None
    readers = {}
    for entry, example in examples:
        for path in files_of([example]):
            readers[real_path(path)] = real_path(entry.examples_path)
    ignored = ignored_among(workspace.root, list(readers))
    kept_back = ignored_among(workspace.root, [readers[path] for path in ignored])
    names = sorted(shown(path) for path in ignored if readers[path] not in kept_back)
    if not names:
        return None
    return (
        f"git ignores {some(names)}, so a clone cannot check the examples that read "
        f"{'it' if len(names) == 1 else 'them'}.\n"
        "Unless it is a real input, add each with `git add -f FILE`."
    )
