"""What an adopted file prints to say that its test has passed is no answer."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
PARTS = "def part1(text): return sum(map(int, text.split()))\n"
TEST = "example = '5 6'\ngot = part1(example)\nassert got == 11\nprint('ok')\n"
READ = "data = open('input.txt').read()\n"


@pytest.mark.parametrize("code", [READ + TEST, TEST + READ], ids=["read first", "test first"])
def test_the_part_is_called_as_if_nothing_was_printed(folder, code):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/01/input.txt", "10\n20\n35\n")
    folder.write("2021/01/main.py", PARTS + code)
    run = folder.aoc("run", 2021, 1)
    assert run.code == 0
    assert " 65 " in run.text
    assert "Doubtful" not in run.text
