"""`aoc list`: shows the archive, and keeps its table in the README."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.core.errors import AocError
from aocrun.display.json_output import overview_json
from aocrun.display.terminal import say
from aocrun.files.text import shown
from aocrun.workspace.root import find_workspace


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
    picture = overview_chart(listing) if chart else None
    readme_path = None
    if readme:
        table = overview_markdown(listing, workspace.root, with_chart=picture is not None)
        readme_path = update_readme(workspace, table, picture)

    if as_json:
        context.obj.fields |= overview_json(listing, workspace.root)
    else:
        show_overview(listing)
    if readme_path:
        say(f"\nWrote the table into {shown(readme_path)}.")
    if picture:
        say(f"Wrote {CHART_NAME}.")
    elif chart:
        say("There is no time to chart: `aoc bench --save`.")
