"""`aoc stress`: hunts for an input on which variants disagree."""

import contextlib
import os
from collections.abc import Mapping
from functools import partial
from typing import Annotated

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.core.units import shell_word
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.files.formats import toml_value
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def stress_command(
    puzzle: options.Puzzle = None,
    against: Annotated[
        str | None, value("--against", "FILE", "Another solution, or a git revision.")
    ] = None,
    seed: Annotated[int | None, value("--seed", "N", "Repeat an earlier run.")] = None,
    rounds: Annotated[int, value("--rounds", "N", "Inputs to try.", min=1)] = 1000,
    save: Annotated[bool, flag("--save", "Add the finding as an example.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> int:
    """Find the smallest input on which two solutions disagree.

    The second is any Python file, whose answer to your input stays secret. Or it is a variant of a
    part, such as a slow and obvious one, listed as in VARIANTS = {"part1": [brute_force]}.

    \b
    aoc stress 2022 18 --against theirs.py
    aoc stress 2022 18 --seed 7 --save
    """
    from aocrun.display.stress import show_hunt
    from aocrun.puzzles.input_files import without_real_inputs
    from aocrun.workflows.stress.hunt import stress
    from aocrun.workflows.stress.keeping import keep_original, keep_smallest, save_finding

    workspace = find_workspace()
    if save:
        workspace.require()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    choices = Choices(part, limits_of(workspace, timeout, memory))
    if seed is None:
        seed = int.from_bytes(os.urandom(2))

    hide = partial(without_real_inputs, workspace, solution.entry)
    try:
        if against is None:
            hunt = stress(workspace, solution, choices, seed, rounds, SCREEN)
        else:
            from aocrun.workflows.stress.against import stress_against

            hunt = stress_against(workspace, solution, against, choices, seed, rounds, SCREEN)
    except AocError as error:
        error.args = (hide(str(error)),)
        raise

    show_hunt(hunt, hide)
    words = puzzle or [solution.id]
    smallest_path = None
    with contextlib.suppress(AocError):  # a workspace that cannot be written to loses no finding
        smallest_path = keep_smallest(workspace, hunt)
        if path := keep_original(workspace, hunt):
            say(f"Before it was shrunk, the input was {shown(path)}.", "dim")
    if hunt.tally.rounds:  # else nothing was left to chance
        used = {"against": against, "seed": seed, "rounds": rounds, "part": part}
        limits = {"timeout": timeout, "memory": memory}
        verbatim(f"Repeat with: {command_line('stress', words, used | limits)}", "dim")
    if save and hunt.finding:
        say(save_finding(workspace, hunt, hunt.finding, choices, seed), "yellow")
    if smallest_path and hunt.finding:
        used = {"part": hunt.finding.part, "input": shown(smallest_path)}
        line = command_line("run", words, used) + param_options(hunt.finding.trial.params)
        verbatim(f"To step through it:\n{line} --step")
    return hunt.exit_code


def command_line(command: str, puzzle: list[str], settings: Mapping[str, object]) -> str:
    """Spell the command line for the puzzle, with an option for each setting that is not None."""
    words = ["aoc", command, *map(shell_word, puzzle)]
    for name, setting in settings.items():
        if setting is not None:
            words += [f"--{name}", shell_word(str(setting))]
    return " ".join(words)


def param_options(params: Mapping[str, object]) -> str:
    """Spell a --param for each of an example's parameters, with a space before it."""
    pairs = [f"{name}={toml_value(setting)}" for name, setting in params.items()]
    return "".join(f" --param {shell_word(pair)}" for pair in pairs)
