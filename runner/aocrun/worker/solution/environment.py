"""Gives a solution what `python FILE` would: its folder, arguments and import path, and a guard."""

from __future__ import annotations

import os
import sys
import zlib
from contextlib import suppress
from importlib.machinery import ModuleSpec

from aocrun.common.paths import PACKAGE
from aocrun.common.protocol import Request
from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution import guard, loader
from aocrun.worker.solution.own_imports import give_way_to, without_users_folders

REQUEST_VARIABLE = "_AOCRUN_REQUEST"
CHILD_HOOK = os.path.join(PACKAGE, "worker", "child")


def enter_workspace(request: Request) -> None:
    """Set this process up to run the solution, and see that each Python it starts is too."""
    os.chdir(request.root)
    sys.argv = [request.path]
    name_as_main(request.path)
    own_folder = os.path.dirname(request.path)
    folders = [own_folder, *request.helpers.folders, request.root]
    folders = list(dict.fromkeys(folders))  # each once
    sys.path[:0] = folders
    give_way_to(own_folder)  # the only one of them that `python FILE` searches
    keep_numba_cache_apart(request)
    hand_down(request)
    install_import_hooks(request)


def name_as_main(path: str) -> None:
    """Make the solution's file that of `__main__`, where helpers look to find the day."""
    main = sys.modules["__main__"]
    main.__file__ = path
    main.__spec__ = ModuleSpec("__main__", None)  # so multiprocessing does not run that file again


def keep_numba_cache_apart(request: Request) -> None:
    """Give Numba a cache for this input alone, since it compiles the values of globals in.

    Nor can it share `python FILE`'s, as a module has another name there.
    """
    usual = os.environ.get("NUMBA_CACHE_DIR") or os.path.join(request.root, "__pycache__")
    given = ascii((request.text, request.params)).encode()
    name = f"{len(given)}-{zlib.crc32(given)}"
    os.environ["NUMBA_CACHE_DIR"] = os.path.join(usual, loader.ROOT_PACKAGE, name)
    if config := sys.modules.get("numba.core.config"):  # it was kept warm
        config.reload_config()


def hand_down(request: Request) -> None:
    """Let each Python that the job starts find `child/sitecustomize.py`, and the request."""
    folders = [CHILD_HOOK]
    if inherited := os.environ.get("PYTHONPATH"):
        folders.append(inherited)
    os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    with suppress(OSError):  # a full disk must not stop the solutions that start no child
        os.environ[REQUEST_VARIABLE] = temporary_file(request.encode())


def install_import_hooks(request: Request) -> None:
    """Install the hooks that a job and its children share. Each goes ahead of the one before."""
    if request.helpers.revision:
        with without_users_folders():
            from aocrun.worker.solution.revision import prefer_revision

        prefer_revision(*request.helpers.revision)
    loader.make_importable(request.path, request.root)
    guard.install(request)
