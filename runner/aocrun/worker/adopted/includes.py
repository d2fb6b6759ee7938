"""Finds the local headers that a C or C++ source is sure to include."""

from __future__ import annotations

import os
import re

from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved

C_ENDINGS = (".c", ".cc", ".cpp", ".cxx")
COMMENT_OR_STRING = r'(?s)//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*")'
DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(\w+)(.*)"
INCLUDE_GUARD = r"\A\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b"


def with_headers(source: str) -> list[str]:
    """Return the source, and each header that it includes, directly or through another."""
    files = [source]
    if not source.endswith(C_ENDINGS):
        return files
    for path in files:  # the list grows meanwhile
        for name in included_names(decode_as_saved(bytes_of(path))):
            header = os.path.realpath(os.path.join(os.path.dirname(path), name))
            if header not in files and os.path.isfile(header):
                files.append(header)
    return files


def included_names(code: str) -> list[str]:
    """Return the names that are included in quotes, but for those that an `#if` may leave out."""
    code = re.sub(COMMENT_OR_STRING, r"\1", code)
    code = re.sub(INCLUDE_GUARD, "", code)
    names = []
    depth = 0
    for directive, rest in re.findall(DIRECTIVE, code):
        if directive.startswith("if"):
            depth += 1
        elif directive == "endif":
            depth = max(depth - 1, 0)
        elif directive == "include" and depth == 0:
            names += re.findall(r'^\s*"(.+?)"', rest)
    return names
