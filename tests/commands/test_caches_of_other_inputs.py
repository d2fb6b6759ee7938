"""A cache belongs to the input that it was made from, and a dry run doubts as a real one does."""

import pytest

from terminal import Session

DAY = "aoc2021_day01"
DOUBT = "sum.cache, which a run on another input wrote"
CACHING = """
    import os
    def part1(text):
        if not os.path.exists("sum.cache"):
            with open("sum.cache", "w") as file:
                file.write(str(sum(map(int, text.split()))))
        return int(open("sum.cache").read())
"""


@pytest.fixture
def day(folder, site):
    folder.puzzle(CACHING, name=DAY, text=None)
    folder.write(f"inputs/friend/{DAY}.txt", "70\n80\n90\n")
    return folder


def test_a_friends_cache_is_put_back(day, site):
    day.aoc("run", 2021, 1, "--user", "friend")
    day.aoc("submit")
    assert site.posts == [("1", "60")]


@pytest.mark.parametrize("options", [[], ["--dry-run"]], ids=str)
def test_a_friends_cache_that_stays_stops_a_submission(day, site, options):
    # The guard replaces `os.listdir`, and not the built-in function behind it.
    unseen_look = CACHING.replace(
        'not os.path.exists("sum.cache")', '"sum.cache" not in __import__(os.name).listdir()'
    )
    day.puzzle(unseen_look, name=DAY, text=None)
    day.aoc("run", 2021, 1, "--user", "friend")
    run = day.aoc("submit", *options)
    assert DOUBT in run.text
    assert run.code == 1
    assert site.posts == []


def test_my_cache_is_doubted_for_a_friend_and_not_for_me(day):
    day.aoc("run", 2021, 1)
    assert DOUBT in day.aoc("run", 2021, 1, "--user", "friend").text
    assert DOUBT not in day.aoc("run", 2021, 1).text


def test_my_cache_is_doubted_for_a_given_input(day):
    day.aoc("run", 2021, 1)
    assert DOUBT in day.aoc("run", 2021, 1, "--input", "-", stdin="1 2").text


def test_a_dry_run_asks_on_a_terminal_and_sends_nothing(folder, site):
    folder.puzzle("def part1(text): return 0", name=DAY, text=None)
    with Session(folder, "submit", "--dry-run") as submit:
        submit.expect("Would you send 0")
        submit.type("y\n")
        submit.expect("Nothing was sent")
        assert submit.exit_code() == 0
    assert site.posts == []


def test_a_file_in_the_runners_own_scratch_folder_holds_no_answer_back(folder, site):
    source = """
        import os
        def part1(text):
            os.makedirs(os.environ["AOCD_DIR"], exist_ok=True)
            path = os.path.join(os.environ["AOCD_DIR"], "draft")
            with open(path, "w") as file:
                file.write(text)
            with open(path) as file:
                return sum(map(int, file))
    """
    folder.puzzle(source, name=DAY, text=None)
    run = folder.aoc("submit", 2021, 1)
    assert site.posts == [("1", "60")], run
