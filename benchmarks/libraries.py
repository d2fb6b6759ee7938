"""Solutions that import NumPy, NetworkX and SymPy, against plain Python doing the same."""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from rig import (
    AOC,
    TRIVIAL,
    Row,
    finish,
    ratio,
    record_answers,
    watching,
    workspace,
    write,
)

NIGHT = """
import networkx as nx
import numpy as np
import sympy

def parse(text):
    return np.array([line.split("-") for line in text.split()], int)

def part1(links):
    return nx.number_connected_components(nx.Graph(links.tolist()))

def part2(links):
    return sympy.nextprime(int(links.sum())) + (0 if len(links) < 9 else 0)
"""
EXAMPLES = {"1-2": (1, 5), "1-2 3-4": (2, 11), "1-2 2-3 5-6": (2, 23)}
SCRIPT = f"""{NIGHT}
for text, answers in {EXAMPLES}.items():
    assert (part1(parse(text)), part2(parse(text))) == answers
links = parse(open("inputs/demo.txt").read())
print(part1(links), part2(links))
"""
QUICK = {
    0: "import numpy as np\n" + TRIVIAL.replace("11", "np.arange(12).max()"),
    3: "import networkx as nx\n" + TRIVIAL.replace("11", "len(nx.path_graph(11))"),
}
AS_SCRIPT = """
if __name__ == "__main__":
    text = open(__file__.replace("solutions", "inputs").replace(".py", ".txt")).read()
    print(part1(text), part2(text))
"""
PLAIN = [sys.executable, "script.py"]
WORKS = {
    "makes 150,000 small lists": "len([[n] for n in range(150_000)])",
    "makes a grid graph": "len(nx.grid_2d_graph(141, 141))",
    "only does arithmetic": "sum(n * n % 7 for n in range(500_000))",
    "solves an equation": 'int(sympy.solve(sympy.Symbol("x") * 3 - 51)[0])',
}
TIMED = """
import networkx as nx
import sympy

def part1(text):
    return {work}

if __name__ == "__main__":
    from time import perf_counter
    start = perf_counter()
    part1("1")
    print(perf_counter() - start)
"""


def night(folder: Path) -> tuple[str, list[int]]:
    """Makes the workspace. Returns the input, and the answers that the script gives."""
    rng = random.Random(0)
    text = "\n".join(f"{rng.randrange(2000)}-{rng.randrange(2000)}" for _ in range(1000))
    workspace(folder, ["demo"], NIGHT, text)
    example = '[[example]]\ninput = "{}"\npart1 = {}\npart2 = {}\n'
    examples = (example.format(given, *answers) for given, answers in EXAMPLES.items())
    write(folder / "solutions/demo.toml", "".join(examples))
    write(folder / "script.py", SCRIPT)
    return text, list(map(int, finish(PLAIN, folder).out.split()))


def saved(number: int) -> str:
    """The real input's second answer grows by `number`."""
    return NIGHT.replace("else 0", f"else {number}")


def check(folder: Path) -> Iterator[Row]:
    text, answers = night(folder)
    record_answers(folder, ["demo"], text, *answers)
    runs = [(finish([AOC, "check", "--real"], folder), finish(PLAIN, folder)) for _ in range(15)]
    middle, words = ratio([(ours.seconds, plain.seconds) for ours, plain in runs])
    yield Row(
        "aoc check --real, with three imports, three examples and two parts",
        words,
        "at most 1.1x one plain script's time",
        middle <= 1.1 and all(ours.out.count("✓") >= 8 for ours, _ in runs),
    )


def save(folder: Path) -> Iterator[Row]:
    _, (_, answer) = night(folder)
    with watching(folder) as (_, wait):
        pairs = [(wait(saved(n), answer + n), finish(PLAIN, folder).seconds) for n in range(1, 16)]
    middle, words = ratio(pairs)
    yield Row(
        "aoc watch, the same, from a save to the real answers",
        words,
        "at most 0.1x the script's time",
        middle <= 0.1,
    )


def part_time(folder: Path) -> Iterator[Row]:
    workspace(folder, ["other"])
    for what, work in WORKS.items():
        workspace(folder, ["demo"], TIMED.format(work=work))
        pairs: dict[str, list[tuple[float, float]]] = {"run demo": [], "run --jobs 1": []}
        for _ in range(7):
            plain = float(finish([sys.executable, "solutions/demo.py"], folder).out)
            for command, taken in pairs.items():
                rows = json.loads(finish([AOC, *command.split(), "--json"], folder).out)["results"]
                taken.append((rows[0]["seconds"], plain))
        for command, taken in pairs.items():
            middle, words = ratio(taken)
            yield Row(
                f"aoc {command}, the time of a part that {what}, with SymPy and NetworkX warm",
                words,
                "0.8 to 1.25x plain Python's",
                0.8 <= middle <= 1.25,
            )


def quick_archive(folder: Path) -> list[str]:
    names = [f"p{number:02}" for number in range(100)]
    for number, name in enumerate(names):
        workspace(folder, [name], QUICK.get(number % 6, TRIVIAL) + AS_SCRIPT)
    record_answers(folder, names, "1", 11, 22)
    return names


def quick_puzzles(folder: Path) -> Iterator[Row]:
    names = quick_archive(folder)
    pairs, right = [], True
    for _ in range(5):
        ours = finish([AOC, "run", "--jobs", "1"], folder)
        plain = [finish([sys.executable, f"solutions/{name}.py"], folder) for name in names]
        pairs.append((ours.seconds, sum(run.seconds for run in plain)))
        right &= ours.out.count("✓") == 200 and {run.out for run in plain} == {"11 22\n"}
    middle, words = ratio(pairs)
    yield Row(
        "aoc run --jobs 1, 100 quick puzzles, a third with NumPy or NetworkX",
        words,
        "at most 0.33x the time of `python FILE` for each",
        right and middle <= 0.33,
    )
