"""A run on an example leaves the user's files as they were, however it ends."""

import dbm.dumb
import json
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from terminal import Session

EXAMPLE = '[[example]]\ninput = "2 3"\npart1 = 5'
REAL = "10 20 30"
SUM = "sum(map(int, text.split()))"


def solve(folder, body, examples=EXAMPLE):
    lines = "".join(f"    {line}\n" for line in body.strip().splitlines())
    imports = "import dbm.dumb, json, os, shutil, sqlite3, subprocess, sys, time"
    source = f"{imports}\ndef part1(text):\n    total = {SUM}\n{lines}    return total\n"
    folder.puzzle(source, text=REAL, examples=examples)


def users_files(folder):
    paths = folder.root.glob("data/**/*")
    return {path: path.is_dir() or (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


CHANGES = {
    "overwritten": "open('data/out.txt', 'w').write(text)",
    "appended to": "open('data/out.txt', 'a+').write(text)",
    "updated": "open('data/out.txt', 'r+').write(text)",
    "removed": "os.remove('data/out.txt')",
    "renamed": "os.rename('data/out.txt', 'data/old.txt')",
    "replaced": "open('data/new', 'w').close(); os.replace('data/new', 'data/out.txt')",
    "in a new folder": "os.makedirs('data/a/b'); open('data/a/b/c', 'w').close()",
    "in a removed folder": "shutil.rmtree('data')",
    "in a renamed folder": "os.rename('data/deep', 'data/other')",
    "by another Python": "subprocess.run([sys.executable, '-c', 'open(\"data/out.txt\", \"w\")'])",
    "a shelf": "with dbm.dumb.open('data/shelf') as shelf: shelf[text] = 'seen'",
    "a database": "sqlite3.connect('data/m.db').executescript('insert into m values (5)')",
}


@pytest.mark.parametrize("change", CHANGES)
def test_check_changes_no_file(folder, change):
    solve(folder, CHANGES[change])
    folder.write("data/out.txt", "mine\n")
    folder.write("data/deep/notes.md", "my notes\n")
    with dbm.dumb.open(str(folder.root / "data/shelf")) as shelf:
        shelf["an hour's work"] = "42"
    with closing(sqlite3.connect(folder.root / "data/m.db")) as database:
        database.executescript("create table m (v)")
    before = users_files(folder)
    run = folder.aoc("check")
    assert run.code == 0, run
    assert users_files(folder) == before


def test_a_file_is_put_back_after_a_timeout(folder):
    solve(folder, "open('out.txt', 'w'); time.sleep(60)")
    folder.write("out.txt", "mine\n")
    assert folder.aoc("check", "--timeout", 0.5).code == 1
    assert folder.read("out.txt") == "mine\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_file_is_put_back_after_aoc_is_stopped(folder, name):
    runner = "int(os.environ['_AOCRUN_RUNNER'])"
    stop = f"os.kill({runner}, {getattr(signal, name).value}); time.sleep(2)"
    solve(folder, f"if total == 5: open('out.txt', 'w'); {stop}")
    folder.write("out.txt", "mine\n")
    assert folder.aoc("check").code != 0
    if name == "SIGKILL":
        folder.aoc("run")
    assert folder.read("out.txt") == "mine\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_an_edit_after_a_kill_stays(folder):
    kill = "os.kill(int(os.environ['_AOCRUN_RUNNER']), 9)"
    solve(folder, f"if total == 5: open('out.txt', 'w'); {kill}")
    folder.write("out.txt", "mine\n")
    folder.aoc("check")
    folder.write("out.txt", "edited\n")
    os.utime(folder.root / "out.txt", (time.time() + 60,) * 2)
    assert ".aoc/replaced/out-" in folder.aoc("run").text
    assert folder.read("out.txt") == "edited\n"
    assert [path.read_text() for path in folder.root.glob(".aoc/replaced/*")] == ["mine\n"]


def test_examples_that_run_side_by_side_put_back_the_first_text(folder):
    source = f"""
        import time
        def part1(text):
            with open("out.txt", "w") as file: file.write(text)
            time.sleep(0.1)
            return {SUM}
    """
    for name in "abcd":
        folder.puzzle(source, name=name, examples=EXAMPLE)
    folder.write("out.txt", "mine\n")
    assert folder.aoc("check", "--jobs", 3).code == 0
    assert folder.read("out.txt") == "mine\n"


def test_a_program_sees_what_the_example_has_written(folder):
    reader = "[sys.executable, '-I', '-c', 'print(open(\"model.lp\").read())']"
    write = "with open('model.lp', 'w') as file: file.write(str(total))"
    solve(folder, f"{write}\ntotal = int(subprocess.check_output({reader}))")
    folder.write("model.lp", "60")
    assert folder.aoc("check").code == 0
    assert folder.read("model.lp") == "60"
    assert [path.read_text() for path in folder.root.glob(".aoc/**/model.lp")] == ["5"]


def test_each_input_hands_its_own_file_to_part_2(folder):
    source = """
        import json, math
        def part1(text):
            numbers = [int(word) for word in text.split()]
            with open("path.json", "w") as file: json.dump(numbers, file)
            return sum(numbers)
        def part2(text):
            return math.prod(json.load(open("path.json")))
    """
    other = '[[example]]\ninput = "4 4"\npart1 = 8\npart2 = 16'
    folder.puzzle(source, text=REAL, examples=f"{EXAMPLE}\npart2 = 6\n{other}")
    folder.aoc("run", "--part", 1)
    assert folder.aoc("check").code == 0
    row = folder.aoc("run", "--part", 2, "--json").rows[0]
    assert row["answer"] == "6000"
    assert not row["warnings"]


CACHES = {
    "file": """
if not os.path.exists('c.json'):
    with open('c.json', 'w') as file: json.dump(total, file)
total = json.load(open('c.json'))
""",
    "sqlite": """
base = sqlite3.connect('m.db')
base.executescript(f'create table if not exists m as select {total} as v')
total = base.execute('select v from m').fetchone()[0]
""",
}


@pytest.mark.parametrize("cache", CACHES)
@pytest.mark.parametrize("command", ["check", "run --example"])
def test_an_example_and_the_real_input_share_no_cache(folder, cache, command):
    solve(folder, CACHES[cache])
    for _ in range(2):
        run = folder.aoc(*command.split(), "--json")
        assert run.column("answer") == ["5"], run
        row = folder.aoc("run", "--json").rows[0]
        assert row["answer"] == "60"
        assert not row["warnings"]


def test_a_watch_of_the_examples_leaves_their_picture(folder):
    solve(folder, "with open('picture.svg', 'w') as file: file.write(text)")
    with Session(folder, "watch", "--example") as watch:
        watch.expect("Watching the examples only")
    assert folder.read("picture.svg") == "2 3"


@pytest.mark.parametrize("place", ["../outside.txt", "{parent}/outside.txt", ".git/config"])
def test_a_clones_saved_original_is_not_put_outside_the_workspace(folder, place):
    solve(folder, "pass")
    place = place.format(parent=folder.root.parent.as_posix())
    note = {"format": 1, "path": place, "runner": 2**22 + 1}
    folder.write(".aoc/originals/0/note.json", json.dumps(note))
    folder.write(".aoc/originals/0/original", "planted")
    assert folder.aoc("check").code == 0
    assert not (folder.root / place).exists()


def test_a_damaged_note_of_an_original_is_passed_over(folder):
    solve(folder, "pass")
    folder.write(".aoc/originals/0/note.json", '{"format": 1, "path": 3, "runner": "x"}')
    assert folder.aoc("check").code == 0
