"""`aoc watch`."""

import os
import re
import time
from textwrap import dedent

import psutil
import pytest

from aocrun.files.storage import move_into_place
from harness import COMMAND, LAMP_EXAMPLE, LAMPS, WINDOWS, constants, wait_until
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"


@pytest.mark.windows
def test_each_kind_of_save_runs_it_again_without_a_terminal(folder):
    folder.write("solutions/_extra.py", "EXTRA = 1000")
    source = "from _extra import EXTRA\ndef part1(text): return int(text) + EXTRA"
    folder.puzzle(source, text="11")
    with Session(folder, "watch", terminal=False) as watch:
        watch.expect("1011")
        folder.write("solutions/_extra.py", "EXTRA = 2000")
        watch.expect("2011")
        folder.write("inputs/demo.txt", "22")
        watch.expect("2022")
        folder.write("solutions/demo.py", "def part1(:")
        watch.expect("SyntaxError")
        draft = folder.write("solutions/.demo.swp", source + " * 2")
        # It tries again on Windows, as editors do.
        move_into_place(draft, folder.root / "solutions/demo.py")
        watch.expect("4022")
        folder.write("solutions/demo.toml", '[[example]]\ninput = "1"\npart1 = 5')
        assert "4022" not in watch.expect(r"(?s)expected +5.*Watching\.\r?\n")
        watch.process.terminate()
        assert watch.exit_code() == 130 or WINDOWS  # which gives it no say
    folder.assert_no_process_left()


def test_a_save_cancels_the_run_in_progress(folder):
    folder.puzzle("def part1(text):\n    open('spinning', 'w')\n    while True: pass")
    with Session(folder, "watch") as watch:
        wait_until((folder.root / "spinning").exists)
        folder.write("solutions/demo.py", "def part1(text): return 31337")
        watch.expect("31337")
        watch.type("q")
        assert watch.exit_code() == 0
    folder.assert_no_process_left()


@pytest.mark.posix
@pytest.mark.parametrize("depth", [1, 2], ids=["the worker", "the server"])
def test_killing_an_idle_worker_changes_no_answer(folder, depth):
    folder.puzzle(
        "import rich\ndef part1(text): return 'a' + text\ndef part2(text): return 'b' + text",
        text="0",
    )
    with Session(folder, "watch") as watch:
        watch.expect("Watching")
        for number in range(1, 4):
            victims = [psutil.Process(watch.process.pid)]
            for _ in range(depth):
                wait_until(victims[0].children)
                victims = victims[0].children()
            victims[-1].kill()
            folder.write("inputs/demo.txt", str(number))
            answers = set(re.findall(r"\b[ab]\d\b", watch.expect("Watching")))
            assert answers == {f"a{number}", f"b{number}"}
    folder.assert_no_process_left()


def test_a_key_submits_through_the_guards_and_moves_on_to_part_2(lamps, site):
    lamps.write(SOURCE, LAMPS.replace("sum(lamps)", "sum(lamps) + 40 * (lamps[0] > 5)"))
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        watch.type("s")
        watch.expect(r"(?s)too high.*Watching")
        watch.type("r")
        assert "s submits" not in watch.expect(r"(?s)100 was already too high.*q quits")
        watch.type("s")
        watch.expect(r"(?s)Not sent.*Watching")
        lamps.write(SOURCE, LAMPS)
        watch.expect("s submits part 1")
        watch.type("s")
        watch.expect(r"(?s)Part Two.*s submits part 2")
        watch.type("s")
        watch.expect("Both stars")
    assert site.posts == [("1", "100"), ("1", "60"), ("2", "6000")]


def test_a_save_during_a_lockout_says_that_the_waiting_answer_was_not_sent(lamps, site):
    site.penalty = "one minute"
    lamps.aoc("submit", 2021, 1, "--answer", 100)
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        watch.type("s")
        watch.expect("to send 60")
        lamps.write(SOURCE, LAMPS + "\n")
        watch.expect(r"(?s)Not sent.*Press s again.*s submits part 1")
    assert site.posts == [("1", "100")]


def test_the_key_sends_nothing_while_an_example_fails(lamps, site):
    lamps.write(SOURCE.replace(".py", ".toml"), LAMP_EXAMPLE.replace("= 9", "= 8"))
    with Session(lamps, "watch") as watch:
        assert "s submits" not in watch.expect("q quits")
        watch.type("s")
        watch.expect("Not sent")
    assert site.posts == []


