"""A layout gives each program its folder, and each lone answer its part."""

import re
import shutil

import pytest

C_SOURCE = """#include <stdio.h>
int main() {
    FILE *f = fopen("input", "r");
    long x, sum = 0;
    while (fscanf(f, "%ld", &x) == 1) sum += x;
    printf("Part 1: %ld\\n", sum);
}
"""
LAYOUT = "[[layout]]\nsolution = '{year}/day{day}/main.py'\ninput = '{folder}/input.txt'\n"
COMMAND = "command = 'python {solution}'\n"
SUM = "print(sum(map(int, open(0))))"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("source", ["main.c", "src/main.c"])
def test_the_printed_layout_runs_a_program_where_its_input_is(folder, source):
    for day in (1, 2):
        folder.write(f"2019/day{day}/{source}", C_SOURCE)
        folder.write(f"2019/day{day}/input", "10\n20\n30\n")
    lines = re.findall(r"(?m)^  (\[\[.*|\w+ = .*)", folder.aoc("init", "--yes").out)
    folder.write("aoc.toml", "\n".join(lines))
    assert folder.aoc("run", 2019, 1, "--json").column("answer")[0] == "60"


@pytest.mark.parametrize(("opened", "is_named"), [("input.txt", True), ("input2.txt", False)])
def test_a_failure_in_the_wrong_folder_names_cwd(folder, opened, is_named):
    folder.write("aoc.toml", LAYOUT + COMMAND)
    folder.write("2019/day1/main.py", f"open('{opened}')")
    folder.write("2019/day1/input.txt", "10\n")
    assert ('cwd = "{folder}"' in folder.aoc("run", 2019, 1).text) == is_named


@pytest.mark.parametrize("command", ["", COMMAND])
@pytest.mark.parametrize("part2", ["", "part2 = '{folder}/main_b.py'\n"])
def test_a_lone_answer_is_the_first_where_the_second_gets_a_file(folder, command, part2):
    folder.write("aoc.toml", LAYOUT + command + part2)
    folder.write("2019/day1/main.py", SUM)
    folder.write("2019/day1/input.txt", "10\n20\n30\n")
    row = folder.aoc("run", 2019, 1, "--json").rows[0]
    assert (row["answer"], bool(row["warnings"])) == ("60", not part2)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("Day 7 is not implemented", None),
        ("No solution for 2019 day 7 yet", None),
        ("Part 1 of day 7 has not been solved", None),
        ("Part 1: 12 boards are not solved", "12"),
    ],
)
def test_a_day_that_is_not_implemented_has_no_answer(folder, line, answer):
    folder.write("aoc.toml", LAYOUT + COMMAND)
    folder.write("2019/day7/main.py", f"input()\nprint({line!r})")
    folder.write("2019/day7/input.txt", "10\n")
    assert folder.aoc("run", 2019, 7, "--json").rows[0]["answer"] == answer
