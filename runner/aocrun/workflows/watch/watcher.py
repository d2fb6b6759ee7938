"""`aoc watch`: on each save the examples, then the real input; on a key, a submission."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.model import Input, Result, Solution
from aocrun.engine.plan import Case
from aocrun.engine.pool import Engine
from aocrun.puzzles.batch import Report, run_one
from aocrun.puzzles.cases import Choices, example_cases, input_cases
from aocrun.puzzles.progress import Knowledge, puzzle_parts
from aocrun.puzzles.selection import refreshed
from aocrun.sites.advent.page import Page
from aocrun.workflows.inputs import real_input
from aocrun.workflows.submit.candidate import blocks
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.triggers import SAVE, Cancelled, Triggers
from aocrun.workspace.root import Workspace


class Started(NamedTuple):
    solution: Solution


class Idle(NamedTuple):
    ready: int | None  # the part that has a new answer to send


Event = Started | Report | Receipt | Page | AocError | Idle


def watch(
    workspace: Workspace, solution: Solution, choices: Choices, triggers: Triggers
) -> Iterator[Event]:
    with Engine(workspace.python(), triggers, echo=True) as engine:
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
        ready = self.solution.day and result and result.status == "unverified"
        return Idle(self.open_part if ready else None)

    def run(self) -> Iterator[Event]:
        self.triggers.begin_run()
        self.results, self.open_part = [], None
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
        text = real_input(knowledge, self.solution, self.triggers.screen, online=online)
        if text is None:
            raise knowledge.no_input(self.solution)
        if missing:
            self.triggers.has_read(self.solution.input_path)  # our own download is no save
        return Input("real", text)

    def submit(self) -> Generator[Event, None, bool]:
        """Returns whether there is a new part to run."""
        from aocrun.workflows.scaffold.examples import add_part_two
        from aocrun.workflows.submit.submission import Request, submit

        part, request = self.open_part, Request(wait=True, shown=self.results)
        unseen = part in puzzle_parts(self.solution) and self.real_result() is None
        if self.solution.day and (part is None or unseen):
            raise Refusal("Not sent: no open part has an answer to the real input on the screen.")
        choices = self.choices._replace(part=part)
        receipt = submit(self.engine, self.workspace, self.solution, choices, request)
        self.results = []
        yield receipt
        moved_on = receipt.part == 1 and receipt.exit_code == 0
        if moved_on:
            self.choices = self.choices._replace(part=None)
        if moved_on and 2 in puzzle_parts(self.solution):
            page = add_part_two(self.workspace, self.solution, self.engine.listener)
            yield from filter(None, [page])
        return moved_on


def still_of_interest(cases: list[Case], solution: Solution) -> list[Case]:
    """Between the two stars, part 1's real input would only hold up part 2's."""
    between = [case.expected is not None for case in cases] == [True, False]
    return cases[1:] if between and solution.day and not solution.day.is_last else cases
