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
