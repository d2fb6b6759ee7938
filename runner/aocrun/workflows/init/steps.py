"""Takes `aoc init` from a folder to a workspace: propose, confirm, write, and try a day."""

from pathlib import Path

from aocrun.adoption.layouts.rules import Rules
from aocrun.adoption.proposing.proposal import Proposal, ask_for_year, propose
from aocrun.adoption.proposing.replies import rules_for_file
from aocrun.adoption.proposing.survey import Survey
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.storage import rewrite_text
from aocrun.puzzles.selectors import parse_selector
from aocrun.workflows.init.dialogue import Dialogue, ask_for_path, required_reply
from aocrun.workflows.init.new_workspace import (
    keep_present_files_private,
    make_workspace,
    refuse_inner_folder,
)
from aocrun.workflows.init.trial import offer_trial
from aocrun.workspace.discovery import source_of
from aocrun.workspace.root import find_workspace

MAY_WE_WRITE = "Write this to aoc.toml, and make git ignore .env and new inputs?"


def initialise(folder: Path, dialogue: Dialogue, *, year: int | None, yes: bool) -> None:
    """Adopt the solutions in the folder or, if it has none, make it an empty workspace."""
    refuse_inner_folder(folder)
    may_ask = dialogue.can_ask() and not yes
    settings_path = folder / "aoc.toml"
    settings_as_read = source_of(settings_path)

    proposal = propose_with_year(folder, year, dialogue, may_ask=may_ask)
    dialogue.proposed(proposal)
    if not proposal.adopts_anything:
        told = ask_about_dayless_files(proposal, dialogue, may_ask=may_ask)
        if told is None:
            tell_if_year_is_unused(proposal, year, dialogue)
            start_empty(proposal.survey, dialogue)
            return
        proposal = propose(folder, year, told)
        dialogue.proposed(proposal)

    tell_if_year_is_unused(proposal, year, dialogue)
    if proposal.text is None:
        dialogue.tell("aoc.toml has all of this already; nothing was changed there.")
    elif yes or dialogue.confirm(MAY_WE_WRITE):
        if source_of(settings_path) != settings_as_read:
            raise AocError("aoc.toml was changed meanwhile, and stays so. Run `aoc init` again.")
        rewrite_text(settings_path, proposal.text)
        dialogue.tell("Wrote aoc.toml.")
    elif may_ask:
        dialogue.tell("Nothing was written.")
        return
    else:
        raise AocError("Nothing was written: there is no terminal to ask in. Add --yes.")

    workspace = find_workspace()
    keep_present_files_private(workspace, proposal.survey, dialogue)
    if may_ask:
        offer_trial(workspace, dialogue)
    dialogue.adopted(proposal)


def tell_if_year_is_unused(proposal: Proposal, year: int | None, dialogue: Dialogue) -> None:
    years = [layout.year for layout in proposal.layouts]
    years += [solution.entry.puzzle.event for solution in proposal.solutions]
    is_for_suggested_layout = any(file.year is None for file in proposal.other_languages)
    if year is not None and year not in years and not is_for_suggested_layout:
        dialogue.tell(f"--year {year} has no effect: it is for files whose paths name no year.")


def propose_with_year(
    folder: Path, year: int | None, dialogue: Dialogue, *, may_ask: bool
) -> Proposal:
    """Return the proposal, after asking for the year if some files have none."""
    proposal = propose(folder, year)
    if proposal.yearless and may_ask:
        reply = dialogue.ask(f"Which year is {proposal.yearless[0].path} for?")
        if reply.isdecimal():
            proposal = propose(folder, int(reply))
    if proposal.yearless and not proposal.adopts_anything:
        raise AocError(ask_for_year(proposal.yearless))
    return proposal


def ask_about_dayless_files(
    proposal: Proposal, dialogue: Dialogue, *, may_ask: bool
) -> Rules | None:
    """Ask which Python file solves which day, and return the tables that follow from that."""
    if not proposal.survey.dayless:
        return None
    if not may_ask:
        dialogue.tell(
            "If they are solutions, run `aoc init` in a terminal: it asks for one day's file."
        )
        return None
    question = "Which file solves one day? Enter makes an empty workspace:"
    path = ask_for_path(question, proposal.survey.root, dialogue)
    if path is None:
        return None
    return rules_for_file(path, ask_for_puzzle(dialogue))


def ask_for_puzzle(dialogue: Dialogue) -> Puzzle:
    """Ask until the reply names a year and a day."""
    while True:
        reply = required_reply("Which year and day is that, as in 2021 4?", dialogue)
        try:
            selector = parse_selector([reply])
        except AocError as error:
            dialogue.reject(str(error))
            continue
        if isinstance(selector, Puzzle):
            return selector
        dialogue.reject("That is no year and day.")


def start_empty(survey: Survey, dialogue: Dialogue) -> None:
    """Make the folder a workspace with no solutions, and say what that took."""
    made = make_workspace(survey, dialogue)
    if made:
        dialogue.tell(f"Made {', '.join(made)}.")
        dialogue.tell("Next: `aoc login`, and then `aoc new YEAR DAY`.")
    else:
        dialogue.tell("This is a workspace already; nothing was changed.")
