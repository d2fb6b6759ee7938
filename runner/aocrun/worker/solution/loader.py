"""Imports a solution and its helpers, always from source, under names that a child can import."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, Callable

from aocrun.common.paths import users_path
from aocrun.common.utf16 import compilable
from aocrun.worker.solution.shown_errors import watched
from aocrun.worker.solution.stopwatch import Stopwatch

# Solutions are imported below this made-up package, so that no folder's name can clash with a
# library's, while relative imports and pickling still work.
ROOT_PACKAGE = "_workspace"
DOT = "%2E"  # stands for a dot in the name of a file or folder


def new_module(path: str, root: str) -> ModuleType:
    """Register and return an empty module for the file."""
    name = module_name(path, root)
    spec = file_spec(name, path)
    module = ModuleType(name)
    module.__spec__ = spec
    module.__file__ = path
    module.__package__ = spec.parent
    module.__loader__ = spec.loader
    sys.modules[name] = module
    return module


def run_module(module: ModuleType) -> None:
    """Run the module's file in it."""
    exec(compiled(str(module.__file__)), vars(module))


def run_module_timed(module: ModuleType, root: str) -> float:
    """Run the module, and return the seconds that the user's top-level code took, imports apart."""
    path = str(module.__file__)
    code = compile_source(watched(source_of(path), module), path)
    stopwatch = Stopwatch()
    with stopwatch.timing_own_code(root):
        exec(code, vars(module))
    return stopwatch.seconds()


def compiled(path: str) -> CodeType:
    return compile_source(source_of(path), path)


def source_of(path: str) -> bytes | str:
    """Read a source file, even one in UTF-16, which Python itself refuses."""
    with open(path, "rb") as file:
        return compilable(file.read())


def compile_source(source: Any, path: str) -> CodeType:
    """Compile a file's text or syntax tree. A job with probes puts another function here."""
    code: CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


def make_importable(path: str, root: str) -> None:
    """Let this process import the solution at `path`, and all else under `root`, from source."""
    new_root_package(root)
    sys.meta_path.insert(0, SolutionFinder(module_name(path, root), path))
    compile_afresh(lambda file: users_path(file, root) is not None)


def new_root_package(root: str) -> None:
    """Register an empty package for the workspace."""
    package = ModuleType(ROOT_PACKAGE)
    package.__path__ = [root]
    sys.modules[ROOT_PACKAGE] = package


def compile_afresh(applies_to: Callable[[str], bool]) -> None:
    """Have the modules at these paths read through `open`, and never from their bytecode.

    Bytecode is matched by size and whole seconds, so it can outlive a quick edit.
    """
    usual_get_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        if applies_to(loader.path):
            return compiled(loader.path)
        return usual_get_code(loader, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


class SolutionFinder:
    """Finds what Python would not: a name with a dot, and a solution beside a namesake package."""

    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.path = path

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name == self.name:
            return file_spec(name, self.path)
        last_step = name.rpartition(".")[2]
        if DOT not in last_step or not path:
            return None
        place = os.path.join(path[0], last_step.replace(DOT, "."))
        if os.path.isdir(place):
            return package_spec(name, place)
        return file_spec(name, place + ".py")


def module_name(path: str, root: str) -> str:
    """Return a file's name as a module, such as `_workspace.2023.day01`."""
    stem = os.path.splitext(path)[0]
    relative = stem[len(os.path.join(root, "")) :]
    steps = [step.replace(".", DOT) for step in relative.split(os.sep)]
    return ".".join([ROOT_PACKAGE, *steps])


def file_spec(name: str, path: str) -> ModuleSpec:
    spec = ModuleSpec(name, SourceFileLoader(name, path), origin=path)
    spec.has_location = True
    return spec


def package_spec(name: str, folder: str) -> ModuleSpec:
    init = os.path.join(folder, "__init__.py")
    spec = file_spec(name, init) if os.path.isfile(init) else ModuleSpec(name, None)
    spec.submodule_search_locations = [folder]
    return spec
