"""Plans `aoc check`. Whatever has a known answer is either run, or fails as unchecked."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Choices, Input, InputKind, Result, Solution
from aocrun.engine.plan import Case
from aocrun.files.text import shown, skim_text
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda, unrunnable
from aocrun.runs.cases import (
    cannot_run,
    examples_of,
    examples_out_of_reach,
    parts_asked,
    real_cases,
)
from aocrun.runs.own_tests import as_checks, main_block_tests, named_tests
from aocrun.runs.planner import Planner
from aocrun.workspace.inputs import (
    LARGEST_COPY,
    empty_submodule,
    keep_inputs_private,
    place_to_save,
    untrack_first_if_listed,
)


class CheckedState(PuzzleState):
    """Takes an empty file, as a template leaves for each day, for an input that is absent."""

    def input(self, part: int, *, borrow: bool = True) -> str | None:
        path = self.input_path(part)
        if path not in self.texts and is_blank(path):
            keep_inputs_private(self.workspace, [path])  # the input may be pasted there next
            return None
        return super().input(part, borrow=borrow)


def is_blank(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > LARGEST_COPY:
        return False
    try:
        return not skim_text(path).strip()
    except AocError:  # reading it as an input says what is wrong
        return False


class CheckPlanner:
    """Makes agendas of the examples and, if `real`, of the user's inputs and those of `users`."""

    def __init__(self, planner: Planner, choices: Choices, *, real: bool, users: list[str]) -> None:
        self.planner = planner
        # They lack the planner's time limit: a right part may take as long as it does alone.
        self.choices = choices
        self.real = real
        self.users = users
        self.left_out = {failure.entry.id: failure for failure in planner.selection.failures}

    def agenda(self, solution: Solution) -> Agenda:
        """Plan all that is to be checked of one solution."""
        if left_out := self.left_out.get(solution.id):
            kind: InputKind = "example" if solution.entry.examples_path.exists() else "real"
            return Agenda(solution, [], unchecked=unrunnable(solution, kind, cannot_run(left_out)))

        agenda = self.planner.on_examples(solution)
        checks_examples = agenda.cases and self.choices.example is None
        if self.real:
            agenda = self.with_known_answers(agenda)
        if checks_examples and any(ex.text and not ex.answers for ex in examples_of(solution)):
            agenda = agenda._replace(gaps=(*agenda.gaps, "unanswered_example"))
        if error := examples_out_of_reach(solution):
            agenda = agenda._replace(unchecked=unrunnable(solution, "example", error), gaps=())

        held = [case for case in agenda.cases if case.part not in solution.absent_parts]
        if len(held) < len(agenda.cases):
            agenda = agenda._replace(gaps=(*agenda.gaps, "absent_part"))

        cases = as_checks(solution, held)
        if self.choices.example is not None:
            return agenda._replace(cases=cases)
        return self.with_own_tests(agenda, cases)

    def with_own_tests(self, agenda: Agenda, cases: list[Case]) -> Agenda:
        """Return the agenda with these cases, and those that run the file's own tests."""
        solution = agenda.solution
        if not cases and not solution.entry.adopted:  # the module must at least load
            cases = [Case(Input("example", ""), part=None, limits=self.choices.bounded().limits)]
        tests = main_block_tests(solution, self.choices)
        if tests.case:
            cases.append(tests.case)
        real = CheckedState(self.planner.ledger, solution.entry) if self.real else None
        cases += named_tests(solution, self.choices, real)
        if tests.is_refused:
            agenda = agenda._replace(gaps=(*agenda.gaps, "unrun_test"))
        return agenda._replace(cases=cases)

    def with_known_answers(self, examples: Agenda) -> Agenda:
        """Add the real inputs to the agenda of the examples."""
        try:
            known = self.on_known_answers(examples.solution)
        except AocError as unreadable:  # the examples can be checked all the same
            known = Agenda(examples.solution, [], error=str(unreadable))
        gaps = examples.gaps + known.gaps
        if known.cases and not self.planner.single:
            gaps = known.gaps  # it is checked, so among many its lack of examples is no news
        if examples.solution.entry.adopted:  # such a repo seldom keeps examples
            gaps = known.gaps
        if self.choices.example is not None:  # a name that matches nothing is always news
            gaps = examples.gaps + known.gaps
        return known._replace(cases=examples.cases + known.cases, gaps=gaps)

    def on_known_answers(self, solution: Solution) -> Agenda:
        """Plan a run on each real input whose answer is known."""
        ledger = self.planner.ledger
        users = [self.choices.user, *self.users]
        states = [CheckedState(ledger, solution.entry, user) for user in users]
        everyone: list[PuzzleState] = [CheckedState(ledger, solution.entry), *states]
        if solution.opens_own_input:  # so it cannot be given another user's
            states = [state for state in states if not state.user]

        cases = []
        for state in states:
            for case in real_cases(solution, state, self.choices):
                if case.accepted is not None:  # an old commit may lack the part
                    cases.append(case._replace(brief_variants=True, optional=True))
                elif case.expected is not None:
                    cases.append(case._replace(brief_variants=True))

        for state in states:
            if unchecked := self.unchecked_answer(solution, state, everyone):
                return Agenda(solution, cases, unchecked=unchecked)
        if not cases:
            return Agenda(solution, [], gaps=("no_known_answer",))
        return Agenda(solution, cases)

    def unchecked_answer(
        self, solution: Solution, state: PuzzleState, everyone: list[PuzzleState]
    ) -> Result | None:
        """Return the failed row for a known answer of this user's that cannot be checked."""
        for part in parts_asked(state, self.choices):
            if part not in state.puzzle.parts or part in solution.absent_parts:
                continue
            answers = {each[part] for each in state.unclaimed(everyone, part) if part in each}
            if not answers:
                continue
            if state.input(part, borrow=not solution.opens_own_input) is None:
                if self.must_have_input(state, part):
                    return unrunnable(solution, "real", input_absent(state, part))
            elif has_input_changed(state, part, answers, everyone):
                row = unrunnable(solution, "real", input_changed(state, part))
                return row._replace(part=part, input=Input("real", "", user=state.user))
        return None

    def must_have_input(self, state: PuzzleState, part: int) -> bool:
        """Say whether an absent input is a failure. Another user's is, if --user names them."""
        if state.user is None:
            return True
        records = state.ledger.by_puzzle.get(state.puzzle.id, {})
        is_theirs = any(key.user == state.user and part in records[key] for key in records)
        return is_theirs and state.user == self.choices.user


