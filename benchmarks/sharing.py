"""What a system without fork waits for, and what trials gain by sharing a process."""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from time import sleep

import psutil
from libraries import AS_SCRIPT, PLAIN, night, saved
from rig import (
    AOC,
    SYSTEMS,
    TRIVIAL,
    WITHOUT_FORK,
    Row,
    finish,
    ratio,
    record_answers,
    spread,
    watching,
    workspace,
)

CUBES = r"""
import re
from math import prod

def parse(text):
    lines = text.splitlines()
    return [[(int(n), colour) for n, colour in re.findall(r"(\d+) (\w+)", line)] for line in lines]

def most(game, wanted):
    return max((count for count, colour in game if colour == wanted), default=0)

def part1(games):
    return sum(prod(most(game, colour) for colour in "rgb") for game in games)

def obvious(games):
    total = 0
    for game in games:
        needed = dict.fromkeys("rgb", 0)
        for count, colour in game:
            needed[colour] = max(needed[colour], count)
        total += needed["r"] * needed["g"] * needed["b"]
    return total

VARIANTS = {"part1": [obvious]}
"""
ROUNDS = 1000  # as a bare `aoc stress` has
PUZZLES = 250


def check(folder: Path) -> Iterator[Row]:
    text, answers = night(folder)
    record_answers(folder, ["demo"], text, *answers)
    runs = []
    for _ in range(7):
        runs.append(
            (finish([AOC, "check", "--real"], folder, **WITHOUT_FORK), finish(PLAIN, folder))
        )
    middle, words = ratio([(ours.seconds, plain.seconds) for ours, plain in runs])
    cpu = spread([ours.cpu / plain.cpu for ours, plain in runs], "x")
    yield Row(
        "aoc check --real without fork, with three imports, three examples and two parts",
        f"{words}; in CPU time {cpu}",
        "at most 3x one plain script's time, on two cores",
        middle <= 3 and all(ours.out.count("✓") >= 8 for ours, _ in runs),
    )


def save(folder: Path) -> Iterator[Row]:
    _, (_, answer) = night(folder)
    pairs = []
    with watching(folder, **WITHOUT_FORK) as (pid, wait):
        wait(saved(1), answer + 1)  # the first save tells which libraries to load ahead
        for number in range(2, 9):
            wait_until_idle(pid)
            plain = finish(PLAIN, folder)
            pairs.append((wait(saved(number), answer + number), plain.seconds))
    middle, words = ratio(pairs)
    yield Row(
        "aoc watch without fork, the same, from a save after a pause to the real answers",
        words,
        "at most 0.3x the script's time",
        middle <= 0.3,
    )


def wait_until_idle(pid: int) -> None:
    """Wait for the spare workers to load, as they do while a person edits."""
    before = None
    while True:
        sleep(0.5)
        workers = psutil.Process(pid).children()
        now = [worker.cpu_times().user for worker in workers]
        if now == before:
            return
        before = now


def stress(folder: Path, other: str) -> Iterator[Row]:
    """Compare the rate of `aoc stress` with that of `other`, a release that forks for each job."""
    rng = random.Random(0)
    lines = []
    for _ in range(100):
        lines.append(", ".join(f"{rng.randrange(1, 20)} {rng.choice('rgb')}" for _ in range(6)))
    workspace(folder, ["demo"], CUBES, "\n".join(lines))
    rates: dict[str, list[tuple[float, float]]] = {system: [] for system in SYSTEMS}
    for _ in range(3):
        before = rate_of(other, folder, {})
        for system, variables in SYSTEMS.items():
            rates[system].append((rate_of(AOC, folder, variables), before))
    for system, pairs in rates.items():
        middle, _ = ratio(pairs)
        gains = spread([ours / before for ours, before in pairs], "x")
        rate = spread([ours for ours, _ in pairs], " rounds a second", digits=0)
        yield Row(
            f"aoc stress {system}, {ROUNDS} rounds of a quick module",
            f"{gains}; {rate}",
            "at least 5x the rate of 1.2.0 with fork",
            middle >= 5,
        )


def rate_of(aoc: str, folder: Path, variables: dict[str, str]) -> float:
    """Return the rounds a second that the command reports."""
    command = [aoc, "stress", "demo", "--seed", "1", "--rounds", str(ROUNDS)]
    out = finish(command, folder, **variables).out
    rate = re.search(r"at ([\d,.]+) a second", out)
    if rate is None:
        raise SystemExit(f"{command} gave no rate:\n{out}")
    return float(rate[1].replace(",", ""))


def quick_puzzles(folder: Path) -> Iterator[Row]:
    names = [f"p{number:03}" for number in range(PUZZLES)]
    workspace(folder, names, TRIVIAL + AS_SCRIPT)
    record_answers(folder, names, "1", 11, 22)
    jobs = 2 * PUZZLES
    pairs = []
    is_right = True
    for _ in range(3):
        ours = finish([AOC, "check", "--real"], folder, **WITHOUT_FORK)
        scripts = [[sys.executable, f"solutions/{name}.py"] for name in names[:50]]
        plain = [finish(script, folder, **WITHOUT_FORK).cpu for script in scripts]
        pairs.append((ours.cpu / jobs, sum(plain) / len(plain)))
        is_right &= f"{jobs} checks passed" in ours.out
    middle, words = ratio(pairs)
    yield Row(
        f"aoc check --real without fork, {PUZZLES} quick puzzles, the CPU time of one job",
        words,
        "at most 3x that of `python FILE`",
        is_right and middle <= 3,
    )
