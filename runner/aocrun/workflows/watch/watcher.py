"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.model import Entry, Result, Solution
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.files.text import shown
from aocrun.puzzles.account import input_online
from aocrun.puzzles.attempt import Attempt, Outdated, blocks, own_files
from aocrun.puzzles.batch import Report
from aocrun.puzzles.cases import Choices, example_cases, real_cases
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.progress import Progress
from aocrun.sites.interface import Page
from aocrun.worker.protocol import Command
from aocrun.workflows.submit.submission import Order, Receipt, submit
from aocrun.workflows.watch.saves import Events, Saves
from aocrun.workflows.watch.triggers import FOLLOW, SAVE, Cancelled, Triggers
from aocrun.workspace.discovery import is_solution_file
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace, find_workspace


class Started(NamedTuple):
    solution: Solution


class OnRealInput(NamedTuple):
    """The results that follow are the real input's."""


class Stopped(NamedTuple):
    reason: str


class Idle(NamedTuple):
    ready: int | None  # the part that has a new answer to send
    held_up: bool  # an example keeps a part from the real input
    failing: bool


Update = Started | OnRealInput | Stopped | Report | Receipt | Page | AocError | Idle


class Terminal(NamedTuple):
    lend: Callable[[], AbstractContextManager[None]]  # to the debugger
    is_gone: Callable[[], bool]


def watch(
    workspace: Workspace,
    solution: Solution,
    choices: Choices,
    triggers: Triggers,
    terminal: Terminal,
    *,
    follows: bool,
) -> Iterator[Update]:
    """With `follows`, it moves on to each solution that is made while it runs."""
    engine = Engine(workspace.python(), triggers, echo=True, warmth="warm", traced=True)
    with engine:
        engine.prepare(solution)
        with Events(solution.root, triggers.arrived):
            yield from Watcher(
                engine, triggers, terminal, workspace, solution, choices, follows
            ).loop()


