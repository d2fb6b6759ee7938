"""Finds a file's test functions and methods, and tells what each is about."""

import ast
import re
from collections.abc import Iterable, Mapping

from aocrun.adoption.trees.checks import holds_an_assertion
from aocrun.adoption.trees.closed import ClosedCode, name_bound_by, own_nodes
from aocrun.adoption.trees.main_block import variables_filled_later
from aocrun.adoption.trees.reach import is_main_guard
from aocrun.adoption.trees.syntax import DEFINITIONS, inside, names_in
from aocrun.adoption.trees.usage import Usage
from aocrun.common.guards import Guards
from aocrun.common.names import parts_named_by
from aocrun.core.model import PARTS

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SUPPORT = re.compile(r"(?i:test|set_?up|tear_?down)")
FETCHING = {"open", "read", "read_text", "get_data", "fixture"}


class FileTests:
    """Holds the tests that pytest would find, by names such as `test_a` and `TestX.test_a`."""

    def __init__(self, tree: ast.Module, parts: Mapping[str, int], up_to_part: int) -> None:
        self.tree = tree
        self.parts = parts
        self.up_to_part = up_to_part
        self.definitions = {
            node.name: node for node in own_nodes(tree) if isinstance(node, DEFINITIONS)
        }
        self.tests: dict[str, ast.FunctionDef | ast.AsyncFunctionDef] = {}
        self.set_ups: dict[str, list[ast.stmt]] = {}  # the rest of a method's class
        self.find_in(self.definitions.values(), prefix="", around=[])

        self.wanted_parts = {name for name, part in parts.items() if part <= up_to_part}
        self.later_names = set(parts) - self.wanted_parts
        if up_to_part < max(PARTS):
            self.later_names |= self.unused_by_wanted_parts()

    def find_in(self, steps: Iterable[ast.stmt], prefix: str, around: list[ast.stmt]) -> None:
        for step in steps:
            if isinstance(step, FUNCTIONS) and step.name.startswith("test"):
                self.tests[prefix + step.name] = step
                self.set_ups[prefix + step.name] = around
            elif isinstance(step, ast.ClassDef) and self.may_hold_tests(step):
                rest = [each for each in step.body if getattr(each, "name", "")[:4] != "test"]
                self.find_in(step.body, f"{prefix}{step.name}.", [*around, *rest])

    def may_hold_tests(self, node: ast.ClassDef) -> bool:
        bases = map(ast.unparse, node.bases)
        return "Test" in node.name or any("Test" in base for base in bases)

    def behind(self, names: set[str]) -> set[str]:
        """Return the names, and all that their definitions use."""
        found = set(names)
        pending = list(names)
        while pending:
            if definition := self.definitions.get(pending.pop()):
                new = used_by(definition) - found
                found |= new
                pending += new
        return found

    def unused_by_wanted_parts(self) -> set[str]:
        """Return the functions of later parts, even of one that is being written."""
        later = {name for name in self.definitions if self.is_named_for_a_later_part(name)}
        if not self.wanted_parts:  # a script, which may use any function for any part
            return later
        used = self.behind({"parse", *self.wanted_parts})
        unused = self.definitions.keys() - used
        later |= set(filter(self.only_computes, unused))
        later |= self.behind(self.later_names) & unused
        return {name for name in later - used if not self.behind({name}) & self.wanted_parts}

    def only_computes(self, name: str) -> bool:
        """Return whether a function does more than to serve the tests."""
        definition = self.definitions[name]
        if SUPPORT.match(name) or holds_an_assertion(definition):
            return False
        words = set(re.findall(r"\w+", ast.unparse(definition)))
        return not words & FETCHING and not any(word.startswith("assert") for word in words)

    def is_named_for_a_later_part(self, name: str) -> bool:
        return min(parts_named_by(name), default=0) > self.up_to_part

    def left_out(self) -> list[str]:
        return [name for name in self.tests if self.is_a_helper(name) or self.is_later(name)]

    def started(self) -> list[str]:
        """Return the tests that the file's own run starts, and whose failure is heard there."""
        steps = self.always_run(self.tree.body, seen=set())
        if any("unittest.main(" in ast.unparse(step) for step in steps):
            methods = [name for name in self.tests if "." in name]
            return [name for name in methods if "self.assert" in ast.unparse(self.tests[name])]
        called = set().union(*map(names_in, steps)) & self.tests.keys()
        called = {name for name in called if isinstance(self.tests[name], ast.FunctionDef)}
        return [name for name in called if holds_an_assertion(self.tests[name])]

    def always_run(self, block: list[ast.stmt], seen: set[str]) -> list[ast.stmt]:
        """Return the statements that `python FILE` runs under no condition, also in `main`."""
        steps = []
        for step in block:
            if isinstance(step, ast.If) and is_main_guard(step):
                steps += self.always_run(step.body, seen)
            elif isinstance(step, (ast.Expr, ast.Raise)):
                steps.append(step)
                for name in (names_in(step) & self.definitions.keys()) - seen:
                    seen.add(name)
                    steps += self.always_run(self.definitions[name].body, seen)
        return steps

    def is_later(self, name: str) -> bool:
        if self.is_named_for_a_later_part(name):
            return True
        used = self.behind(used_by(self.tests[name]))
        return bool(used & self.later_names) and not used & self.wanted_parts

    def is_a_helper(self, name: str) -> bool:
        """Return whether the file's code uses it, and it needs an argument or asserts nothing."""
        if name not in names_in(self.tree):
            return False
        test = self.tests[name]
        return bool(test.args.args) or "assert" not in ast.unparse(test)

    def on_variables(self) -> list[str]:
        """Return the tests that use a global which is not written out in the code."""
        usage = Usage(self.tree, dict(self.parts), Guards(self.tree, dict(self.parts)))
        names = [node for node in own_nodes(self.tree) if isinstance(node, ast.Name)]
        variables = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        variables -= ClosedCode(usage).fixed_names
        variables |= variables_filled_later(self.tree)
        for node in own_nodes(self.tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("aocd"):
                variables |= {name_bound_by(alias) or alias.name for alias in node.names}
        variables.add("aocd")
        return [name for name in self.tests if self.all_used_by(name) & variables]

    def all_used_by(self, name: str) -> set[str]:
        """Return the globals that a test, its fixtures and their functions may read."""
        steps = [self.tests[name], *self.set_ups[name]]
        names = self.behind(set().union(*map(used_by, steps)))
        steps += [self.definitions[each] for each in names & self.definitions.keys()]
        return set().union(*(names_in(step) - locals_of(step) for step in steps))


def used_by(step: ast.AST) -> set[str]:
    """Return the names that it reads. A parameter may name a fixture."""
    parameters = {node.arg for node in inside(step) if isinstance(node, ast.arg)}
    return names_in(step) | parameters


def locals_of(step: ast.AST) -> set[str]:
    nodes = inside(step)
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (names_in(step, ast.Store) | parameters) - shared
