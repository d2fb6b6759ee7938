"""Turns what a part returns into the text that is shown, compared and sent."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any, NoReturn

from aocrun.common.pictures import drawn
from aocrun.worker.solution.failure import ContractError

if TYPE_CHECKING:
    pass


LONGEST_ANSWER = 1_000_000

DEEPEST_LIST = 100

BOOLS = ("bool", "bool_", "BooleanTrue", "BooleanFalse")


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
