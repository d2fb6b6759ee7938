"""A known answer judges a variant, in `aoc check --real` and in `aoc stress --save`."""

import tomllib

import pytest

SOLUTION = """
    import time
    def parse(text): return list(map(int, text.split()))
    def part1(numbers): {}
    def other(numbers): {}
    VARIANTS = {{"part1": [other]}}
"""
RIGHT = "return sum(numbers)"
WRONG = "return sum(n for n in numbers if n != 7)"


def write(folder, part, variant, *, starred=True, examples=None):
    text = "1\n7\n3" + "\n2" * 20
    folder.puzzle(SOLUTION.format(part, variant), text=text, examples=examples)
    if starred:
        folder.aoc("answer", "--correct", 51)


@pytest.mark.parametrize(("variant", "status"), [(RIGHT, "correct"), (WRONG, "wrong")])
def test_check_runs_a_variant_on_the_real_input(folder, variant, status):
    write(folder, RIGHT, variant)
    run = folder.aoc("check", "--real", "--json")
    assert run.column("status") == ["correct", status]
    assert run.code == (status == "wrong")


@pytest.mark.parametrize("variant", ["time.sleep(600)", "assert len(numbers) < 5", "pass"])
def test_a_variant_that_cannot_take_the_real_input_is_named(folder, variant):
    write(folder, RIGHT, variant)
    run = folder.aoc("check", "--real")
    assert run.code == 0 and "other (demo, part 1)" in " ".join(run.text.split()), run


def saved(folder):
    run = folder.aoc("stress", "--seed", 1, "--save")
    assert "Saved in" in run.out, run
    return tomllib.loads(folder.read("solutions/demo.toml"))["example"][-1]


@pytest.mark.parametrize(("part", "variant"), [(RIGHT, WRONG), (WRONG, RIGHT)])
def test_save_sides_with_the_known_answer(folder, part, variant):
    write(folder, part, variant)
    example = saved(folder)
    assert example["part1"] == 7 and "guessed" not in example


def test_save_sides_with_a_confirmed_example(folder):
    write(folder, RIGHT, WRONG, starred=False, examples='[[example]]\ninput = "7\\n1"\npart1 = 8')
    example = saved(folder)
    assert example["part1"] == 7 and "guessed" not in example


def test_without_evidence_the_saved_answer_is_unconfirmed(folder):
    write(folder, WRONG, RIGHT, starred=False, examples='[[example]]\ninput = "1\\n2"\npart1 = 3')
    example = saved(folder)
    assert example["part1"] == sum(map(int, example["input"].split())) and example["guessed"]
    assert "could not tell" in folder.aoc("check").text
