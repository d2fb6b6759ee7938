"""What works under plain Python works in a job: children, client libraries, and a tidy end."""

import gzip
import os
import sys
import tempfile
import zipfile

import pytest

from harness import constants
from stand_in import TOKEN

METHODS = ["spawn"] if sys.platform == "win32" else ["fork", "spawn", "forkserver"]
POOL = """
    import multiprocessing
    from aocd import data, submit
    from ._scale import FACTOR

    def scaled(n):
        submit(n)
        print("█" * n + "|")
        return n * FACTOR * int(data)

    def part1(text, *, method):
        with multiprocessing.get_context(method).Pool(2) as pool:
            return sum(pool.map(scaled, range(4)))
"""


@pytest.fixture
def folder(folder):
    """TEST_PYTHON names another Python for the solutions, such as the newest."""
    if python := os.environ.get("TEST_PYTHON"):
        folder.write("aoc.toml", f"python = '{python}'")
    return folder


def examples(*rows):
    return "".join(f"[[example]]\ninput = '{text}'\n{rest}\n" for text, rest in rows)


@pytest.mark.windows
def test_a_pools_children_have_the_module_the_input_and_the_guard(folder, site):
    folder.env["TMPDIR"] = tempfile.gettempdir()  # a fork server's socket needs a short path
    folder.write("../home/.config/aocd/token", TOKEN)
    folder.write("solutions/01.Sonar/_scale.py", "FACTOR = 10")
    folder.write("solutions/01.Sonar/v1.2.py", POOL)
    rows = [(n, f"part1 = {60 * n}\nparams.method = '{m}'") for n, m in enumerate(METHODS, 1)]
    folder.write("solutions/01.Sonar/v1.2.toml", examples(*rows))
    run = folder.aoc("run", "--example", "--json", env={"PYTHONIOENCODING": "cp1252"})
    assert run.column("status") == ["correct"] * len(METHODS), run
    assert run.err.count("###|") == len(METHODS), run  # the console's stand-in for the block
    assert site.requests == []
    folder.assert_no_process_left()


@pytest.mark.parametrize("method", METHODS)
def test_a_scripts_children_have_them_too(folder, site, method):
    folder.env["TMPDIR"] = tempfile.gettempdir()  # a fork server's socket needs a short path
    script = f"""
        import multiprocessing
        from aocd import data, submit

        def scaled(n):
            submit(n)
            return n * int(data)

        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                print("Part 1:", sum(pool.map(scaled, range(4))))
    """
    folder.write("2021/01.Sonar/main.py", script)
    layout = "[[layout]]\nsolution = '{year}/{day:02}.*/main.py'\nallow_submit = true\n"
    with open(folder.root / "aoc.toml", "a") as settings:
        settings.write("\n" + layout)
    folder.write("inputs/aoc2021_day01.txt", "7")
    run = folder.aoc("run", "2021", "1", "--part", "1", "--json", "--timeout", "60")
    assert run.column("answer") == ["42"], run
    assert "sent nothing" in run.err and site.requests == []


def test_a_scripts_spawned_children_open_the_input_of_the_run_and_not_the_real_one(folder):
    script = """
        import multiprocessing
        FACTOR = int(open("input.txt").read())

        def scaled(n):
            return n * FACTOR + int(open("input.txt").read())

        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(2) as pool:
                print("Part 1:", sum(pool.map(scaled, range(4))))
    """
    folder.write("one.py", script)
    folder.write("input.txt", "7")
    with open(folder.root / "aoc.toml", "a") as settings:
        settings.write("\n[puzzle.aoc2021_day01]\nsolution = 'one.py'\ninput = 'input.txt'\n")
    run = folder.aoc("run", "2021", "1", "--part", "1", "--json", "--input", "-", stdin="2")
    assert run.column("answer") == ["20"], run


def test_joblib_and_a_bare_child_work_and_keep_the_environments_own_hook(folder):
    folder.puzzle(
        """
        import joblib, subprocess, sys
        CHILD = "import aocd, sitecustomize; print(aocd.data, sitecustomize.loopback_only.__name__)"
        def square(n): return n * n
        def part1(text):
            return sum(joblib.Parallel(2)(map(joblib.delayed(square), range(4))))
        def part2(text):
            return subprocess.check_output([sys.executable, "-c", CHILD], text=True).strip()
        """,
        text="mine",
    )
    folder.write("solutions/demo/__init__.py", "")  # a namesake, which Python would prefer
    run = folder.aoc("run", "--json")
    assert run.column("answer") == ["14", "mine loopback_only"], run
    folder.assert_no_process_left()


@pytest.mark.windows
def test_a_bare_child_may_print_what_the_code_page_lacks(folder):
    folder.puzzle("""
        import subprocess, sys
        def part1(text): return subprocess.call([sys.executable, "-c", "print(chr(0x2588))"])
    """)
    run = folder.aoc("run", "--json", env={"PYTHONIOENCODING": "cp1252"})
    assert run.column("answer") == ["0"], run


