"""Says how `aoc init` and `aoc run --pick` talk with a repo's owner."""

import os
from collections.abc import Sequence
from pathlib import Path

from aocrun.adoption.proposing.proposal import Proposal
from aocrun.common.programs import ListedLine
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.runs.report import Report


class Dialogue(Listener):
    """A listener that can also ask for a line of text. Like its base, this one is silent."""

    def can_ask(self) -> bool:
        """Say whether someone is at the keyboard."""
        return False

    def ask(self, question: str) -> str:
        """Return the owner's reply, which is empty if there is none, or nobody to ask."""
        return ""

    def ask_or_read(self, question: str) -> str:
        """Return the owner's reply or, with nobody to ask, the next line that was piped in."""
        return ""

    def tell(self, message: str) -> None:
        """Say what was done, or what comes next."""

    def announce(self, heading: str) -> None:
        """Introduce the run that follows."""

    def reject(self, reason: str) -> None:
        """Say why the last reply will not do."""

    def show_command(self, line: str) -> None:
        """Show a line for a shell, as it is."""

    def proposed(self, proposal: Proposal) -> None:
        """Show what was found in the repo."""

    def adopted(self, proposal: Proposal) -> None:
        """Show what to do next with the adopted repo."""

    def tried(self, report: Report) -> None:
        """Show how a trial run went."""

    def offer_lines(self, lines: Sequence[ListedLine]) -> None:
        """Show the printed lines to pick an answer from."""


def required_reply(question: str, dialogue: Dialogue) -> str:
    """Return the reply to a question without which the command cannot go on."""
    reply = dialogue.ask_or_read(question)
    if not reply:
        raise AocError("There was no reply, so nothing was changed.")
    return reply


def ask_for_path(
    question: str, root: Path, dialogue: Dialogue, *, anywhere: bool = False
) -> str | None:
    """Ask until the reply is a file, in the repo or `anywhere`, and return its path from the root.

    Returns None for an empty reply.
    """
    while reply := dialogue.ask(question):
        # A terminal puts quotes round a file that is dropped on it.
        typed = reply if os.path.isfile(reply) else reply.strip("'\"")
        path = Path(os.path.abspath(os.path.expanduser(typed)))
        if os.path.isdir(path):
            dialogue.reject(f"{reply} is a folder. Name that day's file in it.")
        elif not anywhere and not (os.path.isfile(path) and path.is_relative_to(root)):
            dialogue.reject(f"There is no file {reply} inside this folder.")
        elif not os.path.isfile(path):
            dialogue.reject(f"There is no file {reply}. Give its path from this folder.")
        elif path.drive != root.drive:
            dialogue.reject(f"{reply} is on another drive. Make a link to its folder on this one.")
        else:
            return Path(os.path.relpath(path, root)).as_posix()
    return None
