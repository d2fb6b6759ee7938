"""Makes an example of the values that a statement gives, if they fit the method's signature."""

from typing import Any

from aocrun.core.model import Example, Expected, Signature
from aocrun.sites.topcoder.page import PageLine, quote, unreadable
from aocrun.topcoder import read_arguments

SOURCE = "the problem statement"


def make_example(
    number: int, line: PageLine, arguments: str, returned: str, signature: Signature
) -> Example:
    """Return the example with these literals, or raise an error that names its first line."""
    try:
        values = typed_arguments(arguments, signature)
        answer = typed_answer(returned, signature)
    except ValueError as error:
        raise unreadable(line, f"example {number}: {error}") from None
    text = "\n".join(as_literal(value) for value in values)
    return Example(text, {1: answer}, str(number), source=SOURCE)


def typed_arguments(literals: str, signature: Signature) -> list[Expected]:
    values = read_literals(literals, "its arguments")
    parameters = signature.parameters
    if len(values) < len(parameters):
        missing_name, _ = parameters[len(values)]
        raise ValueError(f"expected the argument {missing_name}")
    if len(values) > len(parameters):
        raise ValueError(f"expected 'Returns:' after {len(parameters)} argument(s)")
    return [
        typed(value, annotation, f"the argument {name}")
        for value, (name, annotation) in zip(values, parameters, strict=True)
    ]


def typed_answer(literal: str, signature: Signature) -> Expected:
    values = read_literals(literal, "the returned value")
    if not values:
        raise ValueError("expected the returned value")
    if len(values) > 1:
        raise ValueError("more follows the returned value")
    return typed(values[0], signature.returns, "the returned value")


def read_literals(text: str, role: str) -> list[Any]:
    try:
        return read_arguments(text)
    except ValueError as error:
        raise ValueError(f"in {role}, {error}") from None


def typed(value: Any, annotation: str, role: str) -> Expected:
    converted = convert(value, annotation)
    if converted is None:
        raise ValueError(f"{role} must be {annotation}, not {quote(value)}")
    return converted


def convert(value: Any, annotation: str) -> Expected | None:
    """Return the value as that type, or None if it is of another."""
    if annotation.startswith("list["):
        if not isinstance(value, list):
            return None
        item_type = annotation.removeprefix("list[").removesuffix("]")
        items = [convert(item, item_type) for item in value]
        return None if None in items else items
    if annotation == "float" and isinstance(value, int):
        try:
            return float(value)
        except OverflowError:
            return None
    return value if type(value).__name__ == annotation else None


def as_literal(value: Expected) -> str:
    """Return one line that `read_arguments` reads as this value."""
    if isinstance(value, list):
        return "{" + ", ".join(map(as_literal, value)) + "}"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return repr(value)
