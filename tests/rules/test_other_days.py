"""Which paths name another day than 2021 day 7."""

import pytest

from aocrun.common.other_days import names_another_day


@pytest.mark.parametrize(
    ("path", "own_input", "expected"),
    [
        ("day6.txt", "day7.txt", True),
        ("day07/day06.txt", "day07/input.txt", True),
        ("2021/06/input.txt", "2021/07/input.txt", True),
        ("inputs/input06.txt", "inputs/aoc2021_day07.txt", True),
        ("inputs/2.txt", "inputs/7.txt", True),
        ("21/06.in", "21/07.in", True),
        ("2020/day07/input.txt", "2021/day07/input.txt", True),
        ("D:\\aoc\\Day 6\\input.txt", "input.txt", True),
        ("day07/input2.txt", "day07/input.txt", False),
        ("inputs/2.txt", "inputs/input.txt", False),
        ("07/10.txt", "07/input.txt", False),
        ("21/input.txt", "21/07.in", False),
        ("/home/user6/aoc2020/input.txt", "input.txt", False),
        ("inputs/100.txt", "inputs/7.txt", False),
    ],
)
def test_paths(path, own_input, expected):
    assert names_another_day(path, own_input, 2021, 7) is expected
