"""Reading answers.toml and timings.toml as git left them, and writing them in order."""

import collections
import random
import tomllib

import pytest

from aocrun.core.errors import AocError
from aocrun.files.formats import parse_toml
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import SavedTime, read_timings, save_timings

CONFLICT = """\
# mine
format = 1

[a.x]
part1 = "1"

<<<<<<< HEAD
# by hand
[c.x]
part1 = "3" # lucky
{base}=======
[b.x]
part1 = "#2"
>>>>>>> 1a2b3c4 (Solve b)
part2 = "9"
"""
UNION = {
    Key("a", "x"): {1: "1"},
    Key("b", "x"): {1: "#2", 2: "9"},
    Key("c", "x"): {1: "3", 2: "9"},
}
MENDED = """\
# mine
format = 1

a.x.part1 = "1"
a.x.part2 = "5"
b.x.part1 = "#2"
b.x.part2 = "9"
# by hand
c.x.part1 = "3" # lucky
c.x.part2 = "9"
"""


def ledger_of(folder, text):
    (folder / "answers.toml").write_bytes(text.encode())
    return Ledger(Workspace(folder))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("base", ["", '||||||| base\n[gone.x]\npart1 = "0"\n'])
def test_a_conflict_is_read_as_the_union_and_mended_by_the_next_write(tmp_path, base, newline):
    ledger = ledger_of(tmp_path, CONFLICT.format(base=base).replace("\n", newline))
    assert ledger.answers == UNION
    ledger.set_correct(Key("a", "x"), 2, "5")
    assert ledger.answers_path.read_bytes() == MENDED.replace("\n", newline).encode()


@pytest.mark.parametrize(
    "text",
    [
        '[a.x]\npart1 = "1"\n[b.x]\npart1 = 2\n[a.x]\npart1 = 1\n',
        "<<<<<<< a\n<<<<<<< b\n[a.x]\npart1 = 1\n=======\n[b.x]\npart1 = 2\n>>>>>>> c\n"
        "=======\n>>>>>>> d\n",
        "<<<<<<<<<< a\nformat = 1\n[a.x]\npart1 = 1\n==========\n[b.x]\npart1 = 2\n>>>>>>>>>> b",
        "<<<<< a\n[a.x]\npart1 = 1\n=====\n[b.x]\npart1 = 2\n>>>>> b",
        "<<<<<<< a\n[a.x]\npart1 = 1\n=======\n>>>>>>> b\n=======\n[b.x]\npart1 = 2\n",
        "=======\nformat = 1\na.x.part1 = 1\n>>>>>>> b\nformat = 1\nb.x.part1 = 2\n<<<<<<< a\n",
        "[a.x]\npart1 = 1\nb.x.part1 = 2\n",
        "<<<<<<< a\na.x.part1 = 1\n||||||| c\na.x.part1 = 0\nb.x.part1 = 2\n=======\n>>>>>>> b\n",
    ],
    ids=[
        "a table twice",
        "a conflict inside another",
        "longer markers",
        "shorter markers",
        "markers out of place between tables",
        "markers out of place between lines",
        "a line after a table",
        "an ancestor's lines",
    ],
)
def test_other_remains_of_a_merge(tmp_path, text):
    assert ledger_of(tmp_path, text).answers == {Key("a", "x"): {1: "1"}, Key("b", "x"): {1: "2"}}


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ('[a.x]\npart1 = "17"', '[a.x]\npart1 = "23"', "a.x.part1: 17 and 23"),
        ("format = 1", "format = 2", "Upgrade"),
        ("", "[a.x", "not valid TOML.*line 4"),
        ("[a.x]\npart1\u00a0= 1", "", "no-break space"),
        ("[a.x]\n=======\npart1 = 1", "", "overlap, in the table at line 3"),
        ('a.x.part1 = "17"', 'a.x.part1 = "23"', "a.x.part1: 17 and 23"),
        ("a.x.part1 = 1", "b.x.part1 = two", "not valid TOML.*line 4"),
    ],
)
def test_what_cannot_be_merged_is_named_and_kept(tmp_path, ours, theirs, words):
    text = f"<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> theirs\n"
    with pytest.raises(AocError, match=words):
        ledger_of(tmp_path, text).set_correct(Key("z", "x"), 1, "1")
    assert (tmp_path / "answers.toml").read_text(encoding="utf-8") == text


