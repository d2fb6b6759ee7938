"""Recognises installed libraries that were committed with a repo. They are not its owner's code."""

import os
import re
from functools import cache
from pathlib import Path

from aocrun.common.paths import FOREIGN_FOLDERS
from aocrun.workspace.discovery import source_of


def is_installed(folder: str, name: str, root: Path) -> bool:
    """Return whether the module or package of that name, in that folder, is such a library."""
    steps = os.path.normpath(folder).removeprefix(str(root)).split(os.sep)
    if any(step in FOREIGN_FOLDERS for step in steps):
        return True
    return name in installed_names(folder)


@cache
def installed_names(folder: str) -> set[str]:
    """Return the top-level names that an installer has recorded in the folder, as pip does."""
    names: set[str] = set()
    for record in Path(folder).glob("*.dist-info/RECORD"):
        names.update(re.findall(r"^(\w+)(?:/|\.py,)", source_of(record), re.MULTILINE))
    return names
