"""The kinds of program that a solution can be."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Optional, TypedDict, Union

from aocrun.common.file_tests import NamedTests

# These stand for the input's path and the part's number, which only a job can fill in.
INPUT_MARK = "\0input"
PART_MARK = "\0part"

PART_BY_NAME = {"part1": 1, "part2": 2, "part3": 3}  # in a module

NOT_IN_ITS_CODE = (
    "It reads no input, and this run's is not in its code. "
    "Have it read the input's file, or standard input."
)
OVERWRITTEN = (
    "Line {line} overwrites the input with data that is written in the code. "
    "If that is an example, take it out."
)

Pick = Union[str, int]  # an item of `printed` in aoc.toml
PlannedCalls = dict[str, tuple[int, str, str]]  # how we would call a part: line, function, argument


def picks_for_part(picks: Sequence[Pick], part: int) -> list[Pick]:
    """Return the picks by which a run for that part is read. With none, it is read as usual."""
    if dict(enumerate(picks, 1)).get(part) is True:
        return []
    return [0 if pick is True else pick for pick in picks]


def parts_read_alike(picks: Sequence[Pick], part: int, others: Sequence[int]) -> list[int]:
    """Return those of the other parts that a run for this one can answer, given the picks."""
    own_picks = picks_for_part(picks, part)
    return [other for other in others if picks_for_part(picks, other) == own_picks]


class Module(NamedTuple):
    """Stands for a native solution, which defines `parse` and the parts itself."""

    tests: Optional[NamedTests] = None  # the file, even an adopted one, is imported for these alone


class Calling(TypedDict):
    """Says how an adopted file's parts get called. A part's number as a key is a string."""

    runs_as_main: bool  # it calls its parts itself, or prints its answers
    functions: dict[str, int]  # the functions and methods to watch, with their parts
    planned_calls: PlannedCalls
    together: bool  # one planned call gives all the answers
    borrowed: dict[str, str]  # the parts that are to get another part's arguments
    rivalled: list[int]  # those of them that the file may yet call, or answer by other code
    unused: list[int]  # the parts that it never calls, which we do unless it prints their answer
    passed_over: list[int]  # parts with a real function that may not run, and no clear stand-in
    argument: Optional[str]  # what the planned calls start from, such as "text" or "lines"
    argument_is_stated: bool  # the puzzle's own table names that kind, so it is no guess


class InputUse(TypedDict):
    """Says how an adopted file gets its input."""

    from_argv: bool  # it takes the input's path from the command line
    may_need_no_argv: bool  # it has another way to its input too
    only_file: Optional[str]  # the one data file that it names, which stands for the input
    is_shared: bool  # that file is one for all days, into which each day's input is pasted
    reads_nothing: bool
    imported_data: str  # if so, the code of the variables that it takes from its helpers
    overwritten_at: Optional[int]  # the line that drops the input, for data in its code
    is_named: bool  # its code holds the name of the input's file
    is_named_by_aoc: bool  # that file has aoc's own name, which the code cannot be meant to know
    takes_any_file: bool  # it is a copy of another's, whose data files were left behind
    date: list[int]  # its puzzle's year and day; empty if that has no site


class Check(TypedDict):
    """Describes a statement with which an adopted file tests itself."""

    line: int
    column: int
    part: int  # that it is about; 0 if nothing shows that
    is_awaited: bool  # a run may still get to it after its first answer
    is_on_example: bool  # so it holds whatever the input is
    shares_line: bool  # with a statement that is no test


class TriedValue(TypedDict):
    """Describes a place where a file compares or prints what a part returned."""

    span: list[int]  # the line and the column of its start, and of its end
    # "print"; the side of a comparison that has the value, "left" or "right"; "helper" for a call
    # of another file's helper; or "handed" for its argument that has the value
    kind: str
    calls: list[int]  # the lines of those that lead there
    parts: list[int]  # that may have returned it
    is_closed: bool  # the input cannot reach it; else it counts only until that is read


class LineRoles(TypedDict):
    """Says what certain lines of an adopted file are for. A pair is a line and its part."""

    examples: list[int]  # they work on an example
    checks: list[Check]
    tried_values: list[TriedValue]
    expectations: list[list[int]]  # line and column of what it asserts of the real input alone
    shown_calls: list[list[int]]  # a part's value is shown as it is
    kept_calls: list[list[int]]  # a part's value is only kept, handed on or dropped
    last_calls: list[list[int]]  # the part has no other call
    last_prints: list[list[int]]  # the part has no other print
    pass_prints: list[int]  # they only say that a test has passed
    time_prints: list[int]  # they print nothing but what the clock gave
    timed_prints: list[int]  # the last value that they print is from the clock
    literals: dict[str, str]  # by line, the fixed text that its call is given, such as a print's


class Outline(TypedDict):
    """Holds what an adopted file's text shows. It travels to the worker as JSON."""

    path: str
    checksum: int
    folder: str  # to run it in
    parts: list[int]  # that it may answer
    named_part: Optional[int]  # the one part that its name, or aoc.toml, gives it
    parts_have_own_files: bool  # by its layout, even if the later ones are not written yet
    logs_answers: bool  # in place of printing them
    offers_extras: bool  # it defines VARIANTS or generate
    calling: Calling
    input: InputUse
    lines: LineRoles


