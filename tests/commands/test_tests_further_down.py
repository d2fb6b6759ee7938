"""A run of part 1 alone still gets to the file's own tests, and lays each failure to its part."""

import sys

import pytest

from terminal import Session

SCRIPT = "2021/day01/main.py"
LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
START = """\
import math, time
def total(numbers): return sum(numbers)
def product(numbers): return math.prod(numbers) + 1
numbers = [int(line) for line in open("input.txt")]
answer = total(numbers)
print("Part 1:", answer)
"""
SECOND = 'print("Part 2:", product(numbers))\n'
FAILS = "assert total([1, 2]) == 4\n"
WITH_PARTS = """\
def part1(numbers): return sum(numbers)
def part2(numbers): return 1
numbers = [int(line) for line in open("input.txt")]
print("Part 1:", part1(numbers))
print("Part 2:", part2(numbers))
assert part1([1, 2]) == 4
"""
FAILING = {
    "after part 2": START + SECOND + FAILS,
    "after other code": START + "unused = 1\n" + FAILS,
    "by a variable": START + "got = total([1, 2])\nassert got == 4\n" + SECOND,
    "in a loop": START + "for n, want in [([1], 1), ([2], 3)]:\n  assert total(n) == want\n",
    "in a function": START + SECOND + "def verify():\n  " + FAILS + "verify()\n",
    "by a helper": START + "def same(got, want): assert got == want\nsame(total([1]), 2)\n",
    "with parts": WITH_PARTS,
}
OF_PART_2 = {
    "its function": START + "assert product([2, 3]) == 6\n" + SECOND,
    "its variable": START + "more = product(numbers)\nprint('Part 2:', more)\nassert more == 60\n",
    "a reused variable": START + "answer = 7\nprint('Part 2:', answer)\nassert answer == 6000\n",
    "not printed yet": START + "def second(numbers): pass\nassert second([2, 3]) == 6\n",
}


@pytest.fixture
def repo(folder, site):
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/main.toml", '[[example]]\ninput = "2\\n3"\npart1 = 5')
    folder.write("aoc.toml", LAYOUT)
    return folder


@pytest.mark.parametrize("shape", FAILING)
def test_a_failing_test_holds_part_1_back(repo, site, shape):
    repo.write(SCRIPT, FAILING[shape])
    assert "Its own test on line" in repo.aoc("submit", "--yes").text
    assert site.posts == []


@pytest.mark.parametrize("shape", ["after part 2", "with parts"])
def test_a_failing_test_fails_the_check_and_is_seen_by_a_run(repo, shape):
    repo.write(SCRIPT, FAILING[shape])
    assert repo.aoc("check").code == 1
    assert "Its own test on line" in repo.aoc("run", "--part", 1).text


def test_only_a_verdict_waits_for_a_slow_part_2(repo):
    repo.write(SCRIPT, START + "time.sleep(0.6)\n" + SECOND + FAILS)
    assert repo.aoc("check").code == 1
    assert "own test" not in repo.aoc("run", "--part", 1).text


def test_s_waits_for_the_test_that_a_save_did_not(repo, site):
    repo.write(SCRIPT, START + "time.sleep(0.6)\n" + SECOND + FAILS)
    with Session(repo, "watch", "--part", "1") as watch:
        watch.expect("s submits")
        watch.type("s\n")
        watch.expect("Its own test on line 9 failed")
    assert site.posts == []


@pytest.mark.parametrize("shape", OF_PART_2)
def test_a_failing_test_of_part_2_does_not_hold_part_1_back(repo, site, shape):
    repo.write(SCRIPT, OF_PART_2[shape] + "assert total([1, 2]) == 3\n")
    repo.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


@pytest.mark.parametrize("part2", ["while True: pass", "sum(range(10**15))", "1 / 0"])
def test_a_test_behind_an_unfinished_part_2_fails_a_check_but_not_a_star(repo, site, part2):
    repo.write(SCRIPT, f"{START}{part2}\n{SECOND}{FAILS}")
    run = repo.aoc("check", "--timeout", 2.5)
    assert run.code == 1
    assert "Its own test on line 9 is unchecked" in run.text
    repo.aoc("submit", "--yes")
    assert site.posts == [("1", "60")]


