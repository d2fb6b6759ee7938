"""Standard output and error, which show no secret and outlive their reader."""

import codecs
import errno
import io
import os
import sys
from typing import Any, Literal

from aocrun.files.secrets import without_secrets

# One character for one, so that columns stay aligned where the console lacks these.
STAND_INS = {
    "µ": "u",
    "✓": "+",
    "✗": "x",
    "█": "#",
    "…": "~",
    "★": "*",
    "☆": "+",
    "·": ".",
    "×": "x",  # noqa: RUF001
    "±": "~",
    "─": "-",
    "•": "-",
}
STAND_IN_HANDLER = "aocrun"  # the name under which `codecs` knows `stand_ins_for`
PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
MOST_UNREAD = 2**24  # characters; only a solution that prints without end gets this far


def prepare_streams() -> None:
    """Replace the standard streams by ones that are safe to use, whatever the shell gave."""
    codecs.register_error(STAND_IN_HANDLER, stand_ins_for)
    # A stream that the shell has closed is None. In this order, each gets its usual number back.
    sys.stdin = sys.stdin or null_stream("r")
    sys.stdout = sys.stdout or null_stream("w")
    sys.stderr = sys.stderr or null_stream("w")
    sys.stdout = as_output(sys.stdout)
    sys.stderr = as_output(sys.stderr)
    drop_absurd_screen_size()


def null_stream(mode: Literal["r", "w"]) -> io.TextIOWrapper:
    return open(os.open(os.devnull, os.O_RDWR), mode, closefd=False)


def as_output(stream: Any) -> "Output":
    """Return an `Output` on the stream's file, which is as quick to flush as the stream was."""
    binary = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
    return Output(
        binary,
        encoding=stream.encoding,
        errors=STAND_IN_HANDLER,
        line_buffering=stream.line_buffering or stream.write_through,
    )


def drop_absurd_screen_size() -> None:
    # rich would take a width of 0 at its word, and on Windows it may first subtract 1.
    for name in ("COLUMNS", "LINES"):
        size = os.environ.get(name, "")
        is_sensible = size.isdecimal() and 1 < int(size) < 10_000
        if not is_sensible:
            os.environ.pop(name, None)


class Output(io.TextIOWrapper):
    """After `| head -1` has left, the command still does its work and gives its own exit code."""

    abandoned = False  # whether the reader has left
    unread = 0  # the characters written since then

    def write(self, text: str) -> int:
        if self.abandoned:
            self.unread += len(text)
            if self.unread > MOST_UNREAD:
                raise SystemExit(1)
        try:
            super().write(without_secrets(text))
        except OSError as error:
            self.abandon_or_raise(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self.abandon_or_raise(error)

    def abandon_or_raise(self, error: OSError) -> None:
        """Write to nowhere from now on if the pipe has closed, and raise any other error."""
        if error.errno not in PIPE_CLOSED:
            raise error
        self.abandoned = True
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def nobody_reads() -> bool:
    """Return whether the output's reader has left, so that an endless command can end."""
    return isinstance(sys.stdout, Output) and sys.stdout.abandoned


def stand_ins_for(error: UnicodeError) -> tuple[str, int]:
    """Return what to write for characters that the console lacks, and where to go on."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    stand_ins = [STAND_INS.get(character) or backslashed(character) for character in missing]
    return "".join(stand_ins), error.end


def backslashed(text: str) -> str:
    """Return the text with Python's backslash escapes for all but printable ASCII."""
    return text.encode("unicode_escape").decode()
