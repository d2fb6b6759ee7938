"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.errors import AocError
from aocrun.model import Input, Result, Solution
from aocrun.sites.advent.page import Page
from aocrun.workflows.batch import Report, run_one
from aocrun.workflows.candidate import blocks
from aocrun.workflows.cases import Choices, example_cases, input_cases
from aocrun.workflows.knowledge import Knowledge
from aocrun.workflows.receipt import Receipt
from aocrun.workflows.run import real_input
from aocrun.workflows.signals import SAVE, Cancelled, Signals
from aocrun.workspace.root import Workspace
from aocrun.workspace.selection import refreshed


class Started(NamedTuple):
    solution: Solution


class Idle(NamedTuple):
    ready: int | None  # the part that has a new answer to send


Event = Started | Report | Receipt | Page | AocError | Idle


def watch(
    workspace: Workspace, solution: Solution, choices: Choices, signals: Signals
) -> Iterator[Event]:
    with Engine(workspace.python(), signals, echo=True) as engine:
        watcher = Watcher(engine, signals, workspace, solution, choices)
        signal = SAVE
        while signal != "q":
            try:
                if signal == "s" and (yield from watcher.submit()):
                    signal = SAVE
                if signal in (SAVE, "r"):
                    yield from watcher.run()
            except Cancelled:
                signals.note("Cancelled.")
            except AocError as error:
                yield error
                yield watcher.idle()
            else:
                yield watcher.idle()
            while (signal := signals.next()) not in (SAVE, "r", "s", "q"):
                pass


class Watcher:
    def __init__(
        self,
        engine: Engine,
        signals: Signals,
        workspace: Workspace,
        solution: Solution,
        choices: Choices,
    ) -> None:
        self.engine, self.signals, self.workspace = engine, signals, workspace
        self.solution, self.choices = solution, choices
        self.results: list[Result] = []
        self.open_part: int | None = None
        self.may_download = True

    def idle(self) -> Idle:
        ready = self.solution.day and any(
            (each.input.kind, each.part, each.status) == ("real", self.open_part, "unverified")
            for each in self.results
        )
        return Idle(self.open_part if ready else None)

    def run(self) -> Iterator[Event]:
        self.signals.begin_run()
        self.results = []
        yield Started(self.solution)
        self.solution = solution = refreshed(self.workspace, self.solution)
        checks = run_one(self.engine, solution, lambda _: example_cases(solution, self.choices))
        if checks:
            yield Report(checks, [])
        blocked = {check.part for check in checks if blocks(check)}
        if None in blocked:
            return
        knowledge = Knowledge(self.workspace)
        cases = input_cases(knowledge, solution, self.real_input(knowledge), self.choices)
        self.open_part = next((case.part for case in cases if case.expected is None), None)
        cases = [case for case in still_of_interest(cases, solution) if case.part not in blocked]
        real = run_one(self.engine, solution, lambda _: cases)
        self.results = checks + real
        if real:
            yield Report(real, [])

    def real_input(self, knowledge: Knowledge) -> Input:
        online, self.may_download = self.may_download, False  # a save must not cost a request
        missing = not self.solution.input_path.exists()
        text = real_input(knowledge, self.solution, self.signals.screen, online=online)
        if text is None:
            raise knowledge.no_input(self.solution)
        if missing:
            self.signals.has_read(self.solution.input_path)  # our own download is no save
        return Input("real", text)

    def submit(self) -> Generator[Event, None, bool]:
        """Returns whether there is a new part to run."""
        from aocrun.workflows.scaffold import add_part_two
        from aocrun.workflows.submit import Flags, submit

        flags = Flags(wait=True, shown=self.results)
        receipt = submit(self.engine, self.workspace, self.solution, self.choices, flags)
        self.results = []
        yield receipt
        if receipt.opened_part_two:
            self.choices = self.choices._replace(part=None)
            if page := add_part_two(self.workspace, self.solution, self.engine.listener):
                yield page
        return receipt.opened_part_two


def still_of_interest(cases: list[Case], solution: Solution) -> list[Case]:
    """Between the two stars, part 1's real input would only hold up part 2's."""
    between = [case.expected is not None for case in cases] == [True, False]
    return cases[1:] if between and solution.day and not solution.day.is_last else cases
