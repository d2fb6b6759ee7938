"""Each program that runs is the one that its own source gives."""

import shutil
import sys

import pytest

from harness import LAMP_EXAMPLE, LAMPS

INPUT = "10\n20\n30\n"
PROGRAM = """
import math, sys
lamps = [int(line) for line in sys.stdin]
print("Part 1:", sum(lamps))
print("Part 2:", math.prod(lamps))
"""
WRONG = PROGRAM.replace("sum(lamps)", "sum(lamps) % 50")  # on the real input only
BUILD = """
import shutil, sys
print(sys.argv[1], file=open("builds.log", "a"))
shutil.copyfile(sys.argv[1], sys.argv[2])
"""
SHARED_FILE = 'build = "python build.py {solution} a.out"\ncommand = "python a.out"\n'


@pytest.fixture
def built(folder):
    folder.write("build.py", BUILD)
    return folder


@pytest.mark.parametrize("jobs", [1, 3])
def test_days_whose_builds_write_the_same_file(built, jobs):
    built.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day:02}.xy"\n' + SHARED_FILE)
    for day in (1, 2, 3):
        source = f"import time; input(); time.sleep(0.1); print('Part 1:', {day}00)"
        built.write(f"2021/0{day}.xy", source)
        built.write(f"2021/0{day}.toml", f'[[example]]\ninput = "1"\npart1 = {day}00\n' * 3)
    assert built.aoc("check", "--jobs", jobs, "--json").column("status") == ["correct"] * 9
    assert len(built.read("builds.log").split()) == 3


def test_pytest_comes_back_to_a_day_whose_program_was_replaced(built):
    built.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day:02}.xy"\n' + SHARED_FILE)
    for day, source in enumerate([PROGRAM.replace("sum(", "max("), PROGRAM], 1):
        built.write(f"2021/0{day}.xy", source)
        built.write(f"2021/0{day}.toml", LAMP_EXAMPLE)
    run = built.aoc("--aoc", "-q", command=(sys.executable, "-m", "pytest"), launch=True)
    assert "1 failed, 3 passed" in run.text, run


def test_variants_whose_builds_write_the_same_file(built):
    layouts = [
        f'[[layout]]\nsolution = "{name}/{{year}}-{{day:02}}.xy"\nvariant = "{name}"\n{SHARED_FILE}'
        for name in ("one", "two")
    ]
    built.write("aoc.toml", "".join(layouts))
    built.puzzle(LAMPS, name="aoc2021_day01", text=INPUT, examples=LAMP_EXAMPLE)
    built.write("one/2021-01.xy", WRONG)
    built.write("two/2021-01.xy", PROGRAM)
    built.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    run = built.aoc("check", "--real", "--part", 1, "--json")
    assert run.column("answer") == ["9", "9", "9", "60", "10", "60"]


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize(("output", "builds"), [("a.out", 4), ("{folder}/main", 2)])
def test_a_binary_is_built_again_only_if_it_was_replaced(folder, output, builds):
    folder.write("build.sh", 'echo built >> builds.log; cc "$1" -o "$2"')
    layouts = ""
    for name, answer in [("one", 7), ("two", 8)]:
        layouts += f'[[layout]]\nsolution = "{name}/{{year}}-{{day:02}}.c"\nvariant = "{name}"\n'
        layouts += f'build = "sh build.sh {{solution}} {output}"\ncommand = "./{output}"\n'
        source = f'#include <stdio.h>\nint main() {{ getchar(); puts("Part 1: {answer}"); }}'
        folder.write(f"{name}/2021-01.c", source)
    folder.write("aoc.toml", layouts)
    examples = '[[example]]\ninput = "1"\npart1 = 7\n' * 2
    folder.puzzle("def part1(text): return 7", name="aoc2021_day01", examples=examples)
    assert folder.aoc("check", "--json").column("answer") == ["7", "7", "8"] * 2
    assert len(folder.read("builds.log").split()) == builds


@pytest.fixture
def two_files(built):
    reading = "import math, sys\nlamps = [int(line) for line in sys.stdin]\n"
    built.write("2021/01/part1.xy", reading + "print(sum(lamps))")
    built.write("2021/01/part2.xy", reading + "print(math.prod(lamps))")
    built.write("inputs/aoc2021_day01.txt", INPUT)
    return built


TWO_FILES = '[[layout]]\nsolution = "{year}/{day:02}/part1.xy"\npart2 = "{folder}/part2.xy"\n'
OWN_OUTPUT = 'build = "python build.py {solution} {stem}.out"\n'


@pytest.mark.parametrize(
    "keys",
    [
        'command = "python {solution}"',
        'command = "python -c \'import os; exec(open(os.getenv(\\"F\\")).read())\'"\n'
        'env = { F = "{solution}" }',
        OWN_OUTPUT + 'command = "python {stem}.out"',
        OWN_OUTPUT + 'command = "python part{part}.out"',
        SHARED_FILE,
    ],
    ids=["no build", "env", "stem", "part", "one output"],
)
def test_each_parts_file_is_built_and_run(two_files, keys):
    two_files.write("aoc.toml", TWO_FILES + keys)
    assert two_files.aoc("run", "--json").column("answer") == ["60", "6000"]


def test_a_second_parts_old_program_does_not_stand_in_for_its_source(two_files):
    two_files.write("aoc.toml", TWO_FILES + OWN_OUTPUT + 'command = "python part{part}.out"')
    two_files.write("part2.out", two_files.read("2021/01/part2.xy"))
    two_files.write("2021/01/part2.xy", "this does not run")
    assert two_files.aoc("run", "--json").column("status") == ["unverified", "error"]


def test_both_files_answers_are_sent(two_files, site):
    two_files.write("aoc.toml", TWO_FILES + SHARED_FILE)
    two_files.aoc("submit", "--yes")
    run = two_files.aoc("submit", "--yes")
    assert run.code == 0, run
    assert len(site.posts) == 2
