"""A test that fails by an exit code or by a print is no pass, and no correct habit is hindered."""

import pytest

LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
START = """\
import sys
from util import *
def part1(s): return sum(map(int, s.split()))
s = open("input.txt").read()
"""
FIRST = 'print("Part 1:", part1(s))\n'
UTIL = """\
import sys
def expect(got, want):
    if got != want: print(f"Test failed: got {got}, expected {want}")
def mark(got, want): print("✅" if got == want else f"❌ {got}")
def show(got, want): print(f"got {got}, expected {want}")
def load(): return open("input.txt").read()
def insist(got, want):
    if got != want: sys.exit(1)
def run(part, path, tests):
    for text, want in tests:
        if part(text) != want: return print("WRONG on example")
    print("Part 1:", part(open(path).read()))
"""
LOOP = 'for s, want in [("1 1", WANT)]:\n    if part1(s) != want: '
TESTS = {
    "exit in a loop": FIRST + LOOP + 'sys.exit(f"{s}")',
    "exit by a flag": FIRST + 'ok = part1("1 1") == WANT\nsys.exit(0 if ok else 1)',
    "exit by a count": FIRST + "bad = 0\n" + LOOP + "bad += 1\nraise SystemExit(bad)",
    "exit in a helper": FIRST + 'insist(part1("1 1"), WANT)',
    "main's return": f'def main():\n  {FIRST}  return int(part1("1 1") != WANT)\nsys.exit(main())',
    "pytest": 'import pytest\ndef test_sum(): assert part1("1 1") == WANT\n'
    f'if __name__ == "__main__":\n  {FIRST}  sys.exit(pytest.main([__file__, "-q"]))',
    "a helper's words": 'expect(part1("1 1"), WANT)\n' + FIRST,
    "a helper's cross": FIRST + 'mark(part1("1 1"), WANT)',
    "two values": FIRST + 'show(part1("1 1"), WANT)',
    "a print in a loop": FIRST + LOOP + 'print("FAIL")',
}
HABITS = {
    "exits with part 2": FIRST + "best = 0\nfor x in s.split(): best += int(x)\nsys.exit(best)",
    "exits with its label": FIRST + 'exit(f"Part 2: {len(s)}")',
    "part 2 gives up": FIRST + 'at = s.find("30")\nif at < 0: sys.exit("none")\nprint(at)',
    "part 2 fails in main": f'def main():\n  {FIRST}  print(s.index("30"))\nsys.exit(main())',
    "exits by the real answer": FIRST + "sys.exit(0 if part1(s) == 60 else 1)",
    "expects the real answer": "expect(part1(s), 60)\n" + FIRST,
    "loads by a helper": "n = load()\nexpect(part1(n), 60)\nprint('Part 1:', part1(n))",
    "the part loads": "def part1(): return sum(map(int, s.split()))\n"
    "print('Part 1:', part1())\nsys.exit(part1() != 60)",
    "remarks": 'assert part1("1") == 1\nfor x in s.split(): print("validation failed")\n' + FIRST,
    "a summary": 'part1("1")\nprint("3 tests passed, 0 failed")\n' + FIRST,
}


@pytest.fixture
def repo(folder, site):
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/main.toml", '[[example]]\ninput = "2\\n3"\npart1 = 5')
    folder.write("2021/day01/util.py", UTIL)
    folder.write("aoc.toml", LAYOUT)
    return folder


def write(repo, code):
    repo.write("2021/day01/main.py", START + code + "\n")


@pytest.mark.parametrize("shape", TESTS)
def test_a_failed_test_is_no_pass(repo, site, shape):
    write(repo, TESTS[shape].replace("WANT", "3"))
    assert repo.aoc("check").code == 1
    assert "Its own test on line" in repo.aoc("submit", "--yes").text
    assert site.posts == []
    write(repo, TESTS[shape].replace("WANT", "1 + 1"))
    check = repo.aoc("check")
    assert check.code == 0, check


@pytest.mark.parametrize("habit", HABITS)
def test_a_correct_solver_is_not_hindered(repo, site, habit):
    write(repo, HABITS[habit])
    check = repo.aoc("check")
    assert check.code == 0, check
    submission = repo.aoc("submit", "--yes")
    assert site.posts == [("1", "60")], submission
    assert "its own" not in submission.text.lower()


def test_a_wrong_real_answer_that_ends_the_file_is_not_sent(repo, site):
    write(repo, FIRST + "sys.exit(0 if part1(s) == 61 else 1)")
    assert "Its own test on line" in repo.aoc("submit", "--yes").text
    assert site.posts == []


def test_any_other_printed_failure_is_asked_about(repo, site):
    write(repo, 'expect(len("ab"), 3)\n' + FIRST)
    assert "Test failed: got 2" in repo.aoc("check").text
    assert "It printed `Test failed" in repo.aoc("submit").text
    assert site.posts == []


def test_a_test_that_keeps_the_file_from_its_input_is_blamed(repo):
    repo.write(
        "2021/day01/main.py",
        "from util import run\ndef part1(s): return 1\nrun(part1, 'input.txt', [('1 1', 2)])",
    )
    assert "a test that stops it" in repo.aoc("run").text


@pytest.mark.parametrize(("body", "code"), [("[0][len(text)]", 1), ("fast(text)", 0)])
def test_a_variant_that_crashes_on_the_real_input_fails(folder, body, code):
    variant = f"def fast(text): return {body}\nVARIANTS = {{'part1': [fast]}}"
    folder.puzzle(f"def part1(text): return 60\n{variant}", text="10\n20\n30\n")
    folder.aoc("answer", "--part", 1, "--correct", 60)
    check = folder.aoc("check", "--real")
    assert check.code == code, check
    assert ("IndexError" in check.text) == bool(code)
