"""The rows of `aoc watch`: one line for each result, with nothing in it cut short but a name."""

from collections.abc import Sequence

from rich.cells import cell_len

from aocrun.core.model import Forecast, Input, Result
from aocrun.display.cells import (
    BESIDE_AN_ANSWER,
    WIDEST_VERDICT,
    answer_cell,
    answer_texts,
    time_cell,
    verdict_cell,
    widest_answer,
)
from aocrun.display.fitting import clipped, console, one_line
from aocrun.display.table import Cell, Column, Row, Table

WATCH_COLUMNS = (
    Column("", least=0),  # the input
    Column(""),  # the part
    Column("", right=True),  # the answer
    Column(""),  # the verdict
    Column(""),  # the time, or the cause of a failure
)
ANSWER_INDEX = 2
CAUSE_INDEX = 4
LEAST_CAUSE_WIDTH = 14
LEAST_LABEL = "real input"
LEAST_NAME_WIDTH = 4  # less of an example's name would say nothing
MOST_ROWS = 10  # with more, the examples that pass share one


class WatchLayout:
    """The columns of one run's rows, sized for the forecast and for the results so far."""

    def __init__(self, forecast: Forecast, results: Sequence[Result]) -> None:
        room = console().width - BESIDE_AN_ANSWER  # for a label and an answer
        answers = [*forecast.answers, *answer_texts(results)]
        answer = widest_answer(answers, room - len(LEAST_LABEL))
        self.label_room = room - cell_len(answer)
        labels = [LEAST_LABEL, *map(self.label, forecast.inputs)]
        cause = " " * LEAST_CAUSE_WIDTH
        self.table = Table(WATCH_COLUMNS, [labels, ["part 1"], [answer], [WIDEST_VERDICT], [cause]])
        self.answer_width = self.table.widths[ANSWER_INDEX]

    def label(self, given: Input) -> str:
        """Return the input's label, with as much of an example's name as there is room for."""
        example = given.example
        if example is None or not example.name or cell_len(given.label) <= self.label_room:
            return given.label
        if example.answer_file:  # the files of one pattern differ only in the ends of their names
            room = max(self.label_room, len(LEAST_LABEL))
            return clipped(one_line(example.name)[::-1], room)[::-1]
        number = f"example {example.number}"
        room = self.label_room - len(f"{number} ()")
        if room < LEAST_NAME_WIDTH:
            return number
        return f"{number} ({clipped(example.name, room)})"

    def rows(self, results: Sequence[Result], submitted_part: int = 0) -> list[Row]:
        """Return the rows. `submitted_part` is the one whose verdict the site has just given."""
        passing = [result for result in results if passes_an_example(result)]
        if len(results) <= MOST_ROWS or not passing:
            return [self.row(result, submitted_part) for result in results]
        summary: Row = [f"{len(passing):,} checks", "", "", verdict_cell(passing[0]), ""]
        others = [result for result in results if not passes_an_example(result)]
        return [summary, *(self.row(result, submitted_part) for result in others)]

    def row(self, result: Result, submitted_part: int) -> Row:
        label = self.label(result.input) if result.part else result.solution.path.name
        part = f"part {result.part}" if result.part else ""
        answer, style = answer_cell(result, self.answer_width, "(above)")
        if passes_an_example(result):
            style = ""  # so that the real answer stands out
        if result.objection and result.part == submitted_part:
            last: Cell = result.objection
        else:
            last = self.time_or_cause(result)
        return [label, part, (answer, style), verdict_cell(result), last]

    def time_or_cause(self, result: Result) -> Cell:
        """Return the fullest of the failure's causes that fits, or else the time."""
        room = console().width - self.table.starts[CAUSE_INDEX]
        for cause in brief_causes(result):
            if "\n" not in cause and cell_len(cause) <= room:
                return cause
        return time_cell(result, with_parse=True)


def passes_an_example(result: Result) -> bool:
    return result.input.example is not None and result.status == "correct"


def brief_causes(result: Result) -> list[str]:
    """Return a few words on why a result failed, and then fewer. Sentences stand further up."""
    if not result.failed or result.status == "unsolved":
        return []
    failure = result.outcome.failure
    if failure is None:
        source = "page says" if result.differs_from_page else "expected"
        return [] if result.expected is None else [f"{source} {result.expected}"]
    facts = []
    if failure.line:
        facts.append(f"line {failure.line}")
    if failure.raised:
        facts.append(failure.raised)
    return [": ".join(facts), *facts]
