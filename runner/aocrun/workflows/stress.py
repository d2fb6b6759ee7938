"""`aoc stress`: hunts for an input on which a part and a variant differ, and shrinks it."""

import contextlib
import random
import time

from aocrun.answers import as_value, read_answer
from aocrun.engine.pool import Engine, Task
from aocrun.engine.system import cores
from aocrun.errors import AocError
from aocrun.model import Example, Job, Limits, Listener, Outcome, Relabelled, Solution
from aocrun.workflows.cases import Choices, examples_of, refuse_other_input
from aocrun.workflows.knowledge import Knowledge
from aocrun.workflows.shrinking import shrink
from aocrun.workflows.trials import Finding, Rejection, Trial, attempt, size_of, subset
from aocrun.workspace.root import Workspace
from aocrun.workspace.text import shown

DEFAULT_SECONDS = 3.0
BATCH = 50  # rounds; one job generates all their inputs
MOST_WORKERS = 4
FEWEST_USABLE = 0.1
SHRINK_TRIES = 5000
SHRINK_SECONDS = 60.0
QUICK_HANG_SECONDS = 0.25


class BrokenSolution(AocError):
    exit_code = 1


class OutOfBudget(Exception):
    pass


def stress(
    workspace: Workspace,
    solution: Solution,
    choices: Choices,
    seed: int,
    rounds: int,
    screen: Listener,
) -> "Hunt":
    refuse_other_input(solution)
    limits = choices.limits._replace(seconds=choices.limits.seconds or DEFAULT_SECONDS)
    progress = Relabelled(screen, solution.id)
    jobs = min(cores(), MOST_WORKERS)
    with Engine(workspace.python(), progress, jobs=jobs, hash_seed=seed % 2**32) as engine:
        hunt = Hunt(engine, progress, solution, limits, seed)
        try:
            hunt.prepare(Knowledge(workspace), choices)
            hunt.search(rounds)
            hunt.shrink()
        except KeyboardInterrupt:
            hunt.interrupted = True
    return hunt


