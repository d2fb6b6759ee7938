"""`aoc run` and `aoc check`. Their usual lines are read here, and all others by typer."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from aocrun.cli.values import given_input, limits_of, read_param
from aocrun.core.errors import AocError
from aocrun.core.model import Choices
from aocrun.display.explanation import interruption
from aocrun.display.json_output import JsonOutput, result_row
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.puzzles.catalog import Catalog
from aocrun.workflows import run as workflow
from aocrun.workflows.run import RunOptions
from aocrun.workspace.root import find_workspace

if TYPE_CHECKING:
    from aocrun.runs.report import Report

PLAIN_FLAGS = {"run": ("--json", "--last", "--example"), "check": ("--json", "--last", "--real")}
PLAIN_NUMBERS = {"--part": "[123]", "--jobs": "[1-9][0-9]?"}


class Arguments(NamedTuple):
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


def read_plain(arguments: Sequence[str]) -> Arguments | None:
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
    return Arguments(puzzle, **options)


def run(asked: Arguments, output: JsonOutput | None) -> int:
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
    choices = Choices(asked.part, limits, asked.name, params, asked.variants, user)
    options = RunOptions(given, examples, asked.jobs, asked.debug, profile, asked.profile_out)
    live = LiveResults()
    report = workflow.run(workspace, selection, choices, options, SCREEN if output else live)
    return finish(output, with_way_in(report), live, echoed=len(selection.solutions) == 1)


def check(asked: Arguments, output: JsonOutput | None) -> int:
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    selection = catalog.select(asked.puzzle, last=asked.last, to_check=True)
    limits, user = limits_of(workspace, asked.timeout, asked.memory), catalog.user(asked.user)
    choices, live = Choices(asked.part, limits, asked.name, user=user), LiveResults()
    users, listener = catalog.users if asked.real and not user else [], SCREEN if output else live
    report = workflow.check(
        workspace, selection, choices, listener, jobs=asked.jobs, real=asked.real, users=users
    )
    return finish(output, report, live, tally=True)


def with_way_in(report: "Report") -> "Report":
    """An adopted file that gives no answer at all may need starting in another way."""
    real = [r for r in report.results if r.solution.entry.adopted and r.input.kind == "real"]
    answered = {r.solution.id for r in real if r.outcome.answer or r.status == "timeout"}
    if not (silent := [r.solution.puzzle for r in real if r.solution.id not in answered]):
        return report
    from aocrun.adoption.repo import ask_init

    return report._replace(notes=[*report.notes, ask_init(silent[0])])


def finish(output: JsonOutput | None, report: "Report", live: LiveResults, **style: bool) -> int:
    if output:
        output.fields["results"] = [result_row(result) for result in report.results]
        for note in report.notes:
            SCREEN.note(note)
        for job, outcome in report.stopped or ():
            SCREEN.note(interruption(job, outcome))
    else:
        from aocrun.display.report import show_report

        live.close(parallel=report.parallel)
        show_report(report, **style)
    if report.exit_code == 2:
        raise AocError(report.error)
    return report.exit_code
