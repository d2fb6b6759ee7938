"""`aoc init`, `aoc new` and `aoc examples`."""

import ast
import tomllib

import pytest

from aocrun.sites.advent.calendar import day_of
from harness import LAMPS, REPO
from stand_in import PART_ONE, PART_TWO, TOKEN, Site
from terminal import Session

# No table of example locations knows this day, as none does on a puzzle's own night.
NIGHT = day_of(2035, 3)
LATER = {"TEST_CLOCK": str(NIGHT.unlocks_at + 60)}
SOURCE, EXAMPLES = f"solutions/{NIGHT.id}.py", f"solutions/{NIGHT.id}.toml"
STATEMENT = r"""
Definition
Class:	Shelf
Method:	mean
Parameters:	int[], String
Returns:	double
Method signature:	double mean(int[] sizes, String label)
(be sure your method is public)

Examples
0)
{1, 2,
 2}
"it\'s \\ \"odd\""
Returns: 1.6666666666666667
A remark.
1)
{4}
""
Returns: 4
""".replace("odd", "'''")


@pytest.fixture
def night(folder):
    folder.env |= LATER
    folder.write("solutions/.keep", "")
    return folder


def examples(folder, name=EXAMPLES):
    return tomllib.loads(folder.read(name))["example"]


def test_init_makes_a_workspace_and_a_second_changes_nothing(folder):
    folder.git("init")
    assert folder.aoc("init").code == 0
    assert folder.read(".env.example") == (REPO / ".env.example").read_text()
    assert (folder.root / "solutions").is_dir() and (folder.root / "inputs").is_dir()
    private = [".env", "inputs/aoc2021_day01.txt", ".aoc/x"]
    private += ["inputs/alice/aoc2021_day01.txt", "inputs/ec2024_quest05.part2.txt"]
    assert folder.git("check-ignore", "inputs/topcoder_x.txt", *private).split() == private
    folder.write(".env.example", "# mine")
    before = folder.files()
    assert folder.aoc("init").code == 0 and folder.files() == before


def test_new_writes_todays_stub_input_and_guessed_example_once(night, site):
    run = night.aoc("new")
    assert run.code == 0 and "Unconfirmed" in run.err, run
    assert ast.get_docstring(ast.parse(night.read(SOURCE))) == "Lamp List"
    assert night.read(f"inputs/{NIGHT.id}.txt") == "10\n20\n30\n"
    assert examples(night) == [
        {"input": "2\n3\n4\n", "part1": 9, "source": "the puzzle page", "guessed": True}
    ]
    assert night.aoc("run", "--json").column("status") == ["unsolved", "unsolved"]
    night.write(SOURCE, LAMPS)
    night.write(EXAMPLES, "# my note\n" + night.read(EXAMPLES).replace("= 9", "= 10  # mended"))
    before, asked = night.files(), len(site.requests)
    assert (night.aoc("new").code, night.aoc("examples").code) == (0, 0)
    started = {".aoc/started.json": b""}  # which tells a watch of each `aoc new`
    assert night.files() | started == before | started and len(site.requests) == asked


def test_the_first_star_brings_part_twos_example(night, site):
    night.aoc("new")
    night.write(SOURCE, LAMPS)
    night.write(EXAMPLES, "# my note\n" + night.read(EXAMPLES))
    assert night.aoc("submit").code == 0
    assert [each.get("guessed") for each in examples(night)] == [None, True]
    assert night.aoc("submit").code == 0
    assert examples(night) == [
        {"input": "2\n3\n4\n", "part1": 9, "part2": 24, "source": "the puzzle page"}
    ]
    assert night.read(EXAMPLES).startswith("# my note\n")


@pytest.mark.parametrize("token", [{}, {"AOC_SESSION": TOKEN}])
def test_with_no_token_or_no_network_new_writes_what_it_can(night, token):
    run = night.aoc("new", env={"AOC_URL": "http://127.0.0.1:1"} | token)
    assert run.code == 0 and "missing" in run.err, run
    assert "def part1" in night.read(SOURCE) and "[[example]]" in night.read(EXAMPLES)


def test_a_later_new_fills_in_what_was_missing(night, site):
    night.aoc("new", env={"AOC_SESSION": ""})
    night.aoc("new")
    assert "Lamp List" in night.read(SOURCE) and len(examples(night)) == 1


