"""The solution contract: the parts, variants, parameters and generator that a module defines,
and the text that is shown, compared and sent for what a part returns.

Libraries' types are known by their marks, since none of them need be installed.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, Callable, NoReturn

from aocrun.common.paths import is_editable
from aocrun.common.pictures import drawn
from aocrun.common.protocol import PARTS, Defined
from aocrun.worker.failure import ContractError
from aocrun.worker.loader import is_users
from aocrun.worker.own_imports import without_users_folders

if TYPE_CHECKING:
    from inspect import Signature

Function = Callable[..., Any]
PART_NAMES = [f"part{part}" for part in PARTS]
TAKES_ANY_NUMBER = 0x04  # the flag of a function with *args
LONGEST_ANSWER = 1_000_000
DEEPEST_LIST = 100
BOOLS = ("bool", "bool_", "BooleanTrue", "BooleanFalse")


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


def as_answer(value: object) -> tuple[str, Any, str | None, str | None] | None:
    """Give an Answer's `text`, `kind`, `picture` and `with_floats`. None is not solved yet."""
    if value is None:
        return None
    if type(value) is int and value.bit_length() < 1000:  # the usual case, at the least cost
        return str(value), "whole", None, None
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    conversion = Conversion()
    if isinstance(value, (list, tuple)):
        try:
            items = conversion.plain(value)
        except ContractError:
            if picture := drawn(value):
                return picture, "text", None, None
            raise
        text = bounded(json.dumps(items, ensure_ascii=False))
        return text, "list", drawn(items), conversion.with_floats(items)
    item = drawn(value) or conversion.plain(value)
    if isinstance(item, str):
        return bounded(item), "text", None, None
    if isinstance(item, float):
        return repr(item), "float", None, None
    kind = "bool" if type(value).__name__ in BOOLS else "whole"
    return bounded(repr(item)), kind, None, conversion.with_floats(item)


def bounded(text: str) -> str:
    return text if len(text) <= LONGEST_ANSWER else refuse_length()


def refuse_length() -> NoReturn:
    raise ContractError(f"The answer has more than {LONGEST_ANSWER:,} characters, the limit.")


class WholeFloat(int):
    """A float such as 7.0, which is shown and sent as 7, and yet is compared as a float."""


def as_floats(item: Any) -> Any:
    if isinstance(item, list):
        return [as_floats(inner) for inner in item]
    if isinstance(item, WholeFloat) and item.bit_length() < sys.float_info.max_exp:
        return float(item)
    return item


class Conversion:
    """Counts as it goes, so that a huge value is refused long before its end."""

    def __init__(self) -> None:
        self.characters = 0  # at the least
        self.met_whole_float = False

    def with_floats(self, item: Any) -> str | None:
        """Write out what `plain` gave with its whole floats as floats, if it has any."""
        return json.dumps(as_floats(item), ensure_ascii=False) if self.met_whole_float else None

    def plain(self, value: Any, depth: int = 0) -> int | float | str | list[Any]:
        if isinstance(value, (list, tuple)):
            if depth == DEEPEST_LIST:
                raise ContractError(f"The answer has lists nested more than {DEEPEST_LIST} deep.")
            self.count(2 * len(value))
            return [self.plain(item, depth + 1) for item in value]
        if isinstance(value, str):
            self.count(len(value))
            return str.__str__(value)
        item = number(value)
        self.met_whole_float |= isinstance(item, WholeFloat)
        digits = 1 + item.bit_length() * 3 // 10 if isinstance(item, int) else 1  # about
        if digits > 0.99 * LONGEST_ANSWER and abs(item) >= 10**LONGEST_ANSWER:
            refuse_length()  # before spending many seconds on writing it out
        self.count(max(1, digits - 1))
        return item

    def count(self, characters: int) -> None:
        self.characters += characters
        if self.characters > LONGEST_ANSWER:
            refuse_length()


def number(value: Any) -> int | float:
    name = type(value).__name__
    if name in BOOLS:
        return int(bool(value))
    if bits := precision(value):
        # From 2**bits on, several whole numbers round to the same float.
        limit = 2.0**bits if bits < sys.float_info.max_exp else 2**bits  # NumPy 1 needs a float
        exact = abs(value) < limit and not value - int(value)
        return WholeFloat(int(value)) if exact else float(value)
    whole = whole_number(value)
    if whole is None:
        raise ContractError(
            f"A part cannot return a value of type {name}"
            f"{' that is not whole' if name in ('Fraction', 'Decimal', 'RatNumRef') else ''}. "
            "Return a whole number, a float, a string, a list of those, or None."
        )
    return float(value) if name == "Decimal" and may_be_rounded(value) else whole


def precision(value: Any) -> int | None:
    """The bits of a floating-point number, of whichever type."""
    name, library = type(value).__name__, type(value).__module__.partition(".")[0]
    if isinstance(value, float):
        return sys.float_info.mant_dig
    if library == "numpy" and name.startswith(("float", "longdouble")):
        return int(sys.modules["numpy"].finfo(type(value)).nmant) + 1
    if name == "Float":  # SymPy
        return int(getattr(value, "_prec", sys.float_info.mant_dig))
    if name == "mpfr":  # gmpy2
        return int(value.precision)
    return int(value.context.prec) if name == "mpf" else None  # mpmath


def may_be_rounded(value: Any) -> bool:
    decimal = sys.modules["decimal"]
    context = decimal.getcontext()
    return bool(value.adjusted() >= context.prec and context.flags[decimal.Inexact])


def whole_number(value: Any) -> int | None:
    try:
        if hasattr(value, "__index__"):
            return int(value.__index__())
        if hasattr(value, "as_fraction"):  # z3's rationals
            value = value.as_fraction()
        elif hasattr(value, "as_long"):  # its integers and bit vectors
            return int(value.as_long())
        numerator, denominator = value.as_integer_ratio()
    except (AttributeError, TypeError, ValueError, OverflowError):
        return None
    return int(numerator) if denominator == 1 else None
