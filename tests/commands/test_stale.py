"""No answer is sent that the files on disk would not give."""

import os
import py_compile
import re
import time

import pytest

from harness import constants
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
# The watch looks only at the files that its run has read.
READ_FILES_ONLY = constants(workflows__watch__polling__GLANCE_SECONDS=600)
ALL_SLOW_READ_FILES_ONLY = constants(
    workflows__submit__proof__QUICK_SECONDS=0,
    runs__snapshot__LISTING_SECONDS=0,
    workflows__watch__polling__GLANCE_SECONDS=600,
)
ALL_SLOW = constants(workflows__submit__proof__QUICK_SECONDS=0, runs__snapshot__LISTING_SECONDS=0)
BY_A_CHILD = "import os\ndef part1(text): return int(os.popen('cat r*').read())"


@pytest.fixture
def night(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    return folder


def test_an_answer_that_depends_on_the_order_of_a_set_is_not_sent(night, site):
    night.write(SOURCE, "def part1(text): return print('hi') or ''.join(set('abcdefghijklmnop'))")
    with Session(night, "watch") as watch:
        first = re.search("[a-p]{16}", watch.expect("s submits"))[0]
        watch.type("s\n")
        told = watch.expect("(?s)Not sent.*order of a set")
        assert "fresh run gives" in " ".join(told.split())
        assert "hi" not in told.split()
        watch.expect("(?s)──.*q quits")
        watch.type("r\n")
        assert first not in watch.expect("(?s)──.*s submits")
    run = night.aoc("submit")
    assert run.code == 1 and "order of a set" in run.text and site.posts == []
    assert night.aoc("submit", "--force").code == 1 and len(site.posts) == 1


@pytest.mark.posix
def test_a_quick_part_is_run_again_whatever_it_reads(night, site):
    night.write("rate.dat", "5001")
    night.write(SOURCE, BY_A_CHILD)
    with Session(night, "watch") as watch:
        watch.expect("(?s)5001.*s submits")
        night.write("rate.dat", "60")
        watch.type("s\n")
        watch.expect(r"(?s)was 5001, but a fresh run gives 60\s+rate.dat changed.*s submits")
        watch.type("s\n")
        watch.expect("correct")
    assert site.posts == [("1", "60")]


@pytest.mark.posix
def test_after_a_slow_part_any_change_is_asked_about(night, site):
    night.write("rate.dat", "60")
    night.write(SOURCE, BY_A_CHILD)
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        night.write("notes.txt", "")
        for reply, then in [("n", "Not sent"), ("y", "correct")]:
            watch.type("s\n")
            watch.expect(r"(?s)notes.txt changed after the part began.*\[y/N\]")
            night.write("notes.txt", reply)  # as a log would grow; it is asked about only once
            watch.type(f"{reply}\n")
            watch.expect(f"(?s){then}.*q quits")
    assert site.posts == [("1", "60")]


def test_a_slow_part_is_not_held_up_by_its_own_work_or_by_an_editors_scratch_files(night, site):
    source = """
        import os
        def part1(text):
            seen = open("count.txt").read() if os.path.exists("count.txt") else ""
            open("count.txt", "w").write(seen + "x")
            return 60
    """
    night.write(SOURCE, source)
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("s submits")
        night.write("solutions/.aoc2021_day01.py.swp", "")
        watch.type("s\n")
        watch.expect("correct")


@pytest.mark.parametrize("name", ["solutions/_extra.py", "extra.dat"])
def test_a_file_saved_as_a_job_with_a_pool_begins_is_not_taken_for_its_work(night, site, name):
    night.write("solutions/_extra.py", "N = 5000")
    night.write("extra.dat", "N = 5000")
    source = f"""
        import multiprocessing.pool, os, time
        open("begun", "w")
        while not os.path.exists("go"): time.sleep(0.01)
        def part1(text):
            import _extra
            return {"_extra.N" if name.endswith(".py") else "open('extra.dat').read()[4:]"}
    """
    night.write(SOURCE, source)
    with Session(night, "watch", env=ALL_SLOW) as watch:
        watch.expect("real input, part 1")
        night.write(name, "N = 5001")
        night.write("go", "")
        watch.expect("(?s)5001.*s submits")
        night.write(name, "N = 5002")
        watch.expect("5002")


def test_code_that_is_loaded_without_open_counts_when_it_is_rebuilt(night, site):
    def build(number):
        source = night.write("../scratch/fast.py", f"N = {number}")
        py_compile.compile(str(source), str(night.root / "solutions/fast.pyc"))

    night.write(SOURCE, "def part1(text): return __import__('fa' + 'st').N")
    build(5001)
    with Session(night, "watch", env=READ_FILES_ONLY) as watch:
        watch.expect("(?s)5001.*s submits")
        build(5002)
        watch.expect("5002")


@pytest.mark.posix
def test_a_file_that_is_replaced_during_a_slow_part_needs_a_yes(night, site):
    night.write("rate.dat", "60")
    source = """
        import os
        def part1(text):
            rate = open("rate.dat").read()
            os.system("printf ' ' >> rate.dat")
            return text and rate.strip()
    """
    night.write(SOURCE, source)
    time.sleep(0.02)
    run = night.aoc("submit", env=ALL_SLOW)
    assert run.code == 1 and "rate.dat changed" in run.text and site.posts == []
    with open(night.root / "log.txt", "w") as log:
        process = night.start("submit", "--yes", env=ALL_SLOW, stdout=log)
        assert process.wait() == 0 and b"log.txt" not in process.stderr.read()


def test_a_helper_that_would_now_hide_another_is_asked_about(night, site):
    night.write("kit.py", "N = 5001")
    night.write(SOURCE, "import kit\ndef part1(text): return kit.N")
    with Session(night, "watch", env=ALL_SLOW_READ_FILES_ONLY) as watch:
        watch.expect("s submits")
        os.utime(night.write("solutions/kit.py", "N = 5002"), (1, 1))
        watch.type("s\n")
        watch.expect("solutions/kit.py changed")


@pytest.mark.posix
def test_a_quick_part_is_run_again_after_a_wait_and_may_build_its_own_files(night, site):
    night.write("../home/rate", "60")
    source = (
        "import os\npart1 = lambda _: os.popen('date +%N > made.out; cat ~/rate').read() == '60'"
    )
    night.write(SOURCE, source)
    with Session(night, "watch", env=constants(workflows__submit__proof__FRESH_SECONDS=0)) as watch:
        watch.expect("s submits")
        watch.type("s\n")
        watch.expect(r"\[y/N\]")  # as for any bool
        night.write("../home/rate", "61")
        watch.type("y\n")
        watch.expect("fresh run gives 0")
    assert site.posts == []


@pytest.mark.posix
@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("open(NAME).read(), open(NAME, 'w').write('1')", "memo"),
        ("os.system('cat r* >/dev/null')", "rate"),
        ("os.system(f'test -e {__file__[:-3]}.fix')", "solutions/aoc2021_day01.fix"),
    ],
    ids=["read and rewritten", "read by a child", "looked for by a child"],
)
def test_a_slow_parts_file_that_is_deleted_keeps_its_answer_back(night, site, body, name):
    path = night.write(name, "1")
    night.write(SOURCE, f"import os\nNAME = 'me' + 'mo'\ndef part1(text): return ({body}, 60)[-1]")
    with Session(night, "watch", env=ALL_SLOW_READ_FILES_ONLY) as watch:
        watch.expect("s submits")
        path.unlink()
        watch.type("s\n")
        watch.expect(f"{name} changed|FileNotFoundError")
    assert site.posts == []
