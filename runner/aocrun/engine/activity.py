"""Keeps the samples that a slow job takes of itself, and what they say that it is doing."""

import time

from aocrun.common.protocol import Sample

MOST_SAMPLES = 300
STALE_SECONDS = 5.0  # with no sample for so long, the job has gone where nothing can be seen


class Activity:
    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.sampled_at = 0.0
        self.text = ""
        self.has_facts = False  # the text says more than which line the job is on

    def add(self, sample: Sample) -> None:
        from aocrun.engine.narration import narrate

        self.samples = [*self.samples[-MOST_SAMPLES:], sample]
        self.sampled_at = time.monotonic()
        narration = narrate(self.samples)
        self.text = narration.text
        self.has_facts = bool(narration.facts)

    def current(self) -> str:
        """Return what the job is doing, or nothing if no recent sample shows it."""
        is_recent = time.monotonic() < self.sampled_at + STALE_SECONDS
        return self.text if is_recent else ""
