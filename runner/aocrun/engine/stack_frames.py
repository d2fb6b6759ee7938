"""Reads the user's own frames from the stack that faulthandler writes as a job dies."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from aocrun.common.imports import Trail
from aocrun.common.paths import users_path

SHOWN_FRAMES = 4
FRAME = r'File "(.*)", line (\d+|\?+) in (\S*)'  # the line is ??? where Python knows none
ESCAPE = r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})"  # of a character that is not ASCII


class Frame(NamedTuple):
    line: int
    text: str  # as a traceback would show it


def frames_in_dump(dump: str, root: Path, values: tuple[int, str] | None) -> list[Frame]:
    """Return the user's innermost frames, the outermost of them first.

    `values` is the line at which the job said that it stood, and the values of that line's names.
    They are shown once, under the innermost frame on that line.
    """
    frames = []
    for escaped_path, number, function in dict.fromkeys(re.findall(FRAME, dump)):
        path = unescaped_path(escaped_path)
        relative = users_path(path, str(root))
        if not relative:
            continue
        line = int(number) if number.isdigit() else None
        # The dump has no line for a loop's last jump, and on PyPy only the function's first.
        if values and (line is None or f"line {values[0]} in" not in dump):
            line = values[0]
        if line is None:
            continue
        source = source_line(path, line)
        if values and line == values[0]:
            source = f"{source}\n{values[1]}".rstrip()
            values = None
        text = f'  File "{relative}", line {line}, in {unescape(function)}\n    {source}'
        frames.append(Frame(line, text))
    return list(reversed(frames[:SHOWN_FRAMES]))


def as_dump(trail: Trail) -> str:
    """Return the stack that a job would have written, had it been stopped in this import."""
    return "".join(f'File "{path}", line {line} in <module>\n' for path, line in reversed(trail))


def source_line(path: str, line: int) -> str:
    import linecache

    linecache.checkcache(path)  # under `aoc watch`, the file has changed since it was last read
    return linecache.getline(path, line).strip()


def unescape(text: str) -> str:
    return re.sub(ESCAPE, lambda match: chr(int(match[1][1:], 16)), text.strip())


def unescaped_path(escaped: str, start: str = "") -> str:
    """Return the path that faulthandler wrote as `escaped`, after the `start` already read.

    A backslash is not itself escaped, so only the disk can tell what C:\\u1234 means.
    """
    match = re.search(ESCAPE, escaped)
    if match is None:
        return start + escaped
    before = start + escaped[: match.start()]
    rest = escaped[match.end() :]
    if os.path.isdir(before):
        as_written = unescaped_path(rest, before + match[0])
        if os.path.isfile(as_written):
            return as_written
    return unescaped_path(rest, before + unescape(match[0]))
