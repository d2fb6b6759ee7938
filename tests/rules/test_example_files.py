"""Examples in pairs of files: how they are found, compared and explained."""

import pytest

from aocrun.core.answers import passes
from aocrun.core.errors import AocError
from aocrun.core.model import Answer, Entry, Example, Puzzle
from aocrun.display.explanation import difference
from aocrun.workspace.examples import picked, read_examples


@pytest.fixture
def read(tmp_path):
    root = tmp_path / "workspace"

    def read(keys, *names):
        files = dict.fromkeys(names) | {"p.toml": f"[[example]]\n{keys}"}
        for name, text in files.items():
            (root / "solutions" / name).parent.mkdir(parents=True, exist_ok=True)
            (root / "solutions" / name).write_bytes((text or f"\ufeff{name}\r\n").encode())
        return read_examples(Entry(Puzzle.plain("p"), root / "solutions/p.py", root, root / "in"))

    return read


def test_each_input_has_the_answer_of_its_stem(read):
    names = ["t/10.in", "t/10.out", "t/2.in", "t/2.ans", "t/2.out", "t/._2.in", "t/d.in/x"]
    for pattern in ("t/*.in", "t/*", "../solutions/t/*.in"):
        found = read(f'files = "{pattern}"\npart = 2\nslow = true', *names)
        assert [(each.name, each.text, each.answers, each.slow) for each in found] == [
            ("2", "t/2.in", {2: "t/2.ans"}, True),
            ("10", "t/10.in", {2: "t/10.out"}, True),
        ]


def test_files_of_one_stem_are_told_apart_and_a_name_heads_them_all(read):
    names = [f"t/{folder}/1.{suffix}" for folder in "ab" for suffix in ("in", "ans")]
    found = read('files = "t/**/*.in"\nname = "big"', *names)
    assert [each.name for each in picked(found, "big")] == ["big/a/1", "big/b/1"]


@pytest.mark.parametrize("other", ["a", "a.txt"])
def test_two_inputs_cannot_share_an_answer(read, other):
    with pytest.raises(AocError, match=r"would both take their answer from a\.ans"):
        read('files = "t/*"', f"t/{other}", "t/a.in", "t/a.ans")


def test_no_input_is_lost_to_anothers_name(read):
    inputs = ["t/a.1", "t/a.1.in", "t/u/a.in"]
    found = read('files = "t/**/*"', *inputs, "t/a.ans", "t/a.1.ans", "t/u/a.ans")
    assert [example.text for example in found] == inputs


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('files = "test/*.in"', "'test/\\*.in' matches no input file, starting from .*solutions"),
        *[(f'files = "{odd}"', "matches no input") for odd in ("", ".", "x**y", "\\u0000", "[")],
        ('files = "u/*.in"', "u/2.in has no answer. Save it in 2.ans or 2.out"),
        ('files = "../../*.in"', "stays inside the workspace"),
        ('files = "/**/*.in"', "stays inside the workspace"),
        ('files = ["t/*.in"]', "`files` must be a string"),
        ('files = "t/*.in"\ninput = "1"', "drop `input`"),
        ('files = "t/*.in"\npart1 = 1', "drop `part1`"),
        *[(f'files = "t/*.in"\npart = {odd}', "must be 1, 2 or 3") for odd in (0, "true", "'1'")],
        ('input = "1"\npart = 2', "`part` goes with `files`"),
        *[(f'input = "1"\ntolerance = {odd}', "must be 0 or more") for odd in (-1, "nan", "inf")],
        *[(f'input = "1"\ntolerance = {odd}', "below 1, such as 1e-6") for odd in (1, "1e6")],
        ('input = "1"\ntolerance = "1e-6"', "`tolerance` must be a number"),
    ],
)
def test_a_mistake_is_named(read, keys, message):
    with pytest.raises(AocError, match=f"p.toml, example 1.*{message}"):
        read(keys, "t/1.in", "t/1.out", "u/2.in")


@pytest.mark.posix
@pytest.mark.parametrize("linked", ["1.in", "1.out"])
def test_no_link_leads_outside(read, tmp_path, linked):
    read('files = "*.in"', "1.in", "1.out")
    (tmp_path / "private").write_text("private")
    (tmp_path / "workspace/solutions" / linked).unlink()
    (tmp_path / "workspace/solutions" / linked).symlink_to(tmp_path / "private")
    with pytest.raises(AocError, match=f"{linked} leads outside the workspace"):
        read('files = "*.in"')


def test_no_pattern_climbs_out_through_a_wildcard(read):
    with pytest.raises(AocError, match="outside the workspace"):
        read('files = "**/../../*.in"', "../../1.in", "../../1.out")


