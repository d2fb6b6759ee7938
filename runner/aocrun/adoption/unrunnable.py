"""Says why an adopted file is left out, and what would let it run."""

from pathlib import Path
from typing import Literal

from aocrun.core.model import Entry, LeftOut, Puzzle
from aocrun.files.text import shown

RemedyKey = Literal["argument", "allow_submit", "solution", "command"]
REMEDIES: dict[RemedyKey, str] = {
    "argument": 'argument = "text", "lines", "file" or "path"',
    "allow_submit": "allow_submit = true",
    "solution": 'solution = "its path"',
    "command": 'command = "how you run it"',
}


class Unrunnable(Exception):
    """The file may not be run, or not without guessing."""

    def __init__(self, reason: str, key: RemedyKey | None = None, edit: str = "") -> None:
        super().__init__(reason)
        self.key = key  # of aoc.toml, if one would settle it
        self.edit = edit  # to the file, where that is likelier to help than the key
        self.is_unfinished = False  # nothing in the file gives an answer yet

    def left_out(self, entry: Entry, path: Path, *, is_placed: bool) -> LeftOut:
        """Return the entry as left out, because of its file at `path`.

        A line in aoc.toml helps only if aoc.toml places the file.
        """
        setting = REMEDIES[self.key] if self.key else None
        remedy = f"set {setting}" if setting else None
        explanation = f"{shown(path)} is left out: {self}."
        invitation = ""
        lead = "To run it"
        if self.edit:
            remedy = f"{self.edit}, or if another program prints its answers, {remedy}"
            explanation += f"\nTo run it, {self.edit}."
            lead = "If another program prints its answers"
        if setting and is_placed:
            explanation += f"\n{lead}, put {setting} under [puzzle.{entry.id}] in aoc.toml."
            if self.key == "command":
                invitation = ask_init(entry.puzzle)
        return LeftOut(entry, str(self), remedy, explanation, invitation)

    def left_out_for_no_command(self, entry: Entry, path: Path) -> LeftOut:
        """Return the entry as left out, where only `command = false` keeps its layout's from it."""
        remedy = "remove `command = false`"
        explanation = (
            f"{shown(path)} is left out: {self}.\n"
            f"To run it like the other days, {remedy} under [puzzle.{entry.id}] in aoc.toml."
        )
        return LeftOut(entry, str(self), remedy, explanation)


def ask_init(puzzle: Puzzle) -> str:
    """Return the sentence that sends the owner to `aoc init`, to say how the puzzle is run."""
    return f"To tell aoc how you run it yourself, start `aoc init` and reply `{puzzle.words}`."
