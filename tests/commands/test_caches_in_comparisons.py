"""Each side of a comparison does its own work on the real input, and leaves no cache behind."""

import pytest

TEXT = "1000\n2000\n3000\n"
SOURCE = """
import os, zlib
def cached(work, text):
    path = f"sum-{zlib.crc32(text.encode())}.cache"
    if not os.path.exists(path):
        value = work(map(int, text.split()))
        with open(path, "w") as file:
            file.write(str(value))
    with open(path) as file:
        return int(file.read())
def overflowing(numbers): return sum(numbers) % 6000
def part1(text): return cached(sum, text)
def other(text): return sum(map(int, text.split()))
VARIANTS = {"part1": [other]}
"""
GENERATE = "def generate(rng, size): return str(rng.randrange(100))\n"
AGAINST = ("--against", "HEAD")


def commit(repo, source):
    repo.write(".gitignore", "inputs/\n*.cache\n")
    repo.puzzle(source, text=TEXT)
    repo.git("add", "-A")
    repo.git("commit", "-m", "Solve it")


def stress(repo, *words):
    return repo.aoc("stress", "demo", "--rounds", 4, "--seed", 1, *words)


def caches(repo):
    return {path.name: path.read_text() for path in repo.root.glob("*.cache")}


def test_a_revisions_later_part_leaves_no_file_in_the_workspace(repo):
    source = SOURCE + "def part2(text): return len(text)\n"
    commit(repo, source)
    repo.write("solutions/demo.py", source + "# tidied")
    run = stress(repo, *AGAINST)
    assert run.code == 0, run
    assert caches(repo) == {}


@pytest.mark.parametrize("words", [(), AGAINST])
@pytest.mark.parametrize("more", ["", GENERATE])
@pytest.mark.parametrize("work", ["overflowing", "lambda numbers: sum(numbers)"])
def test_stress_does_without_a_cache_from_before_the_edit(repo, words, more, work):
    commit(repo, SOURCE + more)
    repo.aoc("run", "demo")
    before = caches(repo)
    repo.write("solutions/demo.py", SOURCE.replace("cached(sum,", f"cached({work},") + more)
    run = stress(repo, *words)
    assert ("disagree" in run.text) == (work == "overflowing"), run
    assert run.code == (work == "overflowing"), run
    assert caches(repo) == before


def test_a_trial_that_is_too_slow_without_the_cache_proves_nothing(repo):
    commit(repo, SOURCE + GENERATE)
    repo.aoc("run", "demo")
    slow = "def slow(numbers):\n    total = sum(numbers)\n    while total == 6000: pass\n"
    edited = SOURCE.replace("cached(sum,", "cached(slow,") + slow + "    return total\n"
    repo.write("solutions/demo.py", edited + GENERATE)
    assert "agree" not in stress(repo, *AGAINST, "--timeout", 1).text
    assert "Doubtful" in repo.aoc("run", "demo").text


@pytest.mark.parametrize("work", ["overflowing", "sum"])
def test_a_variant_does_without_the_parts_cache(repo, work):
    own_work = "return sum(map(int, text.split()))"
    commit(repo, SOURCE.replace(own_work, f"return cached({work}, text)") + GENERATE)
    repo.aoc("answer", "demo", "--part", 1, "--correct", 6000)
    for run in (repo.aoc("check", "demo", "--real"), stress(repo)):
        assert run.code == (work == "overflowing"), run
    assert list(caches(repo).values()) == ["6000"]
