"""A real input outlives whatever a run writes to its file, and a save during a run stays."""

import shlex
import time

import pytest

INPUT = "inputs/demo.txt"
TEXT = "10\n20\n30\n"
EXAMPLE = '[[example]]\ninput = "2\\n3"\npart1 = 5'
SUM = "return sum(map(int, text.split()))"


def write_solution(folder, statement):
    folder.write(INPUT, TEXT)
    folder.write("solutions/demo.py", f"import os, time\ndef part1(text):\n {statement}\n {SUM}")


def kept_text(folder, screen):
    """Return the text of the file that the screen says to copy back."""
    _, copy, target = shlex.split(screen[screen.index("cp ") :])[:3]
    assert target == INPUT
    return folder.read(copy)


def test_an_example_that_a_part_saves_as_its_input_is_taken_out_again(folder):
    write_solution(folder, f"open('{INPUT}', 'w').write(text)")
    folder.write("solutions/demo.toml", EXAMPLE)
    assert folder.aoc("check").code == 0
    assert folder.read(INPUT) == TEXT


@pytest.mark.posix
def test_an_example_that_a_command_saves_as_its_input_is_taken_out_again(folder):
    folder.write(INPUT, TEXT)
    folder.write("demo.sh", f"cat > {INPUT}\necho Part 1: $(($(paste -sd+ {INPUT})))")
    folder.write("demo.toml", EXAMPLE)
    folder.write("aoc.toml", "[puzzle.demo]\nsolution = 'demo.sh'\ncommand = 'sh demo.sh'")
    assert folder.aoc("check").code == 0
    assert folder.read(INPUT) == TEXT


@pytest.mark.posix
@pytest.mark.parametrize("shell", ["echo 7 >", ": >", "rm"])
def test_any_other_change_stops_the_command_and_the_input_is_kept(folder, shell):
    write_solution(folder, f"os.system('{shell} {INPUT}')")
    run = folder.aoc("run")
    assert run.code == 2
    assert kept_text(folder, run.text) == TEXT


def test_writing_the_same_input_again_is_no_change(folder):
    write_solution(folder, f"open('{INPUT}', 'w').write(text)")
    assert folder.aoc("run").code == 0


def test_a_save_during_a_run_stays(folder):
    wait = "open('begun', 'w')\n while not os.path.exists('go'): time.sleep(0.01)"
    write_solution(folder, wait)
    process = folder.start("run")
    while process.poll() is None and not (folder.root / "begun").exists():
        time.sleep(0.01)
    folder.write(INPUT, "1\n")
    folder.write("go", "")
    _, errors = process.communicate()
    assert folder.read(INPUT) == "1\n"
    assert kept_text(folder, errors.decode()) == TEXT
