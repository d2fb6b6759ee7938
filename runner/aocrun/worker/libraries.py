"""Loads well-known libraries ahead of a solution's jobs, and sees if a fork would change them."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import sys
import time
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from aocrun.common.paths import is_editable
from aocrun.common.protocol import CLIENTS, Import, Loaded, Preload, Send
from aocrun.worker.process import memory, processes
from aocrun.worker.solution.loader import keep_numba_cache_apart

THREAD_END_SECONDS = 0.02  # a thread is listed for a moment after it has been joined


class NotInstalled(Exception):
    """A module is missing, or is the user's own, which must run afresh in each job."""


class Libraries:
    def __init__(self, preload: Preload) -> None:
        self.root = preload.root
        self.imports = preload.imports
        self.loading = False
        self.true_open = builtins.open
        self.held = processes.held()
        self.looked_for: set[str] = set()

    def load(self, send: Send, known: set[str]) -> Loaded:
        """Raises if an import fails. The runner then knows from `send` which one it was."""
        began = time.time_ns()
        os.chdir(self.root)
        keep_numba_cache_apart(self.root)
        with self.watching():
            for number, wanted in enumerate(self.imports):
                send({"loading": number})
                import_installed(wanted)
        modules = {name: module for name, module in sys.modules.copy().items() if name not in known}
        files = [file for file in map(file_of, modules.values()) if file]
        if any(is_editable(file) for file in files if os.path.isabs(file)):
            send({"loading": 0})
            raise NotInstalled
        for name in modules:  # each job imports these anew, under its guard
            if name.partition(".")[0] in CLIENTS:
                del sys.modules[name]
        return {
            "looked_for": sorted(self.looked_for | {name for name in modules if "." not in name}),
            "watched": [(began, files), (time.time_ns(), list(filter(os.path.isdir, sys.path)))],
            "memory": memory.peak_memory(),
        }

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        builtins.open = io.open = self.open
        sys.meta_path.insert(0, self)
        self.loading = True
        yield
        self.loading = False
        sys.meta_path.remove(self)
        builtins.open = io.open = self.true_open

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Note the name, since a helper that bears it would be imported in the module's place."""
        self.looked_for.add(name.partition(".")[0])

    def open(self, *given: Any, **named: Any) -> Any:
        """NumPy, for one, keeps `open` at import. Later this is whatever `open` the job has."""
        opener = self.true_open if self.loading else builtins.open
        return opener(*given, **named)

    def survive_fork(self) -> bool:
        """Try one, since builds differ. OpenBLAS ends its threads for it, and restarts them."""
        if sys.platform == "win32" or self.held is None or len(sys._current_frames()) > 1:
            return False
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            child = os.fork()
        if not child:
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            return False
        deadline = time.monotonic() + THREAD_END_SECONDS
        while not (same := processes.held() == self.held) and time.monotonic() < deadline:
            time.sleep(0.001)
        return same


def import_installed(wanted: Import) -> None:
    library = wanted.module.partition(".")[0]
    spec = find_spec(library)
    if spec is None or spec.origin is None or is_editable(spec.origin):
        raise NotInstalled
    takes_a_name = wanted.name and library not in CLIENTS  # a client's `data` needs a job
    __import__(wanted.module, fromlist=[wanted.name] if takes_a_name else [])


def reseed() -> None:
    """Give a fork random numbers of its own. Python does that only for the module `random`."""
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    if sympy_random := sys.modules.get("sympy.core.random"):
        sympy_random.seed()


def file_of(module: object) -> str | None:
    # Not through getattr, which would wake a lazy module.
    with contextlib.suppress(AttributeError):
        file = object.__getattribute__(module, "__dict__").get("__file__")
        return file if isinstance(file, str) else None
    return None
