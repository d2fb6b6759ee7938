"""Puzzle pages and their examples. All the prose here is invented."""

import random
import subprocess
import sys

import pytest

from aocrun.core.errors import AocError
from aocrun.sites.advent.calendar import day_of
from aocrun.sites.advent.examples import statement_of
from aocrun.sites.advent.page import is_page, read_document
from aocrun.sites.markup import MAX_CHARACTERS, MAX_DEPTH, MAX_TAGS
from pages import CRATES, EXAMPLE, FIRST, MORE, QUESTION, block, earned, html, items, result


def found(*bodies, **options):
    examples = statement_of(read_document(html(*bodies, **options))).examples
    return [(example.text, dict(example.answers)) for example in examples]


def test_a_solved_page_is_read():
    banner = '<p class="day-success">Both parts of this puzzle are complete!</p>'
    page = read_document(html(FIRST, result(3), year=2031, after=earned("a&amp;b") + banner))
    assert (page.day, page.title) == (day_of(2031, 3), "Crate Expectations")
    assert (len(page.articles), page.answers) == (2, {1: "777", 2: "a&b"})
    assert (page.complete, page.logged_out) == (True, False)


def test_the_sites_phrases_count_only_outside_the_puzzle():
    phrases = earned(5) + "<a>[Log In]</a><p>Both parts of this puzzle are complete</p>"
    inside = read_document(html(phrases, after=f"<!-- {phrases} --><script>{phrases}</script>"))
    assert (inside.answers, inside.logged_out, inside.complete) == ({}, False, False)
    outside = read_document(html("", after=phrases))
    assert (outside.answers, outside.logged_out, outside.complete) == ({1: "5"}, True, True)


def test_a_minimal_page_is_read():
    text = f"<article><h2>--- Day 4: A/B - 'C' ---</h2>{FIRST}{QUESTION}</article>{earned(8)}"
    page = read_document(text)
    assert is_page(text)
    assert (page.day, page.title, page.answers) == (None, "A/B - 'C'", {1: "8"})
    assert statement_of(page).examples[0].answers == {1: 10}


def test_a_page_saved_by_a_browser_is_read():
    text = html(FIRST, after="<article>An extension's panel</article>").replace("\n", "\r\n")
    text = text.replace('"day-desc"', "'wide day-desc' title=\"a < b > c\"")
    page = read_document("\ufeff<!-- saved from url=(0014)about:internet -->" + text)
    assert (len(page.articles), page.title) == (1, "Crate Expectations")
    assert statement_of(page).examples[0].text == CRATES


@pytest.mark.parametrize(
    "text", ["", "notes.txt", "<h3>Problem Statement</h3><pre>3</pre>", "<article>News</article>"]
)
def test_other_files_are_no_pages(text):
    assert not is_page(text)
    assert read_document(text).articles == ()
    assert statement_of(read_document(text)).examples == ()


def test_the_reply_to_an_answer_holds_no_puzzle():
    reply = "<title>Day 3 - Advent of Code 2031</title><article>No. <a>[Return to Day 3]</a>"
    assert read_document(reply).articles == ()


