"""Finds the files that a run's code names, though no job was seen to read them.

No job can report a helper that was missing, or what C code reads. This saves pressing r, and
guards nothing.
"""

import os
import re
from pathlib import Path

from aocrun.common.stamps import UNRELATED
from aocrun.runs.snapshot import Snapshot
from aocrun.workspace.discovery import source_of

IMPORTABLE = (".py", ".so", ".pyd")


class Mentions:
    """The code of one run, to be searched for the names of files."""

    def __init__(self, snapshot: Snapshot) -> None:
        helpers = [name for name in snapshot.stamps if name.endswith(".py")]
        self.code = "\n".join(source_of(Path(name)) for name in snapshot.programs.union(helpers))

    def include(self, path: str) -> bool:
        """Say whether the code names the file. It is quick enough to ask of every file."""
        name = os.path.basename(path)
        ending = os.path.splitext(name)[1]
        if UNRELATED.fullmatch(name):
            return False
        if ending in IMPORTABLE and self.imports(imported_name(path)):
            return True
        return self.quotes(name)

    def imports(self, module: str) -> bool:
        """Say whether an import statement has this name in it."""
        if module not in self.code:
            return False
        return re.search(rf"\b(import|from)\b.*\b{re.escape(module)}\b", self.code) is not None

    def quotes(self, name: str) -> bool:
        """Say whether a string has this name in it, alone or as a path's last step."""
        if name not in self.code:
            return False
        return re.search(rf"""["'/\\ ]{re.escape(name)}["' ]""", self.code) is not None


def imported_name(path: str) -> str:
    """Return the name by which the file is imported."""
    folder, name = os.path.split(path)
    module = name.partition(".")[0]
    return os.path.basename(folder) if module == "__init__" else module
