"""Shows what `aoc watch` reports."""

import time

from aocrun.core.errors import AocError
from aocrun.display.page import show_page
from aocrun.display.results import show_failures, show_results
from aocrun.display.submission import show_receipt
from aocrun.display.terminal import console, say, verbatim
from aocrun.files.text import shown
from aocrun.puzzles.batch import Report
from aocrun.sites.interface import Page
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.watcher import Idle, Started, Update


def show_event(event: Update, keyboard: bool) -> None:
    match event:
        case Started():
            title = f"── {time.strftime('%H:%M:%S')} {shown(event.solution.path)} "
            verbatim("\n" + title.ljust(min(console().width, 80), "─"), "dim")
        case Report():
            if event.results[0].input.kind == "real":
                say(" On the real input:", "dim")
            show_results(event.results)
            # A part that is yet to be written needs no explaining on every save.
            show_failures(
                [each for each in event.results if each.status != "unsolved"], echoed=True
            )
        case Receipt():
            show_receipt(event, watching=True)
        case Page():
            say()
            show_page(event, first=len(event.texts))
        case AocError():
            if isinstance(event, FailedRun):
                show_failures(event.results, echoed=True)
            say(str(event), "red")
        case Idle():
            submit = f"s submits part {event.ready}, " if event.ready else ""
            say(f"Watching. {submit}r runs again, q quits." if keyboard else "Watching.", "dim")
