"""`aoc watch`: waits for a save or a key, takes the step for it, and waits again.

A step is a generator of updates for the screen. To add a key, list its step in `Watcher.steps`, add
it to the stages of `monitor.CANCELLING` that it should cut short, and offer it in the display.
"""

from collections.abc import Callable, Iterator

from aocrun.core.errors import AocError, Cancelled, Refusal
from aocrun.core.model import Choices, Puzzle, Result, Solution
from aocrun.engine.plan import Case
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.last_look import take_last_look
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.cases import example_cases, real_cases
from aocrun.runs.unconfirmed import drop
from aocrun.workflows.submit.candidate import no_answer_yet
from aocrun.workflows.submit.proof import Outdated
from aocrun.workflows.submit.steps import SubmitOptions
from aocrun.workflows.submit.submission import Receipt, Source, submit
from aocrun.workflows.watch.focus import Focus
from aocrun.workflows.watch.libraries import Libraries
from aocrun.workflows.watch.monitor import Monitor, Terminal
from aocrun.workflows.watch.rerun import Rerunner
from aocrun.workflows.watch.stashes import STASHED, Stashes
from aocrun.workflows.watch.triggers import FOLLOW, SAVE, WAIT_SECONDS, Triggers
from aocrun.workflows.watch.updates import Idle, Run, Update
from aocrun.workflows.why import calls_for_clues, inquire
from aocrun.workspace.root import Workspace

WatchStep = Callable[[], Iterator[Update]]


