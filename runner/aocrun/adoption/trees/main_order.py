"""Finds whether a module's main block calls a part after an earlier one, and on the same data."""

import ast

from aocrun.adoption.trees.reach import Reach, is_main_guard
from aocrun.adoption.trees.syntax import name_of
from aocrun.common.programs import PART_BY_NAME, Module
from aocrun.core.model import Entry
from aocrun.workspace.discovery import tree_of


def as_in_main_block(entry: Entry, source: str, part: int) -> Module | None:
    """Return the program that calls the parts as the block does, if that has an earlier one too."""
    tree = tree_of(source)
    if tree is None:
        return None
    reach = Reach(source, entry.path, entry.root, tree)
    nodes = reach.reached(filter(is_main_guard, tree.body))
    in_parts = {node for each in reach.definitions_of(f"part{part}") for node in ast.walk(each)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and node not in in_parts]
    earlier = [call for call in calls if PART_BY_NAME.get(name_of(call), part) < part]
    own = [call for call in calls if PART_BY_NAME.get(name_of(call)) == part]
    if not earlier or not own:
        return None
    shares_data = any(share_a_variable(first, second, nodes) for first in earlier for second in own)
    return Module(in_turn=True, shares_data=shares_data)


def share_a_variable(first: ast.Call, second: ast.Call, nodes: list[ast.AST]) -> bool:
    """Return whether both are given one variable, which is not set anew between them."""
    given = [call.args[0] for call in (first, second) if call.args]
    names = [argument.id for argument in given if isinstance(argument, ast.Name)]
    if len(names) < 2 or names[0] != names[1] or first.lineno > second.lineno:
        return False
    stores = [node for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
    return not any(
        store.id == names[0] and first.lineno < store.lineno < second.lineno for store in stores
    )
