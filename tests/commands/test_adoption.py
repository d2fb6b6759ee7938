"""`aoc init` on invented repos, and the other commands on what it adopted."""

import os
import sys
import tomllib

import pytest

from harness import LAMP_EXAMPLE, LAMPS, WINDOWS
from terminal import Session

INPUT = "10\n20\n30\n"
SCRIPT = "a, b, c = map(int, open(0))\nprint(a + b + c)\nprint(a * b * c)\n"
ONE_PART = "a, b, c = map(int, open(0))\nprint(a {0} b {0} c)\n"
LAYOUT = '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/{day}.in"\n'
TITLES = {3: "lamp_list", 4: "fog", 12: "tide-table", 13: "gulls"}
ODD_FOLDER = "it's {{odd}} [2021]" if WINDOWS else 'it\'s {{"odd"}} [2021]'  # it forbids a "


def adopt(folder, files, **options):
    for name, text in files.items():
        folder.write(name, text)
    before = folder.files()
    run = folder.aoc("init", "--yes", **options)
    assert run.code == 0, run
    after = folder.files()
    assert after.get(".gitignore", b"").startswith(before.pop(".gitignore", b""))
    assert {name: after[name] for name in before} == before
    return run


def answers(folder, *arguments, **options):
    run = folder.aoc("run", *arguments, "--json", **options)
    return [row["answer"] or row["error"] for row in run.rows]


@pytest.mark.parametrize(
    ("solution", "data"),
    [
        ("2021/day{d}.py", "2021/input/day{d}.in"),
        ("2021/{d}.py", "2021/{d}.in"),
        ("aoc_2021/day{d:02}.py", "aoc_2021/day{d:02}_input.txt"),
        ("py/2021/day{d:02}.py", "input/2021/day{d:02}.txt"),
        ("2021/{d:02}_{title}/aoc2021{d:02}.py", "2021/{d:02}_{title}/input.txt"),
        ("2021/day{d:02}/solutions.py", "2021/day{d:02}/input"),
        ("src/y21/d{d:02}_{title}.py", "data/2021_{d:02}.txt"),
        ("2021/Day {d} - {title}/{title}.py", "2021/Day {d} - {title}/puzzle_input.txt"),
        ("solutions/2021/day{d:02}.py", "inputs/2021/{d:02}.txt"),
        (ODD_FOLDER + "/day{d}.py", ODD_FOLDER + "/day{d}.txt"),
    ],
)
def test_a_layout_is_one_pattern_that_finds_tomorrows_file(folder, solution, data):
    def files(*days):
        pairs = [(solution, LAMPS), (data, INPUT)]
        return {path.format(d=d, title=TITLES[d]): text for d in days for path, text in pairs}

    decoys = {data.format(d=3, title=TITLES[3]) + "_test.txt": "1", "template/day00.py": LAMPS}
    adopt(folder, files(3, 12) | decoys)
    settings = tomllib.loads(folder.read("aoc.toml"))
    assert len(settings["layout"]) == 1 and "puzzle" not in settings, settings
    for name, text in files(4).items():
        folder.write(name, text)
    run = folder.aoc("run", "--json")
    assert run.column("answer") == ["60", "6000"] * 3, run
    assert run.column("puzzle")[::2] == [f"aoc2021_day{day:02}" for day in (3, 4, 12)]


def test_the_year_comes_from_the_folders_name_or_is_asked_for(folder):
    files = {"day03.py": LAMPS, "inputs/day03.txt": INPUT}
    run = adopt(folder, {f"aoc-2019/{name}": text for name, text in files.items()}, cwd="aoc-2019")
    assert "day{day:02}.py (2019)" in run.text
    assert answers(folder, 2019, 3, cwd="aoc-2019") == ["60", "6000"]
    folder.write("advent/day03.py", LAMPS)
    run = folder.aoc("init", "--yes", cwd="advent")
    assert run.code == 2 and "which year" in run.err
    assert os.listdir(folder.root / "advent") == ["day03.py"]
    assert folder.aoc("init", "--yes", "--year", 21, cwd="advent").code == 2
    assert folder.aoc("init", "--yes", "--year", 2021, cwd="advent").code == 0
    assert "year = 2021" in folder.read("advent/aoc.toml")


