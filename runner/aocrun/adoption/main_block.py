"""Makes an adopted program of a file whose parts aoc calls: for its tests, or for its prints."""

import copy
import re
from pathlib import Path

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.layouts.rules import Rule
from aocrun.adoption.solutions import inputs_by_part
from aocrun.adoption.trees.main_block import MainBlock
from aocrun.adoption.trees.outline import read_outline
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.usage import Usage
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.guards import Guards
from aocrun.common.programs import PART_BY_NAME, Adopted, Outline
from aocrun.core.model import PARTS, Entry, Solution
from aocrun.files.text import skim_text
from aocrun.workspace.discovery import tree_of

STARTS_AOC = re.compile(r"""\baocrun\b(?!\W+(import )?topcoder)|["']aoc["' ,]+(run|check|watch)""")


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

    try:
        outline = script_outline(entry)
    except Unrunnable:
        if any(check["is_awaited"] for check in checks):
            raise
        return None
    outline["calling"]["functions"] = PART_BY_NAME
    outline["lines"]["checks"] = checks
    outline["lines"]["tried_values"] = block.tried_values
    outline["lines"]["expectations"] = []
    return Adopted([outline], inputs_by_part(entry), tests_only=block.tests_only())


def program_for_plain_run(solution: Solution, path: Path, part: int) -> Adopted | None:
    """Return the file as a script with no hooks, unless it may submit or starts aoc itself."""
    if STARTS_AOC.search(skim_text(path)):
        return None
    try:
        outline = script_outline(solution.entry._replace(path=path))
    except Unrunnable:
        return None
    outline["lines"].update({"checks": [], "tried_values": []})
    if not isinstance(solution.program, Adopted):
        return Adopted([outline], inputs_by_part(solution.entry), is_plain=True)
    outline["folder"] = solution.program.file_for(part)["folder"]
    return solution.program._replace(files=[outline], picks=(), is_plain=True)


def script_outline(entry: Entry) -> Outline:
    path = entry.path.relative_to(entry.root).as_posix()
    place = Place(entry.puzzle, [path], own_rule=Rule(argument="script"))
    outline = read_outline(entry, place, list(PARTS))
    outline["folder"] = str(entry.root)  # as in any other run of a module
    return outline
