"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.model import Solution
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.puzzles.account import input_online
from aocrun.puzzles.attempt import Attempt, Outdated, own_files, unblocked
from aocrun.puzzles.batch import Report
from aocrun.puzzles.cases import Choices, example_cases, real_cases
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.progress import Progress
from aocrun.sites.interface import Page
from aocrun.worker.protocol import Command
from aocrun.workflows.submit.submission import Order, Receipt, submit
from aocrun.workflows.watch.monitor import Cancelled, Monitor, Run
from aocrun.workflows.watch.saves import FileEvents
from aocrun.workflows.watch.triggers import FOLLOW, SAVE, Triggers
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


class Started(NamedTuple):
    solution: Solution


class OnRealInput(NamedTuple):
    """The results that follow are the real input's."""


class Stopped(NamedTuple):
    reason: str


class Idle(NamedTuple):
    ready: int | None  # the part that has a new answer to send
    held_up: bool  # an example keeps a part from the real input
    debuggable: bool  # something has failed, and in Python


Update = Started | OnRealInput | Stopped | Report | Receipt | Page | AocError | Idle


class Terminal(NamedTuple):
    has_keyboard: bool
    lend: Callable[[], AbstractContextManager[None]]  # to the debugger
    is_gone: Callable[[], bool]


def watch(
    workspace: Workspace,
    solution: Solution,
    choices: Choices,
    triggers: Triggers,
    terminal: Terminal,
) -> Iterator[Update]:
    monitor = Monitor(triggers, has_keyboard=terminal.has_keyboard)
    with Engine(workspace.python(), monitor, echo=True, warmth="warm", traced=True) as engine:
        engine.prepare(solution)
        with FileEvents(solution.root, triggers.arrived.put):
            yield from Watcher(engine, monitor, terminal, workspace, solution, choices).loop()


