"""Describes the inputs folder for git, to which it is private as a whole."""

import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from aocrun.common.names import example_globs
from aocrun.files.git import is_encrypted
from aocrun.files.ignore_files import EVERYTHING, Private
from aocrun.files.ignoring import may_be_encrypted, real_folder
from aocrun.sites import SITES
from aocrun.workspace.root import Workspace

# Git looks into no ignored folder, so the first pattern is what lets any exception hold in one.
SPARED = (
    "**/",
    "**/README*",
    "**/.git[ik]*",  # .gitignore and .gitkeep
    "**/.gitattributes",
    "**/topcoder_*",
    "**/*.py",
    "**/*.toml",
)
# An adopted script opens its examples itself, so only their names tell them from inputs.
ADOPTED_EXAMPLES = (
    *(f"**/{name}" for name in example_globs(endings=("[!a-zA-Z]*",))),
    *(f"**/{folder}/**" for folder in example_globs(endings=("",)) if "[!" not in folder),
)


def as_file_of_inputs_folder(workspace: Workspace, path: Path) -> Private | None:
    """Describe the file for git, with the whole folder, or return None if that does not hold it."""
    if workspace.inputs not in path.parents or not is_only_for_inputs(workspace):
        return None
    folder = real_folder(workspace.root) / workspace.settings.inputs
    if may_be_encrypted(folder) and encrypts_inputs(folder):
        return None
    spared = (*SPARED, *ADOPTED_EXAMPLES) if workspace.settings.adopted else SPARED
    name = f"/{path.relative_to(workspace.inputs).as_posix()}"
    if any(is_spared(name, pattern) for pattern in spared):
        return None
    return Private(path, folder, layout=EVERYTHING, spared=spared)


@cache
def encrypts_inputs(folder: Path) -> bool:
    """Say whether git-crypt takes any site's inputs in the folder, which git must then see."""
    names = [f"{site.input_names.replace('*', '')}.txt" for site in SITES.values()]
    return any(is_encrypted(folder / name) for name in names)


def is_spared(name: str, pattern: str) -> bool:
    """Say whether git might spare the file. A wrong yes only gets it a rule of its own."""
    return fnmatchcase(name, pattern.removeprefix("*"))


def is_only_for_inputs(workspace: Workspace) -> bool:
    """Say whether no solution belongs in the folder. A link may lead to one with any contents."""
    folder = real_folder(workspace.root) / workspace.settings.inputs
    if real_folder(folder) != folder or workspace.inputs == workspace.root / "solutions":
        return False
    adopted = workspace.settings.adopted
    tables = [*adopted.get("layout", []), *adopted.get("puzzle", {}).values()]
    solutions = [table.get("solution", "") for table in tables]
    return not any(may_lie_in(workspace.settings.inputs, solution) for solution in solutions)


def may_lie_in(folder: str, solution: str) -> bool:
    """Say whether a solution's path, or its pattern, leads into the folder."""
    with_numbers = re.sub(r"\{(year|yy|day|part)[^{}]*\}", "[0-9]*", solution)
    patterns = Path(re.sub(r"\{[^{}]*\}", "*", with_numbers)).parts[:-1]
    names = Path(folder).parts
    return len(patterns) >= len(names) and all(map(fnmatchcase, names, patterns))
