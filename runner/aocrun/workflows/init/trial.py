"""Runs one day of a repo that was just adopted, and asks its owner what that leaves open.

A reply is tried on a draft of aoc.toml, which is saved only when no question is left.
"""

import re

from aocrun.adoption.layouts.patterns import escaped
from aocrun.adoption.layouts.places import Place
from aocrun.adoption.proposing.draft import Draft, TableKeys
from aocrun.adoption.proposing.replies import for_any_day
from aocrun.adoption.proposing.trial_days import in_trial_order, is_harmless
from aocrun.adoption.repo import Repo
from aocrun.core.errors import AocError
from aocrun.puzzles.catalog import Catalog
from aocrun.workflows.init.dialogue import Dialogue, ask_for_path
from aocrun.workflows.init.part_lines import LineQuestions
from aocrun.workflows.init.spreading import draft_for_more_days
from aocrun.workspace.root import Workspace


def offer_trial(workspace: Workspace, dialogue: Dialogue) -> None:
    """Offer to run a day, and save in aoc.toml whatever it turns out to need."""
    repo = Repo(workspace)
    place = ask_which_day(repo, dialogue)
    if place is None:
        return
    input_keys = ask_for_input(repo, place, dialogue)
    if input_keys is None:
        return
    questions = LineQuestions(repo, with_input(place, input_keys), input_keys, dialogue)
    lines = questions.ask()
    keys = questions.keys_for(lines)
    if not keys:
        return

    wider_draft = draft_for_more_days(repo, place, keys, lines, dialogue)
    draft = wider_draft or Draft(workspace, [place.puzzle], keys)
    way_back = draft.how_to_undo()
    dialogue.tell(draft.save())
    dialogue.tell(way_back)
    if not wider_draft and len(repo.places) > 1:
        dialogue.tell("For another day that needs this, run `aoc init` again and name that day.")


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
