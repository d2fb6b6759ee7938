"""Runs one day of a repo that was just adopted, and asks its owner what that leaves open.

A reply is tried on a draft of aoc.toml, which is saved only when no question is left.
"""

import re
from collections.abc import Sequence

from aocrun.adoption.layouts.patterns import escaped
from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys, draft_for_layout
from aocrun.adoption.proposing.replies import (
    ShellLine,
    for_any_day,
    line_for_any_day,
    line_for_both,
    line_for_day,
    read_line,
)
from aocrun.adoption.proposing.trial_days import (
    day_to_come,
    in_trial_order,
    is_harmless,
    other_days,
)
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener, Relabelled
from aocrun.core.model import Choices, LeftOut, Limits, Puzzle
from aocrun.puzzles.catalog import Catalog
from aocrun.runs.report import Report
from aocrun.workflows.init.dialogue import Dialogue, ask_for_path
from aocrun.workflows.run import RunOptions, run
from aocrun.workspace.root import Workspace

TRIAL_LIMITS = Limits(seconds=30)
HOW_TO_REPLY = (
    "Type it as you would in this folder; `cd FOLDER &&` and `NAME=value` may come first. "
    "It is tried on this day first."
)
HOW_TO_SHARE = "To give it to all, move it into the [[layout]]."


def offer_trial(workspace: Workspace, dialogue: Dialogue) -> None:
    """Offer to run a day, and save in aoc.toml whatever it turns out to need."""
    repo = Repo(workspace)
    place = ask_which_day(repo, dialogue)
    if place is None:
        return
    input_keys = ask_for_input(repo, place, dialogue)
    if input_keys is None:
        return
    line = ask_until_it_runs(repo, place, input_keys, dialogue)
    keys = keys_for(place, input_keys, line)
    if not keys:
        return

    draft = draft_for_all_days(repo, place, input_keys, line, dialogue)
    if draft:
        dialogue.tell(draft.save())
        return
    dialogue.tell(Draft(workspace, place.puzzle, keys).save())
    if len(repo.places) > 1:
        dialogue.tell("For another day that needs this, run `aoc init` again and name that day.")


def keys_for(place: Place, input_keys: TableKeys, line: ShellLine | None) -> TableKeys:
    """Return what aoc.toml must say for the owner's replies about the day."""
    if line is None:
        return input_keys
    return input_keys | line_for_any_day(line, with_input(place, input_keys)).as_keys()


def ask_which_day(repo: Repo, dialogue: Dialogue) -> Place | None:
    """Suggest a day, and return the one that the owner agrees to or names."""
    harmless = (place for place in in_trial_order(repo) if is_harmless(repo.root, place))
    suggested = next(harmless, None)
    if suggested is None:
        return None
    dialogue.tell(f"\nTry {suggested.puzzle.label} now? That runs this repo's code.")
    while True:
        reply = dialogue.ask("y, n, or another year and day [n]:")
        if reply.lower() in ("y", "yes"):
            return suggested
        if not re.search("[0-9]", reply):
            return None
        named = place_named(repo, reply.split())
        if named:
            return named
        dialogue.reject(f"aoc.toml places no file for {reply}.")


def place_named(repo: Repo, words: list[str]) -> Place | None:
    """Return the place of the day that the words name, if aoc.toml gives it one."""
    try:
        entry = Catalog(repo.workspace).select_entry(words)
    except AocError:
        return None
    return repo.places.get(entry.puzzle)


def ask_for_input(repo: Repo, place: Place, dialogue: Dialogue) -> TableKeys | None:
    """Return the keys that lead to the day's input, if it needs any. None means to give up."""
    if repo.inspect(repo.entry_at(place)).entry.holds_input:
        return {}
    keys: TableKeys = {}
    question = f"Where is the input of {place.puzzle.label}? Enter skips:"
    while not repo.entry_at(with_input(place, keys)).input_path.is_file():
        path = ask_for_path(question, repo.root, dialogue, anywhere=True)
        if path is None:
            return None
        keys = {"input": for_any_day(escaped(path), place)}
    return keys


def with_input(place: Place, keys: TableKeys) -> Place:
    """Return the place with the `input` that the keys give, if they give one."""
    if "input" not in keys:
        return place
    return place._replace(own_rule=place.own_rule._replace(input=keys["input"]))


