"""`aoc bench`: medians, rankings, shares and comparisons."""

from collections import defaultdict

from aocrun.core.model import Result
from aocrun.core.units import format_bound, format_seconds, format_size, three_digits
from aocrun.display.cells import PART, PUZZLE, part_label, verdict_cell
from aocrun.display.details import WHOLE_RUN_TIMINGS, caveats, puzzle_label
from aocrun.display.report import show_failures
from aocrun.display.table import Cell, Column, Row, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.bench.ratios import Ratio
from aocrun.workflows.bench.summary import Measurement
from aocrun.workspace.timings import puzzle_seconds

BAR_WIDTH = 24
MEDIAN_COLUMNS = (
    PUZZLE,
    PART,
    Column(""),  # the verdict
    Column("Parse", right=True),
    Column("Solve", right=True),
    Column("Spread", right=True),
    Column("Memory", right=True),
    Column("Samples", right=True),
    Column("Rank", right=True),
    Column(""),  # the marks of its footnotes
)
SHARE_COLUMNS = (PUZZLE, Column("Time", right=True), Column("Share", right=True), Column(""))
COMPARISON_COLUMNS = (
    PUZZLE,
    PART,
    Column("Then", right=True),
    Column("Now", right=True),
    Column("Ratio (99% range)"),
    Column(""),  # the verdict
)


def show_measurements(measurements: list[Measurement], revision: str | None) -> None:
    """Show the medians, each puzzle's share, the comparison with a revision, and any failures."""
    results = [measurement.result for measurement in measurements]
    show_medians(measurements)
    if len({result.solution.id for result in results}) > 1:
        say()
        show_shares(measurements)
    if revision is not None and any(measurement.ratio for measurement in measurements):
        say()
        show_comparisons(measurements, revision)
    show_failures(results)

    answered = [result for result in results if result.outcome.answer]
    notes = caveats(answered)
    if mixes_kinds_of_time(answered):
        notes.append(
            "That has no rank against a function's time. `Part 1: 7 (183µs)` reports a part's own."
        )
    if notes:
        say("\n" + "\n".join(notes), "yellow")


def show_medians(measurements: list[Measurement]) -> None:
    """Show a row for each measurement, with its warnings as numbered footnotes."""
    footnotes: dict[str, str] = {}  # each warning's mark
    rivals_by_part = defaultdict(list)  # a part and its variants
    for measurement in measurements:
        result = measurement.result
        rivals_by_part[result.solution.id, result.part].append(measurement)
        for warning in measurement.warnings:
            footnotes.setdefault(warning, f"[{len(footnotes) + 1}]")

    rows: list[Row] = []
    named_puzzles = set()
    for rivals in rivals_by_part.values():
        for measurement, rank in with_ranks(rivals):
            solution = measurement.result.solution
            name = "" if solution.id in named_puzzles else puzzle_label(solution.entry)
            named_puzzles.add(solution.id)
            marks = "".join(footnotes[warning] for warning in measurement.warnings)
            rows.append([(name, "cyan"), *median_cells(measurement), rank, (marks, "yellow")])
    show_table(MEDIAN_COLUMNS, rows)

    for warning, mark in footnotes.items():
        say(f"{mark} {warning[0].upper()}{warning[1:]}", "yellow", indent=4)


def median_cells(measurement: Measurement) -> list[Cell]:
    result = measurement.result
    outcome = result.outcome
    samples = len(measurement.samples)
    return [
        part_label(result),
        verdict_cell(result),
        format_seconds(outcome.times.parse),
        (format_seconds(outcome.times.solve), "bold"),
        (f"±{measurement.spread:.0%}" if samples > 1 else "", "dim"),
        format_size(outcome.peak_memory) if outcome.peak_memory else "",
        (str(samples) if samples else "", "dim"),
    ]


