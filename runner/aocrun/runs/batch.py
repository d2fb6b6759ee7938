"""Runs the cases of several solutions side by side, and shows the results in a stable order."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from aocrun.common.protocol import Action
from aocrun.core.listener import Listener
from aocrun.core.model import Result, Solution
from aocrun.engine.plan import CaseRunner
from aocrun.engine.scheduler import Engine, Interrupted, Task
from aocrun.puzzles.input_files import (
    keep_copies_private,
    keep_data_private,
    keep_possible_input_private,
)
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda
from aocrun.runs.copied_inputs import with_doubt_about_input
from aocrun.runs.example_answers import with_doubt_about_example
from aocrun.runs.report import Gap, Report
from aocrun.runs.unused_argument import with_doubt_about_argument
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.ledger import Ledger


def run_batch(
    engine: Engine,
    solutions: list[Solution],
    agendas: Iterable[Agenda],
    *,
    action: Action = "solve",
    repair_with: Ledger | None = None,
) -> Report:
    """Run the agendas in the order in which they come, and report in the order of `solutions`.

    An agenda is taken only when a worker is about to need it. With a ledger in `repair_with`, an
    unconfirmed example that fails is tried again, as `repair.py` describes.
    """
    if action != "solve" or engine.debug:
        repair_with = None
    batch = Batch(solutions, engine.listener, action, repair_with)

    stopped = None
    try:
        engine.drive(batch.task(agenda) for agenda in agendas)
    except Interrupted as interruption:
        stopped = interruption.stopped
    batch.show_the_rest()

    for lacking in batch.gaps.values():
        lacking.sort(key=lambda solution: solution.id)
    return Report(
        results=batch.shown,
        notes=[],
        error="\n".join(batch.errors) or None,
        parallel=engine.jobs > 1 and len(solutions) > 1,
        stopped=stopped,
        gaps=batch.gaps,
        given_up=sorted(batch.given_up, key=lambda result: result.solution.id),
    )


class Unshown:
    """The results of one solution that have yet to be shown."""

    def __init__(self) -> None:
        self.ready: deque[Result] = deque()
        self.held: list[Result] = []  # a result that may yet change, and those after it
        self.from_guessed_calls: list[Result] = []  # shown or not
        self.is_complete = False

    def complete(self) -> None:
        """Note that no more will come, so that none need be held."""
        if self.from_guessed_calls:
            from aocrun.runs.guessed_calls import with_doubt_if_refuted

            self.held = [with_doubt_if_refuted(held, self.from_guessed_calls) for held in self.held]
        self.ready.extend(self.held)
        self.held = []
        self.is_complete = True


class Batch:
    """Gathers the results, and shows each as soon as all before it have been shown."""

    def __init__(
        self,
        solutions: list[Solution],
        listener: Listener,
        action: Action,
        repair_with: Ledger | None,
    ) -> None:
        self.listener = listener
        self.action = action
        self.repair_with = repair_with
        self.unshown = {solution.id: Unshown() for solution in solutions}
        self.queue = deque(self.unshown.values())  # the first is the one being shown
        self.shown: list[Result] = []
        self.errors: list[str] = []
        self.gaps: dict[Gap, list[Solution]] = {}
        self.given_up: list[Result] = []

    def task(self, agenda: Agenda) -> Task:
        """Run one solution's cases, and then the repairs that they call for."""
        solution = agenda.solution
        unshown = self.unshown[solution.id]
        if agenda.error and agenda.error not in self.errors:
            self.errors.append(agenda.error)
        for gap in agenda.gaps:
            self.gaps.setdefault(gap, []).append(solution)

        keep = partial(self.keep, unshown)
        review = None
        if solution.entry.adopted and self.action == "solve":
            from aocrun.runs.call_order import CallOrder

            review = CallOrder().review
        runner = CaseRunner(solution, agenda.cases, keep, self.action, review)
        yield from runner.run()
        if runner.has_unrun_test:
            self.gaps.setdefault("unrun_test", []).append(solution)
        if runner.has_real_test:
            self.gaps.setdefault("real_test", []).append(solution)
        self.given_up += [without_bulk(take_in_opened_files(result)) for result in runner.given_up]

        if self.repair_with is not None and any(result.in_doubt for result in unshown.held):
            from aocrun.runs.repair import repairing

            state = PuzzleState(self.repair_with, solution.entry)
            example_case = next(case for case in agenda.cases if case.input.example)
            yield from repairing(state, unshown.held, example_case.limits)

        if agenda.unchecked:
            unshown.held.append(agenda.unchecked)
        unshown.complete()
        self.show_ready()

    def keep(self, unshown: Unshown, result: Result) -> None:
        result = without_bulk(take_in_opened_files(result))
        if result.outcome.cause == "input_compiled_in" and result.input.kind != "file":
            lacking = self.gaps.setdefault("input_compiled_in", [])
            if result.solution not in lacking:
                lacking.append(result.solution)
            return  # it shows nothing about the code, so it neither passes nor fails
        awaits_repair = self.repair_with is not None and result.in_doubt
        awaits_other_parts = False
        if result.outcome.observed.guessed_call:
            from aocrun.runs.guessed_calls import rests_on_a_guess

            unshown.from_guessed_calls.append(result)
            awaits_other_parts = rests_on_a_guess(result)
        if awaits_repair or awaits_other_parts or unshown.held:
            unshown.held.append(result)
        else:
            unshown.ready.append(result)
        self.show_ready()

    def show_ready(self) -> None:
        """Give the listener each result that has no unfinished solution before it."""
        while self.queue:
            unshown = self.queue[0]
            while unshown.ready:
                result = unshown.ready.popleft()
                self.shown.append(result)
                self.listener.finished(result)
            if not unshown.is_complete:
                return
            self.queue.popleft()

    def show_the_rest(self) -> None:
        """Show what an interruption has left waiting."""
        for unshown in self.queue:
            unshown.complete()
        self.show_ready()


