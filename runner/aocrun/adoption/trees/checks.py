"""Finds the statements with which a file checks itself, and the part that each is about.

A check is about the latest part that it names. If it names none, it is about a later part if it
uses something that only this part's answer rests on.
"""

import ast
from collections.abc import Iterator

from aocrun.adoption.trees.closed import ClosedCode
from aocrun.adoption.trees.self_tests import names_a_part
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    calls_in,
    inside,
    name_of,
    names_in,
    owner_of,
    prints,
)
from aocrun.adoption.trees.usage import Usage, functions_named
from aocrun.adoption.trees.verdicts import Verdicts
from aocrun.common.programs import Check


def find_checks(
    usage: Usage,
    answers: dict[int, ast.expr],
    shown: list[ast.expr],
    tried: dict[ast.stmt, int],
    *,
    reads_anything: bool,
) -> list[Check]:
    """Return the file's checks.

    `answers` has the last call or print of each part. `shown` has those, or else the last print.
    `tried` has the statements that compare an example's value, each with its part.
    """
    statements = [node for node in usage.nodes if isinstance(node, ast.stmt)]
    statements = [node for node in statements if is_check(node, usage, shown)]
    verdicts = Verdicts(usage, shown)
    # Where it holds another check, that one knows better what it is about.
    giving = [node for node in verdicts.statements() if set(inside(node)).isdisjoint(statements)]
    statements += giving
    statements += [node for node in tried if node not in statements]
    if not statements:
        return []
    sources = Sources(usage, answers, statements)
    closed = ClosedCode(usage)
    on_examples = [node for node in statements if node in usage.test_nodes or closed.holds(node)]
    on_examples += [node for node in giving if not verdicts.rests_on_input(node)]
    on_examples += tried
    return [
        {
            "line": statement.lineno,
            "column": statement.col_offset,
            "part": tried.get(statement) or sources.part_checked_by(statement),
            "is_awaited": sources.may_follow_an_answer(statement),
            "is_on_example": reads_anything and statement in on_examples,
            "shares_line": statement.lineno in usage.mixed_lines,
        }
        for statement in statements
    ]


def is_check(statement: ast.stmt, usage: Usage, shown: list[ast.expr]) -> bool:
    """Return whether it is a self-test, or asserts something of an answer or after one."""
    is_expression = isinstance(statement, ast.Expr)
    if is_expression and (statement in usage.tests or any(map(starts_tests, calls_in(statement)))):
        return True
    if isinstance(statement, ast.Assert) and (
        statement in usage.test_nodes or asserts_an_answer(statement, usage)
    ):
        return True
    if not any(is_further_down(statement, answer, usage) for answer in shown):
        return False
    return only_asserts(statement, usage) and usage.runs_once(statement)


def only_asserts(statement: ast.stmt, usage: Usage) -> bool:
    """Return whether it is an assertion, a loop of them, or calls a function that ends in one."""
    if isinstance(statement, ast.For):
        return all(isinstance(inner, ast.Assert) for inner in statement.body)
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        for function in functions_named(usage.tree, [name_of(statement.value)]):
            nodes = inside(function)
            does_more = prints(nodes) or any(use in nodes for use in usage.real_uses)
            return isinstance(function.body[-1], ast.Assert) and not does_more
    return isinstance(statement, ast.Assert)


def starts_tests(call: ast.Call) -> bool:
    """Return whether it is `doctest.testmod()` or `unittest.main()`."""
    if name_of(call) == "main":
        return name_of(owner_of(call)) == "unittest"
    return name_of(call) == "testmod"


def asserts_an_answer(assertion: ast.Assert, usage: Usage) -> bool:
    """Return whether it compares a part's result, or is like `assert total == 1234` in no loop."""
    test = assertion.test
    if not isinstance(test, ast.Compare):
        return False
    if names_a_part(test, usage.part_by_name):
        return True
    if not isinstance(test.left, ast.Name) or not isinstance(test.ops[0], ast.Eq):
        return False
    expected = getattr(test.comparators[0], "value", None)
    is_like_an_answer = isinstance(expected, (int, str)) and len(str(expected)) > 1
    is_a_result = test.left.id in usage.results
    return (is_like_an_answer or is_a_result) and usage.runs_once(assertion)


