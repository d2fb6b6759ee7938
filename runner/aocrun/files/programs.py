"""Asks other programs: Python for its version, and git about the repository."""

import os
import subprocess
from pathlib import Path

from aocrun.core.errors import AocError

ASK_VERSION = "import platform as p; print(p.python_implementation(), p.python_version())"


def first_line(*command: str) -> str | None:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.decode(errors="replace").partition("\n")[0].strip() or None


def python_version(python: str) -> str | None:
    return first_line(python, "-c", ASK_VERSION)


def git(folder: Path, *arguments: str, index: Path | None = None) -> str | None:
    """What git prints, or None if it fails."""
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except (OSError, ValueError):
        return None
    return os.fsdecode(done.stdout).rstrip("\n") if done.returncode == 0 else None


def tracked_files(folder: Path) -> set[Path] | None:
    listing = git(folder, "ls-files", "-z")
    return None if listing is None else {folder / name for name in listing.split("\0") if name}


def export(root: Path, revision: str, scratch: Path) -> Path:
    """Copy a revision's files into `scratch`, and return the workspace's root among them."""
    prefix = git(root, "rev-parse", "--show-prefix")
    top = git(root, "rev-parse", "--show-toplevel")
    if prefix is None or top is None:
        raise AocError(
            f"--against needs git and a repository, and {root} is not in one.\n"
            "Run `git init`, and commit the version to compare with."
        )
    commit = git(
        root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )
    if commit is None:
        raise AocError(f"git knows no revision {revision!r} here. `git log --oneline` lists them.")
    # An index of our own leaves the user's alone.
    tree, index = scratch / "tree", scratch / "index"
    tree.mkdir()
    steps = [("read-tree", commit), ("checkout-index", "--all", f"--prefix={tree.as_posix()}/")]
    for step in steps:
        if git(Path(top), "-c", "core.splitIndex=false", *step, index=index) is None:
            raise AocError(f"git could not copy {revision} to {scratch}. Check the free space.")
    return tree / prefix
