"""`aoc leaderboard`: asks the site at most every 15 minutes, as it requests."""

import time
from typing import NamedTuple

from aocrun.core.listener import Listener
from aocrun.files.formats import damaged, read_record, record_text
from aocrun.files.storage import locked, write_file
from aocrun.sites.advent.leaderboard import Member, read_members
from aocrun.workspace.credentials import find_contact, require_token
from aocrun.workspace.ledger import is_time
from aocrun.workspace.root import Workspace

FRESH_SECONDS = 15 * 60


class Board(NamedTuple):
    id: int
    year: int
    fetched_at: float
    members: list[Member]


def leaderboard(workspace: Workspace, board: int, year: int, listener: Listener) -> Board:
    path = workspace.state / "leaderboards" / f"{year}_{board}.json"
    with locked(workspace, "leaderboard"):
        stored = read_record(path)
        fetched_at, text = stored.get("fetched_at", 0), stored.get("reply", "")
        if not is_time(fetched_at) or not isinstance(text, str):
            raise damaged(path, "it holds no leaderboard")
        if abs(time.time() - fetched_at) < FRESH_SECONDS:
            return Board(board, year, fetched_at, read_members(text, year))
        from aocrun.sites.advent.connection import Client

        client = Client(require_token(workspace), find_contact(workspace), listener)
        text, fetched_at = client.leaderboard(year, board), time.time()
        members = read_members(text, year)
        write_file(path, record_text({"fetched_at": fetched_at, "reply": text}))
    return Board(board, year, fetched_at, members)
