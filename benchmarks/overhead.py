"""What the runner itself costs, on solutions that import nothing."""

import json
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from time import sleep

import psutil
from rig import (
    AOC,
    TRIVIAL,
    Row,
    finish,
    ratio,
    record_answers,
    spread,
    watching,
    workspace,
    write,
)

PEER = [sys.executable, "-c", "from aocd.runner import main; main()", "--no-submit"]
COPYING = """
import copy
def parse(text): return [list(line) for line in text.split()]
def part1(grid): return len([copy.deepcopy(grid) for _ in range(10)])
if __name__ == "__main__": print(part1(parse(open("1.in").read())))
"""
IDLE_SECONDS = 10
YEARS, DAYS = range(2015, 2020), range(1, 21)
TOKEN = "0123456789abcdef"
BUSY = """
from time import process_time
def work(seconds):
    end = process_time() + seconds
    while process_time() < end: sum(range(1000))
    return 1
def part1(text): return work({})
def part2(text): return work({})
"""
SLOW = """
import signal
from time import process_time
def part1(text):
    points = [(n, -n) for n in range(10_000)]
    {}
        sum(range(100_000))
        if process_time() > 4: break
    return 100 * signal.getsignal(signal.SIGURG).__self__.spent / process_time()
"""
SLOW_LOOPS = {"a range": "for turn in range(10**9):", "10,000 points": "for x, y in points:"}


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


def against_peer(folder: Path, years: range, days: range, repeats: int, target: float) -> Row:
    variables = peer_setup(folder / "peer")
    names = [f"aoc{year}_day{day:02}" for year, day in product(years, days)]
    work = workspace(folder / "work", names)
    record_answers(work, names, "1", 11, 22)  # the peer judges its answers, so ours must too
    peer = [*PEER, "-y", *map(str, years), "-d", *map(str, days)]
    runs = [
        (finish(peer, work, **variables), finish([AOC, "run", "--jobs", "1"], work))
        for _ in range(repeats)
    ]
    right = all(
        ours.out.count("✓") == theirs.out.count("✔") == 2 * len(names) for theirs, ours in runs
    )
    middle, words = ratio([(theirs.seconds, ours.seconds) for theirs, ours in runs])
    return Row(
        f"advent-of-code-data's runner against aoc run, {len(names)} trivial",
        words,
        f"at least {target}x our time",
        right and middle >= target,
    )


def one_trivial(folder: Path) -> Iterator[Row]:
    yield against_peer(folder, YEARS[:1], DAYS[:1], 25, 3.1)


def slowest_last(folder: Path) -> Iterator[Row]:
    workspace(folder, [f"p{number:02}" for number in range(24)], BUSY.format(0.05, 0.15))
    workspace(folder, ["slowest"], BUSY.format(0.5, 4))
    command, pairs = [AOC, "run", "--jobs", "2", "--json"], []
    finish(command, folder)  # it has now been timed
    for _ in range(5):
        run = finish(command, folder)
        times = [row["seconds"] for row in json.loads(run.out)["results"]]
        pairs.append((run.seconds, max(sum(times) / 2, *times)))
    middle, words = ratio(pairs)
    yield Row(
        "aoc run --jobs 2, an archive whose slowest day comes last",
        words,
        "at most 1.15x the larger of half the total and the longest part",
        middle <= 1.15,
    )


def empty_part(folder: Path) -> Iterator[Row]:
    for name, head in (("", ""), (", after three imports", "import networkx, numpy, sympy\n")):
        workspace(folder, [f"p{i}" for i in range(200)], f"{head}def part1(text): pass")
        rows = json.loads(finish([AOC, "run", "--jobs", "1", "--json"], folder).out)["results"]
        times = sorted(row["seconds"] * 1e6 for row in rows)
        yield Row(
            f"The time reported for an empty part{name}",
            f"{spread(times, ' µs', 1)}; 99th percentile {times[-3]:.1f} µs",
            "under 20 µs at the 99th percentile",
            times[-3] < 20,
        )


def adopted_part(folder: Path) -> Iterator[Row]:
    grid = ("#." * 50 + "\n") * 100
    write(folder / "2021/day1.py", COPYING)
    write(folder / "2021/1.in", grid)
    finish([AOC, "init", "--yes"], folder)
    write(folder / "solutions/native.py", COPYING)
    write(folder / "inputs/native.txt", grid)
    pairs = []
    for _ in range(30):
        rows = json.loads(finish([AOC, "run", "--jobs", "1", "--json"], folder).out)["results"]
        times = {row["puzzle"]: row["seconds"] for row in rows if row["part"] == 1}
        pairs.append((times["aoc2021_day01"], times["native"]))
    middle, words = ratio(pairs)
    yield Row(
        "The time reported for an adopted part that copies a grid",
        words,
        "within 10% of the same code's in solutions/",
        abs(middle - 1) <= 0.1,
    )


def trivial_save(folder: Path) -> Iterator[Row]:
    workspace(folder, ["demo"])
    write(folder / "solutions/demo.toml", '[[example]]\ninput = "example"\npart1 = 11')
    with watching(folder) as (_, wait):
        waits = [1000 * wait(TRIVIAL.replace("22", str(n)), n) for n in range(7000, 7030)]
    yield Row(
        "aoc watch, from a save to a trivial puzzle's real answers",
        spread(waits, " ms", 0),
        "always under 150 ms",
        max(waits) < 150,
    )


def idle_watch(folder: Path) -> Iterator[Row]:
    """Measure the CPU time of a watch that waits for a save, with a folder for each day."""
    workspace(folder, ["demo"])
    for number in range(270):
        day = folder / "solutions" / f"event{number // 25}" / f"day{number}"
        write(day / f"puzzle{number}.py", TRIVIAL)
        write(day / f"puzzle{number}.toml", '[[example]]\ninput = "example"\npart1 = 11')
        write(folder / "inputs" / f"puzzle{number}.txt", "1\n")
    write(folder / "solutions/demo.py", TRIVIAL)  # it watches the one that was saved last
    shares = []
    with watching(folder) as (pid, _):
        sleep(1)
        for _ in range(3):
            before = cpu_seconds(pid)
            sleep(IDLE_SECONDS)
            shares.append(100 * (cpu_seconds(pid) - before) / IDLE_SECONDS)
    yield Row(
        "aoc watch, idle over 270 days",
        spread(shares, "% of a core", 1),
        "under 1%",
        median(shares) < 1,
    )


def cpu_seconds(pid: int) -> float:
    """Return the CPU time that the process has used so far."""
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def sampling(folder: Path) -> Iterator[Row]:
    """By the sampler's own clock, which the part reads as it ends: noise would hide so little."""
    for name, loop in SLOW_LOOPS.items():
        workspace(folder, ["demo"], SLOW.format(loop))
        runs = [finish([AOC, "run", "--json"], folder) for _ in range(3)]
        shares = [float(json.loads(run.out)["results"][0]["answer"]) for run in runs]
        yield Row(
            f"Sampling a part of 4 s, in a loop over {name}",
            spread(shares, "% of its CPU time", 2),
            "at most 1%",
            0 < median(shares) <= 1,
        )
