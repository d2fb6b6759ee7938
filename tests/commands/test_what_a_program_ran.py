"""A tick for a program means that today's source ran, on the input, to a good end."""

import os
import shutil
import sys
import time

import pytest

from harness import LAMP_EXAMPLE

C_SUM = """
#include <stdio.h>
int main() {
    long lamp, sum = 0;
    while (scanf("%ld", &lamp) == 1) sum += lamp;
    printf("Part 1: %ld\\n", sum);
}
"""
FOR_PART_1 = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'
PART_1 = "print('Part 1:', sum(map(int, open(0))))\n"

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")


def make_old(*paths):
    an_hour_ago = time.time() - 3600
    for path in paths:
        os.utime(path, (an_hour_ago, an_hour_ago))


def write_day(folder, name, source, keys, examples=FOR_PART_1):
    stem, ending = name.split(".")
    pattern = f"{stem.removesuffix('01')}{{day:02}}.{ending}"
    folder.write("aoc.toml", f'[[layout]]\nyear = 2021\nsolution = "{pattern}"\n{keys}')
    folder.write(f"{stem}.toml", examples)
    return folder.write(name, source)


@pytest.mark.parametrize(
    ("rest", "examples", "code"),
    [
        ("assert 1 == 2", FOR_PART_1, 1),
        ("print('Part 2:', 1 / 0)", LAMP_EXAMPLE, 1),
        ("print('Part 2:', 1 / 0)", FOR_PART_1, 0),
        ("def solvePartTwo(): 1 / 0\nsolvePartTwo()", FOR_PART_1, 0),
    ],
    ids=["no part 2", "the example is for part 2 too", "it is not", "a function"],
)
def test_a_failure_after_an_examples_answer(folder, rest, examples, code):
    write_day(folder, "day01.xy", PART_1 + rest, 'command = "python {solution}"', examples)
    run = folder.aoc("check", "--part", 1)
    assert run.code == code, run
    assert "exited with code 1" in run.text


@pytest.mark.posix
@needs_cc
@pytest.mark.parametrize(
    "command",
    [
        "env A=1 made/here/solver",
        "./launch made/here/solver",
        pytest.param("sh run.sh", marks=on_linux),
        pytest.param("sh -c 'cd made; here/solver'", marks=on_linux),
    ],
)
def test_an_old_binary_behind_a_launcher(folder, command):
    write_day(folder, "day01.c", C_SUM, f'command = "{command}"')
    folder.write("run.sh", "./launch made/here/solver")
    launch = "#include <unistd.h>\nint main(int n, char **words) { execv(words[1], words + 1); }"
    folder.write("launch.c", launch)
    folder.shell("mkdir -p made/here; cc -o made/here/solver day01.c; cc -o launch launch.c")
    make_old(folder.root / "launch")
    run = folder.aoc("check")
    assert run.code == 0, run

    os.utime(folder.root / "made/here/solver", (time.time() - 60,) * 2)
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "made/here/solver" in run.text
    assert "older than day01.c" in run.text


@on_linux
@needs_cc
@pytest.mark.parametrize(
    "script",
    [
        "./tool </dev/null >/dev/null; cc -o .made day01.c; ./.made",
        "cat day02 >/dev/null; ./.made",
    ],
    ids=["a tool beside the compiler", "another day's binary"],
)
def test_an_old_binary_that_is_not_the_days(folder, script):
    write_day(folder, "day01.c", C_SUM, 'command = "sh run.sh"')
    folder.write("run.sh", script)
    folder.shell("cc -o .made day01.c; cp .made tool; cp .made day02")
    make_old(folder.root / "tool", folder.root / "day02")
    run = folder.aoc("check")
    assert run.code == 0, run


JAVA_SUM = """
package lamps;
public class Day01 {
    public static void main(String[] words) {
        java.util.Scanner lamps = new java.util.Scanner(SOURCE);
        long sum = 0;
        while (lamps.hasNextLong()) sum += lamps.nextLong();
        System.out.println("Part 1: " + sum);
    }
}
"""
JAVA_MAIN = "class Main { public static void main(String[] words) { lamps.Day01.main(words); } }"


@needs_java
@pytest.mark.parametrize(
    "command", ["java -cp out Main", pytest.param("sh run.sh", marks=on_linux)]
)
def test_an_old_class_behind_a_newer_one(folder, command):
    write_day(
        folder, "Day01.java", JAVA_SUM.replace("SOURCE", "System.in"), f'command = "{command}"'
    )
    folder.write("Main.java", JAVA_MAIN)
    folder.write("run.sh", "java -cp out Main")
    folder.shell("javac -d out Main.java Day01.java")
    assert folder.aoc("check").code == 0

    make_old(folder.root / "out/lamps/Day01.class")
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "out/lamps/Day01.class" in run.text


@on_linux
@needs_java
@pytest.mark.parametrize("class_path", ["out", "app.jar"])
def test_a_copy_of_the_input_on_the_class_path(folder, class_path):
    source = JAVA_SUM.replace("SOURCE", 'Day01.class.getResourceAsStream("/day01.txt")')
    keys = f'input = "res/day{{day:02}}.txt"\ncommand = "java -cp {class_path} lamps.Day01"'
    write_day(folder, "Day01.java", source, keys)
    folder.write("res/day01.txt", "10\n20\n")
    folder.shell("javac -d out Day01.java; cp res/day01.txt out; cd out; jar cf ../app.jar *")
    assert folder.aoc("run", "--part", 1, "--json").column("warnings") == [[]]

    folder.write("res/day01.txt", "10\n20\n30\n")
    assert "It never read res/day01.txt" in folder.aoc("run").text


@pytest.mark.posix
@needs_cc
@pytest.mark.parametrize(
    ("other", "edited", "code", "words"),
    [
        ("2020/lib/util.h", ["2021/lib/util.h"], 1, "main is older than 2021/lib/util.h"),
        ("2020/lib/util.h", ["2020/lib/util.h"], 0, None),
        ("old/util.h", ["2021/lib/util.h"], 0, "2021/lib/util.h, which it may include"),
        ("old/util.h", ["2021/lib/util.h", "old/util.h"], 1, "main is older than"),
        ("old/util.h", [], 0, None),
    ],
)
def test_a_header_that_several_files_match(folder, other, edited, code, words):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day:02}.c"\ncommand = "./main"')
    folder.write("2021/01.toml", FOR_PART_1)
    make_old(folder.write("2021/01.c", '#include "util.h"' + C_SUM))
    make_old(folder.write("2021/lib/util.h", ""), folder.write(other, ""))
    folder.shell("cc -I2021/lib -o main 2021/01.c")
    os.utime(folder.root / "main", (time.time() - 60,) * 2)
    for header in edited:
        folder.write(header, "// edited")
    run = folder.aoc("check")
    assert run.code == code, run
    assert ("is older than" in run.text) == bool(words)
    assert (words or "") in " ".join(run.text.split())
