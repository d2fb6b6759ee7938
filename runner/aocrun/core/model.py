"""The values that pass between the layers: solution, input, job, outcome, result.

They are named tuples because those are immutable and cheap to define, which start-up time needs.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from aocrun.sites.advent.calendar import Day

PARTS = (1, 2)

Expected: TypeAlias = int | float | str | list[Any]
InputKind: TypeAlias = Literal["real", "file", "example"]
Status: TypeAlias = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]


class Shape(NamedTuple):
    """How an adopted file differs from a native solution."""

    adapter: Mapping[str, Any]  # tells the worker how to present it as parse, part1 and part2
    script: bool = False  # its answers are read from what it prints
    own_input: bool = False  # it opens its input itself, so it cannot be given another


class Solution(NamedTuple):
    id: str
    path: Path
    root: Path  # the workspace: the working folder, and where packages are imported from
    input_path: Path
    day: Day | None = None
    shape: Shape | None = None

    @property
    def examples_path(self) -> Path:
        return self.path.with_suffix(".toml")

    @property
    def is_script(self) -> bool:
        return self.shape is not None and self.shape.script

    @property
    def opens_own_input(self) -> bool:
        return self.shape is not None and self.shape.own_input


class Example(NamedTuple):
    text: str
    answers: Mapping[int, Expected]  # by part
    name: str | None = None
    params: Mapping[str, Any] = {}
    source: str | None = None
    guessed: bool = False
    number: int = 0  # its place in the example file, from 1
    file: Path | None = None  # where the text was read, if from `input_file`

    @property
    def label(self) -> str:
        return self.name or str(self.number)


class Signature(NamedTuple):
    """A TopCoder method, with its types spelled as Python annotations."""

    method: str
    parameters: tuple[tuple[str, str], ...]  # name and type
    returns: str


class Statement(NamedTuple):
    """What any site's description of a puzzle gives to a new solution."""

    title: str
    examples: tuple[Example, ...]
    signature: Signature | None = None
    day: Day | None = None


class Input(NamedTuple):
    kind: InputKind
    text: str
    example: Example | None = None


class Limits(NamedTuple):
    seconds: float | None = None  # None is no limit
    memory: int | None = None  # bytes; None is the default for this machine


class Job(NamedTuple):
    """One call of one part, in a process of its own."""

    solution: Solution
    part: int | None  # None only loads the module
    text: str = ""
    variant: str | None = None
    params: Mapping[str, Any] = {}
    limits: Limits = Limits()
    profile: bool = False
    draws: tuple[tuple[str, int], ...] = ()  # a seed and a size for each call of `generate`


class Answer(NamedTuple):
    text: str
    kind: Literal["whole", "float", "list", "text"] = "text"
    picture: str | None = None  # the block letters that `text` was read from


class Offer(NamedTuple):
    """What a module turned out to define, once loaded."""

    variants: Mapping[int, list[str]]  # has a key for each part that is defined
    generates: bool


class Hotspot(NamedTuple):
    function: str
    place: str
    calls: int
    own_seconds: float
    total_seconds: float


class Outcome(NamedTuple):
    """What a job did, before anyone has judged it."""

    offer: Offer | None = None  # None if the module did not load
    answer: Answer | None = None
    parse_seconds: float | None = None
    seconds: float | None = None
    error: str | None = None
    timed_out: bool = False
    parsed: bool = False  # it got past `parse`
    output: str = ""  # the end of what it printed
    peak_memory: int | None = None
    hotspots: tuple[Hotspot, ...] = ()
    generated: tuple[str, ...] = ()


class Result(NamedTuple):
    """A judged outcome: one row of a table, of the JSON, or of a pytest run."""

    solution: Solution
    part: int | None  # None if the module, its examples or its input could not be loaded
    variant: str | None
    input: Input
    status: Status
    outcome: Outcome
    expected: str | None = None
    objection: str | None = None  # why it is wrong, where no answer is expected

    @property
    def failed(self) -> bool:
        if self.status == "unsolved":
            return self.expected is not None
        return self.status in ("wrong", "error", "timeout")
