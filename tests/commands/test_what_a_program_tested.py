"""A program's own examples and assertions count, as those of a Python file do."""

import shutil
import sys

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")

LAYOUT = '[[layout]]\nyear = 2021\nsolution = "day{day:02}/index.js"\ncommand = "node {solution}"'
START = """
const read = file => require("fs").readFileSync(file, "utf8").trim().split("\\n").map(Number)
const sum = lamps => lamps.reduce((a, b) => a + b)
const real = read(0)
"""


def write_day(folder, code, solved="real"):
    folder.write("aoc.toml", LAYOUT)
    folder.write("day01/index.js", f'{START}{code}\nconsole.log("Part 1:", sum({solved}))')
    folder.write("day01/index.toml", '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n')
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n")


@on_linux
@pytest.mark.parametrize("path", ["day01/test.txt", "inputs/day01_example.txt"])
def test_an_example_that_is_read_beside_the_input(folder, path):
    folder.write(path, "2\n3\n4\n")
    write_day(folder, f'const lamps = read("{path}")', solved="lamps")
    assert f"It read {path} too" in folder.aoc("run").text


@on_linux
@pytest.mark.parametrize(
    "code",
    [
        '// const lamps = read("day01/test.txt")',
        'const test = read("day01/test.txt")\nconsole.assert(sum(test) == 9)',
        'const weights = read("day01/weights.txt")',
    ],
)
def test_other_files_that_give_no_doubt(folder, code):
    folder.write("day01/test.txt", "2\n3\n4\n")
    folder.write("day01/weights.txt", "1\n")
    write_day(folder, code)
    assert folder.aoc("run", "--part", 1, "--json").column("warnings") == [[]]


@pytest.mark.parametrize(
    ("code", "on_examples", "on_both"),
    [
        ("console.assert(sum([1, 2]) == 4)", 0, 1),
        ('console.assert(sum([1, 2]) == 4, "example")', 1, 1),
        ("console.assert(sum(real) == 30)", 0, 0),
    ],
)
def test_an_assertion_that_does_not_end_the_program(folder, code, on_examples, on_both):
    write_day(folder, code)
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 30)
    for options, exit_code in (([], on_examples), (["--real"], on_both)):
        run = folder.aoc("check", *options)
        assert run.code == exit_code, run
        assert "Assertion failed" in run.text


def test_an_assertion_that_is_caught_only_to_be_shown(folder):
    test = 'async function test() { require("assert").equal(sum([1, 2]), 4) }'
    write_day(folder, f"{test}\ntest().catch(console.error)")
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 30)
    run = folder.aoc("check", "--real")
    assert run.code == 1 and "AssertionError" in run.text, run


@pytest.mark.parametrize("value", ["NaN", "undefined", "null", "Infinity"])
def test_the_lack_of_a_value_is_not_sent(folder, site, value):
    write_day(folder, "")
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.write("day01/index.js", f'{START}console.log("Part 1:", {value})')
    run = folder.aoc("submit", 2021, 1, "--yes", "--no-examples")
    assert f"{value} is what a program prints" in " ".join(run.text.split()) and not site.posts


def test_an_assertion_about_a_later_part(folder):
    write_day(folder, 'console.assert(false, "part 2 example")')
    assert folder.aoc("run", "--part", 1, "--json").column("warnings") == [[]]


def test_what_else_it_prints_as_an_error_is_shown(folder):
    write_day(folder, 'console.error("x".repeat(200000)); process.stderr.write("last words")')
    run = folder.aoc("run")
    assert run.code == 0, run
    assert "last words" in run.text
