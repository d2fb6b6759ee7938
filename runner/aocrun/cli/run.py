"""`aoc run` and `aoc check`."""

import importlib
from typing import Annotated, Any

import typer

from aocrun.cli import options
from aocrun.core.errors import AocError
from aocrun.display.details import interruption
from aocrun.display.json_output import result_row
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.engine.pool import Engine
from aocrun.engine.stock import Warmth
from aocrun.engine.system import cores
from aocrun.files.formats import parse_toml
from aocrun.puzzles.batch import Report
from aocrun.puzzles.cases import Choices
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.workflows.run import Planner, check, run
from aocrun.workspace.root import find_workspace


def run_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    input_file: options.InputFile = None,
    example: Annotated[bool, typer.Option("--example", help="Run the examples.")] = False,
    name: options.ExampleName = None,
    params: Annotated[
        list[str] | None,
        typer.Option("--param", metavar="KEY=VALUE", help="Set a keyword parameter."),
    ] = None,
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
    as_json: options.AsJson = False,
) -> int:
    """Run and time each part.

    \b
    aoc run 2022 18
    aoc run 2022 18 --example --part 2 --debug
    aoc run 2023 2 --input other.txt --param red=20
    aoc run 2022 --jobs 1
    """
    examples, profile = example or name is not None, profile or profile_out is not None
    if examples and input_file is not None:
        raise AocError("--input cannot go with --example or -k. Give one of them.")
    if user is not None and (examples or input_file is not None):
        raise AocError("--user picks a real input, so it cannot go with --input or --example.")
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last)
    limits = options.limits_of(workspace, timeout, memory)
    choices = Choices(
        part, limits, name, dict(map(read_param, params or [])), variants, catalog.user(user)
    )
    given = options.given_input(input_file, selection)
    echo = len(selection.solutions) == 1
    workers = 1 if debug else worker_count(jobs, selection)
    warmth: Warmth = "exact" if echo and not examples else "warm"
    live = LiveResults(selection.solutions, users=user is not None)
    with Engine(
        workspace.python(),
        SCREEN if as_json else live,
        jobs=workers,
        echo=echo,
        debug=debug,
        warmth=warmth,
    ) as engine:
        get_ready(engine, selection, as_json)
        planner = Planner(workspace, selection, choices, SCREEN)
        if profile_out is not None:
            from aocrun.workflows.profile import profile_target, save_profile

            target = profile_target(engine, planner, profile_out)
        report = run(engine, planner, given=given, examples=examples, profile=profile)
    if profile:
        report.notes.append("Profiling slows a solution down; `aoc bench` gives true times.")
    if profile_out is not None:
        report.notes.append(save_profile(target, report))
    return finish(context, report, live, echoed=echo)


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
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(puzzle or [], last=last)
    choices = Choices(
        part, options.limits_of(workspace, timeout, memory), name, user=catalog.user(user)
    )
    workers = worker_count(jobs, selection)
    users = catalog.users if real and user is None else []
    live = LiveResults(selection.solutions, users=bool(users or user))
    with Engine(
        workspace.python(), SCREEN if as_json else live, jobs=workers, warmth="warm"
    ) as engine:
        get_ready(engine, selection, as_json)
        report = check(
            engine, Planner(workspace, selection, choices, SCREEN), real=real, users=users
        )
    return finish(context, report, live, tally=True)


def worker_count(jobs: int | None, selection: Selection) -> int:
    return min(jobs or cores(), len(selection.solutions))


def get_ready(engine: Engine, selection: Selection, as_json: bool) -> None:
    """Import rich while the workers boot and load libraries, instead of after their last job."""
    if len(selection.solutions) == 1:
        engine.prepare(selection.solutions[0])
    if not as_json:
        importlib.import_module("aocrun.display.results")
        importlib.import_module("rich.console")


def read_param(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals or not key.isidentifier():
        raise AocError(f"--param takes KEY=VALUE, as in --param steps=6, not {text!r}.")
    try:
        return key, parse_toml(f"value = {value}")["value"]
    except ValueError:
        return key, value


def finish(context: typer.Context, report: Report, live: LiveResults, **style: bool) -> int:
    if context.obj:
        context.obj.fields["results"] = [result_row(result) for result in report.results]
        for note in report.notes:
            SCREEN.note(note)
        for job, outcome in report.stopped or ():
            SCREEN.note(interruption(job, outcome))
    else:
        from aocrun.display.results import show_report

        live.close(parallel=report.parallel)
        show_report(report, **style)
    if report.exit_code == 2:
        raise AocError(report.error)
    return report.exit_code
