"""Finds the tests in a module's main block that can run without the rest of that block.

Such a test names only what is settled: closed code, variables that are made from settled names,
and the functions that the parts hand their data to, which any example would run too. A statement
that is left out unsettles whatever it may have changed.
"""

import ast
import copy

from aocrun.adoption.trees.checks import Sources, only_asserts
from aocrun.adoption.trees.closed import ClosedCode, bound_in, free_names, is_unchanging
from aocrun.adoption.trees.reach import is_main_guard
from aocrun.adoption.trees.syntax import DEFINITIONS, inside, names_in
from aocrun.adoption.trees.usage import Usage
from aocrun.common.guards import Guards
from aocrun.common.programs import PART_BY_NAME
from aocrun.common.protocol import PARTS

IMPORTS = (ast.Import, ast.ImportFrom)


def tests_in_main_block(tree: ast.Module, up_to_part: int) -> list[tuple[int, int]]:
    """Return the line and column of each test, and of each statement that one of them needs."""
    guards = Guards(copy.deepcopy(tree), PART_BY_NAME)  # the tree is shared
    guards.make_assertions()
    block = MainBlock(Usage(guards.tree, PART_BY_NAME, guards))
    return [(step.lineno, step.col_offset) for step in block.steps_for(up_to_part)]


class MainBlock:
    """Follows a module from top to bottom, and keeps the block's statements that may run."""

    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.closed = ClosedCode(usage)
        self.sources = Sources(usage, answers={}, checks=[])
        self.definitions = {
            node.name: node for node in usage.tree.body if isinstance(node, DEFINITIONS)
        }
        self.used_by = {
            part: self.sources.with_functions({"parse", name})
            for name, part in PART_BY_NAME.items()
        }
        used = set().union(*self.used_by.values())
        self.takers = {name for name, node in self.definitions.items() if takes_data(node)} & used
        self.fixed = set(self.closed.fixed_names)
        self.variables: set[str] = set()
        self.constants: set[str] = set()  # those of them that no call can change
        self.runnable: list[ast.stmt] = []

        for statement in usage.tree.body:
            if isinstance(statement, ast.If) and is_main_guard(statement):
                for step in statement.body:
                    self.follow(step)
            else:
                self.note_variables(statement)

    def follow(self, step: ast.stmt) -> None:
        is_settled_test = only_asserts(step, self.usage) and self.are_settled(free_names(step))
        is_fixed = isinstance(step, (*IMPORTS, *DEFINITIONS)) and bound_by(step) <= self.fixed
        if is_settled_test or is_fixed or self.is_settled_assignment(step):
            self.runnable.append(step)
            self.note_variables(step)
        else:
            self.leave_out(step)

    def note_variables(self, statement: ast.stmt) -> None:
        names = bound_by(statement)
        is_settled = self.is_settled_assignment(statement)
        self.variables -= names
        self.constants -= names
        if is_settled:
            self.variables |= names
        if is_settled and is_unchanging(getattr(statement, "value", statement)):
            self.constants |= names

    def leave_out(self, step: ast.stmt) -> None:
        bound = bound_by(step)
        touched = (free_names(step) - self.fixed - self.constants) | bound
        if touched & (self.closed.shared_names | self.definitions.keys()):
            self.takers.clear()  # it may have prepared something for them
            touched |= self.sources.with_functions(touched) - self.constants
        self.variables -= touched
        if bound & self.fixed:  # and so would be missing
            self.fixed.clear()

    def is_settled_assignment(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or statement.value is None:
            return False
        changes_an_object = any(
            isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store)
            for node in inside(statement)
        )
        return not changes_an_object and self.are_settled(free_names(statement))

    def are_settled(self, names: set[str]) -> bool:
        """Say whether each name is settled, or is a function that uses only settled ones."""
        settled = self.fixed | self.variables | self.takers
        open_names = names - settled
        while open_names and open_names <= self.definitions.keys():
            settled |= open_names
            needs = [free_names(self.definitions[name]) for name in open_names]
            open_names = set().union(*needs) - settled
        return not open_names

    def steps_for(self, up_to_part: int) -> list[ast.stmt]:
        """Return the tests of the parts up to this one, with what they need, in their order."""
        steps: set[ast.stmt] = set()
        for index, test in enumerate(self.runnable):
            if not only_asserts(test, self.usage):
                continue
            needed = [test]
            names = self.sources.with_functions(names_in(test))
            for step in reversed(self.runnable[:index]):
                if bound_by(step) & names and not isinstance(step, ast.For):
                    needed.append(step)
                    names -= bound_by(step)
                    names |= self.sources.with_functions(names_in(step))
            if self.part_tested(needed) <= up_to_part:
                steps.update(needed)
        return [step for step in self.runnable if step in steps]

    def part_tested(self, steps: list[ast.stmt]) -> int:
        """Return the first part that uses all of the functions that a test is about."""
        names = self.sources.with_functions(set().union(*map(names_in, steps)))
        tested = names & (PART_BY_NAME.keys() & self.definitions.keys())
        tested = tested or names & self.definitions.keys()
        used: set[str] = set()
        for part in PARTS:
            used |= self.used_by[part]
            if tested <= used:
                return part
        return max(PARTS)


def takes_data(definition: ast.AST) -> bool:
    """Say whether it has a parameter. One that has none may fetch the input by itself."""
    return any(isinstance(node, ast.arg) for node in inside(definition))


def bound_by(statement: ast.stmt) -> set[str]:
    """Return the names that a statement binds in the scope where it stands."""
    imports = [node for node in inside(statement) if isinstance(node, ast.alias)]
    imported = {node.asname or node.name.partition(".")[0] for node in imports}
    return bound_in(ast.Module([statement], [])) | imported
