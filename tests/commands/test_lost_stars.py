"""What the site has accepted still judges a part, once git has dropped it from answers.toml."""

import pytest

SOURCE = "solutions/aoc2021_day01.py"
EXAMPLES = "solutions/aoc2021_day01.toml"
SUM = "def part1(text): return sum(map(int, text.split()))\n"
BROKEN = "def part1(text): return 59\n"


@pytest.fixture
def dropped(folder, site):
    folder.write(SOURCE, SUM)
    assert folder.aoc("submit").code == 0
    folder.write("answers.toml", "format = 1\n")
    folder.write(EXAMPLES, "")
    return folder


@pytest.mark.parametrize("command", [["run"], ["check", "--real"]], ids=str)
def test_an_answer_is_judged_and_fetch_is_named(dropped, command):
    run = dropped.aoc(*command)
    assert run.code == 0 and "aoc fetch 2021 1" in run.text, run
    dropped.write(SOURCE, BROKEN)
    run = dropped.aoc(*command)
    assert run.code == 1 and "60" in run.text and "aoc fetch 2021 1" in run.text, run


def test_a_part_that_raises_fails(dropped):
    dropped.write(SOURCE, "def part1(text): return 1 // 0")
    assert dropped.aoc("check", "--real", "--json").column("status") == ["error"]


@pytest.mark.parametrize("options", [[], ["--part", 2]], ids=str)
@pytest.mark.parametrize(
    "stub", ["", "def part2(text): pass", "def part2(text): raise NotImplementedError"]
)
def test_a_commit_from_before_the_part_was_written_passes(folder, site, stub, options):
    folder.write(SOURCE, SUM)
    folder.aoc("submit")
    before = folder.read("answers.toml")
    assert folder.aoc("submit", "--answer", 6000).code == 0
    folder.write("answers.toml", before)
    folder.write(EXAMPLES, "")
    folder.write(SOURCE, SUM + stub)
    run = folder.aoc("check", "--real", "--json", *options)
    assert run.column("status") == ([] if options else ["correct"]), run


@pytest.mark.parametrize("command", [["fetch"], ["fetch", 2021, 1], ["submit"]], ids=str)
def test_the_line_comes_back_and_nothing_is_sent(dropped, site, command):
    dropped.write(SOURCE, BROKEN)
    dropped.aoc(*command)
    assert '"60"' in dropped.read("answers.toml") and len(site.posts) == 1
    assert "aoc fetch" not in dropped.aoc("check", "--real").text


def test_an_answer_from_the_page_is_remembered_too(dropped):
    (dropped.root / ".aoc/puzzles/aoc2021_day01.json").unlink()
    dropped.aoc("fetch")
    dropped.write("answers.toml", "format = 1\n")
    assert dropped.aoc("check", "--real").code == 0


def test_answers_toml_wins(dropped):
    dropped.aoc("answer", "--correct", 59)
    dropped.write(SOURCE, BROKEN)
    assert dropped.aoc("check", "--real").code == 0


@pytest.mark.parametrize("has_line", [True, False])
def test_forget_takes_it_back(dropped, has_line):
    if has_line:
        dropped.aoc("fetch")
    else:
        assert "aoc fetch" in dropped.aoc("answer").text
    assert dropped.aoc("answer", "--forget", 60).code == 0
    assert dropped.aoc("run", "--json").column("status") == ["unverified"]
