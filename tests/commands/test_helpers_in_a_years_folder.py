"""A folder such as aoc22/ that gives the days their year gives its other files no day."""

import pytest

BASE = """
from pathlib import Path
def show(day):
    text = (Path(__file__).parent.parent / "inputs" / f"{day:02}.txt").read_text()
    print("Part 1:", sum(map(int, text.split())))
"""


@pytest.mark.parametrize("options", [[], ["--year", 2022]])
def test_a_helper_reads_the_inputs(folder, options):
    folder.write("aoc22/__init__.py", "")
    folder.write("aoc22/base.py", BASE)
    for day in (1, 2):
        folder.write(f"aoc22/day0{day}.py", f"from .base import show\nshow({day})")
        folder.write(f"inputs/0{day}.txt", f"{day}000\n234\n")
    assert "Found 2 solutions." in folder.aoc("init", "--yes", *options).text
    assert 'input = "inputs/{day:02}.txt"' in folder.read("aoc.toml")
    run = folder.aoc("run")
    assert "1234" in run.out and "2234" in run.out
