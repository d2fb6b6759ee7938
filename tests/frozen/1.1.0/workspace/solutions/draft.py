def part1(text):
    raise NotImplementedError
