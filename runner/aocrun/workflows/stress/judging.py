"""Runs trials, and says how each one ended."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Generator

from aocrun.core.answers import differ
from aocrun.core.model import Job, Outcome
from aocrun.engine.scheduler import Engine, Task
from aocrun.engine.sharing import shared
from aocrun.files.text import shown
from aocrun.workflows.stress.contenders import BrokenSolution, Contenders
from aocrun.workflows.stress.doubts import Side, differ_however_read, is_sure
from aocrun.workflows.stress.trials import (
    Agreement,
    Doubt,
    Ending,
    Finding,
    Rejection,
    Trial,
    behaviour_of,
)


class Settled(Exception):
    """A trial's ending changes what to try next, so the later trials need not end."""


def run_trials(engine: Engine, contenders: Contenders, trials: list[Trial]) -> list[Ending]:
    """Run the trials side by side, and return their endings up to the first finding.

    They also stop at the first that is too large for a variant, as later ones may be too.
    The endings come in the trials' order, so that the workers' pace changes nothing.
    """
    endings: list[Ending] = []
    out_of_turn: dict[int, Ending] = {}  # by the trial's number, until all before it have ended

    def task(number: int, trial: Trial) -> Task:
        out_of_turn[number] = yield from run_trial_quickly(contenders, trial)
        while len(endings) in out_of_turn:
            ending = out_of_turn.pop(len(endings))
            endings.append(ending)
            if isinstance(ending, Finding):
                raise Settled
            if isinstance(ending, Rejection) and ending.is_too_large:
                raise Settled

    with contextlib.suppress(Settled):
        engine.drive(task(number, trial) for number, trial in enumerate(trials))
    return endings


def run_trial_quickly(contenders: Contenders, trial: Trial) -> Generator[Job, Outcome, Ending]:
    """Run a trial in shared processes. A difference counts only once it has been seen alone."""
    if trial.is_real_input:  # which always has a process of its own
        return (yield from run_trial(contenders, trial))
    ending = yield from shared(run_trial(contenders, trial))
    if isinstance(ending, Doubt):
        difference = ending.difference
    elif isinstance(ending, Finding):
        difference = ending
    else:
        return ending
    if difference.main.run.had_used_process or difference.other.run.had_used_process:
        return (yield from run_trial(contenders, trial))
    return ending


def run_trial(
    contenders: Contenders, trial: Trial, ready: Side | None = None
) -> Generator[Job, Outcome, Ending]:
    """Run each part and its variants on one input. It yields each job, and is sent the outcome.

    With `--against`, the other solution is the `rival`, and runs as a variant.
    `ready` holds the outcomes of the parts, if they have run on this input already.
    """
    judge = TrialJudge(contenders, trial)
    for part in contenders.parts_for(trial):
        main = ready[part] if ready else (yield from contenders.run(trial, part))
        if ending := judge.add_part(part, main):
            return ending
        for variant in contenders.variants_for(trial, part):
            other = yield from contenders.run(trial, part, variant)
            if ending := judge.add_variant(part, variant, other):
                return ending
    return (yield from judge.conclude())


class TrialJudge:
    """Takes in the outcomes of one trial, and gives its ending as soon as there is one.

    A sure difference ends it at once. One is doubtful if an answer may have been misread from
    the prints.
    """

    def __init__(self, contenders: Contenders, trial: Trial) -> None:
        self.contenders = contenders
        self.trial = trial
        self.ours: dict[int, Outcome] = {}  # by part
        self.theirs: dict[str, dict[int, Outcome]] = defaultdict(dict)  # by variant, then by part
        self.doubtful: list[Finding] = []

    def add_part(self, part: int, main: Outcome) -> Ending | None:
        """Take in a part's own outcome. The trial ends if the part cannot take the input."""
        if main.failure and main.failure.cause == "own_input":  # no other trial would fare better
            raise BrokenSolution(f"{shown(self.contenders.solution.path)} failed:\n{main.error}")
        if not main.parsed:  # its `parse` has refused the input
            return Doubt(self.doubtful[0]) if self.doubtful else Rejection.of(main)
        if self.lacks_needed_answer(main):
            return Rejection.of(main)
        self.ours[part] = main
        return None

    def add_variant(self, part: int, variant: str, other: Outcome) -> Ending | None:
        """Take in a variant's outcome. The trial ends if that is of no use, or surely differs."""
        if self.is_too_large_for(other):
            return Rejection.too_large(part, variant, other)
        if self.lacks_needed_answer(other):
            # Its own words stay out, since a rival's may hold its answer.
            return Rejection(f"{variant} {behaviour_of(other)}.")
        self.theirs[variant][part] = other

        main = self.ours[part]
        if not other.parsed or not differ(main.answer, other.answer):
            return None
        difference = Finding(self.trial, part, variant, main, other)
        # Against a rival, the examples have settled how each side is read.
        if self.contenders.rival or is_sure(part, self.ours, self.theirs[variant]):
            return difference
        self.doubtful.append(difference)
        return None

    def lacks_needed_answer(self, outcome: Outcome) -> bool:
        return self.contenders.needs_answers and behaviour_of(outcome) != "answers"

    def is_too_large_for(self, other: Outcome) -> bool:
        return other.timed_out or (self.trial.is_real_input and has_run_out_of_room(other))

    def conclude(self) -> Generator[Job, Outcome, Ending]:
        """End a trial with no sure difference. All that both sides print may yet prove one."""
        for difference in self.doubtful:
            other_side = self.theirs[difference.variant]
            yield from add_last_part(self.contenders, self.trial, None, self.ours)
            yield from add_last_part(self.contenders, self.trial, difference.variant, other_side)
            if differ_however_read(difference.part, self.ours, other_side):
                return difference
        if self.doubtful:
            return Doubt(self.doubtful[0])
        return ending_without_difference(self.ours, self.theirs.values())


def has_run_out_of_room(outcome: Outcome) -> bool:
    """Say whether a job ran out of memory or of stack, as an obvious way may on a whole input."""
    if outcome.failure is None:
        return False
    return outcome.failure.cause == "memory" or outcome.raised in ("MemoryError", "RecursionError")


def add_last_part(
    contenders: Contenders, trial: Trial, variant: str | None, side: dict[int, Outcome]
) -> Task:
    """Add the last part to a side that prints, since a script stops at the part asked for."""
    last_part = max(contenders.solution.puzzle.parts)
    prints = any(outcome.answer and outcome.answer.printed for outcome in side.values())
    if prints and last_part not in side:
        side[last_part] = yield from contenders.run(trial, last_part, variant)


def ending_without_difference(ours: Side, rivals: Collection[Side]) -> Agreement | Rejection:
    """Tell a true agreement from a trial in which there was nothing to compare."""
    for side in [ours, *rivals]:
        for outcome in side.values():
            if outcome.error is not None:
                return Rejection.of(outcome)
    if not rivals:
        return Rejection("Its variants are programs, which cannot take the example's params.")
    for rival in rivals:
        if not any(outcome.answer for outcome in rival.values()):
            return Rejection("No answers could be compared: a function returned None.")
    return Agreement({part: ours[part] for rival in rivals for part in rival})
