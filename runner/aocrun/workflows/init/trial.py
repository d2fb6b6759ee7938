"""Runs one day of a repo that was just adopted, and asks its owner what that leaves open.

A reply is tried on a draft of aoc.toml, which is saved only when no question is left.
"""

import os
import re
from collections.abc import Sequence

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys, draft_for_layout
from aocrun.adoption.proposing.replies import command_keys, for_any_day
from aocrun.adoption.proposing.trial_days import in_trial_order, is_harmless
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
    "It is tried on this day and one more."
)


def offer_trial(workspace: Workspace, dialogue: Dialogue) -> None:
    """Offer to run a day, and save in aoc.toml whatever it turns out to need."""
    repo = Repo(workspace)
    place = ask_which_day(repo, dialogue)
    if place is None:
        return
    keys = ask_for_input(repo, place, dialogue)
    if keys is None:
        return
    keys = ask_until_it_runs(repo, place, keys, dialogue)
    if not keys:
        return

    draft = draft_for_layout(repo, place, keys)
    if draft is None or not suits_the_other_days(repo, draft, place.puzzle, dialogue):
        draft = Draft(workspace, place.puzzle, keys)
    dialogue.tell(draft.save())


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
    while not os.path.isfile(with_input(place, keys).input("1")):
        path = ask_for_path(question, repo.root, dialogue)
        if path is None:
            return None
        keys = {"input": for_any_day(path, place)}
    return keys


def with_input(place: Place, keys: TableKeys) -> Place:
    """Return the place with the `input` that the keys give, if they give one."""
    if "input" not in keys:
        return place
    return place._replace(own_rule=place.own_rule._replace(input=keys["input"]))


def ask_until_it_runs(
    repo: Repo, place: Place, input_keys: TableKeys, dialogue: Dialogue
) -> TableKeys:
    """Return `input_keys`, with a command if the day needs one and the owner gives one."""
    puzzle = place.puzzle
    if shows_an_answer(Draft(repo.workspace, puzzle, input_keys), puzzle, dialogue):
        return input_keys
    while True:
        dialogue.tell(f"\nHow do you run {puzzle.label}? {HOW_TO_REPLY}")
        reply = dialogue.ask("Command (Enter skips):")
        if not reply:
            return input_keys
        try:
            keys = input_keys | command_keys(reply, with_input(place, input_keys))
            if shows_an_answer(Draft(repo.workspace, puzzle, keys), puzzle, dialogue):
                return keys
        except AocError as error:
            dialogue.reject(str(error))


def suits_the_other_days(repo: Repo, draft: Draft, tried: Puzzle, dialogue: Dialogue) -> bool:
    """Return whether the draft's keys are right for the whole layout, going by one more day."""
    layout = draft.places[tried].layout
    others = [
        place for place in in_trial_order(draft) if place.layout == layout and place.puzzle != tried
    ]
    if not others:
        return True
    if not all(is_harmless(repo.root, place) for place in others):
        return False  # a `command` would run even a day that submits

    second = others[0].puzzle
    if has_answered(try_day(repo, second, dialogue)):
        dialogue.tell(
            "\nOther days run without this. To give it to all, move it into the [[layout]]."
        )
        return False
    dialogue.announce(f"\nThe same, for {second.label}:")
    return shows_an_answer(draft, second, dialogue)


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
