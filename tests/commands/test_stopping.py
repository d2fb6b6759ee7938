"""What a job that is stopped, or that crashes, says and leaves behind, on every system."""

import sys
import time
from pathlib import Path

import psutil
import pytest

from aocrun.engine.stack_frames import unescaped_path
from harness import KILLED, wait_until
from terminal import Session

LITTER = """
    import multiprocessing, os, tempfile, time
    from multiprocessing.shared_memory import SharedMemory

    def part1(text):
        context = multiprocessing.get_context("spawn")
        memory, lock = SharedMemory(create=True, size=9), context.Lock()
        scratch = tempfile.TemporaryDirectory()
        multiprocessing.util.get_temp_dir()
        kept = tempfile.mkdtemp(prefix="kept")
        with context.Pool(1) as pool:
            pool.apply(int)
            with open("names", "w") as file:
                print(memory.name, "sem." + lock._semlock.name[1:], file=file)
            os.rename("names", "ready")
            {}
"""


@pytest.mark.posix
@pytest.mark.parametrize("ending", ["time.sleep(600)", "os._exit(1)"])
@pytest.mark.parametrize("fork", [True, False])
def test_a_stopped_job_leaves_no_litter(folder, ending, fork):
    folder.puzzle(LITTER.format(ending))
    process = folder.start("run", env={} if fork else {"TEST_NO_FORK": "1"})
    wait_until((folder.root / "ready").exists)
    if "sleep" in ending:
        process.terminate()
    run = folder.finish(process)
    folder.assert_no_process_left()
    assert run.code in (1, 130) and "leaked" not in run.text, run
    assert not any(Path("/dev/shm", name).exists() for name in folder.read("ready").split())
    assert [path.name[:4] for path in folder.scratch.iterdir()] == ["kept"]


@pytest.mark.windows
def test_the_cap_counts_memory_that_is_used_and_not_what_is_reserved(folder):
    zeros = "import numpy\ndef part1(text): return len(numpy.zeros(1500 * 2**20, 'u1'))"
    folder.puzzle(zeros, name="a")
    folder.puzzle("def part1(text): return len(b'x' * 420 * 2**20)", name="b")
    reserved, used = folder.aoc("run", "--json", "--memory", "400M").rows
    assert reserved["answer"] == str(1500 * 2**20) and "memory cap of 400 MB" in used["error"]


def test_the_cap_holds_under_debug(folder):
    folder.puzzle("import time\ndef part1(text): return (b'x' * 150 * 2**20, time.sleep(600))")
    assert "memory cap of 100 MB" in folder.aoc("run", "--debug", "--memory", "100M").text


@pytest.mark.posix
@pytest.mark.parametrize("options", [[], ["--debug"]])
def test_the_terminal_is_put_back_after_an_interrupted_animation(folder, options):
    import termios

    folder.puzzle(r"""
        import os, time, tty
        def part1(text):
            if os.isatty(0): tty.setcbreak(0)
            print("\x1b[?1049h\x1b[?25l\x1b[31mframe", flush=True); time.sleep(600)
    """)
    with Session(folder, "run", *options) as session:
        session.expect("frame")
        session.type("\x03")
        if options:
            session.expect("pdb opens at the next line")
            session.type("\x03")  # no next line comes
        assert session.exit_code() == 130
        after = session.raw.partition(b"frame")[2]
        assert b"\x1b[?25h" in after and b"\x1b[0m" in after
        assert options or after.index(b"\x1b[?1049l") < after.index(b"Interrupted")
        assert termios.tcgetattr(session.screen)[3] & termios.ECHO


@pytest.mark.windows
def test_a_timeout_names_the_line_even_in_c_and_in_a_folder_like_an_escape(folder):
    folder.root = folder.root / "u1234567" / "xabé"
    folder.puzzle("def part1(text):\n    while True: pass", name="a")
    folder.puzzle("def part1(text):\n    return sum(range(10**15))", name="b")
    for row in folder.aoc("run", "--json", "--timeout", 3).rows:
        assert row["status"] == "timeout" and "line 2, in part1" in row["error"], row


@pytest.mark.windows
def test_ctrl_c_names_the_line(folder):
    folder.puzzle("import os\ndef part1(text):\n    while True: os.makedirs('on', exist_ok=True)")
    run = folder.aoc("run", env={"TEST_CTRL_C_AT": "on"})
    assert run.code == 130 and '"solutions/demo.py", line 3, in part1' in run.text, run


def test_a_path_in_a_dump_is_read_by_what_is_on_disk(tmp_path):
    (tmp_path / "雪é.py").touch()
    assert unescaped_path(str(tmp_path / "a")[:-1] + r"\u96ea\xe9.py") == str(tmp_path / "雪é.py")


@pytest.mark.windows
def test_a_crash_is_named_in_words(folder):
    folder.puzzle("import faulthandler\ndef part1(text):\n    faulthandler._read_null()")
    if not hasattr(sys.modules["faulthandler"], "_read_null"):
        folder.puzzle("import faulthandler\ndef part1(text):\n    faulthandler._sigsegv()")
    [row] = folder.aoc("run", "--json").rows
    assert "segmentation fault" in row["error"] and "line 3" in row["error"], row


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.windows
@pytest.mark.parametrize("ending", ["os._exit(0)", "sum(range(10**15))"])
def test_children_end_with_a_job_that_exits_and_with_a_runner_that_is_killed(folder, ending):
    folder.puzzle(f"""
        import os, subprocess, sys, time
        WAIT = "import os, time; os.mkdir('child ' + str(os.getpid())); time.sleep(600)"
        def part1(text):
            subprocess.Popen([sys.executable, "-c", WAIT])
            while not any(name.startswith("child") for name in os.listdir()): time.sleep(0.05)
            os.mkdir(f"job {{os.getpid()}}")
            {ending}
    """)
    process = folder.start("run")
    wait_until(lambda: any(folder.root.glob("job *")), 120)
    if "sum" in ending:
        time.sleep(0.2)
        process.kill()
    folder.finish(process)
    pids = [int(path.name.split()[1]) for path in folder.root.glob("* *")]
    assert len(pids) == 2
    wait_until(lambda: all(map(is_gone, pids)))


@pytest.mark.windows
@pytest.mark.parametrize(("number", "code"), [(9, KILLED), (2, 130)], ids=["kill", "Ctrl-C"])
def test_a_worker_that_has_only_just_been_started_ends_with_the_runner(folder, number, code):
    folder.puzzle("def part1(text): return 1")
    assert folder.aoc("run", env={"TEST_SIGNAL_AT_A_START": str(number)}).code == code
    [worker] = folder.root.glob("worker *")
    wait_until(lambda: is_gone(int(worker.name.split()[1])))
