"""Walk"""


def parse(text, *, scale=1):
    return [scale * int(word) for word in text.split()]


def part1(strides, *, steps=64):
    return steps * sum(strides)


def part2(strides):
    return [len(strides), sum(strides) / 4]


def one_by_one(strides, *, steps=64):
    return sum(stride for stride in strides for _ in range(steps))


def generate(rng, size):
    return " ".join(str(rng.randrange(9)) for _ in range(size))


VARIANTS = {"part1": [one_by_one]}
