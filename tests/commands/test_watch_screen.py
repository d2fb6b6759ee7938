"""What `aoc watch` leaves on its last lines, and which solution it follows."""

import os
import re
import sys
from textwrap import dedent

import pytest

from harness import COMMAND, LAMP_EXAMPLE, LAMPS, wait_until
from stand_in import article
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
TOO_SOON = "You gave an answer too recently. You have 4s left to wait."


def giving(answer):
    return f"def part1(text): return {answer}"


def last_lines(watch, count=7):
    return "\n".join(watch.lines[-count:])


def test_the_answer_stands_alone_with_no_header_and_no_time_for_a_stub(folder):
    folder.puzzle(giving(31337) + "\ndef part2(text): pass")
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        _, answer, stub, _ = watch.lines
    assert re.fullmatch(r" real input +part 1 +31337 +\? +\S+ .?s", answer)
    assert stub.split() == ["real", "input", "part", "2", "unsolved"]


@pytest.mark.parametrize("end", ["", "while True: print(lamps)"], ids=["ends", "never ends"])
def test_no_flood_of_prints_buries_a_failing_example(folder, end):
    flood = f"for n in range(1000): print(n)\n    if lamps == [5]: pass; {end and 'spin(lamps)'}\n"
    source = dedent(LAMPS).replace("return sum", f"{flood}    return sum")
    spin = "import time\ndef spin(lamps):\n    while True: print(lamps); time.sleep(0.01)\n"
    folder.puzzle(spin + source, text="5", examples=LAMP_EXAMPLE.replace("24", "25"))
    with Session(folder, "watch") as watch:
        watch.expect(r"(\[5\][^[]*){30}" if end else "q quits")
        state = r"part 1 +9 +✓.*\n.*part 2 +24 +✗ wrong +expected 25"
        wait_until(lambda: re.search(state, last_lines(watch)))
        assert end or re.search(r"real input +part 1 +5 (?s:.*)d debugs", last_lines(watch))


def test_the_state_follows_a_verdict(lamps, site):
    lamps.write(SOURCE, LAMPS.replace("sum(lamps)", "sum(lamps) + 40 * (lamps[0] > 5)"))
    with Session(lamps, "watch") as watch:
        watch.expect("s submits")
        watch.type("s\n")
        watch.expect("(?s)too high.*q quits")
        assert re.search("real input +part 1 +100 +✗ wrong +too high", last_lines(watch))
        assert "s submits" not in last_lines(watch, 2)


def test_e_switches_to_the_examples_alone_and_back(lamps, site):
    with Session(lamps, "watch", "--example") as watch:
        assert "real input  " not in watch.expect("(?s)three lamps.*e adds the real input")
        watch.type("s\n")
        watch.expect("Not sent: only the examples")
        assert site.requests == []
        watch.type("e\n")
        watch.expect(r"(?s)real input +part 1 +60 .*e runs examples only")
        watch.type("e\n")
        assert " 60 " not in watch.expect("e adds the real input")
    assert lamps.aoc("watch", "--example", "--no-examples").code == 2


def test_an_answer_with_a_parameter_is_never_sent(lamps, site):
    lamps.write(SOURCE, "def part1(text, *, more=0): return 50 + more")
    with Session(lamps, "watch", "--param", "more=10") as watch:
        assert "s submits" not in watch.expect(r"(?s)real input +part 1 +60 .*q quits")
        watch.type("s\n")
        watch.expect("Not sent: an answer with --param")
    assert site.posts == []


def test_it_waits_for_a_solution_and_follows_each_day_that_is_saved(folder, site):
    folder.aoc("init")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)no solution yet.*q quits")
        (folder.root / "solutions" / os.fsdecode(b"\xff.txt")).touch()
        for day in (1, 2):
            folder.aoc("new", 2021, day)
            watch.expect(f"(?s)Now watching 2021 day {day}.*q quits")
        folder.write("solutions/aoc2021_day01.toml", "")
        folder.write(SOURCE, giving(1111))
        watch.expect("(?s)Now watching 2021 day 1.*1111")


def test_a_new_file_is_followed_only_when_saved_again_and_left_when_it_goes(folder):
    def stays(number):
        folder.write("inputs/demo.txt", str(number))
        assert "Now watching" not in watch.expect(f"(?s)part 1 +{number}.*q quits")

    folder.puzzle(giving("text"))
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        for number in (1001, 1003):
            copy = folder.write("solutions/flycheck_demo.py", giving(9999))
            stays(number)
            copy.unlink()
            stays(number + 1)
        folder.puzzle(giving(2222), name="scratch")
        stays(1111)
        scratch = folder.write("solutions/scratch.py", giving(3333))
        watch.expect("(?s)Now watching scratch.*3333")
        scratch.unlink()
        watch.expect("(?s)is gone. Now watching demo.*1111")


def test_a_queued_answer_is_sent_before_it_moves_on(lamps, site):
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        site.faults["/answer"] = (200, article(TOO_SOON))
        watch.type("s\n")
        watch.expect("to send 60")
        assert lamps.aoc("new", 2021, 2).code == 0
        watch.expect("(?s)✓ correct: 60.*Now watching 2021 day 2")


def test_new_settings_and_a_deleted_examples_file_bring_a_run(folder):
    source = "import time\ndef part1(text): return time.sleep(0.5) or 1111"
    folder.puzzle(source, examples='[[example]]\ninput = "1"\npart1 = 5')
    folder.write("aoc.toml", "timeout = 0.1")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)after 0.1 s.*q quits")
        folder.write("aoc.toml", "timeout = 20")
        watch.expect("(?s)expected 5.*q quits")
        (folder.root / "solutions/demo.toml").unlink()
        watch.expect("real input +part 1 +1111")


def test_a_slow_build_is_not_called_a_slow_example(folder):
    folder.write("make.py", "import os, time\nwhile not os.path.exists('go'): time.sleep(0.01)")
    folder.write(
        "aoc.toml", '[puzzle.demo]\ncommand = "python {solution}"\nbuild = "python make.py"'
    )
    example = '[[example]]\ninput = "1"\npart1 = 7'
    folder.puzzle("def part1(text): pass\nprint('Part 1: 7')", examples=example)
    with Session(folder, "watch", "demo") as watch:
        assert "slow" not in watch.expect("It is building")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a shell with job control")
def test_keys_work_again_after_ctrl_z_bg_and_fg(folder):
    import termios

    folder.puzzle(giving(1111))
    with Session(folder, command=("bash", "--norc", "-i")) as bash:
        bash.type(f"{COMMAND} watch\n")
        bash.expect("q quits")
        bash.type("\x1a")
        bash.expect("Stopped")
        bash.type("bg; sleep 0.3; echo back$((1 + 1)); fg\n")
        bash.expect("back2")
        wait_until(lambda: not termios.tcgetattr(bash.screen)[3] & (termios.ECHO | termios.ICANON))
        bash.type("r")
        bash.expect("1111")
