"""`aoc leaderboard`: shows a private leaderboard."""

import time
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import value
from aocrun.display.json_output import board_json
from aocrun.display.terminal import SCREEN
from aocrun.sites.advent.calendar import checked_day, checked_year, latest_year
from aocrun.workspace.root import find_workspace


def leaderboard_command(
    context: typer.Context,
    board: Annotated[
        str, typer.Argument(metavar="ID", help="Its number, address, join code or read-only link.")
    ],
    year: Annotated[int | None, value("--year", "Y", "By default, the latest.", max=9999)] = None,
    day: Annotated[int | None, value("--day", "D", "A day's times.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a private leaderboard.

    \b
    aoc leaderboard 123456
    aoc leaderboard 123456 --year 2024 --day 3
    """
    from aocrun.display.leaderboard import show_board
    from aocrun.workflows.leaderboard import leaderboard, read_address

    address = read_address(board)
    if year is None:
        year = address.year
    year = latest_year(time.time()) if year is None else checked_year(year).number
    if day is not None:
        checked_day(year, day)

    standings = leaderboard(find_workspace().require(), address, year, SCREEN)
    if as_json:
        context.obj.fields |= board_json(standings, day)
    else:
        show_board(standings, day)
