"""`aoc stress`: hunts for an input on which a part and a variant differ, and shrinks it."""

import math
import time
from itertools import takewhile

from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, Outcome, Solution
from aocrun.engine.scheduler import Engine, Task
from aocrun.engine.system import cores
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import refuse_other_input
from aocrun.workflows.stress.contenders import Contenders, load_contenders
from aocrun.workflows.stress.gaps import (
    ONE_PART,
    gap_on_example,
    gap_on_real_input,
    has_broken_down,
)
from aocrun.workflows.stress.judging import run_trial, run_trials
from aocrun.workflows.stress.rehearsal import failed_example
from aocrun.workflows.stress.shrinker import Shrinker
from aocrun.workflows.stress.supply import (
    ROUNDS_PER_SIZE,
    SampledSupply,
    Supply,
    example_trials,
    input_supply,
    parameter_trials,
    real_trials,
)
from aocrun.workflows.stress.trials import Agreement, Doubt, Ending, Finding, Rejection, Trial
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

LARGEST_BATCH = 50  # rounds; one job generates all their inputs
MOST_WORKERS = 4
ALWAYS_TRIED = 100  # characters; a variant that is slow on fewer is not slow for their number
FEWEST_USABLE = 0.1  # as a share of the rounds


def stress(
    workspace: Workspace,
    solution: Solution,
    choices: Choices,
    seed: int,
    rounds: int,
    screen: Listener,
) -> "Hunt":
    """Search for a difference and shrink it. After Ctrl-C, return what is known so far."""
    refuse_other_input(solution)
    hunt = Hunt(solution, screen)
    with engine_for(workspace, hunt, seed) as engine:
        try:
            contenders = load_contenders(engine, solution, choices)
            hunt.left_out = [part for part in contenders.left_out if part in solution.puzzle.parts]
            state = PuzzleState(Ledger(workspace), solution.entry)
            if state.needs_no_input:
                trials = parameter_trials(contenders)
                rounds = min(rounds, len(trials))
                hunt.search(engine, contenders, SampledSupply(trials, seed), rounds)
            else:
                supply = input_supply(engine, contenders, state, seed, rounds)
                hunt.search(engine, contenders, supply, rounds)
                hunt.shrink(engine, contenders, supply)
            if hunt.exit_code == 0:
                WholeInputs(engine, hunt, state, contenders, choices).try_all(seed)
        except KeyboardInterrupt:
            hunt.interrupted = True
    return hunt


def engine_for(workspace: Workspace, hunt: "Hunt", seed: int) -> Engine:
    return Engine(
        workspace.python(),
        hunt.progress,
        jobs=min(cores(), MOST_WORKERS),
        hash_seed=seed % 2**32,
        warmth=workspace.warmth(),
    )


class Tally:
    """How the rounds of a search have ended."""

    def __init__(self) -> None:
        self.rounds = 0
        self.seconds = 0.0
        self.rejected = 0
        self.hung = 0
        self.last_rejection = ""
        self.doubted = 0
        self.first_doubt: Doubt | None = None
        self.agreed: set[int] = set()  # the hash of each distinct input, with its parameters
        self.compared: set[int] = set()  # the parts that agreed with a variant, if only on None
        self.answered: set[int] = set()  # those that agreed on an answer
        self.on_real_input: dict[int, Outcome] = {}  # of the parts that agreed there
        self.too_large: dict[tuple[int, str], int] = {}  # by part and variant, an input's length

    def add(self, trial: Trial, ending: Ending) -> None:
        self.rounds += 1
        if isinstance(ending, Agreement):
            self.agreed.add(hash((trial.text, repr(trial.params))))
            self.compared.update(ending.outcomes)
            self.answered.update(part for part in ending.outcomes if ending.outcomes[part].answer)
            if trial.text and trial.is_real_input:
                self.on_real_input.update(ending.outcomes)
        elif isinstance(ending, Rejection):
            self.rejected += 1
            self.hung += ending.timed_out
            self.last_rejection = ending.reason
            if ending.overtaxed:
                self.too_large[ending.overtaxed] = len(trial.text)
        elif isinstance(ending, Doubt):
            self.doubted += 1
            if self.first_doubt is None:
                self.first_doubt = ending

    @property
    def mostly_rejected(self) -> bool:
        return self.rounds - self.rejected < FEWEST_USABLE * self.rounds

    @property
    def repeats_one_input(self) -> bool:
        """Tell whether the rounds, though they were of several sizes, compared only one input."""
        return self.rounds > ROUNDS_PER_SIZE and len(self.agreed) == 1

    @property
    def always_hangs(self) -> bool:
        """Tell whether every round has run out of time, for at least a whole batch."""
        return self.rounds >= MOST_WORKERS and self.hung == self.rounds


