"""Loads a solution's installed libraries ahead of its jobs, and sees if a fork would change them.

Their imports are watched. One that reads the workspace, standard input or a site's client needs a
job, and fails here. One that notes its process's id or leaves a thread or a file open allows no
fork. Random generators that the system seeded are found, so that each fork can seed them anew.
"""

from __future__ import annotations

import builtins
import contextlib
import gc
import io
import os
import random
import re
import sys
import time
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, Callable

from aocrun.common.paths import is_editable, users_path, writes
from aocrun.common.protocol import CLIENTS, Import, Loaded, Preload, Send
from aocrun.common.stamps import stamp
from aocrun.worker import system
from aocrun.worker.loader import keep_numba_cache_apart

STANDARD_FOLDER = os.path.join(os.path.dirname(os.__file__), "")
THREAD_END_SECONDS = 0.02  # a thread is listed for a moment after it has been joined
NEVER = 10**9
POPULATE_READ, POPULATE_WRITE = 22, 23
PRESENT, FILE = 0x80, 0x20  # in the last byte of a page's entry in pagemap
ENTRY_SIZE = 8
LARGEST_REGION = 2**32
# They turn those bytes into 1 for a page that is in use: one of our own, or one of a file.
OWN = bytes(flags & (PRESENT | FILE) == PRESENT for flags in range(256))
MAPPED = bytes(flags & (PRESENT | FILE) == PRESENT | FILE for flags in range(256))


class NeedsJob(BaseException):
    """The library wants what only a job has, such as its input or the guard."""


class Libraries:
    def __init__(self, preload: Preload) -> None:
        self.root, self.imports = preload.root, preload.imports
        self.stamps: dict[str, str] = {}
        self.loading = self.needs_job = self.bound_to_process = False
        self.client = ""
        self.true_open, self.true_getpid = builtins.open, os.getpid
        self.held, self.random_state = system.held(), random.getstate()
        self.looked_for: set[str] = set()
        self.unseeded: dict[int, random.Random] = {}
        self.entropy: set[int] = set()
        self.numpy_generators: list[Any] = []

    def load(self, send: Send, known: set[str]) -> Loaded:
        """Raises if an import fails. The runner then knows from `send` which one it was."""
        send({"loading": 0})
        began = time.time_ns()
        os.chdir(self.root)
        keep_numba_cache_apart(self.root)
        imports = self.installed()
        with self.watching():
            for number, (module, name) in imports:
                send({"loading": number})
                self.client = module.partition(".")[0]
                __import__(module, fromlist=[name] if name and self.client not in CLIENTS else [])
                if self.needs_job or os.lseek(0, 0, os.SEEK_CUR):
                    raise NeedsJob
        modules = {name: each for name, each in list(sys.modules.items()) if name not in known}
        files = [file for file in map(file_of, modules.values()) if file]
        if any(is_editable(file) for file in files if os.path.isabs(file)):
            send({"loading": 0})
            raise NeedsJob
        for name in modules:  # each job imports these anew, under its guard
            if name.partition(".")[0] in CLIENTS:
                del sys.modules[name]
        return {
            "looked_for": sorted(self.looked_for | {name for name in modules if "." not in name}),
            "watched": [(began, files), (time.time_ns(), list(filter(os.path.isdir, sys.path)))],
            "stamps": self.stamps,
            "memory": system.peak_memory(),
        }

    def installed(self) -> list[tuple[int, Import]]:
        """The imports to make, each with the place of the one that leads to it.

        A module that is not installed is a helper, whose own leading imports take its place.
        """
        found, pending = [], list(enumerate(self.imports))
        while pending:
            number, wanted = pending.pop(0)
            spec = find_spec(wanted.module.partition(".")[0])
            places = [*(spec.submodule_search_locations or [spec.origin or ""])] if spec else []
            if places and not any(map(is_editable, filter(os.path.isabs, places))):
                found.append((number, wanted))
                continue
            from aocrun.common.imports import LeadingImports

            helper = LeadingImports([os.path.dirname(place) for place in places])
            helper.files.update(self.stamps)
            goes_on = helper.follow(wanted, helper.folders, (("", 0),))
            self.stamps.update({path: stamp(path) for path in helper.files})
            theirs = [(number, each) for each in helper.found if each != wanted]
            pending = theirs + pending if goes_on and wanted not in helper.found else theirs
        # The sites' clients come last, so that no other library can keep their true functions.
        return sorted(found, key=lambda each: each[1].module.partition(".")[0] in CLIENTS)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        stand_ins: list[tuple[object, str, object]] = [
            (builtins, "open", self.open),
            (io, "open", self.open),
            (os, "getpid", self.getpid),
            (random, "_urandom", self.watched_entropy),
            (random.Random, "seed", self.watched_seed(random.Random.seed)),
        ]
        originals = [getattr(owner, name) for owner, name, _ in stand_ins]
        for owner, name, stand_in in stand_ins:
            setattr(owner, name, stand_in)
        sys.meta_path.insert(0, self)
        read_from(__file__)  # its offset then shows whether a library read standard input
        self.loading = True
        with no_collections():
            yield
        self.loading = False
        read_from(os.devnull)
        sys.meta_path.remove(self)
        for (owner, name, stand_in), original in zip(stand_ins, originals):
            if getattr(owner, name) is not stand_in:
                raise NeedsJob
            setattr(owner, name, original)

    def refuse(self) -> None:
        self.needs_job = True  # in case the library catches everything
        raise NeedsJob

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in CLIENTS and name != self.client:
            self.refuse()
        self.looked_for.add(name.partition(".")[0])

    def open(self, file: Any, *given: Any, **named: Any) -> Any:
        """NumPy, for one, keeps `open` at import. Later this is whatever `open` the job has."""
        if not self.loading:
            return builtins.open(file, *given, **named)
        if isinstance(file, (str, os.PathLike)):
            path = os.path.abspath(os.fsdecode(file))
            reads = not writes(given[0] if given else named.get("mode", "r"))
            if reads and is_editable(path) and users_path(path, self.root) and os.path.isfile(path):
                self.refuse()
        return self.true_open(file, *given, **named)

    def getpid(self) -> int:
        caller = sys._getframe(1).f_code.co_filename
        standard = caller.startswith((STANDARD_FOLDER, "<")) and "-packages" not in caller
        self.bound_to_process |= not standard
        return self.true_getpid()

    def watched_entropy(self, size: int) -> bytes:
        drawn = os.urandom(size)
        self.entropy.add(int.from_bytes(drawn, "big"))
        return drawn

    def watched_seed(self, seed: Callable[..., None]) -> Callable[..., None]:
        def watched(generator: random.Random, a: object = None, version: int = 2) -> None:
            if self.loading:
                self.unseeded.pop(id(generator), None)
                if a is None:
                    self.unseeded[id(generator)] = generator
            seed(generator, a, version)

        return watched

    def survive_fork(self) -> bool:
        """Try one. OpenBLAS, for one, ends its threads for a fork, and restarts them on demand."""
        if sys.platform == "win32" or self.held is None or len(sys._current_frames()) > 1:
            return False
        if self.bound_to_process or random.getstate() != self.random_state:
            return False
        self.find_numpy_generators()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            child = os.fork()
        if not child:
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            return False
        deadline = time.monotonic() + THREAD_END_SECONDS
        while not (same := system.held() == self.held) and time.monotonic() < deadline:
            time.sleep(0.001)
        return same

    def find_numpy_generators(self) -> None:
        base = getattr(sys.modules.get("numpy.random"), "BitGenerator", None)
        kinds = set(base.__subclasses__()) if base else set()
        for each in gc.get_objects() if kinds else ():
            if type(each) in kinds:
                entropy = getattr(each._seed_seq, "entropy", None)
                if isinstance(entropy, int) and entropy in self.entropy:
                    self.numpy_generators.append(each)

    def reseed(self) -> None:
        """What the system seeded at import, it seeds again. A fixed seed stays."""
        for generator in self.unseeded.values():
            generator.seed()
        for bits in self.numpy_generators:
            bits.__init__()


