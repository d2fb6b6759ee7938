"""Hears of each import by the lock that it holds.

Wrapping the import itself would put a frame between a helper and its importer, which some helpers
look for.
"""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Callable


def around_imports(context: Callable[[str], AbstractContextManager[object]]) -> Callable[[], None]:
    """Run each import inside `context` of its module's name. Return a function that ends this."""

    def reporting(usual_lock: Any) -> type:
        class Lock(usual_lock):  # type: ignore[misc]
            def __enter__(self) -> object:
                self.context = context(self._name)
                self.context.__enter__()
                return super().__enter__()

            def __exit__(self, *error: object) -> None:
                super().__exit__(*error)
                self.context.__exit__(None, None, None)

        return Lock

    machinery = vars(sys.modules["_frozen_importlib"])
    locks = {name: lock for name, lock in machinery.items() if name.endswith("LockManager")}
    for name, lock in locks.items():
        machinery[name] = reporting(lock)
    return partial(machinery.update, locks)
