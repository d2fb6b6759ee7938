"""The rules that keep an answer from being sent, as pure functions. They apply in this order:

1. `unsendable`: the site could never take the answer. Nothing overrides that.
2. `wasteful`: what is known speaks against the answer. `--force` overrides that.
3. `doubt`: a person should look at the answer first. A yes, or `--yes`, settles that.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from aocrun.core.history import UNJUDGED, History, is_whole_number, objection
from aocrun.core.model import Answer

LONGEST_SENDABLE = 10_000
WRITTEN_LIST = re.compile(
    r"""
      \[\]              # []
    | \[-?[0-9]+\]      # [7]
    | \[[^,\n]*,.*\]    # [7, 8]
    | \([^,\n]*,.*\)    # (7, 8)
    """,
    re.VERBOSE,
)
WRITTEN_FLOAT = re.compile(
    r"""
      -?[0-9]+\.[0-9]+(e[-+]?[0-9]+)?   # 1.5 and 1.5e+20
    | -?[0-9]e[-+][0-9]+                # 1e+20
    | -?inf
    | nan
    """,
    re.VERBOSE,
)
NO_VALUES = ("NaN", "Infinity", "-Infinity", "undefined", "null", "nil", "<nil>", "Nothing")
WITH_SEPARATORS = re.compile(r"-?[1-9][0-9]{0,2}([,_][0-9]{3})+")  # 6,000 or 6_000


class Evidence(NamedTuple):
    """All that is known about a part, besides the answer in hand."""

    history: History
    earlier_answers: Mapping[int, str | None] = {}  # by part
    example_answers: Collection[str] = ()


def unsendable(answer: Answer | None, *, bracketed: bool = False) -> str | None:
    """Return why the site could never take the answer, or None if it could."""
    if answer is None:
        return "the part is missing or returned None, so it is not solved yet"
    text = answer.text.strip()
    if not text:
        return "the answer is empty"
    if text == "None":
        return 'the answer is the text "None"'
    if answer.kind == "list" or is_written_list(text, bracketed=bracketed):
        return "the answer is a list; join its items as the puzzle asks"
    if answer.kind == "float":
        return f"{text} is a float that is not exactly a whole number; use // or round()"
    if len(text.splitlines()) > 1:
        return "its lines cannot be read as letters; read them, and use `aoc submit --answer X`"
    if len(text) > LONGEST_SENDABLE or not text.isprintable():
        return "the answer is not a short line of printable text"
    return None


def is_written_list(text: str, *, bracketed: bool) -> bool:
    """Say whether the text is a list as Python prints it. A `bracketed` site asks for [7,8]."""
    if bracketed and ", " not in text:  # Python writes a space after a comma
        return False
    return WRITTEN_LIST.fullmatch(text) is not None


def wasteful(answer: str, evidence: Evidence) -> str | None:
    """Return why sending the answer would probably waste a guess, or None."""
    history = evidence.history
    # The part is open, so a record of its answer is no proof against what the site has said.
    if reason := objection(answer, history.without("correct")):
        return reason
    if reason := objection(answer, history):
        return reason
    if answer in history.answers(*UNJUDGED):
        return f"{answer} was sent before and no verdict came back, so it may have been wrong"
    if WRITTEN_FLOAT.fullmatch(answer):
        return f"{answer} is a float written out, and the site's numbers are whole"
    if answer in NO_VALUES:
        return f"{answer} is what a program prints when it has no value"
    is_a_number = history.floor is not None or history.ceiling is not None
    if is_a_number and not is_whole_number(answer):
        return f"{answer} is not written as a plain whole number, and {history.bounds()}"
    may_be_a_list = any("," in expected for expected in evidence.example_answers)  # as in 235,146
    if WITH_SEPARATORS.fullmatch(answer) and not may_be_a_list:
        digits = re.sub("[,_]", "", answer)
        return f"{answer} has separators, and the site takes a number only as {digits}"
    for part, earlier in evidence.earlier_answers.items():
        if answer == earlier:
            return f"{answer} is the answer to part {part}"
    if answer in evidence.example_answers:
        return f"{answer} is the answer to an example"
    return None


def doubt(answer: Answer) -> str | None:
    """Return why a person should look at a solution's answer first, or None."""
    if answer.picture is not None:
        return f"{answer.text} was read from these block letters."
    if answer.kind == "bool":
        returned = answer.text == "1"
        return f"The part returned {returned}, a bool, which is sent as {answer.text}."
    reasons = []
    if answer.printed:
        reasons.append(f"{answer.text} was read from what the program printed.")
    if answer.warnings:
        reasons.extend(answer.warnings)
    elif answer.text == "0":
        reasons.append("The answer is 0, which is hardly ever right.")
    return "\n".join(reasons) if reasons else None
