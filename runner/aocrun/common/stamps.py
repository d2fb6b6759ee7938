"""A file's stamp changes whenever its contents do."""

import io
import os
import stat
import zlib

ABSENT = "absent"
LOADED = "loaded"  # in place of a stamp, for code that was loaded unseen
UNSEEN = "unseen"  # in place of a path and its stamp, for whatever another program reads
READ_AND_WRITTEN = "read and written"  # in place of a stamp, for such a file as a cache
LONG_SECONDS = 1.0  # only so long a job can afford to have all its files listed
LARGEST_SUMMED = 2**20  # bytes; a larger file goes by its size and time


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


def stamp_with_input(path: str, text: str) -> str:
    """Return a stamp that holds only while both the file and the input are the same."""
    return f"{stamp(path)} from {zlib.crc32(text.encode('utf-8', 'replace'))}"
