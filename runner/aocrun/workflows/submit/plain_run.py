"""Holds an answer from aoc's own call of a part against what `python FILE` prints."""

from aocrun.core.model import Answer, Choices, Result
from aocrun.files.text import shown
from aocrun.runs.attempt import Attempt
from aocrun.runs.cases import real_cases
from aocrun.runs.example_answers import example_answers
from aocrun.runs.main_values import doubt_about_main_block, file_with_unrun_block
from aocrun.workflows.submit.candidate import readable_examples

SLOW_SECONDS = 10.0  # nobody is kept waiting for such a part twice
SPARE_SECONDS = 2.0
TIMES_ITS_OWN = 3  # the block runs the other parts too


def other_printed_answer(attempt: Attempt, real: Result, choices: Choices) -> list[str]:
    """Say what the file prints in place of the answer."""
    values = printed_values(attempt, real, choices)
    ours = real.outcome.answer
    path = file_with_unrun_block(real)
    if not values or not ours or not path or ours.text.strip() in values:
        return []
    return [
        f"Part {real.part} gives {ours.text} when aoc calls it, but `python {shown(path)}` prints "
        f"{' and '.join(values[-3:])}.\n"
        "Move what the main block does into `parse` or the part, or have it print the part's value."
    ]


def without_refuted_doubt(ours: Answer, attempt: Attempt, real: Result, choices: Choices) -> Answer:
    """Drop the doubt that came of reading the main block, if running it gives the answer."""
    doubt = doubt_about_main_block(real) if ours.warnings else None
    if doubt and ours.text in printed_values(attempt, real, choices):
        return ours._replace(warnings=tuple(each for each in ours.warnings if each != doubt))
    return ours


def printed_values(attempt: Attempt, real: Result, choices: Choices) -> list[str]:
    """Return the answer if a plain run prints it, and else what it prints that may be meant."""
    answer = real.outcome.answer
    times = real.outcome.times
    seconds = (times.load or 0) + (times.parse or 0) + (times.solve or 0)
    path = file_with_unrun_block(real)
    # Python prints a list, a bool or a picture otherwise than it is sent.
    if not answer or answer.kind not in ("whole", "text") or answer.picture:
        return []
    if not path or not real.part or seconds > SLOW_SECONDS:
        return []
    from aocrun.adoption.main_block import program_for_plain_run

    program = program_for_plain_run(real.solution.for_part(real.part), path, real.part)
    if program is None:
        return []
    [case] = real_cases(attempt.solution, attempt.state, choices._replace(part=real.part))
    job = case.job(real.solution._replace(program=program, part_programs={}))._replace(
        limits=case.limits._replace(seconds=SPARE_SECONDS + TIMES_ITS_OWN * seconds),
        known={real.part: answer.text.strip()},
        is_undone=True,
    )
    with attempt.aside() as engine:
        printed = engine.run(job).answer
    others = {*case.known.values(), *example_answers(readable_examples(real.solution.entry))}
    others.discard(answer.text.strip())
    return [each for each in printed.text.splitlines() if each not in others] if printed else []
