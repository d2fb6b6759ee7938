"""`aoc stress`: hunts for an input on which a part and a variant differ, and shrinks it."""

import contextlib
import math
import random
import time
from collections import defaultdict
from collections.abc import Collection, Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.core.answers import as_value, differ, read_answer
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import PARTS, Choices, Example, Job, Limits, ModuleInfo, Outcome, Solution
from aocrun.engine.scheduler import Engine, Task
from aocrun.engine.system import cores
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.puzzles.cases import examples_of, refuse_other_input
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.stress.doubts import Side, differ_however_read, is_sure
from aocrun.workflows.stress.shrinking import grid_of, shrink
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

DEFAULT_SECONDS = 3.0
BATCH = 50  # rounds; one job generates all their inputs
MOST_WORKERS = 4
FEWEST_USABLE = 0.1
SHRINK_TRIES = 5000
SHRINK_SECONDS = 60.0
QUICK_HANG_SECONDS = 0.25
MOST_SAVED = 0.1  # of a real input, since examples get committed


class Trial(NamedTuple):
    text: str
    params: Mapping[str, Any] = {}
    personal: bool = False  # its lines come from the user's real input
    parts: Collection[int] = PARTS  # those that can take it
    real_size: int = 0  # the length of the real input that it was taken from, if any


class Finding(NamedTuple):
    trial: Trial
    part: int
    variant: str
    main: Outcome
    other: Outcome

    @property
    def kind(self) -> tuple[str, str]:
        return conduct(self.main), conduct(self.other)

    @property
    def summary(self) -> str:
        ours, theirs = self.kind
        if ours == theirs:
            return f"part{self.part} and {self.variant} disagree"
        return f"part{self.part} {ours}, and {self.variant} {theirs}"


def conduct(outcome: Outcome) -> str:
    if outcome.error is None:
        return "answers" if outcome.answer else "returns None"
    if outcome.timed_out:
        return "hangs"
    return f"raises {outcome.raised}" if outcome.raised else "crashes"


class Doubt(NamedTuple):
    """The answers differ as they were read from what was printed, but that reading is in doubt."""

    difference: Finding


# An outcome is a rejection: `parse` refused the input, or nothing answered. None is agreement.
Ending = Finding | Doubt | Outcome | None


def rejection(ours: Side, rivals: Collection[Side]) -> Outcome | None:
    """Give the outcome that kept a part from being compared, or None if the answers agreed."""
    others = [outcome for rival in rivals for outcome in rival.values()]
    for outcome in [*ours.values(), *others]:
        if outcome.error is not None:
            return outcome
    if not others:
        return Outcome(error="Its variants are programs, which cannot take the example's params.")
    if not all(any(outcome.answer for outcome in rival.values()) for rival in rivals):
        return Outcome(error="No answers could be compared: a function returned None.")
    return None


class Settled(Exception):
    """The first finding is known, so the later trials need not end."""


class Contest(NamedTuple):
    engine: Engine
    solution: Solution
    variants: Mapping[int, Sequence[str]]
    limits: Limits

    def judge(self, trials: list[Trial]) -> list[Ending]:
        """In the trials' order and up to a finding, so that the workers' pace changes nothing."""
        waiting: dict[int, Ending] = {}
        endings: list[Ending] = []

        def task(number: int, trial: Trial) -> Task:
            waiting[number] = yield from self.attempt(trial)
            while len(endings) in waiting:
                endings.append(waiting.pop(len(endings)))
                if isinstance(endings[-1], Finding):
                    raise Settled

        with contextlib.suppress(Settled):
            self.engine.drive(task(number, trial) for number, trial in enumerate(trials))
        return endings

    def attempt(self, trial: Trial) -> Generator[Job, Outcome, Ending]:
        ours: dict[int, Outcome] = {}
        theirs: dict[str, dict[int, Outcome]] = defaultdict(dict)
        doubted: list[Finding] = []
        for part, names in self.variants.items():
            if part not in trial.parts:
                continue
            job = Job(self.solution, part, trial.text, None, trial.params, self.limits, "trial")
            main = yield job
            if not main.parsed:
                return Doubt(doubted[0]) if doubted else main
            ours[part] = main
            for name in names:
                if not self.solution.can_run(name, trial.params):
                    continue
                other = yield job._replace(variant=name)
                theirs[name][part] = other
                if other.parsed and differ(main.answer, other.answer):
                    difference = Finding(trial, part, name, main, other)
                    if is_sure(part, ours, theirs[name]):
                        return difference
                    doubted.append(difference)
        for difference in doubted:
            rival = theirs[difference.variant]
            yield from self.run_to_the_end(trial, None, ours)
            yield from self.run_to_the_end(trial, difference.variant, rival)
            if differ_however_read(difference.part, ours, rival):
                return difference
        if doubted:
            return Doubt(doubted[0])
        return rejection(ours, theirs.values())

    def run_to_the_end(self, trial: Trial, variant: str | None, side: dict[int, Outcome]) -> Task:
        """Add the last part to a side that prints, since a script stops at the part asked for."""
        last = max(self.solution.puzzle.parts)
        prints = any(outcome.answer and outcome.answer.printed for outcome in side.values())
        if prints and last not in side:
            job = Job(self.solution, last, trial.text, variant, trial.params, self.limits, "trial")
            side[last] = yield job


