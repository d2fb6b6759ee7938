"""Finds what speaks against a computed answer, apart from its own examples and the history.

1. The file fails after its answers, or fails a test of its own that is not of a later part.
2. The answer does not seem to come from the input, by the rules of `origin.py`, or since other
   texts give it too.
3. An earlier part gives a wrong answer, so the code that the parts share may be broken.
4. A variant gives another answer on the real input.
5. It has examples that cannot be run, for which `aoc check` fails it.
6. The part gives another answer after the earlier parts, by `order.py`, which has its own limits.
7. The file prints another value under plain Python, by `plain_run.py`, which has its own too.

Results that are in hand always count. What is not in hand is run for a moment only, and a run that
is cut short, or that raises, shows nothing.
"""

import contextlib
import itertools
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from aocrun.common.programs import INPUT_MARK, Command
from aocrun.common.stamps import was_saved_since
from aocrun.core.answers import differ
from aocrun.core.errors import AocError
from aocrun.core.model import Choices, Input, Job, Observed, Result
from aocrun.engine.builds import ON_DISK
from aocrun.engine.code_versions import files_that_ran
from aocrun.engine.left_files import recorded_files, tables_for
from aocrun.engine.plan import Case, has_unrun_test
from aocrun.engine.proofs import caches_read
from aocrun.engine.unrecorded import in_git
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.orphans import stray_examples
from aocrun.runs.attempt import Attempt
from aocrun.runs.cases import example_cases, examples_out_of_reach, real_cases
from aocrun.runs.notes import on_unrun_tests
from aocrun.runs.own_tests import main_block_tests, named_tests
from aocrun.workflows.submit.dumps import is_made_by_code
from aocrun.workflows.submit.order import other_answer_in_turn
from aocrun.workflows.submit.origin import (
    could_change,
    may_rest_on_a_file,
    other_origin,
    signs_of_another_day,
)
from aocrun.workflows.submit.plain_run import PlainRun

MOMENT_SECONDS = 0.25  # for all the earlier parts, and again for each variant
STARTING_SECONDS = 3.0  # for a program to start, and to find that its input is no puzzle's
OTHER_TEXT = "0"
SAME_FOR_ANY_TEXT = (
    "It gives the same answer for an unrelated text, so that does not come from your input.\n"
    "See that the code solves the input, and no pasted example."
)


def evidence_against(
    attempt: Attempt,
    real: Result,
    checks: Sequence[Result],
    in_hand: Sequence[Result],
    choices: Choices,
    plain_run: PlainRun,
) -> list[str]:
    """Return a sentence for each fact that speaks against the answer in `real`."""
    sentences = own_failures(attempt, real, in_hand, choices)
    sentence = other_origin(attempt.state, real)
    if sentence and not reads_what_it_is_passed(attempt, real, in_hand, choices):
        sentences.append(sentence)
    elif is_same_for_any_text(attempt, real, [*checks, *in_hand], choices):
        sentences.append(SAME_FOR_ANY_TEXT)
    sentences += signs_of_another_day(real)
    sentences += wrong_earlier_part(attempt, real, in_hand, choices)
    sentences += differing_variants(attempt, real, choices)
    sentences += other_answer_in_turn(attempt, real, choices)
    sentences += plain_run.other_answer()
    if choices.examples != "none":
        sentences += unchecked_examples(attempt)
    return sentences


