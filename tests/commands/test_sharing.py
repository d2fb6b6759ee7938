"""Trials of one function share a process, and that changes no verdict."""

import random
import re
import textwrap

import pytest

# For each place where a job could leave something: how it does, and how the next job would notice.
PLACES = {
    "global": ("SEEN.append(1)", "SEEN"),
    "helper": ("_helper.seen.append(1)", "_helper.seen"),
    "relative": ("_sibling.seen.append(1)", "_sibling.seen"),
    "cache": ("cached(1)", "cached.cache_info().currsize"),
    "default": ("with_default().append(1)", "with_default()"),
    "class": ("Kept.seen = 1", "Kept.seen"),
    "recursion": ("sys.setrecursionlimit(54321)", "sys.getrecursionlimit() == 54321"),
    "digits": ("sys.set_int_max_str_digits(54321)", "sys.get_int_max_str_digits() == 54321"),
    "path": ("sys.path.append('far')", "'far' in sys.path"),
    "cwd": ("os.chdir('solutions')", "not os.path.isdir('solutions')"),
    "environment": ("os.environ['SEEN'] = '1'", "'SEEN' in os.environ"),
    "random": ("random.seed(1)", "random.getstate() == random.Random(1).getstate()"),
    "pattern": ("re.compile('seen')", "any('seen' in key for key in re._cache)"),
    "builtin": ("builtins.seen = 1", "hasattr(builtins, 'seen')"),
    "loaded": ("os.seen = 1", "hasattr(os, 'seen')"),
    "imported": ("string.digits = 1", "string.digits == 1"),
    "method": ("collections.Counter.seen = 1", "hasattr(collections.Counter, 'seen')"),
    "object": ("sys.stdout.seen = 1", "hasattr(sys.stdout, 'seen')"),
    "table": ("copy._deepcopy_dispatch[set] = id", "set in copy._deepcopy_dispatch"),
    "private": ("json._default_encoder.indent = 1", "json.dumps([1]) != '[1]'"),
    "function": ("heapq.merge.seen = 1", "hasattr(heapq.merge, 'seen')"),
    "defaults": ("heapq.nsmallest.__defaults__ = (abs,)", "heapq.nsmallest(1, [-2, 1]) == [1]"),
    "mask": ("os.umask(0o026)", "mask() == 0o026"),
    "before": ("os.early = 1; import graphlib", "hasattr(os, 'early')"),
    "late": ("import textwrap; textwrap.seen = 1", "hasattr(textwrap_module(), 'seen')"),
}
# The same for libraries that are not plain, each with what it imports.
LIBRARIES = {
    "thread": (
        "threading, time",
        "threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
        "threading.active_count() > 1",
    ),
    "module": ("sys", "sys.modules['seen'] = sys", "'seen' in sys.modules"),
    "collector": ("gc", "gc.disable()", "not gc.isenabled()"),
    "decimal": ("decimal", "decimal.DefaultContext.prec = 7", "decimal.Context().prec == 7"),
    "csv": ("csv", "csv.field_size_limit(9)", "csv.field_size_limit() == 9"),
    "unnamed": ("os", "pass", "__import__('csv').field_size_limit(9) == 9"),
    "sympy": ("sympy", "sympy.sieve.extend(999)", "len(sympy.sieve._list) > 99"),
    "z3": ("z3", "z3.set_param('timeout', 77)", "z3.get_param('timeout') == '77'"),
}
# These are gone or put back by the next job, so they cost no process.
HARMLESS = (
    "global",
    "helper",
    "relative",
    "cache",
    "default",
    "class",
    "recursion",
    "digits",
    "path",
    "random",
    "pattern",
)

STATEFUL = """
import builtins, collections, copy, functools, heapq, json, os, random, re, string, sys
import _helper
from . import _sibling

SEEN = []
LOG = os.path.join(os.path.dirname(__file__), "../../jobs.log")  # outside, so that it stays
class Kept: seen = 0
@functools.cache
def cached(number): return number
def with_default(seen=[]): return seen
def mask(): usual = os.umask(0); os.umask(usual); return usual
def textwrap_module(): import textwrap; return textwrap

def visit(place):
    found = {noticing}
    with open(LOG, "a") as log:
        log.write(f"{{os.getpid()}} {{place}}\\n")
{leaving}
    return found
"""


def stateful(places, rest):
    """Return a solution whose `visit` tells if an earlier job left anything, and leaves its own."""
    noticing = " or ".join(f"bool({PLACES[place][1]})" for place in places)
    leaving = "\n".join(f"    if place == {place!r}: {PLACES[place][0]}" for place in places)
    return STATEFUL.format(noticing=noticing, leaving=leaving) + textwrap.dedent(rest)


def examples_of(*examples):
    return "".join(f'[[example]]\ninput = "{text}"\n{answers}\n' for text, answers in examples)


def logged(folder):
    """Return the process and the words of each job so far."""
    return [line.split() for line in folder.read("../jobs.log").splitlines()]


