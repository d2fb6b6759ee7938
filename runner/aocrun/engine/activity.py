"""Keeps what a slow job's samples of itself say that it is doing."""

import time
from typing import TYPE_CHECKING

from aocrun.common.protocol import Sample

if TYPE_CHECKING:
    from aocrun.engine.narration import Narrator

STALE_SECONDS = 5.0  # with no sample for so long, the job has gone where nothing can be seen


class Activity:
    def __init__(self) -> None:
        self.narrator: Narrator | None = None  # a quick job never loads it
        self.sampled_at = 0.0
        self.text = ""
        self.has_facts = False  # the text says more than which line the job is on

    def add(self, sample: Sample) -> None:
        from aocrun.engine.narration import Narrator

        self.narrator = self.narrator or Narrator()
        self.sampled_at = time.monotonic()
        narration = self.narrator.narrate(sample)
        self.text = narration.text
        self.has_facts = bool(narration.facts)

    def current(self) -> str:
        """Return what the job is doing, or nothing if no recent sample shows it."""
        is_recent = time.monotonic() < self.sampled_at + STALE_SECONDS
        return self.text if is_recent else ""
