"""Plans the runs of a solution's own tests, on which a check or a submission rests."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aocrun.common.file_tests import DOCTEST, SIGN_OF_A_NAMED_TEST, NamedTests
from aocrun.common.programs import PART_BY_NAME, Adopted, Module
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Choices, Input, Solution
from aocrun.engine.plan import Case
from aocrun.files.text import skim_text
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import examples_of

if TYPE_CHECKING:
    from aocrun.adoption.trees.named_tests import FileTests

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
    if not (may_test_in_main or DOCTEST.search(source)):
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
    return MainBlockTests(Case(given, None, choices.bounded().limits, own_tests=program))


def named_tests(
    solution: Solution, choices: Choices, real: PuzzleState | None = None, only_lists: bool = False
) -> list[Case]:
    """Plan a run for each file with test functions. Those on the input count if `real` is given."""
    program = solution.program
    up_to_part = choices.part or max(PARTS)
    files: list[tuple[Path, dict[str, int], str | None]]
    if isinstance(program, Module):
        files = [(solution.path, PART_BY_NAME, None)]
    elif isinstance(program, Adopted):
        files = [
            (Path(file["path"]), file["calling"]["functions"], file["folder"])
            for file in program.files
            if min(file["parts"], default=0) <= up_to_part
        ]
    else:
        return []

    cases = []
    for path, parts, folder in files:
        found = tests_of(path, parts, up_to_part)
        if found is None:
            continue
        left_out = found.left_out()
        started = found.started()
        if folder or not (real or only_lists):  # another run has all that they could use
            left_out += started
        if found.tests.keys() <= set(left_out):
            continue
        from aocrun.adoption.solutions import inputs_by_part

        tests: NamedTests = {
            "path": str(path),
            "folder": folder,
            "env": dict(program.env) if isinstance(program, Adopted) else {},
            "inputs": inputs_by_part(solution.entry),
            "left_out": left_out,
            "started": started,
            "on_variables": found.on_variables(),
            "up_to_part": up_to_part,
            "wanted_parts": sorted(found.wanted_parts),
            "later_names": sorted(found.later_names),
            "with_real": real is not None,
            "only_lists": only_lists,
        }
        text = real_text(real) if real else stand_in_for_input(solution)
        limits = choices.limits if real and not only_lists else choices.bounded().limits
        cases.append(Case(Input("example", text), None, limits, own_tests=Module(tests=tests)))
    return cases


def tests_of(path: Path, parts: dict[str, int], up_to_part: int) -> "FileTests | None":
    """Return a file's test functions, or None if its text shows that it has none."""
    try:
        source = skim_text(path)
    except AocError:  # loading it says what is wrong
        return None
    if not SIGN_OF_A_NAMED_TEST.search(source):
        return None
    from aocrun.adoption.trees.named_tests import FileTests
    from aocrun.workspace.discovery import tree_of

    tree = tree_of(source)
    if tree is None:
        return None
    return FileTests(tree, parts, up_to_part)


def real_text(state: PuzzleState) -> str:
    """Return the input that a client library is to give a test, or nothing if there is none."""
    try:
        return state.input(1) or ""
    except AocError:
        return ""


def stand_in_for_input(solution: Solution) -> str:
    """Return the first quick example's text. It is never empty, so that reading it shows."""
    try:
        examples = examples_of(solution)
    except AocError:
        return NO_EXAMPLE
    return next((each.text for each in examples if each.text and not each.slow), NO_EXAMPLE)
