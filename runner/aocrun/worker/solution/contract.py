"""Reads what a solution's module defines: its parts, variants, parameters and generator."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Callable

from aocrun.common.paths import is_editable, users_path
from aocrun.common.protocol import PARTS, Action, Defined
from aocrun.common.utf16 import compilable
from aocrun.worker.solution.failure import ContractError
from aocrun.worker.solution.own_imports import without_users_folders
from aocrun.worker.solution.slips import on_missing_arguments

if TYPE_CHECKING:
    from inspect import Signature

Function = Callable[..., Any]
PART_NAMES = [f"part{part}" for part in PARTS]
CO_VARARGS = 0x04  # the flag of a function with *args
CO_VARKEYWORDS = 0x08  # and of one with **kwargs
STUB_BYTES = 8  # of code; a stub has no more in any Python, and a single call has

# What people call a part, in small letters and with no underscores, as in `solve_part_2`.
PART_WORDS = ("part", "solve", "solvepart", "solution", "star", "p")
OTHER_NAMES = {
    **{word + end: 1 for word in PART_WORDS for end in ("1", "01", "one", "a")},
    **{word + end: 2 for word in PART_WORDS for end in ("2", "02", "two", "b")},
    "part3": 3,
    "partthree": 3,
    "solvepart3": 3,
}
# And what they call `parse`. A name such as `read_input` mostly takes a path, and not the text.
OTHER_NAMES_OF_PARSE = ("parse_input", "parse_data", "parse_text", "parseInput", "Parse")


def offer(module: object, root: str, action: Action) -> Defined:
    """Return the module's parts with their variants' names, and whether it generates inputs."""
    if not defines(module, 1):
        if misnamed := misnamed_parts(module):
            raise ContractError(" ".join(misnamed))
        raise ContractError(
            "It has no function named part1. Define `def part1(data): ...`, "
            "or start the file's name with _ if it is a helper."
        )
    parts = [part for part in PARTS if defines(module, part)]
    return {
        "variants": [(part, variant_names(module, part, action)) for part in parts],
        "generates": own_function(module, "generate", root) is not None,
    }


def defines(module: object, part: int) -> bool:
    """Tell whether the module has a function for this part."""
    return callable(getattr(module, f"part{part}", None))


def misnamed_parts(module: object) -> list[str]:
    """Return a sentence for each missing part that the module has under another name."""
    missing = [part for part in PARTS if not defines(module, part)]
    sentences = []
    for name, function in list(vars(module).items()):
        part = OTHER_NAMES.get(name.lower().replace("_", ""))
        if part in missing and callable(function) and not is_helper(module, name):
            sentences.append(f"`{name}` is never called: rename it `part{part}`.")
            missing.remove(part)
    return sentences


def misnamed_parse(module: object) -> list[str]:
    """Return a sentence if the module has `parse` under another name, which nothing calls."""
    if hasattr(module, "parse") or not takes_data(part_function(module, 1)):
        return []
    for name in OTHER_NAMES_OF_PARSE:
        if not callable(vars(module).get(name)) or is_helper(module, name):
            continue
        if name not in names_used_in_functions(module):
            return [f"`{name}` is never called, so the parts get plain text: rename it `parse`."]
    return []


def names_used_in_functions(module: object) -> set[str]:
    """Return the names in the module's functions and classes, apart from a script's `main`."""
    path = vars(module)["__file__"]
    with open(path, "rb") as file:
        top_level = compile(compilable(file.read()), path, "exec", dont_inherit=True)
    names: set[str] = set()
    pending = [code for code in inner_code(top_level) if code.co_name != "main"]
    while pending:
        code = pending.pop()
        names.update(code.co_names)
        pending += inner_code(code)
    return names


def inner_code(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def is_helper(module: object, name: str) -> bool:
    """Tell whether a part calls the function of this name, or has it as a variant."""
    for part in PARTS:
        if defines(module, part):
            function = part_function(module, part)
            if name in names_used_by(function) or name in variants(module, part):
                return True
    return False


def names_used_by(function: Any) -> tuple[str, ...]:
    """Return the global names and the attributes in the function's own code."""
    return function.__code__.co_names if isinstance(function, FunctionType) else ()


