"""Runs pdb in a job that has no terminal. The runner carries the talk with the user."""

from __future__ import annotations

import io
import time
from contextlib import AbstractContextManager
from typing import Any, Callable

from aocrun.common.protocol import Send
from aocrun.worker.debugging.debugger import Debugger, standard_streams


class RelayedKeyboard(io.TextIOBase):
    """Stands for standard input. Each reading first hands the runner all that was said."""

    def __init__(self, said: io.StringIO, send: Send, order: Callable[[], str]) -> None:
        self.said = said
        self.send = send
        self.order = order

    def readline(self, *_: object) -> Any:
        self.send({"said": self.said.getvalue(), "debugger": "asking", "was_debugged": True})
        self.said.seek(0)
        self.said.truncate()
        return self.order()


class RelayedDebugger(Debugger):
    """Talks to the user through the runner, and tells it when the part goes on or is to end."""

    def __init__(self, root: str, send: Send, order: Callable[[], str]) -> None:
        self.root = root
        self.send = send
        self.said = io.StringIO()
        keyboard: Any = RelayedKeyboard(self.said, send, order)
        self.keyboard = keyboard
        super().__init__(stdin=keyboard, stdout=self.said, nosigint=True)

    def own_streams(self) -> AbstractContextManager[None]:
        return standard_streams(self.keyboard, self.said, self.said)

    def set_continue(self) -> None:
        super().set_continue()
        self.send({"debugger": "working" if self.breaks else "closed"})

    def set_quit(self) -> None:
        self.send({"debugger": "quit"})
        time.sleep(60)  # until it is stopped
