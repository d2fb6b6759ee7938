"""Gives the user a Python prompt that holds the solution's names and its input."""

from __future__ import annotations

import code
import os
import re
import sys
from contextlib import suppress
from typing import Any

from aocrun.common.keyboard import has_keyboard
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Done, Request
from aocrun.worker.debugging.terminal import as_descriptor_0
from aocrun.worker.process import ending
from aocrun.worker.solution import contract, environment, failure, loader
from aocrun.worker.solution.own_imports import without_users_folders

STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
FILE_NAME = "<stdin>"


def open_prompt(request: Request) -> Done:
    """Load the solution and open the prompt. One that fails still gets it, with what there is."""
    names: dict[str, Any] = {"text": request.text}
    has_loaded = True
    try:
        with as_descriptor_0(os.dup(0)):  # an adopted file gets its input there, for a while
            gather(names, request)
    except BaseException as error:
        with without_users_folders():
            print(failure.describe(error, request), file=sys.stderr)
        has_loaded = False
    names["__name__"] = "__main__"
    if has_keyboard():
        interact(names)
        return {}
    went_well = run_piped_statements(names)
    return {} if has_loaded and went_well else {"error": "It raised; see above."}


def gather(names: dict[str, Any], request: Request) -> None:
    """Add the solution's names and `data`. If it raises, those that it had defined are added."""
    environment.enter_workspace(request)
    if isinstance(request.program, Adopted):
        from aocrun.worker.adopted.file_run import names_at_a_part

        names_at_a_part(request, names)
        return
    if not isinstance(request.program, Module):
        raise failure.ContractError("A `command` runs it, so the prompt has only `text`.")
    module = loader.new_module(request.path, request.root)
    try:
        loader.run_module(module)
    finally:
        for name, value in vars(module).items():
            names.setdefault(name, value)
    names["data"] = parsed(module, request)


def parsed(module: Any, request: Request) -> Any:
    """Return what part 1 would be given."""
    parse = contract.parse_to_call(module, getattr(module, "part1", None), request.root)
    if not parse:
        return request.text
    arguments = [request.text] if contract.takes_data(parse) else []
    return parse(*arguments, **contract.taken_by(parse, request.params))


def interact(names: dict[str, Any]) -> None:
    """Open IPython if it is installed, and else Python's own prompt."""
    with without_users_folders():
        try:
            start_ipython = __import__("IPython").start_ipython
        except ImportError:
            start_ipython = None
            complete_on_tab(names)
    with suppress(SystemExit):
        if start_ipython:
            start_ipython(argv=["--no-banner", "--no-confirm-exit"], user_ns=names)
        else:
            code.interact("", local=names, exitmsg="")


def complete_on_tab(names: dict[str, Any]) -> None:
    if sys.platform != "win32":
        with suppress(ImportError):
            import readline
            import rlcompleter

            readline.set_completer(rlcompleter.Completer(names).complete)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def run_piped_statements(names: dict[str, Any]) -> bool:
    """Run what comes on standard input, and tell whether all of it went well."""
    console = PipedConsole(names)
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    try:
        for line in sys.stdin:
            console.take(line)
        console.run_if_whole(block_ends=True)
    except SystemExit as stop:
        return not (stop.code or console.failed)
    if console.pending:
        start = console.pending[0].strip()
        print(f"SyntaxError: this statement has no end: {start}", file=sys.stderr)
        return False
    return not console.failed


class PipedConsole(code.InteractiveConsole):
    """It shows values as a prompt does. A block needs no empty line after it, and may hold one."""

    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(names)
        self.failed = False
        self.pending: list[str] = []  # the lines of a statement that has not run yet

    def take(self, line: str) -> None:
        if self.pending and STARTS_STATEMENT.match(line):
            self.run_if_whole(block_ends=True)
        self.pending.append(line.rstrip("\r\n"))
        if len(self.pending) == 1:
            self.run_if_whole(block_ends=False)

    def run_if_whole(self, *, block_ends: bool) -> None:
        lines = [*self.pending, ""] if block_ends else self.pending
        needs_more = self.runsource("\n".join(lines), FILE_NAME)
        if not needs_more:
            self.pending.clear()
            ending.flush_prints()

    def showtraceback(self) -> None:
        self.failed = True
        error: Any = sys.exc_info()[1]
        below_console = error.__traceback__.tb_next
        sys.__excepthook__(type(error), error.with_traceback(below_console), below_console)

    def showsyntaxerror(self, *given: Any, **named: Any) -> None:
        self.failed = True
        super().showsyntaxerror(*given, **named)
