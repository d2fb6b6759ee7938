"""An answer comes from the input and from a run that ended well, and no input gets out."""

import pytest

from harness import LAMP_EXAMPLE, LAMPS

INPUT = "10\n20\n30\n"
DAY = "aoc2021_day01"
SUM = "sum(map(int, open('input.txt')))"
COMMAND = "[[layout]]\nsolution = 'bin/{year}-{day:02}.py'\ncommand = 'python {solution}'\n"
LAYOUT = "[[layout]]\nsolution = '{year}/{day:02}/main.py'\ninput = '{folder}/input.txt'\n"


def test_git_ignores_the_copy_that_a_module_opens(folder):
    folder.git("init")
    source = f"def part1(_): return {SUM} + len(open('words.txt').read())"
    folder.puzzle(source, name=DAY, text=INPUT)
    folder.write("input.txt", INPUT)
    folder.write("words.txt", "lamp")
    assert folder.aoc("run").code == 0
    status = folder.git("status", "--porcelain")
    assert "input.txt" not in status
    assert "words.txt" in status


@pytest.mark.parametrize(
    "source",
    [
        f"def part1(text): return {SUM}",
        f"def part1(): return {SUM}",
        f"total = {SUM}\ndef part1(text): return total",
        f"def parse(text):\n    text = {SUM}\n    return text\ndef part1(total): return total",
    ],
)
def test_a_module_that_reads_a_stale_file(folder, site, source):
    folder.puzzle(source, name=DAY, text=INPUT)
    folder.write("input.txt", "1\n2\n")
    assert "reads input.txt, not your input" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    folder.write("input.txt", INPUT)
    assert folder.aoc("submit").code == 0


def test_a_module_may_read_a_table_beside_its_argument(folder, site):
    source = f"def part1(text): return sum(map(int, text.split())) * {SUM}"
    folder.puzzle(source, name=DAY, text=INPUT)
    folder.write("input.txt", "1\n")
    assert folder.aoc("submit").code == 0


@pytest.mark.parametrize(
    ("opened", "is_sent"), [("'input.txt'", False), ("0", True), (f"'inputs/{DAY}.txt'", True)]
)
def test_a_program_must_read_its_input(folder, site, opened, is_sent):
    folder.write("aoc.toml", COMMAND)
    folder.write("bin/2021-01.py", f"print('Part 1:', sum(map(int, open({opened}))))")
    folder.write("input.txt", "1\n2\n")
    run = folder.aoc("submit", "--yes")
    assert bool(site.posts) == is_sent, run


def test_the_pages_example_counts_with_no_example_file(folder, site):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/01/main.py", "open('input.txt').read()\nprint('Part 1:', 2 + 3 + 4)")
    assert "9 is the answer to an example" in folder.aoc("submit", "--yes").text
    assert site.posts == []


def test_a_program_that_dies_after_its_answer(folder, site):
    folder.write("aoc.toml", COMMAND)
    folder.write("bin/2021-01.py", "print('Part 1:', sum(map(int, open(0))))\nraise SystemExit(3)")
    assert "exited with code 3" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    assert folder.aoc("submit", "--force", "--yes").code == 0
    assert folder.aoc("check", "--real").code == 1


@pytest.mark.parametrize(("first_expects", "is_sent"), [(9, True), (8, False)])
def test_a_test_of_a_later_part_is_no_evidence(folder, site, first_expects, is_sent):
    source = f"""
        def part1(lamps): return sum(lamps)
        def part2(lamps): return 0
        lamps = [int(line) for line in open('input.txt')]
        assert part1([2, 3, 4]) == {first_expects}
        assert part2([2, 3, 4]) == 24
        print(part1(lamps))
        print(part2(lamps))
    """
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/01/main.py", source)
    run = folder.aoc("submit", "--yes")
    assert bool(site.posts) == is_sent, run
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    assert folder.aoc("check", "--real").code == 1


@pytest.mark.parametrize("command", ["", "command = 'python main.py'\ncwd = '{folder}'"])
def test_a_lone_answer_for_a_later_part_with_its_own_input(folder, command):
    folder.write("aoc.toml", f"{LAYOUT}site = 'ec'\n{command}")
    folder.write("2024/05/main.py", f"print({SUM})")
    folder.write("2024/05/input.txt", INPUT)
    [row] = folder.aoc("run", "--part", 2, "--json").rows
    assert row["answer"] == "60"
    assert "Only one answer was printed" in row["warnings"][0]
    assert folder.aoc("run", "--json").column("answer").count("60") == 1


@pytest.mark.parametrize("words", ["why", "why --json", "stress --seed 1", f"new {DAY}"])
@pytest.mark.parametrize("on_input", ["int(text)", "len({text: 1, text + '': 2})"])
def test_no_command_logs_a_whole_input(folder, site, words, on_input):
    source = f"""
        def part1(text): return {on_input} if text.startswith('qzmvkrw') and len(text) == 8 else 9
        def plain(text): return 9
        VARIANTS = {{"part1": [plain]}}
    """
    folder.puzzle(source, name=DAY, text="qzmvkrwt", examples=LAMP_EXAMPLE)
    assert "qzmvkrwt" not in folder.aoc(*words.split()).text


def test_known_answers_never_pass_on_the_bundled_solutions(folder):
    folder.puzzle(LAMPS, name=DAY, text=INPUT)
    folder.aoc("answer", DAY, "--correct", 60)
    (folder.root / "solutions").rename(folder.root / "src")
    run = folder.aoc("check", "--real")
    assert run.code == 2
    assert "no solutions/ folder" in run.text


@pytest.mark.parametrize("has_answers", [True, False])
def test_a_layout_whose_files_were_moved(folder, has_answers):
    folder.write("aoc.toml", '[[layout]]\nyear = 2021\nsolution = "day{day:02}.py"\n')
    folder.write("day01.py", "print(60)")
    if has_answers:
        folder.aoc("answer", 2021, 1, "--correct", 60)
    (folder.root / "src").mkdir()
    (folder.root / "day01.py").rename(folder.root / "src/day01.py")
    run = folder.aoc("check")
    assert run.code == 2
    assert "No file matches the layout in aoc.toml: day{day:02}.py" in run.text


def test_run_doubts_a_module_that_opens_another_days_input(folder):
    source = f"def part1(text): return sum(map(int, open('inputs/{DAY}.txt')))"
    folder.puzzle(source, name=DAY, text=INPUT)
    folder.puzzle(source, name="aoc2021_day02", text="1\n2\n")
    assert f"{DAY}.txt, not your input" in folder.aoc("run", 2021, 2).text
    assert "not your input" not in folder.aoc("run", 2021, 1).text
