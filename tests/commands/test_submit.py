"""`aoc submit` against a site that behaves."""

import pytest

from harness import LAMP_EXAMPLE, LAMPS, later
from stand_in import OTHER_TOKEN, PART_ONE, PART_TWO, TOKEN, article
from terminal import Session

DAY = "aoc2021_day01"
INPUT = f"inputs/{DAY}.txt"
LETTERS = "#..#.####\n#..#.#...\n####.###.\n#..#.#...\n#..#.#...\n#..#.####"


def answering(folder, first, second="None", examples=LAMP_EXAMPLE):
    """A solution that is right on the example, and gives these on the real input."""
    source = f"""
        def part1(text):
            return 9 if text.startswith("2") else {first}

        def part2(text):
            return 24 if text.startswith("2") else {second}
    """
    folder.puzzle(source, name=DAY, text=None, examples=examples)


def test_from_a_dropped_in_module_to_an_archive_checked_offline(folder, site):
    folder.puzzle(LAMPS.replace("sum(lamps)", "sum(lamps) + 40"), name=DAY, text=None)
    assert folder.aoc("run", 2021, 1, "--json").column("status") == ["unverified"] * 2
    assert folder.read(INPUT) == "10\n20\n30\n"
    first = folder.aoc("submit")
    assert first.code == 1 and "too high: 100" in first.out, first
    asked = len(site.requests)
    second = folder.aoc("submit")
    assert second.code == 1 and "below 100" in second.text and len(site.requests) == asked
    row = folder.aoc("run", "--json").rows[0]
    assert (row["status"], row["expected"]) == ("wrong", None)

    folder.puzzle(LAMPS, name=DAY, text=None)
    assert "Part 2 is next" in folder.aoc("submit").out
    assert "Both stars" in folder.aoc("submit").out
    done = folder.aoc("submit")
    assert done.code == 0 and "Nothing to send" in done.out
    assert site.posts == [("1", "100"), ("1", "60"), ("2", "6000")]
    assert len(site.asked("/input")) == 1

    site.stop()
    del folder.env["AOC_SESSION"]
    check = folder.aoc("check", "--real", "--json")
    real = [(row["status"], row["answer"]) for row in check.rows if row["input"] == "real"]
    assert check.code == 0 and real == [("correct", "60"), ("correct", "6000")]
    assert "★" in folder.aoc("list").out
    folder.puzzle(LAMPS.replace("sum(lamps)", "sum(lamps[:9]) % 50"), name=DAY, text=None)
    assert folder.aoc("check", "--real").code == 1


def test_bounds_refuse_until_forgotten_or_forced(lamps, site):
    assert "too low" in lamps.aoc("submit", "--answer", 20).out
    assert "above 20 and below 100" in lamps.aoc("submit", "--answer", 100).out
    for answer in (120, 19):
        run = lamps.aoc("submit", "--answer", answer)
        assert run.code == 1 and "above 20 and below 100" in run.text
    lamps.aoc("answer", "--too-high", 50)
    assert lamps.aoc("submit").code == 1 and len(site.posts) == 2
    assert lamps.aoc("submit", "--answer", 55, "--force").code == 1
    lamps.aoc("answer", "--forget", 50)
    assert lamps.aoc("submit").code == 0
    assert site.posts[2:] == [("1", "55"), ("1", "60")]


def test_a_lockout_is_kept_across_commands_and_puzzles_and_force(lamps, site):
    site.penalty = "5 minutes"
    assert "takes no answer for 5m" in lamps.aoc("submit", "--answer", 15).text
    for arguments in (["--force"], [2021, 2, "--answer", 60]):
        run = lamps.aoc("submit", *arguments, env=later(200))
        assert run.code == 1 and "lockout has 1m" in run.text, run
    assert len(site.posts) == 1
    assert lamps.aoc("submit", "--wait", env=later(298)).code == 0


def test_too_recent_is_no_verdict(lamps, site):
    text = "You gave an answer too recently; you have to wait.  You have 4m 32s left to wait."
    site.faults["/answer"] = (200, article(text))
    run = lamps.aoc("submit")
    assert run.code == 1 and "4m 32s" in run.out
    assert "lockout has" in lamps.aoc("submit", env=later(240)).err and len(site.posts) == 1
    assert lamps.aoc("submit", env=later(273)).code == 0


def test_wait_counts_down_and_sends_again(lamps, site):
    text = "You gave an answer too recently. You have 2s left to wait."
    site.faults["/answer"] = (200, article(text))
    with Session(lamps, "submit", "--wait") as terminal:
        terminal.expect("1s until the end of the lockout")
        assert terminal.exit_code() == 0
    first, second = site.asked("/answer")
    assert second.time - first.time >= 2


def test_the_right_answer_for_someone_else(lamps, site):
    run = lamps.aoc("submit", "--answer", 15)
    assert run.code == 1 and "someone else" in run.out


