"""Describes a solution's failure, in the user's own frames only."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING

from aocrun.common.paths import users_path
from aocrun.common.programs import Module
from aocrun.common.protocol import Conditions, Done, Request
from aocrun.worker.solution.slips import on_missing_parameter, on_reading_input

if TYPE_CHECKING:
    from traceback import TracebackException

LONGEST_DESCRIPTION = 8000
MOST_FRAMES = 2000
DEBUG_HINT = "Use `aoc run --debug`, where input() and breakpoint() work."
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
    """Is raised by `breakpoint()`. It is no Exception, so a solution's handlers let it through."""


def refuse_breakpoint(*_: object, **__: object) -> None:
    """Stand for `breakpoint()` in a job that has no terminal, unless Python would pass over it."""
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        raise NoDebugger


def as_reply(error: BaseException, request: Request) -> Done:
    """Return the reply of a job that ended with this exception."""
    message = describe(error, request)  # first, since it shortens a very long traceback
    return {"error": message, "raised": raised(error), "line": failed_line(error, request.root)}


def raised(error: BaseException) -> str | None:
    """Return the name of the exception's type, unless it is described in our own words."""
    if isinstance(error, (ContractError, NoDebugger, SystemExit)):
        return None
    return type(error).__name__


def failed_line(error: BaseException, root: str) -> int | None:
    """Return the innermost line of the user's own code that the error's description shows."""
    if isinstance(error, ContractError):
        return None
    if isinstance(error, SyntaxError) and users_path(error.filename or "", root):
        return error.lineno
    lines = users_lines(error, root)
    if not lines:
        return None
    _, innermost = lines[-1]
    return innermost


def describe(error: BaseException, request: Request) -> str:
    """Return what the user reads: mostly a traceback, and below it advice where there is any."""
    if isinstance(error, ContractError):
        return str(error)
    import traceback

    depth = shorten_traceback(error)
    report = traceback.TracebackException.from_exception(error)
    in_debugger = any(os.path.basename(frame.filename) == "bdb.py" for frame in report.stack)
    keep_users_frames(report, request.root)
    frames = "".join(report.stack.format())

    opened_pdb_in_vain = in_debugger and not request.conditions.debug
    if isinstance(error, NoDebugger) or opened_pdb_in_vain:
        return f"It called breakpoint(). {DEBUG_HINT}\n{frames}".rstrip()
    if isinstance(error, SystemExit):
        return f"It called sys.exit({error.code!r}) instead of returning.\n{frames}".rstrip()

    text = traceback_text(error, report, request.root)
    paragraphs = [text]
    if isinstance(request.program, Module):
        frames_passed = [frame for frame, _ in users_lines(error, request.root)]
        advice = on_reading_input(error, request) or on_missing_parameter(error, frames_passed)
        if advice:
            paragraphs.append(advice)
    if advice := advice_on(error, text, depth, request.conditions):
        paragraphs.append(advice)
    return "\n".join(paragraphs)


def exception_line(description: str) -> str:
    """Return the line of a description that names the error. Advice may follow that."""
    _, last_frame, rest = description.rpartition('\n  File "')
    unindented = [line for line in rest.splitlines()[1:] if line[:1].strip()]
    return unindented[0] if last_frame and unindented else description.splitlines()[-1]


def traceback_text(error: BaseException, report: TracebackException, root: str) -> str:
    """Format a traceback with the values on its last line, and cut the middle out of a long one."""
    whole = "".join(report.format())
    # The values go above the exception, which stays the last line.
    above, exception, below = whole.rpartition("".join(report.format_exception_only()))
    if exception:
        with suppress(Exception):  # such as a lack of memory, or no line of the user's
            from aocrun.worker.sampling.line_values import values_on

            frame, line = users_lines(error, root)[-1]
            above += values_on(frame, line, raised=True)
    text = (above + exception + below).replace(os.path.join(root, ""), "").rstrip()
    if len(text) <= LONGEST_DESCRIPTION:
        return text
    half = LONGEST_DESCRIPTION // 2
    return f"{text[:half]}\n...\n{text[-half:]}"


def advice_on(error: BaseException, text: str, depth: int, conditions: Conditions) -> str | None:
    """Return the way out of a well-known failure, given its traceback's text and depth."""
    if isinstance(error, MemoryError):
        return at_the_cap(conditions.memory)
    if isinstance(error, RecursionError):
        return f"The recursion went {depth:,} calls deep. {recursion_advice(depth)}"
    if isinstance(error, ModuleNotFoundError):
        return (
            f"It ran in {sys.executable}. To use another Python, activate its "
            "environment or set `python` at the top of aoc.toml."
        )
    if text.endswith("cannot contain null bytes"):  # only Python's words tell this error apart
        return "PowerShell's >> adds UTF-16 to a file. Save the code as UTF-8."
    if isinstance(error, EOFError) and not conditions.debug:
        return f"A solution has no keyboard here. {DEBUG_HINT}"
    return None


def recursion_advice(depth: int) -> str:
    """Advise a higher limit where that would help.

    Python 3.12 and 3.13 have a lower limit for calls through C, which nothing can raise.
    """
    limit = sys.getrecursionlimit()
    came_near_limit = 4 * depth > limit
    is_low = limit < 10**5
    return HIGHER_LIMIT if came_near_limit and is_low else OWN_CACHE


def at_the_cap(size: int) -> str:
    """Return the message for a job that reached a memory cap of this many bytes."""
    return f"It reached the memory cap of {size / 2**20:,.0f} MB. --memory sets another."


def windows_crash(code: int) -> str | None:
    """Return what ended a process with this exit code, or None if it ended by itself."""
    if code >> 28 != 0xC:  # the first hex digit of each of Windows's own errors
        return None
    return WINDOWS_CRASHES.get(code, f"the exception 0x{code:X}")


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
    """List the user's frames, from this one outwards."""
    is_users = cache(lambda path: users_path(path, root))  # a deep stack has few files
    frames = []
    while frame:
        if is_users(frame.f_code.co_filename):
            frames.append(frame)
        frame = frame.f_back
    return frames


def shorten_traceback(error: BaseException) -> int:
    """Leave the error only its innermost frames, and return how many it had.

    Formatting every frame of a runaway recursion would take minutes.
    """
    if isinstance(error, MemoryError):
        while isinstance(error.__context__, MemoryError):  # it was raised again while unwinding
            earlier = error.__context__
            error.__traceback__ = earlier.__traceback__ or error.__traceback__
            error.__context__ = earlier.__context__
    first_kept = error.__traceback__
    step = error.__traceback__
    depth = 0
    while step and first_kept:
        step = step.tb_next
        depth += 1
        if depth > MOST_FRAMES:
            first_kept = first_kept.tb_next
    error.__traceback__ = first_kept
    return depth


def keep_users_frames(report: TracebackException, root: str) -> None:
    """Drop all other frames from a report and those linked to it, and make the paths relative."""
    pending = [report]
    while pending:
        current = pending.pop()
        kept = []
        for frame in current.stack:
            if relative := users_path(frame.filename, root):
                frame.filename = relative
                kept.append(frame)
        current.stack[:] = kept
        grouped = getattr(current, "exceptions", None) or []
        for linked in (current.__cause__, current.__context__, *grouped):
            if linked is not None:
                pending.append(linked)