def test_a_missing_year_is_asked_for_and_the_layout_is_whole(folder):
    own = ONE_PART.replace("open(0)", 'open("lamps.txt")')
    for name, text in {"part1.py": own.format("+"), "part2.py": own.format("*")}.items():
        folder.write(f"day1/{name}", text)
    folder.write("day1/lamps.txt", INPUT)
    with Session(folder, "init") as session:
        session.expect("Which year")
        session.type("2021\n")
        session.expect(r"\[y/N\]")
        session.type("y\nn\n")
        assert session.exit_code() == 0
    assert answers(folder, 2021, 1) == ["60", "6000"]


def test_the_screen_counts_what_it_found_and_names_the_key_for_the_rest(folder):
    unclear = "class Day:\n    def part1(self): return sum(self.lamps)"
    runner = """
        import importlib, sys
        day = importlib.import_module("{}.day{}".format(*sys.argv[1:])).Day()
        day.lamps = map(int, sys.stdin)
        print("Part 1:", day.part1())
    """
    files = {f"2021/day{day}.py": unclear for day in range(1, 21)} | {"run.py": runner}
    files |= {"2021/day21.py": SCRIPT, "2021/day22.py": SCRIPT, "2021/21.in": INPUT}
    files |= {"2021/day23.py": SCRIPT.replace("0", '"test.txt"'), "rs/2021/day1.rs": ""}
    run = adopt(folder, files | {"2021/1.in": INPUT})
    assert "23 solutions, 2 with no input, 20 left out. Nothing has been run" in run.text
    assert "and 17 more" in run.text
    assert "1 .rs file" in run.text and 'solution = "rs/{year}/day{day}.rs"' in run.text
    assert folder.aoc("list").out.count("left out") == 21
    line = 'command = "python run.py {year} {day}"'
    assert "set command = " in run.text
    folder.write("aoc.toml", f"{folder.read('aoc.toml')}[puzzle.aoc2021_day01]\n{line}")
    assert answers(folder, 2021, 1) == ["60", None]


def test_skip_leaves_out_a_file_in_solutions(folder):
    for name in ("aoc2021_day01", "lamps", "other"):
        folder.puzzle(LAMPS, name=name)
    folder.write("aoc.toml", "[puzzle.aoc2021_day01]\nskip = true\n[puzzle.lamps]\nskip = true")
    assert set(folder.aoc("run", "--json").column("puzzle")) == {"other"}
    assert "`skip`" in folder.aoc("run", "lamps").err


QUEST_INPUTS = {1: "1\n2\n3", 2: "2\n3\n4", 3: "5\n6\n9"}
SUM = "print(sum(map(int, open({}))))\n"
THREE = "".join(f"def part{n}(text): return sum(map(int, text.split()))\n" for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("name", "files", "data"),
    [
        ("everybody-codes", {"2025/08.py": THREE}, "inputs/everybody_codes_e2025_q08_p{}.txt"),
        ("mine", {f"ec2025/8/{c}.py": SUM.format(0) for c in "ABC"}, "ec2025/8/{}.txt"),
        (
            "mine",
            {"events/2025/quest_8/solution.py": "".join(
                SUM.format(f'"input/input_p{n}.txt"') for n in (1, 2, 3)
            )},
            "events/2025/quest_8/input/input_p{}.txt",
        ),
        (
            "everybodycodes",
            {
                "stories/2/1/step1_2.py": "n = sum(map(int, open(0)))\n"
                "print('Step 1:', n)\nprint('Step 2:', n)",
                "stories/2/1/step3.py": SUM.format(0),
            },
            "stories/2/1/input{}.txt",
        ),
    ],
    ids=["functions", "a file for each part", "one script for three inputs", "a story"],
)  # fmt: skip
def test_a_repo_of_quests(folder, name, files, data):
    files = files | {data.format(part): text for part, text in QUEST_INPUTS.items()}
    adopt(folder, {f"{name}/{path}": text for path, text in files.items()}, cwd=name)
    assert 'site = "ec"' in folder.read(f"{name}/aoc.toml")
    run = folder.aoc("run", "--json", cwd=name)
    assert run.column("answer") == ["6", "9", "20"] and not any(run.column("warnings")), run
    assert set(run.column("puzzle")) <= {"ec2025_quest08", "ec2_quest01"}


