"""Shrinks a finding: runs the texts that `shrinking` proposes, and keeps those that fail alike."""

import time

from aocrun.core.listener import Relabelled
from aocrun.engine.scheduler import Engine
from aocrun.workflows.stress.contenders import SECONDS_PER_TRIAL, Contenders
from aocrun.workflows.stress.judging import run_trials
from aocrun.workflows.stress.shrinking import shrink
from aocrun.workflows.stress.trials import Finding

SHRINK_TRIES = 5000
SHRINK_SECONDS = 60.0
QUICK_HANG_SECONDS = 0.25
QUICK_HANG_FACTOR = 10  # times what the side that answered took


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
        self.smallest = first
        self.is_finished = False  # no step is left that makes it smaller

    def run(self, contenders: Contenders) -> None:
        """Shrink the finding, running only the part and the variant that differed."""
        deadline = time.monotonic() + SHRINK_SECONDS
        patient = contenders._replace(variants={self.first.part: [self.first.variant]})
        impatient = with_less_patience(patient, self.first)
        self.shrink_with(impatient, deadline)
        if impatient.limits == patient.limits:
            return

        # What seemed to hang under the short limit may only have been slow.
        if not self.keep_if_alike(patient, self.smallest.trial.text):
            self.smallest = self.first
            self.is_finished = False
            self.shrink_with(patient, deadline)

    def shrink_with(self, contenders: Contenders, deadline: float) -> None:
        tried: set[str] = set()

        def fails(text: str) -> bool:
            if text in tried:
                return False
            if not text.strip() or text.endswith("\n"):
                return False  # no input that is read from a file is like that
            tried.add(text)
            if len(tried) > SHRINK_TRIES or time.monotonic() > deadline:
                raise OutOfBudget
            return self.keep_if_alike(contenders, text)

        try:
            shrink(self.first.trial.text, fails, self.samples)
        except OutOfBudget:
            return
        self.is_finished = True

    def keep_if_alike(self, contenders: Contenders, text: str) -> bool:
        """Try the text. If it fails as the first finding did, keep it and return True."""
        trial = self.first.trial._replace(text=text)
        [ending] = run_trials(self.engine, contenders, [trial])
        if not isinstance(ending, Finding) or ending.kind != self.first.kind:
            return False
        self.smallest = ending
        self.progress.activity = f"{contenders.solution.id}: shrinking, at {len(text):,} characters"
        return True


def with_less_patience(contenders: Contenders, finding: Finding) -> Contenders:
    """Shorten the time limit if the finding is a hang, since each wait eats into the budget."""
    if not finding.main.timed_out and not finding.other.timed_out:
        return contenders
    answered_in = max(finding.main.seconds or 0, finding.other.seconds or 0)
    short_limit = QUICK_HANG_SECONDS + QUICK_HANG_FACTOR * answered_in
    full_limit = contenders.limits.seconds or SECONDS_PER_TRIAL
    limits = contenders.limits._replace(seconds=min(short_limit, full_limit))
    return contenders._replace(limits=limits)
