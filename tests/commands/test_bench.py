"""`aoc bench` and `aoc list --readme`."""

import re
import tomllib
from statistics import median

import pytest

from harness import LAMPS, ONE_BATCH

QUICK = ("--budget", 0.05)
NAP = "import time, _pace\ndef part1(text): return time.sleep(_pace.SECONDS) or 1"


@pytest.fixture
def repo(folder):
    folder.puzzle(NAP)
    folder.write("solutions/_pace.py", "SECONDS = 0.3")
    folder.git("init")
    folder.git("add", ".")
    folder.git("commit", "-m", "First")
    return folder


def test_every_sample_is_cold_and_batches_have_their_own_hash_seeds(folder):
    folder.puzzle("""
        import functools, os, time
        @functools.cache
        def slow(): time.sleep(0.01)
        def parse(text): return [1]
        def part1(data):
            print(os.getpid(), hash("x"), file=open("log", "a"), flush=True)
            return slow() or data.pop()
    """)
    [row] = folder.aoc("bench", *QUICK, "--json").rows
    assert min(row["samples"]) >= 0.01 and row["seconds"] == median(row["samples"])
    assert row["parse_seconds"] > 0 and row["peak_memory"] > 2**20
    pids, hashes = zip(*map(str.split, folder.read("log").splitlines()), strict=True)
    assert len(set(pids)) == len(pids) == len(row["samples"]) + 1 and len(set(hashes)) >= 4


def test_a_changing_or_wrong_answer_is_warned_of_and_not_saved(folder):
    folder.puzzle("def part1(text): return hash(text)\ndef part2(text): return 2")
    folder.aoc("answer", "demo", "--part", 2, "--correct", 3)
    run = folder.aoc("bench", *QUICK, "--save")
    assert run.code == 1 and "changes between samples" in run.out and "is wrong" in run.out
    assert not (folder.root / "timings.toml").exists()


def test_only_a_print_within_an_adopted_part_is_warned_of(folder):
    source = """
        def part1(text): return len(text)
        def part2(text): return print("trace") or 7
        text = input()
        print(part1(text))
        print(part2(text))
    """
    folder.write("day1.py", source)
    folder.write("inputs/aoc2021_day01.txt", "abc")
    folder.write("aoc.toml", '[[layout]]\nsolution = "day{day}.py"\nyear = 2021')
    text = folder.aoc("bench", *QUICK).out
    mark = re.search(r"(\[\d\]) It prints", text)[1]
    assert [mark in row for row in text.splitlines()[1:3]] == [False, True]


def test_variants_are_ranked_and_puzzles_get_their_shares(folder):
    folder.puzzle("""
        import time
        def part1(text): return time.sleep(0.05) or 1
        def quick(text): return 1
        VARIANTS = {"part1": [quick]}
    """)
    folder.puzzle(LAMPS, name="lamps")
    run = folder.aoc("bench", *QUICK, "--variants")
    assert re.search(r"demo +1 quick .* 1\.00\N{MULTIPLICATION SIGN}", run.out), run
    assert re.search(r"demo .*% +█{12,}", run.out)
    assert max(map(len, run.out.split("\n\n")[0].splitlines())) <= 80


def test_against_uses_the_revisions_helpers_and_touches_nothing(repo):
    repo.write("solutions/_pace.py", "SECONDS = 0.02")
    repo.aoc("doctor")  # which adds the ignore rules, as any command would
    before = repo.files()
    [row] = repo.aoc("bench", *QUICK, "--against", "HEAD", "--json").rows
    against = row["against"]
    assert against["seconds"] >= 0.3 and against["verdict"] == "faster"
    assert against["low"] <= against["ratio"] <= against["high"] < 1
    assert repo.files() == before
    assert not any(repo.scratch.iterdir())


def test_a_revision_against_itself_shows_no_difference(repo):
    assert "no difference" in repo.aoc("bench", *QUICK, "--against", "HEAD").out


def test_both_sides_are_sampled_in_processes_that_were_set_up_alike(repo):
    log = repo.root.parent / "finders.log"
    repo.puzzle(f"""
        import sys
        def part1(text):
            with open({str(log)!r}, "a") as file:
                print(len(sys.meta_path), file=file)
            return 1
    """)
    repo.git("commit", "-am", "Second")
    assert repo.aoc("bench", *QUICK, "--against", "HEAD").code == 0
    last_round = log.read_text().split()[-2:]
    assert last_round[0] == last_round[1]


