"""What git ignores for a secret is not lost, and an input is known in any form that it takes."""

import json
import textwrap

import pytest

from repos import DAY, INPUT, SOLUTION, SUM, commit, real, taken
from stand_in import TOKEN

KEPT = f".aoc/kept/{SOLUTION}"
EXAMPLES = f"solutions/{DAY}.toml"
MOVES = "".join(f"move {line * 7 % 31} from {line % 9}, to {line % 7}\n" for line in range(200))
BRACKETS = "".join(f"{line:012b}\n" for line in range(200)).replace("0", "[").replace("1", "]")
SHORT = "Red starts on square number 7\nBlue starts on square number 3\n"
LENGTH = "def part1(text): return len(text)"


def quoting(text, source=SUM):
    return f"'''\n{text}'''\n{source}\n"


@pytest.fixture
def tracked(native):
    native.write(INPUT, real(1))
    native.aoc("run", DAY)
    return native


@pytest.fixture
def new(tracked):
    """Give a workspace whose solution is committed only on the branch `other`."""
    tracked.git("branch", "other")
    tracked.git("rm", "--cached", SOLUTION)
    tracked.git("commit", "-m", "Forget it")
    return tracked


@pytest.mark.parametrize("theirs", [SUM, quoting(real(1))], ids=["clean", "quoting"])
def test_the_latest_text_outlives_a_checkout(new, theirs):
    new.write(SOLUTION, quoting(real(1), f"{SUM}  # at first"))
    assert KEPT in new.aoc("run", DAY).text
    latest = quoting(real(1), f"{SUM}  # an evening's work")
    new.write(SOLUTION, latest)
    new.aoc("run", DAY)
    new.git("checkout", "other")
    assert "evening" not in (new.root / SOLUTION).read_text()
    new.write(SOLUTION, theirs)
    new.aoc("run", DAY)
    assert (new.root / KEPT).read_text() == latest
    assert taken(new) == []


@pytest.mark.parametrize("words", [f"run {DAY}", "init --yes"])
def test_the_copy_has_no_token(new, site, words):
    new.write(SOLUTION, f"COOKIES = ['{TOKEN}']\n{SUM}\n")
    assert KEPT in new.aoc(*words.split()).text
    assert (new.root / KEPT).read_text() == f"COOKIES = ['<secret>']\n{SUM}\n"


def test_a_short_input_counts_in_code_as_in_a_log(new, site):
    site.inputs[TOKEN] = SHORT
    (new.root / INPUT).unlink()
    new.aoc("fetch", 2021, 1)
    new.write(SOLUTION, quoting(SHORT, LENGTH))
    new.write("out.log", f"starting\n{SHORT}")
    new.aoc("check")
    assert "out.log" not in taken(new)
    assert SOLUTION not in taken(new)
    new.git("add", "-f", SOLUTION)
    assert "real input inside" in new.aoc("doctor").text


def test_a_short_text_in_the_inputs_place_may_be_an_example_in_code_but_not_in_a_log(new):
    new.write(INPUT, SHORT)
    new.write(SOLUTION, quoting(SHORT, LENGTH))
    new.write("out.log", f"starting\n{SHORT}")
    new.aoc("list")
    assert "out.log" not in taken(new)
    assert SOLUTION in taken(new)


def forms_of(text):
    lines = text.splitlines()
    return {
        "out.txt": f"{lines}\n",
        "debug.json": json.dumps(lines, indent=2),
        "scratch.ipynb": json.dumps({"source": text.splitlines(keepends=True)}, indent=1),
        "printed.ipynb": json.dumps({"text": repr(text)}),
        "scratch.py": f"DATA = '''\n{textwrap.indent(text, '    ')}'''\n",
        "long.log": "waiting\n" * 200_000 + str(lines),
    }


@pytest.mark.parametrize("text", [MOVES, BRACKETS], ids=["words", "brackets"])
def test_an_input_in_another_form(tracked, text):
    tracked.write(INPUT, text)
    for name, form in forms_of(text).items():
        tracked.write(name, form)
    tracked.write("some.json", json.dumps(text.splitlines()[:40]))
    tracked.write("reversed.json", json.dumps(text.splitlines()[::-1]))
    tracked.aoc("check")
    assert taken(tracked) == ["reversed.json", "some.json"]


def test_an_input_as_a_printed_grid(tracked):
    tracked.write("grid.txt", str([list(line) for line in real(1).splitlines()]))
    tracked.aoc("check")
    assert taken(tracked) == []


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("name", [SOLUTION, EXAMPLES])
def test_an_input_in_a_tracked_file_is_named(tracked, name, command):
    example = '[[example]]\ninput = "1 2"\npart1 = 3\n'
    tracked.write(EXAMPLES, example)
    commit(tracked)
    start = {SOLUTION: SUM, EXAMPLES: example}[name]
    tracked.write(name, f"{start}\n# {real(1).split()}\n")
    assert f"a real input in {name}, which git tracks" in tracked.aoc(command, DAY).text


def test_an_input_that_is_committed_on_purpose_is_not_named(tracked):
    tracked.write("mine.txt", real(1))
    tracked.write(SOLUTION, f"open('mine.txt').close()\n{SUM}")
    commit(tracked)
    assert "real input" not in tracked.aoc("run", DAY).text


@pytest.mark.parametrize(
    ("puzzle", "name", "is_shared"),
    [
        ("day1", "solutions/input.txt", False),
        ("day1", "1.in", False),
        ("day1", "sample.txt", True),
        ("day1", "tests/1.in", True),
        ("day1", "cases/a.in", True),
        ("topcoder_sum", "mine.txt", True),
    ],
)
def test_a_given_file_of_a_puzzle_that_was_named_by_hand(tracked, puzzle, name, is_shared):
    tracked.write(f"solutions/{puzzle}.py", SUM)
    tracked.write(name, "5\n6\n")
    tracked.write("cases/a.out", "11\n")
    assert tracked.aoc("run", puzzle, "--input", name).code == 0
    assert (name in taken(tracked)) == is_shared


def test_the_file_that_standard_input_came_from(tracked):
    tracked.write("input3.txt", real(3))
    tracked.write("other.txt", real(4))
    assert tracked.aoc("run", DAY, "--input", "-", stdin=real(3)).code == 0
    assert taken(tracked) == ["other.txt"]
