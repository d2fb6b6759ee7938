"""Writes files so that a kill, a full disk or a second command loses nothing.

`targets.py` says where a write may go.
"""

import contextlib
import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.secrets import secrets_in
from aocrun.files.targets import checked_target
from aocrun.files.text import read_bytes, shown

LOCK_SECONDS = 60.0
WINDOWS_RETRIES = 50
RETRY_SECONDS = 0.02
OWNER_ONLY = 0o600
USUAL_MODE = 0o666  # less what the umask takes away
NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def write_file(path: Path, contents: str | bytes) -> None:
    """Replace the file whole, or not at all."""
    data = contents if isinstance(contents, bytes) else contents.encode("utf-8", "replace")
    target = checked_target(path)  # a link stays a link
    refuse_secrets(path, data)
    replace_whole(path, target, data, target.parent, private=False)


def write_token_file(path: Path, data: bytes, ignored_folder: Path) -> None:
    """Replace a file of tokens, which only its owner may read. This is for `aoc login` alone.

    The draft goes in the ignored folder, so that git cannot take one that a kill has left.
    """
    target = checked_target(path, for_tokens=True)
    is_same_disk = ignored_folder.stat().st_dev == target.parent.stat().st_dev
    drafts = ignored_folder if is_same_disk else target.parent
    replace_whole(path, target, data, drafts, private=True)


def replace_whole(path: Path, target: Path, data: bytes, drafts: Path, *, private: bool) -> None:
    """Write a draft in the folder `drafts`, and move it onto the path's real target."""
    mode = OWNER_ONLY if private else USUAL_MODE
    # It starts as the file's name does, so that git ignores an input's draft left by a kill.
    draft = drafts / f"{target.name}.{os.getpid()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)  # a clone could have put a link there
        remove_abandoned_drafts(drafts / target.name)
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not private:
            with contextlib.suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
        move_into_place(draft, target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":  # which will not remove the copy of a read-only file
                draft.chmod(0o600)
            draft.unlink()


def remove_abandoned_drafts(target: Path) -> None:
    """Remove the drafts of this file whose process was killed before it could."""
    draft_name = rf"{re.escape(target.name)}\.(?P<pid>[0-9]{{1,9}})\.tmp"
    with contextlib.suppress(OSError):
        for name in os.listdir(target.parent):
            if draft := re.fullmatch(draft_name, name):
                import psutil

                if not psutil.pid_exists(int(draft["pid"])):
                    target.with_name(name).unlink()


def refuse_secrets(path: Path, data: bytes) -> None:
    """Refuse data that holds a secret, unless the user has put it in that file already."""
    new_secrets = secrets_in(data.decode("latin-1"))
    if new_secrets and path.is_file():
        new_secrets -= secrets_in(read_bytes(path).decode("latin-1"))
    if new_secrets:
        raise AocError(
            f"Refused to write {shown(path)}: the text holds a login token or a key.\n"
            "Take it out of the answer, template or page that it came from."
        )


def move_into_place(draft: Path, target: Path) -> None:
    if sys.platform == "win32":  # which refuses while another program reads the target
        for _ in range(WINDOWS_RETRIES):
            try:
                draft.replace(target)
            except PermissionError:
                time.sleep(RETRY_SECONDS)
            else:
                return
    draft.replace(target)


def rewrite_text(path: Path, text: str) -> None:
    """Replace a file that the user edits too, keeping its line ends."""
    if path.exists() and b"\r\n" in read_bytes(path):
        text = text.replace("\n", "\r\n")
    write_file(path, text)


def remove_file(path: Path) -> None:
    """Delete a file that aoc has made. A link goes, and what it leads to stays."""
    checked_target(path)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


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


def remove_from_excludes(path: Path, rule: str) -> None:
    """Take a line out of git's `info/exclude`, if that can be written."""
    if path.is_symlink() or path.parent.is_symlink():
        return
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    with contextlib.suppress(OSError):
        lines = path.read_bytes().splitlines(keepends=True)
        kept = [line for line in lines if line.rstrip(b"\r\n") != os.fsencode(rule)]
        draft.write_bytes(b"".join(kept))
        draft.replace(path)


def cannot_write(path: Path, error: OSError) -> AocError:
    return AocError(
        f"Cannot write {shown(path)}: {error.strerror or error}.\n"
        "That file is as it was. Make room or allow writing there, then run the command again."
    )


@contextlib.contextmanager
def locked(path: Path, busy: AocError | None = None) -> Iterator[None]:
    """Keep other commands out. With `busy`, raise that at once instead of waiting."""
    import filelock

    lock = filelock.FileLock(checked_target(path), is_singleton=True, fallback_to_soft=False)
    try:
        held = lock.acquire(timeout=0 if busy else LOCK_SECONDS, poll_interval=0.01)
    except filelock.Timeout:
        if busy:
            raise busy from None
        raise AocError(
            f"Another aoc command has held {shown(path)} for a minute. End it, and try again."
        ) from None
    except OSError as error:
        if error.errno not in NO_LOCKS:
            raise cannot_write(path, error) from None
        raise AocError(
            f"Cannot lock {shown(path)}: its disk offers no file locks, as some network disks "
            "do not.\nMount it with locking, or move the workspace to a local disk."
        ) from None
    with held:
        yield
