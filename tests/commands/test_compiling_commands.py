"""Scripts and launchers that compile, and builds that go by dates, give only today's answer."""

import os
import shutil
import sys
import time

import pytest

pytestmark = pytest.mark.posix

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="needs make")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")

C_SUM = """
#include <stdio.h>
int main() {
    long lamp, sum = START;
    while (scanf("%ld", &lamp) == 1) sum += lamp;
    printf("Part 1: %ld\\n", sum);
}
"""
JAVA_SUM = """
public class Day01 {
    public static void main(String[] words) {
        java.util.Scanner lamps = new java.util.Scanner(System.in);
        long sum = 0;
        while (lamps.hasNextLong()) sum += lamps.nextLong();
        System.out.println("Part 1: " + sum);
    }
}
"""
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'
LONG_INPUT = "".join(f"{number}\n" for number in range(1000, 3000, 7))
BY_SCRIPT = 'command = "sh run.sh {solution}"'
BY_MAKE = 'build = "make {stem}"\ncommand = "./{stem}"'


def write_layout(folder, pattern, keys):
    layout = f'[[layout]]\nyear = 2021\nsolution = "{pattern}"\ninput = "in/{{day:02}}.txt"\n'
    folder.write("aoc.toml", layout + keys)
    folder.write(pattern.format(day=1).partition(".")[0] + ".toml", EXAMPLE)


def date_back(folder, seconds, *names):
    for name in names:
        os.utime(folder.root / name, (time.time() - seconds,) * 2)


@on_linux
@needs_cc
def test_an_old_binary_of_any_name_after_a_failed_compiler(folder):
    write_layout(folder, "day{day:02}.c", BY_SCRIPT)
    folder.write("run.sh", "cc -o sol $1\n./sol\n")
    folder.write("day01.c", C_SUM.replace("START", "0"))
    assert folder.aoc("check").code == 0

    date_back(folder, 60, "sol")
    folder.write("day01.c", C_SUM)
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "It ran sol, which is older than day01.c" in run.text


@on_linux
@needs_java
@pytest.mark.parametrize(
    ("keys", "edit", "code"), [(BY_SCRIPT, "oops", 1), ('command = "java {solution}"', "", 0)]
)
def test_an_old_class_counts_only_if_it_is_run(folder, keys, edit, code):
    write_layout(folder, "Day{day:02}.java", keys)
    folder.write("run.sh", "javac $1\njava Day01\n")
    folder.write("Day01.java", JAVA_SUM)
    folder.shell("javac Day01.java")
    date_back(folder, 60, "Day01.class")
    folder.write("Day01.java", JAVA_SUM + edit)
    run = folder.aoc("check")
    assert run.code == code, run
    assert ("It ran Day01.class" in run.text) == bool(code)


def test_days_that_a_script_compiles_to_one_file(folder):
    write_layout(folder, "day{day:02}.c", BY_SCRIPT)
    folder.write("run.sh", "cp $1 out; sleep 0.3; cat >/dev/null; sh out")
    for day in (1, 2):
        folder.write(f"day0{day}.c", f"echo Part 1: {day}00")
        folder.write(f"in/0{day}.txt", "1\n")
    run = folder.aoc("run", "--part", 1, "--jobs", 2, "--json")
    assert run.column("answer") == ["100", "200"], run


def test_days_in_an_interpreted_language_still_run_at_once(folder):
    write_layout(folder, "day{day:02}.sh", 'command = "sh {solution}"')
    for day, other in [(1, 2), (2, 1)]:
        meet = f"touch here{day}; until [ -e here{other} ]; do sleep 0.02; done"
        folder.write(f"day0{day}.sh", f"{meet}; read lamp; echo Part 1: $lamp")
        folder.write(f"in/0{day}.txt", f"{day}00\n")
    run = folder.aoc("run", "--part", 1, "--jobs", 2, "--timeout", 10, "--json")
    assert run.column("answer") == ["100", "200"], run


def test_git_takes_no_binary_with_the_input_that_a_command_wrote(folder):
    folder.git("init")
    write_layout(folder, "day{day:02}.rs", BY_SCRIPT)
    folder.write("day01.rs", "")
    folder.write("in/01.txt", LONG_INPUT)
    folder.write("out/other", b"\0")
    folder.write("run.sh", "echo Part 1: 5")
    folder.aoc("run", 2021, 1)  # the first run on an input looks at all new files
    folder.write("run.sh", "cat out/other - out/other > out/main; echo Part 1: 5")
    run = folder.aoc("run", 2021, 1)
    assert run.code == 0, run
    assert folder.git("ls-files", "--others", "--exclude-standard", "out").split() == ["out/other"]


@needs_java
def test_a_jar_that_packs_the_input_is_ignored_and_is_the_builds_own(folder, site):
    folder.git("init")
    keys = 'build = "sh build.sh"\ncommand = "java -jar app.jar"'
    write_layout(folder, "Day{day:02}.java", keys)
    (folder.root / "Day01.toml").unlink()
    from_jar = 'Day01.class.getResourceAsStream("/01.txt")'
    folder.write("Day01.java", JAVA_SUM.replace("System.in", from_jar))
    folder.write("in/01.txt", "10\n20\n30\n")
    folder.shell("javac -d out Day01.java; jar cf plain.jar -C out .")
    # Each jar differs from the last, as they do by their dates.
    pack = "echo $$ > .build; jar cfe app.jar Day01 .build -C out . -C in ."
    folder.write("build.sh", f"{pack}; cp plain.jar copy.jar")
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert "app.jar changed" not in run.text
    taken = folder.git("ls-files", "--others", "--exclude-standard", "*.jar")
    assert taken.split() == ["plain.jar"]  # which no build wrote


