"""Turns the files that users bring into text."""

import os
import stat
from collections.abc import Callable
from pathlib import Path

from aocrun.common.utf16 import is_utf16
from aocrun.core.errors import AocError
from aocrun.files.secrets import is_secret_file, secrets_in

LARGEST_FILE = 64 * 2**20
SPACED_PATHS: set[str] = set()  # that were shown, so that no message is wrapped inside one


def shown(path: Path) -> str:
    """Return the path as a message names it."""
    name = as_typed(path)
    if " " in name:
        SPACED_PATHS.add(name)
    return name


def as_typed(path: Path) -> str:
    """Return the path as the user would type it here. All Windows shells take a slash."""
    try:
        here = os.path.join(os.getcwd(), "")
    except OSError:
        return str(path)
    # By its text: this is asked for every file of an archive, and pathlib's way is slow.
    name = os.path.join(path, "")
    if not os.path.normcase(name).startswith(os.path.normcase(here)):
        return str(path)
    return name[len(here) : -1].replace(os.sep, "/") or "."


def as_stored(name: str, exists: Callable[[str], bool]) -> str:
    """Return the spelling of the name that exists, or else the name as it is.

    An accented letter is one character or two: a Mac stores two where a keyboard types one.
    """
    if name.isascii():
        return name
    from unicodedata import normalize

    for spelling in (name, normalize("NFC", name), normalize("NFD", name)):
        if exists(spelling):
            return spelling
    return name


def read_bytes(path: Path, *, pipes: bool = False) -> bytes:
    """Read a regular file, or with `pipes` anything that is no folder, up to the size limit."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise AocError(f"{shown(path)} is a folder. Give a text file.")
        if not pipes and not stat.S_ISREG(status.st_mode):
            raise AocError(f"{shown(path)} is not a regular file. Put a text file there.")
        if status.st_size > LARGEST_FILE:
            raise too_large(shown(path))
        with path.open("rb") as file:
            if status.st_size:
                return file.read()
            return file.read(LARGEST_FILE + 1)  # a pipe has no size, and may never end
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise AocError(f"Cannot read {shown(path)}: {cause}. Check the path.") from None


def too_large(name: str) -> AocError:
    return AocError(f"{name} is larger than 64 MB, the limit. Check that it is the right file.")


def decode(data: bytes, name: str, errors: str = "strict") -> str:
    """Decode UTF-8, or UTF-16 by its mark. `name` is for the error messages."""
    if len(data) > LARGEST_FILE:
        raise too_large(name)
    encoding = "utf-16" if is_utf16(data) else "utf-8"
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AocError(
            f"{name} is binary or not UTF-8 text (see line {line}). Save it as UTF-8."
        ) from None
    return plain_lines(text, name)


def plain_lines(text: str, name: str) -> str:
    """Drop a byte order mark, and make every line end a line feed."""
    if "\0" in text:
        raise AocError(
            f"{name} is a binary file, UTF-32, or UTF-16 with no mark. Save it as UTF-8."
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), shown(path))


def read_to_show(path: Path) -> str:
    """Read a file that a setting names, and whose text will be shown or copied: never a token."""
    if is_secret_file(path):
        raise holds_token(shown(path))
    text = read_text(path)
    if secrets_in(text):
        raise holds_token(shown(path))
    return text


def holds_token(name: str) -> AocError:
    return AocError(f"Refused to use {name}: it holds a login token. Name another file.")


def skim_text(path: Path) -> str:
    """Read code or a .env, where a stray byte in a comment must not hide the rest."""
    return decode(read_bytes(path), shown(path), "replace")


def fingerprint(text: str) -> str:
    """Return the name under which an input's answers and guesses are kept."""
    import hashlib

    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]
