"""A slip in an adopted script is no pass, and its failure names the cause."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
MAIN = "2021/day01/main.py"
READ = "n = [int(line) for line in open('input.txt')]\n"
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'
CATCH = "except Exception as e:\n print(e)\n"


@pytest.fixture
def day(folder, site):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/main.toml", EXAMPLE)
    return folder


def opening(path, shown="print(sum(n))"):
    return READ.replace("'input.txt'", repr(path)) + shown


@pytest.mark.parametrize("shown", ["print(sum(n))", "def part1(n): return sum(n)\nprint(part1(n))"])
@pytest.mark.parametrize("path", ["inptu.txt", "2021/day01/inptu.txt"])
def test_a_wrong_name_in_the_inputs_own_folder_fails(day, path, shown):
    day.write(MAIN, opening(path, shown))
    (day.root / "aoc.toml").unlink()
    day.aoc("init", "--yes")
    run = day.aoc("check")
    assert run.code == 1, run
    assert "FileNotFoundError" in run.text


@pytest.mark.parametrize(
    "path", ["/home/me/aoc/data.txt", "C:\\aoc\\in.txt", ".\\input.txt", "Input.txt", "old/in.txt"]
)
def test_a_path_from_another_machine_gets_the_input(day, path):
    day.write(MAIN, opening(path))
    assert day.aoc("check").code == 0


def test_so_does_one_beside_an_input_that_aoc_has_named(day):
    day.write("aoc.toml", LAYOUT.partition("input =")[0])
    day.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    day.write(MAIN, opening("inputs/day01.txt"))
    assert day.aoc("check").code == 0


@pytest.mark.parametrize(
    "source",
    [
        "try:\n print({}[9])\n" + CATCH,
        "try:\n print({}[9])\n" + CATCH + "try:\n print(max(n))\n" + CATCH,
        "def main(): print({}[9])\ntry:\n main()\nexcept Exception as e:\n print(f'Oh: {e}')",
        "def part1(n):\n try: return {}[9]\n except Exception as e: print(e)\nprint(part1(n))",
    ],
)
def test_the_message_of_a_caught_crash_is_no_answer(day, source):
    day.write(MAIN, READ + source)
    run = day.aoc("check")
    assert run.code == 1, run
    assert "KeyError" in run.text


def test_a_caught_crash_after_part_1_fails_part_2(day):
    day.write(MAIN, READ + "try:\n print('Part 1:', sum(n))\n print({}[9])\n" + CATCH)
    run = day.aoc("run", 2021, 1, "--json")
    assert run.column("answer") == ["60", None]
    assert run.code == 1


def test_a_caught_crash_after_both_parts_fails_the_check(day):
    day.write("2021/day01/main.toml", EXAMPLE + "part2 = 4")
    body = " print('Part 1:', sum(n))\n print('Part 2:', max(n))\n n[9]\n"
    day.write(MAIN, f"{READ}try:\n{body}{CATCH}")
    assert day.aoc("check").code == 1


@pytest.mark.parametrize(
    "source",
    [
        "try:\n n[9]\n" + CATCH + "print('Part 1:', sum(n))",
        "def number(x):\n try: return int(x)\n except Exception as e: print(e)\n"
        "print('Part 1:', sum(filter(None, map(number, [*n, 'x']))))",
        "class Found(Exception): pass\n"
        "try:\n print('Looking')\n raise Found(sum(n))\nexcept Found as e:\n print('Part 1:', e)",
    ],
)
def test_an_error_that_the_script_expects_is_no_failure(day, source):
    day.write(MAIN, READ + source)
    assert day.aoc("check").code == 0


@pytest.mark.parametrize(
    "answers",
    [
        "print('Part 1:', sum(n))\nprint(f'Part 2: {max(n)}')\n",
        "def part1(n): return sum(n)\ndef part2(n): return max(n)\nprint(part1(n), part2(n))\n",
    ],
)
@pytest.mark.parametrize("order", ["{0}{1}", "{1}{0}"])
def test_a_picture_that_cannot_be_drawn_is_no_failure(day, answers, order):
    picture = f"def draw():\n import no_plots\n print('Saved')\ntry:\n draw()\n{CATCH}"
    day.write(MAIN, READ + order.format(answers, picture))
    run = day.aoc("run", 2021, 1, "--json")
    assert run.column("answer") == ["60", "30"]
    assert run.column("warnings") == [[], []]
    assert day.aoc("check").code == 0


def test_a_crash_after_the_answers_is_named_and_not_its_advice(day):
    parts = "def part1(n): return sum(n)\ndef part2(n): return max(n)\n"
    day.write(MAIN, f"{READ}{parts}print(part1(n), part2(n))\nimport no_plots")
    assert "failed afterwards: ModuleNotFoundError" in day.aoc("run", 2021, 1).text


@pytest.mark.parametrize("size", ["len(rows)", "len(rows[0])", "len(text)", "len(text.split())"])
def test_a_bare_size_of_the_input_is_doubtful(day, size):
    day.write("2021/day01/input.txt", "1000000000000 2000000000000\n" * 12)
    read = "text = open('input.txt').read()\nrows = text.splitlines()\n"
    day.write(MAIN, f"{read}print({size})\nprint(sum(map(int, text.split())))")
    assert all(day.aoc("run", 2021, 1, "--json").column("warnings"))


@pytest.mark.parametrize("call", ["part1(n, 101, 103)", "part1(n, WIDTH, height=103)"])
def test_a_failed_example_names_the_sizes_that_the_call_passes(day, call):
    part = "def part1(n, width, height): return sum(n) * width // height\n"
    day.write(MAIN, f"{READ}WIDTH = 101\n{part}print({call})")
    assert "params = { width = 101, height = 103 }" in day.aoc("check").text
    day.write("2021/day01/main.toml", EXAMPLE + "params = { width = 7, height = 7 }")
    run = day.aoc("check")
    assert run.code == 0, run
    assert "params" not in run.text


def test_prints_that_go_to_a_file_are_named(day):
    day.write(MAIN, f"import sys\nsys.stdout = open('out.txt', 'w')\n{READ}print(sum(n))")
    run = day.aoc("run", 2021, 1)
    assert "sets `sys.stdout`" in run.text
    assert "--pick" not in run.text


def test_a_number_with_separators_is_not_sent(day, site):
    day.write(MAIN, READ + "print(f'Part 1: {sum(n) * 18329:,}')")
    run = day.aoc("submit", 2021, 1, "--yes", "--no-examples")
    assert "1099740" in run.text
    assert site.posts == []


def test_a_pair_is_sent_where_an_example_has_one(day, site):
    day.write("2021/day01/main.toml", EXAMPLE.replace("9", '"9,104"'))
    day.write(MAIN, READ + "print(f'Part 1: {sum(n)},{max(n) + 100}')")
    day.aoc("submit", 2021, 1, "--yes")
    assert site.posts == [("1", "60,130")]
