"""Shrinks a finding: runs ever smaller texts, and keeps those that fail alike.

1. `deleting` takes whole pieces away, which leaves an input that the puzzle could have given.
2. If that is too much to read, `shrinking` takes finer steps. They count only if they cure that.
3. If the other's answer to it must stay secret, one number is changed so that it need not.
"""

import contextlib
import time
from collections.abc import Callable, Sequence

from aocrun.core.listener import Relabelled
from aocrun.engine.scheduler import Engine
from aocrun.workflows.stress.contenders import SECONDS_PER_TRIAL, Contenders
from aocrun.workflows.stress.deleting import shrink_by_deletion
from aocrun.workflows.stress.forms import InputForm
from aocrun.workflows.stress.judging import run_trials
from aocrun.workflows.stress.shrinking import Fails, shrink, with_a_lower_number
from aocrun.workflows.stress.trials import Finding

SHRINK_TRIES = 5000
SHRINK_SECONDS = 60.0
FINER_SECONDS = 10.0
QUICK_HANG_SECONDS = 0.25
QUICK_HANG_FACTOR = 10  # times what the side that answered took
SLOWDOWN_FACTOR = 3  # a smaller input that takes this much longer is not waited for
READABLE_LINES = 20
READABLE_CHARACTERS = 600

Steps = Callable[[str, Fails, Sequence[str]], object]


class OutOfBudget(Exception):
    """Shrinking has used up its tries or its time."""


class Shrinker:
    """`smallest` is a true finding at every moment, so the work can be stopped at any."""

    def __init__(
        self, engine: Engine, first: Finding, samples: list[str], progress: Relabelled
    ) -> None:
        self.engine = engine
        self.first = first
        self.samples = samples  # valid inputs, which show the form to keep
        self.progress = progress
        self.form = InputForm(first.trial.text, samples)
        self.smallest = first
        self.seconds: float | None = None  # that the trial of `smallest` took, once one is timed
        self.is_finished = False  # no deletion is left that makes it smaller

    def run(self, contenders: Contenders) -> None:
        """Shrink the finding, running only the part and the variant that differed."""
        deadline = time.monotonic() + SHRINK_SECONDS
        patient = contenders._replace(
            variants={self.first.part: [self.first.variant]},
            needs_answers=self.first.has_both_answers,
        )
        impatient = with_less_patience(patient, self.first)
        self.shrink_with(impatient, deadline)

        # What seemed to hang under the short limit may only have been slow.
        was_hasty = impatient.limits != patient.limits
        if was_hasty and not self.keep_if_alike(patient, self.smallest.trial.text):
            self.smallest = self.first
            self.is_finished = False
            self.shrink_with(patient, deadline)
        self.avoid_secret(patient)

    def shrink_with(self, contenders: Contenders, deadline: float) -> None:
        with contextlib.suppress(OutOfBudget):
            self.take_steps(shrink_by_deletion, contenders, deadline)
            self.is_finished = True
        by_deletion = self.smallest
        if is_readable(by_deletion.trial.text):
            return

        with contextlib.suppress(OutOfBudget):
            self.take_steps(shrink, contenders, min(deadline, time.monotonic() + FINER_SECONDS))
        if not is_readable(self.smallest.trial.text):
            self.smallest = by_deletion

    def take_steps(self, steps: Steps, contenders: Contenders, deadline: float) -> None:
        tried: set[str] = set()

        def fails(text: str) -> bool:
            if text in tried or not self.form.allows(text):
                return False
            tried.add(text)
            if len(tried) > SHRINK_TRIES or time.monotonic() > deadline:
                raise OutOfBudget
            return self.keep_if_alike(contenders, text)

        steps(self.smallest.trial.text, fails, self.samples)

    def avoid_secret(self, contenders: Contenders) -> None:
        """Look for an input nearby on which the other's answer may be shown."""
        secret = self.smallest
        if not contenders.gives_away(secret) or not is_readable(secret.trial.text):
            return
        deadline = time.monotonic() + FINER_SECONDS
        for text in with_a_lower_number(secret.trial.text):
            if self.keep_if_alike(contenders, text) and not contenders.gives_away(self.smallest):
                return
            self.smallest = secret
            if time.monotonic() > deadline:
                return

    def keep_if_alike(self, contenders: Contenders, text: str) -> bool:
        """Try the text. If it fails as the first finding did, keep it and return True."""
        if contenders.needs_answers and self.seconds is not None:
            contenders = limited(contenders, QUICK_HANG_SECONDS + SLOWDOWN_FACTOR * self.seconds)
        started = time.monotonic()
        [ending] = run_trials(self.engine, contenders, [self.first.trial._replace(text=text)])
        if not isinstance(ending, Finding) or ending.kind != self.first.kind:
            return False
        self.smallest = ending
        self.seconds = time.monotonic() - started
        self.progress.activity = f"{contenders.solution.id}: shrinking, at {len(text):,} characters"
        return True


def is_readable(text: str) -> bool:
    return text.count("\n") < READABLE_LINES and len(text) <= READABLE_CHARACTERS


def with_less_patience(contenders: Contenders, finding: Finding) -> Contenders:
    """Shorten the time limit if the finding is a hang, since each wait eats into the budget."""
    if not finding.main.timed_out:
        return contenders
    answered_in = finding.other.times.solve or 0
    return limited(contenders, QUICK_HANG_SECONDS + QUICK_HANG_FACTOR * answered_in)


def limited(contenders: Contenders, seconds: float) -> Contenders:
    """Return the contenders with this time limit, unless theirs is shorter."""
    full_limit = contenders.limits.seconds or SECONDS_PER_TRIAL
    return contenders._replace(limits=contenders.limits._replace(seconds=min(seconds, full_limit)))
