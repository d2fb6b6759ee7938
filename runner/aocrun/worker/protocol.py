"""What the runner and a worker say to each other, as lines of JSON."""

from __future__ import annotations

import json
from typing import Any, Callable, Literal, NamedTuple, TypedDict, Union

REPLY_MARK = b"\x1e"  # any other line from a worker is part of a stack dump


class Module(NamedTuple):
    """A native solution, which defines `parse` and the parts itself."""


class Adopted(NamedTuple):
    plan: dict[str, Any]


Program = Union[Module, Adopted]
PROGRAMS = {kind.__name__: kind for kind in (Module, Adopted)}


class Request(NamedTuple):
    program: Program
    path: str
    root: str
    import_folders: list[str]
    day: list[int] | None  # the year and the day, for advent-of-code-data
    part: int  # 0 only loads the module
    variant: str | None
    text: str
    params: dict[str, Any]
    draws: list[tuple[str, int]]
    profile: bool
    seconds: float | None
    memory: int
    debug: bool
    repl: bool = False

    def encode(self) -> bytes:
        program = (type(self.program).__name__, self.program)
        return json.dumps([program, *self[1:]], default=str).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> Request:
        (kind, fields), *rest = json.loads(line)
        return cls(PROGRAMS[kind](*fields), *rest)


class Step(NamedTuple):
    """One import at the top of a solution, or one setting that is made before an import."""

    action: Literal["import", "set", "default", "backend"]
    target: str  # a module or an environment variable
    value: str  # for an import, the name that is taken from the module, if any


class Preload(NamedTuple):
    """The first message to every worker. Requests follow once it has replied `loaded`."""

    root: str
    steps: list[Step]
    exact_times: bool = False  # each job copies all of the libraries' memory before it starts

    def encode(self) -> bytes:
        return json.dumps(self).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> Preload:
        root, steps, exact_times = json.loads(line)
        return cls(root, [Step(*step) for step in steps], exact_times)


class Loaded(TypedDict, total=False):
    forks: bool  # for each job; else it runs only one
    asked: list[str]  # every top-level module that the libraries looked for
    plain: dict[str, list[str]]  # by module, the names that `from` takes without loading more
    watched: list[tuple[int, list[str]]]  # paths, and the time after which a change makes it stale
    memory: int


class Offered(TypedDict):
    variants: list[tuple[int, list[str]]]
    generates: bool
    takes_input: bool


class Profiled(TypedDict):
    functions: list[tuple[Any, ...]]
    lines: list[tuple[Any, ...]]
    calls: list[tuple[Any, ...]]
    stats: str  # the file that pstats reads, in base 64


class Done(TypedDict, total=False):
    answer: tuple[str, Any, str | None] | None  # its text, its kind, and a list as a picture
    load_seconds: float
    parse_seconds: float
    seconds: float
    error: str
    peak_memory: int | None
    profile: Profiled
    generated: list[str]


class Replies(TypedDict, total=False):
    """Each is sent as soon as it is known, in case the job dies before the next."""

    loading: int  # the step that it is at
    loaded: Loaded
    pid: int
    temporary: str  # a folder to remove if the job is stopped
    offer: Offered
    parsed: bool
    done: Done
    spent: bool  # from a worker that runs only one job
    exit: int  # with `peak`, from the server, once the job's process is gone
    peak: int


Send = Callable[[Replies], None]
