"""Follows a main block on paper, to learn what it calls the parts with.

A variable stands for the expression that it was last given. Each way through an `if` is followed
apart, but for one that is taken only for an example or for an argument on the command line.
"""

import ast
import copy
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from aocrun.adoption.trees.closed import bound_in
from aocrun.adoption.trees.reach import is_main_guard
from aocrun.adoption.trees.reads import LONGEST_PATH
from aocrun.adoption.trees.syntax import DEFINITIONS, PRINTS, calls_in, inside, name_of, strings_in
from aocrun.common.names import EXAMPLE

MOST_WAYS = 16
MOST_STEPS = 2000
MOST_NODES = 300  # of a value, which `n = n + n` in a loop would double each time
CHANGING_METHODS = ("append", "extend", "insert", "add", "update", "remove", "sort", "reverse")
CHANGED = "__changed__"  # stands for whatever was done to an object in place


class Value(NamedTuple):
    expression: ast.expr  # with no variable in it whose value is known
    line: int  # on which the variable got it


Values = dict[str, Value]  # a function's own variables are named like "main.text"
ATTRIBUTE = "."  # begins the name of a global's attribute, as in ".cfg.LIMIT"


class PartCall(NamedTuple):
    name: str
    line: int
    call: ast.Call
    values: Values


class MainCalls:
    """Holds the values that an import leaves, and the calls that the main block then makes."""

    def __init__(self, tree: ast.Module, parts: Collection[str], closed: Collection[str]) -> None:
        """The functions in `closed` are not entered."""
        self.parts = parts
        self.functions = {
            node.name: node
            for node in tree.body
            if isinstance(node, ast.FunctionDef) and node.name not in closed
        }
        self.scopes: list[tuple[str, set[str]]] = []
        self.steps_left = MOST_STEPS
        self.calls: list[PartCall] = []
        self.prints: list[PartCall] = []

        top_level = [step for step in tree.body if not is_main_guard(step)]
        self.on_import = next(iter(self.follow(top_level, [{}])), {})
        self.calls.clear()
        self.prints.clear()
        guards = [step for step in tree.body if isinstance(step, ast.If) and is_main_guard(step)]
        self.follow([step for guard in guards for step in guard.body], [self.on_import])

    def follow(self, steps: list[ast.stmt], ways: list[Values]) -> list[Values]:
        for step in steps:
            ways = [after for values in ways for after in self.take(step, values)][:MOST_WAYS]
        return ways

    def take(self, step: ast.stmt, values: Values) -> list[Values]:
        self.steps_left -= 1
        if isinstance(step, DEFINITIONS) or self.steps_left < 0:
            return [values]
        if isinstance(step, ast.If):
            self.make_calls(step.test, values)
            taken = outcome_of(self.resolved(step.test, values))
            branches = {True: [step.body], False: [step.orelse], None: [step.body, step.orelse]}
            return [way for branch in branches[taken] for way in self.follow(branch, [values])]
        if isinstance(step, ast.For):
            ways = [values]
            for item in items_of(self.resolved(step.iter, values)):
                ways = [self.bound(step.target, item, way) for way in ways]
                ways = self.follow(step.body, ways)
            return ways
        if isinstance(step, ast.With):
            for each in step.items:
                if each.optional_vars:
                    opened = self.resolved(each.context_expr, values)
                    values = self.bound(each.optional_vars, opened, values)
        if isinstance(step, (ast.With, ast.While, ast.Try)):
            rest = [*getattr(step, "orelse", ()), *getattr(step, "finalbody", ())]
            return self.follow([*step.body, *rest], [values])
        return [self.after_assignment(step, way) for way in self.make_calls(step, values)]

    def after_assignment(self, step: ast.stmt, values: Values) -> Values:
        match step:
            case ast.Assign(targets, value):
                value = self.resolved(value, values)
                for target in targets:
                    values = self.bound(target, value, values)
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self.bound(target, self.resolved(value, values), values)
            case ast.AugAssign(target, operator, value):
                value = self.resolved(ast.BinOp(target, operator, value), values)
                return self.bound(target, value, values)
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in CHANGING_METHODS:
                return self.bound(owner, changed(self.resolved(owner, values)), values)
        return values

    def bound(self, target: ast.expr, value: ast.expr, values: Values) -> Values:
        if isinstance(target, ast.Name):
            if len(inside(value)) > MOST_NODES:
                value = ast.Starred(ast.Constant(None), ast.Load())  # as for any unknown value
            if EXAMPLE.search(target.id) and not is_setting(value):
                value = ast.Name(target.id, ast.Load())  # its name says more than its text
            return {**values, self.key(target.id): Value(value, target.lineno)}
        if isinstance(target, (ast.Tuple, ast.List)):
            items = getattr(value, "elts", [])
            if len(items) != len(target.elts):
                items = [ast.Starred(value, ast.Load())] * len(target.elts)
            for inner, item in zip(target.elts, items, strict=True):
                values = self.bound(inner, item, values)
        if isinstance(target, ast.Attribute):
            return {**values, ATTRIBUTE + ast.unparse(target): Value(value, target.lineno)}
        if isinstance(target, ast.Subscript):
            return self.bound(target.value, changed(self.resolved(target.value, values)), values)
        return values

    def make_calls(self, node: ast.AST, values: Values) -> list[Values]:
        """Note the calls of parts, and enter the file's other functions."""
        ways = [values]
        for written in reversed(calls_in(node)):
            call = self.resolved(written, ways[0])
            assert isinstance(call, ast.Call)
            name = call.func.id if isinstance(call.func, ast.Name) else ""
            function = self.functions.get(name)
            if name in PRINTS:
                self.prints.append(PartCall(name, written.lineno, call, ways[0]))
            if name in self.parts:
                self.calls += [PartCall(name, written.lineno, call, way) for way in ways]
            elif function and not function.args.vararg and name not in dict(self.scopes):
                ways = [after for way in ways for after in self.enter(function, call, way)]
                ways = ways[:MOST_WAYS]
        return ways

    def enter(self, function: ast.FunctionDef, call: ast.Call, values: Values) -> list[Values]:
        given = {name: self.resolved(each, values) for name, each in defaults_of(function).items()}
        given |= arguments_of(call, function)
        self.scopes.append((function.name, bound_in(function)))
        own = {self.key(name): Value(each, function.lineno) for name, each in given.items()}
        ways = self.follow(function.body, [values | own])
        self.scopes.pop()
        return ways

    def key(self, name: str) -> str:
        function, own_names = self.scopes[-1] if self.scopes else ("", set())
        return f"{function}.{name}" if name in own_names else name

    def resolved(self, node: Any, values: Values) -> Any:
        """Return a copy of the node, with each known variable's value in its place."""
        if isinstance(node, list):
            return [self.resolved(item, values) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Name) and self.key(node.id) in values:
            return values[self.key(node.id)].expression
        node = copy.copy(node)
        for field, child in ast.iter_fields(node):
            setattr(node, field, self.resolved(child, values))
        return real_side(node) if isinstance(node, ast.IfExp) else node


