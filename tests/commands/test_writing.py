"""Commands that edit the user's files lose nothing to a kill, a full disk or each other."""

import itertools
import random
import sys
import time
import tomllib

import pytest

from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import read_timings
from harness import KILLED, ONE_BATCH, room_for
from stand_in import Site

WRITERS = [
    "init",
    "new 2021 2",
    "examples --from page.html 2035 3",
    "bench 2035 3 --budget 0.01 --save",
    "list --readme --chart",
    "stress 2035 3 --seed 1 --save",
]
SOURCE = """
    def part1(text): return len(text)
    def plain(text): return 0
    VARIANTS = {"part1": [plain]}
"""
ARCHIVIST = """
import itertools, pathlib
from aocrun.display.chart import overview_chart
from aocrun.display.markdown import overview_markdown
from aocrun.workflows.overview import overview
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.readme import update_readme
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import SavedTime, save_timings
here = Workspace(pathlib.Path.cwd())
for number in itertools.count(1):
    with here.locked():
        print(number, flush=True)
    Ledger(here).set_correct(Key("c", str(number)), 1, "1")
    save_timings(here, {("aoc2035_day03", 1): SavedTime(number)})
    listed = overview(here)
    table = overview_markdown(listed, here.root, with_chart=True)
    update_readme(here, table, overview_chart(listed))
"""
NOTE = "# my note\n" * 40


@pytest.fixture
def folder(folder):
    folder.puzzle(SOURCE, name="aoc2035_day03", text="7\n" * 20, examples=NOTE)
    folder.write("page.html", Site().page(2035, 3))
    for name in ("README.md", "timings.toml", ".gitignore"):
        folder.write(name, NOTE)
    return folder


def assert_nothing_lost(folder, before):
    after = folder.files()
    for name, contents in before.items():
        assert after[name].startswith(contents), name
    for name in after:
        if name.endswith(".toml"):
            tomllib.loads(folder.read(name))


@pytest.mark.parametrize("words", WRITERS)
def test_a_full_disk_is_an_error_that_names_the_file(folder, words):
    before = folder.files()
    run = folder.aoc(*words.split(), **room_for(100))
    assert run.code == 2, run
    assert "Cannot write" in run.err, run
    assert_nothing_lost(folder, before)
    assert not list(folder.root.rglob("*.tmp"))


@pytest.mark.parametrize("words", WRITERS)
def test_a_kill_at_each_step_of_writing_leaves_whole_files(folder, words):
    before = folder.files()
    for step in itertools.count(1):
        for name, contents in before.items():  # or a finished write would not be made again
            folder.write(name, contents)
        run = folder.aoc(*words.split(), env=ONE_BATCH | {"TEST_KILL_AT": str(step)})
        assert_nothing_lost(folder, before)
        if run.code != KILLED:
            break
    assert not list(folder.root.rglob("*.tmp"))
    assert step > 2
    assert run.code == int(words.startswith("stress"))
    folder.assert_no_process_left()


def test_commands_at_once_keep_each_others_work(folder):
    before = folder.files()
    processes = [folder.fork(*words.split(), env=ONE_BATCH) for words in WRITERS * 2]
    assert [folder.finish(process).code for process in processes] == [0, 0, 0, 0, 0, 1] * 2
    assert_nothing_lost(folder, before)
    texts = [
        e["input"] for e in tomllib.loads(folder.read("solutions/aoc2035_day03.toml"))["example"]
    ]
    assert len(texts) == len(set(texts)) > 0
    assert folder.read("README.md").count("aoc:start") == 1
    rules = folder.read(".gitignore").splitlines()
    assert rules.count(".env") + rules.count("/.env") == 1  # its form is the first command's


def test_kills_at_random_moments_leave_merged_records_and_the_chart_whole(folder):
    conflict = "<<<<<<< a\n[a.{0}\n=======\n[b.{0}\n>>>>>>> b\n"
    rng = random.Random(5)
    for _ in range(6):
        folder.write("answers.toml", conflict.format("x]\npart1 = 1"))
        folder.write("timings.toml", conflict.format("part1]\nseconds = 1"))
        writer = folder.start("-c", ARCHIVIST, command=[sys.executable])
        assert writer.stdout.readline(), writer.stderr.read()
        time.sleep(rng.uniform(0, 0.1))
        writer.kill()
        writer.communicate()
        workspace = Workspace(folder.root)
        assert {"a", "b"} <= Ledger(workspace).by_puzzle.keys() & read_timings(workspace).keys()
        readme = folder.read("README.md")
        assert readme.startswith(NOTE)
        assert readme.count("aoc:start") == readme.count("aoc:end")
        assert "timings.svg" not in readme or folder.read("timings.svg").endswith("</svg>\n")


def test_a_read_only_file_is_replaced_or_kept_and_leaves_no_draft(folder):
    readme = folder.root / "README.md"
    readme.chmod(0o444)
    run = folder.aoc("list", "--readme")
    assert (run.code, "aoc:end" in readme.read_text("utf-8")) in [(0, True), (2, False)], run
    assert not readme.stat().st_mode & 0o200
    assert not list(folder.root.rglob("*.tmp"))