def ask_until_it_runs(
    repo: Repo, place: Place, input_keys: TableKeys, dialogue: Dialogue
) -> ShellLine | None:
    """Return the line that runs the day, if it needs one and the owner gives one."""
    puzzle = place.puzzle
    if shows_an_answer(Draft(repo.workspace, puzzle, input_keys), puzzle, dialogue):
        return None
    while True:
        dialogue.tell(f"\nHow do you run {puzzle.label}? {HOW_TO_REPLY}")
        reply = dialogue.ask("Command (Enter skips):")
        if not reply:
            return None
        try:
            line = read_line(reply)
            keys = keys_for(place, input_keys, line)
            if shows_an_answer(Draft(repo.workspace, puzzle, keys), puzzle, dialogue):
                return line
        except AocError as error:
            dialogue.reject(str(error))


def draft_for_all_days(
    repo: Repo, place: Place, input_keys: TableKeys, line: ShellLine | None, dialogue: Dialogue
) -> Draft | None:
    """Return a draft with the replies in the layout, if one more day shows that they suit it."""
    draft = draft_for_layout(repo, place, keys_for(place, input_keys, line))
    if draft is None:
        return None
    tried = draft.places[place.puzzle]
    others = other_days(draft, tried)
    if not all(is_harmless(repo.root, other) for other in others if line):
        dialogue.tell(f"\nA command would also run the days that may submit. {HOW_TO_SHARE}")
        return None

    second = next((other for other in others if is_harmless(repo.root, other)), None)
    if second and has_answered(try_day(repo, second.puzzle, dialogue)):
        dialogue.tell(f"\nOther days run without this. {HOW_TO_SHARE}")
        return None

    if line:
        pattern = agree_on_pattern(line, tried, second or day_to_come(repo, tried), dialogue)
        if pattern is None:
            return None
        draft = draft_for_layout(repo, place, input_keys | pattern.as_keys())
    if draft is None or second is None:
        return draft
    dialogue.announce(f"\nThe same, for {second.puzzle.label}:")
    return draft if shows_an_answer(draft, second.puzzle, dialogue) else None


def agree_on_pattern(
    line: ShellLine, tried: Place, second: Place, dialogue: Dialogue
) -> ShellLine | None:
    """Show the line that a second day would get, and return the pattern that the owner accepts."""
    pattern = line_for_any_day(line, tried)
    dialogue.tell(f"\nFor {second.puzzle.label}, that would be:")
    dialogue.show_command(line_for_day(pattern, second).as_typed())
    dialogue.tell(f"If that is right, all days get it. Else it stays with {tried.puzzle.label}.")
    while True:
        reply = dialogue.ask("y, n, or the right line for that day [n]:")
        if reply.lower() in ("y", "yes"):
            return pattern
        if reply.lower() in ("", "n", "no"):
            return None
        try:
            return line_for_both([(line, tried), (read_line(reply), second)])
        except AocError as error:
            dialogue.reject(str(error))


def shows_an_answer(repo: Repo, puzzle: Puzzle, dialogue: Dialogue) -> bool:
    """Run the day, show how that went, and return whether it has answered."""
    report = try_day(repo, puzzle, dialogue)
    show_trial(report, dialogue)
    return has_answered(report)


def has_answered(report: Report) -> bool:
    """Return whether the run gave an answer, and failed in no way that a pick would not mend."""
    outcomes = [result.outcome for result in report.results]
    if not any(outcome.answer for outcome in outcomes):
        return False
    return all(outcome.cause in (None, "answer_not_found") for outcome in outcomes)


def try_day(repo: Repo, puzzle: Puzzle, listener: Listener) -> Report:
    """Run the day briefly. If it cannot be run, return a report whose one note says why."""
    workspace = repo.workspace
    try:
        catalog = Catalog(workspace)
        inspected = catalog.inspect(catalog.select_entry([puzzle.id]))
        if isinstance(inspected, LeftOut):
            # Its whole message would send the owner to `aoc init`, which this is.
            return Report(results=[], notes=[inspected.explanation])
        limits = workspace.settings.limits.over(TRIAL_LIMITS)
        return run_quietly(workspace, [puzzle.id], limits, listener)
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
