"""Turns what a part returns into the text that is shown, compared and sent.

The first rule that fits decides:

1. None is no answer yet.
2. A list or a tuple of numbers, strings and such lists is JSON. It may draw a picture too.
3. Anything else that draws a picture is that picture's text.
4. A string is itself.
5. A number of any library is an int if it is exactly whole, and a float if it is floating-point.
6. All else is refused, and so is an answer that is too long or too deeply nested.

Libraries' types are known by their names and attributes, since none of them need be installed.
"""

from __future__ import annotations

import json
import sys
from typing import Any, NoReturn, Optional

from aocrun.common.pictures import drawn
from aocrun.worker.solution.failure import ContractError

LONGEST_ANSWER = 1_000_000  # characters
DEEPEST_LIST = 100
BOOL_TYPES = ("bool", "bool_", "BooleanTrue", "BooleanFalse")  # Python's, NumPy's and SymPy's
FRACTION_TYPES = ("Fraction", "Decimal", "RatNumRef")  # the last is z3's

AnswerFields = tuple[str, Any, Optional[str], Optional[str]]


def as_answer(value: object) -> AnswerFields | None:
    """Return the fields of the value's `Answer`, or None if the part is not solved yet."""
    if value is None:
        return None
    if type(value) is int and value.bit_length() < 1000:  # the usual case, at the least cost
        return answer_fields(str(value), "whole")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if isinstance(value, (list, tuple)):
        return list_answer(value)
    if picture := drawn(value):
        return answer_fields(picture, "text")

    conversion = Conversion()
    plain = conversion.plain(value)
    if isinstance(plain, str):
        return answer_fields(plain, "text")
    if isinstance(plain, float):
        return answer_fields(repr(plain), "float")
    kind = "bool" if type(value).__name__ in BOOL_TYPES else "whole"
    return answer_fields(repr(plain), kind, with_floats=conversion.with_floats(plain))


def list_answer(value: object) -> AnswerFields:
    """Return the answer for a list or a tuple."""
    conversion = Conversion()
    try:
        items = conversion.plain(value)
    except ContractError:  # what is no list of plain values may still be a picture
        if picture := drawn(value):
            return picture, "text", None, None
        raise
    text = json.dumps(items, ensure_ascii=False)
    return answer_fields(text, "list", drawn(items), conversion.with_floats(items))


def answer_fields(
    text: str, kind: str, picture: str | None = None, with_floats: str | None = None
) -> AnswerFields:
    """Return the first fields of an `Answer` in their order, unless the text is too long."""
    if len(text) > LONGEST_ANSWER:
        refuse_length()
    return text, kind, picture, with_floats


def refuse_length() -> NoReturn:
    raise ContractError(f"The answer has more than {LONGEST_ANSWER:,} characters, the limit.")


class WholeFloat(int):
    """Stands for a float such as 7.0, which is shown and sent as 7, yet compared as a float."""


class Conversion:
    """Makes one value plain. It counts as it goes, to refuse a huge value long before its end."""

    def __init__(self) -> None:
        self.characters = 0  # that the text will have, at the least
        self.met_whole_float = False

    def plain(self, value: Any, depth: int = 0) -> int | float | str | list[Any]:
        """Return the value in Python's own types, which JSON can write."""
        if isinstance(value, (list, tuple)):
            if depth == DEEPEST_LIST:
                raise ContractError(f"The answer has lists nested more than {DEEPEST_LIST} deep.")
            self.count(2 * len(value))  # the brackets, commas and spaces
            return [self.plain(item, depth + 1) for item in value]
        if isinstance(value, str):
            self.count(len(value))
            return str.__str__(value)  # a subclass, such as an enum, may print as something else

        number = plain_number(value)
        if isinstance(number, float):
            self.count(1)
            return number
        if isinstance(number, WholeFloat):
            self.met_whole_float = True
        digits = number.bit_length() * 3 // 10  # a bit is a little over 0.3 digits
        is_near_limit = digits >= 0.99 * LONGEST_ANSWER
        if is_near_limit and abs(number) >= 10**LONGEST_ANSWER:
            refuse_length()  # before spending many seconds on writing it out
        self.count(max(1, digits))
        return number

    def count(self, characters: int) -> None:
        self.characters += characters
        if self.characters > LONGEST_ANSWER:
            refuse_length()

    def with_floats(self, plain: Any) -> str | None:
        """Write out what `plain` gave with its whole floats as floats, if it has any."""
        if not self.met_whole_float:
            return None
        return json.dumps(as_floats(plain), ensure_ascii=False)


def as_floats(plain: Any) -> Any:
    """Return a plain value with each `WholeFloat` as a float again, where a float can hold it."""
    if isinstance(plain, list):
        return [as_floats(item) for item in plain]
    if isinstance(plain, WholeFloat) and plain.bit_length() < sys.float_info.max_exp:
        return float(plain)
    return plain


def plain_number(value: Any) -> int | float:
    """Return a number of any library as an int or a float, and refuse any other value."""
    type_name = type(value).__name__
    if type_name in BOOL_TYPES:
        return int(bool(value))
    if bits := float_precision(value):
        return WholeFloat(int(value)) if is_exactly_whole(value, bits) else float(value)

    whole = whole_number(value)
    if whole is None:
        fault = " that is not whole" if type_name in FRACTION_TYPES else ""
        raise ContractError(
            f"A part cannot return a value of type {type_name}{fault}. "
            "Return a whole number, a float, a string, a list of those, or None."
        )
    if type_name == "Decimal" and may_be_rounded(value):
        return float(value)
    return whole


def float_precision(value: Any) -> int | None:
    """Return the bits of precision of a floating-point number, or None for any other value."""
    type_name = type(value).__name__
    library = type(value).__module__.partition(".")[0]
    if isinstance(value, float):
        return sys.float_info.mant_dig
    if library == "numpy" and type_name.startswith(("float", "longdouble")):
        return int(sys.modules["numpy"].finfo(type(value)).nmant) + 1
    if type_name == "Float":  # SymPy
        return int(getattr(value, "_prec", sys.float_info.mant_dig))
    if type_name == "mpfr":  # gmpy2
        return int(value.precision)
    if type_name == "mpf":  # mpmath
        return int(value.context.prec)
    return None


def is_exactly_whole(value: Any, bits: int) -> bool:
    """Tell whether a floating-point number stands for just one whole number.

    From 2**bits on, several whole numbers round to the same float.
    """
    fits_a_float = bits < sys.float_info.max_exp
    limit = 2.0**bits if fits_a_float else 2**bits  # NumPy 1 needs a float
    return bool(abs(value) < limit) and not value - int(value)


def may_be_rounded(value: Any) -> bool:
    """Tell whether a Decimal has more digits than are kept, and something has been rounded."""
    decimal = sys.modules["decimal"]
    context = decimal.getcontext()
    return bool(value.adjusted() >= context.prec and context.flags[decimal.Inexact])


def whole_number(value: Any) -> int | None:
    """Return an integer or a whole fraction of any library as an int, and else None."""
    try:
        if hasattr(value, "__index__"):
            return int(value.__index__())
        if hasattr(value, "as_fraction"):  # z3's rationals
            value = value.as_fraction()
        elif hasattr(value, "as_long"):  # z3's integers and bit vectors
            return int(value.as_long())
        numerator, denominator = value.as_integer_ratio()
    except (AttributeError, TypeError, ValueError, OverflowError):
        return None
    return int(numerator) if denominator == 1 else None
