from pathlib import Path


def part1(text):
    return sum(map(int, text.split()))


print(part1(Path("input.txt").read_text()))
