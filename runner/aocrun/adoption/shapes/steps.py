"""Lays a file's own run out as one straight list of statements, up to its calls of the parts."""

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

from aocrun.adoption.shapes.sources import EXAMPLE, opened_by
from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    Functions,
    Unclear,
    calls_to,
    inside,
    is_main_guard,
    name_of,
    names_in,
    parameters,
)

DEEPEST = 4


class Step(NamedTuple):
    statement: ast.stmt
    place: int | None = None  # among the file's top-level statements, if it is one of them


def assignment(target: ast.expr, value: ast.expr, where: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Assign([target], value), where)


class Straightener:
    def __init__(self, functions: Functions, parts: set[str]) -> None:
        self.functions, self.parts = functions, parts
        self.drivers = {
            name
            for name, function in functions.items()
            if name not in parts and calls_to(parts, function)
        }
        while callers := {
            name
            for name in functions.keys() - parts - self.drivers
            if self.drivers and calls_to(self.drivers, functions[name])
        }:
            self.drivers |= callers
        self.inlined = 0

    def steps(self, tree: ast.Module) -> list[Step]:
        found = []
        for place, statement in enumerate(tree.body):
            guarded = is_main_guard(statement)
            body = statement.body if isinstance(statement, ast.If) and guarded else [statement]
            for each in self.straight(body, 0):
                found.append(Step(each, place if each is statement else None))
        return found

    def straight(self, statements: list[ast.stmt], depth: int) -> Iterator[ast.stmt]:
        for node in statements:
            if isinstance(node, ast.Assert):
                continue
            if isinstance(node, DEFINITIONS) or not calls_to(self.parts | self.drivers, node):
                yield node
            elif isinstance(node, ast.With):
                for item in node.items:
                    if item.optional_vars:
                        if not opened_by(item.context_expr):
                            raise Unclear
                        yield assignment(item.optional_vars, item.context_expr, node)
                yield from self.straight(node.body, depth)
            elif isinstance(node, ast.For):
                for value in rounds_of(node):
                    yield assignment(node.target, value, node)
                    yield from self.straight(copy.deepcopy(node.body), depth)
            elif calls := calls_to(self.drivers, node):
                if len(calls) > 1 or hasattr(node, "body") or depth > DEEPEST:
                    raise Unclear
                if not EXAMPLE.search(name_of(calls[0])):
                    yield from self.straight(self.body_of(calls[0]), depth + 1)
            else:
                yield node

    def body_of(self, call: ast.Call) -> list[ast.stmt]:
        """The called function's statements, its locals renamed to clash with no others."""
        function = copy.deepcopy(self.functions[name_of(call)])
        signature, nodes = function.args, inside(function)
        if signature.vararg or signature.kwarg or signature.kwonlyargs or function.decorator_list:
            raise Unclear
        if any(isinstance(node, DEFINITIONS) for node in nodes[1:]):
            raise Unclear
        names = [each.arg for each in parameters(function)]
        values = dict(
            zip(names[::-1], self.functions[function.name].args.defaults[::-1], strict=False)
        )
        values |= dict(zip(names, call.args, strict=False))
        values |= {str(each.arg): each.value for each in call.keywords}
        if set(values) != set(names) or any(isinstance(arg, ast.Starred) for arg in call.args):
            raise Unclear
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        local = {*names, *names_in(function, ast.Store)} - shared
        self.inlined += 1
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in local:
                node.id += f"_{self.inlined}_"
            elif isinstance(node, ast.arg) and node.arg in local:
                node.arg += f"_{self.inlined}_"
        given = [
            assignment(ast.Name(f"{name}_{self.inlined}_", ast.Store()), values[name], call)
            for name in names
        ]
        return given + [node for node in function.body if not isinstance(node, ast.Global)]


def rounds_of(loop: ast.For) -> list[ast.expr]:
    """The values of a loop over a few files, or over the command's arguments."""
    if isinstance(loop.iter, (ast.List, ast.Tuple)) and len(loop.iter.elts) < 10:
        return loop.iter.elts
    if isinstance(loop.iter, ast.Subscript) and name_of(loop.iter.value) == "argv":
        return [ast.Subscript(loop.iter.value, ast.Constant(1), ast.Load())]
    raise Unclear
