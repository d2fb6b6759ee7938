"""The one wording for a statement that cannot be read whole."""

from aocrun.errors import AocError
from aocrun.sites.topcoder.page import Line


def unreadable(line: Line, problem: str) -> AocError:
    return AocError(
        f"The TopCoder statement cannot be read at line {line.number}: {problem}.\n"
        "Mend that place, or save the whole statement again."
    )


def quote(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
