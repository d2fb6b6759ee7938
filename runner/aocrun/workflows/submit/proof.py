"""Makes sure that an answer is the one that the files on disk give.

A quick part is run once more, in a new process with another hash seed, and must agree. That needs
no knowledge of what it reads. For a slow one the snapshot has to tell, and in doubt the user does.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path

from aocrun.common.stamps import ALL_TOLD, stamp
from aocrun.core.answers import differ
from aocrun.core.errors import Refusal
from aocrun.core.listener import Relabelled
from aocrun.core.model import Choices, Result, Solution
from aocrun.core.units import some
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.attempt import Attempt
from aocrun.puzzles.cases import real_cases

QUICK_SECONDS = 2.0
FRESH_SECONDS = 2.0  # after a longer wait, a proof is made again
PROOF_SECONDS = 30.0  # for cold imports, and for a hash seed that makes it hang
UNSTEADY = "It probably depends on the order of a set, on chance, or on a file elsewhere."


class Outdated(Refusal):
    """The files on disk no longer give that answer."""


class Proof:
    def __init__(
        self,
        attempt: Attempt,
        result: Result,
        solution: Solution,
        choices: Choices,
        ask: Callable[[str], None],
    ) -> None:
        """`ask` is given a doubt, and raises unless the user trusts the answer."""
        assert result.part
        self.attempt, self.result, self.solution, self.ask = attempt, result, solution, ask
        self.choices = choices._replace(part=result.part).bounded(PROOF_SECONDS)
        self.since, ended = attempt.times[result.part]
        self.is_quick = ended - self.since < QUICK_SECONDS * 1e9
        self.proved_at = float("-inf")
        self.trusted: set[tuple[str, str]] = set()

    def check(self) -> None:
        """Before any wait, and again just before the answer is sent."""
        self.refuse_if_changed()
        if self.is_quick and time.monotonic() - self.proved_at > FRESH_SECONDS:
            self.run_again()
            self.refuse_if_changed()
        asked: set[str] = set()  # or a log that keeps growing would be asked about for ever
        while not self.is_quick and (suspects := [p for p in self.suspects() if p not in asked]):
            asked.update(suspects)
            self.ask(
                f"{names(suspects)} changed after the part began. "
                "Unless it wrote that itself, or never read it, the answer is out of date."
            )
            self.trusted.update((path, stamp(path)) for path in suspects)
            self.refuse_if_changed()  # the question took time

    def refuse_if_changed(self) -> None:
        if changed := self.attempt.snapshot.changed():
            raise Outdated(f"Not sent: {names(changed)} changed after the answer was computed.")

    def suspects(self) -> list[str]:
        any_file = self.is_quick or ALL_TOLD not in self.result.outcome.sources
        found = self.attempt.snapshot.suspects(self.since, any_file=any_file)
        return [path for path in found if (path, stamp(path)) not in self.trusted]

    def run_again(self) -> None:
        state, seed = self.attempt.state, 1 + int.from_bytes(os.urandom(3))
        listener = Relabelled(self.attempt.screen, "running it once more, to be sure")
        with Engine(state.workspace.python(), listener, hash_seed=seed, traced=True) as engine:
            again = Attempt(engine, self.solution, state)
            again.snapshot = self.attempt.snapshot  # so that a watch takes its work for no save
            with again.running():
                [result] = again.run_cases(real_cases(self.solution, state, self.choices))
        first, second = self.result.outcome, result.outcome
        if differ(first.answer, second.answer):
            gave = second.answer.text if second.answer else f"none:\n{second.error or 'None'}"
            suspects = self.suspects()
            cause = (
                f"{names(suspects)} changed, which is the likely cause." if suspects else UNSTEADY
            )
            was = first.answer and first.answer.text
            raise Outdated(f"Not sent: the answer was {was}, but a fresh run gives {gave}\n{cause}")
        self.proved_at = time.monotonic()


def names(paths: list[str]) -> str:
    return some([shown(Path(path)) for path in paths], 3)
