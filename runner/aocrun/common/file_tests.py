"""Describes a file's tests that no statement starts: its doctests, and those that pytest finds."""

import re
from typing import Literal, NamedTuple, Optional, TypedDict

UNSTARTED = -1  # the column of a doctest's `Check`, at which no statement is watched
DOCTEST = re.compile(r"^[ \t]*>>> \w", re.MULTILINE)
SIGN_OF_A_NAMED_TEST = re.compile(r"\bdef +test")

Verdict = Literal[
    "listed",  # only its name was asked for
    "passed",
    "failed",
    "skipped",  # by its own wish, or as it is of a later part
    "real",  # it is on the real input, which this run is not to use
    "unrun",
]


class NamedTests(TypedDict):
    """Says how a file's test functions are run. Each is named as `test_a` or `TestX.test_a`."""

    path: str
    folder: Optional[str]  # in which an adopted file is run
    env: dict[str, str]
    inputs: list[str]  # each part's own file
    left_out: list[str]  # they are helpers, or of a later part
    started: list[str]  # by the main block, whose run judges them but for the real input
    on_variables: list[str]  # they use what the top level may have made of the input
    up_to_part: int
    wanted_parts: list[str]  # the functions of the parts up to that one
    later_names: list[str]  # the functions that those parts do not use
    with_real: bool  # the tests on the real input count too
    only_lists: bool


class Tested(NamedTuple):
    """Holds what became of one test."""

    name: str  # as pytest has it, after the file's path
    verdict: Verdict
    story: str = ""
