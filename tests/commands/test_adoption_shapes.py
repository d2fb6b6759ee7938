"""One invented file for each way that people write a solution. Right is 60, then 6000."""

import textwrap

import pytest

from harness import Folder

PARTS = """
import math
def part1(lamps): return sum(lamps)
def part2(lamps): return math.prod(lamps)
"""
PARSE = "def parse(text): return [int(n) for n in text.split()]\n"
ON_LINES = """
import math
def part1(data): return sum(map(int, data))
def part2(data): return math.prod(map(int, data))
"""
MAIN = 'if __name__ == "__main__":\n'
PRINTS = "\nimport math\nprint(sum(lamps))\nprint(math.prod(lamps))\n"


def code(*pieces):
    return "".join(textwrap.dedent(piece) for piece in pieces)


def main(body):
    return MAIN + textwrap.indent(textwrap.dedent(body), "    ")


FUNCTIONS = {
    "native": code(PARTS, PARSE),
    "other names": """
        def parse_data(raw): return list(map(int, raw.split("\\n")))
        def part_one(lamps): return sum(lamps)
        def part_two(lamps): return lamps[0] * lamps[1] * lamps[2]
    """,
    "parts call the parser": """
        def parse_input(text): return [int(n) for n in text.split()]
        def p1(data): return sum(parse_input(data))
        def p2(data): a, b, c = parse_input(data); return a * b * c
    """,
    "lines": """
        def part_1(data: list[str]): return sum(map(int, data))
        def part_2(data): return eval("*".join(line.strip() for line in data))
    """,
    "an open file": """
        def p1(f): return sum(map(int, f.read().split()))
        def p2(f): return eval("*".join(f.readlines()).replace("\\n", ""))
    """,
    "a file's name": """
        def load(name):
            with open(name) as f: return [int(n) for n in f]
        def part1(name): return sum(load(name))
        def part2(name): a, b, c = load(name); return a * b * c
        if __name__ == "__main__":
            assert part1("example.txt") == 9
            print(part1("input.txt"), part2("input.txt"))
    """,
    "solve gives both": """
        def solve(puzzle_input):
            a, b, c = map(int, puzzle_input.split())
            return a + b + c, a * b * c
    """,
    "splitlines": code(ON_LINES) + main("""
        with open("input.txt") as f:
            data = f.read().splitlines()
        print(f"Part 1: {part1(data)}")
        print("Part 2: " + str(part2(data)))
    """),
    "open in the call": code(ON_LINES) + main("""
        print(part1(open("input.txt")))
        print(part2(open("input.txt").readlines()))
    """),
    "the final newline": code(ON_LINES) + main("""
        from pathlib import Path
        data = (Path(__file__).parent / "input.txt").read_text().split("\\n")[:-1]
        print(part1(data), part2(data))
    """),
    "stars and extra arguments": """
        def parse(f): return [int(n) for n in f]
        def part1(a, b, c): return a + b + c
        def part2(lamps, power=5): return (lamps[0] * lamps[1] * lamps[2]) ** power
        def main():
            import sys
            with open(sys.argv[1] if len(sys.argv) > 1 else "input.txt") as f:
                lamps = parse(f)
                first = part1(*lamps)
                print("Part 1:", first)
                print("Part 2:", part2(lamps, 1))
        if __name__ == "__main__":
            main()
    """,
    "a loop over argv": code(PARTS, PARSE, """
        import pathlib, sys
        def solve(puzzle_input):
            data = parse(puzzle_input)
            yield part1(data)
            yield part2(data)
    """) + main("""
        for path in sys.argv[1:]:
            print(f"\\n{path}:")
            solutions = solve(puzzle_input=pathlib.Path(path).read_text().strip())
            print("\\n".join(str(solution) for solution in solutions))
    """),
    "the example first": code(PARTS, PARSE) + main("""
        for name in ["example.txt", "input.txt"]:
            data = parse(open(name).read())
            print(part1(data))
            print(part2(data))
    """),
    "part 1 commented out": code(PARTS) + main("""
        import sys
        data = []
        for line in sys.stdin:
            data.append(int(line))
        # print(part1(data))
        print(part2(data))
    """),
    "part 2 builds on part 1": """
        def part1(lamps):
            lamps.append(sum(lamps))
            return lamps[-1]
        def part2(lamps, total): return lamps[0] * lamps[1] * lamps[2] * lamps[3] // total
        if __name__ == "__main__":
            lamps = [int(n) for n in open("input.txt")]
            total = part1(lamps)
            print(total, part2(lamps, total))
    """,
    "globals set by the main block": """
        def part1(): return sum(LAMPS)
        def part2(): return LAMPS[0] * LAMPS[1] * LAMPS[2]
        if __name__ == "__main__":
            LAMPS = [int(n) for n in open("input.txt")]
            print(part1())
            print(part2())
    """,
    "advent-of-code-data": code("from aocd import data, submit\n", PARTS, PARSE, """
        print(part1(parse(data)))
        print(part2(parse(data)))
    """),
    "helpers": code("from beside import total\nfrom tools.maths import product\n", PARSE, """
        def part1(lamps): return total(lamps)
        def part2(lamps): return product(lamps)
    """),
    "an executor's submit": code(PARSE, """
        from concurrent.futures import ThreadPoolExecutor
        def part1(lamps):
            with ThreadPoolExecutor() as pool: return pool.submit(sum, lamps).result()
        def part2(lamps): return lamps[0] * lamps[1] * lamps[2]
    """),
}  # fmt: skip
SCRIPTS = {
    "sys.stdin": "import sys\nlamps = [int(n) for n in sys.stdin]" + PRINTS,
    "open(0)": "lamps = [*map(int, open(0))]" + PRINTS,
    "input()": "lamps = [int(input()) for _ in range(3)]" + PRINTS,
    "fileinput": "import fileinput\nlamps = [int(n) for n in fileinput.input()]" + PRINTS,
    "argv with a default": """
        import sys
        name = sys.argv[1] if len(sys.argv) > 1 else "input.txt"
        lamps = [int(n) for n in open(name)]""" + textwrap.indent(PRINTS, " " * 8),
    "aocd": "from aocd import data\nlamps = [int(n) for n in data.split()]" + PRINTS,
    "a thread and an exit": """
        import sys, threading, time
        def main():
            time.sleep(0.05)
            a, b, c = map(int, sys.stdin.buffer.read().split())
            print("thinking about", a)
            print(f"Part one: {a + b + c} (0.12 ms)\\nPart two: {a * b * c}")
        threading.Thread(target=main).start()
        sys.exit(0)
    """,
    "a pool": """
        import multiprocessing
        def number(line): return int(line)
        if __name__ == "__main__":
            with multiprocessing.Pool(2) as pool:
                a, b, c = pool.map(number, list(open(0)))
            print(a + b + c, a * b * c)
    """,
    "parts that print": """
        def part1(lines): print("The lamps add up to", sum(map(int, lines)))
        def part2(lines): print(eval("*".join(lines)))
        if __name__ == "__main__":
            lines = open("input.txt").read().split()
            part1(lines)
            part2(lines)
    """,
    "a result that is worked on": code(PARSE, """
        import sys
        def part1(lamps): return sum(lamps) - 2
        def part2(lamps): return [lamps[0] * lamps[1] * lamps[2]]
        lamps = parse(sys.stdin.read())
        print(part1(lamps) + 2)
        result = part2(lamps)
        print(result[0])
    """),
    "one function for two parts": """
        def part1(lamps, multiply): return eval("+*"[multiply].join(lamps))
        lamps = open(0).read().split()
        print(part1(lamps, False))
        print(part1(lamps, True))
    """,
}  # fmt: skip
OWN_INPUT = {
    "from its folder": 'lamps = [int(n) for n in open("input.txt")]' + PRINTS,
    "from the root": 'lamps = [int(n) for n in open("FOLDER/input.txt")]' + PRINTS,
    "from __file__": 'lamps = [*map(int, open(__file__.replace("solution.py", "input.txt")))]'
    + PRINTS,
    "through a helper": 'from tools.files import numbers\nlamps = numbers("FOLDER")' + PRINTS,
    "argv is a flag": """
        import sys
        lamps = [int(n) for n in open("example.txt" if "-t" in sys.argv else "input.txt")]"""
    + textwrap.indent(PRINTS, " " * 8),
    "functions of globals": """
        with open("input.txt") as f:
            LAMPS = [int(n) for n in f]
        def part1(): return sum(LAMPS)
        def part2(): return LAMPS[0] * LAMPS[1] * LAMPS[2]
    """,
    "runs on import": """
        lamps = [int(n) for n in open("input.txt")]
        def part1(lamps): return sum(lamps)
        print(part1(lamps))
        def part2(lamps): return lamps[0] * lamps[1] * lamps[2]
        print(part2(lamps))
    """,
}  # fmt: skip
OTHER_INPUT = '[[example]]\ninput = "1\\n5\\n7"\npart1 = 13\npart2 = 35'
YEARS = {2019: FUNCTIONS, 2020: SCRIPTS, 2021: OWN_INPUT}
IDS = {
    name: f"aoc{year}_day{day:02}"
    for year, shapes in YEARS.items()
    for day, name in enumerate(shapes, 1)
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Folder(tmp_path_factory.mktemp("shapes"))
    for year, shapes in YEARS.items():
        for day, source in enumerate(shapes.values(), 1):
            folder = f"{year}/day{day:02}"
            repo.write(f"{folder}/solution.py", source.replace("FOLDER", folder))
            repo.write(f"{folder}/solution.toml", OTHER_INPUT)
            repo.write(f"{folder}/beside.py", "total = sum")
            padding = " " * list(IDS.values()).index(f"aoc{year}_day{day:02}")  # no day's is a copy
            repo.write(f"{folder}/input.txt", f"10\n20\n30{padding}\n")
            repo.write(f"{folder}/example.txt", "2\n3\n4\n")
    repo.write("tools/maths.py", "from math import prod as product\ndef submit(answer): ...")
    repo.write("tools/files.py", 'def numbers(day): return [*map(int, open(f"{day}/input.txt"))]')
    repo.write("other.txt", "1\n5\n7")
    before = repo.files()
    assert repo.aoc("init", "--yes").code == 0
    repo.real = repo.aoc("run", "--json").rows
    repo.other = repo.aoc("check", "--json").rows
    changed = {name for name, data in repo.files().items() if before.get(name) != data}
    assert {name for name in changed if not name.startswith(".aoc/")} == {"aoc.toml", ".gitignore"}
    return repo


def answers(rows, name):
    return [row["answer"] or row["error"] for row in rows if row["puzzle"] == IDS[name]]


@pytest.mark.parametrize("name", IDS)
def test_the_real_input_gives_the_right_answers(repo, name):
    assert answers(repo.real, name) == ["60", "6000"]


@pytest.mark.parametrize("name", IDS)
def test_another_input_reaches_the_code(repo, name):
    assert answers(repo.other, name) == ["13", "35"]


def test_a_function_is_timed_alone_and_plain_answers_are_not_doubtful(repo):
    timings = {row["timing"] for row in repo.real if row["puzzle"].startswith("aoc2019")}
    assert timings == {"function"}
    doubtful = {row["puzzle"] for row in repo.real if row["warnings"]}
    assert doubtful == {IDS["one function for two parts"]}  # its first call might be a trial
