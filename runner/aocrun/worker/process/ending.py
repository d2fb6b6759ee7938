"""Ends a job as Python ends a script: its threads and processes, its exit handlers, its files."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from contextlib import suppress
from functools import cache
from typing import Any, Callable

# The files of these modules are not whole, or not removed, until they are closed.
ARCHIVES = ("gzip", "bz2", "lzma", "compression", "zipfile", "shelve", "wave", "tempfile")
BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
AT_A_STOP: list[Callable[[], None]] = []  # what a job must do before the runner stops it
COLLECTIONS_BEFORE_THE_JOB: list[int] = []
JOINS_A_QUEUE = -5  # the priority that multiprocessing gives to that wait


def finish(patience: float) -> None:
    """After the answer, end as a script would, but wait only `patience` seconds for others."""
    with suppress(BaseException):
        wait_for_others(patience)
    with suppress(Exception):
        disown_children()
    with suppress(BaseException):  # each handler's failure has been printed
        atexit._run_exitfuncs()
    with suppress(MemoryError):
        flush_files()
    flush_prints()


def wait_for_others(seconds: float) -> None:
    """Wait for the threads and processes that are no daemons, as Python does at its exit."""
    threading = sys.modules.get("threading")  # multiprocessing imports it too
    if threading is None or not (awaited_threads() or awaited_processes()):
        return

    def join_all() -> None:
        join_threads()
        join_processes()

    # In a thread, since an executor's exit takes no time limit.
    waiter = threading.Thread(target=join_all, daemon=True)
    waiter.start()
    waiter.join(seconds)


def awaited_threads() -> list[Any]:
    """List the running threads that Python would wait for at its exit."""
    threading = sys.modules.get("threading")
    if threading is None:
        return []
    main = threading.main_thread()
    return [thread for thread in threading.enumerate() if not thread.daemon and thread is not main]


def join_threads() -> None:
    for shut_down in getattr(sys.modules.get("threading"), "_threading_atexits", [])[::-1]:
        shut_down()  # an executor's threads would otherwise wait for work for ever
    while threads := awaited_threads():
        threads[0].join()


def awaited_processes() -> list[Any]:
    """List the running processes that Python would wait for at its exit."""
    processes = sys.modules.get("multiprocessing.process")
    if processes is None:
        return []
    return [
        child for child in processes.active_children() if not child.daemon and not is_manager(child)
    ]


def is_manager(child: Any) -> bool:
    """Tell whether it is a manager's process, which runs until an exit handler shuts it down."""
    return "Manager-" in child.name


def join_processes() -> None:
    for child in awaited_processes():
        child.join()


def disown_children() -> None:
    """Leave multiprocessing's exit handler its clearing up, and nothing more to wait for."""
    util = sys.modules.get("multiprocessing.util")
    if util is None:
        return
    util.process._children.clear()
    for (priority, _), finalizer in list(util._finalizer_registry.items()):
        if priority == JOINS_A_QUEUE:
            finalizer.cancel()


def flush_files() -> None:
    """Flush every open file. Tearing the modules down would too, but can take seconds."""
    for file in sorted(open_files(), key=layer):
        with suppress(Exception):
            if is_archive(type(file)):
                file.close()
            elif file.writable():
                file.flush()


def age_inherited_objects() -> None:
    """In a server, leave the young generations empty, for each job's own objects."""
    if sys.implementation.name == "cpython":
        gc.collect(1)
        COLLECTIONS_BEFORE_THE_JOB[:] = old_collections()


def old_collections() -> list[int]:
    """Count the collections that have moved objects into the oldest generation."""
    return [generation["collections"] for generation in gc.get_stats()[1:]]


def objects_of_the_job() -> list[Any]:
    """Leave out the server's where possible: listing an object makes a fork copy its memory."""
    if COLLECTIONS_BEFORE_THE_JOB and old_collections() == COLLECTIONS_BEFORE_THE_JOB:
        return gc.get_objects(0) + gc.get_objects(1)
    return gc.get_objects()


def open_files() -> list[Any]:
    objects = objects_of_the_job()
    kinds = set(map(type, objects))  # there may be millions of objects, but few types
    file_kinds = {kind for kind in kinds if issubclass(kind, BUFFERED) or is_archive(kind)}
    if not file_kinds:
        return []
    return [candidate for candidate in objects if type(candidate) in file_kinds]


def layer(file: object) -> int:
    """Text may lie on an archive, which lies on a plain file. The upper ones come first."""
    if isinstance(file, io.TextIOWrapper):
        return 0
    return 1 if is_archive(type(file)) else 2


def is_archive(kind: type[Any]) -> bool:
    module = str(getattr(kind, "__module__", ""))
    return module.partition(".")[0] in ARCHIVES and hasattr(kind, "__enter__")


def flush_prints() -> None:
    """Flush what Python has printed, and what C has."""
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
