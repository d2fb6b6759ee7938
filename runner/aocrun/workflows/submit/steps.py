"""Chooses what a submission does next, by pure rules. `submission.py` takes the steps.

`next_step` is asked again after each step, and returns the first of these that applies:

1. `tell_solved`, if the part has its star.
2. `find_answer`, if there is no candidate yet.
3. `confirm`, if the candidate has passed the guards but is not yet proved and agreed to.
4. `wait`, during a lockout.
5. `read_page`, if the last reading of the page is too old to send on.
6. `send`.
"""

from typing import Literal, NamedTuple

from aocrun.core.errors import Refusal
from aocrun.core.history import UNJUDGED
from aocrun.core.model import Puzzle
from aocrun.core.units import count, format_wait, shell_word
from aocrun.puzzles.standing import Standing
from aocrun.workflows.submit.candidate import YES_TOO, Candidate, force_hint
from aocrun.workflows.submit.guards import Evidence, doubt, wasteful

PAGE_FRESH_SECONDS = 10  # no answer is sent on an older reading of the page


class SubmitOptions(NamedTuple):
    """What the user asked of `aoc submit`."""

    part: int | None = None
    typed: str | None = None  # the answer, if no solution is to give it
    dry_run: bool = False
    wait: bool = False
    force: bool = False
    yes: bool = False
    no_examples: bool = False

    def part_to_send(self, standing: Standing) -> int:
        """Return the part that was asked for, or else the open one, or else the last."""
        if self.part:
            return self.part
        return standing.open_part or standing.puzzle.starred_parts[-1]

    def command(self, puzzle: Puzzle, part: int, *needed: str) -> str:
        """Return the command that submits the same for this part, to show in a hint.

        It has the `needed` options and those that were given, or the next try would lack these.
        """
        words = [f"aoc submit {puzzle.words} --part {part}"]
        if self.typed is not None:
            words.append(f"--answer {shell_word(self.typed)}")
        given = {"--no-examples": self.no_examples, "--force": self.force, "--yes": self.yes}
        words += [option for option in given if given[option]]
        return " ".join(dict.fromkeys([*words, *needed]))


class Situation(NamedTuple):
    """How far a submission has come."""

    standing: Standing
    meant: int  # the part that a typed answer is for
    now: float
    locked_until: float
    candidate: Candidate | None
    confirmed: bool


class Step(NamedTuple):
    """One thing to do, and the part that it is for."""

    action: Literal["tell_solved", "find_answer", "confirm", "wait", "read_page", "send"]
    part: int


def next_step(situation: Situation, options: SubmitOptions) -> Step:
    """Return the step to take now, or raise a `Refusal` if the answer must not be sent."""
    standing = situation.standing
    candidate = situation.candidate
    part = options.part_to_send(standing)

    if options.typed is not None:  # a typed answer never moves on to another part
        if part < situation.meant:
            raise Refusal(
                f"Not sent: the site shows part {part} as open.\n"
                f"If this one is for it: `{options.command(standing.puzzle, part)}`."
            )
        if part > situation.meant:
            return step_for_solved_part(standing, situation.meant, options)
    if part in standing.solved:
        return step_for_solved_part(standing, part, options)

    if not options.force:
        guard_order(standing, part)
    if candidate is None:
        return Step("find_answer", part)

    if not options.force and part in standing.puzzle.parts:
        guard_answer(standing, part, candidate, options)
    if not situation.confirmed:
        return Step("confirm", part)

    lockout_left = situation.locked_until - situation.now
    if lockout_left > 0:
        if not options.wait:
            raise Refusal(
                f"Not sent: the site's lockout has {format_wait(lockout_left)} to go.\n"
                f"`{options.command(standing.puzzle, part)} --wait` sends {candidate.answer.text} "
                "the moment that ends."
            )
        if not options.dry_run:
            return Step("wait", part)

    if page_is_stale(situation):
        return Step("read_page", part)
    return Step("send", part)


def page_is_stale(situation: Situation) -> bool:
    """Say whether the page was read too long ago, or before the end of a lockout that is over."""
    read_at = situation.standing.read_at
    if read_at < situation.now - PAGE_FRESH_SECONDS:
        return True
    return read_at < situation.locked_until <= situation.now


def step_for_solved_part(standing: Standing, part: int, options: SubmitOptions) -> Step:
    """Return the step that tells of the star, or refuse if another answer was typed."""
    answer = standing.histories[part].correct or "not known"
    if options.typed is None or options.typed.strip() == answer:
        return Step("tell_solved", part)

    message = f"Not sent: part {part} is solved, and its answer is {answer}."
    if standing.open_part:
        command = options.command(standing.puzzle, standing.open_part)
        message += f"\nIf this one is for part {standing.open_part}: `{command}`."
    raise Refusal(message)


def guard_order(standing: Standing, part: int) -> None:
    """Refuse if the part needs a star that the user does not have yet."""
    puzzle = standing.puzzle
    open_part = standing.open_part
    if open_part and open_part < part:
        way_out = f"Submit that first: `aoc submit {puzzle.words} --part {open_part}`."
        raise Refusal(f"Not sent: part {open_part} is still open. {way_out}")

    is_closing_star = part not in puzzle.parts
    missing = standing.page.missing_stars if standing.page else 0
    if is_closing_star and missing:
        raise Refusal(
            f"Not sent: the last star of {puzzle.event} needs all the others, and the "
            f"site shows {count(missing, 'star')} missing.\n"
            f"`aoc fetch {puzzle.event}` shows which."
        )


def guard_answer(
    standing: Standing, part: int, candidate: Candidate, options: SubmitOptions
) -> None:
    """Refuse if the answer would probably waste a guess."""
    earlier = {number: standing.histories[number].correct for number in range(1, part)}
    evidence = Evidence(standing.histories[part], earlier, candidate.example_answers)
    if reason := wasteful(candidate.answer.text, evidence):
        history = f"`aoc answer {standing.puzzle.words}` shows the history."
        way_past = force_hint(options.command(standing.puzzle, part))
        if candidate.is_computed and doubt(candidate.answer) and not options.yes:
            way_past += f" {YES_TOO}"
        raise Refusal(f"Not sent: {reason}.\n{way_past}\n{history}")


# These three come before the first step. `records` is the standing by the ledger alone, and
# `standing` also has what the page shows.


def needs_page_first(records: Standing, options: SubmitOptions, *, read_recently: bool) -> bool:
    """Say whether to read the page at once. If not, a guard can refuse with no request."""
    part = options.part_to_send(records)
    if part not in records.puzzle.parts:
        return True  # only the page can tell that the star has no puzzle
    if options.force or not read_recently:
        return True
    if part != records.open_part or not records.has_guesses:
        return True  # the records may be behind the site
    return bool(records.histories[part].answers(*UNJUDGED))  # one of those may have been right


def unseen_star(records: Standing, standing: Standing, part: int) -> str | None:
    """Return the answer that got no verdict when it was sent, if the page now shows it as right."""
    if part not in standing.solved:
        return None
    accepted = standing.histories[part].correct
    unjudged = records.histories[part].answers(*UNJUDGED)
    return accepted if accepted in unjudged else None


def meant_part(records: Standing, standing: Standing, options: SubmitOptions) -> int:
    """Return the part that the user has in mind. With nothing recorded, only the page can tell."""
    by_records = options.part_to_send(records)
    if records.has_guesses:
        return by_records
    typed = options.typed or ""
    if typed.strip() == standing.histories[by_records].correct:
        return by_records
    return options.part_to_send(standing)
