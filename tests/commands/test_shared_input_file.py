"""Of two days whose input is one file, the later one's answers are doubtful."""

import pytest

from repos import real

SCRIPT = "import sys\nprint('Part 1:', len(sys.stdin.read()))\n"


@pytest.mark.parametrize(
    ("place", "year", "day"), [("data/{day:02}.txt", 2022, 1), ("data/01.txt", 2021, 2)]
)
def test_the_later_day_is_doubted(folder, place, year, day):
    layout = '[[layout]]\nsolution = "y{year}/day{day:02}.py"\n'
    folder.write("aoc.toml", f'{layout}input = "{place}"\n')
    folder.write("data/01.txt", real(1))
    folder.write("y2021/day01.py", SCRIPT)
    folder.write(f"y{year}/day{day:02}.py", SCRIPT)
    assert "is also the input of 2021" in folder.aoc("run", year, day).text
    assert "is also the input" not in folder.aoc("run", 2021, 1).text
