"""The screen of `aoc watch`. Its last lines always give every verdict, and the keys that apply.

During a run, the rows so far are pinned below the solution's prints, or listed if the output is a
pipe. After it come the failures, the rows once more, and the keys.
"""

import sys
import time
from collections.abc import Callable, Sequence

from aocrun.core.errors import AocError
from aocrun.core.listener import Relay
from aocrun.core.model import Forecast, Job, Result, Solution
from aocrun.display.cells import (
    needs_own_lines,
    show_answer,
)
from aocrun.display.details import caveats
from aocrun.display.fitting import console, fill_lines
from aocrun.display.live import Patience
from aocrun.display.page import show_page
from aocrun.display.report import show_failures
from aocrun.display.screenful import Screenful
from aocrun.display.submission import show_receipt
from aocrun.display.terminal import REDRAW_SECONDS, SCREEN, Line, say, verbatim
from aocrun.display.watch_rows import MOST_ROWS, WatchLayout
from aocrun.display.why import show_inquiry
from aocrun.files.text import shown
from aocrun.runs.faults import is_same_fault
from aocrun.sites.interface import Page
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.updates import CutPrints, Idle, Update
from aocrun.workflows.why import Inquiry

WIDEST_TITLE = 80
FEW_LINES = 6  # of prints, which leave a failure above them in view


