"""Makes git ignore private files.

A file that is there gets its rule in `.gitignore`, so that other clones have it too. One that was
only named gets it in the clone's own `info/exclude`, so that a fresh clone stays clean. Git is
asked only where the rules that stand do not plainly settle it.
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

from aocrun.core.errors import AocError
from aocrun.files import git
from aocrun.files.storage import add_to_excludes, write_file
from aocrun.files.text import read_bytes

HEADING = "# Added by aoc. To share one of these files, use `git add -f FILE`."

Lock = Callable[[], contextlib.AbstractContextManager[None]]


class Private(NamedTuple):
    """A private file. Its rule may cover all that fit `pattern`, anywhere under `folder`."""

    path: Path
    folder: Path | None = None
    pattern: str = ""

    def exact_rule(self, base: Path) -> str:
        return rule_for(self.path, base)

    def rule(self, base: Path) -> str:
        if self.folder and base in self.folder.parents and self.folder in self.path.parents:
            return f"{rule_for(self.folder, base)}/**/{self.pattern}"
        return self.exact_rule(base)


# A command settles each file once, so that a save under `aoc watch` costs nothing.
settled: set[Path] = set()
repository_of = cache(git.repository_of)


def keep_out_of_git(
    root: Path, files: Iterable[Private], lock: Lock, *, to_be_written: bool = False
) -> None:
    """Add the rules that are lacking. Only a file that is `to_be_written` insists on its rule."""
    if to_be_written:
        add_rules(root, list(files), lock, to_be_written)
        return
    unsettled = [file for file in files if file.path not in settled]
    if not unsettled:
        return
    settled.update(file.path for file in unsettled)
    # A workspace that cannot be written to still runs, and `aoc doctor` names what is exposed.
    with contextlib.suppress(AocError):
        add_rules(root, unsettled, lock, to_be_written)


def add_rules(root: Path, files: list[Private], lock: Lock, to_be_written: bool) -> None:
    """Give each file that git might take a rule, in `.gitignore` or in `info/exclude`."""
    root = real_folder(root)
    top = repository_of(root)
    files = [file._replace(path=real_path(file.path)) for file in files]
    files = [file for file in files if is_in_reach(file.path, root, top)]
    files = [file for file in files if not is_plainly_ignored(file, top or root)]
    if top is None:  # the rules are ready for a later `git init`
        add_to_gitignore(root, root, files, lock)
        return

    files = [file for file in files if may_be_taken(file.path, root, to_be_written)]
    crypt_filters = git.crypt_filters(top, [file.path for file in files])
    shared = []
    local = []
    for file in files:
        crypt_filter = crypt_filters.get(file.path)
        if crypt_filter and git.has_filter(top, crypt_filter):
            continue  # it is committed encrypted
        if overruling_folder(file.path, top):  # `info/exclude` would lose to that rule
            shared.append(file)
        elif crypt_filter:  # other clones may have the git-crypt that this one lacks
            local.append(file)
        elif suits_gitignore(file.path, root, to_be_written):
            shared.append(file)
        else:
            local.append(file)
    shared += exclude_locally(root, top, local, to_be_written)
    add_to_gitignore(root, top, shared, lock)


def suits_gitignore(path: Path, root: Path, to_be_written: bool) -> bool:
    """Say whether the file is in the workspace, and is there or is about to be."""
    if root not in path.parents:
        return False
    if to_be_written:
        return True
    is_linked = os.path.islink(root / ".gitignore")  # git reads no linked rules
    return os.path.lexists(path) and not is_linked


def exclude_locally(
    root: Path, top: Path, files: list[Private], to_be_written: bool
) -> list[Private]:
    """Add rules to `info/exclude`. If that fails, return the files for `.gitignore` to take."""
    if not files:
        return []
    excludes = git.excludes_file(top)
    if excludes is None and not to_be_written:
        return []
    if excludes and add_to_excludes(excludes, [file.exact_rule(top) for file in files]):
        rules_in.cache_clear()
        return []
    return [file for file in files if root in file.path.parents]


@cache
def real_folder(folder: Path) -> Path:
    return Path(os.path.realpath(folder))


def real_path(path: Path) -> Path:
    """Return the file that holds the text, since git stores a link as a link."""
    if os.path.islink(path):
        return Path(os.path.realpath(path))
    return real_folder(path.parent) / path.name


def is_in_reach(path: Path, root: Path, top: Path | None) -> bool:
    """Say whether the workspace's repository could take it. A submodule is another one."""
    if repository_of(path.parent) != top:
        return False
    return top is not None or root in path.parents


