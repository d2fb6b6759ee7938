"""Finds the local headers that a C or C++ source includes, and its object files."""

from __future__ import annotations

import os
import re

from aocrun.common.paths import folders_up, lies_in_cache
from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved
from aocrun.worker.adopted.own_folders import OwnFolders

C_ENDINGS = (".c", ".cc", ".cpp", ".cxx")
COMMENT_OR_STRING = r'(?s)//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*")'
DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(\w+)(.*)"
INCLUDE_GUARD = r"\A\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b"


def headers_of(source: str, folders: OwnFolders) -> list[list[str]]:
    """Return the files that fit each include of the source, or of a header that it surely has."""
    if not source.endswith(C_ENDINGS):
        return []
    headers = []
    files = [source]
    for path in files:  # the list grows meanwhile
        for include in included_names(decode_as_saved(bytes_of(path))):
            matches = files_that_fit(include, path, folders)
            if not matches or matches in headers:
                continue
            headers.append(matches)
            if len(matches) == 1:
                files += matches
    return headers


def objects_of(source: str, folders: OwnFolders) -> list[str]:
    """Return the object files that are named for the source, and lie beside no namesake of it."""
    name = os.path.basename(source)
    stem = os.path.splitext(name)[0]
    objects = []
    for folder in folders.all():
        namesake = os.path.join(folder, name)
        if namesake == source or not os.path.exists(namesake):
            objects += [os.path.join(folder, f"{start}.o") for start in (stem, name)]
    return list(filter(os.path.isfile, objects))


def files_that_fit(include: str, including_file: str, folders: OwnFolders) -> list[str]:
    """Return the files that `"name"` or `<name>` may stand for, whatever the include path is."""
    name = include[1:-1]
    beside = os.path.join(os.path.dirname(including_file), name)
    if include.startswith("<"):
        # A file elsewhere may only share its name with one of the system's, such as string.h.
        above = folders_up(including_file, folders.root)
        paths = [os.path.join(folder, "include", name) for folder in above]
    elif os.path.isfile(beside):
        paths = [beside]
    else:
        paths = [os.path.join(folder, name) for folder in folders.all()]
    files = {os.path.realpath(path) for path in paths if os.path.isfile(path)}
    return sorted(path for path in files if not lies_in_cache(path, folders.root))


def included_names(code: str) -> list[str]:
    """Return each name with its quotes or brackets, but for those that an `#if` may leave out."""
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
            names += re.findall(r'^\s*(".+?"|<.+?>)', rest)
    return names
