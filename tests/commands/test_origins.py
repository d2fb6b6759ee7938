"""An answer comes from the input and from a run that ended well, and no input gets out."""

import pytest

from harness import LAMP_EXAMPLE, LAMPS

INPUT = "10\n20\n30\n"
DAY = "aoc2021_day01"
SUM = "sum(map(int, open('input.txt')))"
COMMAND = "[[layout]]\nsolution = 'bin/{year}-{day:02}.py'\ncommand = 'python {solution}'\n"
LAYOUT = "[[layout]]\nsolution = '{year}/{day:02}/main.py'\ninput = '{folder}/input.txt'\n"


def test_the_pages_example_counts_with_no_example_file(folder, site):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/01/main.py", "open('input.txt').read()\nprint('Part 1:', 2 + 3 + 4)")
    assert "9 is the answer to an example" in folder.aoc("submit", "--yes").text
    assert site.posts == []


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