@pytest.mark.parametrize(
    "names", ["part1 part2", "1 2", "day1a day1b", "main p2", "script1 script2", "go1.1 go1.2"]
)
def test_a_file_for_each_part(folder, names):
    signs = zip(names.split(), "+*", strict=True)
    files = {f"2021/01/{name}.py": ONE_PART.format(sign) for name, sign in signs}
    adopt(folder, files | {"2021/01/input.txt": INPUT})
    assert answers(folder) == ["60", "6000"]


def test_of_several_files_for_a_day_the_plain_one_is_taken_and_a_tie_is_left_out(folder):
    names = ["day3/main.py", "day3/visualise.py", "day4/fast.py", "day4/neat.py"]
    files = {f"2021/{name}": SCRIPT for name in names}
    run = adopt(folder, files | {"2021/day3/input": INPUT, "2021/day4/input": INPUT})
    assert "main.py over visualise.py" in run.text and "neat.py is for the same day" in run.text
    assert answers(folder) == ["60", "6000"]
    assert "`skip`" in folder.aoc("run", 2021, 4).err
    folder.write("aoc.toml", folder.read("aoc.toml").replace("\nskip = true", ""))
    assert answers(folder, 2021, 4) == answers(folder, "2021/day4/neat.py") == ["60", "6000"]


def test_a_file_with_parts_is_preferred_to_a_helper_that_prints(folder):
    parts = "def run1(text): return len(text)\ndef run2(text): return len(text.split())"
    files = {"2021/day1/day1.py": parts, "2021/day1/lamp.py": "def show(): print('*')"}
    adopt(folder, files | {"2021/day1/input.txt": INPUT})
    assert answers(folder) == ["8", "3"]


def test_an_unclear_argument_follows_the_other_files_or_is_left_out(folder):
    vague = "def part1(data): return len(data)"
    run = adopt(folder, {"2021/day1.py": vague, "2021/1.in": INPUT})
    assert "nothing shows what part1 takes" in run.text and folder.aoc("run").code == 2
    folder.write("aoc.toml", LAYOUT + '[puzzle.aoc2021_day01]\nargument = "text"')
    assert answers(folder) == ["8"]
    (folder.root / "aoc.toml").unlink()
    adopt(folder, {"2021/day2.py": "def part1(lines): return 0"})
    assert answers(folder, 2021, 1) == ["3"]


@pytest.mark.parametrize(
    "source",
    [
        "from aocd import submit as send\nsend(1)",
        "from aocd.models import Puzzle\nPuzzle(2021, 1).answer_a = 1",
        "from tools import finish\nfinish(1)",
        "from client import finish\nfinish(1)",
        "import tools\ntools.finish(1)",
        "import subprocess\nsubprocess.run(['./submit.sh', '1'])",
        "def submit(answer): ...\nif __name__ == '__main__': submit(1)",
    ],
)
def test_a_file_that_may_submit_is_named_and_never_run(folder, source):
    marker = "open('ran', 'w')\nprint(1)\n"
    tools = "def finish(answer): tell(answer)\ndef tell(answer): client.post(URL, answer)"
    files = {"2021/day1.py": marker + source, "2021/day2.py": SCRIPT, "tools.py": tools}
    run = adopt(folder, files | {"2021/1.in": INPUT, "2021/2.in": INPUT, "src/client.py": tools})
    assert "2021/day1.py: it may submit" in run.text
    assert answers(folder) == ["60", "6000"]
    assert "2021/day1.py is left out" in folder.aoc("run").text
    named = folder.aoc("run", "2021/day1.py")
    assert named.code == 2 and "allow_submit = true" in named.err
    assert not list(folder.root.rglob("ran"))


def test_check_and_bench_name_what_is_left_out(folder):
    files = {"2021/day1.py": "submit(1)\n" + SCRIPT, "2021/day2.py": SCRIPT, "2021/2.in": INPUT}
    adopt(folder, files)
    for command in (["check"], ["bench", "--budget", 0.01]):
        assert "2021/day1.py is left out" in folder.aoc(*command).text


