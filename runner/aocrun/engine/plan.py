"""Turns one solution's cases into jobs, and their outcomes into results."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.common.file_tests import Tested
from aocrun.common.programs import Adopted, Module
from aocrun.common.protocol import Action
from aocrun.core.answers import agree, as_compared, as_text, passes
from aocrun.core.history import History, objection
from aocrun.core.model import (
    DEFAULT_SECONDS,
    PARTS,
    Expected,
    Failure,
    Input,
    Job,
    Limits,
    ModuleInfo,
    Outcome,
    Result,
    Solution,
    Status,
)
from aocrun.engine.left_files import (
    files_of_other_runs,
    may_have_looked_itself_up,
    parts_to_run_first,
)
from aocrun.engine.proofs import has_unproved_files, on_its_own
from aocrun.engine.scheduler import Task
from aocrun.files.hiding import with_input_hidden, without_input
from aocrun.files.text import shown

MOMENT_SECONDS = 0.25  # for a variant on a real input, which is often far too large for it
# A brute force often asserts that its input is small.
REFUSALS = ("MemoryError", "RecursionError", "AssertionError", "NotImplementedError")


class Case(NamedTuple):
    """One part on one input, with what is known of its answer."""

    input: Input
    part: int | None  # None only loads the module, and gives a result only if that fails
    limits: Limits
    expected: Expected | None = None
    accepted: str | None = None  # by the site, where answers.toml lacks it: see `for_outcome`
    history: History = History()
    params: Mapping[str, Any] = {}
    variants: bool = False
    brief_variants: bool = False  # run them too, but a function only for a moment
    optional: bool = False  # leave it out if the module does not define the part
    known: Mapping[int, str] = {}  # every part's answer on this input
    part_texts: Mapping[int, str] = {}
    strict: bool = False  # a right answer is not enough, if the file then fails by itself
    renews: bool = False  # run an edited earlier part first, if this one reads what that wrote
    own_tests: Adopted | Module | None = None  # with no part: runs a file for its own tests
    awaits_tests: bool = False  # it passes only if the run gets to the file's own tests

    @property
    def is_checked_example(self) -> bool:
        return self.input.kind == "example" and self.expected is not None

    @property
    def is_a_check(self) -> bool:
        """Say whether its pass makes `aoc check` or a test green."""
        return self.strict and (self.expected is not None or self.accepted is not None)

    @property
    def is_plain(self) -> bool:
        """Say whether it is the user's own real input, with the puzzle's own parameters."""
        return self.input.kind == "real" and not self.input.user and not self.params

    @property
    def is_one_off(self) -> bool:
        """Say whether the user has asked for it with `--input` or `--param`."""
        return self.input.kind == "file" or (self.input.kind == "real" and bool(self.params))

    def job(self, solution: Solution, variant: str | None = None, action: Action = "solve") -> Job:
        if self.own_tests:
            solution = solution._replace(program=self.own_tests)
        return Job(
            solution=solution,
            part=self.part,
            text=self.input.text,
            variant=variant,
            params=self.params,
            limits=self.limits,
            action=action,
            input_label=self.input.label,
            is_real=self.input.kind == "real",
            is_undone=not self.is_plain or action == "probe",
            keeps_outputs=self.is_one_off and action != "probe",
            is_optional=self.optional,
            known=self.known,
            part_texts=self.part_texts,
            strict=self.strict,
        )

    def shares_a_run(self, other: "Case") -> bool:
        """Return whether one run of a script could answer both cases."""
        if self.part is None or other.part is None:
            return False
        return self.part != other.part and self.input == other.input and self.params == other.params

    def for_outcome(self, outcome: Outcome) -> "Case":
        """Expect the accepted answer of a part that gives one. In an old commit it need not."""
        if self.accepted is None or outcome.answer is None:
            return self
        return self._replace(expected=self.accepted, accepted=None)

    def is_unwritten(self, outcome: Outcome) -> bool:
        """Say whether only the accepted answer has it checked, and the part is yet to come."""
        if not self.strict or self.accepted is None or outcome.answer:
            return False
        return not outcome.failure or outcome.raised == "NotImplementedError"

    def judge(self, job: Job, outcome: Outcome) -> Result:
        """Return the result of this case, given what its job did."""
        if self.own_tests:
            return judged_by_own_tests(job, outcome)
        result = self.for_outcome(outcome).judge_as_expected(job, outcome)
        if self.accepted is None or job.variant or not outcome.answer:
            return result
        whose = f" --user {self.input.user}" if self.input.user else ""
        warning = (
            "answers.toml lacks the answer that the site accepted. "
            f"`aoc fetch {job.solution.puzzle.words}{whose}` brings it back."
        )
        return result._replace(warnings=(warning,))

    def judge_as_expected(self, job: Job, outcome: Outcome) -> Result:
        if self.input.kind == "real":
            outcome = with_input_hidden(outcome, self.input.text)
        if outcome.answer:
            answer = as_compared(outcome.answer, self.expected, self.input.example)
            outcome = outcome._replace(answer=answer)

        status, reason = self.status_of(outcome)
        if self.strict and status == "correct" and outcome.observed.own_failure:
            status = "error"
            outcome = outcome._replace(failure=Failure(outcome.observed.own_failure))

        if status == "correct" and self.misses_a_test(job, outcome):
            status = "error"
            outcome = outcome._replace(failure=Failure(about_test_ahead(outcome)))
        elif self.strict and not self.is_a_check and outcome.answer and outcome.observed.test_ahead:
            outcome = outcome._replace(advice=(*outcome.advice, about_test_ahead(outcome)))

        if outcome.hints and status in ("wrong", "error"):
            outcome = outcome._replace(advice=(*outcome.advice, *outcome.hints), hints=())

        if outcome.module is None:  # it did not load, which is no one part's failure
            return Result(job.solution, None, job.variant, self.input, status, outcome)
        return Result(
            solution=job.solution,
            part=job.part,
            variant=job.variant,
            input=self.input,
            status=status,
            outcome=outcome,
            expected=None if self.expected is None else as_text(self.expected),
            objection=reason,
            params=self.params,
        )

    def misses_a_test(self, job: Job, outcome: Outcome) -> bool:
        is_awaited = self.awaits_tests and not job.variant and not outcome.run.is_early
        return is_awaited and bool(outcome.observed.test_ahead) and not outcome.observed.own_failure

    def status_of(self, outcome: Outcome) -> tuple[Status, str | None]:
        """Return an outcome's status, and the objection if earlier guesses rule its answer out."""
        if outcome.timed_out:
            return "timeout", None
        if outcome.failure:
            return "error", None
        if outcome.answer is None:
            return "unsolved", None
        if self.expected is not None:
            is_right = passes(outcome.answer, self.expected, self.input.example)
            return ("correct" if is_right else "wrong"), None
        reason = objection(outcome.answer.text.strip(), self.history)
        return ("wrong" if reason else "unverified"), reason

    def made_sure(
        self, job: Job, outcome: Outcome, *, follows_part: bool = False
    ) -> Generator[Job, Outcome, Outcome]:
        """Run the job again, if its outcome may not be the code's whole and own work."""
        outcome = yield from self.in_full(job, outcome)
        job, outcome = yield from self.on_to_its_tests(job, outcome)
        if not self.needs_proof(job, outcome):
            return outcome
        if self.input.kind == "example" and self.judge(job, outcome).status != "correct":
            return outcome  # there is no pass to prove
        is_brief = not self.is_a_check and not self.compares(job)
        return (yield from on_its_own(job, outcome, follows_part=follows_part, is_brief=is_brief))

    def compares(self, job: Job) -> bool:
        """Say whether the job is a variant's whose answer is shown beside its part's."""
        return self.variants and bool(job.variant) and job.action == "solve"

    def on_to_its_tests(
        self, job: Job, outcome: Outcome
    ) -> Generator[Job, Outcome, tuple[Job, Outcome]]:
        """Run a right part again with its time limit for each test, if a moment missed one."""
        program = job.solution.program
        if not isinstance(program, Adopted) or not self.misses_a_test(job, outcome):
            return job, outcome
        if self.for_outcome(outcome).status_of(outcome)[0] != "correct":
            return job, outcome
        program = program._replace(test_seconds=self.limits.seconds or DEFAULT_SECONDS)
        job = job._replace(solution=job.solution._replace(program=program))
        second = yield job._replace(also=())
        return job, second.with_others(outcome.run.others)

    def needs_proof(self, job: Job, outcome: Outcome) -> bool:
        """Say whether to run again without old files, as a check does, and `submit` briefly."""
        needs_own_answer = self.strict or self.compares(job)
        is_wanted = self.is_a_check or (needs_own_answer and outcome.answer is not None)
        return is_wanted and has_unproved_files(job, outcome)

    def in_full(self, job: Job, outcome: Outcome) -> Generator[Job, Outcome, Outcome]:
        """Run the job again in full, if a part was cut short and this one may have needed it."""
        given_up = outcome.run.given_up
        if given_up is None or self.judge(job, outcome).status == "correct":
            return outcome
        # A part is only given up where its known answer is blank.
        in_full = job._replace(known={part: text for part, text in job.known.items() if text})
        second = yield in_full
        if second.run.is_early:
            second = yield in_full
        if not second.timed_out:
            return second
        if given_up == job.part:  # it has truly timed out, and the others keep their first outcomes
            return second.with_others(outcome.run.others)
        note = (
            f"Part {given_up} was cut short, since the whole file does not end in time. "
            "A longer --timeout lets it end."
        )
        return with_note(outcome, note)


