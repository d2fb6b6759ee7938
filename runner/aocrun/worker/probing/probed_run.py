"""Has a job compile the user's files with probes, and tells the runner what those saw."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from aocrun.common.paths import users_path
from aocrun.common.protocol import Request, Send
from aocrun.worker.probing.probes import Probe
from aocrun.worker.probing.rewriting import with_probes
from aocrun.worker.process import ending
from aocrun.worker.solution import loader

MOST_FRAMES = 10_000  # each `elif` and each term of a sum is a level of the tree


@contextmanager
def probed(request: Request, send: Send) -> Iterator[None]:
    """Probe what is compiled from now on. Report when the block ends, or the job is stopped."""
    probes: list[Probe] = []
    pid = os.getpid()
    compile_plainly = loader.compile_source

    def compile_with_probes(source: Any, path: str) -> CodeType:
        name = users_path(path, request.root)
        plain = compile_plainly(source, path)  # first, since the rewriting changes a tree
        if name is None:
            return plain
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, MOST_FRAMES))
        try:
            tree = ast.parse(source, path)  # which takes a tree too
            code, new_probes = with_probes(tree, path, name)
        except RecursionError:
            return plain
        finally:
            sys.setrecursionlimit(limit)
        probes.extend(new_probes)
        return code

    def report() -> None:
        if os.getpid() != pid:  # a solution that forks comes here twice
            return
        sightings = []
        for probe in probes:
            sightings += probe.sightings()
        send({"sightings": sightings})

    loader.compile_source = compile_with_probes
    ending.AT_A_STOP.append(report)
    try:
        yield
    finally:
        report()
