"""The table of answers and times, with the failures below it."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from aocrun.core.model import Puzzle, Result, Solution, Status
from aocrun.core.units import count, format_seconds
from aocrun.display.details import caveats, explanation, heading, interruption, puzzle_label
from aocrun.display.table import Cell, Column, Table, spare_width
from aocrun.display.terminal import one_line, say, verbatim
from aocrun.puzzles.batch import Report

VERDICTS: dict[Status, Cell] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("?", "yellow"),
    "unsolved": ("unsolved", "yellow"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}
PART = Column("Part", least=10)
COLUMNS = (
    Column("Answer", usual=15),
    Column("", usual=7),
    Column("Parse", right=True, usual=7),
    Column("Solve", right=True, usual=7),
)
ANSWER = 3
BELOW = "(below)"
LONGEST_UNCUT_NAME = 24
MOST_TITLES_READ = 300


def puzzle_column(puzzles: Iterable[Puzzle]) -> Column:
    """Titles give way to the other columns, but names stay."""
    longest = max((cell_len(each.short) for each in puzzles), default=0)
    return Column("Puzzle", least=min(longest + 1, LONGEST_UNCUT_NAME))


def show_report(report: Report, *, echoed: bool = False, tally: bool = False) -> None:
    """`echoed` says that the solution's prints are on the screen already."""
    show_failures(report.results, echoed=echoed)
    for result in report.results:
        if profile := result.outcome.profile:
            from aocrun.display.profile import show_profile

            show_profile(heading(result), profile)
    for job, outcome in report.stopped or ():
        verbatim("\n" + interruption(job, outcome), "yellow")
    notes = [*report.notes, *caveats(report.results)]
    if notes:
        say("\n".join(["", *notes] if report.results else notes), "yellow")
    if tally and report.stopped is None:
        show_tally(report)


class ResultsTable:
    """It is given all the results so far, and shows those that are new."""

    def __init__(self, solutions: Sequence[Solution], *, users: bool) -> None:
        self.solutions, self.users = solutions, users
        self.mixed = users  # with other inputs in the table, the real one needs its name
        self.shown = 0
        self.apart: list[tuple[Result, str]] = []
        self.table: Table | None = None
        self.labels: dict[str, str] = {}

    def label(self, solution: Solution) -> str:
        if solution.id not in self.labels:
            self.labels[solution.id] = puzzle_label(solution.entry)
        return self.labels[solution.id]

    def columns(self, results: list[Result], more: bool) -> list[Column]:
        coming = self.solutions if more else ()
        solutions = [*coming, *(result.solution for result in results)]
        puzzle = puzzle_column(each.puzzle for each in solutions)
        sample = coming[:: len(coming) // MOST_TITLES_READ + 1]
        usual = max((cell_len(self.label(each)) for each in sample), default=0)
        source = Column(
            "Input" if self.users else "Example", least=12, usual=12 if coming[1:] else 0
        )
        offers = filter(None, (result.outcome.offer for result in results))
        variants = [name for each in offers for names in each.variants.values() for name in names]
        part = PART._replace(usual=max((cell_len(f"1 {name}") for name in variants), default=0))
        return [puzzle._replace(usual=usual), source, part, *COLUMNS]

    def show(self, results: list[Result], *, more: bool, total: bool = False) -> None:
        self.table = self.table or Table(self.columns(results, more))
        new, before = results[self.shown :], [None, *results][self.shown :]
        rows = []
        for result, previous in zip(new, before, strict=False):
            self.mixed |= result.input.example is not None
            rows.append(row(result, previous, self.label(result.solution), name_real=self.mixed))
        rows += [total_row(results)] if total else []
        room = max(spare_width(self.table.columns, rows) - 2, len(BELOW))
        for result, cells in zip(new, rows, strict=False):
            if answer := result.outcome.answer:
                fits = "\n" not in answer.text and cell_len(one_line(answer.text)) <= room
                cells[ANSWER] = (answer.text or '""', "bold") if fits else (BELOW, "dim")
                unproved = answer.picture and result.status != "correct"
                if unproved or not (fits or (result.failed and result.expected is not None)):
                    self.apart.append((result, answer.picture or answer.text))
        self.table.add(rows, more=more)
        self.shown = len(results)
        if len(self.solutions) < 2:  # the solver is waiting for just this
            self.show_apart()

    def finish(self, results: list[Result], *, parallel: bool) -> None:
        several = len({each.solution.id for each in results}) > 1
        self.show(results, more=False, total=several)
        if parallel and several:
            say(" Times were taken in parallel; --jobs 1 gives steadier ones.", "dim")
        self.show_apart()

    def show_apart(self) -> None:
        for result, text in self.apart:
            verbatim(f"\n{heading(result)}:", "bold")
            verbatim(text)
        self.apart = []


def row(result: Result, before: Result | None, label: str, *, name_real: bool) -> list[Cell]:
    new_puzzle = before is None or before.solution.id != result.solution.id
    new_input = new_puzzle or before is None or before.input != result.input
    example = result.input.example
    name: str = "" if result.part is None else result.input.user or result.input.kind
    if example and result.part:
        name = f"{example.label} (guessed)" if example.guessed else example.label
    elif not result.input.user and (
        not name_real if new_puzzle else before and before.input.label == result.input.label
    ):
        name = ""
    return [
        label if new_puzzle else "",
        name if new_input else "",
        part_label(result),
        "",
        VERDICTS[result.status],
        format_seconds(result.outcome.parse_seconds) if new_input else "",
        format_seconds(result.outcome.seconds),
    ]


def part_label(result: Result) -> Cell:
    label = f"{result.part or ''} {result.variant or ''}".strip()
    return (label, "dim") if result.variant else label


def total_row(results: list[Result]) -> list[Cell]:
    """Each input's parse counts once, as it would in a script that solves both parts."""
    main = [result for result in results if result.variant is None]
    parses = {
        (each.solution.id, each.input.label, each.input.part): seconds
        for each in reversed(main)
        if (seconds := each.outcome.parse_seconds) is not None
    }
    solves = sum(result.outcome.seconds or 0 for result in main)
    parse = format_seconds(sum(parses.values())) if parses else ""
    return [("Total", "bold"), "", "", "", "", (parse, "bold"), (format_seconds(solves), "bold")]


def show_failures(results: list[Result], *, echoed: bool = False) -> None:
    for result in results:
        if result.failed:
            verbatim(f"\n✗ {heading(result)}", "bold red")
            verbatim(explanation(result, prints=not echoed))


def show_tally(report: Report) -> None:
    failed = sum(result.failed for result in report.results)
    if not report.results:
        say("Nothing was checked.", "red")
    elif failed:
        say(f"\n{failed:,} of {count(len(report.results), 'check')} failed.", "red")
    else:
        passed = f"\n{count(len(report.results), 'check')} passed"
        if unknown := report.gaps.get("no_known_answer"):
            say(
                f"{passed}, but the real input went unchecked for {count(len(unknown), 'puzzle')}.",
                "yellow",
            )
        else:
            say(f"{passed}.", "green")