def test_a_picture_is_neither_a_marker_nor_a_comment(tmp_path):
    ledger = ledger_of(tmp_path, "[a.x]\npart1 = '''\n#.#\n=======\n[#]'''\n")
    ledger.set_correct(Key("a", "x"), 2, "5")
    assert ledger.answers == {Key("a", "x"): {1: "#.#\n=======\n[#]", 2: "5"}}
    assert ledger.answers_path.read_text().count("#") == 3


def test_of_two_timings_the_later_is_kept_whole(tmp_path):
    (tmp_path / "timings.toml").write_text(
        '[b.part1]\n<<<<<<< HEAD\nseconds = 1\nparse_seconds = 3\ndate = "2025-01-01"\n=======\n'
        'seconds = 2\ndate = "2025-01-02"\n>>>>>>> theirs\n'
    )
    workspace = Workspace(tmp_path)
    assert read_timings(workspace) == {"b": {1: SavedTime(2, date="2025-01-02")}}
    save_timings(workspace, {("a", 2): SavedTime(5)})
    assert list(tomllib.loads((tmp_path / "timings.toml").read_text())) == ["format", "a", "b"]


def test_the_comments_in_a_table_of_times_stay_with_its_line(tmp_path):
    path = tmp_path / "timings.toml"
    path.write_text("format = 1\n# slow\n[b.part1] # why?\n# cold\nseconds = 1 # at best\n")
    save_timings(Workspace(tmp_path), {("a", 1): SavedTime(5)})
    assert path.read_text().endswith("# slow\n# cold\nb.part1 = { seconds = 1 } # why? # at best\n")


def test_a_comment_that_two_keys_have_stays_twice(tmp_path):
    path = tmp_path / "timings.toml"
    path.write_text("format = 1\n# ---\n[b.part1]\n# ---\nseconds = 1\n")
    save_timings(Workspace(tmp_path), {("a", 1): SavedTime(5)})
    assert path.read_text().count("# ---") == 2


def test_mangled_conflicts_are_read_or_refused_and_a_write_loses_nothing(tmp_path):
    rng, endings = random.Random(1), collections.Counter()
    lines = CONFLICT.format(base="||||||| base\n").split("\n")
    junk = [*lines, "'''", '"', "[", "a = 1", "[a]", "[[a.x]]", "x = [\n1, # one\n]", "[a.x.part1]"]
    for _ in range(500):
        mangled = list(lines)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(mangled))
            mangled[at : at + rng.randrange(2)] = rng.sample(junk, rng.randrange(2))
        ledger = ledger_of(tmp_path, "\n".join(mangled))
        try:
            before = {key: parts for key, parts in ledger.answers.items() if parts}
        except AocError:
            endings["refused"] += 1
            continue
        endings["read"] += 1
        if endings["read"] % 4 == 0:
            ledger.set_correct(Key("z", "x"), 1, "7")
            assert ledger.answers == before | {Key("z", "x"): {1: "7"}}
            assert tomllib.loads(ledger.answers_path.read_text())["format"] == 1
    assert endings["read"] > 100 and endings["refused"] > 100


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}", "{}", "x = 'a' \n[[{}]]"])
@pytest.mark.parametrize("step", ["a.", '"=,#" . '])
def test_a_very_long_dotted_key_is_refused(form, step):
    with pytest.raises(ValueError, match="dots, the limit"):
        parse_toml(form.format(step * 15_000 + "a"))


def test_dots_in_strings_comments_and_numbers_are_no_key():
    dots = "a." * 500
    text = f"# {dots}\na = '''\n{dots}'''\nb = \"\\\"{dots}\"\nc = [{'1.5,' * 500}]"
    assert parse_toml(text) == {"a": dots, "b": f'"{dots}', "c": [1.5] * 500}
