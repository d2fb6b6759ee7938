"""Code with probes does just what it does without them.

Set TEST_PYTHONS to more interpreters, parted as on PATH, to hold that on other versions.
"""

import json
import os
import subprocess
import sys
import textwrap

import pytest

from harness import REPO

PYTHONS = [sys.executable, *filter(None, os.environ.get("TEST_PYTHONS", "").split(os.pathsep))]

# Runs each program twice, and prints its log from each run and how often the probes were reached.
DRIVER = """
import ast, json, sys
sys.path.insert(0, sys.argv[1])
from aocrun.worker.probing.rewriting import with_probes

def log_of(code):
    log = []
    def say(value):
        log.append(repr(value))
        return value
    def attempt(function):
        try:
            say(function())
        except Exception as error:
            say((type(error).__name__, str(error)))
    exec(code, {"say": say, "attempt": attempt, "__name__": "__main__"})
    return log

report = {}
for name, source in json.load(sys.stdin).items():
    try:
        plain = log_of(compile(source, "a.py", "exec"))
    except (SyntaxError, ImportError):  # this Python is too old for it, or lacks NumPy
        continue
    code, probes = with_probes(ast.parse(source), "a.py", "a.py")
    probed = log_of(code)
    report[name] = [plain, probed, sum(len(probe.sightings()) for probe in probes)]
print(json.dumps(report))
"""

