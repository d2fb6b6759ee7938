"""Tells which files a job opens for reading.

An audit hook would see more, but it also runs on every call of `id`, which made `copy.deepcopy`
five times as slow.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from typing import Any, Callable


class Watched:
    """No function, since a class that keeps `open` as an attribute would bind that."""

    def __init__(
        self, opener: Callable[..., Any], module: str, notice: Callable[[str], None]
    ) -> None:
        self.__wrapped__, self.notice = opener, notice
        self.__name__, self.__module__ = "open", module

    def __call__(self, *given: Any, **named: Any) -> Any:
        path = given[0] if given else named.get("file", named.get("path"))
        mode = given[1] if len(given) > 1 else named.get("mode", "r")
        if isinstance(path, (str, os.PathLike)) and only_reads(named.get("flags", mode)):
            self.notice(os.fsdecode(path))
        return self.__wrapped__(*given, **named)

    def __reduce__(self) -> str:
        return "open"  # pickled by name, as for `pool.map(open, paths)`


def only_reads(mode: object) -> bool:
    if isinstance(mode, int):
        return not mode & (os.O_WRONLY | os.O_RDWR)
    return isinstance(mode, str) and not set(mode) & set("wxa+")


def watch(notice: Callable[[str], None]) -> None:
    """`notice` is called just before the file is opened."""
    builtins.open = io.open = Watched(io.open, "io", notice)
    os.open = Watched(os.open, "os", notice)
    if sys.version_info[:2] == (3, 10) and "pathlib" in sys.modules:  # it has kept the old one
        sys.modules["pathlib"]._NormalAccessor.open = io.open
