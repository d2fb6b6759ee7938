"""What `aoc init` found in a repo, which readings it took, and what it left out."""

import os
from collections import Counter, defaultdict

from aocrun.adoption.path_names import patterns_for
from aocrun.adoption.proposing.proposal import Proposal, ask_for_year
from aocrun.core.model import LeftOut, Solution
from aocrun.core.units import count, some
from aocrun.display.terminal import say, verbatim
from aocrun.files.text import shown
from aocrun.sites import site_or_default

MOST_NAMED = 3
MOST_LINES = 6


def show_proposal(proposal: Proposal) -> None:
    found = [each.entry for each in proposal.solutions if isinstance(each, Solution)]
    missing = [shown(x.input_path) for x in found if not (x.holds_input or x.input_path.is_file())]
    if proposal.layouts or proposal.solutions:
        total, out = len(proposal.solutions), len(proposal.solutions) - len(found)
        shares = {"with no input": len(missing), "left out": out}
        rest = "".join(f", {n:,} {words}" for words, n in shares.items() if n)
        say(f"Found {count(total, 'solution')}{rest}. Nothing has been run.", "bold")
    elif dayless := proposal.survey.dayless:
        say(f"No day was recognised among the Python files: {some(dayless, MOST_NAMED)}.")
    lines = []
    for layout in proposal.layouts:
        files = " and ".join(filter(None, [layout.solution, layout.part2, layout.part3]))
        event = " ".join(str(each) for each in (layout.site, layout.year) if each)
        lines.append(f"{files}{event and f' ({event})'}, input {layout.input or 'inputs/<id>.txt'}")
    section("", lines + ([f"No input at {some(missing, MOST_NAMED)}."] if missing else []))
    chosen = (day for day in proposal.new_days if day.certain and day.others)
    pairs = [f"{day.solution.path} over {os.path.basename(day.others[0].path)}" for day in chosen]
    section("Preferred for its day (`solution` in aoc.toml changes that)", pairs)
    section("Left out", left_out(proposal))
    others = proposal.other_languages
    endings = Counter(f"{os.path.splitext(name.path)[1]} file" for name in others)
    endings += proposal.survey.passed_over
    if passed := [count(n, kind) for kind, n in sorted(endings.items())]:
        say(f"\nPassed over: {some(passed, 8)}.")
    if patterns := Counter(each for name in others for each in patterns_for(name)):
        pattern = patterns.most_common(1)[0][0]
        latest = max((each.entry.puzzle.event for each in proposal.solutions), default=2021)
        year = "" if "{y" in pattern else f"\n  year = {latest}"
        say("A `command` in aoc.toml runs any language:")
        verbatim(f'  [[layout]]\n  solution = "{pattern}"{year}\n  command = "PROGRAM {{input}}"')
    if passed or proposal.solutions:
        say()


def section(heading: str, lines: list[str]) -> None:
    if lines[MOST_LINES + 1 :]:
        lines = [*lines[:MOST_LINES], f"And {len(lines) - MOST_LINES:,} more."]
    if lines and heading:
        say(f"\n{heading}", "bold")
    if lines:
        say("\n".join(f"  {line}" for line in lines), indent=4)


def left_out(proposal: Proposal) -> list[str]:
    groups = defaultdict(list)
    for each in (each for each in proposal.solutions if isinstance(each, LeftOut)):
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
    site = site_or_default(proposal.layouts[0].site if proposal.layouts else None)
    say(
        f"\nNext: `aoc run`. To be sure of its answers, put {site.token_name}=<your session cookie>"
        f" in .env. Then `aoc fetch` gets the answers that the site accepted, and "
        "`aoc check --real` compares every day with them."
    )
