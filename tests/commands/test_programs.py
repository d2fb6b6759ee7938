"""`command`, `build` and `variant`. The other language is Python in a file of another name."""

import sys
from unittest.mock import ANY

import pytest

from harness import LAMP_EXAMPLE, LAMPS, WINDOWS, constants
from terminal import Session

INPUT = "10\n20\n30\n"
PROGRAM = """
import math, sys
lamps = [int(line) for line in sys.stdin]
print("Part 1:", sum(lamps))
print("Part 2:", math.prod(lamps))
"""
BUILD = """
import shutil, sys
open("builds.log", "a").write("built\\n")
if "mistake" in open(sys.argv[1]).read():
    sys.exit("line 1: no such word")
shutil.copyfile(sys.argv[1], sys.argv[2])
"""
LAYOUT = """
[[layout]]
solution = "my src/y{year}d{day:02}.xy"
build = "python build.py {solution} '{folder}/{stem}.out'"
command = "python {folder}/{stem}.out"
"""
SOURCE = "my src/y2021d01.xy"


@pytest.fixture
def program(folder):
    for name, text in {"aoc.toml": LAYOUT, "build.py": BUILD, SOURCE: PROGRAM}.items():
        folder.write(name, text)
    folder.write("inputs/aoc2021_day01.txt", INPUT)
    return folder


def builds(folder):
    log = folder.root / "builds.log"
    number = len(log.read_text().split()) if log.exists() else 0
    log.unlink(missing_ok=True)
    return number


@pytest.mark.windows
def test_a_program_is_built_once_then_run_checked_timed_and_confirmed(program, site):
    program.write("my src/y2021d01.toml", LAMP_EXAMPLE)
    for quiet in ("list", "init", "doctor"):
        program.aoc(quiet)
    assert builds(program) == 0
    run = program.aoc("run", "--json")
    assert run.column("answer") == ["60", "6000"] and run.column("timing") == ["process"] * 2
    assert builds(program) == 1
    assert program.aoc("check", "--json").column("answer") == ["9", "24"] and builds(program) == 1
    assert "whole process's" in program.aoc("bench", "--budget", 0.01).text and builds(program) == 1
    assert program.aoc("submit", 2021, 1).code == 1 and not site.posts
    assert program.aoc("submit", 2021, 1, "--yes").code == 0 and site.posts == [("1", "60")]


def test_a_variant_is_compared_with_the_python_solution(program):
    program.write("aoc.toml", LAYOUT + 'variant = "xy"')
    assert program.aoc("run", "--json").column("variant") == [None, None]  # nothing else solves it
    program.puzzle(LAMPS, name="aoc2021_day01", text=None, examples=LAMP_EXAMPLE)
    builds(program)
    assert program.aoc("run").code == 0 and builds(program) == 0
    check = program.aoc("check", "--json")
    assert check.column("variant") == [None, "xy"] * 2 and check.code == 0 and builds(program) == 1
    program.aoc("answer", 2021, 1, "--correct", 60)
    assert program.aoc("check", "--real", "--json").column("answer")[4:] == ["60", "60"]
    assert program.aoc("check", SOURCE, "--json").column("timing") == ["process"] * 2
    bench = program.aoc("bench", "--variants", "--part", 1, "--budget", 0.01)
    assert "against a function's time" in bench.text, bench
    assert "4 passed" in program.aoc("--aoc", command=(sys.executable, "-m", "pytest")).text
    program.write(SOURCE, PROGRAM.replace("sum(lamps)", "sum(lamps) + (len(lamps) == 1)"))
    stress = program.aoc("stress", 2021, 1)
    assert stress.code == 1 and "part1 and xy disagree" in stress.text, stress
    program.write(SOURCE, "mistake")
    program.write("solutions/aoc2021_day01.toml", LAMP_EXAMPLE + "\nguessed = true")
    for command in ("check", "stress"):
        run = program.aoc(command, 2021, 1)
        assert "was guessed" not in run.text, run  # the build is at fault, not the example
        assert run.code == 1 and run.text.count("line 1: no such word") == 1, run


