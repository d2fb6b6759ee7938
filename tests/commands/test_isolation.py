"""No solution can hang or crash the runner, with fork and without."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from aocrun.engine.system import machine_memory
from harness import COMMAND, WINDOWS, constants, needs_posix, wait_until
from stand_in import TOKEN
from terminal import Session

FINE = "def part1(text): return 7"


@pytest.fixture(params=["fork", "no fork"])
def folder(folder, request):
    if request.param == "no fork":
        folder.env["TEST_NO_FORK"] = "1"
    else:
        needs_posix()
    return folder


def beside_a_fine_puzzle(folder, sources, *options):
    """Each source's first row, once it is clear that the other puzzle ran and nothing is left."""
    for number, source in enumerate(sources):
        folder.puzzle(source, name=f"p{number}")
    folder.puzzle(FINE, name="z")
    run = folder.aoc("run", "--json", *options)
    folder.assert_no_process_left()
    assert run.rows[-1]["answer"] == "7", run
    assert run.code == int(any(run.column("error")))
    return [next(row for row in run.rows if row["puzzle"] == f"p{n}") for n in range(len(sources))]


def test_a_stuck_solution_times_out_with_its_line(folder):
    stuck = {
        "def part1(text):\n    while True: pass": 2,
        "def part1(text): pass\ndef parse(text):\n    while True: pass": 3,
        "while True: pass\ndef part1(text): pass": 1,
        "def part1(text):\n    return sum(range(10**15))": 2,
        "import signal\ndef part1(text):\n"
        "    signal.signal(signal.SIGTERM, signal.SIG_IGN)\n    while True: pass": 4,
    }
    rows = beside_a_fine_puzzle(folder, stuck, "--timeout", 1.5, "--jobs", 3)
    for row, (source, line) in zip(rows, stuck.items(), strict=True):
        assert row["status"] == "timeout"
        assert f"line {line}" in row["error"]
        assert source.splitlines()[line - 1].strip() in row["error"]
    assert rows[2]["part"] is None


def test_an_exit_a_signal_or_a_prompt_is_an_error_that_names_it(folder):
    endings = {
        "sys.exit(0)": "sys.exit(0)",
        "os._exit(0)": "exited with code 0",
        "os._exit(3)": "exited with code 3",
        "input()": "--debug",
        "breakpoint()": "--debug",
        "__import__('pdb').set_trace(); text += '1'": "--debug",
        "raise KeyboardInterrupt": "KeyboardInterrupt",
    }
    if not WINDOWS:
        endings |= {
            "ctypes.string_at(0)": "SIGSEGV",
            "os.kill(os.getpid(), 9)": "SIGKILL",
            "os.killpg(0, 15)": "SIGTERM",
        }
    sources = [f"import ctypes, os, sys\ndef part1(text):\n    {code}" for code in endings]
    for row, words in zip(beside_a_fine_puzzle(folder, sources), endings.values(), strict=True):
        assert row["status"] == "error" and words in row["error"], row


@pytest.mark.windows
def test_a_traceback_has_only_the_users_frames(folder):
    raised, syntax = beside_a_fine_puzzle(
        folder, ["import json\ndef part1(text):\n    json.loads('{')", "def part1(text)\n    pass"]
    )
    assert 'File "solutions/p0.py", line 3' in raised["error"]
    assert "JSONDecodeError" in raised["error"] and raised["error"].count("File ") == 1
    assert syntax["part"] is None and "SyntaxError" in syntax["error"]
    assert 'File "solutions/p1.py", line 1' in syntax["error"].replace("\\", "/")
    assert syntax["error"].count("File ") == 1


def test_endless_allocation_ends_at_the_memory_cap(folder):
    grow = "def part1(text):\n    kept = []\n    while True: kept.append({})"
    sources = [grow.format("b'x' * 2**20"), grow.format("[len(kept)]")]
    sources.append("kept = []\ndef part1(text):\n    while True: kept.append((len(kept), text))")
    for row in beside_a_fine_puzzle(folder, sources, "--memory", "100M"):
        assert row["status"] == "error" and "memory cap of 100 MB" in row["error"], row


