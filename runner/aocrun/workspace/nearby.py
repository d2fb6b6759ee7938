"""Looks below a folder that is in no workspace, so that no check passes on other code."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.units import shell_word
from aocrun.files.text import shown
from aocrun.workspace.discovery import folders_under
from aocrun.workspace.root import Workspace, find_workspace


def workspaces_under(top: Path) -> list[Workspace]:
    marked = [folder for folder, names in folders_under(top) if is_marked(folder, names)]
    workspaces = {workspace.root: workspace for workspace in map(find_workspace, marked)}
    return list(workspaces.values())


def is_marked(folder: Path, file_names: list[str]) -> bool:
    """Say whether the folder holds one of the things that make a workspace."""
    if "aoc.toml" in file_names or "answers.toml" in file_names:
        return True
    return (folder / "solutions").is_dir()


def refuse_to_check_bundled(top: Path) -> None:
    """Raise an error if the folder has a workspace or a Python file anywhere below it."""
    for folder, names in folders_under(top):
        if is_marked(folder, names):
            raise AocError(
                "There is no workspace here, so nothing of yours was checked.\n"
                f"Go to the one below: `cd {shell_word(shown(folder))}`."
            )
        for name in sorted(names):
            if name.endswith(".py"):
                raise AocError(
                    f"There is no workspace here, so your files, such as {shown(folder / name)}, "
                    "were not checked.\nGo to your workspace, or make one with `aoc init`."
                )
