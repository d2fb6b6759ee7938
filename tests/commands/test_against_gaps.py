"""`aoc stress --against` passes only if it has compared all that either side has."""

import textwrap

import pytest

PART1 = """
    import math
    def parse(text): return [int(word) for word in text.split()]
    def part1(numbers): return sum(numbers)
"""
PRODUCT = "return math.prod(numbers)"
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n'
BOTH_ANSWERS = EXAMPLE + "part2 = 24\n"
HANGS_ON_INPUT = ("while max(numbers) > 25: pass", PRODUCT)


def solution(*part2):
    """Return a solution whose part 2 has these lines, or that has no part 2."""
    body = "".join(f"    {line}\n" for line in part2)
    return textwrap.dedent(PART1) + (f"def part2(numbers):\n{body}" if part2 else "")


def commit(folder, source, examples):
    folder.puzzle(source, text="10\n20\n30", examples=examples)
    folder.git("init")
    folder.git("add", "solutions")
    folder.git("commit", "-m", "Solve it")


def stress_edit(folder, source, *words):
    folder.write("solutions/demo.py", f"{source}# edited\n")
    return folder.aoc("stress", "--against", "HEAD", "--rounds", 4, "--seed", 1, *words)


def test_a_part_with_no_example_is_compared(folder):
    commit(folder, solution(PRODUCT), EXAMPLE)
    run = stress_edit(folder, solution("return 7"))
    assert run.code == 1
    assert "part2 and HEAD disagree" in run.text


def test_a_revision_is_compared_on_a_part_that_has_its_star(folder):
    commit(folder, solution(PRODUCT), BOTH_ANSWERS)
    folder.aoc("answer", "demo", "--part", 1, "--correct", 60)
    run = stress_edit(folder, solution(PRODUCT).replace("sum(numbers)", "9"))
    assert "part1 and HEAD disagree" in run.text


@pytest.mark.parametrize("examples", [EXAMPLE, BOTH_ANSWERS])
@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ([PRODUCT], [], "HEAD has a part 2, and yours has none"),
        ([], [PRODUCT], "HEAD could not be compared with part2"),
    ],
)
def test_a_part_that_only_one_side_has_is_no_pass(folder, examples, before, after, words):
    commit(folder, solution(*before), examples)
    run = stress_edit(folder, solution(*after))
    assert run.code == 1, run
    assert words in run.text
    assert stress_edit(folder, solution(*after), "--part", 1).code == 0


@pytest.mark.parametrize("examples", [EXAMPLE, BOTH_ANSWERS])
@pytest.mark.parametrize("part2", [[], ["return None"]])
def test_a_part_that_neither_side_has_yet_is_no_fault(folder, examples, part2):
    commit(folder, solution(*part2), examples)
    run = stress_edit(folder, solution(*part2))
    assert run.code == 0, run


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ([PRODUCT], HANGS_ON_INPUT, "part2 does not finish on your input"),
        ([PRODUCT], ["1 // (max(numbers) // 10)", PRODUCT], "it raises ZeroDivisionError"),
        (HANGS_ON_INPUT, ["assert max(numbers) < 25", PRODUCT], "raises AssertionError at line"),
    ],
)
def test_a_part_that_breaks_down_on_a_whole_input_is_no_pass(folder, before, after, words):
    commit(folder, solution(*before), BOTH_ANSWERS)
    run = stress_edit(folder, solution(*after), "--timeout", 0.5, "--part", 2)
    assert run.code == 1, run
    assert words in run.text


def test_an_other_side_that_is_too_slow_for_the_input_is_no_fault(folder):
    commit(folder, solution(*HANGS_ON_INPUT), BOTH_ANSWERS)
    run = stress_edit(folder, solution(PRODUCT), "--timeout", 0.5, "--part", 2)
    assert run.code == 0, run
