"""Does the job that runs a file's test functions, by pytest if this Python has it."""

from __future__ import annotations

import sys

from aocrun.common.file_tests import NamedTests
from aocrun.common.paths import folders_up
from aocrun.common.protocol import Request, Send
from aocrun.worker.adopted.surroundings import Surroundings, set_variables
from aocrun.worker.solution.own_imports import without_users_folders
from aocrun.worker.testing import without_pytest
from aocrun.worker.testing.referee import Referee

OLDEST_PYTEST = 7


def run_suite(tests: NamedTests, request: Request, send: Send) -> None:
    """Run the tests. The runner hears of each one's verdict."""
    sys.dont_write_bytecode = True
    run = without_pytest.run
    with without_users_folders():
        if has_pytest():
            from aocrun.worker.testing import with_pytest

            run = with_pytest.run
    if tests["folder"]:
        Surroundings(folders_up(tests["path"], request.root)).enter(tests["folder"])
        set_variables(tests["env"], tests["inputs"][0])
    referee = Referee(tests, request, send)
    run(referee)
    referee.report()


def has_pytest() -> bool:
    try:
        import pytest
    except ImportError:
        return False
    return int(pytest.__version__.partition(".")[0]) >= OLDEST_PYTEST
