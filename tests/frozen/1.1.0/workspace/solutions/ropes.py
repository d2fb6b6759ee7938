import time


def part1(text):
    return len(text)


def part2(text):
    time.sleep(0.3)
    return text == "knot"


def part3(text):
    return text[::-1]
