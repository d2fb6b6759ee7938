"""A time is what plain Python would take.

The solutions move a staged clock on by whole minutes, so the machine's pace decides nothing.
"""

import re
import subprocess
import sys

import pytest

from harness import ONE_BATCH
from terminal import Session

CLOCK = """
    import time

    skipped = 0
    true_clock, true_clock_ns = time.perf_counter, time.perf_counter_ns
    time.perf_counter = lambda: true_clock() + skipped
    time.perf_counter_ns = lambda: true_clock_ns() + int(skipped * 10**9)

    def work(minutes):
        global skipped
        skipped += 60 * minutes
"""
LAYOUT = '[[layout]]\nsolution = "day{day}.py"\nyear = 2021'
READ = 'text = open("inputs/aoc2021_day01.txt").read()'


@pytest.fixture(autouse=True)
def staged_clock(folder):
    installed = folder.home / "site-packages"
    folder.write(installed / "staged.py", CLOCK)
    folder.write(installed / "staged.pth", "import staged")
    folder.write(installed / "slow_library.py", "import staged\nstaged.work(50)")
    folder.env["TEST_SITE_PACKAGES"] = str(installed)


def minutes(run):
    """Return each row's parse and solve."""
    assert not any(run.column("error")), run
    return [((row["parse_seconds"] or 0) // 60, row["seconds"] // 60) for row in run.rows]


def adopted(folder, *lines):
    head = "from staged import work\ndef part1(text): return work(1) or len(text) + 70"
    folder.write("day1.py", "\n".join([head, *lines]))
    folder.write("inputs/aoc2021_day01.txt", "abc")
    folder.write("aoc.toml", LAYOUT)
    return minutes(folder.aoc("run", "--json"))


@pytest.mark.parametrize("parse", ["", "def parse(text): work(8)"])
def test_top_level_work_is_parsing_in_a_helper_too_but_an_import_is_not(folder, parse):
    folder.write("solutions/_table.py", "import slow_library, staged\nstaged.work(2)")
    head = "from staged import work\nimport _table\nwork(4)"
    folder.puzzle(f"{head}\n{parse}\ndef part1(data): return work(1) or 7")
    assert minutes(folder.aoc("run", "--json")) == [(14 if parse else 6, 1)]


def test_a_module_that_only_imports_and_defines_has_no_parse_time(folder):
    folder.puzzle("import slow_library\ndef part1(text): return 7\npart2 = part1")
    assert None in folder.aoc("run", "--json").column("parse_seconds")


def test_a_helper_finds_its_importer_as_many_frames_up_as_under_plain_python(folder):
    helper = """
        import sys
        DEPTH = 1
        while not sys._getframe(DEPTH).f_code.co_filename.endswith("demo.py"):
            DEPTH += 1
    """
    folder.write("solutions/_who.py", helper)
    folder.puzzle("import _who\nprint(_who.DEPTH)\ndef part1(text): return _who.DEPTH")
    plain = folder.aoc("solutions/demo.py", command=[sys.executable])
    assert folder.aoc("run", "--json").column("answer") == plain.out.split()


def test_a_table_that_is_doubled_and_moved_to_the_top_level_is_slower(folder):
    folder.puzzle("from staged import work\ndef part1(text): return work(1) or 7")
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    for words in (["init"], ["add", "-A"], [*identity, "commit", "-m", "a"]):
        subprocess.run(["git", *words], cwd=folder.root, check=True, capture_output=True)
    folder.puzzle("from staged import work\nwork(2)\ndef part1(text): return 7")
    run = folder.aoc("bench", "--against", "HEAD", "--budget", 0.01, "--json")
    assert run.rows[0]["against"]["verdict"] == "slower"
    assert run.rows[0]["against"]["ratio"] == pytest.approx(2, 0.05)
    folder.aoc("bench", "--save", "--budget", 0.01, env=ONE_BATCH)
    assert "parse_seconds = 120" in folder.read("timings.toml")


@pytest.mark.parametrize("call", ["print(part1(text))", 'if __name__ == "x": part1(text)'])
def test_an_adopted_files_work_before_it_opens_its_input_is_parsing(folder, call):
    assert adopted(folder, "import slow_library", "work(4)", READ, "work(2)", call) == [(6, 1)]


def test_work_between_an_adopted_files_parts_is_the_later_ones(folder):
    second = "def part2(text): return work(2) or 99"
    calls = ["print(part1(text))", "work(8)", "print(part2(text))"]
    assert adopted(folder, second, "work(4)", READ, *calls) == [(4, 1), (4, 10)]


def test_work_on_what_an_adopted_part_returned_is_that_parts(folder):
    lines = [READ, "found = part1(text)", "work(8)", "print('Part 1:', found * 2)"]
    assert adopted(folder, *lines) == [(0, 9)]


@pytest.mark.parametrize(
    "prints",
    [
        ["print('Part 1:', work(8) or a + 1)", "print('Part 2:', work(16) or b + 1)"],
        ["print('Part 2:', work(16) or b + 1)", "print('Part 1:', work(8) or a + 1)"],
        ["print(work(8) or a + 1)", "print(work(16) or b + 1)"],
        ["print('-')", "print('Part 1:', work(8) or a + 1)", "print('Part 2:', work(16) or b + 1)"],
    ],
)
def test_each_part_has_the_work_on_its_value_when_both_are_called_first(folder, prints):
    second = "def part2(text): return work(2) or 99"
    calls = "a, b = part1(text), part2(text)"
    assert adopted(folder, second, READ, calls, *prints) == [(0, 9), (0, 18)]


def test_an_adopted_parts_call_on_its_own_example_is_in_no_time(folder):
    lines = ['assert part1("a") == 71', READ, "print(part1(text))"]
    assert adopted(folder, *lines) == [(0, 1)]


def test_a_scripts_time_leaves_out_its_imports_even_when_they_are_not_warm(folder):
    script = f"import slow_library, staged\nstaged.work(3)\n{READ}\nprint('Part 1:', 7)"
    folder.write("day1.py", script)
    folder.write("inputs/aoc2021_day01.txt", "abc")
    folder.write("aoc.toml", f"warm = false\n{LAYOUT}")
    assert minutes(folder.aoc("run", "--part", 1, "--json")) == [(0, 3)]


@pytest.mark.posix
@pytest.mark.parametrize(("command", "keys"), [("watch", "d\n"), ("run --debug", "\x03")])
def test_a_part_that_was_paused_in_pdb_shows_no_time(folder, command, keys):
    folder.puzzle("""
        def part1(text):
            go = True
            print("begun")
            while go:
                sum(range(99))
            return 4242
    """)
    with Session(folder, *command.split()) as session:
        session.expect("begun")
        session.type(keys)
        session.expect(r"\(Pdb\) ")
        session.type("go = False\n")
        session.expect(r"\(Pdb\) ")
        session.type("c\n")
        session.expect(r" 4242 .*\n")
        assert not re.search(r" 4242 .*\d [µm]?s", session.text)


def test_a_screen_with_no_parse_column_counts_top_level_work_in_its_one_time(folder):
    folder.puzzle("def part1(text): return 7", name="a")
    waiting = "import time\ntime.sleep(0.3)  # so that the first row is out\n"
    folder.puzzle(f"{waiting}import staged\nstaged.work(2)\ndef part1(text): return 8", name="b")
    *_, row, total = folder.aoc("run", "--jobs", 1).out.splitlines()
    assert re.fullmatch(r" b .* 8 .* 12\d s", row)
    assert re.fullmatch(r" Total +12\d s", total)
    with Session(folder, "watch", "b", terminal=False) as session:
        session.expect(r" 8 .* 12\d s")


@pytest.mark.parametrize("collection", ["pass", "gc.collect(0)", "gc.collect(1)", "gc.collect()"])
def test_a_file_that_is_left_open_is_flushed_whatever_its_generation(folder, collection):
    head = f'import gc\nlog = open("log.txt", "w")\n{collection}'
    folder.puzzle(f'{head}\ndef part1(text): return log.write("whole")')
    assert folder.aoc("run").code == 0
    assert folder.read("log.txt") == "whole"
