"""Jobs that go through one scratch file give what they would give one at a time."""

import pytest

SOLVER = """
    import os, time
    def solve(text, seconds=0.3):
        WRITE
        time.sleep(seconds)
        with open("model.lp") as file:
            return int(file.read() or 0)
"""
WRITES = {
    "opened": 'with open("model.lp", "w") as file: file.write(text)',
    "moved": 'd = str(os.getpid()); open(d, "w").write(text); os.replace(d, "model.lp")',
    "by a program": 'os.system(f"echo {text} > model.lp")',
}
DAY = "from _solver import solve\ndef part1(text): return solve(text)\n"


def two_days(folder, write=WRITES["opened"]):
    folder.write("solutions/_solver.py", SOLVER.replace("WRITE", write))
    for name, number in [("first", 1), ("second", 2)]:
        examples = "".join(
            f'[[example]]\ninput = "{number}{n}"\npart1 = {number}{n}\n' for n in (0, 1)
        )
        folder.puzzle(DAY, name=name, text=str(number), examples=examples)


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_two_days_get_their_own_answers(folder, write):
    two_days(folder, write)
    assert folder.aoc("run", "--jobs", 2, "--json").column("answer") == ["1", "2"]


def test_their_examples_pass(folder):
    two_days(folder)
    run = folder.aoc("check", "--jobs", 2, "--json")
    assert run.column("status") == ["correct"] * 4


def test_days_that_only_read_one_file_run_once(folder):
    folder.write("table.txt", "5")
    source = """
        import time
        def part1(text):
            with open(f"log{text}", "a") as log:
                log.write("ran")
            table = open("table.txt").read()
            time.sleep(0.3)
            return table
    """
    folder.puzzle(source, name="first", text="1")
    folder.puzzle(source, name="second", text="2")
    assert folder.aoc("run", "--jobs", 2).code == 0
    assert folder.read("log1") + folder.read("log2") == "ranran"


def test_stress_finds_no_difference_where_there_is_none(folder):
    folder.write("solutions/_solver.py", SOLVER.replace("WRITE", WRITES["opened"]))
    source = """
        from _solver import solve
        def part1(text): return solve(text, 0.03)
        def plain(text): return int(text)
        VARIANTS = {"part1": [plain]}
        def generate(rng, size): return str(rng.randrange(1, 10**9))
    """
    folder.puzzle(source)
    run = folder.aoc("stress", "--rounds", 20, "--seed", 1)
    assert run.code == 0, run


@pytest.mark.parametrize("reading", ["open(0)", "open('2021/DAY.in')", "open('input.txt')"])
def test_adopted_days_do_not_clash_over_their_inputs(folder, reading):
    folder.write(
        "aoc.toml", '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/{day}.in"'
    )
    for day in (1, 2):
        source = f"""
            import time
            text = {reading.replace("DAY", str(day))}.read()
            with open({str(folder.root / f"../log{day}")!r}, "a") as log:
                log.write("ran")
            time.sleep(0.3)
            print("Part 1:", text)
        """
        folder.write(f"2021/day{day}.py", source)
        folder.write(f"2021/{day}.in", "7")
        folder.write(f"2021/day{day}.toml", '[[example]]\ninput = "5"\npart1 = 5')
    assert folder.aoc("check", "--jobs", 2).code == 0
    assert folder.read("../log1") + folder.read("../log2") == "ranran"