class Watcher:
    def __init__(
        self,
        engine: Engine,
        monitor: Monitor,
        terminal: Terminal,
        workspace: Workspace,
        solution: Solution,
        choices: Choices,
    ) -> None:
        self.engine, self.monitor, self.terminal = engine, monitor, terminal
        self.workspace, self.solution, self.choices = workspace, solution, choices
        self.triggers, self.saves = monitor.triggers, monitor.triggers.saves
        self.may_download = True

    def loop(self) -> Iterator[Update]:
        steps: dict[str, Callable[[], Iterator[Update]]] = {
            SAVE: self.run,
            FOLLOW: self.follow,
            "r": self.run,
            "i": partial(self.run, examples=False),
            "d": self.debug,
            "s": self.submit,
        }
        trigger: str | None = SAVE
        while trigger != "q" and not self.terminal.is_gone():
            if trigger in steps:
                yield from self.to_its_end(steps[trigger]())
                if not self.triggers.holds("q", *steps):
                    run = self.monitor.run
                    yield Idle(run.ready, run.held_up, bool(run.failure) and not self.is_command)
                    self.engine.keep_spares()
            trigger = self.triggers.next()

    def to_its_end(self, step: Iterator[Update]) -> Iterator[Update]:
        try:
            yield from step
        except Cancelled:
            to_send = self.triggers.holds("s") and not self.triggers.holds(SAVE)
            yield Stopped("Stopped the run, to submit." if to_send else "Cancelled.")
        except AocError as error:
            yield error

    @property
    def is_command(self) -> bool:
        return isinstance(self.solution.program, Command)

    def progress(self) -> Progress:
        return Progress(Ledger(self.workspace), self.solution.entry)

    def run(self, *, examples: bool = True) -> Iterator[Update]:
        """Without examples, what they gave for the same files still counts."""
        kept = [] if examples or self.saves.known_file_changed() else self.monitor.run.checks
        choices = self.choices if examples else self.choices._replace(examples="none")
        with self.monitor.new_run(kept) as run:
            yield Started(self.solution)
            yield from self.examples_then_input(run, choices)

    def examples_then_input(self, run: Run, choices: Choices) -> Iterator[Update]:
        no_download = self.download()
        self.saves.begin_run(self.solution, own_files(self.solution, self.progress()))
        self.reread()
        progress = self.progress()
        run.attempt = attempt = Attempt(self.engine, self.solution, progress)
        with self.monitor.during("examples"):
            checks = attempt.run_examples(choices)
        yield Report(checks, [])
        if any(check.part is None for check in checks):
            return
        run.open_part = self.open_part(progress)
        cases = self.real_cases(progress, run.open_part)
        if not cases:
            raise no_download or progress.no_input(run.open_part or choices.part or 1)
        if cases := unblocked(cases, checks):
            yield OnRealInput()
            with self.monitor.during("real"):
                results = attempt.run_cases(cases)
            yield Report(results, [])

    def reread(self) -> None:
        """An edit can change how an adopted file is run, and aoc.toml where its input is."""
        self.workspace = self.workspace.reread()
        entry, catalog = self.solution.entry, Catalog(self.workspace)
        if entry.adopted:
            entry = next((each for each in catalog.entries if each.path == entry.path), entry)
        self.solution = catalog.solution(entry)

    def download(self) -> AocError | None:
        """Only for a solution's first run: a save must not cost a request."""
        wanted, self.may_download = self.may_download, False
        try:
            if wanted:
                progress = self.progress()
                part = self.choices.part or progress.open_part() or 1
                borrow = not self.solution.opens_own_input
                input_online(progress, part, self.monitor.screen, borrow=borrow)
        except AocError as error:  # the examples can be run all the same
            return error
        return None

    def open_part(self, progress: Progress) -> int | None:
        """The one that s would submit."""
        if chosen := self.choices.part:
            return None if progress.is_solved(chosen) else chosen
        return progress.open_part()

    def real_cases(self, progress: Progress, open_part: int | None) -> list[Case]:
        cases = real_cases(self.solution, progress, self.choices)
        if progress.site and open_part in progress.puzzle.parts:
            # Between two stars, an earlier part's real input would only hold up the open one's.
            return [case for case in cases if (case.part or 0) >= open_part]
        return cases

    def follow(self) -> Iterator[Update]:
        if self.triggers.newcomers and (entry := self.triggers.newcomers.take()):
            self.solution = Catalog(self.workspace).solution(entry)
            self.choices = self.choices._replace(part=None)
            self.may_download = True  # if `aoc new` is at it, this waits for that download
            yield Stopped(f"Now watching {self.solution.puzzle.label}.")
            yield from self.run()

    def debug(self) -> Iterator[Update]:
        failure = self.monitor.run.failure
        if failure is None:
            raise AocError("Nothing has failed, so there is nothing to debug.")
        if self.is_command:
            raise AocError("A `command` runs this solution, so Python's debugger cannot enter it.")
        progress, choices = self.progress(), self.choices._replace(part=failure.part)
        if example := failure.input.example:
            cases = example_cases(self.solution, choices._replace(example=str(example.number)))
        else:
            cases = real_cases(self.solution, progress, choices)
        if not cases:
            raise AocError("That failure is not in the solution's code, so it cannot be debugged.")
        job = cases[0].job(self.solution)
        # Where nothing is raised, the debugger has no other place to stop than the start.
        job = job._replace(
            limits=job.limits._replace(seconds=None), stop_at_start=not failure.outcome.raised
        )
        with self.terminal.lend(), contextlib.suppress(KeyboardInterrupt):
            self.engine.debug_job(job)
        yield Stopped("The debugger has ended.")

    def submit(self) -> Iterator[Update]:
        from aocrun.workflows.scaffold.examples import add_part

        run, puzzle, progress = self.monitor.run, self.solution.puzzle, self.progress()
        unseen = run.open_part in puzzle.parts and run.open_result is None
        if puzzle.site and (run.open_part is None or unseen):
            raise Refusal(
                "Not sent: no open part has a new answer to the real input. Save, or press r."
            )
        order = Order(self.solution, wait=True, attempt=run.attempt, shown=run.results)
        if self.is_command:  # what it reads cannot be traced
            self.reread()
            order = Order(self.solution, wait=True)
        choices = self.choices._replace(part=run.open_part)
        try:
            if self.saves.missed():
                raise Outdated("Not sent: a file has been saved since the answer was computed.")
            receipt = submit(self.engine, progress, choices, order)
        except Outdated:
            self.triggers.hold(SAVE)
            raise
        except Cancelled:  # never once the answer is on its way
            again = "" if self.triggers.holds("q") else " Press s again once the answer is back."
            raise Refusal(f"Not sent: that cancelled the submission.{again}") from None
        run.results.clear()
        yield receipt
        following = receipt.part + 1
        if following in puzzle.starred_parts and receipt.exit_code == 0:
            self.choices = self.choices._replace(part=None)
            self.triggers.hold(SAVE)
            if following in puzzle.parts:
                yield from filter(None, [add_part(progress, following, self.monitor.screen)])
