"""Sees whether a job has changed an attribute of a library, or of the standard library.

It watches the attributes of each module, and what the module offers under a public name:

1. the attributes of a class, or of any other object but a function;
2. the items of a list, a dict or a set.

What lies deeper, or under a private name, is taken for the library's own cache.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Mapping
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from aocrun.worker.process.modules import namespace_of

CONTAINERS = (dict, list, set)
PASSED_OVER = {FunctionType, BuiltinFunctionType, MethodType, ModuleType, int, float, str, tuple}
HEAP_TYPE = 1 << 9  # the flag of a class whose attributes can be set

# These, and their classes, change in ordinary use. The worker itself changes the first three.
RESTLESS_MODULES = (
    "aocrun",
    "_frozen_importlib",
    "importlib._bootstrap",
    "linecache",
    "networkx.utils.decorators",
)


class Attributes:
    def __init__(self) -> None:
        # Each is kept by its id, so that no method of a library's object is ever called.
        restless = [sys.modules, sys.path, sys.path_importer_cache]
        self.seen: dict[int, object] = {id(value): value for value in restless}
        self.watched: list[object] = [vars(os.environ)["_data"]]
        self.contents: list[object] = []

    def add(self, modules: Mapping[str, object]) -> None:
        """Watch these modules too, and take all that is watched as it now stands."""
        for name, module in modules.items():
            namespace = namespace_of(module)
            if namespace is None or id(namespace) in self.seen:
                continue
            if name.startswith(RESTLESS_MODULES):
                continue
            self.seen[id(namespace)] = namespace
            self.watched.append(namespace)
            for attribute, value in list(namespace.items()):
                if id(value) not in self.seen and attribute[:1] != "_":
                    self.add_value(value)
        self.contents = gc.get_referents(*self.watched)

    def add_value(self, value: Any) -> None:
        self.seen[id(value)] = value
        kind = type(value)
        if kind in PASSED_OVER:
            return
        if issubclass(kind, CONTAINERS):
            self.watched.append(value)
        elif issubclass(kind, type):
            is_restless = str(vars(value).get("__module__")).startswith(RESTLESS_MODULES)
            if value.__flags__ & HEAP_TYPE and not is_restless:
                self.watched += gc.get_referents(vars(value))  # the dict behind its proxy
        elif (namespace := namespace_of(value)) is not None:
            self.watched.append(namespace)

    def are_unchanged(self) -> bool:
        # One call lists what they all hold, many times faster than a loop would.
        return gc.get_referents(*self.watched) == self.contents


ATTRIBUTES = Attributes()  # of this process
