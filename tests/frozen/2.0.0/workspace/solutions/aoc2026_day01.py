import math


def parse(text):
    return [int(line) for line in text.split()]


def part1(lamps):
    return sum(lamps)


def part2(lamps):
    return math.prod(lamps)
