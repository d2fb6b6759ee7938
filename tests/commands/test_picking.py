"""Correcting a misreading: `printed`, `--pick`, `cwd` and `env`."""

import pytest

READ = 'a, b = map(int, open("input.txt"))\n'
LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
THREE = READ + 'print(f"Total: {a + b}")\nprint(f"Spread: {b - a + 20}")\nprint(a * b)\n'
COMMAND = 'command = "python {solution}"\ncwd = "{folder}"\n'
ANSWERS = "print('Part 1:', a + b)\nprint('Part 2:', a * b)\n"


def day(folder, source, keys="", number=4):
    if keys is not None:
        folder.write("aoc.toml", LAYOUT + keys)
    folder.write(f"2021/day{number:02}/main.py", source)
    folder.write(f"2021/day{number:02}/input.txt", f"3\n{number}\n")


def seen(folder, *words):
    """A doubtful answer ends in a question mark."""
    rows = folder.aoc("run", "--json", *words).rows
    return [x["answer"] + "?" if x["warnings"] else x["answer"] or x["error"] for x in rows]


def know(folder, *answers):
    for part, answer in enumerate(answers, 1):
        assert folder.aoc("answer", 2021, 4, "--part", part, "--correct", answer).code == 0


@pytest.mark.parametrize("keys", ["", COMMAND], ids=["file", "command"])
def test_a_pick_mends_a_misreading_on_every_input(folder, keys):
    day(folder, THREE.replace('open("input.txt")', "open(0)"), keys + "# mine\n")
    assert seen(folder) == ["21?", "12?"] and "--pick" in folder.aoc("run").text
    before = folder.read("aoc.toml")
    assert folder.aoc("run", 2021, 4, "--pick", stdin="1\n").code == 2
    assert folder.read("aoc.toml") == before
    run = folder.aoc("run", 2021, 4, "--pick", stdin="9\nTotl\n1\n3\n")
    assert "Totl is not on the list" in run.text
    assert run.code == 0 and "9 is not on the list" in run.text and "Doubtful" not in run.text
    assert (
        folder.read("aoc.toml") == f'{before}\n[puzzle.aoc2021_day04]\nprinted = ["Total:", -1]\n'
    )
    folder.write("other.txt", "5\n6")
    assert seen(folder, "--input", "other.txt") == ["11", "30"]
    folder.aoc("run", 2021, 4, "--pick", stdin="0\nSpread\n")
    assert seen(folder) == [None, "21"]


@pytest.mark.parametrize("keys", ["", COMMAND], ids=["file", "command"])
def test_a_named_line_that_never_comes_or_is_for_another_input_is_an_error(folder, keys):
    day(folder, THREE, keys + 'printed = ["Sum", -1]')
    first, second = seen(folder)
    assert "'Sum'" in first and "Spread: 21" in first and second == "12"
    day(folder, THREE.replace("input.txt", "test.txt"), keys + "printed = [1, -1]")
    folder.write("2021/day04/test.txt", "1\n2")
    assert all("is not used" in row for row in seen(folder, "--input", "aoc.toml"))
    day(folder, THREE + "1 / 0", keys + "printed = [1, -1]")
    assert folder.aoc("run", "--json").column("status") == ["error", "error"]


def test_a_solution_that_returns_its_answers_has_nothing_to_pick(folder):
    folder.puzzle("def part1(text): return 1")
    before = folder.files()
    run = folder.aoc("run", "demo", "--pick", stdin="1\n")
    assert run.code == 2 and "aoc.toml places" in run.err and folder.files() == before


@pytest.mark.parametrize("keys", ["", COMMAND], ids=["file", "command"])
def test_a_known_answer_on_another_line_is_pointed_out(folder, keys):
    day(folder, READ + "print('part 1 gives', a + b)\nprint('part 1 gives', a * b)", keys)
    know(folder, 7, 12)
    rows = folder.aoc("run", "--json").rows
    assert [row["status"] for row in rows] == ["wrong", "error"]
    assert "known answer was printed" in rows[0]["warnings"][0] and "--pick" in rows[1]["error"]


def test_a_picture_that_was_passed_over_can_be_picked(folder):
    rows = ["#....####", "#....#...", "#....###.", "#....#...", "#....#...", "####.####"]
    day(folder, READ + f"print('Part 1: 7', *{rows}, 'Part 2: None', sep='\\n')")
    know(folder, 7, "LE")
    assert "--pick" in seen(folder)[1]
    assert folder.aoc("run", 2021, 4, "--pick", stdin="1\n2\n").code == 0
    assert seen(folder) == ["7", "LE"]


