"""Offers the job's text in each way that an adopted file may read it, and sees what it reads."""

from __future__ import annotations

import io
import os
import re
import sys
from typing import Any

from aocrun.common.names import DATA_FILE, EXAMPLE, NO_INPUT
from aocrun.common.paths import users_path
from aocrun.common.programs import Adopted, Outline
from aocrun.common.protocol import Request
from aocrun.common.utf16 import is_utf16
from aocrun.worker.adopted.interpret import Opened
from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution import guard, opening
from aocrun.worker.solution.stopwatch import Stopwatch

CODE = (".py", ".pyc", ".pyi", ".so", ".pyd", ".toml", ".cfg", ".ini")
NEVER_READ = "It never read the input of this run, so its answer is not used."


def contents(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with io.FileIO(path) as file:
        return file.readall()


def as_text(data: bytes) -> str:
    encoding = "utf-16" if is_utf16(data) else "utf-8-sig"
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def input_text(data: bytes) -> str | None:
    return as_text(data).rstrip("\n") if data else None


def input_file(text: str, own_path: str) -> str:
    """A file that holds `text`. Code is written for its own file, so it gets that one's ending."""
    own = contents(own_path)
    own_text = as_text(own or b"\n")
    data = (text + own_text[len(own_text.rstrip("\n")) :]).encode("utf-8", "replace")
    return own_path if data == own else temporary_file(data)


class InputPath(str):
    """Serves a part that takes a string, and one that takes a Path."""

    def __getattr__(self, name: str) -> Any:
        import pathlib

        return getattr(pathlib.Path(str(self)), name)


class Feed:
    def __init__(
        self, request: Request, program: Adopted, outline: Outline, folders: list[str], source: str
    ) -> None:
        self.whole_text, self.root, self.folders = request.text, request.root, folders
        self.real = program.inputs[max(request.part, 1) - 1]
        self.siblings = set(program.inputs) - {self.real}  # the other parts' inputs
        own = contents(self.real)
        self.real_text = input_text(own)
        self.is_another = self.real_text != request.text  # an example, say
        self.has_bom = is_utf16(own) or own.startswith(b"\xef\xbb\xbf")
        self.path = input_file(request.text, self.real)
        self.as_path, self.stands_for = InputPath(self.path), outline["input"]["only_file"]
        self.opened = Opened()
        self.stopwatch = Stopwatch()  # of the file's run
        self.read_at = 0.0  # on that, when the input was opened last
        self.may_have_moved = not outline["input"][
            "is_named"
        ]  # else a missing file is an optional one
        self.stood_in: str | None = None
        self.source = source
        words = re.findall(r"\w+", request.text[:2000])[:-1] or [request.text.strip()]
        absent = outline["input"]["reads_nothing"] and not all(word in source for word in words)
        self.warnings = ["It reads no input, and this run's is not in its code."] if absent else []
        self.stdin = os.open(self.path, os.O_RDONLY)
        if not request.conditions.debug:  # the debugger needs the keyboard
            os.dup2(self.stdin, 0)
        sys.stdin = open(os.dup(self.stdin), encoding="utf-8")  # noqa: SIM115
        opening.listen(self.route_untimed)

    @property
    def text(self) -> str:
        """For the calls that `adoption/trees/calls.py` writes, as `as_path` is."""
        self.note_read()
        return self.whole_text

    def note_read(self) -> None:
        self.warnings = self.warnings if self.opened.times else []
        self.opened = self.opened._replace(times=self.opened.times + 1, since=None)
        self.read_at = self.stopwatch.seconds()

    def so_far(self) -> Opened:
        """With standard input and the client libraries, which show only afterwards."""
        if not self.opened.times and (
            os.lseek(self.stdin, 0, os.SEEK_CUR) or guard.text_was_taken()
        ):
            self.note_read()
            self.read_at = 0.0
        return self.opened

    def route_untimed(self, name: str, writes: bool) -> str:
        with self.stopwatch.switched(on=False):
            return self.route(name, writes)

    def route(self, name: str, writes: bool) -> str:
        """The file to open in place of `name`: the job's input, where the code asks for its own."""
        if writes or name.endswith(CODE):
            return name
        self.so_far()
        if not os.path.exists(name):
            # A path that is put together at run time shows only now where it starts from.
            for folder in self.folders:
                if os.path.isfile(os.path.join(folder, name)):
                    os.chdir(folder)
                    break
        path = os.path.abspath(name)
        shown = users_path(path, self.root)
        exists = os.path.isfile(path)
        if path in (self.real, self.path) or (exists and shown and self.is_copy(path)):
            self.note_read()
            self.warnings = [self.stood_in] if self.stood_in else self.warnings
            return self.path if self.is_another or self.has_bom else name
        if self.stands_in_for(name.replace("\\", "/"), path, exists):
            self.note_read()
            self.stood_in = (
                f"It opens {shown or name}, and was given its input in that one's place."
            )
            self.warnings = [self.stood_in] if exists else self.warnings
            return self.path
        if exists and shown and not re.search(r"(^|/)\.|\.(dist|egg)-info", shown):
            times, _, others, sibling = self.opened
            others += () if path in self.siblings or shown in others else (shown,)
            self.opened = Opened(times, shown, others, sibling or path in self.siblings)
        return name

    def is_copy(self, path: str) -> bool:
        similar = self.real_text and os.path.getsize(path) <= 4 * len(self.real_text) + 100
        return bool(similar) and input_text(contents(path)) == self.real_text

    def stands_in_for(self, name: str, path: str, exists: bool) -> bool:
        """The input has moved since the code was written, or the code names another machine's."""
        if path in self.siblings or EXAMPLE.search("/".join(name.split("/")[-2:])):
            return False
        if exists:
            return bool(self.stands_for) and name.endswith(str(self.stands_for))
        likely = self.may_have_moved or os.path.basename(name) == os.path.basename(self.real)
        is_data = DATA_FILE.fullmatch(name) and not NO_INPUT.search(name[-30:])
        if likely and is_data and self.whole_text and not self.opened.times:
            self.stands_for = name
        return name == self.stands_for

    def is_given(self, argument: object) -> bool | None:
        """Whether an argument is the input, or else an example; None if nothing shows."""
        if isinstance(argument, list) and all(type(line) is str for line in argument):
            argument = "\n".join(line.rstrip("\n") for line in argument)
        text = os.fspath(argument) if isinstance(argument, os.PathLike) else argument
        if not isinstance(text, str):
            return None
        if text.strip() == self.whole_text.strip():
            return True
        named = len(text) < 300 and DATA_FILE.fullmatch(text) and EXAMPLE.search(text[-30:])
        written_out = "\n" in text.strip() and text.strip() in self.source
        return False if written_out or (named and os.path.abspath(text) != self.real) else None

    def refusal(self) -> str:
        """For an answer that came from something else than the job's input."""
        if other := self.opened.since or next(iter(self.opened.others), None):
            way_out = "\nIf that is its real input, set `input` for this puzzle in aoc.toml."
            cause = f"It read {other}, not the input of this run, so its answer is not used."
            return cause + ("" if EXAMPLE.search(os.path.basename(other)) else way_out)
        return f"{NEVER_READ}\nLook for an example that was left in its code."
