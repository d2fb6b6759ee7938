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


TESTERS = """\
def run(part, example, want):
    got = part(example)
    if got != want: print("hm", got, want)
def table(part, cases): print(sum(part(text) == want for text, want in cases), "of", len(cases))
def named(name, got, want): print(name, "OK" if str(got).strip() == str(want) else "NG")
def example(text, want):
    def decorate(part):
        if part(text) != want: print("no match")
        return part
    return decorate
def example_at_each_call(text, want):
    def decorate(part):
        def call(data):
            if part(text) != want: print("no match")
            return part(data)
        return call
    return decorate
def strict(got, want): print("yes" if type(got) is int and got == want else "FAILED")
def describe(part, text, seen, other):
    import json, pickle
    got = part(text)
    assert pickle.loads(pickle.dumps(got)) == json.loads(json.dumps(got)) == {got: got}[got]
    print("one" if got == 1 else "many", got in seen, got == len(other), got == -len(seen))
"""
DECORATED = "def part1(text): return sum(map(int, text.split()))\n"


def script_with_testers(folder, source):
    script(folder, "")
    parts = PARTS.replace(DECORATED, "") if DECORATED in source else PARTS
    folder.write("2021/day01/main.py", f"from testers import *\n{parts}{source}")
    folder.write("2021/day01/testers.py", TESTERS)


@pytest.mark.parametrize(
    "source",
    [
        f"{READ}run(part1, '5 5', WANT)\n{ANSWERS}",
        f"{READ}table(part1, [('1 2', 3), ('5 5', WANT)])\n{ANSWERS}",
        f"{READ}{ANSWERS}table(part1, [('1 2', 3), ('5 5', WANT)])",
        f"{READ}{ANSWERS}named('sample', part1('5 5'), want=WANT)",
        f"@example('5 5', WANT)\n{DECORATED}{READ}{ANSWERS}",
        f"{READ}@example_at_each_call('5 5', WANT)\n{DECORATED}{ANSWERS}",
    ],
    ids=["runner", "table", "table below", "named", "decorator", "decorator's call"],
)
def test_what_a_helper_compares_counts_whatever_it_says(folder, site, source):
    script_with_testers(folder, source.replace("WANT", "1_1"))
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "It got 10, not 11." in run.text.replace("'", "")
    folder.aoc("submit", "--yes")
    assert site.posts == []
    script_with_testers(folder, source.replace("WANT", "10"))
    run = folder.aoc("check")
    assert "1 check passed." in run.text, run


@pytest.mark.parametrize(
    "call", ["strict(part1('5 5'), 10)", "describe(part1, '5 5', [3], 'a word')"]
)
def test_a_helper_may_do_anything_else_with_the_value(folder, call):
    script_with_testers(folder, f"{call}\n{READ}{ANSWERS}")
    run = folder.aoc("check")
    assert "1 check passed." in run.text, run


@pytest.mark.parametrize(
    "work",
    [
        "part.title = title",
        "part.title = title; assert home_of(part).endswith('main.py')",
    ],
)
def test_a_decorator_may_mark_its_part_or_look_into_it(folder, work):
    script_with_testers(folder, f"@titled('Sum')\n{DECORATED}part1.title\n{READ}{ANSWERS}")
    source = f"def titled(title):\n  def decorate(part): {work}; return part\n  return decorate\n"
    if "home_of" in work:
        source += "def home_of(function): return function.__code__.co_filename\n"
    folder.write("2021/day01/testers.py", source)
    run = folder.aoc("check")
    assert "1 check passed." in run.text, run
