"""Three parts, an input for each part or none, and other people's inputs."""

import re
import shlex
import sys
from textwrap import dedent

import pytest

from harness import LAMP_EXAMPLE, LAMPS
from terminal import Session

THREE = dedent(LAMPS) + "\ndef part3(lamps):\n    return max(lamps)\n"
EULER = """
    def part1(*, below=1000):
        return sum(n for n in range(below) if n % 3 == 0 or n % 5 == 0)
"""


def answers(folder, *arguments):
    return folder.aoc(*arguments, "--json").column("answer")


def test_three_parts_each_on_its_own_input(folder):
    folder.puzzle(THREE, text="1 2", examples=dedent(LAMP_EXAMPLE) + "part3 = 4")
    folder.write("inputs/demo.part3.txt", "70 80")
    assert answers(folder, "run") == ["3", "2", "80"]
    for answer in (3, 2, 80):
        assert folder.aoc("answer", "--correct", answer).code == 0
    assert answers(folder, "check", "--real") == ["9", "24", "4", "3", "2", "80"]
    assert folder.aoc("list", "--json").json["puzzles"][0]["stars"] == 3
    assert answers(folder, "bench", "--part", 3, "--budget", 0.01) == ["80"]
    tests = folder.aoc("--aoc", "-v", command=(sys.executable, "-m", "pytest"))
    assert tests.code == 0 and "part3[three lamps]" in tests.out
    with Session(folder, "watch", terminal=False) as watch:
        watch.expect(r"3 +80 ")
        folder.write("inputs/demo.part2.txt", "111 7")
        watch.expect(r"2 +777 ")
    (folder.root / "inputs/demo.txt").unlink()
    run = folder.aoc("run")
    assert "777" in run.out and "No input for demo, part 1" in run.text


def test_a_day_runs_part_3_only_when_asked(folder):
    folder.puzzle(THREE, name="aoc2021_day01", text="1 2")
    assert answers(folder, "run", 2021, 1) == ["3", "2"]
    assert answers(folder, "run", 2021, 1, "--part", 3) == ["2"]
    assert "no part 3" in folder.aoc("answer", 2021, 1, "--part", 3, "--correct", 2).err


def test_another_solutions_input_is_not_taken_for_a_parts(folder):
    folder.puzzle(LAMPS, text="1 2")
    folder.puzzle(LAMPS, name="demo.part2", text="5 6")
    assert answers(folder, "run") == ["3", "2", "11", "30"]


def test_a_puzzle_with_no_input(folder):
    example = "[[example]]\npart1 = 23\nparams = { below = 10 }"
    folder.puzzle(EULER.replace("*, ", ""), name="euler001", text=None)
    assert "write `def part1():`" in folder.aoc("run", "euler001").text
    folder.puzzle("def part1(*, n=1):\n    return (", name="euler001", text=None)
    assert "SyntaxError" in folder.aoc("run", "euler001").text
    folder.puzzle(EULER, name="euler001", text=None, examples=example)
    assert answers(folder, "run") == ["233168"]
    assert folder.aoc("answer", "--correct", 233168).code == 0
    assert folder.aoc("check", "--real", "--json").column("status") == ["correct"] * 2
    assert "Saved 1 time" in folder.aoc("bench", "--budget", 0.01, "--save").text
    assert folder.aoc("list", "--json").json["puzzles"][0]["stars"] == 1
    with Session(folder, "watch", terminal=False) as watch:
        watch.expect(r"233168 +✓")
    folder.puzzle(EULER.replace("% 5", "% 7"), name="euler001", text=None)
    assert folder.aoc("check", "--real", "--json").column("status") == ["wrong"] * 2


def test_a_known_answer_whose_input_is_absent_fails_the_check(lamps):
    path = lamps.write("inputs/aoc2021_day01.txt", "1 2")
    assert "went unchecked for 1 puzzle" in lamps.aoc("check", "--real").text
    lamps.aoc("answer", "--correct", 3)
    assert lamps.aoc("check", "--real").code == 0
    path.unlink()
    run = lamps.aoc("check", "--real")
    assert run.code == 1 and "aoc2021_day01" in run.out and "`aoc fetch 2021 1`" in run.out
    assert lamps.aoc("check").code == lamps.aoc("check", "--real", "--part", 2).code == 0


@pytest.mark.parametrize("user", ["", "ann"])
def test_a_known_answer_whose_input_has_changed_fails_the_check(lamps, user):
    name, whose = f"inputs/{user}/aoc2021_day01.txt", ["--user", user] if user else []
    if user:
        lamps.write("inputs/aoc2021_day01.txt", "4 5")
        lamps.aoc("answer", "--correct", 9)
    lamps.write(name, "1 2 ")
    lamps.aoc("answer", *whose, "--correct", 3)
    lamps.write(name, "1 2")
    for words in ([], whose):
        run = lamps.aoc("check", "--real", *words)
        assert run.code == 1 and "known for part 1, but for another text" in run.text, run
    hint = shlex.split(run.text.split("`")[1].replace("X", "3"))
    assert lamps.aoc(*hint[1:]).code == lamps.aoc("check", "--real").code == 0