def test_no_command_runs_such_a_file_until_it_is_allowed(folder, site):
    risky = "def submit(): open('ran', 'w')\nsubmit()\n" + SCRIPT
    adopt(folder, {"2021/day1.py": risky, "2021/1.in": INPUT, "2021/day1.toml": LAMP_EXAMPLE})
    folder.git("init")
    folder.git("add", ".")
    folder.git("commit", "-m", "First")
    for command in (["check"], ["bench"], ["watch"], ["submit", 2021, 1, "--yes"]):
        run = folder.aoc(*command)
        assert run.code and "may submit" in run.text, run
    assert "may submit" in folder.aoc("--aoc", command=(sys.executable, "-m", "pytest")).text
    assert folder.aoc("fetch", 2021, 1).code == 0
    folder.write("2021/day1.py", SCRIPT)
    assert "may submit" in folder.aoc("bench", "--against", "HEAD").text
    assert not list(folder.root.rglob("ran")) and not site.posts
    folder.write("2021/day1.py", risky)
    folder.write("aoc.toml", LAYOUT + "[puzzle.aoc2021_day01]\nallow_submit = true")
    assert answers(folder) == ["60", "6000"] and list(folder.root.rglob("ran"))


def test_a_scripts_answer_is_confirmed_then_checked_and_timed(folder, site):
    adopt(folder, {"2021/day1.py": SCRIPT, "2021/1.in": INPUT, "2021/day1.toml": LAMP_EXAMPLE})
    assert folder.aoc("submit", 2021, 1).code == 1 and not site.posts
    assert folder.aoc("submit", 2021, 1, "--yes").code == 0 and site.posts == [("1", "60")]
    check = folder.aoc("check", "--real", "--json")
    assert check.column("answer") == ["9", "24", "60"] and check.code == 0
    bench = folder.aoc("bench", "--part", 1)
    assert bench.code == 0 and "whole script's" in bench.text


def test_a_function_is_sent_unasked_and_takes_parameters_and_variants(folder, site):
    source = """
        def part1(lamps, times): return sum(lamps) * times
        def loop(lamps, times): return sum(lamps * times)
        VARIANTS = {"part1": [loop]}
        if __name__ == "__main__":
            print(part1([int(n) for n in open("1.in")], 1))
    """
    example = '[[example]]\ninput = "2"\npart1 = 10\nparams = { times = 5 }'
    adopt(folder, {"2021/day1.py": source, "2021/1.in": INPUT, "2021/day1.toml": example})
    assert folder.aoc("check", "--json").column("answer") == ["10", "10"]
    assert folder.aoc("submit", 2021, 1).code == 0 and site.posts == [("1", "60")]


def test_new_and_fetch_follow_the_layout_even_with_no_input_in_git(folder, site):
    own = SCRIPT.replace("open(0)", 'open("input.txt")')
    adopt(folder, {"2021/03_lamps/main.py": own, ".gitignore": "input.txt\n"})
    assert "2021/03_lamps/input.txt" in folder.aoc("list").text + folder.aoc("fetch", 2021, 3).text
    assert answers(folder, 2021, 3) == ["60", "6000"]
    assert folder.aoc("new", 2022, 4).code == 0
    assert folder.read("2022/04_puzzle/input.txt") == INPUT
    assert folder.aoc("run", 2022, 4, "--json").column("status") == ["unsolved"] * 2
    folder.write("2022/04_puzzle/main.py", LAMPS)
    assert folder.aoc("check", 2022, 4).code == 0


def test_watch_follows_a_change_of_shape(folder):
    adopt(folder, {"2021/day1.py": LAMPS, "2021/1.in": INPUT})
    with Session(folder, "watch", 2021, 1) as session:
        session.expect("6000")
        folder.write("2021/day1.py", SCRIPT.replace("a * b * c", "a * b * c + 777"))
        session.expect(r"2 +6777")
        folder.write("2021/day1.py", "submit(1)")
        session.expect("may submit")


