"""Reads from a solution's files which libraries a worker could load ahead for it."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from aocrun.common.imports import LeadingImports, Trail
from aocrun.common.paths import folders_up
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Import
from aocrun.core.model import Job

CODE_ENDINGS = (".py", ".pyc", ".so", ".pyd")


class Needs(NamedTuple):
    imports: dict[Import, Trail]  # the leading ones, of well-known libraries
    helper_names: set[str]  # modules of the user's own, which a library might import by mistake


def python_file_of(job: Job) -> Path | None:
    """Return the Python file that the job runs, or None for another kind of program."""
    program = job.solution.program
    if isinstance(program, Adopted):
        return Path(program.file_for(job.part or 0)["path"])
    if isinstance(program, Module):
        return job.solution.path
    return None


def read_needs(path: Path, root: Path) -> Needs:
    if os.environ.get("PYTHON_LAZY_IMPORTS") == "all":  # no import loads anything where it stands
        return Needs({}, set())
    folders = [*folders_up(path, root), str(root / "src")]
    leading = LeadingImports(folders)
    leading.read(str(path))
    helper_names = set()
    if leading.found:
        for folder in folders:
            helper_names |= module_names_in(folder)
    return Needs(leading.found, helper_names)


def module_names_in(folder: str) -> set[str]:
    """Return the modules whose import would go differently with this folder on the path."""
    names = set()
    with contextlib.suppress(OSError):
        for entry in os.scandir(folder):
            if entry.name == "matplotlibrc":  # which that library reads as it is imported
                names.add("matplotlib")
            is_package = entry.is_dir() and os.path.isfile(Path(entry, "__init__.py"))
            if is_package or entry.name.endswith(CODE_ENDINGS):
                names.add(entry.name.partition(".")[0])
    return names
