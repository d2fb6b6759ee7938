"""`aoc submit`: picks the open part, runs it, applies the guards, sends once and records."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.history import UNJUDGED, History
from aocrun.core.listener import count_down
from aocrun.core.model import Answer, Puzzle, Result, Solution
from aocrun.core.units import count, format_wait, shell_word
from aocrun.engine.pool import Engine
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.attempt import Attempt, unblocked
from aocrun.puzzles.cases import Choices, input_cases
from aocrun.puzzles.progress import Progress
from aocrun.sites.interface import Reply
from aocrun.workflows.submit.candidate import (
    FORCE_HINT,
    Candidate,
    by_hand,
    from_results,
    readable_examples,
)
from aocrun.workflows.submit.guards import Evidence, doubt, wasteful
from aocrun.workspace.caches import read_recently


class Receipt(NamedTuple):
    puzzle: Puzzle
    part: int
    answer: str
    state: Literal["sent", "dry_run", "solved_before"]
    history: History
    reply: Reply | None = None

    @property
    def opened_part(self) -> int | None:
        accepted = self.reply is not None and self.reply.kind == "correct"
        return self.part + 1 if accepted and self.part + 1 in self.puzzle.parts else None

    @property
    def exit_code(self) -> int:
        if self.reply is None or self.reply.kind == "correct":
            return 0
        return 2 if self.reply.kind == "unknown" else 1


class Order(NamedTuple):
    source: Solution | str  # what gives the answer, or the answer as it was typed
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False
    attempt: Attempt | None = None  # with `shown`, its results: to send what the user saw
    shown: Sequence[Result] = ()


def submit(engine: Engine, progress: Progress, choices: Choices, order: Order) -> Receipt:
    puzzle = progress.puzzle
    if progress.site is None:
        raise AocError(
            f"There is nowhere to submit {puzzle.id}: it belongs to no site.\n"
            f"Record its answer with `aoc answer {puzzle.id} --correct X`."
        )
    if choices.part and choices.part not in puzzle.starred_parts:
        raise AocError(f"{puzzle.label} has no part {choices.part} to submit.")
    submission = Submission(engine, progress, choices, order)
    busy = Refusal(f"Not sent: another aoc is submitting {puzzle.label}. Wait for its verdict.")
    with progress.workspace.locked(f"{puzzle.id}.submit", busy):
        submission.identify_inputs()
        return submission.carry_out()


class Submission:
    def __init__(self, engine: Engine, progress: Progress, choices: Choices, order: Order) -> None:
        self.engine, self.listener = engine, engine.listener
        self.progress, self.puzzle = progress, progress.puzzle
        self.account = Account.of(progress, self.listener)
        self.choices, self.order = choices, order
        self.command = progress.command("submit")
        self.typed = order.source if isinstance(order.source, str) else None

    def identify_inputs(self) -> None:
        """The open part follows from the records, and those go by the inputs that the site gave."""
        for part in self.puzzle.parts:
            if part == 1 or self.account.downloaded(self.progress, part):
                self.account.key(self.progress, part)
        if self.puzzle.inputs == "shared":
            self.check_input(1)

    def check_input(self, part: int) -> None:
        progress = self.progress
        text = self.account.input(progress, part)
        own = progress.key(text)
        given = self.account.key(progress, part)
        if own == self.account.downloaded(progress, part):
            return
        name = shown(progress.input_path(part))
        way_out = "Delete it, and the real input is downloaded again."
        if any(example.text == text for example in readable_examples(progress.entry)):
            if own == given:  # which was not downloaded, so another client's cache has it too
                way_out = f"Delete that copy, and any in {name}."
                name = self.account.site.cache.name
            raise Refusal(f"Not sent: {name} holds an example's input.\n{way_out}")
        if own != given and not self.order.force:
            raise Refusal(
                f"Not sent: {name} differs from this account's input. It was edited, cut short, "
                f"or is another account's.\n{way_out} {FORCE_HINT}"
            )

    def command_for(self, part: int) -> str:
        """The whole command, for a hint."""
        typed = "" if self.typed is None else f" --answer {shell_word(self.typed)}"
        return f"{self.command} --part {part}{typed}"

    def part_to_send(self) -> int:
        return self.choices.part or self.progress.open_part() or self.puzzle.starred_parts[-1]

    def carry_out(self) -> Receipt:
        meant = self.part_to_send()
        histories = map(self.progress.history, self.puzzle.starred_parts)
        guesses = [guess for history in histories for guess in history.guesses]
        unjudged = [each for each in guesses if each.verdict in UNJUDGED and each.part == meant]
        if not guesses or unjudged or self.records_need_page():
            self.account.sync(self.progress)
        right = self.progress.history(meant).correct
        if self.progress.is_solved(meant) and any(guess.answer == right for guess in unjudged):
            # The user has yet to see this star, so the next part cannot be ready.
            return self.receipt(meant, str(right), Reply("correct", ""))
        if not guesses and (self.typed or "").strip() != right:
            meant = self.part_to_send()  # with nothing recorded, only the page could tell
        return self.send_open_part(meant)

    def send_open_part(self, meant: int) -> Receipt:
        """It goes round again only if the page, read just before sending, shows another part."""
        while True:
            part = self.part_to_send()
            if self.typed is not None and part != meant:
                return self.typed_for_other_part(meant)
            if self.progress.is_solved(part):
                return self.solved_before(part)
            self.guard_order(part)
            self.check_input(part)
            candidate = self.candidate(part)
            self.guard(part, candidate)
            self.confirm(part, candidate.answer)
            if receipt := self.send_when_allowed(part, candidate):
                return receipt
            state = "solved already" if self.progress.is_solved(part) else "not open yet"
            self.listener.note(f"The site shows that part {part} is {state}.")

    def records_need_page(self) -> bool:
        """Otherwise a guard can refuse with no request. The page is read before any POST."""
        part = self.part_to_send()
        expected = part == self.progress.open_part()
        recent = read_recently(self.progress.workspace, self.puzzle)
        return self.order.force or not (expected and recent)

    def typed_for_other_part(self, meant: int) -> Receipt:
        """A typed answer never moves to a part that it may not have been meant for."""
        part = self.part_to_send()
        if meant < part:
            return self.solved_before(meant)
        raise Refusal(
            f"Not sent: the site shows part {part} as open.\n"
            f"If this one is for it: `{self.command_for(part)}`."
        )

    def solved_before(self, part: int) -> Receipt:
        history = self.progress.history(part)
        answer = history.correct or "not known"
        if self.typed is not None and self.typed.strip() != answer:
            now = self.progress.open_part()
            hint = f"\nIf this one is for part {now}: `{self.command_for(now)}`." if now else ""
            raise Refusal(f"Not sent: part {part} is solved, and its answer is {answer}.{hint}")
        return Receipt(self.puzzle, part, answer, "solved_before", history)

    def receipt(self, part: int, answer: str, reply: Reply | None) -> Receipt:
        history = self.progress.history(part)
        return Receipt(self.puzzle, part, answer, "sent" if reply else "dry_run", history, reply)

    def candidate(self, part: int) -> Candidate:
        source, force = self.order.source, self.order.force
        if self.puzzle.closing_answer and part not in self.puzzle.parts:
            return Candidate(Answer(self.puzzle.closing_answer))
        if isinstance(source, str):
            return by_hand(self.progress.entry, source, force)
        attempt = self.order.attempt
        results = [result for result in self.order.shown if result.part == part]
        if attempt is None or not any(result.input.kind == "real" for result in results):
            attempt = Attempt(self.engine, source, self.progress)
            self.check_input(part)  # it has been read anew
            choices = self.choices._replace(part=part)
            real = self.progress.real(part, self.account.input(self.progress, part))
            cases = input_cases(self.progress, real, choices)
            checks = attempt.run_examples(choices)
            results = checks + attempt.run_cases(cases if force else unblocked(cases, checks))
        check = partial(attempt.refuse_if_outdated, results)
        check()
        return from_results(results, force, self.listener)._replace(refuse_if_outdated=check)

    def guard_order(self, part: int) -> None:
        first = self.progress.open_part()
        if first and first < part and not self.order.force:
            way_out = f"Submit that first: `{self.command} --part {first}`."
            raise Refusal(f"Not sent: part {first} is still open. {way_out}")
        missing = self.progress.page.missing_stars if self.progress.page else 0
        if missing and part not in self.puzzle.parts and not self.order.force:
            raise Refusal(
                f"Not sent: the last star of {self.puzzle.event} needs all the others, and the "
                f"site shows {count(missing, 'star')} missing.\n"
                f"`aoc fetch {self.puzzle.event}` shows which."
            )

    def guard(self, part: int, candidate: Candidate) -> None:
        self.guard_order(part)
        if self.order.force or part not in self.puzzle.parts:
            return
        earlier = {number: self.progress.history(number).correct for number in range(1, part)}
        evidence = Evidence(self.progress.history(part), earlier, candidate.example_answers)
        if reason := wasteful(candidate.answer.text, evidence):
            history = f"`{self.progress.command('answer')}` shows the history."
            raise Refusal(f"Not sent: {reason}.\n{FORCE_HINT} {history}")

    def confirm(self, part: int, answer: Answer) -> None:
        reason = doubt(answer)
        if reason is None:
            return
        if answer.picture:
            self.listener.picture(answer.picture)
        self.listener.note(reason)
        if self.order.yes or self.order.dry_run:
            return
        consent = self.listener.confirm(f"Send {answer.text} for part {part}?")
        if consent is None:
            way_out = f"If it is right: `{self.command_for(part)} --yes`."
            raise Refusal(f"Not sent: there is no terminal to ask in. {way_out}")
        if not consent:
            raise Refusal(
                f"Not sent. `{self.command} --answer X` sends one that you read yourself."
            )

    def send_when_allowed(self, part: int, candidate: Candidate) -> Receipt | None:
        """None if the part turns out not to be the open one."""
        answer = candidate.answer.text
        while True:
            self.account.sync(self.progress, again=self.sit_out_lockout(answer))
            while self.sit_out_lockout(answer):  # the page may tell of one that began elsewhere
                self.account.sync(self.progress, again=True)
            if self.progress.is_solved(part) or self.part_to_send() != part:
                return None
            self.guard(part, candidate)  # more may have been recorded meanwhile
            if self.order.dry_run:
                return self.receipt(part, answer, None)
            candidate.refuse_if_outdated()
            reply = self.account.send(self.progress, part, answer)
            if reply.kind == "wrong_level" and self.progress.is_solved(part):
                return None
            if not (reply.kind == "too_soon" and self.order.wait):
                return self.receipt(part, answer, reply)

    def sit_out_lockout(self, answer: str) -> bool:
        until = self.progress.ledger.locked_out_until(self.account.site.name)
        left = until - time.time()
        if left <= 0 or (self.order.wait and self.order.dry_run):
            return False
        if not self.order.wait:
            command = self.command_for(self.part_to_send())
            raise Refusal(
                f"Not sent: the site's lockout has {format_wait(left)} to go.\n"
                f"`{command} --wait` sends {answer} the moment that ends."
            )
        count_down(until, f"the end of the lockout, to send {answer}", self.listener)
        return True
