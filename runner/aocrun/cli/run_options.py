"""The options of `aoc run` and `aoc check`."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.run import Arguments, check, run


def run_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    input_file: options.InputFile = None,
    example: Annotated[bool, typer.Option("--example", help="Run the examples.")] = False,
    name: options.ExampleName = None,
    params: options.Params = None,
    variants: options.Variants = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    debug: Annotated[
        bool, typer.Option("--debug", help="Run in the foreground, with the debugger.")
    ] = False,
    profile: Annotated[bool, typer.Option("--profile", help="Show where the time goes.")] = False,
    profile_out: Annotated[
        str | None,
        typer.Option("--profile-out", metavar="FILE", help="Profile one part, for pstats too."),
    ] = None,
    pick: Annotated[bool, typer.Option("--pick", help="Say which printed line is which.")] = False,
    as_json: options.AsJson = False,
) -> int:
    """Run and time each part.

    \b
    aoc run 2022 18
    aoc run 2022 18 --example --part 2 --debug
    aoc run 2023 2 --input other.txt --param red=20
    aoc run 2022 --jobs 1
    """
    if pick:
        from aocrun.cli.asking import pick_lines

        pick_lines(arguments(context))
    return run(arguments(context), context.obj)


def check_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    name: options.ExampleName = None,
    real: Annotated[
        bool, typer.Option("--real", help="Also check real inputs against known answers.")
    ] = False,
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
    return check(arguments(context), context.obj)


def arguments(context: typer.Context) -> Arguments:
    given = {name: value for name, value in context.params.items() if name in Arguments._fields}
    given |= {name: list(given.get(name) or ()) for name in ("puzzle", "params")}
    return Arguments(**given)