@pytest.mark.parametrize(
    ("second", "reason"),
    [("60", "answer to part 1"), ("24", "answer to an example"), ("9", "answer to an example")],
)
def test_a_suspect_answer_needs_force(folder, site, second, reason):
    site.solve(2021, 1, 1)
    answering(folder, 60, second)
    run = folder.aoc("submit")
    assert run.code == 1 and reason in run.text and site.posts == []
    folder.aoc("submit", "--force")
    assert site.posts == [("2", second)]


def test_a_failing_example_needs_force(folder, site):
    failing = LAMP_EXAMPLE.replace("part1 = 9", "part1 = 8")
    answering(folder, 70, examples=failing)
    run = folder.aoc("submit")
    assert run.code == 1 and "an example fails" in run.err and site.posts == []
    folder.aoc("submit", "--force")
    assert site.posts == [("1", "70")]


@pytest.mark.parametrize("value", ["None", "' '", "[1, 2]", "1.5", "'#.\\n.#'", "1 / 0"])
def test_what_is_no_answer_is_never_sent(folder, site, value):
    answering(folder, value)
    run = folder.aoc("submit", "--force", "--yes")
    assert run.code == 1 and "Not sent" in run.err and site.posts == []


def test_a_dry_run_sends_nothing(folder, site):
    answering(folder, 0)
    run = folder.aoc("submit", "--dry-run", "--yes")
    assert run.code == 0 and "Would send 0" in run.out and site.posts == []


def test_a_part_that_is_not_written_is_not_sent(folder, site):
    site.solve(2021, 1, 1)
    folder.puzzle("def part1(text): return 60", name=DAY, text=None)
    run = folder.aoc("submit")
    assert run.code == 1 and "part 2: the part is missing" in run.text and site.posts == [], run


def test_block_letters_need_consent(folder, site):
    site.answers[TOKEN][1] = "HE"
    answering(folder, repr(LETTERS))
    run = folder.aoc("submit", "--force")
    assert run.code == 1 and "--yes" in run.err and LETTERS in run.err
    with Session(folder, "submit") as terminal:
        terminal.expect(r"Send HE for part 1\? \[y/N\]")
        terminal.type("\n")
        assert terminal.exit_code() == 1
    assert site.posts == []
    assert folder.aoc("submit", "--yes").code == 0 and site.posts == [("1", "HE")]


def test_a_bool_needs_consent(folder, site):
    site.answers[TOKEN][1] = "1"
    answering(folder, "2 > 1")
    run = folder.aoc("submit", "--force")
    assert run.code == 1 and "returned True, a bool" in run.text and site.posts == [], run
    assert folder.aoc("submit", "--yes").code == 0 and site.posts == [("1", "1")]


def test_part_1_solved_in_the_browser_is_recorded_and_part_2_is_next(lamps, site):
    lamps.aoc("submit", "--answer", 100)
    site.solve(2021, 1, 1)
    assert lamps.aoc("submit").code == 0
    assert site.posts == [("1", "100"), ("2", "6000")]
    assert 'part1 = "60"' in lamps.read("answers.toml")


def test_a_refusal_does_not_outlive_a_star_earned_in_the_browser(folder, site):
    answering(folder, 100, 6000)
    folder.aoc("submit")
    site.solve(2021, 1, 1)
    assert "that speaks against 6000" in folder.aoc("submit", env=later(90)).text


def test_a_part_solved_just_before_the_post_is_read_from_the_page(lamps, site):
    site.faults["/answer"] = lambda: site.solve(2021, 1, 1)
    run = lamps.aoc("submit", "--answer", 61)
    assert run.code == 1 and "its answer is 60" in run.text
    assert site.posts == [("1", "61")]


@pytest.mark.parametrize(("answer", "posts"), [(60, []), (6000, [("2", "6000")])])
def test_a_first_typed_answer_goes_to_the_open_part_unless_it_is_part_1s(
    lamps, site, answer, posts
):
    site.solve(2021, 1, 1)
    assert lamps.aoc("submit", "--answer", answer, "--force").code == 0 and site.posts == posts


def test_part_2_waits_for_part_1(lamps, site):
    run = lamps.aoc("submit", "--part", 2)
    assert run.code == 1 and "part 1 is still open" in run.err and site.posts == []
    forced = lamps.aoc("submit", "--part", 2, "--force")
    assert forced.code == 1 and "No guess was used" in forced.text
    assert "Nothing is recorded" in lamps.aoc("answer").out


def test_the_page_overrules_a_record_of_a_star_that_was_never_earned(folder, site):
    answering(folder, 70, 6000)
    folder.aoc("answer", "--correct", 70)
    assert "part 1 as open" in folder.aoc("submit", "--answer", 6000).err
    assert "too high" in folder.aoc("submit").out
    assert '"70"' not in folder.read("answers.toml")
    assert folder.aoc("submit").code == 1 and site.posts == [("1", "70")]


