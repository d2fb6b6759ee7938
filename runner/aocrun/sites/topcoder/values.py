"""Give literals the types that a signature declares, and write them back."""

from typing import Any

from aocrun.model import Expected


def convert(value: Any, annotation: str) -> Expected | None:
    """The value as that type, or None if it is of another."""
    if annotation.startswith("list["):
        if not isinstance(value, list):
            return None
        items = [convert(item, annotation[len("list[") : -1]) for item in value]
        return None if None in items else items
    if annotation == "float" and isinstance(value, int):
        return float(value) if value.bit_length() < 1024 else None
    return value if type(value).__name__ == annotation else None


def write(value: Expected) -> str:
    """One line that `read_arguments` reads as this value."""
    if isinstance(value, list):
        return "{" + ", ".join(map(write, value)) + "}"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return repr(value)