@contextlib.contextmanager
def no_collections() -> Iterator[None]:
    """Imports make little garbage. A library's own choice of thresholds stays."""
    if sys.implementation.name != "cpython":
        yield
        return
    usual = gc.get_threshold()
    gc.set_threshold(NEVER, *usual[1:])
    yield
    if gc.get_threshold()[0] == NEVER:
        gc.set_threshold(usual[0], *gc.get_threshold()[1:])


def file_of(module: object) -> str | None:
    # Not through getattr, which would wake a lazy module.
    with contextlib.suppress(AttributeError):
        file = object.__getattribute__(module, "__dict__").get("__file__")
        return file if isinstance(file, str) else None
    return None


def read_from(path: str) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    os.dup2(descriptor, 0)
    os.close(descriptor)


class Pages:
    """Those that the server has in use, on Linux. A job can copy them all before it starts.

    A fork copies a page of memory only when it first writes there, which counting a reference
    does. That would be charged to the part.
    """

    def __init__(self) -> None:
        import ctypes
        from mmap import PAGESIZE

        self.advise = ctypes.CDLL(None).madvise
        self.advise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
        self.runs: list[tuple[int, int, int]] = []  # as madvise takes them
        with contextlib.suppress(OSError), open("/proc/self/pagemap", "rb", 0) as pagemap:
            for first, count, writable in regions(PAGESIZE):
                os.lseek(pagemap.fileno(), first * ENTRY_SIZE, os.SEEK_SET)
                flags = os.read(pagemap.fileno(), count * ENTRY_SIZE)[ENTRY_SIZE - 1 :: ENTRY_SIZE]
                for run in re.finditer(b"\1+", flags.translate(OWN if writable else MAPPED)):
                    start, size = (first + run.start()) * PAGESIZE, len(run[0]) * PAGESIZE
                    self.runs.append((start, size, POPULATE_WRITE if writable else POPULATE_READ))

    def copy_all(self) -> None:
        for run in self.runs:
            self.advise(*run)


def regions(page: int) -> Iterator[tuple[int, int, bool]]:
    with open("/proc/self/maps", "rb") as maps:
        lines = maps.readlines()
    for line in lines:
        addresses, access = line.split()[:2]
        start, end = (int(each, 16) for each in addresses.split(b"-"))
        if access.startswith(b"r") and access.endswith(b"p") and end - start < LARGEST_REGION:
            yield start // page, (end - start) // page, b"w" in access
