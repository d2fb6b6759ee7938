"""Puts a beginner's slips into words, each with the change to make."""

from __future__ import annotations

import errno
import os
from types import FrameType
from typing import Any

from aocrun.common.protocol import Request

NO_SUCH_FILE = (errno.ENOENT, errno.ENAMETOOLONG, errno.EINVAL)  # the last is Windows's
ITS_ARGUMENT = "the input's text is the argument of `parse`, or else of each part"
CALLED_WITH_DATA = ("parse", "part1", "part2", "part3")
EMPTY_STANDARD_INPUT = f"Standard input is empty here: {ITS_ARGUMENT}."


def on_missing_return(function: Any, name: str) -> str:
    """Return the advice for a part that has code in it, and returned None."""
    if "print" in function.__code__.co_names:
        return f"{name} printed but did not return: end it with `return` and the answer."
    return f"{name} returned nothing: every way through it must `return` the answer."


def required_parameters(signature: Any) -> list[Any]:
    return [
        parameter
        for parameter in signature.parameters.values()
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


def on_missing_arguments(name: str, signature: Any, data: Any, given: set[str]) -> str | None:
    """Return the advice for a function that wants more than the data, or None if it does not."""
    required = [each for each in required_parameters(signature) if each.name not in given]
    positional = [
        parameter.name for parameter in required if parameter.kind is not parameter.KEYWORD_ONLY
    ]
    first = next(iter(signature.parameters.values()), None)
    takes_the_data = first if first and first.kind is not first.KEYWORD_ONLY else None
    missing = [parameter.name for parameter in required if parameter is not takes_the_data]
    if not missing:
        return None
    if positional[:1] == ["self"]:
        return f"{name} is a plain function, which gets one argument: take out `self`."
    is_a_row = isinstance(data, (tuple, list))
    if is_a_row and len(positional) > 1 and len(data) == len(positional):
        return (
            f"{name} gets what parse returns as one argument: write `def {name}(data):`, "
            f"and unpack it with `{', '.join(positional)} = data`."
        )
    return (
        f"{name} gets only one argument, so nothing fills `{missing[0]}`: "
        f"take it out, or give it a default, as in `{missing[0]}=10`."
    )


def on_missing_parameter(error: BaseException, frames: list[FrameType]) -> str | None:
    """Return the advice for an unknown name in a function that could have been given the data."""
    if type(error) is not NameError or not frames:
        return None
    called = frames[0].f_code
    if called.co_name not in CALLED_WITH_DATA or called.co_argcount:
        return None
    # A comprehension may have a frame of its own. A helper would not see the parameter.
    if not all(frame.f_code.co_name.startswith("<") for frame in frames[1:]):
        return None
    _, _, quoted = str(error).partition("'")  # `error.name` comes with Python 3.10
    name, _, _ = quoted.partition("'")
    return (
        f"{called.co_name} has no parameter: if `{name}` is the input, "
        f"write `def {called.co_name}({name}):`."
    )


def on_opening_real_input(path: str, root: str) -> str:
    """Return the error of a module that read its real input, while it was given another text."""
    name = path.removeprefix(os.path.join(root, ""))
    return (
        f"It was given another text, but read your input from {name}, so its answer is not used.\n"
        f"Open no file for it: {ITS_ARGUMENT}."
    )


def has_closed_standard_input() -> bool:
    """Tell whether descriptor 0 is closed, as it is once `open(0)` has been read and dropped."""
    try:
        os.fstat(0)
    except OSError:
        return True
    return False


def on_reading_input(error: BaseException, request: Request) -> str | None:
    """Return the advice for a module that failed as it went looking for its input."""
    if isinstance(error, OSError) and error.errno in NO_SUCH_FILE:
        if not isinstance(error.filename, str):
            return None
        if request.text.strip() and error.filename.endswith(request.text):
            return "The argument is the input's text, not its path: use it as it is."
        return f"For the puzzle's input, open no file: {ITS_ARGUMENT}."
    if isinstance(error, EOFError) and not request.conditions.debug:
        return EMPTY_STANDARD_INPUT
    if isinstance(error, IndexError) and "argv" in failed_code(error):
        return f"sys.argv names no input here: {ITS_ARGUMENT}."
    return None


def failed_code(error: BaseException) -> str:
    """Return the text of the line on which the error was raised."""
    import traceback

    return traceback.extract_tb(error.__traceback__)[-1].line or ""
