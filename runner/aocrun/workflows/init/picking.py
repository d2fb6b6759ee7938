"""Asks which printed line holds each part's answer, and saves that as `printed` in aoc.toml."""

from collections.abc import Sequence

from aocrun.adoption.proposing.draft import Draft
from aocrun.common.programs import Adopted, Command, ListedLine, Pick
from aocrun.core.errors import AocError
from aocrun.core.model import Limits
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue, required_reply
from aocrun.workflows.init.trial_runs import run_quietly, show_trial
from aocrun.workspace.root import Workspace

NO_LINE = 0  # with no other pick than this, a run lists its lines
AS_USUAL = True


class LinePicker:
    """Does the work of `aoc run --pick`, for the one puzzle that `words` name."""

    def __init__(self, workspace: Workspace, words: Sequence[str], dialogue: Dialogue) -> None:
        self.workspace = workspace
        self.words = words
        self.dialogue = dialogue
        solutions = Catalog(workspace).select(words).solutions
        self.puzzle = solutions[0].puzzle
        if len(solutions) > 1 or not self.heeds_picks():
            raise AocError("--pick takes the name of one puzzle, whose solution aoc.toml places.")

    def pick_and_save(self, limits: Limits) -> None:
        """Run the solution, ask for each part's line, and write the picks to aoc.toml."""
        report = self.run_with([NO_LINE], limits)
        listings = [
            result.outcome.prints.lines
            for result in report.results
            if result.part in self.puzzle.parts
        ]
        if not any(listings):
            show_trial(report, self.dialogue)
            raise AocError("It gave no lines to pick from, so nothing was changed.")

        picks: list[Pick] = []
        offered = []
        for part, lines in enumerate(listings, 1):
            if not lines:
                picks.append(NO_LINE)
                continue
            if lines not in offered:
                self.dialogue.offer_lines(lines)
                offered.append(lines)
            picks.append(self.ask_for_line(part, lines, limits))
        draft = self.draft_with(self.keeping_returned_answers(picks, limits))
        way_back = draft.how_to_undo()
        self.dialogue.note(draft.save())
        self.dialogue.note(way_back)
        self.dialogue.note(
            "If an answer is another value of its line, record it, and it is taken from there: "
            f"`aoc fetch {self.puzzle.words}`, or "
            f"`aoc answer {self.puzzle.words} --part N --correct X`."
        )

    def keeping_returned_answers(self, picks: list[Pick], limits: Limits) -> list[Pick]:
        """Return the picks with `true` for a part that has no line, but returns its answer."""
        if all(picks):
            return picks
        kept = list(picks)
        for result in self.run_with([AS_USUAL] * len(picks), limits).results:
            answer = result.outcome.answer
            if not result.part or picks[result.part - 1] or not answer or answer.printed:
                continue
            kept[result.part - 1] = AS_USUAL
            self.dialogue.note(f"Part {result.part} needs no line: it keeps what it returns.")
        return kept

    def ask_for_line(self, part: int, lines: Sequence[ListedLine], limits: Limits) -> Pick:
        """Ask until the reply is a line's number or its beginning, and return the pick."""
        pick_by_number = {str(line["number"]): line["pick"] for line in lines}
        pick_by_number["0"] = NO_LINE
        question = f"Which line holds part {part}? Its number, how it begins, or 0 for none:"
        while True:
            reply = required_reply(question, self.dialogue)
            if reply in pick_by_number:
                return pick_by_number[reply]
            if not reply.isdecimal() and self.begins_a_line(reply, part, lines, limits):
                return reply
            self.dialogue.note(f"{reply} is not on the list.")

    def begins_a_line(
        self, start: str, part: int, lines: Sequence[ListedLine], limits: Limits
    ) -> bool:
        """Return whether a printed line begins so. For lines before those listed, it runs again."""
        if any(line["text"].lstrip().startswith(start) for line in lines):
            return True
        if lines[0]["number"] == 1:
            return False
        report = self.run_with([start] * part, limits)
        return bool(report.results[part - 1].outcome.answer)

    def heeds_picks(self) -> bool:
        """Return whether `printed` in the puzzle's table would reach the program that is run."""
        catalog = Catalog(self.draft_with([NO_LINE]).workspace)
        program = catalog.select_one(self.words).program
        return isinstance(program, (Adopted, Command)) and bool(program.picks)

    def run_with(self, picks: Sequence[Pick], limits: Limits) -> Report:
        return run_quietly(self.draft_with(picks).workspace, self.words, limits, self.dialogue)

    def draft_with(self, picks: Sequence[Pick]) -> Draft:
        return Draft(self.workspace, [self.puzzle], {"printed": list(picks)})
