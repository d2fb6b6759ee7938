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
from aocrun.core.units import shell_word
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.standing import Standing
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.attempt import Attempt, unblocked
from aocrun.runs.cases import input_cases
from aocrun.runs.example_answers import example_answers
from aocrun.runs.scripts_slips import doubt_about_prints
from aocrun.runs.unconfirmed import settle
from aocrun.runs.unused_files import SETTLED, UnusedFiles
from aocrun.sites.interface import Reply
from aocrun.workflows.submit.candidate import Candidate, from_results, from_typed
from aocrun.workflows.submit.evidence import (
    doubt_about_old_dump,
    doubt_about_the_call,
    evidence_against,
)
from aocrun.workflows.submit.inputs import guard_input, identify_inputs
from aocrun.workflows.submit.plain_run import PlainRun
from aocrun.workflows.submit.proof import Proof
from aocrun.workflows.submit.questions import Questioner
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
    """How a submission ended, unless it was refused."""

    puzzle: Puzzle
    part: int
    answer: str
    state: Literal["sent", "dry_run", "solved_before"]
    history: History
    reply: Reply | None = None
    settled: str | None = None  # what the star did to the examples, in words

    @property
    def opened_part(self) -> int | None:
        """Return the part that this star has opened, if any."""
        if self.reply is None or self.reply.kind != "correct":
            return None
        following = self.part + 1
        return following if following in self.puzzle.parts else None

    @property
    def exit_code(self) -> int:
        """Return 1 if the site did not accept the answer, 2 if its reply is unknown, and else 0."""
        if self.reply is None or self.reply.kind == "correct":
            return 0
        return 2 if self.reply.kind == "unknown" else 1


class Source(NamedTuple):
    """Where an answer comes from, unless it was typed."""

    solution: Solution
    choices: Choices
    engine: Engine
    attempt: Attempt | None = None  # the run that the user saw in `aoc watch`
    shown: Sequence[Result] = ()  # that run's results


def submit_anew(
    state: PuzzleState,
    solution: Solution | None,
    choices: Choices,
    options: SubmitOptions,
    accounts: Accounts,
) -> Receipt:
    """Submit what the solution gives in an engine of its own, or else the typed answer."""
    if solution is None:
        return submit(state, None, options, accounts)
    python = state.workspace.python()
    warmth = state.workspace.warmth()
    with Engine(python, accounts.listener, echo=True, warmth=warmth, traced=True) as engine:
        return submit(state, Source(solution, choices, engine), options, accounts)


def submit(
    state: PuzzleState, source: Source | None, options: SubmitOptions, accounts: Accounts
) -> Receipt:
    """Submit one answer, while no other `aoc` can do so for this puzzle."""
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
        return submission.carry_out()


