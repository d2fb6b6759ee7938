"""`aoc fetch`: downloads inputs and earned answers."""

from typing import Annotated

from aocrun.cli import options
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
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
