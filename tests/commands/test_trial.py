"""`aoc init` on a terminal: it tries a day, and asks its owner."""

import tomllib

from terminal import Session

READ = 'a, b = map(int, open("input.txt"))\n'
ANSWERS = "print('Part 1:', a + b)\nprint('Part 2:', a * b)\n"
NEEDS_A_FLAG = "import os, sys\nassert sys.argv[1:] == ['--real', os.environ['DAY']]\n" + READ
LINE = "cd 2021/day04 && DAY=4 python main.py --real 4"


def days(folder, **sources):
    for name, source in sources.items():
        folder.write(f"2021/{name}/main.py", source + ANSWERS)
        folder.write(f"2021/{name}/input.txt", f"3\n{int(name[3:])}\n")


def talk(folder, *pairs, code=0, **options):
    """What was shown, and aoc.toml afterwards."""
    with Session(folder, "init", **options) as session:
        for question, text in zip(pairs[::2], pairs[1::2], strict=True):
            session.expect(question)
            session.type(text if text == "\x03" else f"{text}\n")
        assert session.exit_code() == code, session.text
        return " ".join(session.text.split()), tomllib.loads(folder.read("aoc.toml"))


def test_the_owners_line_becomes_the_layouts_command(folder):
    days(folder, day04=NEEDS_A_FLAG, day12=NEEDS_A_FLAG)
    replies = ["Write this", "y", "runs this repo's code", "y", "Command", "no-such-program 4"]
    text, settings = talk(
        folder, *replies, "Command", "cd .. && x", "Command", LINE, "right line", "y"
    )
    assert "cannot be started" in text and "aoc check --real" in text
    assert settings["layout"][0]["command"] == "python {solution} --real {day}"
    assert folder.aoc("run", "--json").column("answer") == ["7", "12", "15", "36"]


def test_a_command_stays_with_its_day_if_another_runs_without_it(folder):
    days(folder, day04=NEEDS_A_FLAG, day03=READ)
    replies = ["Write this", "y", "another year", "2021 99", "no file for 2021 99", "2021 4"]
    replies += ["Command", 'python "unclosed', "not closed", 'A="b python', "not closed", LINE]
    _, settings = talk(folder, *replies)
    assert "command" not in settings["layout"][0] and "cwd" in settings["puzzle"]["aoc2021_day04"]


def test_a_file_that_may_submit_is_not_tried_or_given_the_command(folder):
    sends = "def submit(): open('sent', 'w')\nsubmit()\n" + READ
    days(folder, day04=sends, day05=NEEDS_A_FLAG)
    talk(folder, "Write this", "y", "Try 2021 day 5", "y", "Command", LINE.replace("4", "5"))
    assert folder.aoc("run", "--json").column("answer") == ["8", "15"]
    assert not any(name.endswith("sent") for name in folder.files())


def test_a_hang_and_ctrl_c_leave_the_settings_as_they_were(folder):
    days(folder, day04="open('ran', 'w')\n" + NEEDS_A_FLAG)
    folder.aoc("init", "--yes")
    assert not any(name.endswith("ran") for name in folder.files())
    folder.write("aoc.toml", before := "timeout = 1\n" + folder.read("aoc.toml"))
    hang = "python -c 'import time; time.sleep(99)'"
    text, _ = talk(folder, "Try", "y", "Command", hang, "Command", "\x03", code=130)
    assert "timeout" in text and folder.read("aoc.toml") == before
    folder.assert_no_process_left()


def test_one_days_file_and_input_give_the_layout_where_no_day_is_recognised(folder):
    for number in (4, 5):
        folder.write(f"code/lamp{number}x.py", "a, b = map(int, open(0))\n" + ANSWERS)
        folder.write(f"given/n{number:02}.text", f"3\n{number}\n")
    replies = ["No day was recognised", "nothing.py", "no file nothing.py", "../outside.py"]
    replies += ["no file ../outside.py", "'code/lamp4x.py'", "year and day", "2021 99"]
    replies += ["year and day", "2021 4", "Write this", "y", "Try", "y"]
    folder.write("../outside.py", "print(7)")
    talk(folder, *replies, "Where is the input", "given/n04.text")
    assert folder.aoc("run", "--json").column("answer") == ["7", "12", "8", "15"]