class Submission:
    """Takes one answer from the first look at the records to the site's verdict."""

    def __init__(
        self, state: PuzzleState, source: Source | None, options: SubmitOptions, account: Account
    ) -> None:
        self.state = state
        self.source = source
        self.options = options
        self.account = account
        self.listener = account.listener
        self.questioner = Questioner(state, options, account.listener)
        self.page_source = ""  # of the page whose examples were looked at last
        self.pages_answers: frozenset[str] = frozenset()

    @property
    def puzzle(self) -> Puzzle:
        """Return the puzzle as it is known now. Reading the page may give it another part."""
        return self.state.puzzle

    def carry_out(self) -> Receipt:
        """Learn where the puzzle stands, and then take the steps."""
        identify_inputs(self.state, self.account)
        if self.puzzle.inputs == "shared":
            guard_input(self.state, self.account, part=1, force=self.options.force)

        records = self.state.standing()
        recently = read_recently(self.state.workspace, self.puzzle)
        is_behind = any(map(self.state.dropped_answer, self.puzzle.parts))
        if is_behind or needs_page_first(records, self.options, read_recently=recently):
            standing = self.account.sync(self.state)
        else:
            standing = records

        # The user learns of such a star only now, so the next part cannot be ready.
        part = self.options.part_to_send(records)
        if answer := unseen_star(records, standing, part):
            return self.receipt(part, answer, Reply("correct", ""))
        return self.take_steps(standing, meant_part(records, standing, self.options))

    def take_steps(self, standing: Standing, meant: int) -> Receipt:
        """Do what `next_step` says, until a step ends the submission."""
        part = meant
        candidate: Candidate | None = None
        confirmed = False
        while True:
            # Each step sees the latest records, with the page as it was last read.
            standing = self.state.standing(standing.page, standing.read_at)
            if candidate and not self.is_still_to_send(part, standing):
                fate = "solved already" if part in standing.solved else "not open yet"
                self.listener.note(f"The site shows that part {part} is {fate}.")
                candidate = None
                confirmed = False
            if candidate and not self.options.force:
                candidate = self.with_pages_answers(candidate, standing)

            locked_until = self.state.ledger.locked_out_until(self.account.site.name)
            situation = Situation(standing, meant, time.time(), locked_until, candidate, confirmed)
            action, part = next_step(situation, self.options)
            if action == "tell_solved":
                return self.receipt_for_solved(part, standing.histories[part])
            if action == "find_answer":
                candidate = self.find_answer(part)
                continue

            assert candidate is not None  # every other step comes after that one
            answer = candidate.answer.text
            match action:
                case "confirm":
                    candidate.prove()
                    self.questioner.confirm(part, candidate)
                    confirmed = True
                case "wait":
                    event = f"the end of the lockout, to send {answer}"
                    count_down(locked_until, event, self.listener)
                    candidate.prove_after_lockout()
                case "read_page":
                    standing = self.account.sync(self.state)
                case "send":
                    candidate.prove()  # once more, since a question or a wait may have come between
                    if self.options.dry_run:
                        return self.receipt(part, answer, reply=None)
                    reply, corrected_standing = self.account.send(self.state, part, answer)
                    # Only a reply that the part is not open brings one. A star of ours does not.
                    standing = corrected_standing or standing
                    if reply.kind == "correct":
                        self.look_for_last_part(part)
                    if part in standing.solved:
                        continue  # it had been solved elsewhere
                    if reply.kind == "too_soon" and self.options.wait:
                        continue
                    return self.conclude(part, candidate, reply)

    def with_pages_answers(self, candidate: Candidate, standing: Standing) -> Candidate:
        """Add the answers of the page's examples, which the workspace may have no file for."""
        page = standing.page
        if page and page.source != self.page_source:
            self.page_source = page.source
            self.pages_answers = example_answers(list(self.account.site.statement(page).examples))
        return candidate._replace(example_answers=candidate.example_answers | self.pages_answers)

    def is_still_to_send(self, part: int, standing: Standing) -> bool:
        """Say whether the part is still the one to send, by the latest standing."""
        return part not in standing.solved and part == self.options.part_to_send(standing)

    def find_answer(self, part: int) -> Candidate:
        """Return the closing star's answer, or else the typed one, or else the solution's."""
        guard_input(self.state, self.account, part, force=self.options.force)
        if self.puzzle.closing_answer and part not in self.puzzle.parts:
            return Candidate(Answer(self.puzzle.closing_answer))
        if self.source is None:
            return from_typed(self.state.entry, self.options.typed or "", force=self.options.force)
        return self.computed_answer(self.source, part)

    def computed_answer(self, source: Source, part: int) -> Candidate:
        """Return the solution's answer, from the run that the user saw or else from a new one."""
        attempt = source.attempt
        results = [result for result in source.shown if result.part == part]
        real_was_shown = any(result.input.kind == "real" for result in results)
        if attempt is None or not real_was_shown:
            attempt = Attempt(source.engine, source.solution, self.state)
            results = self.run_part(attempt, source.choices._replace(part=part), part)

        unused = UnusedFiles(self.state.workspace, source.solution, results)
        is_chosen = source.solution.named_by_path or self.options.force
        rivals = [] if is_chosen else unused.to_ask_about()
        if rivals:  # first, since it may be why the part has no answer
            self.listener.note(unused.note_on(rivals))
        candidate = from_results(attempt.repair(results), force=self.options.force)
        if rivals:
            self.confirm_file(source.solution, part)
            unused.mark(rivals, SETTLED)
        ask = partial(self.questioner.ask, part, candidate.answer)
        real_result = results[-1]
        proof = Proof(attempt, real_result, source.solution, source.choices, ask)
        if self.options.force:
            return candidate._replace(prove=proof.refuse_if_changed)
        plain_run = PlainRun(attempt, real_result, source.choices)
        candidate = candidate._replace(answer=plain_run.without_refuted_doubt(candidate.answer))
        against = partial(
            evidence_against,
            attempt,
            real_result,
            candidate.checks,
            source.shown,
            source.choices,
            plain_run,
        )

        def doubts() -> list[str]:
            in_hand = [*candidate.checks, *source.shown]
            found = [doubt_about_the_call(attempt, real_result, in_hand, source.choices)]
            found += [doubt_about_prints(real_result), plain_run.doubt_about_its_time()]
            found += [doubt_about_old_dump(real_result, self.state.input(part) or "")]
            if real_was_shown:  # and so it has stood on the screen for some time
                found.append(proof.doubt_about_unseen_reads())
            return [doubt for doubt in found if doubt]

        candidate = candidate._replace(prove=proof.check, evidence_against=against, doubts=doubts)
        if real_was_shown:
            return candidate  # the user has vouched for what cannot be seen
        return candidate._replace(prove_after_lockout=proof.check_unseen_reads)

    def confirm_file(self, solution: Solution, part: int) -> None:
        """Refuse unless told that this file is meant. Any script needs --yes, so it is no reply."""
        path = shown(solution.path)
        if not self.listener.confirm(f"Go on with {path}?"):
            by_path = self.puzzle._replace(words=shell_word(path))
            command = self.options.command(by_path, part)
            raise Refusal(f"Not sent. If you do mean {path}, name it: `{command}`.")

    def run_part(self, attempt: Attempt, choices: Choices, part: int) -> list[Result]:
        """Run the part on its examples, and then on the real input unless one is in the way."""
        # A new attempt reads the input anew, so it may not be the text that was checked.
        guard_input(self.state, self.account, part, force=self.options.force)
        real = self.state.real(part, self.account.input(self.state, part))
        cases = [case._replace(strict=True) for case in input_cases(self.state, real, choices)]
        with attempt.running():
            checks = attempt.run_examples(choices)
            if not self.options.force:
                cases = unblocked(cases, checks)
            return checks + attempt.run_cases(cases)

    def look_for_last_part(self, solved_part: int) -> None:
        """Read the page after the star before the closing one, to learn if a puzzle follows."""
        if self.puzzle.closing_answer and solved_part == self.puzzle.parts[-1]:
            with contextlib.suppress(AocError):  # it is read again before that star is claimed
                self.account.sync_page(self.state)

    def conclude(self, part: int, candidate: Candidate, reply: Reply) -> Receipt:
        """Return the receipt of an answer that was sent. A star also settles the examples."""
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

    def receipt(self, part: int, answer: str, reply: Reply | None) -> Receipt:
        """Return the receipt of an answer. With no reply, it is that of a dry run."""
        history = self.state.history(part)
        if reply is None:
            return Receipt(self.puzzle, part, answer, "dry_run", history)
        return Receipt(self.puzzle, part, answer, "sent", history, reply)

    def receipt_for_solved(self, part: int, history: History) -> Receipt:
        """Return the receipt of a part that had its star before."""
        answer = history.correct or "not known"
        return Receipt(self.puzzle, part, answer, "solved_before", history)
