"""`aoc run`: runs and times solutions."""

from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.reporting import finish_with_report, with_way_in
from aocrun.cli.values import given_input, given_params, limits_of
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.workflows.run import RunOptions, run
from aocrun.workspace.root import find_workspace


def run_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    input_file: options.InputFile = None,
    example: Annotated[bool, flag("--example", "Run the examples.")] = False,
    name: options.ExampleName = None,
    params: options.Params = None,
    variants: options.Variants = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    debug: Annotated[bool, flag("--debug", "Run in the foreground, with the debugger.")] = False,
    step: Annotated[bool, flag("--step", "Open the debugger at the first line.")] = False,
    profile: Annotated[bool, flag("--profile", "Show where the time goes.")] = False,
    profile_out: Annotated[
        str | None, value("--profile-out", "FILE", "Profile one part, for pstats too.")
    ] = None,
    pick: Annotated[bool, flag("--pick", "Say which printed line is which.")] = False,
    as_json: options.AsJson = False,
) -> int:
    """Run and time each part.

    \b
    aoc run 2022 18
    aoc run 2022 18 --example --part 2 --debug
    aoc run 2023 2 --input other.txt --param red=20
    aoc run 2022 --jobs 1
    """
    example = example or name is not None
    debug = debug or step
    profile = profile or profile_out is not None
    refuse_two_inputs(example, input_file, user)
    if step and profile:
        raise AocError("--step cannot go with --profile or --profile-out. Give one of them.")
    if debug:
        refuse_limits_in_debugger(timeout, jobs)

    if pick:
        from aocrun.display.dialogue import ScreenDialogue
        from aocrun.workflows.init.picking import LinePicker

        workspace = find_workspace()
        picker = LinePicker(workspace, puzzle or [], ScreenDialogue())
        picker.pick_and_save(limits_of(workspace, timeout, memory))

    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last)
    run_options = RunOptions(
        choices=Choices(
            part=part,
            limits=limits_of(workspace, timeout, memory),
            example=name,
            params=given_params(params),
            variants=variants,
            user=catalog.user(user),
        ),
        given=given_input(input_file, selection),
        examples=example,
        jobs=jobs,
        debug=debug,
        step=step,
        profile=profile,
        profile_out=profile_out,
    )

    live = LiveResults()
    report = run(workspace, selection, run_options, SCREEN if context.obj else live)
    echoed = len(selection.solutions) == 1
    report = with_way_in(report, even_if_silent=True)
    return finish_with_report(context.obj, report, live, echoed=echoed)


def refuse_two_inputs(example: bool, input_file: str | None, user: str | None) -> None:
    if example and input_file is not None:
        raise AocError("--input cannot go with --example or -k. Give one of them.")
    if user is not None and (example or input_file is not None):
        raise AocError("--user picks a real input, so it cannot go with --input or --example.")


def refuse_limits_in_debugger(timeout: float | None, jobs: int | None) -> None:
    if timeout is not None or (jobs or 1) > 1:
        raise AocError(
            "--debug and --step run one part at a time with no time limit, "
            "so they cannot go with --timeout or --jobs."
        )
