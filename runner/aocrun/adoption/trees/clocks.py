"""Finds the prints that show what the code has computed from the clock, which is no answer."""

import ast
import re
from collections import Counter, defaultdict

from aocrun.adoption.trees.shown_values import is_computed, pieces_of
from aocrun.adoption.trees.syntax import inside, name_of, owner_of

CLOCK_MODULES = ("time", "timeit", "datetime")
CLOCK = re.compile(
    r"(time|perf_counter|process_time|thread_time|monotonic)(_ns)?"
    r"|clock|default_timer|timeit|now|utcnow"
)
CONVERSIONS = ("round", "int", "float", "abs", "str", "format")
MEASURES = ("total_seconds", "timestamp", "seconds", "microseconds")  # of a date or a duration


class Clocks:
    """Knows the names by which one file reads the clock, and the variables that hold a time."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = inside(tree)
        self.imported = imported_names(nodes)
        self.variables: set[str] = set()
        if self.imported:
            self.find_variables(nodes)

    def find_variables(self, nodes: list[ast.AST]) -> None:
        """Note each variable that is never bound to anything but a time."""
        bindings: Counter[str] = Counter()
        values = defaultdict(list)
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                bindings[node.id] += 1
            elif isinstance(node, ast.arg):
                bindings[node.arg] += 1
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                values[node.targets[0].id].append(node.value)

        assigned = [name for name in values if len(values[name]) == bindings[name]]
        while True:  # one variable may be computed from another
            found = {name for name in assigned if all(map(self.is_a_time, values[name]))}
            if found == self.variables:
                return
            self.variables = found

    def is_a_time(self, node: ast.AST | None) -> bool:
        """Return whether the value is a reading of the clock, or is calculated from one."""
        if isinstance(node, ast.Name):
            return node.id in self.variables
        if isinstance(node, ast.BinOp):
            return any(map(self.is_a_time, operands(node)))
        if isinstance(node, ast.Attribute):
            return node.attr in MEASURES and self.is_a_time(node.value)
        if not isinstance(node, ast.Call):
            return False
        if isinstance(node.func, ast.Name) and node.func.id in CONVERSIONS:
            return any(map(self.is_a_time, node.args[:1]))
        return self.reads_the_clock(node) or self.is_a_time(node.func)

    def reads_the_clock(self, call: ast.Call) -> bool:
        name = name_of(call)
        owner = owner_of(call)
        if owner is None:
            return CLOCK.fullmatch(self.imported.get(name, "")) is not None
        return name_of(owner) in self.imported and CLOCK.fullmatch(name) is not None

    def times_shown(self, call: ast.Call) -> list[bool]:
        """Return, for each value that the print computes, whether it is a time."""
        if not self.imported:
            return []
        return [self.is_a_time(piece) for piece in pieces_of(call) if is_computed(piece)]

    def shows_only_times(self, call: ast.Call) -> bool:
        return set(self.times_shown(call)) == {True}

    def ends_in_a_time(self, call: ast.Call) -> bool:
        return self.times_shown(call)[-1:] == [True]


def imported_names(nodes: list[ast.AST]) -> dict[str, str]:
    """Return what the file imports of the clock's modules, by the name that it gives to each."""
    aliases: list[ast.alias] = []
    for node in nodes:
        if isinstance(node, ast.Import):
            aliases += [alias for alias in node.names if alias.name in CLOCK_MODULES]
        elif isinstance(node, ast.ImportFrom) and node.module in CLOCK_MODULES:
            aliases += node.names
    names = {alias.asname or alias.name: alias.name for alias in aliases}
    if "*" in names:
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        for name in {"time", "perf_counter", "process_time", "datetime"} - defined:
            names[name] = name
    return names


def operands(operation: ast.BinOp) -> list[ast.expr]:
    """Return what a chain such as `a + b - c` works on. A long one is too deep for recursion."""
    found = []
    node: ast.expr = operation
    while isinstance(node, ast.BinOp):
        found.append(node.right)
        node = node.left
    return [node, *found]
