"""What the runner and a worker say to each other, as lines of JSON.

The processes, where a fork is possible:

    aoc ── worker ── server ── job ── whatever the solution starts
           └─ with no library to load, it is the server itself

The server holds the libraries, and forks for each job. If they would not survive that, it runs one
job itself, and the worker clears up. With no fork at all, the worker loads them and runs one job.

The messages, in order:

    aoc       Preload                       once
    server    loading, ..., loaded          if it dies in between, that import has failed
    aoc       Request                       from here on, for each job
    job       pid                           its time limit begins
    job       offer, parsed, parts, ...     each as soon as it is known, in case the job dies
    job       sample, ...                   once it has run for a second
    aoc       an order, as a JSON string    BREAK_IN and then pdb's commands, or REPORT at a stop
    job       done                          or, if it is stopped or crashes, a dump of its stack
    job       kept                          with `done`, if its process takes the next request too
    server    exit, peak                    the job and all that it started are gone
    worker    spent                         only if it can take no further job

Prints come by a pipe of their own. Annotations are not postponed here: these classes would compile
each one at every start.
"""

import json
from collections.abc import Sequence
from typing import Any, Callable, Literal, NamedTuple, Optional, TypedDict

from aocrun.common.file_tests import Tested
from aocrun.common.programs import PROGRAMS, Adopted, ListedLine, Module, Program

PARTS = (1, 2, 3)
REPLY_MARK = b"\x1e"  # any other line from a worker is part of a stack dump
# The orders to a running job. They begin with a character that nobody types into pdb.
BREAK_IN = "\0break in"
REPORT = "\0report"
NO_MORE_JOBS = b"null"  # in place of a request, for a process that was kept
CLIENTS = ("aocd", "ecd")  # advent-of-code-data and everybody-codes-data


# What a part's seconds are: its function's, a whole script's or process's, or as it printed them.
Timing = Literal["function", "script", "process", "reported"]


Action = Literal[
    "solve",
    "bench",  # solve, with no samples taken
    "trial",  # solve, for `aoc stress`
    "profile",
    "probe",  # solve, with the probes of `aoc why` in its code
    "generate",  # inputs, for `aoc stress`
    "prompt",
    "step",  # solve, in the debugger from the part's first line
]


# Why a job failed. Code branches on this, and never on the words of a message.
Cause = Literal[
    "error",  # the solution raised, exited with an error or broke the contract, or cannot be run
    "answer_not_found",  # no printed line was taken for its answer; --pick would mend that
    "own_input",  # it read its real input from the file, while it was given another text
    "input_unread",  # a `command` answered without reading the job's input
    "input_compiled_in",  # it did so, and its binary holds the puzzle's own input
    "crash",  # its process died without a reply
    "timeout",
    "memory",  # the runner stopped it, at its own cap or at the machine's
    "interrupted",  # by Ctrl-C, or by q in the debugger
]


def is_sampled(action: Action, program: Program) -> bool:
    """Say whether such a job takes samples of itself, and hears orders."""
    return action in ("solve", "profile", "probe") and isinstance(program, (Module, Adopted))


def ctrl_c_opens_pdb(action: Action, program: Program) -> bool:
    """Say whether Ctrl-C breaks into such a job, where it runs on the user's terminal."""
    return action == "step" or is_sampled(action, program)


class Helpers(NamedTuple):
    """Says where a solution's own imports come from, beyond its folder and the root."""

    folders: list[str]
    revision: Sequence[str]  # the repository, and the copy of it that helpers must come from


class ForClients(NamedTuple):
    """Holds what the libraries in `CLIENTS` are told, in place of asking a site."""

    day: Optional[list[int]]  # the year and the day
    part_texts: Sequence[tuple[int, str]]  # where each part has a real input of its own


class OtherParts(NamedTuple):
    """Holds what is needed where one run of a script or a program answers several parts."""

    also: Sequence[int]  # further parts to report, if this run gives them
    known: Sequence[tuple[int, str]]  # answers, to tell which printed value is which part's
    may_be_absent: bool  # the file may have been rewritten for this part, which has its own input


