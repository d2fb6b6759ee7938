"""Shows what `aoc watch` reports."""

import time

from aocrun.core.errors import AocError
from aocrun.display.details import caveats
from aocrun.display.live import LiveResults
from aocrun.display.page import show_page
from aocrun.display.results import show_failures
from aocrun.display.submission import show_receipt
from aocrun.display.terminal import console, say, verbatim
from aocrun.files.text import shown
from aocrun.puzzles.batch import Report
from aocrun.sites.interface import Page
from aocrun.workflows.submit.candidate import FailedRun
from aocrun.workflows.submit.submission import Receipt
from aocrun.workflows.watch.watcher import Idle, OnRealInput, Started, Stopped, Update


def show_update(update: Update, live: LiveResults, keyboard: bool) -> None:
    live.close()
    match update:
        case Started():
            title = f"── {time.strftime('%H:%M:%S')} {shown(update.solution.path)} "
            verbatim("\n" + title.ljust(min(console().width, 80), "─"), "dim")
        case OnRealInput():
            say(" On the real input:", "dim")
        case Stopped():
            say(update.reason, "dim")
        case Report():
            # A part that is yet to be written needs no explaining on every save.
            show_failures(
                [each for each in update.results if each.status != "unsolved"], echoed=True
            )
            for note in caveats(update.results):
                say(note, "yellow")
        case Receipt():
            show_receipt(update, watching=True)
        case Page():
            say()
            show_page(update, first=len(update.texts))
        case AocError():
            if isinstance(update, FailedRun):
                show_failures(update.results, echoed=True)
            say(str(update), "red")
        case Idle():
            say(f"Watching. {keys(update)}." if keyboard else "Watching.", "dim")


def keys(idle: Idle) -> str:
    offers = {
        f"s submits part {idle.ready}": idle.ready,
        "i runs the real input": idle.held_up,
        "d debugs": idle.debuggable,
        "r runs again, q quits": True,
    }
    return ", ".join(offer for offer, applies in offers.items() if applies)
