"""The table of answers and times, which grows as the results come."""

from collections import defaultdict
from collections.abc import Sequence

from aocrun.core.model import Forecast, Input, Outcome, Result, Times
from aocrun.core.units import count, format_seconds
from aocrun.display.cells import (
    BELOW,
    BESIDE_AN_ANSWER,
    PART,
    PUZZLE,
    WIDEST_VERDICT,
    answer_cell,
    answer_texts,
    file_group_of,
    needs_own_lines,
    part_label,
    passes_a_file,
    show_answer,
    time_cell,
    verdict_cell,
    widest_answer,
)
from aocrun.display.details import WHOLE_RUN_TIMINGS, has_several_puzzles, puzzle_label
from aocrun.display.fitting import console
from aocrun.display.table import Cell, Column, Row, Table
from aocrun.display.terminal import say

ANSWER = Column("Answer", right=True)
WIDEST_TIME = "10.0 ms"
USUAL_NAME_WIDTH = len("1 (unconfirmed)")


class ResultsTable:
    """It is given all the results so far, and shows those that are new."""

    def __init__(self, results: list[Result], forecast: Forecast) -> None:
        self.layout = ResultsLayout(results, forecast)
        self.expects_one_puzzle = len(forecast.solutions) < 2
        self.start_over()

    def start_over(self) -> None:
        self.results_seen = 0
        self.last_shown: Result | None = None
        self.passing_files = PassingFiles()
        self.long_answers: list[Result] = []  # waiting to be shown below the table

    def show(self, results: list[Result], *, finished: bool = False) -> None:
        """Show a row for each new result. Files that pass wait for the end of their group."""
        ready: list[Result] = []
        for result in results[self.results_seen :]:
            ready += self.passing_files.sift(result)
        if finished:
            ready += self.passing_files.release()

        rows = [self.layout.table.header] if self.results_seen == 0 else []
        for result in ready:
            rows.append(self.layout.row(result, above=self.last_shown))
            self.last_shown = result
            if needs_own_lines(result, self.layout.answer_width):
                self.long_answers.append(result)
        self.layout.table.show(rows)
        self.results_seen = len(results)

        if self.expects_one_puzzle and not has_several_puzzles(results):
            self.show_long_answers()  # the solver is waiting for just this

    def finish(self, results: list[Result], *, parallel: bool, again: bool) -> None:
        """Show the remaining rows, or with `again` all of them, and what belongs below."""
        if again:
            self.start_over()
        self.show(results, finished=True)
        if has_several_puzzles(results):
            self.layout.table.show([self.layout.total_row(results)])
            if parallel:
                say("Times were taken in parallel; `--jobs 1` gives steadier ones.", "dim")
        self.show_long_answers()

    def show_long_answers(self) -> None:
        for result in self.long_answers:
            show_answer(result)
        self.long_answers = []