class Sources:
    """Knows the variables and the functions that each part's answer rests on."""

    def __init__(self, usage: Usage, answers: dict[int, ast.expr], checks: list[ast.stmt]) -> None:
        self.usage = usage
        self.answers = answers
        self.checks = set(checks)
        nodes = inside(usage.tree)
        self.definitions = {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}
        self.own_names = names_in(usage.tree, ast.Store) | self.definitions.keys()
        self.used_names = {name_of(node) for node in nodes}
        self.by_part = {part: self.behind(node, in_full=True) for part, node in answers.items()}

    def part_checked_by(self, check: ast.stmt) -> int:
        """Return the part that a check is about, or 0 if nothing shows that."""
        part_by_name = self.usage.part_by_name
        named = [part_by_name.get(name_of(node), 0) for node in inside(check)]
        if any(named):
            return max(named)
        names = self.behind(check, in_full=False)
        scope = scope_of(check, self.usage)
        if isinstance(scope, DEFINITIONS) and check not in self.usage.test_nodes:
            names.add(scope.name)  # it guards that function's own work
        parts = [part_by_name.get(name, 0) for name in names]
        parts += [part + 1 for part in self.answers if names & self.only_after(part, check)]
        return max(parts, default=0)

    def only_after(self, part: int, check: ast.stmt) -> set[str]:
        """Return the names that belong to the part after this one, where the check stands."""
        answer = self.answers[part]
        earlier = self.by_part[part]
        if part + 1 not in self.by_part:  # it is being written, and shows no answer yet
            return {
                name
                for name, definition in self.definitions.items()
                if definition.lineno > answer.lineno and not holds_an_assertion(definition)
            } - earlier
        between = [step for step in self.steps_before(check) if step.lineno > answer.lineno]
        assigned_anew = {name for step in between for name in names_in(step, ast.Store)}
        return self.by_part[part + 1] - (earlier - assigned_anew)

    def may_follow_an_answer(self, check: ast.stmt) -> bool:
        """Return whether a run can still get to the check once it has its first answer."""
        if not self.answers:
            return True
        first = min(self.answers)
        answer = self.answers[first]
        scope = scope_of(check, self.usage)
        if scope is scope_of(answer, self.usage):
            return is_further_down(check, answer, self.usage) or answer in inside(check)
        if isinstance(scope, DEFINITIONS):
            return scope.name in self.used_names and scope.name not in self.by_part[first]
        return True

    def behind(self, node: ast.expr | ast.stmt, *, in_full: bool) -> set[str]:
        """Return the file's own names that a node rests on, through assignments and functions.

        `in_full` adds those of each other statement above it, since a loop may change anything.
        """
        around = self.usage.parents[node]
        names = self.with_functions(names_in(around if isinstance(around, ast.Call) else node))
        for step in self.steps_before(node):
            assigned = names_in(step, ast.Store) if isinstance(step, ast.Assign) else set()
            if assigned & names or (in_full and not assigned):
                names = self.with_functions(names | names_in(step))
        return names & self.own_names

    def with_functions(self, names: set[str]) -> set[str]:
        """Return the names, and those that their functions take from outside themselves."""
        found = set(names)
        to_read = list(names & self.definitions.keys())
        while to_read:
            definition = self.definitions[to_read.pop()]
            parameters = {node.arg for node in inside(definition) if isinstance(node, ast.arg)}
            new = names_in(definition) - names_in(definition, ast.Store) - parameters - found
            found |= new
            to_read += new & self.definitions.keys()
        return found

    def steps_before(self, node: ast.AST) -> Iterator[ast.stmt]:
        """Yield the statements of work in the blocks that lead to a node, the nearest first."""
        while node in self.usage.parents:
            parent = self.usage.parents[node]
            for _, block in ast.iter_fields(parent):
                if isinstance(node, ast.stmt) and isinstance(block, list) and node in block:
                    yield from filter(self.is_work, reversed(block[: block.index(node)]))
            node = parent

    def is_work(self, statement: ast.stmt) -> bool:
        return not isinstance(statement, DEFINITIONS) and statement not in self.checks


def holds_an_assertion(definition: ast.AST) -> bool:
    return any(isinstance(node, ast.Assert) for node in inside(definition))


def is_further_down(statement: ast.stmt, answer: ast.expr, usage: Usage) -> bool:
    """Return whether it stands after the answer, in the same function or at the top level."""
    if (statement.lineno, statement.col_offset) < (answer.lineno, answer.col_offset):
        return False
    return scope_of(statement, usage) in (scope_of(answer, usage), usage.tree)


def scope_of(node: ast.AST, usage: Usage) -> ast.AST:
    """Return the innermost function or class around a node, or else the whole file."""
    node = usage.parents[node]
    while node in usage.parents and not isinstance(node, DEFINITIONS):
        node = usage.parents[node]
    return node
