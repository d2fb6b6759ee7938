"""`aoc stress`: hunts for an input on which a part and a variant differ, and shrinks it."""

import contextlib
import time
from pathlib import Path

from aocrun.core.answers import as_value, read_answer
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, Example, Outcome, Solution
from aocrun.engine.scheduler import Engine
from aocrun.engine.system import cores
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.puzzles.cases import refuse_other_input
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.stress.shrinking import shrink
from aocrun.workflows.stress.trials import Contest, Finding, Supply, load
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

DEFAULT_SECONDS = 3.0
BATCH = 50  # rounds; one job generates all their inputs
MOST_WORKERS = 4
FEWEST_USABLE = 0.1
SHRINK_TRIES = 5000
SHRINK_SECONDS = 60.0
QUICK_HANG_SECONDS = 0.25


class OutOfBudget(Exception):
    pass


class Hunt:
    """All that is known so far, so that Ctrl-C loses none of it."""

    def __init__(self, solution: Solution, screen: Listener) -> None:
        self.solution = solution
        self.progress = Relabelled(screen, solution.id)
        self.rounds = self.rejected = 0
        self.rejection = ""
        self.seconds = 0.0
        self.finding: Finding | None = None
        self.original = ""  # the finding's input, before it was shrunk
        self.shrunk_fully = self.interrupted = False

    @property
    def mostly_rejected(self) -> bool:
        return self.rounds - self.rejected < FEWEST_USABLE * self.rounds

    @property
    def exit_code(self) -> int:
        return 130 if self.interrupted else int(bool(self.finding or self.mostly_rejected))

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
                if ending is not None:
                    self.rejected += 1
                    self.rejection = ending.error or "Every function returned None."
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
    saved = f"Saved in {path}, with the answer of {finding.variant}."
    if finding.trial.personal:
        saved += "\nWarning: these lines come from your personal input, and examples get committed."
    return saved