class WatchScreen(Relay):
    """Shows each run as it goes, and whatever else the watcher reports."""

    def __init__(self, *, keyboard: bool) -> None:
        super().__init__(SCREEN)
        self.has_keyboard = keyboard
        self.way_to_all_prints: str | None = None  # while prints are to be cut
        self.screenful: Screenful | None = None  # the running job's
        self.pinned_rows: list[Line] = []
        self.begin_run()

    def begin_run(self) -> None:
        self.results: list[Result] = []
        self.explained: list[Result] = []  # the failures that are still in view
        self.lines_printed = 0  # since the first of those
        self.caveats_shown: set[str] = set()
        self.submitted_part = 0  # the part whose verdict the site has just given
        self.patience = Patience()
        self.rows_listed = 0  # so far, during the run
        self.outputs_when_listed = 0  # the screen's count, after the last of those rows
        self.expect(Forecast)
        self.unpin()

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.forecast = forecast()
        self.layout = WatchLayout(self.forecast, [])

    def started(self, job: Job) -> None:
        self.begin_screenful()
        super().started(job)

    def begin_screenful(self) -> None:
        """Show the end of any prints that were cut, and make room for more."""
        self.end_screenful()
        if self.way_to_all_prints and sys.stdout.isatty():
            self.screenful = Screenful(self.way_to_all_prints)

    def end_screenful(self) -> None:
        screenful = self.screenful
        if screenful is None:
            return
        self.screenful = None
        if screenful.is_full:
            self.pin()  # without the lines that stood in for its prints
            screenful.finish()

    def note(self, message: str) -> None:
        if self.screenful:  # such as pdb's words, which the part's prints belong among
            self.begin_screenful()
        super().note(message)

    def warn(self, message: str) -> None:
        self.note(message)

    def hint(self, message: str) -> None:
        if SCREEN.can_pin:
            self.pinned_hint = message
            self.pin()
        elif message:
            self.note(message)

    def finished(self, result: Result) -> None:
        self.results.append(result)
        self.patience.start()

    def printed(self, text: str) -> None:
        self.lines_printed += text.count("\n") + len(text) // console().width
        if self.lines_printed > FEW_LINES:
            self.explained = []  # they may scroll away, and so will be explained again
        if self.screenful:
            self.screenful.take(text)
        else:
            super().printed(text)

    def progress(self, activity: str) -> None:
        if self.patience.has_run_out():
            self.patience.stop()
            if SCREEN.can_pin:
                rows = self.layout.rows(self.results)
                self.pinned_rows = self.layout.table.lines(rows)
                self.pin()
            else:
                self.list_rows(self.results)
        holds_prints = self.screenful is not None and self.screenful.is_full
        if holds_prints and SCREEN.can_pin and time.monotonic() > self.pinned_at + REDRAW_SECONDS:
            self.pin()
        super().progress(activity)

    def pin(self) -> None:
        """Keep below the prints: the newest of those that are cut, the rows so far, and a hint."""
        latest = self.screenful.latest() if self.screenful else []
        lines = [[(text, "dim")] for text in latest]
        lines += self.pinned_rows
        if self.pinned_hint:
            lines.append([(self.pinned_hint, "yellow")])
        SCREEN.pin(lines)
        self.pinned_at = time.monotonic()

    def unpin(self) -> None:
        self.pinned_rows = []
        self.pinned_hint = ""
        self.pin()

    def show(self, update: Update) -> None:
        self.end_screenful()
        self.way_to_all_prints = None
        match update:
            case CutPrints():
                key = "i or " if self.has_keyboard else ""
                self.way_to_all_prints = f"To see all: {key}`{update.command}`."
            case Solution():  # its run begins
                self.begin_run()
                title = f"── {time.strftime('%H:%M:%S')} {shown(update.path)} "
                width = min(console().width, WIDEST_TITLE)
                verbatim("\n" + title.ljust(width, "─"), "dim")
            case str():  # a remark
                say(update, "dim")
            case list():  # results
                self.explain(update)
                self.show_caveats(update)
            case Receipt():
                show_receipt(update, watching=True)
                self.submitted_part = update.part
                if update.exit_code == 0 and update.part == update.puzzle.starred_parts[-1]:
                    say("`aoc new`, in another terminal, starts another puzzle.", "dim")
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
                self.show_final_results(update.run.rows)
                self.show_keys(update)

    def explain(self, results: Sequence[Result]) -> None:
        """Explain the failures among these whose story is not on the screen yet."""
        if not self.explained:
            self.lines_printed = 0
        unexplained = []
        for result in results:
            # A part that is yet to be written needs no explaining on every save.
            if not result.failed or result.status == "unsolved" or result in self.explained:
                continue
            if not any(is_same_fault(result, told) for told in self.explained):
                unexplained.append(result)
                self.explained.append(result)
        show_failures(unexplained, echoed=True)

    def show_caveats(self, results: Sequence[Result]) -> None:
        """Show the caveats that this run has not given yet."""
        for caveat in caveats(list(results)):
            if caveat not in self.caveats_shown:
                self.caveats_shown.add(caveat)
                say(caveat, "yellow")

    def show_final_results(self, results: Sequence[Result]) -> None:
        self.unpin()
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
        rows = self.layout.rows(results, self.submitted_part)
        nothing_came_between = self.outputs_when_listed == SCREEN.outputs
        can_go_on = nothing_came_between and len(results) <= MOST_ROWS
        if can_go_on and self.rows_listed:
            self.layout.table.show(rows[self.rows_listed :])
        else:
            if rows and self.explained:
                say()
            self.layout.table.show(rows)
        self.rows_listed = len(rows)
        self.outputs_when_listed = SCREEN.outputs

    def show_keys(self, idle: Idle) -> None:
        phrases = ["Watching the examples only." if idle.examples_only else "Watching."]
        has_advice = any(result.outcome.advice for result in idle.run.results)
        if idle.run.unwritten_part and not has_advice:
            phrases.append(f"Save once part{idle.run.unwritten_part} returns its answer.")
        if self.has_keyboard:
            phrases += [f"{offer}," for offer in key_offers(idle)]
            phrases.append("q quits.")
        verbatim(fill_lines(phrases, console().width), "dim")


def key_offers(idle: Idle) -> list[str]:
    """Return a phrase for each key that would do something now."""
    run = idle.run
    offers = []
    if run.ready:
        offers.append(f"s submits part {run.ready}")
    if run.held_up and not idle.examples_only and not run.unwritten_part:
        offers.append("i runs the real input")
    if run.missed and run.checks:
        offers.append("w looks for clues")
    if run.debuggable:
        offers.append("d debugs")
    if run.droppable:
        offers.append("x drops the unconfirmed example")
    if idle.examples_only:
        offers.append("e adds the real input")
    elif run.checks:
        offers.append("e runs examples only")
    if idle.has_solution:
        offers.append("r runs again")
    return offers
