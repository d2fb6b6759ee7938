"""A prompt with a solution's names, its input, and what `parse` makes of that."""

from __future__ import annotations

import code
import contextlib
import re
import sys
from typing import Any

from aocrun.common.keyboard import has_keyboard
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Done, Request
from aocrun.worker import contract, failure, loader
from aocrun.worker.ending import flush_prints

STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
FILE_NAME = "<stdin>"


def prompt(request: Request) -> Done:
    """A solution that fails still gets its prompt, with what there is: that is when it helps."""
    names: dict[str, Any] = {"text": request.text}
    sound = True
    try:
        gather(names, request)
    except BaseException as error:
        with loader.without_users_folders():
            print(failure.describe(error, request), file=sys.stderr)
        sound = False
    names |= {"__name__": "__main__"}
    if has_keyboard():
        interact(names)
        return {}
    return {} if read_statements(names) and sound else {"error": "It raised; see above."}


def gather(names: dict[str, Any], request: Request) -> None:
    loader.enter_workspace(request)
    if isinstance(request.program, Adopted):
        from aocrun.worker.adopted.run import names_at_a_part

        names_at_a_part(request, names)
        return
    if not isinstance(request.program, Module):
        raise failure.ContractError("A `command` runs it, so the prompt has only `text`.")
    module = loader.new_module(request.path, request.root)
    try:
        loader.run_module(module)
    finally:
        names |= vars(module) | names
    parse = getattr(module, "parse", None)
    data = request.text
    if callable(parse) and contract.takes_data(getattr(module, "part1", parse)):
        given = [data] if contract.takes_data(parse) else []
        data = parse(*given, **contract.taken_by(parse, request.params))
    names["data"] = data


def interact(names: dict[str, Any]) -> None:
    with loader.without_users_folders():
        try:
            start_ipython = __import__("IPython").start_ipython
        except ImportError:
            start_ipython = None
            complete_names(names)
    with contextlib.suppress(SystemExit):
        if start_ipython:
            start_ipython(argv=["--no-banner", "--no-confirm-exit"], user_ns=names)
        else:
            code.interact("", local=names, exitmsg="")


def complete_names(names: dict[str, Any]) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError):
            import readline
            import rlcompleter

            readline.set_completer(rlcompleter.Completer(names).complete)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


class PipedConsole(code.InteractiveConsole):
    """Shows values as a prompt does, but a block needs no empty line after it and may hold one."""

    failed = False

    def showtraceback(self) -> None:
        self.failed = True
        kind, error, frames = sys.exc_info()
        sys.__excepthook__(kind, error.with_traceback(frames.tb_next), frames.tb_next)  # type: ignore[arg-type,union-attr]

    def showsyntaxerror(self, *given: Any, **named: Any) -> None:
        self.failed = True
        super().showsyntaxerror(*given, **named)

    def run_if_whole(self, lines: list[str], *, block_ends: bool = True) -> None:
        source = "\n".join([*lines, ""] if block_ends else lines)
        if not self.runsource(source, FILE_NAME):
            lines.clear()
            flush_prints()


def read_statements(names: dict[str, Any]) -> bool:
    """Whether all of them went well."""
    console = PipedConsole(names)
    lines: list[str] = []
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    try:
        for line in sys.stdin:
            if lines and STARTS_STATEMENT.match(line):
                console.run_if_whole(lines)
            lines.append(line.rstrip("\r\n"))
            if len(lines) == 1:
                console.run_if_whole(lines, block_ends=False)
        console.run_if_whole(lines)
    except SystemExit as ending:
        return not (ending.code or console.failed)
    if lines:
        print(f"SyntaxError: this statement has no end: {lines[0].strip()}", file=sys.stderr)
    return not (lines or console.failed)
