"""The table of answers and times, with the failures below it."""

from aocrun.core.model import Forecast, Input, Outcome, Result
from aocrun.core.units import count, format_seconds
from aocrun.display.cells import (
    BELOW,
    BESIDE_AN_ANSWER,
    PART,
    PUZZLE,
    WIDEST_TIME,
    WIDEST_VERDICT,
    answer_cell,
    needs_own_lines,
    part_label,
    passes_a_file,
    pattern_of,
    show_answer,
    time_cell,
    verdict_cell,
    widest_answer,
)
from aocrun.display.details import WHOLE_RUN_TIMINGS, puzzle_label
from aocrun.display.fitting import console
from aocrun.display.table import Column, Row, Table
from aocrun.display.terminal import say

TIMES = Column("Parse", right=True), Column("Solve", right=True)
ANSWER = 3
USUAL_NAME = len("1 (unconfirmed)")


class ResultsTable:
    """It is given all the results so far, and shows those that are new."""

    def __init__(self, results: list[Result], coming: Forecast) -> None:
        inputs = [*coming.inputs, *(result.input for result in results if result.part)]
        self.mixed = any(each.example or each.user for each in inputs)  # so each needs its name
        self.alone = len(coming.solutions) < 2
        self.shown = 0
        self.last: Result | None = None  # that of the latest row
        self.passing: list[Result] = []  # of one pattern's files, which will share a row
        self.apart: list[Result] = []
        names = set(map(self.input_name, inputs))
        if files := sum(bool(each.example and each.example.answer_file) for each in inputs):
            names.add(count(files, "file"))
        room = console().width - BESIDE_AN_ANSWER - min(max([2, *map(len, names)]), USUAL_NAME)
        answers = [each.outcome.answer.text for each in results if each.outcome.answer]
        answer = widest_answer([*answers, *coming.answers], room)
        verdict = WIDEST_VERDICT if coming.solutions else ""
        solutions = {each.id: each for each in (*coming.solutions, *(r.solution for r in results))}
        parses = coming.parses or any(each.outcome.parse_seconds is not None for each in results)
        self.has_parse_column = parses  # else top-level work that turns up later joins Solve
        blank = ["", "", "1", answer, verdict, WIDEST_TIME if parses else "", WIDEST_TIME]
        expected: list[Row] = [
            *([puzzle_label(each.entry), *blank[1:]] for each in solutions.values()),
            *(["", name, *blank[2:]] for name in names),
            *(["", "", f"1 {name}", *blank[3:]] for name in coming.variants),
            *(["", "", part_label(each), "", verdict_cell(each), "", ""] for each in results),
        ]
        source = Column("Input" if any(each.user for each in inputs) else "Example", least=0)
        columns = [PUZZLE, source, PART, Column("Answer", right=True), Column(""), *TIMES]
        self.table = Table(columns, expected)

    def input_name(self, given: Input) -> str:
        if example := given.example:
            return f"{example.label} (unconfirmed)" if example.guessed else example.label
        return given.user or (given.kind if self.mixed else "")

    def row(self, result: Result, before: Result | None) -> Row:
        new_puzzle = before is None or before.solution.id != result.solution.id
        new_input = new_puzzle or before is None or before.input != result.input
        name = self.input_name(result.input) if result.part else ""
        repeats = not new_puzzle and before and before.input.label == result.input.label
        parse = result.outcome.parse_seconds if new_input and self.has_parse_column else None
        return [
            (puzzle_label(result.solution.entry) if new_puzzle else "", "cyan"),
            "" if repeats else name,
            part_label(result),
            answer_cell(result, self.table.widths[ANSWER], BELOW),
            verdict_cell(result),
            (format_seconds(parse), "dim"),
            time_cell(result, with_parse=new_input and not self.has_parse_column),
        ]

    def show(self, results: list[Result], *, finished: bool = False) -> None:
        new: list[Result] = []
        for result in results[self.shown :]:
            if self.passing and pattern_of(result) != pattern_of(self.passing[0]):
                new += self.fold()
            (self.passing if passes_a_file(result) else new).append(result)
        new += self.fold() if finished else []
        header = [] if self.shown else [self.table.header]
        self.table.show([*header, *map(self.row, new, [self.last, *new])])
        self.last = new[-1] if new else self.last
        self.apart += [each for each in new if needs_own_lines(each, self.table.widths[ANSWER])]
        self.shown = len(results)
        if self.alone and len({each.solution.id for each in results}) < 2:
            self.show_apart()  # the solver is waiting for just this

    def fold(self) -> list[Result]:
        """The files that have passed, as one result for the part and one for each variant."""
        passing, self.passing = self.passing, []
        variants = dict.fromkeys(each.variant for each in passing)
        return [as_one([each for each in passing if each.variant == name]) for name in variants]

    def finish(self, results: list[Result], *, parallel: bool, again: bool) -> None:
        if again:
            self.shown, self.last, self.passing, self.apart = 0, None, [], []
        self.show(results, finished=True)
        if len({each.solution.id for each in results}) > 1:
            self.table.show([total_row(results, parse_apart=self.has_parse_column)])
            if parallel:
                say("Times were taken in parallel; `--jobs 1` gives steadier ones.", "dim")
        self.show_apart()

    def show_apart(self) -> None:
        for result in self.apart:
            show_answer(result)
        self.apart = []


def as_one(results: list[Result]) -> Result:
    first = results[0]
    if len(results) == 1 or first.input.example is None:
        return first
    seconds = sum(each.outcome.seconds or 0 for each in results)
    parse_seconds = sum(each.outcome.parse_seconds or 0 for each in results) or None
    example = first.input.example._replace(name=count(len(results), "file"))
    outcome = Outcome(seconds=seconds, parse_seconds=parse_seconds)
    return first._replace(input=first.input._replace(example=example), outcome=outcome)


def total_row(results: list[Result], *, parse_apart: bool) -> Row:
    """As in a script that solves both parts: an input's parse counts once, as does a whole run."""
    parses: dict[object, float] = {}
    solves: dict[object, float] = {}
    for place, result in reversed(list(enumerate(results))):
        outcome, run = result.outcome, (result.solution.id, result.input.label, result.input.part)
        if result.variant is None:
            whole = outcome.timing in WHOLE_RUN_TIMINGS and result.solution.solves_in_one_run
            solves[run if whole else place] = outcome.seconds or 0
            parses |= {} if outcome.parse_seconds is None else {run: outcome.parse_seconds}
    parse, solve = sum(parses.values()), sum(solves.values())
    times = (parse, solve) if parse_apart else (0, parse + solve)
    return [("Total", "bold"), "", "", "", "", *(format_seconds(time or None) for time in times)]