def has_a_body(function: Any) -> bool:
    """Tell whether the function does more than a stub's `pass` or `return None`."""
    return isinstance(function, FunctionType) and len(function.__code__.co_code) > STUB_BYTES


def part_function(module: object, part: int, variant: str | None = None) -> Function:
    """Return the part's own function, or its variant of this name."""
    if variant is None:
        function: Function = getattr(module, f"part{part}")
        return function
    listed = variants(module, part)
    if variant not in listed:
        raise ContractError(f"VARIANTS no longer lists {variant} for part {part}. Run it again.")
    return listed[variant]


def variants(module: object, part: int) -> dict[str, Function]:
    """Return by name the functions that the module's `VARIANTS` lists for this part."""
    table = getattr(module, "VARIANTS", {})
    if not is_variants_table(table):
        raise ContractError(
            'VARIANTS must map "part1", "part2" or "part3" to a list of functions, '
            'as in VARIANTS = {"part1": [brute_force]}.'
        )
    by_name: dict[str, Function] = {}
    for place, function in enumerate(table.get(f"part{part}", ()), start=1):
        inner = getattr(function, "func", function)  # a `partial` has no name of its own
        name = getattr(inner, "__name__", "variant")
        if name in by_name:
            name = f"{name}#{place}"
        by_name[name] = function
    return by_name


def variant_names(module: object, part: int, action: Action) -> list[str]:
    """Return the names of the part's variants. A trial would learn nothing from the part itself."""
    listed = variants(module, part)
    if action != "trial":
        return list(listed)
    own = getattr(module, f"part{part}", None)
    return [name for name, function in listed.items() if function is not own]


def is_variants_table(table: object) -> bool:
    """Tell whether the value maps the names of parts to lists of functions."""
    if not isinstance(table, dict):
        return False
    for name, functions in table.items():
        if name not in PART_NAMES or not isinstance(functions, (list, tuple)):
            return False
        if not all(callable(function) for function in functions):
            return False
    return True


def own_function(module: object, name: str, root: str) -> Function | None:
    """Find the solution's `parse` or `generate`, passing over a library's function of that name.

    After `from parse import parse` the name is a coincidence, while `parse = json.loads` is meant.
    """
    function: Function | None = getattr(module, name, None)
    if not callable(function):
        return None
    home = sys.modules.get(getattr(function, "__module__", None) or "")
    if home is module or is_users_module(home, root):
        return function
    if getattr(home, name, None) is not function:  # the solution gave it this name
        return function
    path = getattr(home, "__file__", None)
    if path and is_editable(path):  # a helper from outside the workspace
        return function
    return None


def parse_to_call(module: object, part: Any, root: str) -> Function | None:
    """Return the `parse` to call before this part, if there is one.

    For a part that takes nothing it fills globals, unless the solution calls it by itself.
    """
    parse = own_function(module, "parse", root)
    if parse is None or takes_data(part):
        return parse
    with without_users_folders():
        from aocrun.worker.solution.own_calls import reaches_parse

    starts = [*PART_NAMES, *names_used_by(part)]  # the part may come from another file
    return None if reaches_parse(vars(module)["__file__"], starts) else parse


def is_users_module(module: object, root: str) -> bool:
    """Tell whether the module's file is the user's own code in the workspace."""
    if type(module) is not ModuleType:  # a look at a lazy module would wake it
        return False
    path = vars(module).get("__file__")
    return isinstance(path, str) and users_path(path, root) is not None


