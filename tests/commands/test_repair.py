"""Unconfirmed examples: the first choice, parameters, what a star settles, and `--pick`."""

import json
import sys
import tomllib

import pytest

from aocrun.core.model import Input, Outcome, Result, Solution
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.unconfirmed import drop, settle
from aocrun.sites.advent.calendar import day_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace
from harness import LAMPS
from pages import block, html, result
from stand_in import PART_ONE, PART_TWO
from stand_in_quests import QUEST_TOKEN, TEXTS, part_text
from terminal import Session

NIGHT = day_of(2035, 3)
SOURCE, EXAMPLES = f"solutions/{NIGHT.id}.py", f"solutions/{NIGHT.id}.toml"
RIGHT, DECOY = "2\n3\n4", "1\n1"
# The second block is taken for the example, and nothing in its look gives it away.
MISLEADING = block("For example:", RIGHT) + block("Consider these:", DECOY) + result(9)
GLOWING = block("For example:", RIGHT) + result(54, "After 6 nights there are")
NIGHTS = "def part1(text, nights: int = 64):\n    return nights * sum(map(int, text.split()))\n"
AFTER_64 = "<p><em>How many are there after 64 nights?</em></p>"
SUM = (
    "def part1(text):\n    print('summing', text.split())\n    return sum(map(int, text.split()))\n"
)


@pytest.fixture
def night(folder):
    folder.env |= {"TEST_CLOCK": str(NIGHT.unlocks_at + 60)}
    folder.write("solutions/.keep", "")
    return folder


def start(folder, source, *bodies, **options):
    folder.write("page.html", html(*bodies, year=NIGHT.event, **options))
    assert folder.aoc("new", "--from", "page.html", env={"AOC_SESSION": ""}).code == 0
    folder.write(SOURCE, source)


def examples(folder):
    return tomllib.loads(folder.read(EXAMPLES)).get("example", [])


def state_of(folder):
    workspace = find_workspace(folder.root)
    return PuzzleState(Ledger(workspace), Catalog(workspace).select_one([]).entry)


def passed(state, example, part, **repair):
    given, repaired = Input("example", example.text, example), example._replace(**repair)
    return Result(Solution(state.entry), part, None, given, "correct", Outcome(), repaired=repaired)


def test_the_block_like_the_real_input_is_chosen_for_both_parts(night):
    night.write(f"inputs/{NIGHT.id}.txt", "10\n20\n")
    drawing = block("For example:", "2 *\n3 **")
    start(night, LAMPS, block("For example:", RIGHT) + drawing + result(9), drawing + result(24))
    assert {each["input"] for each in examples(night)} == {f"{RIGHT}\n"}


def test_a_wrong_solution_does_not_pass_on_another_block(night):
    stages = block("For example:", "3 4 3") + block("Without repeats this is:", "3 4")
    start(night, SUM, stages + result(7))
    run = night.aoc("check", "--json")
    assert run.column("answer") == ["10"]
    assert run.code == 1


def test_an_off_by_one_fails_with_the_parameter_of_the_answer(night):
    stages = "".join(result(9 * nights, f"After {nights} nights there are") for nights in (2, 3, 4))
    source = NIGHTS.replace("return nights", "return (nights + 1)")
    start(night, source, block("For example:", RIGHT) + stages, question=AFTER_64)
    run = night.aoc("check")
    assert run.code == 1
    assert run.text.count("With the page's `nights = 4` it gives 45.") == 1
    assert "585" not in run.text  # which the default gives
    in_pytest = night.aoc("--aoc", command=(sys.executable, "-m", "pytest"))
    assert "With the page's `nights = 4` it gives 45." in in_pytest.text


def test_where_the_page_suggests_no_value_the_failure_names_params(night):
    start(night, NIGHTS, block("For example:", RIGHT) + result(54))
    run = night.aoc("check")
    assert run.code == 1
    assert "`params`" in run.text


def test_a_variant_gets_the_parameters_of_its_part(night):
    variants = "VARIANTS = {'part1': [part1, lambda text, nights=64: nights]}\n"
    start(night, NIGHTS + variants, GLOWING, question=AFTER_64)
    before = night.read(EXAMPLES)
    assert night.aoc("check", "--json").column("answer") == ["54", "54", "6"]
    assert night.read(EXAMPLES) == before


@pytest.mark.parametrize(
    ("second", "told"),
    [(result(12), "nights = 6"), (result(14, "After 7 nights there are"), "nights = 7")],
)
def test_part_two_inherits_the_parameters_that_it_takes(night, second, told):
    source = "def part1(text, nights=64, wick=1, hue=''):\n    return 54\n"
    source += "def part2(text, nights=64, *, hue=''):\n    return 2 * nights if hue else 0\n"
    start(night, source, block("For example:", RIGHT) + result(54), second, question=AFTER_64)
    first = (
        f"input = {json.dumps(RIGHT)}\npart1 = 54\nparams = {{nights = 6, wick = 2, hue = 'red'}}"
    )
    night.write(
        EXAMPLES, night.read(EXAMPLES).replace("part1 = 54\n", "") + f"[[example]]\n{first}"
    )
    warnings = night.aoc("check", "--part", 2, "--json").column("warnings")
    assert warnings == [[f'It passes with hue = "red", {told}.']]


def test_check_and_pytest_pass_an_example_with_a_parameter_by_analogy(night):
    start(night, NIGHTS, GLOWING, question=AFTER_64)
    run = night.aoc("check")
    assert run.code == 0 and "It passes with nights = 6." in run.text, run
    assert night.aoc("--aoc", command=(sys.executable, "-m", "pytest")).code == 0


