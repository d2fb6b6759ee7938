"""Writes files so that a kill, a full disk or a second command loses nothing.

It also decides where a write may go: a clone's links and settings must not steer one elsewhere.
"""

import contextlib
import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.secrets import is_secret_file, secrets_in
from aocrun.files.text import read_bytes, shown

LOCK_SECONDS = 60.0
# Windows and macOS ignore case, and Windows also drops trailing dots and has short names.
GIT_FOLDER = r"(?i)(\.git|git~\d)[. ]*(:.*)?"


def write_file(path: Path, contents: str | bytes) -> None:
    """Replace the file whole, or not at all."""
    data = contents if isinstance(contents, bytes) else contents.encode("utf-8", "replace")
    target = checked_target(path)  # a link stays a link
    refuse_secrets(path, data)
    # It starts as the file's name does, so that git ignores an input's draft left by a kill.
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)  # a clone could have put a link there
        remove_abandoned_drafts(target)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        replace(draft, target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":  # which will not remove the copy of a read-only file
                draft.chmod(0o600)
            draft.unlink()


def remove_abandoned_drafts(target: Path) -> None:
    with contextlib.suppress(OSError):
        for name in os.listdir(target.parent):
            if draft := re.fullmatch(rf"{re.escape(target.name)}\.([0-9]{{1,9}})\.tmp", name):
                import psutil

                if not psutil.pid_exists(int(draft[1])):
                    target.with_name(name).unlink()


def refuse_secrets(path: Path, data: bytes) -> None:
    """But for one that the user has put in that file already, such as a placeholder."""
    found = secrets_in(data.decode("latin-1"))
    if found and path.is_file():
        found -= secrets_in(read_bytes(path).decode("latin-1"))
    if found:
        raise AocError(
            f"Refused to write {shown(path)}: the text holds a login token or a key.\n"
            "Take it out of the answer, template or page that it came from."
        )


def replace(draft: Path, target: Path) -> None:
    for _ in range(50 if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):  # Windows refuses while another program reads it
            draft.replace(target)
            return
        time.sleep(0.02)
    draft.replace(target)


def rewrite_text(path: Path, text: str) -> None:
    """Replace a file that the user edits too, keeping its line ends."""
    windows = path.exists() and b"\r\n" in read_bytes(path)
    write_file(path, text.replace("\n", "\r\n") if windows else text)


def add_to_excludes(path: Path, rules: list[str]) -> bool:
    """Add to git's `info/exclude`, the one file of git's that is written. Say whether it was."""
    if path.is_symlink() or path.parent.is_symlink():
        return False
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            present = file.read().splitlines()
            lines = [line for line in map(os.fsencode, rules) if line not in present]
            if lines:
                file.write(b"\n".join([b"", *lines, b""]))
    except OSError:
        return False
    return True


def cannot_write(path: Path, error: OSError) -> AocError:
    return AocError(
        f"Cannot write {shown(path)}: {error.strerror or error}.\n"
        "That file is as it was. Make room or allow writing there, then run the command again."
    )


@contextlib.contextmanager
def locked(path: Path, busy: AocError | None = None) -> Iterator[None]:
    """Keep other commands out. With `busy`, raise that at once instead of waiting."""
    import filelock

    lock = filelock.FileLock(checked_target(path), is_singleton=True)
    try:
        held = lock.acquire(timeout=0 if busy else LOCK_SECONDS, poll_interval=0.01)
    except filelock.Timeout:
        raise busy or AocError(
            f"Another aoc command has held {shown(path)} for a minute. End it, and try again."
        ) from None
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP):
            raise cannot_write(path, error) from None
        raise AocError(
            f"Cannot lock {shown(path)}: its disk offers no file locks, as some network disks "
            "do not.\nMount it with locking, or move the workspace to a local disk."
        ) from None
    with held:
        yield


def checked_target(path: Path) -> Path:
    """The real path that a write to `path` would change, unless that is refused."""
    target = Path(os.path.realpath(path))
    if cause := objection(path, target):
        leads = "" if target == path else f" (really {target})"
        raise AocError(f"Refused to write {shown(path)}{leads}: {cause}")
    return target


def objection(path: Path, target: Path) -> str | None:
    way_out = "Mend the link, or the path in aoc.toml, that leads there."
    if ".." in path.parts:
        return f"it must be inside the workspace.\n{way_out}"
    if any(re.fullmatch(GIT_FOLDER, name) for name in target.parts):
        return f"that is among git's own files.\n{way_out}"
    if is_secret_file(path):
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
    return any(
        folder.name.lower() in ("bin", "lib", "scripts")
        and os.path.isfile(folder.parent / "pyvenv.cfg")
        for folder in target.parents
    )


def links_to(path: Path) -> Iterator[Path]:
    """Every link that is followed on the way, each in its real folder."""
    waiting, seen = [path], set()
    while waiting:
        way = waiting.pop()
        for step in filter(os.path.islink, (way, *way.parents)):
            link = Path(os.path.realpath(step.parent), step.name)
            if link not in seen:
                seen.add(link)
                yield link
                waiting.append(link.parent / os.readlink(link))


def is_tracked_link_out(link: Path) -> bool:
    from aocrun.files.git import repository_of, tracked

    top = repository_of(link.parent)
    if top is None or Path(os.path.realpath(link)).is_relative_to(top):
        return False
    try:
        # By identity, since a name may be spelled in another case than git has it.
        siblings = (path for path in tracked(link.parent) if path.parent == link.parent)
        return any(
            os.path.samestat(path.lstat(), link.lstat()) for path in siblings if path.is_symlink()
        )
    except AocError as error:
        raise AocError(
            f"Refused to write through the link {shown(link)}, which may have come with a clone.\n"
            f"{error}"
        ) from None
