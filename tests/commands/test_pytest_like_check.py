"""`pytest --aoc` fails where `aoc check` does, and takes the same care of the files."""

import sys

from harness import LAMP_EXAMPLE, LAMPS

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--aoc")


def test_a_module_that_does_not_load_and_has_no_example(folder):
    folder.puzzle(LAMPS, examples=LAMP_EXAMPLE)
    folder.puzzle("def part1(text:", name="aoc2021_day02", text=None)
    assert folder.aoc("check").code == 1
    run = folder.aoc(command=PYTEST)
    assert run.code == 1
    assert "SyntaxError" in run.text


def test_nothing_to_check_beside_a_passing_test_of_the_users(folder):
    folder.puzzle(LAMPS)
    folder.write("test_mine.py", "def test_it(): assert 1 + 1 == 2")
    assert folder.aoc("check").code == 1
    run = folder.aoc(command=PYTEST)
    assert run.code == 5
    assert "has checked nothing" in run.text


def test_one_program_for_two_puzzles(folder):
    folder.write("all.py", "import sys\nprint('Part 1:', sys.argv[1])")
    folder.write("all.toml", '[[example]]\ninput = "1"\npart1 = 9')
    tables = [
        f"[puzzle.{name}]\nsolution = 'all.py'\ncommand = '\"{sys.executable}\" all.py {answer}'\n"
        for name, answer in [("first", 8), ("second", 9)]
    ]
    folder.write("aoc.toml", "".join(tables))
    assert folder.aoc("check").code == 1
    assert "1 failed, 1 passed" in folder.aoc(command=PYTEST).out


def test_a_test_leaves_no_cache(folder):
    source = """
        import os
        def part1(text):
            if "sum.cache" not in os.listdir():
                with open("sum.cache", "w") as file:
                    file.write(text)
            return int(open("sum.cache").read())
    """
    folder.puzzle(source, text="7", examples='[[example]]\ninput = "5"\npart1 = 5')
    assert folder.aoc(command=PYTEST).code == 0
    assert folder.aoc("run", "--json").column("answer") == ["7"]
