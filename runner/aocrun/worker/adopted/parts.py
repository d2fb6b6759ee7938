"""Looks up an adopted file's parts among its globals, and fits their calls to the job."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from types import SimpleNamespace
from typing import Any, NamedTuple

from aocrun.common.programs import Outline
from aocrun.common.protocol import Request
from aocrun.worker.solution import contract
from aocrun.worker.solution.contract import Function
from aocrun.worker.solution.failure import ContractError

WITHOUT_PARAMS = (
    "It ran without the example's `params` that none of its functions takes. If they matter, "
    "take {names} in a function such as `part1`, or from `aocd.extra`."
)


class PartCall(NamedTuple):
    """Holds a call of a part that is about to be made."""

    part: int
    function: Function
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class FileParts:
    """Shows a running file's parts in the terms of the solution contract."""

    def __init__(self, request: Request, outline: Outline, names: dict[str, Any]) -> None:
        self.request = request
        self.outline = outline
        self.names = names  # the file's globals

    def as_module(self, own_function: Function | None = None) -> SimpleNamespace:
        """Return the file as a native solution, with `own_function` as the job's part if given."""
        functions = {
            f"part{part}": self.names.get(name)
            for name, part in self.outline["calling"]["functions"].items()
        }
        if own_function is not None:
            functions[f"part{self.request.part}"] = own_function
        variants = self.names.get("VARIANTS") if self.outline["offers_extras"] else None
        return SimpleNamespace(VARIANTS=variants or {}, **functions)

    def with_variant(self, call: PartCall) -> PartCall:
        """Return the call with the job's variant, if it has one, in place of the file's part."""
        if not self.request.variant or call.part != self.request.part:
            return call
        variant = contract.part_function(self.as_module(), call.part, self.request.variant)
        return call._replace(function=variant)

    def with_params(self, call: PartCall) -> PartCall:
        """Return the call with the job's parameters in place of those that the file gives."""
        if not self.request.params:
            return call
        self.check_params(call.function)
        bound = contract.signature(call.function).bind_partial(*call.args, **call.kwargs)
        further = {}
        for name, value in contract.taken_by(call.function, self.request.params).items():
            if name in bound.arguments:
                bound.arguments[name] = value
            else:
                further[name] = value
        return call._replace(args=bound.args, kwargs={**bound.kwargs, **further})

    def check_params(self, own_function: Function | None = None) -> list[str]:
        """Refuse parameters that nothing takes. On an example the answer decides: return a hint."""
        is_judged = any(dict(self.request.other_parts.known).values())  # no run with --param is
        untaken = []
        for name, value in self.request.params.items():
            try:
                module = self.as_module(own_function)
                contract.check_params(module, {name: value}, self.request.root)
            except ContractError:
                if not is_judged:
                    raise
                untaken.append(f"`{name}`")
        return [WITHOUT_PARAMS.format(names=", ".join(untaken))] if untaken else []

    def hints_on_sizes(self, call: PartCall, source: str) -> list[str]:
        """Name the numbers that the file spells out and passes, as they may fit one input only."""
        if self.request.params:
            return self.check_params(self.with_variant(call).function)
        if not any(map(is_a_size, [*call.args, *call.kwargs.values()])):
            return []
        try:
            bound = contract.signature(call.function).bind_partial(*call.args, **call.kwargs)
        except (TypeError, ValueError):  # the call itself shows what is wrong with it
            return []
        after_the_data = list(bound.arguments.items())[1:]
        sizes = ", ".join(
            f"{name} = {value}"
            for name, value in after_the_data
            if is_a_size(value) and re.search(rf"\b{value}\b", source.replace("_", ""))
        )
        if not sizes:
            return []
        return [
            f"The file passes part {call.part} fixed numbers. If an example needs others, give it "
            f"`params = {{ {sizes} }}`, with its own values."
        ]

    def class_of(self, call: PartCall) -> type | None:
        """Return the class whose method is being called, or None for a plain function."""
        part_names = self.outline["calling"]["functions"]
        outermost_name = getattr(call.function, "__qualname__", "").partition(".")[0]
        candidates = [self.names.get(outermost_name)]
        has_global_parts = any(callable(self.names.get(name)) for name in part_names)
        if call.args and not has_global_parts:
            # A decorator may hide a method's name, but not its `self`.
            candidates.append(type(call.args[0]))
        for candidate in candidates:
            if isinstance(candidate, type) and any(name in vars(candidate) for name in part_names):
                return candidate
        return None


def is_a_size(value: object) -> bool:
    """Tell whether an argument is a whole number, and no part's number or flag."""
    return type(value) is int and 2 < value < 2**64


def as_list_of_answers(value: object) -> list[object]:
    """Return the answers of a `solve` that gives all parts. Letters and keys are no answers."""
    if value is None:
        return []
    if isinstance(value, (str, bytes, Mapping, Set)) or not isinstance(value, Iterable):
        raise ContractError(
            f"It returned one {type(value).__name__}, and not an answer for each part.\n"
            "Write `return first, second`, or set a `command` for it in aoc.toml."
        )
    return list(value)
