"""What an adopted file does around its answers counts: assertions, new attempts, changed data."""

import pytest

SCRIPT = "2021/day01/main.py"
LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'
READ = "n = [int(line) for line in open('input.txt')]\n"
TOTAL = READ + "total = sum(n)\n"
SHOW = "print('Part 1:', total)\n"
PARTS = "def part1(n): return sum(n)\ndef part2(n): return max(n)\n" + READ
BOTH = "print('Part 1:', part1(n))\nprint('Part 2:', part2(n))\n"


@pytest.fixture
def repo(folder):
    folder.write("2021/day01/input.txt", "10\n30\n20\n")
    folder.write("2021/day01/main.toml", EXAMPLE)
    folder.write("aoc.toml", LAYOUT)
    return folder


def real_rows(repo, source):
    repo.write(SCRIPT, source)
    return repo.aoc("run", 2021, 1, "--json").rows


@pytest.mark.parametrize(
    "source",
    [
        TOTAL + SHOW + "assert total == sum(n[1:])",
        TOTAL + SHOW + "assert not n, 'not drained'",
        TOTAL + SHOW + "assert len(n) == 0",
        TOTAL + "print(total)\nassert not n",
        PARTS + "print('Part 1:', part1(n))\nassert part1(n) == sum(n[1:])",
        TOTAL + "for x in n:\n  assert x > 5\n  total += 0\n" + SHOW,
    ],
)
def test_an_assertion_that_fails_on_the_example_fails_the_check(repo, source):
    repo.write(SCRIPT, source)
    run = repo.aoc("check")
    assert run.code == 1
    assert "AssertionError" in run.text


HELPERS = """import re
STEPS = [1, 2]
def parse(text): return [int(word) for word in re.findall("[0-9]+", text)]
def add(n): return sum(x * STEPS[0] for x in n)
"""


@pytest.mark.parametrize(
    "source",
    [
        HELPERS + "assert add(parse('2 14')) == 2\n" + TOTAL + SHOW,
        HELPERS + TOTAL + "assert add(parse('2 14')) == 2\n" + SHOW,
        HELPERS + TOTAL + SHOW + "n = [2, 14]; got = add(n); assert got > 1; assert got == 2",
        HELPERS + PARTS + "assert part1(parse('2 14')) == 2\n" + BOTH,
        HELPERS + PARTS + "assert part2(parse('2 14')) == 2\n" + BOTH,
        "import os\ngot = len(os.sep)\nassert got == 2\n" + TOTAL + SHOW,  # before any input
    ],
)
def test_an_assertion_that_the_input_cannot_reach_holds_on_the_example(repo, source):
    repo.write(SCRIPT, source)
    run = repo.aoc("check")
    assert run.code == 1
    assert "AssertionError" in run.text


def test_an_error_after_the_examples_answers_fails_the_check(repo):
    repo.write("2021/day01/main.toml", EXAMPLE + "part2 = 4\n")
    repo.write(SCRIPT, PARTS + BOTH + "last = n[7]")
    assert "IndexError" in repo.aoc("check").text
    assert repo.aoc("check").code == 1


