"""A compiled program that is older than its source gives no answer."""

import os
import re
import shutil
import sys
import time

import pytest

from harness import LAMP_EXAMPLE

SUM = """
#include <stdio.h>
int main() {
    long lamp, sum = 0;
    while (scanf("%ld", &lamp) == 1) sum += lamp;
    printf("Part 1: %ld\\n", sum);
}
"""
LAYOUT = '[[layout]]\nsolution = "{year}/day{day}/Main.ENDING"\n'
needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def make_old(path):
    an_hour_ago = time.time() - 3600
    os.utime(path, (an_hour_ago, an_hour_ago))


def check(folder, ending, keys):
    folder.write("aoc.toml", LAYOUT.replace("ENDING", ending) + keys)
    folder.write("2021/day1/Main.toml", LAMP_EXAMPLE)
    return folder.aoc("check", "--part", 1)


@pytest.mark.posix
@needs_cc
@pytest.mark.parametrize(
    ("build", "code"),
    [("", 1), ('build = "cc -o debug {solution}"', 1), ('build = "cc -o main {solution}"', 0)],
)
def test_a_binary_from_before_the_last_edit(folder, build, code):
    folder.write("2021/day1/Main.c", SUM)
    folder.shell("cc -o main 2021/day1/Main.c")
    make_old(folder.root / "main")
    run = check(folder, "c", f'command = "./main"\n{build}')
    assert run.code == code, run
    assert ("main is older than 2021/day1/Main.c" in run.text) == bool(code)
    assert ("`build`" in run.text) == bool(code)


@pytest.mark.parametrize(
    ("words", "old_file", "is_outdated"),
    [
        ("-jar app.jar", "app.jar", True),
        ("-cp out day1.Main", "out/day1/Main.class", True),
        ("-cp app.jar day1.Main", "app.jar", True),
        ("Main", "Main.class", True),
        ("bin/app.dll", "bin/app.dll", True),
        ("-cp library.jar Main", "library.jar", False),
        ("Runner 1", "Runner.class", False),
        ("-jar app.jar {solution}", "app.jar", False),
    ],
)
def test_what_a_virtual_machine_starts(folder, words, old_file, is_outdated):
    folder.write("machine.py", "import sys; print('Part 1:', sum(map(int, sys.stdin)))")
    folder.write("2021/day1/Main.java", "public class Main {}")
    make_old(folder.write(old_file, b"\0day1/Main.class" if "app" in old_file else b"\0"))
    run = check(folder, "java", f'command = "python machine.py {words}"')
    assert run.code == int(is_outdated), run
    assert (f"{old_file} is older" in run.text) == is_outdated


@pytest.mark.posix
@needs_cc
@pytest.mark.parametrize("path", ["2021/day{}/main.c", "day{}.c"])
def test_the_layout_that_init_suggests_builds_the_program(folder, path):
    for day in (1, 2):
        folder.write(path.format(day), SUM)
    folder.write(path.format(1).replace(".c", ".toml"), LAMP_EXAMPLE)
    keys = re.findall(r"^  (\w+ = .*)", folder.aoc("init", "--yes").out, re.MULTILINE)
    folder.write("aoc.toml", "\n".join(["[[layout]]", *keys]))
    run = folder.aoc("check", 2021, 1, "--part", 1, "--json")
    assert run.column("status") == ["correct"], run


def test_init_suggests_cargo_for_a_crate(folder):
    for day in (1, 2):
        folder.write(f"day-0{day}/Cargo.toml", "")
        folder.write(f"day-0{day}/src/bin/part1.rs", "fn main() {}")
    text = folder.aoc("init", "--yes").out
    assert 'build = "cargo build --release --manifest-path day-{day:02}/Cargo.toml' in text
    assert 'command = "day-{day:02}/target/release/{stem} {input}"' in text


@pytest.mark.parametrize(
    ("printed", "answers"),
    [
        ("Part 1: 60n\nPart 2: -6000n", ["60", "-6000"]),
        ("60n 6000n", ["60", "6000"]),
        ("Part 1: \x1b[33m60n\x1b[39m\nPart 2: a60n", ["60", "a60n"]),
    ],
)
def test_a_big_int_is_its_number(folder, printed, answers):
    folder.write("aoc.toml", LAYOUT.replace("ENDING", "js") + 'command = "python {solution}"')
    folder.write("2021/day1/Main.js", f"input(); print({printed!r})")
    folder.write("inputs/aoc2021_day01.txt", "10\n")
    assert folder.aoc("run", "--json").column("answer") == answers


