"""The rules that keep an answer from being sent. Pure functions of plain values."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from aocrun.core.history import UNJUDGED, History, objection
from aocrun.core.model import Answer

LONGEST_SENDABLE = 10_000
WRITTEN_LIST = re.compile(r"\[\]|\[[^,\n]*,.*\]|\([^,\n]*,.*\)|\[-?[0-9]+\]")
WRITTEN_FLOAT = re.compile(r"-?([0-9]+\.[0-9]+(e[-+]?[0-9]+)?|[0-9]e[-+][0-9]+|inf)|nan")


class Evidence(NamedTuple):
    """All that is known about a part, besides the answer in hand."""

    history: History
    earlier_answers: Mapping[int, str | None] = {}  # by part
    example_answers: Collection[str] = ()


def unsendable(answer: Answer | None, *, bracketed: bool = False) -> str | None:
    """Say why the site could never take this. Nothing overrides these."""
    if answer is None:
        return "the part is missing or returned None, so it is not solved yet"
    text = answer.text.strip()
    if not text:
        return "the answer is empty"
    if text == "None":
        return 'the answer is the text "None"'
    is_sites_own = bracketed and ", " not in text  # Python writes a space after a comma
    if answer.kind == "list" or (WRITTEN_LIST.fullmatch(text) and not is_sites_own):
        return "the answer is a list; join its items as the puzzle asks"
    if answer.kind == "float":
        return f"{text} is a float that is not exactly a whole number; use // or round()"
    if len(text.splitlines()) > 1:
        return "its lines cannot be read as letters; read them yourself and use --answer"
    if len(text) > LONGEST_SENDABLE or not text.isprintable():
        return "the answer is not a short line of printable text"
    return None


def wasteful(answer: str, evidence: Evidence) -> str | None:
    """Say why sending this would probably waste a guess. --force overrides these."""
    history = evidence.history
    # The part is open, so a record of its answer is no proof against what the site has said.
    if reason := objection(answer, history.without("correct")) or objection(answer, history):
        return reason
    if answer in history.answers(*UNJUDGED):
        return f"{answer} was sent before and no verdict came back, so it may have been wrong"
    if WRITTEN_FLOAT.fullmatch(answer):
        return f"{answer} is a float written out, and the site's numbers are whole"
    for part, earlier in evidence.earlier_answers.items():
        if answer == earlier:
            return f"{answer} is the answer to part {part}"
    if answer in evidence.example_answers:
        return f"{answer} is the answer to an example"
    return None


def doubt(answer: Answer) -> str | None:
    """Say why a person should look at a solution's answer first."""
    if answer.picture is not None:
        return f"{answer.text} was read from these block letters."
    if answer.kind == "bool":
        return f"The part returned {answer.text == '1'}, a bool, which is sent as {answer.text}."
    reasons = list(answer.warnings)
    if answer.text == "0" and not reasons:
        reasons.append("The answer is 0, which is hardly ever right.")
    if answer.printed:
        reasons.insert(0, f"{answer.text} was read from what the program printed.")
    return "\n".join(reasons) or None
