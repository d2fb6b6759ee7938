"""Finds the folder from which a program in any language expects to open its input."""

from __future__ import annotations

import os
import posixpath
import re

from aocrun.common.binaries import contents
from aocrun.common.names import DATA_FILE, is_named_as_other_data

QUOTED_PATH = r"""["']([\w./-]{1,200})["']"""
COMPILED_IN = r"include_(?:str|bytes)!\s*\([^)]*\)"  # found from the source, wherever it is run


def folder_expected_by(source: str, cwd: str, root: str) -> str | None:
    """Return a folder's path from the root, if the source names data that only it leads to.

    It is the source's own folder, or the nearest above it.
    """
    code = re.sub(COMPILED_IN, "", contents(source).decode(errors="replace"))
    names = [name for name in re.findall(QUOTED_PATH, code) if DATA_FILE.fullmatch(name)]
    names = [name for name in names if not is_named_as_other_data(name)]

    def has_data(folder: str) -> bool:
        return any(os.path.isfile(os.path.join(folder, name)) for name in names)

    if not names or has_data(cwd):
        return None
    folder = os.path.relpath(source, root).replace(os.sep, "/")
    while folder := posixpath.dirname(folder):
        if has_data(os.path.join(root, folder)):
            return folder
    return None