def test_the_default_cap_is_below_the_machines_memory(folder):
    if "TEST_NO_FORK" in folder.env or sys.platform != "linux":
        pytest.skip("only a system with limits shows the cap to the solution")
    source = "import resource\ndef part1(text): return resource.getrlimit(resource.RLIMIT_DATA)[0]"
    [row] = beside_a_fine_puzzle(folder, [source])
    assert 0 < int(row["answer"]) < psutil.virtual_memory().total


def test_a_short_stay_above_the_cap_is_an_error_too(folder):
    sources = [f"def part1(text): return len(b'x' * {size} * 2**20)" for size in (50, 105)]
    under, over = beside_a_fine_puzzle(folder, sources, "--memory", "100M")
    assert under["error"] is None and "memory cap" in over["error"]


def test_a_flood_of_prints_keeps_memory_flat_and_json_valid(folder):
    folder.puzzle("""
        import os, psutil
        def part1(text):
            runner = next(p for p in psutil.Process().parents() if "--json" in p.cmdline())
            before = runner.memory_info().rss
            for _ in range(50):
                print("x" * 2**20)
                os.write(1, b"\\x1e{}\\xff" * 2**18)
            return runner.memory_info().rss - before
    """)
    process = folder.start("run", "--json", stderr=subprocess.DEVNULL)
    [row] = json.loads(process.communicate()[0])["results"]
    assert int(row["answer"]) < 20 * 2**20


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_without_block_characters_is_no_crash(folder, encoding):
    folder.puzzle("def part1(text): return print('█ 雪') or 5")
    run = folder.aoc("run", env={"PYTHONIOENCODING": encoding, "LANG": "C"})
    assert run.code == 0 and r"# \u96ea" in run.out, run


def test_what_works_under_plain_python_works_here(folder):
    method = "spawn" if "TEST_NO_FORK" in folder.env else "fork"
    pool = f"""
        import multiprocessing
        def square(n): return n * n
        def part1(text):
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                return sum(pool.map(square, range(4)))
    """
    deep = """
        import sys
        sys.setrecursionlimit(200_000)
        def depth(n): return n and 1 + depth(n - 1)
        def part1(text): return depth(100_000)
    """
    data_class = """
        from __future__ import annotations
        from dataclasses import dataclass
        @dataclass
        class Point:
            x: int
        def part1(text): return Point(3).x
    """
    collector = "import gc\ndef part1(text): return str(gc.isenabled())"
    guarded = "def part1(text): return 1\nif __name__ == '__main__': raise SystemExit"
    rows = beside_a_fine_puzzle(folder, [pool, deep, data_class, collector, guarded])
    assert [row["answer"] for row in rows] == ["14", "100000", "3", "True", "1"], rows


def test_children_and_threads_that_outlive_a_part_are_ended(folder):
    child = """
        import subprocess, sys
        SLEEP = [sys.executable, "-c", "import time; time.sleep(600)"]
        def part1(text):
            subprocess.Popen(SLEEP)
            subprocess.Popen(SLEEP, start_new_session=sys.platform == "linux")
            return 1
    """
    thread = """
        import threading, time
        def part1(text): return threading.Thread(target=time.sleep, args=[600]).start() or 2
    """
    folder.env |= constants(engine__request__PATIENCE_SECONDS=0.1)
    assert [row["answer"] for row in beside_a_fine_puzzle(folder, [child, thread])] == ["1", "2"]


@pytest.mark.posix
@pytest.mark.parametrize(
    "leave",
    [
        "subprocess.Popen(BEAT, shell=True)",
        "os.system(BEAT + ' &')",
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.system(BEAT + ' &')",
    ],
)
def test_what_a_part_leaves_running_is_ended_before_the_next_begins(folder, leave):
    folder.puzzle(f"""
        import os, signal, subprocess, time
        BEAT = "for _ in $(seq 500); do echo >> beats; sleep 0.01; done"
        def part1(text):
            {leave}
            while not os.path.exists("beats"): time.sleep(0.001)
            return 1
        def part2(text):
            before = os.path.getsize("beats")
            time.sleep(0.1)
            return os.path.getsize("beats") - before
    """)
    assert folder.aoc("run", "--json", "--jobs", "1").column("answer") == ["1", "0"]


