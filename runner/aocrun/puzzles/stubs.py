"""Writes the text of a new solution."""

import contextlib
import keyword
import os
import re
import string
import time
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Statement
from aocrun.files.text import read_to_show
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

NOTHING = Statement("", ())
START = '''\
"""$title"""

from __future__ import annotations


def parse(text: str) -> list[str]:
    return text.splitlines()
'''
PART = """

def part{part}(lines: list[str]$params) -> int | None:
    return None
"""
TOPCODER = '''\
"""{title}"""

from __future__ import annotations

from typing import Any

from aocrun.topcoder import read_arguments


class {class_name}:
    def {method}(self{declared}) -> {returns} | None:
        return None


def parse(text: str) -> list[Any]:
    return read_arguments(text)


def part1(arguments: list[Any]) -> {returns} | None:
    return {class_name}().{method}(*arguments)
'''
PARAMS_NOTE = "\n\n# The examples set these parameters. Make each default the real puzzle's value."


def stub(state: PuzzleState, statement: Statement) -> str:
    workspace, puzzle = state.workspace, state.puzzle
    title = in_docstring(statement.title or puzzle.untitled)
    if signature := statement.signature:
        declared = "".join(f", {name}: {kind}" for name, kind in signature.parameters)
        return TOPCODER.format(title=title, declared=declared, **signature._asdict())
    params = {
        name: type(value).__name__
        for example in statement.examples
        for name, value in example.params.items()
        if name.isidentifier() and not keyword.iskeyword(name)
    }
    declared = "".join(f", {name}: {kind} | None = None" for name, kind in params.items())
    if workspace.settings.template is None and state.entry.path.suffix != ".py":
        template = ""  # another language's
    elif workspace.settings.template is None:
        wanted = puzzle.parts if puzzle.site else (1, 2)
        parts = "".join(PART.format(part=n) for n in wanted)
        template = START + (PARAMS_NOTE + parts[1:] if params else parts)
    else:
        try:
            template = read_to_show(workspace.root / workspace.settings.template)
        except AocError as error:
            raise AocError(f"aoc.toml, `template`: {error}") from None
    return string.Template(template).safe_substitute(
        title=title,
        id=puzzle.id,
        input=Path(os.path.relpath(state.input_path(1), workspace.root)).as_posix(),
        year=puzzle.event or "",
        day=puzzle.number or "",
        params=f", *{declared}" if params else "",
    )


def is_placeholder(workspace: Workspace, entry: Entry) -> bool:
    """Whether it is an untouched stub for a puzzle that has yet to unlock."""
    if entry.puzzle.unlocks_at > time.time():
        with contextlib.suppress(AocError):
            return source_of(entry.path) == stub(PuzzleState(Ledger(workspace), entry), NOTHING)
    return False


def in_docstring(title: str) -> str:
    """The title as one line that can end no string, whichever quotes a template has."""
    line = " ".join("".join(char if char.isprintable() else " " for char in title).split())
    return re.sub(r"""[\\"]|(?<!\w)'|'(?!\w)""", r"\\\g<0>", line)


def parameters_of(path: Path) -> set[str] | None:
    """The parameters that parse and the parts take; None for any at all."""
    import ast

    tree = tree_of(source_of(path))
    signatures = [
        node.args
        for node in (tree.body if tree else ())
        if isinstance(node, ast.FunctionDef) and node.name in ("parse", "part1", "part2", "part3")
    ]
    if any(each.kwarg for each in signatures):
        return None
    return {name.arg for each in signatures for name in [*each.args[1:], *each.kwonlyargs]}
