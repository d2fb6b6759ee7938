"""A slip on the command line or among the files gets the step that was meant, and no guess."""

import pytest

from harness import LAMPS


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("test", "aoc check"),
        ("help", "aoc --help"),
        ("help run", "aoc run --help"),
        ("start 2022 1", "aoc new"),
        ("download", "aoc fetch"),
        ("sumbit", "aoc submit"),
        ("Run", "aoc run"),
        ("debug", "aoc run --debug"),
        ("2022 1", "aoc run 2022 1"),
        ("xyzzy", "aoc --help"),
    ],
)
def test_a_word_that_is_no_command_names_the_one_that_was_meant(folder, words, meant):
    run = folder.aoc(*words.split())
    assert run.code == 2
    assert f"`{meant}`" in run.text.replace("aocrun", "aoc")
    assert run.err.count("\n") == 1


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("55386", "--answer 55386"),
        ("42", "--answer 42"),
        ("7", "--answer 7"),
        ("2021", "--answer 2021"),
        ("1234", "--answer 1234"),
        ("EHZFZHCZ", "--answer EHZFZHCZ"),
        ("1 55386", "1 --answer 55386"),
        ("2021 1 55386", "2021 1 --answer 55386"),
    ],
)
def test_an_answer_in_place_of_a_puzzle_is_not_sent(lamps, site, words, meant):
    run = lamps.aoc("submit", *words.split())
    assert run.code == 2
    assert f"`aoc submit {meant}`" in run.text
    assert site.requests == []


def test_aoc_answer_names_the_way_to_send_one(lamps):
    assert "`aoc submit --answer 55386`" in lamps.aoc("answer", 55386).text


def test_a_day_with_no_solution_is_not_taken_for_an_answer(lamps, site):
    assert "--answer" not in lamps.aoc("submit", 2021, 2).text


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("day1", "1"),
        ("Day_01.py", "1"),
        ("d12", "12"),
        ("day3_2022", "2022 3"),
        ("quest5", "ec YEAR 5"),
    ],
)
def test_new_makes_no_day_that_is_tied_to_no_site(lamps, site, name, meant):
    before = lamps.files()
    run = lamps.aoc("new", name)
    assert run.code == 2
    assert f"`aoc new {meant}`" in run.text
    assert lamps.files() == before


def test_such_a_name_can_be_had_by_its_path(lamps, site):
    assert lamps.aoc("new", "solutions/day1.py").code == 0
    assert "Kept the existing" in lamps.aoc("new", "day1").text


@pytest.mark.parametrize(("words", "login"), [("2021 1", "login"), ("ec 2024 5", "login ec")])
def test_new_with_no_token_gets_the_example_and_writes_a_plain_stub(folder, site, words, login):
    folder.aoc("init")
    run = folder.aoc("new", *words.split(), env={"AOC_SESSION": ""})
    assert "Added 1 example" in run.text
    assert f"`aoc {login}`" in run.text
    [stub] = (folder.root / "solutions").glob("*.py")
    assert "def parse(text):" in stub.read_text()
    assert "def part1(lines):" in stub.read_text()
    assert "import" not in stub.read_text()


@pytest.mark.parametrize(
    "words", ["watch", "watch 2023 2", "submit", "submit --answer 5", "repl", "stress", "why"]
)
def test_outside_a_workspace_no_bundled_solution_is_taken_for_the_users(folder, site, words):
    run = folder.aoc(*words.split())
    assert run.code == 2
    assert run.out == ""
    assert run.err.count("\n") == 1
    assert "There is no workspace here" in run.err


def test_the_json_says_which_solution_is_bundled(folder):
    assert folder.aoc("run", 2023, 2, "--json").column("bundled") == [True, True]
    folder.puzzle(LAMPS)
    assert folder.aoc("run", "--json").column("bundled") == [False, False]


def test_beside_the_users_own_files_a_day_does_not_mean_the_bundled_one(folder):
    folder.write("2023/day02/main.py", "print(8)")
    run = folder.aoc("run", 2023, 2, "--json")
    assert run.code == 2
    assert run.rows == []
    assert "`aoc init`" in run.json["error"]


@pytest.mark.parametrize(
    "ending",
    [
        " (conflicted copy)",
        " (Ada's conflicted copy 2023-12-01)",
        ".sync-conflict-20231201-060102-ABCDEFG",
        " copy 2",
        " - Copy (2)",
        " 2",
        "(1)",
        "_BACKUP_4242",
    ],
)
def test_a_stray_copy_is_passed_over_with_a_note(folder, ending):
    folder.puzzle(LAMPS, name="aoc2021_day01")
    copy = folder.write(f"solutions/aoc2021_day01{ending}.py", LAMPS)
    run = folder.aoc("run", "--last", "--json")
    assert run.column("puzzle") == ["aoc2021_day01"] * 2
    assert f"Passed over as a copy: solutions/{copy.name}" in run.text


def test_a_name_that_only_looks_like_a_copy_is_a_puzzle(folder):
    folder.puzzle(LAMPS, name="round 2")
    assert folder.aoc("run", "--json").column("puzzle") == ["round 2"] * 2


@pytest.mark.parametrize("words", [[], ["lamps"]])
def test_a_file_with_no_part1_is_named(folder, words):
    folder.write("solutions/lamps.py", "def part_one(text):\n    return 1")
    assert "solutions/lamps.py has no function named part1" in folder.aoc("run", *words).text