PROGRAMS = {
    "order": """
        table, row = {1: 0}, [1, 2, 3]
        say(table)[say(1)] = say("value")
        say(row)[say(-1)] += say(10)
        say(row)[say(0)], say(row)[say(-2)] = say(7), say(8)
        first = say(row)[say(-1)] = say(5)
        for say(row)[say(-3)] in say([4]): say(row[say(-2):say(9):say(1)])
        say(say(1) < say(1))
        say({say(n % 2): say(n) for n in say(range(4)) if say(n)})
        say(say("abab").find(say("ab")))
        say(list(set(say(n % 9) * 8 for n in range(20))))
        say(list(frozenset([n * 8 for n in range(30)] * 2)))
        say(dict(zip("aab", range(3))))
        del row[say(-1)]
        say((table, row))
    """,
    "short circuits": """
        for n in range(4):
            say(say(0) < say(n) < say(2) <= say(9))
            if say(n) and not say(n - 1) or say(n - 3) and say([]): say("yes")
            say(say(n) or say("other"))
            say("a" if (say(n) if n > 1 else say(not n)) else "b")
        while say(n) > 0: n -= 1
        else: say("end")
    """,
    "scopes": """
        def outer(limit=[1, 1].index(1)):
            total = 0
            def inner(n):
                nonlocal total
                if (half := n // 2) > 0: total += half
                return sorted(locals())
            say({(last := n % 2) for n in range(4)})
            return inner(5), last, total, sorted(locals())
        say(outer())
        say(sorted(name for name in globals()))
        def depth(n): return {depth(n - 1) and k % 2 for k in range(3)} if n else 1
        say(depth(2))
        def shadowed(set, str, dict): return set([1, 1]), str(12), dict([1])
        say(shadowed(len, float, tuple))
        def documented():
            "Its words."
            return 1 < total
        def undocumented(): return total < 1
        say((documented.__doc__, undocumented.__doc__, (lambda: total < 1).__doc__))
    """,
    "classes": """
        import enum
        class Names(dict):
            def __missing__(self, name):
                say(name)
                raise KeyError(name)
        class Meta(type):
            def __prepare__(name, bases): return Names()
        class Base(metaclass=Meta):
            sizes = [1, 2, 2]
            __last = -1
            kinds = {size for size in sizes}
            if sizes[__last] > 2: big = True
            def find(self, n): return say(n)
        class Child(Base):
            def find(self, n):
                if super().find(n) > 1: return {n % 2 for n in super().sizes}
                return super().sizes[n - 2]
        say((Child().find(1), Child().find(2), sorted(vars(Base))))
        class Way(enum.Enum):
            UP = 1 if 1 < 1 else 2
        say(list(Way))
    """,
    "generators": """
        import asyncio
        def talk():
            table = {1: 2}
            table[(yield "key")] = yield "value"
            if (yield "left") < (yield "middle") < (yield "right"): yield "never"
            yield set((yield "items"))
        for talker in (talk(), talk()):
            say([talker.send(reply) for reply in (None, 1, 1, 3, 3, [1, 1])])
        lazy = (say(n) for n in range(3) if n > 0)
        say("before")
        say(next(lazy))
        empty = iter(())
        attempt(lambda: {next(empty) for _ in "a"})
        attempt(lambda: set(map(lambda n: next(empty) if n else n, [0, 0, 1, 2])))
        async def same(n): return n
        async def main(): return {await same(n % 2): n for n in range(3) if await same(n) > -1}
        say(asyncio.run(main()))
    """,
    "annotations": """
        from __future__ import annotations
        import dataclasses
        from typing import ClassVar
        @dataclasses.dataclass
        class Cell:
            count: ClassVar[int] = 0
            tags: list[str] = None if 1 > 1 else ()
        def near(cell: dict[str, Cell], *more: set[int]) -> list[Cell]: pass
        say((Cell.__annotations__, near.__annotations__, Cell()))
        row, n = [1, 2], -1
        say((list[int], dict[str, int], f"{row[n]=} {n < n!r:>{row[n]}}"))
    """,
    "match": """
        for value in (1, [2, 2], {"a": 3}, "text", -1):
            match say(value):
                case 1 | -1 if say(value) > 1: say("never")
                case [a, b] if a < b or say(a): say(b)
                case {"a": n}: say(n)
                case str(text): say(text)
                case _: say("other")
    """,
    "type parameters": """
        type Grid[T] = dict[tuple[int, int], T]
        def last[T: list[int]](row: T, n=-1) -> T: return row[n]
        say((Grid.__value__, last([1, 2]), last.__type_params__[0].__bound__))
    """,
    "templates": """
        row, n = [1, 2], -1
        say(t"{row[n]} {n < n}")
    """,
    "unpacking in comprehensions": """
        say({*row for row in [[1, 1], [2]]})
        say({**table for table in [{1: 2}, {1: 3}] if len(table) > 0})
    """,
    "odd types": """
        class Meta(type):
            def __eq__(cls, other): return say("class eq")
            __hash__ = None
        class Odd(metaclass=Meta):
            def __repr__(self): return "odd"
            def __str__(self): return say("str")
            def __bool__(self): return not say("bool")
            def __eq__(self, other): return say("eq")
            def __hash__(self): return len(say("h"))
            def __lt__(self, other): return say("lt") and self
            def __gt__(self, other): return not say("gt")
            def __len__(self): return len(say("len"))
            def __index__(self): return -len(say("i"))
            def __getitem__(self, index): return say(index)
            def __setitem__(self, index, value): say((index, value))
            def __getattr__(self, name): return lambda value: say(name)
        odd, n = Odd(), -1
        if odd or not odd: say("taken")
        say((odd < odd, odd > odd, 1 < odd, odd < odd < odd, (1, odd) > (1, Odd())))
        table = {odd: 1}
        table[Odd()] = 2
        table[1] = table[-n] = 3
        seen = set([odd, Odd(), 1, 1])
        seen.add(Odd())
        say((len({key for key in (odd, Odd())}), len(dict([(odd, 1), (Odd(), 2)]))))
        say(([odd, odd].index(1), [1, 1].index(odd), [(odd,), (odd,)].index((1,))))
        odd[n] = odd[n], odd[n:n], [1, 2][odd], str(odd), odd.find(1), odd.add(1)
    """,
    "failures": """
        row, n = [1], -5
        attempt(lambda: row[n])
        attempt(lambda: row.index(n))
        attempt(lambda: "a".find(n))
        attempt(lambda: row < n)
        attempt(lambda: n < n + 1 <= row)
        attempt(lambda: set([row]))
        attempt(lambda: set(n))
        attempt(lambda: dict([row]))
        attempt(lambda: {row for _ in row})
        attempt(lambda: {}[n])
        def store(target): target[n] = 1
        for target in (row, (1,), "a", None): attempt(lambda: store(target))
        say([1][n + 4])
    """,
    "numpy": """
        import numpy as np
        grid, n = np.arange(9).reshape(3, 3), -1
        grid[n, n] = 0
        grid[grid > 5] += 1
        grid[n] = grid[[0, n], n:][0]
        say((grid < 4, grid[n, ...], grid[:, n], set(grid[0]), str(grid[n][n])))
        attempt(lambda: 1 if grid > 1 else 2)
        attempt(lambda: 0 < grid < 5)
        attempt(lambda: [grid, grid].index(1))
        if grid[0, 0] < grid[0, 0] or (grid > 1).any(): say("any")
    """,
}
NOT_EVERYWHERE = {"match", "type parameters", "templates", "unpacking in comprehensions", "numpy"}


@pytest.mark.parametrize("python", PYTHONS)
def test_probes_change_nothing_that_code_can_see(python):
    programs = {name: textwrap.dedent(source) for name, source in PROGRAMS.items()}
    run = subprocess.run(
        [python, "-c", DRIVER, REPO / "runner"],
        input=json.dumps(programs),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert report.keys() >= PROGRAMS.keys() - NOT_EVERYWHERE
    for name, (plain, probed, sightings) in report.items():
        assert probed == plain, name
        assert sightings, name
