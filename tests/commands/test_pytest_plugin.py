"""`pytest --aoc`."""

import sys
from xml.etree import ElementTree

import pytest

from harness import LAMP_EXAMPLE, LAMPS

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
VARIANT = """
    def off_by_one(lamps):
        print("a clue")
        return sum(lamps) + 1

    VARIANTS = {"part1": [off_by_one]}
"""


@pytest.fixture
def folder(folder):
    folder.puzzle(LAMPS + VARIANT, examples=LAMP_EXAMPLE)
    return folder


def test_each_example_part_and_variant_is_a_test_with_a_readable_id(folder):
    run = folder.aoc("--aoc", "--collect-only", command=PYTEST)
    assert run.out.splitlines()[:3] == [
        "solutions/demo.py::part1[three lamps]",
        "solutions/demo.py::part1[three lamps-off_by_one]",
        "solutions/demo.py::part2[three lamps]",
    ]
    run = folder.aoc("--aoc", "solutions/demo.py", "-k", "not off_by_one", command=PYTEST)
    assert run.code == 0 and "2 passed, 1 deselected" in run.out


def test_failures_read_well_in_junit_output_under_xdist(folder):
    folder.puzzle("import os\nos._exit(3)\ndef part1(text): pass", name="b", examples=LAMP_EXAMPLE)
    run = folder.aoc("--aoc", "-n", 2, "--junitxml", "report.xml", command=PYTEST)
    assert run.code == 1 and "2 failed, 2 passed" in run.out, run
    failures = ElementTree.parse(folder.root / "report.xml").iter("failure")
    words = " ".join(word for failure in failures for word in failure.text.split())
    assert "expected 9 got 10 printed a clue" in words and "exited with code 3" in words
    folder.assert_no_process_left()


def test_without_the_flag_it_collects_and_imports_nothing(folder):
    folder.write(
        "test_mine.py",
        """
        import sys
        def test_modules():
            ours = [name for name in sys.modules if name.startswith("aocrun")]
            assert sorted(ours) == ["aocrun", "aocrun.pytest_plugin"]
        """,
    )
    run = folder.aoc(command=PYTEST)
    assert run.code == 0 and "1 passed" in run.out, run
