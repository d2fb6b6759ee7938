"""Looks into a module without `getattr`, which would wake a lazy one."""

from __future__ import annotations

from typing import Any


def namespace_of(value: object) -> dict[str, Any] | None:
    """Return the own attributes of a module or of any other object, if it has a dict of them."""
    try:
        namespace = object.__getattribute__(value, "__dict__")
    except Exception:  # a proxy may raise anything
        return None
    return namespace if type(namespace) is dict else None


def file_of(module: object) -> str | None:
    """Return a module's file, if it has one."""
    namespace = namespace_of(module) or {}
    file = namespace.get("__file__")
    return file if isinstance(file, str) else None