@pytest.mark.parametrize("text", ["10\n20\n", "10\n20\n31\n", "7\n8\n"])
def test_an_input_that_is_not_this_accounts_is_not_sent_for(lamps, site, text):
    lamps.write(INPUT, text)
    run = lamps.aoc("submit")
    assert run.code == 1 and "differs from this account's input" in run.text
    assert site.posts == [] and lamps.read(INPUT) == text


def test_an_input_saved_by_hand_is_compared_once(lamps, site):
    lamps.write(INPUT, "\ufeff10\r\n20\r\n30".encode())
    assert [lamps.aoc("submit").code for _ in range(2)] == [0, 0]
    assert len(site.asked("/input")) == 1


def test_an_example_as_the_input_is_never_sent_for(lamps, site):
    lamps.write(INPUT, "2\n3\n4\n")
    run = lamps.aoc("submit", "--force")
    assert run.code == 1 and "example's input" in run.text and site.posts == []


def test_nor_is_one_pasted_into_the_librarys_cache(lamps, site):
    lamps.write("../home/.config/aocd/me/2021_01_input.txt", "2\n3\n4\n")
    lamps.write("../home/.config/aocd/token2id.json", f'{{"{TOKEN}": "me"}}')
    run = lamps.aoc("submit", "--force")
    assert run.code == 1 and "cache holds an example's input" in run.text and site.posts == []


def test_another_accounts_input_has_answers_of_its_own(lamps, site):
    lamps.aoc("submit")
    lamps.write(INPUT, "7\n8\n")
    assert lamps.aoc("run", "--json").column("status") == ["unverified"] * 2
    assert lamps.aoc("submit", env={"AOC_SESSION": OTHER_TOKEN}).code == 0
    assert site.posts == [("1", "60"), ("1", "15")]


@pytest.mark.parametrize(("year", "day"), [(2021, 25), (2025, 12)])
def test_the_last_star(folder, site, year, day):
    folder.puzzle("def part1(text): return 60", name=f"aoc{year}_day{day}", text=None)
    folder.env["TEST_CLOCK"] = "1800000000"
    assert "claims the last" in folder.aoc("submit").text
    site.may_finish = False
    early = folder.aoc("submit")
    assert early.code == 1 and "needs all the others" in early.text
    site.may_finish = True
    assert f"finished {year}" in folder.aoc("submit").out
    assert site.posts == [("1", "60"), ("2", "0"), ("2", "0")]
    assert folder.aoc("check", "--real", "--json").column("status") == ["correct"]


def test_other_puzzles_have_nowhere_to_go(folder, site):
    folder.puzzle(LAMPS)
    run = folder.aoc("submit")
    assert run.code == 2 and "nowhere to submit" in run.err and "aoc answer" in run.err
    assert site.requests == []


@pytest.mark.parametrize("typed", ["[1, 2]", "(1, 2)", "60.0", "1.5", "nan"])
def test_a_list_or_a_float_is_not_sent_as_text_either(lamps, site, typed):
    assert lamps.aoc("submit", "--answer", typed).code == 1 and site.posts == []


def test_a_typed_answer_waits_for_examples_that_cannot_be_read(lamps, site):
    lamps.write("solutions/aoc2021_day01.toml", "[[example]]\ninput = '1'\npart_1 = 9")
    run = lamps.aoc("submit", "--answer", 9)
    assert run.code == 1 and "part_1" in run.err and site.posts == []


def test_files_that_the_solution_itself_changes_do_not_make_its_answer_stale(lamps, site):
    lamps.write("count.txt", "")
    lamps.write(
        f"solutions/{DAY}.py",
        """
        import os, subprocess, sys
        def part1(text):
            with open("count.txt", "r+") as file:
                file.write(file.read() + "x")
            for name in ("kept.txt", "gone.txt"):
                copy = f"open({name!r}, 'w').write({text!r})"
                subprocess.run([sys.executable, "-c", copy])
                with open(name) as file:
                    lamps = file.read().split()
            os.remove("gone.txt")
            with open("draft", "w") as file:
                file.write(f"TOTAL = {'+'.join(lamps)}")
            os.replace("draft", "made.py")
            __import__("importlib").invalidate_caches()
            return __import__("made").TOTAL
        """,
    )
    run = lamps.aoc("submit")
    assert run.code == 0 and site.posts == [("1", "60")], run


@pytest.mark.parametrize(("shown", "posts"), [("33,45", [("1", "235,146")]), ("9", [])])
def test_coordinates_are_sent_where_the_page_has_some(folder, site, shown, posts):
    site.articles = (PART_ONE.replace("<em>9</em>", f"<em>{shown}</em>"), PART_TWO)
    answering(folder, repr("235,146"), examples=None)
    run = folder.aoc("submit")
    assert site.posts == posts, run
