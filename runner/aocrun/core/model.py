"""The values that pass between the layers: puzzle, solution, input, job, outcome, result.

They are named tuples because those are immutable and cheap to define, which start-up time needs.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from aocrun.common.programs import (
    PART_MARK,
    Adopted,
    Building,
    Command,
    ListedLine,
    Module,
    Program,
)
from aocrun.common.protocol import PARTS as PARTS
from aocrun.common.protocol import Action, Cause, Timing

PAGE_SOURCE = "the puzzle page"
DEFAULT_SECONDS = 60.0

Expected: TypeAlias = int | float | str | list[Any]
InputKind: TypeAlias = Literal["real", "file", "example"]
Status: TypeAlias = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]


class Event(NamedTuple):
    """A site's run of puzzles, such as a year of Advent of Code."""

    site: str
    number: int
    label: str  # in a sentence
    words: str  # in a command
    size: int


class Puzzle(NamedTuple):
    """A site's facts are data here, so that no caller asks which site it is."""

    id: str
    label: str  # in a sentence: 2022 day 18
    short: str  # in a table: 2022/18
    words: str  # in a command: 2022 18
    untitled: str  # until its title is known: Day 18
    site: str | None = None
    event: int = 0
    number: int = 0
    parts: tuple[int, ...] = PARTS  # those that have an answer to find
    closing_answer: str | None = None  # claims one more star, given all others of the event
    inputs: Literal["shared", "per_part"] = "shared"
    bracketed_answers: bool = False  # text such as [3,4] may be an answer, and no list
    url: str | None = None
    unlocks_at: float = 0.0

    @classmethod
    def plain(cls, name: str) -> "Puzzle":
        """One that belongs to no site."""
        return cls(name, name, name, name, name)

    @property
    def starred_parts(self) -> tuple[int, ...]:
        return (*self.parts, len(self.parts) + 1) if self.closing_answer else self.parts


class Entry(NamedTuple):
    """Where a puzzle's files are, or would be. It cannot be run until it has been inspected."""

    puzzle: Puzzle
    path: Path
    root: Path  # the workspace: the working folder, and where packages are imported from
    input_path: Path
    adopted: bool = False  # aoc.toml says where it is
    part_inputs: Mapping[int, Path] = {}  # where aoc.toml gives each part an input of its own
    holds_input: bool = False  # in its code; known once it has been inspected
    is_variant: bool = False  # named by its path, in place of the puzzle's solution
    examples_beside: Path | None = None  # another of the puzzle's programs, whose examples it takes

    @property
    def id(self) -> str:
        return self.puzzle.id

    @property
    def examples_path(self) -> Path:
        path = self.examples_beside or self.path
        return path.with_suffix(".examples.toml" if path.suffix == ".toml" else ".toml")


class Build:
    """A command that runs once, before any job of the solutions that share this object."""

    def __init__(self, program: Building) -> None:
        self.program = program
        self.outcome: Outcome | None = None


class Solution(NamedTuple):
    """An entry, and how to run it."""

    entry: Entry
    program: Program = Module()
    opens_own_input: bool = False  # so it cannot be given another
    sources: tuple[Path, ...] = ()  # its files, if it is not just the entry's
    build: Build | None = None
    program_variants: Mapping[str, "Solution"] = {}  # other programs that are its variants, by name
    bundled: bool = False  # it came with aoc, and stands in where there is no workspace
    absent_parts: tuple[int, ...] = ()  # that its owner says it does not hold

    @property
    def files(self) -> list[Path]:
        """Its own and its variants'. What they import or read is not known until they run."""
        theirs = (path for variant in self.program_variants.values() for path in variant.files)
        return list(dict.fromkeys([self.path, *self.sources, *theirs]))

    @property
    def solves_in_one_run(self) -> bool:
        """Whether the time of its whole script or process is that of all its parts together."""
        if isinstance(self.program, Command):
            return not self.program.holds(PART_MARK)
        return isinstance(self.program, Adopted) and len(self.program.files) == 1

    def can_run(self, variant: str | None, params: Mapping[str, Any]) -> bool:
        """Another program cannot be given parameters."""
        return not (params and variant in self.program_variants)

    @property
    def id(self) -> str:
        return self.entry.puzzle.id

    @property
    def puzzle(self) -> Puzzle:
        return self.entry.puzzle

    @property
    def path(self) -> Path:
        return self.entry.path

    @property
    def root(self) -> Path:
        return self.entry.root


