"""A solution that needs a token's variable is told why it is not there."""

import pytest

from stand_in import TOKEN

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'


@pytest.mark.parametrize(
    ("name", "is_withheld"), [("AOC_SESSION", True), ("MY_COOKIE", True), ("NEVER_SET", False)]
)
def test_a_key_error_for_a_withheld_variable_is_explained(folder, name, is_withheld):
    folder.env |= {"AOC_SESSION": TOKEN, "MY_COOKIE": f"session={TOKEN}"}
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/helper.py", f"import os\nTOKEN = os.environ[{name!r}]\n")
    folder.write("2021/day01/main.py", "import helper\nprint(len(open('input.txt').read()))\n")
    text = folder.aoc("run", 2021, 1).text
    assert f"KeyError: {name!r}" in text
    assert (f"aoc withholds {name}" in text) == is_withheld
    assert ("os.environ.get" in text) == is_withheld
