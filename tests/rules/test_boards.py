"""Reading a leaderboard."""

import json
import random

from aocrun.core.errors import AocError
from aocrun.display.json_output import board_json
from aocrun.display.leaderboard import show_board
from aocrun.sites.advent.leaderboard import read_members
from aocrun.workflows.leaderboard import Board
from boards import board


def test_mangled_boards_are_shown_or_refused():
    rng = random.Random(5)
    junk = [None, True, -1, 10**400, 1e999, float("nan"), "", "T", "\ud800", [], {}, {"9": {}}]
    shown = refused = 0
    for _ in range(600):
        mangled = board()
        for _ in range(rng.randint(1, 2)):
            table = mangled
            while isinstance(inner := table[key := rng.choice(list(table))], dict):
                if not inner or rng.random() < 0.15:
                    break
                table = inner
            if rng.random() < 0.2:
                table[rng.choice(["0", "3", "99", "x"])] = table.pop(key)
            else:
                table[key] = json.loads(json.dumps(rng.choice(junk)))
        try:
            standings = Board(7, 2021, 0, read_members(json.dumps(mangled), 2021))
        except AocError:
            refused += 1
            continue
        for day in (None, 1):
            show_board(standings, day)
            json.dumps(board_json(standings, day), allow_nan=False)
        shown += 1
    assert shown > 100 and refused > 100
