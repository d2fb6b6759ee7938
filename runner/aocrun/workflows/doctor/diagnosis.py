"""What one of doctor's checks finds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from aocrun.workspace.root import Workspace

Health = Literal["fine", "note", "problem"]


class Diagnosis(NamedTuple):
    health: Health
    text: str


# A check may also raise an `AocError`, whose message is then the problem.
Check = Callable[[Workspace], Diagnosis]
