"""pdb and Ctrl-C: in adopted files as in a module, and as under plain Python."""

import pytest

from harness import constants, wait_until
from terminal import Session

pytestmark = pytest.mark.posix

PROMPT = r"\(Pdb\) "
LAYOUT = '[[layout]]\nsolution = "{year}/{day}/main.py"\ninput = "{folder}/input.txt"'
BRISK = constants(
    engine__request__SAMPLING=(0.02, 0.02, 1),
    engine__running__QUIET_SECONDS=0,
    engine__running__HEARING_SECONDS=20,
    engine__breaking_in__OPENING_SECONDS=20,
)
# Each gives the input's two lines, as `first()` and `second()`.
WAYS_TO_READ = {
    "sys.stdin": "import sys\nfirst = second = sys.stdin.readline",
    "input()": "first = second = input",
    "open(0)": "first = second = open(0).readline",
    "open(0), closed": "first = second = iter(open(0).read().split()).__next__",
    "/dev/stdin": "first = second = open('/dev/stdin').readline",
    "fileinput": "import fileinput\nfirst = second = fileinput.input().readline",
    "a path": "first = second = open('input.txt').readline",
}
FUNCTIONS = """
def part1(numbers):
    return sum(numbers)
def part2(numbers):
    {}
    return numbers[0] * numbers[1]
numbers = [int(word) for word in open(0)]
print(part1(numbers))
print(part2(numbers))
"""
SPIN = "while numbers: len(numbers)"
LONG_CALL = "def part1(text):\n print('begun', flush=True); sum(range(10**15))"


def adopt(folder, source):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/1/main.py", source)
    folder.write("2021/1/input.txt", "300\n41\n")


def command(session, line, prompt=PROMPT):
    """Type a line at a prompt, and return what is shown up to the next prompt."""
    session.type(f"{line}\n")
    return session.expect(prompt)


@pytest.mark.parametrize("reading", WAYS_TO_READ.values(), ids=WAYS_TO_READ)
def test_pdb_reads_the_keyboard_and_the_file_its_input(folder, reading):
    rest = "a = int(first())\nbreakpoint()\nb = int(second())\nprint(a + b)\nprint(a * b)"
    adopt(folder, f"{reading}\n{rest}")
    with Session(folder, "run", "--debug") as session:
        session.expect(PROMPT)
        assert "907" in command(session, "p 3 * a + 7")
        assert "908" in command(session, "p print(3 * a + 8)")
        session.type("c\n")
        assert session.exit_code() == 0
        table = session.text[session.seen :]
        assert " 341 " in table
        assert " 12300 " in table
        assert "Doubtful" not in table


def test_an_exception_opens_pdb_with_only_the_files_frames(folder):
    adopt(folder, FUNCTIONS.format("numbers[5]"))
    with Session(folder, "run", "--debug") as session:
        session.expect(f"(?s)IndexError.*{PROMPT}")
        assert "[300, 41]" in command(session, "p numbers")
        assert command(session, "where").count(".py(") == 2
        assert "<module>" in command(session, "up")
        session.type("q\n")
        assert session.exit_code() == 1


def test_stepping_never_enters_the_runner(folder):
    adopt(folder, FUNCTIONS.format("import pdb; pdb.set_trace()"))
    with Session(folder, "run", "--debug") as session:
        shown = session.expect(PROMPT)
        while "<module>" not in shown:
            shown = command(session, "step")
            assert "main.py(" in shown


def test_q_ends_the_run_whatever_the_solution_catches(folder):
    folder.puzzle("""
        def part1(text):
            try:
                breakpoint()
                text += "!"
            except Exception:
                return 4242
    """)
    with Session(folder, "run", "--debug") as session:
        session.expect(PROMPT)
        session.type("q\n")
        assert session.exit_code() == 130
        assert "sys.exit" not in session.text


def test_ctrl_c_opens_pdb_in_an_adopted_file_each_time(folder):
    adopt(folder, FUNCTIONS.format("while numbers[0] > 2: print('spin'); sum(range(10**6))"))
    with Session(folder, "run", "--debug") as session:
        for line in ("c", "numbers[0] = 2\nc"):
            session.expect("spin\r\nspin")
            session.type("\x03")
            session.expect(f"(?s)part2.*{PROMPT}")
            session.type(f"{line}\n")
        assert session.exit_code() == 0
        assert " 82 " in session.text


@pytest.mark.parametrize(
    "source",
    [
        FUNCTIONS.format(SPIN),
        FUNCTIONS.format(SPIN).replace("))\nprint(part2", "), part2"),
        f"numbers = list(map(int, open(0)))\nprint(sum(numbers))\n{SPIN}\nprint(max(numbers))",
    ],
    ids=["functions", "one print", "a script"],
)
def test_ctrl_c_in_part_2_names_that_part_and_its_line(folder, source):
    adopt(folder, source)
    with Session(folder, "run", env=BRISK) as session:
        session.expect("day01 part 2")
        session.type("\x03")
        assert session.exit_code() == 130
        where = session.text.partition("Interrupted in aoc2021_day01 part 2")[2]
        assert SPIN in where
        assert "numbers = [300, 41]" in where


def test_no_part_is_named_where_nothing_tells_them_apart(folder):
    adopt(folder, f"numbers = list(open(0))\nprint('begun')\n{SPIN}\nprint(1)\nprint(2)")
    with Session(folder, "run", env=BRISK) as session:
        session.expect("line 3")
        session.type("\x03")
        session.expect("Interrupted in aoc2021_day01\r\n.*line 3")


