"""Tells listeners of each file that is about to be opened, and lets them name another.

It replaces `open`. An audit hook would see the same, but slows every call of `id`.
"""

from __future__ import annotations

import builtins
import io
import json
import operator
import os
import sys
from collections.abc import Sequence
from typing import Any, Callable, Optional

from aocrun.common import journal
from aocrun.common.paths import writes

# It is given the path and whether the file is written. It may return a path to open instead.
OnOpen = Callable[[str, bool], Optional[str]]
LISTENERS: list[OnOpen] = []
UPDATE_LISTENERS: list[Callable[[str], None]] = []  # for "r+" and "a+", which count as reading
WRITER_LISTENERS: list[Callable[[str, Any], None]] = []  # given each file opened for writing
DETOURS = "_AOCRUN_DETOURS"  # in the environment: by path, the file to open instead
HIDDEN: dict[str, str] = {}  # by path, the job's own file that stands in for it

# By module, the class that has taken functions from `os`, in one version of Python or another.
KEEPERS = {"pathlib": "_NormalAccessor", "glob": "_StringGlobber"}


def listen(listener: OnOpen, *, last: bool = False) -> None:
    """Add a listener ahead of the others, or `last`, where it hears which file it really is."""
    if not LISTENERS:
        replace_open()
    if last:
        LISTENERS.append(listener)
    else:
        LISTENERS.insert(0, listener)


def replace_open() -> None:
    io.open = WatchedOpen(io.open, "io")
    builtins.open = io.open
    os.open = WatchedOpen(os.open, "os")
    if sys.version_info[:2] == (3, 10) and "pathlib" in sys.modules:  # it keeps the old one
        sys.modules["pathlib"]._NormalAccessor.open = io.open


def wrap_looks(wrap: Callable[[Callable[..., Any]], Any]) -> None:
    """Replace each function by which code asks whether a file exists with what `wrap` returns."""
    wrap_in_os("stat", wrap)
    os.access = wrap(os.access)
    if sys.platform == "win32":  # there they do without `os.stat`
        os.path.exists = wrap(os.path.exists)
        os.path.isfile = wrap(os.path.isfile)
        os.path.isdir = wrap(os.path.isdir)


def wrap_in_os(name: str, wrap: Callable[[Callable[..., Any]], Any]) -> None:
    """Replace one function of `os` with what `wrap` returns."""
    plain = getattr(os, name)
    wrapped = wrap(plain)
    setattr(os, name, wrapped)
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if plain in functions:  # shutil asks there what a function can do
            functions.add(wrapped)
    for module, class_name in KEEPERS.items():
        keeper = getattr(sys.modules.get(module), class_name, None)
        if getattr(keeper, name, None) is plain:
            setattr(keeper, name, wrapped)


def hide(paths: Sequence[str]) -> None:
    """Have each path stand for a file in the job's own folder, which is not there at first."""
    if not paths:
        return
    folder = journal.own_folder()
    for number, path in enumerate(paths):
        HIDDEN[path] = os.path.join(folder, f"{number}-{os.path.basename(path)}")

    def wrap(function: Callable[..., Any]) -> Announced:
        return Announced(function, lambda *_, **__: None)

    wrap_looks(wrap)
    for name in ("lstat", "remove", "unlink"):
        wrap_in_os(name, wrap)


def unless_hidden(argument: Any) -> Any:
    if not isinstance(argument, (str, os.PathLike)):
        return argument
    return HIDDEN.get(os.path.abspath(argument), argument)


def pickled_as(function: Callable[..., Any]) -> tuple[Any, ...]:
    """Return what `__reduce__` gives, so that a stand-in arrives in a pool as this function."""
    return operator.getitem, ([function], 0)


def pass_on(name: str, instead: str) -> None:
    """Have the job's children open `instead` too: a pool that spawns reruns the top level."""
    detours = known_detours()
    detours[os.path.abspath(name)] = instead
    os.environ[DETOURS] = json.dumps(detours)


def follow_parent() -> None:
    """In a job's child, read and write the files that the job passed on."""
    detours = known_detours()

    def detour(name: str, is_written: bool) -> str | None:
        return detours.get(os.path.abspath(name))

    if detours:
        listen(detour)


def known_detours() -> dict[str, str]:
    detours: dict[str, str] = json.loads(os.environ.get(DETOURS, "{}"))
    return detours


class Announced:
    """Stands for a function, whose arguments `announce` gets first. A class would not bind it."""

    def __init__(self, function: Callable[..., Any], announce: Callable[..., None]) -> None:
        self.__wrapped__ = function
        self.__name__ = function.__name__
        self.announce = announce

    def __call__(self, *args: Any, **options: Any) -> Any:
        if HIDDEN:
            args = tuple(map(unless_hidden, args))
        self.announce(*args, **options)
        return self.__wrapped__(*args, **options)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickled_as(self.__wrapped__)


class WatchedOpen:
    """Stands for `open`. It is no function, which a class that keeps `open` would bind."""

    def __init__(self, opener: Callable[..., Any], module: str) -> None:
        self.__wrapped__ = opener
        self.__name__ = "open"
        self.__module__ = module

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # `io.open` takes a `file` and a `mode`, and `os.open` a `path` and `flags`.
        path_keyword = "file" if "file" in kwargs else "path"
        path = args[0] if args else kwargs.get(path_keyword)
        mode = args[1] if len(args) > 1 else kwargs.get("flags", kwargs.get("mode", "r"))
        if not isinstance(path, (str, bytes, os.PathLike)):  # such as a file descriptor
            return self.__wrapped__(*args, **kwargs)

        if HIDDEN:
            kwargs.pop(path_keyword, None)
            path = unless_hidden(path)
            args = (path, *args[1:])
        asked = os.fsdecode(path)
        chosen = asked
        for listener in LISTENERS:
            chosen = listener(chosen, writes(mode)) or chosen
        if "+" in str(mode) and not writes(mode):
            for update_listener in UPDATE_LISTENERS:
                update_listener(chosen)
        if chosen != asked:
            pass_on(asked, chosen)
            kwargs.pop(path_keyword, None)
            args = (chosen, *args[1:])
        file = self.__wrapped__(*args, **kwargs)
        if writes(mode) or "+" in str(mode):
            for writer_listener in WRITER_LISTENERS:
                writer_listener(chosen, file)
        return file

    def __reduce__(self) -> str:
        return "open"  # it is pickled by name, as for `pool.map(open, paths)`
