"""`aoc watch`."""

import os

from harness import LAMP_EXAMPLE, LAMPS, wait_until
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"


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
        os.replace(draft, folder.root / "solutions/demo.py")
        watch.expect("4022")
        folder.write("solutions/demo.toml", '[[example]]\ninput = "1"\npart1 = 5')
        assert "4022" not in watch.expect(r"(?s)expected +5.*Watching")
        watch.process.terminate()
        assert watch.exit_code() == 130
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
        watch.expect("part 1")
        lamps.write("go", "")
        watch.expect("s came before the answer")
    assert site.posts == []


def test_the_key_never_moves_to_a_part_that_it_was_not_pressed_for(lamps, site):
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        site.solve(2021, 1, 1)
        watch.type("s")
        watch.expect(r"(?s)part 1 is solved.*s submits part 2")
    assert site.posts == []


def test_another_solution_counts_only_if_it_is_imported(folder):
    folder.puzzle("VALUE = 1001\ndef part1(text): pass", name="base")
    folder.write("solutions/_through.py", "from base import VALUE")
    folder.puzzle("from _through import VALUE\ndef part1(text): return VALUE")
    with Session(folder, "watch", "demo") as watch:
        watch.expect("1001")
        (folder.root / "solutions/loop.py").symlink_to("loop.py")
        folder.write("solutions/base.py", "VALUE = 2002\ndef part1(text): pass")
        watch.expect("2002")
        folder.write("solutions/aoc2021_day02.py", "")
        watch.expect("this watch is on demo")
