"""Reads an adopted file's syntax tree, and imports nothing. It starts in `outline`."""


class Unrunnable(Exception):
    """The file may not be run, or not without guessing."""

    def __init__(self, reason: str, key: str = "") -> None:
        super().__init__(reason)
        self.key = key  # of aoc.toml, if one would settle it
