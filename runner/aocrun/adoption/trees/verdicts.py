"""Finds the statements that give a test's verdict by an exit code or a print, and raise no error.

A run of part 1 has to get to them, as it has to get to an assertion.
"""

import ast
import builtins
from functools import cached_property

from aocrun.adoption.trees.reach import is_main_guard
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    PRINTS,
    calls_in,
    inside,
    inside_all,
    name_of,
    names_in,
    owner_of,
    parameters,
    strings_in,
)
from aocrun.adoption.trees.usage import Usage, functions_named
from aocrun.common.failure_words import failures_in
from aocrun.common.guards import exit_code_of, is_a_verdict
from aocrun.common.names import DATA_FILE, labels_in

READING = ("open", "input", "read", "read_text", "readlines")
LOOPS = (ast.For, ast.While)


class Verdicts:
    """Judges the statements of a file whose answers are the nodes in `shown`."""

    def __init__(self, usage: Usage, shown: list[ast.expr]) -> None:
        self.usage = usage
        self.shown = shown
        self.definitions = {n.name: n for n in usage.nodes if isinstance(n, DEFINITIONS)}

    def statements(self) -> list[ast.stmt]:
        """Return those that give a verdict."""
        return list(filter(self.gives_one, self.steps))

    @cached_property
    def steps(self) -> list[ast.stmt]:
        found = [node for node in self.usage.nodes if isinstance(node, ast.stmt)]
        return sorted(filter(self.is_always_run, found), key=lambda step: step.lineno)

    def is_always_run(self, statement: ast.stmt) -> bool:
        """Tell whether it is a step of the top level, the main block or the answers' function."""
        if isinstance(statement, DEFINITIONS) or is_main_guard(statement):
            return False
        parent = self.usage.parents[statement]
        if isinstance(parent, ast.FunctionDef):
            return any(node in inside(parent) for node in self.answers)
        is_plain_block = isinstance(parent, ast.With) or is_main_guard(parent)
        return is_plain_block or isinstance(parent, ast.Module)

    def gives_one(self, statement: ast.stmt) -> bool:
        nodes = self.reached_by(statement)
        codes = [code for code in map(exit_code_of, nodes) if code]
        reports = any(map(prints_failure, nodes))
        hands_over = any(map(self.hands_a_part_over, calls_in(statement)))
        if not (codes or reports or hands_over) or any(node in nodes for node in self.answers):
            return False
        follows_an_answer = any(node.lineno <= statement.lineno for node in self.answers)
        if not self.rests_on_input(statement):
            names_a_part = any(name_of(node) in self.usage.part_by_name for node in nodes)
            return names_a_part or (follows_an_answer and not hands_over)
        # Before the last answer it may be part 2's own work, and its code may be an answer.
        end = statement.end_lineno or statement.lineno
        is_last = all(node.lineno <= end for node in [*self.answers, *self.prints])
        has_a_loop = any(isinstance(node, LOOPS) for node in inside(statement))
        return follows_an_answer and is_last and not has_a_loop and any(map(is_a_verdict, codes))

    @cached_property
    def prints(self) -> list[ast.Call]:
        """Return the prints outside the parts, from the top."""
        calls = [node for node in self.usage.nodes if is_print(node)]
        return sorted((n for n in calls if isinstance(n, ast.Call)), key=lambda call: call.lineno)

    @cached_property
    def answers(self) -> list[ast.expr]:
        """Return the prints that have a label or name a part, or else the nodes in `shown`."""
        calls = [call for call in self.prints if call not in self.usage.test_nodes]
        found: list[ast.expr] = [call for call in calls if self.shows_an_answer(call)]
        return found or self.shown

    def shows_an_answer(self, call: ast.Call) -> bool:
        if prints_failure(call):
            return False
        names = set(map(name_of, inside(call)))
        has_label = any(labels_in(f"{text} 0") for text in strings_in(inside(call)))
        return has_label or not names.isdisjoint(self.usage.part_by_name)

    def hands_a_part_over(self, call: ast.Call) -> bool:
        """Tell whether it is like `expect(part1("1 2"), 3)` or `expect(part1, [("1 2", 3)])`."""
        if is_print(call) or len(call.args) < 2:
            return False
        if not isinstance(self.usage.parents[call], ast.Expr):
            return False
        first = call.args[0]
        is_a_part = name_of(first) in self.usage.part_by_name
        if isinstance(first, ast.Call):
            return is_a_part and bool(first.args)
        return is_a_part and any(map(is_a_table, call.args))

    def reached_by(self, statement: ast.AST) -> list[ast.AST]:
        """Return its nodes, and those of the functions that it leads to outside the parts."""
        nodes = list(inside(statement))
        seen = set()
        for node in nodes:  # the list grows while it is walked
            name = name_of(node)
            if name == "main" and name_of(owner_of(node)) == "pytest":
                nodes += inside_all(self.usage.tests)
            if isinstance(node, ast.Name) and name in self.definitions and name not in seen:
                seen.add(name)
                nodes += inside(self.definitions[name])
        return nodes

    def rests_on_input(self, statement: ast.stmt) -> bool:
        """Tell whether the input may reach it, through the statements above."""
        reached = self.behind_answers()
        for step in self.steps:
            if step.lineno < statement.lineno and self.uses(step, reached):
                reached |= self.variables_in(step)
        return self.uses(statement, reached)

    def behind_answers(self) -> set[str]:
        """Return the names that the answers' data comes from, such as an imported loader's."""
        names: set[str] = set()
        for step in reversed(self.steps):
            is_assigned = isinstance(step, ast.Assign) and names_in(step, ast.Store) & names
            if is_assigned or any(node in inside(step) for node in self.answers):
                names |= names_in(step)
        return names - {"sys", *dir(builtins), *self.usage.part_by_name}

    def uses(self, statement: ast.stmt, variables: set[str]) -> bool:
        """Tell whether it reads a file, or one of the variables."""
        nodes = self.reached_by(statement)
        named = set(map(name_of, nodes)) & self.usage.part_by_name.keys()
        parts = functions_named(self.usage.tree, named)
        if not all(map(parameters, parts)):  # it gets its data by itself
            return True
        nodes += inside_all(parts)
        if any(name_of(call) in READING for call in nodes if isinstance(call, ast.Call)):
            return True
        if any(DATA_FILE.fullmatch(text[-300:]) for text in strings_in(nodes)):
            return True
        own = names_in(statement.target, ast.Store) if isinstance(statement, ast.For) else set()
        used = names_in(statement) - own
        for function in nodes:
            if isinstance(function, ast.FunctionDef):
                local = {node.arg for node in inside(function) if isinstance(node, ast.arg)}
                used |= names_in(function) - names_in(function, ast.Store) - local
        return not used.isdisjoint(variables)

    def variables_in(self, statement: ast.stmt) -> set[str]:
        """Return the variables that it names. Any of them may be changed by it."""
        nodes = self.reached_by(statement)
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        named = names_in(statement) & names_in(self.usage.tree, ast.Store)
        return shared | named | names_in(statement, ast.Store)


def is_a_table(node: ast.expr) -> bool:
    rows = getattr(node, "elts", [])
    return isinstance(node, ast.Dict) or any(isinstance(row, ast.Tuple) for row in rows)


def is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_of(node) in PRINTS


def prints_failure(node: ast.AST) -> bool:
    return is_print(node) and bool(failures_in(" ".join(strings_in(inside(node)))))
