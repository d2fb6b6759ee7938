"""Plans the runs of a solution's own tests, on which a check or a submission rests."""

import re

from aocrun.common.programs import Adopted, Module
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Choices, Input, Solution
from aocrun.engine.plan import Case
from aocrun.files.text import skim_text
from aocrun.workspace.discovery import tree_of

SIGN_OF_A_TEST = re.compile(r"\bassert\b|test\w*\(|part\d\(.*[!=]=", re.DOTALL)


def as_checks(solution: Solution, cases: list[Case]) -> list[Case]:
    """Return the cases as strict ones, of which those of the last part await the file's tests.

    That part's run goes furthest, while the code that follows an earlier part need not work on
    that one's examples.
    """
    program = solution.program
    if not isinstance(program, Adopted):
        return [case._replace(strict=True) for case in cases]
    # A run in which aoc calls the part with another's arguments ends there.
    borrowed = {int(part) for file in program.files for part in file["calling"]["borrowed"]}
    known = {case.part or 0 for case in cases if case.expected is not None}
    awaiting = set(PARTS) - borrowed - set(range(max(known - borrowed, default=0)))
    return [case._replace(strict=True, awaits_tests=case.part in awaiting) for case in cases]


def main_block_case(solution: Solution, given: Input | None, choices: Choices) -> Case | None:
    """Return the case that runs the tests in a module's main block, if it has any for the part.

    The module's top level gets the `given` input.
    """
    if not isinstance(solution.program, Module):
        return None
    try:
        source = skim_text(solution.path)
    except AocError:  # loading it says what is wrong
        return None
    _, _, block = source.partition("__main__")
    tree = tree_of(source) if SIGN_OF_A_TEST.search(block) else None
    if tree is None:
        return None
    from aocrun.adoption.trees.main_block import tests_in_main_block

    steps = tests_in_main_block(tree, up_to_part=choices.part or max(PARTS))
    if not steps:
        return None
    return Case(given or Input("example", ""), None, choices.bounded().limits, test_steps=steps)
