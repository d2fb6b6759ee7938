"""`aoc submit`: picks the open part, runs it, applies the guards, sends once and records."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from aocrun.engine.pool import Engine
from aocrun.errors import AocError, Refusal
from aocrun.history import UNJUDGED, History
from aocrun.model import PARTS, Answer, Result, Solution
from aocrun.sites.advent.client import DeadToken
from aocrun.sites.advent.page import Page
from aocrun.sites.advent.replies import Reply
from aocrun.sites.advent.transport import Unreachable
from aocrun.units import format_wait
from aocrun.workflows.account import LAST_STAR_ANSWER, Account, day_of, earned_answers
from aocrun.workflows.candidate import (
    FORCE_HINT,
    Candidate,
    by_hand,
    examples_then_input,
    from_results,
    readable_examples,
)
from aocrun.workflows.cases import Choices
from aocrun.workflows.guards import Evidence, doubt, wasteful
from aocrun.workflows.knowledge import Knowledge, key_of, puzzle_parts
from aocrun.workflows.pages import read_recently
from aocrun.workflows.receipt import Receipt, State
from aocrun.workflows.waiting import count_down
from aocrun.workspace.root import Workspace
from aocrun.workspace.storage import locked
from aocrun.workspace.text import shown


class Flags(NamedTuple):
    answer: str | None = None
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False
    shown: Sequence[Result] = ()  # of a run that is still current, to send what the user saw


def submit(
    engine: Engine, workspace: Workspace, solution: Solution, choices: Choices, flags: Flags
) -> Receipt:
    if solution.day is None:
        raise AocError(
            f"There is nowhere to submit {solution.id}: it is not an Advent of Code puzzle.\n"
            f"Record its answer with `aoc answer {solution.id} --correct X`."
        )
    account = Account(Knowledge(workspace), engine.listener)
    busy = Refusal(f"Not sent: another aoc is submitting {solution.day}. Wait for its verdict.")
    with locked(workspace, f"{solution.id}.submit", busy):
        return Submission(engine, account, solution, choices, flags).carry_out()


class Submission:
    def __init__(
        self, engine: Engine, account: Account, solution: Solution, choices: Choices, flags: Flags
    ) -> None:
        self.engine, self.listener = engine, engine.listener
        self.account, self.ledger = account, account.ledger
        self.solution, self.choices, self.flags = solution, choices, flags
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

    def open_part(self) -> int:
        return self.choices.part or (2 if self.is_solved(1) else 1)

    def carry_out(self) -> Receipt:
        self.check_input()
        meant = self.open_part()
        guesses = [guess for part in PARTS for guess in self.history(part).guesses]
        unjudged = [each for each in guesses if each.verdict in UNJUDGED and each.part == meant]
        if not guesses or unjudged or self.records_need_page():
            self.look()
        right = self.history(meant).correct
        if self.is_solved(meant) and any(guess.answer == right for guess in unjudged):
            # The user has yet to see this star, so the next part cannot be ready.
            return self.receipt(meant, str(right), Reply("correct", ""))
        if not guesses and (self.flags.answer or "").strip() != right:
            meant = self.open_part()
        while True:
            part = self.open_part()
            if self.flags.answer is not None and part != meant:
                return self.typed_for_other_part(meant)
            if self.is_solved(part):
                return self.solved_before(part)
            candidate = self.candidate(part)
            self.guard(part, candidate)
            self.confirm(part, candidate.answer)
            if receipt := self.send_when_allowed(part, candidate):
                return receipt
            state = "solved already" if self.is_solved(part) else "not open yet"
            self.listener.note(f"The site shows that part {part} is {state}.")

    def records_need_page(self) -> bool:
        """Otherwise a guard can refuse with no request. The page is read before any POST."""
        part = self.open_part()
        expected = not self.is_solved(part) and (part == 1 or self.is_solved(1))
        recent = read_recently(self.account.workspace, day_of(self.solution))
        return self.flags.force or not (expected and recent)

    def check_input(self) -> None:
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
        if own != self.key and not self.flags.force:
            raise Refusal(
                f"Not sent: {name} differs from this account's input. It was edited, cut short, "
                f"or is another account's.\n{way_out} {FORCE_HINT}"
            )

    def typed_for_other_part(self, meant: int) -> Receipt:
        """A typed answer never moves to a part that it may not have been meant for."""
        if meant == 1:
            return self.solved_before(1)
        raise Refusal("Not sent: the site shows part 1 as open. Say which part with --part.")

    def solved_before(self, part: int) -> Receipt:
        history = self.history(part)
        answer = history.correct or "not known"
        given = self.flags.answer
        if given is not None and given.strip() != answer:
            hint = "\nIf this one is for part 2, say so with --part 2." * (not self.is_solved(2))
            raise Refusal(f"Not sent: part {part} is solved, and its answer is {answer}.{hint}")
        return Receipt(self.solution, part, answer, "solved_before", history)

    def receipt(self, part: int, answer: str, reply: Reply | None) -> Receipt:
        state: State = "sent" if reply else "dry_run"
        return Receipt(self.solution, part, answer, state, self.history(part), reply)

    def candidate(self, part: int) -> Candidate:
        if part not in puzzle_parts(self.solution):
            return Candidate(Answer(LAST_STAR_ANSWER))
        if self.flags.answer is not None:
            return by_hand(self.solution, self.flags.answer)
        results = [result for result in self.flags.shown if result.part == part]
        if not any(result.input.kind == "real" for result in results):
            choices = self.choices._replace(part=part)
            results = examples_then_input(
                self.engine,
                self.account.knowledge,
                self.solution,
                self.text,
                choices,
                self.flags.force,
            )
        return from_results(results, self.flags.force, self.listener)

    def guard(self, part: int, candidate: Candidate) -> None:
        if self.flags.force:
            return
        if part == 2 and not self.is_solved(1):
            raise Refusal("Not sent: part 1 is still open. Submit that first.")
        if part not in puzzle_parts(self.solution):
            return
        part1_answer = self.history(1).correct if part == 2 else None
        evidence = Evidence(self.history(part), part1_answer, candidate.example_answers)
        if reason := wasteful(candidate.answer.text, evidence):
            raise Refusal(f"Not sent: {reason}.\n{FORCE_HINT} `aoc answer` shows the history.")

    def confirm(self, part: int, answer: Answer) -> None:
        computed = self.flags.answer is None and part in puzzle_parts(self.solution)
        reason = doubt(answer, from_script=computed and self.solution.is_script)
        if reason is None:
            return
        self.listener.note(reason)
        if self.flags.yes or self.flags.dry_run:
            return
        consent = self.listener.confirm(f"Send {answer.text} for part {part}?")
        if consent is None:
            raise Refusal("Not sent: there is no terminal to ask in. If it is right, add --yes.")
        if not consent:
            raise Refusal("Not sent. --answer sends an answer that you read yourself.")

    def send_when_allowed(self, part: int, candidate: Candidate) -> Receipt | None:
        """None if the part turns out not to be the open one."""
        answer = candidate.answer.text
        while True:
            self.look(again=self.sit_out_lockout(answer))
            if self.is_solved(part) or self.open_part() != part:
                return None
            self.guard(part, candidate)  # more may have been recorded meanwhile
            if self.flags.dry_run:
                return self.receipt(part, answer, None)
            reply = self.send(part, answer)
            if reply.kind == "wrong_level" and self.is_solved(part):
                return None
            if not (reply.kind == "too_soon" and self.flags.wait):
                return self.receipt(part, answer, reply)

    def sit_out_lockout(self, answer: str) -> bool:
        until = self.ledger.locked_out_until()
        left = until - time.time()
        if left <= 0 or (self.flags.wait and self.flags.dry_run):
            return False
        if not self.flags.wait:
            raise Refusal(
                f"Not sent: the site's lockout has {format_wait(left)} to go.\n"
                f"With --wait, {answer} is sent the moment that ends."
            )
        count_down(until, f"the end of the lockout, to send {answer}", self.listener)
        return True

    def send(self, part: int, answer: str) -> Reply:
        self.listener.progress(f"sending {answer}")  # the last chance to cancel
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        self.ledger.add(self.key, part, answer, "pending")
        try:
            reply = self.account.client.post_answer(day_of(self.solution), part, answer)
        except (Unreachable, DeadToken):
            self.ledger.add(self.key, part, answer, None)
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
