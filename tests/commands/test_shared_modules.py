"""A program gives no answer if a module that it was made from is older than that one's source."""

import os
import shutil
import sys
import time

import pytest

needs_make = pytest.mark.skipif(
    not (shutil.which("cc") and shutil.which("make")) or sys.platform != "linux",
    reason="needs make, and a C compiler that names the sources in a binary",
)
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")

JAVA_DAY = """
public class Day01 {
    public static void main(String[] words) {
        System.out.println("Part 1: " + lib.Util.twice(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
JAVA_UTIL = """
package lib;
public class Util { public static int twice(int n) { return n * new Two().value; } }
"""
C_DAY = """
#include <stdio.h>
int twice(int n);
int main() { int n; scanf("%d", &n); printf("Part 1: %d\\n", twice(n)); }
"""


def write_layout(folder, name, keys):
    pattern = name.replace("01", "{day:02}")
    folder.write("aoc.toml", f'[[layout]]\nyear = 2021\nsolution = "{pattern}"\n{keys}')
    folder.write(name.partition(".")[0] + ".toml", '[[example]]\ninput = "4"\npart1 = 8\n')


def save_later(folder, name):
    """Make this file the only one that has been saved since the build."""
    now = time.time()
    for path in folder.root.rglob("*"):
        os.utime(path, (now - 60 if path.name == name else now - 600,) * 2)


@pytest.mark.posix
@needs_java
@pytest.mark.parametrize(
    ("command", "saved", "message"),
    [
        ("java -cp out Day01", "Util.java", "out/lib/Util.class is older than src/lib/Util.java"),
        ("java -cp out Day01", "Numbers.java", "Two.class is older than common/Numbers.java"),
        ("java -cp out Day01", "Unused.java", None),
        ("java -cp app.jar Day01", "Util.java", "app.jar is older than src/lib/Util.java"),
        ("java -cp app.jar Day01", "Unused.java", None),
    ],
)
def test_a_class_that_the_build_leaves_out(folder, command, saved, message):
    keys = f'build = "javac -cp out -d out {{solution}}"\ncommand = "{command}"'
    write_layout(folder, "src/Day01.java", keys)
    folder.write("src/Day01.java", JAVA_DAY)
    folder.write("src/lib/Util.java", JAVA_UTIL)
    folder.write("common/Numbers.java", "package lib; class Two { int value = 2; }")
    folder.write("src/Unused.java", "class Unused {}")
    folder.shell("javac -d out src/*.java src/lib/*.java common/*.java; jar cf app.jar -C out .")
    save_later(folder, saved)
    run = folder.aoc("check")
    assert run.code == int(bool(message)), run
    assert (message or "") in " ".join(run.text.split())


@needs_make
@pytest.mark.parametrize(
    ("makefile", "saved", "message"),
    [
        ("day01: day01.o util.o", "two.h", "day01 is older than two.h"),
        ("day01: day01.o util.o two.h\n\tcc -o $@ day01.o util.o", "two.h", "util.o is older"),
        ("day01: day01.c\n\tcc -o $@ day01.c util.c", "util.c", "day01 is older than util.c"),
        ("day01: day01.o util.o\nutil.o: two.h", "two.h", None),
        ("day01: day01.o util.o", "util.c", None),
        ("day01: day01.o util.o", "unused.c", None),
    ],
)
def test_a_module_that_the_makefile_overlooks(folder, makefile, saved, message):
    write_layout(folder, "day01.c", 'build = "make {stem}"\ncommand = "./{stem}"')
    folder.write("day01.c", C_DAY)
    folder.write("util.c", '#include "two.h"\nint twice(int n) { return TWO * n; }')
    folder.write("two.h", "#define TWO 2\n")
    folder.write("unused.c", "int unused;")
    folder.write("Makefile", makefile + "\n")
    folder.shell("make day01 unused.o")
    save_later(folder, saved)
    run = folder.aoc("check")
    assert run.code == int(bool(message)), run
    assert (message or "") in " ".join(run.text.split())


@needs_make
@pytest.mark.parametrize(("module", "code"), [("util.o", 1), ("util.c", 0)])
def test_an_old_object_that_the_build_links(folder, module, code):
    keys = f'build = "cc -o day {{solution}} {module}"\ncommand = "./day"'
    write_layout(folder, "day01.c", keys)
    folder.write("day01.c", C_DAY)
    folder.write("util.c", "int twice(int n) { return 2 * n; }")
    folder.shell("cc -c util.c")
    save_later(folder, "util.c")
    run = folder.aoc("check")
    assert run.code == code, run
    assert ("util.o is older than util.c" in run.text) == bool(code)
