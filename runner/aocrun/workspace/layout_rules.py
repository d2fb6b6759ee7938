"""Turns a layout's `input` into patterns for git, which cover the days that are yet to come."""

import posixpath
import re
from fnmatch import fnmatchcase
from pathlib import Path

from aocrun.common.names import example_globs
from aocrun.files.ignore_files import Private, as_literal_rule
from aocrun.files.ignoring import real_folder
from aocrun.workspace.root import Workspace

FIELDS = {
    "{year}": "20[0-9][0-9]",
    "{yy}": "[0-9][0-9]",
    "{day:02}": "[0-9][0-9]",
    "{part}": "[1-3]",
    "{{": "{",
    "}}": "}",
    "*": "*",
}
# Git cannot say "one or two digits", and a * would take in day1_example.txt.
DAYS = ("[1-9]", "[1-9][0-9]")
FIELD = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|\*)")
# Where a title stands in the name, these mark the files that lie beside the inputs.
NO_INPUT_TITLES = (*example_globs(endings=("", "[!a-zA-Z]*")), "*notes*")
LEADING_FOLDERS = re.compile(r"(?:[^/*\[\\]+/)*")  # as far as they are plain names


def as_input_of_a_layout(workspace: Workspace, path: Path) -> Private | None:
    """Describe the file for git, with its layout's other inputs, or return None if it has none."""
    patterns = layout_patterns(workspace, path)
    if not patterns:
        return None
    # Git follows neither `..` nor a link, so its rules start from where those lead.
    leading = LEADING_FOLDERS.findall(patterns[0])[0]
    rests = tuple(pattern.removeprefix(leading) for pattern in patterns)
    folder = real_folder(workspace.root / leading)
    return Private(path, folder, layout=rests, spared=spared_by(rests))


def spared_by(patterns: tuple[str, ...]) -> tuple[str, ...]:
    """Return the patterns of what these would take in, although it is no input."""
    spared = []
    for pattern in patterns:
        name = posixpath.basename(pattern)
        if "*" in name:
            before, _, after = pattern.rpartition("*")
            spared += [f"{before}{title}{after}" for title in NO_INPUT_TITLES]
        elif "." not in name and has_day(name):  # as day3, which may come to be a solution's folder
            spared.append(f"{pattern}/")
    return tuple(spared)


def has_day(pattern: str) -> bool:
    return any(day in pattern for day in (*DAYS, FIELDS["{day:02}"]))


def layout_patterns(workspace: Workspace, path: Path) -> tuple[str, ...]:
    """Return the patterns, from the root, of the first layout that has an input at this path."""
    if not path.is_relative_to(workspace.root):
        return ()
    relative = posixpath.normpath(path.relative_to(workspace.root).as_posix())
    for layout in workspace.settings.adopted.get("layout", []):
        patterns = input_patterns(layout.get("solution", ""), layout.get("input", ""))
        if matches(relative, patterns) and not matches(relative, spared_by(patterns)):
            return patterns
    return ()


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    """Say whether git would match the path, for which no `*` goes past a slash."""
    as_deep = [pattern for pattern in patterns if pattern.count("/") == path.count("/")]
    return any(fnmatchcase(path, pattern) for pattern in as_deep)


def input_patterns(solution: str, input_path: str) -> tuple[str, ...]:
    """Return the patterns of a layout's inputs, or none if they might take in other files."""
    folder, name = posixpath.split(solution)
    stem, code_ending = posixpath.splitext(name)
    whole = input_path.replace("{folder}", folder or ".").replace("{stem}", stem)
    whole = posixpath.normpath(whole)
    if whole == posixpath.normpath(solution):
        return ()
    input_name = posixpath.basename(whole)
    if "*" in input_name:  # a title is narrow enough only beside a day, and before a data ending
        _, ending = posixpath.splitext(input_name)
        if "{day" not in input_name or ending in ("", code_ending) or "*" in ending:
            return ()

    # A day's folder often gets the puzzle's title later, and takes its input along.
    whole = re.sub(r"(\{day(?::02)?\})/", r"\1*/", whole)

    patterns = []
    for day in DAYS:
        fields = {**FIELDS, "{day}": day}
        pieces = [fields.get(piece) or as_literal_rule(piece) for piece in FIELD.split(whole)]
        patterns.append("".join(pieces))
    return tuple(dict.fromkeys(patterns))