class ResultsLayout:
    """The table's columns, sized for the first results and the forecast of the rest."""

    def __init__(self, results: list[Result], forecast: Forecast) -> None:
        inputs = [*forecast.inputs, *(result.input for result in results if result.part)]
        # Beside an example or another user's input, the user's own needs a name too.
        self.names_every_input = any(given.example or given.user for given in inputs)
        # Without this column, top-level work that turns up later is added to Solve.
        self.has_parse_column = forecast.parses or any(
            result.outcome.times.parse is not None for result in results
        )
        has_other_users = any(given.user for given in inputs)
        columns = [
            PUZZLE,
            Column("Input" if has_other_users else "Example", least=0),
            PART,
            ANSWER,
            Column(""),  # the verdict
            Column("Parse", right=True),
            Column("Solve", right=True),
        ]
        self.table = Table(columns, self.expected_cells(results, forecast, inputs))
        self.answer_width = self.table.widths[columns.index(ANSWER)]

    def expected_cells(
        self, results: list[Result], forecast: Forecast, inputs: list[Input]
    ) -> list[Sequence[Cell]]:
        """Return, for each column, the cells that it should have room for."""
        solutions = [*forecast.solutions, *(result.solution for result in results)]
        entries = {solution.id: solution.entry for solution in solutions}
        puzzles = [puzzle_label(entry) for entry in entries.values()]

        names = {self.input_name(given) for given in inputs}
        files = [given for given in inputs if given.example and given.example.answer_file]
        if files:
            names.add(count(len(files), "file"))

        # On a narrow screen, a column is sized for most of its cells, and not for the widest. So
        # the rows with a plain part number are listed too, at about one for each puzzle and input.
        plain_rows = len(puzzles) + len(names)
        parts: list[Cell] = ["1"] * plain_rows
        parts += [f"1 {variant}" for variant in forecast.variants]
        parts += [part_label(result) for result in results]

        name_width = min(max([2, *map(len, names)]), USUAL_NAME_WIDTH)
        answer_room = console().width - BESIDE_AN_ANSWER - name_width
        answer = widest_answer([*answer_texts(results), *forecast.answers], answer_room)

        verdicts = [verdict_cell(result) for result in results]
        if forecast.solutions:  # more results may come, with any verdict
            verdicts.append(WIDEST_VERDICT)

        parse_times = [WIDEST_TIME] if self.has_parse_column else []
        return [puzzles, list(names), parts, [answer], verdicts, parse_times, [WIDEST_TIME]]

    def input_name(self, given: Input) -> str:
        example = given.example
        if example:
            return f"{example.label} (unconfirmed)" if example.guessed else example.label
        if given.user:
            return given.user
        return given.kind if self.names_every_input else ""

    def row(self, result: Result, above: Result | None) -> Row:
        """Return a result's row, without the puzzle, input or parse that the row above gives."""
        if above is None or above.solution.id != result.solution.id:
            puzzle = puzzle_label(result.solution.entry)
            is_new_input = True
            shows_name = result.part is not None  # with no part, it is the whole puzzle's row
        else:
            puzzle = ""
            is_new_input = above.input != result.input
            shows_name = above.input.label != result.input.label
        name = self.input_name(result.input) if shows_name else ""
        shows_parse_apart = is_new_input and self.has_parse_column
        parse_time = format_seconds(result.outcome.times.parse) if shows_parse_apart else ""
        return [
            (puzzle, "cyan"),
            name,
            part_label(result),
            answer_cell(result, self.answer_width, BELOW),
            verdict_cell(result),
            (parse_time, "dim"),
            time_cell(result, with_parse=is_new_input and not self.has_parse_column),
        ]

    def total_row(self, results: list[Result]) -> Row:
        parse_seconds, solve_seconds = parse_and_solve_seconds(results)
        if not self.has_parse_column:
            solve_seconds += parse_seconds
            parse_seconds = 0
        parse_time = format_seconds(parse_seconds) if parse_seconds else ""
        solve_time = format_seconds(solve_seconds) if solve_seconds else ""
        return [("Total", "bold"), "", "", "", "", parse_time, solve_time]


def parse_and_solve_seconds(results: list[Result]) -> tuple[float, float]:
    """Return the time of all parsing and of all solving, as scripts for both parts would take.

    So an input's parse counts once, as does a run that solves every part. Variants do not count.
    """
    parses: dict[object, float] = {}
    whole_runs: dict[object, float] = {}
    single_parts = []
    for result in results:
        if result.variant is not None:
            continue
        outcome = result.outcome
        run = (result.solution.id, result.input.label, result.input.part)
        if outcome.times.parse is not None:
            parses.setdefault(run, outcome.times.parse)
        if outcome.times.timing in WHOLE_RUN_TIMINGS and result.solution.solves_in_one_run:
            whole_runs.setdefault(run, outcome.times.solve or 0)
        else:
            single_parts.append(outcome.times.solve or 0)
    return sum(parses.values()), sum(whole_runs.values()) + sum(single_parts)


class PassingFiles:
    """Holds back the results that pass among one pattern's files, so that they can share a row."""

    def __init__(self) -> None:
        self.held: list[Result] = []

    def sift(self, result: Result) -> list[Result]:
        """Take the next result, and return those that can be shown now."""
        ready = []
        if self.held and file_group_of(result) != file_group_of(self.held[0]):
            ready += self.release()
        if passes_a_file(result):
            self.held.append(result)
        else:
            ready.append(result)
        return ready

    def release(self) -> list[Result]:
        """Return what is held, as one result for the part and one for each variant."""
        by_variant = defaultdict(list)
        for result in self.held:
            by_variant[result.variant].append(result)
        self.held = []
        return [merged_result(results) for results in by_variant.values()]


def merged_result(results: list[Result]) -> Result:
    """Return one result for several files, named by their number and with the sum of the times."""
    first = results[0]
    if len(results) == 1 or first.input.example is None:
        return first
    seconds = sum(result.outcome.times.solve or 0 for result in results)
    parse_seconds = sum(result.outcome.times.parse or 0 for result in results)
    outcome = Outcome(times=Times(parse=parse_seconds or None, solve=seconds))
    example = first.input.example._replace(name=count(len(results), "file"))
    return first._replace(input=first.input._replace(example=example), outcome=outcome)