@pytest.mark.posix
@needs_cc
@pytest.mark.parametrize(
    ("top", "is_outdated"),
    [
        ('#include "../util.h"', True),
        ('#include "../all.h" // with util.h', True),
        ("", False),
        ('/*\n#include "../util.h"\n*/', False),
        ('#ifdef DEBUG\n#include "../util.h"\n#endif', False),
    ],
)
def test_a_header_that_the_build_overlooks(folder, top, is_outdated):
    source = folder.write("2021/day1/Main.c", top + SUM)
    guarded = '#ifndef ALL\n#define ALL\n#include "all.h"\n#include "util.h"\n#endif\n'
    make_old(folder.write("2021/all.h", guarded))
    header = folder.write("2021/util.h", "")
    folder.shell("cc -o main 2021/day1/Main.c")
    make_old(source)
    make_old(folder.root / "main")
    header.touch()
    run = check(folder, "c", 'command = "./main"\nbuild = "true"')
    assert run.code == int(is_outdated), run
    assert ("main is older than 2021/util.h" in run.text) == is_outdated
    assert check(folder, "c", 'command = "./main"\nbuild = "cc -o main {solution}"').code == 0


@pytest.mark.parametrize(
    ("script", "words", "is_outdated"),
    [
        ("dist/2021/day1/Main.js", "dist/2021/day1/Main.js", True),
        ("dist/day1/Main.js", "dist/day1/Main", True),
        ("2021/day1/Main.mjs", "2021/day1/Main.mjs", True),
        ("dist/Main.js", "dist/Main.js 1", False),
        ("2021/day1/loader.js", "2021/day1/loader.js", False),
    ],
)
def test_a_script_that_is_generated_from_the_source(folder, script, words, is_outdated):
    folder.write("node.py", "import sys; print('Part 1:', sum(map(int, sys.stdin)))")
    folder.write("2021/day1/Main.ts", "// edited")
    make_old(folder.write(script, "// generated"))
    run = check(folder, "ts", f'command = "python node.py {words}"')
    assert run.code == int(is_outdated), run
    assert (f"{script} is older" in run.text) == is_outdated


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")
@needs_cc
@pytest.mark.parametrize(
    ("output", "edit", "code"), [("Main", "oops", 1), ("Main", "", 0), ("other", "", 0)]
)
def test_a_script_that_goes_on_after_its_compiler_failed(folder, output, edit, code):
    folder.write("2021/day1/Main.c", SUM)
    folder.shell("cc -o Main 2021/day1/Main.c")
    make_old(folder.root / "Main")
    folder.write("2021/day1/Main.c", SUM + edit)
    folder.write("run.sh", f'cc -o {output} "$1"\n./{output}\n')
    run = check(folder, "c", 'command = "sh run.sh {solution}"')
    assert run.code == code, run
    assert ("It ran Main, which is older" in run.text) == bool(code)


@pytest.mark.posix
@needs_cc
@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(("sign", "code"), [("-=", 1), ("+=", 0)])
def test_a_program_that_git_wrote_is_built_again(folder, sign, code):
    source = folder.write("2021/day1/Main.c", SUM)
    rules = "main: main.o ; cc -o main main.o\nmain.o: 2021/day1/Main.c ; cc -c -o main.o $<\n"
    folder.write("Makefile", rules)
    folder.shell("make")
    folder.write("2021/day1/Main.c", SUM.replace("+=", sign))
    folder.git("init")
    folder.git("add", "-f", ".")
    folder.git("commit", "-m", "Solve", "--date", "2021-12-01T12:00:00")
    make_old(source)
    for name in ("main.o", "main"):
        (folder.root / name).unlink()
        folder.git("checkout", name)
    run = check(folder, "c", 'command = "./main"\nbuild = "make"')
    assert run.code == code, run
    assert ("-9" in run.text) == bool(code)
