"""The rules that keep an answer back, and the reading of verdicts."""

import random
import typing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aocrun.core.history import Guess, History, SiteClue, Verdict
from aocrun.core.model import Answer
from aocrun.sites.advent.replies import article_text, read_reply
from aocrun.sites.interface import Ruling
from aocrun.workflows.submit.guards import Evidence, unsendable, wasteful

NUMBERS = st.integers(-6, 6).map(str)
ANSWERS = NUMBERS | st.sampled_from(["abc", "ABC", "1,2", "03"])
VERDICTS = st.sampled_from(typing.get_args(Verdict))
GUESSES = st.builds(Guess, st.integers(1, 2), ANSWERS, VERDICTS, st.none(), st.none())
WRONG = "That's not the right answer"
SOON = "You gave an answer too recently; you have to wait after submitting an answer"
REPLIES = [
    ("That's the right\n answer!  You are <span>one gold star</span> closer.", "correct", 0),
    ("That&apos;s the right answer", "correct", 0),
    ("That\u2019s the right answer", "correct", 0),
    ("You've finished every puzzle in Advent of Code 2021!", "correct", 0),
    (f"{WRONG}.", "wrong", 0),
    (f"{WRONG}.  Please wait one minute before trying again.", "wrong", 60),
    (f"{WRONG}; your answer is too high. Wait; wait 5 minutes before trying", "too_high", 300),
    (f"{WRONG}; your answer is too\nlow; wait 10  minutes before trying again.", "too_low", 600),
    (f"{WRONG}; please wait 15 minutes before trying again.", "wrong", 900),
    (f"{WRONG}. (You guessed <code>That's the right answer</code>.)", "wrong", 0),
    (f"{SOON} before trying again.  You have 3m 30s left to wait.", "too_soon", 210),
    (f"{SOON}.  You have 30s left to wait.", "too_soon", 30),
    (f"{SOON}.  You have 5m left to wait.", "too_soon", 300),
    (f"{SOON}.", "too_soon", 60),
    ("You don't seem to be solving the right level.", "wrong_level", 0),
    ("", "unknown", 0),
]


def rules_out(guess, answer):
    if guess.verdict != "correct" and guess.answer == answer:
        return True
    if guess.verdict not in ("too_high", "too_low") or not is_number(guess.answer):
        return False
    if not is_number(answer):  # the bound shows that the answer is one
        return True
    difference = int(answer) - int(guess.answer)
    return difference >= 0 if guess.verdict == "too_high" else difference <= 0


def is_number(text):
    return text.lstrip("+-").isdigit()


@settings(max_examples=400)
@given(st.lists(GUESSES, max_size=10), ANSWERS)
def test_no_sequence_of_verdicts_lets_a_ruled_out_answer_pass(guesses, answer):
    standing = [
        guess
        for place, guess in enumerate(guesses)
        if guess.part == 1 and Guess(1, guess.answer, "forgotten") not in guesses[place:]
    ]
    reason = wasteful(answer, Evidence(History.of(guesses, 1)))
    if any(rules_out(guess, answer) for guess in standing):
        assert reason
    elif all(guess.verdict != "correct" for guess in standing):
        assert reason is None


@given(ANSWERS, st.lists(ANSWERS), ANSWERS)
def test_true_clues_let_just_the_answers_pass_that_fit_them(right, tries, answer):
    def clue(miss, truth):
        return SiteClue(len(miss) == len(truth), miss[0] == truth[0])

    misses = set(tries) - {right}
    history = History.of([Guess(1, miss, "wrong", None, clue(miss, right)) for miss in misses], 1)
    fits = answer not in misses and all(clue(miss, answer) == clue(miss, right) for miss in misses)
    assert (wasteful(answer, Evidence(history)) is None) == fits


def test_a_long_history_is_compared_in_linear_time():
    class Counted(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            comparisons.append(other)
            return str.__eq__(self, other)

    comparisons = []
    verdicts = ["wrong", "too_low", "forgotten", "correct"]
    guesses = [Guess(1, Counted(n // 2), verdicts[n % 4]) for n in range(10_000)]
    assert wasteful("0", Evidence(History.of(guesses, 1))) and len(comparisons) < 100_000


@given(st.integers(-6, 6), st.lists(st.tuples(st.integers(-9, 9), st.booleans())))
def test_a_truthful_site_gets_no_answer_twice_and_the_right_one_stays_sendable(right, tries):
    guesses = []
    for number, hinted in tries:
        if number != right and not wasteful(str(number), Evidence(History.of(guesses, 1))):
            side = "too_high" if number > right else "too_low"
            guesses.append(Guess(1, str(number), side if hinted else "wrong"))
    assert len({guess.answer for guess in guesses}) == len(guesses)
    assert wasteful(str(right), Evidence(History.of(guesses, 1))) is None


def test_a_rejection_overrules_an_earlier_record():
    assert History.of([Guess(1, "5", "correct"), Guess(1, "5", "wrong")], 1).correct is None


@pytest.mark.parametrize("text", ["0", "-7", "9" * 400, "4,6,3", "2=-1=0", "a b", " 7\n", "é"])
def test_a_number_or_a_line_of_text_is_sendable(text):
    assert unsendable(Answer(text, "whole" if text.lstrip("-").isdigit() else "text")) is None


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "not solved"),
        (Answer(" \n", "text"), "empty"),
        (Answer("None", "text"), '"None"'),
        (Answer("1,2", "list"), "list"),
        (Answer("(1, 2)", "text"), "list"),
        (Answer("1.5", "float"), "float"),
        (Answer("a\nb", "text"), "lines"),
        (Answer("a\u2028b", "text"), "lines"),
        (Answer("a\x1b[0m", "text"), "printable"),
        (Answer("a\0", "text"), "printable"),
        (Answer("9" * 10_001, "whole"), "short"),
        pytest.param(Answer("[" + "1," * 400_000, "text"), "short", id="a huge unclosed list"),
    ],
)
def test_what_the_site_could_never_take_is_refused_with_its_cause(answer, cause):
    assert cause in unsendable(answer)


@pytest.mark.parametrize(("text", "kind", "wait"), REPLIES)
def test_replies(text, kind, wait):
    page = f"<nav>That's the right answer</nav><article><p>{text}</p></article><p>{WRONG}</p>"
    reply = read_reply(article_text(page.encode()))
    assert (reply.kind, reply.wait) == (kind, wait)


def test_mangled_replies_are_read_without_failing_or_inventing_a_star():
    rng = random.Random(3)
    junk = [b"<", b"<![", b"&#", b"&#x" + b"f" * 30, b"9" * 5000, b"\xff\0", b"&#" + b"9" * 5000]
    kinds = set()
    for _ in range(4000):
        text, kind, _ = rng.choice(REPLIES)
        page = bytearray(f"<article><p>{text}</p></article>".encode())
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(page) + 1)
            page[start : start + rng.randrange(6)] = rng.choice(junk)
        reply = read_reply(article_text(bytes(page)))
        kinds.add(reply.kind)
        assert 0 <= reply.wait < 86400
        assert reply.kind != "correct" or kind == "correct" or "You guessed" in text
    assert kinds == set(typing.get_args(Ruling))
