import contextlib

import psutil
import pytest
from hypothesis import settings

from harness import LAMP_EXAMPLE, LAMPS, Folder, needs_posix
from stand_in import TOKEN, Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix"):
        needs_posix()


@pytest.fixture
def folder(tmp_path):
    """An empty folder, with a home of its own."""
    folder = Folder(tmp_path)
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
