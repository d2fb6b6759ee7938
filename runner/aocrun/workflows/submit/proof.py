"""Makes sure that an answer is the one that the files on disk give.

`Proof.check` applies these rules in order:

1. No file that the run read has changed, and the same files still make up the puzzle.
2. No run on the very same files has given another answer.
3. A quick part is built and run once more, in a new process with another hash seed, and agrees.
   A slow part is only built once more, which shows what files are the build's own.
4. If the debugger was open in the part, the user is asked.
5. The user is asked about each other change in the workspace, unless rule 3 has covered it.

Before rule 3, a part that read a cache is tried briefly without it, and must not disagree.

These rules miss what another program reads for a slow part, outside the workspace. That matters
only once the answer has waited: `doubt_about_unseen_reads` and `check_unseen_reads` are for then.
"""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from aocrun.common.stamps import stamp
from aocrun.core.answers import differ
from aocrun.core.errors import Refusal
from aocrun.core.listener import Relabelled
from aocrun.core.model import Build, Choices, Entry, Job, Outcome, Result, Solution
from aocrun.core.units import some
from aocrun.engine.proofs import caches_read, stale_caches
from aocrun.engine.scheduler import Engine, Task
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.attempt import Attempt
from aocrun.runs.cases import real_cases
from aocrun.runs.snapshot import changed_at
from aocrun.workflows.submit.questions import Question

QUICK_SECONDS = 2.0
FRESH_SECONDS = 2.0  # after a longer wait, a proof is made again
PROOF_SECONDS = 30.0  # for cold imports, and for a hash seed that makes it hang
MOST_RUNS = 3  # of one check, while files keep changing
UNSTEADY = "It probably depends on the order of a set, on chance, or on a file elsewhere."
STALE_CACHE = "That cache holds the work of other code, or of other settings. Delete it."
UNSEEN_READS = (
    "The solution ran another program. If that read a hidden file, or one outside the workspace, "
    "aoc cannot tell whether it has changed."
)


class Outdated(Refusal):
    """The files on disk no longer give that answer."""