PART_ONE = {
    "code around emphasis": (FIRST, CRATES, 10),
    "emphasis around code": (EXAMPLE + "<p>So <em><code>0</code></em> stay.</p>", CRATES, 0),
    "emphasis alone": (EXAMPLE + "<p>So <em>10</em> are <em>left</em>.</p>", CRATES, 10),
    "code alone": (EXAMPLE + "<p>So <code>-10</code> hold <code>tea</code>.</p>", CRATES, -10),
    "a worked sum": (EXAMPLE + "<p>That is <code>4 + 6 = 10</code>.</p>", CRATES, 10),
    "a plain value after it": (FIRST + "<p>Not <code>11</code>.</p>", CRATES, 10),
    "a highlighted word after it": (FIRST + result("tea"), CRATES, 10),
    "an emphasised rule after it": (
        FIRST + "<p>Yours is <em>longer than <code>100</code> lines</em>.</p>",
        CRATES,
        10,
    ),
    "text after a bare number": (
        EXAMPLE + "<p>Start at <code>0</code>.</p>" + result("2=-1"),
        CRATES,
        "2=-1",
    ),
    "text after a highlighted number": (FIRST + result("2=-1"), CRATES, "2=-1"),
    "a marked digit after it": (FIRST + "<p>See <code>4<em>5</em>6</code>.</p>", CRATES, 10),
    "stages in one block": (
        block("For example:", f"Initial state:\n{CRATES}\n\nAfter a day:\n{MORE}") + result(10),
        CRATES,
        10,
    ),
    "a list of captioned blocks": (
        FIRST + items("Here are more:", block("This leaves <code><em>45</em></code>:", MORE)),
        MORE,
        45,
    ),
    "a diagram first": (block("A crate has sides:", "+-+") + FIRST, CRATES, 10),
    "a diagram last": (FIRST + block("For example:", "1 <em>2</em>\n3 4"), CRATES, 10),
    "a stage": (EXAMPLE + block("After a day, the example is:", MORE) + result(10), CRATES, 10),
    "a marked-up case": (EXAMPLE + block("Consider it:", "<em>9</em>") + result(10), CRATES, 10),
    "a quoted line": (EXAMPLE + block("For example, a row:", "3 4") + result(10), CRATES, 10),
    "a larger example": (FIRST + block("Here is a larger example:", MORE) + result(45), MORE, 45),
    "an example recalled by name": (
        EXAMPLE + block("Here is another example:", MORE) + result(10, "The first example has"),
        CRATES,
        10,
    ),
    "the puzzle input": (
        block("A crate:", "+-+") + block("You list (your puzzle input):", CRATES) + result(10),
        CRATES,
        10,
    ),
    "a block that the answer announces": (
        FIRST + block("For example, these leave <code><em>45</em></code>:", MORE),
        MORE,
        45,
    ),
    "an answer that ends a block": (
        EXAMPLE + "<p>Take <code>5</code>.</p>" + block("So:", "4 + 6 = <em>10</em>"),
        CRATES,
        10,
    ),
    "line breaks": (
        items("For example:", "<code>R1<br>U2<br/>\nL3</code> leaves <code>6</code>."),
        "R1\nU2\nL3",
        6,
    ),
    "no introduction": (block("The list:", CRATES) + result(10), CRATES, 10),
    "a list": (
        items(
            "For example:",
            "<code>^^v</code> and <code>v^^</code> leave <code>1</code>.",
            "<code>vv</code> leaves <code>2</code>.",
        ),
        "^^v",
        1,
    ),
    "a sentence": (
        "<p>Suppose the label is <code>xyzzy</code>.</p>" + block("Day one:", "x") + result(10),
        "xyzzy",
        10,
    ),
    "spaces and entities": (block("For example:", "  &lt;a \n b ") + result(1), "  <a \n b ", 1),
    "a leading zero": (EXAMPLE + result("012"), CRATES, "012"),
    "paragraphs left open": (FIRST.replace("</p>", ""), CRATES, 10),
}


@pytest.mark.parametrize(("body", "text", "answer"), PART_ONE.values(), ids=PART_ONE)
def test_part_one_is_guessed(body, text, answer):
    assert found(body) == [(text, {1: answer})]


def test_the_closing_question_gives_the_kind_of_answer_but_not_the_answer():
    question = "<p><em>Which label is on top after <code>80</code> days?</em></p>"
    assert found(FIRST + result("QX"), question=question) == [(CRATES, {1: "QX"})]


def test_a_number_that_the_question_gives_is_no_answer():
    question = "<p><em>How many are left after <code>7000</code> days?</em></p>"
    assert found(FIRST + result(7000), question=question) == [(CRATES, {1: 10})]


def test_a_result_in_a_block_and_an_input_under_a_heading_are_offered():
    stages = block("Then:", f"At first:\n{MORE}\n\nAfter a day:\n0 0")
    page = read_document(html(FIRST + stages + block("So:", "<em>1</em> + 2 = <em>3</em> in all")))
    inputs, answers, _ = statement_of(page).candidates[1]
    assert MORE in inputs
    assert answers == ["10", "3"]


def test_a_page_without_an_example_gets_none():
    assert found("<p>Count the <em>crates</em>.</p>") == []


PART_TWO = {
    "the same input": (result(24), [(CRATES, {1: 10, 2: 24})]),
    "the input repeated": (EXAMPLE + result(24), [(CRATES, {1: 10, 2: 24})]),
    "a new input": (block("For example:", MORE) + result(24), [(CRATES, {1: 10}), (MORE, {2: 24})]),
    "a return to the first input": (
        block("For example:", MORE) + "<p>Take the same crates as before.</p>" + result(24),
        [(CRATES, {1: 10, 2: 24})],
    ),
    "no example": ("<p>Now wait <code>500</code> days.</p>", [(CRATES, {1: 10})]),
}


