"""Examples in lists, and pages where none is better than a guess. All the prose is invented."""

import tomllib

import pytest

from pages import CRATES, EXAMPLE, FIRST, MORE, QUESTION, block, html, items, result

ID = "aoc2035_day03"
NUMBERS = "10 20\n30 40\n50 60"
HOW_MANY_ARE_SOUND = "<p>How many labels are sound?</p>"


def code(text):
    return f"<code>{text}</code>"


def for_example(*lines):
    return items("For example:", *lines)


@pytest.fixture
def added(folder):
    """Return a function that gives a page to `aoc examples`, and returns what was written."""

    def add(real, *bodies, question=QUESTION):
        folder.write("aoc.toml", "")
        folder.write(f"solutions/{ID}.py", "def part1(text):\n    return 0\n")
        folder.write(f"inputs/{ID}.txt", real + "\n")
        folder.write("page.html", html(*bodies, year=2035, question=question))
        run = folder.aoc("examples", ID, "--from", "page.html")
        assert run.code == 0, run
        if "No example was found" in run.text:
            return []
        examples = tomllib.loads(folder.read(f"solutions/{ID}.toml"))["example"]
        return [
            (example["input"].strip("\n"), example.get("part1"), example.get("part2"))
            for example in examples
        ]

    return add


FOUND = {
    "an item keeps its input, though another is more like the real one": (
        "(a+b)*[c-d]/e",
        for_example(f"{code('ab')} leaves {code(2)}.", f"{code('(a+b)*[c]')} leaves {code(7)}."),
        ("ab", 2),
    ),
    "a caption keeps its block": (
        "1,2,3,4",
        items(
            "Here are some:",
            block(f"This leaves {code('<em>3</em>')}:", "1,2"),
            block(f"This leaves {code('<em>18</em>')}:", "5,6,\n7"),
        ),
        ("5,6,\n7", 18),
    ),
    "a reason is no answer": (
        "qrst",
        for_example(f"{code('ab')} leaves {code(4)} (from {code(8)}) because {code(5)} fell."),
        ("ab", 4),
    ),
    "a list of notation comes before the example": (
        NUMBERS,
        for_example(f"{code('7 8')} has {code(7)} on top.")
        + EXAMPLE
        + f"<p>So {code(10)} stay.</p>",
        (CRATES, 10),
    ),
    "the items are totalled": (
        "qr\nst\nuv",
        for_example(f"{code('ab')} has {code(2)}.", f"{code('cde')} has {code(3)}.")
        + f"<p>For the labels above, the total is {code(5)}.</p>",
        ("ab\ncde", 5),
    ),
    "the items are sentences": (
        "Cy has 7 crates.\nDi has 8 crates.",
        items("Suppose you hear:", "Al has 4 crates.", "Bo has 6 crates.") + result(10),
        ("Al has 4 crates.\nBo has 6 crates.", 10),
    ),
    "a listed number is an input": (
        "100\n200",
        for_example(f"{code(12)} leaves {code(3)}.", f"{code(16)} leaves {code(4)}."),
        ("12", 3),
    ),
    "a listed number is a parameter": (
        "#..#\n.##.",
        block("For example:", "#.\n.#")
        + for_example(f"{code(6)} days leave {code(16)}.", f"{code(9)} days leave {code(50)}."),
        ("#.\n.#", 16),
    ),
    "numbers in words are laid out like the input": (
        "10\n20",
        f"<p>Suppose you have {code(4)}, and {code(7)} through {code(9)}.</p>" + result(2),
        ("4\n7\n8\n9", 2),
    ),
    "a count is spelled, above a list that only enumerates": (
        "10,20,30",
        items(
            f"Suppose you have {code(4)}, {code(6)} and {code(9)}. Then there are two pairs:",
            f"{code(4)} and {code(6)}",
            f"{code(4)} and {code(9)}",
        ),
        ("4,6,9", 2),
    ),
    "a total outranks a later value": (
        NUMBERS,
        EXAMPLE + f"<p>That is a total of {code(10)}.</p><p>One weighs {code(3)}.</p>",
        (CRATES, 10),
    ),
    "what the question counts outranks a later value": (
        NUMBERS,
        EXAMPLE + f"<p>So {code(10)} crates stay on shelf {code(3)}.</p>",
        (CRATES, 10),
    ),
    "the first item sets the scene": (
        "10\t20",
        items("Imagine two shelves:", f"They hold {code(4)} and {code(6)}. Now {code(1)} falls.")
        + result(9),
        ("4\t6", 9),
    ),
    "a code is called the input": (
        "qrst",
        f"<p>Suppose the shelf is {code('uvwxyz')} and the input is {code('ab')}.</p>" + result(2),
        ("ab", 2),
    ),
    "the items are the steps of one line": (
        "q7,r8,s9",
        items("The moves:", f"Turn (for example, by two, which produces {code(77)}).")
        + for_example(f"{code('q1')} leaves {code(5)}.", f"{code('r2')} leaves {code(3)}.")
        + f"<p>At last {code(3)} stay.</p>",
        ("q1,r2", 3),
    ),
    "a setting is no answer": (
        NUMBERS,
        EXAMPLE + f"<p>Of the first {code(50)} crates, {code(10)} stay.</p>",
        (CRATES, 10),
    ),
    "a value that is set aside": (
        NUMBERS,
        EXAMPLE + f"<p>So {code(10)} stay, while {code(3)} go.</p>",
        (CRATES, 10),
    ),
}


