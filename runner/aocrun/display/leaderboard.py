"""A private leaderboard, as tables and as JSON."""

import time

from aocrun.core.units import format_wait
from aocrun.display.fitting import clipped, console
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import say
from aocrun.sites.advent.calendar import days_in
from aocrun.sites.advent.leaderboard import Member
from aocrun.workflows.leaderboard import FRESH_SECONDS, Board

BESIDE_A_NAME = 47
RANK, NAME = Column("#", right=True), Column("Name", least=0)


def name_of(member: Member) -> str:
    """A stranger's may be of any length, so this alone is cut."""
    name = member.name or f"(anonymous user #{member.id})"
    return clipped(name, max(console().width - BESIDE_A_NAME, 12))


def show_board(board: Board, day: int | None) -> None:
    if day is None:
        days = range(1, days_in(board.year) + 1)
        ruler = "".join(str(number % 10) for number in days)
        numbers = [Column("Score", right=True), Column("Stars", right=True)]
        rows = [year_row(rank, each, days) for rank, each in enumerate(board.members, 1)]
        show_table([RANK, NAME, *numbers, Column(ruler)], rows)
    elif rows := [day_row(rank, each, day) for rank, each in enumerate(board.finishers(day), 1)]:
        times = [Column(name, right=True) for name in ("Part 1", "Part 2", "Between")]
        show_table([RANK, NAME, *times], rows)
    else:
        say(f"Nobody has a star for day {day} yet.")
    age = time.time() - board.fetched_at
    if age >= 1:
        left = format_wait(max(FRESH_SECONDS - age, 0))
        say(f"\nFetched {format_wait(age)} ago; the site allows the next in {left}.", "dim")


def year_row(rank: int, member: Member, days: range) -> list[Cell]:
    stars = "".join("·☆★"[min(len(member.seconds.get(day, ())), 2)] for day in days)
    return [str(rank), name_of(member), str(member.score), str(member.stars), (stars, "yellow")]


def day_row(rank: int, member: Member, day: int) -> list[Cell]:
    first, second = (member.seconds[day].get(part) for part in (1, 2))
    between = None if first is None or second is None else second - first
    return [str(rank), name_of(member), *map(clock, (first, second, between))]


def clock(seconds: int | None) -> str:
    if seconds is None or seconds < 0:
        return "-"
    if seconds >= 24 * 3600:
        return format_wait(seconds)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
