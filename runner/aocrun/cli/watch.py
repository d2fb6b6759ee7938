"""`aoc watch`."""

from aocrun.cli import options
from aocrun.cli.values import limits_of
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.cases import Choices
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def watch_command(
    puzzle: options.Puzzle = None,
    no_examples: options.NoExamples = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> None:
    """On each save, run the examples and then the real input.

    In a terminal, s submits, i runs the real input now, d debugs what failed, r runs again and
    q quits. With no puzzle named, it moves on to each one that `aoc new` makes.

    \b
    aoc watch
    aoc watch 2022 18 --part 2
    """
    from aocrun.display.keyboard import Keyboard
    from aocrun.display.live import LiveResults
    from aocrun.display.streams import nobody_reads
    from aocrun.display.watch import show_update
    from aocrun.workflows.watch.saves import Newcomers, Saves
    from aocrun.workflows.watch.triggers import Triggers
    from aocrun.workflows.watch.watcher import Terminal, watch

    workspace = find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, examples="none" if no_examples else "quick")
    live = LiveResults()
    triggers = Triggers(live, Saves(solution), None if puzzle else Newcomers(workspace))
    with Keyboard(triggers.press) as keyboard:
        terminal = Terminal(keyboard.present, keyboard.lent, nobody_reads)
        for update in watch(workspace, solution, choices, triggers, terminal):
            show_update(update, live, keyboard.present)
