"""`--profile` names lines and library calls, and `--profile-out` writes the standard file."""

import pstats

import pytest

SOURCE = """
    import copy, time

    class Slow:
        def __deepcopy__(self, memo):
            return time.sleep(0.3)

    def part1(text):
        haystack, found = list(range(20_000)), 0
        for number in range(1, 3000):
            missing = -number not in haystack
            found += missing
        return found

    def part2(text):
        return str(copy.deepcopy(Slow()))
"""


@pytest.mark.windows
def test_the_hottest_line_is_named_even_where_it_calls_nothing(folder):
    folder.puzzle(SOURCE)
    first, second = folder.aoc("run", "--profile", "--json").rows
    assert first["profile_lines"][0]["code"] == "missing = -number not in haystack", first
    assert first["profile_lines"][0]["place"] == "solutions/demo.py:10"
    calls = {(each["function"], each["caller"]): each for each in second["profile_calls"]}
    assert calls["copy.deepcopy", "part2"]["seconds"] > 0.25
    assert calls["time.sleep", "__deepcopy__"]["calls"] == 1


def test_an_adopted_files_top_level_is_not_charged_with_its_parts(folder):
    folder.write("aoc.toml", "[puzzle.aoc2021_day01]\nsolution = 'one.py'\ninput = 'one.txt'")
    folder.write("one.txt", "1")
    source = "import time\ndef part1(text): return time.sleep(0.5) or 1\nprint(part1(input()))"
    folder.write("one.py", source)
    row = folder.aoc("run", "2021", "1", "--part", "1", "--profile", "--json").rows[0]
    own = {each["function"]: each["own_seconds"] for each in row["profile"]}
    assert own["part1"] >= 0.5 and own["<module>"] < own["part1"], row


def test_the_file_is_what_pstats_reads(folder):
    folder.puzzle(SOURCE, examples="[[example]]\ninput = 'a'\npart2 = 'None'\n" * 2)
    run = folder.aoc("run", "--example", "--part", "2", "--profile-out", "../out/run.prof")
    assert "time.sleep __deepcopy__ 1" in run.text and "Hottest lines" in run.text, run
    stats = pstats.Stats(str(folder.root.parent / "out/run.prof")).get_stats_profile()
    assert stats.func_profiles["part2"].ncalls == "2"
    folder.puzzle("def part1(text): return 1", name="single")
    assert folder.aoc("run", "single", "--profile-out", "run.prof").code == 0
    assert "part1" in pstats.Stats(str(folder.root / "run.prof")).get_stats_profile().func_profiles


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--profile-out run.prof", "`aoc run demo --part 1 --profile-out FILE`"),
        ("--part 1 --profile-out solutions/demo.py", "will not replace"),
    ],
)
def test_a_file_is_refused_before_the_run(folder, options, words):
    folder.puzzle("def part1(text): open('ran', 'w')\npart2 = part1")
    before = folder.files()
    run = folder.aoc("run", *options.split())
    assert run.code == 2 and words in run.text and folder.files() == before, run
