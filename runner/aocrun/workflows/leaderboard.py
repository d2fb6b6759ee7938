"""`aoc leaderboard`: asks the site at most every 15 minutes, as it requests."""

import re
import time
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.secrets import keep_secret, without_secrets
from aocrun.sites.advent import Advent
from aocrun.sites.advent.leaderboard import Member, read_members
from aocrun.workspace.caches import cache_board, cached_board
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import find_contact, require_token

FRESH_SECONDS = 15 * 60
ID_OR_JOIN_CODE = re.compile(r"([0-9]{1,18})(?:-[0-9a-zA-Z]+)?")
LINK = re.compile(r"\b([0-9]{4})/leaderboard/private/view/([0-9]{1,18})\b")
VIEW_KEY = re.compile(r"[?&]view_key\\?=([\w-]+)", re.ASCII)  # a shell may escape a paste
SHORTEST_KEY = 8


class Address(NamedTuple):
    board: int
    year: int | None = None
    view_key: str | None = None  # of a read-only link, which needs no token


def read_address(text: str) -> Address:
    """From an id, a join code or a link. The last two hold secrets, so no error repeats them."""
    if found := ID_OR_JOIN_CODE.fullmatch(text.strip()):
        return Address(int(found[1]))
    if found := LINK.search(text):
        key = VIEW_KEY.search(text)
        if key and len(key[1]) >= SHORTEST_KEY:
            keep_secret(key[1])
        return Address(int(found[2]), int(found[1]), key[1] if key else None)
    raise AocError(
        "That is not a leaderboard's id, address, join code or read-only link.\n"
        "Give one as in `aoc leaderboard 123456`, with a link in quotes."
    )


class Board(NamedTuple):
    id: int
    year: int
    fetched_at: float
    members: list[Member]

    def finishers(self, day: int) -> list[Member]:
        never = float("inf")
        members = [member for member in self.members if member.seconds.get(day)]
        return sorted(members, key=lambda each: [each.seconds[day].get(n, never) for n in (2, 1)])


def leaderboard(workspace: Workspace, address: Address, year: int, listener: Listener) -> Board:
    board = address.board
    with workspace.locked("leaderboard"):
        fetched_at, text = cached_board(workspace, year, board)
        if abs(time.time() - fetched_at) < FRESH_SECONDS:
            return Board(board, year, fetched_at, read_members(text, year))
        from aocrun.sites.advent.connection import AdventConnection

        token = None if address.view_key else require_token(workspace, Advent())
        connection = AdventConnection(token, find_contact(workspace), listener)
        text = without_secrets(connection.leaderboard(year, board, address.view_key))
        fresh = Board(board, year, time.time(), read_members(text, year))
        cache_board(workspace, year, board, fresh.fetched_at, text)
    return fresh
