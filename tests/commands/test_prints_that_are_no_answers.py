"""A script prints times, counted steps and tracebacks beside its answers."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
MAIN = "2021/day01/main.py"
READ = "import math\nn = [int(line) for line in open('input.txt')]\n"
BARE = "print(sum(n))\nprint(math.prod(n))\n"
PARTS = "import traceback\ndef part1(n): return sum(n)\ndef part2(n): return math.prod(n)\n"


@pytest.fixture
def day(folder, site):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    return folder


def answers(day, source):
    day.write(MAIN, READ + source)
    return day.aoc("run", 2021, 1, "--json").column("answer")


def checked(day, source):
    day.write(MAIN, READ + source)
    day.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    day.aoc("answer", 2021, 1, "--part", 2, "--correct", 6000)
    return day.aoc("check", "--real", 2021, 1)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("import time\nt = time.time()", "print(time.time() - t)"),
        ("from time import *\nt = time()", "print(time() - t)"),
        ("from time import perf_counter_ns as ns\nt = ns()", "u = ns()\nd = u - t\nprint(d)"),
        ("import timeit\nt = timeit.default_timer()", "print(int(timeit.default_timer() - t) + 5)"),
        (
            "from datetime import datetime\nt = datetime.now()",
            "print(f'{(datetime.now() - t).total_seconds():.6f}')",
        ),
    ],
)
def test_a_value_from_the_clock_is_no_answer(day, start, end):
    assert answers(day, f"{start}\n{BARE}{end}\n") == ["60", "6000"]


def test_nor_is_one_that_follows_an_answer_on_its_line(day):
    timed = BARE.replace("))", "), time.time() - t)")
    assert answers(day, f"import time\nt = time.time() - 0.25\n{timed}") == ["60", "6000"]


def test_a_time_is_no_second_answer(day):
    source = "import time\nt = time.time()\nprint(sum(n))\nprint(time.time() - t)\n"
    assert answers(day, source) == ["60", None]


@pytest.mark.parametrize(
    "source",
    [
        "import time\nt = time.time()\nt = math.prod(n)\nprint(sum(n))\nprint(t)\n",
        "import datetime\ndef time(): return math.prod(n)\nprint(sum(n))\nprint(time())\n",
    ],
)
def test_an_answer_may_have_a_times_name(day, source):
    assert answers(day, source) == ["60", "6000"]


@pytest.mark.parametrize("first", [0, 1])
def test_the_steps_of_a_short_loop_are_no_labels(day, first):
    loop = f"for i, x in enumerate(n, {first}): print(f'step {{i}}: {{x}}')\n"
    assert answers(day, loop + BARE) == ["60", "6000"]


def test_a_loop_over_the_two_parts_still_labels_them(day):
    loop = "for i, x in (2, math.prod(n)), (1, sum(n)): print(f'step {i}: {x}')\n"
    assert answers(day, loop) == ["60", "6000"]


@pytest.mark.parametrize("handler", ["traceback.print_exc()", "print(traceback.format_exc())"])
def test_an_error_that_is_caught_only_to_be_shown_fails_the_check(day, handler):
    main = "try:\n print('Part 1:', part1(n))\n print('Part 2: ' + part2(n))\n"
    run = checked(day, f"{PARTS}{main}except Exception:\n {handler}\n")
    assert "TypeError" in run.text
    assert run.code == 1


@pytest.mark.parametrize(
    "handled",
    [
        "try:\n limit = 1 / 0\nexcept Exception:\n traceback.print_exc()\n limit = 0\n",
        "try:\n import absent\nexcept ImportError:\n traceback.print_exc()\n",
        "try:\n 1 / 0\nexcept Exception:\n pass\n",
    ],
)
def test_one_that_is_handled_does_not(day, handled):
    assert checked(day, f"{PARTS}{handled}print(part1(n))\nprint(part2(n))\n").code == 0