def test_an_annotation_is_never_evaluated(folder):
    source = """
        from __future__ import annotations
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from collections.abc import Sequence
        def part1(text: Sequence[str], *, steps: int = 64): return steps
        def part3(text: Sequence[str]): return 3
    """
    folder.puzzle(source, examples=examples((1, "part1 = 6\nparams.steps = 6")))
    assert folder.aoc("check").code == 0
    if sys.version_info >= (3, 14):  # which postpones them unasked
        folder.puzzle(source.replace("from __future__ import annotations", ""))
        assert folder.aoc("check").code == 0


def test_aocds_extra_holds_an_examples_parameters(folder):
    source = """
        import aocd
        def part1(text): return aocd.extra.get("n_steps", 64)
        def part2(text): return 2
    """
    rows = [
        (1, "part1 = 6\npart2 = 2\nparams.n_steps = 6"),
        (1, "part1 = 64"),
        (1, "part1 = 6\nparams.n_step = 6"),
    ]
    folder.puzzle(source, examples=examples(*rows))
    run = folder.aoc("check", "--json")
    assert run.column("status") == ["correct", "correct", "correct", "error"], run
    assert "No function takes the parameter 'n_step'" in run.rows[-1]["error"]


def test_aocds_other_idioms_work_or_say_why_not(folder, site):
    source = """
        from aocd.models import Puzzle, User
        puzzle = Puzzle(2021, 1, user=User.from_id("github.me.1"))
        def part1(text): return f"{puzzle.title}: {puzzle.input_data_path.read_text()!r}"
        def part2(text): return puzzle.examples[0].input_data.split()
    """
    folder.puzzle(source, name="aoc2021_day01", text="mine")
    run = folder.aoc("run", "--json")
    assert run.rows[0]["answer"] == r"Day 1: 'mine\n'", run
    assert "`aoc read 2021 1` saves it" in run.err
    assert folder.aoc("read", "2021", "1").code == 0
    requests = len(site.requests)
    run = folder.aoc("run", "--json")
    assert run.column("answer") == [r"Lamp List: 'mine\n'", '["2", "3", "4"]'], run
    assert len(site.requests) == requests


def test_everybody_codes_data_reads_the_jobs_input_and_sends_nothing(folder, site):
    folder.write("../home/.config/ecd/token", TOKEN)
    source = """
        import ecd, os
        from ecd import data, get_inputs, submit
        ecd._impl.url_post = os.environ["AOC_URL"] + "/answer"
        def part1(text):
            submit(quest=5, event=2024, part=1, answer=1)
            return data["1"] + get_inputs(quest=5, event=2024)["1"]
        def part2(text): return ecd._impl.get_token()
    """
    folder.puzzle(source, text="mine")
    run = folder.aoc("run", "--json")
    assert run.column("answer") == ["minemine", None] and "sent nothing" in run.err, run
    assert TOKEN not in run.text and site.requests == []


@pytest.mark.windows
def test_a_job_flushes_its_files_and_runs_its_exit_handlers(folder):
    folder.puzzle("""
        import atexit, ctypes, gzip, sys, tempfile, zipfile
        scratch = tempfile.NamedTemporaryFile(suffix=".scratch", dir=".")
        picture, packed = open("picture.txt", "w"), gzip.open("log.gz", "wt")
        archive = zipfile.ZipFile("frames.zip", "w")
        atexit.register(picture.write, " and a frame")
        atexit.register(print, "from the handler")
        def part1(text):
            picture.write("a tree")
            packed.write("a log")
            archive.writestr("first", "a frame")
            ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).puts(b"from C")
            return 1
    """)
    run = folder.aoc("run", "--part", "1", "--json")
    assert run.column("answer") == ["1"] and "from C" in run.err and "the handler" in run.err, run
    assert folder.read("picture.txt") == "a tree and a frame"
    assert gzip.decompress((folder.root / "log.gz").read_bytes()) == b"a log"
    assert zipfile.ZipFile(folder.root / "frames.zip").read("first") == b"a frame"
    assert not list(folder.root.glob("*.scratch"))


def test_the_end_of_a_job_waits_only_so_long_and_cannot_lose_the_answer(folder):
    folder.env |= constants(
        engine__running__EXIT_SECONDS=1.5, engine__request__PATIENCE_SECONDS=0.1
    )
    folder.puzzle("""
        import atexit, multiprocessing, os, time
        def part1(text):
            atexit.register(print, "the last handler")  # runs after multiprocessing's
            global queue
            queue = multiprocessing.Queue()
            queue.put(bytes(1_000_000))
            multiprocessing.Process(target=time.sleep, args=[600]).start()
            return 1
        def part2(text):
            atexit.register(time.sleep, 600)
            atexit.register(lambda: 1 / 0)
            return 2
    """)
    run = folder.aoc("run", "--json")
    assert run.column("answer") == ["1", "2"] and run.code == 0, run
    assert "the last handler" in run.err and "ZeroDivisionError" in run.err
    folder.assert_no_process_left()