@pytest.mark.parametrize(("limit", "most"), [("MOST_PAIRS", 1), ("MOST_BYTES", 20)])
def test_too_much_is_refused(read, monkeypatch, limit, most):
    monkeypatch.setattr(f"aocrun.workspace.example_pairs.{limit}", most)
    with pytest.raises(AocError, match="the limit"):
        read('files = "*.in"', "1.in", "1.out", "2.in", "2.out")


def from_file(tmp_path, tolerance=None):
    return Example("", {}, answer_file=tmp_path, tolerance=tolerance)


@pytest.mark.parametrize(
    ("got", "kind", "expected", "tolerance", "right"),
    [
        (" 1  2\n\n3\n", "text", "1 2 3", None, True),
        ("", "text", "", None, True),
        ("yes", "text", "YES", None, False),
        ("1 2 3", "text", "1 2", None, False),
        ("1", "whole", "1 2", None, False),
        ("12", "whole", "1 2", None, False),
        ("10000000000001", "whole", "10000000000000", None, False),
        ("7", "whole", "007", None, False),
        ("7", "whole", "7.000", None, True),
        ("x 0.30000000000000004", "text", "x .3", None, True),
        ("0.5000001", "float", "0.5", None, False),
        ("0.5000001", "float", "0.5", 1e-6, True),
        ("1000000.5", "float", "1E6", 1e-6, True),
        ("0.50001", "float", "0.5", 1e-6, False),
        ("1e-05", "float", "1e-5", None, True),
        ("0.00001", "text", "1E-5", None, True),
        ("2e-05", "float", "1e-5", None, False),
        ("100000", "whole", "1e5", None, True),
        ("1000000000900", "whole", "1000000000000.0", None, False),
        ("9007199254740993", "whole", "9007199254740992.0", None, False),
        ("1", "whole", "1e99999999999999999999", None, False),
        ("00000e12", "text", "00000e34", None, False),
        ("1_0", "text", "10", 1e-6, False),
        ("2e999", "text", "1e999", 1e-6, False),
        ("[1, 2]", "list", "[1,2]", None, True),
        ('["a b"]', "list", '{"a b"}', None, True),
        ('["a  b"]', "list", '["a b"]', None, False),
        ("[1, 2]", "list", "[1,2,3]", None, False),
        ("[1, 2]", "list", "[1,2", None, False),
        ("[0.5000001]", "list", "[0.5]", 1e-6, True),
        ("[1, 2]", "text", "[1,2]", None, False),
        ("a b", "text", '"a b"', None, True),
        ("a  b", "text", '"a b"', None, False),
        ("", "text", '""', None, True),
        ("c", "text", "'c'", None, True),
    ],
)
def test_an_answer_from_a_file(tmp_path, got, kind, expected, tolerance, right):
    assert passes(Answer(got, kind), expected, from_file(tmp_path, tolerance)) == right


@pytest.mark.parametrize(
    ("got", "expected"),
    [("0.3334", 0.3333), ("100.01", 100), ("[[0.3334]]", [[0.3333]]), ("a 0.3334", "a 0.3333")],
)
def test_a_tolerance_serves_any_example(got, expected):
    answer = Answer(got, "list" if isinstance(expected, list) else "text")
    verdicts = [passes(answer, expected, Example("", {}, tolerance=t)) for t in (1e-3, 1e-6, None)]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize(
    ("got", "kind", "expected", "place", "rows"),
    [
        ("a\nb  c d", "text", "a\nb c e", "line 2, word 3", ["a", "b c e", "b  c d\n     ^"]),
        ("a b", "text", "a b\nc", "line 2, word 1", ["a b", "c", "a b (the end)\n   ^"]),
        ("a\nb", "text", "a", "line 2, word 1", ["a", "a (the end)", "b\n^"]),
        ("1.0 2.5", "text", "1.00 2.6", "line 1, word 2", ["1.00 2.6", "1.0 2.5\n      ^"]),
        ("[1, 2, 4]", "list", "[1,2,3]", "line 1, item 3", ["[1, 2, 3]", "[1, 2, 4]\n       ^"]),
    ],
)
def test_the_first_difference_is_marked(tmp_path, got, kind, expected, place, rows):
    found = difference(Answer(got, kind), expected, from_file(tmp_path))
    assert [text for _, text in found] == [f"first at {place}", *rows]


def test_a_long_word_is_shown_around_its_difference_and_spaces_count_outside_files():
    rows = dict(difference(Answer("1" * 500 + "2" + "1" * 500), "1" * 1001, None))
    line, mark = rows["got"].split("\n")
    assert len(line) <= 70 and line[mark.index("^")] == "2"
    assert dict(difference(Answer("a  b c"), "a b d", None))["got"] == "a  b c\n  ^"
