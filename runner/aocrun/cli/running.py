"""`aoc run` and `aoc check`. They start their workers first, and import the rest meanwhile."""

import importlib
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from aocrun.cli.values import given_input, limits_of, read_param
from aocrun.core.errors import AocError
from aocrun.display.details import interruption
from aocrun.display.json_output import JsonOutput, result_row
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.engine.pool import Engine
from aocrun.engine.system import cores
from aocrun.puzzles.catalog import Catalog, Selection
from aocrun.workspace.root import find_workspace

if TYPE_CHECKING:
    from aocrun.puzzles.batch import Report

PLAIN_FLAGS = {"run": ("--json", "--last", "--example"), "check": ("--json", "--last", "--real")}
PLAIN_NUMBERS = {"--part": "[123]", "--jobs": "[1-9][0-9]?"}


class Asked(NamedTuple):
    puzzle: Sequence[str]
    last: bool = False
    user: str | None = None
    input_file: str | None = None
    example: bool = False
    name: str | None = None
    real: bool = False
    params: Sequence[str] = ()
    variants: bool = False
    part: int | None = None
    timeout: float | None = None
    memory: str | None = None
    jobs: int | None = None
    debug: bool = False
    profile: bool = False
    profile_out: str | None = None


def read_plain(arguments: Sequence[str]) -> Asked | None:
    """The usual command lines, read without typer, whose import would add a quarter to their time.

    None leaves a line to typer, as it does every mistake.
    """
    command, words = arguments[0], iter(arguments[1:])
    puzzle: list[str] = []
    options: dict[str, Any] = {}
    for word in words:
        if not word.startswith("-"):
            puzzle.append(word)
        elif word in PLAIN_FLAGS[command]:
            options[word[2:]] = True
        elif word in PLAIN_NUMBERS and re.fullmatch(PLAIN_NUMBERS[word], number := next(words, "")):
            options[word[2:]] = int(number)
        else:
            return None
    options.pop("json", None)
    return Asked(puzzle, **options)


def run(asked: Asked, output: JsonOutput | None) -> int:
    examples = asked.example or asked.name is not None
    profile = asked.profile or asked.profile_out is not None
    if examples and asked.input_file is not None:
        raise AocError("--input cannot go with --example or -k. Give one of them.")
    if asked.user is not None and (examples or asked.input_file is not None):
        raise AocError("--user picks a real input, so it cannot go with --input or --example.")
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(asked.puzzle, last=asked.last)
    limits = limits_of(workspace, asked.timeout, asked.memory)
    params, user = dict(map(read_param, asked.params)), catalog.user(asked.user)
    given = given_input(asked.input_file, selection)
    echo = len(selection.solutions) == 1
    live = LiveResults()
    with Engine(
        workspace.python(),
        SCREEN if output else live,
        jobs=worker_count(asked, selection),
        echo=echo,
        debug=asked.debug,
        warmth="exact" if echo and not examples else "warm",
    ) as engine:
        get_ready(engine, selection, output)
        from aocrun.puzzles.cases import Choices
        from aocrun.workflows.run import Planner, run

        choices = Choices(asked.part, limits, asked.name, params, asked.variants, user)
        planner = Planner(workspace, selection, choices, SCREEN)
        if asked.profile_out is not None:
            from aocrun.workflows.profile import profile_target, save_profile

            target = profile_target(engine, planner, asked.profile_out)
        report = run(engine, planner, given=given, examples=examples, profile=profile)
    if profile:
        report.notes.append("Profiling slows a solution down; `aoc bench` gives true times.")
    if asked.profile_out is not None:
        report.notes.append(save_profile(target, report))
    return finish(output, report, live, echoed=echo)


def check(asked: Asked, output: JsonOutput | None) -> int:
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(asked.puzzle, last=asked.last)
    limits, user = limits_of(workspace, asked.timeout, asked.memory), catalog.user(asked.user)
    live = LiveResults()
    with Engine(
        workspace.python(),
        SCREEN if output else live,
        jobs=worker_count(asked, selection),
        warmth="warm",
    ) as engine:
        get_ready(engine, selection, output)
        from aocrun.puzzles.cases import Choices
        from aocrun.workflows.run import Planner, check

        users = catalog.users if asked.real and user is None else []
        choices = Choices(asked.part, limits, asked.name, user=user)
        planner = Planner(workspace, selection, choices, SCREEN)
        report = check(engine, planner, real=asked.real, users=users)
    return finish(output, report, live, tally=True)


def worker_count(asked: Asked, selection: Selection) -> int:
    return 1 if asked.debug else min(asked.jobs or cores(), len(selection.solutions))


def get_ready(engine: Engine, selection: Selection, output: JsonOutput | None) -> None:
    """Import rich while the workers boot and load libraries, instead of after their last job."""
    if len(selection.solutions) == 1:
        engine.prepare(selection.solutions[0])
    if not output:
        importlib.import_module("aocrun.display.results")
        importlib.import_module("rich.console")


def finish(output: JsonOutput | None, report: "Report", live: LiveResults, **style: bool) -> int:
    if output:
        output.fields["results"] = [result_row(result) for result in report.results]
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