@pytest.mark.parametrize(
    ("user", "text", "cells"),
    [("", "1 5", "real 1"), ("ann", "1 5", "ann 1"), ("", None, "real")],
)
def test_an_unchecked_answers_row_names_its_input_below_an_example(lamps, user, text, cells):
    name = f"inputs/{user}/aoc2021_day01.txt"
    whose = ["--user", user] if user else []
    path = lamps.write(name, "1 2")
    lamps.aoc("answer", *whose, "--correct", 3)
    if text is None:
        path.unlink()
    else:
        path.write_text(text)
    rows = [" ".join(row.split()) for row in lamps.aoc("check", "--real", *whose).out.splitlines()]
    assert f"{cells} ✗ error" in rows


def test_an_answer_of_nobodys_input_fails_the_check_until_the_part_has_its_own(lamps):
    lamps.write("inputs/aoc2021_day01.txt", "1 2")
    lamps.write("inputs/ann/aoc2021_day01.txt", "4 5")
    lamps.write("answers.toml", "aoc2021_day01.bob = { part1 = 70, part2 = 80 }")
    lamps.aoc("answer", "--correct", 3)
    assert "known for part 2" in lamps.aoc("check", "--real").text
    lamps.aoc("answer", "--correct", 2)
    assert "inputs/ann" in lamps.aoc("check", "--real").text
    lamps.aoc("answer", "--user", "ann", "--correct", 9)
    lamps.aoc("answer", "--user", "ann", "--correct", 20)
    assert lamps.aoc("check", "--real").code == 0


def test_part3_is_a_part_whatever_it_takes(folder):
    source = THREE.replace("part3(lamps)", "part3(lamps, depth)")
    folder.puzzle(source, text="1 2", examples=dedent(LAMP_EXAMPLE) + "part3 = 4\nparams.depth = 1")
    assert answers(folder, "check") == ["9", "24", "4"]
    assert "depth" in folder.aoc("run", "--json").rows[2]["error"]


@pytest.mark.parametrize(
    ("opening", "given"),
    [
        ("from installed import parse", "str"),
        ("from installed import *", "str"),
        ("from ast import parse", "str"),
        ("from _helper import parse", "list"),
        ("from json import loads as parse", "int"),
        ("parse = str.split", "list"),
        ("import installed\nparse = installed.Grammar().parse", "set"),
    ],
)
def test_a_librarys_function_named_parse_is_no_parser(folder, opening, given):
    folder.write("solutions/_helper.py", "def parse(text): return [text]")
    library = "def parse(form, text): ...\nclass Grammar:\n def parse(self, text): return {text}"
    folder.write("env/site-packages/installed.py", library)
    path = "import sys\nsys.path.append(sys.path[0] + '/../env/site-packages')"
    folder.puzzle(f"{path}\n{opening}\ndef part1(data): return type(data).__name__")
    assert answers(folder, "run", "demo") == [given]


def test_check_covers_every_users_input_and_names_the_one_that_fails(lamps):
    lamps.write("inputs/aoc2021_day01.txt", "1 2")
    lamps.write("inputs/friend/aoc2021_day01.txt", "100 200")
    lamps.write("inputs/notes/todo.txt", "no input")
    assert answers(lamps, "run", "--user", "friend") == ["300", "20000"]
    assert lamps.aoc("answer", "--user", "friend", "--correct", 300).code == 0
    assert lamps.aoc("list", "--json").json["puzzles"][0]["stars"] == 0
    assert lamps.aoc("answer", "--correct", 3).code == 0
    lamps.write("solutions/aoc2021_day01.py", LAMPS.replace("sum(lamps)", "sum(lamps) % 256"))
    run = lamps.aoc("check", "--real", "--json")
    real = [(row["user"], row["status"]) for row in run.rows if row["input"] == "real"]
    assert run.code == 1 and real == [(None, "correct"), ("friend", "wrong")]
    assert "part 1, friend's input" in lamps.aoc("check", "--real").out
    for name in ("notes", "../solutions", "nobody"):
        run = lamps.aoc("run", "--user", name)
        assert run.code == 2 and "The known ones are friend." in run.text


def test_a_real_input_is_named_among_examples_and_one_puzzle_is_not_parallel(folder):
    folder.puzzle(LAMPS, name="first", text=None, examples=LAMP_EXAMPLE)
    folder.puzzle(LAMPS, name="idle", text=None)
    assert "parallel" not in folder.aoc("check", "--jobs", 2).text
    folder.puzzle(LAMPS, name="second", text="1 2")
    run = folder.aoc("run", "--jobs", 2)
    assert re.search(r"second\D+ real +1 +3 ", run.out) and "parallel" in run.text, run


def test_the_hint_that_takes_back_another_users_answer_works_as_typed(lamps):
    lamps.write("inputs/friend/aoc2021_day01.txt", "100 200")
    record = ("answer", "--user", "friend", "--part", 1, "--correct")
    assert "part 1, friend's input: a b is correct" in lamps.aoc(*record, "a b").text
    hint = lamps.aoc(*record, 300).text.split("`")[1]
    assert lamps.aoc(*shlex.split(hint)[1:]).code == lamps.aoc(*record, 300).code == 0


def test_an_answer_that_is_only_another_users_needs_no_input_of_ones_own(lamps):
    lamps.write("inputs/friend/aoc2021_day01.txt", "100 200")
    lamps.aoc("answer", "--user", "friend", "--correct", 300)
    assert lamps.aoc("check", "--real").code == 0
    assert lamps.aoc("list", "--json").json["puzzles"][0]["stars"] == 0
