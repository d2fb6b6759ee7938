"""`aoc run` and `aoc check`: what is run, and what is shown."""

import os
import re
import sys

import pytest

from harness import LAMP_EXAMPLE, LAMPS
from terminal import Session

ECHO = "def part1(text): return repr(text)"


def test_an_empty_folder_runs_a_bundled_example_and_writes_nothing(folder):
    run = folder.aoc("run", 2022, 18)
    assert run.code == 0, run
    assert re.findall(r"(\d+) +✓", run.out) == ["64", "58"]
    assert "from the example" in run.text and "--input FILE" in run.text
    assert folder.files() == {} and not any(folder.home.iterdir())
    assert not any(folder.scratch.iterdir())


def test_the_bundled_solutions_pass_their_checks(folder):
    run = folder.aoc("check", "--json")
    assert run.code == 0, run
    assert set(run.column("puzzle")) == {"aoc2022_day18", "aoc2023_day02", "topcoder_srm172"}
    assert set(run.column("status")) == {"correct"}
    assert any(run.column("variant"))


def test_a_row_of_json_has_the_documented_keys(folder):
    folder.puzzle(LAMPS, text="5\n6", examples=LAMP_EXAMPLE)
    row = folder.aoc("check", "--json").rows[0]
    assert row.pop("seconds") > 0 and row.pop("parse_seconds") > 0
    assert row == {
        "puzzle": "demo",
        "part": 1,
        "variant": None,
        "input": "example",
        "example": "three lamps",
        "guessed": False,
        "status": "correct",
        "answer": "9",
        "expected": "9",
        "error": None,
        "user": None,
        "timing": "function",
        "warnings": [],
        "bundled": False,
    }
    run = folder.aoc("run", "--json")
    assert run.json["schema"] == 1
    assert [(r["input"], r["answer"], r["status"]) for r in run.rows] == [
        ("real", "11", "unverified"),
        ("real", "30", "unverified"),
    ]


def test_a_failed_check_shows_the_example_both_answers_and_the_prints(folder):
    folder.puzzle(
        'def part1(text):\n    print("a clue")\n    return 8',
        examples='[[example]]\nname = "tiny"\ninput = "x y z"\npart1 = 9',
    )
    run = folder.aoc("check")
    assert run.code == 1
    assert "(tiny) input x y z expected 9 got 8 printed a clue" in run.text


def test_a_check_with_nothing_to_check_fails(folder):
    folder.puzzle(LAMPS)
    run = folder.aoc("check")
    assert run.code == 1 and "solutions/demo.toml" in run.text


def test_unsolved_fails_only_where_an_answer_is_expected(folder):
    folder.puzzle("def part1(text): pass", examples='[[example]]\ninput = "1"\npart1 = 1')
    assert (folder.aoc("run").code, folder.aoc("check").code) == (0, 1)


def test_parse_and_the_parts_are_timed_apart(folder):
    folder.puzzle("""
        import time
        time.sleep(0.4)
        def parse(text): time.sleep(0.2)
        def part1(data): return 1
        def part2(data): return time.sleep(0.1) or 2
    """)
    first, second = folder.aoc("run", "--json").rows
    assert first["parse_seconds"] >= 0.2 and second["seconds"] >= 0.1 > first["seconds"]


