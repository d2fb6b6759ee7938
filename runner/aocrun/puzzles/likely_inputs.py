"""Finds the new files that look like a site's input, although aoc has never met their text.

That is a file of plain data whose name says input, or whose path names a day; or a long one that
lies in a folder for data, or that a source file seems to use. It is not one if it is an
example, a judge's case, or a lesser file beside the input that its day has already.

A file of saved values, such as a pickle, counts too, since it may hold a parsed input.
So does code of such a name with a long literal, while its day has no input in its place.
"""

import contextlib
import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import EXAMPLE, says_input
from aocrun.core.listener import Listener
from aocrun.core.model import Entry
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import real_path
from aocrun.files.text import fingerprint
from aocrun.puzzles.data_users import DataUsers
from aocrun.puzzles.input_files import is_too_short_for_an_input
from aocrun.workspace.discovery import tree_of
from aocrun.workspace.examples import FileFinder
from aocrun.workspace.holders import exposed_among, just_named, review_files, some_names
from aocrun.workspace.holders_memo import read_holders, write_holders
from aocrun.workspace.inputs import LARGEST_COPY, text_if_input
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE, KnownInputs
from aocrun.workspace.own_work import is_tracked, is_written_by_hand, keep_copies, lines_on_copies
from aocrun.workspace.pasted_inputs import PASTED, has_pasted_input, shows_long_literal
from aocrun.workspace.root import Workspace
from aocrun.workspace.saved_values import holds_saved_values

DATA_ENDINGS = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".json", ".csv", ".tsv")
SHORTEST_DATA_MODULE = 200  # characters; a shorter one holds settings
NOT_ONLY_CODE = (".toml", ".md", ".ipynb")


def keep_likely_inputs_private(
    workspace: Workspace, entries: Sequence[Entry], exposed: Iterable[Path], listener: Listener
) -> None:
    """Make git ignore the new files that look like inputs, and name each once."""
    if not entries and not (workspace.root / "aoc.toml").is_file():
        return  # any project may have a folder named `solutions`
    files = set(exposed)
    keep_pasted_inputs_private(workspace, entries, files - just_named, listener)
    paths = likely_inputs(workspace, entries, files - just_named)
    paths = [path for path in paths if not is_tracked(real_path(path))]
    if not paths:
        return
    if paths := exposed_among(workspace, paths):  # another rule may just have taken one
        workspace.keep_private(Private(path) for path in paths)
        announce(workspace, paths, listener)


def keep_pasted_inputs_private(
    workspace: Workspace, entries: Sequence[Entry], files: Iterable[Path], listener: Listener
) -> None:
    """Make git ignore the new code that seems to hold an input, until that is taken out."""
    if entries and not any(entry.puzzle.site for entry in entries):
        return
    sizes = {}
    for path in files:
        if path.suffix in NOT_ONLY_CODE or not is_written_by_hand(workspace, path):
            continue
        with contextlib.suppress(OSError):  # git lists a deleted file too
            size = path.lstat().st_size
            if LONGEST_EXAMPLE < size <= LARGEST_COPY and seems_pasted(workspace, entries, path):
                sizes[path] = size
    if sizes:
        known = KnownInputs(workspace, [])
        review_files(sizes, known, listener, tokens=False, self_contained=sizes)


def seems_pasted(workspace: Workspace, entries: Sequence[Entry], path: Path) -> bool:
    if is_tracked(real_path(path)) or not shows_long_literal(path):
        return False
    from aocrun.adoption.input_names import TOOLS_FOLDER
    from aocrun.common.other_days import days_named

    relative = path.relative_to(workspace.root).as_posix()
    if TOOLS_FOLDER.search(relative) or is_a_judges_case(entries, path):
        return False
    is_a_solution = any(entry.path == path for entry in entries)
    names_a_day = days_named(relative, own_input="", year=0, day=0)
    if not (is_a_solution or names_a_day or says_input(relative)):
        return False
    of_its_day = entries_of_file(workspace, entries, path)
    if any(not entry.puzzle.site or text_if_input(entry.input_path) for entry in of_its_day):
        return False
    return has_pasted_input(path)


def settle_pastes(known: KnownInputs, entries: Sequence[Entry]) -> None:
    """Once a day has its real input, judge its long literals by that. One may be only a table."""
    workspace = known.workspace
    holders = read_holders(workspace)
    settled = {}
    for path in holders:
        if holders[path] != PASTED or not path.is_relative_to(workspace.root):
            continue
        of_its_day = entries_of_file(workspace, entries, path)
        text = text_if_input(of_its_day[0].input_path) if len(of_its_day) == 1 else None
        if text and known.is_surely_real(text):
            settled[path] = fingerprint(text)
    if settled:
        write_holders(workspace, holders | settled)


def entries_of_file(workspace: Workspace, entries: Sequence[Entry], path: Path) -> list[Entry]:
    own_entries = [entry for entry in entries if entry.path == path]
    return own_entries or entries_of_day(entries, path.relative_to(workspace.root).as_posix())


