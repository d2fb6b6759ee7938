"""What becomes of an unconfirmed example: the solution repairs it, and a star or the user rules.

A repair changes the input or a parameter, never the answer, since nearly any solution gives some
value that is on the page. For the same reason, a parameter is sought only by analogy.
"""

import ast
import contextlib
import re
import time
from itertools import product
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.likeness import alike, analogues
from aocrun.core.model import Example, Input, Limits, Result
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine, Task
from aocrun.files.formats import toml_lines
from aocrun.files.text import shown
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.caches import cached_page, candidates_seen
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.example_edits import revise

SECONDS = 4.0  # for all of a puzzle's examples
MOST_TRIES = 12  # of blocks, and of parameters
KEYWORD = re.compile(r"(\w+)(?:: [^=,]+)?=(-?[0-9]{1,18})(?=,|$)")  # as in `steps: int=64`


def repaired(engine: Engine, state: PuzzleState, results: list[Result]) -> list[Result]:
    """The same results, except that those which a repair makes pass are `correct`."""
    engine.drive([repairing(engine, state, results := list(results))])
    return results


def repairing(engine: Engine, state: PuzzleState, results: list[Result]) -> Task:
    """The same as a task, which changes the list in place."""
    deadline = time.monotonic() + SECONDS
    echo, engine.echo = engine.echo, False
    try:
        for place, failure in enumerate(results):
            for example in alternatives(state, failure, results[:place]):
                seconds = (deadline - time.monotonic()) / 2  # one that hangs leaves time for more
                if seconds < SECONDS / 40:
                    return
                limits = Limits(seconds).over(state.workspace.settings.limits)
                given, part = Input("example", example.text, example), failure.part or 0
                case = Case(given, part, limits, example.answers[part], params=example.params)
                job = case.job(failure.solution, failure.variant)
                result = case.judge(job, (yield job._replace(known={part: str(failure.expected)})))
                if result.status == "correct":
                    result = result._replace(input=failure.input, repaired=example)
                    results[place] = result._replace(warnings=(how(example, failure.input),))
                    break
    finally:
        engine.echo = echo


def alternatives(state: PuzzleState, failure: Result, before: list[Result]) -> list[Example]:
    """What to try, the likeliest first."""
    written, part = failure.input.example, failure.part
    if not (failure.in_doubt and written and part) or failure.expected in ("0", "1"):
        return []  # a wrong solution gives those two too easily
    if failure.variant:  # it must pass what the part itself has passed
        mains = [each for each in before if (each.input, each.part) == (failure.input, part)]
        return [main.repaired for main in mains[:1] if main.repaired]
    page = candidates_seen(state.workspace, state.puzzle)
    with contextlib.suppress(AocError):  # `aoc read` tells of a damaged page
        if state.site and not page and (cached := cached_page(state.workspace, state.puzzle)):
            page = dict(state.site.statement(cached.page).candidates)
    blocks, _, prose = page.get(part, ([], [], ""))
    others = blocks if written.text in blocks and not written.file else []  # else it is the user's
    texts = list(dict.fromkeys([written.text, *like_the_input(others, state, part)]))
    settings = settings_for(failure, written, prose)[:MOST_TRIES]
    tries = [*product(settings[:1], texts[1:MOST_TRIES]), *product(settings[1:], texts[:2])]
    if failure.status == "timeout":  # other blocks would hang too, with the real parameters
        tries.sort(key=lambda each: not each[0])
    return [written._replace(text=text, params={**written.params, **more}) for more, text in tries]


def like_the_input(blocks: list[str], state: PuzzleState, part: int) -> list[str]:
    with contextlib.suppress(AocError):  # running it says what is wrong with the input
        return alike(blocks, state.input(part) or "")
    return blocks


def settings_for(failure: Result, written: Example, prose: str) -> list[dict[str, Any]]:
    """Values for the keywords whose defaults are whole numbers: none, then one, then several."""
    tree = tree_of(source_of(failure.solution.path))
    options = {
        name: [None, *analogues(int(default), prose, str(failure.expected))[:4]]
        for node in (tree.body if tree else ())
        if isinstance(node, ast.FunctionDef) and node.name in ("parse", f"part{failure.part}")
        for name, default in KEYWORD.findall(ast.unparse(node.args))[:3]
        if name not in written.params
    }
    settings = (zip(options, values, strict=True) for values in product(*options.values()))
    return sorted(({k: v for k, v in each if v is not None} for each in settings), key=len)


def how(repair: Example, written: Input) -> str:
    block = f" on another block of the page ({size_of(repair.text)})"
    params = f" with {', '.join(toml_lines(repair.params))}" if repair.params else ""
    return f"It passes{'' if repair.text == written.text else block}{params}."


def size_of(text: str) -> str:
    lines = text.split("\n")
    return f"{count(len(lines), 'line')}, starting {lines[0][:30]!r}"


def settle(state: PuzzleState, results: list[Result], part: int) -> str | None:
    """After a part's star, confirm the examples that it passed. Returns what to tell the user."""
    try:
        confirmed = sum(
            revise(state.workspace, state.entry, part, written, each.repaired or written)
            for each in results
            if (each.part, each.variant, each.status) == (part, None, "correct")
            if (written := each.input.example) and written.guessed
        )
    except AocError as error:  # the star is safe by now
        return str(error)
    told = f"The star confirms {count(confirmed, 'example')} in {shown(state.entry.examples_path)}."
    return told if confirmed else None


def drop(state: PuzzleState, example: Example, part: int) -> None:
    if not revise(state.workspace, state.entry, part, example, None):
        raise AocError(f"{shown(state.entry.examples_path)} has changed, so nothing was dropped.")
