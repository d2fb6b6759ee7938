"""Puts the probes into a file's syntax tree. `probes.py` shows what each piece of code becomes.

A probe stands in the tree as a string, which is swapped for it among the compiled constants. So the
code gains no name and no scope, and every expression is still evaluated in its own frame.

These get no probe: a literal index or key; what `intent.py` finds to be meant; annotations and
patterns, which are not run as expressions; and a file that imports numba, which knows no probe.
"""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any

from aocrun.common.sightings import Spot
from aocrun.worker.probing import probes
from aocrun.worker.probing.intent import meant_by_the_code, name_called

PLACEHOLDER = "\0probe "
NOT_RUN = ("annotation", "returns", "type_params", "pattern")  # fields of a node
MAKERS = ("set", "frozenset", "dict")
SEARCHES = ("find", "rfind", "index", "rindex", "remove")
STRICT = {ast.Lt: "less", ast.Gt: "greater"}  # with the probe's method for each
ORDERINGS = (ast.Lt, ast.Gt, ast.LtE, ast.GtE)


def with_probes(tree: ast.Module, path: str, name: str) -> tuple[CodeType, list[probes.Probe]]:
    """Compile the file at `path` with probes, whose spots call it `name`, and return both."""
    rewriter = Rewriter(tree, name)
    if not imports_numba(tree):
        rewriter.visit(tree)
    code = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return with_constants(code, rewriter.probes), list(rewriter.probes.values())


def with_constants(code: CodeType, replacements: dict[str, probes.Probe]) -> CodeType:
    """Return the code with these strings replaced, also in the functions that it defines."""
    constants: list[Any] = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constants.append(with_constants(constant, replacements))
        elif isinstance(constant, str):
            constants.append(replacements.get(constant, constant))
        else:
            constants.append(constant)
    return code.replace(co_consts=tuple(constants))


class Rewriter(ast.NodeTransformer):
    """Each visit makes its probe before it visits the children, to quote them as they were."""

    def __init__(self, tree: ast.Module, name: str) -> None:
        self.name = name
        self.probes: dict[str, probes.Probe] = {}  # by placeholder
        self.meant = meant_by_the_code(tree)

    def new_probe(self, kind: type[probes.Probe], node: ast.expr | ast.stmt) -> ast.expr:
        """Make a probe for the node, and return the constant that stands for it."""
        placeholder = f"{PLACEHOLDER}{len(self.probes)}"
        spot = Spot(self.name, node.lineno, node.col_offset, ast.unparse(node))
        self.probes[placeholder] = kind(spot)
        return ast.copy_location(ast.Constant(placeholder), node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field, value in ast.iter_fields(node):
            if field in NOT_RUN:
                continue
            is_condition = field in ("test", "ifs", "guard") and not isinstance(node, ast.Assert)
            visit = self.condition if is_condition else self.visit
            if isinstance(value, ast.AST):
                setattr(node, field, visit(value))
            elif isinstance(value, list):
                value[:] = [visit(item) if isinstance(item, ast.AST) else item for item in value]
        return node

    def visit_TypeAlias(self, node: ast.AST) -> ast.AST:
        return node

    def condition(self, test: Any) -> Any:
        """Probe a test whose truth alone is used, and each side of its `and` or `or` apart."""
        if isinstance(test, ast.Constant):
            return test
        if isinstance(test, ast.BoolOp):
            test.values = [self.condition(operand) for operand in test.values]
            return test
        probe = self.new_probe(probes.Condition, test)
        choice = ast.IfExp(self.visit(test), call(probe, "held"), call(probe, "failed"))
        return ast.copy_location(choice, test)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        target = node.targets[0]
        if not isinstance(target, ast.Subscript) or node in self.meant:
            return self.generic_visit(node)
        if is_literal(target.slice) or has_slice(target):
            return self.generic_visit(node)
        probe = self.new_probe(probes.OverwrittenKey, node)
        self.generic_visit(node)
        target.value = call(probe, "watched", target.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.slice, ast.Slice):
            return self.sliced(node, node.slice)
        if is_literal(node.slice) or has_slice(node) or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        probe = self.new_probe(probes.NegativeIndex, node)
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            return call(probe, "item", node.value, node.slice)
        node.value = call(probe, "watched", node.value)
        return node

    def sliced(self, node: ast.Subscript, bounds: ast.Slice) -> ast.AST:
        probe = self.new_probe(probes.NegativeIndex, node)
        self.generic_visit(node)
        if bounds.lower and not is_literal(bounds.lower):
            bounds.lower = call(probe, "bound", bounds.lower)
        if bounds.upper and not is_literal(bounds.upper):
            bounds.upper = call(probe, "bound", bounds.upper)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        operators = [type(operator) for operator in node.ops]
        if STRICT.keys().isdisjoint(operators) or not set(operators).issubset(ORDERINGS):
            return self.generic_visit(node)
        probe = self.new_probe(probes.Tie, node)
        self.generic_visit(node)
        if len(operators) == 1:
            return call(probe, STRICT[operators[0]], node.left, node.comparators[0])
        node.left = call(probe, "link", node.left)
        node.comparators = [call(probe, "link", operand) for operand in node.comparators]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        watcher = watcher_of(node)
        if watcher is None or node in self.meant:
            return self.generic_visit(node)
        kind, method = watcher
        probe = self.new_probe(kind, node)
        self.generic_visit(node)
        node.func = call(probe, method, node.func)
        return node

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        if isinstance(node.elt, ast.Starred) or node in self.meant:
            return self.generic_visit(node)
        probe = self.new_probe(probes.DroppedDuplicate, node)
        self.generic_visit(node)
        node.elt = call(probe, "offer", node.elt)
        return call(probe, "end", call(probe, "begin"), node)

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        if getattr(node, "value", None) is None:  # {**table for ...}
            return self.generic_visit(node)
        probe = self.new_probe(probes.DroppedDuplicate, node)
        self.generic_visit(node)
        node.key = call(probe, "offer", node.key)
        return call(probe, "end", call(probe, "begin"), node)


def call(probe: ast.expr, method: str, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(probe, method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), probe)


def watcher_of(node: ast.Call) -> tuple[type[probes.Probe], str] | None:
    """Return the probe for a call, and the method of it that wraps the function."""
    if len(node.args) != 1 or node.keywords or isinstance(node.args[0], ast.Starred):
        return None
    if name_called(node) in MAKERS:
        return probes.DroppedDuplicate, "maker"
    if name_called(node) == "str":
        return probes.SeveralDigits, "speller"
    if method_called(node) == "add":
        return probes.DroppedDuplicate, "adder"
    if method_called(node) in SEARCHES:
        return probes.SeveralMatches, "searcher"
    return None


def method_called(node: ast.Call) -> str | None:
    return node.func.attr if isinstance(node.func, ast.Attribute) else None


def is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.operand, ast.Constant)
    return isinstance(node, ast.Constant)


def has_slice(node: ast.Subscript) -> bool:
    axes = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return any(isinstance(axis, ast.Slice) for axis in axes)


def imports_numba(tree: ast.Module) -> bool:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return any(module.partition(".")[0] == "numba" for module in modules)
