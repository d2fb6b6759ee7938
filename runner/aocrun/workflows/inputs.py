"""Gets the real input for a command that may use the site, but need not."""

import contextlib

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Solution
from aocrun.puzzles.progress import Knowledge
from aocrun.workspace.credentials import find_token


def real_input(
    knowledge: Knowledge, solution: Solution, listener: Listener, *, online: bool
) -> str | None:
    """The real input. Online, with a token, a missing one is downloaded."""
    text = knowledge.real_input(solution)
    workspace = knowledge.workspace
    if not online or solution.day is None or workspace.bundled:
        return text
    if (text is None or knowledge.ledger.has_pending(solution.id)) and find_token(workspace):
        from aocrun.puzzles.account import Account

        if text is None:
            return Account(knowledge, listener).input(solution)
        with contextlib.suppress(AocError):  # a run needs no network; the guess stays pending
            Account(knowledge, listener).sync(solution)
    return text
