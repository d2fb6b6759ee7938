"""Decides which other days get the keys that one day has turned out to need.

The rules, in order:
1. No other day gets a command before the owner has seen what it makes for a second day.
2. Each other day is run as it is. If none answers, the layout gets the keys.
3. Else they go only to the days that keep their answers with them, and gain one. If that is true
   of each day that answers, the layout gets them.
"""

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys, draft_for_layout
from aocrun.adoption.proposing.replies import (
    ShellLine,
    command_keys,
    line_for_any_day,
    line_for_day,
    lines_for_both,
    merged_lines,
    read_line,
)
from aocrun.adoption.proposing.trial_days import day_to_come, is_harmless, other_days
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.model import Limits, Puzzle
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue
from aocrun.workflows.init.trial_runs import (
    adds_answers,
    answers_by_part,
    has_answered,
    is_complete,
    try_and_show,
    try_day,
)

BRIEF_LIMITS = Limits(seconds=2)  # a day that cannot start fails sooner
HOW_TO_SHARE = "To give it to all, move it into the [[layout]]."


def draft_for_more_days(
    repo: Repo, place: Place, keys: TableKeys, lines: list[ShellLine], dialogue: Dialogue
) -> Draft | None:
    """Return a draft that gives the day's keys to other days too, if they suit any."""
    draft = draft_for_layout(repo, place, keys)
    if draft is None:
        return None
    tried = draft.places[place.puzzle]
    all_others = other_days(draft, tried)
    others = [other for other in all_others if is_harmless(repo.root, other)]
    if lines and others != all_others:
        dialogue.tell(f"\nA command would also run the days that may submit. {HOW_TO_SHARE}")
        return None

    before = try_as_they_are(repo, others, dialogue)
    in_need = [other for other in others if may_gain(before[other.puzzle])]
    if others and not in_need:
        dialogue.tell("Other days run without this, and stay as they are.")
        return None

    if lines:
        second = in_need[0] if in_need else day_to_come(repo, tried)
        patterns = agree_on_patterns(lines, tried, second, dialogue)
        if patterns is None:
            return None
        keys = keys | command_keys(patterns)

    return draft_for_days_that_gain(repo, place, keys, before, dialogue)


def draft_for_days_that_gain(
    repo: Repo, place: Place, keys: TableKeys, before: dict[Puzzle, Report], dialogue: Dialogue
) -> Draft | None:
    """Return a draft by rules 2 and 3. `before` tells how the other days ran without the keys."""
    in_need = {puzzle: report for puzzle, report in before.items() if may_gain(report)}
    running = {puzzle for puzzle, report in before.items() if is_running(report)}
    if running:
        gaining = days_that_gain(repo, keys, in_need, dialogue)
        if not running <= set(gaining):
            dialogue.tell("\nThe days that gain no answer by this stay as they are.")
            return Draft(repo.workspace, [place.puzzle, *gaining], keys) if gaining else None

    draft = draft_for_layout(repo, place, keys)
    if draft is None or not in_need:
        return draft
    second_day = next(iter(in_need))
    return draft if serves_second_day(draft, second_day, dialogue) else None


def try_as_they_are(repo: Repo, others: list[Place], dialogue: Dialogue) -> dict[Puzzle, Report]:
    """Return how each of the other days runs without the keys."""
    if others:
        dialogue.tell("\nTrying the other days as they are, for a moment each.")
    return {other.puzzle: try_briefly(repo, other.puzzle, dialogue) for other in others}


def serves_second_day(draft: Draft, puzzle: Puzzle, dialogue: Dialogue) -> bool:
    """Run the day in the owner's sight, and return whether the draft answers or is only slow."""
    dialogue.announce(f"\nThe same, for {puzzle.label}:")
    report = try_and_show(draft, puzzle, dialogue)
    in_time = [result for result in report.results if not result.outcome.timed_out]
    has_failed = any(result.outcome.cause not in (None, "answer_not_found") for result in in_time)
    if was_cut_short(report) and not has_failed:
        dialogue.tell(f"\n{puzzle.label} starts with this, and is taken to be only slow.")
        return True
    if has_answered(report):
        return True
    dialogue.tell(f"\n{puzzle.label} does not run with this, so no other day gets it.")
    return False


def try_briefly(repo: Repo, puzzle: Puzzle, dialogue: Dialogue) -> Report:
    """Run the day for a moment, unless its input would have to be downloaded first."""
    entry = repo.entry_at(repo.places[puzzle])
    if not entry.input_path.is_file() and not repo.inspect(entry).entry.holds_input:
        return Report(results=[], notes=[])
    return try_day(repo, puzzle, dialogue, BRIEF_LIMITS)


def is_running(report: Report) -> bool:
    """Return whether the day gave an answer, or was still at work on one."""
    return bool(answers_by_part(report)) or was_cut_short(report)


def may_gain(report: Report) -> bool:
    """Return whether the day lacks an answer that more time would not bring."""
    return not is_complete(report) and not was_cut_short(report)


def was_cut_short(report: Report) -> bool:
    return any(result.outcome.timed_out for result in report.results)


def days_that_gain(
    repo: Repo, keys: TableKeys, before: dict[Puzzle, Report], dialogue: Dialogue
) -> list[Puzzle]:
    """Return the days that do better with the keys than they did `before`."""
    draft = Draft(repo.workspace, list(before), keys)
    gaining = []
    for puzzle, old_report in before.items():
        report = try_briefly(draft, puzzle, dialogue)
        starts_at_last = is_running(report) and not is_running(old_report)
        if starts_at_last or adds_answers(old_report, report):
            gaining.append(puzzle)
    return sorted(gaining)


def agree_on_patterns(
    lines: list[ShellLine], tried: Place, second: Place, dialogue: Dialogue
) -> list[ShellLine] | None:
    """Show the lines that a second day would get, and return the patterns that the owner takes."""
    patterns = [line_for_any_day(line, tried) for line in merged_lines(lines)]
    parts = range(1, len(lines) + 1)
    dialogue.tell(f"\nFor {second.puzzle.label}, that would be:")
    for part in parts:
        pattern = patterns[part - 1] if len(patterns) > 1 else patterns[0]
        dialogue.show_command(line_for_day(pattern, second, part).as_typed())
    dialogue.tell(
        f"If that is right, the days that need it get it. Else it stays with {tried.puzzle.label}."
    )
    which = "that day" if len(lines) == 1 else "its part 1"
    while True:
        reply = dialogue.ask(f"y, n, or the right line for {which} [n]:")
        if reply.lower() in ("y", "yes"):
            return patterns
        if reply.lower() in ("", "n", "no"):
            return None
        try:
            corrected = [read_line(reply)]
            corrected += [read_line(dialogue.ask(f"And for its part {n}:")) for n in parts[1:]]
            return lines_for_both([(lines, tried), (corrected, second)])
        except AocError as error:
            dialogue.reject(str(error))
