"""Joins a Python that the solution has started to its job. `child/sitecustomize.py` calls this."""

from __future__ import annotations

import os
import sys

from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Request
from aocrun.worker.process import processes
from aocrun.worker.solution import changes, data_files, environment, opening
from aocrun.worker.solution.own_imports import give_way_to


def join_parent() -> None:
    """Give this process its parent's modules, input and guard."""
    try:
        with open(os.environ[environment.REQUEST_VARIABLE], "rb") as file:
            request = Request.decode(file.read())
    except (KeyError, OSError):  # it was given another environment, or has outlived the job
        return
    started_by_a_pool = sys.argv[:1] == ["-c"]
    if isinstance(request.program, Module) and started_by_a_pool:
        environment.name_as_main(request.path)
    environment.install_import_hooks(request)
    opening.follow_parent()
    opening.hide(request.conditions.hidden_files)
    if isinstance(request.program, (Module, Adopted)):
        data_files.report_as_child(request)
    if request.conditions.is_undone:
        changes.ChangeGuard(request, send=lambda _: None).install()
    processes.set_up_process(adopts_strays=False)

    if not request.conditions.debug and prints_to_the_runner():
        processes.print_plainly()
        if isinstance(request.program, Adopted):
            from aocrun.worker.solution.children import report_to_job

            report_to_job()
    elif sys.platform == "win32" and sys.stdout:
        # The solution may be reading it, so the code page stays. What that lacks is no failure.
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    if sys.argv and os.path.isfile(sys.argv[0]):  # a script, whose folder will lead the path
        give_way_to(os.path.dirname(os.path.realpath(sys.argv[0])))


def prints_to_the_runner() -> bool:
    """Tell whether this process has the job's own output, where both streams are one pipe."""
    if not sys.stdout or not sys.stderr:
        return False
    if sys.platform == "win32":  # which cannot tell pipes apart
        return "--multiprocessing-fork" in sys.argv
    return os.path.sameopenfile(1, 2)
