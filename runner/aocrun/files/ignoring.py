"""Makes git ignore private files.

Every rule goes to the clone's own `info/exclude`, which no stash or checkout takes away, and which
leaves the clone clean. `.gitignore` gets it too, but only:

1. from `aoc init` and `aoc login`, by `share_rules`;
2. where there is no repository yet, or `info/exclude` cannot be written;
3. where a `!` rule in a `.gitignore` overrules `info/exclude`.

`info/exclude` stays behind when a folder is moved or copied. So a file that no `.gitignore` covers
also gets a local one beside it, which ignores itself, unless the user has one there.
"""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aocrun.common.utf16 import is_utf16
from aocrun.core.errors import AocError
from aocrun.files import git
from aocrun.files.storage import add_to_excludes, write_file
from aocrun.files.text import read_bytes, shown

HEADING = "# Added by aoc. To share one of these files, use `git add -f FILE`."
LOCAL_HEADING = (
    b"# Made by aoc for this folder alone. To commit this file, delete its first two lines.\n"
    b"/.gitignore\n"
)
# What editors and people name their copies of `.env`.
ENV_COPIES = (".env~", ".env.*", "[#].env#")
DRAFT_ENDING = ".*.tmp"  # of what `write_file` leaves if it is killed

Lock = Callable[[], contextlib.AbstractContextManager[None]]


class Private(NamedTuple):
    """A private file, with what lets its rules cover the others of its kind."""

    path: Path
    folder: Path | None = None
    pattern: str = ""  # of the names, anywhere under `folder`
    layout: tuple[str, ...] = ()  # the patterns of whole paths, from `folder`

    def exact_rule(self, base: Path) -> str:
        return rule_for(self.path, base)

    def rule(self, base: Path) -> str:
        if not self.pattern:
            return self.exact_rule(base)
        if self.folder and base in self.folder.parents and self.folder in self.path.parents:
            return f"{rule_for(self.folder, base)}/**/{self.pattern}"
        return self.exact_rule(base)

    def layout_rules(self, base: Path) -> list[str]:
        """Return the rules for every day's input of the file's layout, if it has one."""
        if not self.layout or self.folder is None:
            return []
        if not self.path.is_relative_to(self.folder) or not self.folder.is_relative_to(base):
            return []
        start = rule_for(self.folder, base).rstrip("/")
        return [f"{start}/{pattern}" for pattern in self.layout]

    def rules(self, base: Path) -> list[str]:
        """Return the rules for the file and the others of its kind, as seen from `base`."""
        return self.layout_rules(base) or [self.rule(base)]


# A command settles each file once, so that a save under `aoc watch` costs nothing.
settled: set[Path] = set()
settled_locally: set[Path] = set()  # which waits until the file is there
repository_of = cache(git.repository_of)
excludes_file = cache(git.excludes_file)
has_git_crypt = cache(git.has_git_crypt)
index_bytes = cache(git.index_bytes)


def keep_out_of_git(
    root: Path, files: Iterable[Private], lock: Lock, *, to_be_written: bool = False
) -> None:
    """Add the rules that are lacking. Only a file that is `to_be_written` insists on its rule."""
    if to_be_written:
        add_rules(root, list(files), lock, to_be_written)
        return
    files = [file for file in files if file.path not in settled_locally]
    unsettled = [file for file in files if file.path not in settled]
    present = [file for file in files if os.path.isfile(file.path)]
    settled.update(file.path for file in unsettled)
    settled_locally.update(file.path for file in present)
    # A workspace that cannot be written to still runs, and `aoc doctor` names what is exposed.
    with contextlib.suppress(AocError):
        if unsettled:
            add_rules(root, unsettled, lock, to_be_written)
        if present:
            add_local_rules(root, present, lock)


def add_rules(root: Path, files: list[Private], lock: Lock, to_be_written: bool) -> None:
    root = real_folder(root)
    top = repository_of(root)  # the repository's top folder, which may lie above the workspace
    files = in_reach(files, root, top)
    if top is None:  # the rules are ready for a later `git init`
        add_to_gitignore(root, root, files, lock)
        return

    if exclude(top, files, to_be_written):
        files = [file for file in files if is_taken_back(file, top)]
    else:
        files = [file for file in files if root in file.path.parents]
    add_to_gitignore(root, top, unencrypted(top, files), lock)


def add_local_rules(root: Path, files: list[Private], lock: Lock) -> None:
    """Give each untracked file that only `info/exclude` covers a rule that moves with it."""
    root = real_folder(root)
    top = repository_of(root)
    if top is None:
        return  # `add_rules` has put them into `.gitignore`
    files = [file for file in in_reach(files, root, top) if root in file.path.parents]
    files = [file for file in files if lacks_local_rule(file, top)]
    for file in unencrypted(top, files):
        folder = file.path.parent
        path = folder / ".gitignore"
        if not path.exists() and (path in tracked_paths(top) or git.is_stashed(top, path)):
            continue  # the user's own will come back
        rules = [file.exact_rule(folder), *rules_for_copies(file, folder, to_be_written=False)]
        with lock():
            before = read_bytes(path) if path.exists() else LOCAL_HEADING
            write_rules(path, before, rules)


