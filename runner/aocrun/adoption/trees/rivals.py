"""Finds the parts that a file may answer by other code, while it leaves their functions unused.

The signs are in the code that its top level leads to, outside the parts and the self-tests:

1. a print with the part's label;
2. a call of a function whose name extends the part's, such as `part2_fast`;
3. any other value that it prints, or has an imported helper print. This sign is weak: only a run
   shows whose answer that is, if any.
"""

import ast

from aocrun.adoption.trees.line_roles import parts_labelled
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.reads import reads_in
from aocrun.adoption.trees.shown_values import holders_of, is_computed, pieces_of
from aocrun.adoption.trees.syntax import PRINTING_NAMES, inside, name_of, owner_of, prints
from aocrun.adoption.trees.usage import Usage, uses_of

LOOKUPS = ("globals", "locals", "vars", "getattr", "eval")


class Rivals:
    """Looks through those of `nodes_run` that are the file's own."""

    def __init__(self, usage: Usage, nodes_run: list[ast.AST], reach: Reach) -> None:
        self.usage = usage
        self.reach = reach
        own_nodes = set(usage.nodes)
        calls = [node for node in nodes_run if isinstance(node, ast.Call) and node in own_nodes]
        calls = [call for call in calls if call.lineno not in usage.example_lines]
        self.calls = sorted(dict.fromkeys(calls), key=lambda call: (call.lineno, call.col_offset))
        self.prints = [call for call in self.calls if is_printing(call) or self.is_showing(call)]
        pieces = [piece for call in self.prints for piece in pieces_of(call)]
        self.values = list(filter(is_computed, pieces))

    def is_showing(self, call: ast.Call) -> bool:
        """Return whether the call is a statement like `show(7)`, where an imported `show` prints.

        A helper that also reads the input is one that runs the file's parts.
        """
        is_a_statement = isinstance(self.usage.parents[call], ast.Expr)
        if not is_a_statement or not self.reach.is_imported(call.func):
            return False
        helper = self.reach.reached([call.func])
        return prints(helper) and not reads_in(helper).anything

    def clear_parts(self) -> set[int]:
        """Return the parts that have one of the first two signs."""
        parts = {part for call in self.prints for part in parts_labelled(call)}
        names_called = set(map(name_of, self.calls))
        for name, part in self.usage.part_by_name.items():
            if any(called.startswith(f"{name}_") for called in names_called):
                parts.add(part)
        return parts

    def shows_only_parts(self) -> bool:
        """Return whether the file plainly shows only one value of each part that it calls."""
        usage = self.usage
        parts = [usage.part_of(use) for use in usage.real_uses]
        if len(set(parts)) < len(parts) or len(self.values) > len(parts):
            return False
        if not all(map(self.happens_once, [*usage.real_uses, *self.values])):
            return False
        holders = {name for part in parts for name in holders_of(part, usage)}
        return all(holders & set(map(name_of, inside(value))) for value in self.values)

    def happens_once(self, node: ast.AST, within: tuple[str, ...] = ()) -> bool:
        """Return whether the node is in no loop, and in no function that may be called again."""
        usage = self.usage
        if not usage.runs_once(node):
            return False
        while node in usage.parents:
            node = usage.parents[node]
            if isinstance(node, ast.Lambda):
                return False
            if isinstance(node, ast.FunctionDef):
                uses = uses_of([node.name], usage.nodes)
                if len(uses) != 1 or node.name in within or not usage.call_of(uses[0]):
                    return False
                return self.happens_once(uses[0], (*within, node.name))
        return True

    def looks_up_names(self) -> bool:
        """Return whether the file may look a part up by its name, as in `globals()[name]`."""
        return any(name_of(call) in LOOKUPS for call in self.calls)


def is_printing(call: ast.Call) -> bool:
    """Return whether the call is like `print(...)` or `sys.stdout.write(...)`."""
    return name_of(call) in PRINTING_NAMES or name_of(owner_of(call)) == "stdout"
