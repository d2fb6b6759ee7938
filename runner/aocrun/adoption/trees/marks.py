"""Says what is known of a value before the file runs, and what its functions take from outside."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from aocrun.adoption.trees.closed import COMPUTING_BUILTINS, COMPUTING_MODULES, free_names
from aocrun.adoption.trees.reads import LONGEST_PATH
from aocrun.adoption.trees.syntax import DEFINITIONS, inside, name_of, names_in
from aocrun.common.names import DATA_FILE, EXAMPLE

CLOSED_MODULES = (*COMPUTING_MODULES, "networkx", "numpy", "scipy", "sympy", "time")
CLOSED_NAMES = COMPUTING_BUILTINS | {"__file__"}
NOT_FOUND = (-1, "", None)


class Marks(NamedTuple):
    """Describes a value, or any of a container's items."""

    is_open: bool = False  # the input may reach it
    is_counted: bool = False  # it comes from a counter, as the candidates of a search do
    is_example_file: bool = False  # it names one
    is_not_found: bool = False  # it is a plain -1 or the like
    value_of: frozenset[int] = frozenset()  # the parts that may have returned it
    functions: frozenset[int] = frozenset()  # the parts that it may be

    def worked_on(self) -> "Marks":
        """Return the marks of what is computed from it."""
        return Marks(self.is_open, self.is_counted, self.is_example_file)


CLOSED = Marks()
OPEN = Marks(is_open=True)
COUNTED = Marks(is_counted=True)
Scope = dict[str, Marks]


def joined(all_marks: Iterable[Marks]) -> Marks:
    """Return the marks of a value that may be any of these."""
    found = CLOSED
    for marks in all_marks:
        found = Marks(
            is_open=found.is_open or marks.is_open,
            is_counted=found.is_counted or marks.is_counted,
            is_example_file=found.is_example_file or marks.is_example_file,
            value_of=found.value_of | marks.value_of,
            functions=found.functions | marks.functions,
        )
    return found


def marks_of_literal(value: object) -> Marks:
    if isinstance(value, str) and len(value) < LONGEST_PATH and DATA_FILE.fullmatch(value):
        return Marks(is_example_file=True) if EXAMPLE.search(value) else OPEN
    return Marks(is_not_found=value in NOT_FOUND)


def marks_of_import(module: str) -> Marks:
    return CLOSED if module.partition(".")[0] in CLOSED_MODULES else OPEN


def names_behind(name: str, definitions: dict[str, ast.stmt]) -> set[str]:
    """Return the names that a definition takes from outside, also through those that it uses."""
    found = {name}
    to_read = [name]
    while to_read:
        definition = definitions[to_read.pop()]
        nodes = inside(definition)
        new = free_names(definition) - {
            node.name for node in nodes if isinstance(node, DEFINITIONS)
        }
        new = (new | (set(map(name_of, nodes)) & definitions.keys())) - found
        found |= new
        to_read += new & definitions.keys()
    return found


def changed_in(node: ast.AST) -> set[str]:
    """Return the variables whose objects it changes, as `rows.append(x)` or `rows[0] = x` do."""
    names: set[str] = set()
    for inner in inside(node):
        if isinstance(inner, (ast.Subscript, ast.Attribute)) and isinstance(inner.ctx, ast.Store):
            names |= names_in(inner.value)
        elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):
            names |= names_in(getattr(inner.value.func, "value", ast.Pass()))
        elif isinstance(inner, ast.Global):
            names.update(inner.names)
    return names
