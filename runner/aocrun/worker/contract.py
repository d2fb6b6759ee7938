"""Reads a loaded module by the solution contract: parts, variants, parameters, generator."""

from __future__ import annotations

from typing import Any, Callable

from aocrun.worker.failure import ContractError
from aocrun.worker.loader import without_users_folders
from aocrun.worker.protocol import Offered

Function = Callable[..., Any]
PARTS = (1, 2)


class Staged:
    """What an adopted part returns, so that only the file's own code is timed."""

    def __init__(self, call: Function, read_answer: Function) -> None:
        self.call, self.read_answer = call, read_answer


def defines(module: object, part: int) -> bool:
    return callable(getattr(module, f"part{part}", None))


def offer(module: object) -> Offered:
    if not defines(module, 1):
        raise ContractError(
            "It has no function named part1. Define `def part1(data): ...`, "
            "or start the file's name with _ if it is a helper."
        )
    return {
        "variants": [
            (part, list(variants(module, part))) for part in PARTS if defines(module, part)
        ],
        "generates": callable(getattr(module, "generate", None)),
    }


def variants(module: object, part: int) -> dict[str, Function]:
    table = getattr(module, "VARIANTS", {})
    if not isinstance(table, dict) or not all(
        key in ("part1", "part2")
        and isinstance(functions, (list, tuple))
        and all(map(callable, functions))
        for key, functions in table.items()
    ):
        raise ContractError(
            'VARIANTS must map "part1" or "part2" to a list of functions, '
            'as in VARIANTS = {"part1": [brute_force]}.'
        )
    named: dict[str, Function] = {}
    for place, function in enumerate(table.get(f"part{part}", ()), 1):
        name = getattr(getattr(function, "func", function), "__name__", "variant")
        named[f"{name}#{place}" if name in named else name] = function
    return named


def part_function(module: object, part: int, variant: str | None) -> Function:
    if variant is None:
        function: Function = getattr(module, f"part{part}")
        return function
    if variant not in variants(module, part):
        raise ContractError(f"VARIANTS no longer lists {variant} for part {part}. Run it again.")
    return variants(module, part)[variant]


def share_params(
    module: object, part: Function, params: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Split `params` between `parse` and the part, by which of them takes each."""
    if not params:
        return {}, {}
    functions = [getattr(module, name, None) for name in ("parse", "part1", "part2")]
    functions += [variant for number in PARTS for variant in variants(module, number).values()]
    taken = {name for function in functions for name in taken_by(function, params)}
    for name in params:
        if name not in taken:
            raise ContractError(
                f"No function takes the parameter {name!r}. Add it to parse or a part, "
                f"as in `def part1(data, *, {name}=...)`, or correct its name."
            )
    return taken_by(functions[0], params), taken_by(part, params)


def taken_by(function: object, params: dict[str, Any]) -> dict[str, Any]:
    with without_users_folders():
        import inspect

    try:
        parameters = list(inspect.signature(function).parameters.values())[1:]  # type: ignore[arg-type]
    except (TypeError, ValueError):  # no function, or one written in C
        return {}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return params
    return {each.name: params[each.name] for each in parameters if each.name in params}


def generate(module: Any, draws: list[tuple[str, int]]) -> list[str]:
    with without_users_folders():
        import random

    texts = [module.generate(random.Random(seed), size) for seed, size in draws]
    for text in texts:
        if not isinstance(text, str):
            raise ContractError(
                f"generate returned {type(text).__name__}. It must return an input's text."
            )
    return texts
