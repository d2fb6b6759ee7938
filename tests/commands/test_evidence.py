"""No guess goes against evidence in hand, with or without a terminal."""

import os
import shutil
import time

import pytest

from harness import LAMPS, constants, wait_until
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
EXAMPLES = "solutions/aoc2021_day01.toml"
SUM = "def part1(text): return sum(map(int, text.split()))"
ALL_SLOW = constants(workflows__submit__proof__QUICK_SECONDS=0, runs__snapshot__LISTING_SECONDS=0)
QUESTION = r"\[y/N\]"
both_speeds = pytest.mark.parametrize("speed", [{}, ALL_SLOW], ids=["quick", "slow"])


@pytest.fixture
def night(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    return folder


@pytest.fixture
def misread(night):
    night.write(SOURCE, SUM)
    night.write(EXAMPLES, '[[example]]\ninput = "50 -8"\npart1 = 7\nguessed = true')
    return night


@pytest.mark.parametrize("options", [[], ["--yes"], ["--dry-run"]], ids=str)
def test_a_failing_unconfirmed_example_stops_a_submission(misread, site, options):
    run = misread.aoc("submit", *options)
    assert run.code == 1
    assert "gave 42, but the page says 7" in run.text
    assert "--no-examples" in run.text
    assert site.posts == []


@pytest.mark.parametrize("option", ["--force", "--no-examples"])
def test_an_option_goes_past_a_failing_unconfirmed_example(misread, site, option):
    assert misread.aoc("submit", option).code == 0
    assert site.posts == [("1", "60")]


def test_on_a_terminal_it_asks_about_that_example_even_with_yes(misread, site):
    with Session(misread, "submit", "--yes") as submit:
        submit.expect(QUESTION)
        assert site.posts == []
        submit.type("y\n")
        assert submit.exit_code() == 0


def test_an_unconfirmed_examples_answer_is_refused(misread, site):
    run = misread.aoc("submit", "--answer", 7)
    assert "7 is the answer to an example" in run.text
    assert site.posts == []


@pytest.mark.parametrize("zero", ["0", "'0'", "0.0"])
def test_a_zero_is_asked_about(night, site, zero):
    night.write(SOURCE, f"def part1(text): return {zero}")
    assert "The answer is 0" in night.aoc("submit").text
    assert site.posts == []
    night.aoc("submit", "--yes")
    assert site.posts == [("1", "0")]


def test_a_typed_zero_is_sent(night, site):
    night.write(SOURCE, SUM)
    night.aoc("submit", "--answer", 0)
    assert site.posts == [("1", "0")]


def test_a_slow_part_with_two_answers_is_refused_until_it_is_edited(night, site):
    night.write(SOURCE, "import os\ndef part1(text): return os.getpid()")
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        watch.type("r\n")
        watch.expect("(?s)──.*s submits")
        watch.type("s\n")
        watch.expect("(?s)Not sent: with no file changed, part 1 gave both.*q quits")
        night.write(SOURCE, SUM)
        watch.expect("(?s)──.* 60 .*s submits")
        watch.type("s\n")
        watch.expect("correct")
    assert site.posts == [("1", "60")]


@pytest.mark.posix
def test_another_answer_is_no_evidence_after_a_file_has_changed(night, site):
    night.write("rate", "5001")
    night.write(SOURCE, "import os\ndef part1(text): return int(os.popen('cat r*').read())")
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        night.write("rate", "60")
        watch.type("r\n")
        watch.expect("(?s)──.* 60 .*s submits")
        watch.type("s\n")
        watch.expect(f"(?s)ran another program.*{QUESTION}")
        watch.type("y\n")
        watch.expect("correct")


@pytest.mark.posix
def test_an_answer_is_asked_about_after_the_debugger_was_open(night, site):
    source = """
        def part1(text):
            total = 0
            print("spinning")
            while total == 0:
                pass
            return total
    """
    night.write(SOURCE, source)
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("spinning")
        watch.type("d\n")
        watch.expect(r"\(Pdb\)")
        watch.type("total = 555\n")
        watch.expect(r"\(Pdb\)")
        watch.type("c\n")
        watch.expect("(?s)555.*s submits")
        watch.type("s\n")
        watch.expect(f"(?s)The debugger was open.*{QUESTION}")
        assert site.posts == []
        watch.type("y\n")
        watch.expect("too high")


@pytest.mark.parametrize(
    "value",
    [
        "open(b'ra' + b'te').read()",
        "(file := open('ra' + 'te', 'a+'), file.seek(0), file.read())[-1]",
        "runpy.run_path('ra' + 'te') and 60",
        "60 + os.path.exists('.ra' + 'te')",
    ],
    ids=["by a bytes path", "with a+", "through runpy", "only looked for"],
)
def test_a_file_that_changes_during_a_slow_part_is_asked_about(night, site, value):
    night.write("rate", "60")
    source = f"""
        import os, runpy, time
        def part1(text):
            value = {value}
            open(os.path.expanduser("~/begun"), "w").close()
            while not os.path.exists(os.path.expanduser("~/go")):
                time.sleep(0.01)
            return value
    """
    night.write(SOURCE, source)
    process = night.start("submit", env=ALL_SLOW)
    wait_until((night.home / "begun").exists)
    night.write(".rate" if "exists" in value else "rate", "61")
    night.write("../home/go", "")
    # A file that is opened for update may be a cache, and that is asked about first.
    reason = "It read rate" if "a+" in value else "rate changed after the part began"
    assert reason in night.finish(process).text
    assert site.posts == []


BUILD = """
    import os, time
    number = open("util.h").read()
    if os.path.exists(os.path.expanduser("~/save")):  # as an editor would, in mid-build
        os.remove(os.path.expanduser("~/save"))
        open("util.h", "w").write("61")
    open("made.py", "w").write(f"print('Part 1:', {number} + int(input()) - 10)")
    open("build.log", "a").write("built ")
    open("made.o", "w").write(f"\\0{time.time()}")
"""


@pytest.fixture
def compiled(night):
    layout = """
        [[layout]]
        solution = "c/{year}-{day:02}.c"
        build = "python compiler.py"
        command = "python made.py"
    """
    night.write("aoc.toml", layout)
    night.write("compiler.py", BUILD)
    night.write("c/2021-01.c", "int main;")
    night.write("util.h", "60")
    return night


@both_speeds
def test_what_a_build_makes_is_its_own_work(compiled, site, speed):
    assert compiled.aoc("submit", 2021, 1, "--yes", env=speed).code == 0


@both_speeds
def test_the_notes_of_a_build_that_skips_what_is_up_to_date_are_its_own_work(compiled, site, speed):
    make = """
        import os
        if not os.path.exists("made.o"):
            open("made.d", "w").write("made.o: util.h")
            open("made.o", "w").write("\\0")
            open("made.py", "w").write("print('Part 1:', 6 * int(input()))")
    """
    compiled.write("compiler.py", make)
    assert compiled.aoc("submit", 2021, 1, "--yes", env=speed).code == 0


@both_speeds
def test_a_save_during_the_build_stops_the_old_answer(compiled, site, speed):
    compiled.write("../home/save", "")
    run = compiled.aoc("submit", 2021, 1, "--yes", env=speed)
    assert "util.h" in run.text
    assert site.posts == []


@both_speeds
def test_a_save_during_the_last_wait_stops_a_built_programs_old_answer(compiled, site, speed):
    # The site's "too soon" starts a countdown, and the header is saved as it does.
    too_soon = "<article>You gave an answer too recently. You have 1s left to wait.</article>"
    site.faults["/answer"] = lambda: (compiled.write("util.h", "61"), (200, too_soon))[1]
    run = compiled.aoc("submit", 2021, 1, "--yes", "--wait", env=speed)
    assert run.code == 1
    assert "util.h" in run.text
    assert len(site.posts) == 1  # the one that was not judged


@pytest.fixture
def last_day(folder, site):
    site.last_day_has_part_two = True
    folder.write("solutions/aoc2025_day12.py", LAMPS)
    return folder


def test_a_last_day_whose_page_has_a_second_puzzle_gets_its_answer(last_day, site):
    with Session(last_day, "watch") as watch:
        watch.expect("s submits part 1")
        watch.type("s\n")
        watch.expect("(?s)Part Two.*6000.*s submits part 2")
        watch.type("s\n")
        watch.expect("Both stars")
    assert site.posts == [("1", "60"), ("2", "6000")]


def test_that_second_puzzle_is_seen_after_a_star_in_the_browser_and_in_a_clone(last_day, site):
    site.solve(2025, 12, 1)
    assert last_day.aoc("submit").code == 0
    assert site.posts == [("2", "6000")]
    shutil.rmtree(last_day.root / ".aoc")
    assert last_day.aoc("check", "--real", "--json").column("status") == ["correct", "correct"]


def test_an_adopted_last_day_gives_that_second_puzzles_answer(folder, site):
    site.last_day_has_part_two = True
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/{day}.py"')
    folder.write("2025/12.py", "open(0).read()\nprint('Part 1: 60')\nprint('Part 2: 6000')")
    for _ in range(2):
        folder.aoc("submit", "--yes", "--no-examples")
    assert site.posts == [("1", "60"), ("2", "6000")]


@pytest.mark.parametrize("dated_first", [True, False])
def test_a_file_that_is_dated_in_the_future_is_not_the_one_edited_last(night, site, dated_first):
    tomorrow = time.time() + 86400
    old = night.write("solutions/aoc2021_day02.py", "def part1(text): return 5001")
    if dated_first:
        os.utime(old, (tomorrow, tomorrow))
    night.write(SOURCE, SUM)
    if not dated_first:
        os.utime(old, (tomorrow, tomorrow))
    night.aoc("run", 2021, 1)
    night.aoc("submit")
    assert site.posts == [("1", "60")]