def test_a_quests_example_gets_its_parameter(night, site):
    story, outcome = "Ring for <b>64 nights</b>.", "After 6 nights they have rung <b>54</b> times."
    site.quests.texts = (part_text("Part I", story, RIGHT, outcome, "How often?"), *TEXTS[1:])
    night.aoc("new", "ec", 2024, 5, env={"EC_SESSION": QUEST_TOKEN})
    night.write("solutions/ec2024_quest05.py", NIGHTS)
    assert night.aoc("check", "--json").column("warnings") == [["It passes with nights = 6."]]


def test_the_second_run_has_the_users_time_limit(night):
    source = "def part1(text, nights=64):\n    while nights == 6: pass\n    return 0\n"
    start(night, source, GLOWING, question=AFTER_64)
    assert night.aoc("check", "--timeout", 0.5, "--json").column("status") == ["timeout"]


def test_after_a_timeout_the_pages_parameter_is_tried(night):
    source = "def part1(text, nights=64):\n    while nights == 64: pass\n    return 54\n"
    start(night, source, GLOWING, question=AFTER_64)
    assert night.aoc("check", "--timeout", 0.2).code == 0


@pytest.mark.parametrize("past", ["--force", "--no-examples"])
def test_a_star_comments_out_an_example_that_the_accepted_code_fails(night, site, past):
    decoy = block("Consider these:", DECOY) + "<ul>"
    site.articles = (PART_ONE.replace("<ul>", decoy), PART_TWO)
    night.aoc("new")
    night.write(SOURCE, LAMPS)
    run = night.aoc("submit", past)
    assert "fails 1 unconfirmed example, now turned into a comment" in run.text, run
    assert "# 1\n# 1\n# '''\n# part1 = 9\n" in night.read(EXAMPLES)
    assert night.aoc("check", "--real", "--part", 1).code == 0


EDITED = """format = 1
# above
[[example]]
name = "mine"  # a name
input = "1"
part1 = 9  # checked
part2 = 24  # not yet
guessed = true

# about the next
[[example]]
input = "5"
part1 = 5
"""


def test_a_star_splits_an_example_and_keeps_edits_and_comments(night):
    night.write(SOURCE, LAMPS)
    night.write(EXAMPLES, EDITED)
    state = state_of(night)
    results = [passed(state, read_examples(state.entry)[0], 1, params={"n": 6})]
    assert settle(state, results, 2) is None and night.read(EXAMPLES) == EDITED
    assert "1 example" in settle(state, results, 1)
    assert examples(night) == [
        {"name": "mine", "input": "1", "part1": 9, "params": {"n": 6}},
        {"input": "5", "part1": 5},
        {"name": "mine", "input": "1", "part2": 24, "guessed": True},
    ]
    text = night.read(EXAMPLES)
    assert all(line[line.index("#") :] in text for line in EDITED.split("\n") if "#" in line)
    assert "# about the next\n[[example]]" in text
    assert settle(state, results, 1) is None and night.read(EXAMPLES) == text


@pytest.mark.parametrize("header", ["[[example]]", "[[ example ]]  # first"])
def test_dropping_takes_one_part_and_then_the_example_but_no_other_comment(night, header):
    night.write(SOURCE, LAMPS)
    night.write(EXAMPLES, EDITED.replace("[[example]]", header, 1))
    state = state_of(night)
    drop(state, read_examples(state.entry)[0], 2)
    assert [each.answers for each in read_examples(state.entry)] == [{1: 9}, {1: 5}]
    drop(state, read_examples(state.entry)[0], 1)
    assert examples(night) == [{"input": "5", "part1": 5}]
    assert "# above" in night.read(EXAMPLES) and "# about the next" in night.read(EXAMPLES)


def test_an_input_that_looks_like_an_empty_table_is_kept(night):
    night.write(SOURCE, LAMPS)
    night.write(EXAMPLES, EDITED.replace('input = "1"', "input = '''\n[[example]]\n[[1]]'''"))
    state = state_of(night)
    drop(state, read_examples(state.entry)[0], 2)
    assert examples(night)[0]["input"] == "[[example]]\n[[1]]"


def test_a_dropped_example_comes_back_only_when_asked_for(night, site):
    night.aoc("new")
    state = state_of(night)
    drop(state, read_examples(state.entry)[0], 1)
    assert night.aoc("new").code == 0 and examples(night) == []
    assert night.aoc("examples").code == 0 and len(examples(night)) == 1


def test_pick_takes_several_examples_with_parameters_and_keeps_what_is_there(night):
    start(night, SUM, MISLEADING)
    run = night.aoc("examples", "--from", "page.html", "--pick", stdin="2 n=6 k=x, 2 n=7\n1\n=63\n")
    assert run.code == 0 and "Kept" in run.text, run
    assert [
        (each["part1"], each.get("params"), each.get("guessed")) for each in examples(night)
    ] == [
        (9, None, True),
        (9, {"n": 6, "k": "x"}, None),
        (63, {"n": 7}, None),
    ]


def test_pick_asks_before_it_drops_an_example(night):
    start(night, SUM, MISLEADING)
    with Session(night, "examples", "--from", "page.html", "--pick") as session:
        for prompt, reply in (("to skip", "2"), ("For 2:", ""), ("Drop part 1's", "y")):
            session.expect(prompt)
            session.type(f"{reply}\n")
        assert session.exit_code() == 0
    assert examples(night) == [{"input": f"{RIGHT}\n", "part1": 9, "source": "the puzzle page"}]
