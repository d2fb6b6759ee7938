"""`aoc list` and `aoc doctor`."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.display.json_output import overview_json
from aocrun.display.terminal import SCREEN, say
from aocrun.files.text import shown
from aocrun.workspace.root import find_workspace

HEALTH = {"fine": ("✓", "green"), "note": ("-", "yellow"), "problem": ("✗", "red")}


def list_command(
    context: typer.Context,
    readme: Annotated[
        bool, typer.Option("--readme", help="Keep a table of these in README.md.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show solutions, examples, inputs, stars and times.

    \b
    aoc list
    aoc bench --save && aoc list --readme
    """
    from aocrun.display.overview import overview_markdown, show_overview
    from aocrun.workflows.overview import overview
    from aocrun.workspace.readme import update_readme

    workspace = find_workspace()
    listing = overview(workspace)
    path = update_readme(workspace, overview_markdown(listing, workspace.root)) if readme else None
    if as_json:
        context.obj.fields |= overview_json(listing, workspace.root)
    else:
        show_overview(listing)
    if path:
        say(f"\nThe table in {shown(path)} is up to date.")


def doctor_command() -> int:
    """Check the install, the workspace and the token.

    \b
    aoc doctor
    """
    from aocrun.workflows.doctor import examine

    problems = 0
    for topic, health, text in examine(SCREEN):
        mark, style = HEALTH[health]
        say(f"{mark} {topic:<10} " + text.replace("\n", "\n" + " " * 13), style, indent=13)
        problems += health == "problem"
    return int(problems > 0)
