"""Makes git ignore private files.

Every rule goes to the clone's own `info/exclude`, which no stash or checkout takes away, and which
leaves the clone clean. `.gitignore` gets it too, but only:

1. from `aoc init` and `aoc login`, by `shared_rules.py`;
2. where there is no repository yet, or `info/exclude` cannot be written;
3. where a `!` rule in a `.gitignore` overrules `info/exclude`.

A rule that spells a path stops holding when a folder on that path is moved or copied. So a file
also gets a local `.gitignore` beside it, which ignores itself, unless the user has one there.
Once the user adds a line to it, it becomes an ordinary one.
"""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files import git
from aocrun.files.git import tracked_paths
from aocrun.files.ignore_files import (
    EVERYTHING,
    Lock,
    Private,
    append_rules,
    as_literal_rule,
    remove_line,
    rules_for_copies,
    rules_for_editors_copies,
    rules_in,
)
from aocrun.files.secrets import found_in
from aocrun.files.storage import add_to_excludes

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
        for file in {file.path.parent: file for file in unsettled}.values():
            review_local_file(root, file, lock)
        if unsettled:
            add_rules(root, unsettled, lock, to_be_written)
        if present:
            add_local_rules(root, present, lock)


def review_local_file(root: Path, file: Private, lock: Lock) -> None:
    """Give up the local `.gitignore` beside the file, if it has come to be in the user's way."""
    root = real_folder(root)
    path = real_path(file.path).with_name(".gitignore")
    rules = rules_in(path)
    if not rules.is_local or root not in path.parents:
        return
    if rules.has_users_lines():
        with lock():
            append_rules(path, [])
        return
    top = repository_of(root)
    if top is None or file.folder is None:
        return
    if repository_of(path.parent) != top or may_be_encrypted(path.parent):
        from aocrun.files.local_rules import remove_if_needless

        remove_if_needless(top, path, lock)


@cache
def may_be_encrypted(folder: Path) -> bool:
    """Say whether git-crypt works here, and is named in the attributes of the folder's files."""
    top = repository_of(folder)
    # Looking at the attributes first spares each run a start of git.
    return top is not None and names_git_crypt(folder) and has_git_crypt(top)


@cache
def names_git_crypt(folder: Path) -> bool:
    """Say whether the attributes of the folder's files name git-crypt."""
    top = repository_of(folder)
    if top is None:
        return False
    name = ".gitattributes"
    attributes = [parent / name for parent in folders_up_to(folder / name, top)]
    return any(found_in(path, "git-crypt") for path in attributes)


def add_rules(root: Path, files: list[Private], lock: Lock, to_be_written: bool) -> None:
    root = real_folder(root)
    top = repository_of(root)  # the repository's top folder, which may lie above the workspace
    files = in_reach(files, root, top)
    for file in files:
        drop_exception(file, lock)
    if top is None:  # the rules are ready for a later `git init`
        add_to_gitignore(root, root, files, lock)
        return

    if exclude(top, files, to_be_written):
        files = [file for file in files if is_taken_back(file, top)]
    else:
        files = [file for file in files if root in file.path.parents]
    add_to_gitignore(root, top, unencrypted(top, files), lock)


def drop_exception(file: Private, lock: Lock) -> None:
    """Undo `unignoring.add_exception`, for a file that has become private again."""
    path = file.path.with_name(".gitignore")
    rules = rules_in(path)
    if rules.is_local and rules.exceptions:
        exception = f"!{file.exact_rule(path.parent)}"
        if exception in rules.exceptions:
            with lock():
                remove_line(path, exception)


def add_local_rules(root: Path, files: list[Private], lock: Lock) -> None:
    """Give each untracked file a rule that moves with its folder."""
    root = real_folder(root)
    files = in_reach(files, root, repository_of(root))
    files = [file for file in files if root in file.path.parents]
    top = repository_of(root)
    if top is None:  # a stock `.gitignore` may replace the workspace's, around `git init`
        files = [file for file in files if file.layout == EVERYTHING]
        top = root
    files = [file for file in files if lacks_local_rule(file, top)]
    for file in unencrypted(top, files):
        from aocrun.files.local_rules import write_local_rules

        write_local_rules(top, file, lock)


def lacks_local_rule(file: Private, top: Path) -> bool:
    if is_ignored_by_name(file, top):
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


def is_ignored_by_name(file: Private, top: Path) -> bool:
    """Say whether the top `.gitignore` has the bare name, which holds in any folder."""
    has_name = rules_in(top / ".gitignore").has_all([as_literal_rule(file.path.name)])
    return has_name and is_in_gitignore(file, top)


def index_entry(name: bytes) -> bytes:
    """Return a name as git's usual index stores it: after its length, and before a zero."""
    return len(name).to_bytes(2, "big") + name + b"\0"


def exclude(top: Path, files: list[Private], to_be_written: bool) -> bool:
    """Add the rules that `info/exclude` lacks, and say whether it now has them."""
    excludes = excludes_file(top)
    if excludes is None:
        return False
    present = rules_in(excludes)
    rules = []
    for file in files:
        rules += rules_for_copies(file, top, to_be_written)
        rules += rules_for_editors_copies(file, top)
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
            ours += [rule for rule in file.layout_rules(folder) if not rule.startswith("!")]
        ignored_at = rules.last_position(ours)
        taken_back_at = rules.last_position(rules.taking_back(file.path, folder))
        if ignored_at or taken_back_at:
            return ignored_at > taken_back_at
    return False


def overruling_folder(path: Path, top: Path) -> Path | None:
    """Return the nearest folder whose `.gitignore` may take the file back, as `!.env` does."""
    for folder in folders_up_to(path, top):
        if rules_in(folder / ".gitignore").taking_back(path, folder):
            return folder
    return None


def folders_up_to(path: Path, top: Path) -> Iterable[Path]:
    return path.parents[: len(path.parts) - len(top.parts)]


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