def with_ranks(rivals: list[Measurement]) -> list[tuple[Measurement, str]]:
    """Pair each with its time as a multiple of the best. Those that do not compete come last."""
    competing = in_rank_order(rivals)
    rows = []
    for measurement in competing:
        seconds = measurement.result.outcome.times.solve
        best_seconds = competing[0].result.outcome.times.solve
        if len(rivals) > 1 and seconds and best_seconds:
            rows.append((measurement, format_factor(seconds / best_seconds)))
        else:
            rows.append((measurement, ""))
    return rows + [(rival, "") for rival in rivals if rival not in competing]


def in_rank_order(rivals: list[Measurement]) -> list[Measurement]:
    """List those that compete, fastest first: answers that may be right, with times of one kind."""
    answered = [
        rival for rival in rivals if rival.result.outcome.answer and not rival.result.failed
    ]
    # A whole run's time holds its start and its other parts, so it is no match for a function's.
    functions = [
        rival for rival in answered if rival.result.outcome.times.timing not in WHOLE_RUN_TIMINGS
    ]
    return sorted(functions or answered, key=lambda rival: rival.result.outcome.times.solve or 0)


def mixes_kinds_of_time(results: list[Result]) -> bool:
    """Return whether some part has both a function's time and a whole run's among its variants."""
    timed_as_a_whole = set()
    timed_alone = set()
    for result in results:
        part = (result.solution.id, result.part)
        if result.outcome.times.timing in WHOLE_RUN_TIMINGS:
            timed_as_a_whole.add(part)
        else:
            timed_alone.add(part)
    return bool(timed_as_a_whole & timed_alone)


def format_factor(factor: float) -> str:
    return f"{three_digits(factor)}\N{MULTIPLICATION SIGN}"


def show_shares(measurements: list[Measurement]) -> None:
    """Show each puzzle's share of the total time. Variants do not count."""
    timings_by_puzzle = defaultdict(list)
    unfinished = set()
    for measurement in measurements:
        result = measurement.result
        if result.variant is not None:
            continue
        puzzle = puzzle_label(result.solution.entry)
        if measurement.samples or measurement.stopped_after:
            timings_by_puzzle[puzzle].append(measurement.timing())
        if result.outcome.error is not None:
            unfinished.add(puzzle)
    seconds_by_puzzle = {
        puzzle: puzzle_seconds(timings) for puzzle, timings in timings_by_puzzle.items()
    }
    total_seconds = sum(seconds_by_puzzle.values())

    rows: list[Row] = []
    for puzzle, seconds in seconds_by_puzzle.items():
        time = format_bound(seconds, is_lower_bound=puzzle in unfinished)
        share = seconds / total_seconds if total_seconds else 0
        bar = "█" * round(share * BAR_WIDTH)
        rows.append([(puzzle, "cyan"), time, f"{share:.0%}", (bar, "cyan")])
    total = format_bound(total_seconds, is_lower_bound=bool(unfinished))
    rows.append([("Total", "bold"), (total, "bold"), "", ""])
    show_table(SHARE_COLUMNS, rows)


def show_comparisons(measurements: list[Measurement], revision: str) -> None:
    verbatim(f" Parse and solve together, against {revision}:")
    rows: list[Row] = []
    for measurement in measurements:
        ratio = measurement.ratio
        if not measurement.before or not ratio:
            continue
        rows.append(
            [
                (puzzle_label(measurement.result.solution.entry), "cyan"),
                part_label(measurement.result),
                format_seconds(measurement.before.total),
                format_seconds(measurement.total),
                f"{ratio.value:.3g} ({ratio.low:.3g} to {ratio.high:.3g})",
                change_cell(ratio),
            ]
        )
    show_table(COMPARISON_COLUMNS, rows)


def change_cell(ratio: Ratio) -> Cell:
    if ratio.verdict == "faster":
        return f"{format_factor(1 / ratio.value)} faster", "green"
    if ratio.verdict == "slower":
        return f"{format_factor(ratio.value)} slower", "red"
    return ratio.verdict
