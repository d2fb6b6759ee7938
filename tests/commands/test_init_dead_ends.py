"""Where a repo cannot move in as it is, the screens name a way out that leads somewhere."""

from test_trial import ANSWERS, LINE, NEEDS_A_FLAG, READ, days, talk


def flat(run):
    return " ".join(run.text.split())


def test_a_script_that_only_asserts_is_told_to_print(folder):
    folder.write("2021/day04/main.py", READ + "assert a + b == 7\n")
    folder.write("2021/day04/input.txt", "3\n4\n")
    advice = "make it print each answer, or define `part1`"
    assert advice in flat(folder.aoc("init", "--yes"))
    assert advice in flat(folder.aoc("run", "2021", "4", "--pick"))
    line = "cd 2021/day04 && python main.py"
    text, _ = talk(folder, "Try", "y", "Command", line, "Command", "")
    assert "Make it print each answer" in text
    assert "--pick" not in text


def test_a_repo_of_python_2_is_listed_and_can_get_a_command(folder):
    for day in ("day04", "day05"):
        folder.write(f"2021/{day}/main.py", "print 'old'\n")
        folder.write(f"2021/{day}/input.txt", "3\n4\n")
    folder.write("old_python", READ + ANSWERS)
    line = "cd 2021/day04 && python ../../old_python main.py"
    text, _ = talk(folder, "Write this", "y", "Try", "y", "Command", line, "right line", "y")
    assert "it is Python 2; to run it, set command" in text
    assert folder.aoc("run", "--json").column("answer") == ["7", "12", "7", "12"]


def test_a_slow_second_day_does_not_keep_the_command_from_the_others(folder):
    slow = NEEDS_A_FLAG + "import time\ntime.sleep(99)\n"
    days(folder, day04=NEEDS_A_FLAG, day05=slow, day06=NEEDS_A_FLAG)
    folder.write("aoc.toml", "timeout = 3\n")
    replies = ["Write this", "y", "Try", "y", "Command", LINE, "right line", "y"]
    text, settings = talk(folder, *replies)
    assert "only slow" in text
    assert settings["layout"][0]["command"] == "python {solution} --real {day}"


def test_a_second_day_that_fails_is_named_as_the_reason(folder):
    days(folder, day04=NEEDS_A_FLAG, day05=NEEDS_A_FLAG + "1 / 0\n")
    replies = ["Write this", "y", "Try", "y", "Command", LINE, "right line", "y"]
    text, settings = talk(folder, *replies)
    assert "2021 day 5 does not run with this" in text
    assert "command" not in settings["layout"][0]


def test_a_later_init_keeps_a_pick_and_tells_the_part_from_the_day(folder):
    folder.write("2021/day01/main.py", "def part1(a, b, c): return a\n")
    folder.write("2021/day01/input.txt", "3\n4\n")
    folder.write("go.py", "import sys\nprint('Result:', 70 + int(sys.argv[2]))\nprint('End.')\n")
    line = "python go.py 01 1"
    _, settings = talk(folder, "Write this", "y", "Try", "y", "Command", line, "right line", "n")
    assert settings["puzzle"]["aoc2021_day01"]["command"] == "python go.py {day:02} 1"

    folder.write("aoc.toml", folder.read("aoc.toml") + 'printed = ["Result", 0]\n')
    replies = ["Try", "y", "Command", line, "Part 2's line", "python go.py 01 2"]
    _, settings = talk(folder, *replies)
    assert settings["puzzle"]["aoc2021_day01"]["command"] == "python go.py {day:02} {part}"
    assert settings["puzzle"]["aoc2021_day01"]["printed"] == ["Result", True]
