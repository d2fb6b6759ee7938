"""The values that pass between the layers: puzzle, solution, input, job, outcome, result.

They are named tuples because those are immutable and cheap to define, which start-up time needs.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from aocrun.common.file_tests import Tested
from aocrun.common.programs import (
    Adopted,
    Building,
    Command,
    ListedLine,
    Module,
    Program,
)
from aocrun.common.protocol import PARTS as PARTS
from aocrun.common.protocol import Action, Cause, Timing

if TYPE_CHECKING:
    from aocrun.core.profiles import Profile

PAGE_SOURCE = "the puzzle page"
STRESS_NAME = "stress, seed"  # begins the name of an example that `aoc stress` saved
DEFAULT_SECONDS = 60.0

Expected: TypeAlias = int | float | str | list[Any]
BuildGuard: TypeAlias = Callable[[], AbstractContextManager[None]]
InputKind: TypeAlias = Literal["real", "file", "example"]
Status: TypeAlias = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]


class Event(NamedTuple):
    """Describes a site's run of puzzles, such as a year of Advent of Code."""

    site: str
    number: int
    label: str  # in a sentence
    words: str  # in a command
    size: int  # how many puzzles it has


class Puzzle(NamedTuple):
    """Names a puzzle, and holds its site's facts, so that no caller asks which site it is."""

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
        """Return a puzzle that belongs to no site, and is known only by this name."""
        return cls(id=name, label=name, short=name, words=name, untitled=name)

    @property
    def starred_parts(self) -> tuple[int, ...]:
        """Return the parts that earn a star: those with an answer, and any closing one."""
        if not self.closing_answer:
            return self.parts
        closing_part = len(self.parts) + 1
        return (*self.parts, closing_part)


class Entry(NamedTuple):
    """Says where a puzzle's files are, or would be. Inspecting it gives a `Solution`."""

    puzzle: Puzzle
    path: Path
    root: Path  # the workspace: the working folder, and where packages are imported from
    input_path: Path
    adopted: bool = False  # aoc.toml says where it is
    part_inputs: Mapping[int, Path] = {}  # where aoc.toml gives each part an input of its own
    holds_input: bool = False  # in its code; known once it has been inspected
    is_variant: bool = False  # named by its path, in place of the puzzle's solution
    examples_beside: Path | None = None  # another of the puzzle's programs, whose examples it takes
    other_files: tuple[Path, ...] = ()  # of code: its later parts', its variants' and any rival's

    @property
    def id(self) -> str:
        return self.puzzle.id

    @property
    def code_files(self) -> tuple[Path, ...]:
        """Return each file whose save counts as an edit of the puzzle."""
        return (self.path, *self.other_files)

    @property
    def examples_path(self) -> Path:
        """Return the path of its example file, which need not exist."""
        program = self.examples_beside or self.path
        if program.suffix == ".toml":  # such as Cargo.toml, which must not be taken for examples
            return program.with_suffix(".examples.toml")
        return program.with_suffix(".toml")


class Build:
    """Holds a command that runs once, before any job of the solutions that share this object."""

    def __init__(self, program: Building, guard: BuildGuard) -> None:
        self.program = program
        self.guard = guard  # surrounds each run of it, to keep what it writes private
        self.outcome: Outcome | None = None


