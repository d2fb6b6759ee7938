"""A part's value for the file's own example is judged by what it is compared with, not by words."""

import textwrap

import pytest

LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
EXAMPLE = '[[example]]\ninput = "2\\n3"\npart1 = 5'
PARTS = """\
def part1(text): return sum(map(int, text.split()))
def part2(text): return max(map(int, text.split()))
def check(got, want): print("yes" if got == want else "no")
"""
READ = "real = open('input.txt').read()\n"
ANSWERS = "print('Part 1:', part1(real))\nprint('Part 2:', part2(real))\n"
TESTS = [
    "g = part1('5 5')\nprint('Example', 'correct' if g == WANT else 'incorrect')",
    "print(f'Test passed: {part1(\"5 5\") == WANT}')",
    "want = WANT\nif want != part1('5 5'): print('hm')",
    "check(part1('5 5'), WANT)",
    "got, want = part1('5 5'), WANT\nprint(got == want)",
    "for text, want in [('1', 1), ('5 5', WANT)]:\n  print(part1(text) == want)",
    "def attempt(f, text, want): print(f(text) == want)\nattempt(part1, '5 5', want=WANT)",
    "g = part1(open('example.txt').read())\nprint('test', g == WANT)",
    "g = part1('5 5')\nprint('Sample:', g, 'expected:', WANT)",
    "print(f'Sample 1: {part1(\"5 5\")} (should be WANT)')",
]
NO_TESTS = [
    "k = 0\nwhile part1(f'{k} 1') != 7: k += 1",
    "for k in range(9):\n  if part1(f'{k} 1') == 7: found = k",
    "for text in ['1', '7']:\n  if part1(text) == 7: break",
    "if part1('5 5') != -1: print('found')",
    "MISSING = -1\nprint('found:', part1('5 5') != MISSING)",
    "g = part1('5 5')\nif g != 0: print('found')",
    "g = part1('5 5')\nprint(g == 9 or g == 10, g % 3 == 0)",
    "check(part1('5 5'), 10)\ncheck(part1(real), 61)",
    "print(part1('5 5') == len(real))",
    "rows = []\nfor row in real.split(): rows.append(row)\nprint(part1(' '.join(rows)) == 61)",
    "text = '5 5'\nif real: text = real\nprint(part1(text) == 10)",
]


def script(folder, source):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/example.txt", "5 5\n")
    folder.write("2021/day01/main.toml", EXAMPLE)
    folder.write("2021/day01/main.py", PARTS + source)


def module(folder, block):
    source = f"{PARTS}if __name__ == '__main__':\n{textwrap.indent(block, '  ')}"
    folder.write("aoc.toml", "")
    folder.write("example.txt", "5 5\n")
    folder.write("solutions/aoc2021_day01.toml", EXAMPLE)
    folder.write("solutions/aoc2021_day01.py", source)


@pytest.mark.parametrize("write", [script, module])
@pytest.mark.parametrize("test", TESTS)
def test_a_difference_fails_the_check(folder, write, test):
    for want in 10, 11:
        write(
            folder,
            f"{READ if write is script else ''}{test}\n{READ}{ANSWERS}".replace("WANT", str(want)),
        )
        run = folder.aoc("check")
        assert run.code == (want != 10), run.text
        assert ("Its own test on line" in run.text) == (want != 10)


@pytest.mark.parametrize("code", NO_TESTS)
def test_a_search_or_the_real_input_is_no_test(folder, code):
    script(folder, f"{READ}{code}\n{ANSWERS}")
    assert folder.aoc("check").code == 0
    assert "own test" not in folder.aoc("run").text


@pytest.mark.parametrize(("part", "posts"), [(1, []), (2, [("1", "60")])])
def test_a_test_below_the_answers_holds_its_own_part_back(folder, site, part, posts):
    script(folder, f"{READ}{ANSWERS}g = part{part}('5 5')\nprint(g == 11)")
    folder.aoc("submit", "--yes")
    assert site.posts == posts


def test_a_check_shows_a_line_that_it_cannot_judge(folder):
    script(folder, f"print('Sample:', part1('5 5'), 'vs', 11)\n{READ}{ANSWERS}")
    run = folder.aoc("check")
    assert run.code == 0
    assert "Sample: 10 vs 11" in run.text


HELPERS = """\
def same(got, want): print(got == want)
def show(value, part): print(f"Part {part}: {value}")
def report(label, value): print(label, value)
def keep(value, size): pass
"""


def script_with_helpers(folder, source):
    script(folder, "import helpers\nfrom helpers import *\n" + source)
    folder.write("2021/day01/helpers.py", HELPERS)


@pytest.mark.parametrize("order", ["TEST{read}{answers}", "{read}{answers}TEST"])
@pytest.mark.parametrize("test", ["same(part1('5 5'), WANT)", "helpers.same(WANT, part1('5 5'))"])
def test_a_helper_of_another_file_compares_what_it_is_handed(folder, test, order):
    source = order.format(read=READ, answers=ANSWERS).replace("TEST", test + "\n")
    script_with_helpers(folder, source.replace("WANT", "9"))
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "It got 10, not 9." in run.text
    script_with_helpers(folder, source.replace("WANT", "10"))
    run = folder.aoc("check")
    assert run.code == 0, run
    assert "printed `" not in run.text


@pytest.mark.parametrize(
    "call", ["report('Part 1', part1('5 5'))", "keep(part1('5 5'), 9)", "show(part1(real), 1)"]
)
def test_a_helper_that_compares_nothing(folder, call):
    script_with_helpers(folder, f"{READ}{call}\n{ANSWERS}")
    run = folder.aoc("check")
    assert run.code == 0, run
    assert "mend the code" not in run.text


def test_a_helper_that_may_only_print_makes_submit_ask(folder, site):
    script_with_helpers(folder, f"show(part1('5 5'), 1)\n{READ}{ANSWERS}")
    run = folder.aoc("check")
    assert run.code == 0, run
    assert "It printed `Part 1: 10`" in run.text
    run = folder.aoc("submit", "2021", "1")
    assert run.code != 0
    assert "It printed `Part 1: 10`" in run.text
