"""A job's journal has the uses of files that its replies leave out, from all of its processes.

It lies in the job's own folder, which the runner reads and removes however the job has ended.
Each line holds a path and one of the words below, or else its stamp when it was opened for update.
"""

from __future__ import annotations

import io
import json
import os
from contextlib import suppress
from os import mkdir  # the plain one: a job replaces it

FOLDER_VARIABLE = "_AOCRUN_JOB"
FOUND = "found"  # the file was there, and is read
SOUGHT = "sought"  # it was there, but the job was ready to find none
WRITTEN = "written"
CODE = "code"  # a Python file that a child of the job runs
NEW_MEMO = "new memo"  # outside the workspace: the code has looked for it in vain, and makes it


def folder_of(scratch: str, pid: int) -> str:
    return os.path.join(scratch, f"job-{pid}")


def own_folder() -> str:
    """Return the folder of this process's job, which is made if need be."""
    folder = os.environ[FOLDER_VARIABLE]
    for path in (os.path.dirname(folder), folder):  # a long watch may see the first swept away
        with suppress(OSError):
            mkdir(path, 0o700)
    return folder


def append(path: str, use: str) -> None:
    # A full disk, or a cleared environment, must not stop the solution.
    with suppress(OSError, KeyError), io.FileIO(os.path.join(own_folder(), "journal"), "a") as file:
        file.write(json.dumps([path, use]).encode() + b"\n")


def entries(folder: str) -> list[tuple[str, str]]:
    try:
        with io.FileIO(os.path.join(folder, "journal")) as file:
            *lines, _unfinished = file.readall().split(b"\n")
    except OSError:
        return []
    uses = []
    for line in lines:
        with suppress(ValueError):  # a process was killed as it wrote
            path, use = json.loads(line)
            uses.append((path, use))
    return uses
