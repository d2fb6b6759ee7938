"""An adopted file's answer is what it computes, and each part that it holds gives one."""

import pytest

READ = "n = [int(x) for x in open('input.txt')]\n"
PARTS = "def part1(n): return sum(n)\ndef part2(n): return max(n)\n" + READ
LAYOUT = """
[[layout]]
solution = "{year}/day{day:02}/sol.py"
part2 = "{folder}/part2.py"
input = "{folder}/input.txt"
"""
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'


def adopt(folder, **files):
    for name, source in files.items():
        folder.write(f"2021/day01/{name}.py", source)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT)


def answers(folder):
    return folder.aoc("run", 2021, 1, "--json").column("answer")


@pytest.mark.parametrize(
    "printing",
    [
        "print('Part 1:', total, 60); print('Part 2:', max(n))",
        "print(total, 60)\nprint(max(n))",
        "print(f'Part 1: got {total}, the site says: 60')",
        "print('Part 1: %d of 60' % total)",
        "RIGHT = 60\nprint('Part 1: {} / {}'.format(total, RIGHT))",
        "def show(got, right): print('Part 1:', got, right)\nshow(total, 60)",
        "print('before:', sum(n))\nprint('now:', total)\nprint('most:', max(n))",
    ],
)
def test_a_wrong_answer_fails_beside_the_known_one(folder, printing):
    adopt(folder, sol=f"{READ}total = sum(n) + 1\n{printing}\n")
    folder.aoc("answer", 2021, 1, "--correct", 60)
    run = folder.aoc("check", "--real", "--json")
    assert run.rows[0]["answer"] == "61"
    assert run.code == 1


@pytest.mark.parametrize(
    ("printing", "answer"),
    [
        ("print('Part 1: after 100 steps there are', sum(n), 'lamps')", "60"),
        ("print('Solution to part 1 of day 10 is', len(n), 'lamps in 4 rows')", "3"),
        ("print(f'Part 1: {sum(n)} in {len(n)} rows, should give 60')", "60"),
        ("print(f'Part 1: {chr(65) * 2}, correct: AB')", "AA"),
        ("print('Part 1: 77')", "77"),
    ],
)
def test_a_value_that_the_code_spells_out_gives_way_to_a_computed_one(folder, printing, answer):
    adopt(folder, sol=f"{READ}{printing}\n")
    assert answers(folder)[0] == answer


@pytest.mark.parametrize("unfinished", ["", READ, "def part2(x):\n    pass\n"])
def test_an_unfinished_file_is_an_unsolved_part(folder, unfinished):
    adopt(folder, sol=READ + "print(sum(n))", part2=unfinished)
    run = folder.aoc("run", 2021, 1, "--json")
    assert run.rows[0]["answer"] == "60"
    assert run.code == 0
    folder.write("2021/day01/sol.toml", EXAMPLE)
    assert folder.aoc("check").code == 0
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 30)
    assert folder.aoc("check", "--real").code == 1
    folder.write("2021/day01/sol.toml", EXAMPLE + "part2 = 4")
    assert folder.aoc("check").code == 1


def test_a_syntax_error_in_a_later_parts_file_fails_only_that_part(folder):
    adopt(folder, sol=READ + "print(sum(n))", part2="for x in\n")
    run = folder.aoc("run", 2021, 1, "--json")
    assert run.column("answer") == ["60", None]
    assert "SyntaxError" in run.text


@pytest.mark.parametrize(
    "switch",
    [
        "PART = 1\nprint(part1(n) if PART == 1 else part2(n))",
        "PART = 2\nif PART == 1:\n    print(part1(n))\nelse:\n    print(part2(n))",
        "PART = 1\nif PART == 1:\n    print(part1(n))\nif PART == 2:\n    print(part2(n))",
    ],
)
def test_a_part_in_a_branch_that_is_not_taken_is_called(folder, switch):
    adopt(folder, sol=f"{PARTS}{switch}\n")
    assert answers(folder) == ["60", "30"]


def test_a_part_in_a_branch_that_is_taken_gets_the_files_own_arguments(folder):
    adopt(folder, sol=f"{PARTS}print(part1(n))\nn.append(99)\nif n:\n    print(part2(n))\n")
    assert answers(folder) == ["60", "99"]