class Watcher:
    def __init__(
        self,
        engine: Engine,
        triggers: Triggers,
        terminal: Terminal,
        workspace: Workspace,
        solution: Solution,
        choices: Choices,
        follows: bool,
    ) -> None:
        self.engine, self.triggers, self.terminal = engine, triggers, terminal
        self.workspace, self.solution, self.choices = workspace, solution, choices
        self.saves = triggers.saves = Saves(engine.touched)
        triggers.elsewhere = self.saved_elsewhere
        self.met = {entry.path for entry in Catalog(workspace).entries} if follows else None
        self.newcomer: Entry | None = None
        self.mentioned: set[Path] = set()
        self.attempt: Attempt | None = None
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
                try:
                    yield from steps[trigger]()
                except Cancelled:
                    to_send = "s" in self.triggers.held and SAVE not in self.triggers.held
                    yield Stopped("Stopped the run, to submit." if to_send else "Cancelled.")
                except AocError as error:
                    yield error
                if not any(each in steps or each == "q" for each in self.triggers.held):
                    yield self.idle()
                    self.engine.keep_spares()
            trigger = self.triggers.next()

    @property
    def results(self) -> list[Result]:
        return self.triggers.results

    def real_result(self) -> Result | None:
        real = (each for each in self.results if each.input.kind == "real")
        return next((each for each in real if each.part == self.triggers.open_part), None)

    def failure(self) -> Result | None:
        return next(
            (each for each in self.results if each.failed and each.status != "unsolved"), None
        )

    def idle(self) -> Idle:
        result = self.real_result()
        ready = self.solution.puzzle.site and result and result.status == "unverified"
        held_up = result is None and any(blocks(each) for each in self.checks())
        return Idle(self.triggers.open_part if ready else None, held_up, self.failure() is not None)

    def checks(self) -> list[Result]:
        return [each for each in self.results if each.input.kind == "example" and each.part]

    def progress(self) -> Progress:
        return Progress(Ledger(self.workspace), self.solution.entry)

    def run(self, *, examples: bool = True) -> Iterator[Update]:
        """Without examples, what they gave for the same files still counts."""
        kept = [] if examples or self.saves.known_file_changed() else self.checks()
        self.triggers.begin_run()
        self.results.extend(kept)
        self.engine.touched.clear()
        self.attempt = None
        try:
            yield Started(self.solution)
            yield from self.examples_then_input(examples)
        finally:
            self.triggers.interrupting = ""
            self.saves.end_run()

    def examples_then_input(self, examples: bool) -> Iterator[Update]:
        no_download = self.download()
        self.saves.begin_run(own_files(self.solution, self.progress()), self.solution.files)
        self.reread()
        progress = self.progress()
        self.attempt = Attempt(self.engine, self.solution, progress)
        choices = self.choices if examples else self.choices._replace(examples="none")
        self.triggers.interrupting = "i"
        cases: list[Case] = []
        stages = self.attempt.examples_then_input(choices, lambda: cases)
        checks = next(stages)
        yield Report(checks, [])
        if any(check.part is None for check in checks):
            return
        self.triggers.interrupting = "s"
        cases += self.real_cases(progress, no_download)
        if {case.part for case in cases} - {check.part for check in checks if blocks(check)}:
            yield OnRealInput()
        yield Report(next(stages), [])

    def reread(self) -> None:
        """An edit can change how an adopted file is run, and aoc.toml where its input is."""
        entry = self.solution.entry
        if not self.workspace.bundled:
            self.workspace = find_workspace(self.workspace.root)
        catalog = Catalog(self.workspace)
        if entry.adopted:
            entry = next((each for each in catalog.entries if each.path == entry.path), entry)
        self.solution = catalog.solution(entry)

    def download(self) -> AocError | None:
        """Only for the first run: a save must not cost a request."""
        wanted, self.may_download = self.may_download, False
        try:
            if wanted:
                progress = self.progress()
                part = self.choices.part or progress.open_part() or 1
                borrow = not self.solution.opens_own_input
                input_online(progress, part, self.triggers.screen, borrow=borrow)
        except AocError as error:  # the examples can be run all the same
            return error
        return None

    def real_cases(self, progress: Progress, no_download: AocError | None) -> list[Case]:
        text_for = partial(progress.input, borrow=not self.solution.opens_own_input)
        cases, chosen = real_cases(progress, self.choices, text_for), self.choices.part
        part = chosen if chosen and not progress.is_solved(chosen) else progress.open_part()
        self.triggers.open_part = part = part if chosen in (None, part) else None
        if progress.site and part in progress.puzzle.parts:
            # Between two stars, an earlier part's real input would only hold up the open one's.
            cases = [case for case in cases if (case.part or 0) >= part]
        if not cases:
            raise no_download or progress.no_input(part or chosen or 1)
        return cases

    def saved_elsewhere(self, path: Path) -> str | None:
        """The trigger for a file that the last run did not read."""
        if (
            self.met is not None
            and (path.suffix == ".py" or path.is_dir())
            and path not in self.met
        ):
            self.met.add(path)
            with contextlib.suppress(AocError):
                entries = Catalog(self.workspace).entries
                new = [each for each in entries if each.path == path or each.path not in self.met]
                self.met.update(each.path for each in entries)
                if new:
                    self.newcomer = new[0]
                    return FOLLOW
        if not self.saves.may_matter(path) or path.name.startswith("test_"):
            return None
        if not is_solution_file(path):
            return SAVE
        if path not in self.mentioned:
            self.mentioned.add(path)
            self.triggers.note(f"{shown(path)} was saved, but this watch is on {self.solution.id}.")
        return None

    def follow(self) -> Iterator[Update]:
        if self.newcomer:
            self.solution, self.newcomer = Catalog(self.workspace).solution(self.newcomer), None
            self.choices = self.choices._replace(part=None)
            yield Stopped(f"Now watching {self.solution.puzzle.label}.")
            yield from self.run()

    def debug(self) -> Iterator[Update]:
        failure = self.failure()
        if failure is None:
            raise AocError("Nothing has failed, so there is nothing to debug.")
        progress, choices = self.progress(), self.choices._replace(part=failure.part)
        if example := failure.input.example:
            cases = example_cases(self.solution, choices._replace(example=str(example.number)))
        else:
            cases = real_cases(progress, choices, progress.input)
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

        part, puzzle, progress = self.triggers.open_part, self.solution.puzzle, self.progress()
        unseen = part in puzzle.parts and self.real_result() is None
        if puzzle.site and (part is None or unseen):
            raise Refusal("Not sent: no open part has an answer to the real input on the screen.")
        order = Order(self.solution, wait=True, attempt=self.attempt, shown=self.results)
        if isinstance(self.solution.program, Command):  # what it reads cannot be traced
            self.reread()
            order = Order(self.solution, wait=True)
        try:
            receipt = submit(self.engine, progress, self.choices._replace(part=part), order)
        except Outdated:
            self.triggers.held.append(SAVE)
            raise
        self.triggers.results = []
        yield receipt
        if receipt.part + 1 in puzzle.starred_parts and receipt.exit_code == 0:
            self.choices = self.choices._replace(part=None)
            self.triggers.held.append(SAVE)
            if receipt.part + 1 in puzzle.parts:
                screen = self.triggers.screen
                yield from filter(None, [add_part(progress, receipt.part + 1, screen)])
