"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from aocrun.core.errors import AocError, Cancelled, Refusal
from aocrun.core.model import Choices, InputKind, Result, Solution
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.attempt import Attempt, snapshot_of, unblocked
from aocrun.runs.cases import example_cases, no_examples, real_cases
from aocrun.runs.forecast import forecast
from aocrun.runs.snapshot import Snapshot
from aocrun.runs.unconfirmed import drop
from aocrun.sites.interface import Page
from aocrun.workflows.submit.proof import Outdated
from aocrun.workflows.submit.steps import SubmitOptions
from aocrun.workflows.submit.submission import Receipt, Source, submit
from aocrun.workflows.watch.monitor import FOLLOW, SAVE, Monitor, Run, Terminal, Triggers
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

WAITING = "There is no solution yet. Start one with `aoc new YEAR DAY`, in another terminal."


class Idle(NamedTuple):
    """The whole state, once a step has ended."""

    run: Run
    examples_only: bool
    has_solution: bool


# A solution is one whose run begins, and a text is a remark.
Update = Solution | str | list[Result] | Receipt | Page | AocError | Idle


class Watcher:
    def __init__(
        self,
        workspace: Workspace,
        solution: Solution | None,
        given: Choices,
        triggers: Triggers,
        terminal: Terminal,
        *,
        examples_only: bool,
    ) -> None:
        self.workspace, self.given, self.terminal = workspace, given, terminal
        self.triggers, self.saves = triggers, triggers.saves
        self.monitor = Monitor(triggers, terminal)
        self.accounts = Accounts(self.monitor)
        self.visited = [solution] if solution else []  # the last is the one that is watched
        self.examples_only = examples_only
        self.may_download = True
        self.last_attempt: Attempt | None = None
        self.engines = contextlib.ExitStack()
        self.setup: object = None  # what the engine was started with
        self.engine: Engine

    @property
    def solution(self) -> Solution:
        if not self.visited:
            raise AocError(WAITING)
        return self.visited[-1]

    @property
    def choices(self) -> Choices:
        return self.given._replace(limits=self.given.limits.over(self.workspace.settings.limits))

    def watch(self) -> Iterator[Update]:
        steps: dict[str, Callable[[], Iterator[Update]]] = {
            SAVE: self.run,
            FOLLOW: self.follow,
            "r": self.run_afresh,
            "e": self.switch_examples_only,
            "i": partial(self.run, examples=False),
            "d": self.debug,
            "x": self.drop_example,
            "s": self.submit,
        }
        if self.visited:  # it may lie outside the workspace
            self.triggers.tree.add_top(self.solution.root)
        self.start_engine()
        with self.engines:
            trigger: str | None = SAVE
            while trigger != "q" and not self.terminal.is_gone():
                if trigger in steps:
                    yield from self.to_its_end(steps[trigger]())
                    if not self.triggers.holds("q", *steps):
                        yield Idle(self.monitor.run, self.examples_only, bool(self.visited))
                        self.engine.keep_spares()
                trigger = self.triggers.next()

    def start_engine(self) -> None:
        """Anew, whenever aoc.toml names another Python, or changes `warm`."""
        python, warmth = setup = self.workspace.python(), self.workspace.warmth()
        if setup != self.setup:
            self.engines.close()
            engine = Engine(python, self.monitor, echo=True, warmth=warmth, traced=True)
            self.engine, self.setup = self.engines.enter_context(engine), setup

    def to_its_end(self, step: Iterator[Update]) -> Iterator[Update]:
        try:
            yield from step
        except Cancelled:
            to_send = self.triggers.holds("s") and not self.triggers.holds(SAVE)
            yield "Stopped the run, to submit." if to_send else "Cancelled."
        except AocError as error:
            yield error

    def state(self) -> PuzzleState:
        return PuzzleState(Ledger(self.workspace), self.solution.entry)

    def run(self, *, examples: bool = True, muted: bool = False) -> Iterator[Update]:
        """Without examples, what they gave for the same files still counts."""
        yield from self.leave_what_is_gone()
        kept = [] if examples or self.saves.known_file_changed() else self.monitor.run.checks
        with self.monitor.new_run(kept) as run:
            if not self.visited:
                self.triggers.watched = None
                self.saves.begin_run(Snapshot(self.workspace.root, (), ()))
                yield WAITING
                return
            self.triggers.watched = self.solution.entry
            yield self.solution
            yield from self.attempt(run, examples=examples, muted=muted)

    def leave_what_is_gone(self) -> Iterator[Update]:
        """Back to the solution before it, or else to the one edited last."""
        if not (self.triggers.follows and self.visited) or self.solution.path.exists():
            return
        gone, catalog = self.solution.path, Catalog(self.workspace)
        self.visited = [each for each in self.visited if each.path.exists()]
        if not self.visited and catalog.entries:
            self.visited = [catalog.select_one([])]
        back = f" Now watching {self.solution.puzzle.label}." if self.visited else ""
        yield f"{shown(gone)} is gone.{back}"

    def attempt(self, run: Run, *, examples: bool, muted: bool) -> Iterator[Update]:
        real = not (examples and self.examples_only)
        no_download = self.download() if real and self.may_download else None
        self.saves.begin_run(snapshot_of(self.solution, self.state()))  # aoc.toml may be broken
        self.reread()
        self.engine.echo = not muted
        run.attempt = attempt = Attempt(self.engine, self.solution, self.state())
        attempt.follows(self.last_attempt)
        self.last_attempt = attempt
        self.saves.snapshot, choices = attempt.snapshot, self.choices._replace(unanswered=True)
        if not (examples and real):
            choices = choices._replace(examples="quick" if examples else "none")
        kinds: list[InputKind] = ["example", "real"]
        self.monitor.expect(partial(forecast, attempt.state.ledger, [self.solution], kinds))
        with attempt.running():
            with self.monitor.during("examples"):
                checks = attempt.run_examples(choices)
            yield [each for each in checks if not each.in_doubt]
            if not (real or checks):
                yield AocError(no_examples(self.solution, choices))
            elif real and all(check.part for check in checks):
                yield from self.real_input(run, attempt, checks, no_download)
            with self.monitor.during("repair"):
                run.results = attempt.repair(run.results)
            yield [each for each in run.results if each.repaired]

    def real_input(
        self, run: Run, attempt: Attempt, checks: list[Result], no_download: AocError | None
    ) -> Iterator[Update]:
        state, chosen = attempt.state, self.given.part
        open_part = state.open_part() if not chosen else None if state.is_solved(chosen) else chosen
        run.open_part = None if self.given.params else open_part
        cases = real_cases(self.solution, state, self.choices)
        if state.site and open_part in state.puzzle.parts:
            # Between two stars, an earlier part's real input would only hold up the open one's.
            cases = [case for case in cases if (case.part or 0) >= open_part]
        if not cases:
            yield no_download or state.no_input(open_part or chosen or 1)
        elif cases := unblocked(cases, checks):
            with self.monitor.during("real"):
                results = attempt.run_cases(cases)
            yield results

    def reread(self) -> None:
        """An edit can change how an adopted file is run, and aoc.toml any setting."""
        self.workspace = self.workspace.reread()
        self.start_engine()
        entry, catalog = self.solution.entry, Catalog(self.workspace)
        if not entry.path.exists():
            raise AocError(f"{shown(entry.path)} is gone. It is run again once it is back.")
        if entry.adopted:
            entry = next((each for each in catalog.entries if each.path == entry.path), entry)
        else:
            entry = entry._replace(input_path=self.workspace.input_path(entry.id))
        self.visited[-1] = catalog.solution(entry)

    def run_afresh(self) -> Iterator[Update]:
        """In a new worker, which has another hash seed."""
        self.setup = None
        yield from self.run()

    def switch_examples_only(self) -> Iterator[Update]:
        self.examples_only = not self.examples_only
        yield from self.run()

    def download(self) -> AocError | None:
        """Only for a solution's first run: a save must not cost a request."""
        self.may_download, state = False, self.state()
        try:
            with self.monitor.during("download"):
                part = self.choices.part or state.open_part() or 1
                self.accounts.input(state, part, borrow=not self.solution.opens_own_input)
        except AocError as error:  # the examples can be run all the same
            return error
        return None

    def drop_example(self) -> Iterator[Update]:
        failure = self.monitor.run.droppable
        if not (failure and failure.input.example and failure.part):
            raise AocError("No unconfirmed example fails, so there is none to drop.")
        drop(self.state(), failure.input.example, failure.part)
        yield f"Dropped {failure.input.label} for part {failure.part}."
        yield from self.run()

    def follow(self) -> Iterator[Update]:
        entry, self.triggers.wanted = self.triggers.wanted, None
        if entry:
            self.workspace = self.workspace.reread()
            solution = Catalog(self.workspace).solution(entry)
            if self.visited:  # these were for the puzzle that is left
                self.given = self.given._replace(part=None, params={})
            self.visited = [*(each for each in self.visited if each.path != entry.path), solution]
            self.may_download = True  # if `aoc new` is at it, this waits for that download
            yield f"Now watching {solution.puzzle.label}."
            yield from self.run()

    def debug(self) -> Iterator[Update]:
        failure = self.monitor.run.failure
        if failure is None:
            raise AocError("Nothing has failed, so there is nothing to debug.")
        if not self.monitor.run.debuggable:
            raise AocError("A `command` runs this solution, so Python's debugger cannot enter it.")
        state, choices = self.state(), self.choices._replace(part=failure.part)
        if failure.input.example:
            every = example_cases(self.solution, choices._replace(unanswered=True))
            cases = [case for case in every if case.input.label == failure.input.label]
        else:
            cases = real_cases(self.solution, state, choices)
        if not cases:
            raise AocError("That failure is not in the solution's code, so it cannot be debugged.")
        # Where nothing is raised, the debugger has no other place to stop than the start.
        job = cases[0].job(self.solution, action="solve" if failure.outcome.raised else "step")
        with self.terminal.lend(), contextlib.suppress(KeyboardInterrupt):
            self.engine.debug_job(job)
        yield "The debugger has ended."

    def submit(self) -> Iterator[Update]:
        from aocrun.workflows.scaffold import add_part

        run, state = self.monitor.run, self.state()
        puzzle = state.puzzle
        if self.given.params:
            raise Refusal("Not sent: an answer with --param may not be the puzzle's own.")
        if self.examples_only and run.open_result is None:
            raise Refusal("Not sent: only the examples have run. Press e for the real input.")
        unseen = run.open_part in puzzle.parts and run.open_result is None
        if unseen and run.held_up:
            raise Refusal("Not sent: an example fails, so the real input has not been run.")
        if puzzle.site and (run.open_part is None or unseen):
            raise Refusal(
                "Not sent: no open part has a new answer to the real input. Save, or press r."
            )
        # An example with no answer checks nothing, so a submission passes over it.
        seen = [e for e in run.results if not e.input.example or e.input.example.answers]
        source = Source(self.solution, self.choices, self.engine, run.attempt, seen)
        try:
            receipt = submit(state, source, SubmitOptions(run.open_part, wait=True), self.accounts)
        except Outdated:
            self.triggers.hold(SAVE)
            raise
        except Cancelled:  # never once the answer is on its way
            again = "" if self.triggers.holds("q") else " Press s again once the answer is back."
            raise Refusal(f"Not sent: a save or a key cancelled it.{again}") from None
        run.take_verdict(receipt)
        yield receipt
        following = receipt.part + 1
        if following in puzzle.starred_parts and receipt.exit_code == 0:
            self.given = self.given._replace(part=None)
            if following in receipt.puzzle.parts:
                with self.monitor.during("download"):
                    page = add_part(state, following, self.accounts)
                yield from filter(None, [page])
            if not self.triggers.holds(FOLLOW):
                yield from self.run(muted=True)  # prints would bury the new part's text
