"""The screen of `aoc watch`. Its last lines always give every verdict, and the keys that apply."""

import re
import time
from collections.abc import Callable, Sequence

from aocrun.core.errors import AocError
from aocrun.core.listener import Relay
from aocrun.core.model import Forecast, Result, Solution
from aocrun.display.cells import (
    BESIDE_AN_ANSWER,
    WIDEST_VERDICT,
    answer_cell,
    needs_own_lines,
    show_answer,
    time_cell,
    verdict_cell,
    widest_answer,
)
from aocrun.display.details import caveats
from aocrun.display.fitting import clipped, console, filled
from aocrun.display.live import PATIENCE_SECONDS
from aocrun.display.page import show_page
from aocrun.display.report import show_failures
from aocrun.display.submission import show_receipt
from aocrun.display.table import Cell, Column, Row, Table
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.files.text import shown
from aocrun.sites.interface import Page
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.watcher import Idle, Update

COLUMNS = (Column("", least=0), Column(""), Column("", right=True), Column(""), Column(""))
ANSWER = 2
MOST_ROWS = 10  # with more, the examples that pass share one


class WatchScreen(Relay):
    def __init__(self, *, keyboard: bool) -> None:
        super().__init__(SCREEN)
        self.keyboard = keyboard
        self.begin_run()

    def begin_run(self) -> None:
        self.results: list[Result] = []
        self.expect(Forecast)
        self.waiting_since: float | None = None
        self.explained: list[Result] = []  # the failures that no print has followed
        self.judged = 0  # the part whose verdict the site has just given
        self.listed, self.listed_at = 0, 0  # rows sent down a pipe, and the screen's count then
        SCREEN.pin([])

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.coming = forecast()
        self.table = layout(self.coming, [])

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.waiting_since = self.waiting_since or time.monotonic()

    def printed(self, text: str) -> None:
        self.explained = []
        super().printed(text)

    def progress(self, activity: str) -> None:
        if self.waiting_since and time.monotonic() - self.waiting_since > PATIENCE_SECONDS:
            self.waiting_since = None
            if SCREEN.can_pin:
                SCREEN.pin(self.table.lines(self.rows(self.results)))
            else:
                self.list_rows(self.results)
        super().progress(activity)

    def show(self, update: Update) -> None:
        match update:
            case Solution():
                self.begin_run()
                title = f"── {time.strftime('%H:%M:%S')} {shown(update.path)} "
                verbatim("\n" + title.ljust(min(console().width, 80), "─"), "dim")
            case str():
                say(update, "dim")
            case list():
                self.explain(update)
                for note in caveats(update):
                    say(note, "yellow")
            case Receipt():
                show_receipt(update, watching=True)
                self.judged = update.part
            case Page():
                say()
                show_page(update, first=len(update.texts))
            case AocError():
                if isinstance(update, FailedRun):
                    self.explained = []
                    self.explain(update.results)
                say(str(update), "red")
            case Idle():
                self.show_state(update)

    def explain(self, results: Sequence[Result]) -> None:
        # A part that is yet to be written needs no explaining on every save.
        new = [each for each in results if each.status != "unsolved" and each not in self.explained]
        show_failures(new, echoed=True)
        self.explained += new

    def show_state(self, idle: Idle) -> None:
        SCREEN.pin([])
        if not self.listed:
            self.table = layout(self.coming, idle.run.results)
        self.explain([e for e in idle.run.results if e.input.example or e.part != self.judged])
        for result in idle.run.results:
            if needs_own_lines(result, self.table.widths[ANSWER]):
                show_answer(result)
        self.list_rows(idle.run.results)
        self.waiting_since, self.listed = None, 0
        offers = [f"{offer}," for offer in keys(idle)] + ["q quits."] if self.keyboard else []
        state = "Watching the examples only." if idle.examples_only else "Watching."
        verbatim(filled([state, *offers], console().width), "dim")

    def list_rows(self, results: Sequence[Result]) -> None:
        """Only the new ones, if nothing has come since the last."""
        rows = self.rows(results)
        goes_on = self.listed_at == SCREEN.outputs and len(results) <= MOST_ROWS
        if rows and not (goes_on and self.listed) and any(each.failed for each in self.explained):
            say()
        self.table.show(rows[self.listed if goes_on else 0 :])
        self.listed, self.listed_at = len(rows), SCREEN.outputs

    def rows(self, results: Sequence[Result]) -> list[Row]:
        passing = [each for each in results if each.input.example and each.status == "correct"]
        if len(results) <= MOST_ROWS or not passing:
            return list(map(self.row, results))
        summary: Row = [f"{len(passing):,} checks", "", "", verdict_cell(passing[0]), ""]
        rest = (each for each in results if not (each.input.example and each.status == "correct"))
        return [summary, *map(self.row, rest)]

    def row(self, result: Result) -> Row:
        label = result.input.label if result.part else result.solution.path.name
        answer = answer_cell(result, self.table.widths[ANSWER], "(above)")
        if result.input.example and result.status == "correct":  # the real one is what matters
            answer = (answer[0], "")
        last: Cell = time_cell(result, with_parse=True)
        if result.failed and result.status != "unsolved":
            last = clipped(brief_cause(result), console().width - self.table.starts[-2])
        part = f"part {result.part}" if result.part else ""
        return [label, part, answer, verdict_cell(result), last]


def layout(forecast: Forecast, results: Sequence[Result]) -> Table:
    answers = (each.outcome.answer.text for each in results if each.outcome.answer)
    answer = widest_answer([*forecast.answers, *answers], console().width - BESIDE_AN_ANSWER)
    labels = ["real input", *(each.label for each in forecast.inputs)]
    return Table(COLUMNS, [[label, "part 1", answer, WIDEST_VERDICT, " " * 14] for label in labels])


def brief_cause(result: Result) -> str:
    """The whole story is further up."""
    error = result.outcome.error
    if error is None:
        source = "page says" if result.in_doubt else "expected"
        return result.objection or f"{source} {result.expected}"
    places = re.findall(r'^  File ".*", (line \d+)', error, re.MULTILINE)
    return ": ".join([*places[-1:], result.outcome.raised or error.partition("\n")[0]])


def keys(idle: Idle) -> list[str]:
    offers = {
        f"s submits part {idle.run.ready}": idle.run.ready,
        "i runs the real input": idle.run.held_up and not idle.examples_only,
        "x drops the unconfirmed example": idle.run.droppable,
        "d debugs": idle.run.debuggable,
        "e adds the real input": idle.examples_only,
        "e runs examples only": idle.run.checks and not idle.examples_only,
        "r runs again": idle.has_solution,
    }
    return [offer for offer, applies in offers.items() if applies]
