"""Finds where a file uses its own parts, and tells the real uses from those in its tests."""

import ast
from collections.abc import Container

from aocrun.adoption.trees.self_tests import SelfTestFinder
from aocrun.adoption.trees.syntax import inside, inside_all, line_span, name_of, prints, strings_in
from aocrun.common.guards import Guards

LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


class Usage:
    """Holds the code that lies outside a file's parts, and the places where it names one."""

    def __init__(self, tree: ast.Module, part_by_name: dict[str, int], guards: Guards) -> None:
        self.tree = tree
        self.part_by_name = part_by_name
        self.results = guards.results
        self.parents = parents_in(tree)

        definitions = functions_named(tree, part_by_name)
        self.printing_parts = {part.name for part in definitions if prints(inside(part))}
        within_parts = set(inside_all(definitions))
        self.nodes = [node for node in inside(tree) if node not in within_parts]

        finder = SelfTestFinder(self.nodes, self.parents, part_by_name)
        self.tests = finder.tests()
        self.test_nodes = set(inside_all(self.tests))
        test_lines = {line for test in self.tests for line in line_span(test)}
        work = [node for node in self.nodes if isinstance(node, (ast.Expr, ast.Assign))]
        work = [node for node in work if not finder.sets_an_example(node)]
        work_lines = {node.lineno for node in work if node not in self.test_nodes}
        self.mixed_lines = test_lines & work_lines  # as in `print(total); assert f(1) == 2`
        self.example_lines = test_lines - work_lines

        self.uses = uses_of(part_by_name, self.nodes)
        in_tests = self.test_nodes | {call.func for call in guards.trials}
        self.real_uses = [use for use in self.uses if use not in in_tests]

    def part_of(self, use: ast.expr) -> int:
        return self.part_by_name[name_of(use)]

    def call_of(self, use: ast.expr) -> ast.Call | None:
        """Return the call that this use of a part makes, or None if it only names the part."""
        parent = self.parents[use]
        if isinstance(parent, ast.Call) and parent.func is use:
            return parent
        return None

    def call_through_switch(self, use: ast.expr) -> ast.Call | None:
        """Return the use's call, also if a switch picks the function first.

        That is like `solve = part1 if PART == 1 else part2`, or `[part1, part2][PART](data)`.
        """
        call = self.call_of(use)
        node = use
        passed = set()
        while call is None and node not in passed:
            passed.add(node)
            node = self.next_holder(node) or node
            call = self.call_of(node)
        return call if call and (node is use or self.runs_once(call)) else None

    def next_holder(self, node: ast.expr) -> ast.expr | None:
        """Return the one expression that the node's value goes to, through a choice or a name."""
        parent = self.parents[node]
        if isinstance(parent, (ast.IfExp, ast.Dict, ast.List, ast.Tuple, ast.Subscript)):
            return parent
        if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Name):
            reads = uses_of([parent.targets[0].id], self.nodes)
            reads = [read for read in reads if read not in self.test_nodes]
            return reads[0] if len(reads) == 1 else None
        return None

    def branches_around(self, use: ast.expr) -> set[tuple[ast.AST, bool]]:
        """Return each `if` or `case` that the use depends on, and whether it is in its body.

        An item of a table from which one function is picked is a branch too.
        """
        branches: set[tuple[ast.AST, bool]] = set()
        is_an_item = isinstance(self.parents[use], (ast.Dict, ast.List, ast.Tuple))
        if is_an_item and self.call_through_switch(use):
            branches.add((use, True))
        node: ast.AST = use
        while node in self.parents:
            parent = self.parents[node]
            if isinstance(parent, ast.IfExp):
                branches.add((parent, node is parent.body))
            elif isinstance(parent, (ast.If, ast.match_case)):
                branches.add((parent, node in parent.body))
            node = parent
        return branches

    def runs_once(self, node: ast.AST) -> bool:
        """Return whether the node is in no loop, but for one over the files to run on."""
        while node in self.parents:
            node = self.parents[node]
            if isinstance(node, LOOPS) and not is_loop_over_files(node):
                return False
        return True


def parents_in(tree: ast.Module) -> dict[ast.AST, ast.AST]:
    """Return the parent of each node in the tree."""
    return {child: parent for parent in inside(tree) for child in ast.iter_child_nodes(parent)}


def functions_named(tree: ast.Module, names: Container[str]) -> list[ast.FunctionDef]:
    """Return the functions and methods that have one of the names, at any depth."""
    return [
        node for node in inside(tree) if isinstance(node, ast.FunctionDef) and node.name in names
    ]


def uses_of(names: Container[str], nodes: list[ast.AST]) -> list[ast.expr]:
    """Return the nodes that read one of the names, as a variable or as an attribute."""
    named = [node for node in nodes if isinstance(node, (ast.Name, ast.Attribute))]
    return [node for node in named if name_of(node) in names and isinstance(node.ctx, ast.Load)]


def is_loop_over_files(loop: ast.AST) -> bool:
    """Return whether the loop is like `for path in ["a.txt"]` or `for path in sys.argv[1:]`."""
    if not isinstance(loop, ast.For):
        return False
    nodes = inside(loop.iter)
    return any("." in text for text in strings_in(nodes)) or "argv" in map(name_of, nodes)