class Watcher:
    """The main loop of `aoc watch`, with a method for each of its steps."""

    def __init__(
        self,
        workspace: Workspace,
        solution: Solution | None,
        given: Choices,
        triggers: Triggers,
        terminal: Terminal,
        *,
        examples_only: bool,
    ) -> None:
        self.triggers = triggers
        self.terminal = terminal
        self.focus = Focus(workspace, solution, given)
        self.monitor = Monitor(triggers, terminal)
        self.accounts = Accounts(self.monitor)
        self.runner = Rerunner(self.focus, self.monitor, self.accounts, examples_only=examples_only)
        self.libraries = Libraries()
        self.stashes = Stashes(workspace)
        self.was_cancelled = False  # the last step
        self.is_swept = False  # since the last step
        self.steps: dict[str, WatchStep] = {
            SAVE: self.runner.run,
            FOLLOW: self.follow,
            "r": self.run_afresh,
            "e": self.switch_examples_only,
            "i": self.run_without_examples,
            "x": self.drop_example,
            "d": self.debug,
            "w": self.look_for_clues,
            "s": self.submit,
        }

    def watch(self) -> Iterator[Update]:
        """Run once, and then take a step for each trigger, until q or the terminal's end."""
        if self.focus.has_solution:  # it may lie outside the workspace
            self.triggers.tree.add_top(self.focus.solution.root)
        with self.runner.engine_cleanup:
            self.runner.start_engine()
            trigger: str | None = SAVE
            while trigger != "q" and not self.terminal.is_gone():
                if self.stashes.holds_state():
                    yield STASHED
                    self.wait_for_stash()
                elif trigger in self.steps:
                    yield from self.take_step(self.steps[trigger])
                elif trigger is None and self.runner.has_outdated_verdict():
                    yield from self.take_step(self.take_in_records)
                elif trigger is None and self.has_other_libraries():
                    yield from self.take_step(self.take_in_libraries)
                elif trigger is None and not self.is_swept:
                    self.sweep()
                trigger = self.triggers.next()

    def wait_for_stash(self) -> None:
        """Do nothing until the stash is back or the user insists, and then ask for a run."""
        while self.stashes.holds_state() and not self.terminal.is_gone():
            self.triggers.gather(WAIT_SECONDS)
            if self.triggers.holds("q", "r"):
                self.stashes.stop_waiting()
        self.triggers.keep_only("q", FOLLOW)
        self.triggers.hold(SAVE)

    def sweep(self) -> None:
        """Look at what git would take, as a commit may come next. Only an idle watch has time."""
        self.is_swept = True
        if not self.focus.workspace.bundled:
            take_last_look(self.focus.workspace.root, self.monitor)

    def take_step(self, step: WatchStep) -> Iterator[Update]:
        """Yield the step's updates, then why it ended early, and then the state that it left."""
        was_cancelled = False
        try:
            yield from step()
        except Cancelled:
            was_cancelled = True
            is_to_submit = self.triggers.holds("s") and not self.triggers.holds(SAVE)
            yield "Stopped the run, to submit." if is_to_submit else "Cancelled."
        except AocError as error:
            yield error
        self.was_cancelled = was_cancelled
        self.is_swept = False

        if not self.triggers.holds("q", *self.steps):
            yield Idle(self.monitor.run, self.runner.examples_only, self.focus.has_solution)
            self.runner.engine.keep_spares()

    def follow(self) -> Iterator[Update]:
        """Move on to the solution that the user has turned to, and run it."""
        entry = self.triggers.wanted
        if entry is None:  # an earlier trigger has led there already
            return
        self.triggers.wanted = None
        self.triggers.days.awaited = None
        self.focus.turn_to(entry)
        yield f"Now watching {self.focus.solution.puzzle.label}."
        yield from self.runner.run()

    def take_in_records(self) -> Iterator[Update]:
        """Judge the answers anew, by what another command has recorded."""
        yield "The recorded answers have changed."
        yield from self.runner.run(keep_answers=True)

    def has_other_libraries(self) -> bool:
        """Say whether the Python or its libraries have changed since the last run began."""
        in_use = self.runner.engine.launcher.python
        if self.libraries.has_new_python(self.focus.workspace, in_use):
            return True
        return self.libraries.take_change(self.triggers.saves.snapshot)

    def take_in_libraries(self) -> Iterator[Update]:
        """Run in a new worker, since a Python finds some libraries only as it starts."""
        yield "The solution's Python or its libraries have changed."
        yield from self.run_afresh()

    def run_afresh(self) -> Iterator[Update]:
        """Run in a new worker, which has another hash seed."""
        self.runner.retire_engine()
        yield from self.runner.run()

    def switch_examples_only(self) -> Iterator[Update]:
        """Leave out the real input from now on, or take it in again, and run."""
        # After i, the real input may be running though it is left out. Then this key stops it.
        stopped_real_input = self.runner.awaits_real_input and self.was_cancelled
        self.runner.examples_only = stopped_real_input or not self.runner.examples_only
        yield from self.runner.run(keep_answers=True)

    def run_without_examples(self) -> Iterator[Update]:
        """Run the real input at once, this one time."""
        yield from self.runner.run(examples=False)

    def drop_example(self) -> Iterator[Update]:
        """Drop the unconfirmed example that fails, and run."""
        failure = self.monitor.run.droppable
        if failure is None or failure.input.example is None or not failure.part:
            raise AocError("No unconfirmed example fails, so there is none to drop.")
        drop(self.focus.read_state(), failure.input.example, failure.part)
        yield f"Dropped {failure.input.label} for part {failure.part}."
        yield from self.runner.run(keep_answers=True)

    def debug(self) -> Iterator[Update]:
        """Run the last failure again, in the debugger."""
        failure = self.monitor.run.failure
        if failure is None:
            raise AocError("Nothing has failed, so there is nothing to debug.")
        if self.monitor.run.has_unreadable_file:
            raise AocError("No code has run, so pdb has none to enter. Mend the file, and save.")
        if not self.monitor.run.debuggable:
            raise AocError("A `command` runs this solution, so Python's debugger cannot enter it.")
        case = self.case_of(failure)
        result = self.run_in_debugger(case, raised=failure.outcome.raised is not None)
        if result is None:
            yield "The debugger has ended."
        elif case.input.example:  # its row stays: pdb may have changed values, and mends no code
            yield f"The debugger has ended. {answer_in_words(result)}"
        else:
            self.take_debugged_answer(result, failure)
            yield "The debugger has ended."
            yield [result]

    def case_of(self, failure: Result) -> Case:
        """Return the case that runs the failure's part on the same input."""
        solution = self.focus.solution
        choices = self.focus.choices._replace(part=failure.part)
        if failure.input.example:
            on_examples = example_cases(solution, choices._replace(unanswered=True))
            cases = [case for case in on_examples if case.input.label == failure.input.label]
        else:
            cases = real_cases(solution, self.focus.read_state(), choices)
        if not cases:
            raise AocError("That failure is not in the solution's code, so it cannot be debugged.")
        return cases[0]

    def run_in_debugger(self, case: Case, *, raised: bool) -> Result | None:
        """Lend the terminal to the case's job, and return its result if it gives an answer."""
        # Where nothing is raised, the debugger has no other place to stop than the start.
        job = case.job(self.focus.solution, action="solve" if raised else "step")
        attempt = self.monitor.run.attempt
        assert attempt  # since something has failed in it
        try:
            with self.terminal.lend(), attempt.running():
                outcome = self.runner.engine.debug_job(job)
        except KeyboardInterrupt:
            return None
        return case.judge(job, outcome) if outcome.answer else None

    def take_debugged_answer(self, result: Result, failure: Result) -> None:
        """Put the result in the failure's place. Sending its answer will take a question."""
        run = self.monitor.run
        assert run.attempt
        run.results.remove(failure)
        run.attempt.debugged.add(result.part)
        run.attempt.finished(result)

    def look_for_clues(self) -> Iterator[Update]:
        """Do as `aoc why` does, for the part whose answer is known to be wrong, if there is one."""
        focus = self.focus
        choices = focus.choices._replace(part=self.monitor.run.missed or focus.choices.part)
        with self.monitor.during("clues"):
            inquiry = inquire(focus.read_state(), focus.solution, choices, self.monitor)
        yield inquiry

    def look_for_clues_unasked(self) -> Iterator[Update]:
        """Use the lockout after a miss. Nobody asked, so a hindrance is only remarked on."""
        try:
            yield from self.look_for_clues()
        except Cancelled:
            yield "Stopped looking for clues."
        except AocError as error:
            yield str(error)

    def submit(self) -> Iterator[Update]:
        """Send the answer that is on the screen, and go on to the next part if it is right."""
        run = self.monitor.run
        state = self.focus.read_state()
        puzzle = state.puzzle
        self.refuse_unless_answer_is_shown(run, puzzle)
        receipt = self.send(run, state)
        run.take_verdict(receipt)
        yield receipt
        if calls_for_clues(receipt.reply):
            yield from self.look_for_clues_unasked()
        if receipt.exit_code != 0:
            return
        if receipt.part + 1 in puzzle.starred_parts:
            yield from self.begin_next_part(state, receipt)
        elif receipt.settled and run.attempt:
            run.attempt.take_in_examples()  # the star's own edit is no save
            run.forget_doubts(receipt.part)

    def refuse_unless_answer_is_shown(self, run: Run, puzzle: Puzzle) -> None:
        """Refuse unless the run has shown the user what would be sent."""
        if self.focus.given.params:
            raise Refusal("Not sent: an answer with --param may not be the puzzle's own.")
        if any(result.failed and result.part is None for result in run.results):
            raise Refusal("Not sent: no part could be run. Mend the error above, and save.")
        if self.runner.examples_only and run.open_result is None:
            raise Refusal("Not sent: only the examples have run. Press e for the real input.")

        # Its record may be in a stash, which git would not bring back over a new one.
        if run.open_result and run.open_result.status == "correct":
            raise Refusal("Not sent: that answer was accepted already. `aoc fetch` records it.")

        # The closing star of an event is no part of the puzzle, and needs no result.
        lacks_result = run.open_part in puzzle.parts and run.open_result is None
        if lacks_result and run.unwritten_part:
            raise Refusal(no_answer_yet(run.unwritten_part))
        if run.open_part is None and run.missed:
            raise Refusal("Not sent: that answer is known to be wrong. Mend the code, and save.")
        if lacks_result and run.held_up:
            raise Refusal("Not sent: an example fails, so the real input has not been run.")
        if puzzle.site and (lacks_result or run.open_part is None):
            raise Refusal(
                "Not sent: no open part has a new answer to the real input. r runs it again."
            )

    def send(self, run: Run, state: PuzzleState) -> Receipt:
        """Submit the run's answer as `aoc submit --wait` would."""
        # An example with no answer checks nothing, so a submission passes over it.
        results = [
            result
            for result in run.results
            if result.input.example is None or result.input.example.answers
        ]
        source = Source(
            solution=self.focus.solution,
            choices=self.focus.choices,
            engine=self.runner.engine,
            attempt=run.attempt,
            shown=results,
        )
        try:
            return submit(state, source, SubmitOptions(run.open_part, wait=True), self.accounts)
        except Outdated:
            self.triggers.hold(SAVE)  # to get the answer that the files give now
            raise
        except Cancelled:  # never once the answer is on its way
            again = "" if self.triggers.holds("q") else " Press s again once the answer is back."
            raise Refusal(f"Not sent: a save or a key cancelled it.{again}") from None

    def begin_next_part(self, state: PuzzleState, receipt: Receipt) -> Iterator[Update]:
        """Show the part that the star has opened, and run it unless the user has moved on."""
        from aocrun.workflows.scaffold import add_part

        self.focus.given = self.focus.given._replace(part=None)
        next_part = receipt.part + 1
        if next_part in receipt.puzzle.parts:
            with self.monitor.during("download"):
                page = add_part(state, next_part, self.accounts)
            if page:
                yield page
        if not self.triggers.holds(FOLLOW):
            # Prints would bury the new part's text.
            yield from self.runner.run(muted=True, keep_answers=True)


def answer_in_words(result: Result) -> str:
    """Return a sentence that gives a result's answer, and its input."""
    assert result.outcome.answer
    return f"Part {result.part} gave {result.outcome.answer.text} on {result.input.label}."
