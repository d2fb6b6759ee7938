"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.model import Input, Result, Solution
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.puzzles.account import input_online
from aocrun.puzzles.batch import Report, examples_then_input
from aocrun.puzzles.cases import Choices, input_cases
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.progress import Progress
from aocrun.sites.interface import Page
from aocrun.workflows.submit.submission import Order, Receipt, submit
from aocrun.workflows.watch.triggers import SAVE, Cancelled, Triggers
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


class Started(NamedTuple):
    solution: Solution


class Idle(NamedTuple):
    ready: int | None  # the part that has a new answer to send


Update = Started | Report | Receipt | Page | AocError | Idle


def watch(
    workspace: Workspace, solution: Solution, choices: Choices, triggers: Triggers
) -> Iterator[Update]:
    with Engine(workspace.python(), triggers, echo=True, warmth="warm") as engine:
        watcher = Watcher(engine, triggers, workspace, solution, choices)
        trigger = SAVE
        while trigger != "q":
            try:
                if trigger == "s" and (yield from watcher.submit()):
                    trigger = SAVE
                if trigger in (SAVE, "r"):
                    yield from watcher.run()
                    triggers.drop_early_submit()
            except Cancelled:
                triggers.note("Cancelled.")
            except AocError as error:
                yield error
                yield watcher.idle()
            else:
                yield watcher.idle()
            engine.keep_spares()
            while (trigger := triggers.next()) not in (SAVE, "r", "s", "q"):
                pass


class Watcher:
    def __init__(
        self,
        engine: Engine,
        triggers: Triggers,
        workspace: Workspace,
        solution: Solution,
        choices: Choices,
    ) -> None:
        self.engine, self.triggers, self.workspace = engine, triggers, workspace
        self.solution, self.choices = solution, choices
        self.results: list[Result] = []
        self.open_part: int | None = None
        self.may_download = True

    def real_result(self) -> Result | None:
        real = (each for each in self.results if each.input.kind == "real")
        return next((each for each in real if each.part == self.open_part), None)

    def idle(self) -> Idle:
        result = self.real_result()
        ready = self.solution.puzzle.site and result and result.status == "unverified"
        return Idle(self.open_part if ready else None)

    def run(self) -> Iterator[Update]:
        self.triggers.begin_run()
        self.results, self.open_part = [], None
        yield Started(self.solution)
        self.solution = Catalog(self.workspace).solution(self.solution.entry)
        results = []
        for stage in examples_then_input(self.engine, self.solution, self.choices, self.real_cases):
            results += stage
            if stage:
                yield Report(stage, [])
        self.results = results

    def progress(self) -> Progress:
        return Progress(Ledger(self.workspace), self.solution.entry)

    def real_cases(self) -> list[Case]:
        progress, borrow = self.progress(), not self.solution.opens_own_input
        online, self.may_download = self.may_download, False  # a save must not cost a request
        missing = not progress.input_path(1).exists()
        if online:
            input_online(progress, 1, self.triggers.screen, borrow=borrow)
        text = progress.input(1, borrow=borrow)
        if text is None:
            raise progress.no_input()
        if missing:
            self.triggers.has_read(progress.input_path(1))  # our own download is no save
        chosen = self.choices.part
        self.open_part = (
            chosen
            if chosen and not progress.is_solved(chosen)
            else None
            if chosen
            else progress.open_part()
        )
        cases = input_cases(progress, Input("real", text), self.choices)
        # Between two stars, an earlier part's real input would only hold up the open one's.
        first = self.open_part if progress.site and self.open_part in progress.puzzle.parts else 0
        return [case for case in cases if (case.part or 0) >= (first or 0)]

    def submit(self) -> Generator[Update, None, bool]:
        """Returns whether there is a new part to run."""
        from aocrun.workflows.scaffold.examples import add_part

        part, puzzle, progress = self.open_part, self.solution.puzzle, self.progress()
        unseen = part in puzzle.parts and self.real_result() is None
        if puzzle.site and (part is None or unseen):
            raise Refusal("Not sent: no open part has an answer to the real input on the screen.")
        order = Order(self.solution, wait=True, shown=self.results)
        receipt = submit(self.engine, progress, self.choices._replace(part=part), order)
        self.results = []
        yield receipt
        moved_on = receipt.part + 1 in puzzle.starred_parts and receipt.exit_code == 0
        if moved_on:
            self.choices = self.choices._replace(part=None)
        if moved_on and receipt.part + 1 in puzzle.parts:
            yield from filter(None, [add_part(progress, receipt.part + 1, self.engine.listener)])
        return moved_on