class Solution(NamedTuple):
    """Says how to run an entry."""

    entry: Entry
    program: Program = Module()
    opens_own_input: bool = False  # so it cannot be given another
    sources: tuple[Path, ...] = ()  # its files, if it is not just the entry's
    build: Build | None = None
    program_variants: Mapping[str, "Solution"] = {}  # other programs that are its variants, by name
    bundled: bool = False  # it came with aoc, and stands in where there is no workspace
    absent_parts: tuple[int, ...] = ()  # that its owner says it does not hold
    part_programs: Mapping[int, "Solution"] = {}  # where a part's file is built or run by itself
    named_by_path: bool = False  # the user chose this file, and not just its puzzle
    guard: BuildGuard = nullcontext  # surrounds the runs of a command that may compile

    def for_part(self, part: int | None) -> "Solution":
        """Return the solution with the program and the build that serve this part."""
        own = self.part_programs.get(part or 0)
        if own is None:
            return self
        return self._replace(program=own.program, build=own.build, part_programs={})

    @property
    def files(self) -> list[Path]:
        """Return its files and its variants'. What they import or read is known only from a run."""
        paths = [self.path, *self.sources]
        for variant in self.program_variants.values():
            paths += variant.files
        return list(dict.fromkeys(paths))

    @property
    def solves_in_one_run(self) -> bool:
        """Say whether the time of its whole script or process is that of all its parts together."""
        if isinstance(self.program, Command):
            return not self.program.runs_parts_apart()
        return isinstance(self.program, Adopted) and len(self.program.files) == 1

    def can_run(self, variant: str | None, params: Mapping[str, Any]) -> bool:
        """Say whether the variant can take these parameters. Another program can take none."""
        is_another_program = variant in self.program_variants
        return not (is_another_program and params)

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
    """Says why an entry must not run, and how to mend that."""

    entry: Entry
    reason: str
    remedy: str | None  # what to do so that it runs, as a clause
    explanation: str  # the reason and the remedy, as sentences
    invitation: str = ""  # to `aoc init`, where that can find the remedy

    @property
    def message(self) -> str:
        return f"{self.explanation}\n{self.invitation}" if self.invitation else self.explanation


class Example(NamedTuple):
    """Holds a small input, with the answers that it should give."""

    text: str
    answers: Mapping[int, Expected]  # by part
    name: str | None = None
    params: Mapping[str, Any] = {}
    source: str | None = None
    guessed: bool = False  # it comes from the page or a stress test, and is still unconfirmed
    slow: bool = False
    number: int = 0  # its place in the example file, from 1
    file: Path | None = None  # where the text was read, if from `input_file` or `files`
    answer_file: Path | None = None  # if from `files`, whose examples all have one number
    tolerance: float | None = None

    @property
    def label(self) -> str:
        return self.name or str(self.number)

    @property
    def is_from_stress(self) -> bool:
        return self.label.startswith(STRESS_NAME)

    @property
    def is_compared_by_words(self) -> bool:
        """Say whether an answer is compared word by word, so that its spacing does not count."""
        return self.answer_file is not None or self.tolerance is not None


class Signature(NamedTuple):
    """Describes a TopCoder method, with its types spelled as Python annotations."""

    class_name: str
    method: str
    parameters: tuple[tuple[str, str], ...]  # name and type
    returns: str


class Candidates(NamedTuple):
    """Lists what on a page could be one part's example, the likeliest first."""

    inputs: list[str]
    answers: list[str]
    prose: str = ""  # the part's sentences, whose numbers could be parameters


class Statement(NamedTuple):
    """Holds what any site's description of a puzzle gives to a new solution."""

    title: str
    examples: tuple[Example, ...]
    signature: Signature | None = None
    puzzle: Puzzle | None = None
    candidates: Mapping[int, Candidates] = {}
    paired: Collection[int] = ()  # the parts whose guessed answer fits only its guessed input


class Input(NamedTuple):
    """Holds a text to run on, and says where it came from."""

    kind: InputKind
    text: str
    example: Example | None = None
    user: str | None = None  # whose real input it is, if not the user's own
    part: int | None = None  # the part that has this input to itself

    @property
    def label(self) -> str:
        """Return its name in a sentence, such as `example 2 (large)`."""
        if self.example:
            name = f" ({self.example.name})" if self.example.name else ""
            return f"example {self.example.number}{name}"
        if self.user:
            return f"{self.user}'s input"
        return "real input" if self.kind == "real" else "given input"


class Forecast(NamedTuple):
    """Says what a run's results are expected to hold, so that their table can be laid out."""

    solutions: Sequence[Solution] = ()
    inputs: Sequence[Input] = ()  # those that have a name
    variants: Sequence[str] = ()
    answers: Sequence[str] = ()
    parses: bool = False  # some result will have a time for parsing


class Limits(NamedTuple):
    """Says how much time and memory a job may take."""

    seconds: float | None = None  # None is no limit
    memory: int | None = None  # bytes; None is the default for this machine

    def over(self, defaults: "Limits") -> "Limits":
        """Return these limits, with the defaults in place of those that are not set."""
        return Limits(self.seconds or defaults.seconds, self.memory or defaults.memory)