@pytest.mark.parametrize(("body", "examples"), PART_TWO.values(), ids=PART_TWO)
def test_part_two_is_guessed(body, examples):
    assert found(FIRST, body) == examples


def test_the_last_day_has_no_second_part():
    assert found(FIRST, result(24), day=12) == [(CRATES, {1: 10})]


def test_a_guess_is_marked_and_never_loads_aocd():
    script = (
        "import sys; from aocrun.sites.advent import examples, page;"
        "[e] = examples.statement_of(page.read_document(sys.stdin.read())).examples;"
        "print(e.guessed, e.source, 'aocd' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=html(FIRST), capture_output=True, text=True
    )
    assert run.stdout == "True the puzzle page False\n", run.stderr


def test_a_known_puzzle_takes_the_tables_locations_and_parameters():
    # For this day the table takes the last value but one, which no guess would.
    page = read_document(html(FIRST + result(99), result(24), year=2022, day=15))
    [example] = statement_of(page).examples
    assert (example.text, example.answers) == (CRATES, {1: 10, 2: 24})
    assert (example.params, example.guessed) == ({"y": 10, "maxd": 20}, False)


def test_a_day_that_the_table_skips_is_known_by_its_defaults():
    [example] = statement_of(read_document(html(FIRST, year=2022, day=1))).examples
    assert (example.text, example.answers, example.guessed) == (CRATES, {1: 10}, False)


@pytest.mark.parametrize(("year", "day", "place"), [(2021, 13, 1), (2022, 10, 30)])
def test_the_tables_placeholders_are_dropped(year, day, place):
    body = "<code>x</code>" * place + FIRST
    assert found(body, result(24), year=year, day=day) == [(CRATES, {1: 10})]


def test_a_puzzle_known_to_have_no_example_gets_no_guess():
    assert found(FIRST, year=2019, day=25) == []


def test_locations_that_do_not_fit_give_way_to_a_guess():
    [example] = statement_of(read_document(html(FIRST, year=2022, day=10))).examples
    assert (example.text, example.answers, example.guessed) == (CRATES, {1: 10}, True)


def test_choices_start_with_the_guess_and_repeat_nothing():
    first = block("A crate:", "+-+") + FIRST + "<p>Not <code>11</code> or <code>11</code>.</p>"
    page = read_document(html(first, EXAMPLE + block("It becomes:", MORE) + result(7) + result(24)))
    assert statement_of(page).candidates[1][:2] == ([CRATES, "+-+"], ["10", "11"])
    assert statement_of(page).candidates[2][:2] == ([CRATES, MORE, "+-+"], ["24", "7"])
    assert 2 not in statement_of(read_document(html(FIRST))).candidates


@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [("<b>", MAX_DEPTH, "deep"), ("<br>", MAX_TAGS, "tags"), ("x", MAX_CHARACTERS, "characters")],
)
def test_a_page_past_a_limit_is_refused(piece, count, cause):
    with pytest.raises(AocError, match=cause):
        read_document(html(piece * count))


@pytest.mark.parametrize("piece", ["&#", "9", "\ud800"])
def test_a_flood_of_broken_text_leaves_the_puzzle_readable(piece):
    page = read_document(html(FIRST) + "&#" + piece * 30_000)
    assert statement_of(page).examples[0].answers == {1: 10}


def test_a_character_number_too_long_to_convert_is_refused():
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(4300)  # Python's own limit, which `pytest --aoc` lifts
    try:
        with pytest.raises(AocError, match="markup that cannot be read"):
            read_document(html(f"&#{'9' * 5000};"))
    finally:
        sys.set_int_max_str_digits(before)


def test_mangled_pages_raise_only_our_error():
    rng = random.Random(4)
    bodies = [case[0] for case in (*PART_ONE.values(), *PART_TWO.values())]
    scraps = ["<", ">", '"', "<p>", "<li>", "<pre>", "</code>", "<article>", "<em>" * 60, "\0", "?"]
    with_examples = 0
    for _ in range(200):
        year = rng.choice([rng.randint(2015, 2025), 2099])
        text = html(*rng.sample(bodies, 2), year=year, day=rng.randint(1, 25))
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 0, 9]) :]
        try:
            page = read_document(text)
        except AocError:
            continue
        examples = statement_of(page).examples
        assert all(example.text.strip() and example.answers for example in examples)
        for inputs, answers, _ in statement_of(page).candidates.values():
            assert (len(set(inputs)), len(set(answers))) == (len(inputs), len(answers))
        with_examples += bool(examples)
    assert with_examples > 50
