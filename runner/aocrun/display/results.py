"""The table of answers and times, with the failures below it."""

from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len

from aocrun.core.model import Forecast, Input, Outcome, Profile, Result, Status
from aocrun.core.units import count, format_seconds
from aocrun.display.details import WHOLE, caveats, explanation, heading, interruption, puzzle_label
from aocrun.display.table import Cell, Column, Row, Table, show_table
from aocrun.display.terminal import console, in_blocks, one_line, say, verbatim, wrapped
from aocrun.puzzles.batch import Report

VERDICTS: dict[Status, tuple[str, str]] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("?", "yellow"),
    "unsolved": ("unsolved", "dim"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}
DOUBTS = {"wrong": "? differs", "error": "? error", "timeout": "? timeout"}
WIDEST_VERDICT, WIDEST_TIME = VERDICTS["timeout"], "10.0 ms"
PUZZLE, PART = Column("Puzzle", least=0), Column("Part", least=4)
TIMES = Column("Parse", right=True), Column("Solve", right=True)
ANSWER = 3
BELOW = "(below)"
MOST_EXPLAINED = 3  # of the failures among one pattern's files
BESIDE_AN_ANSWER = 38  # what the other columns need at their narrowest, but for an input's name
USUAL_NAME = len("1 (unconfirmed)")
FUNCTION, WHERE = Column("Function", least=0), Column("Where")
CALLS, OWN, TOTAL, TIME = (Column(name, right=True) for name in ("Calls", "Own", "Total", "Time"))


def show_report(report: Report, *, echoed: bool = False, tally: bool = False) -> None:
    """`echoed` says that the solution's prints are on the screen already."""
    show_failures(report.results, echoed=echoed)
    stopped = [(f"{job.solution.id} so far", outcome) for job, outcome in report.stopped or ()]
    for title, outcome in [*((heading(each), each.outcome) for each in report.results), *stopped]:
        if outcome.profile:
            show_profile(title, outcome.profile)
    for job, outcome in report.stopped or ():
        say("\n" + interruption(job, outcome), "yellow")
    if report.notes:
        say("\n".join(["", *report.notes] if report.results else report.notes))
    if doubts := caveats(report.results):
        say("\n".join(doubts if report.notes else ["", *doubts]), "yellow")
    if tally and report.stopped is None:
        show_tally(report)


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


def pattern_of(result: Result) -> tuple[str, int] | None:
    """What the examples of one `files` have in common."""
    example = result.input.example if result.part else None
    return (result.solution.id, example.number) if example and example.answer_file else None


def passes_a_file(result: Result) -> bool:
    return result.status == "correct" and pattern_of(result) is not None


def as_one(results: list[Result]) -> Result:
    first = results[0]
    if len(results) == 1 or first.input.example is None:
        return first
    seconds = sum(each.outcome.seconds or 0 for each in results)
    parse_seconds = sum(each.outcome.parse_seconds or 0 for each in results) or None
    example = first.input.example._replace(name=count(len(results), "file"))
    outcome = Outcome(seconds=seconds, parse_seconds=parse_seconds)
    return first._replace(input=first.input._replace(example=example), outcome=outcome)


def fits(answer: str, width: int) -> bool:
    return len(answer) <= width and "\n" not in answer and cell_len(one_line(answer)) <= width


def widest_answer(answers: Iterable[str], room: int) -> str:
    return max([BELOW, *(one_line(each) for each in answers if fits(each, room))], key=cell_len)


def answer_cell(result: Result, width: int, elsewhere: str) -> tuple[str, str]:
    answer = result.outcome.answer
    if answer is None:
        return "", ""
    if not fits(answer.text, width):
        return "" if passes_a_file(result) else elsewhere, "dim"
    colour = "" if result.status == "unverified" else verdict_cell(result)[1]
    return answer.text or '""', colour if result.variant else f"bold {colour}"


def verdict_cell(result: Result) -> tuple[str, str]:
    return (DOUBTS[result.status], "yellow") if result.in_doubt else VERDICTS[result.status]


def time_cell(result: Result, *, with_parse: bool) -> Cell:
    """The time of a stub says nothing."""
    seconds = None if result.status == "unsolved" else result.outcome.seconds
    if seconds is not None and with_parse:
        seconds += result.outcome.parse_seconds or 0
    return format_seconds(seconds), "dim"


