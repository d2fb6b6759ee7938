"""Finds the tests that a module's main block leads to, and what a run for them can leave out.

A test is an assertion about the module's own functions, a call that hands their value to an
assertion, a comparison of a part's value, or the start of doctest or unittest. Left out are the
prints of answers, the tests of a later part, and whatever follows the last test.

The doctests that the block does not start are run after it.
"""

import ast
from collections.abc import Iterator

from aocrun.adoption.trees.checks import Sources, holds_an_assertion, starts_tests
from aocrun.adoption.trees.closed import (
    ClosedCode,
    declared_in,
    free_names,
    name_bound_by,
    own_nodes,
)
from aocrun.adoption.trees.reach import Reach, is_main_guard
from aocrun.adoption.trees.reads import names_an_example, reads_in
from aocrun.adoption.trees.syntax import PRINTS, calls_in, inside, inside_all, name_of, names_in
from aocrun.adoption.trees.tried_values import TriedValues, is_a_test
from aocrun.adoption.trees.usage import Usage
from aocrun.common.file_tests import DOCTEST, UNSTARTED
from aocrun.common.programs import PART_BY_NAME, Check, TestsOnly


class MainBlock:
    """Holds the tests of the parts up to one."""

    def __init__(self, usage: Usage, reach: Reach, up_to_part: int) -> None:
        self.usage = usage
        self.reach = reach
        self.up_to_part = up_to_part
        self.sources = Sources(usage, answers={}, checks=[])
        self.definitions = self.sources.definitions
        self.of_parts = self.functions_behind({"parse", *PART_BY_NAME})
        self.refilled = variables_filled_later(usage.tree)
        self.computing = set(filter(self.only_computes, self.definitions))
        self.closed = ClosedCode(usage)
        self.fixed = self.closed.fixed_names | self.computing
        parameters = {node.arg for node in inside(usage.tree) if isinstance(node, ast.arg)}
        self.variables = names_in(usage.tree, ast.Store) | parameters
        self.later_names = self.functions_of_later_parts()

        guards = list(filter(is_main_guard, usage.tree.body))
        self.steps = [step for guard in guards for step in body(guard)]
        self.statements = self.led_to(self.steps)
        self.all_tests = set(filter(self.is_test, self.statements))
        self.later_tests = set(filter(self.is_of_a_later_part, self.all_tests))
        self.tests = self.all_tests - self.later_tests

        tried = TriedValues(usage)
        found = [each for each in tried.found if is_a_test(*each) and each[1][0] in guards]
        found = [(place, steps) for place, steps in found if place["parts"][-1] <= up_to_part]
        self.tried_values = [place for place, _ in found]
        self.comparing = {step for _, steps in found for step in steps}
        self.closed_tests = {steps[-1] for place, steps in found if place["is_closed"]}
        self.tests |= {steps[-1] for _, steps in found}

    def checks(self) -> list[Check]:
        return [
            {
                "line": test.lineno,
                "column": test.col_offset,
                "part": 0,
                "is_awaited": starts_a_runner(test) or self.is_on_example(test),
                "is_on_example": self.is_on_example(test),
                "shares_line": False,
            }
            for test in sorted(self.tests, key=place_of)
        ]

    def unstarted_checks(self, source: str) -> list[Check]:
        doctest = DOCTEST.search(source)
        if not doctest or "testmod" in source:
            return []
        return [
            {
                "line": source.count("\n", 0, doctest.start()) + 1,
                "column": UNSTARTED,
                "part": 0,
                "is_awaited": False,
                "is_on_example": False,
                "shares_line": False,
            }
        ]

    def tests_only(self) -> TestsOnly:
        prints = filter(self.prints_an_answer, self.statements)
        left_out = {*prints, *self.later_tests, *self.after_last_test(self.steps)}
        # A failure's traceback passes through a function such as `main`, whichever part it is of.
        later_names = [
            name for name in self.later_names if not self.leads_to_a_test(self.definitions[name])
        ]
        return {"left_out": sorted(map(place_of, left_out)), "later_names": sorted(later_names)}

    # What is run

    def functions_behind(self, names: set[str]) -> set[str]:
        return self.sources.with_functions(names) & self.definitions.keys()

    def led_to(self, steps: list[ast.stmt]) -> set[ast.stmt]:
        """Return the statements in the steps and in what they call, but for the parts' own work."""
        names = self.functions_behind(set().union(*map(names_in, steps))) - self.of_parts
        nodes = inside_all([*steps, *(self.definitions[name] for name in names)])
        return {node for node in nodes if isinstance(node, ast.stmt)}

    def is_test(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Assert):
            tested = self.tested_by(statement)
            is_comparison = isinstance(statement.test, ast.Compare)
            return bool(tested & self.of_parts or (is_comparison and tested & self.computing))
        if not isinstance(statement, ast.Expr) or not isinstance(statement.value, ast.Call):
            return starts_a_runner(statement)
        call = statement.value
        called = self.definitions.get(name_of(call))
        if called and holds_an_assertion(called) and name_of(call) not in self.of_parts:
            return any(names_in(argument) & self.of_parts for argument in call.args)
        return starts_a_runner(statement)

    def leads_to_a_test(self, step: ast.stmt) -> bool:
        return bool(self.led_to([step]) & self.tests)

    def prints_an_answer(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, ast.Expr) or name_of(statement.value) not in PRINTS:
            return False
        is_answer = bool(self.functions_behind(names_in(statement)) & self.of_parts)
        return is_answer and statement not in self.comparing and not self.leads_to_a_test(statement)

    def after_last_test(self, steps: list[ast.stmt]) -> list[ast.stmt]:
        """Return the steps after the last test, also in the `main` that the last one calls."""
        leading = list(filter(self.leads_to_a_test, steps))
        if not leading:
            return []
        last = leading[-1]
        rest = steps[steps.index(last) + 1 :]
        uses = [node for node in self.usage.nodes if isinstance(node, ast.Name)]
        for name in names_in(last) & self.definitions.keys():
            function = self.definitions[name]
            is_used_once = sum(use.id == name for use in uses) == 1
            is_called_plainly = isinstance(last, (ast.Expr, ast.Raise)) and last not in self.tests
            if is_used_once and is_called_plainly and isinstance(function, ast.FunctionDef):
                rest += self.after_last_test(function.body)
        return rest

    # What a test is about

    def tested_by(self, test: ast.stmt) -> set[str]:
        """Return the module's functions that a test rests on."""
        names = names_in(test)
        for step in self.bindings_above(test):
            if bound_by(step) & names:
                names = (names - bound_by(step)) | names_in(step)
        return self.functions_behind(names)

    def functions_of_later_parts(self) -> set[str]:
        """Return those that the wanted parts do not use, unless they only fetch or check data."""
        if self.up_to_part >= max(PART_BY_NAME.values()):
            return set()
        wanted = {name for name, part in PART_BY_NAME.items() if part <= self.up_to_part}
        used = self.functions_behind({"parse", *wanted})
        later = self.of_parts - used
        for name in self.computing - used:  # as for a part that is being written
            is_about_wanted = self.functions_behind({name}) & wanted
            if not is_about_wanted and not holds_an_assertion(self.definitions[name]):
                later.add(name)
        return {name for name in self.definitions if self.functions_behind({name}) & later}

    def is_of_a_later_part(self, test: ast.stmt) -> bool:
        tested = self.tested_by(test)
        return bool((tested & PART_BY_NAME.keys() or tested) & self.later_names)

    def only_computes(self, name: str) -> bool:
        """Return whether a function reads nothing, nor uses a variable that was read."""
        names = self.sources.with_functions({name})
        steps = [step for step in self.usage.tree.body if bound_by(step) & names]
        refilled = names & self.refilled
        steps += [
            step for step in self.usage.tree.body if refilled & set(map(name_of, inside(step)))
        ]
        return not reads_in(self.reach.reached([self.definitions[name], *steps])).anything

    def is_on_example(self, test: ast.stmt) -> bool:
        """Return whether all of a test's data is written in the code, or in an example's file."""
        if test in self.closed_tests:
            return True
        names = self.open_names(test, test)
        for step in self.bindings_above(test):
            if names & (self.changed_by(step) | self.refilled):
                return False
            if not bound_by(step) & names:
                continue
            if not isinstance(step, (ast.Assign, ast.AnnAssign, ast.With, ast.withitem)):
                return False
            names = (names - bound_by(step)) | self.open_names(step, test)
        return not names

    def changed_by(self, step: ast.AST) -> set[str]:
        """Return the variables whose objects a step may change, as `rows.append(line)` does."""
        changes = [
            node
            for node in inside(step)
            if isinstance(getattr(node, "ctx", None), ast.Store)
            or (isinstance(node, ast.Expr) and name_of(node.value) not in PRINTS)
        ]
        return set().union(*(names_in(node) for node in changes if node not in self.all_tests))

    def open_names(self, step: ast.AST, test: ast.stmt) -> set[str]:
        """Return the names by which something of the input may come into a step before a test."""
        names = free_names(step) - (self.fixed - self.closed.local_names(test))
        if isinstance(step, ast.With):
            names -= bound_by(step)
        nodes = inside(step)
        if any(isinstance(node, (ast.If, ast.IfExp, ast.Or)) for node in nodes):
            return names
        is_a_path = "__file__" in names and not reads_in(self.reach.reached([step])).anything
        if is_a_path or names_an_example(step):  # whichever function reads it
            return names & self.variables
        return names

    def bindings_above(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield what runs before a statement in the blocks around it, the nearest first."""
        while node in self.usage.parents:
            parent = self.usage.parents[node]
            for _, block in ast.iter_fields(parent):
                if isinstance(block, list) and node in block:
                    above = reversed(block[: block.index(node)])
                    yield from (step for step in above if not hasattr(step, "name"))
            if isinstance(parent, ast.With):
                yield from parent.items
            if isinstance(parent, ast.For):
                yield ast.Assign([parent.target], parent.iter)
            if isinstance(parent, ast.FunctionDef):
                yield parent.args
            node = parent


def body(block: ast.stmt) -> list[ast.stmt]:
    assert isinstance(block, ast.If)
    return block.body


def place_of(statement: ast.stmt) -> list[int]:
    return [statement.lineno, statement.col_offset]


def starts_a_runner(statement: ast.stmt) -> bool:
    is_simple = isinstance(statement, (ast.Expr, ast.Assign, ast.Assert, ast.Raise))
    return is_simple and any(map(starts_tests, calls_in(statement)))


def bound_by(step: ast.AST) -> set[str]:
    """Return the names that a step binds in the scope where it stands."""
    return set(filter(None, map(name_bound_by, own_nodes(ast.Module([step], [])))))  # type: ignore[list-item]


def variables_filled_later(tree: ast.Module) -> set[str]:
    """Return the globals that a function sets, or that start empty. The input may fill them."""
    steps = [node for node in own_nodes(tree) if isinstance(node, (ast.Assign, ast.AnnAssign))]
    empty = [step for step in steps if step.value and is_empty_container(step.value)]
    return declared_in(inside(tree)).union(*map(bound_by, empty))


def is_empty_container(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return name_of(node) == "defaultdict" or (isinstance(node.func, ast.Name) and not node.args)
    return getattr(node, "elts", None) == [] or getattr(node, "keys", None) == []
