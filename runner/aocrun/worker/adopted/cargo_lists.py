"""Reads the `.d` file beside a Rust binary, in which cargo lists what went into it."""

from __future__ import annotations

import os
import re

from aocrun.common.binaries import contents
from aocrun.common.paths import lies_in


def listed_sources(program: str) -> list[str]:
    """Return the paths in the program's list, or none if it has no list."""
    path = os.path.splitext(program)[0] + ".d"
    if not os.path.isfile(path):
        return []
    rule = os.fsdecode(contents(path)).partition("\n")[0]
    words = re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2])
    return [os.path.normpath(word.replace("\\ ", " ")) for word in words]


def rust_modules(program: str, root: str) -> list[str]:
    """Return the files of Rust that went into the program, unless it was built elsewhere."""
    listed = [path for path in listed_sources(program) if path.endswith(".rs")]
    if not any(lies_in(path, root) for path in listed):
        return []
    return [path for path in listed if os.path.isabs(path) and os.path.isfile(path)]


def is_left_out(source: str, program: str, root: str) -> bool:
    """Say whether the program is known to have been built without this source."""
    listed = listed_sources(program) if source.endswith(".rs") else []
    return bool(listed) and not any(may_stand_for(path, source, root) for path in listed)


def may_stand_for(listed: str, source: str, root: str) -> bool:
    if not os.path.isabs(listed):
        return source.endswith(os.sep + listed)
    may_have_moved = not lies_in(listed, root)
    if may_have_moved and listed.endswith(os.sep + os.path.relpath(source, root)):
        return True
    listed = os.path.realpath(listed)
    source = os.path.realpath(source)
    return listed == source or lies_in(source, listed)  # a build script may read a whole folder
