"""Recognises the encoding in which PowerShell's `>` saves a file."""

from __future__ import annotations


def is_utf16(data: bytes) -> bool:
    """Tell whether the bytes begin with either byte order mark of UTF-16."""
    return data.startswith((b"\xff\xfe", b"\xfe\xff"))


def compilable(source: bytes) -> bytes | str:
    """Return a source file as Python can compile it. Python reads any other encoding by itself."""
    return source.decode("utf-16") if is_utf16(source) else source
