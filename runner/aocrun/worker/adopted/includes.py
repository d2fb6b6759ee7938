"""Finds the local headers that a C or C++ source is sure to include."""

from __future__ import annotations

import os
import re
from functools import cached_property

from aocrun.common.paths import folders_up, is_cache
from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved

C_ENDINGS = (".c", ".cc", ".cpp", ".cxx")
COMMENT_OR_STRING = r'(?s)//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*")'
DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(\w+)(.*)"
INCLUDE_GUARD = r"\A\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b"


class Headers:
    """Finds the file that an include stands for, without knowing the compiler's include path."""

    def __init__(self, root: str) -> None:
        self.root = root

    def find(self, include: str, including_file: str) -> str | None:
        """Return the one file that fits `"name"` or `<name>`, or None if that is not sure."""
        name = include[1:-1]
        if include.startswith("<"):
            # A file elsewhere may only share its name with one of the system's, such as string.h.
            folders = folders_up(including_file, self.root)
            matches = [os.path.join(folder, "include", name) for folder in folders]
        else:
            beside = os.path.join(os.path.dirname(including_file), name)
            if os.path.isfile(beside):
                return os.path.realpath(beside)
            ending = os.sep + os.path.normpath(name)
            matches = [path for path in self.workspace_files if path.endswith(ending)]
        files = {os.path.realpath(path) for path in matches if os.path.isfile(path)}
        return files.pop() if len(files) == 1 else None

    @cached_property
    def workspace_files(self) -> list[str]:
        """List the files, but for those in hidden folders and in tools' caches."""
        files = []
        for folder, subfolders, names in os.walk(self.root):
            visible = [name for name in subfolders if not name.startswith(".")]
            subfolders[:] = [name for name in visible if not is_cache(os.path.join(folder, name))]
            files += [os.path.join(folder, name) for name in names]
        return files


def with_headers(source: str, root: str) -> list[str]:
    """Return the source, and each header that it includes, directly or through another."""
    files = [source]
    if not source.endswith(C_ENDINGS):
        return files
    headers = Headers(root)
    for path in files:  # the list grows meanwhile
        for include in included_names(decode_as_saved(bytes_of(path))):
            header = headers.find(include, path)
            if header and header not in files:
                files.append(header)
    return files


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