class Conditions(NamedTuple):
    """Says how a job's process is set up and watched, whatever it runs."""

    memory: int  # its cap, in bytes
    debug: bool  # it has the user's terminal
    is_real: bool  # its text is a real input
    is_undone: bool  # its changes to files are put back
    keeps_outputs: bool  # the user has asked for this very run, and so for its pictures
    hidden_files: Sequence[str]  # outside the workspace, that it must not find
    files_from_text: Sequence[str]  # that its earlier parts have made from the same text
    traced: bool  # it tells of each file that it reads or writes
    strict: bool  # a verdict or a submission rests on it, so the file's own tests are waited for
    shared: bool  # it is kept for another job, if this one leaves it as it was
    sampling: Sequence[float]  # CPU seconds before the first sample, and between them; their share
    patience: float  # seconds for its threads and processes to end, once the answer has come
    terminal: Sequence[int]  # the columns and lines of the screen that its prints reach
    colours: bool  # its prints go straight to that screen, so they may have colours


class Request(NamedTuple):
    """Tells the worker of one job."""

    action: Action
    program: Program
    path: str
    root: str
    part: int  # 0 only loads the module
    variant: Optional[str]
    text: str
    input_paths: Sequence[str]  # where the puzzle's real inputs lie, whatever the text is
    params: dict[str, Any]
    draws: Sequence[tuple[str, int]]  # a seed and a size for each input to generate
    helpers: Helpers
    for_clients: ForClients
    other_parts: OtherParts
    conditions: Conditions

    def encode(self) -> bytes:
        """Return the request as a line of JSON, in which each named tuple is a list."""
        kind = type(self.program).__name__
        return json.dumps([kind, self], default=str).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Request":
        """Return the request that `encode` wrote, with its lists as named tuples again."""
        kind, fields = json.loads(line)
        flat = cls(*fields)
        return flat._replace(
            program=PROGRAMS[kind](*flat.program),
            helpers=Helpers(*flat.helpers),
            for_clients=ForClients(*flat.for_clients),
            other_parts=OtherParts(*flat.other_parts),
            conditions=Conditions(*flat.conditions),
        )


class Import(NamedTuple):
    """Names what one import asks for."""

    module: str
    name: str = ""  # that `from` takes from it, which may be a module too


# cold: each job imports its own libraries, and nothing loads beside it.
# exact: warm, and each job first copies all of their memory, which no part is then charged for.
Warmth = Literal["cold", "warm", "exact"]


class Preload(NamedTuple):
    """Tells a new worker what to load before its first job."""

    root: str
    imports: tuple[Import, ...]
    adopted: bool  # so it needs the code that observes an adopted file
    warmth: Warmth

    def encode(self) -> bytes:
        """Return it as a line of JSON."""
        return json.dumps(self).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> "Preload":
        """Return the preload that `encode` wrote."""
        flat = cls(*json.loads(line))
        return flat._replace(imports=tuple(Import(*fields) for fields in flat.imports))


class Loaded(TypedDict, total=False):
    """Says how loading the libraries went, and what would make the worker unfit for a job."""

    forks: bool  # for each job; else it runs only one
    looked_for: list[str]  # every top-level module that the libraries tried to import
    watched: list[tuple[int, list[str]]]  # paths, and the time after which a change makes it stale
    memory: int


class Defined(TypedDict):
    """Says what a module defines: its parts with their variants' names, and a generator."""

    variants: list[tuple[int, list[str]]]
    generates: bool


class Profiled(TypedDict):
    """Carries a profile. Each row has the fields of its type in `core/profiles.py`."""

    functions: list[tuple[Any, ...]]
    lines: list[tuple[Any, ...]]
    calls: list[tuple[Any, ...]]
    stats: str  # the file that pstats reads, in base 64


class Loop(NamedTuple):
    """Says how far a running loop has come."""

    place: str
    name: str  # of what it counts: `turn`, `day`, or `i =` for a `while`
    turn: int  # 0 if that is unknown
    total: int
    ends_early: bool  # or may
    is_inner: bool = False  # another loop runs it, in the same function or in a caller


class Sample(TypedDict, total=False):
    """Says what a slow job was doing at one moment."""

    cpu: float
    wall: float
    spent: float  # on all samples so far
    place: str
    loops: list[Loop]  # from the outermost
    numbers: dict[str, int]
    sizes: dict[str, int]
    recursion: tuple[str, int]  # the function with the most calls under way, and how many


