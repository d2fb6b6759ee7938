"""Lets the worker adjust a module as soon as the solution has imported it."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Callable


def after_import(
    name: str, then: Callable[[Any], None], path: Sequence[str] | None = None
) -> ModuleSpec | None:
    """Return a module's usual spec, changed to pass the module to `then` once it has run."""
    spec = PathFinder.find_spec(name, path)
    if spec is None or spec.loader is None:
        return None
    execute = spec.loader.exec_module

    def exec_module(module: Any) -> None:
        execute(module)
        then(module)

    spec.loader.exec_module = exec_module  # type: ignore[method-assign]
    return spec
