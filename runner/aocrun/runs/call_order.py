"""Doubts an answer from aoc's own call of a later part, if it is another after the earlier parts.

aoc calls the part on fresh data, but the owner's runner may call all in turn, on one object or one
parsed input. So a further job does that too. An example that only the fresh call passes settles it.
"""

from collections.abc import Generator

from aocrun.common.programs import Adopted
from aocrun.core.answers import differ
from aocrun.core.errors import AocError
from aocrun.core.model import Choices, Job, Outcome, Result, Solution
from aocrun.engine.plan import Case, with_note
from aocrun.runs.cases import example_cases

QUICK_SECONDS = 1.0  # for slower parts, only `aoc submit` waits
UNWRITTEN = "NotImplementedError"
TWO_ANSWERS = "when it is called by itself, as aoc does, but"
WAY_OUT = "Have the file call its parts as you do, or let each part work on data of its own."


class CallOrder:
    """Takes a second look at one solution's results, where its parts are quick."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}  # of the parts so far, by input

    def review(self, case: Case, result: Result) -> Generator[Job, Outcome, Result]:
        times = result.outcome.times
        seconds = self.seconds.get(case.input.label, 0.0) + (times.solve or 0.0)
        if result.outcome.timed_out:
            seconds += case.limits.seconds or 0.0
        self.seconds[case.input.label] = seconds
        if seconds > QUICK_SECONDS or not may_rest_on_order(result):
            return result

        seconds += QUICK_SECONDS + (times.load or 0.0) + (times.parse or 0.0)
        case = case._replace(limits=case.limits._replace(seconds=seconds))
        if result.status != "unverified":
            return (yield from with_advice_on_order(case, result))
        doubt = yield from doubt_about_order(case, result)
        return result._replace(outcome=with_note(result.outcome, doubt)) if doubt else result


def may_rest_on_order(result: Result) -> bool:
    """Say whether aoc has called a part that follows another in its file, for no known answer."""
    if not result.part or not result.outcome.observed.guessed_call or result.variant:
        return False
    has_raised = result.status == "error" and result.outcome.raised not in (None, UNWRITTEN)
    if result.status not in ("unverified", "wrong") and not has_raised:
        return False
    if result.solution.puzzle.inputs == "per_part" or result.outcome.observed.was_debugged:
        return False
    program = result.solution.program
    assert isinstance(program, Adopted)
    calling = program.file_for(result.part)["calling"]
    return any(part < result.part for part in calling["functions"].values())


def doubt_in_hand(result: Result) -> str | None:
    """Return the doubt about the order that a run has already put on its answer."""
    warnings = result.outcome.answer.warnings if result.outcome.answer else ()
    return next((warning for warning in warnings if TWO_ANSWERS in warning), None)


def doubt_about_order(case: Case, result: Result) -> Generator[Job, Outcome, str | None]:
    """Return a doubt if the two orders give two answers, and no example chooses ours."""
    in_turn = called_in_turn(result.solution)
    ours = result.outcome.answer
    other = (yield from judged(case, in_turn)).outcome.answer
    if not ours or not other or not differ(ours, other):
        return None
    if (yield from examples_need_fresh_data(case, result.solution, in_turn)):
        return None
    return f"Part {case.part} gives {ours.text} {TWO_ANSWERS} {other.text} {after(case)}. {WAY_OUT}"


def with_advice_on_order(case: Case, result: Result) -> Generator[Job, Outcome, Result]:
    """Return a failed result, with the way out if it does not fail after the earlier parts."""
    other = yield from judged(case, called_in_turn(result.solution))
    answer = other.outcome.answer
    if not answer or other.status not in ("correct", "unverified"):
        return result
    advice = f"aoc calls part {case.part} by itself. It gives {answer.text} {after(case)}."
    outcome = result.outcome._replace(advice=(*result.outcome.advice, f"{advice} {WAY_OUT}"))
    return result._replace(outcome=outcome)


def examples_need_fresh_data(
    case: Case, solution: Solution, in_turn: Solution
) -> Generator[Job, Outcome, bool]:
    """Say whether an example is right only by our call, and none only after the earlier parts."""
    try:
        examples = example_cases(solution, Choices(part=case.part, limits=case.limits))
    except AocError:  # their own run says what is unreadable
        return False
    is_borne_out = False
    for example in examples:
        if not example.is_checked_example:
            continue
        example = example._replace(limits=case.limits)
        alone = yield from judged(example, solution)
        other = yield from judged(example, in_turn)
        if other.status == "correct" and alone.status != "correct":
            return False
        is_borne_out |= alone.status == "correct" and other.status == "wrong"
    return is_borne_out


def called_in_turn(solution: Solution) -> Solution:
    """Return the adopted solution with each part that aoc calls put after the earlier ones."""
    assert isinstance(solution.program, Adopted)
    return solution._replace(program=solution.program._replace(in_turn=True))


def judged(case: Case, solution: Solution) -> Generator[Job, Outcome, Result]:
    job = case.job(solution)._replace(is_undone=True, keeps_outputs=False, strict=False)
    outcome = yield job
    if outcome.run.is_early:
        outcome = yield job
    return case._replace(strict=False, awaits_tests=False).judge(job, outcome)


def after(case: Case) -> str:
    earlier = "part 1" if case.part == 2 else "the earlier parts"
    return f"after {earlier} in the same run"
