"""What `aoc init` found in a repo, which readings it took, and what it left out."""

import os
from collections import Counter, defaultdict

from aocrun.adoption.passed_over import variant_key
from aocrun.adoption.proposing.proposal import Proposal, ask_for_year
from aocrun.adoption.proposing.sample_commands import PLACEHOLDER, sample_keys
from aocrun.adoption.proposing.sample_layout import sample_paths, shares_a_day_with_python
from aocrun.core.model import LeftOut, Solution
from aocrun.core.units import count, some
from aocrun.display.terminal import say, verbatim
from aocrun.files.text import shown
from aocrun.sites import login_command_for, site_or_default

MOST_NAMED = 3
MOST_LINES = 6
MOST_KINDS = 8
SAMPLE_YEAR = 2021  # for the sample of aoc.toml, where nothing gives a year


def show_proposal(proposal: Proposal) -> None:
    """Show the layouts that were found, and then every file that they do not run."""
    missing_inputs = missing_input_paths(proposal)
    show_headline(proposal, len(missing_inputs))

    layouts = layout_lines(proposal)
    if missing_inputs:
        layouts.append(f"No input at {some(missing_inputs, MOST_NAMED)}.")
        layouts.append("For inputs that are elsewhere, `aoc init` asks where when it tries a day.")
    show_section("", layouts)
    show_section(
        "Preferred for its day (`solution` in aoc.toml changes that)", preference_lines(proposal)
    )
    later_parts = [f"{path}, for part {part}" for path, part in proposal.later_parts.items()]
    show_section("New files of known days", later_parts)
    show_section("Left out", left_out_lines(proposal))

    passed_over = passed_over_counts(proposal)
    if passed_over:
        say(f"\nPassed over: {some(passed_over, MOST_KINDS)}.")
    show_sample_command(proposal)
    if passed_over or proposal.solutions:
        say()


def missing_input_paths(proposal: Proposal) -> list[str]:
    paths = []
    for solution in proposal.solutions:
        if isinstance(solution, LeftOut) or solution.entry.holds_input:
            continue
        if not solution.entry.input_path.is_file():
            paths.append(shown(solution.entry.input_path))
    return paths


def show_headline(proposal: Proposal, without_input: int) -> None:
    if proposal.layouts or proposal.solutions:
        headline = f"Found {count(len(proposal.solutions), 'solution')}"
        if without_input:
            headline += f", {without_input:,} with no input"
        left_out = sum(not isinstance(solution, Solution) for solution in proposal.solutions)
        if left_out:
            headline += f", {left_out:,} left out"
        say(f"{headline}. Nothing has been run.", "bold")
    elif proposal.survey.dayless:
        files = some(proposal.survey.dayless, MOST_NAMED)
        say(f"No day was recognised among the Python files: {files}.")


def show_section(heading: str, lines: list[str]) -> None:
    """Show the first few lines, indented below the heading. With no lines, show nothing."""
    if not lines:
        return
    hidden = len(lines) - MOST_LINES
    if hidden > 1:
        lines = [*lines[:MOST_LINES], f"And {hidden:,} more."]
    if heading:
        say(f"\n{heading}", "bold")
    say("\n".join(f"  {line}" for line in lines), indent=4)


def layout_lines(proposal: Proposal) -> list[str]:
    lines = []
    for layout in proposal.layouts:
        patterns = (layout.solution, layout.part2, layout.part3)
        line = " and ".join(pattern for pattern in patterns if pattern)
        event = " ".join(str(word) for word in (layout.site, layout.year) if word)
        if event:
            line += f" ({event})"
        lines.append(f"{line}, input {layout.input or 'inputs/<id>.txt'}")
    return lines


def preference_lines(proposal: Proposal) -> list[str]:
    """Return a line for each day on which one file was chosen from several."""
    return [
        f"{day.solution.path} over {os.path.basename(day.others[0].path)}"
        for day in proposal.new_days
        if day.certain and day.others
    ]


def left_out_lines(proposal: Proposal) -> list[str]:
    """Return a line for each reason to leave files out, with the way to let them in."""
    lines = []
    if proposal.yearless:
        lines.append(ask_for_year(proposal.yearless))

    paths_by_reason = defaultdict(list)
    for solution in proposal.solutions:
        if isinstance(solution, LeftOut):
            reason = solution.reason
            if solution.remedy:
                reason += f"; to run it, {solution.remedy}"
            paths_by_reason[reason].append(shown(solution.entry.path))
    commonest_first = sorted(paths_by_reason, key=lambda reason: -len(paths_by_reason[reason]))
    for reason in commonest_first:
        lines.append(f"{some(paths_by_reason[reason], MOST_NAMED)}: {reason}.")

    for day in proposal.new_days:
        if not day.certain:
            lines.append(
                f"{day.solution.path}: {day.others[0].path} is for the same day; "
                f"to choose, set `solution` and remove `skip` under [puzzle.{day.puzzle.id}]."
            )
    return lines


def passed_over_counts(proposal: Proposal) -> list[str]:
    """Return how many files of each kind were passed over, as in "3 .rs files"."""
    kinds = Counter(proposal.survey.passed_over)
    for file in proposal.other_languages:
        _, extension = os.path.splitext(file.path)
        kinds[f"{extension} file"] += 1
    return [count(number, kind) for kind, number in sorted(kinds.items()) if number]


def show_sample_command(proposal: Proposal) -> None:
    """Show a layout that would run the repo's solutions in another language, if it has any."""
    if not proposal.other_languages:
        return
    years = [solution.entry.puzzle.event for solution in proposal.solutions]
    year = proposal.year or max(years, default=SAMPLE_YEAR)
    program, paths = sample_paths(proposal, year)
    lines = ["[[layout]]", *(f'{key} = "{value}"' for key, value in paths.items())]
    names_the_year = "{y" in paths["solution"]
    if not names_the_year:
        lines.append(f"year = {year}")
    if shares_a_day_with_python(proposal.survey, proposal.other_languages, program):
        lines.append(variant_key(program.path))
    keys = sample_keys(proposal.survey.root, program.path, paths["solution"])
    lines += [f'{key} = "{value}"' for key, value in keys.items()]
    say("A `command` in aoc.toml runs any language:")
    verbatim("\n".join(f"  {line}" for line in lines))
    if placeholders := PLACEHOLDER.findall(" ".join(keys.values())):
        say(f"Replace {' and '.join(placeholders)} with what you use.")


def show_next_steps(proposal: Proposal) -> None:
    site = site_or_default(proposal.layouts[0].site if proposal.layouts else None)
    say(
        f"\nNext: `aoc run`. To be sure of its answers, run `{login_command_for(site)}`. "
        "Then `aoc fetch` gets the answers that the site accepted, and "
        "`aoc check --real` compares every day with them."
    )