class CaseRunner:
    """Runs one solution's cases, in order. `keep` is given each result as soon as it is known.

    A case goes by its place in the list. It needs no job of its own if an earlier part's run has
    answered it too.
    """

    def __init__(
        self,
        solution: Solution,
        cases: list[Case],
        keep: Callable[[Result], None],
        action: Action,
        review: Callable[[Case, Result], Generator[Job, Outcome, Result]] | None = None,
    ) -> None:
        """`review` may run further jobs for a part's result, and amend it, before it is kept."""
        self.review = review
        self.solution = solution
        self.cases = cases
        self.keep = keep
        self.action = action
        self.example_counts = Counter(case.part for case in cases if case.is_checked_example)
        self.answered_ahead: dict[tuple[int, str | None], Outcome] = {}  # by place and variant
        self.kept_early: set[int] = set()  # places
        self.unloadable_variants: set[str] = set()
        self.failing_parts: set[int | None] = set()  # on an example, so that others likely will
        self.given_up: list[Result] = []  # the variants that gave no answer in their moment
        self.has_unrun_test = False  # of the file's own
        self.has_real_test = False  # that was left out

    def run(self) -> Task:
        module = None  # unknown until the first job has loaded it
        for place, case in enumerate(self.cases):
            if case.optional and module and case.part not in module.variants:
                continue
            main = yield from self.run_case(place, variant=None)
            if case.own_tests:
                if main.failed:
                    self.keep(main)
                self.has_unrun_test |= has_unrun_test(main)
                self.has_real_test |= any(test.verdict == "real" for test in tests_in(main))
                continue
            module = main.outcome.module
            if module is None:
                self.keep(main)
                return  # every other case would fail to load it too
            if case.part is None or case.is_unwritten(main.outcome):
                continue
            if place not in self.kept_early:
                if self.review:
                    main = yield from self.review(case, main)
                self.keep(main)
            yield from self.run_variants(place, module, main)

    def run_variants(self, place: int, module: ModuleInfo, main: Result) -> Task:
        case = self.cases[place]
        for name in self.variants_wanted(case, module):
            if name in self.unloadable_variants or not self.solution.can_run(name, case.params):
                continue
            if case.brief_variants and name not in self.solution.program_variants:
                yield from self.run_briefly(case, name, main)
                continue
            result = yield from self.run_case(place, name)
            if result.outcome.module is None:
                self.unloadable_variants.add(name)
            self.keep(judged_by_main(result, main)._replace(part=case.part))

    def variants_wanted(self, case: Case, module: ModuleInfo) -> Iterable[str]:
        listed = module.variants.get(case.part or 0, ())
        if case.variants:
            return listed
        if case.brief_variants:
            return dict.fromkeys([*listed, *self.solution.program_variants])
        return ()

    def run_briefly(self, case: Case, variant: str, main: Result) -> Task:
        """Run a variant for a moment more than loading and parsing take. It may be too slow."""
        times = main.outcome.times
        seconds = MOMENT_SECONDS + (times.load or 0) + (times.parse or 0)
        limits = case.limits._replace(seconds=min(seconds, case.limits.seconds or seconds))
        # It may be stopped halfway through a file that the part would then read.
        job = case.job(self.solution, variant)._replace(limits=limits, is_undone=True)
        outcome = yield job
        if outcome.answer:
            outcome = yield from case.made_sure(job, outcome)
        result = case.judge(job, outcome)._replace(part=case.part, variant=variant)
        if outcome.answer or has_crashed(outcome):
            self.keep(result)
        else:
            self.given_up.append(result)

    def run_case(self, place: int, variant: str | None) -> Generator[Job, Outcome, Result]:
        """Return a case's result, and put by the outcomes that its run gives for later cases."""
        case = self.cases[place]
        job = case.job(self.solution, variant, self.action)
        if (place, variant) in self.answered_ahead:
            return case.judge(job, self.answered_ahead.pop((place, variant)))

        later_places = self.places_sharing_a_run(place)
        job = job._replace(also=tuple(later_places))
        outcome = yield job._replace(shares=self.may_share(case))
        if case.is_checked_example and case.judge(job, outcome).status != "correct":
            self.failing_parts.add(case.part)
            if outcome.run.had_used_process:
                outcome = yield job
        if outcome.run.is_early:
            will_run_again = case.needs_proof(job, outcome)
            if variant is None and will_stand(outcome) and not will_run_again:
                self.kept_early.add(place)
                self.keep(case.judge(job, outcome))
            outcome = yield job
        follows_part = any(case.shares_a_run(earlier) for earlier in self.cases[:place])
        if (case.renews or case.strict) and not follows_part and place not in self.kept_early:
            outcome = yield from after_edited_parts(job, outcome)
        outcome = yield from case.made_sure(job, outcome, follows_part=follows_part)
        if case.input.kind == "example" and place not in self.kept_early:
            outcome = yield from self.without_leftovers(place, job, outcome)
        for part, later_outcome in outcome.run.others.items():
            self.answered_ahead[later_places[part], variant] = later_outcome
        return case.judge(job, outcome)

    def without_leftovers(
        self, place: int, job: Job, outcome: Outcome
    ) -> Generator[Job, Outcome, Outcome]:
        """Run an example again without the files of other runs, unless its pass is its own work."""
        if not outcome.observed.found_files:
            return outcome
        if self.passes_all(place, job, outcome) and not may_have_looked_itself_up(job, outcome):
            return outcome
        hidden = files_of_other_runs(job, outcome)
        if not hidden:
            return outcome
        job = job._replace(hidden_files=hidden)
        second = yield job
        if second.run.is_early:
            second = yield job
        if not second.failure:
            return second
        if self.cases[place].judge(job, outcome).status == "correct":
            return outcome
        note = f"It read {shown(Path(hidden[0]))}, which another run wrote, and fails without it."
        return with_note(outcome, note)

    def passes_all(self, place: int, job: Job, outcome: Outcome) -> bool:
        """Say whether a run is right for this case, and for the later ones that it has answered."""
        outcomes = {place: outcome}
        for part, later_place in self.places_sharing_a_run(place).items():
            if part in outcome.run.others:
                outcomes[later_place] = outcome.run.others[part]
        return all(self.cases[at].judge(job, outcomes[at]).status == "correct" for at in outcomes)

    def may_share(self, case: Case) -> bool:
        """Return whether this is one of several examples of a part, which may share a process."""
        if self.action != "solve" or not case.is_checked_example:
            return False
        if case.part in self.failing_parts:
            return False
        return self.example_counts[case.part] > 1

    def places_sharing_a_run(self, place: int) -> dict[int, int]:
        """Return the places of the next cases that this one's run could answer, by part."""
        if self.action == "profile":
            return {}  # each part gets a profile of its own
        places = {}
        end = min(place + len(PARTS), len(self.cases))
        for later_place in range(place + 1, end):
            later_case = self.cases[later_place]
            if self.cases[place].shares_a_run(later_case):
                places[later_case.part or 0] = later_place
        return places


