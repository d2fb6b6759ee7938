"""Finds the workspace, and knows where its files are."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from aocrun.errors import AocError
from aocrun.workspace.settings import Settings, read_settings

PACKAGE = Path(__file__).parent.parent


class Workspace(NamedTuple):
    root: Path
    settings: Settings = Settings()
    bundled: bool = False  # there is none, and the bundled solutions stand in

    @property
    def state(self) -> Path:
        return self.root / ".aoc"

    def input_path(self, puzzle_id: str) -> Path:
        return self.root / "inputs" / f"{puzzle_id}.txt"

    def require(self) -> "Workspace":
        if self.bundled:
            raise AocError(
                "This command writes files, and there is no workspace here.\n"
                "Run `aoc init` to make one in this folder."
            )
        return self

    def python(self) -> str:
        """The interpreter that solutions run in."""
        if self.settings.python is not None:
            return self.named_python(self.settings.python)
        conda = os.environ.get("CONDA_PREFIX")
        # Conda activates its base in every shell, so that one is no choice of the user's.
        chosen = None if os.environ.get("CONDA_DEFAULT_ENV") == "base" else conda
        folders = [os.environ.get("VIRTUAL_ENV"), chosen, self.root / ".venv", conda]
        found = (python_in(Path(folder)) for folder in folders if folder)
        return next(filter(None, found), sys.executable)

    def named_python(self, name: str) -> str:
        import shutil

        path = self.root / os.path.expanduser(name)
        found = str(path) if path.is_file() else python_in(path) or shutil.which(name)
        if found is None:
            raise AocError(
                f"aoc.toml: `python` is {name!r}, which was not found. "
                "Give a command, or the path of an interpreter or an environment."
            )
        return os.path.abspath(found)


def python_in(environment: Path) -> str | None:
    paths = (environment / name for name in ("bin/python", "Scripts/python.exe", "python.exe"))
    return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), None)


def find_workspace(start: Path | None = None) -> Workspace:
    try:
        folders = upward(start or Path.cwd())
    except FileNotFoundError:
        raise AocError("The current folder has been deleted. Change to another.") from None
    for folder in folders:
        if os.path.isfile(folder / "aoc.toml"):
            return Workspace(folder, read_settings(folder / "aoc.toml"))
    for folder in folders:
        if os.path.isdir(folder / "solutions"):
            return Workspace(folder)
    in_wheel = PACKAGE / "bundled"
    return Workspace(in_wheel if in_wheel.is_dir() else PACKAGE.parent.parent, bundled=True)


def upward(start: Path) -> list[Path]:
    """The folder and its parents, as far as the git root or the home folder."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if folder == home or os.path.exists(folder / ".git"):
            break
    return folders
