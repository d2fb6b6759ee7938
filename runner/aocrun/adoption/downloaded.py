"""Makes solutions of someone else's Python file, which comes with no input and no aoc.toml.

The file and the helpers that it imports are copied, and only the copy is run. Nothing says how its
author runs it, so each of these is offered, and the caller lets the examples decide:

1. It is run as any adopted file is. Any data file that it opens gives the job's text, and one that
   is named like an example holds an example.
2. A file that is named like an example gives the job's text too: it was left switched to that.
3. The text has no final newline, as when it was pasted.
4. We call its functions, with a path, the text or its lines.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.layouts.rules import Rule
from aocrun.adoption.trees.file_names import files_named
from aocrun.adoption.trees.outline import read_outline
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.names import EXAMPLE, NO_INPUT
from aocrun.common.programs import Adopted
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, Puzzle, Solution
from aocrun.files.git import repository_of
from aocrun.files.storage import write_file
from aocrun.files.text import decode, read_bytes, shown
from aocrun.workspace.discovery import tree_of

FOLDERS_ABOVE = 3  # in which helpers are looked for, outside a repository
STAND_IN = "?"  # for the author's own input, so that every job's text is another


class Way(NamedTuple):
    """Describes one way in which the file may be meant to run."""

    argument: str | None = None  # as in aoc.toml
    example_is_input: bool = False
    final_newline: str = "\n"


WAYS = (
    Way(),
    Way(example_is_input=True),
    Way(final_newline=""),
    Way(example_is_input=True, final_newline=""),
    Way(argument="path"),
    Way(argument="text"),
    Way(argument="lines"),
)


class Download:
    """Holds the file, and copies it into `scratch` once for each way that is tried."""

    def __init__(self, path: Path, puzzle: Puzzle, example: str, scratch: Path) -> None:
        self.path = path.resolve()
        self.puzzle = puzzle
        self.example = example
        self.scratch = scratch
        nearby_top = self.path.parents[: FOLDERS_ABOVE + 1][-1]
        self.root = repository_of(self.path.parent) or nearby_top

        source = decode(read_bytes(self.path), shown(self.path), "replace")
        self.data_files = files_named(source, puzzle.event, puzzle.number)
        self.refuse_if_unfit(source)
        code_files = map(Path, Reach(source, self.path, self.root).files_added)
        self.code_files = [file for file in code_files if file.is_relative_to(self.root)]

    def refuse_if_unfit(self, source: str) -> None:
        """Raise an error if no way could run the file, or none may."""
        entry = Entry(self.puzzle, self.path, self.root, self.scratch / "input.txt", adopted=True)
        try:
            read_outline(entry, self.place_of(entry, "script"), list(self.puzzle.parts))
        except Unrunnable as error:
            way_out = "Take another solution."
            if error.key == "allow_submit":
                way_out = "Remove that from the file, or take another solution."
            raise AocError(f"{shown(self.path)} cannot be run: {error}.\n{way_out}") from None
        if not source.strip():
            raise AocError(f"{shown(self.path)} is empty.")
        if tree_of(source) is None and source.lstrip().startswith("<"):
            raise AocError(f"{shown(self.path)} is a web page. Download the raw file instead.")

    def place_of(self, entry: Entry, argument: str | None) -> Place:
        path = entry.path.relative_to(entry.root).as_posix()
        return Place(self.puzzle, [path], own_rule=Rule(argument=argument))

    def solutions(self, part: int) -> Iterator[Solution]:
        """Yield the file in each way, first for all parts and then as the one part's own."""
        for number, way in enumerate(WAYS):
            if way.example_is_input and not any(map(EXAMPLE.search, self.data_files)):
                continue
            entry = self.copy_to(self.scratch / f"{part}-{number}")
            for parts in (list(self.puzzle.parts), [part]):
                try:
                    yield self.solution(entry, way, parts)
                except Unrunnable:  # its functions cannot be called in this way
                    continue

    def copy_to(self, folder: Path) -> Entry:
        """Copy the code, under the same folders' names, since helpers read the day from those."""
        root = folder / self.root.name
        for file in self.code_files:
            write_file(root / file.relative_to(self.root), read_bytes(file))
        path = root / self.path.relative_to(self.root)
        return Entry(self.puzzle, path, root, root / ".input", adopted=True)

    def solution(self, entry: Entry, way: Way, parts: list[int]) -> Solution:
        outline = read_outline(entry, self.place_of(entry, way.argument), parts)
        outline["input"]["takes_any_file"] = True
        if len(parts) == 1:
            outline["named_part"] = parts[0]
        if way.example_is_input:
            outline["lines"]["examples"] = []

        input_path = self.write_data_files(entry, Path(outline["folder"]), way)
        program = Adopted([outline], inputs=[str(input_path)] * len(PARTS))
        return Solution(entry, program, opens_own_input=outline["input"]["reads_nothing"])

    def write_data_files(self, entry: Entry, folder: Path, way: Way) -> Path:
        """Make the files that the code names, as it may ask if they exist. Return the input's."""
        input_path = entry.input_path
        for name in self.data_files:
            path = Path(os.path.normpath(folder / name))
            if not path.is_relative_to(entry.root) or NO_INPUT.search(path.name):
                continue
            if not path.suffix:  # it may be a folder, such as `inputs`
                continue
            is_example = bool(EXAMPLE.search(name))
            if is_example and way.example_is_input:
                input_path = path
            holds_example = is_example and not way.example_is_input
            write_file(path, self.example + way.final_newline if holds_example else "")
        write_file(input_path, STAND_IN + way.final_newline)
        return input_path
