"""What the benchmarks share: scratch workspaces, whole processes to time, and rows."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import NamedTuple

from aocrun.files.text import fingerprint

AOC = str(Path(sys.executable).with_name("aocrun"))
TRIVIAL = "def part1(text):\n    return 11\n\ndef part2(text):\n    return 22\n"
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
CLOSED_PORT = "http://127.0.0.1:1"

# Variables for `environment`, `finish` or `watching`, which stage Windows' lack of a fork.
WITHOUT_FORK = {"PYTHONPATH": str(Path(__file__).resolve().with_name("without_fork"))}
SYSTEMS = {"with fork": {}, "without fork": WITHOUT_FORK}


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool


class Finished(NamedTuple):
    seconds: float
    memory: int
    out: str
    cpu: float  # seconds, with those of the processes that it has waited for


def spread(values: Iterable[float], unit: str, digits: int = 2) -> str:
    """The median, and the whole range."""
    ordered = sorted(values)
    low, middle, high = (f"{v:.{digits}f}" for v in (ordered[0], median(ordered), ordered[-1]))
    return f"{middle}{unit} ({low} to {high}, of {len(ordered)})"


def ratio(pairs: list[tuple[float, float]], unit: str = "x") -> tuple[float, str]:
    """Of times that were taken in turns, so that a busy spell slows both sides alike."""
    ratios = [first / second for first, second in pairs]
    first, second = (median(side) for side in zip(*pairs, strict=True))
    return median(ratios), f"{spread(ratios, unit)}; {first:.3f} s against {second:.3f} s"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def workspace(folder: Path, names: list[str], source: str = TRIVIAL, text: str = "1") -> Path:
    for name in names:
        write(folder / "solutions" / f"{name}.py", source)
        write(folder / "inputs" / f"{name}.txt", f"{text}\n")
    return folder


def record_answers(folder: Path, names: list[str], text: str, first: int, second: int) -> None:
    lines = []
    for name in names:
        key = f"{name}.{fingerprint(text)}"
        lines += [f'{key}.part1 = "{first}"\n', f'{key}.part2 = "{second}"\n']
    write(folder / "answers.toml", "".join(lines))


def environment(home: Path, **more: str) -> dict[str, str]:
    """With nothing of the user's, and every way to the site closed."""
    offline = dict.fromkeys(("AOC_URL", "http_proxy", "https_proxy"), CLOSED_PORT)
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | offline | more


def finish(command: list[str], folder: Path, exit_code: int = 0, **more: str) -> Finished:
    start = perf_counter()
    env = environment(folder, **more)
    with subprocess.Popen(command, cwd=folder, env=env, **PIPES) as process:
        out = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != exit_code:
        raise SystemExit(f"{command} failed:\n{out}")
    return Finished(perf_counter() - start, usage.ru_maxrss, out, usage.ru_utime + usage.ru_stime)


@contextmanager
def watching(
    folder: Path, aoc: str = AOC, solution: Path = Path("solutions/demo.py"), **more: str
) -> Iterator[tuple[int, Callable[[str, int], float]]]:
    """Yield the pid, and a function that saves the solution and times the wait for an answer."""

    def read_until(words: str) -> None:
        if not any(words in line for line in process.stdout):
            raise SystemExit(f"aoc watch ended before it showed {words!r}")

    def save(source: str, answer: int) -> float:
        sleep(0.1)
        start = perf_counter()
        write(folder / solution, source)
        read_until(f" {answer} ")
        return perf_counter() - start

    env = environment(folder, **more)
    with subprocess.Popen([aoc, "watch"], cwd=folder, env=env, text=True, **PIPES) as process:
        try:
            read_until("Watching")
            yield process.pid, save
        finally:
            process.terminate()
