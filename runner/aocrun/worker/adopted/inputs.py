"""Puts the job's text in a file, and knows how it stands to the puzzle's own input."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import re
from functools import cached_property

from aocrun.common.names import DATA_FILE, EXAMPLE, NO_INPUT, says_input
from aocrun.common.utf16 import is_utf16
from aocrun.worker.process.temporary import temporary_file

NEVER_READ = "It never read the input of this run, so its answer is not used."
LONGEST_PATH = 300
SMALL_SIZE = 20  # a larger size of the input is more likely printed as a check than as an answer
FEW_LINES = 2
GLANCE = 4000  # characters that show what kind of text a file has


class JobInput:
    """Describes the job's text and the file that holds it. None of this changes during a run."""

    def __init__(self, text: str, own_paths: list[str], part: int) -> None:
        self.text = text
        self.own_path = own_paths[max(part, 1) - 1]  # the file of the puzzle's own input
        self.siblings = set(own_paths) - {self.own_path}  # the other parts' inputs
        own_bytes = bytes_of(self.own_path)
        self.own_text = input_text(own_bytes)
        self.is_another = self.own_text != text  # an example, say
        self.has_bom = is_utf16(own_bytes) or own_bytes.startswith(codecs.BOM_UTF8)
        self.path = file_holding(text, self.own_path)

    @cached_property
    def sizes(self) -> set[int]:
        """Give the numbers that people print to see whether the text was read well."""
        text = self.text
        lines = text.split("\n")
        sizes = {len(lines), len(lines) - lines.count(""), len(text.split())}
        sizes |= {text.count("\n\n") + 1, lines[0].count(",") + 1}
        sizes |= {len(lines[0]), len(text), len(text) + 1}  # the last with its newline
        sizes = {size for size in sizes if size > SMALL_SIZE}
        if not self.is_another and len(lines) > FEW_LINES:  # a real answer is seldom that small
            sizes.add(len(lines))
        return sizes

    def is_own_copied_to(self, path: str) -> bool:
        """Tell whether a file has the same text as the puzzle's own input."""
        if not self.own_text:
            return False
        if os.path.getsize(path) > 4 * len(self.own_text) + 100:  # in any encoding
            return False
        return input_text(bytes_of(path)) == self.own_text

    def has_rival_in(self, path: str) -> bool:
        """Tell by its name or its looks whether a file may hold another input, or answers."""
        name = os.path.basename(path)
        if says_input(name) or NO_INPUT.search(name):
            return True
        with contextlib.suppress(OSError), io.FileIO(path) as file:
            other = decode_as_saved(file.read(GLANCE)).strip()
            return look_alike(other, (self.own_text or self.text)[:GLANCE].strip())
        return False  # the user's own `open` will say why

    def is_given_as(self, argument: object, source: str) -> bool | None:
        """Return True if a part's argument is the input, False if an example, and else None.

        An example is a text that is written out in the file's `source`, or a file named as one.
        """
        if isinstance(argument, list) and all(type(line) is str for line in argument):
            argument = "\n".join(line.rstrip("\n") for line in argument)
        if isinstance(argument, os.PathLike):
            argument = os.fspath(argument)
        if not isinstance(argument, str):
            return None
        text = argument.strip()
        if text == self.text.strip():
            return True
        if "\n" in text and text in source:
            return False
        if ends_like_an_example(argument) and os.path.abspath(argument) != self.own_path:
            return False
        return None


def look_alike(first: str, second: str) -> bool:
    """Tell whether both texts have one line or both more, and share most kinds of character."""
    if ("\n" in first) != ("\n" in second):
        return False
    ones, others = kinds_of_character(first), kinds_of_character(second)
    return 2 * len(ones & others) > len(ones | others)


def kinds_of_character(text: str) -> set[str]:
    return set(re.sub("[a-zA-Z]", "a", re.sub("[0-9]", "0", text))) - {"\n"}


def ends_like_an_example(text: str) -> bool:
    if len(text) >= LONGEST_PATH or not DATA_FILE.fullmatch(text):
        return False
    return bool(EXAMPLE.search(text[-30:]))  # a folder far above says nothing of the file


def file_holding(text: str, own_path: str) -> str:
    """Return the path of a file that holds `text`: the puzzle's own, or else a temporary one.

    Code is written for its own file, so the text ends in as many newlines as that one does.
    """
    own_bytes = bytes_of(own_path)
    own_text = decode_as_saved(own_bytes or b"\n")
    final_newlines = own_text[len(own_text.rstrip("\n")) :]
    data = (text + final_newlines).encode("utf-8", "replace")
    return own_path if data == own_bytes else temporary_file(data)


def bytes_of(path: str) -> bytes:
    """Return a file's bytes, or none if it is missing. The listeners to `open` do not hear it."""
    if not os.path.isfile(path):
        return b""
    with io.FileIO(path) as file:
        return file.readall()


def decode_as_saved(data: bytes) -> str:
    """Decode a file as any editor may have saved it."""
    encoding = "utf-16" if is_utf16(data) else "utf-8-sig"
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def input_text(data: bytes) -> str | None:
    """Return a file's text as a job would be given it, or None if the file is empty."""
    return decode_as_saved(data).rstrip("\n") if data else None