def test_cwd_and_env_reach_the_build_and_the_command(folder):
    source = "import os\ninput()\nprint('Answer:', open('made').read() + os.environ['PART'])"
    build = (
        """build = ["python", "-c", "import os; open('made', 'w').write(os.environ['DAY'])"]\n"""
    )
    day(folder, source, COMMAND + build + 'env = { DAY = "{day:02}", PART = "{part}" }')
    assert seen(folder) == ["041", "042"]
    day(folder, source, 'command = "python main.py"\ncwd = "gone"')
    assert "no folder gone" in seen(folder)[0]


def test_cwd_is_the_folder_of_a_python_file_too(folder):
    source = "import os\ninput()\nprint('Part 1:', os.path.basename(os.getcwd()) * 2)"
    day(folder, source, 'cwd = "2021"')
    assert seen(folder)[0] == "20212021"
    day(folder, THREE, 'cwd = "gone"')
    assert "gone, is no folder" in " ".join(folder.aoc("run", 2021, 4).text.split())


def test_a_label_from_before_the_listed_lines_can_be_picked(folder):
    day(folder, THREE + "for n in range(50): print('step', n)")
    run = folder.aoc("run", 2021, 4, "--pick", stdin="Totl\nTotal\nSpread\n")
    assert "Totl is not on the list" in run.text and seen(folder) == ["7", "21"]


def test_a_later_line_replaces_a_commands_early_answer(folder):
    day(folder, "import time\nprint('Part 1: 9', flush=True)\ntime.sleep(0.6)\n", COMMAND)
    folder.write("2021/day04/main.py", folder.read("2021/day04/main.py") + "print('Part 1: 60')")
    assert seen(folder) == ["60?", None]


def test_a_missing_optional_file_is_not_given_the_input(folder):
    optional = "try: skip = open('skip.txt').read().split()\nexcept OSError: skip = []\n"
    rest = "a, b = (int(x) * (x.strip() not in skip) + 1 for x in open({}))\n" + ANSWERS
    day(folder, optional + rest.format("'input.txt'"))
    assert seen(folder) == ["9", "20"]
    day(folder, optional + rest.format("'input' + '.txt'"))
    assert seen(folder) == ["9", "20"]


def test_part_1_alone_is_not_looked_for_after_part_2(folder):
    day(folder, READ + "print(a * b)\nprint(a + b)")
    know(folder, 7, 12)
    assert seen(folder, "--part", 1) == ["12?"]


def test_prose_and_an_empty_list_mislead_nothing(folder):
    day(folder, '"""Part 1\n\nRead them, and print their sum."""\nif True\n    print(7)')
    assert "SyntaxError" in seen(folder)[0] and "Part 1" not in folder.aoc("list").out
    filled = "samples = []\nfor x in open('input.txt'): samples.append(int(x))\n"
    day(folder, filled + "print(sum(samples))\nprint(max(samples))")
    assert seen(folder) == ["7", "4"]


def test_a_helper_with_a_plain_name_gives_way_to_the_parts_files(folder):
    folder.write("2021/day04/solver.py", "def solve(join): return join(map(int, open(0)))")
    for name, join in {"a": "sum", "b": "max"}.items():
        folder.write(f"2021/day04/{name}.py", f"from solver import solve\nprint(solve({join}))")
    folder.write("2021/day04/input.txt", "3\n4\n")
    folder.aoc("init", "--yes")
    assert [each.rstrip("?") for each in seen(folder)] == ["7", "4"]


def test_a_file_that_holds_its_input_needs_no_input_file(folder):
    folder.write("2021/_04.py", "a, b = 3, 4\n" + ANSWERS)
    assert "no input" not in folder.aoc("init", "--yes").text
    know(folder, 7, 12)
    assert folder.aoc("check", "--real", "--json").column("status") == ["correct", "correct"]


def test_options_that_clash_are_refused_before_a_pick_is_saved(folder):
    day(folder, THREE)
    before = folder.read("aoc.toml")
    run = folder.aoc("run", 2021, 4, "--pick", "--example", "--input", "x", stdin="1\n3\n")
    assert "cannot go with" in run.err
    assert folder.read("aoc.toml") == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_pick_keeps_every_comment_and_every_table_in_its_place(folder, newline):
    above = f'{LAYOUT}\n# Debug lines\n[puzzle.aoc2021_day04]\nenv.NOTE = """\n[[layout]]\n"""\n'
    old = 'printed = [\n  "#",  # the count\n  2,  # the sum\n]  # by hand\n'
    new = '# the count\n# the sum\nprinted = ["Total:", -1]  # by hand\n'
    below = '\n# My old years\n[[layout]]\nsolution = "old/{year}/{day}.py"\n'
    day(folder, THREE)
    path = folder.write("aoc.toml", (above + old + below).replace("\n", newline).encode())
    assert folder.aoc("run", 2021, 4, "--pick", stdin="1\n3\n").code == 0
    assert path.read_bytes().decode() == (above + new + below).replace("\n", newline)