class Hunt:
    """All that is known so far, so that Ctrl-C loses none of it."""

    def __init__(self, solution: Solution, screen: Listener, *, has_rival: bool = False) -> None:
        self.solution = solution
        self.has_rival = has_rival  # it is a run with `--against`
        self.progress = Relabelled(screen, solution.id)
        self.tally = Tally()
        self.first_finding: Finding | None = None  # as it was found, before any shrinking
        self.shrinker: Shrinker | None = None
        self.contenders: Contenders | None = None  # those of the finding
        self.too_large = math.inf  # the length from which a variant is too slow
        self.left_out: list[int] = []  # the parts that have no variant
        self.notes: list[str] = []  # sentences for the user
        self.gaps: list[str] = []  # sentences on what could not be compared, or fails
        self.interrupted = False

    def search(self, engine: Engine, contenders: Contenders, supply: Supply, rounds: int) -> None:
        """Run batches of rounds until one gives a finding, or the rounds are used up."""
        tally = self.tally
        started = time.monotonic()
        untried: list[Trial] = []  # a batch is left unfinished at a trial that is too large
        while tally.rounds < rounds:
            if not untried:
                untried = supply.trials(next_batch(tally.rounds, rounds))
            endings = self.try_first(engine, contenders, untried)
            for ending in endings:
                tally.add(untried.pop(0), ending)
                if isinstance(ending, Finding):
                    self.first_finding = ending
                    return
            tally.seconds = time.monotonic() - started
            self.progress.activity = f"{self.solution.id}: round {tally.rounds:,} of {rounds:,}"
            if tally.always_hangs:
                return  # every further round would wait out the time limit too

    def search_afresh(
        self, engine: Engine, contenders: Contenders, supply: Supply, rounds: int
    ) -> None:
        """Search from the first round again, as for another part."""
        self.tally = Tally()
        self.search(engine, contenders, supply, rounds)

    def try_first(
        self, engine: Engine, contenders: Contenders, trials: list[Trial]
    ) -> list[Ending]:
        """Return the endings of the first trials, passing over those that are too large."""
        if len(trials[0].text) >= self.too_large:
            return [Rejection("It was passed over, since a variant is too slow at that size.")]
        trials = list(takewhile(lambda trial: len(trial.text) < self.too_large, trials))
        endings = run_trials(engine, contenders, trials)
        last = endings[-1]
        if isinstance(last, Rejection) and last.is_too_large:
            self.note_too_large(trials[len(endings) - 1].text)
        return endings

    def note_too_large(self, text: str) -> None:
        """From here on, pass over any input that is over half as long as this one."""
        self.too_large = max(len(text) // 2, ALWAYS_TRIED)

    def shrink(self, engine: Engine, contenders: Contenders, supply: Supply) -> None:
        """Make the finding smaller, if there is one."""
        if self.first_finding is None:
            return
        self.contenders = contenders
        samples = supply.samples(self.first_finding.part)
        self.shrinker = Shrinker(engine, self.first_finding, samples, self.progress)
        self.shrinker.run(contenders)

    @property
    def finding(self) -> Finding | None:
        """Return the smallest finding so far."""
        return self.shrinker.smallest if self.shrinker else self.first_finding

    @property
    def is_secret(self) -> bool:
        """Tell whether the other's answer in the finding must be neither shown nor stored."""
        if self.finding is None:
            return False
        if self.contenders is None:  # Ctrl-C came before the shrinking began
            return self.has_rival
        return self.contenders.gives_away(self.finding)

    @property
    def shrunk_fully(self) -> bool:
        return self.shrinker is not None and self.shrinker.is_finished

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        tally = self.tally
        if self.finding or tally.doubted or tally.mostly_rejected or tally.repeats_one_input:
            return 1
        return 1 if self.gaps else 0


class WholeInputs:
    """Tries what a search may have missed or skipped, before the hunt counts as a pass."""

    def __init__(
        self,
        engine: Engine,
        hunt: Hunt,
        state: PuzzleState,
        contenders: Contenders,
        choices: Choices,
    ) -> None:
        self.engine = engine
        self.hunt = hunt
        self.state = state
        self.contenders = contenders
        # A variant keeps a trial's limit, since it is often far too slow for the real input.
        self.patient = contenders._replace(limits=choices.bounded().limits)

    def try_all(self, seed: int) -> None:
        """Leave in the hunt a finding on the real input, or else the gaps of each part."""
        hunt = self.hunt
        hunt.progress.activity = f"{hunt.solution.id}: the examples and your input"
        for part in self.contenders.variants:
            self.try_part(part)
            if hunt.first_finding:
                hunt.tally = Tally()  # no round has led to it
                sources = [*example_trials(self.contenders, self.state), hunt.first_finding.trial]
                hunt.shrink(self.engine, self.patient, SampledSupply(sources, seed))
                return

    def try_part(self, part: int) -> None:
        tally = self.hunt.tally
        gaps = self.hunt.gaps
        is_stub = part in tally.compared and part not in tally.answered
        for trial in real_trials(self.contenders, self.state):
            if part not in trial.parts:
                continue
            outcome = tally.on_real_input.get(part) or self.run_and_compare(trial, part)
            if outcome.answer or has_broken_down(outcome):
                is_stub = False
            gap = gap_on_real_input(self.state, part, outcome)
            if gap and not is_stub:
                gaps.append(gap)
        if is_stub or self.hunt.first_finding:
            return

        if miss := failed_example(self.engine, self.contenders, part, self.patient.limits):
            gaps.append(gap_on_example(self.state, part, miss))
        if part not in tally.compared:
            gaps.append(
                f"part{part} was compared on no input. Give it an example or its input. {ONE_PART}"
            )

    def run_and_compare(self, trial: Trial, part: int) -> Outcome:
        """Return the part's outcome on the real input, once each variant has been tried there."""
        outcomes = []

        def task() -> Task:
            outcomes.append((yield from self.patient.run(trial, part)))

        self.engine.drive([task()])
        [outcome] = outcomes
        if not outcome.timed_out:
            for variant in self.contenders.variants[part]:
                self.engine.drive([self.compare(trial, part, variant, outcome)])
        return outcome

    def compare(self, trial: Trial, part: int, variant: str, outcome: Outcome) -> Task:
        """Compare one variant with the part's outcome on the real input."""
        hunt = self.hunt
        if hunt.first_finding:
            return
        is_too_large = len(trial.text) >= hunt.tally.too_large.get((part, variant), math.inf)
        if not is_too_large:
            pair = self.contenders._replace(variants={part: [variant]})
            ending = yield from run_trial(pair, trial, ready={part: outcome})
            is_too_large = isinstance(ending, Rejection) and ending.is_too_large
            if isinstance(ending, Finding):
                hunt.first_finding = ending
            elif isinstance(ending, Doubt):
                hunt.tally.add(trial, ending)
            elif isinstance(ending, Agreement):
                hunt.tally.compared.add(part)
        if is_too_large:
            hunt.notes.append(
                f"Your input is too large for {variant}, so part{part} ran on it alone."
            )


def next_batch(done: int, total: int) -> range:
    """Return the next rounds. Batches start small, to show soon if every input hangs."""
    size = min(max(done, MOST_WORKERS), LARGEST_BATCH)
    return range(done, min(done + size, total))
