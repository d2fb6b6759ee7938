"""Asks git about a repository, and copies a revision out of it."""

import os
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.programs import ProcessResult, ask, on_path

# A folder that came from somebody else may hold settings that name programs to run.
RUN_NOTHING = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "safe.bareRepository=explicit",
)
SUBMODULE_MODE = "160000"


def ask_git(folder: Path, *arguments: str, index: Path | None = None) -> ProcessResult:
    program = on_path("git")
    if program is None:
        return ProcessResult(-1, "", "git is not installed, or not on PATH.")
    settings = [word for setting in RUN_NOTHING for word in ("-c", setting)]
    variables = {"GIT_INDEX_FILE": str(index)} if index else {}
    return ask([program, *settings, *arguments], folder, variables)


def git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    """What git prints. If it fails, the error has git's own words."""
    said = ask_git(folder, *arguments, index=index)
    if said.code:
        raise AocError(f"Cannot ask git about {folder}:\n{said.err.strip()}")
    return said.out


def repository_of(folder: Path) -> Path | None:
    """Its top folder. This needs no git, so it tells no repository from one that git refuses."""
    for top in (folder, *folder.parents):
        if os.path.isfile(top / ".git") or os.path.isfile(top / ".git" / "HEAD"):
            return top
    return None


def tracked(folder: Path, index: Path | None = None) -> dict[Path, tuple[str, str]]:
    """Each file's mode and object."""
    entries = git(folder, "ls-files", "--stage", "-z", index=index).split("\0")[:-1]
    pairs = (entry.split("\t", 1) for entry in entries)
    return {folder / name: (facts.split()[0], facts.split()[1]) for facts, name in pairs}


def would_take(path: Path) -> bool:
    """Whether git says that no rule ignores the file."""
    said = ask_git(path.parent, "check-ignore", "--no-index", "--", path.name)
    # On a Mac with no developer tools, `git` is a stub that always exits 1.
    return said.code == 1 and ask_git(path.parent, "--version").code == 0


def is_encrypted(path: Path) -> bool:
    """Whether git-crypt encrypts the file as it is committed. Its folder need not exist yet."""
    folder = next(filter(os.path.isdir, path.parents))
    said = ask_git(folder, "check-attr", "-z", "filter", "--", path.relative_to(folder).as_posix())
    return "\0filter\0git-crypt" in said.out


def is_stored_encrypted(folder: Path, blob: str) -> bool:
    """By its contents: a file that was added before its rule is stored in the clear."""
    return ask_git(folder, "cat-file", "blob", blob).out.startswith("\0GITCRYPT\0")


def export(top: Path, commit: str, copy: Path, index: Path) -> list[Path]:
    """Copy a commit's files, and its submodules'. Returns the submodules that could not be had."""
    copy.mkdir(parents=True, exist_ok=True)
    # An index of our own leaves the user's alone.
    for step in [("read-tree", commit), ("checkout-index", "-a", f"--prefix={copy.as_posix()}/")]:
        git(top, "-c", "core.splitIndex=false", "-c", "submodule.recurse=false", *step, index=index)
    absent = []
    for path, (mode, pinned) in tracked(top, index).items():
        if mode != SUBMODULE_MODE:
            continue
        if repository_of(path) == path and not ask_git(path, "cat-file", "-e", pinned).code:
            absent += export(path, pinned, copy / path.relative_to(top), index)
        else:
            absent.append(path)
    return absent
