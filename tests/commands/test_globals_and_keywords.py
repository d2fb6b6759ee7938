"""Shapes of a solution that plain Python runs well: globals, a variant's keywords, a bool."""

import pytest

EXAMPLES = '[[example]]\ninput = "2 3"\npart1 = 5\n[[example]]\ninput = "4"\npart1 = 4'
FILLS = "N = []\ndef parse(text): N.extend(map(int, text.split()))\n"
SUMS = "def part1(): return sum(N)\n"
READ = "open('inputs/demo.txt').read()"


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "if __name__ == '__main__':\n    parse(input())",
        "def go(): parse(input())\nif __name__ == '__main__':\n    go()",
        "def test_it(): parse('1')",
    ],
)
def test_a_parse_that_fills_globals_is_called_before_the_part(folder, ending):
    folder.puzzle(FILLS + SUMS + ending, text="10 20", examples=EXAMPLES)
    assert folder.aoc("check").code == 0
    assert folder.aoc("run", "--json").column("answer") == ["30"]


def test_the_prompt_has_those_globals_filled(folder):
    folder.puzzle(FILLS + SUMS, text="10 20")
    assert "30" in folder.aoc("repl", stdin="print(part1())\n").out


@pytest.mark.parametrize(
    "rest",
    [
        f"parse({READ})\n{SUMS}",
        f"def load(): parse({READ})\nload()\n{SUMS}",
        f"def load(): parse({READ})\ndef part1():\n    load()\n    return sum(N)",
    ],
)
def test_a_parse_that_the_solution_calls_is_not_called_twice(folder, rest):
    folder.puzzle(FILLS + rest, text="10 20")
    assert folder.aoc("run", "--json").column("answer") == ["30"]


@pytest.mark.parametrize(("value", "is_told"), [("64", True), ("6", False)])
def test_a_wrong_variant_is_told_of_the_keyword_that_it_lacks(folder, value, is_told):
    source = f"""
        def part1(text, *, steps=64): return steps
        def brute(text): return {value}
        VARIANTS = {{"part1": [brute]}}
    """
    folder.puzzle(source, examples='[[example]]\ninput = "1"\nparams = { steps = 6 }\npart1 = 6')
    assert ("`brute` does not take the parameter 'steps'" in folder.aoc("check").text) == is_told


@pytest.mark.parametrize(
    ("value", "written", "code"),
    [("True", "True", 0), ("False", "false", 0), ("True", "1", 0), ("True", "False", 1)],
)
def test_a_bool_matches_its_name_in_an_answer_file(folder, value, written, code):
    folder.puzzle(f"def part1(text): return {value}", examples='[[example]]\nfiles = "t/*.in"')
    folder.write("solutions/t/a.in", "1\n")
    folder.write("solutions/t/a.ans", f"{written}\n")
    assert folder.aoc("check").code == code
