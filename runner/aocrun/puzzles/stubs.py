"""Writes the text of a new solution."""

import keyword
import os
import re
import string
import time
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Signature, Statement
from aocrun.files.text import read_to_show
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

NOTHING = Statement("", ())
START = '''\
"""$title"""


def parse(text):
    return text.splitlines()
'''
PART = """

def part{part}(lines$params):
    return None
"""
TOPCODER = '''\
"""{title}"""

from aocrun.topcoder import read_arguments


class {class_name}:
    def {method}(self{declared}) -> {returns}:
        return None


def parse(text):
    return read_arguments(text)


def part1(arguments):
    return {class_name}().{method}(*arguments)
'''
PARAMS_NOTE = "\n\n# The examples set these parameters. Make each default the real puzzle's value."
# A backslash, a double quote, or a single quote that is no apostrophe inside a word.
NEEDS_ESCAPE = r"""[\\"]|(?<!\w)'|'(?!\w)"""


def stub(state: PuzzleState, statement: Statement) -> str:
    """Return the text of a new solution for the statement."""
    puzzle = state.puzzle
    title = in_docstring(statement.title or puzzle.untitled)
    if statement.signature:
        return topcoder_stub(title, statement.signature)

    keywords = declared_keywords(statement)
    template = template_for(state, has_keywords=bool(keywords))
    input_path = Path(os.path.relpath(state.input_path(1), state.workspace.root))
    return string.Template(template).safe_substitute(
        title=title,
        id=puzzle.id,
        input=input_path.as_posix(),
        year=puzzle.event or "",
        day=puzzle.number or "",
        params=f", *{keywords}" if keywords else "",
    )


def topcoder_stub(title: str, signature: Signature) -> str:
    return TOPCODER.format(
        title=title,
        class_name=signature.class_name,
        method=signature.method,
        declared="".join(f", {name}: {kind}" for name, kind in signature.parameters),
        returns=signature.returns,
    )


def declared_keywords(statement: Statement) -> str:
    """Declare each parameter that the examples set, as in `, steps=None`."""
    names = []
    for example in statement.examples:
        for name in example.params:
            if name.isidentifier() and not keyword.iskeyword(name) and name not in names:
                names.append(name)
    return "".join(f", {name}=None" for name in names)


def template_for(state: PuzzleState, *, has_keywords: bool) -> str:
    """Return the user's template, or else ours, which is empty for another language."""
    workspace = state.workspace
    if workspace.settings.template is not None:
        try:
            return read_to_show(workspace.root / workspace.settings.template)
        except AocError as error:
            raise AocError(f"aoc.toml, `template`: {error}") from None
    if state.entry.path.suffix != ".py":
        return ""

    parts = state.puzzle.parts if state.puzzle.site else (1, 2)
    functions = "".join(PART.format(part=part) for part in parts)
    if has_keywords:
        return START + PARAMS_NOTE + functions.removeprefix("\n")
    return START + functions


def is_placeholder(workspace: Workspace, entry: Entry) -> bool:
    """Say whether it is an untouched stub for a puzzle that has yet to unlock."""
    if entry.puzzle.unlocks_at <= time.time():
        return False
    try:
        state = PuzzleState(Ledger(workspace), entry)
        return source_of(entry.path) == stub(state, NOTHING)
    except AocError:
        return False


def in_docstring(title: str) -> str:
    """Return the title as one line that can end no string, whichever quotes a template has."""
    printable = "".join(char if char.isprintable() else " " for char in title)
    line = " ".join(printable.split())
    return re.sub(NEEDS_ESCAPE, r"\\\g<0>", line)


def parameters_of(path: Path) -> set[str] | None:
    """Return the parameters that `parse` and the parts take, or None if they take any at all."""
    import ast

    tree = tree_of(source_of(path))
    if tree is None:
        return set()
    names: set[str] = set()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in ("parse", "part1", "part2", "part3"):
            if node.args.kwarg:
                return None
            positional = [*node.args.posonlyargs, *node.args.args]
            after_the_data = [*positional[1:], *node.args.kwonlyargs]
            names.update(argument.arg for argument in after_the_data)
    return names
