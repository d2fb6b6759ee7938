"""Ends a job as Python would end a script, but waits for none of its threads and children."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from functools import cache
from typing import Any, Callable

# The files of these modules are not whole, or not removed, until they are closed.
ARCHIVES = ("gzip", "bz2", "lzma", "compression", "zipfile", "shelve", "wave", "tempfile")
AT_A_STOP: list[Callable[[], None]] = []  # what a job must do before the runner stops it
JOINS_A_QUEUE = -5  # the priority that multiprocessing gives to that wait


def finish() -> None:
    """Called once the answer has been sent."""
    with suppress(Exception):
        disown_children()
    with suppress(BaseException):  # each handler's failure has been printed
        atexit._run_exitfuncs()
    with suppress(MemoryError):
        flush_files()
    flush_prints()


def disown_children() -> None:
    """Leave multiprocessing's exit handler its clearing up, and nothing to wait for."""
    if util := sys.modules.get("multiprocessing.util"):
        util.process._children.clear()
        for (priority, _), finalizer in list(util._finalizer_registry.items()):
            if priority == JOINS_A_QUEUE:
                finalizer.cancel()


def flush_files() -> None:
    """Tearing the modules down would do it too, but takes seconds after a large search."""
    objects = gc.get_objects()
    kinds = set(filter(is_file_type, set(map(type, objects))))
    files = [each for each in objects if type(each) in kinds] if kinds else []
    # Text may lie on an archive, which lies on a plain file.
    files.sort(
        key=lambda file: (not isinstance(file, io.TextIOWrapper), not is_archive(type(file)))
    )
    for file in files:
        with suppress(Exception):
            if is_archive(type(file)):
                file.close()
            elif file.writable():
                file.flush()


def is_file_type(kind: type[Any]) -> bool:
    buffered = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    return issubclass(kind, buffered) or is_archive(kind)


def is_archive(kind: type[Any]) -> bool:
    module = str(getattr(kind, "__module__", ""))
    return module.partition(".")[0] in ARCHIVES and hasattr(kind, "__enter__")


def flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with suppress(Exception):  # the solution may have closed or replaced it
            stream.flush()  # type: ignore[union-attr]
    with suppress(Exception):
        for flush in c_flushes():
            flush(None)


@cache
def c_flushes() -> list[Any]:
    import ctypes

    names = ("ucrtbase", "msvcrt") if sys.platform == "win32" else (None,)
    return [ctypes.CDLL(name).fflush for name in names]


def temporary_file(data: bytes) -> str:
    """The path of a file that holds `data`, for this process and its children, until it ends."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):  # not even a kill leaves it behind
        descriptor = os.memfd_create("aoc")
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
        return f"/proc/{os.getpid()}/fd/{descriptor}"
    os.makedirs(os.environ["AOCD_DIR"], 0o700, exist_ok=True)  # a long watch may see it swept away
    path = os.path.join(os.environ["AOCD_DIR"], os.urandom(8).hex())
    with open(path, "xb") as file:
        file.write(data)
    atexit.register(remove, path)
    return path


def remove(path: str) -> None:
    with suppress(OSError):  # on Windows it may still be open; the runner removes its folder
        os.remove(path)
