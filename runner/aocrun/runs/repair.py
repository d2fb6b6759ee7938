"""What becomes of an unconfirmed example: it gets the page's parameters, and a star rules on it.

What the solution returns never chooses the example, since a wrong solution passes some block of
the page, with some number, too often. So there is one more try at most, and its result stands.
"""

import ast
import contextlib
from pathlib import Path
from typing import Any

from aocrun.core.analogues import analogue
from aocrun.core.errors import AocError
from aocrun.core.likeness import alike
from aocrun.core.model import Example, Input, Limits, Result
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine, Task
from aocrun.files.formats import toml_lines
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.caches import candidates_seen
from aocrun.workspace.discovery import source_of, tree_of
from aocrun.workspace.examples import read_examples


def repaired(
    engine: Engine, state: PuzzleState, results: list[Result], limits: Limits
) -> list[Result]:
    """Return the results, with each unconfirmed failure run again with the page's parameters."""
    results = list(results)
    engine.drive([repairing(state, results, limits)])
    return results


def repairing(state: PuzzleState, results: list[Result], limits: Limits) -> Task:
    """Do the same as a task, which changes the list in place."""
    for place, failure in enumerate(results):
        example = second_try(state, failure, results[:place])
        if example is None or failure.part is None:
            continue
        given = Input("example", example.text, example)
        expected = example.answers[failure.part]
        known = {failure.part: str(failure.expected)}
        case = Case(given, failure.part, limits, expected, params=example.params, known=known)
        job = case.job(failure.solution, failure.variant)
        outcome = yield job
        result = case.judge(job, outcome)._replace(input=failure.input, repaired=example)
        results[place] = result._replace(warnings=(told_with(example, result),))


def second_try(state: PuzzleState, failure: Result, before: list[Result]) -> Example | None:
    """Return the failed example with the page's parameters, if those add anything."""
    written = failure.input.example
    part = failure.part
    # Nothing is expected of a run with `--param`, whose values are the user's own choice.
    if not (failure.in_doubt and written and part) or failure.expected is None:
        return None
    if failure.variant:  # it gets what the part itself got
        mains = (main for main in before if (main.input, main.part) == (failure.input, part))
        example = next((main.repaired for main in mains), None)
        can_run = example and failure.solution.can_run(failure.variant, example.params)
        return example if can_run else None
    params = page_params(state, written, part, failure.expected)
    return written._replace(params={**written.params, **params}) if params else None


def page_params(state: PuzzleState, example: Example, part: int, answer: str) -> dict[str, Any]:
    """Return a value for each keyword that the example leaves open and should not.

    The part's own text comes first, then an earlier part's example with the same input, and then
    the earlier parts' text.
    """
    page = candidates_seen(state.workspace, state.puzzle)
    prose = page[part].prose if part in page else ""
    own_prose = prose.removeprefix(page[part - 1].prose) if part - 1 in page else prose
    inherited = earlier_params(state, example, part)
    params = {}
    for name, default in keywords_of(state.entry.path, part).items():
        value = None if default is None else analogue(default, own_prose, answer)
        if value is None:
            value = inherited.get(name)
        if value is None and default is not None:
            value = analogue(default, prose, answer)
        if value not in (None, default) and name not in example.params:
            params[name] = value
    return params


def earlier_params(state: PuzzleState, example: Example, part: int) -> dict[str, Any]:
    params: dict[str, Any] = {}
    with contextlib.suppress(AocError):  # the file was broken since; its next run says how
        for other in read_examples(state.entry):
            if other.text == example.text and part - 1 in other.answers:
                params = {**other.params, **params}
    return params


def keywords_of(path: Path, part: int) -> dict[str, int | None]:
    """Return the keywords of `parse` and the part, each with its default if that is an integer."""
    tree = tree_of(source_of(path))
    keywords: dict[str, int | None] = {}
    for node in tree.body if tree else ():
        if isinstance(node, ast.FunctionDef) and node.name in ("parse", f"part{part}"):
            signature = node.args
            positional = [*signature.posonlyargs, *signature.args][1:]  # the first is the data
            defaults = [
                *zip(reversed(positional), reversed(signature.defaults), strict=False),
                *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
            ]
            for argument, default in sorted(defaults, key=lambda pair: pair[0].arg):
                keywords[argument.arg] = integer_in(default)
    return keywords


def integer_in(node: ast.expr | None) -> int | None:
    try:
        return int(ast.unparse(node)) if node else None
    except ValueError:
        return None


def told_with(example: Example, result: Result) -> str:
    params = ", ".join(toml_lines(example.params))
    if result.status == "correct":
        return f"It passes with {params}."
    answer = result.outcome.answer
    if answer is None or "\n" in answer.text:
        return f"With the page's `{params}` it fails too."
    return f"With the page's `{params}` it gives {answer.text[:60]}."


def like_the_input(blocks: list[str], state: PuzzleState, part: int) -> list[str]:
    with contextlib.suppress(AocError):  # running it says what is wrong with the input
        return alike(blocks, state.input(part) or "")
    return blocks


def size_of(text: str) -> str:
    lines = text.split("\n")
    return f"{count(len(lines), 'line')}, starting {lines[0][:30]!r}"
