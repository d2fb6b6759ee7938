"""Tells the runner which files a job reads, writes, loads and looks for, for its snapshot."""

from __future__ import annotations

import atexit
import os
import sys
import time
from collections.abc import Iterable
from functools import wraps
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, Callable

from aocrun.common.paths import FOREIGN_FOLDERS, NOBODYS, PACKAGE, is_editable, lies_in
from aocrun.common.protocol import Send
from aocrun.common.stamps import LIBRARIES, LOADED, LONG_SECONDS, UNSEEN, stamp
from aocrun.worker.process.import_hooks import after_import
from aocrun.worker.solution import opening
from aocrun.worker.solution.looks import LookTracer

MOST_FILES = 1000
PROGRAM_STARTERS = ("system", "execv", "execve", "posix_spawn", "posix_spawnp", "spawnv", "spawnve")


def trace_files(send: Send) -> None:
    """Report each file that the job opens or moves into place, and at its end those it loaded."""
    tracer = FileTracer(send)
    opening.listen(tracer.report)
    os.rename = tracer.watched(os.rename)
    os.replace = tracer.watched(os.replace)
    tracer.note_imports()
    atexit.register(tracer.report_loaded)
    looks = LookTracer()
    looks.install()
    atexit.register(tracer.report_looks, looks)
    ProgramTracer(send).install()


class ProgramTracer:
    """Reports that the job starts another program. `multiprocessing` passes through none of it."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.has_reported = False

    def install(self) -> None:
        for name in PROGRAM_STARTERS:
            if hasattr(os, name):
                setattr(os, name, self.watched(getattr(os, name)))
        if "subprocess" in sys.modules:
            self.watch_subprocess(sys.modules["subprocess"])
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return after_import(name, self.watch_subprocess) if name == "subprocess" else None

    def watch_subprocess(self, subprocess: Any) -> None:
        if hasattr(subprocess, "Popen"):  # else it is a user's own file of that name
            subprocess.Popen.__init__ = self.watched(subprocess.Popen.__init__)

    def watched(self, start: Callable[..., Any]) -> Any:
        """Return `start`, changed to report its first call."""

        @wraps(start)
        def watched_start(*args: Any, **kwargs: Any) -> Any:
            if not self.has_reported:
                self.has_reported = True
                self.send({"touched": (UNSEEN, UNSEEN)})
            return start(*args, **kwargs)

        return watched_start


class FileTracer:
    def __init__(self, send: Send) -> None:
        self.send = send
        self.began = time.monotonic()
        # To note all the server's modules would copy their pages.
        self.last_inherited = next(reversed(sys.modules))
        self.scratch = os.environ["AOCD_DIR"]  # the runner's, which it removes after the run
        self.reported: dict[str, set[bool]] = {}  # by path: True if written, False if read
        self.imported: set[str] = set()  # even if the import failed

    def report(self, name: str, is_written: bool) -> None:
        """Report a file of the user's when it is first read, and when it is first written."""
        if not is_editable(name) or len(self.reported) > MOST_FILES:
            return
        path = os.path.abspath(name)
        if lies_in(path, self.scratch):
            return
        ways = self.reported.setdefault(path, set())
        if is_written not in ways:
            ways.add(is_written)
            self.send({"touched": (path, None if is_written else stamp(path))})

    def watched(self, move: Callable[..., None]) -> Any:
        """Return `move`, changed to report its target: to move a draft there is to write it."""

        @wraps(move)
        def watched_move(src: Any, dst: Any, **folders: Any) -> None:
            self.report(os.fsdecode(dst), is_written=True)
            move(src, dst, **folders)

        return watched_move

    def note_imports(self) -> None:
        """From here on, note the file of each module that is imported."""
        plain_get_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            self.imported.add(loader.path)
            return plain_get_code(loader, fullname)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    def report_looks(self, looks: LookTracer) -> None:
        """Report the paths that the job has asked about, but not opened."""
        written = [path for path, ways in self.reported.items() if True in ways]
        for path, sight in looks.report(written):
            if path not in self.reported and not lies_in(path, self.scratch):
                self.send({"touched": (path, sight)})

    def report_loaded(self) -> None:
        """Report what was loaded with no call of `open`, as extension modules are.

        A quick job reports only its new modules. A long one can afford to add the warm libraries.
        """
        if time.monotonic() - self.began > LONG_SECONDS:
            loaded = {*module_files(list(sys.modules)), *mapped_files()}
        else:
            loaded = set(module_files(self.new_modules()))
        for path in loaded.union(self.imported).difference(self.reported):
            if os.path.isabs(path) and not is_pythons_own(path):
                self.send({"touched": (path, LOADED)})
        for folder in sys.path:
            if isinstance(folder, str) and os.path.basename(folder) in FOREIGN_FOLDERS:
                self.send({"touched": (folder, LIBRARIES)})

    def new_modules(self) -> list[str]:
        """List the names of the modules that the job has imported."""
        names = []
        for name in reversed(sys.modules):
            if name == self.last_inherited:
                break
            names.append(name)
        return names


def is_pythons_own(path: str) -> bool:
    """Tell whether the file is no library's. Outside a venv, those lie in Python's own folder."""
    is_installed = any(name in path for name in FOREIGN_FOLDERS) and not lies_in(path, PACKAGE)
    return path.startswith(NOBODYS) and not is_installed


def module_files(names: Iterable[str]) -> list[str]:
    """List the files of these modules, waking no lazy one."""
    modules = [sys.modules[name] for name in names]
    return [str(vars(module).get("__file__")) for module in modules if type(module) is ModuleType]


def mapped_files() -> list[str]:
    """On Linux, list the files whose machine code this process has loaded."""
    try:
        with open("/proc/self/maps", errors="surrogateescape") as maps:
            names = [line.split(maxsplit=5)[-1] for line in maps if " r-x" in line]
    except OSError:
        return []
    return [name.rstrip("\n").removesuffix(" (deleted)") for name in names]
