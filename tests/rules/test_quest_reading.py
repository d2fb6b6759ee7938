"""Everybody Codes' descriptions and replies, as invented here and with seeded damage."""

import json
import random
from datetime import datetime

import pytest

from aocrun.core.errors import AocError
from aocrun.core.history import SiteClue
from aocrun.sites.everybody.calendar import pause_before_asking
from aocrun.sites.everybody.description import Description
from aocrun.sites.everybody.examples import statement_of
from aocrun.sites.everybody.replies import decrypt, read_object, read_state, read_verdict
from stand_in_quests import TEXTS, encrypt, key_of


def page(*parts):
    return Description("A Title", list(parts), [], True).as_page()


def examples(body):
    found = statement_of(page(f'<div class="example"><b>Example 1:</b>{body}</div><b>99</b>'))
    assert all(example.guessed for example in found.examples)
    return [(example.text, example.answers[1]) for example in found.examples]


def note(text):
    return f'<pre class="note">\r\n{text}\r\n</pre>'


@pytest.mark.parametrize(
    ("explanation", "answer"),
    [
        ("<b>1</b> and then <pre> <b>012</b> </pre>", "012"),
        ("<b>3 + 4 = 7 steps</b> along <b>the shortest path</b>", 7),
        ("<b>1,024 bells</b>", 1024),
        ("<b>[3,-4]</b>", "[3,-4]"),
        ("<b>39 122</b>", "39 122"),
        ("<b>&gt;.- &lt;b&gt;</b>", ">.- <b>"),
        ("<b>5</b><ul><li><b>6</b></li></ul><pre>.<b>#</b>.\n...</pre>", 5),
        ("<pre><b>#</b>\n.</pre><ul><li><b>6</b></li></ul>", 6),
        ('<div class="p">With <pre class="note">50</pre> rounds it is <b>8</b></div>', 8),
    ],
)
def test_the_answer_is_the_last_bold_value_in_a_sentence(explanation, answer):
    assert examples(note(" a\r\n<b>b</b>") + explanation) == [(" a\nb", answer)]


def test_a_line_break_in_a_note_ends_a_line():
    assert examples(f"{note('a<br>b')}<b>1</b>") == [("a\nb", 1)]


def test_each_note_with_an_answer_is_an_example():
    body = f"{note('a')}<b>1</b>{note('b')}<b>2</b>{note('c')}{note('a')}<b>3</b>"
    assert examples(body) == [("a", 3), ("b", 2)]
    assert statement_of(page("<div class='p'>No example, only <b>4</b>.</div>")).examples == ()
    assert statement_of(page(*TEXTS)).candidates[2][:2] == (["2\n5\n7", "2\n3\n4"], ["70"])


def test_a_large_drawing_is_passed_over():
    assert statement_of(page("<svg>" + "<g/>" * 50_000 + "</svg>" + TEXTS[0])).examples


def test_hints_are_read_only_from_a_wrong_answer():
    hints = {"lengthCorrect": True, "firstCorrect": False, "penaltyLeftMs": "59001"}
    wrong, right = (
        read_verdict(json.dumps(hints | {"correct": c}).encode()) for c in (False, True)
    )
    assert (wrong.kind, wrong.clue, wrong.wait) == ("wrong", SiteClue(True, False), 60)
    assert (right.kind, right.clue, right.wait) == ("correct", None, 0)
    assert read_verdict(b'{"correct": false, "lengthCorrect": 0}').clue == SiteClue(None, None)
    assert read_verdict(b'{"correct": "false"}').kind == "unknown"


def test_waiting_asks_seldom_but_promptly_at_the_usual_hour():
    now = start = datetime.fromisoformat("2026-11-02T22:00:00+00:00").timestamp()
    moments = []
    while now < start + 7200:
        now += pause_before_asking(now, len(moments))
        moments.append(now - start - 3600)
    assert len(moments) < 80 and len([each for each in moments if 0 <= each < 20]) >= 3


def test_damaged_replies_are_read_or_refused():
    rng, key = random.Random(0), key_of(1, 1, 1)
    values = [None, True, False, 0, -1, 1e999, 10**400, "", "nan", "7", "\ud800", [], {}, key]
    values += [encrypt("notes", key), encrypt("notes", key)[2:], encrypt("notes", "k" * 32)]
    names = ["correct", "lengthCorrect", "penaltyLeftMs", "key1", "key2", "answer1", "1"]
    texts = set()
    for _ in range(3000):
        data = json.dumps({name: rng.choice(values) for name in names if rng.random() < 0.9})
        data = data.encode()[: rng.choice([None] * 5 + [rng.randrange(50)])]
        reply = read_verdict(data)
        assert (reply.kind == "correct") == (b'"correct": true' in data and data.endswith(b"}"))
        assert 0 <= reply.wait <= 86400
        try:
            fields = read_object(data, "it")
            texts |= {decrypt(fields, "1", each, "it") for each in read_state(fields).keys}
        except AocError:
            continue
    assert texts == {"notes"}


def test_damaged_descriptions_give_text_and_usable_examples():
    rng = random.Random(0)
    pieces = ["<svg", "</div>", '<pre class="note">', "<b>", "</pre>", "<li>", "<!--", "&#0;", "\r"]
    found = 0
    for _ in range(300):
        text = rng.choice(TEXTS)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 9]) :]
        read = page(text)
        assert Description.from_json(read.source).as_page() == read
        for example in statement_of(read).examples:
            assert example.text.strip() and str(example.answers[1]).strip()
            found += 1
    assert 50 < found < 300
