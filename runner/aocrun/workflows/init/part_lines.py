"""Asks for the line that runs a day, and for a further line for each part that it leaves out."""

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys
from aocrun.adoption.proposing.replies import (
    ShellLine,
    command_keys,
    line_for_any_day,
    line_for_day,
    merged_lines,
    read_line,
)
from aocrun.adoption.repo import Repo
from aocrun.common.programs import Pick
from aocrun.core.errors import AocError
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue
from aocrun.workflows.init.trial_runs import (
    adds_answers,
    answers_by_part,
    has_answered,
    is_complete,
    try_and_show,
    unanswered_parts,
)

HOW_TO_REPLY = (
    "Type it as you would in this folder; `cd FOLDER &&` and `NAME=value` may come first. "
    "If each part has its own line, give part 1's. It is tried on this day first."
)
NO_GAIN = "That adds no answer to those that it gave without this line, so it is not kept."
SAME_LINE = "That is the line of an earlier part. If no line runs this part, press Enter."


class LineQuestions:
    """Finds out how one day is run. The `place` has the input that `input_keys` give it."""

    def __init__(self, repo: Repo, place: Place, input_keys: TableKeys, dialogue: Dialogue) -> None:
        self.workspace = repo.workspace
        self.place = place
        self.puzzle = place.puzzle
        self.input_keys = input_keys
        self.dialogue = dialogue

    def ask(self) -> list[ShellLine]:
        """Return the one line that runs the day, or each part's, or none if it gets no command."""
        before = self.try_lines([])
        if is_complete(before):
            return []
        if answers_by_part(before):
            self.dialogue.tell(f"\nPart {unanswered_parts(before)[0]} has no answer.")
        while True:
            self.dialogue.tell(f"\nHow do you run {self.puzzle.label}? {HOW_TO_REPLY}")
            reply = self.dialogue.ask("Command (Enter skips):")
            if not reply:
                self.dialogue.tell(f"{self.puzzle.label} gets no new command.")
                return []
            try:
                lines = [read_line(reply)]
                report = self.try_lines(lines)
            except AocError as error:
                self.dialogue.reject(str(error))
                continue
            if not has_answered(report):
                continue
            lines, report = self.ask_for_later_parts(lines, report)
            if is_complete(report) or adds_answers(before, report):
                return lines
            self.dialogue.reject(NO_GAIN)

    def ask_for_later_parts(
        self, lines: list[ShellLine], report: Report
    ) -> tuple[list[ShellLine], Report]:
        """Return the lines with one more for each part that they leave out, and their last run."""
        while (part := len(lines) + 1) in self.puzzle.parts:
            if list(answers_by_part(report)) != list(range(1, part)):
                break
            self.dialogue.tell(f"\nPart {part} has no answer. How do you run part {part}?")
            reply = self.dialogue.ask(f"Part {part}'s line (Enter if it has none):")
            if not reply:
                break
            try:
                line = read_line(reply)
                if line in lines:
                    raise AocError(SAME_LINE)
                new_report = self.try_lines([*lines, line])
            except AocError as error:
                self.dialogue.reject(str(error))
                continue
            if part in answers_by_part(new_report):
                lines = [*lines, line]
                report = new_report
        return lines, report

    def try_lines(self, lines: list[ShellLine]) -> Report:
        """Run the day with the lines, and show how that went."""
        draft = Draft(self.workspace, [self.puzzle], self.keys_for(lines))
        return try_and_show(draft, self.puzzle, self.dialogue)

    def keys_for(self, lines: list[ShellLine]) -> TableKeys:
        """Return what aoc.toml must say for the owner's replies about the day."""
        if not lines:
            return self.input_keys
        is_unchanged = self.is_present_command(lines[0])
        if is_unchanged and len(lines) == 1:
            return self.input_keys
        patterns = [line_for_any_day(line, self.place) for line in merged_lines(lines)]
        keys = self.input_keys | command_keys(patterns)
        picks = self.place.rule.printed
        if picks and (len(lines) > 1 or not all(picks)):  # they would hide what the new lines print
            printed: list[Pick] = [True for _ in self.puzzle.parts]
            if is_unchanged and picks[0]:
                printed[0] = picks[0]
            keys["printed"] = printed
        return keys

    def is_present_command(self, line: ShellLine) -> bool:
        """Return whether aoc.toml runs part 1 by this very line, so that its picks still hold."""
        rule = self.place.rule
        words = rule.command.get(1) if isinstance(rule.command, dict) else rule.command
        if not words:
            return False
        present = ShellLine(rule.cwd or ".", rule.env or {}, list(words))
        return line_for_day(present, self.place) == line
