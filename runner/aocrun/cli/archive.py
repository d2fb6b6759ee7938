"""The commands that run no solution: `aoc list`, `doctor`, `fetch`, `read` and `leaderboard`."""

import time
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.core.errors import AocError
from aocrun.display.json_output import board_json, overview_json
from aocrun.display.terminal import SCREEN, say
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.sites.advent.calendar import checked_day, checked_year, latest_year
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace

HEALTH = {"fine": ("✓", ""), "note": ("-", "yellow"), "problem": ("✗", "red")}


def list_command(
    context: typer.Context,
    readme: Annotated[bool, flag("--readme", "Keep a table of these in README.md.")] = False,
    chart: Annotated[
        bool, flag("--chart", "With --readme, also keep timings.svg and show it.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show solutions, examples, inputs, stars and times.

    \b
    aoc list
    aoc bench --save && aoc list --readme --chart
    """
    from aocrun.display.chart import overview_chart
    from aocrun.display.markdown import overview_markdown
    from aocrun.display.overview import show_overview
    from aocrun.workflows.overview import overview
    from aocrun.workspace.readme import CHART_NAME, update_readme

    if chart and not readme:
        raise AocError("--chart goes with --readme: `aoc list --readme --chart`.")
    workspace = find_workspace()
    listing = overview(workspace, published=readme)
    picture, path = overview_chart(listing) if chart else None, None
    if readme:
        table = overview_markdown(listing, workspace.root, with_chart=picture is not None)
        path = update_readme(workspace, table, picture)
    if as_json:
        context.obj.fields |= overview_json(listing, workspace.root)
    else:
        show_overview(listing)
    if path:
        say(f"\nWrote the table into {shown(path)}.")
    if chart:
        say(f"Wrote {CHART_NAME}." if picture else "There is no time to chart: `aoc bench --save`.")


def doctor_command() -> int:
    """Check the install, the workspace and the token.

    \b
    aoc doctor
    """
    from aocrun.workflows.doctor import examine

    problems = 0
    for topic, (health, text) in examine(SCREEN):
        mark, style = HEALTH[health]
        say(f"{mark} {topic:<10} " + text.replace("\n", "\n" + " " * 13), style, indent=13)
        problems += health == "problem"
    return int(problems > 0)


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
