"""Measure every speed target side by side in one run: `python benchmarks/speed.py`.

It times the `aoc` of the Python that runs it, as whole processes. It needs no network and no token.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean, median
from time import perf_counter, sleep
from typing import NamedTuple

import day18
from day18 import Row

from aocrun.files.text import fingerprint

AOC = str(Path(sys.executable).with_name("aocrun"))
PEER = [sys.executable, "-c", "from aocd.runner import main; main()", "--no-submit"]
TRIVIAL = "def part1(text):\n    return 11\n\ndef part2(text):\n    return 22\n"
WITH_VARIANT = """
def part1(text): return len(text)
def plain(text): return len(text)
def generate(rng, size): return "x" * rng.randint(1, size)
VARIANTS = {"part1": [plain]}
"""
COPYING = """
import copy
def parse(text): return [list(line) for line in text.split()]
def part1(grid): return len([copy.deepcopy(grid) for _ in range(10)])
if __name__ == "__main__": print(part1(parse(open("1.in").read())))
"""
YEARS, DAYS = range(2015, 2020), range(1, 21)
TOKEN = "0123456789abcdef"
CLOSED_PORT = "http://127.0.0.1:1"


class Finished(NamedTuple):
    seconds: float
    memory: int
    out: str


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def environment(home: Path, **more: str) -> dict[str, str]:
    """With nothing of the user's, and every way to the site closed."""
    offline = dict.fromkeys(("AOC_URL", "http_proxy", "https_proxy"), CLOSED_PORT)
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | offline | more


def finish(command: list[str], folder: Path, **more: str) -> Finished:
    start = perf_counter()
    env = environment(folder, **more)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, env=env, **pipes) as process:
        out = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed:\n{out}")
    return Finished(perf_counter() - start, usage.ru_maxrss, out)


def workspace(folder: Path, names: list[str], source: str = TRIVIAL) -> Path:
    for name in names:
        write(folder / "solutions" / f"{name}.py", source)
        write(folder / "inputs" / f"{name}.txt", "1\n")
    return folder


def peer_setup(folder: Path) -> dict[str, str]:
    """A plug-in, and a cache so complete that the peer asks the site for nothing."""
    write(folder / "trivial.py", "def solve(year, day, data):\n    return 11, 22\n")
    write(folder / "trivial-1.dist-info/METADATA", "Name: trivial\nVersion: 1\n")
    entry_points = "[adventofcode.user]\ntrivial = trivial:solve\n"
    write(folder / "trivial-1.dist-info/entry_points.txt", entry_points)
    cache = folder / "cache"
    write(cache / "token", TOKEN)
    write(cache / "token2id.json", json.dumps({TOKEN: "made.up.1"}))
    for year, day in product(YEARS, DAYS):
        stem = f"{year}_{day:02}"
        for ending, text in {"_input": "1\n", "a_answer": "11", "b_answer": "22"}.items():
            write(cache / "made.up.1" / f"{stem}{ending}.txt", text)
        write(cache / "prose" / f"{stem}_prose.0.html", f"<h2>--- Day {day}: Title ---</h2>")
    return {"AOCD_DIR": str(cache), "PYTHONPATH": str(folder)}


def against_peer(scratch: Path) -> Iterator[Row]:
    variables = peer_setup(scratch / "peer")
    for years, days, repeats, target in ((YEARS[:1], DAYS[:1], 25, 2.5), (YEARS, DAYS, 5, 12)):
        names = [f"aoc{year}_day{day:02}" for year, day in product(years, days)]
        folder = workspace(scratch / f"trivial{len(names)}", names)
        # The peer judges its answers, so ours must too.
        known = (f'[{name}.{fingerprint("1")}]\npart1 = "11"\npart2 = "22"\n' for name in names)
        write(folder / "answers.toml", "".join(known))
        peer = [*PEER, "-y", *map(str, years), "-d", *map(str, days)]
        pairs = [
            (finish([AOC, "run", "--jobs", "1"], folder), finish(peer, folder, **variables))
            for _ in range(repeats)
        ]
        ours, theirs = (min(side) for side in zip(*pairs, strict=True))
        right = ours.out.count("✓") == theirs.out.count("✔") == 2 * len(names)
        ratio = theirs.seconds / ours.seconds
        yield (
            f"aoc run, {len(names)} trivial",
            f"{ratio:.1f}x faster ({ours.seconds:.3f} s against {theirs.seconds:.3f} s)",
            f"{target}x faster than advent-of-code-data's runner",
            right and ratio >= target,
        )


