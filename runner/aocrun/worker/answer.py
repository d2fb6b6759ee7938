"""Turns what a part returns into the text that is shown, compared and sent."""

from __future__ import annotations

import json
import sys
from typing import Any

from aocrun.worker.failure import ContractError

LARGEST_EXACT_FLOAT = 2**53
LONGEST_ANSWER = 1_000_000
DEEPEST_LIST = 100


def as_answer(value: object) -> tuple[str, str] | None:
    """The answer's text and kind, or None for a part that is not solved yet."""
    if value is None:
        return None
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    item = plain(value)
    if isinstance(item, int) and item.bit_length() > 4 * LONGEST_ANSWER:  # too slow to write out
        raise ContractError(f"The answer has more than {LONGEST_ANSWER:,} digits, the limit.")
    if isinstance(item, list):
        text, kind = json.dumps(item, ensure_ascii=False), "list"
    elif isinstance(item, str):
        text, kind = item, "text"
    else:
        text, kind = repr(item), "float" if isinstance(item, float) else "whole"
    if len(text) > LONGEST_ANSWER:
        raise ContractError(
            f"The answer has {len(text):,} characters, and the limit is {LONGEST_ANSWER:,}."
        )
    return text, kind


def plain(value: Any, depth: int = 0) -> int | float | str | list[Any]:
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, (list, tuple)):
        if depth == DEEPEST_LIST:
            raise ContractError(f"The answer has lists nested more than {DEEPEST_LIST} deep.")
        return [plain(item, depth + 1) for item in value]
    name = type(value).__name__
    # NumPy's and SymPy's types are known by their marks, since neither may be installed.
    if isinstance(value, float) or name.startswith(("float", "longdouble")) or name == "Float":
        number = float(value)
        exact = number.is_integer() and abs(number) <= LARGEST_EXACT_FLOAT
        return int(number) if exact else number
    whole = None if name in ("bool", "bool_") else whole_number(value)
    if whole is None:
        raise ContractError(
            f"A part cannot return a value of type {name}"
            f"{' that is not whole' if name in ('Fraction', 'Decimal') else ''}. "
            "Return a whole number, a float, a string, a list of those, or None."
        )
    return whole


def whole_number(value: Any) -> int | None:
    try:
        if hasattr(value, "__index__"):
            return int(value.__index__())
        numerator, denominator = value.as_integer_ratio()
    except (AttributeError, TypeError, ValueError, OverflowError):
        return None
    return int(numerator) if denominator == 1 else None
