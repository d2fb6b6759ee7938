"""The screen of `aoc watch`. Its last lines always give every verdict, and the keys that apply.

During a run, the rows so far are pinned below the solution's prints, or listed if the output is a
pipe. After it come the failures, the rows once more, and the keys.
"""

import time
from collections.abc import Callable, Sequence

from aocrun.core.errors import AocError
from aocrun.core.listener import Relay
from aocrun.core.model import Forecast, Result, Solution
from aocrun.display.cells import (
    BESIDE_AN_ANSWER,
    WIDEST_VERDICT,
    answer_cell,
    answer_texts,
    needs_own_lines,
    show_answer,
    time_cell,
    verdict_cell,
    widest_answer,
)
from aocrun.display.details import caveats
from aocrun.display.fitting import clipped, console, filled
from aocrun.display.live import Patience
from aocrun.display.page import show_page
from aocrun.display.report import show_failures
from aocrun.display.submission import show_receipt
from aocrun.display.table import Cell, Column, Row, Table
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.display.why import show_inquiry
from aocrun.files.text import shown
from aocrun.sites.interface import Page
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.updates import Idle, Update
from aocrun.workflows.why import Inquiry

WATCH_COLUMNS = (
    Column("", least=0),  # the input
    Column(""),  # the part
    Column("", right=True),  # the answer
    Column(""),  # the verdict
    Column(""),  # the time, or the cause of a failure
)
ANSWER_INDEX = 2
CAUSE_INDEX = 4
LEAST_CAUSE_WIDTH = 14
MOST_ROWS = 10  # with more, the examples that pass share one
WIDEST_TITLE = 80


class WatchScreen(Relay):
    """Shows each run as it goes, and whatever else the watcher reports."""

    def __init__(self, *, keyboard: bool) -> None:
        super().__init__(SCREEN)
        self.has_keyboard = keyboard
        self.begin_run()

    def begin_run(self) -> None:
        self.results: list[Result] = []
        self.explained: list[Result] = []  # the failures that no print has followed
        self.submitted_part = 0  # the part whose verdict the site has just given
        self.patience = Patience()
        self.rows_listed = 0  # so far, during the run
        self.outputs_when_listed = 0  # the screen's count, after the last of those rows
        self.expect(Forecast)
        SCREEN.pin([])

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.forecast = forecast()
        self.layout = WatchLayout(self.forecast, [])

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.patience.start()

    def printed(self, text: str) -> None:
        self.explained = []  # they may scroll away, and so will be explained again
        super().printed(text)

    def progress(self, activity: str) -> None:
        if self.patience.has_run_out():
            self.patience.stop()
            if SCREEN.can_pin:
                rows = self.layout.rows(self.results)
                SCREEN.pin(self.layout.table.lines(rows))
            else:
                self.list_rows(self.results)
        super().progress(activity)

    def show(self, update: Update) -> None:
        match update:
            case Solution():  # its run begins
                self.begin_run()
                title = f"── {time.strftime('%H:%M:%S')} {shown(update.path)} "
                width = min(console().width, WIDEST_TITLE)
                verbatim("\n" + title.ljust(width, "─"), "dim")
            case str():  # a remark
                say(update, "dim")
            case list():  # results
                self.explain(update)
                for note in caveats(update):
                    say(note, "yellow")
            case Receipt():
                show_receipt(update, watching=True)
                self.submitted_part = update.part
            case Inquiry():
                say()
                show_inquiry(update)
                say()
            case Page():  # its last part has just opened
                say()
                show_page(update, first=len(update.texts))
            case FailedRun():
                self.explained = []
                self.explain(update.results)
                say(str(update), "red")
            case AocError():
                say(str(update), "red")
            case Idle():
                self.show_final_results(update.run.results)
                self.show_keys(update)

    def explain(self, results: Sequence[Result]) -> None:
        """Explain the failures among these whose story is not on the screen yet."""
        # A part that is yet to be written needs no explaining on every save.
        written = [result for result in results if result.status != "unsolved"]
        unexplained = [result for result in written if result not in self.explained]
        show_failures(unexplained, echoed=True)
        self.explained += unexplained

    def show_final_results(self, results: Sequence[Result]) -> None:
        SCREEN.pin([])
        if not self.rows_listed:  # no row has fixed the columns, so they can fit the true answers
            self.layout = WatchLayout(self.forecast, results)
        # The receipt has told the story of the answer that was just sent.
        unsubmitted = [
            result
            for result in results
            if result.input.example or result.part != self.submitted_part
        ]
        self.explain(unsubmitted)
        for result in results:
            if needs_own_lines(result, self.layout.answer_width):
                show_answer(result)
        self.list_rows(results)
        self.patience.stop()
        self.rows_listed = 0

    def list_rows(self, results: Sequence[Result]) -> None:
        """Print the rows: only the new ones if they can go on from the last, and else all."""
        rows = self.layout.rows(results)
        nothing_came_between = self.outputs_when_listed == SCREEN.outputs
        can_go_on = nothing_came_between and len(results) <= MOST_ROWS
        if can_go_on and self.rows_listed:
            self.layout.table.show(rows[self.rows_listed :])
        else:
            follows_a_failure = any(result.failed for result in self.explained)
            if rows and follows_a_failure:
                say()
            self.layout.table.show(rows)
        self.rows_listed = len(rows)
        self.outputs_when_listed = SCREEN.outputs

    def show_keys(self, idle: Idle) -> None:
        phrases = ["Watching the examples only." if idle.examples_only else "Watching."]
        if self.has_keyboard:
            phrases += [f"{offer}," for offer in key_offers(idle)]
            phrases.append("q quits.")
        verbatim(filled(phrases, console().width), "dim")


