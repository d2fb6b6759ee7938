"""Takes back aoc's own ignore rules, for a file that has turned out not to be private."""

from pathlib import Path

from aocrun.files import git
from aocrun.files.git import tracked_paths
from aocrun.files.ignore_files import (
    LOCAL_HEADING,
    Lock,
    Private,
    remove_line,
    rules_in,
    write_rules,
)
from aocrun.files.ignoring import (
    excludes_file,
    real_folder,
    real_path,
    repository_of,
    settled,
    settled_locally,
)
from aocrun.files.storage import remove_from_excludes
from aocrun.files.text import read_bytes

MOST_RULES = 4  # for one file: beside it, in the workspace's `.gitignore`, and two in `exclude`


def ignored_among(root: Path, paths: list[Path]) -> dict[Path, git.IgnoreRule]:
    """Return the files that a clone would lack because git ignores them, each with its rule."""
    top = repository_of(real_folder(root))
    if top is None or not paths:
        return {}
    paths = [path for path in map(real_path, paths) if repository_of(path.parent) == top]
    return git.deciding_rules(top, [path for path in paths if path not in tracked_paths(top)])


def take_back_rules(root: Path, file: Private, lock: Lock) -> None:
    """Let git take the file, as far as only aoc's rules keep it from that."""
    top = repository_of(real_folder(root))
    if top is None:
        return
    for _ in range(MOST_RULES):
        rule = git.deciding_rules(top, [file.path]).get(file.path)
        if rule is None or not is_aocs(rule, file, top):
            break
        with lock():
            if rule.pattern == file.exact_rule(base_of(rule, top)):
                remove_rule(rule, top)
            else:
                add_exception(file)
        rules_in.cache_clear()
    settled.discard(file.path)
    settled_locally.discard(file.path)


def base_of(rule: git.IgnoreRule, top: Path) -> Path:
    """Return the folder from which the rule's path starts."""
    return top if rule.source == excludes_file(top) else rule.source.parent


def is_aocs(rule: git.IgnoreRule, file: Private, top: Path) -> bool:
    """Say whether it is a rule that aoc writes for this file, in a place where aoc writes."""
    base = base_of(rule, top)
    if rule.pattern not in (file.exact_rule(base), *file.rules(base)):
        return False
    if rule.source == excludes_file(top):
        return True
    return rules_in(rule.source).was_added_by_aoc(rule.pattern)


def remove_rule(rule: git.IgnoreRule, top: Path) -> None:
    if rule.source == excludes_file(top):
        remove_from_excludes(rule.source, rule.pattern)
    else:
        remove_line(rule.source, rule.pattern)


def add_exception(file: Private) -> None:
    """Spare one file from a rule that covers many, by a line in the `.gitignore` beside it."""
    path = file.path.with_name(".gitignore")
    before = read_bytes(path) if path.exists() else LOCAL_HEADING
    write_rules(path, before, [f"!{file.exact_rule(path.parent)}"])
