"""Asks git about a repository, and copies a revision out of it."""

import contextlib
import os
import re
import stat
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aocrun.common.binaries import contents
from aocrun.core.errors import AocError
from aocrun.files.subprocesses import ProcessResult, ask, on_path

# A folder that came from somebody else may hold settings that name programs to run.
RUN_NOTHING = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "safe.bareRepository=explicit",
)
SUBMODULE_MODE = "160000"
EMPTY_BLOBS = (  # by SHA-1 and by SHA-256
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)
PATHS_AT_ONCE = 100  # Windows limits the length of a command line
# A line of `check-ignore --verbose`. Git quotes a source with odd characters.
RULE_LINE = r'"?(?P<source>.+?)"?:\d+:(?P<pattern>.*)\t'


class IgnoreRule(NamedTuple):
    source: Path  # the file that has it
    pattern: str


def ask_git(folder: Path, *arguments: str, index: Path | None = None) -> ProcessResult:
    """Run git, with the settings off by which a folder could make it run other programs."""
    program = on_path("git")
    if program is None:
        return ProcessResult(-1, "", "git is not installed, or not on PATH.")
    settings = []
    for setting in RUN_NOTHING:
        settings += ["-c", setting]
    variables = {"GIT_INDEX_FILE": str(index)} if index else {}
    return ask([program, *settings, *arguments], folder, variables)


def git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    """Return what git prints. If it fails, the error has git's own words."""
    said = ask_git(folder, *arguments, index=index)
    if said.code:
        raise AocError(f"Cannot ask git about {folder}:\n{said.err.strip()}")
    return said.out


def repository_of(folder: Path) -> Path | None:
    """Return the repository's top folder. This works where git is absent, or refuses it."""
    for top in (folder, *folder.parents):
        if os.path.isfile(top / ".git") or os.path.isfile(top / ".git" / "HEAD"):
            return top
    return None


def tracked(folder: Path, index: Path | None = None) -> dict[Path, tuple[str, str]]:
    """Return the mode and the object of each file that git tracks under the folder."""
    listing = git(folder, "ls-files", "--stage", "-z", index=index)
    files = {}
    for entry in listing.split("\0")[:-1]:
        facts, name = entry.split("\t", 1)
        mode, git_object, _stage = facts.split()
        files[folder / name] = (mode, git_object)
    return files


def tracked_object(path: Path) -> str | None:
    """Return the file's object, if git can tell that it tracks it. Its folder need not exist."""
    top = repository_of(path.parent)
    if top is None:
        return None
    name = f":(literal){path.relative_to(top).as_posix()}"
    facts = ask_git(top, "ls-files", "--stage", "-z", "--", name).out.split()
    return facts[1] if facts else None


def tracks_as_empty(path: Path) -> bool:
    return tracked_object(path) in EMPTY_BLOBS


def tracked_as_empty(top: Path) -> set[Path]:
    """Return the files that git tracks with no contents, as far as it can tell."""
    # Every run asks this, so git is started only if its index may have such a file.
    index = index_bytes(top)
    if index is not None and not any(bytes.fromhex(blob) in index for blob in EMPTY_BLOBS):
        return set()
    entries = ask_git(top, "ls-files", "--stage", "-z").out.split("\0")
    empty = [entry for entry in entries if entry.startswith(EMPTY_BLOBS, len("100644 "))]
    return {top / entry.split("\t", 1)[1] for entry in empty}


def index_bytes(top: Path) -> bytes | None:
    """Return the index as it is stored, with its shared parts, or None if only git can find it."""
    folder = top / ".git"
    try:
        names = [name for name in os.listdir(folder) if name.startswith(("index", "sharedindex"))]
        return b"".join((folder / name).read_bytes() for name in names)
    except OSError:
        return None


def newly_staged(folder: Path) -> set[Path]:
    """Return the files under the folder that the next commit would add, as far as git can tell."""
    # A file that was only moved has been committed before.
    options = ("--cached", "--name-only", "--relative", "--find-renames", "--diff-filter=A", "-z")
    said = ask_git(folder, "diff", *options)
    return {folder / name for name in said.out.split("\0")[:-1]}


