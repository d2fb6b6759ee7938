"""What is read of a running part's frames, and the words that are made of it."""

import itertools
import math
import random
import re
import sys
import textwrap
from collections import defaultdict, namedtuple
from types import SimpleNamespace

import pytest

from aocrun.common.protocol import Loop
from aocrun.engine.narration import Narrator
from aocrun.worker.sampling import frames
from aocrun.worker.sampling.line_values import brief
from aocrun.worker.solution import failure


def samples_of(tmp_path, source, text=""):
    """One for each call of `look()` in the source."""
    path, taken = tmp_path / "day.py", []
    path.write_text(textwrap.dedent(source).lstrip())
    request = SimpleNamespace(root=str(tmp_path), text=text)

    def look():
        stack = failure.users_frames(sys._getframe(1), request.root)
        taken.append(frames.sample(stack, request))

    exec(compile(path.read_text(), str(path), "exec"), {"look": look, **vars(itertools)})
    return taken


@pytest.mark.parametrize(
    ("loop", "total"),
    [
        ("for i in range(2, 2 * n + 2, 2):", 4),
        ("for i in range(100 * n, 101 * n):", 4),
        ("for i in reversed(range(len(words))):", 4),
        ("for word in words:", 4),
        ("for word in words[1:]:", 3),
        ("for i, word in enumerate(words[:-1]):", 3),
        ("for word in words[n - 1 :: -2]:", 2),
        ("for i, word in enumerate(words, start=1):", 4),
        ("for word, _ in zip(words, count()):", 4),
        ("for word, size in table.items():", 4),
        ("for x, y in points:", 3),
        ("for x, y in product(range(n), words):", 16),
        ("for picks in product(words, repeat=3):", 64),
        ("for order in permutations(words):", 24),
        ("for order in permutations(twice[:3]):", 6),
        ("for a, b in combinations(words, 2):", 6),
        ("for line in 'ab\\ncd\\nef'.splitlines():", 3),
    ],
)
def test_each_turn_of_a_common_loop_is_known(tmp_path, loop, total):
    source = f"""
        def part1(n=4, words=["a", "b", "c", "d"], points=[(0, 0), (0, 1), (1, 0)]):
            table, twice = dict.fromkeys(words, 1), words * 2
            {loop}
                look()
        part1()
    """
    found = [each["loops"] for each in samples_of(tmp_path, source, "ab\ncd\nef")]
    assert found == [[("line 3", "turn", n + 1, total, False, False)] for n in range(total)]


@pytest.mark.parametrize(
    ("source", "last"),
    [
        ("for day in range(3): look()", [("line 1", "day", 3, 3, False)]),
        ("i = 0\nwhile i < 3: i += 1; look()", [("line 2", "i =", 3, 3, False)]),
        ("[look() for i in range(10**2)]", [("line 1", "turn", 100, 100, False)]),
        ("a = 1, 1, 2\nfor p in permutations(a): look()", [("line 2", "turn", 0, 6, False)]),
        ("any(look() for i in range(3))", [("line 1", "turn", 3, 3, True)]),
        ("for i in range(10**20):\n look(); break", [("line 1", "turn", 1, 10**20, True)]),
        ("for i in range(2):\n while 1: break\n look()", [("line 1", "turn", 2, 2, False)]),
        (
            "for _ in range(9):\n for _ in range(2): pass\n look()",
            [("line 1", "turn", 0, 9, False)],
        ),
        ("a = 7\nfor i in range(a, 9): a = 0; look()", [("line 2", "i =", 8, 9, False)]),
        ("a = 7\nfor a in range(a, 9): look()", [("line 2", "a =", 8, 9, False)]),
        (
            "def f():\n for i in range(3): look()\nwhile True: f(); break",
            [("line 2", "turn", 3, 3, False, True)],
        ),
        ("for x in [1, 1]: look()", [("line 1", "turn", 0, 2, False)]),
        ("for line in ['ab', 'cd', 'ef'][:2]: look()", [("line 1", "turn", 0, 2, False)]),
        ("rows = [1, 2]\nfor row in rows[:]: look()", []),
        ("rows = [1, 2]\nfor row in rows[abs(1):]: look()", []),
    ],
)
def test_a_loop_is_placed_rightly_or_not_at_all(tmp_path, source, last):
    assert samples_of(tmp_path, source, "ab\ncd\nef")[-1]["loops"] == [Loop(*loop) for loop in last]


def test_none_of_the_solutions_code_is_called_and_nothing_is_kept_alive(tmp_path):
    source = """
        calls, gone = [], []
        def bury(_): gone.append(1)
        def trap(*_): calls.append(1); raise SystemExit
        traps = dict.fromkeys(["__len__", "__repr__", "__eq__", "__getattr__", "__bool__"], trap)
        Meta = type("Meta", (type,), {**traps, "__hash__": trap})
        Odd = Meta("Odd", (), {**traps, "size": property(trap), "__del__": bury})
        Rows = Meta("Rows", (list,), {**traps, "__getitem__": trap})
        def part1():
            rows, odd = Rows([Odd(), Odd()]), Odd()
            odd.steps = 7
            for row in rows:
                look()
                if not calls and 0: odd.size, odd.absent, odd.steps
            del odd
            assert gone == [1]
            for name in rows: pass
        def part2(a=1):
            for name in locals(): look()
        part1(), part2()
        assert not calls
    """
    second = samples_of(tmp_path, source)[1]
    assert second["loops"] == [("line 11", "turn", 2, 2, False, False)]
    assert second["numbers"] == {"odd.steps": 7} and second["sizes"]["rows"] == 2


