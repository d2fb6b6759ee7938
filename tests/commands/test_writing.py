"""Commands that edit the user's files lose nothing to a kill, a full disk or each other."""

import itertools
import tomllib

import pytest

from harness import KILLED, room_for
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
NOTE = "# my note\n" * 40


@pytest.fixture
def folder(folder):
    folder.puzzle(SOURCE, name="aoc2035_day03", text="x", examples=NOTE)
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
    assert run.code == 2 and "Cannot write" in run.err, run
    assert_nothing_lost(folder, before)
    assert not list(folder.root.rglob("*.tmp"))


@pytest.mark.parametrize("words", WRITERS)
def test_a_kill_at_each_step_of_writing_leaves_whole_files(folder, words):
    before = folder.files()
    for step in itertools.count(1):
        run = folder.aoc(*words.split(), env={"TEST_KILL_AT": str(step)})
        assert_nothing_lost(folder, before)
        if run.code != KILLED:
            break
    assert step > 2 and run.code == int(words.startswith("stress"))
    folder.assert_no_process_left()


def test_commands_at_once_keep_each_others_work(folder):
    before = folder.files()
    processes = [folder.start(*words.split()) for words in WRITERS * 2]
    assert [folder.finish(process).code for process in processes] == [0, 0, 0, 0, 0, 1] * 2
    assert_nothing_lost(folder, before)
    texts = [
        e["input"] for e in tomllib.loads(folder.read("solutions/aoc2035_day03.toml"))["example"]
    ]
    assert len(texts) == len(set(texts)) > 0
    assert (
        folder.read("README.md").count("aoc:start") == folder.read(".gitignore").count(".env") == 1
    )
