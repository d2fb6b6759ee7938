"""Notes how a process stands outside the user's modules, and tells whether a job has changed it.

The baseline has the process's `settings.py`, the plain modules' `attributes.py`, and `sys.modules`.

To import a library changes all three, and that is no fault of the job's. So the baseline is checked
just before such an import, and taken anew just after it.
"""

from __future__ import annotations

import sys
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder

from aocrun.common.paths import is_editable
from aocrun.common.protocol import CLIENTS
from aocrun.worker.process.modules import file_of
from aocrun.worker.sharing.attributes import ATTRIBUTES
from aocrun.worker.sharing.settings import Restorable, current_settings
from aocrun.worker.solution.import_locks import around_imports
from aocrun.worker.solution.loader import ROOT_PACKAGE


class Baseline:
    def __init__(self) -> None:
        self.thread = get_ident()
        self.is_spoilt = False  # by a change that came before or with a library's import
        self.is_library = {ROOT_PACKAGE: False, "aocrun": True}  # by top-level name
        self.open_imports = 0  # of libraries, one inside the other
        around_imports(self.importing)

        self.restorable = Restorable.current()
        self.libraries = sys.modules.copy()
        del self.libraries[ROOT_PACKAGE]
        ATTRIBUTES.add(self.libraries)
        self.settings = current_settings()

    def has_same_settings(self) -> bool:
        return not self.is_spoilt and current_settings() == self.settings

    def is_unchanged(self) -> bool:
        """Tell whether all is as it was, once the user's modules have been dropped."""
        if sys.modules != self.libraries:
            return False
        return self.has_same_settings() and ATTRIBUTES.are_unchanged()

    def drop_users_modules(self) -> bool:
        """Drop the modules that are no library's, and return True, if all can be loaded afresh."""
        names = sys.modules.keys() - self.libraries.keys()
        for name in names:
            file = file_of(sys.modules[name])
            if file and not (file.endswith(".py") and is_editable(file)):
                return False
        for name in names:
            del sys.modules[name]
        return True

    # Imports of libraries

    @contextmanager
    def importing(self, name: str) -> Iterator[None]:
        is_watched = self.is_watched_import(name)
        if is_watched:
            self.before_library()
        yield
        if is_watched:
            self.after_library()

    def is_watched_import(self, name: str) -> bool:
        if get_ident() != self.thread or self.open_imports:
            return False
        package = name.partition(".")[0]
        if package in CLIENTS:  # these keep the job's input
            self.is_spoilt = True
        if package not in self.is_library:
            self.is_library[package] = is_library_name(package)
        return self.is_library[package] and not self.is_spoilt

    def before_library(self) -> None:
        self.open_imports += 1
        self.names_before = set(sys.modules)
        self.restorable_before = Restorable.current()
        try:
            self.settings_before = current_settings()
            if not ATTRIBUTES.are_unchanged():
                self.is_spoilt = True
        except Exception:  # the solution has broken something that the check uses
            self.is_spoilt = True

    def after_library(self) -> None:
        self.open_imports -= 1
        names = sys.modules.keys() - self.names_before
        modules = {name: sys.modules[name] for name in names}
        if Restorable.current() != self.restorable_before:
            self.is_spoilt = True  # the next job would lack what the library has set
        if any(name in CLIENTS or has_editable_file(module) for name, module in modules.items()):
            self.is_spoilt = True
        if self.is_spoilt:
            return
        self.libraries.update(modules)
        ATTRIBUTES.add(modules)
        self.accept_librarys_settings()

    def accept_librarys_settings(self) -> None:
        """Take in just what the import has set. The job may have a file open, as for a codec's."""
        for place, (before, after) in enumerate(zip(self.settings_before, current_settings())):
            if before == after:
                continue
            if before != self.settings[place]:
                self.is_spoilt = True  # the job's change can no longer be told from the library's
            self.settings[place] = after


def is_library_name(package: str) -> bool:
    """Tell whether this top-level name is the standard library's, or an installed library's."""
    if package in sys.builtin_module_names:
        return True
    spec = PathFinder.find_spec(package)
    if spec is None:
        return False
    places = [spec.origin] if spec.origin else spec.submodule_search_locations or []
    return not any(is_editable(place) for place in places)


def has_editable_file(module: object) -> bool:
    file = file_of(module)
    return file is not None and is_editable(file)
