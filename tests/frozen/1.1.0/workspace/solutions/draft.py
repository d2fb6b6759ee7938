def part1(:
