"""Keeps the calls and the prints of an adopted file's run, for `interpret` to read."""

from __future__ import annotations

import time
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

from aocrun.common.programs import Outline, Pick
from aocrun.common.protocol import Done, Request
from aocrun.worker.adopted.events import Events, Moment, SeenCall, SeenPrint
from aocrun.worker.adopted.feed import Feed
from aocrun.worker.adopted.interpret import interpret, stray_values
from aocrun.worker.adopted.picks import Picks

KEPT_PER_SITE = 40
NEVER_CALLED = (
    "The file never calls part {part}, so aoc did. But it printed {value}, which may be the "
    "answer. Have the file call that part, or print its answer after `Part {part}:`."
)


class RunRecord:
    """Holds what a run has done so far. Of each statement's prints, only the last are kept."""

    def __init__(
        self, request: Request, outline: Outline, feed: Feed, picks: Sequence[Pick]
    ) -> None:
        self.outline = outline
        self.feed = feed
        self.known = dict(request.other_parts.known)
        self.part = request.part
        self.is_for_a_variant = bool(request.variant)
        self.picks = Picks(picks) if picks else None
        self.calls: list[SeenCall] = []
        self.prints: dict[Hashable, deque[SeenPrint]] = defaultdict(
            lambda: deque(maxlen=KEPT_PER_SITE)
        )
        self.strays: list[str] = []  # printed before we called the job's part, and no other part's
        self.print_count = 0
        self.last_print_at = 0.0  # by the clock that its children share

    def is_meant_for(self, part: int) -> bool:
        """Tell whether the part must work on this input: it is no example of other parts alone."""
        return self.known.get(part) != ""

    def offer_to_picks(self, text: str) -> None:
        if self.picks:
            self.picks.add(text)

    def add_print(self, text: str, site: Hashable, moment: Moment) -> None:
        self.offer_to_picks(text)
        self.prints[site].append(SeenPrint(self.print_count, text, site, moment))
        self.print_count += 1
        self.last_print_at = time.time()

    def add_call(self, call: SeenCall) -> list[SeenCall]:
        """Keep a call, and return it as kept. One that gives all answers is a call of each part."""
        kept = [call]
        if self.outline["calling"]["together"]:
            assert isinstance(call.value, list)
            kept = [call._replace(part=n, value=value) for n, value in enumerate(call.value, 1)]
        self.calls += kept
        return kept

    def lengthen_last_call(self, part: int, seconds: float) -> None:
        for index, call in reversed(list(enumerate(self.calls))):
            if call.part == part:
                self.calls[index] = call._replace(seconds=call.seconds + seconds)
                return

    def forget_calls_of(self, part: int) -> None:
        self.calls = [call for call in self.calls if call.part != part]

    def clear_for_our_call(self) -> None:
        """Forget the file's own run, but for the values that may be an unused part's answer."""
        if self.part in self.outline["calling"]["unused"] and not self.is_for_a_variant:
            self.strays = stray_values(self.events(), self.outline, self.known, self.part)
        self.forget_all()

    def forget_all(self) -> None:
        self.calls.clear()
        self.prints.clear()

    def start_over(self) -> None:
        """Forget a whole run, so that none of its lines is counted or picked in the next."""
        self.forget_all()
        self.print_count = 0
        if self.picks:
            self.picks = Picks(list(self.picks.picks.values()))

    def events(self, seconds: float = 0.0) -> Events:
        """Return the record so far, for a run that has taken this long."""
        job_input = self.feed.input
        has_own_input = job_input.siblings and self.part
        return Events(
            calls=self.calls,
            prints=sorted(seen for kept in self.prints.values() for seen in kept),
            opened=self.feed.opened,
            seconds=seconds,
            input_sizes=job_input.sizes,
            is_real=not job_input.is_another,
            own_part=self.part if has_own_input else None,
        )

    def interpreted(self, seconds: float = 0.0) -> dict[int, Done]:
        """Return the replies that the rules read from the record so far."""
        replies = interpret(self.events(seconds), self.outline, self.known)
        reply = replies.get(self.part, {})
        answer = reply.get("answer")
        if answer and self.strays and answer[0] != self.strays[-1]:
            shown = "a picture" if "\n" in self.strays[-1] else self.strays[-1]
            doubt = NEVER_CALLED.format(part=self.part, value=shown)
            reply["warnings"] = [*reply.get("warnings", ()), doubt]
        return replies
