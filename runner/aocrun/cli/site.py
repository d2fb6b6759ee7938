"""`aoc fetch`, `aoc read` and `aoc leaderboard`."""

import time
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.display.json_output import board_json
from aocrun.display.terminal import SCREEN, say
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.sites.advent.calendar import checked_day, checked_year, latest_year
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace


def fetch_command(
    puzzle: Annotated[list[str], typer.Argument(metavar="PUZZLE", help="A day or a year.")],
) -> None:
    """Download inputs, and record the answers already earned.

    \b
    aoc fetch 2022 18
    aoc fetch 2022
    """
    from aocrun.workflows.fetch import fetch

    for progress in fetch(find_workspace().require(), puzzle, SCREEN):
        stars = "★" * progress.stars()
        say(f"{progress.puzzle.label:<12} {stars:<2}  {shown(progress.input_path(1))}")


def read_command(puzzle: options.Puzzle = None) -> None:
    """Show the puzzle, with part 2 once it is unlocked.

    \b
    aoc read 2022 18
    aoc read | less
    """
    from aocrun.display.page import show_page
    from aocrun.puzzles.account import puzzle_page
    from aocrun.puzzles.progress import Progress

    workspace = find_workspace()
    entry = Catalog(workspace).select_entry(puzzle or [])
    show_page(puzzle_page(Progress(Ledger(workspace), entry), SCREEN))


def leaderboard_command(
    context: typer.Context,
    board: Annotated[int, typer.Argument(metavar="ID", min=0, help="The number in its address.")],
    year: Annotated[
        int | None, typer.Option("--year", metavar="Y", max=9999, help="By default, the latest.")
    ] = None,
    day: Annotated[int | None, typer.Option("--day", metavar="D", help="A day's times.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a private leaderboard.

    \b
    aoc leaderboard 123456
    aoc leaderboard 123456 --year 2024 --day 3
    """
    from aocrun.display.leaderboard import show_board
    from aocrun.workflows.leaderboard import leaderboard

    year = latest_year(time.time()) if year is None else checked_year(year).number
    if day is not None:
        checked_day(year, day)
    standings = leaderboard(find_workspace().require(), board, year, SCREEN)
    if as_json:
        context.obj.fields |= board_json(standings, day)
    else:
        show_board(standings, day)
