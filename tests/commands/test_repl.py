"""`aoc repl`, from a pipe and at a terminal."""

import pytest

from harness import LAMPS
from terminal import Session

EXAMPLES = """
    [[example]]
    input = "2 3"
    part1 = 5
    [[example]]
    name = "scaled"
    input = "7"
    part2 = 70
    params = { scale = 10 }
"""
STATEMENTS = """\ufeff# a comment
@staticmethod
def unused():
    pass
for lamp in data:
    twice = 2 * lamp

    print(twice, end=" ")
else:
    print("done")
len(text), part1(data), math.floor(
1.5)
"""


@pytest.fixture
def folder(folder):
    source = LAMPS.replace("parse(text)", "parse(text, scale=1)").replace("int(", "scale * int(")
    folder.puzzle(source, text="10\n20\n", examples=EXAMPLES)
    return folder


@pytest.mark.windows
def test_piped_statements_see_the_text_the_data_and_the_modules_names(folder):
    run = folder.aoc("repl", stdin=STATEMENTS)
    assert (run.code, run.out) == (0, "20 40 done\n(5, 30, 1)\n"), run


def test_the_input_may_be_an_example_a_file_or_a_parts_own(folder):
    folder.write("other.txt", "4")
    folder.write("inputs/demo.part2.txt", "5")
    for options, data in [
        ("--example", "[2, 3]"),
        ("-k scaled", "[70]"),
        ("--example --part 2", "[70]"),
        ("--input other.txt", "[4]"),
        ("--part 2", "[5]"),
    ]:
        assert folder.aoc("repl", "demo", *options.split(), stdin="data").out == data + "\n"
    for options, words in [("-k nothing", "It has: 1, scaled"), ("--input -", "a file")]:
        run = folder.aoc("repl", *options.split())
        assert run.code == 2 and words in run.text, run


def test_a_failure_is_shown_and_the_prompt_goes_on(folder):
    run = folder.aoc("repl", stdin="1 / 0\n1 +\nprint('on')\n(")
    assert (run.code, run.out) == (1, "on\n"), run
    assert "ZeroDivisionError" in run.err and run.err.count("SyntaxError") == 2
    folder.puzzle("WIDTH = 3\ndef parse(text):\n    return int(text)\npart1 = len", text="x")
    run = folder.aoc("repl", stdin="text * WIDTH")
    assert (run.code, run.out) == (1, "'xxx'\n") and "line 3, in parse" in run.err, run


@pytest.mark.parametrize("ipython", [False, True])
def test_a_terminal_gets_a_prompt_that_outlives_ctrl_c(folder, ipython):
    if ipython:
        pytest.importorskip("IPython")
    else:
        folder.write("../hidden/IPython.py", "raise ImportError")
        folder.env["PYTHONPATH"] += f":{folder.root.parent / 'hidden'}"
    prompt = r"In \[\d\]" if ipython else ">>> "
    with Session(folder, "repl", env={"TERM": "dumb"}) as session:
        session.expect(prompt)
        session.type("print(part2(data)); __import__('time').sleep(600)\n")
        session.expect("200")
        session.type("\x03")
        session.expect("KeyboardInterrupt")
        session.expect(prompt)
        session.type("exit()\n")
        assert session.exit_code() == 0
    folder.assert_no_process_left()
