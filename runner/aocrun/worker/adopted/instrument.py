"""Compiles an adopted file with hooks to the observer. Every line keeps its number."""

from __future__ import annotations

import ast
from types import CodeType

from aocrun.common.guards import Guards
from aocrun.common.programs import Outline, TriedValue
from aocrun.common.utf16 import is_utf16
from aocrun.worker.adopted.inputs import decode_as_saved
from aocrun.worker.solution import loader
from aocrun.worker.solution.handlers import watch_handlers
from aocrun.worker.solution.shown_errors import may_show_a_crash

OBSERVER = "__aoc__"  # its name among the file's globals, which planned calls use too
DESCRIPTORS = ("staticmethod", "classmethod", "property", "cached_property")
GUARD = f"""
try: pass
except AssertionError:
    if not {OBSERVER}.has_read_the_input(): raise
"""
SKIPPING = f"""
try: pass
except AssertionError: raise
except Exception:
    if not {OBSERVER}.own_tests.may_skip_failure(): raise
"""
DECLARATIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)


def instrumented_code(
    source: bytes, outline: Outline, left_out: list[list[int]], *, is_real: bool
) -> CodeType:
    """Return the file's code, with each part wrapped and each self-test unable to end the run."""
    path = outline["path"]
    text = decode_as_saved(source) if is_utf16(source) else source
    may_hide_a_crash = may_show_a_crash(text)
    passed_over = [] if is_real else outline["lines"]["expectations"]
    has_hooks = outline["calling"]["functions"] or outline["lines"]["checks"]
    if not (has_hooks or may_hide_a_crash or passed_over):
        return loader.compile_source(text, path)
    tree = ast.parse(text, path)
    if may_hide_a_crash:
        watch_handlers(tree, outline["calling"]["functions"], f"{OBSERVER}.hear_shown_error")
    if outline["calling"]["functions"]:
        watch_guards(tree, outline)
    if outline["lines"]["tried_values"]:
        Trying(outline["lines"]["tried_values"]).visit(tree)
    if left_out:
        LeavingOut(left_out).visit(tree)
    add_hooks(tree.body, outline)
    if passed_over:
        PassingOver(passed_over).visit(tree)
    if not is_real:  # so whatever it goes on to write is undone
        awaited = [check["line"] for check in outline["lines"]["checks"] if check["is_awaited"]]
        clear_way_to(awaited, tree.body)
    return loader.compile_source(tree, path)


class Trying(ast.NodeTransformer):
    """Hands the observer the values that are compared or printed at the places."""

    def __init__(self, places: list[TriedValue]) -> None:
        self.kinds = {tuple(place["span"]): place["kind"] for place in places}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, ast.expr) or plain_name(node) == OBSERVER:
            return node
        span = span_of(node)
        kind = self.kinds.get(tuple(span))
        if kind == "print" and isinstance(node, (ast.Name, ast.Call, ast.Subscript, ast.NamedExpr)):
            call = hook(f"tried.show({span})", node)
            values: list[ast.expr] = [node]
        elif kind and isinstance(node, ast.Compare):
            call = hook(f"tried.compare({span}, {isinstance(node.ops[0], ast.Eq)})", node)
            values = [node.left, *node.comparators]
        elif kind == "helper" and isinstance(node, ast.Call):
            node.args = [handed(node, argument) for argument in node.args]
            for keyword in node.keywords:
                keyword.value = handed(node, keyword.value)
            call = hook(f"tried.judge_helper({span})", node)
            values = [node]
        else:
            return node
        assert isinstance(call, ast.Call)
        call.args += values
        return call


def span_of(node: ast.expr) -> list[int]:
    return [node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0]


def handed(call: ast.Call, argument: ast.expr) -> ast.expr:
    """Return `hand(argument)`. The file still calls its helper itself, which may look at that."""
    return hook_around(f"tried.hand({span_of(argument)}, {ast.unparse(call.func)})", argument)


class LeavingOut(ast.NodeTransformer):
    """Puts `pass` for the statement at each of the places."""

    def __init__(self, places: list[list[int]]) -> None:
        self.places = places

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.stmt) and [node.lineno, node.col_offset] in self.places:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)


