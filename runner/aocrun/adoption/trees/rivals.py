"""Finds the parts that a file may answer by other code, while it leaves their functions unused.

The signs are in the code that its top level leads to, outside the parts and the self-tests:

1. a print with the part's label;
2. a call of a function whose name extends the part's, such as `part2_fast`;
3. a print, or a printed value, in the part's place, where each part has one. This sign is weak.
"""

import ast

from aocrun.adoption.trees.line_roles import parts_labelled, parts_printed
from aocrun.adoption.trees.self_tests import names_a_part
from aocrun.adoption.trees.shown_values import is_computed, pieces_of
from aocrun.adoption.trees.syntax import PRINTS, name_of
from aocrun.adoption.trees.usage import Usage


class Rivals:
    """Looks through those of `nodes_run` that are the file's own."""

    def __init__(self, usage: Usage, nodes_run: list[ast.AST]) -> None:
        self.usage = usage
        own_nodes = set(usage.nodes)
        calls = [node for node in nodes_run if isinstance(node, ast.Call) and node in own_nodes]
        calls = [call for call in calls if call.lineno not in usage.example_lines]
        self.calls = sorted(dict.fromkeys(calls), key=lambda call: (call.lineno, call.col_offset))
        self.prints = [call for call in self.calls if name_of(call) in PRINTS]

    def clear_parts(self) -> set[int]:
        """Return the parts that have one of the first two signs."""
        parts = {part for call in self.prints for part in parts_labelled(call)}
        names_called = set(map(name_of, self.calls))
        for name, part in self.usage.part_by_name.items():
            if any(called.startswith(f"{name}_") for called in names_called):
                parts.add(part)
        return parts

    def possible_parts(self, wanted: list[int]) -> set[int]:
        """Return the parts that have any of the signs."""
        parts = self.clear_parts()
        for call, printed in parts_printed(self.prints, self.usage, wanted).items():
            if not names_a_part(call, self.usage.part_by_name):
                parts |= printed
        values = [piece for call in self.prints for piece in pieces_of(call) if is_computed(piece)]
        if len(values) == len(wanted):
            for part, value in zip(wanted, values, strict=True):
                if not names_a_part(value, self.usage.part_by_name):
                    parts.add(part)
        return parts
