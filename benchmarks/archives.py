"""Makes the workspaces that the commands are timed in: any number of solved, trivial puzzles.

The first 250 are days of Advent of Code. The site has few more, so the rest belong to no site.
"""

from itertools import product
from pathlib import Path

from rig import record_answers, write

DAYS = list(product(range(2015, 2025), range(1, 26)))
INPUT = "10\n20\n30"  # the stand-in site's, as are the answers
ANSWERS = (60, 6000)
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\npart2 = 24\n'
MODULE = """import math

def part1(text):
    return sum(map(int, text.split()))

def part2(text):
    return math.prod(map(int, text.split())) + (0 if len(text) < 7 else 0)
"""
SCRIPT = """import math
import sys

text = sys.stdin.read()
print(sum(map(int, text.split())))
print(math.prod(map(int, text.split())) + (0 if len(text) < 7 else 0))
"""
LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}/main.py"\ninput = "{folder}/input.txt"\n'
OWN_TABLE = '[puzzle.{id}]\nsolution = "practice/{id}/main.py"\ninput = "{{folder}}/input.txt"\n'


def puzzle_ids(size: int) -> list[str]:
    days = [f"aoc{year}_day{day:02}" for year, day in DAYS[:size]]
    return days + [f"practice{number}" for number in range(len(days), size)]


def native_archive(folder: Path, size: int) -> Path:
    """Fill solutions/ with modules, and return the path of the first."""
    ids = puzzle_ids(size)
    for puzzle_id in ids:
        write_puzzle(folder / f"solutions/{puzzle_id}.py", MODULE)
        write(folder / f"inputs/{puzzle_id}.txt", f"{INPUT}\n")
    record_answers(folder, ids, INPUT, *ANSWERS)
    return folder / f"solutions/{ids[0]}.py"


def adopted_archive(folder: Path, size: int) -> Path:
    """Give each script a folder of its own, and return the path of the first."""
    ids = puzzle_ids(size)
    others = ids[len(DAYS) :]
    folders = [folder / f"{year}/{day:02}" for year, day in DAYS[:size]]
    folders += [folder / "practice" / puzzle_id for puzzle_id in others]
    for own_folder in folders:
        write_puzzle(own_folder / "main.py", SCRIPT)
        write(own_folder / "input.txt", f"{INPUT}\n")
    tables = [OWN_TABLE.format(id=puzzle_id) for puzzle_id in others]
    write(folder / "aoc.toml", "\n".join([LAYOUT, *tables]))
    record_answers(folder, ids, INPUT, *ANSWERS)
    return folders[0] / "main.py"


def write_puzzle(path: Path, source: str) -> None:
    write(path, source)
    write(path.with_suffix(".toml"), EXAMPLE)
