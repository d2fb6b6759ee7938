"""Puts what could not be run into words, each time with the way to mend it."""

from collections.abc import Sequence

from aocrun.core.model import PARTS, Result, Solution
from aocrun.core.units import some
from aocrun.files.text import shown
from aocrun.puzzles.example_files import note_on_ignored_examples
from aocrun.puzzles.quoted_inputs import note_on_real_examples
from aocrun.puzzles.state import INPUT_ELSEWHERE
from aocrun.runs.cases import no_examples
from aocrun.runs.pasted import ran_on_pasted_example
from aocrun.runs.planner import Planner
from aocrun.runs.report import Report
from aocrun.workspace.holders import note_on_withheld_work


def notes_on(planner: Planner, report: Report) -> list[str]:
    """Return the notes on the report's gaps, and then those on the selection."""
    gaps = report.gaps
    notes = on_missing_inputs(planner, gaps.get("no_input", []), gaps.get("nothing_to_run", []))
    for solution in gaps.get("part_without_input", []):
        if note := on_part_without_input(planner, solution, report.results):
            notes.append(note)
    if "no_example" in gaps:
        notes.append(on_missing_examples(planner, gaps["no_example"]))
    if "unanswered_example" in gaps:
        ids = some_ids(gaps["unanswered_example"])
        notes.append(f"An example has no answer, so it is not checked: {ids}. Add `part1 = ...`.")
    if "no_known_answer" in gaps:
        notes.append(on_missing_answers(planner, gaps["no_known_answer"]))
    if "absent_part" in gaps:
        ids = some_ids(gaps["absent_part"])
        notes.append(f"A part is not checked, as `printed` in aoc.toml has 0 for it: {ids}.")
    if "input_compiled_in" in gaps:
        notes.append(on_compiled_inputs(gaps["input_compiled_in"]))
    if "unrun_test" in gaps:
        notes.append(on_unrun_tests(gaps["unrun_test"]))
    if "real_test" in gaps:
        ids = some_ids(gaps["real_test"])
        notes.append(f"A test is skipped, as it needs `aoc check --real` and the input: {ids}.")
    if note := on_pasted_examples(planner, report.results):
        notes.append(note)
    if any(result.solution.entry.adopted for result in report.results):
        from aocrun.runs.adopted_notes import notes_on_adopted

        notes += notes_on_adopted(report.results)
    return [*notes, *planner.selection.notes]


def notes_on_check(planner: Planner, report: Report) -> list[str]:
    """Return the notes of any run, and those on what git would lack or must not get."""
    notes = notes_on(planner, report) + on_variants_given_up(report.given_up)
    examples = []
    for result in report.results:
        if result.input.example:
            examples.append((result.solution.entry, result.input.example))
    if note := note_on_ignored_examples(planner.ledger.workspace, examples):
        notes.append(note)
    if note := note_on_real_examples(planner.ledger, examples):
        notes.append(note)
    if note := note_on_withheld_work(planner.ledger.workspace):
        notes.append(note)
    return notes


def on_variants_given_up(results: Sequence[Result]) -> list[str]:
    names: dict[str, list[str]] = {}
    for result in results:
        reason = "too slow for" if result.outcome.timed_out else "without an answer on"
        name = f"{result.variant} ({result.solution.id}, part {result.part})"
        names.setdefault(reason, []).append(name)
    return [
        f"Not checked, as {reason} the real input: {some(list(dict.fromkeys(variants)))}.\n"
        "`aoc run --variants` runs a variant to its end."
        for reason, variants in names.items()
    ]


def on_missing_inputs(
    planner: Planner, ran_example: list[Solution], not_run: list[Solution]
) -> list[str]:
    lacking = ran_example + not_run
    if not lacking:
        return []
    notes = []
    if planner.single:
        notes.append("These answers are from the example: there is no real input yet.")
    elif ran_example:
        notes.append(f"No real input, so the example was run: {some_ids(ran_example)}.")
    if not_run:
        user = planner.choices.user
        lack = f"No input of {user}'s" if user else "No input and no example"
        notes.append(f"{lack}, so not run: {some_ids(not_run)}.")
    notes.append(planner.state(lacking[0]).how_to_get(planner.choices.part or 1))
    if lacking[0].entry.adopted and not planner.choices.user:
        notes.append(INPUT_ELSEWHERE)
    return notes


def on_part_without_input(
    planner: Planner, solution: Solution, results: list[Result]
) -> str | None:
    """Name the first part that is written and lacks its input, if that input could be had."""
    written: set[int] = set()
    for result in results:
        if result.solution.id == solution.id and result.outcome.module:
            written.update(result.outcome.module.variants)

    state = planner.state(solution)
    open_part = state.open_part() if state.site else None
    last_unlocked = open_part or PARTS[-1]
    for part in sorted(written):
        if part <= last_unlocked and state.input(part) is None:
            return str(state.no_input(part))
    return None


def on_pasted_examples(planner: Planner, results: list[Result]) -> str | None:
    paths = {
        shown(planner.state(result.solution).input_path(result.part))
        for result in results
        if result.part and ran_on_pasted_example(planner.ledger, result)
    }
    if not paths:
        return None
    holds = "holds" if len(paths) == 1 else "each hold"
    return (
        f"{some(sorted(paths))} {holds} an example's text, and not your input.\n"
        "Put the real input back, or move the file aside and run `aoc fetch`."
    )


def on_compiled_inputs(solutions: list[Solution]) -> str:
    return (
        "Not run on examples or on other users' inputs, as the program has your input compiled in: "
        f"{some_ids(solutions)}.\n"
        "`aoc check --real` checks its own answers. For the rest, have it read standard input."
    )


def on_missing_examples(planner: Planner, solutions: list[Solution]) -> str:
    if len(solutions) == 1:
        return no_examples(solutions[0], planner.choices)
    return f"No example to run: {some_ids(solutions)}."


def on_missing_answers(planner: Planner, solutions: list[Solution]) -> str:
    state = planner.state(solutions[0])
    ways = f"`{state.command('answer')} --correct X`"
    if state.site:
        ways = f"`{state.command('fetch')}` or {ways}"
    return f"No real input with a known answer: {some_ids(solutions)}.\n{ways} records one."


def on_unrun_tests(solutions: list[Solution]) -> str:
    ids = some_ids(solutions)
    return f"A test in the solution was not run: {ids}. Run it yourself, or make it an example."


def some_ids(solutions: list[Solution]) -> str:
    return some([solution.id for solution in solutions])
