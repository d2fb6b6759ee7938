"""A file's stamp changes whenever its contents do."""

import io
import os
import re
import stat
import time
import zlib
from os import listdir  # the plain one, since a job's `os.listdir` is listened to

ABSENT = "absent"
LOADED = "loaded"  # in place of a stamp, for code that was loaded unseen
UNSEEN = "unseen"  # in place of a path and its stamp, for whatever another program reads
READ_AND_WRITTEN = "read and written"  # in place of a stamp, for such a file as a cache
LIBRARIES = "libraries"  # in place of a stamp, for a folder that they are installed in
LONG_SECONDS = 1.0  # only so long a job can afford to have all its files listed
CLOCK_SLACK = 2.0  # seconds by which a file system may round the time of a save
LARGEST_SUMMED = 2**20  # bytes; a larger file goes by its size and time

# In place of a stamp, what a job saw of a path that it did not open.
LOOKED = "looked: "
FOUND = LOOKED + "found"
MISSED = LOOKED + "missed"
LISTED = LOOKED + "listed "  # the stamp of the folder's names follows
OWN_WORK = LOOKED + "changed"  # by the job, so that what it saw no longer holds

# The names of files that no solution rests on.
UNRELATED = re.compile(
    r"""
      \..*\.sw[a-z] | 4913                  # Vim's swap files, and its test of a folder
    | \.?\#.*                               # Emacs's locks and automatic saves
    | .*~                                   # backups
    | \.DS_Store
    | \.env | \.gitignore | (answers|timings)\.toml    # aoc itself keeps these
    """,
    re.VERBOSE,
)


def stamp(path: str) -> str:
    """Return a file's stamp. It sums the contents, since two saves may have the same time."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return "no file"
        if status.st_size > LARGEST_SUMMED:
            return f"{status.st_size} at {status.st_mtime_ns}"
        with io.FileIO(path) as file:  # not `open`, which may be listened to
            return f"{status.st_size} sum {zlib.crc32(file.readall())}"
    except (OSError, ValueError):
        return ABSENT


def names_stamp(folder: str) -> str:
    """Return a stamp of the names in a folder, but for those that tools make in passing."""
    try:
        names = set(listdir(folder)) - {".aoc", "__pycache__"}
    except (OSError, ValueError):
        return ABSENT
    kept = sorted(name for name in names if not UNRELATED.fullmatch(name))
    return str(zlib.crc32(os.fsencode("/".join(kept))))


def stamp_with_input(path: str, text: str) -> str:
    """Return a stamp that holds only while both the file and the input are the same."""
    return f"{stamp(path)} from {zlib.crc32(text.encode('utf-8', 'replace'))}"


def was_saved_since(path: str, moment: float) -> bool:
    try:
        return moment < os.path.getmtime(path) <= time.time()  # a later date is a wrong clock's
    except (OSError, ValueError):
        return False
