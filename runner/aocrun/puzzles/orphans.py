"""Finds the example files that have lost their solution, so that nothing would run them."""

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aocrun.core.model import Entry, LeftOut
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.copies import is_stray_copy
from aocrun.workspace.discovery import (
    folders_under,
    has_example_file,
    is_helpers_folder,
    may_be_solution,
    native,
    source_of,
)
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    from aocrun.adoption.repo import Repo

# Other formats have `[[example]]` too, as Cargo.toml does, but none of these keys.
ANSWER_KEY = r"(?m)^[^#\n]*\b(part[123]|files)\s*="


def orphaned_examples(catalog: Catalog) -> list[LeftOut]:
    """Return a failure for each file of examples with answers that lies beside no solution."""
    return examples_without_solution(catalog) + examples_passed_over(catalog, catalog.entries)


def stray_examples(catalog: Catalog, entry: Entry) -> list[LeftOut]:
    """Return those of `orphaned_examples` that are of this entry's puzzle."""
    return examples_without_solution(catalog, entry.id) + examples_passed_over(catalog, [entry])


def examples_without_solution(catalog: Catalog, only_id: str | None = None) -> list[LeftOut]:
    absent = {entry.examples_path: entry for entry in absent_modules(catalog.workspace)}
    if repo := catalog.repo:
        absent |= {entry.examples_path: entry for entry in absent_programs(repo)}
        for place in [*repo.places.values(), *repo.variant_places]:
            absent.pop((repo.root / place.path).with_suffix(".toml"), None)

    failures = []
    for path, entry in sorted(absent.items()):
        if only_id not in (None, entry.id):
            continue
        is_skipped = repo is not None and repo.own_rule(entry.puzzle).skip
        if is_skipped or is_stray_copy(path):
            continue
        if has_example_file(entry) and re.search(ANSWER_KEY, source_of(path)):
            failures.append(LeftOut(entry, "its file is gone", None, explanation(catalog, entry)))
    return failures


def examples_passed_over(catalog: Catalog, entries: list[Entry]) -> list[LeftOut]:
    """Return a failure for each second file of examples, beside a part's file or a stub."""
    if catalog.repo is None:
        return []
    failures = []
    for entry in entries:
        for program in catalog.repo.later_part_files(entry.puzzle) + catalog.repo.stubs_of(entry):
            other = entry._replace(examples_beside=program)
            path = other.examples_path
            if path != entry.examples_path and re.search(ANSWER_KEY, source_of(path)):
                message = (
                    f"The examples in {shown(path)} are unchecked: a day has one file of them.\n"
                    f"Move them to {shown(entry.examples_path)}."
                )
                failures.append(LeftOut(other, "it has two files of examples", None, message))
    return failures


def absent_modules(workspace: Workspace) -> Iterator[Entry]:
    """Yield the entry that each TOML file in solutions/ would belong to, if that is absent."""
    top = workspace.root / "solutions"
    for folder, names in folders_under(top):
        if is_helpers_folder(folder, top):
            continue
        stems = [name.removesuffix(".toml") for name in names if name.endswith(".toml")]
        for module in {f"{stem}.py" for stem in stems}.difference(names):
            if may_be_solution(module):
                yield native(workspace, folder / module)


def absent_programs(repo: "Repo") -> Iterator[Entry]:
    """Yield the same for each TOML file that lies where a layout would have a solution."""
    from aocrun.adoption.layouts.patterns import paths_matching

    for layout in repo.rules.layouts:
        pattern, suffix = posixpath.splitext(str(layout.solution))
        for examples in paths_matching(repo.root, f"{pattern}.toml"):
            program = examples.removesuffix(".toml") + suffix
            puzzle = layout.puzzle_at(program)
            path = repo.root / program
            if puzzle and not path.exists():
                input_path = repo.workspace.input_path(puzzle.id)
                yield Entry(puzzle, path, repo.root, input_path, adopted=True)


def explanation(catalog: Catalog, entry: Entry) -> str:
    """Say what is unchecked, and where the examples belong if their solution has only moved."""
    cause = (
        f"The examples in {shown(entry.examples_path)} are unchecked: {shown(entry.path)} is gone."
    )
    if moved := catalog.entries_with_id(entry.id):
        return f"{cause}\nMove them to {shown(moved[0].examples_path)}, beside the solution."
    return (
        f"{cause}\nGive the solution that name again. "
        "Or move the examples beside it, under its name, or delete them."
    )
