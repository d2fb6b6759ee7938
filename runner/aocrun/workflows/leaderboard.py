"""`aoc leaderboard`: asks the site at most every 15 minutes, as it requests."""

import time
from typing import NamedTuple

from aocrun.core.listener import Listener
from aocrun.sites.advent import Advent
from aocrun.sites.advent.leaderboard import Member, read_members
from aocrun.workspace.caches import cache_board, cached_board
from aocrun.workspace.credentials import find_contact, require_token
from aocrun.workspace.root import Workspace

FRESH_SECONDS = 15 * 60


class Board(NamedTuple):
    id: int
    year: int
    fetched_at: float
    members: list[Member]

    def finishers(self, day: int) -> list[Member]:
        never = float("inf")
        members = [member for member in self.members if member.seconds.get(day)]
        return sorted(
            members, key=lambda each: [each.seconds[day].get(part, never) for part in (2, 1)]
        )


def leaderboard(workspace: Workspace, board: int, year: int, listener: Listener) -> Board:
    with workspace.locked("leaderboard"):
        fetched_at, text = cached_board(workspace, year, board)
        if abs(time.time() - fetched_at) < FRESH_SECONDS:
            return Board(board, year, fetched_at, read_members(text, year))
        from aocrun.sites.advent.connection import AdventConnection

        connection = AdventConnection(
            require_token(workspace, Advent()), find_contact(workspace), listener
        )
        text, fetched_at = connection.leaderboard(year, board), time.time()
        members = read_members(text, year)
        cache_board(workspace, year, board, fetched_at, text)
    return Board(board, year, fetched_at, members)