def test_a_key_pressed_before_the_answer_is_there_sends_nothing(lamps, site):
    wait = "import os, time\nopen('running', 'w')\nwhile not os.path.exists('go'): time.sleep(.01)"
    lamps.write(SOURCE, wait + "\ndef part1(text): return sum(map(int, text.split()))")
    lamps.write(SOURCE.replace(".py", ".toml"), "")
    with Session(lamps, "watch") as watch:
        wait_until((lamps.root / "running").exists)
        watch.type("s")
        watch.expect("Not sent: there is no answer yet")
        lamps.write("go", "")
        watch.expect("s submits part 1")
    assert site.posts == []


def test_the_key_never_moves_to_a_part_that_it_was_not_pressed_for(lamps, site):
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        site.solve(2021, 1, 1)
        watch.type("s")
        watch.expect(r"(?s)part 1 is solved.*s submits part 2")
    assert site.posts == []


@pytest.mark.posix
def test_another_solution_counts_only_if_it_is_imported(folder):
    folder.puzzle("VALUE = 1001\ndef part1(text): pass", name="base")
    folder.write("solutions/_through.py", "from base import VALUE")
    folder.puzzle("from _through import VALUE\ndef part1(text): return VALUE")
    folder.puzzle("def part1(text): return 1", name="other")
    with Session(folder, "watch", "demo") as watch:
        watch.expect("1001")
        (folder.root / "solutions/loop.py").symlink_to("loop.py")
        folder.write("solutions/base.py", "VALUE = 2002\ndef part1(text): pass")
        watch.expect("2002")
        folder.write("solutions/other.py", "def part1(text): return 2")
        watch.expect("this watch is on demo")


def gated(name, body):
    """A function that waits for a file of that name."""
    return f"""
def {name}(lamps):
    import os, time
    while lamps[0] > 5 and not os.path.exists("go"): time.sleep(0.01)
    return {body}
"""


def test_part_1_shows_and_can_be_sent_while_part_2_runs(lamps, site):
    lamps.write(SOURCE, dedent(LAMPS) + gated("part2", "math.prod(lamps)"))
    with Session(lamps, "watch") as watch:
        watch.expect(r"(?s)1 +60 .*s submits part 1")
        watch.type("s\n")
        watch.expect("Part Two")
        lamps.write("go", "")
        watch.expect("s submits part 2")
    assert site.posts == [("1", "60")]


def test_i_gets_past_a_slow_example_and_a_marked_one_is_passed_over(lamps, site):
    hanging = dedent(LAMPS).replace("return sum", "while lamps[0] == 2: pass\n    return sum")
    lamps.write(SOURCE, hanging)
    with Session(lamps, "watch") as watch:
        watch.expect("or i to run the real input now")
        watch.type("i")
        watch.expect(r"(?s)1 +60 .*s submits part 1")
        lamps.write(SOURCE.replace(".py", ".toml"), dedent(LAMP_EXAMPLE) + "slow = true")
        watch.expect(r"(?s)1 slow example; `aoc check 2021 1`.*s submits part 1")
        watch.type("s")
        watch.expect("Part Two")
    assert site.posts == [("1", "60")]


def test_i_runs_past_a_failing_example_which_still_keeps_the_answer_back(lamps, site):
    lamps.write(SOURCE.replace(".py", ".toml"), LAMP_EXAMPLE.replace("= 9", "= 8"))
    with Session(lamps, "watch") as watch:
        watch.expect("i runs the real input")
        watch.type("i")
        watch.expect(r"(?s)1 +60 .*q quits")
        watch.type("s")
        watch.expect("Not sent: an example fails")
    with Session(lamps, "watch", "--no-examples") as watch:
        assert "three lamps" not in watch.expect("s submits part 1")
    assert site.posts == []


@pytest.mark.parametrize("body", ["lamps[7]", "lamps[0]"], ids=["an error", "a wrong answer"])
def test_d_opens_the_failing_example_in_the_debugger(lamps, body):
    lamps.write(SOURCE, LAMPS.replace("sum(lamps)", body))
    with Session(lamps, "watch") as watch:
        watch.expect("d debugs")
        watch.type("d")
        watch.expect(r"\(Pdb\)")
        if body == "lamps[0]":  # nothing is raised, so pdb starts in `parse`
            watch.type("c\n")
            watch.expect(r"\(Pdb\)")
        watch.type("p lamps + [77]\n")
        watch.expect(r"\[2, 3, 4, 77\]")
        watch.type("q\n")
        watch.expect("q quits")
        watch.type("q")
        assert watch.exit_code() == 0


def test_d_is_not_offered_for_a_command(folder):
    folder.write("aoc.toml", '[puzzle.demo]\ncommand = "python {solution}"')
    folder.puzzle("def part1(text): pass\nraise SystemExit(3)")
    with Session(folder, "watch", "demo") as watch:
        watch.expect(r"(?s)exited with code 3.*Watching. r runs again")
        watch.type("d")
        watch.expect("cannot enter it")