def test_watch_builds_again_for_each_save(program):
    program.write("aoc.toml", LAYOUT + 'variant = "xy"')
    program.puzzle(LAMPS, name="aoc2021_day01", text=None)
    with Session(program, "watch", SOURCE) as session:
        session.expect("6000")
        program.write(SOURCE, PROGRAM.replace("sum(lamps)", "sum(lamps) + 717"))
        session.expect("777")


@pytest.mark.windows
def test_each_part_can_have_a_run_and_a_time_of_its_own(folder):
    source = """
        import math, sys
        lamps, part = [*map(int, open(sys.argv[1]))], sys.argv[2]
        print(f"Part {part}: {sum(lamps) if part == '1' else math.prod(lamps)} ({part}83us)")
    """
    table = 'solution = "a.xy"\ncommand = ["python", "{solution}", "{input}", "{part}"]'
    for name, text in {"aoc.toml": f"[puzzle.lamps]\n{table}", "a.xy": source}.items():
        folder.write(name, text)
    folder.write("inputs/lamps.txt", INPUT)
    run = folder.aoc("run", "lamps", "--json")
    assert run.column("answer") == ["60", "6000"] and run.column("timing") == ["reported"] * 2
    assert run.column("seconds") == pytest.approx([183e-6, 283e-6])
    assert "self-reported" in folder.aoc("run").text


def test_one_build_serves_all_the_days_that_share_it(program):
    program.write(
        "aoc.toml",
        LAYOUT.replace("{solution} '{folder}/{stem}.out'", "a b").replace(
            "{folder}/{stem}.out", "b"
        ),
    )
    program.write("a", PROGRAM)
    for day in range(2, 6):
        program.write(f"my src/y2021d0{day}.xy", "")
        program.write(f"inputs/aoc2021_day0{day}.txt", INPUT)
    assert program.aoc("run", "--json", "--jobs", 3).column("answer") == ["60", "6000"] * 5
    assert builds(program) == 1


@pytest.mark.parametrize(
    ("source", "words", "statuses"),
    [
        (
            "print('Part 1: 60'); raise SystemExit(101)",
            "exited with code 101",
            ["unverified", "error"],
        ),
        # Where a process is slow to start, part 1 has been shown before the end.
        (PROGRAM + "sys.exit(3)", "exited with code 3", [ANY if WINDOWS else "error", "error"]),
        (
            "print('Part 1: 60', flush=True)\nwhile 1: pass",
            "still running",
            ["unverified", "timeout"],
        ),
        ("pass", "printed no answer", ["error", "error"]),
    ],
    ids=["part 2 fails", "it fails at its end", "part 2 hangs", "it is silent"],
)
def test_a_program_that_fails(program, source, words, statuses):
    program.write(SOURCE, source)
    run = program.aoc("run", "--json", "--timeout", 3)
    assert run.column("status") == statuses and words in run.rows[1]["error"], run
    program.assert_no_process_left()


def test_an_answer_is_refused_if_the_program_did_not_read_the_other_input(program):
    program.write(SOURCE, PROGRAM.replace("sys.stdin", "open('inputs/aoc2021_day01.txt')"))
    assert program.aoc("run").code == 0
    run = program.aoc("run", 2021, 1, "--input", "-", stdin="1\n2")
    assert run.code == 1 and "never read the input" in run.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('command = "no-such-program {input}"', "no-such-program cannot be started"),
        ('command = "./gone"', "not found from the workspace's root"),
        ('command = "a"\nbuild = "python -c \'while 1: pass\'"', "The build failed"),
    ],
    ids=["not on PATH", "not there", "a build that hangs"],
)
def test_what_cannot_be_started_or_built_is_named(program, line, words):
    program.write("aoc.toml", f'[puzzle.aoc2021_day01]\nsolution = "{SOURCE}"\n{line}')
    run = program.aoc(
        "run",
        "--timeout",
        2,
        env=constants(engine__scheduler__BUILD_FACTOR=1, engine__scheduler__LEAST_BUILD_SECONDS=0),
    )
    assert run.code == 1 and words in run.text, run


