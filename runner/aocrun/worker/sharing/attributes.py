"""Sees whether a job has changed one of the modules in `plain_modules.py`.

It watches the attributes of each, and of what each holds under a public or a private name:

1. the attributes of a class, a function or any other object;
2. the items of a list, a dict or a set.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Mapping
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from aocrun.worker.process.modules import namespace_of
from aocrun.worker.sharing.plain_modules import is_plain

CONTAINERS = (dict, list, set)
PASSED_OVER = {BuiltinFunctionType, MethodType, ModuleType, int, float, str, tuple}
HEAP_TYPE = 1 << 9  # the flag of a class whose attributes can be set

PATTERN_CACHES = ("_cache", "_cache2")  # of `re`; they are emptied between two jobs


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
            namespace = namespace_of(module) if is_plain(name) else None
            if namespace is None or id(namespace) in self.seen:
                continue
            self.seen[id(namespace)] = namespace
            self.watched.append(namespace)
            for attribute, value in list(namespace.items()):
                is_cache = name == "re" and attribute in PATTERN_CACHES
                if id(value) not in self.seen and not attribute.startswith("__") and not is_cache:
                    self.add_value(value)
        self.contents = gc.get_referents(*self.watched)

    def add_value(self, value: Any) -> None:
        self.seen[id(value)] = value
        kind = type(value)
        if kind in PASSED_OVER:
            return
        if issubclass(kind, CONTAINERS):
            self.watched.append(value)
        elif kind is FunctionType:
            self.watched += [value, vars(value)]  # the first holds its code and its defaults
        elif issubclass(kind, type):
            if value.__flags__ & HEAP_TYPE:
                self.watched += gc.get_referents(vars(value))  # the dict behind its proxy
        elif (namespace := namespace_of(value)) is not None:
            self.watched.append(namespace)

    def are_unchanged(self) -> bool:
        # One call lists what they all hold, many times faster than a loop would.
        return gc.get_referents(*self.watched) == self.contents


ATTRIBUTES = Attributes()  # of this process