def take_in_opened_files(result: Result) -> Result:
    """Act on the files that a run has opened. Return its result with any doubts or advice."""
    keep_opened_copies_private(result)
    result = with_doubt_about_example(with_doubt_about_input(result))
    result = with_doubt_about_argument(result)
    if result.solution.entry.adopted:
        from aocrun.runs.scripts_slips import with_printed_failure

        result = with_printed_failure(result)
    if not may_involve_leftovers(result):
        return result
    from aocrun.runs.leftovers import with_doubt_about_leftovers

    return with_doubt_about_leftovers(result)


def keep_opened_copies_private(result: Result) -> None:
    """Make git ignore each file that the run has opened, and that is likely to be an input."""
    entry = result.solution.entry
    paths = [
        path for path in map(Path, result.outcome.observed.data_files) if path != entry.input_path
    ]
    if not result.solution.bundled:
        keep_data_private(entry, paths, read_in_place_of_input(result))
    if name := result.outcome.observed.possible_input:
        keep_possible_input_private(entry, entry.root / name)
    if result.input.kind != "real":
        keep_copies_private(entry, paths)


def read_in_place_of_input(result: Result) -> list[Path]:
    """Return the files that a real run has read, if nothing shows that it took its input."""
    observed = result.outcome.observed
    if result.input.kind != "real" or not observed.left_text:
        return []
    paths = [Path(path) for path in observed.found_files if path in observed.data_files]
    return [] if result.input.text in map(text_if_input, paths) else paths


def may_involve_leftovers(result: Result) -> bool:
    """Say whether the run has written a file, or has read one and was on no example."""
    observed = result.outcome.observed
    if result.solution.bundled:
        return False
    if observed.written_files:
        return True
    others = set(observed.found_files) - {str(result.solution.entry.input_path)}
    return result.input.kind != "example" and bool(others)


def without_bulk(result: Result) -> Result:
    """Drop the texts that no report shows, which in a large archive would fill the memory."""
    if result.input.kind != "example":
        result = result._replace(input=result.input._replace(text=""))
    if not result.failed:
        result = result._replace(outcome=result.outcome.with_output(""))
    return result