def after_edited_parts(job: Job, outcome: Outcome) -> Generator[Job, Outcome, Outcome]:
    """Have the earlier parts write anew what the job has read of their old code, and repeat it."""
    parts = parts_to_run_first(job, outcome)
    if not parts:
        return outcome
    for each in [*(job._replace(part=part, variant=None, also=()) for part in parts), job]:
        outcome = yield each
        if outcome.run.is_early:
            outcome = yield each
    return outcome


def will_stand(early: Outcome) -> bool:
    """Return whether an early outcome is safe to show before its run has ended."""
    if early.run.given_up:
        return False
    # A later line may still replace a printed answer that is in doubt.
    answer = early.answer
    return not (answer and answer.printed and answer.warnings)


def judged_by_own_tests(job: Job, outcome: Outcome) -> Result:
    """Return the result of a run for a file's tests, in which nothing but a failed test counts."""
    program = job.solution.program
    if isinstance(program, Module):
        outcome = with_verdicts(outcome, job.text)
    story = outcome.observed.own_failure
    outcome = outcome._replace(failure=Failure(story) if story else None)
    solution = job.solution._replace(program=Module())
    status: Status = "error" if story else "unsolved"
    return Result(solution, None, None, Input("example", ""), status, outcome)


def with_verdicts(outcome: Outcome, text: str) -> Outcome:
    """Return the outcome of a job for test functions, whose first failure is the file's own."""
    tests = outcome.observed.tests
    if tests is None:
        tests = [Tested("tests", "unrun", outcome.error or "The run ended.")]
    tests = [test._replace(story=without_input(test.story, text)) for test in tests]
    story = next((test.story for test in tests if test.verdict == "failed"), None)
    return outcome._replace(observed=outcome.observed._replace(tests=tests, own_failure=story))


