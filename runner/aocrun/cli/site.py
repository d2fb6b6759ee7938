"""`aoc fetch`, `aoc read` and `aoc leaderboard`."""

import time
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import value
from aocrun.display.json_output import board_json
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
from aocrun.sites.advent.calendar import checked_day, checked_year, latest_year
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def fetch_command(
    puzzle: Annotated[
        list[str] | None,
        options.puzzle_argument("A puzzle or an event. By default, what the solutions lack."),
    ] = None,
    user: options.User = None,
) -> None:
    """Download inputs, and record the answers already earned.

    \b
    aoc fetch
    aoc fetch 2022 18
    aoc fetch ec 2024
    aoc fetch 2022 --user work
    """
    from aocrun.workflows.fetch import fetch

    catalog = Catalog(find_workspace().require(), SCREEN)
    for fetched, stars, files in fetch(catalog, puzzle or [], catalog.user(user)):
        earned = ("★" * stars).ljust(len(fetched.starred_parts))
        say(f"{fetched.label:<12} {earned}  {', '.join(files)}")


def read_command(puzzle: options.Puzzle = None) -> None:
    """Show the puzzle, with each part that is unlocked.

    \b
    aoc read 2022 18
    aoc read | less
    """
    from aocrun.display.page import show_page
    from aocrun.puzzles.account import Accounts
    from aocrun.puzzles.state import PuzzleState

    workspace = find_workspace()
    entry = Catalog(workspace, SCREEN).select_entry(puzzle or [])
    show_page(Accounts(SCREEN).page(PuzzleState(Ledger(workspace), entry)))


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
    year = address.year if year is None else year
    year = latest_year(time.time()) if year is None else checked_year(year).number
    if day is not None:
        checked_day(year, day)
    standings = leaderboard(find_workspace().require(), address, year, SCREEN)
    if as_json:
        context.obj.fields |= board_json(standings, day)
    else:
        show_board(standings, day)
