import time


def part1(text):
    time.sleep(600)
