"""Puts ignore rules where other clones get them. Only `aoc init` and `aoc login` do so."""

from pathlib import Path

from aocrun.files import git
from aocrun.files.git import tracked_paths
from aocrun.files.ignore_files import (
    Lock,
    Private,
    append_rules,
    is_saved_as_utf16,
    rules_in,
)
from aocrun.files.ignoring import add_to_gitignore, in_reach, real_folder, repository_of


def share_rules(root: Path, files: list[Private], lock: Lock) -> None:
    """Put the rules into `.gitignore`, so that other clones have them."""
    root = real_folder(root)
    top = repository_of(root)
    if top is None:
        return  # `keep_out_of_git` has put them there
    if is_saved_as_utf16(root / ".gitignore"):
        return  # `info/exclude` serves this clone, and `aoc init` names the cause
    files = [file for file in in_reach(files, root, top) if root in file.path.parents]
    # A layout's rule is for later days too, and takes nothing out of git.
    files = [file for file in files if file.layout or file.path not in tracked_paths(top)]
    crypt_filters = git.crypt_filters(top, [file.path for file in files])
    files = [file for file in files if file.path not in crypt_filters]
    add_to_gitignore(root, top, without_shared_rule(top, files), lock)
    share_rules_beside(root, top, files, lock)


def share_rules_beside(root: Path, top: Path, files: list[Private], lock: Lock) -> None:
    """Add each rule to the user's `.gitignore` beside its file: only that moves with the folder."""
    files = [file for file in files if file.path not in tracked_paths(top)]
    files = [file for file in files if file.path.parent != root and has_shared_file_beside(file)]
    deciding = git.deciding_rules(top, [file.path for file in files])
    for file in files:
        path = file.path.with_name(".gitignore")
        rule = deciding.get(file.path)
        if rule is None or rule.source != path:
            with lock():
                append_rules(path, [file.exact_rule(path.parent)], unless_present=True)


def has_shared_file_beside(file: Private) -> bool:
    path = file.path.with_name(".gitignore")
    has_rules = bool(rules_in(path).positions)
    return has_rules and not rules_in(path).is_local and not is_saved_as_utf16(path)


def without_shared_rule(top: Path, files: list[Private]) -> list[Private]:
    """Leave out the files that a shared `.gitignore` ignores, however its rule is spelled."""
    deciding = git.deciding_rules(top, [file.path for file in files])
    covered = set()
    for path, rule in deciding.items():
        is_gitignore = rule.source.name == ".gitignore" and top in rule.source.parents
        if is_gitignore and not rules_in(rule.source).is_local:
            covered.add(path)
    return [file for file in files if file.path not in covered]
