"""An adopted file gives the answers, failures and times that plain Python gives."""

import pytest

SCRIPT = "2021/day01/main.py"
INPUT = "2021/day01/input.txt"
TEXT = "10\n20\n30\n"
EXAMPLE = '[[example]]\ninput = "2\\n3"\npart1 = 5'
SUM = 'def part1(n): return sum(n)\nn = [int(line) for line in open("input.txt")]\n'


@pytest.fixture
def repo(folder):
    folder.write(INPUT, TEXT)
    layout = "solution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'"
    folder.write("aoc.toml", f"[[layout]]\n{layout}\n")
    return folder


def knowing_60(repo, source):
    repo.write(SCRIPT, source)
    repo.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)


@pytest.mark.parametrize(
    "save",
    [
        'Path("input.txt").write_text(text)',
        'Path("draft").write_text(text); os.replace("draft", "input.txt")',
    ],
)
def test_a_run_on_an_example_never_writes_the_real_input(repo, save):
    source = f"""
        import os
        from pathlib import Path
        text = Path("input.txt").read_text().strip()
        {save}
        print("Part 1:", sum(map(int, open("input.txt"))))
    """
    repo.write(SCRIPT, source)
    repo.write("2021/day01/main.toml", EXAMPLE)
    assert repo.aoc("check").code == 0
    assert repo.read(INPUT) == TEXT


def test_a_failing_test_after_the_print_stops_a_submission(repo, site):
    repo.write(SCRIPT, SUM + 'print("Part 1:", part1(n))\nassert part1([2, 3]) == 9')
    assert "Its own test on line 4 failed" in repo.aoc("submit", "--yes").text
    assert site.posts == []


def test_a_failing_test_after_the_print_fails_the_check(repo):
    knowing_60(repo, SUM + 'print("Part 1:", part1(n))\nassert part1([2, 3]) == 9')
    assert repo.aoc("check", "--real").code == 1


def test_part_2_is_not_run_for_the_sake_of_a_later_test(repo, site):
    later = """
def part2(n): __import__("time").sleep(600)
print("Part 1:", part1(n))
print("Part 2:", part2(n))
assert part2([2, 3]) == 6
"""
    repo.write(SCRIPT, SUM + later)
    assert repo.aoc("submit").code == 0


@pytest.mark.parametrize(
    "ending",
    [
        "print(part1(n) + 1)",
        "total = part1(n)\nprint(total + 1)",
        'print(f"Part 1: got {sum(n) + 1}, want 60")',
        'print(f"Part 1: {sum(n) + 1} [60]")',
    ],
)
def test_the_known_answer_does_not_hide_a_wrong_print(repo, ending):
    knowing_60(repo, SUM + ending)
    run = repo.aoc("check", "--real", "--json")
    assert run.column("answer") == ["61"]
    assert run.code == 1


TEST_MODE = """
import sys
is_test = len(sys.argv) > 1
steps = 6 if is_test else 64
print("Part 1:", steps * sum(map(int, open(sys.argv[1] if is_test else "input.txt"))))
"""


def test_an_argument_does_not_switch_a_file_into_its_test_mode(repo):
    repo.write(SCRIPT, TEST_MODE)
    assert repo.aoc("run", "--part", 1, "--json").column("answer") == ["3840"]


def test_an_example_is_still_given_as_an_argument(repo):
    repo.write(SCRIPT, TEST_MODE)
    repo.write("2021/day01/main.toml", EXAMPLE.replace("5", "30"))
    assert repo.aoc("check").code == 0


@pytest.mark.parametrize("default", ["sys.exit('Give a file')", "'example.txt'"])
def test_a_file_that_needs_its_argument_gets_it(repo, default):
    source = f"""
        import sys
        USUAL = "input.txt"
        path = sys.argv[1] if len(sys.argv) > 1 else {default}
        print("Part 1:", sum(map(int, open(path))))
    """
    repo.write(SCRIPT, source)
    repo.write("2021/day01/example.txt", "1\n")
    [row] = repo.aoc("run", "--part", 1, "--json").rows
    assert row["answer"] == "60"
    assert not row["warnings"]


def test_picked_lines_are_counted_in_the_run_that_took_the_input(repo):
    source = """
        import sys
        if len(sys.argv) < 2:
            print("Give a file, in 1 word")
            sys.exit(1)
        USUAL = "input.txt"
        total = sum(map(int, open(sys.argv[1])))
        print(total)
        print(total + 1)
    """
    repo.write(SCRIPT, source)
    repo.write("aoc.toml", repo.read("aoc.toml") + "\n[puzzle.aoc2021_day01]\nprinted = [1, 2]\n")
    assert repo.aoc("run", "--json").column("answer") == ["60", "61"]


def test_a_part_is_timed_by_its_cold_call(repo):
    source = """
        import functools, time
        @functools.cache
        def slow(number): time.sleep(0.05); return number
        def part1(n): return sum(map(slow, n))
        n = [int(line) for line in open("input.txt")]
        assert part1(n) > 0
        print("Part 1:", part1(n))
    """
    repo.write(SCRIPT, source)
    [seconds] = repo.aoc("run", "--part", 1, "--json").column("seconds")
    assert seconds >= 0.15


def test_a_helper_outside_the_workspace_counts_as_parsing(folder):
    helper = folder.write("../lib/table.py", "import time\ntime.sleep(0.1)\nSIZE = 1")
    folder.puzzle("from table import SIZE\ndef part1(text): return SIZE")
    run = folder.aoc("run", "--json", env={"PYTHONPATH": str(helper.parent.resolve())})
    [seconds] = run.column("parse_seconds")
    assert seconds >= 0.1


def test_a_number_from_a_pretty_print_is_in_doubt(repo):
    source = """
        from pprint import pp
        def part1(text): return len(text)
        def part2(text): pp(text)
        text = open("input.txt").read()
        print("Part 1:", part1(text))
        part2(text)
    """
    repo.write(SCRIPT, source)
    repo.write(INPUT, "".join(f"{number}\n" for number in range(1000, 1100)))
    [row] = repo.aoc("run", "--part", 2, "--json").rows
    assert row["answer"] is None or row["warnings"]


def test_a_slow_part_1_that_is_wrong_in_the_same_run_casts_doubt_on_part_2(repo, site):
    source = """
        import time
        def part1(n): time.sleep(0.4); return sum(n) + 1
        def part2(n): return 6000
        n = [int(line) for line in open("input.txt")]
        print(part1(n))
        print(part2(n))
    """
    site.solve(2021, 1, 1)
    knowing_60(repo, source)
    assert "Part 1 gave 61 in the same run" in repo.aoc("submit").text
    assert site.posts == []
