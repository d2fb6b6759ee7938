"""Makes sure that an answer is the one that the files on disk give.

A quick part is built and run once more, in a new process with another hash seed, and must agree.
For a slow one, any change in the workspace that the run did not make is a question for the user.
"""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.common.stamps import stamp
from aocrun.core.answers import differ
from aocrun.core.errors import Refusal
from aocrun.core.listener import Relabelled
from aocrun.core.model import Build, Choices, Job, Outcome, Result, Solution
from aocrun.core.units import some
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.runs.attempt import Attempt
from aocrun.runs.cases import real_cases
from aocrun.runs.snapshot import changed_at

QUICK_SECONDS = 2.0
FRESH_SECONDS = 2.0  # after a longer wait, a proof is made again
PROOF_SECONDS = 30.0  # for cold imports, and for a hash seed that makes it hang
MOST_RUNS = 3  # of one check, while files keep changing
UNSTEADY = "It probably depends on the order of a set, on chance, or on a file elsewhere."


class Outdated(Refusal):
    """The files on disk no longer give that answer."""


class Question(NamedTuple):
    """A reason why the user has to agree before an answer is sent."""

    reason: str
    is_evidence: bool = False  # it speaks against the answer, so --yes is no reply to it


class Proof:
    def __init__(
        self,
        attempt: Attempt,
        result: Result,
        solution: Solution,
        choices: Choices,
        ask: Callable[[Question], None],
    ) -> None:
        """`ask` raises unless the user trusts the answer."""
        assert result.part
        self.attempt = attempt
        self.snapshot = attempt.snapshot
        self.result = result
        self.part = result.part
        self.solution = solution
        self.ask = ask
        self.choices = choices._replace(part=result.part).bounded(PROOF_SECONDS)
        self.began, self.ended = attempt.times[result.part]
        self.was_debugged = result.part in attempt.debugged
        self.is_quick = self.ended - self.began < QUICK_SECONDS * 1e9 and not self.was_debugged
        self.is_first_check = True
        self.proved_at = float("-inf")
        self.proof_began = 0  # by the clock of the files
        self.trusted: set[tuple[str, str]] = set()
        self.build_logs: set[str] = set()  # trusted, though each build changes them anew

    def check(self) -> None:
        """This is called before any wait, and again just before the answer is sent."""
        self.refuse_if_changed()
        self.refuse_if_unsteady()
        if self.is_quick:
            self.run_until_still()
        elif self.is_first_check and self.solution.build:
            self.build_again(self.solution.build)
        if self.is_first_check and self.was_debugged:
            reason = f"The debugger was open in part {self.part}, and may have changed its answer."
            self.ask(Question(reason, is_evidence=True))
        self.is_first_check = False
        self.ask_about_changes()
        self.refuse_if_changed()

    def refuse_if_changed(self) -> None:
        if changed := self.snapshot.changed():
            raise Outdated(f"Not sent: {names(changed)} changed after the answer was computed.")

    def refuse_if_unsteady(self) -> None:
        """Refuse if a run on the very same files has given another answer."""
        ours = self.result.outcome.answer
        if ours is None or self.was_debugged:
            return
        for attempt in [*self.attempt.earlier, self.attempt]:
            answers = attempt.answers[self.part]
            other = next((answer for answer in answers if differ(answer, ours)), None)
            if other and self.part not in attempt.debugged and self.had_same_files(attempt):
                command = self.attempt.state.command("submit")
                raise Refusal(
                    f"Not sent: with no file changed, part {self.part} gave both {other.text} "
                    f"and {ours.text}.\n{UNSTEADY}\n"
                    f"Mend that, or choose one: `{command} --answer X`."
                )

    def had_same_files(self, attempt: Attempt) -> bool:
        own_work = self.snapshot.written.union(self.snapshot.products)
        if not own_work.issuperset(attempt.snapshot.changed()):
            return False
        return own_work.issuperset(attempt.snapshot.suspects())

    def run_until_still(self) -> None:
        """Run the part again, and once more if a file was saved too late for that run."""
        explained: set[str] = set()  # what changes in every run is the work of its children
        is_fresh = time.monotonic() - self.proved_at <= FRESH_SECONDS
        for _ in range(MOST_RUNS):
            if is_fresh:
                late = {path for path in self.suspects() if changed_at(path) >= self.proof_began}
                late -= self.snapshot.built.keys()  # those are asked about
                if late <= explained:
                    return
                explained |= late
            self.run_again()
            self.refuse_if_changed()
            is_fresh = True

    def ask_about_changes(self) -> None:
        asked: set[str] = set()  # or a log that keeps growing would be asked about for ever
        while changes := [path for path in self.unproved_changes() if path not in asked]:
            self.refuse_if_changed()  # no question is needed then
            asked.update(changes)
            reason = (
                f"{names(changes)} changed after the part began. "
                "Unless it wrote that itself, or never read it, the answer is out of date."
            )
            self.ask(Question(reason, is_evidence=not all(map(self.may_be_own_work, changes))))
            self.trusted.update((path, stamp(path)) for path in changes)
            self.build_logs.update(self.snapshot.rebuilt.keys() & changes)

    def unproved_changes(self) -> list[str]:
        if not self.is_quick:
            return self.suspects()
        if not self.snapshot.built:
            return []
        # A build tool that goes by dates never notices a save that came while it was at work.
        return [path for path in self.suspects() if path in self.snapshot.built]

    def may_be_own_work(self, path: str) -> bool:
        """Say whether the build, or else a child of the part, could have made the change."""
        if self.solution.build:
            return self.snapshot.rebuilt.get(path) == changed_at(path)
        return self.began <= changed_at(path) <= self.ended

    def suspects(self) -> list[str]:
        logs = set(filter(self.may_be_own_work, self.build_logs))
        found = [path for path in self.snapshot.suspects() if path not in logs]
        return [path for path in found if (path, stamp(path)) not in self.trusted]

    @contextlib.contextmanager
    def second_attempt(self, solution: Solution, activity: str) -> Iterator[Attempt]:
        state = self.attempt.state
        seed = 1 + int.from_bytes(os.urandom(3))
        listener = Relabelled(self.attempt.screen, f"{activity} it once more, to be sure")
        with Engine(state.workspace.python(), listener, hash_seed=seed, traced=True) as engine:
            again = Attempt(engine, solution, state)
            again.snapshot = self.snapshot  # so that a watch takes its work for no save
            with again.running():
                yield again

    def build_again(self, build: Build) -> None:
        """What both builds write is their product, and any other change is the user's."""
        builder = Solution(self.solution.entry, build.program)
        with self.second_attempt(builder, "building") as again:
            outcome = again.engine.run(Job(builder, None))
        if outcome.error:
            raise Outdated(f"Not sent: the build now fails.\n{outcome.output}{outcome.error}")

    def run_again(self) -> None:
        solution = self.solution
        if solution.build:
            solution = solution._replace(build=Build(solution.build.program))
        self.proof_began = time.time_ns()
        with self.second_attempt(solution, "running") as again:
            [result] = again.run_cases(real_cases(solution, again.state, self.choices))
        if differ(self.result.outcome.answer, result.outcome.answer):
            self.attempt.answers[self.part] += again.answers[self.part]
            raise Outdated(self.disagreement(result.outcome))
        self.proved_at = time.monotonic()

    def disagreement(self, fresh: Outcome) -> str:
        first = self.result.outcome.answer
        gave = fresh.answer.text if fresh.answer else f"none:\n{fresh.error or 'None'}"
        suspects = self.suspects()
        cause = f"{names(suspects)} changed, which is the likely cause." if suspects else UNSTEADY
        was = first and first.text
        return f"Not sent: the answer was {was}, but a fresh run gives {gave}\n{cause}"


def names(paths: list[str]) -> str:
    return some([shown(Path(path)) for path in paths], 3)
