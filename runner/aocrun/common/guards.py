"""Finds the self-tests that an adopted file writes with `if`, and turns its guards into assertions.

A guard ends the file where a part's value differs from another, as in `if part1(x) != 9: exit()`.
A trial is a call of a part that a guard compares, or that any `if` or print compares
with a literal.
The runner and the worker both read a file so, and thus agree on the places of its tests.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Container, Iterator

EXITS = ("exit", "quit", "_exit")
COMPLAINT = re.compile(r"(?i)fail|wrong|expect|mismatch|should|!=")
NOT_FOUND = (0, -1, "")  # as in `if best != -1: print(best); exit()`
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
STEERING = (ast.For, ast.While, ast.Try)  # there a guard may end a search, or be caught


class Guards:
    """Holds the trials and the guards of a tree."""

    def __init__(self, tree: ast.Module, part_names: Container[str]) -> None:
        self.tree = tree
        self.part_names = part_names
        self.results: set[str] = set()  # the variables that are set to a part's value
        self.trials: list[ast.Call] = []
        self.replacements: dict[ast.AST, list[ast.stmt]] = {}
        self.search(tree, in_main=False, may_steer=False)
        self.read_returned_codes()

    def read_returned_codes(self) -> None:
        """Take a `return 1` for the exit that it is under `sys.exit(main())`."""
        names = {name for name in called_for_exit_codes(self.tree) if name not in self.part_names}
        for function in self.tree.body:
            if not isinstance(function, ast.FunctionDef) or function.name not in names:
                continue
            for node in returns_in(function):
                if node.value and is_a_verdict(node.value):
                    self.replacements[node] = [as_exit(node, node.value)]

    def search(self, node: ast.AST, *, in_main: bool, may_steer: bool) -> None:
        if isinstance(node, FUNCTIONS):
            if node.name in self.part_names or (node.decorator_list and node.name != "main"):
                return  # a part's calls are its own work, and numba could not compile a hook
            in_main = node.name == "main"
        if isinstance(node, ast.Assign) and name_called(node.value) in self.part_names:
            self.results |= {name.id for name in node.targets if isinstance(name, ast.Name)}
        if isinstance(node, ast.If):
            self.read_if(node, in_main=in_main, may_steer=may_steer)
        if isinstance(node, ast.Expr) and name_called(node.value) == "print":
            self.trials += self.compared_with_literals(node)
        may_steer = may_steer or isinstance(node, STEERING)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                self.search(child, in_main=in_main, may_steer=may_steer)

    def read_if(self, node: ast.If, *, in_main: bool, may_steer: bool) -> None:
        replacement = self.as_assertions(node, in_main=in_main)
        if not replacement:
            self.trials += self.compared_with_literals(node.test)
            return
        if not may_steer:
            self.replacements[node] = replacement
        self.trials += [
            call for each in comparisons_in(node.test) for call in self.parts_compared(each)
        ]

    def compared_with_literals(self, node: ast.AST) -> list[ast.Call]:
        comparisons = [
            each for each in comparisons_in(node) if any(map(is_literal, operands(each)))
        ]
        return [call for each in comparisons for call in self.parts_compared(each)]

    def as_assertions(self, node: ast.If, *, in_main: bool) -> list[ast.stmt]:
        """Return the statements that say what a guard does, and none for any other `if`."""
        if self.only_gives_up(node.orelse, in_main=in_main):
            assertions = self.assertions_for(node.test, outcome=True)
            if assertions:
                return [*assertions, *node.body]
        if self.only_gives_up(node.body, in_main=in_main):
            assertions = self.assertions_for(node.test, outcome=False)
            if assertions:
                return [*assertions, *node.orelse]
        return []

    def assertions_for(self, test: ast.expr, *, outcome: bool) -> list[ast.stmt]:
        """Return assertions that the test has this outcome, if it rests on parts' values alone."""
        assertions: list[ast.stmt] = []
        for equality in equalities_in(test, outcome):
            if equality is None or not self.is_of_a_part(equality):
                return []
            assertions.append(assertion(equality))
        return assertions

    def is_of_a_part(self, comparison: ast.Compare) -> bool:
        names = {operand.id for operand in operands(comparison) if isinstance(operand, ast.Name)}
        values = [ast.literal_eval(each) for each in operands(comparison) if is_literal(each)]
        is_expected = names & self.results and any(value not in NOT_FOUND for value in values)
        return bool(is_expected or self.parts_compared(comparison))

    def parts_compared(self, comparison: ast.Compare) -> list[ast.Call]:
        calls = [operand for operand in operands(comparison) if isinstance(operand, ast.Call)]
        return [call for call in calls if name_called(call) in self.part_names]

    def only_gives_up(self, block: list[ast.stmt], *, in_main: bool) -> bool:
        """Tell whether a block ends the file, and at most says why."""
        if not block:
            return False
        *messages, last = block
        if not all(isinstance(message, ast.Expr) for message in messages):
            return False
        if isinstance(last, ast.Expr):
            return name_called(last.value) in EXITS
        return isinstance(last, ast.Raise) or (in_main and isinstance(last, ast.Return))

    def make_assertions(self) -> None:
        """Replace each guard in the tree itself."""
        if not self.replacements:
            return
        for node in list(ast.walk(self.tree)):
            for field in ("body", "orelse"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    block[:] = self.replaced(block)

    def replaced(self, block: list[ast.stmt]) -> list[ast.stmt]:
        statements = []
        for statement in block:
            replacement = self.replacements.get(statement)
            statements += self.replaced(replacement) if replacement else [statement]
        return statements


def called_for_exit_codes(tree: ast.Module) -> Iterator[str]:
    """Yield the `main` of each `sys.exit(main())` at the top level, or in a block there."""
    top_level = [node for node in tree.body if not isinstance(node, FUNCTIONS)]
    steps = [step for node in top_level for step in [node, *getattr(node, "body", [])]]
    for step in steps:
        value = step.exc if isinstance(step, ast.Raise) else getattr(step, "value", None)
        if value and (code := exit_code_of(value)):
            yield name_called(code)


def exit_code_of(node: ast.AST) -> ast.expr | None:
    """Return the code of a call such as `sys.exit(x)`, unless it is plainly a success."""
    if not isinstance(node, ast.Call) or name_called(node) not in (*EXITS, "SystemExit"):
        return None
    code = node.args[0] if node.args else None
    return None if isinstance(code, ast.Constant) and not code.value else code


def is_a_verdict(code: ast.expr) -> bool:
    """Tell whether an exit code says "failed", and is no answer, as `exit(total)` may be."""
    if isinstance(code, ast.IfExp):
        return is_a_verdict(code.body) or is_a_verdict(code.orelse)
    if isinstance(code, ast.Call):
        is_pytest = ast.unparse(code.func) == "pytest.main"
        return is_pytest or (name_called(code) == "int" and any(map(is_a_verdict, code.args)))
    if isinstance(code, ast.JoinedStr):
        text = " ".join(str(n.value) for n in code.values if isinstance(n, ast.Constant))
        return bool(COMPLAINT.search(text))
    if isinstance(code, ast.Constant):
        return bool(code.value)
    if isinstance(code, ast.UnaryOp):
        return isinstance(code.op, ast.Not) or is_a_verdict(code.operand)
    return isinstance(code, ast.Compare)


def returns_in(node: ast.AST) -> Iterator[ast.Return]:
    """Yield a function's own `return` statements, but for those that a `try` may catch."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif isinstance(child, ast.stmt) and not isinstance(child, (*FUNCTIONS, ast.Try)):
            yield from returns_in(child)


def as_exit(place: ast.stmt, code: ast.expr) -> ast.Raise:
    name = ast.copy_location(ast.Name("SystemExit", ast.Load()), place)
    call = ast.copy_location(ast.Call(name, [code], []), place)
    return ast.copy_location(ast.Raise(call, None), place)


def equalities_in(test: ast.expr, outcome: bool) -> Iterator[ast.Compare | None]:
    """Yield the equalities that give a test this outcome, and None for any other condition."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        yield from equalities_in(test.operand, not outcome)
    elif isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And if outcome else ast.Or):
        for value in test.values:
            yield from equalities_in(value, outcome)
    elif isinstance(test, ast.Compare) and len(test.ops) == 1:
        is_equality = isinstance(test.ops[0], ast.Eq if outcome else ast.NotEq)
        equality = ast.Compare(test.left, [ast.Eq()], test.comparators)
        yield ast.copy_location(equality, test) if is_equality else None
    else:
        yield None


def assertion(equality: ast.Compare) -> ast.Assert:
    return ast.copy_location(ast.Assert(equality, None), equality)


def comparisons_in(node: ast.AST) -> list[ast.Compare]:
    return [inner for inner in ast.walk(node) if isinstance(inner, ast.Compare)]


def operands(comparison: ast.Compare) -> list[ast.expr]:
    return [comparison.left, *comparison.comparators]


def name_called(node: ast.expr) -> str:
    """Return the `a` of `a()` or `b.a()`, and an empty string for any other node."""
    function = getattr(node, "func", None)
    return getattr(function, "id", "") or getattr(function, "attr", "")


def is_literal(node: ast.expr) -> bool:
    """Tell whether a value is written out, and could be an answer."""
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return value is not None and not isinstance(value, bool)
