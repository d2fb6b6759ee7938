"""What becomes of an unconfirmed example: the solution repairs it, and a star or the user rules.

A repair changes the input or a parameter, never the answer: nearly any solution gives some value
that is on the page. For that reason too, it tries only the blocks that look like the real input,
and only the numbers that the page uses as it uses the parameter's default.
"""

import ast
import contextlib
import time
from collections.abc import Generator, Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.likeness import analogues, looks_like
from aocrun.core.model import PARTS, Candidates, Example, Job, Limits, Outcome, Result
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine, Task
from aocrun.files.formats import toml_lines
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.caches import candidates_for, note_dropped
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.example_edits import confirm_examples, drop_answer

SECONDS = 4.0  # for all of a puzzle's examples
MOST_TRIES = 40
MOST_VALUES = 4  # for one parameter

# What passed last, by solution, written input and part. After a save it is tried first.
WORKED: dict[tuple[Path, str, int], Example] = {}


def repaired(engine: Engine, state: PuzzleState, results: list[Result]) -> list[Result]:
    """The same results, but that those which a repair makes pass are `correct`."""
    results = list(results)
    if any(each.in_doubt for each in results):
        engine.drive([repairing(engine, state, results)])
    return results


def repairing(engine: Engine, state: PuzzleState, results: list[Result]) -> Task:
    """As a task, which changes the list in place."""
    deadline = time.monotonic() + SECONDS
    echo, engine.echo = engine.echo, False
    try:
        found: list[Example] = []  # for the part itself, whose variants follow it
        for place, result in enumerate(results):
            if result.in_doubt:
                tries = found if result.variant else alternatives(state, result)
                results[place] = yield from first_to_pass(state, result, tries, deadline)
            if result.variant is None:
                found = list(filter(None, [results[place].repaired]))
    finally:
        engine.echo = echo


def first_to_pass(
    state: PuzzleState, failure: Result, tries: list[Example], deadline: float
) -> Generator[Job, Outcome, Result]:
    written, part = failure.input.example, failure.part
    assert written and part
    key = failure.solution.path, written.text, part
    for example in sorted(tries, key=lambda each: each != WORKED.get(key)):
        seconds = (deadline - time.monotonic()) / 2  # so a try that hangs leaves time for others
        if seconds < SECONDS / 40:
            break
        given = failure.input._replace(text=example.text, example=example)
        limits = Limits(seconds, state.workspace.settings.limits.memory)
        known = {each: as_text(example.answers.get(each, "")) for each in PARTS}
        case = Case(given, part, limits, example.answers[part], params=example.params, known=known)
        job = case.job(failure.solution, failure.variant)
        outcome = yield job
        while outcome.is_early:
            outcome = yield job
        if (result := case.judge(job, outcome)).status == "correct":
            WORKED[key] = example
            how = f"It passes {difference(written, example)}."
            return result._replace(input=failure.input, repaired=example, warnings=(how,))
    return failure


def alternatives(state: PuzzleState, failure: Result) -> list[Example]:
    """The likeliest first."""
    written, part = failure.input.example, failure.part
    assert written and part
    page, real = Candidates([], []), None
    with contextlib.suppress(AocError):  # whatever needs a damaged file says so
        page = candidates_for(state.workspace, state.puzzle, part)
        real = state.input(part)
    texts = [written.text]
    if written.text in page.inputs and not written.file:  # else it is the user's own
        others = (text for text in page.inputs if text != written.text)
        texts += [text for text in others if not real or looks_like(text, real)]
    settings = islice(settings_for(failure.solution.path, part, page.prose), MOST_TRIES)
    tries = [
        written._replace(text=text, params={**setting, **written.params})
        for setting in settings
        for text in texts
    ]
    return [each for each in tries if each != written][:MOST_TRIES]


def settings_for(path: Path, part: int, prose: str) -> Iterator[dict[str, Any]]:
    """No parameter, then one by analogy, then several."""
    options = [
        [{}, *({name: value} for value in analogues(default, prose)[:MOST_VALUES])]
        for name, default in list(defaults_of(path, part).items())[:4]
    ]
    settings = ({k: v for one in each for k, v in one.items()} for each in product(*options))
    return iter(sorted(settings, key=len))


def defaults_of(path: Path, part: int) -> dict[str, int]:
    """The keywords of `parse` and the part whose defaults are whole numbers."""
    tree = tree_of(source_of(path))
    constants: dict[str, ast.expr] = {}
    defaults: dict[str, int] = {}
    for node in tree.body if tree else ():
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value
            ):
                constants[name] = value
            case ast.FunctionDef(name, args) if name in ("parse", f"part{part}"):
                pairs = [
                    *zip(args.args[::-1], args.defaults[::-1], strict=False),
                    *zip(args.kwonlyargs, args.kw_defaults, strict=True),
                ]
                for keyword, default in pairs:
                    default = constants.get(getattr(default, "id", ""), default)
                    if isinstance(default, ast.Constant) and type(default.value) is int:
                        defaults[keyword.arg] = default.value
    return defaults


def difference(written: Example, repair: Example) -> str:
    block = [f"on another block of the page ({size_of(repair.text)})"]
    added = {name: value for name, value in repair.params.items() if name not in written.params}
    params = [f"with {', '.join(toml_lines(added))}"] if added else []
    return " ".join(params if repair.text == written.text else block + params)


def size_of(text: str) -> str:
    lines = text.split("\n")
    return f"{count(len(lines), 'line')}, starting {lines[0][:30]!r}"


def settle(state: PuzzleState, results: list[Result], part: int) -> str | None:
    """After a part's star, confirm the examples that it passed. Returns what to tell the user."""
    passed = [
        (written, each.repaired or written)
        for each in results
        if each.part == part and each.variant is None and each.status == "correct"
        if (written := each.input.example) and written.guessed
    ]
    try:
        confirmed = passed and confirm_examples(state.workspace, state.entry, passed, part)
    except AocError as error:  # the star is safe by now
        return str(error)
    if not confirmed:
        return None
    path = shown(state.entry.examples_path)
    return f"The star confirms {count(confirmed, 'example')} of part {part} in {path}."


def drop(state: PuzzleState, example: Example, part: int) -> None:
    """Take an example's answer to one part out of the file, until `aoc examples` is run."""
    if not drop_answer(state.workspace, state.entry, example, part):
        raise AocError(f"{shown(state.entry.examples_path)} has changed, so nothing was dropped.")
    note_dropped(state.workspace, state.puzzle, part)
