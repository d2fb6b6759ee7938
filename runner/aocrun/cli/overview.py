"""`aoc list` and `aoc doctor`."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.core.errors import AocError
from aocrun.display.json_output import overview_json
from aocrun.display.terminal import SCREEN, say
from aocrun.files.text import shown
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
    from aocrun.display.overview import overview_chart, overview_markdown, show_overview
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
