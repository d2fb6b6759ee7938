"""`aoc stress --against`: compares the solution with another, and spoils nothing.

For each part, until one gives a finding:

1. The other must pass the examples, which also settles how both are read.
2. Both get the real input. The other's answer must not be one that the site has ruled out.
3. If they differ there, that input is shrunk. Else smaller ones are searched, as for a variant.

With no finding, a part that one side has and that could not be compared in full is a *gap*, and
the run is no pass. An other that is merely too slow for the real input leaves none.

Whatever the other prints, returns or raises may hold its answer to the real input. So no message
repeats any of it, and `Contenders.gives_away` guards the one answer that is shown.
"""

import contextlib

from aocrun.adoption.trees.parsing import syntax_error_in
from aocrun.core.answers import differ, read_answer
from aocrun.core.errors import AocError
from aocrun.core.history import objection
from aocrun.core.listener import Listener
from aocrun.core.model import Choices, Example, Outcome, Solution
from aocrun.engine.scheduler import Engine, Task
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import examples_of, refuse_other_input
from aocrun.workflows.stress.contenders import SECONDS_PER_TRIAL, Contenders, Rival, load_module
from aocrun.workflows.stress.doubts import is_doubtful_reading
from aocrun.workflows.stress.gaps import (
    ONE_PART,
    conduct_of,
    conduct_on_example,
    gap_on_example,
    gap_on_real_input,
    has_broken_down,
)
from aocrun.workflows.stress.hunt import Hunt, engine_for
from aocrun.workflows.stress.others import Other, copy_of_other
from aocrun.workflows.stress.rehearsal import Miss, Rehearsal, failed_example
from aocrun.workflows.stress.sameness import notes_on_untracked_code, refuse_same_code, tracing
from aocrun.workflows.stress.supply import (
    SampledSupply,
    example_trials,
    input_supply,
    real_trials,
)
from aocrun.workflows.stress.trials import Finding, Trial
from aocrun.workspace.discovery import source_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace

SECONDS_FOR_WHOLE_INPUTS = 15.0  # unless the user sets a limit
ADD_AN_EXAMPLE = "Add an example with the answer of part {part}: that shows aoc how to run it."
TAKE_ANOTHER = "It would prove nothing, so take another solution."


class Unfit(AocError):
    """The other solution cannot be trusted with this part."""


def stress_against(
    workspace: Workspace,
    solution: Solution,
    word: str,
    choices: Choices,
    seed: int,
    rounds: int,
    screen: Listener,
) -> Hunt:
    """Compare with the file or revision that `word` names. Ctrl-C returns what is known so far."""
    refuse_other_input(solution)
    state = PuzzleState(Ledger(workspace), solution.entry)
    if state.needs_no_input:
        raise AocError(f"{solution.id} takes no input, so --against has nothing to shrink.")

    hunt = Hunt(solution, screen, has_rival=True)
    with (
        copy_of_other(workspace, solution, word) as other,
        engine_for(workspace, hunt, seed) as engine,
    ):
        try:
            Comparison(engine, hunt, state, other, choices).run(seed, rounds)
        except KeyboardInterrupt:
            hunt.interrupted = True
    return hunt


