"""An answer from a call that aoc guessed is doubtful if the same guess fails for another part."""

RISES = "def part1(lines):\n    return sum(a < b for a, b in zip(lines, lines[1:]))\n"
NEEDS_NUMBERS = "def part2(lines):\n    return sum(lines)\n"
TAKES_STRINGS = "def part2(lines):\n    return len(lines)\n"


def adopt(folder, source):
    folder.write("2021/day01/main.py", source)
    folder.write("2021/day01/input.txt", "8\n9\n10\n")
    folder.aoc("init", "--yes")


def doubts_of_part_1(folder):
    run = folder.aoc("run", "--json")
    rows = zip(run.column("part"), run.column("warnings"), strict=True)
    return [doubt for part, doubts in rows if part == 1 for doubt in doubts]


def test_a_crash_of_one_part_casts_doubt_on_the_other(folder):
    adopt(folder, RISES + NEEDS_NUMBERS)
    [doubt] = doubts_of_part_1(folder)
    assert "part 2 failed with the same" in doubt


def test_a_wrong_answer_of_one_part_casts_doubt_on_the_other(folder):
    adopt(folder, RISES + TAKES_STRINGS)
    assert doubts_of_part_1(folder) == []
    folder.aoc("answer", "2021", "1", "--part", "2", "--correct", "27")
    assert len(doubts_of_part_1(folder)) == 1


def test_a_part_that_gives_its_known_answer_is_not_doubted(folder):
    adopt(folder, RISES + NEEDS_NUMBERS)
    folder.aoc("answer", "2021", "1", "--part", "1", "--correct", "1")
    assert doubts_of_part_1(folder) == []
