"""What stands below the table of results: failures, profiles, notes and the tally."""

from collections import Counter

from aocrun.core.model import Result
from aocrun.core.units import count
from aocrun.display.cells import file_group_of
from aocrun.display.details import caveats, heading
from aocrun.display.explanation import explanation, interruption
from aocrun.display.fitting import wrapped
from aocrun.display.profile_tables import show_profile
from aocrun.display.terminal import say, verbatim
from aocrun.runs.report import Report

MOST_EXPLAINED = 3  # of the failures among one pattern's files


def show_report(report: Report, *, echoed: bool = False, tally: bool = False) -> None:
    """Show all but the table. `echoed` says that the solution's prints are on the screen."""
    stopped_jobs = report.stopped or ()
    show_failures(report.results, echoed=echoed)
    for result in report.results:
        if result.outcome.profile:
            show_profile(heading(result), result.outcome.profile)
    for job, outcome in stopped_jobs:
        if outcome.profile:
            show_profile(f"{job.solution.id} so far", outcome.profile)
    for job, outcome in stopped_jobs:
        say("\n" + interruption(job, outcome), "yellow")
    show_notes(report)
    if tally and report.stopped is None:
        show_tally(report)


def show_failures(results: list[Result], *, echoed: bool = False) -> None:
    """Explain each failure, but only the first few among one pattern's files."""
    failures_by_group: Counter[tuple[str, int]] = Counter()
    unexplained = 0
    for result in results:
        if not result.failed:
            continue
        group = file_group_of(result)
        if group is not None:
            failures_by_group[group] += 1
            if failures_by_group[group] > MOST_EXPLAINED:
                unexplained += 1
                continue
        if result.in_doubt:
            verbatim(f"\n? {heading(result)}", "bold yellow")
        else:
            verbatim(f"\n✗ {heading(result)}", "bold red")
        verbatim(explanation(result, prints=not echoed, wrap=wrapped))
    if unexplained:
        more = count(unexplained, "more failure")
        say(f"\n{more} in files. `aoc check -k NAME` explains one.", "red")


def show_notes(report: Report) -> None:
    """Show the run's notes and then its caveats, as one paragraph."""
    if report.notes:
        gap = "\n" if report.results else ""
        say(gap + "\n".join(report.notes))
    doubts = caveats(report.results)
    if doubts:
        gap = "" if report.notes else "\n"
        say(gap + "\n".join(doubts), "yellow")


def show_tally(report: Report) -> None:
    """Show the last line of `aoc check`: how many checks passed or failed."""
    failed = sum(result.failed for result in report.results)
    in_doubt = sum(result.in_doubt for result in report.results)
    checks = count(len(report.results), "check")
    unchecked = report.gaps.get("no_known_answer")
    if not report.results:
        say("Nothing was checked.", "red")
    elif failed:
        unconfirmed = f", {in_doubt:,} of them unconfirmed" if in_doubt else ""
        colour = "red" if failed > in_doubt else "yellow"
        say(f"\n{failed:,} of {checks} failed{unconfirmed}.", colour)
    elif report.is_outdated:
        say("\nThe code as it is now was not checked.", "red")
    elif report.nothing_to_check:
        say("\nWhat -k or --user asks for was not checked.", "red")
    elif doubted := puzzles_with_doubtful_prints(report):
        puzzles = count(len(doubted), "puzzle")
        say(f"\n{checks} passed, but {puzzles} printed what may be a failure.", "yellow")
    elif unchecked:
        puzzles = count(len(unchecked), "puzzle")
        say(f"\n{checks} passed, but the real input went unchecked for {puzzles}.", "yellow")
    else:
        say(f"\n{checks} passed.", "green")


def puzzles_with_doubtful_prints(report: Report) -> set[str]:
    noted = [result for result in report.results if result.outcome.advice]
    if not noted:
        return set()
    from aocrun.runs.scripts_slips import doubt_about_prints

    return {result.solution.id for result in noted if doubt_about_prints(result)}
