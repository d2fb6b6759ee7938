"""What an adopted file prints beside its answers is never shown as one without a doubt."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
READ = "n = [int(line) for line in open('input.txt')]\n"
PART_1 = "def part1(n): return sum(n)\n"
PARTS = PART_1 + "def part2(n): return n[0] * n[1] * n[2]\n" + READ
SWITCH = "print('Part', PART, part1(n) if PART == 1 else part2(n))"


def adopt(folder, source, text="10\n20\n30\n"):
    folder.write("2021/day01/sol.py", source + "\n")
    folder.write("2021/day01/helper.py", "def show(value): print(value)\n")
    folder.write("2021/day01/input.txt", text)
    folder.write("aoc.toml", LAYOUT)


def shown(folder, *options):
    """Return each answer, with a question mark if it is doubtful."""
    rows = folder.aoc("run", 2021, 1, "--json", *options).rows
    return [f"{row['answer']}?" if row["warnings"] else row["answer"] for row in rows]


@pytest.mark.parametrize(
    "printing",
    [
        f"PART = 1\nprint(f'{{len(n)}} numbers')\n{SWITCH}",
        f"PART = 2\nprint(f'{{len(n)}} numbers')\n{SWITCH}",
        "print(len(n))\nprint(part1(n), part2(n))",
    ],
)
def test_a_print_before_the_parts_is_not_the_first_answer(folder, printing):
    adopt(folder, PARTS + printing)
    assert shown(folder) == ["60", "6000"]
    assert shown(folder, "--part", 1) == ["60"]


@pytest.mark.parametrize(
    ("printing", "expected"),
    [
        ("print(part1(n))\nprint(n[0] // 2)", ["60", "5?"]),
        ("print(n[0] // 2)\nprint(part2(n))", ["5?", "6000"]),
        ("PART = 2\nprint(n[0] // 2)\nprint(part1(n) if PART == 1 else part2(n))", ["5?", "6000"]),
        ("print(n[0] // 2)\ntotal = part1(n)\nprint(total + 1)", ["5?", "61?"]),
        ("from helper import show\nshow(part1(n))\nshow(sum(n) * 5)", ["60", "300?"]),
        ("import helper\nprint(part1(n))\nhelper.show(sum(n) * 5)", ["60", "300?"]),
        ("from helper import show\nshow(sum(n) + 1)\nshow(sum(n) * 5)", ["61?", "300?"]),
    ],
)
def test_a_bare_value_is_doubtful_until_the_parts_function_has_run(folder, printing, expected):
    adopt(folder, PARTS + printing)
    assert shown(folder) == expected
    assert shown(folder, "--part", 1) + shown(folder, "--part", 2) == expected


def test_a_known_answer_settles_a_bare_value(folder):
    adopt(folder, PARTS + "print(part1(n))\nprint(sum(n) * 5)")
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 300)
    assert shown(folder) == ["60", "300"]


@pytest.mark.parametrize(
    "source",
    [
        PARTS + "print(part1(n))\nprint('Part 2:', sum(n) * 5)",
        PARTS + "print('Part 1')\nprint(part1(n))\nprint('Part 2')\nprint(sum(n) * 5)",
        PARTS + "def part2_fast(n): return sum(n) * 5\nprint(part1(n))\nprint(part2_fast(n))",
        PART_1 + "def part2(n): pass\n" + READ + "print(part1(n))\nprint(sum(n) * 5)",
    ],
)
def test_other_code_may_plainly_answer_a_part(folder, source):
    adopt(folder, source)
    assert shown(folder) == ["60", "300"]


def test_of_two_printed_calls_of_one_part_either_may_be_a_trial(folder):
    adopt(folder, PARTS + "print(part1(n))\nprint(part1(n * 5))")
    assert shown(folder) == ["60?", "300?"]


def test_a_helper_that_shows_only_part_1_leaves_part_2_to_its_function(folder):
    adopt(folder, PARTS + "from helper import show\nshow(part1(n))")
    assert shown(folder) == ["60", "6000"]


def test_a_bare_fraction_is_doubtful(folder):
    adopt(folder, READ + "print(sum(n))\nprint(len(n) / 8)")
    assert shown(folder) == ["60", "0.375?"]


def test_a_word_that_the_code_spells_out_is_doubtful(folder):
    adopt(folder, READ + "print('hello')\nprint(sum(n))")
    assert shown(folder) == ["hello?", "60?"]
    assert shown(folder, "--part", 1) == ["hello?"]


@pytest.mark.parametrize("text", ["{len(n)} numbers", "{len(n)=}"])
def test_a_value_with_words_before_a_bare_one_is_doubtful(folder, text):
    adopt(folder, READ + f"print(f'{text}')\nprint(sum(n))")
    assert shown(folder) == ["3?", "60?"]
    assert shown(folder, "--part", 1) == ["3?"]


@pytest.mark.parametrize(
    ("printing", "part"), [("print(len(n))\nprint(sum(n))", 1), ("print(sum(n))\nprint(len(n))", 2)]
)
def test_the_number_of_lines_is_doubtful(folder, printing, part):
    adopt(folder, READ + printing, text="7\n" * 50)
    assert shown(folder, "--part", part) == ["50?"]
