"""Who is compared with whom: a solution's parts, and the variants of each."""

from collections.abc import Collection, Generator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from aocrun.core.answers import differ
from aocrun.core.errors import AocError
from aocrun.core.model import Answer, Choices, Job, Limits, ModuleInfo, Outcome, Solution
from aocrun.engine.proofs import on_its_own
from aocrun.engine.scheduler import Engine
from aocrun.files.text import shown
from aocrun.workflows.stress.trials import Finding, Trial

SECONDS_PER_TRIAL = 3.0  # unless the user sets a limit
PREPARATION_FACTOR = 10  # loading and generating get this many times a trial's limit


class BrokenSolution(AocError):
    """The solution cannot be loaded or given an input, or its `generate` fails."""

    exit_code = 1


class Rival(NamedTuple):
    """Holds what is special where the variant is the solution that `--against` names."""

    revision: tuple[Path, ...]  # for a git revision: the repository, and its copy
    real_text: str | None = None
    real_answer: Answer | None = None  # the rival's, which is never shown or stored


class Contenders(NamedTuple):
    solution: Solution
    variants: Mapping[int, Sequence[str]]  # by part, for the parts that have any
    limits: Limits  # for each job of a trial
    generates: bool  # the solution has a `generate`
    needs_answers: bool = False  # a difference counts only if both sides answer
    rival: Rival | None = None
    left_out: Sequence[int] = ()  # the chosen parts that are written, and have no variant

    def gives_away(self, finding: Finding) -> bool:
        """Tell whether the other's answer in the finding is the one to the real input."""
        if self.rival is None:
            return False
        if finding.trial.text == self.rival.real_text:
            return True
        return not differ(finding.other.answer, self.rival.real_answer)

    def parts_for(self, trial: Trial) -> list[int]:
        """Return the parts that have a variant and can take the trial."""
        return [part for part in self.variants if part in trial.parts]

    def variants_for(self, trial: Trial, part: int) -> Collection[str]:
        """Return the names of the part's variants that can take the trial."""
        return [name for name in self.variants[part] if self.solution.can_run(name, trial.params)]

    def job(self, trial: Trial, part: int, variant: str | None = None) -> Job:
        """Return the job that gives the trial to a part, or to one of its variants."""
        return Job(
            self.solution,
            part,
            text=trial.text,
            variant=variant,
            params=trial.params,
            limits=self.limits,
            action="trial",
            is_undone=True,
            revision=self.rival.revision if self.rival and variant else (),
        )

    def run(
        self, trial: Trial, part: int, variant: str | None = None
    ) -> Generator[Job, Outcome, Outcome]:
        """Run that job. On the real input it does without untrusted files, as a check does."""
        job = self.job(trial, part, variant)
        outcome = yield job
        is_rival = self.rival and variant  # which runs in a copy, without what runs have left
        if is_rival or not trial.text or not trial.is_real_input:
            return outcome
        job = job._replace(is_real=True)
        return (yield from on_its_own(job, outcome, follows_part=False, is_brief=False))


def load_contenders(engine: Engine, solution: Solution, choices: Choices) -> Contenders:
    """Load the solution to learn its variants, and refuse it if the chosen parts have none."""
    limits = choices.bounded(SECONDS_PER_TRIAL).limits
    module = load_module(engine, solution, limits)
    variants = {part: module.variants[part] for part in choices.parts if module.variants.get(part)}
    if not variants:
        raise AocError(
            f"{shown(solution.path)} has no variant to compare with, other than a part itself.\n"
            "Add a slow, obvious one:\n\n"
            "def brute_force(data): ...\n"
            f'VARIANTS = {{"part{choices.part or 1}": [brute_force]}}\n\n'
            "Or compare with another solution: aoc stress --against FILE"
        )
    left_out = [part for part in choices.parts if part in module.variants and part not in variants]
    return Contenders(solution, variants, limits, module.generates, left_out=left_out)


def load_module(engine: Engine, solution: Solution, limits: Limits) -> ModuleInfo:
    for program in solution.program_variants.values():
        run_preparation(engine, Job(program, None, limits=limits))  # its build may fail
    loading = Job(solution, None, limits=limits, action="trial", is_undone=True)
    module = run_preparation(engine, loading).module
    assert module is not None
    return module


def run_preparation(engine: Engine, job: Job) -> Outcome:
    """Run a job that is no trial. It has more time, and its failure is a `BrokenSolution`."""
    limits = job.limits
    if limits.seconds:
        limits = limits._replace(seconds=limits.seconds * PREPARATION_FACTOR)
    outcome = engine.run(job._replace(limits=limits))
    if outcome.error is not None:
        raise BrokenSolution(f"{shown(job.solution.path)} failed:\n{outcome.error}")
    return outcome
