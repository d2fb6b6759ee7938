"""Imports and opens a revision's files in place of the working tree's, for `--against`."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType

from aocrun.worker.solution import loader, opening


def prefer_revision(repository: str, copy: str) -> None:
    """Have this process and its children take from `copy` what they would from `repository`."""
    finder = RevisionFinder(repository, copy)
    sys.path[:] = finder.with_counterparts(sys.path)
    if "PYTHONPATH" in os.environ:
        folders = os.environ["PYTHONPATH"].split(os.pathsep)
        os.environ["PYTHONPATH"] = os.pathsep.join(finder.with_counterparts(folders))
    sys.meta_path.insert(0, finder)
    redirect_files(finder)


def redirect_files(finder: RevisionFinder) -> None:
    """Open the revision's version of a file that is named by its path, as for `exec` or `runpy`."""

    def revisions_file(path: str, is_written: bool = False) -> str | None:
        copied = finder.counterpart(path)
        return copied if copied and os.path.isfile(copied) else None

    opening.listen(revisions_file)
    # Neither `runpy` nor a module's loader would call `open` by itself.
    io.open_code = lambda path: open(path, "rb")  # noqa: SIM115
    loader.compile_afresh(lambda path: revisions_file(path) is not None)


class RevisionFinder:
    """Redirects what the other finders find, since an editable install may bring its own."""

    def __init__(self, repository: str, copy: str) -> None:
        self.repository = os.path.join(os.path.realpath(repository), "")
        self.copy = copy

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = self.usual_spec(name, path, target)
        if spec is None or not spec.has_location or not spec.origin:
            return spec
        if copied := self.counterpart(spec.origin):
            return spec_from_file_location(name, copied)
        return spec

    def usual_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None
    ) -> ModuleSpec | None:
        """Return what the finders after this one find."""
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if not hasattr(finder, "find_spec"):
                continue
            if spec := finder.find_spec(name, path, target):
                return spec
        return None

    def counterpart(self, path: str) -> str | None:
        """Return the same path in the copy, or None for what git does not keep, such as a venv."""
        real = os.path.join(os.path.realpath(path), "")
        if not os.path.normcase(real).startswith(os.path.normcase(self.repository)):
            return None
        copied = os.path.normpath(os.path.join(self.copy, real[len(self.repository) :]))
        return copied if os.path.exists(copied) else None

    def with_counterparts(self, folders: list[str]) -> list[str]:
        """Return the folders, with each one's counterpart ahead of it."""
        extended = []
        for folder in folders:
            if copied := self.counterpart(folder):
                extended.append(copied)
            if folder:
                extended.append(folder)
        return extended