class Choices(NamedTuple):
    """Holds what the user asked for, in the options that the commands share."""

    part: int | None = None
    limits: Limits = Limits()
    example: str | None = None
    params: Mapping[str, Any] = {}
    variants: bool = False  # run each part's variants too
    user: str | None = None
    examples: Literal["all", "quick", "none"] = "all"
    unanswered: bool = False  # also run the examples that have no answer

    @property
    def parts(self) -> tuple[int, ...]:
        return (self.part,) if self.part else PARTS

    def bounded(self, default: float | None = None) -> "Choices":
        """Return the choices with a time limit: their own, or `default`, or the usual one.

        Examples always have a limit, and so does a run of several puzzles.
        """
        seconds = self.limits.seconds or default or DEFAULT_SECONDS
        return self._replace(limits=self.limits._replace(seconds=seconds))


class Job(NamedTuple):
    """Describes one call of one part, for which the user's modules are loaded afresh."""

    solution: Solution
    part: int | None  # None only loads the module
    text: str = ""
    variant: str | None = None
    params: Mapping[str, Any] = {}
    limits: Limits = Limits()
    action: Action = "solve"
    input_label: str = ""
    is_real: bool = False  # its text is a real input
    is_undone: bool = False  # it is no plain run on the real input, so its files are put back
    keeps_outputs: bool = False  # the files that it only writes stay all the same
    hidden_files: tuple[str, ...] = ()  # that other runs wrote, and that this job must not find
    is_optional: bool = False  # nobody named its part, and no answer is known for that
    draws: tuple[tuple[str, int], ...] = ()  # a seed and a size for each input to generate
    also: tuple[int, ...] = ()  # further parts, if the same run gives them
    known: Mapping[int, str] = {}  # answers, to tell which printed value is which part's
    part_texts: Mapping[int, str] = {}  # where each part has a real input of its own
    revision: tuple[Path, ...] = ()  # the repository, and the copy that helpers must come from
    shares: bool = False  # it may run in a process that has run the same function before
    strict: bool = False  # a verdict or a submission rests on it, so a file's tests are waited for


class Answer(NamedTuple):
    """Holds what a part gave, as the text that is shown, compared and sent."""

    text: str
    kind: Literal["whole", "bool", "float", "list", "text"] = "text"
    picture: str | None = None  # the block letters that `text` was read from
    with_floats: str | None = None  # `text` with 7.0 for 7, where that number was a float
    printed: bool = False  # it was read from a program's output
    warnings: tuple[str, ...] = ()  # why it may not be the answer that the program means


class ModuleInfo(NamedTuple):
    """Says what a module turned out to define, once it was loaded."""

    variants: Mapping[int, list[str]]  # has a key for each part that is defined
    generates: bool  # it defines `generate`, for `aoc stress`


class Failure(NamedTuple):
    """Says why a job gave no answer. Only `message` and `whereabouts` are words for the user."""

    message: str
    cause: Cause = "error"
    raised: str | None = None  # the type of the solution's exception, if it raised one
    line: int | None = None  # the innermost line of the user's own code that it had reached
    whereabouts: str = ""  # the end of `message`: what a stopped job was doing, and where


class Times(NamedTuple):
    """Holds what a job measured, in seconds."""

    load: float | None = None  # of the user's own top-level code
    parse: float | None = None
    solve: float | None = None
    timing: Timing = "function"  # what `solve` is the time of


class Prints(NamedTuple):
    """Holds what a job printed."""

    text: str = ""  # only its end, if it is long
    lines: Sequence[ListedLine] = ()  # to pick its answer from
    quiet: bool = False  # none of it came within the timed call


class RunFacts(NamedTuple):
    """Says how the run went, beyond the job's own part. A script's may answer several parts."""

    others: Mapping[int, "Outcome"] = {}  # the further parts that it gave
    is_early: bool = False  # it goes on, for a later part
    given_up: int | None = None  # a part that nobody asked for, and that was cut short
    had_used_process: bool = False  # an earlier job had run in it
    tried: "Try | None" = None  # the brief try without its untrusted files, if one was made


