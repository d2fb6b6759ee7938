"""`aoc check`: checks solutions against what is known of their answers."""

import os
from pathlib import Path
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.cli.reporting import finish_with_report, with_way_in
from aocrun.cli.values import limits_of
from aocrun.core.model import Choices
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.lost import with_lost_solutions
from aocrun.workflows.run import check
from aocrun.workspace.root import find_workspace


def check_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    name: options.ExampleName = None,
    real: Annotated[bool, flag("--real", "Also check real inputs against known answers.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
) -> int:
    """Check the examples, with every variant. Offline.

    \b
    aoc check
    aoc check 2022 18 -k "two cubes"
    aoc check --real
    """
    real = real or user is not None  # all that another user has is real inputs
    workspace = find_workspace()
    if workspace.bundled and puzzle and os.path.isfile(puzzle[0]):
        workspace = find_workspace(Path(os.path.abspath(puzzle[0])).parent)
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last, to_check=True)
    selection = with_lost_solutions(catalog, puzzle or [], selection, real=real)
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, example=name, user=catalog.user(user))
    other_users = catalog.users if real and not choices.user else []

    live = LiveResults()
    listener = SCREEN if context.obj else live
    report = check(workspace, selection, choices, listener, jobs=jobs, real=real, users=other_users)
    return finish_with_report(context.obj, with_way_in(report), live, tally=True)
