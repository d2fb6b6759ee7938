"""The solution contract: the parts, variants, parameters and generator that a module defines,
and the text that is shown, compared and sent for what a part returns.

Libraries' types are known by their marks, since none of them need be installed.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, Callable

from aocrun.common.paths import is_editable
from aocrun.common.protocol import PARTS, Defined
from aocrun.worker.solution.failure import ContractError
from aocrun.worker.solution.loader import is_users
from aocrun.worker.solution.own_imports import without_users_folders

if TYPE_CHECKING:
    from inspect import Signature

Function = Callable[..., Any]
PART_NAMES = [f"part{part}" for part in PARTS]
TAKES_ANY_NUMBER = 0x04  # the flag of a function with *args


def offer(module: object, root: str) -> Defined:
    if not defines(module, 1):
        raise ContractError(
            "It has no function named part1. Define `def part1(data): ...`, "
            "or start the file's name with _ if it is a helper."
        )
    named = [(part, list(variants(module, part))) for part in PARTS if defines(module, part)]
    return {"variants": named, "generates": own_function(module, "generate", root) is not None}


def defines(module: object, part: int) -> bool:
    return callable(getattr(module, f"part{part}", None))


def own_function(module: object, name: str, root: str) -> Function | None:
    """Find the solution's `parse` or `generate`, passing over a library's function of that name.

    After `from parse import parse` the name is a coincidence, while `parse = json.loads` is meant.
    """
    function: Function | None = getattr(module, name, None)
    if not callable(function):
        return None
    home = sys.modules.get(getattr(function, "__module__", None) or "")
    if home is module or getattr(home, name, None) is not function or is_users(home, root):
        return function
    path = getattr(home, "__file__", None)
    return function if path and is_editable(path) else None


def takes_data(function: Any) -> bool:
    """Whether it has a positional parameter."""
    if isinstance(function, FunctionType):  # the usual case does without importing inspect
        code = function.__code__
        if code.co_argcount or not code.co_flags & TAKES_ANY_NUMBER:
            return code.co_argcount > 0
    if hasattr(function, "__wrapped__"):
        return takes_data(function.__wrapped__)
    try:
        parameters = signature(function).parameters.values()
    except (TypeError, ValueError):  # written in C
        return True
    return any(each.kind <= each.VAR_POSITIONAL for each in parameters)


def signature(function: Function) -> Signature:
    """As inspect's, without evaluating annotations, whose names may not exist at run time."""
    with without_users_folders():
        import inspect

        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def variants(module: object, part: int) -> dict[str, Function]:
    table = getattr(module, "VARIANTS", {})
    if not isinstance(table, dict) or not all(
        key in PART_NAMES and isinstance(functions, (list, tuple)) and all(map(callable, functions))
        for key, functions in table.items()
    ):
        raise ContractError(
            'VARIANTS must map "part1", "part2" or "part3" to a list of functions, '
            'as in VARIANTS = {"part1": [brute_force]}.'
        )
    named: dict[str, Function] = {}
    for place, function in enumerate(table.get(f"part{part}", ()), 1):
        name = getattr(getattr(function, "func", function), "__name__", "variant")
        named[f"{name}#{place}" if name in named else name] = function
    return named


def part_function(module: object, part: int, variant: str | None = None) -> Function:
    if variant is None:
        function: Function = getattr(module, f"part{part}")
        return function
    if variant not in variants(module, part):
        raise ContractError(f"VARIANTS no longer lists {variant} for part {part}. Run it again.")
    return variants(module, part)[variant]


def check_params(module: object, params: dict[str, Any], root: str) -> None:
    if not params:
        return
    functions = [own_function(module, "parse", root)]
    for part in PARTS:
        if defines(module, part):
            functions += [part_function(module, part), *variants(module, part).values()]
    taken = {name for function in functions for name in taken_by(function, params)}
    for name in params:
        if name not in taken and not is_read_as_extra(name, root):
            raise ContractError(
                f"No function takes the parameter {name!r}. Add it to parse or a part, "
                f"as in `def part1(data, *, {name}=...)`, or correct its name."
            )


def taken_by(function: Any, params: dict[str, Any]) -> dict[str, Any]:
    if not params:
        return {}
    try:
        parameters = list(signature(function).parameters.values())
    except (TypeError, ValueError):  # no function, or one written in C
        return {}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return params
    named = parameters[1:] if takes_data(function) else parameters
    return {each.name: params[each.name] for each in named if each.name in params}


def is_read_as_extra(name: str, root: str) -> bool:
    """Judged by the code's words, since `aocd.extra` may be read in another part or process."""
    with without_users_folders():
        import re

    code = ""
    for module in list(sys.modules.values()):
        if is_users(module, root):
            with open(str(module.__file__), encoding="utf-8", errors="replace") as file:
                code += file.read()
    words = set(re.findall(r"\w+", code))
    return name in words and ({"aocd", "extra"} <= words or "AOCD_EXTRA" in words)


def generate(module: Any, draws: Sequence[tuple[str, int]]) -> list[str]:
    with without_users_folders():
        import random

    texts = [module.generate(random.Random(seed), size) for seed, size in draws]
    for text in texts:
        if not isinstance(text, str):
            raise ContractError(
                f"generate returned {type(text).__name__}. It must return an input's text."
            )
    return texts
