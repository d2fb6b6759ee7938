import contextlib
import os
import sys

import psutil
import pytest
from hypothesis import settings

from forker import NO_FORKER, Forker
from harness import INHERITED, LAMP_EXAMPLE, LAMPS, START_UP, Folder, needs_posix
from repos import INPUT, REAL, SOLUTION, SUM, commit
from stand_in import TOKEN, Site

# Or each of pytest's workers would compile every test file again, on every run.
sys.dont_write_bytecode = False
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix"):
        needs_posix()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since many tests wait for a clock."""
    return 2 * psutil.cpu_count()


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.getoption("dist", None) == "load":  # it would leave one worker the slow tests
        config.option.dist = "worksteal"


@pytest.fixture(scope="session")
def forker():
    if sys.platform != "linux" or os.environ.get("TEST_LAUNCH_ALL"):
        yield NO_FORKER
        return
    with Forker(
        {name: os.environ[name] for name in INHERITED if name in os.environ} | START_UP
    ) as it:
        yield it


@pytest.fixture
def folder(tmp_path, forker):
    """An empty folder, with a home of its own."""
    folder = Folder(tmp_path, forker)
    yield folder
    for process in folder.processes():
        with contextlib.suppress(psutil.Error):
            process.kill()


@pytest.fixture
def site(folder):
    """The stand-in, with `folder` logged in to it."""
    site = Site().start()
    folder.env |= {"AOC_URL": site.url, "AOC_SESSION": TOKEN}
    yield site
    site.stop()


@pytest.fixture
def lamps(folder):
    """`folder`, with a right solution to the stand-in's puzzle as 2021 day 1, and no input."""
    folder.puzzle(LAMPS, name="aoc2021_day01", text=None, examples=LAMP_EXAMPLE)
    return folder


@pytest.fixture
def repo(folder):
    """`folder`, as an empty git repository."""
    folder.git("init", "--initial-branch", "main")
    return folder


@pytest.fixture
def native(repo):
    """`repo`, with a committed workspace that has one solution, and its input."""
    repo.aoc("init")
    repo.write(SOLUTION, SUM)
    repo.write(INPUT, REAL)
    commit(repo)
    return repo
