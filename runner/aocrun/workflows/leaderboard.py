"""`aoc leaderboard`: asks the site at most every 15 minutes, as it requests."""

import math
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
ID_OR_JOIN_CODE = re.compile(r"(?P<board>[0-9]{1,18})(?:-[0-9a-zA-Z]+)?")
LINK = re.compile(r"\b(?P<year>[0-9]{4})/leaderboard/private/view/(?P<board>[0-9]{1,18})\b")
VIEW_KEY = re.compile(r"[?&]view_key\\?=(?P<key>[\w-]+)", re.ASCII)  # a shell may escape a paste
SHORTEST_KEY = 8  # to hide a shorter one would hide ordinary words too


class Address(NamedTuple):
    board: int
    year: int | None = None
    view_key: str | None = None  # of a read-only link, which needs no token


class Board(NamedTuple):
    id: int
    year: int
    fetched_at: float
    members: list[Member]

    def finishers(self, day: int) -> list[Member]:
        """Return those with a star that day, by their time for part 2 and then for part 1."""

        def times(member: Member) -> tuple[float, float]:
            seconds = member.seconds[day]
            return seconds.get(2, math.inf), seconds.get(1, math.inf)

        with_star = [member for member in self.members if member.seconds.get(day)]
        return sorted(with_star, key=times)


def read_address(text: str) -> Address:
    """Read an id, a join code or a link. The last two hold secrets, so no error repeats them."""
    if code := ID_OR_JOIN_CODE.fullmatch(text.strip()):
        return Address(int(code["board"]))

    link = LINK.search(text)
    if link is None:
        raise AocError(
            "That is not a leaderboard's id, address, join code or read-only link.\n"
            "Give one as in `aoc leaderboard 123456`, with a link in quotes."
        )
    parameter = VIEW_KEY.search(text)
    view_key = parameter["key"] if parameter else None
    if view_key and len(view_key) >= SHORTEST_KEY:
        keep_secret(view_key)
    return Address(int(link["board"]), int(link["year"]), view_key)


def leaderboard(workspace: Workspace, address: Address, year: int, listener: Listener) -> Board:
    """Return the board from the cache while that is fresh, or else download and cache it."""
    with workspace.locked("leaderboard"):
        fetched_at, text = cached_board(workspace, year, address.board)
        if abs(time.time() - fetched_at) < FRESH_SECONDS:
            return Board(address.board, year, fetched_at, read_members(text, year))

        text = download_board(workspace, address, year, listener)
        # It is read first, so that a reply that makes no sense is not cached.
        board = Board(address.board, year, time.time(), read_members(text, year))
        cache_board(workspace, year, address.board, board.fetched_at, text)
        return board


def download_board(workspace: Workspace, address: Address, year: int, listener: Listener) -> str:
    from aocrun.sites.advent.connection import AdventConnection

    token = None if address.view_key else require_token(workspace, Advent())
    connection = AdventConnection(token, find_contact(workspace), listener)
    return without_secrets(connection.leaderboard(year, address.board, address.view_key))
