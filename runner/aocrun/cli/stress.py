"""`aoc stress`."""

import contextlib
import os
from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.terminal import SCREEN, say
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
    from aocrun.display.stress import show_command, show_hunt
    from aocrun.workflows.stress.hunt import keep_original, save_finding, stress

    workspace = find_workspace().require() if save else find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    choices = Choices(part, limits_of(workspace, timeout, memory))
    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    hunt = stress(workspace, solution, choices, seed, rounds, SCREEN)
    used = {"seed": seed, "rounds": rounds, "part": part, "timeout": timeout, "memory": memory}
    flags = [
        word for name, each in used.items() if each is not None for word in (f"--{name}", str(each))
    ]
    show_hunt(hunt)
    with contextlib.suppress(AocError):  # a workspace that cannot be written to loses no finding
        if path := keep_original(workspace, hunt):
            say(f"Before it was shrunk, the input was {shown(path)}.", "dim")
    show_command(["aoc", "stress", *(puzzle or [solution.id]), *flags])
    if save and hunt.finding:
        say(save_finding(workspace, solution, hunt.finding, seed), "yellow")
    return hunt.exit_code
