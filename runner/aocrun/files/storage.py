"""Writes files so that a kill, a full disk or a second command loses nothing."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from aocrun.core.errors import AocError
from aocrun.files.formats import FORMAT, read_toml
from aocrun.files.text import read_bytes, read_text, shown
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

LOCK_SECONDS = 60.0


def write_file(path: Path, contents: str | bytes) -> None:
    """Replace the file whole, or not at all."""
    data = contents if isinstance(contents, bytes) else contents.encode("utf-8", "replace")
    target = Path(os.path.realpath(path))  # a link stays a link
    # It starts as the file's name does, so that git ignores an input's draft left by a kill.
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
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
            draft.unlink()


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


def cannot_write(path: Path, error: OSError) -> AocError:
    return AocError(
        f"Cannot write {shown(path)}: {error.strerror or error}.\n"
        "That file is as it was. Make room or allow writing there, then run the command again."
    )


def make_state_folder(workspace: Workspace) -> Path:
    workspace.require()
    if not (workspace.state / ".gitignore").exists():
        write_file(workspace.state / ".gitignore", "*\n")
    return workspace.state


@contextlib.contextmanager
def locked(
    workspace: Workspace, name: str = "records", busy: AocError | None = None
) -> Iterator[None]:
    """Keep other commands out. With `busy`, raise that at once instead of waiting."""
    import filelock

    path = make_state_folder(workspace) / f"{name}.lock"
    lock = filelock.FileLock(path, is_singleton=True)
    try:
        lock.acquire(timeout=0 if busy else LOCK_SECONDS, poll_interval=0.01)
    except filelock.Timeout:
        raise busy or AocError(
            f"Another aoc command has held {shown(path)} for a minute. End it, and try again."
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def editing_toml(workspace: Workspace, path: Path) -> Iterator["TOMLDocument"]:
    """Change a TOML file under the lock, keeping its comments."""
    import tomlkit

    with locked(workspace):
        read_toml(path)  # refuses a damaged or newer file
        before = read_text(path) if path.exists() else ""
        document = tomlkit.parse(before if before.strip() else f"format = {FORMAT}\n")
        yield document
        after = document.as_string()
        if after == before:
            return
        if not reads_as(after, document.unwrap()):
            raise AocError(
                f"Cannot add to {shown(path)} as it is laid out, so it was left as it is.\n"
                "Give each table a [header] in place of dotted keys, and try again."
            )
        rewrite_text(path, after)


def reads_as(text: str, meant: object) -> bool:
    """tomlkit can put a new table where it swallows the dotted keys that follow."""
    import tomllib

    try:
        return tomllib.loads(text) == meant
    except ValueError:
        return False


def ignore_in_git(workspace: Workspace, rules: list[str]) -> bool:
    """Add the rules that `.gitignore` lacks, and say whether there were any."""
    path = workspace.root / ".gitignore"
    with locked(workspace):
        before = read_bytes(path) if path.exists() else b""
        present = {line.strip().lstrip(b"/") for line in before.splitlines()}
        missing = [rule.encode() for rule in rules if rule.encode().lstrip(b"/") not in present]
        if missing:
            gap = b"\n" if before and not before.endswith(b"\n") else b""
            write_file(path, before + gap + b"\n".join(missing) + b"\n")
    return bool(missing)
