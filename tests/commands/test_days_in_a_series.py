"""What the other days of a repo show about one day's file."""

INPUT = "10\n20\n30\n"
MODULE = """
def first(text): return sum(map(int, text.split()))
def second(text): return max(map(int, text.split()))
"""


def test_modules_that_only_define_functions_are_days(folder):
    for day in (1, 2):
        folder.write(f"days/d0{day}.py", MODULE)
        folder.write(f"data/0{day}.txt", INPUT)
    assert "Found 2 solutions" in folder.aoc("init", "--yes", "--year", 2021).text
    assert folder.aoc("run", 2021, 1, "--part", 1, "--json").column("answer") == ["60"]


def test_modules_with_no_known_part_are_named(folder):
    for day in (1, 2):
        folder.write(f"days/d0{day}.py", "def lamps(text): return 1")
    text = folder.aoc("init", "--yes", "--year", 2021).text
    assert "2 left out" in text
    assert "days/d01.py" in text


def test_part_ones_file_before_part_twos_is_written(folder):
    for name in ("day1/part1", "day1/part2", "day2/part1"):
        folder.write(f"2021/{name}.py", "print(sum(map(int, open('input.txt'))))")
    folder.write("2021/day1/input.txt", "1\n2\n")
    folder.write("2021/day2/input.txt", INPUT)
    folder.aoc("init", "--yes")
    run = folder.aoc("run", 2021, 2)
    assert "60" in run.text
    assert "Doubtful" not in run.text