def takes_data(function: Any) -> bool:
    """Tell whether the function has a positional parameter."""
    if isinstance(function, FunctionType):  # the usual case does without importing inspect
        code = function.__code__
        if code.co_argcount > 0:
            return True
        if not code.co_flags & CO_VARARGS:
            return False
    if hasattr(function, "__wrapped__"):  # a decorator's *args say nothing
        return takes_data(function.__wrapped__)
    try:
        parameters = signature(function).parameters.values()
    except (TypeError, ValueError):  # it is written in C
        return True
    # The kinds are in order, and the positional ones come first.
    return any(parameter.kind <= parameter.VAR_POSITIONAL for parameter in parameters)


def signature(function: Function) -> Signature:
    """Return the signature without evaluating annotations, whose names may not exist."""
    with without_users_folders():
        import inspect

        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def check_params(module: object, params: dict[str, Any], root: str) -> None:
    """Refuse a parameter that nothing in the solution takes, since its name is likely a slip."""
    if not params:
        return
    functions = [own_function(module, "parse", root)]
    for part in PARTS:
        if defines(module, part):
            functions.append(part_function(module, part))
            functions.extend(variants(module, part).values())
    taken: set[str] = set()
    for function in functions:
        taken.update(taken_by(function, params))
    for name in params:
        if name not in taken and not is_read_as_extra(name, root):
            raise ContractError(
                f"No function takes the parameter {name!r}. Add it to parse or a part, "
                f"as in `def part1(data, *, {name}=...)`, or correct its name."
            )


def missed_params(module: object, part: int, function: Any, params: dict[str, Any]) -> list[str]:
    """Return the parameters that the function lacks, while its part or a variant takes them."""
    if not params:
        return []
    taken: set[str] = set()
    for sibling in [part_function(module, part), *variants(module, part).values()]:
        taken.update(taken_by(sibling, params))
    return sorted(taken.difference(taken_by(function, params)))


def hidden_by_decorator(function: Any, params: dict[str, Any]) -> str | None:
    """Return the name of a function that its decorator hands a parameter which it does not take."""
    if not params or not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        return None
    if not function.__code__.co_flags & CO_VARKEYWORDS:
        return None
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the cell is empty
            inner = cell.cell_contents
            if isinstance(inner, FunctionType) and taken_by(inner, params).keys() != params.keys():
                return inner.__name__
    return None


def check_arguments(function: Any, data: Any, params: dict[str, Any]) -> None:
    """Refuse a function that wants more arguments than the data and the parameters."""
    if not isinstance(getattr(function, "__wrapped__", function), FunctionType):
        return
    advice = on_missing_arguments(function.__name__, signature(function), data, set(params))
    if advice:
        raise ContractError(advice)


def taken_by(function: Any, params: dict[str, Any]) -> dict[str, Any]:
    """Return those of the parameters that the function takes."""
    if not params:
        return {}
    try:
        parameters = list(signature(function).parameters.values())
    except (TypeError, ValueError):  # it is None, or is written in C
        return {}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return params
    names = [parameter.name for parameter in parameters]
    if takes_data(function):
        names = names[1:]  # the first gets the data
    return {name: params[name] for name in names if name in params}


def is_read_as_extra(name: str, root: str) -> bool:
    """Tell whether the solution may read this parameter from `aocd.extra`.

    The words of its code decide, since that may happen in another part or process.
    """
    with without_users_folders():
        import re

    code = ""
    for module in list(sys.modules.values()):
        if is_users_module(module, root):
            with open(str(module.__file__), encoding="utf-8", errors="replace") as file:
                code += file.read()
    words = set(re.findall(r"\w+", code))
    reads_extras = {"aocd", "extra"} <= words or "AOCD_EXTRA" in words
    return reads_extras and name in words


def generate(module: Any, draws: Sequence[tuple[str, int]]) -> list[str]:
    """Call the module's `generate` with each seed and size, and return the inputs."""
    with without_users_folders():
        import random

    texts = [module.generate(random.Random(seed), size) for seed, size in draws]
    for text in texts:
        if not isinstance(text, str):
            raise ContractError(
                f"generate returned {type(text).__name__}. It must return an input's text."
            )
    return texts