MANY_EXAMPLES = "".join(f'[[example]]\ninput = "{n}"\npart1 = {n}\n' for n in range(12))


@pytest.mark.posix
def test_a_lock_that_a_part_holds_is_free_for_the_next(folder):
    source = """
        import atexit, fcntl, time
        LOCK = open("cache.lock", "w")
        fcntl.flock(LOCK, fcntl.LOCK_EX | fcntl.LOCK_NB)
        atexit.register(time.sleep, 0.02)  # it is held well past the answer
        def part1(text): return int(text)
    """
    folder.puzzle(source, examples=MANY_EXAMPLES)
    assert folder.aoc("check", "--json").column("status") == ["correct"] * 12


@pytest.mark.posix
def test_it_runs_under_a_parent_that_ignores_its_children(folder):
    folder.puzzle("def part1(text): return int(text)", examples=MANY_EXAMPLES)
    ignoring = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); "
    command = (sys.executable, "-c", ignoring + "os.execv(sys.argv[1], sys.argv[1:])", COMMAND)
    assert folder.aoc("check", "--json", command=command).column("status") == ["correct"] * 12


def test_part_2_sees_nothing_that_part_1_did(folder):
    folder.puzzle("""
        import functools, os
        seen = []
        square = functools.cache(lambda n: n * n)
        def parse(text): return [1, 2, 3]
        def state(data):
            return [len(data), len(seen), square.cache_info().currsize, os.getenv("X", "")]
        def part1(data):
            seen.append(square(data.pop()))
            os.environ["X"] = "set"
            return state(data)
        def part2(data): return state(data)
    """)
    assert folder.aoc("run", "--json").column("answer") == ['[2, 1, 1, "set"]', '[3, 0, 0, ""]']


@pytest.mark.parametrize("options", [[], ["--debug"]])
def test_a_solution_gets_no_token_and_cannot_submit(folder, site, options):
    folder.write("../home/.config/aocd/token", TOKEN)
    folder.puzzle(
        """
        import os, aocd
        def part1(text):
            aocd.submit(1, part="a", day=1, year=2021)
            aocd.models.Puzzle(2021, 1).answer_a = 2
            return repr([aocd.data, os.listdir(os.environ["AOCD_DIR"]), dict(os.environ)])
        """,
        name="aoc2021_day01",
        text="mine",
    )
    run = folder.aoc("run", "--json", *options)
    assert run.code == 0 and run.rows[0]["answer"].startswith("['mine', "), run
    assert TOKEN not in run.out and "sent nothing" in run.err and site.requests == []
    assert not any(folder.scratch.iterdir())


def test_a_solution_runs_in_the_workspaces_own_environment(folder):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", folder.root / ".venv"], check=True
    )
    [packages] = folder.root.glob(
        ".venv/Lib/site-packages" if WINDOWS else ".venv/lib/*/site-packages"
    )
    (packages / "only_here.py").write_text("VALUE = 5")
    folder.puzzle("""
        import importlib.util, only_here
        from aocrun.topcoder import read_arguments
        def part1(text):
            return [only_here.VALUE, *read_arguments("{1}"), str(importlib.util.find_spec("rich"))]
    """)
    assert folder.aoc("run", "--json").column("answer") == ['[5, [1], "None"]']
    elsewhere = folder.aoc("run", env={"VIRTUAL_ENV": sys.prefix})
    assert "No module named 'only_here'" in elsewhere.out
    folder.write("aoc.toml", 'python = ".venv"')
    assert folder.aoc("run", env={"VIRTUAL_ENV": sys.prefix}).code == 0


