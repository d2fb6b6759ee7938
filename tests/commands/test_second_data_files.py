"""What an adopted script prints after it has opened a second data file."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
READ = "def read(name): return [int(x) for x in open(name)]\nn = read('input.txt')\n"
FIRST = "print('Part 1:', sum(n))\n"
PATTERN = "size = len(open('monster.txt').read())\n"
FILES = {
    "input.txt": "10\n20\n30\n",
    "input2.txt": "10\n20\n31\n",
    "friend.txt": "11\n22\n33\n",
    "test.txt": "2\n3\n4\n",
    "monster.txt": "..#..",
    "answers.txt": "one 77",
}


def run(folder, source):
    for name, text in FILES.items():
        folder.write(f"2021/day01/{name}", text)
    folder.write("2021/day01/sol.py", READ + source + "\n")
    folder.write("aoc.toml", LAYOUT)
    rows = folder.aoc("run", 2021, 1, "--json").rows
    return [row["answer"] for row in rows], [" ".join(row["warnings"]) for row in rows]


@pytest.mark.parametrize(
    "source",
    [
        FIRST + PATTERN + "print('Part 2:', max(n) - size)",
        FIRST + "print(max(n))\n" + PATTERN + "print('Part 2:', max(n) - size)",
        "def part2(n): return max(n)\n" + FIRST + PATTERN + "print('Part 2:', part2(n) - size)",
        "print(sum(n))\n" + PATTERN + "print(max(n) - size)",
    ],
)
def test_a_print_after_a_pattern_file_counts(folder, source):
    assert run(folder, source) == (["60", "25"], ["", ""])


@pytest.mark.parametrize("name", ["input2.txt", "friend.txt"])
@pytest.mark.parametrize("rough", ["", "print(max(n))\n"])
def test_a_print_after_a_possible_input_counts_with_a_doubt(folder, name, rough):
    answers, doubts = run(folder, f"{FIRST}{rough}print('Part 2:', max(read({name!r})))")
    assert answers == ["60", FILES[name].split()[-1]]
    assert not doubts[0]
    assert f"{name} too" in doubts[1]


def test_the_same_prints_for_another_input_leave_the_answers_alone(folder):
    source = "def show(n):\n    print('Part 1:', sum(n))\n    print('Part 2:', max(n))\n"
    assert run(folder, source + "show(n)\nshow(read('friend.txt'))") == (["60", "30"], ["", ""])


@pytest.mark.parametrize("value", ["sum(read('input2.txt'))", "open('answers.txt').read()[4:]"])
def test_a_second_value_under_a_label_is_named(folder, value):
    source = f"{FIRST}print('Part 2:', max(n))\nprint('Part 2:', {value})"
    answers, doubts = run(folder, source)
    assert answers == ["60", "30"]
    assert "and then printed" in doubts[1]


def test_a_pattern_file_does_not_end_the_work_on_an_example(folder):
    source = FIRST + "n = read('test.txt')\n" + PATTERN + "print('Part 2:', max(n) + size)"
    assert run(folder, source)[0] == ["60", None]


def test_answers_that_all_follow_a_possible_input_are_doubtful(folder):
    answers, doubts = run(folder, "n = read('friend.txt')\n" + FIRST)
    assert answers[0] == "66"
    assert "friend.txt too" in doubts[0]


def test_a_label_after_a_pattern_file_replaces_an_earlier_one(folder):
    source = f"{FIRST}print('Part 2:', max(n))\n{PATTERN}print('Part 2:', max(n) - size)"
    assert run(folder, source)[0] == ["60", "25"]