def outcome_of(test: ast.expr) -> bool | None:
    """Return what a test gives in a plain run on the real input, if that is clear."""
    if isinstance(test, ast.Constant):
        return bool(test.value)
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = outcome_of(test.operand)
        return None if inner is None else not inner
    operator = test.ops[0] if isinstance(test, ast.Compare) else None
    if speaks_of_an_example(test):
        return isinstance(operator, (ast.NotIn, ast.NotEq))
    if isinstance(operator, (ast.Gt, ast.GtE)) and "argv" in map(name_of, inside(test)):
        return False
    return None


def real_side(choice: ast.IfExp) -> ast.expr:
    taken = outcome_of(choice.test)
    if taken is not None:
        return choice.body if taken else choice.orelse
    sides = [side for side in (choice.body, choice.orelse) if not speaks_of_an_example(side)]
    numbers = {side: side.value for side in sides if isinstance(side, ast.Constant)}
    sizes = {side: number for side, number in numbers.items() if isinstance(number, int)}
    if sizes:  # an example's is the smaller
        return max(sizes, key=sizes.__getitem__)
    return sides[0] if len(sides) == 1 else choice


def speaks_of_an_example(node: ast.AST) -> bool:
    nodes = inside(node)
    words = [*map(name_of, nodes), *(text[:LONGEST_PATH] for text in strings_in(nodes))]
    for each in nodes:
        if isinstance(each, ast.keyword) and getattr(each.value, "value", True):
            words.append(each.arg or "")  # as in `load(example=True)`
    return any(map(EXAMPLE.search, words))


def is_setting(value: ast.expr) -> bool:
    return isinstance(value, ast.Constant) and not isinstance(value.value, str)


def items_of(collection: ast.expr) -> Iterator[ast.expr]:
    if isinstance(collection, (ast.List, ast.Tuple)):
        yield from collection.elts
    else:
        yield ast.Starred(collection, ast.Load())


def changed(value: ast.expr) -> ast.expr:
    if name_of(value) == CHANGED:
        return value
    return ast.Call(ast.Name(CHANGED, ast.Load()), [value], [])


def defaults_of(function: ast.FunctionDef) -> dict[str, ast.expr]:
    taken = function.args
    positional = reversed([*taken.posonlyargs, *taken.args])
    pairs = [
        *zip(positional, reversed(taken.defaults), strict=False),
        *zip(taken.kwonlyargs, taken.kw_defaults, strict=True),
    ]
    return {parameter.arg: default for parameter, default in pairs if default}


def arguments_of(call: ast.Call, function: ast.FunctionDef) -> dict[str, ast.expr]:
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    given = dict(zip(names, call.args, strict=False))
    return given | {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