class LeftOut(NamedTuple):
    """An entry that must not run."""

    entry: Entry
    reason: str
    remedy: str | None  # the line of aoc.toml that would let it
    explanation: str  # the reason and the remedy, as sentences
    invitation: str = ""  # to `aoc init`, where that can find the remedy

    @property
    def message(self) -> str:
        return f"{self.explanation}\n{self.invitation}" if self.invitation else self.explanation


class Example(NamedTuple):
    text: str
    answers: Mapping[int, Expected]  # by part
    name: str | None = None
    params: Mapping[str, Any] = {}
    source: str | None = None
    guessed: bool = False
    slow: bool = False
    number: int = 0  # its place in the example file, from 1
    file: Path | None = None  # where the text was read, if from `input_file` or `files`
    answer_file: Path | None = None  # if from `files`, whose examples all have one number
    tolerance: float | None = None

    @property
    def label(self) -> str:
        return self.name or str(self.number)

    @property
    def is_compared_by_words(self) -> bool:
        return self.answer_file is not None or self.tolerance is not None


class Signature(NamedTuple):
    """A TopCoder method, with its types spelled as Python annotations."""

    class_name: str
    method: str
    parameters: tuple[tuple[str, str], ...]  # name and type
    returns: str


class Candidates(NamedTuple):
    """What on a page could be one part's example, the likeliest first."""

    inputs: list[str]
    answers: list[str]
    prose: str = ""  # the part's sentences, whose numbers could be parameters


class Statement(NamedTuple):
    """What any site's description of a puzzle gives to a new solution."""

    title: str
    examples: tuple[Example, ...]
    signature: Signature | None = None
    puzzle: Puzzle | None = None
    candidates: Mapping[int, Candidates] = {}


class Input(NamedTuple):
    kind: InputKind
    text: str
    example: Example | None = None
    user: str | None = None  # whose real input it is, if not the user's own
    part: int | None = None  # the part that has this input to itself

    @property
    def label(self) -> str:
        if self.example:
            name = f" ({self.example.name})" if self.example.name else ""
            return f"example {self.example.number}{name}"
        if self.user:
            return f"{self.user}'s input"
        return "real input" if self.kind == "real" else "given input"


class Forecast(NamedTuple):
    """What the results of a run are expected to hold, so that their table can be laid out."""

    solutions: Sequence[Solution] = ()
    inputs: Sequence[Input] = ()  # those that have a name
    variants: Sequence[str] = ()
    answers: Sequence[str] = ()
    parses: bool = False


class Limits(NamedTuple):
    seconds: float | None = None  # None is no limit
    memory: int | None = None  # bytes; None is the default for this machine

    def over(self, defaults: "Limits") -> "Limits":
        return Limits(self.seconds or defaults.seconds, self.memory or defaults.memory)


class Choices(NamedTuple):
    """What the user asked for, in the options that the commands share."""

    part: int | None = None
    limits: Limits = Limits()
    example: str | None = None
    params: Mapping[str, Any] = {}
    variants: bool = False
    user: str | None = None
    examples: Literal["all", "quick", "none"] = "all"
    unanswered: bool = False  # also run the examples that have no answer

    @property
    def parts(self) -> tuple[int, ...]:
        return (self.part,) if self.part else PARTS

    def bounded(self, default: float | None = None) -> "Choices":
        """With a time limit, which all but one puzzle's real input have by default."""
        seconds = self.limits.seconds or default or DEFAULT_SECONDS
        return self._replace(limits=self.limits._replace(seconds=seconds))


