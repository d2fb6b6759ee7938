"""An untested guess, a late self-test and another program's reads each hold an answer back."""

import pytest

from harness import constants
from stand_in import article
from terminal import Session

SCRIPT = "2021/day01/main.py"
EXAMPLES = "2021/day01/main.toml"
NATIVE = "solutions/aoc2021_day01.py"
LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
PATIENT = constants(workflows__submit__evidence__MOMENT_SECONDS=20)
ALL_SLOW = constants(workflows__submit__proof__QUICK_SECONDS=0)

TAKES_LINES = """
import math
def part1(lines): return sum(map(int, lines))
def part2(lines): return math.prod(map(int, lines))
"""
NEEDS_NUMBERS = "def part1(lines): return max(lines)"
CLASS_NEEDS_NUMBERS = """
class Solution:
    def __init__(self, lines): self.numbers = lines
    def part1(self): return max(self.numbers)
"""
TESTS_LAST = """
def part1(numbers): return sum(numbers)
def part2(numbers): {part2}
numbers = [int(line) for line in open("input.txt")]
print("Part 1:", part1(numbers))
second = part2(numbers)
print("Part 2:", second)
{test}
"""


@pytest.fixture
def repo(folder, site):
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT)
    return folder


@pytest.fixture
def night(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.write(".hidden/rate", "60")
    return folder


@pytest.mark.parametrize("source", [NEEDS_NUMBERS, CLASS_NEEDS_NUMBERS], ids=["function", "class"])
def test_a_guessed_call_is_not_sent_unasked(repo, site, source):
    repo.write(SCRIPT, source)
    assert "aoc's own guess" in repo.aoc("submit").text
    assert site.posts == []


def test_a_passing_example_bears_a_guess_out(repo):
    repo.write(SCRIPT, TAKES_LINES)
    repo.write(EXAMPLES, '[[example]]\ninput = "2\\n3"\npart1 = 5')
    assert repo.aoc("submit").code == 0


def test_an_earlier_parts_known_answer_bears_a_guess_out(repo, site):
    repo.write(SCRIPT, TAKES_LINES)
    repo.aoc("submit", "--yes")
    repo.aoc("submit", env=PATIENT)
    assert site.posts == [("1", "60"), ("2", "6000")]


def test_an_argument_that_the_owner_states_is_no_guess(repo):
    repo.write(SCRIPT, TAKES_LINES)
    repo.write("aoc.toml", LAYOUT + "[puzzle.aoc2021_day01]\nargument = 'lines'")
    assert repo.aoc("submit").code == 0


@pytest.mark.parametrize(
    "part2", ["return 1", "pass", "raise NotImplementedError", "__import__('time').sleep(600)"]
)
def test_a_failing_test_after_part_2_stops_part_1(repo, site, part2):
    repo.write(SCRIPT, TESTS_LAST.format(part2=part2, test="assert part1([2, 3]) == 9"))
    assert "Its own test on line" in repo.aoc("submit", "--yes").text
    assert site.posts == []


@pytest.mark.parametrize(
    "test",
    [
        "assert part1([2, 3]) == 5",
        "assert second == 6000",
        "assert (part1([2, 3]), part2([2, 3])) == (5, 6)\nassert part1([2, 3]) == 5",
        "print(second + 1)\nassert part1([2, 3]) == 5",
    ],
)
def test_an_unwritten_part_2_raises_no_question_about_part_1(repo, site, test):
    repo.write(SCRIPT, TESTS_LAST.format(part2="raise NotImplementedError", test=test))
    repo.aoc("submit")
    assert site.posts == [("1", "60")]


@pytest.mark.posix
@pytest.mark.parametrize(
    "read",
    [
        "subprocess.check_output(['cat', '.hidden/rate']).decode()",
        "os.system('grep -q 60 .hidden/rate') or 60",
    ],
    ids=["subprocess", "system"],
)
def test_s_asks_about_a_slow_part_that_ran_another_program(night, site, read):
    night.write(NATIVE, f"import os, subprocess\ndef part1(text): return {read}")
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        night.write(".hidden/rate", "61")
        watch.type("s\n")
        watch.expect(r"(?s)ran another program.*\[y/N\]")
    assert site.posts == []


@pytest.mark.posix
def test_a_fresh_submit_asks_nothing_about_another_program(night):
    night.write(NATIVE, "import os\ndef part1(text): return os.popen('cat .hidden/rate').read()")
    assert night.aoc("submit", env=ALL_SLOW).code == 0


@pytest.mark.posix
def test_a_slow_command_is_run_again_after_a_lockout(night, site):
    night.write("2021/day01.sh", "read first\necho Part 1: $(($(cat .hidden/rate)*first/10))")
    night.write(
        "aoc.toml", "[[layout]]\nsolution = '{year}/day{day:02}.sh'\ncommand = 'sh {solution}'"
    )
    too_soon = "You gave an answer too recently. You have 2s left to wait."
    site.faults["/answer"] = (200, article(too_soon))
    with Session(night, "submit", "--wait", "--yes", env=ALL_SLOW) as terminal:
        terminal.expect("Waiting")
        night.write(".hidden/rate", "61")
        terminal.expect("fresh run gives 61")
    assert len(site.asked("/answer")) == 1


@pytest.mark.posix
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_s_asks_nothing_about_a_pool(night, method):
    source = f"""
        import multiprocessing
        def part1(text):
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                return sum(pool.map(int, text.split()))
    """
    night.write(NATIVE, source)
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        watch.type("s\n")
        watch.expect("correct")


def script_with_tests_below_its_print(folder, expected):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day:02}.py"\n')
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    lines = [
        "def solve(text): return sum(map(int, text.split()))",
        "print('Part 1:', solve(open('input.txt').read()))",
        "",
        "# The page's examples",
        "assert solve('1 2') == 3",
        f"assert solve('2 3 4') == {expected}",
        "while True: pass",
        "assert solve('5') == 5",
    ]
    folder.write("2021/01.py", "\n".join(lines))


def test_a_failing_test_below_the_print_of_a_plain_script_holds_it_back(folder, site):
    script_with_tests_below_its_print(folder, expected=8)
    assert "line 6" in folder.aoc("submit", 2021, 1, "--yes").text
    assert site.posts == []
    folder.aoc("answer", 2021, 1, "--correct", 60)
    assert folder.aoc("check", "--real").code == 1


def test_a_plain_script_stops_after_the_tests_below_its_print(folder, site):
    script_with_tests_below_its_print(folder, expected=9)
    run = folder.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60")], run
