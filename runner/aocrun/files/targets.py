"""Decides where a write may go: a clone's links and settings must not steer one elsewhere."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.secrets import is_secret_file
from aocrun.files.text import shown

# Windows and macOS ignore case, and Windows also drops trailing dots and has short names.
GIT_FOLDER = r"(?i)(\.git|git~\d)[. ]*(:.*)?"


def checked_target(path: Path, *, for_tokens: bool = False) -> Path:
    """Return the real path that a write to `path` would change, or refuse the write."""
    target = Path(os.path.realpath(path))
    if cause := reason_to_refuse(path, target, for_tokens):
        leads = "" if target == path else f" (really {target})"
        raise AocError(f"Refused to write {shown(path)}{leads}: {cause}")
    return target


def reason_to_refuse(path: Path, target: Path, for_tokens: bool) -> str | None:
    way_out = "Mend the link, or the path in aoc.toml, that leads there."
    if ".." in path.parts:
        return f"it must be inside the workspace.\n{way_out}"
    if any(re.fullmatch(GIT_FOLDER, name) for name in target.parts):
        return f"that is among git's own files.\n{way_out}"
    if is_secret_file(path) and not for_tokens:
        return f"that file holds tokens.\n{way_out}"
    if in_environment(target):
        return f"that is part of a Python environment.\n{way_out}"
    for link in links_to(path.absolute()):
        if is_tracked_link_out(link):
            return (
                f"{shown(link)} is a link out of the repository, and git tracks it.\n"
                f"If it is your own, untrack it with `git rm --cached {shown(link)}`."
            )
    return None


def in_environment(target: Path) -> bool:
    """Say whether the path is among a virtual environment's programs or libraries."""
    for folder in target.parents:
        holds_code = folder.name.lower() in ("bin", "lib", "scripts")
        if holds_code and os.path.isfile(folder.parent / "pyvenv.cfg"):
            return True
    return False


def links_to(path: Path) -> Iterator[Path]:
    """Yield every link that is followed on the way to the path, each in its real folder."""
    waiting = [path]
    seen = set()
    while waiting:
        way = waiting.pop()
        for step in filter(os.path.islink, (way, *way.parents)):
            link = Path(os.path.realpath(step.parent), step.name)
            if link not in seen:
                seen.add(link)
                yield link
                waiting.append(link.parent / os.readlink(link))


def is_tracked_link_out(link: Path) -> bool:
    """Say whether the link leads out of its repository, and may have come with a clone."""
    from aocrun.files.git import repository_of, tracked

    top = repository_of(link.parent)
    if top is None or Path(os.path.realpath(link)).is_relative_to(top):
        return False
    try:
        tracked_paths = tracked(link.parent)
    except AocError as error:
        raise AocError(
            f"Refused to write through the link {shown(link)}, which may have come with a clone.\n"
            f"{error}"
        ) from None
    siblings = [path for path in tracked_paths if path.parent == link.parent]
    links = [path for path in siblings if path.is_symlink()]
    # By identity, since a name may be spelled in another case than git has it.
    return any(os.path.samestat(path.lstat(), link.lstat()) for path in links)
