"""Picks what each of the selected solutions is run on, and in which order they start."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Forecast, Input, InputKind, Result, Solution
from aocrun.puzzles.catalog import Selection
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda, Plan, make_agenda
from aocrun.runs.cases import (
    example_cases,
    first_example_cases,
    input_cases,
    parts_asked,
    real_cases,
    refuse_other_input,
)
from aocrun.runs.forecast import forecast
from aocrun.sites.interface import NotUnlocked
from aocrun.workspace.durations import read_durations, remember_durations
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace


class Planner:
    """Makes agendas. Only `download` asks a site, so the rest can be called while jobs run."""

    def __init__(self, workspace: Workspace, selection: Selection, choices: Choices) -> None:
        self.ledger = Ledger(workspace)
        self.selection = selection
        # For `aoc check`, one that cannot run still has a row in its place.
        stand_ins = [Solution(failure.entry) for failure in selection.failures]
        self.solutions = [*selection.solutions, *stand_ins]
        self.solutions.sort(key=lambda solution: solution.id)
        self.single = len(self.solutions) == 1
        # Among several, a part that never ends must not hold up the rest.
        self.choices = choices if self.single else choices.bounded()

    def state(self, solution: Solution) -> PuzzleState:
        return PuzzleState(self.ledger, solution.entry, self.choices.user)

    def download(self, listener: Listener) -> None:
        """Download the missing inputs of a puzzle that the user has named."""
        if not self.selection.named:
            return
        from aocrun.puzzles.accounts import Accounts

        [solution] = self.selection.solutions
        state = self.state(solution)
        if state.user:
            refuse_other_input(solution)
        accounts = Accounts(listener)
        borrow = not solution.opens_own_input
        for part in parts_asked(state, self.choices):
            open_part = state.open_part()  # a download may bring news of a star
            if open_part is None or part <= open_part:
                accounts.input(state, part, borrow=borrow)
            elif part == self.choices.part and part in solution.puzzle.parts:
                # The site has no input for a later part, unless a browser has opened it.
                with contextlib.suppress(NotUnlocked):
                    accounts.input(state, part, borrow=borrow)

    def on_input(self, solution: Solution, given: Input | None) -> Agenda:
        """Plan a run on the given input, else on the real one, else on the first example."""
        state = self.state(solution)
        if given is not None or state.user:
            refuse_other_input(solution)
        if given is not None:
            return Agenda(solution, input_cases(state, given, self.choices))

        parts = parts_asked(state, self.choices)
        cases = real_cases(solution, state, self.choices)
        if len(cases) == len(parts):
            return Agenda(solution, cases)
        if cases:
            return Agenda(solution, cases, gaps=("part_without_input",))
        if solution.opens_own_input:  # a download would only have been compared with its code
            return Agenda(solution, input_cases(state, state.real(parts[0], ""), self.choices))

        if not state.user:
            cases = first_example_cases(solution, self.choices)
        if cases:
            return Agenda(solution, cases, gaps=("no_input",))
        if self.single:
            raise state.no_input(parts[0])
        return Agenda(solution, [], gaps=("nothing_to_run",))

    def on_examples(self, solution: Solution) -> Agenda:
        """Plan a run on the examples, with every variant."""
        cases = example_cases(solution, self.choices._replace(variants=True))
        if not cases:
            return Agenda(solution, [], gaps=("no_example",))
        return Agenda(solution, cases)

    def agendas(self, plan: Plan, workers: int) -> Iterator[Agenda]:
        """Yield each solution's agenda, made on demand so that few inputs are in memory.

        With several workers, the solutions that were slow last time come first.
        """
        durations = read_durations(self.ledger.workspace) if workers > 1 else {}

        def seconds_last_time(solution: Solution) -> float:
            return sum(durations.get(solution.id, {}).values())

        for solution in sorted(self.solutions, key=seconds_last_time, reverse=True):
            yield make_agenda(solution, plan, alone=self.single)

    def remember_slow_parts(self, results: list[Result]) -> None:
        """Store the times of an ordinary run of several puzzles, for the order of the next."""
        if not self.single and not self.choices.params:
            remember_durations(self.ledger.workspace, results)

    def forecast(
        self, kinds: list[InputKind], users: Sequence[str] = (), *, variants: bool = False
    ) -> Callable[[], Forecast]:
        """Return a function that makes the forecast, since only some listeners need one."""
        if self.choices.user:
            users = [self.choices.user]
        variants = variants or self.choices.variants
        return partial(forecast, self.ledger, self.solutions, kinds, users, variants=variants)
