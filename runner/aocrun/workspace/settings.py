"""Reads the settings in aoc.toml."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, TypeVar

from aocrun.core.errors import AocError
from aocrun.core.model import Limits
from aocrun.core.units import parse_size
from aocrun.files.formats import check_keys, check_type, contents_of_toml
from aocrun.files.text import read_text, shown

LAYOUT_KEYS = ("layout", "puzzle")

KEYS = ("format", "python", "template", "inputs", "timeout", "memory", "warm", *LAYOUT_KEYS)

Tables = Mapping[str, Any]
Derived = TypeVar("Derived")


class Settings(NamedTuple):
    python: str | None = None
    template: str | None = None
    limits: Limits = Limits()
    adopted: Mapping[str, Any] = {}  # read by `adoption`, which a native workspace never imports
    inputs: str = "inputs"
    warm: bool = True


def read_settings(path: Path) -> Settings:
    return parse_settings(read_text(path) if path.exists() else "", path)


@lru_cache(maxsize=1)
def parse_settings(text: str, path: Path) -> Settings:
    """Return the settings in this text of aoc.toml. They are shared: change none.

    A command reads the file many times, and one with a table for each puzzle is slow to parse.
    """
    table = contents_of_toml(text, path)
    place = shown(path)
    check_keys(table, KEYS, place)
    return Settings(
        limits=read_limits(table, place),
        python=check_type(table, "python", (str,), place),
        template=check_type(table, "template", (str,), place),
        adopted={key: table[key] for key in LAYOUT_KEYS if key in table},
        inputs=read_inputs_folder(table, place),
        warm=check_type(table, "warm", (bool,), place) is not False,
    )


def once_for_tables(derive: Callable[[Tables], Derived]) -> Callable[[Tables], Derived]:
    """Have the function keep its result for as long as it is given the very same tables."""
    last: list[tuple[Tables, Derived]] = []

    def derived(tables: Tables) -> Derived:
        if not last or last[0][0] is not tables:
            last[:] = [(tables, derive(tables))]
        return last[0][1]

    return derived


def read_limits(table: dict[str, Any], place: str) -> Limits:
    seconds = check_type(table, "timeout", (int, float), place)
    if seconds is not None and not 0 < seconds < 1e9:
        raise AocError(f"{place}: `timeout` must be a number of seconds above 0, such as 60.")
    memory = check_type(table, "memory", (str,), place)
    if memory is None:
        return Limits(seconds)
    return Limits(seconds, parse_size(memory, f"{place}: `memory`"))


def read_inputs_folder(table: dict[str, Any], place: str) -> str:
    name = check_type(table, "inputs", (str,), place)
    if name is None:
        return "inputs"
    path = PureWindowsPath(name.strip())  # it knows both kinds of slash, and drives
    is_outside = path.anchor or ".." in path.parts or name.startswith("~")
    if is_outside or not path.parts or not name.isprintable():
        raise AocError(
            f'{place}: `inputs` must be a folder inside the workspace, such as "private/inputs", '
            f"not {name!r}.\nFor one elsewhere, make `inputs` a link to it."
        )
    return path.as_posix()