def test_watch_names_the_part_that_an_adopted_file_is_at_and_breaks_into_it(folder):
    adopt(folder, FUNCTIONS.format(SPIN))
    with Session(folder, "watch", env=BRISK) as watch:
        watch.expect(r"real input, part 2 \(")
        watch.type("d\n")
        watch.expect(PROMPT)
        assert "[300, 41]" in command(watch, "p numbers")


def test_d_starts_an_adopted_file_at_the_failing_part(folder):
    adopt(folder, FUNCTIONS.format("breakpoint()"))
    with Session(folder, "watch") as watch:
        watch.expect("d debugs")
        watch.type("d\n")
        assert "part2()" in watch.expect(PROMPT)
        assert "[300, 41]" in command(watch, "p numbers")


def test_step_passes_over_an_adopted_files_own_test(folder):
    source = FUNCTIONS.format("pass")
    adopt(folder, source.replace("print(part2", "assert part2([2, 3]) == 6\nprint(part2"))
    with Session(folder, "run", "--step", "--part", 2) as session:
        assert "part2()" in session.expect(PROMPT)
        assert "[300, 41]" in command(session, "p numbers")


@pytest.mark.parametrize("words", [["--profile"], ["--profile-out", "run.prof"]])
def test_step_is_refused_beside_a_profile(folder, words):
    folder.puzzle("def part1(text): return 1")
    run = folder.aoc("run", "--step", *words)
    assert run.code == 2
    assert "--step cannot go with" in run.err


def test_the_prompt_of_a_file_that_opens_descriptor_0_has_its_input(folder):
    adopt(folder, FUNCTIONS.format("pass"))
    assert "[300, 41, 7]" in folder.aoc("repl", 2021, 1, stdin="data + [7]").out


def test_an_answer_from_the_debugger_is_shown_and_sent_after_a_question(folder, site):
    source = "def part1(text):\n    total = 555\n    breakpoint()\n    return total"
    folder.puzzle(source, name="aoc2021_day01", text="10\n20\n30\n")
    with Session(folder, "watch") as watch:
        watch.expect("d debugs")
        watch.type("d\n")
        watch.expect(PROMPT)
        command(watch, "c")
        watch.type("c\n")
        watch.expect("(?s)has ended.* 555 .*s submits part 1")
        watch.type("s\n")
        watch.expect(r"(?s)The debugger was open.*\[y/N\]")
        assert site.posts == []
        watch.type("y\n")
        watch.expect("too high")


def test_an_example_that_passes_only_in_the_debugger_still_fails(folder):
    folder.puzzle("def part1(text):\n return text", examples='[[example]]\ninput = "1"\npart1 = 7')
    with Session(folder, "watch") as watch:
        watch.expect("d debugs")
        watch.type("d\n")
        watch.expect(PROMPT)
        command(watch, "text = 7")
        watch.type("c\n")
        watch.expect("(?s)Part 1 gave 7 on example 1.*d debugs")


def test_a_second_ctrl_c_ends_one_long_call(folder):
    folder.puzzle(LONG_CALL)
    soon = constants(engine__on_terminal__HEARING_SECONDS=0.1)
    with Session(folder, "run", "--debug", env=soon) as session:
        session.expect("begun")
        wait_for_the_long_call(folder)
        session.type("\x03")
        session.expect("Ctrl-C again ends the part")
        session.type("\x03")
        assert session.exit_code() == 130
    folder.assert_no_process_left()


def wait_for_the_long_call(folder):
    def cpu_seconds():
        return sum(process.cpu_times().user for process in folder.processes())

    at_first = cpu_seconds()
    wait_until(lambda: cpu_seconds() > at_first + 0.2)


def test_ctrl_c_at_pdbs_prompt_ends_nothing(folder):
    folder.puzzle("def part1(text):\n breakpoint()\n return 4242")
    with Session(folder, "run", "--debug") as session:
        session.expect(PROMPT)
        for _ in range(3):
            session.type("import time; print('nap' * 2); time.sleep(30)\n")
            session.expect("napnap")
            session.type("\x03")
            session.expect(f"(?s)KeyboardInterrupt.*{PROMPT}")
        session.type("c\n")
        assert session.exit_code() == 0


def test_q_quits_watch_while_d_waits_for_pdb(folder):
    folder.puzzle(LONG_CALL)
    with Session(folder, "watch", env=BRISK) as watch:
        watch.expect("begun")
        wait_for_the_long_call(folder)
        watch.type("d\n")
        watch.expect("Breaking in")
        watch.type("q\n")
        assert watch.exit_code() == 0


def test_interact_works_after_breaking_in(folder):
    folder.puzzle("def part1(text, go=21):\n print('begun')\n while go:\n  pass\n return 4242")
    with Session(folder, "watch", env=BRISK) as watch:
        watch.expect("begun")
        watch.type("d\n")
        watch.expect(PROMPT)
        command(watch, "interact", ">>> ")
        assert "2100" in command(watch, "go * 100", ">>> ")
        assert "ZeroDivisionError" in command(watch, "go / 0", ">>> ")
        watch.type("\x04")
        watch.expect(PROMPT)
        command(watch, "go = 0")
        watch.type("c\n")
        watch.expect(" 4242 ")


@pytest.mark.parametrize("options", [[], ["--debug"]])
def test_pythonbreakpoint_0_passes_over_a_breakpoint(folder, options):
    folder.puzzle("def part1(text):\n breakpoint()\n return 42")
    run = folder.aoc("run", "--json", *options, env={"PYTHONBREAKPOINT": "0"})
    assert run.column("answer") == ["42"]