@pytest.mark.parametrize(
    "source",
    [
        TOTAL + SHOW + "assert total == 60",
        TOTAL + "assert total > 50  # too low\n" + SHOW,
        TOTAL + "assert 50 < total < 10**3 and total not in (55, 56)\nprint(total)",
        TOTAL + SHOW + "RIGHT = 60\nassert total == RIGHT",
        TOTAL + SHOW + "def same(got, want): assert got == want\nsame(total, 60)",
        TOTAL + SHOW + "def verify(): assert total > 50\nverify()",
        TOTAL + SHOW + "for got, want in [(total, 60)]: assert got == want",
        f"def part1(n):\n  a = sum(n)\n  assert a > 50\n  return a\n{READ}print(part1(n))",
        PARTS + BOTH + "assert part2(n) == n[1]",  # the example is not for part 2
        TOTAL + SHOW + "seen = []\nseen.extend(n)\nassert seen[0] == 10",
        "seen = [0]\n" + TOTAL + SHOW + "seen[0] = total\nassert seen[0] == 60",
        "seen = [[0]]\n" + TOTAL + SHOW + "for row in seen: row += n\nassert seen[0][1] == 10",
        TOTAL + SHOW + "def top(): return max(map(lambda n: n, n))\nassert top() == 30",
        TOTAL + SHOW + "assert sum(n for n in n) == 60",
        TOTAL + SHOW + "def size(): return len(open('input.txt').read())\nassert size() == 9",
        "a = 0\ndef f():\n  global a\n  a = total\n" + TOTAL + SHOW + "f()\nassert a == 60",
        "n = 3\ndef part1(n):\n  assert sum(n) == 60\n  return sum(n)\n"
        "print(part1([*map(int, open('input.txt'))]))",
    ],
)
def test_what_is_asserted_of_the_real_input_is_passed_over_on_the_example(repo, source):
    repo.write(SCRIPT, source)
    assert repo.aoc("check").code == 0


def test_an_assertion_with_a_literal_holds_on_the_real_input(repo):
    [row, *_] = real_rows(repo, TOTAL + "assert total > 70\n" + SHOW)
    assert "AssertionError" in row["error"]


def test_an_assertion_that_the_file_catches_still_raises(repo):
    source = "try:\n  assert total < 9\n  total = 0\nexcept Exception: pass\n"
    repo.write(SCRIPT, TOTAL + source + SHOW)
    assert repo.aoc("check").code == 0


def with_part_2_commented_out(work, argument="n"):
    return (
        f"def order(items): items.sort()\ndef part1(n):\n  {work}\n  return sum(n)\n"
        f"def part2(n): return n[-1]\n{READ}print(part1({argument}))\n# print(part2(n))\n"
    )


@pytest.mark.parametrize("work", ["n.sort()", "order(n)", "n[:] = sorted(n)", "m = n; m.sort()"])
def test_a_guessed_call_is_doubtful_if_the_earlier_part_changes_its_argument(repo, work):
    rows = real_rows(repo, with_part_2_commented_out(work))
    assert rows[0]["warnings"] == []
    assert "but 30 after part 1" in rows[1]["warnings"][0]


@pytest.mark.parametrize(
    ("work", "argument"), [("n = n[:]; n.sort()", "n"), ("n.sort()", "n[:]"), ("sorted(n)", "n")]
)
def test_a_change_to_a_copy_casts_no_doubt(repo, work, argument):
    rows = real_rows(repo, with_part_2_commented_out(work, argument))
    assert rows[1]["answer"] == "20"
    assert rows[1]["warnings"] == []


def test_a_second_attempt_under_the_label_counts_and_is_doubtful(repo):
    rows = real_rows(repo, PARTS + BOTH + "print('Part 2:', min(n))")
    assert rows[1]["answer"] == "10"
    assert "function returned 30" in rows[1]["warnings"][0]


def test_a_second_attempt_at_part_1_fails_its_example(repo):
    repo.write(SCRIPT, PARTS + BOTH + "print('Part 1:', min(n))")
    assert repo.aoc("check").code == 1


def test_a_tuple_of_numpy_numbers_is_read(repo):
    rows = real_rows(repo, READ + "print(f'(np.int64({sum(n)}), np.uint8({max(n)}))')")
    assert [row["answer"] for row in rows] == ["60", "30"]


def test_output_that_the_run_has_just_written_casts_no_doubt(repo):
    writing = "with open('output.txt', 'w') as f: print(sum(n), max(n), sep='\\n', file=f)\n"
    rows = real_rows(repo, READ + writing + "print(open('output.txt').read())")
    assert [(row["answer"], row["warnings"]) for row in rows] == [("60", []), ("30", [])]


def test_a_label_copied_to_the_next_part_is_no_second_attempt(repo):
    rows = real_rows(repo, PARTS + BOTH.replace("Part 2", "Part 1"))
    assert [(row["answer"], row["warnings"]) for row in rows] == [("60", []), ("30", [])]
