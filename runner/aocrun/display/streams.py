"""Standard output and error, which show no secret and outlive their reader."""

import codecs
import errno
import io
import os
import sys

from aocrun.files.secrets import without_secrets

# One character for one, so that columns stay aligned where the console lacks these.
STAND_INS = {"µ": "u", "✓": "+", "✗": "x", "█": "#", "…": "~", "★": "*", "☆": "+", "·": "."}
STAND_INS |= {"×": "x", "±": "~", "─": "-", "•": "-"}  # noqa: RUF001
PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
MOST_UNREAD = 2**24  # characters; only a solution that prints without end gets this far


class Output(io.TextIOWrapper):
    """After `| head -1` has left, the command still does its work and gives its own exit code."""

    abandoned = False
    unread = 0

    def write(self, text: str) -> int:
        if self.abandoned:
            self.unread += len(text)
            if self.unread > MOST_UNREAD:
                raise SystemExit(1)
        try:
            super().write(without_secrets(text))
        except OSError as error:
            self.abandon(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self.abandon(error)

    def abandon(self, error: OSError) -> None:
        if error.errno not in PIPE_CLOSED:
            raise error
        self.abandoned = True
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def nobody_reads() -> bool:
    """For a command that would otherwise never end."""
    return isinstance(sys.stdout, Output) and sys.stdout.abandoned


def prepare_streams() -> None:
    codecs.register_error("aocrun", stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.open(os.devnull, os.O_RDWR), mode, closefd=False))  # noqa: SIM115
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        raw = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
        prompt = stream.line_buffering or stream.write_through
        setattr(sys, name, Output(raw, stream.encoding, "aocrun", line_buffering=prompt))
    # rich would take a width of 0 at its word, and on Windows it may first subtract 1.
    for name in ("COLUMNS", "LINES"):
        size = os.environ.get(name)
        if size is not None and not (size.isdecimal() and 1 < int(size) < 10_000):
            del os.environ[name]


def stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(STAND_INS.get(char) or escaped(char) for char in missing), error.end


def escaped(text: str) -> str:
    return text.encode("unicode_escape").decode()
