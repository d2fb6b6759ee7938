"""Tells the runner which files a job reads and writes, for its snapshot."""

from __future__ import annotations

import atexit
import os
import sys
import time
from contextlib import suppress
from functools import wraps
from itertools import takewhile
from typing import Any, Callable

from aocrun.common.paths import NOBODYS, is_editable
from aocrun.common.protocol import Send
from aocrun.common.stamps import LOADED, LONG_SECONDS, stamp
from aocrun.worker.solution import opening

MOST_FILES = 1000


def trace(send: Send) -> None:
    tracer = Tracer(send)
    opening.listen(tracer.notice)
    os.rename, os.replace = map(tracer.watched, (os.rename, os.replace))
    atexit.register(tracer.finish)


class Tracer:
    def __init__(self, send: Send) -> None:
        self.send, self.began = send, time.monotonic()
        self.last_warm = next(reversed(sys.modules))  # to read them all would copy their pages
        self.told: dict[str, bool] = {}  # and whether it is written

    def notice(self, name: str, writes: bool) -> None:
        if is_editable(name) and len(self.told) <= MOST_FILES:
            path = os.path.abspath(name)
            if path not in self.told or writes > self.told[path]:
                self.told[path] = writes
                self.send({"touched": (path, None if writes else stamp(path))})

    def watched(self, move: Callable[..., None]) -> Any:
        """To move a draft into place is to write that file."""

        def watched_move(src: Any, dst: Any, **folders: Any) -> None:
            self.notice(os.fsdecode(dst), True)
            move(src, dst, **folders)

        return wraps(move)(watched_move)

    def finish(self) -> None:
        """Extension modules and shared libraries are loaded with no call of `open`."""
        is_long = time.monotonic() - self.began > LONG_SECONDS
        new = takewhile(self.last_warm.__ne__, reversed(sys.modules))
        modules = [sys.modules[name] for name in list(sys.modules if is_long else new)]
        names = (str(vars(each).get("__file__")) for each in modules if type(each) is type(sys))
        for path in {*names, *(mapped_files() if is_long else ())}.difference(self.told):
            counts = not path.startswith(NOBODYS) if is_long else is_editable(path)
            if counts and os.path.isabs(path):
                self.send({"touched": (path, LOADED)})


def mapped_files() -> list[str]:
    with suppress(OSError), open("/proc/self/maps", errors="surrogateescape") as maps:
        code = (line.split(None, 5)[-1] for line in maps if " r-x" in line)
        return [name.rstrip("\n").removesuffix(" (deleted)") for name in code]
    return []