def test_a_recursion_has_a_depth_and_its_cache_a_size(tmp_path):
    source = """
        import functools
        @functools.cache
        def ways(n):
            return ways(n - 1) + ways(n - 2) if n > 1 else look() or 1
        ways(9)
    """
    last = samples_of(tmp_path, source)[-1]
    assert (last["recursion"], last["sizes"]) == (("ways", 9), {"the cache of ways": 1})


def test_a_callers_name_does_not_hide_a_callees(tmp_path):
    source = """
        def search(rows, n): look(), n, rows
        def part1(rows=[1], n=9): search(rows, n - 4), look(), rows
        part1()
    """
    sample = samples_of(tmp_path, source)[0]
    assert sample["numbers"] == {"n": 9, "n (in search)": 5}
    assert sample["sizes"] == {"rows": 1}


def test_a_value_is_brief():
    endless = []
    endless.append(endless)
    values = [-1, 2**200, "a\x1b\n", "x" * 99, (1,), endless, defaultdict(int), itertools.count()]
    values.append(namedtuple("Point", "x y")(1, None))
    assert list(map(brief, values)) == [
        *("-1", "int of 201 bits", r"'a\x1b\n'", "str of 99", "(1,)", "[[list of 1]]"),
        *("defaultdict of 0", "<count>", "(1, None)"),
    ]


def recording(
    turn=None, total=10**9, ends_early=False, pause=0, name="turn", inner=False, end=3, **more
):
    """Samples from the first second to the `end`, of which the job got half the CPU."""
    return [
        {
            "cpu": t,
            "wall": 2 * t + pause * (t > 2),
            "place": "line 9",
            "loops": [["line 4", name, int(turn(t)), total, ends_early, inner]] if turn else [],
            "numbers": {},
            "sizes": {},
            "recursion": ["part1", 1],
        }
        | {key: value(t) for key, value in more.items()}
        for t in (1 + n / 4 for n in range(4 * end - 3))
    ]


STEADY = "line 4: turn 300,000 of 1,000,000,000"


@pytest.mark.parametrize(
    ("samples", "words"),
    [
        (recording(lambda t: 1e5 * t), f"{STEADY}; about 6 hours left in this loop"),
        (recording(lambda t: 1e5 * t, pause=99), f"{STEADY}; about 6 hours left in this loop"),
        (
            recording(lambda t: 1e5 * t, ends_early=True),
            f"{STEADY}; at most about 6 hours left here",
        ),
        (recording(lambda t: 1e5 * t, ends_early=True, inner=True), STEADY),
        (
            recording(lambda t: 1000 * t**0.5, ends_early=True),
            "line 4: turn 1,732 of 1,000,000,000",
        ),
        (
            recording(lambda t: 5e8 + 1e6 * t, name="i =", end=5),
            "line 4: i = 505,000,000, up to 1,000,000,000; about 16 minutes left in this loop",
        ),
        (recording(numbers=lambda t: {"n": int(8e6 * min(t, 2))}, end=4), "line 9"),
        (recording(lambda t: 1000 * t**0.5), "line 4: turn 1,732 of 1,000,000,000"),
        (recording(lambda t: 75_000 + 75_000 * t), STEADY),
        (recording(lambda t: 10 * t**3, 999), "line 4: turn 270 of 999"),
        (
            recording(lambda t: 140 + 11 * math.log(t), 256, sizes=lambda t: {"fish": 1e6 * t}),
            "line 4: turn 152 of 256, and slowing; fish has 3.0 M items",
        ),
        (recording(lambda t: 1 + 4 * t % 5, 9), "line 9"),
        (recording(lambda t: 4 * t, cpu=lambda t: 0.25), "line 9"),
        (recording(lambda t: 2, 3), "line 4: turn 2 of 3"),
        (recording(lambda t: 2, 3, inner=True), "line 9"),
        (recording(lambda t: 0), "line 4: in a loop of 1,000,000,000 turns"),
        (
            recording(numbers=lambda t: {"x": int(4 * t % 3), "n": int(8e6 * t)}),
            "line 9: n = 24,000,000, rising 4.0 M a second",
        ),
        (recording(recursion=lambda t: ["walk", 40]), "line 9: walk is 40 calls deep"),
    ],
)
def test_the_words_for_a_recording(samples, words):
    assert lines_for(samples)[-1] == words


def lines_for(samples):
    narrator = Narrator()
    return [narrator.narrate(sample).text for sample in samples]


def test_the_line_of_a_walk_holds_still():
    dice = random.Random(1)
    samples = recording(
        end=20,
        place=lambda t: dice.choice(["line 7", "line 7", "line 8", "line 9"]),
        sizes=lambda t: {"seen": dice.randrange(100, 9000)},
        recursion=lambda t: ["walk", dice.choice([1, 1, 1, 1, 1, 5])],
    )
    forms = [re.sub(r"has [\d,]+", "has", line) for line in lines_for(samples)[4:]]
    changes = [after for before, after in itertools.pairwise(forms) if after != before]
    assert len(changes) <= 5


def test_a_moments_slowness_does_not_flash():
    samples = recording(lambda t: 1000 * t, end=6)
    for sample in samples[-6:-4]:
        sample["loops"][0][2] = 4500
    assert all("left in this loop" in line for line in lines_for(samples)[4:])


def test_one_loops_time_never_stands_beside_another():
    samples = recording(lambda t: 1e5 * t, end=8)
    for turn, sample in enumerate(samples[9:], start=1):
        sample["loops"] = [["line 20", "turn", turn, 99, True, True]]
    lines = [line for line in lines_for(samples) if line.startswith("line 20")]
    assert lines
    assert not any("left" in line for line in lines)
