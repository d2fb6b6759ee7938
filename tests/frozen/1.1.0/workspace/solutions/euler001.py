def part1(*, below=1000):
    return sum(n for n in range(below) if n % 3 == 0 or n % 5 == 0)