@pytest.mark.parametrize("batch", [1, 2])
def test_a_wrong_revision_that_fails_in_a_sample_gives_no_comparison(repo, batch):
    fails_in_one_batch = f"""
        import os
        def part1(text): return 2 // (os.environ.get("PYTHONHASHSEED") != "{batch}")
    """
    repo.puzzle(fails_in_one_batch)
    repo.git("commit", "-am", "Second")
    repo.puzzle("def part1(text): return 1")
    repo.aoc("answer", "demo", "--correct", 1)
    run = repo.aoc("bench", *QUICK, "--against", "HEAD")
    assert run.code == 1, run
    assert "since at that revision: ZeroDivisionError" in run.out
    assert "Parse and solve together" not in run.out


def test_against_explains_what_is_missing(folder):
    folder.puzzle(LAMPS)
    assert "git init" in folder.aoc("bench", "--against", "HEAD").err
    folder.git("init")
    folder.git("commit", "--allow-empty", "-m", "Nothing")
    before = folder.files()
    for revision, words in [("HEAD", "no solutions/demo.py"), ("--all", "no revision '--all'")]:
        run = folder.aoc("bench", f"--against={revision}")
        assert run.code == 2 and words in run.err, run
    assert folder.files() == before


def test_one_days_times_leave_the_other_days_and_the_readme_alone(folder):
    folder.puzzle('"""A | b <i>"""' + LAMPS.replace("\n    ", "\n"), name="aoc2021_day01")
    folder.puzzle(LAMPS, name="aoc2021_day02")
    folder.write("README.md", b"# Mine\r\n<!-- aoc:start -->\r\n<!-- aoc:end -->\r\nThe \xe9nd")
    folder.aoc("bench", 2021, 1, *QUICK, "--save", env=ONE_BATCH)
    folder.aoc("list", "--readme")
    folder.write("timings.toml", "# my note\n" + folder.read("timings.toml"))
    times, readme = folder.read("timings.toml"), folder.files()["README.md"]
    folder.aoc("bench", 2021, 2, *QUICK, "--save", env=ONE_BATCH)
    assert folder.aoc("list", "--readme").code == 0
    assert folder.read("timings.toml").startswith(times)
    saved = tomllib.loads(folder.read("timings.toml"))
    assert saved["format"] == 1 and saved["aoc2021_day02"]["part2"]["python"]
    after = folder.files()["README.md"]
    changed = set(after.split(b"\r\n")) ^ set(readme.split(b"\r\n"))
    assert sum(b"2021/02" in line for line in changed) == 2
    assert all(b"2021/02" in line or b"**Total**" in line for line in changed)
    assert after.startswith(b"# Mine\r\n") and after.endswith(b"\r\nThe \xe9nd")
    assert rb"[A \| b &lt;i&gt;](solutions/aoc2021_day01.py)" in after


@pytest.mark.parametrize("markers", ["start", "end", "end start", "start start end"])
def test_broken_markers_leave_the_readme_as_it_is(folder, markers):
    folder.puzzle(LAMPS)
    folder.write("README.md", "".join(f"<!-- aoc:{word} -->\n" for word in markers.split()))
    before = folder.files()
    run = folder.aoc("list", "--readme")
    assert run.code == 2
    assert "broken markers" in run.err
    assert before.items() <= folder.files().items()


EDITABLE = """
import importlib.util, sys
class Finder:  # as setuptools writes for an editable install
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name == "pace":
            return importlib.util.spec_from_file_location(name, {!r})
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("route", ["PYTHONPATH", "editable", "submodule"])
def test_a_revision_runs_with_its_own_helper_however_that_is_reached(folder, route):
    folder.puzzle("import pace.value\ndef part1(text): return pace.value.ANSWER")
    package = folder.write("lib/pace/__init__.py", "")
    folder.write("lib/pace/value.py", "ANSWER = 1")
    for top in ["lib", "."] if route == "submodule" else ["."]:
        for words in (["init"], ["add", "."], ["commit", "-m", "First"]):
            folder.git("-C", top, *words)
    folder.write("lib/pace/value.py", "ANSWER = 22")
    reached = folder.root / "lib"
    if route == "editable":
        reached = folder.home
        folder.write(reached / "sitecustomize.py", EDITABLE.format(str(package)))
    folder.aoc("answer", "demo", "--correct", 22)
    run = folder.aoc("bench", *QUICK, "--against", "HEAD", env={"PYTHONPATH": str(reached)})
    assert "That revision gives another answer" in run.text, run