@pytest.mark.parametrize(
    "data",
    [
        b"  [D] \n[N] \xc3\xa9  \n",
        b"  [D] \r\n[N] \xc3\xa9  \r\n\r\n",
        b"\xef\xbb\xbf  [D] \n[N] \xc3\xa9  ",
        "  [D] \r\n[N] é  \r\n".encode("utf-16"),
        b"\xfe\xff" + "  [D] \n[N] é  \n".encode("utf-16-be"),
    ],
)
def test_every_space_reaches_parse_however_the_file_was_saved(folder, data):
    folder.puzzle(ECHO, text=data)
    assert folder.aoc("run", "--json").column("answer") == [repr("  [D] \n[N] é  ")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", "log in"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_a_file_that_is_no_input_is_refused_with_the_cause(folder, data, cause):
    folder.puzzle(ECHO, text=data)
    run = folder.aoc("run", "demo", "--json")
    assert run.code == 2 and run.rows == []
    assert cause in run.json["error"] and "inputs/demo.txt" in run.json["error"]


@pytest.mark.parametrize(
    "source",
    [
        b"def part1(text): return 1\n" + "# added\r\n".encode("utf-16-le"),
        "def part1(text): return 1\n".encode("utf-16-le"),
    ],
)
def test_a_badly_saved_solution_is_found_and_the_cause_is_named(folder, source):
    folder.write("solutions/demo.py", source)
    folder.write("solutions/helper.py", b"x = 1\0")
    folder.write("inputs/demo.txt", "1")
    [row] = folder.aoc("run", "--json").rows
    assert (row["puzzle"], row["status"]) == ("demo", "error")
    assert "null bytes" in row["error"] and "as UTF-8" in row["error"]


def test_a_folder_a_huge_file_and_a_missing_file_are_refused(folder):
    folder.puzzle(ECHO)
    os.truncate(folder.write("huge", b""), 64 * 2**20 + 1)
    for name, cause in [("solutions", "a folder"), ("huge", "64 MB"), ("gone", "Cannot read gone")]:
        run = folder.aoc("run", "--input", name)
        assert run.code == 2 and cause in run.err, run


def test_one_bad_input_does_not_stop_the_other_puzzles(folder):
    folder.puzzle(ECHO, name="bad", text="")
    folder.puzzle(ECHO, name="good")
    run = folder.aoc("run", "--json")
    assert (run.code, run.column("status")) == (2, ["error", "unverified"])


def test_the_input_may_come_from_standard_input(folder):
    folder.puzzle(LAMPS)
    run = folder.aoc("run", "--input", "-", "--part", 2, "--json", stdin="3\r\n5\r\n")
    assert (run.column("input"), run.column("answer")) == (["file"], ["15"])


def test_no_input_and_no_example_names_the_way_out(folder):
    folder.puzzle(LAMPS, name="aoc2021_day01", text=None)
    run = folder.aoc("run", 2021, 1)
    assert run.code == 2
    assert "inputs/aoc2021_day01.txt" in run.err
    assert "`aoc login`" in run.err


def test_examples_have_their_own_parts_parameters_and_files(folder):
    folder.write("solutions/big.txt", "7\n")
    folder.puzzle(
        """
        def parse(text, *, scale=1): return int(text) * scale
        def part1(number, *, steps=64): return number + steps
        def part2(number): return -number
        """,
        examples="""
            [[example]]
            name = "small grid"
            input = "2"
            part1 = 26
            params = { steps = 6, scale = 10 }
            [[example]]
            input_file = "big.txt"
            part2 = -7
        """,
    )
    run = folder.aoc("check", "--json")
    assert (run.code, run.column("part")) == (0, [1, 2])
    assert folder.aoc("run", "-k", "grid", "--json").column("answer") == ["26"]
    assert folder.aoc("check", "-k", 2, "--json").column("answer") == ["-7"]
    assert folder.aoc("run", "--param", "steps=5", "--json").column("answer") == ["6", "-1"]
    unknown = folder.aoc("run", "--param", "stepz=5")
    assert unknown.code == 1 and "No function takes the parameter 'stepz'" in unknown.text
    assert "small grid" in folder.aoc("run", "-k", "nothing").err


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ('[[example]]\ninput = "1\npart1 = 1', "line 2"),
        ('[[example]]\ninput = "1"\npart_1 = 1', "Did you mean `part1`"),
        ('[example]\ninput = "1"', "[[example]]"),
        ("[[example]]\ninput = 1", "`input` must be a string"),
        ('[[example]]\ninput = "1"\npart1 = true', "`part1` must be"),
        ('[[example]]\ninput_file = "gone.txt"', "gone.txt"),
        ("[[example]]\npart1 = 1", "`input` or `input_file`"),
        ("format = 2", "Upgrade aoc"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=range(9),
)
def test_a_malformed_example_file_fails_its_puzzle_alone(folder, examples, words):
    folder.puzzle(LAMPS, name="bad", examples=examples)
    folder.puzzle(LAMPS, name="good", examples=LAMP_EXAMPLE)
    run = folder.aoc("check", "--json")
    assert (run.code, run.column("part")) == (1, [None, 1, 2])
    assert "solutions/bad.toml" in run.rows[0]["error"] and words in run.rows[0]["error"]


def test_variants_run_on_a_real_input_only_when_asked_and_must_agree(folder):
    folder.puzzle("""
        def part1(text): return 1
        def same(text): return 1.0
        def other(text): return 2
        VARIANTS = {"part1": [same, other]}
    """)
    assert folder.aoc("run", "--json").column("variant") == [None]
    run = folder.aoc("run", "--variants", "--json")
    assert run.column("variant") == [None, "same", "other"]
    assert (run.code, run.column("status")) == (1, ["unverified", "unverified", "wrong"])


def test_parallel_puzzles_keep_their_order_and_are_labelled(folder):
    folder.puzzle(
        """
        import os, time
        def part1(text):
            while not os.path.exists("b ran"): time.sleep(0.01)
            return "first"
        """,
        name="a",
    )
    folder.puzzle('def part1(text): return open("b ran", "w") and "second"', name="b")
    run = folder.aoc("run", "--jobs", 2)
    assert re.search("first.*second.*Total.*in parallel", run.text), run
    assert "parallel" not in folder.aoc("run", "--jobs", 1).text


def test_prints_and_progress_appear_while_one_puzzle_runs(folder):
    folder.puzzle("""
        import os, time
        def part1(text):
            print("thinking")
            while not os.path.exists("go"): time.sleep(0.01)
            return 42
    """)
    with Session(folder, "run") as session:
        session.expect("thinking")
        session.expect("demo part 1")
        folder.write("go", "")
        session.expect("42")
        assert session.exit_code() == 0


def test_tables_fit_80_columns_and_lose_only_their_colour_under_no_color(folder):
    for command in ("check", "run", "list"):
        with Session(folder, command, env={"NO_COLOR": "1"}) as session:
            assert session.exit_code() == 0
            assert max(map(len, re.split("[\r\n]", session.text))) <= 80
            assert not re.search(rb"\x1b\[[0-9;]*3[0-7]m", session.raw)
    with Session(folder, "list", columns=60) as session:
        assert session.exit_code() == 0 and session.lines[-1].endswith("·  0/50")
    with Session(folder, "check") as session:
        assert session.exit_code() == 0 and b"\x1b[32m" in session.raw
    assert "\x1b" not in folder.aoc("check").out


@pytest.mark.windows
def test_a_table_into_a_closed_pipe_is_no_error(folder):
    folder.puzzle("def part1(text): return 1")
    process = folder.start("list")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_closed_pipe_is_no_crash(folder):
    folder.puzzle("def part1(text):\n    while True: print('x' * 100)")
    process = folder.start("run")
    process.stdout.read(10)
    process.stdout.close()
    assert process.stderr.read().decode().strip() == "── printed on real input, part 1"
    folder.assert_no_process_left()


def test_the_profile_charges_a_librarys_time_to_its_caller(folder):
    folder.puzzle("""
        import copy
        def copies(): copy.deepcopy([[n] for n in range(20_000)])
        def part1(text): return copies() or sum(range(1000))
    """)
    hottest = folder.aoc("run", "--profile", "--json").rows[0]["profile"][0]
    assert hottest["function"] == "copies"
    assert hottest["own_seconds"] > hottest["total_seconds"] / 2


def test_the_profile_names_the_users_hottest_function_with_its_line(folder):
    folder.write(
        "solutions/_sums.py", "\n# a helper\ndef slow():\n    return sum(range(2_000_000))"
    )
    folder.puzzle("import json, _sums\ndef part1(text): return json.loads(text) + _sums.slow()")
    spots = folder.aoc("run", "--profile", "--json").rows[0]["profile"]
    assert [(spot["function"], spot["place"]) for spot in spots] == [
        ("slow", "solutions/_sums.py:2"),
        ("part1", "solutions/demo.py:2"),
    ]
    assert "slow solutions/_sums.py:2 1" in folder.aoc("run", "--profile").text


def test_an_examples_answer_does_not_judge_other_parameters(folder):
    examples = '[[example]]\ninput = "1"\npart1 = 2\nparams = { n = 2 }'
    folder.puzzle("def part1(text, *, n=1): return n", examples=examples)
    for n, status in [(2, "correct"), (3, "unverified")]:
        run = folder.aoc("run", "--example", "--param", f"n={n}", "--json")
        assert run.column("status") == [status]


def test_check_reports_a_module_that_cannot_load_even_without_examples(folder):
    folder.puzzle("def part1(:", name="bad")
    folder.puzzle(LAMPS, name="bare")
    folder.puzzle(LAMPS, name="good", examples=LAMP_EXAMPLE)
    run = folder.aoc("check", "--json")
    assert (run.code, run.column("puzzle")) == (1, ["bad", "good", "good"])


def test_an_unreadable_input_does_not_hide_the_examples(folder):
    folder.puzzle(LAMPS, text=b"\0\1\2", examples=LAMP_EXAMPLE.replace("= 9", "= 8"))
    run = folder.aoc("check", "--real", "--json")
    assert (run.code, run.column("status")) == (2, ["wrong", "correct"])
    assert "is a binary file" in run.json["error"]


def test_a_malformed_token_does_not_stop_a_run_that_needs_none(lamps):
    run = lamps.aoc("run", "--json", env={"AOC_SESSION": "not a token"})
    assert (run.code, run.column("answer")) == (0, ["9", "24"])


def test_a_part_that_is_not_defined_is_named(folder):
    folder.puzzle(LAMPS.replace("part2", "part_2"), examples=LAMP_EXAMPLE)
    assert "no function named part2" in folder.aoc("check").out


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_json_that_cannot_be_written_is_exit_2(folder):
    with open("/dev/full", "w") as full:
        process = folder.start("list", "--json", stdout=full)
        assert b"Cannot write" in process.communicate()[1] and process.returncode == 2
