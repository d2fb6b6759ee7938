"""Tells whether a statement gives the same result whatever the input is.

It does if all that it rests on is written in the code: the assignments just above it, constants,
the file's own functions, and those of Python's that only compute. Whatever else it names may hold
something of the input.
"""

import ast
import builtins
from collections import defaultdict
from functools import cached_property
from typing import TypeGuard

from aocrun.adoption.trees.syntax import DEFINITIONS, inside, name_of, names_in
from aocrun.adoption.trees.usage import Usage

COMPUTING_MODULES = (
    *("bisect", "collections", "copy", "dataclasses", "enum", "fractions", "functools", "hashlib"),
    *("heapq", "itertools", "json", "math", "operator", "re", "statistics", "string", "textwrap"),
    "typing",
)
COMPUTING_BUILTINS = set(dir(builtins)) - {
    *("open", "input", "eval", "exec", "globals", "locals", "vars", "__import__")
}
UNCHANGING_SYNTAX = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator)
LOOKING_METHODS = ("get", "items", "keys", "values", "index")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)


class ClosedCode:
    """Knows which of a file's statements the input cannot reach."""

    def __init__(self, usage: Usage) -> None:
        self.tree = usage.tree
        self.parents = usage.parents

    def holds(self, statement: ast.stmt) -> bool:
        """Return whether nothing that the statement works on can come from the input."""
        names = free_names(statement)
        for step in self.steps_above(statement):
            assigned = names_in(step, ast.Store)
            uses_one = names_in(step) & (names - self.fixed_names)
            if assigned & names or (uses_one and isinstance(step, ast.Assert)):
                names = (names - assigned) | free_names(step)
            elif uses_one:  # it may change that value, or give it a second name
                return False
        return not names & self.local_names(statement) and names <= self.fixed_names

    def steps_above(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the unbroken run of assignments and assertions above it, the nearest first."""
        block: list[ast.stmt] = next(
            field
            for _, field in ast.iter_fields(self.parents[statement])
            if isinstance(field, list) and statement in field
        )
        steps: list[ast.stmt] = []
        for step in reversed(block[: block.index(statement)]):
            if not isinstance(step, (ast.Assign, ast.Assert)):
                break
            if names_in(step, ast.Store) & self.shared_names:
                break
            steps.append(step)
        return steps

    def local_names(self, node: ast.AST) -> set[str]:
        """Return the names that are bound in the functions and classes around a node."""
        names: set[str] = set()
        while node in self.parents:
            node = self.parents[node]
            if isinstance(node, DEFINITIONS):
                names |= bound_in(node)
        return names

    @cached_property
    def shared_names(self) -> set[str]:
        """Give the variables that a function takes from outside itself, and so may change."""
        definitions = [node for node in inside(self.tree) if isinstance(node, DEFINITIONS)]
        return declared_in(inside(self.tree)).union(*map(free_names, definitions))

    @cached_property
    def fixed_names(self) -> set[str]:
        """Give the names of the top level whose meaning the input cannot change."""
        bindings = defaultdict(list)
        for node in own_nodes(self.tree):
            if name := name_bound_by(node):
                bindings[name].append(node)
        once = {name: nodes[0] for name, nodes in bindings.items() if len(nodes) == 1}
        fixed = {name for name, node in once.items() if self.may_be_fixed(name, node)}
        fixed |= COMPUTING_BUILTINS - bindings.keys()
        fixed -= declared_in(inside(self.tree))

        needs = {name: free_names(once[name]) for name in fixed & once.keys()}
        while open_names := {name for name in fixed & needs.keys() if needs[name] - fixed}:
            fixed -= open_names
        return fixed

    def may_be_fixed(self, name: str, binding: ast.AST) -> bool:
        """Return whether a name that is bound once is fixed, if those that it uses are."""
        statement = self.parents[binding]
        if isinstance(binding, ast.alias):
            module = getattr(statement, "module", None) or binding.name
            return module in COMPUTING_MODULES
        if isinstance(binding, DEFINITIONS):
            # An attribute may keep state, as in `Node.count += 1`.
            return not any(isinstance(use, ast.Attribute) for use in self.uses[name])
        if isinstance(statement, ast.Tuple):  # as in `WIDTH, HEIGHT = 7, 5`
            statement = self.parents[statement]
        if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or statement.value is None:
            return False
        if self.parents[statement] is not self.tree:  # the input may decide whether it runs
            return False
        value = statement.value
        if isinstance(value, (ast.List, ast.Set, ast.Dict)):
            is_flat = all(map(is_unchanging, ast.iter_child_nodes(value)))
            return is_flat and all(map(only_looks, self.uses[name]))
        return is_unchanging(value)

    @cached_property
    def uses(self) -> dict[str, list[ast.AST]]:
        """Give by name the expressions and statements that use it directly."""
        uses = defaultdict(list)
        for node in inside(self.tree):
            if is_read(node):
                uses[node.id].append(self.parents[node])
        return uses


def is_unchanging(value: ast.AST) -> bool:
    return all(isinstance(node, (*UNCHANGING_SYNTAX, ast.Load)) for node in inside(value))


def only_looks(use: ast.AST) -> bool:
    """Return whether this use of a list, a set or a dict neither changes it nor hands it on."""
    if isinstance(use, ast.Subscript):
        return isinstance(use.ctx, ast.Load)
    if isinstance(use, ast.Attribute):
        return name_of(use) in LOOKING_METHODS
    return isinstance(use, (ast.For, ast.comprehension, ast.Compare))


def free_names(node: ast.AST) -> set[str]:
    """Return the names that a statement or a scope takes from outside itself."""
    nodes = own_nodes(node)
    names = {inner.id for inner in nodes if is_read(inner)}
    names = names.union(*(free_names(inner) for inner in nodes if isinstance(inner, SCOPES)))
    if isinstance(node, ast.For):
        return names - names_in(node.target, ast.Store) | names_in(node.iter)
    if isinstance(node, COMPREHENSIONS):
        return names - bound_in(node) | free_names(ast.Expr(node.generators[0].iter))
    if isinstance(node, FUNCTIONS):
        return names - bound_in(node) | names_in(node.args)  # as in `def part1(data=data)`
    return names


def bound_in(scope: ast.AST) -> set[str]:
    """Return a scope's own variables. An import may bring anything, so it makes none."""
    nodes = [node for node in own_nodes(scope) if not isinstance(node, ast.alias)]
    return set(filter(None, map(name_bound_by, nodes))) - declared_in(nodes)


def declared_in(nodes: list[ast.AST]) -> set[str]:
    statements = [node for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal))]
    return {name for statement in statements for name in statement.names}


def own_nodes(top: ast.AST) -> list[ast.AST]:
    """Return the nodes below one, but none that lies within a further scope."""
    nodes = list(ast.iter_child_nodes(top))
    for node in nodes:  # the list grows meanwhile
        if not isinstance(node, SCOPES):
            nodes += ast.iter_child_nodes(node)
    return nodes


def is_read(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.arg):
        return node.arg
    return getattr(node, "name", None)  # of a definition, an `except` or a pattern
