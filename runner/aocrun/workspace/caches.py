"""Keeps in .aoc/ what can be had again: pages, leaderboards, and the puzzle in hand."""

import contextlib
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Candidates, Puzzle
from aocrun.files.formats import damaged, is_time, read_record, write_record
from aocrun.sites import site_of
from aocrun.sites.interface import Page
from aocrun.workspace.root import Workspace

RECENT_SECONDS = 60
IN_HAND = "in-hand.json"


def page_path(workspace: Workspace, puzzle: Puzzle) -> Path:
    return workspace.state / "pages" / f"{puzzle.id}.json"


class CachedPage(NamedTuple):
    page: Page
    account: str | None  # who read it, if that is known


def cached_page(workspace: Workspace, puzzle: Puzzle) -> CachedPage | None:
    path = page_path(workspace, puzzle)
    if workspace.bundled or not path.exists():
        return None
    stored = read_record(path)
    source = stored.get("html")
    if isinstance(source, str):
        with contextlib.suppress(AocError):
            return CachedPage(site_of(puzzle).read_page(source), stored.get("account"))
    raise damaged(path, "it holds no page")


def read_recently(workspace: Workspace, puzzle: Puzzle) -> bool:
    """Say whether the page is so fresh that asking the site again is unlikely to show more."""
    try:
        read_at = read_record(page_path(workspace, puzzle)).get("read_at")
    except AocError:
        return False
    return isinstance(read_at, float) and abs(time.time() - read_at) < RECENT_SECONDS


def cache_page(workspace: Workspace, puzzle: Puzzle, page: Page, account: str | None) -> None:
    workspace.make_state_folder()
    try:
        read_record(page_path(workspace, puzzle))
    except AocError:
        return  # a damaged or newer file is kept, and `aoc read` reports it
    stored = {"read_at": time.time(), "html": page.source, "account": account}
    write_record(page_path(workspace, puzzle), stored | {"has_last_part": page.has_last_part})


def showed_last_part(workspace: Workspace, puzzle: Puzzle) -> bool:
    """Say whether the cached page has a puzzle for the last star, without parsing that page."""
    with contextlib.suppress(AocError):  # `aoc read` reports a damaged one
        return read_record(page_path(workspace, puzzle)).get("has_last_part") is True
    return False


def candidates_seen(workspace: Workspace, puzzle: Puzzle) -> dict[int, Candidates]:
    """Return what the page offered, for each part whose example was taken from a page."""
    seen = {}
    try:
        stored = read_record(workspace.state / "examples" / f"{puzzle.id}.json")
        for part, (inputs, answers, prose) in stored.items():
            seen[int(part)] = Candidates(list(map(str, inputs)), answers, str(prose))
    except (AocError, TypeError, ValueError):
        return {}
    return seen


def note_candidates(workspace: Workspace, puzzle: Puzzle, seen: Mapping[int, Candidates]) -> None:
    path = workspace.make_state_folder() / "examples" / f"{puzzle.id}.json"
    with contextlib.suppress(AocError):  # a damaged or newer file is kept
        by_part = {str(part): candidates for part, candidates in seen.items()}
        write_record(path, read_record(path) | by_part)


def board_path(workspace: Workspace, year: int, board: int) -> Path:
    return workspace.state / "leaderboards" / f"{year}_{board}.json"


def cached_board(workspace: Workspace, year: int, board: int) -> tuple[float, str]:
    """Return when the leaderboard was fetched, or 0 if it never was, and the site's reply."""
    path = board_path(workspace, year, board)
    stored = read_record(path)
    fetched_at = stored.get("fetched_at", 0)
    text = stored.get("reply", "")
    if not is_time(fetched_at) or not isinstance(text, str):
        raise damaged(path, "it holds no leaderboard")
    return fetched_at, text


def cache_board(workspace: Workspace, year: int, board: int, fetched_at: float, text: str) -> None:
    write_record(board_path(workspace, year, board), {"fetched_at": fetched_at, "reply": text})


class Start(NamedTuple):
    """What `aoc new` last told a watch in another terminal."""

    solution: Path
    at: float
    is_busy: bool  # it has more files to write


def note_started(workspace: Workspace, solution: Path, *, is_busy: bool = False) -> None:
    """Record which solution was started, for an `aoc watch` in another terminal."""
    with contextlib.suppress(AocError):
        path = solution.relative_to(workspace.root).as_posix()
        record = {"path": path, "at": time.time(), "busy": is_busy}
        write_record(workspace.make_state_folder() / "started.json", record)
    note_in_hand(workspace, solution)


def note_in_hand(workspace: Workspace, solution: Path) -> None:
    """Record which solution was last made, or run on its own, for a bare `aoc submit`."""
    if not solution.is_relative_to(workspace.root):
        return
    with contextlib.suppress(AocError, OSError):  # a run works in a read-only workspace too
        if in_hand(workspace) == solution:
            os.utime(workspace.state / IN_HAND)
            return
        path = solution.relative_to(workspace.root).as_posix()
        write_record(workspace.make_state_folder() / IN_HAND, {"path": path})


def in_hand_since(workspace: Workspace) -> float:
    """Return when the puzzle in hand was last made or run, by the clock of files."""
    try:
        return (workspace.state / IN_HAND).stat().st_mtime
    except OSError:
        return 0.0


def in_hand(workspace: Workspace) -> Path | None:
    with contextlib.suppress(AocError, KeyError, TypeError):
        return workspace.root / str(read_record(workspace.state / IN_HAND)["path"])
    return None


def last_started(workspace: Workspace) -> Start | None:
    """Return the solution that `aoc new` was last run for, and when."""
    with contextlib.suppress(AocError, KeyError, TypeError, ValueError):
        record = read_record(workspace.state / "started.json")
        return Start(workspace.root / record["path"], float(record["at"]), bool(record.get("busy")))
    return None
