"""`aoc watch`: runs a solution on each save."""

import os
from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag
from aocrun.cli.values import given_limits, given_params
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import NO_WORKSPACE, Catalog
from aocrun.workspace.root import find_workspace


def watch_command(
    puzzle: Annotated[
        list[str] | None,
        options.puzzle_argument("Stay on this one. By default, it follows the one that you save."),
    ] = None,
    example: Annotated[bool, flag("--example", "Run only the examples.")] = False,
    no_examples: options.NoExamples = False,
    params: options.Params = None,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> None:
    """On each save, run the examples and then the real input.

    In a terminal, s submits, e switches to examples only and back, i runs the real input now,
    d opens the debugger, w looks for clues to a wrong answer, x drops an unconfirmed example that
    fails, r runs again and q quits.

    \b
    aoc watch
    aoc watch 2022 18 --part 2
    aoc watch --example --param steps=6
    """
    from aocrun.common.keyboard import has_keyboard
    from aocrun.display.key_presses import Keyboard
    from aocrun.display.streams import nobody_reads
    from aocrun.display.watch import WatchScreen
    from aocrun.workflows.watch.monitor import Terminal
    from aocrun.workflows.watch.triggers import Triggers
    from aocrun.workflows.watch.watcher import Watcher

    if example and no_examples:
        raise AocError("--example cannot go with --no-examples. Give one of them.")

    workspace = find_workspace()
    names_a_file = any(map(os.path.isfile, puzzle or []))
    if workspace.bundled and not names_a_file:
        raise AocError(NO_WORKSPACE)
    catalog = Catalog(workspace, SCREEN)
    solution = None  # in an empty workspace, it waits for the first one
    if puzzle or catalog.entries:
        solution = catalog.select_one(puzzle or [])
    choices = Choices(
        part,
        given_limits(timeout, memory),
        params=given_params(params),
        examples="none" if no_examples else "quick",
    )

    screen = WatchScreen(keyboard=has_keyboard())
    triggers = Triggers(screen, workspace, follows=not puzzle)
    with Keyboard(triggers.press) as keyboard:
        terminal = Terminal(keyboard.present, keyboard.lent, nobody_reads)
        watcher = Watcher(workspace, solution, choices, triggers, terminal, examples_only=example)
        for update in watcher.watch():
            screen.show(update)
