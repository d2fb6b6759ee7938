"""Runs a day for `aoc init` and `aoc run --pick`, and says what came of it."""

from collections.abc import Sequence

from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, LeftOut, Limits, Puzzle
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue
from aocrun.workflows.run import RunOptions, run
from aocrun.workspace.root import Workspace

TRIAL_LIMITS = Limits(seconds=30)


def try_and_show(repo: Repo, puzzle: Puzzle, dialogue: Dialogue) -> Report:
    """Run the day, show how that went, and return the report."""
    report = try_day(repo, puzzle, dialogue, repo.workspace.settings.limits.over(TRIAL_LIMITS))
    show_trial(report, dialogue)
    return report


def try_day(repo: Repo, puzzle: Puzzle, listener: Listener, limits: Limits) -> Report:
    """Run the day. If it cannot be run, return a report whose one note says why."""
    try:
        catalog = Catalog(repo.workspace)
        inspected = catalog.inspect(catalog.select_entry([puzzle.id]))
        if isinstance(inspected, LeftOut):
            return Report(results=[], notes=[inspected.explanation])
        return run_quietly(repo.workspace, [puzzle.id], limits, listener)
    except AocError as error:
        return Report(results=[], notes=[str(error)])


def run_quietly(
    workspace: Workspace, words: Sequence[str], limits: Limits, listener: Listener
) -> Report:
    """Run the puzzle that the words name, and show only that something is running."""
    selection = Catalog(workspace).select(words)
    options = RunOptions(Choices(limits=limits))
    report = run(workspace, selection, options, Relabelled(listener, "running"))
    if report.stopped is not None:
        raise KeyboardInterrupt
    return report


def show_trial(report: Report, dialogue: Dialogue) -> None:
    """Show the report, and raise the error that it holds, if any."""
    dialogue.tried(report)
    if report.error:
        raise AocError(report.error)


def answers_by_part(report: Report) -> dict[int, str]:
    """Return the answers that the run gave."""
    answers = {}
    for result in report.results:
        if result.part and result.outcome.answer:
            answers[result.part] = result.outcome.answer.text
    return answers


def unanswered_parts(report: Report) -> list[int]:
    """Return the parts that were run, and gave no answer."""
    answers = answers_by_part(report)
    return [result.part for result in report.results if result.part and result.part not in answers]


def has_answered(report: Report) -> bool:
    """Return whether the run gave an answer, and failed in no way that a pick would not mend."""
    if not answers_by_part(report):
        return False
    return all(result.outcome.cause in (None, "answer_not_found") for result in report.results)


def is_complete(report: Report) -> bool:
    """Return whether each part has answered."""
    return has_answered(report) and not unanswered_parts(report)


def adds_answers(before: Report, after: Report) -> bool:
    """Return whether the later run gave all the answers of the earlier, and more."""
    old = answers_by_part(before).values()
    new = answers_by_part(after).values()
    return len(new) > len(old) and set(old) <= set(new)
