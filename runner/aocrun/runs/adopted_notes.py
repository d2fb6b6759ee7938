"""Names the way out where an adopted solution has left a part without its answer."""

import re

from aocrun.adoption.unrunnable import REMEDIES
from aocrun.common.programs import Adopted, Command, Pick
from aocrun.core.model import Puzzle, Result, Solution
from aocrun.core.units import some
from aocrun.files.formats import toml_value
from aocrun.files.text import shown
from aocrun.files.unignoring import ignored_among

# The pieces of a planned call that are the worker's own, with what the owner reads instead.
PLAIN_SPELLINGS = (
    (r"\(__aoc_instance__ := (.*)\)(\.\w+)$", r"\1\2"),
    (r"\(lambda it: \(it(\.\w+\(\)), it\)\[1\]\)\((.*)\)", r"\2\1"),
    (r"__aoc_instance__", "self"),
    (r"__aoc__\.feed\.(?:as_)?", ""),
)
CONTRACTS_CALL = re.compile(r"part[123]\((text|parse\(text\))\)")


def notes_on_adopted(results: list[Result]) -> list[str]:
    """Return at most one note of each kind."""
    results = [result for result in results if result.solution.entry.adopted and result.part]
    notes = on_guessed_call(results) + on_uncalled_parts(results)
    part_note = on_lost_parts(results) or on_untaken_line(results)
    if part_note:
        notes.append(part_note)
    notes += on_possible_inputs(results)
    return list(dict.fromkeys(notes))


def on_possible_inputs(results: list[Result]) -> list[str]:
    """Say that git ignores the files which were named as maybe real inputs, as they may be none."""
    paths = set()
    for result in results:
        if name := result.outcome.observed.possible_input:
            paths.add(result.solution.entry.root / name)
    if not paths:
        return []
    ignored = ignored_among(results[0].solution.entry.root, sorted(paths))
    if not ignored:
        return []
    names = some([shown(path) for path in ignored])
    return [f"git ignores {names}. To share one that is no input, use `git add -f FILE`."]


def on_guessed_call(results: list[Result]) -> list[str]:
    """Say that a call which failed was not the owner's, and how to correct it."""
    for result in results:
        call = failed_guess(result)
        if call:
            solution = result.solution
            note = (
                f"{solution.id} does not call part {result.part} itself, so the call was aoc's own "
                f"guess: `{call}`. If that is the fault, give it a command, or put "
                f"{REMEDIES['argument']} under [puzzle.{solution.id}] in aoc.toml."
            )
            return [note]
    return []


def on_uncalled_parts(results: list[Result]) -> list[str]:
    """Name the answers that a script would not give under plain Python."""
    names = [
        f"{result.solution.id} part {result.part}" for result in results if is_left_to_aoc(result)
    ]
    if not names:
        return []
    parts = some(list(dict.fromkeys(names)))
    return [f"Called by aoc, since the file itself does not call it on the input: {parts}."]


def is_left_to_aoc(result: Result) -> bool:
    """Return whether aoc's own call gave the answer, in a file that runs by itself."""
    answer = result.outcome.answer
    if not answer or not result.outcome.observed.guessed_call or result.variant or result.failed:
        return False
    if any("so aoc did" in warning for warning in answer.warnings):  # which says it already
        return False
    program = result.solution.program
    assert isinstance(program, Adopted)
    return program.file_for(result.part or 0)["calling"]["runs_as_main"]


def failed_guess(result: Result) -> str | None:
    """Return the call that aoc made of the result's part, if that part has failed."""
    if not result.failed or not result.outcome.observed.guessed_call:
        return None
    call = spelled_call(result)
    # A new day's stub is called so, and its wrong or slow answers are the solver's daily work.
    if CONTRACTS_CALL.fullmatch(call) and result.status != "error":
        return None
    return call


def puzzle_for_init(results: list[Result], *, even_if_silent: bool) -> Puzzle | None:
    """Return the first puzzle whose owner should tell `aoc init` how it is run.

    That is one where a guessed call has failed, or a command has left a part unsolved. With
    `even_if_silent`, it is also one that gave no answer at all.
    """
    for result in results:
        if result.part and (failed_guess(result) or is_left_by_command(result)):
            return result.solution.puzzle
    if not even_if_silent:
        return None
    real = [result for result in results if result.input.kind == "real"]
    started = {
        result.solution.id for result in real if result.outcome.answer or result.status == "timeout"
    }
    silent = [result.solution.puzzle for result in real if result.solution.id not in started]
    return silent[0] if silent else None


