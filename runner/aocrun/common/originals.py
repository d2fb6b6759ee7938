"""Saves a file as it was before a run changed it, for `engine/undo.py` to put back.

Each saved path has a folder in `.aoc/originals/`. It holds a note, and a copy unless the path was
free. The folder appears whole or not at all, and of two processes that save a path the first wins.
"""

import contextlib
import io
import json
import os
import stat
import zlib
from os import remove, rename  # the plain ones: a job replaces them, to report what it changes

FORMAT = 1
NOTE = "note.json"  # the path from the root, and the process of aoc that is to put it back
COPY = "original"
CLOSED = "closed"  # the file's version when the run closed it, unless it has opened it again
DRAFT_ENDING = ".draft"
RUNNER_VARIABLE = "_AOCRUN_RUNNER"  # that process's id


def originals_folder(root: str) -> str:
    return os.path.join(root, ".aoc", "originals")


def entry_for(path: str, root: str) -> str:
    """Return the folder that holds this path's original, if that is saved."""
    key = os.fsencode(os.path.normcase(os.path.relpath(path, root)))
    return os.path.join(originals_folder(root), f"{zlib.crc32(key):08x}{zlib.adler32(key):08x}")


def is_lent(path: str, root: str) -> bool:
    """Tell a job whether another command has changed the file, and is yet to put it back."""
    try:
        entry = entry_for(os.path.realpath(path), os.path.realpath(root))
        with io.FileIO(os.path.join(entry, NOTE)) as file:
            runner = json.loads(file.readall())["runner"]
        return str(runner) != os.environ[RUNNER_VARIABLE]
    except (OSError, ValueError, LookupError, TypeError):
        return False


def version_of(path: str) -> str:
    status = os.stat(path)
    return f"{status.st_size} at {status.st_mtime_ns}"


def note_closed(path: str, root: str) -> None:
    """Record how the run has left a saved file, so that a later edit can be told from its work."""
    with contextlib.suppress(OSError):  # the file is gone, or was not saved
        write_text(os.path.join(entry_for(path, root), CLOSED), version_of(path))


def save_original(path: str, root: str, runner: int) -> None:
    """Save what is at this path of the workspace, unless that has been done."""
    relative = os.path.relpath(path, root)
    entry = entry_for(path, root)
    with contextlib.suppress(OSError):
        remove(os.path.join(entry, CLOSED))
    with contextlib.suppress(FileNotFoundError):
        os.utime(entry)  # it tells when the run last went to change the file
        return

    draft = f"{entry}-{os.urandom(4).hex()}{DRAFT_ENDING}"
    os.makedirs(draft)
    ignore_file = os.path.join(root, ".aoc", ".gitignore")
    if not os.path.exists(ignore_file):
        write_text(ignore_file, "*\n")
    note = {"format": FORMAT, "path": relative, "runner": runner}
    write_text(os.path.join(draft, NOTE), json.dumps(note))
    with contextlib.suppress(FileNotFoundError):  # a neighbour has removed it, and so saved it
        copy(path, os.path.join(draft, COPY))
    try:
        rename(draft, entry)
    except OSError:
        if not os.path.isdir(entry):  # else another process was first
            raise


def copy(path: str, target: str) -> None:
    """Copy a file, a link or a bare folder. `shutil` would open it as if the solution did."""
    if os.path.islink(path):
        os.symlink(os.readlink(path), target)
    elif os.path.isdir(path):
        os.mkdir(target)
    elif os.path.isfile(path):
        status = os.stat(path)
        with io.FileIO(path) as source, io.BufferedWriter(io.FileIO(target, "w")) as file:
            while block := source.read(1 << 20):
                file.write(block)
        os.chmod(target, stat.S_IMODE(status.st_mode))
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def is_file(path: str) -> bool:
    """Tell whether it is a plain file or a link, and so neither a folder nor a pipe."""
    return os.path.isfile(path) or os.path.islink(path)


def write_text(path: str, text: str) -> None:
    with io.FileIO(path, "w") as file:
        file.write(text.encode())