class Job(NamedTuple):
    """One call of one part, with the user's modules loaded afresh."""

    solution: Solution
    part: int | None  # None only loads the module
    text: str = ""
    variant: str | None = None
    params: Mapping[str, Any] = {}
    limits: Limits = Limits()
    action: Action = "solve"
    input_label: str = ""
    draws: tuple[tuple[str, int], ...] = ()  # a seed and a size for each input to generate
    also: tuple[int, ...] = ()  # further parts, if the same run gives them
    known: Mapping[int, str] = {}  # answers, to tell which printed value is which part's
    part_texts: Mapping[int, str] = {}  # where each part has a real input of its own
    revision: tuple[Path, ...] = ()  # the repository, and the copy that helpers must come from
    shares: bool = False  # it may run in a process that has run the same function before


class Answer(NamedTuple):
    text: str
    kind: Literal["whole", "bool", "float", "list", "text"] = "text"
    picture: str | None = None  # the block letters that `text` was read from
    with_floats: str | None = None  # `text` with 7.0 for 7, where that number was a float
    printed: bool = False  # it was read from a program's output
    warnings: tuple[str, ...] = ()  # why it may not be the answer that the program means


class ModuleInfo(NamedTuple):
    """What a module turned out to define, once loaded."""

    variants: Mapping[int, list[str]]  # has a key for each part that is defined
    generates: bool


class Hotspot(NamedTuple):
    function: str
    place: str
    calls: int
    own_seconds: float
    total_seconds: float


class HotLine(NamedTuple):
    code: str
    place: str
    seconds: float


class LibraryCall(NamedTuple):
    function: str
    caller: str
    calls: int
    seconds: float


class Profile(NamedTuple):
    functions: list[Hotspot]
    lines: list[HotLine]
    calls: list[LibraryCall]
    stats: bytes  # the file that pstats reads


class Failure(NamedTuple):
    """Says why a job gave no answer. Only `message` and `whereabouts` are words for the user."""

    message: str
    cause: Cause = "error"
    raised: str | None = None  # the type of the solution's exception, if it raised one
    line: int | None = None  # the innermost line of the user's own code that it had reached
    whereabouts: str = ""  # the end of `message`: what a stopped job was doing, and where


class Outcome(NamedTuple):
    """What a job did, before anyone has judged it."""

    module: ModuleInfo | None = None  # None if the module did not load
    answer: Answer | None = None
    load_seconds: float | None = None  # of the user's own top-level code
    parse_seconds: float | None = None
    seconds: float | None = None
    timing: Timing = "function"
    others: Mapping[int, "Outcome"] = {}  # the further parts that the same run gave
    failure: Failure | None = None
    is_early: bool = False  # the run goes on, for a later part
    had_used_process: bool = False  # an earlier job had run in it
    parsed: bool = False  # it got past `parse`
    own_failure: str | None = None  # why an adopted file would fail under plain Python
    given_up: int | None = None  # a part that nobody asked for, and that was cut short
    output: str = ""  # the end of what it printed
    lines: Sequence[ListedLine] = ()  # to pick its answer from
    quiet: bool = False  # none of that came within the timed call
    peak_memory: int | None = None
    profile: Profile | None = None
    generated: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()  # on slips in a module that did not make it fail
    sightings: Sequence[Sequence[Any]] = ()  # of the probes, for `Sighting.decode`

    @property
    def cause(self) -> Cause | None:
        """Return why the job failed, or None if it did not."""
        return self.failure.cause if self.failure else None

    @property
    def error(self) -> str | None:
        """Return the failure's message, which is to be shown and never parsed."""
        return self.failure.message if self.failure else None

    @property
    def raised(self) -> str | None:
        return self.failure.raised if self.failure else None

    @property
    def timed_out(self) -> bool:
        return self.cause == "timeout"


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
    repaired: Example | None = None  # the example as it passed, if that is not as it is written
    warnings: tuple[str, ...] = ()  # sentences for the user, which cast no doubt on the answer

    @property
    def failed(self) -> bool:
        if self.status == "unsolved":
            return self.expected is not None and self.part not in self.solution.absent_parts
        return self.status in ("wrong", "error", "timeout")

    @property
    def in_doubt(self) -> bool:
        """It failed on an unconfirmed example, so the fault may be the example's."""
        example = self.input.example if self.part else None
        return bool(example and example.guessed and self.failed and self.status != "unsolved")
