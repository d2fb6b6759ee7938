"""`aoc bench`: medians, rankings, shares and comparisons."""

from collections import defaultdict
from collections.abc import Iterator

from aocrun.core.units import format_bound, format_seconds, format_size, three_digits
from aocrun.display.cells import PART, PUZZLE, part_label, verdict_cell
from aocrun.display.details import WHOLE, caveats, puzzle_label
from aocrun.display.report import show_failures
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.bench.ratios import Ratio
from aocrun.workflows.bench.summary import Measurement
from aocrun.workspace.timings import puzzle_seconds

BAR_WIDTH = 24


def show_measurements(measurements: list[Measurement], revision: str | None) -> None:
    numbers = ("Parse", "Solve", "Spread", "Memory", "Samples", "Rank")
    columns = [PUZZLE, PART, Column(""), *(Column(name, right=True) for name in numbers)]
    warnings = dict.fromkeys(warning for each in measurements for warning in each.warnings)
    marks = {warning: f"[{number}]" for number, warning in enumerate(warnings, 1)}
    show_table([*columns, Column("")], list(rows(measurements, marks)))
    for warning, mark in marks.items():
        say(f"{mark} {warning[0].upper()}{warning[1:]}", "yellow", indent=4)
    if len({each.result.solution.id for each in measurements}) > 1:
        say()
        show_shares(measurements)
    if revision is not None:
        say()
        show_comparisons(measurements, revision)
    show_failures([each.result for each in measurements])
    results = [each.result for each in measurements if each.result.outcome.answer]
    notes = caveats(results)
    kinds = {(each.solution.id, each.part, each.outcome.timing in WHOLE) for each in results}
    if any((puzzle, part, not whole) in kinds for puzzle, part, whole in kinds):
        notes.append(
            "That has no rank against a function's time. `Part 1: 7 (183µs)` reports a part's own."
        )
    if notes:
        say("\n".join(["", *notes]), "yellow")


def rows(measurements: list[Measurement], marks: dict[str, str]) -> Iterator[list[Cell]]:
    rivals = defaultdict(list)
    for each in measurements:
        rivals[each.result.solution.id, each.result.part].append(each)
    named = set()
    for (puzzle, _), group in rivals.items():
        ranked = in_rank_order(group)
        best = ranked[0].result.outcome.seconds if ranked and len(group) > 1 else None
        unranked = [measurement for measurement in group if measurement not in ranked]
        for each in [*ranked, *unranked]:
            result, outcome = each.result, each.result.outcome
            rank = outcome.seconds / best if each in ranked and best and outcome.seconds else None
            yield [
                ("" if puzzle in named else puzzle_label(result.solution.entry), "cyan"),
                part_label(result),
                verdict_cell(result),
                format_seconds(outcome.parse_seconds),
                (format_seconds(outcome.seconds), "bold"),
                (f"±{each.spread:.0%}" if len(each.samples) > 1 else "", "dim"),
                format_size(outcome.peak_memory) if outcome.peak_memory else "",
                (str(len(each.samples) or ""), "dim"),
                times(rank) if rank else "",
                ("".join(marks[warning] for warning in each.warnings), "yellow"),
            ]
            named.add(puzzle)


def in_rank_order(group: list[Measurement]) -> list[Measurement]:
    """List those that compete, fastest first: answers that may be right, with times of one kind."""
    answered = [one for one in group if one.result.outcome.answer and not one.result.failed]
    # A whole run's time holds its start and its other parts, so it is no match for a function's.
    functions = [one for one in answered if one.result.outcome.timing not in WHOLE]
    return sorted(functions or answered, key=lambda one: one.result.outcome.seconds or 0)


def times(factor: float) -> str:
    return f"{three_digits(factor)}\N{MULTIPLICATION SIGN}"


def show_shares(measurements: list[Measurement]) -> None:
    timings = defaultdict(list)
    unfinished = set()
    for measurement in measurements:
        result = measurement.result
        if result.variant is not None:
            continue
        label = puzzle_label(result.solution.entry)
        if measurement.samples or measurement.stopped_after:
            timings[label].append(measurement.timing())
        if result.outcome.error is not None:
            unfinished.add(label)
    totals = {puzzle: puzzle_seconds(parts) for puzzle, parts in timings.items()}
    whole = sum(totals.values())
    table: list[list[Cell]] = []
    for puzzle, seconds in totals.items():
        share = seconds / (whole or 1)
        bar = "█" * round(share * BAR_WIDTH), "cyan"
        time = format_bound(seconds, is_lower_bound=puzzle in unfinished)
        table.append([(puzzle, "cyan"), time, f"{share:.0%}", bar])
    total = format_bound(whole, is_lower_bound=bool(unfinished))
    table.append([("Total", "bold"), (total, "bold"), "", ""])
    show_table([PUZZLE, Column("Time", right=True), Column("Share", right=True), Column("")], table)


def show_comparisons(measurements: list[Measurement], revision: str) -> None:
    verbatim(f" Parse and solve together, against {revision}:")
    columns = [PUZZLE, PART, Column("Then", right=True), Column("Now", right=True)]
    table: list[list[Cell]] = []
    for each in measurements:
        if each.before and each.ratio:
            name = (puzzle_label(each.result.solution.entry), "cyan"), part_label(each.result)
            seconds = format_seconds(each.before.total), format_seconds(each.total)
            ratio = "{:.3g} ({:.3g} to {:.3g})".format(*each.ratio[:3])
            table.append([*name, *seconds, ratio, verdict(each.ratio)])
    show_table([*columns, Column("Ratio (99% range)"), Column("")], table)


def verdict(ratio: Ratio) -> Cell:
    if ratio.verdict == "faster":
        return f"{times(1 / ratio.value)} faster", "green"
    return (f"{times(ratio.value)} slower", "red") if ratio.verdict == "slower" else ratio.verdict
