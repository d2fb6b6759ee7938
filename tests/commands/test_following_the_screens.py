"""An owner who does what the screens say gets each part, and no day gets worse by it."""

import sys
import tomllib

import pytest

from terminal import Session

LAYOUT = '[[layout]]\nsolution = "{year}/d{day}.py"\ninput = "{year}/d{day}.txt"\n'
ROPES = "import sys\nropes = [int(word) for word in open(sys.argv[1])]\n"
BY_PART = ROPES + "print(sum(ropes) if sys.argv[2] == '1' else max(ropes))\n"
BY_FACTOR = ROPES + "print(sum(ropes) * int(sys.argv[2]))\n"
TAKES_NUMBERS = "def part1(ropes): return sum(ropes)\ndef part2(ropes): return max(ropes) + 0\n"
TAKES_TEXT = """
def part1(text): return sum(map(int, text.split()))
def part2(text): return max(map(int, text.split()))
"""
STARTER = """
import runpy, sys
day, part = sys.argv[1:]
ropes = [int(word) for word in open(f"2020/d{day}.txt")]
print(runpy.run_path(f"2020/d{day}.py")["part" + part](ropes))
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no #! line")


def repo(folder, sources, keys=""):
    folder.write("aoc.toml", LAYOUT + keys)
    for day, source in sources.items():
        folder.write(f"2020/d{day}.py", source)
        folder.write(f"2020/d{day}.txt", f"30\n{day}\n")


def init(folder, day, *dialogue):
    """Try the day in `aoc init`, reply to each question, and return what it showed."""
    with Session(folder, "init") as session:
        for question, reply in (("another year and day", day), *dialogue):
            session.expect(question)
            session.type(f"{reply}\n")
        assert session.exit_code() == 0, session.text
        return " ".join(session.text.split())


def answers(folder, *words):
    return folder.aoc("run", *words, "--json").column("answer")


def screen(folder, *words, **options):
    return " ".join(folder.aoc(*words, **options).text.split())


def settings(folder):
    return tomllib.loads(folder.read("aoc.toml"))


@pytest.mark.parametrize("day", [1, 2])
def test_the_parts_number_is_found_and_is_not_taken_for_the_day(folder, day):
    repo(folder, {day: BY_PART, 7: BY_PART})
    line = f"python 2020/d{day}.py 2020/d{day}.txt"
    lines = [("Command", f"{line} 1"), ("Part 2's line", f"{line} 2")]
    shown = init(folder, f"2020 {day}", *lines, ("right line", "y"))
    assert "python 2020/d7.py 2020/d7.txt 2" in shown
    assert settings(folder)["layout"][0]["command"] == "python {solution} {input} {part}"
    assert answers(folder) == [str(30 + day), "30", "37", "30"]


def test_parts_that_differ_by_a_value_get_a_command_each(folder):
    repo(folder, {4: BY_FACTOR})
    line = "python 2020/d4.py 2020/d4.txt"
    lines = [("Command", f"{line} 3"), ("Part 2's line", f"{line} 3")]
    init(folder, "2020 4", *lines, ("an earlier part", f"{line} 500"), ("right line", "n"))
    assert answers(folder) == ["102", "17000"]
    folder.write("other.txt", "1\n1\n")
    assert answers(folder, 2020, 4, "--part", 2, "--input", "other.txt") == ["1000"]


def test_both_lines_of_the_second_day_can_be_corrected(folder):
    repo(folder, {4: BY_FACTOR, 5: BY_FACTOR})
    line = "python 2020/d{0}.py 2020/d{0}.txt {1}".format
    lines = [("Command", line(4, 4)), ("Part 2's line", line(4, 10))]
    init(folder, "2020 4", *lines, ("right line", line(5, 4)), ("its part 2", line(5, 10)))
    assert answers(folder) == ["136", "340", "140", "350"]


@pytest.mark.parametrize("command", ['{ first = "a" }', "{ part1 = 3 }", '{ part1 = "a {x}" }'])
def test_a_faulty_table_of_commands_is_named(folder, command):
    repo(folder, {4: BY_FACTOR}, f"command = {command}\n")
    run = folder.aoc("run")
    assert run.code == 2
    assert "`command`" in run.text


@pytest.mark.parametrize("picks", ["", "[puzzle.aoc2020_day04]\nprinted = [-1, 0]\n"])
def test_init_asks_about_the_part_that_sent_the_owner_there(folder, picks):
    repo(folder, {4: BY_PART}, 'command = "python {solution} {input} 1"\n' + picks)
    assert "`aoc init` and reply `2020 4`" in screen(folder, "run", 2020, 4, "--part", 2)
    line = "python 2020/d4.py 2020/d4.txt"
    lines = [("Command", f"{line} 1"), ("Part 2's line", f"{line} 2")]
    sharing = [] if picks else [("right line", "y")]
    shown = init(folder, "2020 4", *lines, *sharing)
    assert "start `aoc init`" not in shown
    assert "Then put back" in shown
    assert answers(folder) == ["34", "30"]


@pytest.mark.parametrize(
    ("second_line", "second_answer"), [("", None), ("python start.py 4 2", "30")]
)
def test_a_day_that_runs_is_not_given_the_command(folder, second_line, second_answer):
    repo(folder, {4: TAKES_NUMBERS, 5: TAKES_NUMBERS, 20: TAKES_TEXT})
    folder.write("start.py", STARTER)
    lines = [("Command", "python start.py 4 1"), ("Part 2's line", second_line)]
    shown = init(folder, "2020 4", *lines, ("right line", "y"))
    assert answers(folder) == ["34", second_answer, "35", second_answer, "50", "30"]
    assert "To undo it, delete that under [puzzle.aoc2020_day04]" in shown


def test_a_line_that_loses_an_answer_is_not_kept(folder):
    repo(folder, {4: "def part1(text): return len(text)\ndef part2(text): return 1 / 0\n"})
    before = folder.read("aoc.toml")
    lines = [("Command", "python -c 'print(99)'"), ("Part 2's line", "")]
    init(folder, "2020 4", *lines, ("not kept", ""))
    assert folder.read("aoc.toml") == before


CALLS_ONLY_PART_2 = """
def part1(words): return sum(map(int, words))
def part2(words): return max(map(int, words))
def show(part, words): print("Part 2:", part(words))
show(part2, open("d4.txt").read().split())
"""
LENDS_ITS_ARGUMENT = """
def part1(words): return sum(map(int, words.split()))
def part2(words): return max(map(int, words))
print(part2(open("d4.txt").read().split()))
"""


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (
            CALLS_ONLY_PART_2.replace(
                "(words): return sum(map(int, words", "(text: str): return sum(map(int, text"
            ),
            "part1(text)",
        ),
        (LENDS_ITS_ARGUMENT, "part1(what part 2 is given)"),
        ("def part1(text): return sum(text)\ndef part2(text): return 5\n", "part1(text)"),
        ("import os\ndef part1(text): os._exit(3)\n", "part1(text)"),
    ],
    ids=["left out", "borrowed", "never called", "crash"],
)
def test_any_failure_of_a_guessed_call_says_so(folder, source, call):
    repo(folder, {4: source})
    shown = screen(folder, "run", 2020, 4)
    assert f"aoc's own guess: `{call}`" in shown
    assert shown.count("`aoc init` and reply `2020 4`") == 1


def test_a_failure_of_the_files_own_call_is_no_guess(folder):
    repo(folder, {4: "def part1(text): return sum(text)\nprint(part1(open('d4.txt').read()))\n"})
    shown = screen(folder, "run", 2020, 4)
    assert "TypeError" in shown
    assert "guess" not in shown


READS_A_SAMPLE_TOO = """
def part1(ropes): return sum(ropes)
def part2(ropes): return max(ropes)
def load(name): return [int(word) for word in open(name)]
ropes = load("d4.txt")
spare = load("samples/d4.txt")
print(part2(ropes))
"""


def test_a_pick_keeps_the_part_that_has_no_line_but_returns_its_answer(folder):
    repo(folder, {4: READS_A_SAMPLE_TOO})
    folder.write("2020/samples/d4.txt", "1\n2\n")
    folder.aoc("run", 2020, 4, "--pick", stdin="0\n1\n")
    assert settings(folder)["puzzle"]["aoc2020_day04"]["printed"] == [True, -1]
    assert answers(folder) == ["34", "30"]


@pytest.mark.parametrize("keys", ["", 'command = "python {solution}"\n'])
def test_one_part_can_be_picked_and_the_other_found_as_usual(folder, keys):
    source = "print('Part 1:', input())\nprint('Part 2: 8')\nprint('really', input())\n"
    repo(folder, {4: source}, keys + 'printed = [true, "really"]\n')
    assert answers(folder) == ["30", "4"]


def test_the_doubt_about_another_file_names_a_step_that_ends_it(folder):
    repo(folder, {4: READS_A_SAMPLE_TOO})
    folder.write("2020/samples/d4.txt", "1\n2\n")
    assert "If it is right, record it" in screen(folder, "run", 2020, 4)
    for part, answer in ((1, 34), (2, 30)):
        folder.aoc("answer", 2020, 4, "--part", part, "--correct", answer)
    assert "Doubtful" not in screen(folder, "run", 2020, 4)


@pytest.mark.parametrize(
    ("source", "step"),
    [
        ("input()\nprint('Part 1: 0')\n", "If it is right, record it"),
        ("print('Part 1: 77')\n", "Have it read the input's file"),
        (
            TAKES_TEXT + "text = open(0).read()\nkept = part1(text) + 1\n",
            "Have the file print the answer",
        ),
        (
            TAKES_TEXT + "assert part1('1 2') == 9\nprint(part1(open(0).read()))\n",
            "Mend the code or the test",
        ),
    ],
)
def test_a_doubt_names_a_next_step(folder, source, step):
    repo(folder, {4: source})
    assert step in screen(folder, "run", 2020, 4)


@posix_only
def test_a_line_may_start_with_the_file_itself(folder):
    folder.write("aoc.toml", LAYOUT.replace("{year}/", "") + "year = 2020\n")
    folder.write("d4.txt", "30\n4\n")
    script = folder.write("d4.py", f"#!{sys.executable}\n{BY_PART}")
    assert "chmod +x" in init(folder, "2020 4", ("Command", "./d4.py d4.txt 1"), ("Command", ""))
    script.chmod(0o755)
    lines = [("Command", "./d4.py d4.txt 1"), ("Part 2's line", "./d4.py d4.txt 2")]
    assert "./d3.py d3.txt 1" in init(folder, "2020 4", *lines, ("right line", "y"))
    assert answers(folder) == ["34", "30"]


@pytest.mark.parametrize(
    "look",
    [
        "os.path.isfile(name)",
        "pathlib.Path(name).exists()",
        "os.access(name, os.R_OK)",
        "os.path.isdir(str(year))",
    ],
)
def test_a_helper_finds_the_input_from_the_root_before_it_opens_it(folder, look):
    helper = f"""
import os, pathlib
def ropes_of(year, day):
    name = "%d/d%d.%s" % (year, day, "txt")
    if not {look}:
        raise SystemExit("no ropes")
    return [int(word) for word in open(name)]
"""
    folder.write("shed/ropes.py", helper)
    source = "from shed.ropes import ropes_of\nropes = ropes_of(2020, 4)\n"
    repo(folder, {4: source + "print(sum(ropes))\nprint(max(ropes))\n"})
    assert answers(folder) == ["34", "30"]
    folder.write("other.txt", "2\n5\n")
    assert answers(folder, 2020, 4, "--input", "other.txt") == ["7", "5"]
