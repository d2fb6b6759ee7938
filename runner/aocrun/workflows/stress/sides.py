"""Tells which side of a finding to believe: the one that no known answer shows to be wrong."""

from typing import Literal

from aocrun.core.model import Choices, Job, Outcome
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import example_cases, real_cases
from aocrun.workflows.stress.contenders import SECONDS_PER_TRIAL
from aocrun.workflows.stress.doubts import is_doubtful_reading
from aocrun.workflows.stress.hunt import Hunt, engine_for
from aocrun.workflows.stress.trials import Finding
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

Side = Literal["part", "variant"]


def better_side(
    workspace: Workspace, hunt: Hunt, finding: Finding, choices: Choices, seed: int
) -> Side | None:
    """Return the one side that misses no known answer, or None if both or neither do."""
    if hunt.interrupted:
        return None
    solution = hunt.solution
    state = PuzzleState(Ledger(workspace), solution.entry)
    of_part = choices._replace(part=finding.part, examples="quick").bounded()
    cases = [*example_cases(solution, of_part), *real_cases(solution, state, of_part)]
    cases = [case for case in cases if can_judge(case)]
    if not cases:
        return None

    hunt.progress.activity = f"{solution.id}: the known answers"
    brief = choices.bounded(SECONDS_PER_TRIAL).limits
    with engine_for(workspace, hunt, seed) as engine:
        is_part_wrong = any(misses(engine, case, case.job(solution)) for case in cases)
        if hunt.has_rival:
            is_variant_wrong = any(rival_has_missed(hunt, case) for case in cases)
        else:
            is_variant_wrong = any(
                misses(engine, case, case._replace(limits=brief).job(solution, finding.variant))
                for case in cases
                if solution.can_run(finding.variant, case.params)
            )
    if is_part_wrong == is_variant_wrong:
        return None
    return "variant" if is_part_wrong else "part"


def can_judge(case: Case) -> bool:
    if case.input.example:
        return case.expected is not None and not case.input.example.guessed
    return bool(case.history.guesses or case.accepted)


def misses(engine: Engine, case: Case, job: Job) -> bool:
    return is_wrong(case, engine.run(job._replace(is_undone=True)))


def rival_has_missed(hunt: Hunt, case: Case) -> bool:
    """Judge the answer that it gave to the real input. It has passed the examples already."""
    rival = hunt.contenders.rival if hunt.contenders else None
    if rival is None or rival.real_text != case.input.text:
        return False
    return is_wrong(case, Outcome(answer=rival.real_answer))


def is_wrong(case: Case, outcome: Outcome) -> bool:
    if outcome.answer is None or is_doubtful_reading(outcome):
        return False
    status, _ = case.for_outcome(outcome).status_of(outcome)
    return status == "wrong"
