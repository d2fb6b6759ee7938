"""Picks what each solution is run on, and puts what could not be run into words."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from aocrun.common.protocol import Action
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import PARTS, Choices, Forecast, Input, InputKind, Solution
from aocrun.core.units import some
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.puzzles.catalog import Selection
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda, unrunnable
from aocrun.runs.batch import run_batch
from aocrun.runs.cases import (
    cannot_run,
    example_cases,
    examples_out_of_reach,
    first_example_cases,
    input_cases,
    no_examples,
    parts_asked,
    real_cases,
    refuse_other_input,
)
from aocrun.runs.forecast import forecast
from aocrun.runs.report import Report
from aocrun.sites.interface import NotUnlocked
from aocrun.workspace.inputs import empty_submodule, place_to_save
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import read_durations, remember_durations


class Planner:
    """Only `download` asks a site, so the rest can be called while the engine runs."""

    def __init__(self, workspace: Workspace, selection: Selection, choices: Choices) -> None:
        self.ledger, self.selection = Ledger(workspace), selection
        self.failures = {failure.entry.id: failure for failure in selection.failures}
        # One that cannot run has a row in its place, and `to_check` gives it no case.
        stand_ins = [Solution(failure.entry) for failure in selection.failures]
        self.solutions = sorted([*selection.solutions, *stand_ins], key=lambda each: each.id)
        self.single = len(self.solutions) == 1
        self.known_answer_choices = choices  # a right part may take as long as it does alone
        self.choices = choices if self.single else choices.bounded()

    def run(
        self, engine: Engine, agenda_of: Callable[[Solution], Agenda], action: Action = "solve"
    ) -> Report:
        """Of several puzzles, those that were slow last time start first."""
        workspace, solutions = self.ledger.workspace, self.solutions
        slow = read_durations(workspace) if engine.jobs > 1 else {}
        run = partial(run_batch, alone=self.single, action=action, slow=slow, state_of=self.state)
        report = run(engine, solutions, agenda_of)
        if not (self.single or action != "solve" or self.choices.params):
            remember_durations(workspace, report.results)
        return report

    def forecast(
        self, kinds: list[InputKind], users: Sequence[str] = (), *, variants: bool = False
    ) -> Callable[[], Forecast]:
        users = [self.choices.user] if self.choices.user else users
        solutions, variants = self.solutions, variants or self.choices.variants
        return partial(forecast, self.ledger, solutions, kinds, users, variants=variants)

    def state(self, solution: Solution) -> PuzzleState:
        return PuzzleState(self.ledger, solution.entry, self.choices.user)

    def on_input(self, solution: Solution, given: Input | None) -> Agenda:
        """On the given input, else the real one, else the first example."""
        state = self.state(solution)
        if given is not None or state.user:
            refuse_other_input(solution)
        if given is not None:
            return Agenda(input_cases(state, given, self.choices))
        asked = parts_asked(state, self.choices)
        if cases := real_cases(solution, state, self.choices):
            return Agenda(cases, ("part_without_input",) if len(cases) < len(asked) else ())
        cases = [] if state.user else first_example_cases(solution, self.choices)
        if not cases and self.single:
            raise state.no_input(asked[0])
        return Agenda(cases, ("no_input" if cases else "nothing_to_run",))

    def download(self, listener: Listener) -> None:
        """For a puzzle that the user has named. The site has no input for a later part."""
        if not self.selection.named:
            return
        from aocrun.puzzles.account import Accounts

        [solution] = self.selection.solutions
        state, accounts = self.state(solution), Accounts(listener)
        if state.user:
            refuse_other_input(solution)
        borrow = not solution.opens_own_input
        for part in parts_asked(state, self.choices):
            if part <= (state.open_part() or part):
                accounts.input(state, part, borrow=borrow)
            elif part == self.choices.part and part in solution.puzzle.parts:
                with contextlib.suppress(NotUnlocked):  # unless a browser has opened it
                    accounts.input(state, part, borrow=borrow)

    def on_examples(self, solution: Solution) -> Agenda:
        cases = example_cases(solution, self.choices._replace(variants=True))
        return Agenda(cases, () if cases else ("no_example",))

    def to_check(self, solution: Solution, real: bool, users: list[str]) -> Agenda:
        if failure := self.failures.get(solution.id):
            kind: InputKind = "example" if solution.entry.examples_path.exists() else "real"
            return Agenda([], unchecked=unrunnable(solution, kind, cannot_run(failure)))
        agenda = self.on_examples(solution)
        if real:
            try:
                known = self.on_known_answers(solution, users)
            except AocError as unreadable:  # its examples can be checked all the same
                known = Agenda([], error=str(unreadable))
            gaps = () if known.cases and not self.single else agenda.gaps
            agenda = known._replace(cases=agenda.cases + known.cases, gaps=gaps + known.gaps)
        if error := examples_out_of_reach(solution):
            agenda = agenda._replace(unchecked=unrunnable(solution, "example", error), gaps=())
        agenda = agenda._replace(cases=[case._replace(strict=True) for case in agenda.cases])
        if agenda.cases or solution.entry.adopted or self.choices.example is not None:
            return agenda
        only_loading = Case(Input("example", ""), None, self.choices.bounded().limits)
        return agenda._replace(cases=[only_loading])

    def on_known_answers(self, solution: Solution, users: list[str]) -> Agenda:
        """On the user's own input, and on those of `users`."""
        own = self.state(solution)
        others = [PuzzleState(self.ledger, solution.entry, user) for user in users]
        runnable = [each for each in (own, *others) if not (each.user and solution.opens_own_input)]
        choices = self.known_answer_choices
        found = (case for state in runnable for case in real_cases(solution, state, choices))
        cases = [
            case._replace(program_variants=True) for case in found if case.expected is not None
        ]
        everyone = [PuzzleState(self.ledger, solution.entry), own, *others]
        for state in runnable:
            if error := self.unchecked_answer(solution, state, everyone):
                return Agenda(cases, unchecked=unrunnable(solution, "real", error))
        return Agenda(cases, () if cases else ("no_known_answer",))

    def unchecked_answer(
        self, solution: Solution, state: PuzzleState, everyone: list[PuzzleState]
    ) -> AocError | None:
        """Say why one of this user's known answers cannot be checked, if that is so."""
        records = state.unclaimed(everyone)
        asked = set(parts_asked(state, self.choices)).intersection(state.puzzle.parts)
        for part in sorted(asked.intersection(chain(*records))):
            if state.input(part, borrow=not solution.opens_own_input) is not None:
                if error := input_changed(state, part, records, everyone):
                    return error
            elif state.user is None:
                return input_absent(state, part)
        return None

    def notes(self, report: Report) -> list[str]:
        gaps, notes = report.gaps, []
        if lacking := [*gaps.get("no_input", ()), *gaps.get("nothing_to_run", ())]:
            if self.single:
                notes.append("These answers are from the example: there is no real input yet.")
            elif "no_input" in gaps:
                notes.append(f"No real input, so the example was run: {names(gaps['no_input'])}.")
            if "nothing_to_run" in gaps:
                user = self.choices.user
                lack = f"No input of {user}'s" if user else "No input and no example"
                notes.append(f"{lack}, so not run: {names(gaps['nothing_to_run'])}.")
            notes.append(self.state(lacking[0]).how_to_get(self.choices.part or 1))
        for solution in gaps.get("part_without_input", ()):
            notes += self.parts_without_input(solution, report)
        if idle := gaps.get("no_example"):
            several = f"No example to run: {names(idle)}."
            notes.append(several if idle[1:] else no_examples(idle[0], self.choices))
        if unknown := gaps.get("no_known_answer"):
            state = self.state(unknown[0])
            by_hand = f"`{state.command('answer')} --correct X`"
            ways = f"`{state.command('fetch')}` or {by_hand}" if state.site else by_hand
            notes.append(
                f"No real input with a known answer: {names(unknown)}.\n{ways} records one."
            )
        return [*notes, *self.selection.notes]

    def parts_without_input(self, solution: Solution, report: Report) -> list[str]:
        """A word on the first part that is written, and whose input could be had."""
        state = self.state(solution)
        offers = (each.outcome.module for each in report.results if each.solution.id == solution.id)
        written = {part for offer in offers if offer for part in offer.variants}
        latest = (state.site and state.open_part()) or PARTS[-1]
        lacking = (part for part in sorted(written) if part <= latest and state.input(part) is None)
        return [str(state.no_input(part)) for part in lacking][:1]


def input_absent(state: PuzzleState, part: int) -> AocError:
    path = state.input_path(part)
    way_out = f"`{state.command('fetch')}` downloads it." if state.site else "Save it there."
    return AocError(
        f"Its known answer is unchecked: {place_to_save(state.workspace, path)} is absent.\n"
        + (empty_submodule(state.workspace, path) or way_out)
    )


def input_changed(
    state: PuzzleState, part: int, records: list[dict[int, str]], everyone: list[PuzzleState]
) -> AocError | None:
    """A record is not this user's if its answer is known for another's, or a part differs."""
    known = {None, *(each.history(part).correct for each in everyone)}
    if state.is_solved(part) or not any(
        answers.get(part) not in known
        and all(state.history(n).correct in (None, answer) for n, answer in answers.items())
        for answers in records
    ):
        return None
    return AocError(
        f"An answer is known for part {part}, but for another text than "
        f"{shown(state.input_path(part))} has.\nIf an editor changed that file, restore it. "
        f"Else record its answer: `{state.command('answer')} --part {part} --correct X`."
    )


def names(solutions: list[Solution]) -> str:
    return some([solution.id for solution in solutions])
