def part1(text, nights=64):
    return nights * sum(map(int, text.split()))
