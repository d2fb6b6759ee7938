"""A tick stands for what `python FILE` prints, or else the screen says how it differs."""

import pytest

SCRIPT = "2021/day01/main.py"
LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
READ = "n = [int(line) for line in open('input.txt')]\n"
PARTS = """def part1(text): return sum(map(int, text.split()))
def part2(text): return max(map(int, text.split()))
"""
TEXT = "text = open('input.txt').read()\n"
CALLED = "Called by aoc"


@pytest.fixture
def repo(folder):
    folder.write("2021/day01/input.txt", "10\n30\n20\n")
    folder.write("aoc.toml", LAYOUT)
    return folder


def check(repo, source):
    repo.write(SCRIPT, source)
    repo.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    repo.aoc("answer", 2021, 1, "--part", 2, "--correct", 30)
    return repo.aoc("check", "--real")


@pytest.mark.parametrize(
    "calls",
    [
        TEXT + "print(part1(text))\nprint(part1(text))",
        TEXT + "print(part1(text))\nprint(part2('1\\n2\\n3'))",
    ],
)
def test_a_part_that_only_aoc_calls_on_the_input_is_named(repo, calls):
    run = check(repo, PARTS + calls)
    assert run.code == 0
    assert CALLED in run.text
    assert "aoc2021_day01 part 2." in run.text


@pytest.mark.parametrize(
    "calls",
    [
        "",
        "def test_part1(): assert part1('1 2') == 3",
        TEXT + "print(part1(text))\nprint(part2(text))",
        TEXT + "print(part2(text))\nprint(part1(text))",
    ],
)
def test_that_is_no_news_of_a_module_nor_true_of_a_whole_script(repo, calls):
    run = check(repo, PARTS + calls)
    assert run.code == 0
    assert CALLED not in run.text


def test_known_answers_do_not_turn_the_printed_order_round(repo):
    run = check(repo, READ + "print('Lamps =', max(n))\nprint('Watts =', sum(n))")
    assert run.code == 1
    assert "--pick" in run.text
    repo.write("aoc.toml", LAYOUT + "printed = [2, 1]")
    assert repo.aoc("check", "--real").code == 0


@pytest.mark.parametrize("noun", ["exercise", "riddle"])
def test_the_number_in_a_caption_is_no_answer(repo, noun):
    source = f"print('Result for {noun} 1')\nprint(sum(n))\n"
    source += f"print('Result for {noun} 2')\nprint(max(n))"
    repo.write(SCRIPT, READ + source)
    run = repo.aoc("run", "--json")
    assert run.column("answer") == ["60", "30"]
    assert not any(run.column("warnings"))


def test_a_computed_number_beside_the_same_in_the_text_is_one(repo):
    repo.write(SCRIPT, READ + "print('Lamps lit:', n[0] // 10)\nprint('Riddle 2:', n[2] // 10)")
    assert repo.aoc("run", "--json").column("answer") == ["1", "2"]
