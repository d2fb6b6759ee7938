"""A private leaderboard, for a whole year or for one day."""

import time

from aocrun.core.units import format_wait
from aocrun.display.fitting import clipped, console
from aocrun.display.table import Column, Row, show_table
from aocrun.display.terminal import say
from aocrun.sites.advent.calendar import days_in
from aocrun.sites.advent.leaderboard import Member
from aocrun.workflows.leaderboard import FRESH_SECONDS, Board

BESIDE_A_NAME = 47  # the room that the other columns need
NARROWEST_NAME = 12
RANK = Column("#", right=True)
NAME = Column("Name", least=0)
MARKS_BY_STARS = "·☆★"


def show_board(board: Board, day: int | None) -> None:
    """Show the board, and how old it is if it came from the cache."""
    if day is None:
        show_year(board)
    else:
        show_day(board, day)
    age = time.time() - board.fetched_at
    if age >= 1:
        wait = format_wait(max(FRESH_SECONDS - age, 0))
        say(f"\nFetched {format_wait(age)} ago; the site allows the next in {wait}.", "dim")


def show_year(board: Board) -> None:
    days = range(1, days_in(board.year) + 1)
    ruler = "".join(str(day % 10) for day in days)
    columns = [RANK, NAME, Column("Score", right=True), Column("Stars", right=True), Column(ruler)]
    rows = [year_row(rank, member, days) for rank, member in enumerate(board.members, 1)]
    show_table(columns, rows)


def year_row(rank: int, member: Member, days: range) -> Row:
    marks = ""
    for day in days:
        stars = len(member.seconds.get(day, ()))
        marks += MARKS_BY_STARS[min(stars, 2)]
    return [str(rank), member_name(member), str(member.score), str(member.stars), (marks, "yellow")]


def show_day(board: Board, day: int) -> None:
    finishers = board.finishers(day)
    if not finishers:
        say(f"Nobody has a star for day {day} yet.")
        return
    times = [Column(heading, right=True) for heading in ("Part 1", "Part 2", "Between")]
    rows = [day_row(rank, member, day) for rank, member in enumerate(finishers, 1)]
    show_table([RANK, NAME, *times], rows)


def day_row(rank: int, member: Member, day: int) -> Row:
    first = member.seconds[day].get(1)
    second = member.seconds[day].get(2)
    between = None
    if first is not None and second is not None:
        between = second - first
    return [str(rank), member_name(member), as_clock(first), as_clock(second), as_clock(between)]


def member_name(member: Member) -> str:
    """Return the name, cut to fit, since a stranger's may be of any length."""
    name = member.name or f"(anonymous user #{member.id})"
    return clipped(name, max(console().width - BESIDE_A_NAME, NARROWEST_NAME))


def as_clock(seconds: int | None) -> str:
    if seconds is None or seconds < 0:
        return "-"
    if seconds >= 24 * 3600:
        return format_wait(seconds)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
