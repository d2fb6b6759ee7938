"""Turns the files that users bring into text."""

import codecs
import stat
import sys
from pathlib import Path

from aocrun.core.errors import AocError

LARGEST_FILE = 64 * 2**20
SITE_COMPLAINTS = ("Puzzle inputs differ by user", "Please log in", "Please don't repeatedly req")


def shown(path: Path) -> str:
    """The path as the user would type it here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def read_bytes(path: Path, *, pipes: bool = False) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise AocError(f"{shown(path)} is a folder. Give a text file.")
        if not pipes and not stat.S_ISREG(status.st_mode):
            raise AocError(f"{shown(path)} is not a regular file. Put a text file there.")
        if status.st_size > LARGEST_FILE:
            raise too_large(shown(path))
        with path.open("rb") as file:
            return file.read() if status.st_size else file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise AocError(f"Cannot read {shown(path)}: {cause}. Check the path.") from None


def too_large(name: str) -> AocError:
    return AocError(f"{name} is larger than 64 MB, the limit. Check that it is the right file.")


def decode(data: bytes, name: str, *, fallback: str | None = None) -> str:
    """UTF-8, or UTF-16 by its mark, with `\\n` for every line end."""
    if len(data) > LARGEST_FILE:
        raise too_large(name)
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not utf16 and b"\0" in data:
        raise AocError(f"{name} is a binary file, or UTF-16 with no mark. Save it as UTF-8 text.")
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        if fallback is None:
            line = data.count(b"\n", 0, error.start) + 1
            raise AocError(
                f"{name} is binary or not UTF-8 text (see line {line}). Save it as UTF-8."
            ) from None
        text = data.decode(fallback, "replace")
    if "\0" in text:
        raise AocError(f"{name} is a binary file, or UTF-32. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, *, fallback: str | None = None) -> str:
    return decode(read_bytes(path), shown(path), fallback=fallback)


def as_input(data: bytes, name: str) -> str:
    """The text that `parse` gets, unless it plainly is no puzzle input."""
    text = decode(data, name).rstrip("\n")
    if not text.strip():
        raise AocError(f"{name} is empty. Save the puzzle's input there, or delete the file.")
    start = text[:300].lstrip()
    is_page = start.lower().startswith(("<!doctype html", "<html")) and "Advent of Code" in text
    if is_page or start.startswith(SITE_COMPLAINTS):
        what = "a web page" if is_page else f'the site\'s message "{start.splitlines()[0]}"'
        raise AocError(
            f"{name} holds {what}, not an input.\n"
            "Delete it, then log in and save the input again, or put AOC_SESSION in .env."
        )
    return text


def read_input(path: Path, *, pipes: bool = False) -> str:
    return as_input(read_bytes(path, pipes=pipes), shown(path))


def read_standard_input() -> str:
    return as_input(sys.stdin.buffer.read(LARGEST_FILE + 1), "Standard input")


def fingerprint(text: str) -> str:
    """The name under which an input's answers and guesses are kept."""
    import hashlib

    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]
