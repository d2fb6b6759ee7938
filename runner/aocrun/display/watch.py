"""Shows what `aoc watch` reports."""

import time

from aocrun.display.page import show_page
from aocrun.display.results import show_failures, show_results
from aocrun.display.submission import show_receipt
from aocrun.display.terminal import console, say, verbatim
from aocrun.errors import AocError
from aocrun.sites.advent.page import Page
from aocrun.workflows.batch import Report
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.receipt import Receipt
from aocrun.workflows.watch.watcher import Event, Idle, Started
from aocrun.workspace.text import shown


def show_event(event: Event, keyboard: bool) -> None:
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
            show_page(event, parts=(2,))
        case AocError():
            if isinstance(event, FailedRun):
                show_failures(event.results, echoed=True)
            say(str(event), "red")
        case Idle():
            submit = f"s submits part {event.ready}, " if event.ready else ""
            say("Watching." + f" {submit}r runs again, q quits." * keyboard, "dim")