class PassingOver(ast.NodeTransformer):
    """Lets the run go on where an assertion at one of the places fails, once the input is read."""

    def __init__(self, places: list[list[int]]) -> None:
        self.places = places

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr):
            return node
        self.generic_visit(node)
        if not isinstance(node, (ast.Assert, ast.Expr, ast.For)):
            return node
        if [node.lineno, node.col_offset] not in self.places:
            return node
        return within(GUARD, node)


def clear_way_to(lines: list[int], body: list[ast.stmt]) -> None:
    """Let each statement that stands above a test on one of the lines be skipped if it fails."""
    is_above_a_test = False
    for index, node in reversed(list(enumerate(body))):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if any(node.lineno <= line <= (node.end_lineno or 0) for line in lines):
            is_above_a_test = is_above_a_test or not isinstance(node, DECLARATIONS)
            if isinstance(node, (ast.If, ast.With, ast.FunctionDef)):
                clear_way_to(lines, node.body)
        elif is_above_a_test and not is_docstring and not isinstance(node, DECLARATIONS):
            body[index] = within(SKIPPING, node)


def within(template: str, node: ast.stmt) -> ast.Try:
    """Return the template's `try` around the statement."""
    [guard] = ast.parse(template).body
    assert isinstance(guard, ast.Try)
    for inner in ast.walk(guard):
        ast.copy_location(inner, node)
    guard.body = [node]
    return guard


def add_hooks(body: list[ast.stmt], outline: Outline) -> None:
    """Change these statements in place, and those nested in them outside the parts."""
    part_names = outline["calling"]["functions"]
    checks = [(check["line"], check["column"]) for check in outline["lines"]["checks"]]
    for index, node in enumerate(body):
        if isinstance(node, ast.FunctionDef) and node.name in part_names:
            watch_definition(node)
        elif isinstance(node, ast.Assign) and assigned_name(node) in part_names:
            watch_assignment(node)
        else:
            add_hooks(getattr(node, "body", []), outline)
            add_hooks(getattr(node, "orelse", []), outline)
        if (node.lineno, node.col_offset) in checks:
            body[index] = as_self_test(node, checks.index((node.lineno, node.col_offset)))


def watch_guards(tree: ast.Module, outline: Outline) -> None:
    """Make each guard an assertion, and turn each trial `part(x)` into `on_trial(part, x)`."""
    guards = Guards(tree, outline["calling"]["functions"])
    guards.make_assertions()
    for call in guards.trials:
        call.args.insert(0, call.func)
        call.func = hook("on_trial", call)


def watch_definition(node: ast.FunctionDef) -> None:
    """Add `@watch(name)`, below any decorator that makes something else of a function."""
    for index, decorator in enumerate(node.decorator_list):
        if isinstance(decorator, ast.Call):  # it may be handed an example
            lend = f"lend_to({node.name!r}, {decorator.lineno})"
            node.decorator_list[index] = hook_around(lend, decorator)
    descriptors = sum(plain_name(decorator) in DESCRIPTORS for decorator in node.decorator_list)
    node.decorator_list.insert(descriptors, hook(f"watch({node.name!r})", node))


def watch_assignment(node: ast.Assign) -> None:
    """Turn `name = value` into `name = watch(name)(value)`."""
    watch = hook(f"watch({assigned_name(node)!r})", node)
    node.value = ast.copy_location(ast.Call(watch, [node.value], []), node)


def as_self_test(node: ast.stmt, number: int) -> ast.With:
    """Return the statement inside `with self_test(number):`."""
    context = ast.withitem(hook(f"self_test({number})", node), None)
    return ast.copy_location(ast.With([context], [node]), node)


def hook(call: str, where: ast.AST) -> ast.expr:
    """Return a call of one of the observer's methods, placed on the line of `where`."""
    expression = ast.parse(f"{OBSERVER}.{call}", mode="eval").body
    for node in ast.walk(expression):
        ast.copy_location(node, where)
    return expression


def hook_around(call: str, value: ast.expr) -> ast.expr:
    """Return such a call, with the value as one more argument."""
    made = hook(call, value)
    assert isinstance(made, ast.Call)
    made.args.append(value)
    return made


def assigned_name(node: ast.Assign) -> str:
    return plain_name(node.targets[0])


def plain_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else ""
