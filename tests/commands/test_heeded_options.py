"""An option takes effect, or the command says that it cannot."""

import pytest

SUM = "def part1(text): return sum(map(int, text.split()))"


def test_check_runs_the_input_of_the_user_that_it_is_given(folder):
    folder.puzzle(SUM, examples='[[example]]\ninput = "2"\npart1 = 2')
    folder.write("inputs/bob/demo.txt", "7\n8\n")
    folder.aoc("answer", "--user", "bob", "--part", 1, "--correct", 16)
    run = folder.aoc("check", "--user", "bob")
    assert run.code == 1, run
    assert "16" in run.text


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run --debug --timeout 1", "cannot go with --timeout"),
        ("run --step --jobs 2", "cannot go with --timeout or --jobs"),
        ("run --part 2 --part 1", "--part takes one value"),
        ("check -k one -k two", "-k takes one value"),
        ("answer --wrong 3 --wrong=4", "--wrong takes one value"),
        ("new other --wait", "no unlock to wait for"),
    ],
)
def test_an_option_that_would_be_dropped_is_refused(folder, site, command, words):
    folder.puzzle(SUM)
    run = folder.aoc(*command.split())
    assert run.code == 2, run
    assert words in run.text


def test_a_later_limit_replaces_an_earlier_one_and_a_flag_may_repeat(folder):
    folder.puzzle(SUM)
    assert folder.aoc("run", "--timeout", 5, "--last", "--timeout", 9, "--last").code == 0


def test_a_name_that_matches_no_example_is_told_beside_the_real_inputs(folder):
    for name in ("one", "two"):
        folder.puzzle(SUM, name=name)
        folder.aoc("answer", name, "--part", 1, "--correct", 1)
    assert "No example to run" in folder.aoc("check", "--real", "-k", "absent").text


@pytest.mark.parametrize(("path", "is_used"), [("2020/day01.py", False), ("day01.py", True)])
def test_init_says_when_no_file_takes_the_year(folder, path, is_used):
    folder.write(path, "print(len(open('input.txt').read()))")
    run = folder.aoc("init", "--yes", "--year", 2021)
    assert run.code == 0, run
    assert ("--year 2021 has no effect" not in run.text) == is_used
