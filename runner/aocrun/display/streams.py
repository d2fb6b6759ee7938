"""Sets up the standard streams, and keeps foreign text from acting on the terminal."""

import codecs
import os
import re
import sys

# One character for one, so that columns stay aligned where the console lacks these.
STAND_INS = {"µ": "u", "✓": "+", "✗": "x", "█": "#", "…": "~", "★": "*", "☆": "+", "·": "."}
STAND_INS |= {"×": "x", "±": "~", "─": "-", "•": "-"}  # noqa: RUF001
CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(STAND_INS.get(char) or escaped(char) for char in missing), error.end


def escaped(text: str) -> str:
    return text.encode("unicode_escape").decode()


def prepare_streams() -> None:
    codecs.register_error("aocrun", stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="aocrun")  # type: ignore[union-attr]


def literal(text: str) -> str:
    """The text with its control characters spelled out, but for newlines and tabs."""
    if text.isprintable():
        return text
    return re.sub(CONTROLS, lambda match: escaped(match[0]), text)


def one_line(text: str) -> str:
    return literal(text).replace("\n", "\\n").replace("\t", " ")