def staged(folder: Path) -> set[Path]:
    """Return the files under the folder whose contents the next commit would add or change."""
    options = ("--cached", "--name-only", "--relative", "--find-renames=100%", "--diff-filter=AMT")
    said = ask_git(folder, "diff", *options, "-z")
    return {folder / name for name in said.out.split("\0")[:-1]}


def matching_in_index(top: Path, pattern: str) -> set[Path]:
    """Return the files whose versions in the index match an extended regular expression."""
    said = ask_git(top, "grep", "--cached", "--no-color", "-l", "-z", "-E", "-e", pattern)
    return {top / name for name in said.out.split("\0")[:-1]}


def stored_bytes(top: Path, path: Path, revision: str = ":0") -> bytes:
    """Return the file as the index or a commit has it, but for its last line ends, or nothing."""
    said = ask_git(top, "cat-file", "blob", f"{revision}:{path.relative_to(top).as_posix()}")
    return said.out.encode(errors="surrogateescape")


def is_stashed(top: Path, path: Path) -> bool:
    """Say whether a stash holds the file as an untracked one, and so needs its place free."""
    name = path.relative_to(top).as_posix()
    stashes = ask_git(top, "rev-list", "--walk-reflogs", "refs/stash", "--").out.split()
    # A stash's third parent has its untracked files.
    return any(ask_git(top, "cat-file", "-e", f"{stash}^3:{name}").code == 0 for stash in stashes)


def untracked(folder: Path) -> set[Path]:
    """Return the new files that `git add -A` would take, as far as git can tell."""
    said = ask_git(folder, "ls-files", "--others", "--exclude-standard", "-z")
    return {folder / name for name in said.out.split("\0")[:-1]}


def new_or_changed(folder: Path) -> set[Path]:
    """Return all the files that `git add -A` would take, as far as git can tell."""
    # To tell what has changed, git would run the filters that the folder names.
    keys = filter_settings(folder)
    if any("=" in key for key in keys):  # which `-c` cannot spell
        return untracked(folder)
    settings = [word for key in keys for word in ("-c", f"{key}=")]
    listing = ("ls-files", "--others", "--modified", "--exclude-standard", "-z")
    return {folder / name for name in ask_git(folder, *settings, *listing).out.split("\0")[:-1]}


def filter_settings(folder: Path) -> list[str]:
    """Return the keys that set up filters. Git is asked only if the repository may have its own."""
    config = contents(str((repository_of(folder) or folder) / ".git" / "config"))
    if config and not re.search(rb"(?i)filter|include|worktree", config):
        return []
    said = ask_git(folder, "config", "-z", "--name-only", "--get-regexp", r"^filter\.")
    return said.out.split("\0")[:-1]


def recently_written(folder: Path, moment: float) -> dict[Path, os.stat_result]:
    """Return the plain files that `git add -A` would take, and that have changed since then."""
    if repository_of(folder) is None:
        return {}
    files = {}
    for path in new_or_changed(folder):
        with contextlib.suppress(OSError):  # git lists a deleted file too
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode) and max(status.st_mtime, status.st_ctime) >= moment:
                files[path] = status
    return files


def ignores(path: Path) -> bool:
    """Say whether git finds a rule that ignores the file. Its folder need not exist yet."""
    folder = next(filter(os.path.isdir, path.parents))
    name = f"./{path.relative_to(folder).as_posix()}"
    return ask_git(folder, "check-ignore", "--no-index", "--", name).code == 0


def deciding_rules(top: Path, paths: list[Path]) -> dict[Path, IgnoreRule]:
    """Return the rule by which git ignores each file, if it does. The files need not exist."""
    command = ("check-ignore", "--no-index", "--verbose", "--non-matching", "--")
    rules = {}
    for start in range(0, len(paths), PATHS_AT_ONCE):
        batch = paths[start : start + PATHS_AT_ONCE]
        names = [f"./{path.relative_to(top).as_posix()}" for path in batch]
        lines = ask_git(top, "-c", "core.quotePath=false", *command, *names).out.split("\n")
        for path, line in zip(batch, lines, strict=False):
            match = re.match(RULE_LINE, line)
            if match and not match["pattern"].startswith("!"):
                rules[path] = IgnoreRule(top / match["source"], match["pattern"])
    return rules


