"""Starts every child process, and gives none of them a secret."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, TimeoutExpired
from typing import Any, NamedTuple, TypeAlias

from aocrun.files.secrets import public_environment

__all__ = ["DEVNULL", "PIPE", "STDOUT", "Child", "TimeoutExpired", "ask", "on_path", "start"]

Child: TypeAlias = subprocess.Popen[bytes]

ASK_VERSION = "import platform as p; print(p.python_implementation(), p.python_version())"
PROBE_SECONDS = 20


def start(
    command: Sequence[str], variables: Mapping[str, str] | None = None, **options: Any
) -> Child:
    """Start a program, with `variables` added to its environment. The options are Popen's."""
    return subprocess.Popen(command, env=public_environment() | dict(variables or {}), **options)


class ProcessResult(NamedTuple):
    code: int
    out: str
    err: str


def ask(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str] | None = None,
    seconds: float | None = None,
) -> ProcessResult:
    """Run a program to its end. One that cannot start, or takes too long, has the code -1."""
    pipes = {"stdin": DEVNULL, "stdout": PIPE, "stderr": PIPE}
    try:
        with start(command, variables, cwd=folder, **pipes) as child:
            try:
                out, err = child.communicate(timeout=seconds)
            finally:
                child.kill()
    except (OSError, ValueError, TimeoutExpired) as error:
        return ProcessResult(-1, "", str(error))
    text = out.decode(errors="surrogateescape").rstrip("\r\n")
    return ProcessResult(child.returncode, text, err.decode(errors="replace"))


def on_path(name: str) -> str | None:
    """Find a program on PATH.

    Unlike Windows, it never looks in the current folder, where a clone may have put its own.
    """
    file = f"{name}.exe" if sys.platform == "win32" else name
    for folder in filter(os.path.isabs, os.get_exec_path()):
        path = os.path.join(folder, file)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def first_line(*command: str, folder: Path) -> str | None:
    """Return the first line that a program prints, or None if that is blank."""
    printed = ask(command, folder, seconds=PROBE_SECONDS).out
    line, _, _ = printed.partition("\n")
    return line.strip() or None


def python_version(python: str, folder: Path) -> str | None:
    """Return a Python's name and version.

    It runs in the folder, by which pyenv picks a Python, but isolated, to import nothing there.
    """
    return first_line(python, "-I", "-S", "-c", ASK_VERSION, folder=folder)