def verdict(run):
    return run.code, re.sub(r"at [\d,.]+ a second", "", run.out)


@pytest.fixture
def helpers(folder):
    folder.write("solutions/_helper.py", "seen = []")
    folder.write("solutions/_sibling.py", "seen = []")


@pytest.fixture(params=["fork", "no fork"])
def system(request, folder):
    if request.param == "no fork":
        folder.env["TEST_NO_FORK"] = "1"


@pytest.fixture
def no_fork(folder):
    folder.env["TEST_NO_FORK"] = "1"


def test_examples_neither_fail_nor_pass_by_what_another_left(folder, helpers, no_fork):
    parts = """
        def part1(text): return 2 if visit(text) else 1
        def part2(text): return 1 if visit(text) or text != "nowhere" else 2
    """
    for place in PLACES:
        answers = "part1 = 1\npart2 = 1"
        examples = examples_of((place, answers), ("nowhere", answers))
        folder.puzzle(stateful([place], parts), name=f"in_{place}", text=None, examples=examples)
    run = folder.aoc("check", "--json")
    for place in PLACES:
        rows = [row for row in run.rows if row["puzzle"] == f"in_{place}"]
        statuses = sorted((row["part"], row["status"]) for row in rows)
        assert statuses == [(1, "correct"), (1, "correct"), (2, "correct"), (2, "wrong")], place


@pytest.mark.parametrize("place", LIBRARIES)
def test_no_example_passes_by_a_librarys_setting(folder, no_fork, place):
    imports, leaving, noticing = LIBRARIES[place]
    pytest.importorskip(imports.split(",")[0])
    source = f"""
        import {imports}
        def part1(text):
            found = {noticing}
            {leaving}
            return int(found)
    """
    folder.puzzle(source, examples=examples_of(("a", "part1 = 0"), ("b", "part1 = 1")))
    assert folder.aoc("check", "--json").column("status") == ["correct", "wrong"]


def test_a_helper_outside_the_workspace_may_use_no_other_library_either(folder, no_fork):
    helper = folder.write(folder.home / "lib/limits.py", "from csv import field_size_limit as swap")
    source = f"""
        import sys
        sys.path.append({str(helper.parent)!r})
        import limits
        def part1(text): return int(limits.swap(9) == 9)
    """
    folder.puzzle(source, examples=examples_of(("a", "part1 = 0"), ("b", "part1 = 1")))
    assert folder.aoc("check", "--json").column("status") == ["correct", "wrong"]


def test_no_round_sees_what_an_earlier_one_left(folder, helpers, system):
    rng = random.Random(0)
    inputs = []
    for place in rng.sample(list(PLACES), len(PLACES)):
        inputs += ["nowhere", "nowhere", "nowhere", place]
    source = f"""
        def generate(rng, size): return rng.choice({inputs})
        def part1(text):
            if visit(text):
                open(LOG + ".leak", "w").close()
            return 1
        def plain(text): return 1
        VARIANTS = {{"part1": [plain]}}
    """
    folder.puzzle(stateful(PLACES, source))
    run = folder.aoc("stress", "--seed", 3, "--rounds", 250)
    jobs = logged(folder)
    assert run.code == 0, run
    assert not (folder.root / "../jobs.log.leak").exists()
    assert len({place for _, place in jobs}) > 20
    assert len({pid for pid, _ in jobs}) < len(jobs) * 0.75
    folder.assert_no_process_left()


@pytest.mark.parametrize("seed", range(2))
def test_a_finding_is_the_same_with_and_without_sharing(folder, helpers, seed):
    source = f"""
        def generate(rng, size):
            return "\\n".join([rng.choice({list(PLACES)}), *map(str, rng.sample(range(99), 3))])
        def part1(text):
            place, *numbers = text.split()
            return 1 if visit(place) or "7" not in numbers else 2
        def plain(text): return 1
        VARIANTS = {{"part1": [plain]}}
    """
    folder.puzzle(stateful(PLACES, source))
    shared = folder.aoc("stress", "--seed", seed)
    folder.write("aoc.toml", "warm = false")
    assert shared.code == 1, shared
    assert verdict(shared) == verdict(folder.aoc("stress", "--seed", seed))


def test_the_users_own_state_costs_no_process(folder, helpers, system):
    source = f"""
        def generate(rng, size): return rng.choice({HARMLESS})
        def part1(text): return 2 if visit(text) else 1
        def plain(text): return 1
        VARIANTS = {{"part1": [plain]}}
    """
    folder.puzzle(stateful(HARMLESS, source))
    run = folder.aoc("stress", "--seed", 1, "--rounds", 100)
    assert run.code == 0, run
    assert len({pid for pid, _ in logged(folder)}) <= 10


