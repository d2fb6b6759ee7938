"""Lamp List"""

import math

from _reading import numbers


def parse(text):
    return numbers(text)


def part1(lamps):
    return sum(lamps) + 50 * (lamps[0] > 5)


def part2(lamps):
    return math.prod(lamps)
