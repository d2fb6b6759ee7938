"""`aoc run` and `aoc check`: the same engine, on different cases.

Each starts its workers first, and imports the rest while they boot.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from aocrun.common.protocol import Action
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Input, InputKind
from aocrun.engine.scheduler import Engine
from aocrun.engine.system import cores
from aocrun.puzzles.catalog import Selection
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    from aocrun.runs.report import Report


class RunOptions(NamedTuple):
    choices: Choices = Choices()
    given: Input | None = None
    examples: bool = False
    jobs: int | None = None
    debug: bool = False
    profile: bool = False
    profile_out: str | None = None


def run(
    workspace: Workspace,
    selection: Selection,
    options: RunOptions,
    listener: Listener,
) -> "Report":
    choices = options.choices
    alone = len(selection.solutions) == 1
    with Engine(
        workspace.python(),
        listener,
        jobs=1 if options.debug else worker_count(options.jobs, selection),
        echo=alone,
        debug=options.debug,
        warmth=workspace.warmth("warm" if options.examples else "exact"),
    ) as engine:
        engine.prepare(selection.solutions)
        from aocrun.runs.planner import Planner

        planner = Planner(workspace, selection, choices._replace(unanswered=options.examples))
        if options.profile_out is not None:
            from aocrun.workflows.profile import profile_target, save_profile

            target = profile_target(engine, planner, options.profile_out)
        action: Action = "profile" if options.profile else "solve"
        if options.examples:
            listener.expect(planner.forecast(["example"], variants=True))
            report = planner.run(engine, planner.on_examples, action)
        else:
            listener.expect(planner.forecast(["file" if options.given else "real"]))
            if options.given is None:
                planner.download(listener)
            report = planner.run(engine, partial(planner.on_input, given=options.given), action)
    notes = planner.notes(report)
    if not report.results and report.stopped is None:
        raise AocError("\n".join(notes))
    if options.profile:
        notes.append("Profiling slows a solution down; `aoc bench` gives true times.")
    if options.profile_out is not None:
        notes.append(save_profile(target, report))
    return report._replace(notes=notes)


def check(
    workspace: Workspace,
    selection: Selection,
    choices: Choices,
    listener: Listener,
    *,
    jobs: int | None,
    real: bool,
    users: list[str],
) -> "Report":
    count, warmth = worker_count(jobs, selection), workspace.warmth()
    with Engine(workspace.python(), listener, jobs=count, warmth=warmth) as engine:
        engine.prepare(selection.solutions)
        from aocrun.runs.planner import Planner

        planner = Planner(workspace, selection, choices)
        kinds: list[InputKind] = ["example", "real"] if real else ["example"]
        listener.expect(planner.forecast(kinds, users, variants=True))
        report = planner.run(engine, partial(planner.to_check, real=real, users=users))
    return report._replace(notes=planner.notes(report), nothing_to_check=not report.results)


def worker_count(jobs: int | None, selection: Selection) -> int:
    return min(jobs or cores(), len(selection.solutions) or 1)
