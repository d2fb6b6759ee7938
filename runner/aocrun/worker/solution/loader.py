"""Imports a solution and its helpers, always from source, in a job and in its children."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Callable

from aocrun.common.paths import PACKAGE, users_path
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Request
from aocrun.common.utf16 import is_utf16
from aocrun.worker.process import processes, temporary
from aocrun.worker.solution import guard, opening
from aocrun.worker.solution.own_imports import give_way_to, without_users_folders
from aocrun.worker.solution.stopwatch import Stopwatch

# Solutions are imported below this made-up package, so that no folder's name can clash with a
# library's, while relative imports and pickling still work.
ROOT_PACKAGE = "_workspace"
DOT = "%2E"  # stands for a dot in the name of a file or folder
REQUEST_VARIABLE = "_AOCRUN_REQUEST"
CHILD_HOOK = os.path.join(PACKAGE, "worker", "child")


def enter_workspace(request: Request) -> None:
    path, root = request.path, request.root
    os.chdir(root)
    sys.argv = [path]
    name_as_main(path)
    folders = list(dict.fromkeys([os.path.dirname(path), *request.helpers.folders, root]))
    sys.path[:0] = folders
    give_way_to(folders)
    keep_numba_cache_apart(root)
    # Each Python that the job starts finds our hook on its path, and the request in this file.
    hook_first = filter(None, [CHILD_HOOK, os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(hook_first)
    with suppress(OSError):  # a full disk must not stop the solutions that start no child
        os.environ[REQUEST_VARIABLE] = temporary.temporary_file(request.encode())
    prepare(request)


def name_as_main(path: str) -> None:
    """Helpers look at `__main__.__file__` to find the day."""
    main = sys.modules["__main__"]
    main.__file__ = path
    main.__spec__ = ModuleSpec("__main__", None)  # so multiprocessing does not run that file again


def keep_numba_cache_apart(root: str) -> None:
    """It names a function's module, which is another here than under `python FILE`."""
    usual = os.environ.get("NUMBA_CACHE_DIR") or os.path.join(root, "__pycache__")
    if os.path.basename(usual) != ROOT_PACKAGE:
        os.environ["NUMBA_CACHE_DIR"] = os.path.join(usual, ROOT_PACKAGE)


def join_parent() -> None:
    """In a Python that the solution started."""
    try:
        with open(os.environ[REQUEST_VARIABLE], "rb") as file:
            request = Request.decode(file.read())
    except (KeyError, OSError):  # it was given another environment, or has outlived the job
        return
    if isinstance(request.program, Module) and sys.argv[:1] == ["-c"]:  # as a pool starts it
        name_as_main(request.path)
    prepare(request)
    opening.follow_parent()
    processes.set_up_process(adopts_strays=False)
    if not request.conditions.debug and prints_to_the_runner():
        print_plainly()
        if isinstance(request.program, Adopted):
            from aocrun.worker.solution.children import report_to_job

            report_to_job()
    elif sys.platform == "win32" and sys.stdout:
        # The solution may be reading it, so the code page stays. What that lacks is no failure.
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def prints_to_the_runner() -> bool:
    """A job's two streams are one pipe. Windows cannot tell pipes apart."""
    if sys.platform == "win32":
        return "--multiprocessing-fork" in sys.argv and bool(sys.stdout and sys.stderr)
    return bool(sys.stdout and sys.stderr) and os.path.sameopenfile(1, 2)


def print_plainly() -> None:
    """As the runner reads it, and at once, since a pool's children are ended without notice."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(  # type: ignore[union-attr]
            encoding="utf-8", errors="backslashreplace", newline="\n", line_buffering=True
        )


def prepare(request: Request) -> None:
    root = request.root
    package = sys.modules[ROOT_PACKAGE] = ModuleType(ROOT_PACKAGE)
    package.__path__ = [root]
    if request.helpers.revision:
        sys.meta_path.insert(0, RevisionFinder(*request.helpers.revision))
    sys.meta_path.insert(0, Finder(module_name(request.path, root), request.path))
    compile_afresh(lambda path: users_path(path, root) is not None)
    guard.install(request)


def compile_afresh(applies: Callable[[str], bool]) -> None:
    """Read these modules through `open`, and never their bytecode.

    That is matched by size and whole seconds, so it can outlive a quick edit.
    """
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        return compiled(loader.path) if applies(loader.path) else usual(loader, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


class Finder:
    """Finds what Python would not: a name with a dot, and a solution beside a namesake package."""

    def __init__(self, name: str, path: str) -> None:
        self.name, self.path = name, path

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name == self.name:
            return file_spec(name, self.path)
        step = name.rpartition(".")[2]
        if DOT not in step or not path:
            return None
        place = os.path.join(path[0], step.replace(DOT, "."))
        if not os.path.isdir(place):
            return file_spec(name, place + ".py")
        opening = os.path.join(place, "__init__.py")
        spec = file_spec(name, opening) if os.path.isfile(opening) else ModuleSpec(name, None)
        spec.submodule_search_locations = [place]
        return spec


def file_spec(name: str, path: str) -> ModuleSpec:
    spec = ModuleSpec(name, SourceFileLoader(name, path), origin=path)
    spec.has_location = True
    return spec


def module_name(path: str, root: str) -> str:
    steps = os.path.splitext(path)[0][len(os.path.join(root, "")) :].split(os.sep)
    return ".".join([ROOT_PACKAGE, *(step.replace(".", DOT) for step in steps)])


def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    if is_utf16(source):
        return compile(source.decode("utf-16"), path, "exec", dont_inherit=True)
    return compile(source, path, "exec", dont_inherit=True)


def new_module(path: str, root: str) -> ModuleType:
    """An empty module for the file, under a name that a child process can import."""
    name = module_name(path, root)
    module = sys.modules[name] = ModuleType(name)
    module.__spec__ = spec = file_spec(name, path)
    module.__file__, module.__package__, module.__loader__ = path, spec.parent, spec.loader
    return module


def run_module(module: ModuleType) -> None:
    exec(compiled(str(module.__file__)), vars(module))


def run_module_timed(module: ModuleType, root: str) -> float:
    """Run the module, and return the seconds that the user's top-level code took, imports apart."""
    code = compiled(str(module.__file__))
    stopwatch = Stopwatch()
    with stopwatch.timing_own_code(root):
        exec(code, vars(module))
    return stopwatch.seconds()


def is_users(module: object, root: str) -> bool:
    path = vars(module).get("__file__") if type(module) is ModuleType else None
    return isinstance(path, str) and users_path(path, root) is not None


class RevisionFinder:
    """For `bench --against`: imports the revision's helpers, in place of the working tree's.

    It looks at what the other finders find, since an editable install may bring its own.
    """

    def __init__(self, repository: str, copy: str) -> None:
        with without_users_folders():
            from importlib.util import spec_from_file_location
        self.spec_for = spec_from_file_location
        self.repository, self.copy = os.path.join(os.path.realpath(repository), ""), copy
        sys.path[:] = self.ahead_of(sys.path)
        if "PYTHONPATH" in os.environ:
            folders = os.environ["PYTHONPATH"].split(os.pathsep)
            os.environ["PYTHONPATH"] = os.pathsep.join(self.ahead_of(folders))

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
        return self.spec_for(name, copied) if copied else spec
