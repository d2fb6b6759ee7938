"""Finds the functions that are a file's parts, by their names.

The first of these that finds something decides. Within each, the file's own functions go before
the methods of a class, and a later class before an earlier one.

1. A sure name (`part1`) or, for a part that has none, a likely one (`p1`, `star_one`).
2. Vague names (`problem1`, `a`), which count only if two parts have one.
3. A class with a `solve` method, if the file has no solving function of its own.
"""

import ast
import re
from typing import NamedTuple

from aocrun.adoption.trees.syntax import inside, name_of, names_in, prints

# In these patterns, {numeral} and {ordinal} stand for the ways to write the part's number.
NUMERALS = {1: "0?1|one|a", 2: "0?2|two|b", 3: "0?3|three"}
ORDINALS = {1: "(?:first|silver)", 2: "(?:second|gold)", 3: "third"}
VERB = r"(?:(?:solve|do|run|get|day[0-9]+)_?)?"
SURE_NAME = VERB + r"part_?(?:{numeral})|{ordinal}_part"
LIKELY_NAME = "|".join(
    [
        VERB + r"(?:p|star|puzzle|task|solution|solve)_?(?:{numeral})",
        r"{ordinal}_star",
        r"(?!test|check|print)\w*(?:sol|answer|calc|comp|find|main)\w*_(?:part|p)_?(?:{numeral})",
        r"part_?(?:{numeral})_?(?:solution|answer|solve|result)",
        r"solve_{ordinal}(?:_part)?",
        r"day_?[0-9]+(?:_|(?![0-9]))(?:{numeral})",
    ]
)
VAGUE_NAME = (
    r"(?:problem|prob|question|q|level|step|pt|sol|answer|main|run)_?(?:{numeral})"
    r"|{numeral}|{ordinal}"
)
ASSIGNED_PART = re.compile(r"(solve_)?part_?([123ab]|one|two|three)")
SOLVER_NAMES = ("solve", "solution", "main", "run")

Functions = dict[str, ast.FunctionDef]


class Parts(NamedTuple):
    """Says which of a file's functions are its parts."""

    owner: ast.ClassDef | None  # the class whose methods they are
    functions: Functions  # all that a part can call by name: the file's, and the owner's
    names: dict[int, list[str]]  # by part; more than one if it is not clear which
    may_be_helpers: bool = False  # methods and vague names often are

    @property
    def part_by_name(self) -> dict[str, int]:
        return {name: part for part, names in self.names.items() for name in names}


NO_PARTS = Parts(owner=None, functions={}, names={})


def find_parts(tree: ast.Module, wanted: list[int]) -> Parts:
    """Return the functions for the `wanted` parts, by the rules in this module's header."""
    top_level = functions_of(tree)
    classes = [
        (node, functions_of(node))
        for node in reversed(tree.body)
        if isinstance(node, ast.ClassDef) and "test" not in node.name.lower()
    ]
    scopes = [(None, top_level), *classes]

    for owner, functions in scopes:
        names = names_by_part(functions, wanted, [SURE_NAME, LIKELY_NAME])
        if names:
            return Parts(owner, top_level | functions, names, may_be_helpers=owner is not None)
    for owner, functions in scopes:
        names = names_by_part(functions, wanted, [VAGUE_NAME])
        if len(names) >= 2:
            return Parts(owner, top_level | functions, names, may_be_helpers=True)
    if not any(name in top_level for name in SOLVER_NAMES):
        for owner, methods in classes:
            if "solve" in methods:
                return Parts(owner, top_level | methods, names={})
    return Parts(None, top_level, names={})


def names_by_part(
    functions: Functions, wanted: list[int], patterns: list[str]
) -> dict[int, list[str]]:
    """Return for each part the functions that match the first pattern that any of them matches."""
    names = {}
    for part in wanted:
        for pattern in patterns:
            for_part = pattern.format(numeral=NUMERALS[part], ordinal=ORDINALS[part])
            expression = re.compile(for_part, re.IGNORECASE)
            matching = [name for name in functions if expression.fullmatch(name)]
            if matching:
                names[part] = outermost(matching, functions) or matching
                break
    return names


def outermost(names: list[str], functions: Functions) -> list[str]:
    """Return those of the named functions that none of the others uses."""
    used: set[str] = set()
    for name in names:
        used |= set(map(name_of, inside(functions[name]))) - {name}
    return [name for name in names if name not in used]


def is_stub(function: ast.FunctionDef) -> bool:
    """Return whether the function is yet to be written, as with `pass` or `return None`."""
    for statement in function.body:
        if isinstance(statement, ast.Return):
            return statement.value is None or ast.unparse(statement.value) == "None"
        is_a_remark = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not is_a_remark and not isinstance(statement, ast.Pass):
            return False
    return True


def functions_of(scope: ast.Module | ast.ClassDef) -> Functions:
    """Return the scope's functions by name, with one for a part like `part1 = partial(...)`."""
    assigned = {}
    defined = {}
    for statement in scope.body:
        if isinstance(statement, ast.FunctionDef):
            defined[statement.name] = statement
        elif isinstance(statement, ast.Assign):
            for name in names_in(statement, ast.Store):
                if ASSIGNED_PART.fullmatch(name) and gives_a_function(statement.value, scope):
                    assigned[name] = as_definition(name, statement.value)
    return assigned | defined


def gives_a_function(value: ast.expr, scope: ast.AST) -> bool:
    """Return whether `part1 = value` makes a function. In a script, it makes the answer."""
    if isinstance(value, ast.Lambda) or name_of(value) == "partial":
        return True
    return isinstance(value, ast.Call) and not prints(inside(scope))


def as_definition(name: str, value: ast.expr) -> ast.FunctionDef:
    """Return a `def` that stands in for the assigned function, on the same line."""
    if isinstance(value, ast.Lambda):
        text = f"def {name}({ast.unparse(value.args)}): return {ast.unparse(value.body)}"
    else:
        text = f"def {name}(data): return {ast.unparse(value)}"
    [function] = ast.parse("\n" * (value.lineno - 1) + text).body
    assert isinstance(function, ast.FunctionDef)
    return function
