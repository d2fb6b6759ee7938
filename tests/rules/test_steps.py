"""The order of a submission's steps."""

import pytest

from aocrun.core.errors import Refusal
from aocrun.core.history import Guess, History
from aocrun.core.model import Answer
from aocrun.puzzles.standing import Standing
from aocrun.sites import puzzle_by_id
from aocrun.workflows.submit.candidate import Candidate
from aocrun.workflows.submit.steps import Situation, SubmitOptions, next_step

NOW = 1000.0
FRESH = Standing(puzzle_by_id("aoc2021_day01"), {1: History(), 2: History()}, None, NOW - 1)
READY = Situation(FRESH, 1, NOW, 0.0, Candidate(Answer("60")), confirmed=True)


def knowing(verdict):
    return FRESH._replace(histories={1: History((Guess(1, "60", verdict),)), 2: History()})


@pytest.mark.parametrize(
    ("changes", "options", "step"),
    [
        ({}, {}, ("send", 1)),
        ({"candidate": None}, {}, ("find_answer", 1)),
        ({"confirmed": False}, {}, ("confirm", 1)),
        ({"now": NOW + 60}, {}, ("read_page", 1)),
        ({"locked_until": NOW + 5}, {"wait": True}, ("wait", 1)),
        ({"locked_until": NOW - 0.5}, {"wait": True}, ("read_page", 1)),
        ({"standing": knowing("correct"), "candidate": None}, {}, ("find_answer", 2)),
        ({"standing": knowing("correct")}, {"typed": "60"}, ("tell_solved", 1)),
        ({"standing": knowing("wrong")}, {"force": True}, ("send", 1)),
    ],
)
def test_the_next_step(changes, options, step):
    assert next_step(READY._replace(**changes), SubmitOptions(**options)) == step


@pytest.mark.parametrize(
    ("changes", "options", "words"),
    [
        ({"locked_until": NOW + 5}, {"force": True}, "lockout"),
        ({"standing": knowing("wrong")}, {}, "already rejected"),
        ({"standing": knowing("correct")}, {"typed": "61"}, "is solved"),
        ({"meant": 2}, {"typed": "60"}, "shows part 1 as open"),
        ({}, {"part": 2}, "part 1 is still open"),
    ],
)
def test_a_refusal(changes, options, words):
    with pytest.raises(Refusal, match=words):
        next_step(READY._replace(**changes), SubmitOptions(**options))
