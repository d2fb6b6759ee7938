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
from aocrun.worker.process.modules import file_of

THREAD_END_SECONDS = 0.02  # a thread is listed for a moment after it has been joined


class NotInstalled(Exception):
    """A module is missing, or is the user's own, which must run afresh in each job."""


class Libraries:
    """Loads a server's libraries. Meanwhile it stands in for `open`, and is an import hook."""

    def __init__(self, preload: Preload) -> None:
        self.root = preload.root
        self.imports = preload.imports
        self.loading = False
        self.true_open = builtins.open
        self.held_before = processes.held()
        self.looked_for: set[str] = set()

    def load(self, send: Send, known_modules: set[str]) -> Loaded:
        """Import the libraries, and return what the runner needs to tell when they are stale.

        It raises if an import fails. The runner then knows from `send` which one it was.
        """
        began = time.time_ns()
        os.chdir(self.root)
        with self.watching():
            for number, wanted in enumerate(self.imports):
                send({"loading": number})
                import_installed(wanted)

        new_modules = {
            name: module for name, module in sys.modules.copy().items() if name not in known_modules
        }
        files = [file for file in map(file_of, new_modules.values()) if file]
        if any(os.path.isabs(file) and is_editable(file) for file in files):
            send({"loading": 0})  # any of them may have imported it, so the first takes the blame
            raise NotInstalled
        for name in new_modules:
            if name.partition(".")[0] in CLIENTS:
                del sys.modules[name]  # each job imports these anew, under its guard

        top_level = {name for name in new_modules if "." not in name}
        ended = time.time_ns()
        folders = [folder for folder in sys.path if os.path.isdir(folder)]
        return {
            "looked_for": sorted(self.looked_for | top_level),
            "watched": [(began, files), (ended, folders)],
            "memory": memory.peak_memory(),
        }

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Put this object's `open` and `find_spec` in place while the body runs."""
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

    def open(self, *args: Any, **kwargs: Any) -> Any:
        """Call whatever `open` the job has, for a library that keeps `open`, as NumPy does."""
        opener = self.true_open if self.loading else builtins.open
        return opener(*args, **kwargs)

    def survive_fork(self) -> bool:
        """Tell whether the libraries hold nothing that a fork would lose or share.

        It tries one, since builds differ. OpenBLAS ends its threads for a fork, and restarts them.
        """
        if sys.platform == "win32" or self.held_before is None:
            return False
        if len(sys._current_frames()) > 1:  # a library runs a Python thread
            return False
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            child = os.fork()
        if child == 0:
            os._exit(0)
        _, status = os.waitpid(child, 0)
        if status != 0:
            return False
        deadline = time.monotonic() + THREAD_END_SECONDS
        while processes.held() != self.held_before:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.001)
        return True


def import_installed(wanted: Import) -> None:
    """Import a module of an installed library, and refuse any other."""
    library = wanted.module.partition(".")[0]
    spec = find_spec(library)
    if spec is None or spec.origin is None or is_editable(spec.origin):
        raise NotInstalled
    takes_a_name = wanted.name and library not in CLIENTS  # a client's `data` needs a job
    __import__(wanted.module, fromlist=[wanted.name] if takes_a_name else [])
