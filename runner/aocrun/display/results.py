"""The table of answers and times, with the failures below it."""

from collections.abc import Iterable

from rich.cells import cell_len

from aocrun.core.model import Puzzle, Result, Status
from aocrun.core.units import count, format_seconds
from aocrun.display.caveats import caveats
from aocrun.display.details import explanation, heading, interruption, puzzle_label
from aocrun.display.table import Cell, Column, show_table, spare_width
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
    Column("Example", least=12),
    PART,
    Column("Answer"),
    Column(""),
    Column("Parse", right=True),
    Column("Solve", right=True),
)
ANSWER = 3
BELOW = "(below)"
LONGEST_UNCUT_NAME = 24


def puzzle_column(puzzles: Iterable[Puzzle]) -> Column:
    """Titles give way to the other columns, but names stay."""
    longest = max((cell_len(each.short) for each in puzzles), default=0)
    return Column("Puzzle", least=min(longest + 1, LONGEST_UNCUT_NAME))


def show_report(report: Report, *, echoed: bool = False, tally: bool = False) -> None:
    """`echoed` says that the solution's prints are on the screen already."""
    if report.results:
        show_results(report.results, parallel=report.parallel)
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


def show_results(results: list[Result], *, parallel: bool = False) -> None:
    rows = [row(result, before) for result, before in zip(results, [None, *results], strict=False)]
    several = len({result.solution.id for result in results}) > 1
    if several:
        rows.append(total_row(results))
    columns = (puzzle_column(result.solution.puzzle for result in results), *COLUMNS)
    room = max(spare_width(columns, rows) - 2, len(BELOW))
    apart = []
    for result, cells in zip(results, rows, strict=False):
        if answer := result.outcome.answer:
            fits = "\n" not in answer.text and cell_len(one_line(answer.text)) <= room
            cells[ANSWER] = (answer.text or '""', "bold") if fits else (BELOW, "dim")
            unproved = answer.picture and result.status != "correct"
            if unproved or not (fits or (result.failed and result.expected is not None)):
                apart.append((result, answer.picture or answer.text))
    show_table(columns, rows)
    if parallel:
        say(" Times were taken in parallel; --jobs 1 gives steadier ones.", "dim")
    for result, text in apart:
        verbatim(f"\n{heading(result)}:", "bold")
        verbatim(text)


def row(result: Result, before: Result | None) -> list[Cell]:
    new_puzzle = before is None or before.solution.id != result.solution.id
    new_input = new_puzzle or before is None or before.input != result.input
    example = result.input.example
    name: str = "" if result.part is None else result.input.kind
    if example and result.part:
        name = f"{example.label} (guessed)" if example.guessed else example.label
    elif new_puzzle:
        name = ""
    return [
        puzzle_label(result.solution.entry) if new_puzzle else "",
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
        (each.solution.id, each.input.example and each.input.example.number): seconds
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
        say(f"\n{count(len(report.results), 'check')} passed.", "green")
