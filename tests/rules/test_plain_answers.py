"""Pages whose answers are not highlighted, as in the early years. All the prose is invented."""

import pytest

from aocrun.sites.advent.examples import statement_of
from aocrun.sites.advent.page import read_document
from pages import CRATES, EXAMPLE, FIRST, MORE, QUESTION, block, html, items, result

WHICH_LABEL = "<p>Which label is on top?</p>"


def found(*bodies, question=QUESTION):
    """Return the last part's example as an input and an answer. Backticks stand for code."""
    pieces = html(*bodies, question=question).split("`")
    pieces[1::2] = [f"<code>{piece}</code>" for piece in pieces[1::2]]
    examples = statement_of(read_document("".join(pieces))).examples
    part = len(bodies)
    for example in examples:
        if part in example.answers:
            return example.text, example.answers[part]
    return None


@pytest.mark.parametrize(
    "sentence",
    [
        "So `10` stay (of `12` at first).",
        "So `10` stay, because `2` fell.",
        "So `10` stay, in rows `1`, `2`, and `3`.",
        "Take `2` away. (Then `10` stay.)",
        "Because `2` fell, `10` stay.",
    ],
)
def test_the_answer_is_in_no_aside(sentence):
    assert found(f"{EXAMPLE}<p>{sentence}</p>") == (CRATES, 10)


def test_a_name_in_an_enumeration_is_no_answer():
    body = EXAMPLE + "<p>Here `tea` lies on `rye`, `oat`, and `fig`.</p>"
    assert found(body, question=WHICH_LABEL) == (CRATES, "tea")


def test_a_highlighted_value_before_the_example_is_no_answer():
    assert found(result(7, "A shelf holds") + EXAMPLE + "<p>So `10` stay.</p>") == (CRATES, 10)


def test_a_number_that_the_question_repeats_is_no_answer():
    body = EXAMPLE + "<p>So `10` stay after `80` days.</p>"
    assert found(body, question="<p>How many stay after `80` days?</p>") == (CRATES, 10)


ABOUT_SHELF = "<p>How many crates are on shelf `top`?</p>"
ABOUT_A_NAME = {
    "the example is about another": ("<p>Shelf `low` has `10`.</p>", None),
    "the example is about it": ("<p>Shelf `top` has `10`.</p>", (CRATES, 10)),
    "the answer is highlighted": (result(10), (CRATES, 10)),
}


@pytest.mark.parametrize(("ending", "example"), ABOUT_A_NAME.values(), ids=ABOUT_A_NAME)
def test_a_plain_answer_must_be_about_what_the_question_names(ending, example):
    body = "<p>The shelves are `top` and `low`.</p>" + EXAMPLE + ending
    assert found(body, question=ABOUT_SHELF) == example


STEPS = items("For example, it goes so:", "`a b` has `1` gone.", "`b c` has `2` gone.")
LISTS = {
    "steps lead to a block's answer": (EXAMPLE + STEPS + "<p>So `10` stay.</p>", (CRATES, 10)),
    "steps lead to a sentence's answer": (
        "<p>Suppose the label is `xyzzy`.</p>" + STEPS + "<p>In this example, `10` stay.</p>",
        ("xyzzy", 10),
    ),
    "a number follows examples": (STEPS + "<p>Shelves hold `99`.</p>", ("a b", 1)),
    "every item is an example": (items("Count them.", "`ab`, `4` left.", "`c`, `0`."), ("ab", 4)),
    "an item has no answer": (items("Count them.", "`ab` adds `4`.", "`c` waits."), None),
    "the items are sentences": (items("Count.", "Row `1` has `4`.", "Row `2` has `6`."), None),
    "the items are enumerations": (
        items("They pair.", "`1` and `4`", "`1`, `2`, and `3`"),
        None,
    ),
}


@pytest.mark.parametrize(("body", "example"), LISTS.values(), ids=LISTS)
def test_a_list_gives_an_example_only_if_it_holds_some(body, example):
    assert found(body) == example


PART_TWO = {
    "paragraphs after the example is recalled": (
        "<p>In the example above, row one has `3`.</p><p>In all, `24` stay.</p>",
        (CRATES, 24),
    ),
    "after a stage": (block("They end up so:", "x") + "<p>So `24` stay.</p>", (CRATES, 24)),
    "an emphasised quantity in a rule": ("<p>Now wait <em>`5000` days</em>.</p>", None),
}


@pytest.mark.parametrize(("body", "example"), PART_TWO.values(), ids=PART_TWO)
def test_the_second_parts_answer_follows_an_example(body, example):
    assert found(FIRST, body) == example


def test_a_copy_of_an_earlier_example_comes_under_discussion():
    first = FIRST + block("Another example:", MORE) + result(1)
    second = block("Here it is again:", CRATES) + "<p>It has `24`.</p>"
    assert found(first, second) == (CRATES, 24)