def is_left_by_command(result: Result) -> bool:
    """Say whether a command has left this part unsolved, which may have a line of its own."""
    program = result.solution.program
    if not isinstance(program, Command) or program.runs_parts_apart():
        return False
    return result.input.kind == "real" and not result.variant and may_be_untaken(result)


def spelled_call(result: Result) -> str:
    """Return the call that aoc made of the result's part, as its owner would write it."""
    function, arguments = result.outcome.observed.guessed_call
    return f"{spelled_plainly(function)}({spelled_plainly(arguments)})"


def spelled_plainly(expression: str) -> str:
    for pattern, plain in PLAIN_SPELLINGS:
        expression = re.sub(pattern, plain, expression)
    return expression


def function_for(solution: Solution, part: int) -> str | None:
    """Return the name of the part's function in a file that calls its parts itself."""
    if not isinstance(solution.program, Adopted):
        return None
    calling = solution.program.file_for(part)["calling"]
    names = [name for name, number in calling["functions"].items() if number == part]
    return names[0] if names and calling["runs_as_main"] else None


def on_lost_parts(results: list[Result]) -> str | None:
    """Say how to accept that a part with a known answer is no longer in its file."""
    lost = [result for result in results if result.status == "unsolved" and result.failed]
    lost = [result for result in lost if result.input.kind == "real" and not result.variant]
    if not lost:
        return None
    solution = lost[0].solution
    lost_parts = {result.part for result in lost if result.solution.id == solution.id}
    line = setting_without(solution, lost_parts)
    note = (
        f"If {solution.id} no longer holds part {lost[0].part}, put `{line}` under "
        f"[puzzle.{solution.id}] in aoc.toml."
    )
    if function := function_for(solution, lost[0].part or 0):
        note = (
            f"{solution.id} has a function for part {lost[0].part}, but gave no answer by it. "
            f"Have it call `{function}`, and print what that returns.\n{note}"
        )
    others = dict.fromkeys(result.solution.id for result in lost)
    del others[solution.id]
    if others:
        note += f" These lack a part too: {some(list(others))}."
    return note


def setting_without(solution: Solution, lost_parts: set[int | None]) -> str:
    """Return the line of aoc.toml that leaves these parts out, and reads the others as now."""
    picks: list[Pick] = []
    for part in solution.puzzle.parts:
        is_absent = part in lost_parts or part in solution.absent_parts
        picks.append(0 if is_absent else present_pick(solution, part))
    return f"printed = {toml_value(picks)}" if any(picks) else "skip = true"


def present_pick(solution: Solution, part: int) -> Pick:
    """Return the item of `printed` with which the part is read as it is now."""
    program = solution.program
    if not isinstance(program, (Adopted, Command)) or not program.picks:
        return True
    return dict(enumerate(program.picks, 1)).get(part, 0)


def on_untaken_line(results: list[Result]) -> str | None:
    """Offer --pick where a part is unsolved, and the other's answer was read from the prints."""
    real = [result for result in results if result.input.kind == "real"]
    unsolved = {result.solution.id: result for result in real if may_be_untaken(result)}
    for result in real:
        answer = result.outcome.answer
        if result.solution.id not in unsolved or answer is None or not answer.printed:
            continue
        other = unsolved[result.solution.id]
        if not answer.warnings:  # a doubt names --pick itself
            return (
                f"If part {other.part}'s answer is among what it printed, "
                f"`aoc run {result.solution.puzzle.words} --pick` asks which line holds it."
            )
    return None


def may_be_untaken(result: Result) -> bool:
    """Return whether the part is unsolved, although its file may hold it."""
    if result.status != "unsolved" or result.part in result.solution.absent_parts:
        return False
    program = result.solution.program
    if isinstance(program, Adopted):
        return any(result.part in outline["parts"] for outline in program.files)
    return True