class Done(TypedDict, total=False):
    """Says how a job ended, or one part of its run. It has an `error` if that failed."""

    answer: Optional[tuple[str, Any, Optional[str], Optional[str]]]  # an Answer's first fields
    load_seconds: float  # of top-level code that is too quick to count in `parse_seconds`
    parse_seconds: float
    seconds: float
    timing: Timing
    printed: bool  # the answer was read from what was printed
    quiet: bool  # all that was printed came outside the timed call
    warnings: list[str]
    advice: list[str]  # on slips in a module that did not make it fail
    hints: list[str]  # advice that is worth giving only if the run fails
    lines: list[ListedLine]  # for `run --pick`
    error: str
    cause: Cause  # of `error`, if that is more than "error"
    line: Optional[int]  # the user's innermost line that `error` passed through
    raised: Optional[str]  # the type of the solution's exception, if `error` is one
    peak_memory: Optional[int]
    generated: list[str]


class Replies(TypedDict, total=False):
    """Lists every reply of a worker. A line holds one or a few, and the runner merges them."""

    # From the server, before the first job.
    loading: int  # the place of the import that it is at
    loaded: Loaded

    # From a job, as it goes.
    pid: int
    temporary: str  # a folder to remove if the job is stopped
    undone_files: list[str]  # that it changes, and that the runner puts back
    lent_files: list[str]  # that it has read, and that another runner is yet to put back
    touched: tuple[str, Optional[str]]  # a file, with its stamp or else None if it is written
    offer: Defined
    parsed: bool  # it got past `parse`, so it has accepted its input
    calling: int  # an adopted file is about to call this part on the job's input
    at_part: Optional[int]  # that an adopted file is working on; None if nothing tells
    parts: list[tuple[int, Optional[Done]]]  # that this one run answers; None is still to come
    own_failure: str  # why an adopted file would fail under plain Python, whatever its answers
    own_failure_part: int  # the part that this failure is about; 0 if it may be any
    test_ahead: int  # the line of an own test of the job's part that has yet to run; 0 for none
    tests: list[Tested]  # the file's test functions, as far as they are known
    ends_within: Optional[float]  # seconds, since it has its answers and runs on only for tests
    data_files: list[tuple[str, bool]]  # that it has opened so far, and whether each is written
    code_stamps: dict[str, str]  # of each of the `code_files`, as it was opened
    code_files: list[str]  # the user's Python files that it has opened so far, but for its own
    found_files: list[str]  # those of them that were there, and that it began by reading
    found_stamps: dict[str, str]  # of each of those but an input, as it was then
    all_written: list[str]  # from its journal, which has no limit
    sought_files: list[str]  # from there too: those found that it was ready to do without
    outputs: list[str]  # the files that it has written without having looked for them
    new_memos: list[str]  # from there too: outside the workspace, and to be removed
    possible_input: str  # a file, from the root, that a message names as maybe its real input
    program_started: bool  # a `command` runs, and will not be started again
    is_at_work: bool  # a plain run has read the input, and is in no other part
    left_text: bool  # nothing shows that it took the text that it was handed
    given_up: int  # a part that nobody asked for, and that was cut short
    guessed_call: tuple[str, str]  # we call an adopted part ourselves: the function and arguments
    sample: Sample

    # From a job that is being debugged or stopped.
    was_debugged: bool  # pdb has opened
    debugger: Literal["asking", "working", "closed", "quit"]
    said: str  # by pdb, up to its prompt
    heard_ctrl_c: bool  # on the user's terminal
    stopping: Literal["heard", "told"]  # between these come its last sample and the next two
    values: tuple[int, str]  # a line, and the values of its names

    # From a job, at its end.
    profile: Profiled
    sightings: Sequence[Sequence[Any]]  # of the probes, each with the fields of a `Sighting`
    done: Done
    kept: bool  # the job's process waits for another job
    dump: str  # a line of the stack, which comes unmarked, and which the runner wraps so

    # From the server or the worker, after a job.
    exit: int
    peak: int  # the job's memory
    spent: bool  # the worker can take no further job


Send = Callable[[Replies], None]
