"""Space around a text answer either does not count, or is shown."""

import pytest


@pytest.mark.parametrize("expected", ["9", '"9"'])
def test_a_final_newline_does_not_count(folder, expected):
    examples = f'[[example]]\ninput = "9"\npart1 = {expected}'
    folder.puzzle('def part1(text): return text + "\\n"', examples=examples)
    run = folder.aoc("check")
    assert run.code == 0
    assert "(below)" not in run.text


def test_a_space_that_counts_is_shown_in_quotes(folder):
    examples = '[[example]]\ninput = "a"\npart1 = "a"'
    folder.puzzle('def part1(text): return text + " "', examples=examples)
    run = folder.aoc("check")
    assert run.code == 1
    assert "'a '" in run.text
