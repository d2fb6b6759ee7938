"""`aoc stress`: hunts for an input on which variants disagree."""

import contextlib
import os
from collections.abc import Mapping
from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.core.units import shell_word
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def stress_command(
    puzzle: options.Puzzle = None,
    seed: Annotated[int | None, value("--seed", "N", "Repeat an earlier run.")] = None,
    rounds: Annotated[int, value("--rounds", "N", "Inputs to try.", min=1)] = 1000,
    save: Annotated[bool, flag("--save", "Add the finding as an example.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> int:
    """Find the smallest input on which variants disagree.

    A variant is a second way to solve a part, such as a slow and obvious one. List it in the
    solution, as in VARIANTS = {"part1": [brute_force]}.

    \b
    aoc stress 2022 18
    aoc stress 2022 18 --seed 7 --save
    """
    from aocrun.display.stress import show_hunt
    from aocrun.workflows.stress.hunt import stress
    from aocrun.workflows.stress.keeping import keep_original, save_finding

    workspace = find_workspace()
    if save:
        workspace.require()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    choices = Choices(part, limits_of(workspace, timeout, memory))
    if seed is None:
        seed = int.from_bytes(os.urandom(2))

    hunt = stress(workspace, solution, choices, seed, rounds, SCREEN)

    show_hunt(hunt)
    with contextlib.suppress(AocError):  # a workspace that cannot be written to loses no finding
        if path := keep_original(workspace, hunt):
            say(f"Before it was shrunk, the input was {shown(path)}.", "dim")
    used = {"seed": seed, "rounds": rounds, "part": part, "timeout": timeout, "memory": memory}
    verbatim(f"Repeat with: {stress_line(puzzle or [solution.id], used)}", "dim")
    if save and hunt.finding:
        say(save_finding(workspace, solution, hunt.finding, seed), "yellow")
    return hunt.exit_code


def stress_line(puzzle: list[str], settings: Mapping[str, object]) -> str:
    """Spell the command line for the puzzle, with an option for each setting that is not None."""
    words = ["aoc", "stress", *map(shell_word, puzzle)]
    for name, setting in settings.items():
        if setting is not None:
            words += [f"--{name}", shell_word(str(setting))]
    return " ".join(words)
