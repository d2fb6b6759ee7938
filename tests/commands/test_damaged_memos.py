"""A memo in `.aoc/` that is damaged, or came with a clone, stops nothing and harms no file."""

import json

import pytest

from repos import DAY, INPUT, SOLUTION, real

GONE = 2**22 + 1  # no process has this id
LOGS = """
def part1(text):
    with open("debug.log", "a") as file:
        file.write(text)
    return sum(map(int, text.split()))
"""


@pytest.fixture
def used(native, site):
    native.write(INPUT, real(1))
    native.write(SOLUTION, LOGS)
    native.write(f"solutions/{DAY}.toml", '[[example]]\ninput = "1 2"\npart1 = 3\n')
    return native


def memos_naming(name, *, runner=GONE):
    return {
        "seen-inputs.json": {"inputs": {name: [5, "abc"]}},
        "holders.json": {"files": {name: "token"}},
        "leftovers.json": {"stamps": {name: "5 sum 1"}, "made_from_input": {name: "5 sum 1"}},
        "last-build.json": {"build": name},
        "originals/0/note.json": {"path": name, "runner": runner},
    }


def write_memos(repo, memos):
    for name, record in memos.items():
        repo.write(f".aoc/{name}", json.dumps({"format": 1, **record}))
    repo.write(".aoc/originals/0/original", "theirs")


def test_each_memo_has_a_format(used):
    used.aoc("run", DAY)
    for name in ("seen-inputs.json", "holders.json", "leftovers.json"):
        assert json.loads(used.read(f".aoc/{name}"))["format"] == 1


@pytest.mark.parametrize("name", ["a\0.py", "x" * 5000 + ".py"], ids=["zero", "long"])
@pytest.mark.parametrize(
    "memo", ["seen-inputs.json", "holders.json", "leftovers.json", "originals/0/note.json"]
)
def test_a_name_that_no_file_can_have(used, memo, name):
    write_memos(used, {memo: memos_naming(name)[memo]})
    assert used.aoc("run", DAY).code == 0
    assert used.aoc("check").code == 0


@pytest.mark.parametrize("name", ["../{}/mine.py", "link/mine.py"])
def test_a_file_outside_is_left_alone(used, name):
    outside = used.scratch
    (outside / "mine.py").write_text("x = 1")
    (outside / ".gitignore").write_text("/mine.py\n")
    (used.root / "link").symlink_to(outside)
    write_memos(used, memos_naming(name.format(outside.name)))
    assert used.aoc("run", DAY).code == 0
    assert (outside / "mine.py").read_text() == "x = 1"
    assert (outside / ".gitignore").read_text() == "/mine.py\n"


@pytest.mark.parametrize("runner", [10**30, float("inf")])
def test_a_note_with_a_number_that_no_process_can_have(used, runner):
    write_memos(used, memos_naming("a.txt", runner=runner))
    assert used.aoc("check").code == 0


def test_a_note_with_this_commands_own_number_leads_nowhere_outside(used):
    mine = used.scratch / "mine.txt"
    mine.write_text("mine")
    used.write(".aoc/originals/0/original", "theirs")
    write_note = f"""
import json, os
runner = int(os.environ["_AOCRUN_RUNNER"])
note = json.dumps({{"format": 1, "path": {str(mine)!r}, "runner": runner}})
file = os.open(".aoc/originals/0/note.json", os.O_WRONLY | os.O_CREAT)
os.write(file, note.encode())
"""
    used.write(SOLUTION, write_note + LOGS)
    assert used.aoc("run", DAY, "--example").code == 0
    assert mine.read_text() == "mine"
