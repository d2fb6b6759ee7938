"""Drives the real command in a folder of its own."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from forker import NO_FORKER

REPO = Path(__file__).parent.parent
WINDOWS = sys.platform == "win32"
KILLED = 9 if WINDOWS else -9  # the exit code after os.kill(pid, 9)
COMMAND = os.path.join(sysconfig.get_path("scripts"), "aocrun.exe" if WINDOWS else "aocrun")
INHERITED = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT", "WINEDLLOVERRIDES")
START_UP = {"LANG": "C.UTF-8", "PYTHONPATH": str(REPO / "tests" / "hooks")}
LAMPS = """
    import math

    def parse(text):
        return [int(line) for line in text.split()]

    def part1(lamps):
        return sum(lamps)

    def part2(lamps):
        return math.prod(lamps)
"""
LAMP_EXAMPLE = """
    [[example]]
    name = "three lamps"
    input = "2\\n3\\n4"
    part1 = 9
    part2 = 24
"""


class Run:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err
        self.text = " ".join((out + err).split())
        assert "a fault in aoc" not in err, err
        assert "aocrun/" not in "".join(line for line in err.splitlines() if "File " in line), err

    def __repr__(self):
        return f"exit {self.code}\n{self.out}\n{self.err}"

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return self.json["results"]

    @property
    def imported(self):
        """The modules that Python's `importtime` option listed."""
        return {line.rpartition("|")[2].strip() for line in self.err.splitlines()}

    def column(self, key):
        return [row[key] for row in self.rows]


class Folder:
    def __init__(self, base, forker=NO_FORKER):
        self.forker, self.older = forker, set(psutil.pids())
        self.root, self.home, self.scratch = base / "work", base / "home", base / "scratch"
        for folder in (self.root, self.home, self.scratch, base / ".git"):
            folder.mkdir(exist_ok=True)
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "TMPDIR": str(self.scratch),
            **START_UP,
        }
        if WINDOWS:
            self.env |= {
                "USERPROFILE": str(self.home),
                "TEMP": str(self.scratch),
                "PYTHONIOENCODING": "utf-8",
            }

    def write(self, name, contents):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, str):
            contents = textwrap.dedent(contents).lstrip("\n").encode()
        path.write_bytes(contents)
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def puzzle(self, source, *, name="demo", text="1", examples=None):
        self.write(f"solutions/{name}.py", source)
        if text is not None:
            self.write(f"inputs/{name}.txt", text.encode() if isinstance(text, str) else text)
        if examples is not None:
            self.write(f"solutions/{name}.toml", examples)

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def start(self, *arguments, env=None, cwd="", command=(COMMAND,), **options):
        if "preexec_fn" in options:
            needs_posix()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*command, *map(str, arguments)],
            cwd=self.root / cwd,
            env=self.env | (env or {}),
            **pipes | options,
        )

    def finish(self, process, stdin=""):
        try:
            out, err = process.communicate(stdin.encode(), timeout=120)
        finally:
            process.kill()
        return Run(process.returncode, decoded(out), decoded(err))

    def fork(self, *arguments, env=None, cwd="", stdin=""):
        """As `start`, but with the imports loaded where that can be, and with no pipes."""
        if not self.forker.can_run(whole := self.env | (env or {})):
            return self.start(*arguments, env=env, cwd=cwd)
        command = [COMMAND, *map(str, arguments)]
        return self.forker.start_with_files(command, self.root / cwd, whole, stdin.encode())

    def aoc(self, *arguments, stdin="", launch=False, **options):
        """In a fork, unless only a true `launch` will do."""
        if launch or options.keys() - {"env", "cwd"}:
            return self.finish(self.start(*arguments, **options), stdin)
        return self.finish(self.fork(*arguments, stdin=stdin, **options), stdin)

    def shell(self, line):
        """A line for sh, with both streams as one. A plain `aoc` command needs no shell."""
        if re.fullmatch(r"aoc( [\w./=,-]+)*", line) and self.forker.can_run(self.env):
            start = self.forker.start_with_files
            return self.finish(start(line.split(), self.root, self.env, merged=True))
        return self.aoc("-c", f"{line} 2>&1", command=["sh"])

    def git(self, *arguments):
        if not shutil.which("git"):
            pytest.skip("it needs git")
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        run = self.aoc(*arguments, command=("git", *identity))
        assert run.code == 0, run
        return run.out

    def processes(self):
        """Everything still running that was started from here."""
        found = []
        for pid in set(psutil.pids()) - self.older:
            with contextlib.suppress(psutil.Error):
                if (process := psutil.Process(pid)).environ().get("HOME") == str(self.home):
                    found.append(process)
        return found

    def assert_no_process_left(self):
        wait_until(lambda: not self.processes())


def needs_posix():
    if WINDOWS:
        pytest.skip("it needs POSIX")


def decoded(output):
    return output.decode(errors="replace").replace(os.linesep, "\n")


def room_for(size):
    """Options for a command whose disk is full once a file has this size."""
    needs_posix()
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": {"PYTHONDONTWRITEBYTECODE": "1"},  # a file cut short would break every later test
    }


def constants(**values):
    """Variables that shorten a real wait, such as constants(engine__jobs__EXIT_SECONDS=0.5)."""
    return {"TEST_CONSTANTS": json.dumps({k.replace("__", "."): v for k, v in values.items()})}


# For a test of what `aoc bench` saves, and not of how it measures: each batch starts a Python.
ONE_BATCH = constants(
    workflows__bench__sampling__FEWEST_BATCHES=1, workflows__bench__sampling__MOST_BATCHES=1
)


def later(seconds):
    return {"TEST_CLOCK": str(time.time() + seconds)}


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result
