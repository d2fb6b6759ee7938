"""Unpacks a zip or a compressed file in memory, to be searched. A tar is searched as it is."""

import contextlib
import io
import zlib
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.files.text import LARGEST_FILE

ZIP_START = b"PK\x03\x04"
STREAM_MODULES = {b"\x1f\x8b\x08": "gzip", b"BZh": "bz2", b"\xfd7zX": "lzma"}  # by a file's start
# These bound the time too, whatever an archive claims to hold.
MOST_UNPACKED = 2**24  # bytes
MOST_MEMBERS = 5000
CHUNK = 2**16  # bytes


def inside_archive(path: Path) -> bytes:
    """Return the start of what an archive holds, or nothing if the file is none."""
    if not is_archive(contents(str(path), len(ZIP_START))):
        return b""
    return unpacked(contents(str(path), LARGEST_FILE))


def is_archive(data: bytes) -> bool:
    return data.startswith((ZIP_START, *STREAM_MODULES))


@lru_cache(maxsize=1)  # one file is searched for several things in turn
def unpacked(data: bytes) -> bytes:
    """Return as much as can be read: an archive may be damaged, or half written."""
    if not is_archive(data):
        return data
    # The readers raise errors of a dozen kinds for a damaged archive.
    pieces: list[bytes] = []
    with contextlib.suppress(Exception):
        if data.startswith(ZIP_START):
            read_zip(data, pieces)
        else:
            read_stream(data, pieces)
    return b"".join(pieces) or data


def read_stream(data: bytes, pieces: list[bytes]) -> None:
    [name] = [name for start, name in STREAM_MODULES.items() if data.startswith(start)]
    room = MOST_UNPACKED
    with import_module(name).open(io.BytesIO(data)) as file:
        while room > 0 and (piece := file.read1(CHUNK)):
            pieces.append(piece)
            room -= len(piece)


def read_zip(data: bytes, pieces: list[bytes]) -> None:
    import zipfile

    room = MOST_UNPACKED
    # With the other methods, zipfile unpacks more than it is asked for.
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.compress_type in methods]
        members.sort(key=lambda member: (member.filename.count("/"), member.file_size))
        for member in members[:MOST_MEMBERS]:
            if member.file_size > room:
                continue
            room -= member.file_size
            unreadable = (RuntimeError, zipfile.BadZipFile, zlib.error)  # encrypted, or damaged
            with contextlib.suppress(*unreadable), archive.open(member) as file:
                pieces += [file.read(member.file_size), b"\n"]