class Try(NamedTuple):
    """Says what a job did when it ran again without some of the files that it had read."""

    outcome: "Outcome"
    hidden: Sequence[str] = ()
    data: Sequence[str] = ()  # that it cannot make, and so no cache of its own
    in_git: Sequence[str] = ()  # those of the hidden files that git tracks


class Observed(NamedTuple):
    """Holds what was seen of an adopted file or a program, beside its answers."""

    own_failure: str | None = None  # why it would fail under plain Python
    own_failure_part: int = 0  # the part that this failure is about; 0 if it may be any
    test_ahead: int = 0  # the line of an own test that the run did not get to
    tests: Sequence[Tested] | None = None  # its test functions, once a job for them has found them
    guessed_call: Sequence[str] = ()  # the function and its arguments, if the call was ours
    data_files: Mapping[str, bool] = {}  # that it opened, and whether each was written
    found_files: Sequence[str] = ()  # those of them that were there, and that it began by reading
    found_stamps: Mapping[str, str] = {}  # of each as it was then, where that is known
    sought_files: Sequence[str] = ()  # those found that it was ready to do without
    all_written: Sequence[str] = ()  # for a job that has more files than those
    undone_files: Sequence[str] = ()  # that it changed, and that are put back
    new_memos: Sequence[str] = ()  # that it has made outside the workspace, after a look in vain
    outputs: Sequence[str] = ()  # that it wrote without having looked for them
    lent_files: Sequence[str] = ()  # those found that another command was yet to put back
    code_files: Sequence[str] = ()  # the user's Python files that it opened, but for its own
    code_stamps: Mapping[str, str] = {}  # of each as it was then, unless a child opened it
    is_at_work: bool = False  # a plain run had read the input, and was in no other part
    possible_input: str | None = None  # a file that a message names as maybe its real input
    was_debugged: bool = False  # pdb has opened in it, so the user may have changed a value
    left_text: bool = False  # nothing shows that it took the text that it was handed

    @property
    def written_files(self) -> set[str]:
        written = {path for path, is_written in self.data_files.items() if is_written}
        return written.union(self.all_written)


class Outcome(NamedTuple):
    """Says what a job did, before anyone has judged it."""

    module: ModuleInfo | None = None  # None if the module did not load
    parsed: bool = False  # it got past `parse`
    answer: Answer | None = None
    failure: Failure | None = None
    advice: tuple[str, ...] = ()  # on slips in a module that did not make it fail
    hints: tuple[str, ...] = ()  # advice that is given only if the answer is wrong, or it raised
    times: Times = Times()
    peak_memory: int | None = None
    prints: Prints = Prints()
    run: RunFacts = RunFacts()
    observed: Observed = Observed()

    # Each of these comes from one action only.
    profile: "Profile | None" = None
    generated: tuple[str, ...] = ()
    sightings: Sequence[Sequence[Any]] = ()  # of the probes, for `Sighting.decode`

    def with_output(self, text: str) -> "Outcome":
        return self._replace(prints=self.prints._replace(text=text))

    def with_others(self, others: Mapping[int, "Outcome"]) -> "Outcome":
        return self._replace(run=self.run._replace(others=others))

    def without_times(self) -> "Outcome":
        """Return the outcome of a job that was paused, and so did not take the time it measured."""
        others = {part: other.without_times() for part, other in self.run.others.items()}
        times = self.times._replace(parse=None, solve=None)
        return self._replace(times=times).with_others(others)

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
    """Holds a judged outcome, which is one row of a table, of the JSON, or of a pytest run."""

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
    params: Mapping[str, Any] = {}

    @property
    def failed(self) -> bool:
        """Say whether it counts as a failure. An unsolved part does only if it should answer."""
        if self.status == "unsolved":
            return self.expected is not None and self.part not in self.solution.absent_parts
        return self.status in ("wrong", "error", "timeout")

    @property
    def in_doubt(self) -> bool:
        """Say whether it failed on an unconfirmed example, so that the example may be at fault."""
        example = self.input.example
        if not self.part or example is None or not example.guessed:
            return False
        return self.failed and self.status != "unsolved"

    @property
    def differs_from_page(self) -> bool:
        example = self.input.example
        return self.in_doubt and example is not None and not example.is_from_stress
