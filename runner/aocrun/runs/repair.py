"""Gives an unconfirmed example that fails one more try, with the parameters of its page.

What the solution returns never chooses the example, since a wrong solution passes some block of
the page, with some number, too often. So there is one more try at most, and its result stands.
"""

import ast
import contextlib
from pathlib import Path
from typing import Any

from aocrun.core.analogues import analogue
from aocrun.core.errors import AocError
from aocrun.core.model import Example, Input, Limits, Result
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
    """Run each unconfirmed failure again, and put its new result in its place in the list."""
    for place, failure in enumerate(results):
        example = second_try(state, failure, before=results[:place])
        if example is None or failure.part is None:
            continue
        case = Case(
            input=Input("example", example.text, example),
            part=failure.part,
            limits=limits,
            expected=example.answers[failure.part],
            params=example.params,
            known={failure.part: str(failure.expected)},
        )
        job = case.job(failure.solution, failure.variant)
        outcome = yield job
        result = case.judge(job, outcome)
        warning = told_with(example, result)
        results[place] = result._replace(input=failure.input, repaired=example, warnings=(warning,))


def second_try(state: PuzzleState, failure: Result, before: list[Result]) -> Example | None:
    """Return the failed example with the page's parameters, if those add anything."""
    written = failure.input.example
    if not failure.in_doubt or written is None or failure.part is None:
        return None
    # Nothing is expected of a run with `--param`, whose values are the user's own choice.
    if failure.expected is None:
        return None
    if failure.variant:
        return second_try_of_its_part(failure, before)
    params = page_params(state, written, failure.part, failure.expected)
    if not params:
        return None
    return written._replace(params={**written.params, **params})


def second_try_of_its_part(variant: Result, before: list[Result]) -> Example | None:
    """Return the example as the part itself was given it, if the variant can take that."""
    for main in before:
        if main.input == variant.input and main.part == variant.part:
            example = main.repaired
            if example and variant.solution.can_run(variant.variant, example.params):
                return example
            return None
    return None


def page_params(state: PuzzleState, example: Example, part: int, answer: str) -> dict[str, Any]:
    """Return a value for each keyword that the example leaves open and should not.

    The part's own text comes first, then an earlier part's example with the same input, and then
    the earlier parts' text.
    """
    page = candidates_seen(state.workspace, state.puzzle)
    prose = page[part].prose if part in page else ""
    earlier_prose = page[part - 1].prose if part - 1 in page else ""
    own_prose = prose.removeprefix(earlier_prose)
    inherited = earlier_params(state, example, part)

    params = {}
    for name, default in keywords_of(state.entry.path, part).items():
        if name in example.params:
            continue
        value = None
        if default is not None:
            value = analogue(default, own_prose, answer)
        if value is None:
            value = inherited.get(name)
        if value is None and default is not None:
            value = analogue(default, prose, answer)
        if value not in (None, default):
            params[name] = value
    return params


def earlier_params(state: PuzzleState, example: Example, part: int) -> dict[str, Any]:
    """Return the parameters that the part before has on the same input."""
    params: dict[str, Any] = {}
    with contextlib.suppress(AocError):  # the file was broken since; its next run says how
        for other in read_examples(state.entry):
            if other.text == example.text and part - 1 in other.answers:
                params = {**other.params, **params}
    return params


def keywords_of(path: Path, part: int) -> dict[str, int | None]:
    """Return the keywords of `parse` and the part, each with its default if that is an integer."""
    tree = tree_of(source_of(path))
    if tree is None:
        return {}
    keywords: dict[str, int | None] = {}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in ("parse", f"part{part}"):
            defaults = defaults_of(node.args)
            for name in sorted(defaults):
                keywords[name] = integer_in(defaults[name])
    return keywords


def defaults_of(signature: ast.arguments) -> dict[str, ast.expr | None]:
    """Return the default of each argument that has one, and None for a bare keyword."""
    positional = [*signature.posonlyargs, *signature.args][1:]  # the first is the data
    pairs = [
        *zip(reversed(positional), reversed(signature.defaults), strict=False),
        *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
    ]
    return {argument.arg: default for argument, default in pairs}


def integer_in(node: ast.expr | None) -> int | None:
    try:
        return int(ast.unparse(node)) if node else None
    except ValueError:
        return None


def told_with(example: Example, result: Result) -> str:
    """Tell the user how the second try went."""
    params = ", ".join(toml_lines(example.params))
    if result.status == "correct":
        return f"It passes with {params}."
    answer = result.outcome.answer
    if answer is None or "\n" in answer.text:
        return f"With the page's `{params}` it fails too."
    return f"With the page's `{params}` it gives {answer.text[:60]}."
