"""Holds an answer from aoc's own call of a part against what `python FILE` prints."""

from functools import cached_property

from aocrun.core.model import Answer, Choices, Outcome, Result
from aocrun.files.text import shown
from aocrun.runs.attempt import Attempt
from aocrun.runs.cases import real_cases
from aocrun.runs.example_answers import example_answers
from aocrun.runs.main_values import doubt_about_main_block, file_with_unrun_block, part_functions
from aocrun.workflows.submit.candidate import readable_examples

SLOW_SECONDS = 10.0  # nobody is kept waiting for such a part twice
SPARE_SECONDS = 2.0
TIMES_ITS_OWN = 3  # it starts afresh at the input, and after another part
SHARED_DATA = (
    "If an earlier part changes the data that the block hands on, the block may be the one that is "
    "wrong. Have it parse anew for each part."
)


class PlainRun:
    """Makes that run once, when something is first asked of it."""

    def __init__(self, attempt: Attempt, real: Result, choices: Choices) -> None:
        self.attempt = attempt
        self.real = real
        self.choices = choices._replace(part=real.part)
        self.path = file_with_unrun_block(real)
        self.answer = real.outcome.answer.text.strip() if real.outcome.answer else ""
        times = real.outcome.times
        self.seconds = (times.load or 0) + (times.parse or 0) + (times.solve or 0)
        self.limit = SPARE_SECONDS + TIMES_ITS_OWN * self.seconds
        self.known: set[str] = set()  # the answers that the run's case knows

    def other_answer(self) -> list[str]:
        """Say what the file prints in place of the answer."""
        values = self.printed_values()
        if not values or not self.path or self.answer in values:
            return []
        sentence = (
            f"Part {self.real.part} gives {self.answer} when aoc calls it, but "
            f"`python {shown(self.path)}` prints {' and '.join(values[-3:])}.\n"
            "Move what the main block does into `parse` or the part, "
            "or have it print the part's value."
        )
        return [sentence if self.real.part == 1 else f"{sentence}\n{SHARED_DATA}"]

    def without_refuted_doubt(self, ours: Answer) -> Answer:
        """Drop the doubt that came of reading the main block, if running it gives the answer."""
        doubt = doubt_about_main_block(self.real) if ours.warnings else None
        if doubt and ours.text in self.printed_values():
            return ours._replace(warnings=tuple(each for each in ours.warnings if each != doubt))
        return ours

    def doubt_about_its_time(self) -> str | None:
        """Return a doubt if the run was cut short in work on the input that is no other part's."""
        outcome = self.outcome
        if not (self.path and outcome.timed_out and outcome.observed.is_at_work):
            return None
        line = outcome.failure.line if outcome.failure else None
        where = f" at line {line}" if line else ""
        return (
            f"Part {self.real.part} takes {self.seconds:.2f} s when aoc calls it, but "
            f"`python {shown(self.path)}` read the input, and had not printed {self.answer} when "
            f"it was stopped{where}, {self.limit:.0f} s later.\n"
            "The main block may solve it in another way. Run it to its end, and compare."
        )

    def printed_values(self) -> list[str]:
        """Return the answer if the run prints it, and else what it prints that may be meant."""
        printed = self.outcome.answer
        if not printed:
            return []
        others = self.known | example_answers(readable_examples(self.real.solution.entry))
        others.discard(self.answer)
        return [each for each in printed.text.splitlines() if each not in others]

    @cached_property
    def outcome(self) -> Outcome:
        """Return the run's outcome, which is empty if it is not made."""
        real = self.real
        answer = real.outcome.answer
        # Python prints a list, a bool or a picture otherwise than it is sent.
        if not answer or answer.kind not in ("whole", "text") or answer.picture:
            return Outcome()
        if not self.path or not real.part or self.seconds > SLOW_SECONDS:
            return Outcome()
        from aocrun.adoption.main_block import program_for_plain_run

        program = program_for_plain_run(real.solution.for_part(real.part), self.path, real.part)
        if program is None:
            return Outcome()
        others = [name for name, part in part_functions(real).items() if part != real.part]
        program = program._replace(other_parts=others)
        [case] = real_cases(self.attempt.solution, self.attempt.state, self.choices)
        self.known = set(case.known.values())
        job = case.job(real.solution._replace(program=program, part_programs={}))._replace(
            limits=case.limits._replace(seconds=self.limit),
            known={real.part: self.answer},
            is_undone=True,
        )
        with self.attempt.aside() as engine:
            return engine.run(job)