class Comparison:
    """Compares the hunt's solution with the other, and leaves what it learns in the hunt."""

    def __init__(
        self, engine: Engine, hunt: Hunt, state: PuzzleState, other: Other, choices: Choices
    ) -> None:
        self.engine = engine
        self.hunt = hunt
        self.state = state
        self.other = other
        self.choices = choices
        self.trial_limits = choices.bounded(SECONDS_PER_TRIAL).limits
        self.whole_limits = choices.bounded(SECONDS_FOR_WHOLE_INPUTS).limits
        self.unfit: dict[int, Unfit] = {}  # by part, why the other cannot be trusted with it
        self.gaps: dict[int, str] = {}  # by part, a sentence on what could not be compared
        self.unanswered: set[int] = set()  # the parts of ours that give an example no answer

    def run(self, seed: int, rounds: int) -> None:
        """Try every part on the real input, and only then search among smaller inputs."""
        module = load_module(self.engine, self.hunt.solution, self.trial_limits)
        chosen = self.chosen_parts(defined=list(module.variants))
        defined = [part for part in chosen if part in module.variants]
        if self.other.revision:
            with tracing(self.engine) as loaded:
                undecided = self.try_whole_inputs(defined, seed)
            if not self.hunt.finding:
                refuse_same_code(self.hunt.solution, self.other, loaded)
                self.hunt.notes += notes_on_untracked_code(self.other, loaded)
        else:
            undecided = self.try_whole_inputs(defined, seed)
        if self.hunt.finding:
            return

        for part, contenders in undecided.items():
            if part in self.unanswered:  # most rounds would be rejected, or would hang
                continue
            contenders = contenders._replace(generates=module.generates)
            supply = input_supply(self.engine, contenders, self.state, seed, rounds)
            self.hunt.search_afresh(self.engine, contenders, supply, rounds)
            self.hunt.shrink(self.engine, contenders, supply)
            if self.hunt.exit_code:
                return

        for part in chosen:
            if part not in undecided:
                self.note_if_one_side_has(part, is_defined=part in defined)
        self.hunt.gaps = [self.gaps[part] for part in sorted(self.gaps)]

    def chosen_parts(self, defined: list[int]) -> list[int]:
        """Return the parts to compare. Those with examples come first, as they are surer.

        A file is asked only about those with no star, if ours has any. An edit may break all.
        """
        parts = [part for part in self.choices.parts if part in self.state.puzzle.parts]
        if not set(parts).intersection(defined):
            raise AocError(f"{self.hunt.solution.id} has no part {self.choices.part or 1} yet.")
        unsolved = [part for part in parts if not self.state.is_solved(part)]
        if not self.other.revision and set(unsolved).intersection(defined):
            for part in parts:
                if part not in unsolved:
                    self.hunt.notes.append(f"Part {part} has its star, so it was not compared.")
            parts = unsolved
        return sorted(parts, key=lambda part: not self.examples_for(part))

    def try_whole_inputs(self, parts: list[int], seed: int) -> dict[int, Contenders]:
        """Return by part the contenders that are left to search with, or shrink a finding."""
        hunt = self.hunt
        undecided = {}
        for part in parts:
            try:
                contenders = self.try_real_input(self.rehearse(part))
            except Unfit as unfit:
                self.unfit[part] = unfit
                self.gaps.pop(part, None)  # both may be stubs, which is settled at the end
                cause = str(unfit).partition("\n")[0]
                hunt.notes.append(f"Part {part} was left out: {cause}")
                continue
            if not self.examples_for(part):
                name = self.other.name
                hunt.notes.append(f"No example can check part {part} of {name}: it may be wrong.")
            if hunt.first_finding:
                sources = [*example_trials(contenders, self.state), hunt.first_finding.trial]
                patient = contenders._replace(limits=self.whole_limits)
                hunt.shrink(self.engine, patient, SampledSupply(sources, seed))
                return {}
            self.try_own_examples(contenders, part)
            undecided[part] = contenders
        if not undecided:
            raise self.unfit[parts[0]]
        return undecided

    def try_own_examples(self, contenders: Contenders, part: int) -> None:
        """Note a gap if ours fails an example, since a search skips an input that it fails on."""
        miss = failed_example(self.engine, contenders, part, self.whole_limits)
        if miss is None:
            return
        self.gaps[part] = gap_on_example(self.state, part, miss)
        if miss.outcome.failure or miss.outcome.answer is None:
            self.unanswered.add(part)

    def note_if_one_side_has(self, part: int, *, is_defined: bool) -> None:
        """Note a gap for a part that was not compared, unless neither side has got to it yet."""
        name = self.other.name
        if is_defined:
            alone = Contenders(self.hunt.solution, {part: []}, self.trial_limits, generates=False)
            if self.has_part(alone, part, variant=None):
                self.gaps[part] = f"{name} could not be compared with part{part}. {ONE_PART}"
            return
        with contextlib.suppress(Unfit):
            if self.has_part(self.rehearse(part), part, variant=name):
                self.gaps[part] = f"{name} has a part {part}, and yours has none. {ONE_PART}"

    def has_part(self, contenders: Contenders, part: int, variant: str | None) -> bool:
        """Say whether a side does more than give no answer, on an example or the real input."""
        trials = [*example_trials(contenders, self.state), *real_trials(contenders, self.state)]
        jobs = [
            contenders.job(trial, part, variant)
            for trial in trials
            if contenders.solution.can_run(variant, trial.params)
        ]
        outcomes = map(self.engine.run, jobs)
        return not jobs or any(outcome.answer or has_broken_down(outcome) for outcome in outcomes)

    def examples_for(self, part: int) -> list[Example]:
        """Return the examples that any solution can be given. Parameters are the user's own."""
        examples = [example for example in examples_of(self.hunt.solution) if not example.slow]
        return [example for example in examples if part in example.answers and not example.params]

    def rehearse(self, part: int) -> Contenders:
        """Return both solutions as the part's examples show that they must be run and read."""
        name = self.other.name
        examples = self.examples_for(part)
        ours = self.hunt.solution
        ways = (way for way in self.other.ways(part) if not way.opens_own_input)

        rehearsal = Rehearsal(self.engine, part, examples, self.whole_limits, self.other.revision)
        theirs = rehearsal.first_to_pass(ways)
        if theirs is None and not rehearsal.misses:
            raise Unfit(describe_lack_of_input(self.other))
        if theirs is None:
            raise Unfit(describe_misses(name, part, rehearsal.misses))

        rehearsal = Rehearsal(self.engine, part, examples, self.trial_limits)
        ours = rehearsal.first_to_pass([ours]) or ours
        return Contenders(
            solution=ours._replace(program_variants={name: theirs}),
            variants={part: [name]},
            limits=self.trial_limits,
            generates=False,
            needs_answers=True,
            rival=Rival(self.other.revision),
        )

    def try_real_input(self, contenders: Contenders) -> Contenders:
        """Note a finding on the real input, if any. Return contenders that know the secret."""
        [part] = contenders.variants
        name = self.other.name
        trials = real_trials(contenders, self.state)
        if not trials:
            if not self.examples_for(part) and not self.has_part(contenders, part, name):
                raise Unfit(f"{name} gives no answer.\n{ADD_AN_EXAMPLE.format(part=part)}")
            return contenders
        [trial] = trials
        ours, theirs = self.run_both(contenders, trial, part)
        secret = Rival(self.other.revision, trial.text, theirs.answer)
        contenders = contenders._replace(rival=secret)

        if theirs.timed_out or ours.timed_out:
            slow_one = name if theirs.timed_out else f"part{part}"
            self.hunt.notes.append(
                f"{slow_one} is too slow for your input. --timeout gives it longer."
            )
            self.hunt.note_too_large(trial.text)
        if gap := gap_on_real_input(self.state, part, ours):
            self.gaps[part] = gap
        if theirs.timed_out:
            return contenders
        self.refuse_unfit_answer(theirs, part)

        if ours.timed_out:
            return contenders
        if ours.failure or differ(ours.answer, theirs.answer):
            self.hunt.first_finding = Finding(trial, part, name, ours, theirs)
        else:
            self.hunt.notes.append(f"On your input, part{part} and {name} agree.")
        return contenders

    def refuse_unfit_answer(self, theirs: Outcome, part: int) -> None:
        """Raise `Unfit` unless the other's answer to the real input could be right."""
        name = self.other.name
        if theirs.failure or theirs.answer is None:
            way_out = TAKE_ANOTHER if self.examples_for(part) else ADD_AN_EXAMPLE.format(part=part)
            raise Unfit(f"{name} {conduct_of(theirs)} on your input.\n{way_out}")
        # A misread answer must not take the place of a true finding in a part that has examples.
        with_examples = [number for number in self.choices.parts if self.examples_for(number)]
        if is_doubtful_reading(theirs) and with_examples and part not in with_examples:
            raise Unfit(f"{name} prints no sure answer.\n{ADD_AN_EXAMPLE.format(part=part)}")
        if objection(read_answer(theirs.answer).text.strip(), self.state.history(part)):
            raise Unfit(
                f"The site has ruled out the answer that {name} gives to part {part}.\n"
                f"{TAKE_ANOTHER}"
            )

    def run_both(self, contenders: Contenders, trial: Trial, part: int) -> tuple[Outcome, Outcome]:
        """Run the part and the other side by side, with time enough for a whole input."""
        patient = contenders._replace(limits=self.whole_limits)
        outcomes: dict[str | None, Outcome] = {}

        def task(variant: str | None) -> Task:
            outcomes[variant] = yield from patient.run(trial, part, variant)

        self.engine.drive([task(None), task(self.other.name)])
        return outcomes[None], outcomes[self.other.name]


def describe_lack_of_input(other: Other) -> str:
    """Say why no way was found to give the other an input."""
    # The line that reads the input may be one that cannot be parsed.
    mistake = syntax_error_in(source_of(other.path))
    if mistake:
        return f"{other.name} cannot be run: {mistake}, or take another solution."
    return (
        f"{other.name} reads no input, so it cannot be given yours.\n"
        "Make it read a file or standard input, or take another solution."
    )


def describe_misses(name: str, part: int, misses: list[Miss]) -> str:
    """Say why the other passed the examples in none of the ways that were tried."""
    example, outcome = misses[0]
    if not outcome.raised:  # a later way may have found the answer that the first did not
        example, outcome = next((miss for miss in misses if miss.outcome.answer), misses[0])
    if outcome.raised == "ModuleNotFoundError" and outcome.error:
        cause = outcome.error.rpartition(f"{outcome.raised}: ")[2]  # without the copy's paths
        return f"{name} cannot be run: {cause}\nIf that is its author's helper, put it beside it."
    conduct = conduct_on_example(outcome)
    return f"{name} fails part {part} of example {example.label}: it {conduct}.\n{TAKE_ANOTHER}"
