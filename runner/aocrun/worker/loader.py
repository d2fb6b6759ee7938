"""Imports a solution and its helpers, always from source."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from aocrun.worker import aocd_guard
from aocrun.worker.failure import users_path
from aocrun.worker.protocol import Request

# Solutions are imported below this made-up package, so that no folder's name can clash with a
# library's, while relative imports and pickling still work.
ROOT_PACKAGE = "_workspace"
SPAWN_VARIABLE = "_AOCRUN_WORKSPACE"
PATH_AT_START = list(sys.path)


def enter_workspace(request: Request) -> None:
    path, root = request.path, request.root
    os.chdir(root)
    sys.argv = [path]
    sys.path[:0] = dict.fromkeys([os.path.dirname(path), *request.import_folders, root])
    os.environ[SPAWN_VARIABLE] = json.dumps(root)
    prepare(root)
    aocd_guard.install(request.text, request.day)


def prepare_spawned_child() -> None:
    prepare(json.loads(os.environ[SPAWN_VARIABLE]))
    aocd_guard.install(None, None)


def prepare(root: str) -> None:
    package = sys.modules[ROOT_PACKAGE] = ModuleType(ROOT_PACKAGE)
    package.__path__ = [root]
    cached_code = SourceFileLoader.get_code

    def fresh_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        # Bytecode is matched by size and whole seconds, so it can outlive a quick edit.
        return compiled(loader.path) if users_path(loader.path, root) else cached_code(loader, name)

    SourceFileLoader.get_code = fresh_code  # type: ignore[method-assign,assignment]


def is_utf16(data: bytes) -> bool:
    return data[:2] in (b"\xff\xfe", b"\xfe\xff")


def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    if is_utf16(source):
        return compile(source.decode("utf-16"), path, "exec", dont_inherit=True)
    return compile(source, path, "exec", dont_inherit=True)


def new_module(path: str, root: str) -> ModuleType:
    """An empty module for the file, under a name that a child process can import."""
    steps = path[len(os.path.join(root, "")) : -len(".py")].split(os.sep)
    name = ".".join([ROOT_PACKAGE, *(step.replace(".", "_") for step in steps)])
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    module.__package__ = name.rpartition(".")[0]
    module.__loader__ = SourceFileLoader(name, path)
    module.__spec__ = ModuleSpec(name, module.__loader__, origin=path)
    return module


def run_module(module: ModuleType) -> ModuleType:
    exec(compiled(str(module.__file__)), vars(module))
    return module


@contextmanager
def without_users_folders() -> Iterator[None]:
    """Keeps a helper named like a standard module, such as token.py, out of our late imports."""
    users, sys.path = sys.path, list(PATH_AT_START)
    try:
        yield
    finally:
        sys.path = users
