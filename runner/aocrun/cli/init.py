"""`aoc init` and `aoc run --pick`: runs an adopted day, and asks its owner what that leaves open.

A reply is tried on a draft of aoc.toml, which is saved only when no question is left.
"""

import contextlib
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from aocrun.adoption.layouts.tables import Place, Rules
from aocrun.adoption.proposing import proposal
from aocrun.adoption.proposing.proposal import (
    Draft,
    ask_for_year,
    in_trial_order,
    is_harmless,
    propose,
)
from aocrun.adoption.repo import Repo, ask_init
from aocrun.cli.options import flag, value
from aocrun.cli.reporting import finish
from aocrun.cli.values import limits_of
from aocrun.common.keyboard import has_keyboard
from aocrun.core.errors import AocError
from aocrun.core.listener import Relabelled
from aocrun.core.model import Choices, Limits, Puzzle
from aocrun.display.adoption import show_next_steps, show_proposal
from aocrun.display.fitting import clipped, console
from aocrun.display.live import LiveResults
from aocrun.display.terminal import SCREEN, say, verbatim
from aocrun.files.storage import rewrite_text
from aocrun.puzzles.catalog import Catalog, parse_selector
from aocrun.runs.report import Report
from aocrun.workflows.init import keep_present_files_private, make_workspace, refuse_inner_folder
from aocrun.workflows.run import RunOptions, run
from aocrun.workspace.discovery import source_of
from aocrun.workspace.root import find_workspace

TRIAL = Limits(seconds=30)
NOTE_WIDTH = len("Would be read as")
HOW = "Type it as you would in this folder; `cd FOLDER &&` and `NAME=value` may come first."


def init_command(
    yes: Annotated[bool, flag("--yes", "Adopt what is found without asking.")] = False,
    year: Annotated[int | None, value("--year", "Y", "The year of a repo that names none.")] = None,
) -> None:
    """Make a workspace here, or adopt the repo that is here.

    \b
    aoc init
    aoc init --yes --year 2021
    """
    refuse_inner_folder(Path.cwd())
    settings = Path.cwd() / "aoc.toml"
    as_read = source_of(settings)
    proposal, asks = propose(Path.cwd(), year), has_keyboard() and not yes
    if proposal.yearless and asks:
        reply = SCREEN.ask(f"Which year is {proposal.yearless[0].path} for?") or ""
        proposal = propose(Path.cwd(), int(reply)) if reply.isdecimal() else proposal
    found = proposal.layouts or proposal.solutions or proposal.text
    if proposal.yearless and not found:
        raise AocError(ask_for_year(proposal.yearless))
    show_proposal(proposal)
    if not found:
        if proposal.survey.dayless and not asks:
            say("If they are solutions, run `aoc init` in a terminal: it asks for one day's file.")
        if not (told := proposal.survey.dayless and asks and ask_for_a_file()):
            if made := make_workspace(Path.cwd()):
                say(f"Made {', '.join(made)}.")
                say("Next: copy .env.example to .env and fill it in, then run `aoc new YEAR DAY`.")
            else:
                say("This is a workspace already; nothing was changed.")
            return
        show_proposal(proposal := propose(Path.cwd(), year, told))
    if proposal.text is None:
        say("aoc.toml has all of this already; nothing was changed there.")
    elif yes or SCREEN.confirm("Write this to aoc.toml, and make git ignore .env and new inputs?"):
        if source_of(settings) != as_read:
            raise AocError("aoc.toml was changed meanwhile, and stays so. Run `aoc init` again.")
        rewrite_text(settings, proposal.text)
        say("Wrote aoc.toml.")
    elif asks:
        say("Nothing was written.")
        return
    else:
        raise AocError("Nothing was written: there is no terminal to ask in. Add --yes.")
    keep_present_files_private(find_workspace())
    if asks:
        try_a_day()
    show_next_steps(proposal)


def run_quietly(repo: Repo, words: Sequence[str], limits: Limits) -> Report:
    selection, listener = Catalog(repo.workspace).select(words), Relabelled(SCREEN, "running")
    report = run(repo.workspace, selection, RunOptions(Choices(limits=limits)), listener)
    if report.stopped is not None:
        raise KeyboardInterrupt
    return report


def show(report: Report) -> None:
    live = LiveResults()
    live.results = report.results
    finish(None, report, live)


def pick_lines(words: Sequence[str], timeout: float | None, memory: str | None) -> None:
    workspace = find_workspace()
    solution, *others = Catalog(workspace).select(words).solutions
    draft = Draft(workspace, solution.puzzle, {"printed": [0]})  # so the run lists its lines
    if others or not getattr(Catalog(draft.workspace).select_one(words).program, "picks", None):
        raise AocError("--pick takes the name of one puzzle, whose solution aoc.toml places.")
    report = run_quietly(draft, words, limits := limits_of(workspace, timeout, memory))
    lines = [each.outcome.lines for each in report.results if each.part in solution.puzzle.parts]
    if not any(lines):
        show(report)
        raise AocError("It gave no lines to pick from, so nothing was changed.")
    picks = []
    for part, rows in enumerate(lines, 1):
        if rows and rows not in lines[: part - 1]:
            table = ["Line  Would be read as  Printed", *rows]
            verbatim("\n".join(clipped(row, console().width) for row in table), stderr=True)
        by_number = {"0": 0, **{row.split()[0]: pick for row, pick in rows.items()}}
        question = f"Which line holds part {part}? Its number, how it begins, or 0 for none:"
        printed = [row.split(None, 1)[1][NOTE_WIDTH:].lstrip() for row in rows]
        while (reply := ask(question) if rows else "0") not in by_number:
            if not reply.isdecimal() and any(line.startswith(reply) for line in printed):
                break
            if not reply.isdecimal() and "1" not in by_number:  # it may be before those listed
                tried = Draft(workspace, solution.puzzle, {"printed": [reply] * part})
                if run_quietly(tried, words, limits).results[part - 1].outcome.answer:
                    break
            SCREEN.note(f"{reply} is not on the list.")
        picks.append(by_number.get(reply, reply))
    SCREEN.note(Draft(workspace, solution.puzzle, {"printed": picks}).save())


