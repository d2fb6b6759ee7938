"""What stands below the table of results: failures, profiles, notes and the tally."""

from collections import Counter

from aocrun.core.model import Result
from aocrun.core.units import count
from aocrun.display.cells import (
    pattern_of,
)
from aocrun.display.details import caveats, heading
from aocrun.display.explanation import explanation, interruption
from aocrun.display.fitting import wrapped
from aocrun.display.profile_tables import show_profile
from aocrun.display.terminal import say, verbatim
from aocrun.runs.report import Report

MOST_EXPLAINED = 3  # of the failures among one pattern's files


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
