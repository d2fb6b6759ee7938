"""Makes a job's temporary files, and watches its temporary folders, so that none is left behind."""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Any, Callable

from aocrun.worker.process.import_hooks import after_import


def temporary_file(data: bytes) -> str:
    """Return the path of a file that holds `data`, for this process and its children."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):  # not even a kill leaves it behind
        descriptor = os.memfd_create("aoc")
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
        return f"/proc/{os.getpid()}/fd/{descriptor}"
    folder = os.environ["AOCD_DIR"]
    os.makedirs(folder, 0o700, exist_ok=True)  # a long watch may see it swept away
    path = os.path.join(folder, os.urandom(8).hex())
    with open(path, "xb") as file:
        file.write(data)
    atexit.register(remove, path)
    return path


def remove(path: str) -> None:
    with suppress(OSError):  # on Windows it may still be open; the runner removes its folder
        os.remove(path)


class TemporaryFolders:
    """This import hook reports the folders that Python has promised to remove by itself."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.report = report
        self.made: list[str] = []
        if "tempfile" in sys.modules:
            self.watch(sys.modules["tempfile"])
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.watch) if name == "tempfile" else None

    def watch(self, tempfile: Any) -> None:
        if not hasattr(tempfile, "mkdtemp"):  # a user's own file of that name
            return
        make = tempfile.mkdtemp

        def mkdtemp(*given: Any, **named: Any) -> Any:
            folder = make(*given, **named)
            path = os.path.abspath(os.fsdecode(folder))
            self.made.append(path)
            if promises_removal(sys._getframe(1)):
                self.report(path)
            return folder

        tempfile.mkdtemp = mkdtemp


def promises_removal(caller: FrameType) -> bool:
    """Tell whether the caller of `mkdtemp` is one of Python's own that will remove the folder."""
    if caller.f_globals.get("__name__") not in ("tempfile", "multiprocessing.util"):
        return False
    return bool(caller.f_locals.get("delete", True))