def needs_own_lines(result: Result, width: int) -> bool:
    answer = result.outcome.answer
    if answer is None or (answer.picture and result.status != "correct"):
        return answer is not None
    told_as_a_failure = result.failed and result.expected is not None
    return not (fits(answer.text, width) or told_as_a_failure or passes_a_file(result))


def show_answer(result: Result) -> None:
    answer = result.outcome.answer
    assert answer
    text = answer.picture or answer.text
    is_drawing = answer.picture or ("\n" in text and set(text) <= set("#. \n"))
    verbatim(f"\n{heading(result)}:", "bold")
    verbatim(in_blocks(text) if is_drawing else text)


def part_label(result: Result) -> Cell:
    label = f"{result.part or ''} {result.variant or ''}".strip()
    return (label, "dim") if result.variant else label


def total_row(results: list[Result], *, parse_apart: bool) -> Row:
    """As in a script that solves both parts: an input's parse counts once, as does a whole run."""
    parses: dict[object, float] = {}
    solves: dict[object, float] = {}
    for place, result in reversed(list(enumerate(results))):
        outcome, run = result.outcome, (result.solution.id, result.input.label, result.input.part)
        if result.variant is None:
            whole = outcome.timing in WHOLE and result.solution.solves_in_one_run
            solves[run if whole else place] = outcome.seconds or 0
            parses |= {} if outcome.parse_seconds is None else {run: outcome.parse_seconds}
    parse, solve = sum(parses.values()), sum(solves.values())
    times = (parse, solve) if parse_apart else (0, parse + solve)
    return [("Total", "bold"), "", "", "", "", *(format_seconds(time or None) for time in times)]


def show_failures(results: list[Result], *, echoed: bool = False) -> None:
    failures: Counter[object] = Counter()
    for result in (each for each in results if each.failed):
        pattern = pattern_of(result)
        failures[pattern] += pattern is not None
        if failures[pattern] <= MOST_EXPLAINED:
            mark, colour = ("?", "yellow") if result.in_doubt else ("✗", "red")
            verbatim(f"\n{mark} {heading(result)}", f"bold {colour}")
            verbatim(explanation(result, prints=not echoed, wrap=wrapped))
    if more := sum(max(each - MOST_EXPLAINED, 0) for each in failures.values()):
        say(f"\n{count(more, 'more failure')} in files. `aoc check -k NAME` explains one.", "red")


def show_tally(report: Report) -> None:
    failed = sum(result.failed for result in report.results)
    doubts = sum(result.in_doubt for result in report.results)
    checks = count(len(report.results), "check")
    if not report.results:
        say("Nothing was checked.", "red")
    elif failed:
        unconfirmed = f", {doubts:,} of them unconfirmed" if doubts else ""
        colour = "red" if failed > doubts else "yellow"
        say(f"\n{failed:,} of {checks} failed{unconfirmed}.", colour)
    elif unknown := report.gaps.get("no_known_answer"):
        puzzles = count(len(unknown), "puzzle")
        say(f"\n{checks} passed, but the real input went unchecked for {puzzles}.", "yellow")
    else:
        say(f"\n{checks} passed.", "green")


def show_profile(heading: str, profile: Profile) -> None:
    show_titled(
        f"{heading}: hottest functions",
        [FUNCTION, WHERE, CALLS, OWN, TOTAL],
        [
            [each.function, each.place, f"{each.calls:,}", *map(format_seconds, each[3:])]
            for each in profile.functions
        ],
    )
    show_titled(
        "Hottest lines",
        [WHERE, TIME, Column("Line", least=0)],
        [[each.place, format_seconds(each.seconds), one_line(each.code)] for each in profile.lines],
    )
    show_titled(
        "Costliest library calls",
        [FUNCTION, Column("Called by", least=12), CALLS, TIME],
        [
            [each.function, each.caller, f"{each.calls:,}", format_seconds(each.seconds)]
            for each in profile.calls
        ],
    )


def show_titled(title: str, columns: list[Column], rows: list[list[Cell]]) -> None:
    if rows:
        verbatim(f"\n{title}", "bold")
        show_table(columns, rows)