LARGEST_SIZE = 30
ROUNDS_PER_SIZE = 10
SAMPLE_ROUNDS = range(0, 10 * ROUNDS_PER_SIZE, ROUNDS_PER_SIZE // 2)
SMALL_TEXT = 2000
MORE_TIME = 10


class BrokenSolution(AocError):
    exit_code = 1


class Supply:
    def __init__(self, contest: Contest, state: PuzzleState, offer: ModuleInfo, seed: int) -> None:
        self.contest, self.seed = contest, seed
        self.takes_input = not state.needs_no_input
        generates = offer.generates and self.takes_input
        self.sources = None if generates else sources(state, contest)

    def most(self, rounds: int) -> int:
        """With no input, there is one round for each set of parameters."""
        return rounds if self.takes_input else min(rounds, len(self.sources or ()))

    def samples(self, part: int) -> list[str]:
        """Valid inputs of several sizes, which show the form that shrinking must keep."""
        if self.sources is not None:
            return [each.text for each in self.sources if part in each.parts]
        with contextlib.suppress(BrokenSolution):
            return [each.text for each in self.trials(SAMPLE_ROUNDS)]
        return []

    def trials(self, rounds: range) -> list[Trial]:
        # Sizes grow from 1, and then start again.
        draws = tuple((f"{self.seed}/{n}", 1 + n // ROUNDS_PER_SIZE % LARGEST_SIZE) for n in rounds)
        if self.sources is None:
            engine, solution, _, limits = self.contest
            job = Job(solution, None, limits=limits, action="generate", draws=draws)
            return [Trial(text.rstrip("\n")) for text in run(engine, job).generated]
        # The examples come first, whole: they are small, and made to show the hard cases.
        whole = [each for each in self.sources if not each.personal and len(each.text) < SMALL_TEXT]
        return [
            whole[number]
            if number < len(whole)
            else subset(self.sources[number % len(self.sources)], random.Random(seed), size)
            for number, (seed, size) in zip(rounds, draws, strict=True)
        ]


def load(engine: Engine, solution: Solution, limits: Limits) -> ModuleInfo:
    for variant_program in solution.program_variants.values():
        run(engine, Job(variant_program, None, limits=limits))  # its build may fail
    offer = run(engine, Job(solution, None, limits=limits)).module
    assert offer is not None
    return offer


def run(engine: Engine, job: Job) -> Outcome:
    """A job that is no round, so it has more time and must not fail."""
    limits = job.limits._replace(seconds=job.limits.seconds and job.limits.seconds * MORE_TIME)
    outcome = engine.run(job._replace(limits=limits))
    if outcome.error is not None:
        raise BrokenSolution(f"{shown(job.solution.path)} failed:\n{outcome.error}")
    return outcome


def sources(state: PuzzleState, contest: Contest) -> list[Trial]:
    solution = contest.solution
    examples = [each for each in examples_of(solution) if not each.slow]
    if state.needs_no_input:
        found = [Trial("", each.params, parts=each.answers) for each in examples if each.params]
        return [Trial(""), *(each for each in found if contest.variants.keys() & each.parts)]
    found = [
        Trial(each.text, each.params, parts=each.answers if state.part_paths else PARTS)
        for each in examples
        if each.text
    ]
    takers: dict[str, list[int]] = {}
    for part in contest.variants:
        if (text := state.input(part)) is not None:
            takers.setdefault(text, []).append(part)
    personal = solution.puzzle.site is not None
    found += [Trial(text, {}, personal, parts, len(text)) for text, parts in takers.items()]
    found = [each for each in found if contest.variants.keys() & each.parts]
    if not found:
        raise AocError(
            f"{solution.id} has no example and no input to take lines from.\n"
            "Add one, or a `def generate(rng, size)` that returns an input's text."
        )
    return found


def subset(source: Trial, rng: random.Random, size: int) -> Trial:
    """Some of the source's blocks, lines or items, in their order. A square stays one."""

    def some_of(number: int) -> list[int]:
        most = min(number, max(size, math.ceil(number ** (size / LARGEST_SIZE))))
        return sorted(rng.sample(range(number), rng.randint((most + 1) // 2, most)))

    def some(text: str, separator: str) -> str:
        pieces = text.split(separator) if separator else list(text)
        return separator.join(pieces[index] for index in some_of(len(pieces)))

    text = source.text
    if (grid := grid_of([text])) and grid.square:
        cells = grid.cells(text)
        kept = some_of(len(cells))
        text = grid.text([[cells[row][column] for column in kept] for row in kept])
    elif "\n\n" in text and rng.random() < 0.5:
        text = some(text, "\n\n")
    elif "\n" in text:
        text = "\n\n".join(some(block, "\n") for block in text.split("\n\n"))
    else:
        text = some(text, next((mark for mark in ", " if mark in text), ""))
    return source._replace(text=text)


class OutOfBudget(Exception):
    pass


class Hunt:
    """All that is known so far, so that Ctrl-C loses none of it."""

    def __init__(self, solution: Solution, screen: Listener) -> None:
        self.solution = solution
        self.progress = Relabelled(screen, solution.id)
        self.rounds = self.rejected = 0
        self.rejection = ""
        self.doubted = 0
        self.doubt: Doubt | None = None  # the first of those
        self.seconds = 0.0
        self.finding: Finding | None = None
        self.original = ""  # the finding's input, before it was shrunk
        self.shrunk_fully = self.interrupted = False

    @property
    def mostly_rejected(self) -> bool:
        return self.rounds - self.rejected < FEWEST_USABLE * self.rounds

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        return 1 if self.finding or self.doubt or self.mostly_rejected else 0

    def search(self, contest: Contest, supply: Supply, rounds: int) -> None:
        started = time.monotonic()
        while self.rounds < rounds:
            # A small first batch shows soon that every input hangs.
            size = min(BATCH, max(MOST_WORKERS, self.rounds), rounds - self.rounds)
            endings = contest.judge(supply.trials(range(self.rounds, self.rounds + size)))
            for ending in endings:
                self.rounds += 1
                if isinstance(ending, Finding):
                    self.finding = ending
                    return
                if isinstance(ending, Doubt):
                    self.doubted += 1
                    self.doubt = self.doubt or ending
                elif ending is not None:
                    self.rejected += 1
                    self.rejection = ending.error or "It gave no answer."
            self.progress.activity = f"{self.solution.id}: round {self.rounds:,} of {rounds:,}"
            self.seconds = time.monotonic() - started
            stuck = all(isinstance(each, Outcome) and each.timed_out for each in endings)
            if stuck and self.rejected == self.rounds:
                return

    def shrink(self, contest: Contest, first: Finding, supply: Supply) -> None:
        self.original = first.trial.text
        samples = supply.samples(first.part)
        patient = contest._replace(variants={first.part: [first.variant]})
        quick = impatient(patient, first)
        deadline = time.monotonic() + SHRINK_SECONDS
        self.shrink_under(quick, first, samples, deadline)
        smallest = (self.finding or first).trial.text
        if quick != patient and not self.fails_alike(patient, first, smallest):  # it was only slow
            self.finding, self.shrunk_fully = first, False
            self.shrink_under(patient, first, samples, deadline)

    def shrink_under(
        self, contest: Contest, first: Finding, samples: list[str], deadline: float
    ) -> None:
        tried: set[str] = set()

        def fails(text: str) -> bool:
            if text in tried or not text.strip() or text.endswith("\n"):
                return False
            tried.add(text)
            if len(tried) > SHRINK_TRIES or time.monotonic() > deadline:
                raise OutOfBudget
            return self.fails_alike(contest, first, text)

        with contextlib.suppress(OutOfBudget):
            shrink(first.trial.text, fails, samples)
            self.shrunk_fully = True

    def fails_alike(self, contest: Contest, first: Finding, text: str) -> bool:
        [ending] = contest.judge([first.trial._replace(text=text)])
        if not isinstance(ending, Finding) or ending.kind != first.kind:
            return False
        self.finding = ending
        self.progress.activity = f"{self.solution.id}: shrinking, at {len(text):,} characters"
        return True


def stress(
    workspace: Workspace,
    solution: Solution,
    choices: Choices,
    seed: int,
    rounds: int,
    screen: Listener,
) -> Hunt:
    refuse_other_input(solution)
    limits = choices.bounded(DEFAULT_SECONDS).limits
    hunt = Hunt(solution, screen)
    jobs = min(cores(), MOST_WORKERS)
    with Engine(
        workspace.python(),
        hunt.progress,
        jobs=jobs,
        hash_seed=seed % 2**32,
        warmth=workspace.warmth(),
    ) as engine:
        try:
            offer = load(engine, solution, limits)
            variants = {p: offer.variants[p] for p in choices.parts if offer.variants.get(p)}
            if not variants:
                raise no_variant(solution, choices.part or 1)
            contest = Contest(engine, solution, variants, limits)
            supply = Supply(contest, PuzzleState(Ledger(workspace), solution.entry), offer, seed)
            hunt.search(contest, supply, supply.most(rounds))
            if hunt.finding and supply.takes_input:
                hunt.shrink(contest, hunt.finding, supply)
        except KeyboardInterrupt:
            hunt.interrupted = True
    return hunt


def no_variant(solution: Solution, part: int) -> AocError:
    return AocError(
        f"{shown(solution.path)} has no variant to compare with. Add a slow, obvious one:\n\n"
        "def brute_force(data): ...\n"
        f'VARIANTS = {{"part{part}": [brute_force]}}'
    )


def impatient(contest: Contest, finding: Finding) -> Contest:
    """Waiting out the whole limit for each hang would eat the budget for shrinking."""
    if not (finding.main.timed_out or finding.other.timed_out):
        return contest
    answered = max(finding.main.seconds or 0, finding.other.seconds or 0)
    seconds = min(QUICK_HANG_SECONDS + 10 * answered, contest.limits.seconds or DEFAULT_SECONDS)
    return contest._replace(limits=contest.limits._replace(seconds=seconds))


def keep_original(workspace: Workspace, hunt: Hunt) -> Path | None:
    """Save the input as it was found: shrinking may have made it one that no puzzle gives."""
    if workspace.bundled or not hunt.finding or hunt.original in ("", hunt.finding.trial.text):
        return None
    path = workspace.make_state_folder() / "stress" / f"{hunt.solution.id}.txt"
    write_file(path, f"{hunt.original}\n")
    return path


def save_finding(workspace: Workspace, solution: Solution, finding: Finding, seed: int) -> str:
    """Add it as an example, and return what to tell the user."""
    from aocrun.workspace.example_edits import add_examples

    if finding.other.answer is None:
        return f"Nothing was saved: {finding.variant} gave no answer to expect."
    trial = finding.trial
    if trial.real_size and len(trial.text) > MOST_SAVED * trial.real_size:
        kept = workspace.make_state_folder() / "stress" / f"{solution.id}.min.txt"
        write_file(kept, f"{trial.text}\n")
        return (
            "No example was added: this is over a tenth of your personal input, and examples get "
            f"committed.\nIt is in {shown(kept)}, for `aoc run {solution.id} --input`."
        )
    example = Example(
        finding.trial.text,
        {finding.part: as_value(read_answer(finding.other.answer))},
        name=f"stress, seed {seed}",
        params=finding.trial.params,
        source=f"the variant {finding.variant}",
    )
    path = shown(solution.entry.examples_path)
    if not add_examples(workspace, solution.entry, [example]):
        return f"{path} has an answer for this input already."
    return f"Saved in {path}, with the answer of {finding.variant}."
