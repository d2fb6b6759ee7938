"""Knows which parts an adopted file's run is to answer, and tells the runner as each is settled."""

from __future__ import annotations

from aocrun.common.other_days import MAY_BE_ANOTHER_DAYS
from aocrun.common.programs import OVERWRITTEN, Outline
from aocrun.common.protocol import Done, Request, Send
from aocrun.worker.adopted.feed import Feed
from aocrun.worker.adopted.readings import IF_RIGHT
from aocrun.worker.solution import failure
from aocrun.worker.solution.own_imports import without_users_folders


class RunProgress:
    """Holds the replies that are settled, and the doubts about the whole run."""

    def __init__(self, request: Request, outline: Outline, feed: Feed, send: Send) -> None:
        self.feed = feed
        self.send = send
        self.wanted = wanted_parts(request, outline)
        self.ended_by_a_print = {part for _, part in outline["lines"]["last_prints"]}
        self.settled: dict[int, Done] = {}
        self.known = dict(request.other_parts.known)
        self.reads_nothing = outline["input"]["reads_nothing"]
        self.before_other_day: dict[int, object] = {}  # the answers until it read that one's input
        self.warnings: list[str] = []
        self.hints: dict[int, list[str]] = {}  # by part; shown only if it fails
        self.notes: dict[int, str] = {}  # by part; shown even if it passes
        self.failed_tests: list[tuple[int, str]] = []  # the part that each is of, and a warning
        self.failing_part: int | None = None  # the earliest that a failure was sent for

    def send_own_failure(self, message: str, part: int) -> None:
        """Tell why the file fails by itself. Of several reasons, the earliest part's is kept."""
        if self.failing_part is None or part <= self.failing_part:
            self.failing_part = part
            self.send({"own_failure": message, "own_failure_part": part})

    def start_over(self) -> None:
        self.settled.clear()
        self.warnings.clear()
        self.notes.clear()
        self.failed_tests.clear()
        self.failing_part = None
        self.send({"own_failure": ""})

    def is_complete(self) -> bool:
        return all(part in self.settled for part in self.wanted)

    def send_parts(self) -> None:
        if not self.feed.other_days_input:
            self.before_other_day = {
                part: reply.get("answer") for part, reply in self.settled.items()
            }
        replies = [(part, self.reply_for(part)) for part in self.wanted]
        if self.feed.possible_input:
            self.send({"possible_input": self.feed.possible_input})
        if self.feed.overwritten_at:
            self.send({"left_text": True})
        elif self.reads_nothing:
            self.send({"left_text": self.feed.lacks_input})
        self.send({"parts": replies, "at_part": self.part_in_hand()})

    def part_in_hand(self) -> int | None:
        """Return the first part to come, unless the run could pass on to another unnoticed."""
        to_come = [part for part in self.wanted if part not in self.settled]
        if not to_come:
            return None
        if len(to_come) == 1 or to_come[0] in self.ended_by_a_print:
            return to_come[0]
        return None

    def reply_for(self, part: int) -> Done | None:
        """Return a part's reply with the run's warnings. None is still to come."""
        reply = self.settled.get(part)
        if not reply:
            return reply
        warnings = [*reply.get("warnings", ()), *self.feed.warnings, *self.warnings]
        warnings += [warning for tested, warning in self.failed_tests if tested <= part]
        warnings += self.doubts_about_other_day(part, reply)
        warnings += self.doubts_about_sample(part, reply)
        if part in self.notes:
            reply = {**reply, "advice": [*reply.get("advice", ()), self.notes[part]]}
        if self.hints.get(part):
            reply = {**reply, "hints": self.hints[part]}
        return {**reply, "warnings": warnings}

    def doubts_about_sample(self, part: int, reply: Done) -> list[str]:
        """Return a doubt about a new answer, if the file drops its input for data in its code."""
        line = self.feed.overwritten_at
        answer = reply.get("answer")
        if not line or not answer or answer[0] == self.known.get(part):
            return []
        return [OVERWRITTEN.format(line=line)]

    def doubts_about_other_day(self, part: int, reply: Done) -> list[str]:
        """Return a doubt if the answer came after another day's input was read, and is new."""
        other = self.feed.other_days_input
        answer = reply.get("answer")
        if not other or not answer or answer[0] == self.known.get(part):
            return []
        if answer == self.before_other_day.get(part):
            return []
        doubt = f"It read {other}, which is named for another day, {MAY_BE_ANOTHER_DAYS}"
        return [f"{doubt} Mend that path. {IF_RIGHT}"]


def wanted_parts(request: Request, outline: Outline) -> list[int]:
    """Return the job's own part, and then the others that the same run can answer."""
    calling = outline["calling"]
    others = [part for part in request.other_parts.also if part in outline["parts"]]
    if calling["together"]:
        return [request.part, *others]
    # A part that the file never calls has a job of its own, and so has a variant.
    ours_to_call = set(calling["planned_calls"])
    if calling["runs_as_main"]:
        ours_to_call = {*calling["borrowed"], *map(str, calling["unused"])}
    if request.variant or str(request.part) in ours_to_call:
        return [request.part]
    return [request.part, *(part for part in others if str(part) not in ours_to_call)]


def failure_reply(error: BaseException, request: Request) -> Done:
    """Return the reply for an error, where none of the user's modules can hide one of Python's."""
    with without_users_folders():
        return failure.as_reply(error, request)
