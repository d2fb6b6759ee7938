"""An account's standing with one puzzle, by the records and the page, and how a guess moves it."""

from aocrun.core.errors import AocError, Refusal
from aocrun.core.history import History
from aocrun.core.model import Solution
from aocrun.files.text import shown
from aocrun.puzzles.account import Account, day_of, earned_answers
from aocrun.puzzles.progress import key_of
from aocrun.sites.advent.connection import DeadToken
from aocrun.sites.advent.page import Page
from aocrun.sites.advent.replies import Reply
from aocrun.sites.transport import Unreachable
from aocrun.workflows.submit.candidate import (
    FORCE_HINT,
    readable_examples,
)


class Standing:
    def __init__(self, account: Account, solution: Solution) -> None:
        self.account, self.ledger, self.solution = account, account.ledger, solution
        self.text = account.input(solution)
        self.key = account.key(solution)  # the site's verdicts are about this input
        self.page: Page | None = None

    def history(self, part: int) -> History:
        return self.account.knowledge.histories(self.solution, self.text, self.key)[part]

    def look(self, *, again: bool = False) -> None:
        self.page = self.account.sync(self.solution, again=again)

    def is_solved(self, part: int) -> bool:
        """By the page, once that has been read: a record can be a mistake."""
        if self.page is None:
            return self.history(part).correct is not None
        return part in earned_answers(self.solution, self.page) or part < len(self.page.articles)

    def check_input(self, force: bool) -> None:
        own = key_of(self.solution, self.text)
        if own.input == self.account.downloaded(self.solution):
            return
        name = shown(self.solution.input_path)
        way_out = "Delete it, and the real input is downloaded again."
        if any(example.text == self.text for example in readable_examples(self.solution)):
            if own == self.key:
                name = "advent-of-code-data's cache"
                way_out = f"Delete that copy, and any in {shown(self.solution.input_path)}."
            raise Refusal(f"Not sent: {name} holds an example's input.\n{way_out}")
        if own != self.key and not force:
            raise Refusal(
                f"Not sent: {name} differs from this account's input. It was edited, cut short, "
                f"or is another account's.\n{way_out} {FORCE_HINT}"
            )

    def send(self, part: int, answer: str) -> Reply:
        self.account.listener.progress(f"sending {answer}")  # the last chance to cancel
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        self.ledger.add(self.key, part, answer, "pending")
        try:
            reply = self.account.client.post_answer(day_of(self.solution), part, answer)
        except (Unreachable, DeadToken):
            self.ledger.add(self.key, part, answer, None)
            raise
        except KeyboardInterrupt:
            self.account.listener.note(f"{answer} may have been sent. `aoc submit` finds out.")
            raise
        try:
            self.record(part, answer, reply)
        except AocError as error:
            raise AocError(
                f"{answer} was sent, and the site said: {reply.message}\n{error}"
            ) from None
        return reply

    def record(self, part: int, answer: str, reply: Reply) -> None:
        match reply.kind:
            case "unknown":
                return
            case "too_soon" | "wrong_level":
                self.ledger.add(self.key, part, answer, None)
            case verdict:
                self.ledger.add(self.key, part, answer, verdict)
        if reply.wait or reply.kind == "too_soon":
            self.ledger.lock_out(max(reply.wait, 1))
        if reply.kind == "wrong_level":
            self.look(again=True)
