"""A save that overtakes `aoc run` or `aoc check` is named, and no check passes on the old code."""

import threading

import pytest

from harness import wait_until

SOURCE = "solutions/aoc2021_day01.py"
HELPER = "def total(text): return sum(map(int, text.split()))\n"
WAITING = """\
import os, time, helper
def part1(text):
    os.mkdir("began")
    while not os.path.isdir("saved"): time.sleep(0.01)
    return helper.total(text)
"""
SAID = "changed during the run"


@pytest.fixture(autouse=True)
def workspace(folder, site):
    folder.write("aoc.toml", "")
    folder.write("helper.py", HELPER)
    folder.write(SOURCE, WAITING)
    folder.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "1 2"\npart1 = 3')


def overtaken(folder, name, text, *command):
    root = folder.write("aoc.toml", "").parent

    def save():
        wait_until((root / "began").exists)
        folder.write(name, text)
        (root / "saved").mkdir()

    saver = threading.Thread(target=save)
    saver.start()
    run = folder.aoc(*command, "--timeout", 20)
    saver.join()
    return run


@pytest.mark.parametrize("name", [SOURCE, "helper.py"])
@pytest.mark.parametrize(("command", "code"), [("run", 0), ("check", 1)])
def test_a_save_is_named(folder, name, command, code):
    text = WAITING if name == SOURCE else HELPER
    run = overtaken(folder, name, text.replace("return", "return 1 +"), command, 2021, 1)
    assert SAID in run.text
    assert run.code == code


@pytest.mark.parametrize(("name", "text"), [("helper.py", HELPER), ("other.py", "x = 1")])
def test_the_same_text_or_other_code_changes_nothing(folder, name, text):
    run = overtaken(folder, name, text, "check")
    assert SAID not in run.text
    assert run.code == 0


@pytest.mark.parametrize("command", ["run", "check"])
def test_code_that_the_run_writes_is_no_save(folder, command):
    rewrite = "    with open(helper.__file__, 'a') as file: file.write('x = 1')\n"
    part = f"import helper\ndef part1(text):\n{rewrite}    return helper.total(text)\n"
    folder.write(SOURCE, part)
    run = folder.aoc(command, 2021, 1)
    assert SAID not in run.text
    assert run.code == 0
