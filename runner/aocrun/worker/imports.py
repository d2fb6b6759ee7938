"""Keeps a helper named like a standard module, such as token.py, out of our own late imports."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

PATH_AT_START = list(sys.path)


@contextmanager
def without_users_folders() -> Iterator[None]:
    users, sys.path = sys.path, list(PATH_AT_START)
    try:
        yield
    finally:
        sys.path = users
