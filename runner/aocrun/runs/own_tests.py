"""Plans the runs of a solution's own tests, on which a check or a submission rests."""

import re
from typing import NamedTuple

from aocrun.common.file_tests import DOCTEST, TEST_FUNCTION
from aocrun.common.programs import Adopted, Module
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Choices, Input, Solution
from aocrun.engine.plan import Case
from aocrun.files.text import skim_text
from aocrun.runs.cases import examples_of

SIGN_OF_A_TEST = re.compile(
    r"\bassert\b|testmod|unittest|[!=]= *part\d\(|(?<!def )part\d\(.*[!=]=(?! *.__main__)"
    r"|(?<!def )part\d(\([^\n]*\))?,|(?i:expect|should|want|check|test|[sx]ample)",
    re.DOTALL,
)
NO_EXAMPLE = "0"


class MainBlockTests(NamedTuple):
    case: Case | None = None
    is_refused: bool = False  # it has tests, but may submit an answer if it is run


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


def main_block_tests(solution: Solution, choices: Choices) -> MainBlockTests:
    """Plan the run of a module's own tests, if it has any for the chosen part."""
    if not isinstance(solution.program, Module):
        return MainBlockTests()
    try:
        source = skim_text(solution.path)
    except AocError:  # loading it says what is wrong
        return MainBlockTests()
    may_test_in_main = "__main__" in source and SIGN_OF_A_TEST.search(source)
    if not (may_test_in_main or TEST_FUNCTION.search(source) or DOCTEST.search(source)):
        return MainBlockTests()
    from aocrun.adoption.main_block import program_for_tests
    from aocrun.adoption.unrunnable import Unrunnable

    try:
        program = program_for_tests(solution.entry, source, choices.part or max(PARTS))
    except (Unrunnable, RecursionError):
        return MainBlockTests(is_refused=True)
    if program is None:
        return MainBlockTests()
    given = Input("example", stand_in_for_input(solution))
    return MainBlockTests(Case(given, None, choices.bounded().limits, main_block=program))


def stand_in_for_input(solution: Solution) -> str:
    """Return the first quick example's text. It is never empty, so that reading it shows."""
    try:
        examples = examples_of(solution)
    except AocError:
        return NO_EXAMPLE
    return next((each.text for each in examples if each.text and not each.slow), NO_EXAMPLE)
