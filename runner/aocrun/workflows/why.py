"""`aoc why`: runs a part with probes, on its examples and on the real input, and compares the runs.

What these runs answer or print is never shown, since probes make a run unlike the user's own.
"""

from typing import NamedTuple

from aocrun.common.programs import Adopted, Module
from aocrun.common.sightings import Sighting
from aocrun.core.clues import Clue, Observations, ranked_clues
from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS
from aocrun.core.likeness import lookalikes
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, Example, Limits, Outcome, Solution
from aocrun.engine.left_files import files_of_other_runs
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.files.hiding import without_input
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import (
    example_case,
    examples_of,
    is_blank,
    real_cases,
    refuse_other_input,
)
from aocrun.sites.interface import Reply
from aocrun.workspace.caches import candidates_seen

PROBED_SECONDS = 4.0  # for each run; what it has shown by then stands
ACTIVITY = "Looking for what only your input does"


class Inquiry(NamedTuple):
    """What `aoc why` has found out about one part."""

    solution: Solution
    part: int
    clues: list[Clue]
    caveats: list[str]  # why there may be too few clues, or too many
    unused_blocks: int  # on the puzzle's page, which look like the input and are no example yet


class ProbedRunFailed(AocError):
    """The solution gave no run to compare."""

    exit_code = 1


def calls_for_clues(reply: Reply | None) -> bool:
    """Say whether the site has rejected an answer, and the code is the likely cause."""
    if reply is None or reply.someone_elses:
        return False
    return reply.kind in REJECTIONS


def inquire(
    state: PuzzleState, solution: Solution, choices: Choices, listener: Listener
) -> Inquiry:
    """Find the clues for the chosen part, or else for the open one, or else for the last."""
    refuse_other_input(solution)
    part = choices.part or part_in_question(state, solution)
    limits = Limits(PROBED_SECONDS, choices.limits.memory)
    examples = [
        example_case(example, part, Choices(part, limits))
        for example in examples_to_probe(solution, part)
    ]
    on_real_input = real_cases(solution, state, Choices(part, limits, params=choices.params))
    if not on_real_input:
        raise state.no_input(part)
    [real] = on_real_input

    if isinstance(solution.program, (Module, Adopted)):
        outcomes = run_probed(state, solution, [*examples, real], listener)
        caveats = caveats_on(state, solution, examples, outcomes)
    else:
        outcomes = [Outcome()] * (len(examples) + 1)
        caveats = ["A `command` runs this solution, so only the inputs were compared."]

    *example_outcomes, real_outcome = outcomes
    clues = ranked_clues(
        real=observations_of([real], [real_outcome]),
        examples=observations_of(examples, example_outcomes),
    )
    clues = [clue._replace(remark=without_input(clue.remark, real.input.text)) for clue in clues]
    return Inquiry(solution, part, clues, caveats, unused_blocks(state, solution, real))


def part_in_question(state: PuzzleState, solution: Solution) -> int:
    """Return the open part, or else the last."""
    parts = state.puzzle.parts
    if state.site is None:  # nothing but its examples says how many parts it has
        answered = [part for example in examples_of(solution) for part in example.answers]
        parts = parts[: max(answered, default=1)]
    open_parts = [part for part in parts if not state.is_solved(part)]
    return open_parts[0] if open_parts else parts[-1]


def examples_to_probe(solution: Solution, part: int) -> list[Example]:
    """Return the part's own examples, or else the other parts'. Slow ones are a last resort."""
    examples = [example for example in examples_of(solution) if not is_blank(example)]
    own = [example for example in examples if part in example.answers or not example.answers]
    if own or solution.puzzle.inputs == "per_part":
        examples = own
    if not examples:
        path = shown(solution.entry.examples_path)
        raise AocError(
            f"{solution.id} has no example for part {part} to compare your input with. "
            f"Add one to {path}."
        )
    return [example for example in examples if not example.slow] or examples


def run_probed(
    state: PuzzleState, solution: Solution, cases: list[Case], listener: Listener
) -> list[Outcome]:
    """Return the outcome of each case, or raise an error at the first that fails."""
    workspace = state.workspace
    quiet_listener = Relabelled(listener, ACTIVITY)
    outcomes = []
    with Engine(workspace.python(), quiet_listener, warmth=workspace.warmth()) as engine:
        for case in cases:
            quiet_listener.check_cancelled()
            outcome = probe(engine, solution, case)
            refuse_failure(state, case, outcome)
            outcomes.append(outcome)
    return outcomes


def probe(engine: Engine, solution: Solution, case: Case) -> Outcome:
    """Run a case with probes. An example gets its own files, in place of another run's."""
    job = case.job(solution, action="probe")
    outcome = engine.run(job)
    hidden = files_of_other_runs(job, outcome) if case.input.example else ()
    if not hidden:
        return outcome
    for part in range(1, case.part or 0):  # which may write what this part reads
        engine.run(case._replace(part=part).job(solution)._replace(hidden_files=hidden))
    second = engine.run(job._replace(hidden_files=hidden))
    return outcome if second.failure else second


def refuse_failure(state: PuzzleState, case: Case, outcome: Outcome) -> None:
    """Raise an error if the run failed. To be cut short, or to give no answer, is no failure."""
    failure = outcome.failure
    if failure and failure.cause not in ("timeout", "answer_not_found"):
        message = failure.message
        if case.input.kind == "real":
            message = without_input(message, case.input.text)
        raise ProbedRunFailed(
            f"There are no clues, since the run with probes failed ({case.input.label}):\n"
            f"{message}\n`{plain_command(state, case)}` runs it without them."
        )
    if outcome.module and not failure and case.part not in outcome.module.variants:
        path = shown(state.entry.path)
        raise AocError(f"{path} has no part {case.part}. Choose another with --part.")


def plain_command(state: PuzzleState, case: Case) -> str:
    """Spell the command that runs the case without probes."""
    command = f"{state.command('run')} --part {case.part}"
    if case.input.example:
        return f"{command} --example -k {case.input.example.number}"
    return command


def caveats_on(
    state: PuzzleState, solution: Solution, examples: list[Case], outcomes: list[Outcome]
) -> list[str]:
    """Say which runs were cut short, and which examples fail. The last outcome is the input's."""
    cut = f"was cut after {PROBED_SECONDS:g} s"
    caveats = []
    for case, outcome in zip(examples, outcomes, strict=False):
        result = case.judge(case.job(solution), outcome)
        if outcome.timed_out:
            caveats.append(f"The run on {case.input.label} {cut}, so it may do these things too.")
        elif result.status == "wrong" and not result.in_doubt:
            command = plain_command(state, case)
            caveats.append(f"It fails {case.input.label}. Start there: `{command}`")
    if outcomes[-1].timed_out:
        caveats.append(f"The run on your input {cut}, so what it does later was not seen.")
    return caveats


def observations_of(cases: list[Case], outcomes: list[Outcome]) -> Observations:
    sightings: list[Sighting] = []
    for outcome in outcomes:
        sightings += map(Sighting.decode, outcome.sightings)
    return Observations([case.input.text for case in cases], sightings)


def unused_blocks(state: PuzzleState, solution: Solution, real: Case) -> int:
    """Count the page's blocks that look like the real input, and are not among the examples."""
    page = candidates_seen(state.workspace, state.puzzle)
    if real.part is None or real.part not in page:
        return 0
    blocks = {block.strip() for block in page[real.part].inputs}
    blocks -= {example.text.strip() for example in examples_of(solution)}
    return len(lookalikes(list(blocks), real.input.text))