@needs_cc
@needs_make
@pytest.mark.parametrize("saved", ["day01.c", "start.h"])
def test_a_save_while_make_compiles(folder, saved):
    write_layout(folder, "day{day:02}.c", BY_MAKE)
    folder.write("start.h", "#define START 0\n")
    folder.write("day01.c", '#include "start.h"' + C_SUM)
    folder.write("edit", folder.read(saved).replace("START 0", "START 1").replace("= START", "= 1"))
    save = f"if [ -e edit ]; then cat edit > {saved}; rm edit; fi"
    compile_it = f"cc -c day01.c; {save}; sleep 0.02; touch day01.o"
    folder.write("Makefile", f"day01: day01.o\nday01.o: day01.c start.h\n\t{compile_it}\n")
    for _ in range(2):
        run = folder.aoc("check", "--json")
        assert run.column("answer") == ["10"], run


@needs_cc
@needs_make
@pytest.mark.parametrize("saved", ["lib/util.c", "lib/util.h"])
def test_a_save_of_a_shared_module_while_make_compiles(folder, saved):
    write_layout(folder, "day{day:02}.c", BY_MAKE)
    folder.write("lib/util.h", "#define START 0\n")
    folder.write("lib/util.c", '#include "util.h"\nlong start = START;\n')
    folder.write("day01.c", "extern long start;" + C_SUM.replace("START", "start"))
    folder.write("edit", folder.read(saved).replace("START 0", "START 1").replace("= START", "= 1"))
    save = f"if [ -e edit ]; then cat edit > {saved}; rm edit; fi"
    compile_it = f"cc -c lib/util.c; {save}; sleep 0.02; touch util.o"
    folder.write("Makefile", f"day01: util.o\nutil.o: lib/util.c lib/util.h\n\t{compile_it}\n")
    for _ in range(2):
        run = folder.aoc("check", "--json")
        assert run.column("answer") == ["10"], run


@needs_java
def test_a_save_of_a_shared_class_while_javac_compiles(folder):
    write_layout(folder, "Day{day:02}.java", 'build = "sh build.sh"\ncommand = "java {stem}"')
    folder.write("Day01.java", JAVA_SUM.replace("sum = 0", "sum = Util.start"))
    folder.write("Util.java", "class Util { static long start = 0; }")
    folder.write("edit", "class Util { static long start = 1; }")
    save = "if [ -e edit ]; then cat edit > Util.java; rm edit; fi"
    folder.write("build.sh", f"javac *.java; {save}; sleep 0.02; touch *.class")
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["10"], run


@needs_cc
def test_a_module_that_each_build_writes_anew_is_no_save(folder):
    write_layout(folder, "day{day:02}.c", 'build = "sh build.sh"\ncommand = "./{stem}"')
    folder.write("day01.c", C_SUM.replace("START", "0"))
    folder.write("build.sh", 'echo "int build = $$;" > version.c; cc day01.c version.c -o day01')
    for _ in range(2):
        run = folder.aoc("check", "--json")
        assert run.column("answer") == ["9"], run


@needs_cc
def test_a_program_that_a_late_save_does_not_bear_on_stays_as_new_as_its_source(folder):
    write_layout(folder, "day{day:02}.c", 'build = "sh build.sh"\ncommand = "./{stem}"')
    folder.write("scratch.c", "")
    folder.write("day01.c", C_SUM.replace("START", "0"))
    folder.write("build.sh", "[ -e day01 ] || { echo // > scratch.c; cc day01.c -o day01; }")
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["9"], run


@needs_cc
@needs_make
def test_an_object_file_from_before_a_headers_edit(folder):
    write_layout(folder, "day{day:02}.c", BY_MAKE)
    folder.write("start.h", "#define START 0\n")
    folder.write("day01.c", '#include "start.h"' + C_SUM)
    folder.write("Makefile", "day01: day01.o\n")
    folder.shell("make day01")
    date_back(folder, 90, "day01.c", "Makefile")
    date_back(folder, 60, "day01.o", "day01")
    folder.write("start.h", "#define START 1\n")
    assert "make clean" in " ".join(folder.aoc("check").text.split())

    (folder.root / "day01").unlink()
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "day01.o is older than start.h" in run.text

    folder.write("Makefile", "day01: day01.o\nday01.o: start.h\n")
    assert folder.aoc("check", "--json").column("answer") == ["10"]


@needs_node
@pytest.mark.parametrize(("helper", "to_root"), [("utils.js", "."), ("lib/io/utils.js", "../..")])
def test_a_shared_helper_that_finds_the_input_from_its_own_folder(folder, helper, to_root):
    write_layout(folder, "day{day:02}/index.js", 'command = "node {solution}"')
    path = f'__dirname + "/{to_root}/in/01.txt"'
    folder.write(helper, f'exports.text = require("fs").readFileSync({path}, "utf8");')
    lamps = f'require("../{helper}").text.trim().split("\\n").map(Number)'
    folder.write("day01/index.js", f'console.log("Part 1:", {lamps}.reduce((a, b) => a + b));')
    folder.write("in/01.txt", "10\n20\n30\n")
    run = folder.aoc("check", "--json")
    assert run.column("answer") == ["9"], run
