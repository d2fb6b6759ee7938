"""Asks other programs what they are."""

import subprocess

ASK_VERSION = "import platform as p; print(p.python_implementation(), p.python_version())"


def first_line(*command: str) -> str | None:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.decode(errors="replace").partition("\n")[0].strip() or None


def python_version(python: str) -> str | None:
    return first_line(python, "-c", ASK_VERSION)
