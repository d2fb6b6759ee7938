"""Makes git ignore private files.

A file that is there gets its rule in `.gitignore`, so that other clones have it too. One that was
only named gets it in the clone's own `info/exclude`, so that a fresh clone stays clean. Git is
asked only where the rules that stand do not plainly settle it.

No rule holds for a tracked file, so git is told to overlook one that it tracks as empty.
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

    def shared_rules(self, base: Path) -> list[str]:
        """Return what a `.gitignore` in `base` needs."""
        return self.layout_rules(base) or [self.rule(base)]

    def local_rules(self, top: Path) -> list[str]:
        """Return what `info/exclude` needs."""
        return self.layout_rules(top) or [self.exact_rule(top)]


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
    top = repository_of(root)  # the repository's top folder, which may lie above the workspace
    files = [file._replace(path=real_path(file.path)) for file in files]
    files = [file for file in files if is_in_reach(file.path, root, top)]
    if top is not None:
        exclude_copies(top, files, to_be_written)
        overlook_placeholders(root, top, [file.path for file in files])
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
    not_excluded = exclude_locally(root, top, local, to_be_written)
    add_to_gitignore(root, top, shared + not_excluded, lock)


def exclude_copies(top: Path, files: list[Private], to_be_written: bool) -> None:
    """Add to `info/exclude` the copies of `.env`, and the drafts of what is to be written."""
    rules = []
    for file in files:
        if file.path.name == ".env":
            folder = rule_for(file.path.parent, top).rstrip("/")
            rules += [f"{folder}/{copy}" for copy in ENV_COPIES]
            rules.append(f"!{folder}/.env.example")
        elif to_be_written:
            rules += [rule + DRAFT_ENDING for rule in file.shared_rules(top)]
    if rules_in(top / ".git" / "info" / "exclude").has_all(rules):
        return
    if excludes := git.excludes_file(top):
        add_to_excludes(excludes, rules)
        rules_in.cache_clear()


def overlook_placeholders(root: Path, top: Path, paths: list[Path]) -> None:
    """Keep git from taking what is saved in those of the files that it tracks as empty."""
    for path in paths:
        if git.may_track(top, path) and path in placeholders(root):
            git.overlook(path)
            placeholders(root).remove(path)


placeholders = cache(git.tracked_as_empty)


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
    rules: list[str] = []
    for file in files:
        rules += file.local_rules(top)
    if excludes and add_to_excludes(excludes, list(dict.fromkeys(rules))):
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
        rules = rules_in(folder / ".gitignore")
        if not rules.positions:
            continue
        ours = [as_literal_rule(name), file.rule(folder), file.exact_rule(folder)]
        if rules.has_all(file.layout_rules(folder)):
            ours += file.layout_rules(folder)
        ignored_at = rules.last_position(ours)
        taken_back_at = rules.last_position(rules.taking_back(name))
        if ignored_at or taken_back_at:
            return ignored_at > taken_back_at
    return rules_in(top / ".git" / "info" / "exclude").has_all(file.local_rules(top))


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
    if not files:
        return
    with lock():
        rules_in.cache_clear()  # another command may have added them meanwhile
        by_folder: dict[Path, list[str]] = defaultdict(list)
        for file in files:
            if not is_plainly_ignored(file, top):
                folder = overruling_folder(file.path, top) or root
                by_folder[folder].extend(file.shared_rules(folder))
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
    return "/" + as_literal_rule("/".join(path.parts[len(base.parts) :]))


def as_literal_rule(name: str) -> str:
    literal = re.sub(r"[\\*?\[]|^[#!]", r"\\\g<0>", name)
    return re.sub(r"[\r\n]| $", "?", literal)
