"""Asks the user whether to send an answer that is in doubt."""

from typing import NamedTuple

from aocrun.core.errors import Refusal
from aocrun.core.listener import Listener
from aocrun.core.model import Answer, Result
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.submit.candidate import Candidate, force_hint
from aocrun.workflows.submit.guards import doubt
from aocrun.workflows.submit.steps import SubmitOptions


class Question(NamedTuple):
    """A reason why the user has to agree before an answer is sent."""

    reason: str
    is_evidence: bool = False  # it speaks against the answer, so --yes is no reply to it


class Questioner:
    """Puts a submission's questions. Each method that asks raises a `Refusal` unless told yes."""

    def __init__(self, state: PuzzleState, options: SubmitOptions, listener: Listener) -> None:
        self.state = state
        self.options = options
        self.listener = listener

    def confirm(self, part: int, candidate: Candidate) -> None:
        """Show what is odd about the candidate, and ask at most once whether to send it."""
        answer = candidate.answer
        warnings = example_warnings(candidate)
        failures = [describe_failure(check) for check in candidate.checks if check.failed]
        if warnings or failures:
            self.listener.note("\n".join(warnings + failures))
        if answer.picture:
            self.listener.picture(answer.picture)

        doubts = candidate.doubts()
        if candidate.is_computed and (about_the_answer := doubt(answer)):
            doubts.insert(0, about_the_answer)
        reason = "\n".join(doubts)
        evidence = candidate.evidence_against()
        fails_example = bool(failures) and not self.options.force
        if not fails_example and not evidence:
            if reason:
                self.ask(part, answer, Question(reason))
            return

        for sentence in [*doubts_beyond(evidence, reason), *evidence]:
            self.listener.note(sentence)
        needed = ["--force" if evidence else "--no-examples"]  # --force goes past both
        if reason:
            needed.append("--yes")
        command = self.options.command(self.state.puzzle, part, *needed)
        if fails_example:
            self.ask_past_example(part, candidate, command)
        else:
            self.ask_past_evidence(part, answer, command)

    def ask(self, part: int, answer: Answer, question: Question) -> None:
        """Show the question's reason, and ask whether to send the answer all the same."""
        self.listener.note(question.reason)
        if self.options.yes and not question.is_evidence:
            return

        consent = self.ask_to_send(part, answer)
        if consent is None:
            if question.is_evidence:
                command = self.options.command(self.state.puzzle, part)
                raise Refusal(f"Not sent: `{command}` computes it afresh.\n{force_hint(command)}")
            command = self.options.command(self.state.puzzle, part, "--yes")
            raise Refusal(f"Not sent: there is no terminal to ask in. If it is right: `{command}`.")
        if not consent:
            raise Refusal(f"Not sent. `{self.state.command('submit')} --answer X` sends another.")

    def ask_past_example(self, part: int, candidate: Candidate, command: str) -> None:
        """Ask whether to send although an unconfirmed example fails, or one was left unread.

        Only a person can tell whether the code or our reading of the page is at fault.
        """
        consent = self.ask_to_send(part, candidate.answer)
        if consent is None:
            if any(check.outcome.cause == "input_unread" for check in candidate.checks):
                raise Refusal(
                    "Not sent: the program takes no example.\n"
                    f"Let it do so, or go past them: `{command}`."
                )
            raise Refusal(
                "Not sent: an unconfirmed example fails.\n"
                f"If it was misread, correct {shown(self.state.entry.examples_path)}, "
                f"or go past it: `{command}`."
            )
        if not consent:
            raise Refusal("Not sent.")

    def ask_past_evidence(self, part: int, answer: Answer, command: str) -> None:
        """Ask whether to send although the evidence is against it. `--yes` is no reply to that."""
        consent = self.ask_to_send(part, answer)
        if consent is None:
            raise Refusal(
                f"Not sent: that speaks against {answer.text}.\n"
                f"Mend it, or send it all the same: `{command}`."
            )
        if not consent:
            raise Refusal("Not sent.")

    def ask_to_send(self, part: int, answer: Answer) -> bool | None:
        """Return the user's reply. None means that nobody is there."""
        verb = "Would you send" if self.options.dry_run else "Send"
        return self.listener.confirm(f"{verb} {answer.text} for part {part}?")


def doubts_beyond(evidence: list[str], reason: str) -> list[str]:
    """Return the lines of the reason for doubt that the evidence does not repeat."""
    doubts = []
    for line in reason.splitlines():
        if not any(line in sentence for sentence in evidence):
            doubts.append(line)
    return doubts


def example_warnings(candidate: Candidate) -> list[str]:
    """Return a line for each warning about an example, such as that it needed other parameters."""
    lines = []
    for check in candidate.checks:
        label = check.input.label
        heading = label[0].upper() + label[1:]  # `capitalize` would change the example's name
        lines += [f"{heading}: {warning}" for warning in check.warnings]
    return lines


def describe_failure(check: Result) -> str:
    """Return a sentence on what a failing example gave, and what was expected of it."""
    outcome = check.outcome
    if outcome.cause == "input_unread":
        return f"On {check.input.label}: {outcome.error}"
    if outcome.raised:
        gave = f"raised {outcome.raised}"
    elif outcome.answer:
        gave = f"gave {outcome.answer.text}"
    else:
        gave = "gave no answer"
    example = check.input.example
    is_the_pages = example and example.guessed and not example.is_from_stress
    says = "the page says" if is_the_pages else "expected is"
    return f"On {check.input.label} your code {gave}, but {says} {check.expected}."
