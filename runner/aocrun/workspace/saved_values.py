"""Knows the files in which Python's libraries save values. No search could find an input there."""

from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.names import is_source
from aocrun.workspace.quotes import PICKLE_STARTS

ENDINGS = (".pkl", ".pickle", ".npy", ".npz", ".joblib", ".db")
DUMP_STARTS = (*PICKLE_STARTS, b"\x93NUMPY")  # a `shelve` may keep its values as pickles too
STARTS = (
    *DUMP_STARTS,
    b"SQLite format 3\0",
    b"\xcf\x9a\x57\x13",  # GNU dbm, for `shelve`
    b"\xd1\x9a\x57\x13",  # the same, in its newer format
    b"\x89HDF",
    b"PAR1\x15",  # Parquet
    b"ARROW1\0",
)


def holds_saved_values(path: Path) -> bool:
    if path.suffix in ENDINGS:
        return True
    if is_source(path.name):
        return False
    return start_of(str(path)).startswith(STARTS)


def is_dump(path: str) -> bool:
    """Say whether the file is a pickle or an array, which only code can have made."""
    return start_of(path).startswith(DUMP_STARTS)


def start_of(path: str) -> bytes:
    return contents(path, max(map(len, STARTS)))
