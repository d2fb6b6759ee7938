"""Runs the watched solution once, as after a save: the examples, and then the real input."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from aocrun.core.answers import as_text
from aocrun.core.errors import AocError
from aocrun.core.model import Choices, InputKind, Result
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.seen_solutions import remember_solutions
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.attempt import Attempt, snapshot_of, unblocked
from aocrun.runs.cases import no_examples, real_cases
from aocrun.runs.changed_inputs import note_on_changed_inputs
from aocrun.runs.forecast import forecast
from aocrun.runs.snapshot import Snapshot
from aocrun.runs.unused_files import UnusedFiles
from aocrun.workflows.watch.checks import KnownChecks
from aocrun.workflows.watch.faults import cleared_of_doubt
from aocrun.workflows.watch.focus import WAITING, Focus
from aocrun.workflows.watch.monitor import Monitor
from aocrun.workflows.watch.polling import version
from aocrun.workflows.watch.updates import CutPrints, Run, Update


class Rerunner:
    """Makes the runs of one watch, and keeps their engine warm in between."""

    def __init__(
        self, focus: Focus, monitor: Monitor, accounts: Accounts, *, examples_only: bool
    ) -> None:
        self.focus = focus
        self.monitor = monitor
        self.triggers = monitor.triggers
        self.triggers.has_other_files = focus.has_other_files
        self.triggers.note_on_unused_files = self.note_on_unused_files
        self.named_files: list[Path] = []  # the unused ones that this watch has named
        self.saves = monitor.triggers.saves
        self.accounts = accounts
        self.examples_only = examples_only
        self.last_attempt: Attempt | None = None
        self.checks = KnownChecks()
        self.answers: dict[int | None, Result] = {}  # that attempt's, on the real input, by part
        self.awaits_real_input = False  # whether the last run has yet to get through it
        self.record_versions: object = None  # when the verdicts were last compared with them

        self.engine: Engine  # `start_engine` sets it
        self.engine_setup: object = None  # the settings that it was started with
        self.engine_cleanup = contextlib.ExitStack()

    def start_engine(self) -> None:
        """Start an engine, unless one is running with the Python and the `warm` of aoc.toml."""
        python = self.focus.workspace.python()
        warmth = self.focus.workspace.warmth()
        if (python, warmth) == self.engine_setup:
            return
        self.engine_cleanup.close()
        engine = Engine(python, self.monitor, echo=True, warmth=warmth, traced=True)
        self.engine = self.engine_cleanup.enter_context(engine)
        self.engine_setup = (python, warmth)

    def retire_engine(self) -> None:
        """Have the next run start a new engine."""
        self.engine_setup = None

    def run(
        self, *, examples: bool = True, muted: bool = False, keep_answers: bool = False
    ) -> Iterator[Update]:
        """Run the solution in hand. If `muted`, its prints are not shown.

        With `keep_answers`, a part's answer on the real input is used again if it still holds.
        """
        if self.triggers.follows and self.focus.has_solution:
            in_hand = self.focus.solution.path
            remark = self.focus.leave_if_gone()
            if remark:
                self.triggers.days.awaited = self.triggers.days.awaited or in_hand
                yield remark

        self.checks.take_in(self.monitor.run)
        kept = []
        if self.focus.has_solution and not self.runs_examples(examples=examples):
            kept = self.checks.standing_for(self.focus.solution)

        self.keep_last_answers()
        with self.monitor.new_run(kept) as run:
            if self.focus.has_solution:
                self.triggers.watched = self.focus.solution.entry
                yield self.focus.solution
                resumed = self.resume_attempt() if keep_answers else None
                yield from self.run_stages(run, resumed, examples=examples, muted=muted)
                if run.attempt:  # only now, so that no answer waits for it
                    remember_solutions(run.attempt.state.ledger, run.results)
                    if note := self.note_on_unused_files():
                        yield note
            else:
                self.triggers.watched = None
                self.triggers.days.forget_contents()
                self.saves.begin_run(Snapshot(self.focus.workspace.root, (), ()))
                yield WAITING

    def note_on_unused_files(self) -> str:
        """Name the day's files that were saved last and are not run, each once in a watch."""
        if not self.focus.has_solution:
            return ""
        unused = UnusedFiles(self.focus.workspace, self.focus.solution, self.monitor.run.results)
        news = unused.news(leaving=self.named_files)
        self.named_files += news
        return unused.note_on(news) if news else ""

    def runs_examples(self, *, examples: bool) -> bool:
        """Say whether the next run begins with the examples, as neither i nor --no-examples do."""
        return (
            self.example_choices(examples=examples, real=not self.examples_only).examples != "none"
        )

    def keep_last_answers(self) -> None:
        """Note the last run's answers on the real input, with any verdict that they have got."""
        for result in self.monitor.run.results:
            if result.input.kind == "real" and result.outcome.answer:
                self.answers[result.part] = result

    def has_outdated_verdict(self) -> bool:
        """Say whether the records now judge an answer on the screen otherwise."""
        run = self.monitor.run
        if run.attempt is None:
            return False
        ledger = run.attempt.state.ledger
        paths = [ledger.answers_path, ledger.record_path(run.attempt.solution.id)]
        versions = [version(path) for path in paths]
        if versions == self.record_versions:
            return False
        self.record_versions = versions

        try:
            cases = real_cases(self.focus.solution, self.focus.read_state(), self.focus.choices)
        except AocError:  # the next run says what is wrong
            return False
        by_part = {case.part: case for case in cases}
        for result in run.results:
            case = by_part.get(result.part)
            is_real_answer = result.input.kind == "real" and result.outcome.answer
            if case and is_real_answer and judged_anew(result, case).status != result.status:
                return True
        return False

    def resume_attempt(self) -> Attempt | None:
        """Return the last attempt, ready to go on, if it has answers that the files still give."""
        attempt = self.last_attempt
        if attempt is None or not self.answers or attempt.snapshot is not self.saves.snapshot:
            return None
        examples_path = str(attempt.solution.entry.examples_path)
        is_changed = any(path != examples_path for path in attempt.snapshot.changed())
        if is_changed or self.saves.unseen_change or self.focus.has_other_files():
            return None
        if examples_path in attempt.snapshot.changed():
            self.checks.forget(attempt.snapshot)
        attempt.take_in_examples()
        attempt.state = self.focus.read_state()
        self.saves.begin_run(attempt.snapshot, attempt.solution.entry)
        return attempt

    def run_stages(
        self, run: Run, resumed: Attempt | None, *, examples: bool, muted: bool
    ) -> Iterator[Update]:
        """Download the input, run the examples, run the real input, and repair the examples."""
        self.engine.keeps_outputs = self.examples_only
        real = not self.examples_only or not examples  # the key i runs it in either mode
        self.awaits_real_input = real
        download_error = None
        if real and self.focus.may_download:
            download_error = self.download_input()

        announced = self.focus.solution.path
        attempt = resumed or self.begin_attempt()
        if attempt.solution.path != announced:
            yield f"Its solution is now {shown(attempt.solution.path)}."
        run.attempt = attempt
        self.engine.echo = not muted
        solution = self.focus.solution
        choices = self.example_choices(examples=examples, real=real)
        kinds: list[InputKind] = ["example", "real"]
        self.monitor.expect(partial(forecast, attempt.state.ledger, [solution], kinds))

        with attempt.running():
            with self.monitor.during("examples"):
                checks = attempt.run_examples(choices)
            yield [check for check in checks if not check.in_doubt]  # those may yet be repaired

            whole_file_failed = any(not check.part for check in checks)
            if real and not whole_file_failed:
                if examples:  # the key i shows all prints
                    yield CutPrints(attempt.state.command("run"))
                yield from self.run_real_input(run, attempt, checks, download_error)
            elif not real and not checks and not attempt.takes_no_example:
                yield AocError(no_examples(solution, choices))
            self.awaits_real_input = False

            with self.monitor.during("repair"):
                run.results = attempt.repair(run.results)
            yield [result for result in run.results if result.repaired]

    def download_input(self) -> AocError | None:
        """Get the open part's input. A failure is returned, as the examples can still be run."""
        self.focus.may_download = False
        state = self.focus.read_state()
        try:
            with self.monitor.during("download"):
                part = self.focus.choices.part or state.open_part() or 1
                self.accounts.input(state, part, borrow=not self.focus.solution.opens_own_input)
        except AocError as error:
            return error
        return None

    def begin_attempt(self) -> Attempt:
        """Reread the settings and the solution, and return an attempt whose files are watched."""
        # The files are watched first, so that a save is seen even if reading them fails.
        solution = self.focus.solution
        self.saves.begin_run(snapshot_of(solution, self.focus.read_state()), solution.entry)
        self.answers = {}
        self.focus.reread_workspace()
        self.start_engine()
        try:
            self.focus.reread_solution()
        finally:
            self.triggers.watched = self.focus.found or solution.entry

        attempt = Attempt(self.engine, self.focus.solution, self.focus.read_state())
        attempt.follows(self.last_attempt)
        self.last_attempt = attempt
        self.saves.watch_solution(attempt.solution, attempt.snapshot)
        return attempt

    def example_choices(self, *, examples: bool, real: bool) -> Choices:
        """Return the choices that pick this run's examples, those without an answer included."""
        choices = self.focus.choices._replace(unanswered=True)
        if not examples:
            return choices._replace(examples="none")
        if not real:
            return choices._replace(examples="quick")  # even after --no-examples
        return choices

    def run_real_input(
        self, run: Run, attempt: Attempt, checks: list[Result], download_error: AocError | None
    ) -> Iterator[Update]:
        """Run the real input for each part whose examples pass, from the open part on."""
        state = attempt.state
        given = self.focus.given
        open_part = part_to_solve(state, given.part)
        run.open_part = None if given.params else open_part  # with --param, nothing can be sent

        cases = real_cases(self.focus.solution, state, self.focus.choices)
        if state.site and open_part in state.puzzle.parts:
            # Between two stars, an earlier part's real input would only hold up the open one's.
            cases = [case for case in cases if case.part and case.part >= open_part]
        if not cases:
            yield download_error or state.no_input(open_part or given.part or 1)
            return

        cases = unblocked(cases, checks)
        with self.monitor.during("real"):
            results = self.results_of(attempt, cases)

        # An example that fails as the real input does is explained in its place, being smaller.
        before = run.results
        run.results = [cleared_of_doubt(result, results) for result in before]
        pairs = zip(before, run.results, strict=True)
        cleared = [new for old, new in pairs if new is not old]
        yield [*cleared, *results]
        if note := note_on_changed_inputs(state.ledger, results):
            yield note

    def results_of(self, attempt: Attempt, cases: list[Case]) -> list[Result]:
        """Return the real input's results: the answers that were kept, and then the new ones."""
        results = [
            judged_anew(self.answers[case.part], case)
            for case in cases
            if case.part in self.answers
        ]
        for result in results:
            self.monitor.finished(result)
        to_run = [case for case in cases if case.part not in self.answers]
        if to_run:
            results += attempt.run_cases(to_run)
        return results


def judged_anew(result: Result, case: Case) -> Result:
    """Return the result with the verdict that the case gives to its answer."""
    case = case.for_outcome(result.outcome)
    status, objection = case.status_of(result.outcome)
    expected = None if case.expected is None else as_text(case.expected)
    return result._replace(status=status, objection=objection, expected=expected)


def part_to_solve(state: PuzzleState, chosen: int | None) -> int | None:
    """Return the chosen part if it has no star yet, or the open one if none was chosen."""
    if not chosen:
        return state.open_part()
    return None if state.is_solved(chosen) else chosen