def test_wait_writes_the_stub_first_and_asks_nothing_before_the_unlock(night, site):
    with Session(night, "new", "--wait", env={"TEST_CLOCK": str(NIGHT.unlocks_at - 600)}) as early:
        early.expect(f"until {NIGHT.label}")
        assert (night.root / SOURCE).exists() and site.requests == []
        early.type("\x03")
        assert early.exit_code() == 130
    site.faults["/input"] = (404, "Please don't repeatedly request this endpoint")
    run = night.aoc(
        "new", NIGHT.event, NIGHT.number, "--wait", env={"TEST_CLOCK": str(NIGHT.unlocks_at - 2)}
    )
    assert run.code == 0 and examples(night)[0]["part1"] == 9, run


def test_the_users_template_is_used(night, site):
    night.write("aoc.toml", 'template = "mine.py"')
    night.write("mine.py", '"""$title"""\nDAY = $year, $day  # costs $5\n# $id $input')
    night.aoc("new")
    names = "# aoc2035_day03 inputs/aoc2035_day03.txt"
    assert night.read(SOURCE) == f'"""Lamp List"""\nDAY = 2035, 3  # costs $5\n{names}'


def test_a_bare_day_is_of_the_event_edited_last_and_a_device_is_no_id(lamps, site):
    assert "2021 day 2" in lamps.aoc("new", 2).text and "inputs/aoc2021_day02.txt" in lamps.files()
    for name in ("con", "NUL.py", "com1"):
        run = lamps.aoc("new", name)
        assert run.code == 2 and "Windows" in run.text, run


def test_whatever_a_page_holds_stays_text(night, site):
    site.title = 'a/../b """ \\N{x} $day\\'
    block = "''' \\n \"\"\" \x1b \t&lt;x&gt;\n[[example]]"
    site.articles = (PART_ONE.replace("2\n3\n4", block), PART_TWO)
    night.write(f"inputs/{NIGHT.id}.txt", block)  # an example must look like the input
    assert night.aoc("new").code == 0
    assert ast.get_docstring(ast.parse(night.read(SOURCE))) == site.title
    assert examples(night)[0]["input"] == block.replace("&lt;x&gt;", "<x>")


def test_a_wrong_guess_is_marked_stops_a_submission_and_can_be_picked_again(night, site):
    diagram = "<p>So, for example, that makes <code><em>77</em></code>.</p><p><em>What is"
    site.articles = (PART_ONE.replace("<p><em>What is", diagram), PART_TWO)
    night.aoc("new")
    night.write(SOURCE, LAMPS)
    check = night.aoc("check")
    assert check.code == 1 and "aoc examples 2035 3 --pick" in check.out
    assert night.aoc("submit", "--dry-run").code == 1
    picked = night.aoc("examples", "--pick", stdin="1\n99\n2\n")
    assert picked.code == 0 and "99 is not on the list" in picked.out, picked
    assert examples(night) == [{"input": "2\n3\n4\n", "part1": 9, "source": "the puzzle page"}]


def test_a_saved_page_names_its_own_puzzle(night):
    night.write("page.html", Site().page(NIGHT.event, NIGHT.number))
    assert night.aoc("new", 2021, 1, "--from", "page.html").code == 2
    assert night.aoc("new", "--from", "page.html").code == 0
    assert examples(night)[0]["part1"] == 9


def test_a_statement_gives_its_signature_and_all_its_examples(night):
    night.write("statement.txt", STATEMENT)
    run = night.aoc("new", "topcoder_shelf", "--from", "statement.txt")
    assert run.code == 0, run
    stub = night.read("solutions/topcoder_shelf.py")
    assert "sizes: list[int], label: str) -> float:" in stub
    solved = (
        "assert label in ('', 'it\\'s \\\\ \"' + \"'''\" + '\"'); return sum(sizes) / len(sizes)"
    )
    night.write("solutions/topcoder_shelf.py", stub.replace("return None", solved))
    assert night.aoc("check", "--json").column("status") == ["correct", "correct"]
    before = night.files()
    night.aoc("examples", "--from", "statement.txt")
    assert night.files() == before


@pytest.mark.parametrize("text", ["a shopping list", STATEMENT.replace("{4}", "{4")])
def test_a_file_that_cannot_be_read_whole_is_refused_with_nothing_written(night, text):
    night.write("saved.txt", text)
    before = night.files()
    run = night.aoc("new", "topcoder_x", "--from", "saved.txt")
    assert run.code == 2 and "saved.txt" in run.err and night.files() == before


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "_hidden", "test_x", "a b"])
def test_an_id_that_could_not_be_found_again_is_refused(night, name):
    before = night.files()
    assert night.aoc("new", name).code == 2 and night.files() == before