class Proof:
    """Checks one answer against the files. It remembers what was proved and what was trusted."""

    def __init__(
        self,
        attempt: Attempt,
        result: Result,
        solution: Solution,
        choices: Choices,
        ask: Callable[[Question], None],
    ) -> None:
        """`ask` must raise unless the user trusts the answer."""
        assert result.part
        self.attempt = attempt
        self.snapshot = attempt.snapshot
        self.solution = solution.for_part(result.part)
        self.ask = ask

        # The run that gave the answer.
        self.part = result.part
        self.outcome = result.outcome
        self.answer = result.outcome.answer
        self.began_ns, self.ended_ns = attempt.times[result.part]
        self.was_debugged = result.part in attempt.debugged
        seconds = (self.ended_ns - self.began_ns) / 1e9
        self.is_quick = seconds < QUICK_SECONDS and not self.was_debugged
        self.rests_on_unseen_reads = self.snapshot.has_unseen_reads and not self.is_quick
        self.choices = choices._replace(part=result.part).bounded(PROOF_SECONDS + 2 * seconds)

        # What the checks so far have established.
        self.is_first_check = True
        self.rerun_began_ns = 0  # by the clock of the files
        self.rerun_agreed_at = float("-inf")  # by the monotonic clock
        self.trusted: set[tuple[str, str]] = set()  # each a path, with its stamp
        self.build_logs: set[str] = set()  # trusted, though each build changes them anew

    def check(self) -> None:
        """Refuse if the answer may be stale. Call it before any wait, and again before sending."""
        self.refuse_if_changed()
        self.refuse_if_unsteady()
        if self.is_first_check and not self.was_debugged:
            self.refuse_if_cache_is_stale()
        if self.is_quick:
            self.run_until_still()
        elif self.is_first_check and self.solution.build:
            self.build_again(self.solution.build)
        if self.is_first_check and self.was_debugged:
            reason = f"The debugger was open in part {self.part}, and may have changed its answer."
            self.ask(Question(reason, is_evidence=True))
        self.is_first_check = False
        self.ask_about_changes()
        self.refuse_if_changed()  # a save may have come during the runs or the questions

    def doubt_about_unseen_reads(self) -> str | None:
        """Return a doubt if the answer may rest on files that `check` knows nothing of."""
        was_told = bool(self.trusted)  # in a question about a change
        return UNSEEN_READS if self.rests_on_unseen_reads and not was_told else None

    def check_unseen_reads(self) -> None:
        """Run a slow part again if nothing else can show that its answer still holds."""
        if self.rests_on_unseen_reads:
            self.refuse_if_changed()
            self.run_again()
            self.began_ns = self.rerun_began_ns  # what its children wrote is as the first run's was
            self.ended_ns = time.time_ns()

    def refuse_if_changed(self) -> None:
        """Refuse if a file that the run read has changed since, or the puzzle has other files."""
        if changed := self.snapshot.changed():
            raise Outdated(
                f"Not sent: {some_paths(changed)} changed after the answer was computed."
            )
        catalog = Catalog(self.attempt.state.workspace.reread())
        now = catalog.inspect(catalog.entry_now(self.solution)).entry
        if differing := files_of(now) ^ files_of(self.solution.entry):
            raise Outdated(
                f"Not sent: the puzzle has other files than when the answer was computed "
                f"({some_paths(sorted(differing))}).\n"
                f"`{self.attempt.state.command('submit')}` computes it afresh."
            )

    def refuse_if_unsteady(self) -> None:
        """Refuse if a run on the very same files has given another answer."""
        if self.answer is None or self.was_debugged:
            return
        for attempt in [*self.attempt.earlier, self.attempt]:
            if self.part in attempt.debugged:
                continue
            others = [given for given in attempt.answers[self.part] if differ(given, self.answer)]
            if others and self.had_same_files(attempt):
                command = self.attempt.state.command("submit")
                raise Refusal(
                    f"Not sent: with no file changed, part {self.part} gave both {others[0].text} "
                    f"and {self.answer.text}.\n{UNSTEADY}\n"
                    f"Mend that, or choose one: `{command} --answer X`."
                )

    def refuse_if_cache_is_stale(self) -> None:
        """Refuse if a brief try without the caches that the run read gives another answer."""
        if not self.answer or not caches_read(Job(self.solution, self.part), self.outcome):
            return
        [case] = real_cases(self.solution, self.attempt.state, self.choices)
        job = case.job(self.solution, None)
        found = []

        def task() -> Task:
            found.append((yield from stale_caches(job, self.outcome)))

        with self.second_attempt(self.solution, "running") as again:
            again.engine.drive([task()])
        [stale] = found
        if stale and stale.outcome.answer:
            cause = "\n".join(self.answer.warnings) or STALE_CACHE
            raise Refusal(
                f"Not sent: without {some_paths(list(stale.hidden))}, part {self.part} gives "
                f"{stale.outcome.answer.text}, not {self.answer.text}.\n{cause}"
            )

    def had_same_files(self, attempt: Attempt) -> bool:
        """Say whether nothing has changed since that attempt, but what the run itself writes."""
        own_work = self.snapshot.written.union(self.snapshot.builds.products)
        if not own_work.issuperset(attempt.snapshot.changed()):
            return False
        return own_work.issuperset(attempt.snapshot.suspects())

    def run_until_still(self) -> None:
        """Rerun the part unless that was just done, and again if a save came too late for it."""
        explained: set[str] = set()  # what changes in every run is the work of its children
        has_fresh_run = time.monotonic() - self.rerun_agreed_at <= FRESH_SECONDS
        for _ in range(MOST_RUNS):
            if has_fresh_run:
                late_changes = self.changes_since_rerun()
                if late_changes.issubset(explained):
                    return
                explained.update(late_changes)
            self.run_again()
            self.refuse_if_changed()
            has_fresh_run = True

    def changes_since_rerun(self) -> set[str]:
        """Return the files that changed too late for the last rerun to be sure to see them."""
        late = {path for path in self.suspects() if changed_at(path) >= self.rerun_began_ns}
        return late.difference(self.snapshot.builds.built)  # the user is asked about those

    def run_again(self) -> None:
        """Build and run the part in a new process, and refuse if it gives another answer."""
        solution = self.solution
        if solution.build:
            unbuilt = Build(solution.build.program, solution.build.guard)
            solution = solution._replace(build=unbuilt)
        self.rerun_began_ns = time.time_ns()
        with self.second_attempt(solution, "running") as again:
            [result] = again.run_cases(real_cases(solution, again.state, self.choices))
        if differ(self.answer, result.outcome.answer):
            self.attempt.answers[self.part] += again.answers[self.part]
            raise Outdated(self.describe_disagreement(result.outcome))
        self.rerun_agreed_at = time.monotonic()

    def describe_disagreement(self, fresh: Outcome) -> str:
        """Return the refusal's words for a fresh run that gave another answer, or none."""
        was = self.answer.text if self.answer else None
        gives = fresh.answer.text if fresh.answer else f"none:\n{fresh.error or 'None'}"
        cause = UNSTEADY
        if suspects := self.suspects():
            cause = f"{some_paths(suspects)} changed, which is the likely cause."
        return f"Not sent: the answer was {was}, but a fresh run gives {gives}\n{cause}"

    def build_again(self, build: Build) -> None:
        """Build once more. What both builds write is their product, and the rest is the user's."""
        builder = Solution(self.solution.entry, build.program)
        with build.guard(), self.second_attempt(builder, "building") as again:
            outcome = again.engine.run(Job(builder, None))
        if outcome.error:
            raise Outdated(f"Not sent: the build now fails.\n{outcome.prints.text}{outcome.error}")

    @contextlib.contextmanager
    def second_attempt(self, solution: Solution, activity: str) -> Iterator[Attempt]:
        """Yield a running attempt in a new engine, which has another hash seed."""
        state = self.attempt.state
        seed = 1 + int.from_bytes(os.urandom(3))
        listener = Relabelled(self.attempt.screen, f"{activity} it once more, to be sure")
        with Engine(state.workspace.python(), listener, hash_seed=seed, traced=True) as engine:
            again = Attempt(engine, solution, state)
            again.snapshot = self.snapshot  # so that a watch takes its work for no save
            with again.running():
                yield again

    def ask_about_changes(self) -> None:
        """Ask about the changes that no rerun covers, and about those that come meanwhile."""
        asked: set[str] = set()  # or a log that keeps growing would be asked about for ever
        while True:
            changes = [path for path in self.unproved_changes() if path not in asked]
            if not changes:
                return
            self.refuse_if_changed()  # no question is needed then
            asked.update(changes)
            reason = (
                f"{some_paths(changes)} changed after the part began. "
                "Unless it wrote that itself, or never read it, the answer is out of date."
            )
            if self.rests_on_unseen_reads:
                reason += f"\n{UNSEEN_READS}"
            may_be_harmless = all(self.may_be_own_work(path) for path in changes)
            self.ask(Question(reason, is_evidence=not may_be_harmless))
            self.trusted.update((path, stamp(path)) for path in changes)
            self.build_logs.update(path for path in changes if path in self.snapshot.builds.rebuilt)

    def unproved_changes(self) -> list[str]:
        """Return the suspects that a rerun has not cleared."""
        if not self.is_quick:
            return self.suspects()
        if not self.snapshot.builds.built:
            return []
        # A build tool that goes by dates never notices a save that came while it was at work.
        return [path for path in self.suspects() if path in self.snapshot.builds.built]

    def suspects(self) -> list[str]:
        """Return the snapshot's suspects, without those that the user has trusted."""
        return [path for path in self.snapshot.suspects() if not self.is_trusted(path)]

    def is_trusted(self, path: str) -> bool:
        """Say whether the user has agreed to this change of the file."""
        if path in self.build_logs and self.may_be_own_work(path):
            return True
        return (path, stamp(path)) in self.trusted

    def may_be_own_work(self, path: str) -> bool:
        """Say whether the build, or else a child of the part, could have made the change."""
        if self.solution.build:
            return self.snapshot.builds.rebuilt.get(path) == changed_at(path)
        return self.began_ns <= changed_at(path) <= self.ended_ns


def files_of(entry: Entry) -> set[str]:
    """Return the places of the puzzle's code, examples and inputs."""
    paths = [*entry.code_files, entry.examples_path, entry.input_path, *entry.part_inputs.values()]
    return set(map(str, paths))


def some_paths(paths: list[str]) -> str:
    """Return the first few of the paths, as words for a message."""
    return some([shown(Path(path)) for path in paths], 3)
