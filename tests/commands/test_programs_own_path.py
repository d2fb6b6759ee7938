"""A program that opens the input by a relative path of its own can be given other inputs."""

import shutil

import pytest

from harness import LAMP_EXAMPLE

pytestmark = pytest.mark.posix

INPUT = "10\n20\n30\n"
OWN_INPUT = "2021/01/input.txt"
LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}/a.ENDING"\ninput = "{folder}/input.txt"\n'
PYTHON = """
import math
lamps = list(map(int, open(PATH)))
print("Part 1:", sum(lamps))
print("Part 2:", math.prod(lamps))
"""
NODE = """
const lamps = require("fs").readFileSync(__dirname + "/input.txt", "utf8").trim().split("\\n");
console.log("Part 1:", lamps.map(Number).reduce((a, b) => a + b));
console.log("Part 2:", lamps.map(Number).reduce((a, b) => a * b));
"""
C = """
#include <stdio.h>
int main() {
    FILE *file = fopen("input.txt", "r");
    long lamp, sum = 0, product = 1;
    while (fscanf(file, "%ld", &lamp) == 1) sum += lamp, product *= lamp;
    printf("Part 1: %ld\\nPart 2: %ld\\n", sum, product);
}
"""
BY_PYTHON = 'command = "python {solution}"\n'
IN_ITS_FOLDER = 'cwd = "{folder}"\n'


def write_day(folder, ending, source, keys):
    folder.write("aoc.toml", LAYOUT.replace("ENDING", ending) + keys)
    folder.write(f"2021/01/a.{ending}", source)
    folder.write("2021/01/a.toml", LAMP_EXAMPLE)
    return folder.write(OWN_INPUT, INPUT)


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool}")


@pytest.mark.parametrize(
    ("ending", "source", "keys"),
    [
        ("xy", PYTHON.replace("PATH", repr(OWN_INPUT)), BY_PYTHON),
        ("xy", PYTHON.replace("PATH", "'../01/input.txt'"), BY_PYTHON + IN_ITS_FOLDER),
        pytest.param("js", NODE, 'command = "node {solution}"', marks=needs("node")),
        pytest.param(
            "c", C, IN_ITS_FOLDER + 'build = "cc a.c"\ncommand = "./a.out"', marks=needs("cc")
        ),
    ],
    ids=["from the root", "from its folder", "beside its source", "compiled"],
)
def test_its_examples_run_and_its_answer_is_sent(folder, site, ending, source, keys):
    own_input = write_day(folder, ending, source, keys)
    changed = own_input.stat().st_ctime_ns
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["9", "24"], run
    run = folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")], run
    assert own_input.stat().st_ctime_ns == changed


def test_a_wrong_one_fails_on_the_examples_own_answer(folder):
    write_day(
        folder, "xy", PYTHON.replace("PATH", repr(OWN_INPUT)).replace("sum", "max"), BY_PYTHON
    )
    run = folder.aoc("check", "--json")
    assert run.column("status") == ["wrong", "correct"], run
    assert run.column("answer") == ["4", "24"]


def test_a_linked_folder_of_inputs_is_left_whole(folder):
    write_day(folder, "xy", PYTHON.replace("PATH", "'in/1.txt'"), BY_PYTHON)
    folder.write("aoc.toml", folder.read("aoc.toml").replace("{folder}/input", "in/{day}"))
    folder.write("private/1.txt", INPUT)
    (folder.root / "in").symlink_to("private")
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["9", "24"], run
    assert folder.read("private/1.txt") == INPUT


def test_a_tool_that_may_keep_the_text_is_given_no_example(folder):
    write_day(folder, "xy", PYTHON.replace("PATH", "'out/copy'"), 'command = "sh run.sh"')
    folder.write("out/copy", "")
    folder.write("run.sh", f"cp {OWN_INPUT} out/copy; python3 2021/01/a.xy")
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "Read standard input" in run.text
    assert folder.read("out/copy") == INPUT


KEEPS_A_COPY = f"""
import os, shutil
open({OWN_INPUT!r}).close()
if not os.path.exists("copy") or os.path.getmtime("copy") < os.path.getmtime({OWN_INPUT!r}):
    shutil.copyfile({OWN_INPUT!r}, "copy")
"""


def test_an_example_is_no_newer_than_a_copy_that_it_keeps_of_the_input(folder):
    write_day(folder, "xy", KEEPS_A_COPY + PYTHON.replace("PATH", "'copy'"), BY_PYTHON)
    checked = folder.aoc("check")
    assert folder.aoc("run", "--json").column("answer") == ["60", "6000"]
    assert checked.code == 1, checked


@pytest.mark.parametrize("command", ["python run.py {day}", "python -m run {day}"])
def test_a_runner_in_the_days_own_language_gets_the_example(folder, site, command):
    own_input = write_day(folder, "py", PYTHON, f'command = "{command}"')
    runner = f"import runpy\nrunpy.run_path('2021/01/a.py', {{'PATH': {OWN_INPUT!r}}})"
    folder.write("run.py", runner)
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["9", "24"], run
    run = folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")], run
    assert own_input.read_text() == INPUT