def lacks_local_rule(file: Private, top: Path) -> bool:
    if is_in_gitignore(file, top):
        return False
    path = file.path.with_name(".gitignore")
    rules = rules_in(path)
    is_the_users = os.path.lexists(path) and not rules.is_local
    if is_the_users or rules.has_all([file.exact_rule(path.parent)]):
        return False
    # Where the inputs are committed, finding the name in the index spares each run a start of git.
    name = os.fsencode(file.path.relative_to(top).as_posix())
    is_in_index = index_entry(name) in (index_bytes(top) or b"")
    return not is_in_index and file.path not in tracked_paths(top)


def index_entry(name: bytes) -> bytes:
    """Return a name as git's usual index stores it: after its length, and before a zero."""
    return len(name).to_bytes(2, "big") + name + b"\0"


def share_rules(root: Path, files: list[Private], lock: Lock) -> None:
    """Put the rules for the untracked files into `.gitignore`, so that other clones have them."""
    root = real_folder(root)
    top = repository_of(root)
    if top is None:
        return  # `keep_out_of_git` has put them there
    if is_saved_as_utf16(root / ".gitignore"):
        return  # `info/exclude` serves this clone, and `aoc init` names the cause
    files = [file for file in in_reach(files, root, top) if root in file.path.parents]
    files = [file for file in files if file.path not in tracked_paths(top)]
    crypt_filters = git.crypt_filters(top, [file.path for file in files])
    add_to_gitignore(root, top, [file for file in files if file.path not in crypt_filters], lock)


def exclude(top: Path, files: list[Private], to_be_written: bool) -> bool:
    """Add the rules that `info/exclude` lacks, and say whether it now has them."""
    excludes = excludes_file(top)
    if excludes is None:
        return False
    present = rules_in(excludes)
    rules = []
    for file in files:
        rules += rules_for_copies(file, top, to_be_written)
    lacking = [file for file in files if not present.has_all(file.rules(top))]
    lacking = unencrypted(top, lacking)
    crypt_filters = git.crypt_filters(top, [file.path for file in lacking])
    for file in lacking:
        if file.path in crypt_filters:  # once git-crypt is set up here, it takes the later inputs
            rules.append(file.exact_rule(top))
        elif file.path.name == ".env":  # the bare name holds in a folder that is renamed
            rules += [*file.rules(top), ".env"]
        else:
            rules += file.rules(top)

    if present.has_all(rules):
        return True
    rules_in.cache_clear()
    return add_to_excludes(excludes, list(dict.fromkeys(rules)))


def rules_for_copies(file: Private, top: Path, to_be_written: bool) -> list[str]:
    """Return the rules for the copies of `.env`, or for the drafts of what is to be written."""
    if file.path.name == ".env":
        folder = rule_for(file.path.parent, top).rstrip("/")
        return [*(f"{folder}/{copy}" for copy in ENV_COPIES), f"!{folder}/.env.example"]
    if to_be_written:
        return [rule + DRAFT_ENDING for rule in file.rules(top)]
    return []


def unencrypted(top: Path, files: list[Private]) -> list[Private]:
    """Leave out the files that a working git-crypt takes care of."""
    if not files or not has_git_crypt(top):
        return files
    # Most are tracked, which spares a question to git for each.
    new_files = [file for file in files if file.path not in tracked_paths(top)]
    return [file for file in new_files if not git.is_encrypted(file.path)]


def is_taken_back(file: Private, top: Path) -> bool:
    """Say whether a `!` rule lets git take the file, although `info/exclude` names it."""
    if not overruling_folder(file.path, top) or is_in_gitignore(file, top):
        return False
    return file.path not in tracked_paths(top) and not git.ignores(file.path)


@cache
def tracked_paths(top: Path) -> set[Path]:
    try:
        return set(git.tracked(top))
    except AocError:  # where git cannot tell, any file may be taken
        return set()


@cache
def real_folder(folder: Path) -> Path:
    return Path(os.path.realpath(folder))


def real_path(path: Path) -> Path:
    """Return the file that holds the text, since git stores a link as a link."""
    if os.path.islink(path):
        return Path(os.path.realpath(path))
    return real_folder(path.parent) / path.name


def in_reach(files: list[Private], root: Path, top: Path | None) -> list[Private]:
    files = [file._replace(path=real_path(file.path)) for file in files]
    return [file for file in files if is_in_reach(file.path, root, top)]


def is_in_reach(path: Path, root: Path, top: Path | None) -> bool:
    """Say whether the workspace's repository could take it. A submodule is another one."""
    if repository_of(path.parent) != top:
        return False
    return top is not None or root in path.parents


