"""A star, or a dropped example, leaves the example file readable and keeps every comment."""

import re

import pytest

from aocrun.core.errors import AocError
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace import example_file
from aocrun.workspace.example_edits import revise, set_aside
from aocrun.workspace.examples import read_examples
from aocrun.workspace.root import find_workspace
from harness import LAMPS

EXAMPLES = "solutions/aoc2021_day01.toml"
PARAMS = {
    "dotted": "params.steps = 6  # c-steps\nparams.seeds = [1]\n",
    "inline": "params = { steps = 6, seeds = [1] }  # c-steps\n",
    "header": "[example.params]  # c-head\nsteps = 6  # c-steps\nseeds = [\n  1,  # c-seed\n]\n",
}
BOTH_PARTS = """# c-top
[[ example ]]  # c-header
input = '''
2
3
4
'''  # c-input
"part1" = 9  # c-one
# c-between
part2 = 24  # c-two
guessed = true  # c-guessed
{params}
# c-next
[[example]]
input = "5"
part1 = 5  # c-last"""
TWINS = """[[example]]
input = "2\\n3\\n4"
part2 = 24

[[example]]  # c-header
input = "2\\n3\\n4"  # c-input
part1 = 9  # c-one
guessed = true  # c-guessed
"""


def opened(folder, text):
    folder.write("solutions/aoc2021_day01.py", LAMPS)
    folder.write(EXAMPLES, text)
    workspace = find_workspace(folder.root)
    return workspace, Catalog(workspace).select_one([]).entry


def comments(text):
    return set(re.findall(r"# c-\w+", text))


def summary(entry):
    return [(example.answers, example.params, example.guessed) for example in read_examples(entry)]


@pytest.mark.parametrize("params", PARAMS.values(), ids=PARAMS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("edit", ["confirm", "add a parameter", "drop", "set aside"])
def test_both_parts_are_edited_in_turn(folder, params, line_end, edit):
    text = BOTH_PARTS.format(params=params)
    workspace, entry = opened(folder, "")
    entry.examples_path.write_bytes(text.replace("\n", line_end).encode())
    written = {"steps": 6, "seeds": [1]}
    passed = written | {"size": 7} if edit == "add a parameter" else written
    for part in (1, 2):
        [old] = [example for example in read_examples(entry) if example.guessed]
        assert old.params == written
        if edit == "set aside":
            set_aside(workspace, entry, part, old)
        else:
            new = None if edit == "drop" else old._replace(params=passed)
            revise(workspace, entry, part, old, new)
    confirmed = [] if edit in ("drop", "set aside") else [({1: 9, 2: 24}, passed, False)]
    assert summary(entry) == [*confirmed, ({1: 5}, {}, False)]
    assert comments(folder.read(EXAMPLES)) == comments(text)


def test_a_star_keeps_the_comments_of_a_table_that_joins_its_twin(lamps, site):
    lamps.write(EXAMPLES, TWINS)
    assert "The star confirms 1 example" in lamps.aoc("submit").text
    assert lamps.read(EXAMPLES).count("[[example]]") == 1
    assert comments(lamps.read(EXAMPLES)) == comments(TWINS)


def test_a_star_leaves_dotted_parameters_readable(lamps, site):
    lamps.write("solutions/aoc2021_day01.py", LAMPS.replace("parse(text", "parse(text, **params"))
    lamps.write(EXAMPLES, BOTH_PARTS.format(params=PARAMS["dotted"]))
    assert "The star confirms 1 example" in lamps.aoc("submit").text
    assert lamps.aoc("check").code == 0


def test_text_that_reads_back_differently_never_replaces_the_file(folder, monkeypatch):
    workspace, entry = opened(folder, TWINS)
    text_of = example_file.ExampleFile.text
    monkeypatch.setattr(example_file.ExampleFile, "text", lambda file: text_of(file) + "[params]")
    with pytest.raises(AocError, match="left as it is"):
        revise(workspace, entry, 1, read_examples(entry)[1], None)
    assert folder.read(EXAMPLES) == TWINS
