"""What a submission does next. Pure rules: `submission.py` takes the steps."""

from typing import Literal, NamedTuple

from aocrun.core.errors import Refusal
from aocrun.core.history import UNJUDGED
from aocrun.core.model import Puzzle
from aocrun.core.units import count, format_wait, shell_word
from aocrun.puzzles.state import Standing
from aocrun.workflows.submit.candidate import FORCE_HINT, Candidate
from aocrun.workflows.submit.guards import Evidence, wasteful

PAGE_FRESH_SECONDS = 10  # no answer is sent on an older reading of the page


class SubmitOptions(NamedTuple):
    part: int | None = None
    typed: str | None = None  # the answer, if no solution is to give it
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False

    def part_to_send(self, standing: Standing) -> int:
        return self.part or standing.open_part or standing.puzzle.starred_parts[-1]

    def command(self, puzzle: Puzzle, part: int) -> str:
        """The whole command, for a hint."""
        typed = "" if self.typed is None else f" --answer {shell_word(self.typed)}"
        return f"aoc submit {puzzle.words} --part {part}{typed}"


class Situation(NamedTuple):
    standing: Standing
    meant: int  # the part that a typed answer is for
    now: float
    locked_until: float
    candidate: Candidate | None
    confirmed: bool


class Step(NamedTuple):
    action: Literal["tell_solved", "find_answer", "confirm", "wait", "read_page", "send"]
    part: int


def next_step(situation: Situation, options: SubmitOptions) -> Step:
    """It raises a `Refusal` if the answer must not be sent."""
    standing, meant, now, until, candidate, confirmed = situation
    puzzle, part = standing.puzzle, options.part_to_send(standing)
    if options.typed is not None and part < meant:
        raise Refusal(
            f"Not sent: the site shows part {part} as open.\n"
            f"If this one is for it: `{options.command(puzzle, part)}`."
        )
    if options.typed is not None and part > meant:  # it never moves on to another part
        return solved_before(standing, meant, options)
    if part in standing.solved:
        return solved_before(standing, part, options)
    if not options.force:
        guard_order(standing, part)
    if candidate is None:
        return Step("find_answer", part)
    if not options.force and part in puzzle.parts:
        guard_answer(standing, part, candidate)
    if not confirmed:
        return Step("confirm", part)
    if until > now and not options.wait:
        raise Refusal(
            f"Not sent: the site's lockout has {format_wait(until - now)} to go.\n"
            f"`{options.command(puzzle, part)} --wait` sends {candidate.answer.text} "
            "the moment that ends."
        )
    if until > now and not options.dry_run:
        return Step("wait", part)
    if standing.read_at < now - PAGE_FRESH_SECONDS or standing.read_at < until <= now:
        return Step("read_page", part)
    return Step("send", part)


def needs_page_first(records: Standing, options: SubmitOptions, *, read_recently: bool) -> bool:
    """Otherwise a guard can refuse with no request."""
    part = options.part_to_send(records)
    if part not in records.puzzle.parts:
        return True  # only the page can tell that the star has no puzzle
    expected = read_recently and part == records.open_part and records.has_guesses
    return options.force or not expected or bool(records.histories[part].answers(*UNJUDGED))


def unseen_star(records: Standing, standing: Standing, part: int) -> str | None:
    """The answer, if it went without a verdict and the page now shows it as accepted."""
    right = standing.histories[part].correct
    sent = records.histories[part].answers(*UNJUDGED)
    return right if part in standing.solved and right in sent else None


def meant_part(records: Standing, standing: Standing, options: SubmitOptions) -> int:
    """By the records; with nothing recorded, only the page can tell."""
    part = options.part_to_send(records)
    repeats = (options.typed or "").strip() == standing.histories[part].correct
    return part if records.has_guesses or repeats else options.part_to_send(standing)


def solved_before(standing: Standing, part: int, options: SubmitOptions) -> Step:
    answer, now = standing.histories[part].correct or "not known", standing.open_part
    if options.typed is not None and options.typed.strip() != answer:
        command = now and options.command(standing.puzzle, now)
        hint = f"\nIf this one is for part {now}: `{command}`." if now else ""
        raise Refusal(f"Not sent: part {part} is solved, and its answer is {answer}.{hint}")
    return Step("tell_solved", part)


def guard_order(standing: Standing, part: int) -> None:
    puzzle, first = standing.puzzle, standing.open_part
    if first and first < part:
        way_out = f"Submit that first: `aoc submit {puzzle.words} --part {first}`."
        raise Refusal(f"Not sent: part {first} is still open. {way_out}")
    missing = standing.page.missing_stars if standing.page else 0
    if missing and part not in puzzle.parts:
        raise Refusal(
            f"Not sent: the last star of {puzzle.event} needs all the others, and the "
            f"site shows {count(missing, 'star')} missing.\n"
            f"`aoc fetch {puzzle.event}` shows which."
        )


def guard_answer(standing: Standing, part: int, candidate: Candidate) -> None:
    earlier = {number: standing.histories[number].correct for number in range(1, part)}
    evidence = Evidence(standing.histories[part], earlier, candidate.example_answers)
    if reason := wasteful(candidate.answer.text, evidence):
        history = f"`aoc answer {standing.puzzle.words}` shows the history."
        raise Refusal(f"Not sent: {reason}.\n{FORCE_HINT} {history}")
