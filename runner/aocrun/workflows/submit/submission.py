"""`aoc submit`: takes the steps that `steps.py` chooses, up to one answer sent and recorded."""

import contextlib
import time
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from aocrun.core.errors import AocError, Refusal
from aocrun.core.history import History
from aocrun.core.listener import count_down
from aocrun.core.model import Answer, Choices, Puzzle, Result, Solution
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.account import Account, Accounts
from aocrun.puzzles.state import PuzzleState, Standing
from aocrun.runs.attempt import Attempt, unblocked
from aocrun.runs.cases import input_cases
from aocrun.runs.unconfirmed import settle
from aocrun.sites.interface import Reply
from aocrun.workflows.submit.candidate import (
    FORCE_HINT,
    Candidate,
    by_hand,
    disagreement,
    from_results,
    readable_examples,
)
from aocrun.workflows.submit.guards import doubt
from aocrun.workflows.submit.proof import Proof, Question
from aocrun.workflows.submit.steps import (
    Situation,
    SubmitOptions,
    meant_part,
    needs_page_first,
    next_step,
    unseen_star,
)
from aocrun.workspace.caches import read_recently


class Receipt(NamedTuple):
    puzzle: Puzzle
    part: int
    answer: str
    state: Literal["sent", "dry_run", "solved_before"]
    history: History
    reply: Reply | None = None
    settled: str | None = None  # what the star did to the examples, in words

    @property
    def opened_part(self) -> int | None:
        accepted = self.reply is not None and self.reply.kind == "correct"
        return self.part + 1 if accepted and self.part + 1 in self.puzzle.parts else None

    @property
    def exit_code(self) -> int:
        if self.reply is None or self.reply.kind == "correct":
            return 0
        return 2 if self.reply.kind == "unknown" else 1


class Source(NamedTuple):
    """Where an answer comes from, unless it was typed."""

    solution: Solution
    choices: Choices
    engine: Engine
    attempt: Attempt | None = None  # the run that the user saw; `shown` holds its results
    shown: Sequence[Result] = ()


def submit_anew(
    state: PuzzleState,
    solution: Solution | None,
    choices: Choices,
    options: SubmitOptions,
    accounts: Accounts,
) -> Receipt:
    if solution is None:
        return submit(state, None, options, accounts)
    python, warmth = state.workspace.python(), state.workspace.warmth()
    with Engine(python, accounts.listener, echo=True, warmth=warmth, traced=True) as engine:
        return submit(state, Source(solution, choices, engine), options, accounts)


def submit(
    state: PuzzleState, source: Source | None, options: SubmitOptions, accounts: Accounts
) -> Receipt:
    puzzle = state.puzzle
    if state.site is None:
        raise AocError(
            f"There is nowhere to submit {puzzle.id}: it belongs to no site.\n"
            f"Record its answer with `aoc answer {puzzle.id} --correct X`."
        )
    if options.part and options.part not in puzzle.starred_parts:
        raise AocError(f"{puzzle.label} has no part {options.part} to submit.")
    submission = Submission(state, source, options, accounts.of(state))
    busy = Refusal(f"Not sent: another aoc is submitting {puzzle.label}. Wait for its verdict.")
    with state.workspace.locked(f"{puzzle.id}.submit", busy):
        submission.identify_inputs()
        return submission.carry_out()


