"""For `bench --against`: imports the revision's helpers, however the working tree's are reached."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType


class RevisionFinder:
    """A finder that looks at what the others find, since an editable install may bring its own."""

    def __init__(self, repository: str, copy: str) -> None:
        self.repository, self.copy = os.path.join(os.path.realpath(repository), ""), copy

    def install(self) -> None:
        sys.path[:] = self.ahead_of(sys.path)
        if "PYTHONPATH" in os.environ:
            folders = os.environ["PYTHONPATH"].split(os.pathsep)
            os.environ["PYTHONPATH"] = os.pathsep.join(self.ahead_of(folders))
        sys.meta_path.insert(0, self)

    def counterpart(self, path: str) -> str | None:
        """None for what git does not keep, such as an environment or a compiled module."""
        real = os.path.join(os.path.realpath(path), "")
        if not os.path.normcase(real).startswith(os.path.normcase(self.repository)):
            return None
        copied = os.path.normpath(os.path.join(self.copy, real[len(self.repository) :]))
        return copied if os.path.exists(copied) else None

    def ahead_of(self, folders: list[str]) -> list[str]:
        return [each for folder in folders for each in (self.counterpart(folder), folder) if each]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        others = (each for each in later if hasattr(each, "find_spec"))
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        copied = spec and spec.has_location and spec.origin and self.counterpart(spec.origin)
        return spec_from_file_location(name, copied) if copied else spec
