"""An attempt at a star: the examples, then the real input, and what its answer rests on."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping

from aocrun.common.programs import Building
from aocrun.common.stamps import stamp
from aocrun.core.errors import AocError
from aocrun.core.listener import Relabelled, Relay
from aocrun.core.model import PARTS, Answer, Choices, Job, Limits, Result, Solution
from aocrun.core.units import count
from aocrun.engine.plan import Case
from aocrun.engine.scheduler import Engine
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.agenda import Agenda, make_agenda
from aocrun.runs.batch import run_batch
from aocrun.runs.cases import example_cases, examples_of
from aocrun.runs.snapshot import Snapshot
from aocrun.workspace.examples import read_examples

BRIEF_SECONDS = 2.0  # for an example that the user asked to skip


def snapshot_of(solution: Solution, state: PuzzleState) -> Snapshot:
    """Return a snapshot of what the runner itself reads. A traced job tells of the rest."""
    entry = solution.entry
    files = [entry.examples_path, entry.root / "aoc.toml", state.shared_path]
    files += state.part_paths.values()
    files += state.numbered_paths(PARTS).values()  # these may yet appear
    with contextlib.suppress(AocError):  # running the examples says what is wrong
        for example in read_examples(entry):
            files += [path for path in (example.file, example.answer_file) if path]
    return Snapshot(entry.root, solution.files, files)


class Attempt(Relay):
    """Runs one solution's cases, and listens to the engine to learn what the answers rest on."""

    def __init__(self, engine: Engine, solution: Solution, state: PuzzleState) -> None:
        super().__init__(engine.listener)
        self.engine = engine
        self.solution = solution
        self.state = state
        self.snapshot = snapshot_of(solution, state)
        state.texts.clear()  # so that the inputs are read after the snapshot was taken
        self.earlier: list[Attempt] = []  # those that may have run on the same files

        # The job that is running.
        self.job: Job | None = None
        self.job_began = 0
        self.before_build: dict[str, int] | None = None  # the workspace's listing, during a build

        # What the jobs have shown, by part.
        self.times: dict[int | None, tuple[int, int]] = {}  # its last real job's span
        self.answers: dict[int, list[Answer]] = defaultdict(list)  # on the real input
        self.debugged: set[int | None] = set()  # the parts that the user broke into
        self.takes_no_example = False  # its program has the real input compiled in

        # For the repair of unconfirmed examples.
        self.example_limits = Choices().bounded().limits
        self.tried_repairs = False

    def follows(self, last: "Attempt | None") -> None:
        """Remember the attempts before this one, until the solution or its input is edited."""
        if last is None:
            return
        then = last.snapshot.stamps
        now = self.snapshot.stamps
        if all(then.get(path) == now[path] for path in self.snapshot.own):
            self.earlier = [*last.earlier, last]

    def take_in_examples(self) -> None:
        """Accept the example file as it is now. No answer on the real input rests on it."""
        path = str(self.solution.entry.examples_path)
        self.snapshot.stamps[path] = stamp(path)
        self.tried_repairs = False

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Stand between the engine and the screen, for the jobs that run in this block."""
        self.engine.listener = self
        self.snapshot.begin_run()
        try:
            yield
        finally:
            self.engine.listener = self.screen
            self.end_build()
            self.snapshot.end_run()

    @contextlib.contextmanager
    def aside(self, label: str = "looking for evidence against it") -> Iterator[Engine]:
        """Yield the engine, for jobs that are no part of this attempt."""
        listener = self.engine.listener
        self.engine.listener = Relabelled(listener, label)
        try:
            other = Attempt(self.engine, self.solution, self.state)
            other.snapshot = self.snapshot  # so that what it writes is taken for no save
            with other.running():
                yield self.engine
        finally:
            self.engine.listener = listener

    def started(self, job: Job) -> None:
        self.end_build()
        if isinstance(job.solution.program, Building):
            self.before_build = self.snapshot.list_files()
        self.job = job
        self.job_began = time.time_ns()
        super().started(job)

    def end_build(self) -> None:
        """If the last job was a build, have the snapshot take in what it wrote."""
        if self.before_build is not None:
            self.snapshot.note_build(self.before_build)
            self.before_build = None

    def wants_debugger(self) -> contextlib.AbstractContextManager[None] | None:
        terminal = super().wants_debugger()
        if terminal and self.job:
            self.debugged.update([self.job.part, *self.job.also])
        return terminal

    def touched(self, files: Mapping[str, str | None]) -> None:
        self.snapshot.learn(files)

    def finished(self, result: Result) -> None:
        if result.input.example is None:
            self.times[result.part] = self.job_began, time.time_ns()
        answer = result.outcome.answer
        if answer and result.part and result.input.kind == "real" and not result.variant:
            self.answers[result.part].append(answer)
        super().finished(result)

    def run_examples(self, choices: Choices) -> list[Result]:
        """Run the chosen examples. An example file that is broken gives one failed result."""
        self.example_limits = choices.bounded().limits
        if choices.examples == "none":
            return []
        if choices.examples == "quick":
            self.tell_of_slow_examples(choices)

        def plan(solution: Solution) -> Agenda:
            return Agenda(solution, example_cases(solution, choices))

        return self.run(make_agenda(self.solution, plan, alone=True))

    def run_unconfirmed(self, part: int) -> list[Result]:
        """Run a part's unconfirmed examples briefly. One that needs longer gives no result."""
        choices = Choices(part, Limits(BRIEF_SECONDS), examples="quick")
        self.example_limits = choices.limits
        try:
            cases = example_cases(self.solution, choices)
        except AocError:  # `aoc check` says what is wrong with the file
            return []
        unconfirmed = [case for case in cases if case.input.example and case.input.example.guessed]
        if not unconfirmed:
            return []
        results = self.repair(self.run_cases(unconfirmed))
        return [result for result in results if result.status != "timeout"]

    def run_cases(self, cases: list[Case]) -> list[Result]:
        return self.run(Agenda(self.solution, [case._replace(renews=True) for case in cases]))

    def repair(self, results: list[Result]) -> list[Result]:
        """Try the unconfirmed failures again, once. Call it after the real answer is out."""
        if not self.tried_repairs and any(result.in_doubt for result in results):
            from aocrun.runs.repair import repaired

            results = repaired(self.engine, self.state, results, self.example_limits)
            self.tried_repairs = True
        return results

    def run(self, agenda: Agenda) -> list[Result]:
        """Return the agenda's results. After Ctrl-C, say where the job was, and pass that on."""
        report = run_batch(self.engine, [self.solution], [agenda])
        if report.stopped is not None:
            for _, outcome in report.stopped:
                self.engine.listener.note(outcome.error or "")
            raise KeyboardInterrupt
        if "input_compiled_in" in report.gaps and not self.takes_no_example:
            from aocrun.runs.notes import on_compiled_inputs

            self.takes_no_example = True
            self.note(on_compiled_inputs([self.solution]))
        return report.results

    def tell_of_slow_examples(self, choices: Choices) -> None:
        try:
            examples = examples_of(self.solution)
        except AocError:  # running them says what is wrong
            return
        slow = [
            example
            for example in examples
            if example.slow and example.answers.keys() & choices.parts
        ]
        if slow:
            check = self.state.command("check")
            self.note(f"Passed over {count(len(slow), 'slow example')}; `{check}` runs all.")


def unblocked(cases: list[Case], checks: list[Result]) -> list[Case]:
    """Return the real input's cases for those parts that no example stands in the way of."""
    blocked_parts = {check.part for check in checks if blocks(check)}
    if None in blocked_parts:  # the module or its examples did not load
        return []
    return [case for case in cases if case.part not in blocked_parts]


def blocks(check: Result) -> bool:
    """Say whether an example's result stands in the way of the real input."""
    if not check.failed:
        return False
    example = check.input.example
    if check.part is None or example is None:
        return True
    if check.outcome.cause == "input_unread":
        return False  # it shows nothing about the real answer, so `submit` only asks
    return bool(example.answers) and not example.guessed