class Submission:
    def __init__(
        self, state: PuzzleState, source: Source | None, options: SubmitOptions, account: Account
    ) -> None:
        self.state = state
        self.source, self.options = source, options
        self.account, self.listener = account, account.listener

    @property
    def puzzle(self) -> Puzzle:
        """Reading the page may give it another part."""
        return self.state.puzzle

    def carry_out(self) -> Receipt:
        state, options = self.state, self.options
        standing = records = state.standing()
        recently = read_recently(state.workspace, self.puzzle)
        if needs_page_first(records, options, read_recently=recently):
            standing = self.account.sync(state)
        first = options.part_to_send(records)
        if answer := unseen_star(records, standing, first):  # so the next part cannot be ready
            return self.receipt(first, answer, Reply("correct", ""))
        return self.take_steps(standing, meant_part(records, standing, options))

    def take_steps(self, standing: Standing, meant: int) -> Receipt:
        state, options = self.state, self.options
        candidate: Candidate | None = None
        part, confirmed = meant, False
        while True:
            standing = state.standing(standing.page, standing.read_at)  # with the latest records
            if candidate and (part in standing.solved or part != options.part_to_send(standing)):
                fate = "solved already" if part in standing.solved else "not open yet"
                self.listener.note(f"The site shows that part {part} is {fate}.")
                candidate, confirmed = None, False
            until = state.ledger.locked_out_until(self.account.site.name)
            situation = Situation(standing, meant, time.time(), until, candidate, confirmed)
            action, part = next_step(situation, options)
            if action == "tell_solved":
                history = standing.histories[part]
                answer = history.correct or "not known"
                return Receipt(self.puzzle, part, answer, "solved_before", history)
            if action == "find_answer" or candidate is None:
                candidate = self.find_answer(part)
            elif action == "confirm":
                candidate.prove()
                self.confirm(part, candidate)
                confirmed = True
            elif action == "wait":
                event = f"the end of the lockout, to send {candidate.answer.text}"
                count_down(until, event, self.listener)
            elif action == "read_page":
                standing = self.account.sync(state)
            elif options.dry_run:
                return self.receipt(part, candidate.answer.text, None)
            else:
                candidate.prove()
                reply, newer = self.account.send(state, part, candidate.answer.text)
                standing = newer or standing
                if reply.kind == "correct":
                    self.look_for_last_part(part)
                if not (part in standing.solved or (reply.kind == "too_soon" and options.wait)):
                    receipt = self.receipt(part, candidate.answer.text, reply)
                    if reply.kind != "correct":
                        return receipt
                    return receipt._replace(settled=self.settle_examples(part, candidate))

    def settle_examples(self, part: int, candidate: Candidate) -> str | None:
        """Let the star rule on the unconfirmed examples, also if `--no-examples` went past them."""
        source = self.source
        checks = list(candidate.checks)
        if source and source.attempt is None and source.choices.examples == "none":
            checks = Attempt(source.engine, source.solution, self.state).run_unconfirmed(part)
        return settle(self.state, checks, part)

    def look_for_last_part(self, solved: int) -> None:
        """After the star before the closing one, the page tells whether a puzzle follows."""
        if self.puzzle.closing_answer and solved == self.puzzle.parts[-1]:
            with contextlib.suppress(AocError):  # it is read again before that star is claimed
                self.account.read_page(self.state)

    def identify_inputs(self) -> None:
        """The open part follows from the records, and those go by the inputs that the site gave."""
        for part in self.puzzle.parts:
            if part == 1 or self.account.downloaded(self.state, part):
                self.account.key(self.state, part)
        if self.puzzle.inputs == "shared":
            self.check_input(1)

    def check_input(self, part: int) -> None:
        state = self.state
        text = self.account.input(state, part)
        own = state.key(text)
        given = self.account.key(state, part)
        if own == self.account.downloaded(state, part):
            return
        name = shown(state.input_path(part))
        way_out = "Move it aside, and the real input is downloaded again."
        if any(example.text == text for example in readable_examples(state.entry)):
            if own == given:  # which was not downloaded, so another client's cache has it too
                way_out = f"Move that copy aside, and any in {name}."
                name = self.account.site.cache.name
            raise Refusal(f"Not sent: {name} holds an example's input.\n{way_out}")
        if own != given and not self.options.force:
            raise Refusal(
                f"Not sent: {name} differs from this account's input. It was edited, cut short, "
                f"or is another account's.\n{way_out} {FORCE_HINT}"
            )

    def receipt(self, part: int, answer: str, reply: Reply | None) -> Receipt:
        history = self.state.history(part)
        return Receipt(self.puzzle, part, answer, "sent" if reply else "dry_run", history, reply)

    def find_answer(self, part: int) -> Candidate:
        source, force = self.source, self.options.force
        self.check_input(part)
        if self.puzzle.closing_answer and part not in self.puzzle.parts:
            return Candidate(Answer(self.puzzle.closing_answer))
        if source is None:
            return by_hand(self.state.entry, self.options.typed or "", force)
        attempt = source.attempt
        results = [result for result in source.shown if result.part == part]
        if attempt is None or not any(result.input.kind == "real" for result in results):
            attempt = Attempt(source.engine, source.solution, self.state)
            self.check_input(part)  # it has been read anew
            choices = source.choices._replace(part=part)
            real = self.state.real(part, self.account.input(self.state, part))
            cases = input_cases(self.state, real, choices)
            with attempt.running():
                checks = attempt.run_examples(choices)
                results = checks + attempt.run_cases(cases if force else unblocked(cases, checks))
        candidate = from_results(attempt.repair(results), force)
        ask = partial(self.ask, part, candidate.answer)
        proof = Proof(attempt, results[-1], source.solution, source.choices, ask)
        return candidate._replace(prove=proof.refuse_if_changed if force else proof.check)

    def confirm(self, part: int, candidate: Candidate) -> None:
        answer = candidate.answer
        failures = [disagreement(check) for check in candidate.checks if check.failed]
        repairs = [
            f"{e.input.label.capitalize()}: {how}" for e in candidate.checks for how in e.warnings
        ]
        if failures or repairs:
            self.listener.note("\n".join(repairs + failures))
        if answer.picture:
            self.listener.picture(answer.picture)
        reason = doubt(answer) if candidate.is_computed else None
        if failures and not self.options.force:
            if reason:
                self.listener.note(reason)
            self.ask_past_example(part, answer)
        elif reason:
            self.ask(part, answer, Question(reason))

    def ask_past_example(self, part: int, answer: Answer) -> None:
        """Only a person can tell whether the code or our reading of the page is at fault."""
        consent = self.consent(part, answer)
        if consent is None:
            command = self.options.command(self.puzzle, part)
            raise Refusal(
                "Not sent: an unconfirmed example fails.\n"
                f"If it was misread, correct {shown(self.state.entry.examples_path)}, "
                f"or go past it: `{command} --no-examples`."
            )
        if not consent:
            raise Refusal("Not sent.")

    def ask(self, part: int, answer: Answer, question: Question) -> None:
        self.listener.note(question.reason)
        if (self.options.yes or self.options.dry_run) and not question.is_evidence:
            return
        consent = self.consent(part, answer)
        if consent is None:
            command = self.options.command(self.puzzle, part)
            if question.is_evidence:
                raise Refusal(f"Not sent: `{command}` computes it afresh. {FORCE_HINT}")
            raise Refusal(
                f"Not sent: there is no terminal to ask in. If it is right: `{command} --yes`."
            )
        if not consent:
            raise Refusal(f"Not sent. `{self.state.command('submit')} --answer X` sends another.")

    def consent(self, part: int, answer: Answer) -> bool | None:
        """Ask the user. None means that nobody is there, or that this is a dry run."""
        if self.options.dry_run:
            return None
        return self.listener.confirm(f"Send {answer.text} for part {part}?")