def excludes_file(top: Path) -> Path | None:
    """Return the file of ignore rules that this clone keeps to itself."""
    if os.path.isdir(top / ".git"):  # only a worktree's or a submodule's lies elsewhere
        return top / ".git" / "info" / "exclude"
    said = ask_git(top, "rev-parse", "--git-path", "info/exclude")
    return None if said.code else Path(os.path.normpath(top / said.out))


def crypt_filters(top: Path, paths: list[Path]) -> dict[Path, str]:
    """Return the git-crypt filter of each file that `.gitattributes` gives one."""
    filters = {}
    for start in range(0, len(paths), PATHS_AT_ONCE):
        names = [path.relative_to(top).as_posix() for path in paths[start : start + PATHS_AT_ONCE]]
        fields = ask_git(top, "check-attr", "-z", "filter", "--", *names).out.split("\0")
        # Each file has three fields: its name, the attribute, and the value.
        for name, value in zip(fields[::3], fields[2::3], strict=False):
            if value.startswith("git-crypt"):
                filters[top / name] = value
    return filters


def has_git_crypt(top: Path) -> bool:
    """Say whether this clone has set up any filter of git-crypt's."""
    return bool(ask_git(top, "config", "--get-regexp", r"^filter\.git-crypt").out)


def has_filter(top: Path, name: str) -> bool:
    """Say whether this clone has set the filter up. If not, git stores the file in the clear."""
    return bool(ask_git(top, "config", "--get", f"filter.{name}.clean").out)


def is_encrypted(path: Path) -> bool:
    """Say whether git-crypt encrypts the file as it is committed."""
    top = repository_of(path.parent)
    if top is None:
        return False
    name = crypt_filters(top, [path]).get(path)
    return name is not None and has_filter(top, name)


def is_stored_encrypted(folder: Path, blob: str) -> bool:
    """Judge by its contents, since a file added before its rule is stored in the clear."""
    return ask_git(folder, "cat-file", "blob", blob).out.startswith("\0GITCRYPT\0")


def is_shallow(folder: Path) -> bool:
    """Say whether the clone lacks its older commits."""
    return ask_git(folder, "rev-parse", "--is-shallow-repository").out.strip() == "true"


def ever_committed(folder: Path) -> list[Path]:
    """Return the files under the folder that any commit up to HEAD had, as far as git can tell."""
    if repository_of(folder) is None:
        return []
    added = ("--diff-filter=A", "--no-renames", "--name-only", "--relative", "-z", "--format=")
    said = ask_git(folder, "log", "--root", "--no-show-signature", *added, "--", ".")
    return [folder / name for name in said.out.split("\0") if name]


def export(top: Path, commit: str, copy: Path, index: Path) -> list[Path]:
    """Copy a commit's files, and its submodules'. Return the submodules that could not be had.

    `index` is a scratch file that serves as git's index, so that the user's own is left alone.
    """
    copy.mkdir(parents=True, exist_ok=True)
    settings = ("-c", "core.splitIndex=false", "-c", "submodule.recurse=false")
    git(top, *settings, "read-tree", commit, index=index)
    git(top, *settings, "checkout-index", "-a", f"--prefix={copy.as_posix()}/", index=index)
    absent = []
    for path, (mode, pinned_commit) in tracked(top, index).items():
        if mode != SUBMODULE_MODE:
            continue
        if has_commit(path, pinned_commit):
            absent += export(path, pinned_commit, copy / path.relative_to(top), index)
        else:
            absent.append(path)
    return absent


def has_commit(submodule: Path, commit: str) -> bool:
    is_checked_out = repository_of(submodule) == submodule
    return is_checked_out and ask_git(submodule, "cat-file", "-e", commit).code == 0


@cache
def tracked_paths(top: Path) -> set[Path]:
    try:
        return set(tracked(top))
    except AocError:  # where git cannot tell, any file may be taken
        return set()
