"""What a run of several solutions gives back, and the exit code that follows from it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from aocrun.core.model import Job, Outcome, Result, Solution

# Why a solution was run on less than was asked for. `notes.py` puts each into words.
Gap = Literal[
    "no_input",  # its first example was run instead
    "nothing_to_run",  # it has no input, and no example stood in
    "no_example",
    "unanswered_example",  # which a check passes over
    "no_known_answer",
    "part_without_input",
    "absent_part",  # it has an answer to check, but `printed` says that the file lacks it
    "input_compiled_in",  # so its program can be given no example, and no other user's input
    "unrun_test",  # of those in the solution's own file
    "real_test",  # one of those is on the real input, which is absent or was not asked for
]


class Report(NamedTuple):
    results: list[Result]
    notes: list[str]
    error: str | None = None  # why the command could not do all of its job
    parallel: bool = False
    stopped: list[tuple[Job, Outcome]] | None = None  # what an interruption cut short
    nothing_to_check: bool = False
    is_outdated: bool = False  # it is a check, of code that has been saved since
    gaps: Mapping[Gap, list[Solution]] = {}
    given_up: Sequence[Result] = ()  # the variants that gave no answer in their moment

    @property
    def exit_code(self) -> int:
        if self.stopped is not None:
            return 130
        if self.error:
            return 2
        if self.nothing_to_check or self.is_outdated:
            return 1
        return 1 if any(result.failed for result in self.results) else 0