def is_in_gitignore(file: Private, top: Path) -> bool:
    """Say whether one of the rules that aoc writes stands in a shared `.gitignore`, and holds."""
    name = file.path.name
    for folder in folders_up_to(file.path, top):
        rules = rules_in(folder / ".gitignore")
        if not rules.positions or rules.is_local:
            continue
        ours = [as_literal_rule(name), file.rule(folder), file.exact_rule(folder)]
        if rules.has_all(file.layout_rules(folder)):
            ours += file.layout_rules(folder)
        ignored_at = rules.last_position(ours)
        taken_back_at = rules.last_position(rules.taking_back(name))
        if ignored_at or taken_back_at:
            return ignored_at > taken_back_at
    return False


def overruling_folder(path: Path, top: Path) -> Path | None:
    """Return the nearest folder whose `.gitignore` may take the file back, as `!.env` does."""
    for folder in folders_up_to(path, top):
        if rules_in(folder / ".gitignore").taking_back(path.name):
            return folder
    return None


def folders_up_to(path: Path, top: Path) -> Iterable[Path]:
    return path.parents[: len(path.parts) - len(top.parts)]


class IgnoreFile:
    """The rules of one file. It may have one for each input, so no question goes through all."""

    def __init__(self, lines: list[str]) -> None:
        self.positions = {rule: number for number, rule in enumerate(lines, start=1)}
        self.exceptions = [rule for rule in lines if rule.startswith("!")]
        self.is_local = lines[:2] == lines_of(LOCAL_HEADING)

    def has_all(self, rules: list[str]) -> bool:
        return all(rule in self.positions for rule in rules)

    def last_position(self, rules: list[str]) -> int:
        """Return the number of the last line that is one of these rules, or 0 if none is."""
        return max((self.positions.get(rule, 0) for rule in rules), default=0)

    def taking_back(self, name: str) -> list[str]:
        """Return the exceptions that may apply to a file of this name."""
        return [rule for rule in self.exceptions if fnmatchcase(name, rule[1:].rpartition("/")[2])]


@cache
def rules_in(path: Path) -> IgnoreFile:
    if os.path.islink(path) or not os.path.isfile(path):
        return IgnoreFile([])
    return IgnoreFile(lines_of(read_bytes(path)))


def lines_of(data: bytes) -> list[str]:
    # To git, the spaces before a rule are part of it.
    return [line.rstrip(b" ").decode(errors="replace") for line in data.splitlines()]


def add_to_gitignore(root: Path, top: Path, files: list[Private], lock: Lock) -> None:
    """Add each rule to the workspace's `.gitignore`, or to a nearer one that would overrule it."""
    if all(is_in_gitignore(file, top) for file in files):
        return
    with lock():
        rules_in.cache_clear()  # another command may have added them meanwhile
        by_folder: dict[Path, list[str]] = defaultdict(list)
        for file in files:
            if not is_in_gitignore(file, top):
                folder = overruling_folder(file.path, top) or root
                by_folder[folder].extend(file.rules(folder))
        for folder, rules in by_folder.items():
            append_rules(folder / ".gitignore", rules)


def append_rules(path: Path, rules: list[str], *, unless_present: bool = False) -> bool:
    """Add lines to a `.gitignore` that is to be shared, and say whether it has changed.

    A local one becomes an ordinary one. Every other byte stays.
    """
    before = read_bytes(path) if path.exists() else b""
    was_local = IgnoreFile(lines_of(before)).is_local
    if was_local:
        before = b"".join(before.splitlines(keepends=True)[2:])
    if unless_present or was_local:
        present = {line.removeprefix("/") for line in lines_of(before)}
        rules = [rule for rule in rules if rule.removeprefix("/") not in present]
    if not rules and not was_local:
        return False
    write_rules(path, before, rules)
    return True


def write_rules(path: Path, before: bytes, rules: list[str]) -> None:
    """Write a `.gitignore` that has these bytes, and then the rules."""
    if is_utf16(before):
        raise AocError(utf16_advice(path))
    heading = [] if HEADING in lines_of(before) else [HEADING]
    lines = [*heading, *dict.fromkeys(rules), ""]
    if before and not before.endswith(b"\n"):
        lines.insert(0, "")
    newline = "\r\n" if b"\r\n" in before else "\n"
    write_file(path, before + newline.join(lines).encode(errors="replace"))
    rules_in.cache_clear()


def is_saved_as_utf16(path: Path) -> bool:
    return os.path.isfile(path) and is_utf16(read_bytes(path))


def utf16_advice(path: Path) -> str:
    return (
        f"{shown(path)} is saved as UTF-16, which git cannot read, so none of its rules hold.\n"
        "Save it as UTF-8, and run this command again."
    )


def rule_for(path: Path, base: Path) -> str:
    return "/" + as_literal_rule("/".join(path.parts[len(base.parts) :]))


def as_literal_rule(name: str) -> str:
    literal = re.sub(r"[\\*?\[]|^[#!]", r"\\\g<0>", name)
    return re.sub(r"[\r\n]| $", "?", literal)
