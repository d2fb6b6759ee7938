"""`aoc run` and `aoc check`: the same engine, on different cases.

Each starts its workers first, and imports the rest while they boot.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from aocrun.common.protocol import Action
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Input, InputKind
from aocrun.engine.scheduler import Engine
from aocrun.engine.system import cores
from aocrun.puzzles.catalog import Selection
from aocrun.runs.report import Report
from aocrun.workspace.root import Workspace

if TYPE_CHECKING:
    from aocrun.runs.agenda import Agenda
    from aocrun.runs.planner import Planner


class RunOptions(NamedTuple):
    """All that `aoc run` was asked for, apart from the puzzles."""

    choices: Choices = Choices()  # the options that other commands have too
    given: Input | None = None  # in place of the real input
    examples: bool = False  # run those in place of the real input
    jobs: int | None = None
    debug: bool = False
    step: bool = False  # with `debug`: open pdb at once
    profile: bool = False
    profile_out: str | None = None

    @property
    def action(self) -> Action:
        if self.profile:
            return "profile"
        return "step" if self.step else "solve"


def run(
    workspace: Workspace, selection: Selection, options: RunOptions, listener: Listener
) -> Report:
    """Run the selected solutions. The listener is given each result as it comes."""
    with Engine(
        workspace.python(),
        listener,
        jobs=1 if options.debug else worker_count(options.jobs, selection),
        echo=len(selection.solutions) == 1,
        debug=options.debug,
        keeps_outputs=options.examples or bool(options.choices.user),
        warmth=workspace.warmth("warm" if options.examples else "exact"),
    ) as engine:
        engine.prepare(selection.solutions)
        from aocrun.puzzles.seen_solutions import remember_solutions
        from aocrun.puzzles.stray_inputs import note_inputs
        from aocrun.runs.batch import run_batch
        from aocrun.runs.notes import notes_on
        from aocrun.runs.planner import Planner
        from aocrun.runs.saved_code import SavedCode

        engine.listener = saved_code = SavedCode(listener)
        choices = options.choices._replace(unanswered=options.examples)
        planner = Planner(workspace, selection, choices)
        profile_path = None
        if options.profile_out is not None:
            from aocrun.workflows.profile import profile_target, save_profile

            profile_path = profile_target(engine, planner, options.profile_out)

        report = run_batch(
            engine,
            planner.solutions,
            agendas_for(planner, options, listener, engine.jobs),
            action=options.action,
            repair_with=planner.ledger,
        )
        if not options.profile:
            planner.remember_slow_parts(report.results)

    remember_solutions(planner.ledger, report.results)
    note_inputs(workspace, [solution.entry for solution in selection.solutions])
    notes = notes_on(planner, report)
    if not report.results and report.stopped is None:
        raise AocError("\n".join(notes))
    notes += notes_on_files(workspace, selection, planner, report)
    notes += saved_code.notes(report.results)
    if options.profile:
        notes.append("Profiling slows a solution down; `aoc bench` gives true times.")
    if profile_path is not None:
        notes.append(save_profile(profile_path, report))
    return report._replace(notes=notes)


def agendas_for(
    planner: "Planner", options: RunOptions, listener: Listener, jobs: int
) -> Iterator["Agenda"]:
    """Get the inputs, and make the cases."""
    if options.examples:
        listener.expect(planner.forecast(["example"], variants=True))
        return planner.agendas(planner.on_examples, jobs)
    listener.expect(planner.forecast(["file" if options.given else "real"]))
    if options.given is None:
        planner.download(listener)
    return planner.agendas(partial(planner.on_input, given=options.given), jobs)


def notes_on_files(
    workspace: Workspace, selection: Selection, planner: "Planner", report: Report
) -> list[str]:
    """Return what to say of an input that has changed, and of a day's file that was not run."""
    from aocrun.runs.changed_inputs import note_on_changed_inputs
    from aocrun.runs.pasted import ran_on_pasted_example
    from aocrun.runs.unused_files import note_on_unused_files

    # A pasted example has its note already.
    unexplained = [row for row in report.results if not ran_on_pasted_example(planner.ledger, row)]
    notes = [
        note_on_changed_inputs(planner.ledger, unexplained),
        note_on_unused_files(workspace, selection.solutions, report.results),
    ]
    return [note for note in notes if note]


def check(
    workspace: Workspace,
    selection: Selection,
    choices: Choices,
    listener: Listener,
    *,
    jobs: int | None,
    real: bool,
    users: list[str],
) -> Report:
    """Check the examples and, if `real`, the known answers of this user and of `users`."""
    with Engine(
        workspace.python(),
        listener,
        jobs=worker_count(jobs, selection),
        warmth=workspace.warmth(),
    ) as engine:
        engine.prepare(selection.solutions)
        from aocrun.puzzles.seen_solutions import remember_solutions
        from aocrun.puzzles.stray_inputs import note_inputs
        from aocrun.runs.batch import run_batch
        from aocrun.runs.checking import CheckPlanner
        from aocrun.runs.notes import notes_on_check
        from aocrun.runs.planner import Planner
        from aocrun.runs.saved_code import SavedCode

        engine.listener = saved_code = SavedCode(listener)
        planner = Planner(workspace, selection, choices)
        kinds: list[InputKind] = ["example", "real"] if real else ["example"]
        listener.expect(planner.forecast(kinds, users, variants=True))
        checks = CheckPlanner(planner, choices, real=real, users=users)
        agendas = planner.agendas(checks.agenda, engine.jobs)

        report = run_batch(engine, planner.solutions, agendas, repair_with=planner.ledger)
        planner.remember_slow_parts(report.results)

    remember_solutions(planner.ledger, report.results)
    note_inputs(workspace, [solution.entry for solution in selection.solutions])
    notes = notes_on_check(planner, report)
    asked_for = report.results
    if choices.example is not None:  # a real input is no stand-in for the example that was named
        asked_for = [result for result in asked_for if result.input.kind == "example"]
    elif choices.user:  # nor is an example for the user who was named
        asked_for = [result for result in asked_for if result.input.kind == "real"]
    saves = saved_code.notes(report.results)
    return report._replace(
        notes=notes + saves, nothing_to_check=not asked_for, is_outdated=bool(saves)
    )


def worker_count(jobs: int | None, selection: Selection) -> int:
    """Return how many workers to start: one a core by default, and no more than have work."""
    wanted = jobs or cores()
    return max(1, min(wanted, len(selection.solutions)))
