"""`pytest --aoc`, `aoc bench` and `aoc stress` pass only on work that they have really done."""

import sys

import pytest

from harness import LAMP_EXAMPLE, LAMPS

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--aoc")
CACHED = """
    import os
    def part1(text):
        if not os.path.exists("sum.cache"):
            with open(DRAFT, "w") as file:
                file.write("60")
            if DRAFT != "sum.cache":
                os.replace(DRAFT, "sum.cache")
        with open("sum.cache") as file:
            return int(file.read())
    DRAFT = "sum.cache"
"""
QUICK = ("--budget", 0.05)


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "Solve it")


@pytest.mark.parametrize(("arguments", "cwd"), [(["tests"], ""), ([], "tests")])
def test_pytest_runs_the_examples_though_its_paths_hold_no_solution(folder, arguments, cwd):
    folder.puzzle("def part1(text): return 1", examples=LAMP_EXAMPLE)
    folder.write("tests/test_mine.py", "def test_it(): assert 1 + 1 == 2")
    assert "2 failed, 1 passed" in folder.aoc(*arguments, command=PYTEST, cwd=cwd).out


def test_pytest_fails_if_the_named_solution_has_no_example(folder):
    folder.puzzle(LAMPS, examples=LAMP_EXAMPLE)
    folder.puzzle(LAMPS, name="bare")
    folder.write("tests/test_mine.py", "def test_it(): assert 1 + 1 == 2")
    run = folder.aoc("tests", "solutions/bare.py", command=PYTEST)
    assert run.code == 5
    assert "has checked nothing" in run.text


@pytest.mark.parametrize("draft", ["sum.cache", "draft"])
@pytest.mark.parametrize("was_run_before", [False, True])
def test_bench_saves_no_time_of_a_cache(folder, draft, was_run_before):
    folder.puzzle(CACHED.replace('DRAFT = "sum.cache"', f"DRAFT = {draft!r}"))
    if was_run_before:
        folder.aoc("run")
    run = folder.aoc("bench", "--save", *QUICK)
    assert "sum.cache, which a run wrote" in run.text
    assert not (folder.root / "timings.toml").exists()


def test_bench_compares_with_no_revision_that_has_a_cache(repo):
    repo.puzzle(CACHED)
    commit(repo)
    repo.puzzle("def part1(text): return 60")
    assert "that revision reads sum.cache" in repo.aoc("bench", "--against", "HEAD", *QUICK).text


def test_bench_times_a_part_that_reads_a_table_and_its_own_scratch_file(folder):
    folder.write("table.txt", "60")
    source = """
        from pathlib import Path
        def part1(text):
            Path("scratch").write_text(Path("table.txt").read_text())
            return Path("scratch").read_text()
    """
    folder.puzzle(source)
    assert "Saved 1 time" in folder.aoc("bench", "--save", *QUICK).text


def test_fewer_rounds_still_reach_the_largest_size(folder):
    source = """
        def part1(text): return int(text)
        def slow(text): return min(int(text), 29)
        VARIANTS = {"part1": [slow]}
        def generate(rng, size): return str(size)
    """
    folder.puzzle(source)
    assert "part1 and slow disagree" in folder.aoc("stress", "--rounds", 12).text


@pytest.mark.parametrize(
    ("changed", "code"),
    [("timings.toml", 2), ("solutions/other.py", 2), ("solutions/_tools.py", 0), ("table.txt", 0)],
)
def test_a_revision_must_differ_in_a_file_that_is_loaded(repo, changed, code):
    source = """
        from pathlib import Path
        def part1(text):
            import _tools
            (Path(__file__).parents[1] / "table.txt").read_text()
            return sum(map(int, text.split()))
    """
    repo.puzzle(source, text="1\n2\n3\n4")
    for name in ("timings.toml", "solutions/other.py", "solutions/_tools.py", "table.txt"):
        repo.write(name, "")
    commit(repo)
    repo.write(changed, "# An edit\n")
    run = repo.aoc("stress", "demo", "--against", "HEAD", "--rounds", 8)
    assert run.code == code, run
