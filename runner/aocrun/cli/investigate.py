"""`aoc repl`, `aoc stress` and `aoc bench`, which look into a solution that is wrong or slow."""

import contextlib
import os
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import given_input, limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.core.units import shell_word
from aocrun.display.json_output import measurement_row
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.workspace.root import find_workspace


def repl_command(
    puzzle: options.Puzzle = None,
    example: Annotated[bool, flag("--example", "Use the first example.")] = False,
    name: options.ExampleName = None,
    input_file: Annotated[str | None, value("--input", "FILE", "Use this input.")] = None,
    part: Annotated[
        int | None, value("--part", "N", "Use this part's input or example.", min=1, max=3)
    ] = None,
) -> int:
    """Open a Python prompt with the input and your functions.

    \b
    aoc repl
    aoc repl 2022 18 --example
    echo 'len(data)' | aoc repl 2022 18
    """
    from aocrun.workflows.repl import repl

    example = example or name is not None
    if example and input_file is not None:
        raise AocError("--input cannot go with --example or -k. Give one of them.")
    if input_file == "-":
        raise AocError("The prompt reads standard input itself. Give --input a file.")
    workspace = find_workspace()
    selection = Selection([Catalog(workspace, SCREEN).select_one(puzzle or [])], named=True)
    choices = Choices(part, limits_of(workspace, None, None), name)
    given = given_input(input_file, selection)
    return repl(workspace, selection, choices, SCREEN, given=given, example=example)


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

    workspace = find_workspace().require() if save else find_workspace()
    solution = Catalog(workspace, SCREEN).select_one(puzzle or [])
    choices = Choices(part, limits_of(workspace, timeout, memory))
    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    hunt = stress(workspace, solution, choices, seed, rounds, SCREEN)
    show_hunt(hunt)
    with contextlib.suppress(AocError):  # a workspace that cannot be written to loses no finding
        if path := keep_original(workspace, hunt):
            say(f"Before it was shrunk, the input was {shown(path)}.", "dim")
    used = {"seed": seed, "rounds": rounds, "part": part, "timeout": timeout, "memory": memory}
    flags = [f"--{name} {shell_word(str(each))}" for name, each in used.items() if each is not None]
    words = map(shell_word, puzzle or [solution.id])
    verbatim(f"Repeat with: aoc stress {' '.join([*words, *flags])}", "dim")
    if save and hunt.finding:
        say(save_finding(workspace, solution, hunt.finding, seed), "yellow")
    return hunt.exit_code


def bench_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    input_file: options.InputFile = None,
    variants: options.Variants = False,
    save: Annotated[bool, flag("--save", "Keep the times in timings.toml.")] = False,
    against: Annotated[
        str | None, value("--against", "REV", "Compare with a git revision.")
    ] = None,
    budget: Annotated[float, value("--budget", "S", "Seconds to spend on each part.")] = 1.0,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    as_json: options.AsJson = False,
) -> int:
    """Time each part carefully, every sample in a fresh process.

    \b
    aoc bench 2022 18 --variants
    aoc bench 2022 18 --against HEAD
    aoc bench 2022 --save
    """
    from aocrun.display.bench import show_measurements
    from aocrun.workflows.bench.measuring import Setup, bench
    from aocrun.workflows.bench.saving import save_measurements

    if not 0 < budget < 1e9:
        raise AocError(f"--budget must be a number of seconds above 0, such as 5, not {budget}.")
    if save and input_file is not None:
        raise AocError("--save keeps the real input's times, so it cannot go with --input.")
    if user is not None and input_file is not None:
        raise AocError("--user picks a real input, so it cannot go with --input.")
    workspace = find_workspace().require() if save else find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last)
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, variants=variants, user=catalog.user(user))
    setup = Setup(given_input(input_file, selection), against, budget)
    measurements, report = bench(workspace, selection, choices, setup, SCREEN)
    if as_json:
        context.obj.fields["results"] = [measurement_row(each) for each in measurements]
    elif measurements:
        show_measurements(measurements, against)
    if save:
        report.notes.append(save_measurements(workspace, measurements, choices.user))
    if report.notes:
        say("\n" + "\n".join(report.notes))
    if report.exit_code == 2:
        raise AocError(report.error)
    return report.exit_code
