"""Turns the values of shared options into what the commands work with."""

import sys
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Input, Limits
from aocrun.core.units import parse_size
from aocrun.files.formats import parse_toml
from aocrun.files.text import LARGEST_FILE
from aocrun.puzzles.catalog import Selection
from aocrun.workspace.inputs import as_input, read_input
from aocrun.workspace.root import Workspace, find_workspace


def limits_of(workspace: Workspace, timeout: float | None, memory: str | None) -> Limits:
    """Return the limits that were given, with those of aoc.toml for the rest."""
    return given_limits(timeout, memory).over(workspace.settings.limits)


def given_limits(timeout: float | None, memory: str | None) -> Limits:
    """Return the limits of --timeout and --memory."""
    if timeout is not None and not 0 < timeout < 1e9:
        raise AocError(f"--timeout must be a number of seconds above 0, such as 60, not {timeout}.")
    if memory is None:
        return Limits(timeout)
    return Limits(timeout, parse_size(memory, "--memory"))


def given_input(name: str | None, selection: Selection) -> Input | None:
    """Read the input that --input names, if it was given."""
    if name is None:
        return None
    if len(selection.solutions) > 1:
        raise AocError("--input is for one puzzle. Name it, as in `2022 18 --input FILE`.")
    from aocrun.puzzles.input_files import keep_copy_private, keep_source_private

    if name == "-":
        data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        text = as_input(data, "Standard input")
        for solution in selection.solutions:
            keep_source_private(find_workspace(), solution.entry, data, text)
        return Input("file", text)

    text = read_input(Path(name), pipes=True)
    for solution in selection.solutions:
        keep_copy_private(find_workspace(), solution.entry, Path(name), text)
    return Input("file", text)


def given_params(texts: list[str] | None) -> dict[str, Any]:
    """Return the values of every --param, by name."""
    return dict(read_param(text) for text in texts or ())


def read_param(text: str) -> tuple[str, Any]:
    """Part KEY=VALUE. The value is read as TOML where it can be, and else stays text."""
    key, equals, value = text.partition("=")
    if not equals or not key.isidentifier():
        raise AocError(f"--param takes KEY=VALUE, as in --param steps=6, not {text!r}.")
    try:
        return key, parse_toml(f"value = {value}")["value"]
    except ValueError:
        return key, value