def test_words_typed_for_a_shell_send_nothing(lamps, site):
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        for key in "git status\n":
            watch.type(key)
            time.sleep(0.03)
        watch.expect("not a shell")
        watch.type("q")
        assert watch.exit_code() == 0
    assert site.posts == []


@pytest.mark.parametrize("name", ["solutions/test_extra.py", "lib/extra.py", "extra.dat"])
def test_a_save_that_keeps_its_size_and_time_is_seen_by_what_the_job_read(lamps, name):
    path = lamps.write(name, "EXTRA = 1000")
    load = {
        "solutions/test_extra.py": "from test_extra import EXTRA",
        "lib/extra.py": "from extra import EXTRA",
        "extra.dat": "EXTRA = int(open('extra.dat').read().split()[-1])",
    }[name]
    lamps.puzzle(f"{load}\ndef part1(text): return EXTRA + 7")
    if name.startswith("lib"):  # outside the workspace
        path = path.rename(lamps.home / "extra.py")
        lamps.env["PYTHONPATH"] += os.pathsep + str(lamps.home)
    with Session(lamps, "watch", "demo") as watch:
        watch.expect(r"(?s)1007.*Watching")
        before = path.stat()
        with path.open("r+") as file:
            file.write("EXTRA = 2000")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        watch.expect("2007")


@pytest.mark.parametrize("command", ["watch", "submit"])
@pytest.mark.parametrize("name", [SOURCE, "solutions/_extra.py", "inputs/aoc2021_day01.txt"])
def test_a_save_just_before_the_post_stops_it(lamps, site, command, name):
    lamps.write("solutions/_extra.py", "")
    lamps.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    asks = "import _extra\ndef part1(text): return True"  # a bool is confirmed
    lamps.write(SOURCE, asks)
    lamps.write(SOURCE.replace(".py", ".toml"), "")
    with Session(lamps, command) as session:
        if command == "watch":
            session.expect("s submits part 1")
            session.type("s")
        session.expect(r"\[y/N\]")
        lamps.write(name, lamps.read(name) + "\n1")
        session.type("y\n")
        session.expect("Not sent")
    assert site.posts == []


def assert_nothing_is_due(watch):
    """A key is taken only after a pause, and after any save that has come by then."""
    watch.type("d")
    assert "──" not in watch.expect("nothing to debug")


def test_a_solution_that_writes_code_does_not_set_itself_off(folder):
    folder.puzzle("""
        import importlib, time
        def part1(text):
            print("run", file=open("runs.log", "a"))
            with open("solutions/_made.py", "w") as file:
                file.write(f"NOW = {time.time()}")
            open("picture.py", "w").write(str(time.time()))
            importlib.invalidate_caches()
            import _made
            time.sleep(0.3)
            return 4242
    """)
    with Session(folder, "watch") as watch:
        watch.expect(r"(?s)4242.*Watching")
        assert_nothing_is_due(watch)
        assert folder.read("runs.log") == "run\n"


def test_a_solution_that_rewrites_its_input_does_not_set_itself_off(folder):
    folder.puzzle(
        """
        import time
        def part1(text):
            print("run", file=open("runs.log", "a"))
            with open("inputs/demo.txt", "w") as file:
                file.write(text)
            time.sleep(0.3)
            return int(text) * 2
    """,
        text="2121",
    )
    with Session(folder, "watch") as watch:
        watch.expect(r"(?s)4242.*Watching")
        assert_nothing_is_due(watch)
        assert folder.read("runs.log") == "run\n"
        folder.write("inputs/demo.txt", "1111")
        watch.expect("2222")


def test_a_data_file_that_is_saved_during_a_run_brings_another(folder):
    folder.write("rate.txt", "5001")
    folder.puzzle("""
        import time
        def part1(text):
            rate = open("rate.txt").read()
            print("has read it")
            while open("rate.txt").read() != "5002":
                time.sleep(0.01)
            return int(rate)
    """)
    with Session(folder, "watch") as watch:
        watch.expect("has read it")
        folder.write("rate.txt", "5002")
        watch.expect(r"(?s)5002.*Watching")


def test_a_file_that_only_a_child_reads_is_watched_by_its_name(lamps, site):
    lamps.write("tools/solve.sh", "echo 5001")
    lamps.write(SOURCE, "import os\npart1 = lambda _: int(os.popen('sh tools/solve.sh').read())")
    with Session(lamps, "watch", "--no-examples") as watch:
        watch.expect(r"(?s)5001.*Watching")
        lamps.write("tools/solve.sh", "echo 5002")
        watch.type("s")
        watch.expect(r"(?s)5002.*Watching")
    assert ("1", "5001") not in site.posts