SPIN = """
    def part1(text):
        open("spinning", "w").close()
        while True: pass
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.posix
def test_an_interruption_keeps_finished_rows_and_shows_the_running_line(folder, number):
    folder.puzzle("def part1(text): return 31337", name="a")
    folder.puzzle(SPIN, name="b")
    process = folder.start("run", "--jobs", 1)
    wait_until((folder.root / "spinning").exists)
    process.send_signal(number)
    run = folder.finish(process)
    assert run.code == 130 and "31337" in run.out, run
    assert 'Interrupted in b part 1 File "solutions/b.py", line' in run.text
    folder.assert_no_process_left()


def test_workers_end_when_the_runner_is_killed(folder):
    folder.puzzle(SPIN)
    process = folder.start("run")
    wait_until((folder.root / "spinning").exists)
    process.kill()
    folder.finish(process)
    folder.assert_no_process_left()


def test_debug_gives_the_terminal_to_input_breakpoint_and_the_post_mortem(folder):
    folder.puzzle("""
        def part1(text):
            name = input("who? ")
            breakpoint()
            return name * 2
        def part2(text):
            secret = 6 * 7
            return secret // 0
    """)
    with Session(folder, "run", "--debug", env={"TERM": "dumb"}) as session:
        for prompt, keys in [("who", "ab"), ("Pdb", "c"), ("Pdb", "p secret"), ("42", "c")]:
            session.expect(prompt)
            session.type(keys + "\n")
        session.expect("abab")
        assert session.exit_code() == 1
    folder.assert_no_process_left()


def test_a_runaway_recursion_is_reported_with_its_cause(folder):
    head = "import functools, sys\nsys.setrecursionlimit(300_000)\n"
    body = "def down(n): return down(n + 1)\ndef part1(text): return down(0)"
    plain, cached = beside_a_fine_puzzle(folder, [head + body, f"{head}@functools.cache\n{body}"])
    assert "RecursionError" in plain["error"] and "line 3, in down" in plain["error"]
    assert "recursion" in cached["error"].lower()


def test_a_missing_package_names_the_python_that_lacks_it(folder):
    [row] = beside_a_fine_puzzle(folder, ["import no_such_package\ndef part1(text): pass"])
    assert sys.prefix in row["error"] and "`python` at the top" in row["error"]


@pytest.mark.posix
def test_ctrl_z_suspends_the_job_and_its_time_limit(folder):
    folder.puzzle("""
        import os, time
        def part1(text):
            os.mkdir(f"job {os.getpid()}")
            print("begun")
            while not os.path.exists("go"): time.sleep(0.01)
            return time.sleep(0.1) or 5
    """)
    process = folder.start("run", "--timeout", 2, "--json", process_group=0)
    assert process.stderr.readline().endswith(b"part 1\n")
    assert process.stderr.readline() == b"begun\n"
    [marker] = folder.root.glob("job *")
    job = psutil.Process(int(marker.name.split()[1]))
    process.send_signal(signal.SIGTSTP)
    wait_until(lambda: job.status() == psutil.STATUS_STOPPED)
    time.sleep(2)
    folder.write("go", "")
    process.send_signal(signal.SIGCONT)
    assert folder.finish(process).column("answer") == ["5"]


def test_jobs_that_together_fill_the_machine_lose_the_largest(folder):
    holding = """
        import os, time
        def part1(text):
            kept = b"x" * {} * 2**20
            while not os.path.exists("go"): time.sleep(0.01)
            return 1
    """
    folder.puzzle(holding.format(150), name="a")
    folder.puzzle(holding.format(60), name="b")
    folder.puzzle("def part1(text): return open('go', 'w') and 3", name="c")
    share = constants(engine__memory_caps__MEMORY_SHARE=200 * 2**20 / machine_memory())
    first, *others = folder.aoc("run", "--json", "--jobs", 2, env=share).rows
    assert "together reached the machine's memory" in first["error"]
    assert [row["answer"] for row in others] == ["1", "3"]