def scaling(scratch: Path) -> Iterator[Row]:
    folders = [workspace(scratch / f"many{n}", [f"p{i}" for i in range(n)]) for n in (250, 2500)]
    # Means over equal work: a short run can fall wholly in a quiet spell, and a long one cannot.
    runs: list[list[Finished]] = [[], []]
    for side in [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0] * 3:
        runs[side].append(finish([AOC, "run", "--jobs", "1"], folders[side]))
    few, many = (fmean(run.seconds for run in side) for side in runs)
    time, memory = many / few, runs[1][0].memory / runs[0][0].memory
    yield (
        "aoc run, 2,500 against 250",
        f"{time:.1f}x the time ({many:.1f} s), {memory:.1f}x the memory",
        "at most 10x of each",
        max(time, memory) <= 10,
    )


def empty_part(scratch: Path) -> Iterator[Row]:
    folder = workspace(scratch / "empty", [f"p{i}" for i in range(200)], "def part1(text): pass")
    rows = json.loads(finish([AOC, "run", "--jobs", "1", "--json"], folder).out)["results"]
    times = sorted(row["seconds"] * 1e6 for row in rows)
    yield (
        "The time reported for an empty part",
        f"median {median(times):.1f} µs, 99th percentile {times[-3]:.1f} µs",
        "under 20 µs",
        times[-3] < 20,
    )


def adopted_part(scratch: Path) -> Iterator[Row]:
    folder, grid = scratch / "adopted", ("#." * 50 + "\n") * 100
    write(folder / "2021/day1.py", COPYING)
    write(folder / "2021/1.in", grid)
    finish([AOC, "init", "--yes"], folder)
    write(folder / "solutions/native.py", COPYING)
    write(folder / "inputs/native.txt", grid)
    runs = [finish([AOC, "run", "--jobs", "1", "--json"], folder) for _ in range(30)]
    rows = [row for run in runs for row in json.loads(run.out)["results"]]
    adopted, native = (
        min(row["seconds"] for row in rows if row["puzzle"] == name)
        for name in ("aoc2021_day01", "native")
    )
    yield (
        "The time reported for an adopted part that copies a grid",
        f"{adopted / native:.2f}x that of the same code in solutions/",
        "within 10%",
        abs(adopted / native - 1) <= 0.1,
    )


def watch(scratch: Path) -> Iterator[Row]:
    folder = workspace(scratch / "watch", ["demo"])
    write(folder / "solutions/demo.toml", '[[example]]\ninput = "example"\npart1 = 11')
    waits = []
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([AOC, "watch"], cwd=folder, env=environment(folder), **pipes) as process:
        next(line for line in process.stdout if "Watching" in line)
        for answer in range(7000, 7030):
            sleep(0.2)
            start = perf_counter()
            write(folder / "solutions/demo.py", TRIVIAL.replace("22", str(answer)))
            next(line for line in process.stdout if f" {answer} " in line)
            waits.append((perf_counter() - start) * 1000)
        process.terminate()
    yield (
        "aoc watch, from a save to the real input's answers",
        f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms",
        "under 150 ms",
        max(waits) < 150,
    )


def stress(scratch: Path) -> Iterator[Row]:
    folder = workspace(scratch / "stress", ["demo"], WITH_VARIANT)
    run = min(finish([AOC, "stress", "--rounds", "1000"], folder) for _ in range(3))
    rate = 1000 / run.seconds
    yield (
        "aoc stress, one variant",
        f"{rate:.0f} rounds a second",
        "at least 150",
        rate >= 150 and "no difference in 1,000 rounds, at" in run.out,
    )


def main() -> int:
    measures = [against_peer, scaling, empty_part, adopted_part, watch, stress]
    measures.append(lambda _: day18.measure())
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        for measure in measures:
            for work, measured, target, met in measure(Path(scratch)):
                print(f"{work}: {measured}\n  {'met' if met else 'MISSED'}: {target}", flush=True)
                missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