@pytest.mark.parametrize(
    "lines",
    [
        'open("test.txt")',
        'io.open(mode="rb", file="test.txt")',
        'pathlib.Path("test.txt").read_text().split()',
        'codecs.open("test.txt", "r", "ascii")',
        'fileinput.input("test.txt")',
        'open(os.open("test.txt", os.O_RDONLY))',
        'numpy.loadtxt("test.txt")',
        'type("Reader", (), {"read": open})().read("test.txt")',
        'pickle.loads(pickle.dumps(open))("test.txt")',
    ],
)
def test_an_answer_from_some_other_file_is_never_reported(folder, lines):
    imports = "import codecs, fileinput, io, numpy, os, pathlib, pickle\n"
    left_on_test = imports + SCRIPT.replace("open(0)", lines)
    adopt(
        folder, {"2021/1/a.py": left_on_test, "2021/1/test.txt": "2\n3\n4", "2021/1/input": INPUT}
    )
    assert all("It read 2021/1/test.txt" in error for error in answers(folder))


def test_failures_show_the_users_own_line(folder):
    source = (
        "def part1(n): return n\nif __name__ == '__main__':\n    n = 1 / 0\n    print(part1(n))"
    )
    files = {"2021/day1.py": source, "2021/day2.py": "print(1)\nexit(3)", "2021/day3.py": "print("}
    adopt(folder, files | {f"2021/{day}.in": INPUT for day in (1, 2, 3)})
    text = folder.aoc("run").text
    assert '"2021/day1.py", line 3' in text and "sys.exit(3)" in text and "SyntaxError" in text


@pytest.mark.posix
def test_what_cannot_be_a_solution_is_passed_over_with_a_count(folder):
    (folder.root / "2021").mkdir()
    (folder.root / "2021/loop").symlink_to(folder.root)
    (folder.root / "2021/day7.py").symlink_to("day7.py")
    os.mkfifo(folder.root / "2021/day8.py")
    files = {"2021/day1.py": LAMPS, "2021/1.in": INPUT, "2021/day2.py": "print 'old'"}
    files |= {"2021/day3.py": b"\0\1\2", "2021/day4.ipynb": "{}", "env/pyvenv.cfg": ""}
    files |= {"env/2021/day5.py": LAMPS, "node_modules/2021/day6.py": LAMPS}
    files |= {"2021/Day 9.html": "", "2021/Day 9_files/day9.py": LAMPS}
    run = adopt(folder, files)
    assert (
        "1 Python 2 file, 1 node_modules folder, 1 notebook, 1 saved web page, "
        "1 symlinked folder, 3 unreadable files, 1 virtual environment"
    ) in run.text
    assert answers(folder) == ["60", "6000"]


def test_init_asks_first_and_a_second_keeps_corrections(folder):
    folder.write("2021/day1.py", LAMPS)
    before = folder.files()
    run = folder.aoc("init")
    assert run.code == 2 and "--yes" in run.err and folder.files() == before
    for reply in ("n", "y"):
        with Session(folder, "init") as session:
            session.expect(r"\[y/N\]")
            session.type(f"{reply}\nn\n")
            assert session.exit_code() == 0
        made = {name for name in folder.files() if not name.startswith(".aoc/")} - set(before)
        assert made == ({"aoc.toml", ".gitignore"} if reply == "y" else set())
    mine = folder.read("aoc.toml") + '\n# mine\n[puzzle.aoc2021_day01]\ninput = "lamps.txt"\n'
    assert "nothing was changed" in adopt(folder, {"aoc.toml": mine, "lamps.txt": INPUT}).text
    folder.write("2022/01/main.py", SCRIPT)
    folder.write("2022/01/input", INPUT)
    folder.puzzle(LAMPS, name="aoc2023_day01", text=INPUT)
    assert folder.aoc("init", "--yes").code == 0 and folder.read("aoc.toml").startswith(mine)
    assert answers(folder) == ["60", "6000"] * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("layout = 3", "[[layout]]"),
        ("[[layout]]", "`solution` must be a path with {day}"),
        ('[[layout]]\nsolution = "day{day}.py"', "add `year`"),
        ('[[layout]]\nsolution = "{year}/{dya}.py"', "`solution` cannot hold {dya}"),
        ('[[layout]]\nsolution = "../{year}/{day}.py"', "inside the workspace"),
        (LAYOUT + 'year = "2021"', "`year` must be a number"),
        (LAYOUT + 'argument = "list"', "`argument` must be one of"),
        (LAYOUT + 'site = "euler"', "`site` must be one of"),
        (LAYOUT + 'command = "run {inptu}"', "`command` cannot hold {inptu}"),
        (LAYOUT + 'command = "run \'a"', "quote that is not closed"),
        (LAYOUT + "alow_submit = true", "Did you mean `allow_submit`"),
        ("[puzzle.day3]", "[puzzle.day3] must name a day"),
        ('[puzzle.aoc2021_day03]\ninput = "/etc/x"', "`input` must be a path inside"),
    ],
)
def test_a_mistake_in_aoc_toml_is_named(folder, text, words):
    folder.write("aoc.toml", text)
    run = folder.aoc("list")
    assert run.code == 2 and words in run.text, run


