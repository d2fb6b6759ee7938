"""How `aoc run` and `aoc check` end: with their report, as JSON or on the screen."""

from aocrun.core.errors import AocError
from aocrun.display.explanation import interruption
from aocrun.display.json_output import JsonOutput, result_row
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN
from aocrun.runs.report import Report


def finish_with_report(
    output: JsonOutput | None,
    report: Report,
    live: LiveResults,
    *,
    echoed: bool = False,
    tally: bool = False,
) -> int:
    """Show the report and return its exit code, or raise the error that it holds."""
    if output:
        output.fields["results"] = [result_row(result) for result in report.results]
        for note in report.notes:
            SCREEN.note(note)
        for job, outcome in report.stopped or ():
            SCREEN.note(interruption(job, outcome))
    else:
        from aocrun.display.report import show_report

        live.close(parallel=report.parallel)
        show_report(report, echoed=echoed, tally=tally)
    if report.exit_code == 2:
        raise AocError(report.error)
    return report.exit_code


def with_way_in(report: Report, *, even_if_silent: bool = False) -> Report:
    """Add a note that points to `aoc init`, if an adopted solution may need another start."""
    adopted = [result for result in report.results if result.solution.entry.adopted]
    if not adopted:
        return report
    from aocrun.adoption.unrunnable import ask_init
    from aocrun.runs.adopted_notes import puzzle_for_init

    puzzle = puzzle_for_init(adopted, even_if_silent=even_if_silent)
    return report._replace(notes=[*report.notes, ask_init(puzzle)]) if puzzle else report
