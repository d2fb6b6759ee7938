"""Reads aoc.toml."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.errors import AocError
from aocrun.model import Limits
from aocrun.units import parse_size
from aocrun.workspace.formats import check_keys, check_type, read_toml
from aocrun.workspace.text import shown

LAYOUT_KEYS = ("layout", "puzzle")
KEYS = ("format", "python", "template", "timeout", "memory", *LAYOUT_KEYS)


class Settings(NamedTuple):
    python: str | None = None
    template: str | None = None
    limits: Limits = Limits()
    adopted: Mapping[str, Any] = {}  # read by `layout`, which a native workspace never imports


def read_settings(path: Path) -> Settings:
    table, place = read_toml(path), shown(path)
    check_keys(table, KEYS, place)
    seconds = check_type(table, "timeout", (int, float), place)
    if seconds is not None and not 0 < seconds < 1e9:
        raise AocError(f"{place}: `timeout` must be a number of seconds above 0, such as 60.")
    memory = check_type(table, "memory", (str,), place)
    return Settings(
        check_type(table, "python", (str,), place),
        check_type(table, "template", (str,), place),
        Limits(seconds, None if memory is None else parse_size(memory, f"{place}: `memory`")),
        {key: table[key] for key in LAYOUT_KEYS if key in table},
    )
