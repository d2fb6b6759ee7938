"""The kinds of program that a solution can be."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Optional, TypedDict, Union

INPUT_MARK, PART_MARK = "\0input", "\0part"
Pick = Union[str, int]  # an item of `printed` in aoc.toml
PlannedCalls = dict[str, tuple[int, str, str]]  # how we would call a part: line, function, argument


class Module(NamedTuple):
    """A native solution, which defines `parse` and the parts itself."""


class Outline(TypedDict):
    """What an adopted file's text shows. A key that is a part's number is a string, as in JSON."""

    path: str
    checksum: int
    folder: str  # to run it in
    parts: list[int]  # that it may answer
    named: Optional[int]  # the part that its name gives
    driven: bool  # it calls its parts itself, or prints, and so is run as __main__
    functions: dict[str, int]  # the functions and methods to watch, with their parts
    planned_calls: PlannedCalls
    together: bool  # that call gives all the answers
    borrowed: dict[str, str]  # the parts that are to get another part's arguments
    argument: Optional[str]  # what our calls start from
    argv: bool  # it takes its input's path from the command line
    stands_for: Optional[str]  # the one data file that it names
    reads_nothing: bool
    names_input: bool
    logs: bool  # in place of printing
    offers: bool  # VARIANTS or generate
    example_lines: list[int]
    check_lines: list[int]  # self-tests
    shown_calls: list[list[int]]  # line and part, where the value is shown as it is
    last_calls: list[list[int]]  # the same, where the part has no other call
    last_prints: list[list[int]]  # and where it has no other print


class Adopted(NamedTuple):
    """Python files that are run as their author does, and observed."""

    files: list[Outline]
    inputs: list[str]  # each part's own file
    picks: Sequence[Pick] = ()

    def file_for(self, part: int) -> Outline:
        return next((file for file in self.files if part in file["parts"]), self.files[0])


class Command(NamedTuple):
    """Any program that prints its answers. Its words, `cwd` and `env` may hold the marks."""

    words: list[str]
    cwd: str = "."
    env: Mapping[str, str] = {}
    parts: Sequence[int] = ()
    inputs: Sequence[str] = ()
    picks: Sequence[Pick] = ()

    def holds(self, mark: str) -> bool:
        return any(mark in text for text in (*self.words, self.cwd, *self.env.values()))


class Building(NamedTuple):
    words: list[str]
    cwd: str = "."
    env: Mapping[str, str] = {}


Program = Union[Module, Adopted, Command, Building]
PROGRAMS = {kind.__name__: kind for kind in (Module, Adopted, Command, Building)}
