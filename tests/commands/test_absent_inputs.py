"""What a clone makes of known answers whose inputs it lacks."""

import pytest

from harness import LAMP_EXAMPLE, LAMPS
from stand_in_quests import QUEST_TOKEN

QUEST = "ec2024_quest05"


def test_a_named_users_known_answer_fails_without_its_input(folder):
    folder.puzzle(LAMPS, examples=LAMP_EXAMPLE)
    bobs_input = folder.write("inputs/bob/demo.txt", "7 8")
    folder.write("inputs/bob/aoc2021_day02.txt", "1")
    folder.aoc("answer", "demo", "--user", "bob", "--correct", 15)
    bobs_input.unlink()
    run = folder.aoc("check", "--real", "--user", "bob")
    assert run.code == 1
    assert "inputs/bob/demo.txt is absent" in run.text
    assert folder.aoc("check", "--real").code == 0


@pytest.fixture
def clone(folder, site):
    """Two parts of a quest are solved, and only part 1's notes are here, with no part's number."""
    folder.env["EC_SESSION"] = QUEST_TOKEN
    folder.puzzle(LAMPS, name=QUEST, text=None)
    for _ in range(2):
        assert folder.aoc("submit", "--no-examples").code == 0
    for path in [*folder.root.glob("inputs/*.txt"), *folder.root.glob("solutions/*.toml")]:
        path.unlink()
    (folder.root / ".aoc").rename(folder.scratch / "state")
    folder.write(f"inputs/{QUEST}.txt", "10\n20\n30")
    return folder


def test_check_names_the_later_parts_input_as_absent(clone):
    assert f"{QUEST}.part2.txt is absent" in clone.aoc("check", "--real").text


@pytest.mark.parametrize("has_answers", [True, False])
def test_fetch_gets_the_later_parts_input(clone, has_answers):
    if not has_answers:
        (clone.root / "answers.toml").unlink()
    assert clone.aoc("fetch").code == 0
    assert (clone.root / f"inputs/{QUEST}.part2.txt").exists()
    assert clone.aoc("check", "--real", "--json").column("status") == ["correct", "correct"]
