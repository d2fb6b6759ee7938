"""Times each command among 3, 250 and 2,500 puzzles, native and adopted, with and without fork.

The commands that ask a site get the tests' stand-in, on loopback. `login` and `leaderboard` are
left out, since they look at no solution.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from archives import ANSWERS, SCRIPT, adopted_archive, native_archive
from rig import AOC, SYSTEMS, Row, finish, watching, write

STAND_IN = Path(__file__).resolve().parent.parent / "tests" / "stand_in.py"
FEW = 3
MANY = 250
MOST = 2500
KINDS = {"native": native_archive, "adopted": adopted_archive}
ROUNDS = 3
SAVES = 5

# Only these run a solution, so only these are timed without fork too.
RUNNING_ONE = [
    "run 2015 1",
    "check 2015 1 --real",
    "bench 2015 1 --budget 0.01",
    "why 2015 1",
    "repl 2015 1",
    "stress 2015 1 --against .theirs/day1.py --rounds 5 --seed 1",
    "submit 2015 1 --dry-run --yes",
]
READING_ONE = ["answer 2015 1", "read 2015 1", "examples 2015 1", "fetch 2015 1", "new 2015 1"]
RUNNING_ALL = ["run", "check"]
READING_ALL = ["list", "doctor", "init --yes"]

# How many times as long a command for one puzzle may take as it does among FEW.
SLOWER_AMONG = {MANY: 1.25, MOST: 2.0}

Seconds = dict[int, float]  # by the number of puzzles


class Archives:
    """A workspace of each size, all of one kind."""

    def __init__(self, folder: Path, kind: str) -> None:
        self.folders = {size: folder / kind / str(size) for size in (FEW, MANY, MOST)}
        self.first_days = {}
        for size, root in self.folders.items():
            self.first_days[size] = KINDS[kind](root, size)
            write(root / ".theirs/day1.py", SCRIPT)
            finish([AOC, "init", "--yes"], root)  # or the first command would write .gitignore

    def time(self, command: str, variables: dict[str, str]) -> Seconds:
        """Return the command's median time at each size. The sizes take turns."""
        times: dict[int, list[float]] = {size: [] for size in self.folders}
        for _ in range(ROUNDS):
            for size, root in self.folders.items():
                times[size].append(finish([AOC, *command.split()], root, **variables).seconds)
        return {size: median(seconds) for size, seconds in times.items()}

    def time_save(self, variables: dict[str, str]) -> Seconds:
        """Return the median time in `aoc watch` from a save to its answer, at each size."""
        medians = {}
        for size, path in self.first_days.items():
            source = path.read_text()
            write(path, source)  # the watch starts on the day that was saved last
            with watching(self.folders[size], solution=path, **variables) as (_, save):
                waits = [
                    save(source.replace("else 0", f"else {number}"), ANSWERS[1] + number)
                    for number in range(1, SAVES + 1)
                ]
            write(path, source)
            medians[size] = median(waits)
        return medians


def one_puzzle(folder: Path) -> Iterator[Row]:
    """Measure how much the rest of the workspace slows a command that is for one puzzle."""
    with stand_in() as site:
        for kind in KINDS:
            archives = Archives(folder, kind)
            for system, staging in SYSTEMS.items():
                commands = RUNNING_ONE if staging else RUNNING_ONE + READING_ONE
                times = {
                    command.split()[0]: archives.time(command, site | staging)
                    for command in commands
                }
                times["a save"] = archives.time_save(staging)
                yield Row(
                    f"Each command for one puzzle, {kind}, {system}",
                    as_table(times),
                    f"at most {SLOWER_AMONG[MANY]}x as long among {MANY} as among {FEW}, "
                    f"and {SLOWER_AMONG[MOST]}x among {MOST:,}",
                    all(map(is_level, times.values())),
                )


def is_level(seconds: Seconds) -> bool:
    return all(seconds[size] <= factor * seconds[FEW] for size, factor in SLOWER_AMONG.items())


def all_puzzles(folder: Path) -> Iterator[Row]:
    """Measure whether a command for every puzzle stays in proportion. Each runs only once."""
    with stand_in() as site:
        for kind in KINDS:
            archives = Archives(folder, kind)
            for system, staging in SYSTEMS.items():
                commands = RUNNING_ALL if staging else RUNNING_ALL + READING_ALL
                sizes = (FEW, MANY) if staging else (FEW, MANY, MOST)
                yield in_proportion(f"{kind}, {system}", archives, commands, sizes, site | staging)


def in_proportion(
    setting: str,
    archives: Archives,
    commands: list[str],
    sizes: tuple[int, ...],
    variables: dict[str, str],
) -> Row:
    """Run each command at each size, and compare the two largest."""
    smaller, larger = sizes[-2:]
    times = {}
    growths = []
    for command in commands:
        words = [AOC, *command.split()]
        runs = {size: finish(words, archives.folders[size], **variables) for size in sizes}
        times[words[1]] = {size: run.seconds for size, run in runs.items()}
        growths.append(runs[larger].seconds / runs[smaller].seconds)
        growths.append(runs[larger].memory / runs[smaller].memory)
    left_out = "" if MOST in sizes else f" ({MOST:,} would take minutes)"
    return Row(
        f"Each command for every puzzle, {setting}{left_out}",
        as_table(times),
        f"at most {larger / smaller:.0f}x the time and memory for {larger:,} as for {smaller}",
        max(growths) <= larger / smaller,
    )


def as_table(times: dict[str, Seconds]) -> str:
    """Lay out each command's times, and their ratios to that among the fewest puzzles."""
    sizes = next(iter(times.values()))
    lines = ["Puzzles " + "".join(f"{size:>17,}" for size in sizes)]
    for name, seconds in times.items():
        cells = [f"{taken:.3f} s {taken / seconds[FEW]:5.1f}x" for taken in seconds.values()]
        lines.append(f"{name:8}" + "".join(cell.rjust(17) for cell in cells))
    return "\n  ".join(lines)


@contextmanager
def stand_in() -> Iterator[dict[str, str]]:
    """Start the stand-in for the sites, and yield the variables that lead a command to it."""
    with subprocess.Popen([sys.executable, STAND_IN], stdout=subprocess.PIPE, text=True) as server:
        try:
            settings = server.stdout.readline().removeprefix("export ").split()
            if not settings:
                raise SystemExit("The stand-in did not start. It needs the `bench` extra.")
            yield dict(setting.split("=") for setting in settings) | {"no_proxy": "127.0.0.1"}
        finally:
            server.terminate()
