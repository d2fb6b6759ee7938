"""Finds what the solutions need and git ignores, by reading their code."""

import ast
import os
from pathlib import Path

from aocrun.adoption.trees.reach import files_imported
from aocrun.adoption.trees.syntax import strings_in
from aocrun.common.names import is_named_as_input
from aocrun.common.stamps import stamp
from aocrun.core.units import some
from aocrun.files.text import fingerprint, shown
from aocrun.files.unignoring import ignored_among
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.input_files import input_paths
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.holders_memo import read_holders
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.stray_tokens import is_token_file

LONGEST_NAME = 200  # characters; a longer string is no file's name


def on_ignored_code(catalog: Catalog, known_inputs: set[str]) -> str | None:
    """Name the solutions, example files, helpers and data files that a clone would lack."""
    workspace = catalog.workspace
    needed = needed_files(catalog) - set(input_paths(workspace, catalog.entries, catalog.users))
    needed.difference_update(read_holders(workspace))  # which must not be added by force
    ignored = ignored_among(workspace.root, sorted(needed))
    names = [shown(path) for path in ignored if not is_private(path, known_inputs)]
    if not names:
        return None
    return (
        f"git ignores {some(names)}, which a clone needs to run your solutions.\n"
        "Unless it is a real input, add each with `git add -f FILE`."
    )


def is_private(path: Path, known_inputs: set[str]) -> bool:
    if path.name == ".env" or is_token_file(path, stamp(str(path))):
        return True
    if is_named_as_input(path.name):
        return True
    return fingerprint(text_if_input(path) or "") in known_inputs


def needed_files(catalog: Catalog) -> set[Path]:
    """Return each solution's files: its own, those that it imports, and those that it names."""
    root = catalog.workspace.root
    needed = {entry.examples_path for entry in catalog.entries}
    unread = [entry.path for entry in catalog.entries]
    read = set()
    while unread:
        path = unread.pop()
        if path in read:
            continue
        read.add(path)
        tree = tree_of(source_of(path)) if path.suffix == ".py" else None
        if tree is None:
            continue
        folders = [str(path.parent), str(root / "solutions"), str(root)]
        unread += map(Path, files_imported(modules_in(tree), folders, root))
        names = {text for text in strings_in(ast.walk(tree)) if len(text) <= LONGEST_NAME}
        for name in names:
            needed.update(Path(os.path.normpath(folder / name)) for folder in (path.parent, root))
    return {path for path in needed | read if os.path.isfile(path)}


def modules_in(tree: ast.Module) -> list[str]:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module or ''}.{alias.name}" for alias in node.names]
    return modules