def has_input_changed(
    state: PuzzleState, part: int, answers: set[str], everyone: list[PuzzleState]
) -> bool:
    """Say whether the part has no answer on its input, but one of these on an input that is gone.

    One that is also known for another user's input is theirs.
    """
    claimed = {other.history(part).correct for other in everyone}
    return not state.is_solved(part) and bool(answers - claimed)


def input_absent(state: PuzzleState, part: int) -> AocError:
    path = state.input_path(part)
    lack = "empty" if is_blank(path) else "absent"
    way_out = f"`{state.command('fetch')}` downloads it." if state.site else "Save it there."
    if state.user and not state.may_have_token():
        way_out = "Save it there."
    return AocError(
        f"Its known answer is unchecked: {place_to_save(state.workspace, path)} is {lack}.\n"
        + (empty_submodule(state.workspace, path) or untrack_first_if_listed(path) + way_out)
        + on_shared_input(state, part)
    )


def input_changed(state: PuzzleState, part: int) -> AocError:
    return AocError(
        f"An answer is known for part {part}, but for another text than "
        f"{shown(state.input_path(part))} has.\nIf an editor changed that file, restore it. "
        f"Else record its answer: `{state.command('answer')} --part {part} --correct X`."
        + on_shared_input(state, part)
    )


def on_shared_input(state: PuzzleState, part: int) -> str:
    """Return a line on the input that the part's own file stands in for, if there is one."""
    is_replaced = state.puzzle.inputs == "shared" and state.input_path(part) != state.shared_path
    if not is_replaced or state.entry.part_inputs or not state.shared_path.exists():
        return ""
    return f"\nWithout that file, part {part} reads {shown(state.shared_path)}."