@pytest.mark.parametrize(("real", "body", "example"), FOUND.values(), ids=FOUND)
def test_an_example_is_found(added, real, body, example):
    assert added(real, body) == [(*example, None)]


NOT_FOUND = {
    "steps": (
        "4711",
        for_example(f"{code(1)} turns to {code(12)}.", f"{code(12)} turns to {code(123)}."),
    ),
    "a word for a number": (NUMBERS, EXAMPLE + f"<p>They hold {code('tea')}.</p>"),
    "a rule": (NUMBERS, EXAMPLE + f"<p>Now <em>set the dial to {code(5)}</em>.</p>"),
    "a value before any input": (
        NUMBERS,
        f"<p>Crates weigh {code(5)}.</p><p>They are brown.</p>" + block("A stack:", CRATES),
    ),
    "a label": (NUMBERS, EXAMPLE + f"<p>Then crate {code(3)} falls.</p>"),
    "a drawing": ("1,2,3", block("For example:", "#.\n.#") + result(2)),
    "one section of two": (f"{NUMBERS}\n\n7 8", FIRST),
    "a lone number": ("10\n20", f"<p>Suppose you have {code(16)}.</p>" + result(2)),
    "a lone number for a list": ("10,20", f"<p>Suppose you have {code(16)}.</p>" + result(2)),
    "a result before the examples": (
        "qrst",
        f"<p>Suppose you have {code('ab')}.</p>"
        + result(2)
        + items("Here are some example labels:", f"{code('cd')} leaves a few."),
    ),
}


@pytest.mark.parametrize(("real", "body"), NOT_FOUND.values(), ids=NOT_FOUND)
def test_no_example_is_made_up(added, real, body):
    assert added(real, body) == []


def test_examples_may_follow_the_question(added):
    question = QUESTION + for_example(f"{code('ab')} leaves {code(2)}.")
    assert added("qrst", "<p>Count.</p>", question=question) == [("ab", 2, None)]


def test_the_example_may_be_recalled_after_the_question(added):
    question = QUESTION + f"<p>In the example above, the answer is {code(10)}.</p>"
    assert added(NUMBERS, EXAMPLE, question=question) == [(CRATES, 10, None)]


@pytest.mark.parametrize(
    ("words", "answer"), [("It has {} red and {} blue.", 24), ("Times {}, the product is {}.", 6)]
)
def test_factors_are_multiplied_if_the_page_does_not(added, words, answer):
    body = EXAMPLE + f"<p>{words.format(code('<em>4</em>'), code('<em>6</em>'))}</p>"
    question = "<p>What is the number of red multiplied by the number of blue?</p>"
    assert added(NUMBERS, body, question=question) == [(CRATES, answer, None)]


def test_a_line_that_is_what_the_question_counts_gives_one(added):
    body = for_example(f"{code('ab')} is unsound.", f"{code('cd')} is sound (see {code('d')}).")
    assert added("qr\nst", body, question=HOW_MANY_ARE_SOUND) == [("cd", 1, None)]


def test_verdicts_on_the_first_parts_lines_are_counted(added):
    first = block("For example:", MORE) + result(3)
    verdicts = [f"{code('5 6')} is sound.", f"{code('7 8')} is not.", f"{code('9 10')} is sound."]
    second = items("Now:", *verdicts)
    assert added(NUMBERS, first, second, question=HOW_MANY_ARE_SOUND) == [(MORE, 3, 2)]


def test_a_list_with_the_first_parts_input_needs_no_introduction(added):
    first = for_example(f"{code('ab')} leaves {code(2)}.")
    second = items("Vowels count double.", f"{code('ab')} now leaves {code(3)}.")
    assert added("qrst", first, second) == [("ab", 2, 3)]


def test_the_first_parts_steps_are_no_examples_of_the_second(added):
    def steps(*left):
        return for_example(f"{code('q1')} leaves {left[0]}.", f"{code('r2')} leaves {left[1]}.")

    first = steps(code(5), code(3)) + f"<p>At last {code(3)} stay.</p>"
    assert added("q7,r8", first, steps(code(8), code(6))) == [("q1,r2", 3, None)]


def test_the_second_part_takes_the_item_that_is_like_the_first_parts_input(added):
    first = block("For example:", "1,2") + result(3)
    second = for_example(f"{code('No way')} leaves {code(0)}.", f"{code('4,5')} leaves {code(9)}.")
    assert added("10,20", first, second) == [("1,2", 3, None), ("4,5", None, 9)]


def test_a_name_in_every_item_is_no_input(added):
    lines = [f"With {code('TEA')}, the example leaves <em>{day * 11}</em>." for day in (1, 2)]
    second = items("Take the examples again:", *lines)
    assert added("10 TEA\n20 TEA", block("For example:", "1 TEA\n2 TEA") + result(3), second) == [
        ("1 TEA\n2 TEA", 3, 22)
    ]


def test_a_totalled_list_does_not_replace_the_first_parts_input(added):
    rows = for_example(f"{code('1')} leaves {code(8)}.", f"{code('3')} leaves {code(16)}.")
    second = rows + result(24, "In the example above, the total is")
    assert added(NUMBERS, FIRST, second) == [(CRATES, 10, 24)]
