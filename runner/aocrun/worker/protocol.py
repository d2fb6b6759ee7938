"""What the runner and a worker say to each other, as lines of JSON.

Annotations are not postponed here: these classes would compile each one at every start.
"""

import json
from collections.abc import Sequence
from typing import Any, Callable, Literal, NamedTuple, Optional, TypedDict, Union

PARTS = (1, 2, 3)
REPLY_MARK = b"\x1e"  # any other line from a worker is part of a stack dump
INPUT_MARK, PART_MARK = "\0input", "\0part"
# Made once, and used directly: each object that a forked job touches costs it a page of memory.
ENCODER, DECODER = json.JSONEncoder(default=str, check_circular=False), json.JSONDecoder()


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
    calls: dict[str, tuple[int, str, str]]  # how we would call a part: line, function, arguments
    together: bool  # that call gives all the answers
    borrowed: dict[str, str]  # the parts that are to get another part's arguments
    argument: Optional[str]  # what our calls start from
    argv: bool  # it takes its input's path from the command line
    stands_for: Optional[str]  # the one data file that it names
    reads_nothing: bool
    reads_only_examples: bool
    logs: bool  # in place of printing
    offers: bool  # VARIANTS or generate
    example_lines: list[int]
    check_lines: list[int]  # self-tests
    plain_calls: list[list[int]]  # line and part, where the value is shown as it is
    last_calls: list[list[int]]  # the same, where the part has no other call
    last_prints: list[list[int]]  # and where it has no other print


class Adopted(NamedTuple):
    """Python files that are run as their author does, and observed."""

    files: list[Outline]
    inputs: list[str]  # each part's own file

    def file_for(self, part: int) -> Outline:
        return next((file for file in self.files if part in file["parts"]), self.files[0])


class Command(NamedTuple):
    """Any program that prints its answers."""

    words: list[str]  # they may hold INPUT_MARK and PART_MARK
    parts: list[int]
    inputs: list[str]


class Building(NamedTuple):
    words: list[str]


Program = Union[Module, Adopted, Command, Building]
PROGRAMS = {kind.__name__: kind for kind in (Module, Adopted, Command, Building)}
# What a part's seconds are: its function's, a whole script's or process's, or as it printed them.
Timing = Literal["function", "script", "process", "reported"]


class Request(NamedTuple):
    program: Program
    path: str
    root: str
    import_folders: list[str]
    day: Optional[list[int]]  # the year and the day, for advent-of-code-data
    part: int  # 0 only loads the module
    variant: Optional[str]
    text: str
    params: dict[str, Any]
    draws: list[tuple[str, int]]
    profile: bool
    seconds: Optional[float]
    memory: int
    debug: bool
    repl: bool = False
    traced: bool = False  # it tells of each file that it reads or writes
    stop_at_start: bool = False  # in the debugger
    also: Sequence[int] = ()  # further parts, if the same run gives them
    known: Sequence[tuple[int, str]] = ()  # answers, to tell which printed value is which part's
    revision: Sequence[str] = ()  # the repository, and the copy of it that helpers must come from
    terminal: Sequence[int] = ()  # the columns and lines of the screen that its prints reach

    def encode(self) -> bytes:
        program = (type(self.program).__name__, self.program)
        return ENCODER.encode([program, *self[1:]]).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Request":
        (kind, fields), *rest = DECODER.raw_decode(line.decode())[0]
        return cls(PROGRAMS[kind](*fields), *rest)


class Step(NamedTuple):
    """One import at the top of a solution, or one setting that is made before an import."""

    action: Literal["import", "set", "default", "backend"]
    target: str  # a module or an environment variable
    value: str  # for an import, the name that is taken from the module, if any


# cold: each job imports its own libraries, and nothing loads beside it.
# exact: warm, and each job first copies all of their memory, which no part is then charged for.
Warmth = Literal["cold", "warm", "exact"]


class Preload(NamedTuple):
    """The first message to every worker. Requests follow once it has replied `loaded`."""

    root: str
    steps: tuple[Step, ...]
    adopted: bool  # so it needs the code that observes an adopted file
    traced: bool
    warmth: Warmth
    eager: bool  # it forks for the next job as soon as one has begun

    def encode(self) -> bytes:
        return json.dumps(self).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Preload":
        root, steps, *rest = json.loads(line)
        return cls(root, tuple(Step(*step) for step in steps), *rest)


class Loaded(TypedDict, total=False):
    forks: bool  # for each job; else it runs only one
    asked: list[str]  # every top-level module that the libraries looked for
    plain: dict[str, list[str]]  # by module, the names that `from` takes without loading more
    watched: list[tuple[int, list[str]]]  # paths, and the time after which a change makes it stale
    stamps: dict[str, str]  # if traced, of the files that it read which are not installed
    memory: int


class Offered(TypedDict):
    variants: list[tuple[int, list[str]]]
    generates: bool


class Profiled(TypedDict):
    functions: list[tuple[Any, ...]]
    lines: list[tuple[Any, ...]]
    calls: list[tuple[Any, ...]]
    stats: str  # the file that pstats reads, in base 64


class Done(TypedDict, total=False):
    answer: Optional[tuple[str, Any, Optional[str]]]  # its text, its kind, and a list as a picture
    load_seconds: float
    parse_seconds: float
    seconds: float
    timing: Timing
    printed: bool  # the answer was read from what was printed
    quiet: bool  # all that was printed came outside the timed call
    warnings: list[str]
    error: str
    raised: Optional[str]  # the type of the solution's exception, if `error` is one
    peak_memory: Optional[int]
    profile: Profiled
    generated: list[str]


class Replies(TypedDict, total=False):
    """Each is sent as soon as it is known, in case the job dies before the next."""

    loading: int  # the step that it is at
    loaded: Loaded
    pid: int
    temporary: str  # a folder to remove if the job is stopped
    touched: tuple[str, Optional[str]]  # a file, with its stamp or else None if it is written
    offer: Offered
    parsed: bool
    parts: list[tuple[int, Optional[Done]]]  # that this one run answers; None is still to come
    done: Done
    spent: bool  # from a worker that runs only one job
    exit: int  # with `peak`, from the server, once the job's process is gone
    peak: int


Send = Callable[[Replies], None]