def test_a_new_helper_counts_by_any_name_and_before_the_watch_has_seen_it(lamps, site):
    lamps.write(SOURCE, "import test_kit\ndef part1(text): return test_kit.N")
    with Session(lamps, "watch", "--no-examples") as watch:
        watch.expect(r"(?s)No module named.*Watching")
        lamps.write("test_kit.py", "N = 5001")
        watch.expect(r"(?s)5001.*Watching")
    never = constants(workflows__watch__polling__GLANCE_SECONDS=600)
    with Session(lamps, "watch", "--no-examples", env=never) as watch:
        watch.expect(r"(?s)5001.*Watching")
        time.sleep(0.05)  # files are dated by a coarse clock
        lamps.write("solutions/test_kit.py", "N = 5002")  # which hides the first
        watch.type("s")
        watch.expect(r"(?s)Not sent.*5002")
    assert site.posts == []


def test_with_no_puzzle_named_it_follows_aoc_new(lamps, site):
    with Session(lamps, "watch") as watch, Session(lamps, "watch", 2021, 1) as named:
        watch.expect("q quits")
        named.expect("q quits")
        assert lamps.aoc("new", 2).code == 0
        watch.expect("Now watching 2021 day 2")
        watch.expect("q quits")
        assert "No input" not in watch.text
        assert sum(each.path.endswith("/2/input") for each in site.requests) == 1
        lamps.write("solutions/aoc2021_day02.py", LAMPS)
        watch.expect(r"(?s)day02.*part 1 +60 .*s submits part 1")
        named.expect("this watch is on aoc2021_day01")


@pytest.mark.posix
def test_an_odd_file_name_does_not_end_it_and_kill_does_after_ctrl_z(lamps):
    shell = ("bash", "--norc", "-i")
    with Session(lamps, command=shell) as bash:
        bash.type(f"{COMMAND} watch\n")
        bash.expect("q quits")
        (lamps.root / "solutions" / os.fsdecode(b"\xff.py")).write_text("")
        lamps.write(SOURCE, LAMPS.replace("sum(lamps)", "31337"))
        bash.expect(r"(?s)31337.*q quits")
        bash.type("\x1a")
        bash.expect("Stopped")
        bash.type("kill %1; wait %1; sleep 1; wait %1; echo ended$((1 + 1))\n")
        bash.expect("ended2")
        wait_until(lambda: len(lamps.processes()) == 1)


def test_d_opens_the_failure_that_is_shown_last(folder):
    nonsense = '[[example]]\ninput = "x"\npart1 = 1\nguessed = true'
    folder.puzzle("def part1(text): return int(text) // 0", text="4242", examples=nonsense)
    with Session(folder, "watch") as watch:
        watch.expect("d debugs")
        watch.type("d\n")
        watch.expect(r"\(Pdb\)")
        watch.type("p text * 2\n")
        watch.expect("42424242")


def test_prints_do_not_bury_the_text_that_a_star_brings(lamps, site):
    lamps.write(SOURCE, LAMPS.replace("return sum", "return print('noise') or sum"))
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        watch.type("s\n")
        assert "noise" not in watch.expect("(?s)Part Two.*s submits part 2")


def test_d_waits_for_a_solution_that_is_still_being_compiled(folder):
    long_function = "def unused(n):\n" + "    n = n * 2 + 1\n" * 30_000
    folder.puzzle(f"{long_function}def part1(text):\n    while text:\n        n = 1")
    patient = constants(engine__breaking_in__OPENING_SECONDS=8)
    with Session(folder, "watch", env=patient) as watch:
        watch.expect(r"\(d breaks in\)")
        watch.type("d\n")
        assert "cannot enter" not in watch.expect(r"\(Pdb\)|cannot enter")
        watch.type("q\n")
        watch.expect("q quits")


def test_quitting_the_debugger_ends_the_run_and_blames_no_example(folder):
    source = "def part1(text):\n    n = 0\n    while True:\n        n += 1"
    folder.puzzle(source, examples='[[example]]\ninput = "1"\npart1 = 1\nguessed = true')
    with Session(folder, "watch") as watch:
        watch.expect(r"example 1, part 1 \(d breaks in\)")
        watch.type("d\n")
        watch.expect(r"\(Pdb\)")
        watch.type("q\n")
        assert "real input," not in watch.expect("(?s)Cancelled.*q quits")
