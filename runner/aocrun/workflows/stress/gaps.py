"""Words the faults of a part that no comparison shows, since the other side may share them.

Each is a *gap*, and a run that has one is no pass. No sentence holds what a solution computed.
"""

from aocrun.core.answers import as_compared, passes, read_answer
from aocrun.core.history import History, objection
from aocrun.core.model import Outcome
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.stress.doubts import is_doubtful_reading
from aocrun.workflows.stress.rehearsal import Miss
from aocrun.workflows.stress.trials import behaviour_of

ONE_PART = "--part compares one part alone."


def gap_on_example(state: PuzzleState, part: int, miss: Miss) -> str:
    return (
        f"part{part} fails example {miss.example.label}: it {conduct_on_example(miss.outcome)}. "
        f"`{state.command('check')}` shows more."
    )


def gap_on_real_input(state: PuzzleState, part: int, outcome: Outcome) -> str | None:
    """Say how the part fails on the real input, if it does."""
    if outcome.timed_out:
        return f"part{part} does not finish on your input. --timeout gives it longer."
    shows_more = f"`{state.command('run')}` shows more."
    if outcome.failure or outcome.answer is None:
        return f"part{part} {conduct_of(outcome)} on your input. {shows_more}"
    if is_known_to_be_wrong(outcome, state.history(part)):
        return f"part{part} gives an answer to your input that is known to be wrong. {shows_more}"
    return None


def is_known_to_be_wrong(outcome: Outcome, history: History) -> bool:
    if outcome.answer is None or is_doubtful_reading(outcome):
        return False
    if history.correct is None:
        return objection(read_answer(outcome.answer).text.strip(), history) is not None
    answer = as_compared(outcome.answer, history.correct, example=None)
    return not passes(answer, history.correct, example=None)


def conduct_on_example(missed: Outcome) -> str:
    return "gives another answer" if missed.answer else conduct_of(missed)


def conduct_of(outcome: Outcome) -> str:
    """Return what a job did instead of answering, in words that hold nothing that it computed."""
    failure = outcome.failure
    if failure is None or not has_broken_down(outcome):
        return "gives no answer"
    place = f" at line {failure.line}" if failure.line else ""
    return behaviour_of(outcome) + place


def has_broken_down(outcome: Outcome) -> bool:
    """Say whether a job raised, crashed or passed a limit, as against having no answer to give."""
    failure = outcome.failure
    if failure is None:
        return False
    return bool(failure.raised) or failure.cause in ("timeout", "crash", "memory")
