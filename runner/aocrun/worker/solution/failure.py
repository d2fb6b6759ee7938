"""Describes a solution's failure, in the user's own frames only."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

from aocrun.common.paths import users_path
from aocrun.common.protocol import Done, Request

if TYPE_CHECKING:
    from traceback import TracebackException

LONGEST_DESCRIPTION = 8000
MOST_FRAMES = 2000
DEBUG_HINT = "Run it with --debug, where input() and breakpoint() work."
HIGHER_LIMIT = "If it does end, call `sys.setrecursionlimit(10**6)` first."
OWN_CACHE = "If it does end, use a dict of your own in place of `@cache`, or write a loop."
WINDOWS_CRASHES = {
    0xC0000005: "an access violation (a segmentation fault)",
    0xC0000017: "a lack of memory",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero in native code",
    0xC00000FD: "a stack overflow (probably from deep recursion)",
    0xC0000135: "a missing DLL",
    0xC000013A: "Ctrl-C",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort in native code",
}


class ContractError(Exception):
    """The solution breaks the runner's contract. The message is all that is shown."""


class NoDebugger(BaseException):
    """Not an Exception, so that a solution's own handlers let it through."""


def refuse_breakpoint(*_: object, **__: object) -> NoReturn:
    raise NoDebugger


def as_reply(error: BaseException, request: Request) -> Done:
    """Return the reply of a job that ended with this exception."""
    message = describe(error, request)  # first, since it shortens a very long traceback
    return {"error": message, "raised": raised(error), "line": failed_line(error, request.root)}


def failed_line(error: BaseException, root: str) -> int | None:
    """Return the innermost line of the user's own code that the error's description shows."""
    if isinstance(error, ContractError):
        return None
    if isinstance(error, SyntaxError) and users_path(error.filename or "", root):
        return error.lineno
    lines = users_lines(error, root)
    return lines[-1][1] if lines else None


def describe(error: BaseException, request: Request) -> str:
    if isinstance(error, ContractError):
        return str(error)
    import traceback

    depth = shorten(error)
    report = traceback.TracebackException.from_exception(error)
    in_debugger = any(os.path.basename(frame.filename) == "bdb.py" for frame in report.stack)
    keep_users_frames(report, request.root)
    frames = "".join(report.stack.format())
    if isinstance(error, NoDebugger) or (in_debugger and not request.conditions.debug):
        return f"It called breakpoint(). {DEBUG_HINT}\n{frames}".rstrip()
    if isinstance(error, SystemExit):
        return f"It called sys.exit({error.code!r}) instead of returning.\n{frames}".rstrip()
    # The values go above the exception, which stays the last line.
    story, end, rest = "".join(report.format()).rpartition("".join(report.format_exception_only()))
    with suppress(Exception):  # such as a lack of memory, or no line of the user's
        from aocrun.worker.sampling.line_values import values_on

        story += values_on(*users_lines(error, request.root)[-1], raised=True) if end else ""
    text = (story + end + rest).replace(os.path.join(request.root, ""), "").rstrip()
    if len(text) > LONGEST_DESCRIPTION:
        half = LONGEST_DESCRIPTION // 2
        text = f"{text[:half]}\n...\n{text[-half:]}"
    if isinstance(error, MemoryError):
        return f"{text}\n{at_the_cap(request.conditions.memory)}"
    if isinstance(error, RecursionError):
        # Python 3.12 and 3.13 have a lower limit for calls through C, which nothing can raise.
        advice = HIGHER_LIMIT if 4 * depth > sys.getrecursionlimit() < 10**5 else OWN_CACHE
        return f"{text}\nThe recursion went {depth:,} calls deep. {advice}"
    if isinstance(error, ModuleNotFoundError):
        return (
            f"{text}\nIt ran in {sys.executable}. To use another Python, activate its "
            "environment or set `python` at the top of aoc.toml."
        )
    if text.endswith("cannot contain null bytes"):
        return f"{text}\nPowerShell's >> adds UTF-16 to a file. Save the code as UTF-8."
    if not request.conditions.debug and isinstance(error, EOFError):
        return f"{text}\nA solution has no keyboard here. {DEBUG_HINT}"
    return text


def users_lines(error: BaseException, root: str) -> list[tuple[FrameType, int]]:
    """List the user's frames that an error has passed through, each with its line."""
    passed = []
    step = error.__traceback__
    while step:
        if users_path(step.tb_frame.f_code.co_filename, root):
            passed.append((step.tb_frame, step.tb_lineno))
        step = step.tb_next
    return passed


def users_frames(frame: FrameType | None, root: str) -> list[FrameType]:
    """From this one outwards."""
    found, is_users = [], cache(lambda path: users_path(path, root))
    while frame:
        if is_users(frame.f_code.co_filename):
            found.append(frame)
        frame = frame.f_back
    return found


def raised(error: BaseException) -> str | None:
    ours = isinstance(error, (ContractError, NoDebugger, SystemExit))
    return None if ours else type(error).__name__


def at_the_cap(size: int) -> str:
    return f"It reached the memory cap of {size / 2**20:,.0f} MB. --memory sets another."


def windows_crash(code: int) -> str | None:
    """What ended a process with this exit code, if it did not end by itself."""
    return WINDOWS_CRASHES.get(code, f"the exception 0x{code:X}") if code >> 28 == 0xC else None


def shorten(error: BaseException) -> int:
    """Formatting every frame of a runaway recursion would take minutes. Returns their number."""
    if isinstance(error, MemoryError):
        while isinstance(error.__context__, MemoryError):  # raised again while unwinding
            error.__traceback__ = error.__context__.__traceback__ or error.__traceback__
            error.__context__ = error.__context__.__context__
    start = end = error.__traceback__
    depth = 0
    while start and end:
        end, depth = end.tb_next, depth + 1
        start = start.tb_next if depth > MOST_FRAMES else start
    error.__traceback__ = start
    return depth


def keep_users_frames(report: TracebackException, root: str) -> None:
    pending = [report]
    while pending:
        current = pending.pop()
        current.stack[:] = [frame for frame in current.stack if users_path(frame.filename, root)]
        for frame in current.stack:
            frame.filename = users_path(frame.filename, root) or frame.filename
        linked = [current.__cause__, current.__context__]
        linked += getattr(current, "exceptions", None) or []
        pending += [each for each in linked if each is not None]