def own_failures(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> list[str]:
    """Say how the file fails by itself, unless that is in a test of a later part."""
    assert real.part
    observed = real.outcome.observed
    if observed.test_ahead and not observed.own_failure and was_shown(real, in_hand):
        observed = run_for_own_tests(attempt, real, choices)  # `aoc watch` does not wait for them
    if observed.own_failure and observed.own_failure_part <= real.part:
        return [observed.own_failure]
    choices = choices._replace(part=real.part)
    in_main_block, is_unrun = main_block_tests(attempt.solution, choices)
    for tests in filter(None, [in_main_block, *named_tests(attempt.solution, choices)]):
        result = run_briefly(attempt, tests, tests.limits.seconds)
        if result.outcome.error:
            return [result.outcome.error]
        is_unrun |= has_unrun_test(result)
    if is_unrun:
        attempt.engine.listener.warn(on_unrun_tests([attempt.solution]))
    return []


def wrong_earlier_part(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> list[str]:
    """Name the first wrong answer of an earlier part. Nothing more is run after it."""
    for result in earlier_results(attempt, real, in_hand, choices):
        answer = result.outcome.answer
        if result.status == "wrong" and result.expected and answer and not answer.warnings:
            sentence = (
                f"Part {result.part} now gives {answer.text} on {result.input.label}, "
                f"but its answer is {result.expected}."
            )
            return [sentence]
    return []


def differing_variants(attempt: Attempt, real: Result, choices: Choices) -> list[str]:
    """Name each variant that gives another answer on the real input."""
    sentences = []
    for result in variant_results(attempt, real, choices):
        answer = result.outcome.answer
        if answer and not answer.warnings and differ(answer, real.outcome.answer):
            sentences.append(f"The variant {result.variant} gives {answer.text} on the real input.")
    return sentences


def was_shown(real: Result, in_hand: Sequence[Result]) -> bool:
    return any(result.part == real.part and result.input.kind == "real" for result in in_hand)


def run_for_own_tests(attempt: Attempt, real: Result, choices: Choices) -> Observed:
    """Run the part once more, on to the file's last test, and return what was seen."""
    [case] = real_cases(attempt.solution, attempt.state, choices._replace(part=real.part))
    return run_briefly(attempt, case._replace(strict=True), case.limits.seconds).outcome.observed


def unchecked_examples(attempt: Attempt) -> list[str]:
    """Say which of the puzzle's examples the solution was not given, and how to mend that."""
    catalog = Catalog(attempt.state.workspace)
    sentences = [stray.message for stray in stray_examples(catalog, attempt.solution.entry)]
    try:
        if error := examples_out_of_reach(attempt.solution):
            sentences.append(str(error))
    except AocError as unreadable:
        sentences.append(str(unreadable))
    return sentences


def reads_what_it_is_passed(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> bool:
    """Say whether a program reads another file that is passed as {input}, and so the real one.

    Not every system shows who opens the user's own file, but a file of ours can be watched.
    """
    assert real.part
    program = real.solution.for_part(real.part).program
    if not isinstance(program, Command) or not program.for_part(real.part).holds(INPUT_MARK):
        return False
    for result in in_hand:
        is_own_example = result.input.example and result.part == real.part and not result.variant
        if is_own_example and result.outcome.answer and not result.outcome.observed.left_text:
            return True

    case = Case(Input("file", OTHER_TEXT), real.part, choices.limits)
    outcome = run_briefly(attempt, case, STARTING_SECONDS).outcome
    if outcome.timed_out:
        return False
    gives_another = outcome.answer is not None and differ(outcome.answer, real.outcome.answer)
    return gives_another or not outcome.observed.left_text


def is_same_for_any_text(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> bool:
    """Say whether an unrelated text gives the same answer, and no text gives another."""
    assert real.part
    if any(shows_another_answer(result, real) for result in in_hand):
        return False
    began_ns, ended_ns = attempt.times[real.part]
    seconds = (ended_ns - began_ns) / 1e9  # code that ignores its text takes as long again
    if seconds > STARTING_SECONDS or not can_be_tried_on_other_texts(attempt, real):
        return False

    lines = (attempt.state.input(real.part) or "").splitlines(keepends=True)
    half = "".join(lines[: len(lines) // 2])
    # Some parsing takes only the input's own format, as its last line has.
    last_line = lines[-1] if half else ""
    same = set()
    for text in dict.fromkeys([half, "", OTHER_TEXT, last_line]):
        case = Case(Input("file", text), real.part, choices.limits, params=real.params)
        result = run_briefly(attempt, case, MOMENT_SECONDS + 2 * seconds)
        if result.outcome.timed_out or may_rest_on_a_file(result):
            return False
        if shows_another_answer(result, real):
            return False
        if result.outcome.answer:
            same.add(text)
    # A maximum may well lie in the first half, or in the last line, but not in both.
    return bool(same & {"", OTHER_TEXT}) or same == {half, last_line}


def can_be_tried_on_other_texts(attempt: Attempt, real: Result) -> bool:
    """Say whether such a try would show something, and would leave nothing behind."""
    if not could_change(attempt.state, real):
        return False
    if attempt.snapshot.has_unseen_reads and not isinstance(real.solution.program, Command):
        return False  # a program that it starts may read the input's own file
    return not may_leave_files(attempt, real)


def may_leave_files(attempt: Attempt, real: Result) -> bool:
    """Say whether it is a program that keeps files. Not all of its writes could be undone."""
    assert real.part
    if not isinstance(real.solution.for_part(real.part).program, Command):
        return False
    if real.outcome.observed.written_files or may_rest_on_a_file(real):
        return True
    began_ns, _ = attempt.times[real.part]
    snapshot = attempt.snapshot
    written = {path for path, moment in snapshot.list_files().items() if moment >= began_ns}
    return bool(written.difference(snapshot.builds.built, snapshot.builds.products))


def shows_another_answer(result: Result, real: Result) -> bool:
    """Say whether the same code has given another answer, with nothing changed but its text."""
    if (result.part, result.variant, result.params) != (real.part, real.variant, real.params):
        return False
    return result.outcome.answer is not None and differ(result.outcome.answer, real.outcome.answer)


def doubt_about_the_call(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> str | None:
    """Return a doubt if aoc guessed the part's argument, and no known answer bears that out."""
    if not real.outcome.observed.guessed_call:
        return None
    from aocrun.runs.guessed_calls import untested_guess  # which loads `adoption/`

    # The earlier parts are run only if nothing in hand settles it.
    others = itertools.chain(in_hand, earlier_results(attempt, real, in_hand, choices))
    return untested_guess(real, others)


def doubt_about_old_dump(real: Result, real_input: str) -> str | None:
    """Return a doubt if the part simply loads what code has made before an edit."""
    observed = real.outcome.observed
    job = Job(real.solution, real.part)
    known = {*observed.sought_files, *recorded_files(real.outcome, tables_for(job))}
    code = files_that_ran(real.solution, None, real.outcome)
    for path in observed.found_files:
        if path in known or not os.path.isfile(path):
            continue
        is_old = any(was_saved_since(source, os.path.getmtime(path)) for source in code)
        is_stale = is_old and is_made_by_code(path, code, real_input)
        if is_stale and not in_git([path], real.solution.root):
            return (
                f"It read {shown(Path(path))}, which was dumped before the last edit. If that "
                "edit changes what belongs in it, dump it again."
            )
    return None


def earlier_results(
    attempt: Attempt, real: Result, in_hand: Sequence[Result], choices: Choices
) -> Iterator[Result]:
    """Yield the earlier parts' results: those in hand, and then those that a moment gives."""
    assert real.part
    seen = []
    for result in in_hand:
        if result.part and result.part < real.part and not (result.variant or result.in_doubt):
            seen.append((result.part, result.input.label))
            yield result

    deadline = time.monotonic() + MOMENT_SECONDS
    for case in earlier_cases(attempt, real, choices):
        if (case.part, case.input.label) in seen:
            continue
        seconds_left = deadline - time.monotonic()
        if seconds_left <= 0:
            return
        yield run_briefly(attempt, case, seconds_left)


def earlier_cases(attempt: Attempt, real: Result, choices: Choices) -> list[Case]:
    """Return the cases of the earlier parts that the solution has, whose answers are sure."""
    assert real.part
    assert real.outcome.module
    cases = []
    for part in range(1, real.part):
        if part not in real.outcome.module.variants:
            continue
        of_part = choices._replace(part=part, example=None)
        with contextlib.suppress(AocError):  # the part's own run has said what is unreadable
            cases += example_cases(attempt.solution, of_part)
            cases += real_cases(attempt.solution, attempt.state, of_part)
    return [case for case in cases if has_sure_answer(case)]


def has_sure_answer(case: Case) -> bool:
    example = case.input.example
    return case.expected is not None and not (example and example.guessed)


def variant_results(attempt: Attempt, real: Result, choices: Choices) -> Iterator[Result]:
    """Yield what each of the part's variants gives on the real input in a moment."""
    assert real.part
    assert real.outcome.module
    solution = attempt.solution
    caches = caches_read(Job(solution, real.part), real.outcome)  # they may hold the part's answer
    for name in real.outcome.module.variants.get(real.part, ()):
        program = solution.program_variants.get(name)
        if program and ON_DISK.needs_build(program.for_part(real.part)):
            continue  # a build takes longer than a moment
        for case in real_cases(solution, attempt.state, choices._replace(part=real.part)):
            yield run_briefly(attempt, case, MOMENT_SECONDS, variant=name, hidden=caches)


def run_briefly(
    attempt: Attempt,
    case: Case,
    seconds: float | None,
    variant: str | None = None,
    hidden: Sequence[str] = (),
) -> Result:
    """Run one case out of sight, for that long at most."""
    case = case._replace(limits=case.limits._replace(seconds=seconds))
    job = case.job(attempt.solution, variant)._replace(keeps_outputs=False)
    if hidden:
        job = job._replace(hidden_files=tuple(hidden), is_undone=True)
    with attempt.aside() as engine:
        return case.judge(job, engine.run(job))
