"""`aoc bench`: times solutions carefully."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.values import given_input, limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.json_output import measurement_row
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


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

    workspace = find_workspace()
    if save:
        workspace.require()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last)
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, variants=variants, user=catalog.user(user))
    setup = Setup(given_input(input_file, selection), against, budget)

    measurements, report = bench(workspace, selection, choices, setup, SCREEN)

    if as_json:
        context.obj.fields["results"] = list(map(measurement_row, measurements))
    elif measurements:
        show_measurements(measurements, against)
    if save:
        report.notes.append(save_measurements(workspace, measurements, choices.user))
    if report.notes:
        say("\n" + "\n".join(report.notes))
    if report.exit_code == 2:
        raise AocError(report.error)
    is_incomplete = any(row.comparison_failed or row.reads_a_cache for row in measurements)
    has_timed = any(row.samples for row in measurements)
    return report.exit_code or int(is_incomplete or not has_timed)
