"""`aoc watch`."""

from aocrun.cli import options
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.cases import Choices
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def watch_command(
    puzzle: options.Puzzle = None,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> None:
    """On each save, run the examples and then the real input.

    In a terminal, s submits, r runs again and q quits.

    \b
    aoc watch
    aoc watch 2022 18 --part 2
    """
    from aocrun.display.prompts import reading_keys
    from aocrun.display.watch import show_event
    from aocrun.workflows.watch.triggers import Triggers
    from aocrun.workflows.watch.watcher import watch

    workspace = find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    choices = Choices(part, options.limits_of(workspace, timeout, memory))
    with Triggers(solution, SCREEN) as triggers, reading_keys(triggers.press) as keyboard:
        for event in watch(workspace, solution, choices, triggers):
            show_event(event, keyboard)
