"""Offers the job's text in each way that an adopted file may read it, and sees what it read."""

from __future__ import annotations

import builtins
import io
import os
import sys
from contextlib import ExitStack, suppress
from typing import IO, Any, Callable

from aocrun.worker import guard
from aocrun.worker.failure import ContractError, users_path
from aocrun.worker.loader import is_utf16, without_users_folders
from aocrun.worker.protocol import Request

INPUT_NAME = "_aoc_input"
CODE = (".py", ".pyc", ".pyi", ".so", ".pyd", ".toml", ".cfg", ".ini")


class InputPath(str):
    """Serves where the file had a string, and where it had a Path."""

    whole_text = ""
    text_taken = False

    @property
    def text(self) -> str:
        self.text_taken = True
        return self.whole_text

    def open(self, *arguments: Any, **options: Any) -> IO[Any]:
        file: IO[Any] = open(self, *arguments, **options)  # noqa: SIM115
        return file

    def read_text(self, *_: object, **__: object) -> str:
        return self.read_bytes().decode()

    def read_bytes(self) -> bytes:
        with open(self, "rb") as file:
            return file.read()


def contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def as_text(data: bytes) -> str:
    encoding = "utf-16" if is_utf16(data) else "utf-8-sig"
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def is_metadata(path: str) -> bool:
    folder, name = os.path.split(path)
    return name.startswith(".") or folder.endswith((".dist-info", ".egg-info"))


def copy(data: bytes, cleanup: ExitStack) -> str:
    """The path of a file that holds `data` until the job ends."""
    in_memory = hasattr(os, "memfd_create")  # then nothing is left behind, even by a kill
    if in_memory:
        descriptor = os.memfd_create("input")
        path = f"/proc/{os.getpid()}/fd/{descriptor}"
    else:
        with without_users_folders():
            import tempfile

        descriptor, path = tempfile.mkstemp(prefix="aoc-")
        cleanup.callback(remove, path)
    with open(descriptor, "wb", closefd=not in_memory) as file:
        file.write(data)
    return path


def remove(path: str) -> None:
    with suppress(OSError):
        os.remove(path)


class Feed:
    def __init__(
        self, request: Request, adapter: dict[str, Any], folders: list[str], cleanup: ExitStack
    ) -> None:
        self.text, self.root, self.folders = request.text, request.root, folders
        self.real, self.own_input = adapter["input"], adapter["own_input"]
        self.opened: list[str] = []
        own = contents(self.real) if os.path.isfile(self.real) else b"\n"
        # The code was written for its own file, so any other text gets that file's ending.
        own_text = as_text(own)
        ending = own_text[len(own_text.rstrip("\n")) :]
        data = (self.text + ending).encode("utf-8", "replace")
        self.path = InputPath(self.real if data == own and self.text else copy(data, cleanup))
        self.path.whole_text = self.text
        self.stdin = os.open(self.path, os.O_RDONLY)
        if not request.debug:  # the debugger needs the keyboard
            os.dup2(self.stdin, 0)
        sys.stdin = open(os.dup(self.stdin), encoding="utf-8")  # noqa: SIM115
        wrap_open()
        Watched.feed = self

    def notice(self, path: str) -> None:
        if path.endswith(CODE):
            return
        if not os.path.exists(path):
            # A path that is put together at run time shows only now where it starts from.
            for folder in self.folders:
                if os.path.isfile(os.path.join(folder, path)):
                    os.chdir(folder)
                    break
        if os.path.isfile(path):
            self.opened.append(os.path.abspath(path))

    def holds_input(self, path: str) -> bool:
        return path == self.path or as_text(contents(path)).rstrip("\n") == self.text

    def other_files(self) -> list[str]:
        """The data files of the workspace that it has read, apart from its input."""
        names = {path: users_path(path, self.root) for path in self.opened}
        return [
            name
            for path, name in names.items()
            if name and not is_metadata(name) and not self.holds_input(path)
        ]

    def check(self) -> None:
        """Refuse an answer that came from anything else than the job's input."""
        if self.path.text_taken or guard.text_was_taken():
            return
        if os.lseek(self.stdin, 0, os.SEEK_CUR) or any(map(self.holds_input, list(self.opened))):
            return
        if others := self.other_files():
            raise ContractError(
                f"It read {others[0]}, which is not the input of this run, so its answer is not "
                "used.\nIf that is its real input, set `input` for this puzzle in aoc.toml."
            )
        if not self.own_input:
            raise ContractError(
                "It never read the input of this run, so its answer is not used.\n"
                "Look for an example that was left in its code."
            )


class Watched:
    """No function, since a class that keeps `open` as an attribute would bind that."""

    feed: Feed | None = None

    def __init__(self, opener: Callable[..., Any], module: str) -> None:
        self.__wrapped__ = opener
        self.__name__, self.__module__ = "open", module

    def __call__(self, *given: Any, **named: Any) -> Any:
        path = given[0] if given else named.get("file", named.get("path"))
        mode = given[1] if len(given) > 1 else named.get("mode", "r")
        if (
            self.feed
            and isinstance(path, (str, os.PathLike))
            and only_reads(named.get("flags", mode))
        ):
            self.feed.notice(os.fsdecode(path))
        return self.__wrapped__(*given, **named)

    def __reduce__(self) -> str:
        return "open"  # pickled by name, as for `pool.map(open, paths)`


def only_reads(mode: object) -> bool:
    if isinstance(mode, int):
        return not mode & (os.O_WRONLY | os.O_RDWR)
    return isinstance(mode, str) and not set(mode) & set("wxa+")


def wrap_open() -> None:
    """Comes before any library is imported, since some keep `open`. It does nothing until used."""
    if not isinstance(os.open, Watched):
        builtins.open = io.open = Watched(io.open, "io")
        os.open = Watched(os.open, "os")
    if sys.version_info[:2] == (3, 10) and "pathlib" in sys.modules:  # it has kept the old one
        sys.modules["pathlib"]._NormalAccessor.open = io.open