class ListedLine(TypedDict):
    """Describes a printed line that `aoc run --pick` offers."""

    number: int
    text: str
    read_as: str  # the answer that it would give, or a few words in its place
    pick: Pick  # how `printed` would name it


class TestsOnly(TypedDict):
    """Says how a module is run for the tests of its main block alone."""

    left_out: list[list[int]]  # statements, by line and column
    later_names: list[str]  # the functions of the parts whose tests are not wanted


class Adopted(NamedTuple):
    """Describes Python files that are run as their author runs them, and observed."""

    files: list[Outline]
    inputs: list[str]  # each part's own file
    picks: Sequence[Pick] = ()
    env: Mapping[str, str] = {}  # from aoc.toml; it may hold the input's mark
    test_seconds: float = 0  # to get to each of its own tests, if more than a moment
    tests_only: Optional[TestsOnly] = None
    in_turn: bool = False  # our call of a part comes after the earlier parts, on the same data
    is_plain: bool = False  # it is run only to see what `python FILE` prints
    other_parts: Sequence[str] = ()  # the functions whose time is none of a plain run's part

    def file_for(self, part: int) -> Outline:
        """Return the file that may answer the part, or else the first."""
        for file in self.files:
            if part in file["parts"]:
                return file
        return self.files[0]


class Command(NamedTuple):
    """Describes any program that prints its answers."""

    words: list[str]
    cwd: str = "."
    env: Mapping[str, str] = {}
    parts: Sequence[int] = ()
    inputs: Sequence[str] = ()
    picks: Sequence[Pick] = ()
    words_by_part: Mapping[str, list[str]] = {}  # where they differ; `words` are then the first's
    sources: Mapping[str, str] = {}  # each part's file of code
    objects: Sequence[str] = ()  # the object files that its `build` names, from `cwd`
    has_build: bool = False
    parts_have_own_files: bool = False  # by its layout, even if a later one is still to be written

    def for_part(self, part: int) -> "Command":
        """Return the command with the words that run this part."""
        return self._replace(words=self.words_by_part.get(str(part), self.words))

    def runs_parts_apart(self) -> bool:
        """Say whether each part has a run of its own."""
        return bool(self.words_by_part) or self.holds(PART_MARK)

    def holds(self, mark: str) -> bool:
        """Say whether the mark is in its words, its `cwd` or its `env`."""
        return any(mark in text for text in (*self.words, self.cwd, *self.env.values()))


class Building(NamedTuple):
    """Describes the command that builds a program. It gives no answer."""

    words: list[str]
    cwd: str = "."
    env: Mapping[str, str] = {}


Program = Union[Module, Adopted, Command, Building]
PROGRAMS = {kind.__name__: kind for kind in (Module, Adopted, Command, Building)}  # by name