def ask(question: str) -> str:
    reply = SCREEN.ask(question)  # replies may also be piped in, a line each
    if not (reply := sys.stdin.readline().strip() if reply is None else reply):
        raise AocError("There was no reply, so nothing was changed.")
    return reply


def ask_for_a_path(question: str) -> str | None:
    """Of a file in the repo, from its root. A terminal puts quotes round one that is dropped in."""
    while reply := SCREEN.ask(question):
        path = os.path.abspath(reply if os.path.isfile(reply) else reply.strip("'\""))
        if os.path.isfile(path) and Path(path).is_relative_to(Path.cwd()):
            return Path(path).relative_to(Path.cwd()).as_posix()
        say(f"There is no file {reply} inside this folder.", "red")
    return None


def ask_for_a_file() -> Rules | None:
    path = ask_for_a_path("Which file solves one day? Enter makes an empty workspace:")
    while path:
        reply = ask("Which year and day is that, as in 2021 4?")
        try:
            if isinstance(puzzle := parse_selector([reply]), Puzzle):
                return proposal.rules_for_file(path, puzzle)
            raise AocError("That is no year and day.")
        except AocError as error:
            say(str(error), "red")
    return None


def try_a_day() -> None:
    repo = Repo(workspace := find_workspace())
    if not (place := next((x for x in in_trial_order(repo) if is_harmless(repo.root, x)), None)):
        return
    say(f"\nTry {place.puzzle.label} now? That runs this repo's code.")
    while re.search("[0-9]", reply := SCREEN.ask("y, n, or another year and day [n]:") or ""):
        with contextlib.suppress(AocError, KeyError):
            place, reply = repo.places[Catalog(workspace).select_entry(reply.split()).puzzle], "y"
            break
        say(f"aoc.toml places no file for {reply}.", "red")
    if reply.lower() not in ("y", "yes"):
        return
    if keys := ask_until_it_runs(repo, place):
        shared = Draft.for_layout(repo, place, keys)
        suits = shared and suits_the_others(repo, shared, place)
        say((shared if shared and suits else Draft(workspace, place.puzzle, keys)).save())


def suits_the_others(repo: Repo, draft: Draft, place: Place) -> bool:
    """Whether another day of the layout needs the same. A `command` would run any that submit."""
    layout = draft.places[place.puzzle].layout
    days = [x for x in in_trial_order(draft) if x.layout == layout and x.puzzle != place.puzzle]
    if not (days and all(is_harmless(repo.root, day) for day in days)):
        return not days
    if gives_answer(repo, days[0].puzzle, shown=False):
        say("\nOther days run without this. To give it to all, move it into the [[layout]].")
        return False
    say(f"\nThe same, for {days[0].puzzle.label}:", "bold")
    return gives_answer(draft, days[0].puzzle)


def ask_until_it_runs(repo: Repo, place: Place) -> dict[str, Any]:
    """The keys that it needs, if any."""
    puzzle, found = place.puzzle, dict[str, Any]()
    holds_input = repo.inspect(repo.entry_at(place)).entry.holds_input
    while not (holds_input or os.path.isfile(place.input("1"))):
        if not (reply := ask_for_a_path(f"Where is the input of {puzzle.label}? Enter skips:")):
            return {}
        found = {"input": proposal.for_any_day(reply, place)}
        place = place._replace(own=place.own._replace(**found))
    keys, runs = found, gives_answer(Draft(repo.workspace, puzzle, found), puzzle)
    while not runs:
        say(f"\nHow do you run {puzzle.label}? {HOW} It is tried on this day and one more.")
        if not (reply := SCREEN.ask("Command (Enter skips):")):
            return found
        try:
            keys = found | proposal.command_keys(reply, place)
            runs = gives_answer(Draft(repo.workspace, puzzle, keys), puzzle)
        except AocError as error:
            say(str(error), "red")
    return keys


def gives_answer(repo: Repo, puzzle: Puzzle, *, shown: bool = True) -> bool:
    """Whether it gives an answer, and fails in no way that a pick would not mend."""
    try:
        report = run_quietly(repo, [puzzle.id], repo.workspace.settings.limits.over(TRIAL))
    except AocError as error:
        report = Report([], [str(error).replace(ask_init(puzzle), "").strip()])
    if shown:
        show(report)
    errors = filter(None, (each.outcome.error for each in report.results))
    return any(x.outcome.answer for x in report.results) and all("--pick" in x for x in errors)
