"""Recognises the encoding in which PowerShell's `>` saves a file."""


def is_utf16(data: bytes) -> bool:
    """Tell whether the bytes begin with either byte order mark of UTF-16."""
    return data.startswith((b"\xff\xfe", b"\xfe\xff"))