def may_be_taken(path: Path, root: Path, to_be_written: bool) -> bool:
    """Say whether `git add -A` may take it. Where git cannot tell, it may."""
    if to_be_written or root not in path.parents:
        return not git.ignores(path)
    try:
        changed_at = path.stat().st_ctime
    except OSError:
        return True
    listing = untracked_files(root)
    if listing is None:
        return True
    if changed_at >= listing.made_at:
        return not git.ignores(path) and path not in git.tracked(path.parent)
    return path in listing.paths


untracked_files = cache(git.untracked)


def is_plainly_ignored(file: Private, top: Path) -> bool:
    """Say whether one of the rules that aoc writes stands, and nothing can overrule it."""
    name = file.path.name
    for folder in folders_up_to(file.path, top):
        if rules := rules_in(folder / ".gitignore"):
            ours = (escaped(name), file.rule(folder), file.exact_rule(folder))
            for rule in reversed(rules):
                if rule in ours:
                    return True
                if may_take_back(rule, name):
                    return False
    return file.exact_rule(top) in rules_in(top / ".git" / "info" / "exclude")


def overruling_folder(path: Path, top: Path) -> Path | None:
    """Return the nearest folder whose `.gitignore` may take the file back, as `!.env` does."""
    for folder in folders_up_to(path, top):
        if any(may_take_back(rule, path.name) for rule in rules_in(folder / ".gitignore")):
            return folder
    return None


def may_take_back(rule: str, name: str) -> bool:
    return rule.startswith("!") and fnmatchcase(name, rule[1:].rpartition("/")[2])


def folders_up_to(path: Path, top: Path) -> Iterable[Path]:
    return path.parents[: len(path.parts) - len(top.parts)]


@cache
def rules_in(path: Path) -> list[str]:
    if os.path.islink(path) or not os.path.isfile(path):
        return []
    return lines_of(read_bytes(path))


def lines_of(data: bytes) -> list[str]:
    # To git, the spaces before a rule are part of it.
    return [line.rstrip(b" ").decode(errors="replace") for line in data.splitlines()]


def add_to_gitignore(root: Path, top: Path, files: list[Private], lock: Lock) -> None:
    """Add each rule to the workspace's `.gitignore`, or to a nearer one that would overrule it."""
    if not files:
        return
    with lock():
        rules_in.cache_clear()  # another command may have added them meanwhile
        by_folder = defaultdict(list)
        for file in files:
            if not is_plainly_ignored(file, top):
                folder = overruling_folder(file.path, top) or root
                by_folder[folder].append(file.rule(folder))
        for folder, rules in by_folder.items():
            append_rules(folder / ".gitignore", rules)


def append_rules(path: Path, rules: list[str], *, unless_present: bool = False) -> bool:
    """Add lines to a `.gitignore`, keeping every byte that it has. Say whether any was added."""
    before = read_bytes(path) if path.exists() else b""
    if unless_present:
        present = {line.removeprefix("/") for line in lines_of(before)}
        rules = [rule for rule in rules if rule.removeprefix("/") not in present]
    if not rules:
        return False
    heading = [] if HEADING in lines_of(before) else [HEADING]
    lines = [*heading, *dict.fromkeys(rules), ""]
    if before and not before.endswith(b"\n"):
        lines.insert(0, "")
    newline = "\r\n" if b"\r\n" in before else "\n"
    write_file(path, before + newline.join(lines).encode(errors="replace"))
    rules_in.cache_clear()
    return True


def rule_for(path: Path, base: Path) -> str:
    return "/" + escaped("/".join(path.parts[len(base.parts) :]))


def escaped(name: str) -> str:
    literal = re.sub(r"[\\*?\[]|^[#!]", r"\\\g<0>", name)
    return re.sub(r"[\r\n]| $", "?", literal)