class Hunt:
    def __init__(
        self, engine: Engine, progress: Relabelled, solution: Solution, limits: Limits, seed: int
    ) -> None:
        self.engine, self.progress = engine, progress
        self.solution, self.limits, self.seed = solution, limits, seed
        self.rounds = self.rejected = 0
        self.rejection = ""
        self.seconds = 0.0
        self.finding: Finding | None = None
        self.shrunk_fully = self.interrupted = False

    @property
    def mostly_rejected(self) -> bool:
        return self.rounds - self.rejected < FEWEST_USABLE * self.rounds

    @property
    def exit_code(self) -> int:
        return 130 if self.interrupted else int(bool(self.finding or self.mostly_rejected))

    def run(self, job: Job) -> Outcome:
        outcome = self.engine.run(job._replace(limits=self.limits._replace(seconds=60)))
        if outcome.error is not None:
            raise BrokenSolution(f"{shown(self.solution.path)} failed:\n{outcome.error}")
        return outcome

    def prepare(self, knowledge: Knowledge, choices: Choices) -> None:
        offer = self.run(Job(self.solution, None)).offer
        assert offer is not None
        self.generates = offer.generates
        self.variants = {p: offer.variants[p] for p in choices.parts if offer.variants.get(p)}
        if not self.variants:
            raise AocError(
                f"{shown(self.solution.path)} has no variant to compare with. "
                "Add a slow, obvious one:\n\n"
                "def brute_force(data): ...\n"
                f'VARIANTS = {{"part{choices.part or 1}": [brute_force]}}'
            )
        self.sources = []
        if not self.generates:
            self.sources = [
                Trial(ex.text, ex.params) for ex in examples_of(self.solution) if ex.text
            ]
            if (text := knowledge.real_input(self.solution)) is not None:
                self.sources.append(Trial(text, personal=self.solution.day is not None))
            if not self.sources:
                raise AocError(
                    f"{self.solution.id} has no example and no input to take lines from.\n"
                    "Add one, or a `def generate(rng, size)` that returns an input's text."
                )

    def trials(self, numbers: range) -> list[Trial]:
        draws = tuple((f"{self.seed}/{number}", size_of(number)) for number in numbers)
        if self.generates:
            texts = self.run(Job(self.solution, None, draws=draws)).generated
            return [Trial(text.rstrip("\n")) for text in texts]
        # The examples come first, whole: they are small, and made to show the hard cases.
        whole = [each for each in self.sources if not each.personal and len(each.text) < 2000]
        return [
            whole[number]
            if number < len(whole)
            else subset(self.sources[number % len(self.sources)], random.Random(seed), size)
            for number, (seed, size) in zip(numbers, draws, strict=True)
        ]

    def search(self, rounds: int) -> None:
        started = time.monotonic()
        while self.rounds < rounds and not self.finding:
            # A small first batch shows soon that every input hangs.
            size = min(BATCH, max(MOST_WORKERS, self.rounds))
            verdicts = self.judge(self.trials(range(self.rounds, min(rounds, self.rounds + size))))
            for verdict in verdicts:
                self.rounds += 1
                if isinstance(verdict, Finding):
                    self.finding = verdict
                    return
                if verdict is not None:
                    self.rejected += 1
                    self.rejection = verdict.outcome.error or "Every function returned None."
            self.progress.activity = f"{self.solution.id}: round {self.rounds:,} of {rounds:,}"
            self.seconds = time.monotonic() - started
            stuck = all(isinstance(each, Rejection) and each.outcome.timed_out for each in verdicts)
            if stuck and self.rejected == self.rounds:
                return

    def judge(self, trials: list[Trial]) -> list[Finding | Rejection | None]:
        """In the trials' order and up to a finding, so that the workers' pace changes nothing."""
        verdicts: dict[int, Finding | Rejection | None] = {}

        def task(number: int, trial: Trial) -> Task:
            if not any(isinstance(verdict, Finding) for verdict in verdicts.values()):
                verdicts[number] = yield from attempt(
                    self.solution, trial, self.variants, self.limits
                )

        self.engine.drive(task(number, trial) for number, trial in enumerate(trials))
        return [verdicts[number] for number in sorted(verdicts)]

    def shrink(self) -> None:
        if (first := self.finding) is None:
            return
        limits = self.limits
        self.variants = {first.part: [first.variant]}
        if "hangs" in first.kind:  # waiting out the whole limit each time would eat the budget
            answered = max(first.main.seconds or 0, first.other.seconds or 0)
            quick = min(QUICK_HANG_SECONDS + 10 * answered, limits.seconds or DEFAULT_SECONDS)
            self.limits = limits._replace(seconds=quick)
        tried: set[str] = set()
        deadline = time.monotonic() + SHRINK_SECONDS

        def fails(text: str) -> bool:
            if text in tried or not text.strip() or text.endswith("\n"):
                return False
            tried.add(text)
            if len(tried) > SHRINK_TRIES or time.monotonic() > deadline:
                raise OutOfBudget
            return self.fails_alike(first, text)

        with contextlib.suppress(OutOfBudget):
            shrink(first.trial.text, fails)
            self.shrunk_fully = True
        if self.finding and self.limits != limits:
            self.limits, smallest, self.finding = limits, self.finding.trial.text, first
            self.shrunk_fully &= self.fails_alike(first, smallest)  # else it was only slow

    def fails_alike(self, first: Finding, text: str) -> bool:
        [verdict] = self.judge([first.trial._replace(text=text)])
        if not isinstance(verdict, Finding) or verdict.kind != first.kind:
            return False
        self.finding = verdict
        self.progress.activity = f"{self.solution.id}: shrinking, at {len(text):,} characters"
        return True


def save_finding(workspace: Workspace, solution: Solution, finding: Finding, seed: int) -> str:
    """Add it as an example, and return what to tell the user."""
    from aocrun.workspace.example_writer import add_examples

    if finding.other.answer is None:
        return f"Nothing was saved: {finding.variant} gave no answer to expect."
    example = Example(
        finding.trial.text,
        {finding.part: as_value(read_answer(finding.other.answer))},
        name=f"stress, seed {seed}",
        params=finding.trial.params,
        source=f"the variant {finding.variant}",
    )
    path = shown(solution.examples_path)
    if not add_examples(workspace, solution, [example]):
        return f"{path} has an answer for this input already."
    saved = f"Saved in {path}, with the answer of {finding.variant}."
    if finding.trial.personal:
        saved += "\nWarning: these lines come from your personal input, and examples get committed."
    return saved
