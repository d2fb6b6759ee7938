"""Finds the workspace, and knows where its files and its Python are."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from aocrun.common.protocol import Warmth
from aocrun.core.errors import AocError
from aocrun.files.ignore_files import Private
from aocrun.files.ignoring import keep_out_of_git
from aocrun.files.secrets import has_token, keep_secrets_of
from aocrun.files.storage import locked, write_file
from aocrun.files.text import as_stored, shown, skim_text
from aocrun.workspace.settings import Settings, read_settings

PACKAGE = Path(__file__).parent.parent


class Workspace(NamedTuple):
    root: Path
    settings: Settings = Settings()
    bundled: bool = False  # there is none, and the bundled solutions stand in

    @property
    def state(self) -> Path:
        return self.root / ".aoc"

    @property
    def inputs(self) -> Path:
        return self.root / self.settings.inputs

    def input_path(self, puzzle_id: str) -> Path:
        folder = self.inputs
        return folder / as_stored(f"{puzzle_id}.txt", lambda name: os.path.lexists(folder / name))

    def reread(self) -> "Workspace":
        """Return the workspace with its settings as they are now.

        It keeps its root, even while nothing marks that as a workspace, as during a `git stash`.
        """
        return self if self.bundled else workspace_at(self.root)

    def require(self) -> "Workspace":
        """Refuse a command that writes files, if there is no workspace to write them in."""
        if self.bundled:
            raise AocError(
                "This command writes files, and there is no workspace here.\n"
                "Run `aoc init` to make one in this folder."
            )
        return self

    def make_state_folder(self) -> Path:
        if not (self.require().state / ".gitignore").exists():
            write_file(self.state / ".gitignore", "*\n")
        return self.state

    def locked(
        self, name: str = "records", busy: AocError | None = None
    ) -> AbstractContextManager[None]:
        """Keep other commands out. With `busy`, raise that at once instead of waiting."""
        return locked(self.make_state_folder() / f"{name}.lock", busy)

    def keep_private(self, files: Iterable[Private], *, to_be_written: bool = False) -> None:
        """Make git ignore the files, whether they are there yet or not."""
        if not self.bundled:
            keep_out_of_git(self.root, files, self.locked, to_be_written=to_be_written)

    def keep_env_private(self) -> None:
        self.keep_private([Private(self.root / ".env")])

    def warmth(self, wanted: Warmth = "warm") -> Warmth:
        return wanted if self.settings.warm else "cold"

    def python(self) -> str:
        """Return the interpreter that solutions run in."""
        if self.settings.python is not None:
            return self.named_python(self.settings.python)
        for environment in self.environments():
            if has_lost_its_python(environment):  # any other Python would lack its libraries
                raise AocError(
                    f"The Python that {shown(environment)} was made from is gone.\n"
                    "Make that environment again, or set `python` at the top of aoc.toml."
                )
            if python := python_in(environment):
                return python
        return sys.executable

    def environments(self) -> list[Path]:
        """List the environments that may hold the user's libraries, the likeliest first."""
        active = os.environ.get("VIRTUAL_ENV")
        conda = os.environ.get("CONDA_PREFIX")
        own = self.root / ".venv"
        folders = [active, conda, own]
        if os.environ.get("CONDA_DEFAULT_ENV") == "base":
            # Conda activates its base in every shell, so that one is no choice of the user's.
            folders = [active, own, conda]
        return [Path(folder) for folder in folders if folder]

    def named_python(self, name: str) -> str:
        import shutil

        path = self.root / os.path.expanduser(name)
        if path.is_file():
            return os.path.abspath(path)
        python = python_in(path) or shutil.which(name)
        if python is None:
            raise AocError(
                f"aoc.toml: `python` is {name!r}, which was not found. "
                "Give a command, or the path of an interpreter or an environment."
            )
        return os.path.abspath(python)


def python_in(environment: Path) -> str | None:
    # A folder that Windows shares with WSL may hold the other system's environment.
    names = ("Scripts/python.exe", "python.exe") if os.name == "nt" else ("bin/python",)
    for name in names:
        if os.path.isfile(environment / name):
            return os.path.abspath(environment / name)
    return None


def has_lost_its_python(environment: Path) -> bool:
    """Tell whether the Python from which a virtual environment was made has been removed."""
    if os.name != "nt":
        link = environment / "bin" / "python"
        return os.path.islink(link) and not os.path.exists(link)
    # There its python.exe stays, but only starts the one in the folder that pyvenv.cfg names.
    settings = environment / "pyvenv.cfg"
    if not python_in(environment) or not os.path.isfile(settings):
        return False
    home = re.search(r"(?m)^home *= *(.+)", skim_text(settings))
    return home is not None and not os.path.isdir(home[1].strip())


def find_workspace(start: Path | None = None) -> Workspace:
    root = find_root(start)
    return workspace_at(root) if root else bundled_workspace()


def find_root(start: Path | None = None) -> Path | None:
    """Find the nearest folder with an aoc.toml, or else with `solutions` or answers.toml."""
    try:
        folders = folders_upward(start or Path.cwd())
    except FileNotFoundError:
        raise AocError("The current folder has been deleted. Change to another.") from None
    for folder in folders:
        if os.path.isfile(folder / "aoc.toml"):
            return folder
    for folder in folders:
        if os.path.isdir(folder / "solutions") or os.path.isfile(folder / "answers.toml"):
            return folder
    return None


def workspace_at(root: Path) -> Workspace:
    """Return the workspace in this folder, with the settings of its aoc.toml if it has one."""
    guard_env_file(root)  # first, since an error in the settings may quote a token
    if os.path.isfile(root / "aoc.toml"):
        return Workspace(root, read_settings(root / "aoc.toml"))
    return Workspace(root)


def guard_env_file(root: Path) -> None:
    """Keep the tokens in `.env` off the screen, and the files with tokens out of git."""
    keep_secrets_of(root / ".env")
    if os.path.isfile(root / ".env"):
        Workspace(root).keep_env_private()
    if files := envrc_files_with_tokens(root):
        Workspace(root).keep_private(map(Private, files))


def envrc_files_with_tokens(root: Path) -> list[Path]:
    """Return the files from which direnv would put a token into the environment here."""
    places = [folder / ".envrc" for folder in folders_upward(root)]
    return [path for path in places if os.path.isfile(path) and has_token(path)]


def bundled_workspace() -> Workspace:
    in_wheel = PACKAGE / "bundled"
    checkout = PACKAGE.parent.parent
    return Workspace(in_wheel if in_wheel.is_dir() else checkout, bundled=True)


def folders_upward(start: Path) -> list[Path]:
    """List the folder and its parents, as far as the git root or the home folder."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if folder == home or os.path.exists(folder / ".git"):
            break
    return folders