def tests_in(result: Result) -> Sequence[Tested]:
    return result.outcome.observed.tests or ()


def has_unrun_test(result: Result) -> bool:
    """Say whether a run for a file's tests has passed without getting to one of them."""
    is_unrun = any(test.verdict == "unrun" for test in tests_in(result))
    return not result.failed and (is_unrun or bool(result.outcome.observed.test_ahead))


def has_crashed(outcome: Outcome) -> bool:
    """Say whether a variant failed, and neither for the input's size nor as it is unwritten."""
    if outcome.cause not in ("error", "crash"):
        return False
    return outcome.raised not in REFUSALS


def judged_by_main(variant: Result, main: Result) -> Result:
    """Return a variant's result, as wrong if only the part can judge it and the two disagree."""
    if variant.status != "unverified" or main.status != "unverified":
        return variant
    answer = variant.outcome.answer
    main_answer = main.outcome.answer
    if answer and main_answer and not agree(answer, main_answer):
        reason = f"{variant.variant} disagrees with part{main.part}, which gives {main_answer.text}"
        return variant._replace(status="wrong", objection=reason)
    return variant


def about_test_ahead(outcome: Outcome) -> str:
    """Return the words for a run that did not get to one of the file's own tests."""
    return (
        f"Its own test on line {outcome.observed.test_ahead} is unchecked, since it or the code "
        "above it is slow or fails. A test above the answer's print always runs."
    )


def with_note(outcome: Outcome, note: str) -> Outcome:
    """Return the outcome with the note as a warning on its answer, or else in its failure."""
    if outcome.answer:
        answer = outcome.answer._replace(warnings=(*outcome.answer.warnings, note))
        return outcome._replace(answer=answer)
    if outcome.failure:
        failure = outcome.failure._replace(message=f"{outcome.failure.message}\n{note}")
        return outcome._replace(failure=failure)
    return outcome._replace(failure=Failure(note))