def test_only_an_adopted_workspace_imports_adoption(folder):
    def loaded(*arguments):
        run = folder.aoc("run", *arguments, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
        in_worker = run.rows[0]["answer"].split()
        return "aocrun.adoption" in run.imported, "aocrun.worker.adopted" in in_worker

    modules = "import sys\ndef part1(text): return ' '.join(sys.modules)"
    folder.puzzle(modules)
    folder.write("aoc.toml", "timeout = 9")
    assert loaded() == (False, False)
    folder.write("2021/day1.py", modules)
    folder.write("inputs/aoc2021_day01.txt", "1")
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day}.py"\nargument = "text"')
    assert loaded(2021, 1) == (True, True)


def test_an_input_that_may_be_another_days_or_an_example_is_not_taken(folder):
    shared = SCRIPT.replace("open(0)", 'open("input.txt")')
    files = {"2021/day1.py": shared, "2021/day2.py": shared, "2021/input.txt": INPUT}
    adopt(folder, files | {"2021/day3.py": LAMPS, "2021/day3t.txt": "2"})
    run = folder.aoc("run", "--json")
    assert run.code == 2 and not run.rows


@pytest.mark.parametrize("data", [b"1\n2", b"1\n2\n", b"1\r\n2\r\n\r\n"])
def test_a_file_sees_the_ending_of_its_own_input(folder, data):
    adopt(folder, {"2021/day1.py": "print(len(open(0).read()))", "2021/1.in": data})
    size = str(len(data.replace(b"\r", b"")))
    assert answers(folder, "--part", 1) == [size]
    assert answers(folder, 2021, 1, "--part", 1, "--input", "-", stdin="3\n4\n") == [size]


@pytest.mark.windows
def test_a_script_with_windows_line_ends_shows_none_and_leaves_no_copy_of_its_input(folder):
    source = b"kept = open('1.in')\r\nprint('lamps')\r\nprint(sum(map(int, kept)))\r\n"
    adopt(folder, {"2021/day1.py": source, "2021/1.in": b"10\r\n20\r\n30\r\n"})
    run = folder.aoc("run", 2021, 1)
    assert "lamps\n60\n" in run.out and "\r" not in run.out, run
    assert list(folder.scratch.iterdir()) == []


def test_an_examples_answer_is_not_taken_for_part_1(folder):
    source = 'for name in ("test.txt", "1.in"): print(sum(map(int, open(name))))'
    adopt(folder, {"2021/day1.py": source, "2021/test.txt": "2", "2021/1.in": INPUT})
    assert answers(folder) == ["60", None]


@pytest.mark.parametrize(
    "source",
    [
        "def solve(text):\n    a, b, c = map(int, text.split())\n"
        "    print(a + b + c)\n    print(a * b * c)",
        "import math\npart_a = lambda text: sum(map(int, text.split()))\n"
        "part_b = lambda text: math.prod(map(int, text.split()))",
        "from aocd import data\nopen('table.txt').read()\na, b, c = map(int, data.split())\n"
        "print(f'Part 1: {a} + {b} + {c} = {a + b + c}')\nprint('Part 2:', a * b * c)",
    ],
    ids=["a solve that prints", "lambdas", "a sum shown, and a second file read"],
)
def test_shapes_that_only_the_users_own_runner_calls(folder, source):
    adopt(folder, {"2021/day1.py": source, "2021/1.in": INPUT, "2021/table.txt": "x"})
    assert answers(folder) == ["60", "6000"]


def test_an_answer_from_an_example_left_in_the_code_is_refused(folder):
    source = "import sys\nTEST = True\nprint(len('2 3 4' if TEST else sys.stdin.read()))"
    adopt(folder, {"2021/day1.py": source, "2021/1.in": INPUT})
    assert "never read the input" in answers(folder)[0]