def test_a_slow_program_that_ignores_the_given_input_shows_no_answer_early(folder):
    folder.write("aoc.toml", '[puzzle.demo]\ncommand = "python {solution}"')
    folder.puzzle("""
        import time
        def part1(): return 3
        print("Part 1:", part1(), flush=True)
        time.sleep(1)
        print("Part 2: 5")
    """)
    folder.write("other.txt", "7")
    run = folder.aoc("run", "--input", "other.txt", "--json")
    assert run.column("answer") == [None, None] and "never read" in run.rows[0]["error"]


def test_a_variants_times_never_replace_its_solutions(program):
    program.write("aoc.toml", LAYOUT + 'variant = "xy"')
    program.puzzle(LAMPS, name="aoc2021_day01", text=None)
    save = ("--save", "--part", 1, "--budget", 0.01)
    assert "A variant's are not kept" in program.aoc("bench", "--variants", *save).text
    before = program.read("timings.toml")
    assert "Nothing was saved" in program.aoc("bench", SOURCE, *save).text
    assert program.read("timings.toml") == before


@pytest.mark.posix
def test_another_languages_time_is_not_credited_to_python(folder):
    folder.write("aoc.toml", '[puzzle.lamps]\nsolution = "a.sh"\ncommand = "sh {solution}"')
    folder.write("a.sh", "echo Part 1: 60")
    folder.write("inputs/lamps.txt", INPUT)
    folder.aoc("bench", "--save", "--part", 1, "--budget", 0.01)
    folder.aoc("list", "--readme")
    assert "medians from `aoc bench`, on " in folder.read("README.md")


def test_the_examples_stay_in_use_when_python_comes_after_the_variant(program):
    program.write("aoc.toml", LAYOUT + 'variant = "xy"')
    program.write("my src/y2021d01.toml", LAMP_EXAMPLE)
    program.puzzle(LAMPS, name="aoc2021_day01", text=None)
    assert program.aoc("check", "--json").column("answer") == ["9", "9", "24", "24"]
    assert program.aoc("check", SOURCE, "--json").column("answer") == ["9", "24"]


def test_watch_follows_a_file_that_the_program_names(program):
    program.write("my src/extra.h", "1000")
    program.write(SOURCE, 'print("Part 1:", 7 + int(open("my src/" + "extra.h").read()))')
    with Session(program, "watch") as session:
        session.expect(r"(?s)1007.*Watching")
        program.write("my src/extra.h", "2000")
        session.expect("2007")


@pytest.mark.windows
def test_a_programs_text_is_utf8_and_its_line_ends_do_not_show(folder):
    folder.write("aoc.toml", '[puzzle.demo]\nsolution = "a.xy"\ncommand = "python {solution}"')
    source = r"""
        import os, time
        os.write(2, b"one\r\ntwo\r"), time.sleep(0.3), os.write(2, b"\nthree\n")
        print("Part 1:", len(input()), "\n█")
        raise SystemExit(3)
    """
    folder.write("a.xy", source)
    folder.write("inputs/demo.txt", "éé")
    folder.puzzle("def part1(text): return 1", name="other")
    run = folder.aoc("run", env={"PYTHONIOENCODING": "cp1252"})
    assert "one two three Part 1: 2 #" in run.text, run


@pytest.mark.windows
def test_a_program_is_found_without_its_ending_and_its_crash_is_named(folder):
    folder.write("aoc.toml", '[puzzle.demo]\nsolution = "go"\ncommand = "./go"')
    folder.write("go", "#!/bin/sh\nkill -SEGV $$").chmod(0o755)
    folder.write("go.bat", f"@exit {0xC00000FD - 2**32}")
    folder.write("inputs/demo.txt", INPUT)
    run = folder.aoc("run")
    assert ("ended by a stack overflow" if WINDOWS else "killed by signal 11") in run.text, run