def announce(workspace: Workspace, paths: Collection[Path], listener: Listener) -> None:
    """Name the files that are now ignored, and keep a copy of those that are code."""
    just_named.update(paths)
    keep_copies(workspace, paths)
    lines = [
        f"These may hold inputs, so git now ignores them: {some_names(paths)}.",
        "To share one, use `git add -f FILE`.",
    ]
    listener.warn("\n".join([*lines, *lines_on_copies(workspace, paths)]))


def likely_inputs(
    workspace: Workspace, entries: Sequence[Entry], files: Iterable[Path]
) -> list[Path]:
    if entries and not any(entry.puzzle.site for entry in entries):
        return []
    solutions = {entry.path for entry in entries}
    files = sorted(set(files) - solutions)
    users = DataUsers(workspace.root)
    paths = [path for path in files if may_hold_an_input(workspace, entries, path, users)]
    if not paths:
        return []
    examples = {os.path.normpath(path) for entry in entries for path in FileFinder(entry).find()}
    return [path for path in paths if str(path) not in examples]


def may_hold_an_input(
    workspace: Workspace, entries: Sequence[Entry], path: Path, users: DataUsers
) -> bool:
    if holds_saved_values(path):
        return True
    return may_be_data(path) and looks_like_an_input(workspace, entries, path, users)


def may_be_data(path: Path) -> bool:
    if path.name.startswith(".") or not str(path).isprintable():
        return False
    if path.suffix == ".py":
        return any(word in f"{path.parent.name}/{path.name}".lower() for word in ("input", "data"))
    return path.suffix.lower() in DATA_ENDINGS


def looks_like_an_input(
    workspace: Workspace, entries: Sequence[Entry], path: Path, users: DataUsers
) -> bool:
    from aocrun.adoption.input_names import likeness

    relative = path.relative_to(workspace.root).as_posix()
    sign = likeness(relative)
    if sign is None or path.is_symlink() or is_a_judges_case(entries, path):
        return False
    text = text_if_input(path)
    if text is None or not is_plain_data(path, text):
        return False

    of_its_day = entries_of_day(entries, relative)
    is_module = path.suffix == ".py"
    if len(text) <= LONGEST_EXAMPLE and sign != "sure" and not is_module:
        return False
    if sign in ("sure", "if long") and not is_module:
        return not may_be_an_example(of_its_day, path, text)
    # Beside a day's input, any other file is rather a table that the solution needs.
    if has_an_input(of_its_day):
        return False
    if is_module:
        return len(text) > LONGEST_EXAMPLE or not EXAMPLE.search(relative)
    if of_its_day and sign == "possible":
        return True
    if is_tracked(real_path(path)):  # which spares the search of the sources
        return False
    if sources := users.of(path):
        return any_may_lack_an_input(workspace, entries, sources)
    return sign == "possible"


def any_may_lack_an_input(
    workspace: Workspace, entries: Sequence[Entry], sources: Iterable[Path]
) -> bool:
    return any(may_lack_an_input(entries_of_file(workspace, entries, code)) for code in sources)


def has_an_input(entries: Sequence[Entry]) -> bool:
    return any(text_if_input(entry.input_path) for entry in entries)


def may_lack_an_input(of_a_source: Sequence[Entry]) -> bool:
    """Say whether a source file may be a site's day whose input is not in its place."""
    return all(entry.puzzle.site for entry in of_a_source) and not has_an_input(of_a_source)


def entries_of_day(entries: Sequence[Entry], relative: str) -> list[Entry]:
    """Return the entries of the day that a path names: of any year, unless it names that too."""
    from aocrun.adoption.path_names import read_name

    name = read_name(relative)
    of_day = [entry for entry in entries if entry.puzzle.site and entry.puzzle.number == name.day]
    return [entry for entry in of_day if name.year in (None, entry.puzzle.event)]


def may_be_an_example(of_its_day: Sequence[Entry], path: Path, text: str) -> bool:
    if re.fullmatch(r"input_?[123]", path.stem):  # as people also number their examples
        return len(text) <= LONGEST_EXAMPLE
    return any(is_too_short_for_an_input(entry, path) for entry in of_its_day)


def is_a_judges_case(entries: Sequence[Entry], path: Path) -> bool:
    """Say whether the file has its answer beside it, or is named for a problem of no site."""
    has_answer = any(contents(str(path.with_suffix(ending)), 1) for ending in (".out", ".ans"))
    if has_answer and "day" not in f"{path.parent.name}/{path.name}".lower():
        return path.suffix == ".in"
    problems = {entry.id for entry in entries if not entry.puzzle.site}
    return not problems.isdisjoint([path.name.partition(".")[0], *path.parent.parts[-2:]])


def is_plain_data(path: Path, text: str) -> bool:
    """Say whether the text is no program."""
    if path.suffix == ".py":
        return len(text) >= SHORTEST_DATA_MODULE and is_data_module(text)
    return "\0" not in text and not text.startswith(("#!/", "#! /"))


def is_data_module(source: str) -> bool:
    """Say whether a module only sets variables, and has more of literals than of names for that."""
    import ast

    tree = tree_of(source)
    if tree is None or not all(isinstance(line, ast.Assign | ast.AnnAssign) for line in tree.body):
        return False
    literals = names = 0
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            literals += len(node.value) if isinstance(node.value, str | bytes) else 1
        elif isinstance(node, ast.Attribute):
            names += len(node.attr)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names += len(node.id)
    return literals > names
