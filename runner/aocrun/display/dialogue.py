"""Puts the questions and reports of `aoc init` and `aoc run --pick` on the screen."""

import sys
from collections.abc import Sequence

from aocrun.adoption.proposing.proposal import Proposal
from aocrun.common.keyboard import has_keyboard
from aocrun.common.programs import ListedLine
from aocrun.core.listener import Relay
from aocrun.display.adoption import show_next_steps, show_proposal
from aocrun.display.fitting import clipped, console
from aocrun.display.live import LiveResults
from aocrun.display.report import show_report
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue


class ScreenDialogue(Relay, Dialogue):
    """Leaves to the screen all that any listener does, and adds what a dialogue needs."""

    def __init__(self) -> None:
        super().__init__(SCREEN)

    def can_ask(self) -> bool:
        return has_keyboard()

    def ask(self, question: str) -> str:
        return SCREEN.ask(question) or ""

    def ask_or_read(self, question: str) -> str:
        reply = SCREEN.ask(question)
        return sys.stdin.readline().strip() if reply is None else reply

    def tell(self, message: str) -> None:
        say(message)

    def announce(self, heading: str) -> None:
        say(heading, "bold")

    def reject(self, reason: str) -> None:
        say(reason, "red")

    def show_command(self, line: str) -> None:
        verbatim(f"  {line}")

    def proposed(self, proposal: Proposal) -> None:
        show_proposal(proposal)

    def adopted(self, proposal: Proposal) -> None:
        show_next_steps(proposal)

    def tried(self, report: Report) -> None:
        table = LiveResults()
        table.results = report.results
        table.close(parallel=report.parallel)
        show_report(report)

    def offer_lines(self, lines: Sequence[ListedLine]) -> None:
        rows = ["Line  Would be read as  Printed"]
        rows += [f"{line['number']:>4}  {line['read_as']:<16}  {line['text']}" for line in lines]
        verbatim("\n".join(clipped(row, console().width) for row in rows), stderr=True)