# A file in the process's name stands for what no check sees, so only the run alone sets it right.
HIDDEN = """
    import os, time
    def part1(text):
        mark = "../seen by " + str(os.getpid())
        is_used = os.path.exists(mark)
        open(mark, "w").close()
        if is_used:
            open("../was used", "w").close()
            {fault}
        return 1
    def plain(text): return 1
    def generate(rng, size): return str(rng.random())
    VARIANTS = {{"part1": [plain]}}
"""
FAULTS = ["return 2", "raise ValueError", "os._exit(3)", "time.sleep(60)"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_example_is_run_again_alone(folder, no_fork, fault):
    examples = examples_of(("a", "part1 = 1"), ("b", "part1 = 1"))
    folder.puzzle(HIDDEN.format(fault=fault), examples=examples)
    run = folder.aoc("check", "--json")
    assert (folder.root / "../was used").exists()
    assert set(run.column("status")) == {"correct"}, run


@pytest.mark.parametrize("fault", FAULTS[:3])
def test_a_finding_is_run_again_alone(folder, system, fault):
    folder.puzzle(HIDDEN.format(fault=fault))
    run = folder.aoc("stress", "--rounds", 10)
    assert (folder.root / "../was used").exists()
    assert "no difference in 10 rounds on 10 distinct inputs" in run.out, run


LOGGING = """
    import os, sys, time
    def part1(text):
        with open("../jobs.log", "a", encoding="utf-8") as log:
            log.write(f"{{os.getpid()}} {{text}}\\n")
        {work}
        return 1
"""
THREE = examples_of(("a", "part1 = 1"), ("b", "part1 = 1"), ("c", "part1 = 1"))


@pytest.mark.windows
def test_examples_share_a_process_and_the_real_input_has_its_own(folder, no_fork):
    work = "open('solutions/demo.toml', encoding='cp850').close()"  # it imports with the file open
    folder.puzzle(LOGGING.format(work=work), text="real", examples=THREE)
    assert folder.aoc("answer", "demo", "--part", 1, "--correct", 1).code == 0
    folder.aoc("check", "--real")
    pids = {text: pid for pid, text in logged(folder)}
    assert pids["a"] == pids["b"] == pids["c"]
    assert pids["real"] != pids["a"]
    folder.assert_no_process_left()


@pytest.mark.windows
@pytest.mark.parametrize(
    "work",
    [
        "import threading; threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
        "os.spawnl(os.P_NOWAIT, sys.executable, 'python', '-c', 'pass')",
        "globals()['log'] = open('left open', 'w')",
        "import atexit; atexit.register(int)",
        "raise ValueError",
    ],
)
def test_a_process_that_is_left_with_something_is_not_used_again(folder, no_fork, work):
    folder.puzzle(LOGGING.format(work=work), examples=THREE)
    folder.aoc("check")
    assert len({pid for pid, _ in logged(folder)}) == 3
    folder.assert_no_process_left()


def test_the_real_input_has_its_own_process_in_stress_too(folder, system):
    variant = "    def plain(text): return 1\n    VARIANTS = {'part1': [plain]}"
    folder.puzzle(LOGGING.format(work="pass") + variant, text="a,b,c,d,e,f,g", examples=THREE)
    assert folder.aoc("stress", "--seed", 1, "--rounds", 30).code == 0
    jobs = logged(folder)
    real_pid = next(pid for pid, text in jobs if text == "a,b,c,d,e,f,g")
    assert [pid for pid, _ in jobs].count(real_pid) == 1
    assert len({pid for pid, _ in jobs}) < 10


def test_an_examples_prints_are_shown_once(folder, no_fork):
    work = "if text == 'b': print('on the', 'way'); return 2"
    folder.puzzle(LOGGING.format(work=work), examples=THREE)
    assert folder.aoc("check", "demo").text.count("on the way") == 1


def test_ordinary_use_of_the_plain_modules_costs_no_process(folder, no_fork):
    source = """
        import copy, json, re, statistics
        from collections import Counter
        from dataclasses import dataclass
        from fractions import Fraction
        from pathlib import Path
        from typing import NamedTuple

        @dataclass(frozen=True)
        class Cell: name: str
        class Pair(NamedTuple): cells: list[Cell]

        def part1(text):
            import os
            with Path("../jobs.log").open("a") as log: log.write(f"{os.getpid()} {text}\\n")
            copy.deepcopy(Pair([Cell(text)]))
            Counter(re.findall(text, json.dumps(text))).most_common()
            return int(statistics.mean([Fraction(1, 2), Fraction(3, 2)]))
    """
    folder.puzzle(source, examples=THREE)
    assert folder.aoc("check").code == 0
    assert len({pid for pid, _ in logged(folder)}) == 1


@pytest.mark.parametrize("answer", ["'abc'", "[1, 2]", "0.5"])
def test_no_kind_of_answer_costs_a_process(folder, helpers, answer):
    source = f"""
        def generate(rng, size): return str(rng.random())
        def part1(text): return visit("nowhere") or {answer}
        def plain(text): return {answer}
        VARIANTS = {{"part1": [plain]}}
    """
    folder.puzzle(stateful(["global"], source))
    run = folder.aoc("stress", "--seed", 1, "--rounds", 40)
    jobs = logged(folder)
    assert run.code == 0, run
    assert len({pid for pid, _ in jobs}) < len(jobs) / 2
