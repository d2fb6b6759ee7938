def part1(text):
    return len(text)


def part2(text):
    return "\n".join(str(int(word) / 3) for word in text.split())
