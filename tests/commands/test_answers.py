"""What a part may return, and how it is shown and compared."""

import pytest

LETTERS = "#..#.####\n#..#.#...\n####.###.\n#..#.#...\n#..#.#...\n#..#.####"
TALL_L = "#.....\n" * 9 + "######"
HEADER = "import decimal, fractions, numpy\n"
ANSWERS = {
    "42.0": "42",
    "numpy.int64(42)": "42",
    "numpy.float32(3)": "3",
    "0": "0",
    "-0.0": "0",
    "fractions.Fraction(84, 2)": "42",
    "decimal.Decimal('4.2E+1')": "42",
    "2.0**53 - 1": str(2**53 - 1),
    "2.0**53": repr(2.0**53),
    "True": "1",
    "1.5": "1.5",
    "10**5000": "1" + "0" * 5000,
    "(1, 'a', [2.0])": '[1, "a", [2]]',
    "''": "",
    "None": None,
    repr(LETTERS): "HE",
    repr(LETTERS.replace("#", "█").replace(".", " ")): "HE",
    f"{LETTERS!r}.split()": "HE",
    repr(TALL_L): "L",
    repr(LETTERS + "..#"): LETTERS + "..#",
}
REFUSED = {
    "{1}": "set",
    "b'1'": "bytes",
    "fractions.Fraction(1, 2)": "Fraction",
    "iter([])": "list_iterator",
}


def returning(folder, expressions):
    for number, expression in enumerate(expressions):
        header = HEADER if "numpy" in expression else HEADER.replace(", numpy", "")
        folder.puzzle(f"{header}def part1(text): return {expression}", name=f"p{number:02}")
    return folder.aoc("run", "--json")


def test_each_kind_of_value_becomes_its_text(folder):
    run = returning(folder, ANSWERS)
    assert dict(zip(ANSWERS, run.column("answer"), strict=True)) == ANSWERS
    assert run.code == 0 and run.column("status").count("unsolved") == 1


def test_any_other_value_is_an_error_that_names_its_type(folder):
    run = returning(folder, REFUSED)
    for error, name in zip(run.column("error"), REFUSED.values(), strict=True):
        assert f"type {name}" in error


@pytest.mark.parametrize("text", ["1" + "0" * 5000, "ab" * 35, "[a,b]", "[/x]", ":smile:"])
def test_an_answer_is_shown_whole_and_literally(folder, text):
    folder.puzzle(f"def part1(text): return {text!r}")
    assert text in folder.aoc("run").out


def test_a_terminal_escape_in_an_answer_or_a_title_stays_text(folder):
    folder.puzzle('"""\x1b[2J[red]"""\ndef part1(text): return "\\x1b]0;x\\x07"')
    out = folder.aoc("run").out
    assert "\x1b" not in out and "[red]" in out and r"\x1b]0;x\x07" in out


def test_answers_are_compared_whole_and_floats_within_the_tolerance(folder):
    cases = [
        ("76374950.9050914", "7.637495090348122E7", "correct"),
        ("1.5", "-1.5", "wrong"),
        ("1e-10", "0.0", "correct"),
        ("153", "153.0", "correct"),
        ("float('nan')", "1.0", "wrong"),
        ("10**5000", "1" + "0" * 5000, "correct"),
        ("10**5000 + 1", "1" + "0" * 5000, "wrong"),
        ("10**12 + 1", str(10**12), "wrong"),
        ("'42'", "42", "correct"),
        ("'042'", "42", "wrong"),
        ("(1, 0.1 + 0.2)", "[1, 0.3]", "correct"),
        ("[1]", "[1, 2]", "wrong"),
        ("''", "''", "correct"),
        (repr(LETTERS), "'HE'", "correct"),
    ]
    for number, (value, expected, _) in enumerate(cases):
        examples = f"[[example]]\ninput = '1'\npart1 = {expected}"
        folder.puzzle(f"def part1(text): return {value}", name=f"p{number:02}", examples=examples)
    assert folder.aoc("check", "--json").column("status") == [case[2] for case in cases]


def test_an_answer_past_the_limits_is_refused(folder):
    endless = "(lambda items: items.append(items) or items)([])"
    folder.write("aoc.toml", "timeout = 8")  # less than it takes to write a million digits out
    long = ["1 << 8_000_000", "10**10**6", "'x' * 1_000_001"]
    *errors, nested = returning(folder, [*long, endless]).column("error")
    assert all("1,000,000" in error for error in errors) and "nested" in nested
