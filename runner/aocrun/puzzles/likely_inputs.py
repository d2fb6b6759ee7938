"""Finds the new files that look like a site's input, although aoc has never met their text.

That is a file of plain data whose name says input, or whose path names a day. It is not one if it
is an example, a judge's case, or a lesser file beside the input that its day has already.
"""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import real_path
from aocrun.puzzles.input_files import is_too_short_for_an_input
from aocrun.workspace.discovery import tree_of
from aocrun.workspace.examples import FileFinder
from aocrun.workspace.holders import exposed_among, just_named, some_names
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE
from aocrun.workspace.own_work import is_tracked, keep_copies, lines_on_copies
from aocrun.workspace.quotes import SHORTEST_IN_CODE
from aocrun.workspace.root import Workspace

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".json", ".csv", ".tsv")


def keep_likely_inputs_private(
    workspace: Workspace, entries: Sequence[Entry], exposed: Iterable[Path], listener: Listener
) -> None:
    """Make git ignore the new files that look like inputs, and name each once."""
    paths = likely_inputs(workspace, entries, set(exposed) - just_named)
    paths = [path for path in paths if not is_tracked(real_path(path))]
    if not paths:
        return
    if paths := exposed_among(workspace, paths):  # another rule may just have taken one
        workspace.keep_private(Private(path) for path in paths)
        announce(workspace, paths, listener)


def announce(workspace: Workspace, paths: Collection[Path], listener: Listener) -> None:
    """Name the files that are now ignored, and keep a copy of those that are code."""
    just_named.update(paths)
    keep_copies(workspace, paths)
    lines = [
        f"By their paths these are inputs, so git now ignores them: {some_names(paths)}.",
        "To share one, use `git add -f FILE`.",
    ]
    listener.warn("\n".join([*lines, *lines_on_copies(workspace, paths)]))


def likely_inputs(
    workspace: Workspace, entries: Sequence[Entry], files: Iterable[Path]
) -> list[Path]:
    if entries and not any(entry.puzzle.site for entry in entries):
        return []
    solutions = {entry.path for entry in entries}
    paths = [path for path in sorted(files) if may_be_data(path) and path not in solutions]
    paths = [path for path in paths if looks_like_an_input(workspace, entries, path)]
    if not paths:
        return []
    examples = {os.path.normpath(path) for entry in entries for path in FileFinder(entry).find()}
    return [path for path in paths if str(path) not in examples]


def may_be_data(path: Path) -> bool:
    if path.name.startswith(".") or not str(path).isprintable():
        return False
    if path.suffix == ".py":
        return any(word in f"{path.parent.name}/{path.name}".lower() for word in ("input", "data"))
    return path.suffix.lower() in DATA_ENDINGS


def looks_like_an_input(workspace: Workspace, entries: Sequence[Entry], path: Path) -> bool:
    from aocrun.adoption.input_names import likeness
    from aocrun.adoption.path_names import read_name

    relative = path.relative_to(workspace.root).as_posix()
    sign = likeness(relative)
    if sign is None or path.is_symlink() or is_a_judges_case(entries, path):
        return False
    text = text_if_input(path)
    if text is None or not is_plain_data(path, text):
        return False

    name = read_name(relative)
    of_its_day = [entry for entry in entries if entry.puzzle.site]
    of_its_day = [entry for entry in of_its_day if entry.puzzle.number == name.day]
    of_its_day = [entry for entry in of_its_day if name.year in (None, entry.puzzle.event)]
    if sign == "named":
        if re.fullmatch(r"input_?[123]", path.stem):  # as people also number their examples
            return len(text) > LONGEST_EXAMPLE
        return not any(is_too_short_for_an_input(entry, path) for entry in of_its_day)
    # Beside a day's input, a file of any other name is rather a table that the solution needs.
    has_its_input = any(entry.input_path.is_file() for entry in of_its_day)
    return len(text) > LONGEST_EXAMPLE and not has_its_input


def is_a_judges_case(entries: Sequence[Entry], path: Path) -> bool:
    """Say whether the file has its answer beside it, or is named for a problem of no site."""
    has_answer = any(contents(str(path.with_suffix(ending)), 1) for ending in (".out", ".ans"))
    if has_answer and "day" not in f"{path.parent.name}/{path.name}".lower():
        return path.suffix == ".in"
    problems = {entry.id for entry in entries if not entry.puzzle.site}
    return not problems.isdisjoint([path.name.partition(".")[0], *path.parent.parts[-2:]])


def is_plain_data(path: Path, text: str) -> bool:
    """Say whether the text is no program. A Python module may do nothing but set variables."""
    if path.suffix != ".py":
        return "\0" not in text and not text.startswith(("#!/", "#! /"))
    import ast

    tree = tree_of(text) if len(text) >= SHORTEST_IN_CODE else None
    if tree is None or not all(isinstance(line, ast.Assign | ast.AnnAssign) for line in tree.body):
        return False
    return bool(tree.body)
