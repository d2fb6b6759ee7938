"""Makes an adopted program of a module, which runs it for its own tests alone."""

import copy

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.layouts.rules import Rule
from aocrun.adoption.solutions import inputs_by_part
from aocrun.adoption.trees.main_block import MainBlock
from aocrun.adoption.trees.outline import read_outline
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.usage import Usage
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.guards import Guards
from aocrun.common.programs import PART_BY_NAME, Adopted
from aocrun.core.model import PARTS, Entry
from aocrun.workspace.discovery import tree_of


def program_for_tests(entry: Entry, source: str, up_to_part: int) -> Adopted | None:
    """Return the program, or None if the module has no test for the parts up to this one.

    Raises `Unrunnable` if it has tests on examples and must not be run, as it may submit.
    """
    tree = tree_of(source)
    if tree is None:  # loading it says what is wrong
        return None
    guards = Guards(copy.deepcopy(tree), PART_BY_NAME)  # the tree is shared
    guards.make_assertions()
    reach = Reach(source, entry.path, entry.root, guards.tree)
    block = MainBlock(Usage(guards.tree, PART_BY_NAME, guards), reach, up_to_part)
    checks = block.checks() + block.unstarted_checks(source)
    if not checks:
        return None

    path = entry.path.relative_to(entry.root).as_posix()
    place = Place(entry.puzzle, [path], own_rule=Rule(argument="script"))
    try:
        outline = read_outline(entry, place, list(PARTS))
    except Unrunnable:
        if any(check["is_awaited"] for check in checks):
            raise
        return None
    outline["folder"] = str(entry.root)  # as in any other run of a module
    outline["calling"]["functions"] = PART_BY_NAME
    outline["lines"]["checks"] = checks
    outline["lines"]["tried_values"] = block.tried_values
    outline["lines"]["expectations"] = []
    return Adopted([outline], inputs_by_part(entry), tests_only=block.tests_only())
