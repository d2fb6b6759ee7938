"""Tells listeners of each file that is about to be opened, and lets them name another."""

from __future__ import annotations

import builtins
import io
import json
import os
import sys
from typing import Any, Callable, Optional

from aocrun.common.paths import writes

# It is given the path and whether the file is written. It may return a path to open instead.
OnOpen = Callable[[str, bool], Optional[str]]
LISTENERS: list[OnOpen] = []
DETOURS = "_AOCRUN_DETOURS"  # in the environment: by path, the file to open instead


def listen(listener: OnOpen, *, last: bool = False) -> None:
    """An audit hook would see the same, but slows every call of `id`."""
    if not LISTENERS:
        builtins.open = io.open = Watched(io.open, "io")
        os.open = Watched(os.open, "os")
        if sys.version_info[:2] == (3, 10) and "pathlib" in sys.modules:  # it keeps the old one
            sys.modules["pathlib"]._NormalAccessor.open = io.open
    # Those further back hear which file it really is.
    LISTENERS.insert(len(LISTENERS) if last else 0, listener)


def pass_on(name: str, instead: str) -> None:
    """For the job's children: a pool that spawns runs a script's top level again in each."""
    detours = json.loads(os.environ.get(DETOURS, "{}"))
    os.environ[DETOURS] = json.dumps({**detours, os.path.abspath(name): instead})


def follow_parent() -> None:
    if detours := json.loads(os.environ.get(DETOURS, "{}")):
        listen(lambda name, writes: None if writes else detours.get(os.path.abspath(name)))


class Watched:
    """No function, since a class that keeps `open` as an attribute would bind that."""

    def __init__(self, opener: Callable[..., Any], module: str) -> None:
        self.__wrapped__ = opener
        self.__name__, self.__module__ = "open", module

    def __call__(self, *given: Any, **named: Any) -> Any:
        key = "file" if "file" in named else "path"
        path = given[0] if given else named.get(key)
        mode = given[1] if len(given) > 1 else named.get("flags", named.get("mode", "r"))
        if isinstance(path, (str, bytes, os.PathLike)):
            name = asked = os.fsdecode(path)
            for listener in LISTENERS:
                name = listener(name, writes(mode)) or name
            if name != asked:
                pass_on(asked, name)
                named.pop(key, None)
                given = (name, *given[1:])
        return self.__wrapped__(*given, **named)

    def __reduce__(self) -> str:
        return "open"  # pickled by name, as for `pool.map(open, paths)`