def key_offers(idle: Idle) -> list[str]:
    """Return a phrase for each key that would do something now."""
    run = idle.run
    offers = []
    if run.ready:
        offers.append(f"s submits part {run.ready}")
    if run.held_up and not idle.examples_only:
        offers.append("i runs the real input")
    if run.droppable:
        offers.append("x drops the unconfirmed example")
    if run.missed and run.checks:
        offers.append("w looks for clues")
    if run.debuggable:
        offers.append("d debugs")
    if idle.examples_only:
        offers.append("e adds the real input")
    elif run.checks:
        offers.append("e runs examples only")
    if idle.has_solution:
        offers.append("r runs again")
    return offers


class WatchLayout:
    """The columns of one run's rows, sized for the forecast and for the results so far."""

    def __init__(self, forecast: Forecast, results: Sequence[Result]) -> None:
        labels = ["real input", *(given.label for given in forecast.inputs)]
        answers = [*forecast.answers, *answer_texts(results)]
        answer = widest_answer(answers, console().width - BESIDE_AN_ANSWER)
        cause = " " * LEAST_CAUSE_WIDTH
        self.table = Table(WATCH_COLUMNS, [labels, ["part 1"], [answer], [WIDEST_VERDICT], [cause]])
        self.answer_width = self.table.widths[ANSWER_INDEX]

    def rows(self, results: Sequence[Result]) -> list[Row]:
        passing = [result for result in results if passes_an_example(result)]
        if len(results) <= MOST_ROWS or not passing:
            return [self.row(result) for result in results]
        summary: Row = [f"{len(passing):,} checks", "", "", verdict_cell(passing[0]), ""]
        others = [result for result in results if not passes_an_example(result)]
        return [summary, *(self.row(result) for result in others)]

    def row(self, result: Result) -> Row:
        label = result.input.label if result.part else result.solution.path.name
        part = f"part {result.part}" if result.part else ""
        answer, style = answer_cell(result, self.answer_width, "(above)")
        if passes_an_example(result):
            style = ""  # so that the real answer stands out
        return [label, part, (answer, style), verdict_cell(result), self.time_or_cause(result)]

    def time_or_cause(self, result: Result) -> Cell:
        if result.failed and result.status != "unsolved":
            room = console().width - self.table.starts[CAUSE_INDEX]
            return clipped(brief_cause(result), room)
        return time_cell(result, with_parse=True)


def passes_an_example(result: Result) -> bool:
    return result.input.example is not None and result.status == "correct"


def brief_cause(result: Result) -> str:
    """Return a few words on why a result failed. The whole story is further up."""
    failure = result.outcome.failure
    if failure is None:
        source = "page says" if result.in_doubt else "expected"
        return result.objection or f"{source} {result.expected}"
    summary = failure.raised or failure.message.partition("\n")[0]
    return f"line {failure.line}: {summary}" if failure.line else summary
