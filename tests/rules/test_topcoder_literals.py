"""`read_arguments`, the one public function."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aocrun.topcoder import read_arguments


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (" \n", []),
        ('[0, -6],\n[],\n["]"],\n1', [[0, -6], [], ["]"], 1]),
        ("1 -2\n+3\xa0007", [1, -2, 3, 7]),
        ("9223372036854775807L, 5LL", [2**63 - 1, 5]),
        ("3.5E8 .8 -1. 1e-9 153", [3.5e8, 0.8, -1.0, 1e-9, 153]),
        ('"" "  a,  {b} " "\xa0"', ["", "  a,  {b} ", "\xa0"]),
        (r'"\\" "\"" "\'" "\n\d" "\\\""', ["\\", '"', "'", r"\n\d", '\\"']),
        (r"""'a' ' ' '\'' '\\' '"' '\' '''""", ["a", " ", "'", "\\", '"', "\\", "'"]),
        ('"ab" +\n "cd"+"e" +1', ["abcde", 1]),
        ("{} { } {\r\n1 ,\r\n2\r\n}", [[], [], [1, 2]]),
        ('{{1}, {}}, ("a",) ()', [[[1], []], ["a"], []]),
    ],
)
def test_values_and_their_types(text, values):
    assert repr(read_arguments(text)) == repr(values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('1\n  "open\n"', "line 2, column 3: this string has no closing quote"),
        ("1\n{2,\n3", "line 2, column 1: this array has no closing '}'"),
        ("{1 2}", "line 1, column 4: expected ',' or '}', found '2}'"),
        ("{1,,2}", "line 1, column 4: expected a number"),
        ("(1}", "line 1, column 3: expected ',' or ')'"),
        ("1,,2", "line 1, column 3: expected a number"),
        ('"a""b"', "line 1, column 4: expected a space"),
        ("'ab'", "line 1, column 1: single quotes hold one character"),
        ("1e999", "too large for a double"),
        ("9" * 1001, "at most 1,000 characters"),
        ("{" * 100_000, "line 1, column 33: arrays nest at most 32 deep"),
        *[
            (
                word,
                f"line 1, column 1: expected a number, a quoted string or an array, found '{word}",
            )
            for word in ["black", "nan", "inf", "1.2.3", "--1", "1e", "0x1F", "1.5L", "\u0663", "}"]
        ],
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_place(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read_arguments(text)


def write(value):
    if isinstance(value, list):
        return "{" + ",\n ".join(map(write, value)) + "}"
    if isinstance(value, str):
        return '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'
    return repr(value)


scalars = (
    st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text("ab \\\"'{},+\t\xa0\u2028")
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(scalars | st.lists(scalars)))
def test_written_values_read_back(values):
    assert repr(read_arguments("\n".join(map(write, values)))) == repr(values)


def test_noise_gives_values_or_an_error_with_a_place():
    rng = random.Random(0)
    refused = 0
    for _ in range(5000):
        try:
            read_arguments("".join(rng.choices("{}()\"'\\,+-.1eL \n", k=rng.randrange(8))))
        except ValueError as error:
            assert re.match(r"line [1-9], column [1-9]: ", str(error))
            refused += 1
    assert 0 < refused < 5000


def test_long_input_is_read_whole():
    text = "{" + '"ab", ' * 50_000 + '} "' + "\\\\" * 100_000 + '"'
    assert read_arguments(text) == [["ab"] * 50_000, "\\" * 100_000]
