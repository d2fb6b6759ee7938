"""What `aoc init` found in a repo, which readings it took, and what it left out."""

import os
from collections import Counter, defaultdict

from aocrun.adoption.layout import Rule
from aocrun.adoption.names import patterns_for
from aocrun.adoption.proposal import Proposal, ask_for_year, outlines_of
from aocrun.core.model import LeftOut, Solution
from aocrun.core.units import count, some
from aocrun.display.table import Column, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.files.text import shown
from aocrun.sites import site_or_default
from aocrun.workspace.discovery import source_of

MOST_NAMED = 3
MOST_LINES = 6
STATES = RUNS, NO_INPUT, OUT = "Will run", "No input", "Left out"


def state_of(found: Solution | LeftOut) -> str:
    if isinstance(found, LeftOut):
        return OUT
    return RUNS if found.entry.input_path.is_file() else NO_INPUT


def show_proposal(proposal: Proposal) -> None:
    states = [(each.entry.puzzle.event, state_of(each)) for each in proposal.solutions]
    if proposal.layouts or states:
        totals = Counter(state for _, state in states)
        words = {RUNS: "will run", NO_INPUT: "with no input yet", OUT: "left out"}
        shares = [f"{totals[each]:,} {words[each]}" for each in STATES if totals[each]]
        say(f"Found {count(len(states), 'solution')}: {', '.join(shares or ['none'])}.", "bold")
    section("", list(map(describe, proposal.layouts)))
    if years := sorted({year for year, _ in states}):
        say()
        show_table(
            [Column("Year"), *(Column(name, right=True) for name in STATES)],
            [[str(y or ""), *(str(states.count((y, each))) for each in STATES)] for y in years],
        )
    section("How they will be run (aoc.toml's keys in brackets change that)", readings(proposal))
    section("Left out", left_out(proposal))
    others = proposal.other_languages
    endings = Counter(f"{os.path.splitext(name.path)[1]} file" for name in others)
    if passed := [count(n, kind) for kind, n in sorted((proposal.passed_over + endings).items())]:
        say(f"\nPassed over: {some(passed, 8)}.")
    if patterns := Counter(each for name in others for each in patterns_for(name)):
        pattern = patterns.most_common(1)[0][0]
        year = "" if "{y" in pattern else f"\n  year = {max(years, default=2021)}"
        say("A `command` in aoc.toml runs any language:")
        verbatim(f'  [[layout]]\n  solution = "{pattern}"{year}\n  command = "PROGRAM {{input}}"')
    if passed or states:
        say()


def describe(layout: Rule) -> str:
    files = " and ".join(filter(None, [layout.solution, layout.part2, layout.part3]))
    event = " ".join(str(each) for each in (layout.site, layout.year) if each)
    return f"{files}{event and f' ({event})'}, input {layout.input or 'inputs/<id>.txt'}"


def section(heading: str, lines: list[str]) -> None:
    if lines[MOST_LINES + 1 :]:
        lines = [*lines[:MOST_LINES], f"And {len(lines) - MOST_LINES:,} more."]
    if lines and heading:
        say(f"\n{heading}", "bold")
    if lines:
        say("\n".join(f"  {line}" for line in lines), indent=4)


def readings(proposal: Proposal) -> list[str]:
    lines = [f"The year is {proposal.year_origin} (`year`)."] if proposal.year_origin else []
    groups = defaultdict(list)
    for each in proposal.solutions:
        for outline in outlines_of(each)[:1]:
            path = shown(each.entry.path)
            if outline["argument"]:
                groups[f"Given the input as {outline['argument']} (`argument`)"].append(path)
            if not (outline["functions"] or outline["planned_calls"]):
                groups["Read from what is printed, and confirmed before sending"].append(path)
        if state_of(each) == NO_INPUT:
            missing = shown(each.entry.input_path)
            groups["No input yet; `aoc fetch` saves it there (`input`)"].append(missing)
    for day in proposal.new_days:
        if day.certain and day.others:
            taken = day.solution.path
            other = day.others[0].path.removeprefix(f"{os.path.dirname(taken)}/")
            groups["Preferred for its day (`solution`)"].append(f"{taken} over {other}")
    return lines + [f"{reading}: {some(names, MOST_NAMED)}." for reading, names in groups.items()]


def left_out(proposal: Proposal) -> list[str]:
    groups = defaultdict(list)
    for each in (each for each in proposal.solutions if state_of(each) == OUT):
        reason = "it opens only an example; have it open its input"
        if isinstance(each, LeftOut):
            reason = each.reason + (f"; to run it, set {each.remedy}" if each.remedy else "")
        groups[reason].append(shown(each.entry.path))
    commonest = sorted(groups.items(), key=lambda group: -len(group[1]))
    lines = [ask_for_year(proposal.yearless)] if proposal.yearless else []
    lines += [f"{some(paths, MOST_NAMED)}: {reason}." for reason, paths in commonest]
    return lines + [
        f"{day.solution.path}: {day.others[0].path} is for the same day; "
        f"to choose, set `solution` and remove `skip` under [puzzle.{day.puzzle.id}]."
        for day in proposal.new_days
        if not day.certain
    ]


def show_next_steps(proposal: Proposal) -> None:
    say("Wrote aoc.toml. Next: `aoc run`.")
    ignored = source_of(proposal.root / ".gitignore").split()
    advice = "" if {".env", "/.env"} & set(ignored) else ", and add .env to .gitignore"
    site = site_or_default(proposal.layouts[0].site if proposal.layouts else None)
    say(f"To fetch and submit, put {site.token_name}=<your session cookie> in .env{advice}.")