SLOW_DOCTEST = """
import doctest, time
def part1(text):
    '''
    >>> time.sleep(2.3); part1("1 2")
    WANT
    '''
    return sum(map(int, text.split()))
if __name__ == "__main__":
    doctest.testmod()
"""
SLOW = {
    "part 2": f"{START}time.sleep(2.3)\n{SECOND}assert total([1, 2]) == WANT\n",
    "doctest": SLOW_DOCTEST,
}


@pytest.mark.parametrize("shape", SLOW)
@pytest.mark.parametrize("want", [3, 4])
def test_a_check_waits_for_a_test_as_for_a_part(repo, shape, want):
    repo.write(SCRIPT, SLOW[shape].replace("WANT", str(want)))
    run = repo.aoc("check")
    assert run.code == (want != 3)
    assert "unchecked" not in run.text


def test_so_does_pytest(repo):
    repo.write(SCRIPT, SLOW["part 2"].replace("WANT", "4"))
    run = repo.aoc("--aoc", command=(sys.executable, "-m", "pytest", "-p", "no:cacheprovider"))
    assert "Its own test on line 9 failed" in run.text


@pytest.mark.parametrize("want", [3, 4])
def test_part_2_need_not_work_on_an_example_of_part_1_if_it_has_its_own(repo, want):
    repo.write(SCRIPT, f"{START}print('Part 2:', numbers[2])\nassert total([1, 2]) == {want}\n")
    second = '\n[[example]]\ninput = "2\\n3\\n9"\npart2 = 9'
    repo.write("2021/day01/main.toml", repo.read("2021/day01/main.toml") + second)
    run = repo.aoc("check")
    assert run.code == (want != 3)
    assert "unchecked" not in run.text


def test_an_assertion_that_the_file_never_calls_is_not_waited_for(repo):
    repo.write(SCRIPT, f"{START}open('../../../ran', 'w')\n{SECOND}def try_total():\n  {FAILS}")
    assert repo.aoc("check").code == 0
    assert not (repo.root.parent / "ran").exists()


@pytest.mark.parametrize("name", ["total", "part1"])
@pytest.mark.parametrize(("expected", "code"), [(3, 0), (4, 1)])
def test_a_test_may_share_its_line_with_the_print(repo, name, expected, code):
    source = f"""
        def {name}(numbers): return sum(numbers)
        numbers = [int(line) for line in open("input.txt")]
        print("Part 1:", {name}(numbers)); assert {name}([1, 2]) == {expected}
    """
    repo.write(SCRIPT, source)
    assert repo.aoc("run", "--json").column("answer")[0] == "60"
    assert repo.aoc("check").code == code


@pytest.mark.posix
def test_a_known_answer_beside_another_number_stays_doubtful(repo):
    repo.write("aoc.toml", LAYOUT.replace(".py", ".sh") + "command = 'sh {solution}'")
    repo.write("2021/day01/main.sh", "read first\necho Part 1: 61 60")
    repo.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    assert "Its label has several numbers" in repo.aoc("run").text


WRITES_FOR_PART_2 = """
    import time
    def add(numbers): return sum(numbers)
    print("Part 1:", add(map(int, open("input.txt"))))
    with open("table.csv", "w") as table:
        time.sleep(1)
        table.write("whole")
    print("Part 2:", 77)
    assert add([1, 2]) == 3
"""


def test_a_glance_at_the_tests_leaves_no_file_half_written(folder):
    layout = "[[layout]]\nsolution = '{year}/{day:02}/a.py'\ninput = '{folder}/input.txt'\n"
    folder.write("aoc.toml", layout)
    folder.write("2021/01/a.py", WRITES_FOR_PART_2)
    folder.write("2021/01/input.txt", "10\n20\n")
    folder.write("2021/01/table.csv", "whole")
    assert folder.aoc("run", "--part", 1, "--json").column("answer") == ["30"]
    assert folder.read("2021/01/table.csv") == "whole"


@pytest.mark.parametrize("in_main", [False, True])
@pytest.mark.parametrize(("want", "code"), [(3, 0), (4, 1)])
def test_a_part_2_that_fails_on_the_only_example_hides_no_test(repo, in_main, want, code):
    source = f"{START}third = numbers[2]\nprint('Part 2:', third)\nassert total([1, 2]) == {want}\n"
    if in_main:
        head, rest = source.split("numbers = ", 1)
        source = f"{head}def main():\n  numbers = " + rest.replace("\n", "\n  ") + "\nmain()\n"
    repo.write(SCRIPT, source)
    run = repo.aoc("check")
    assert run.code == code, run
