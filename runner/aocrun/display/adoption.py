"""What `aoc init` found in a repo, which readings it took, and what it left out."""

from collections import defaultdict

from aocrun.adoption.proposal import Proposal, argument_of, ask_for_year
from aocrun.core.model import LeftOut, Solution
from aocrun.core.units import count, some
from aocrun.display.table import Column, show_table
from aocrun.display.terminal import say
from aocrun.files.text import shown
from aocrun.workspace.discovery import source_of

MOST_NAMED = 6
COLUMNS = [
    Column("Year"),
    *(Column(name, right=True) for name in ("Days", "Functions", "Scripts", "Inputs")),
]


def show_proposal(proposal: Proposal) -> None:
    adopted = [each for each in proposal.solutions if isinstance(each, Solution)]
    if proposal.layouts or proposal.solutions:
        say(f"Found {count(len(proposal.solutions), 'solution')}.", "bold")
    for layout in proposal.layouts:
        year = f" ({layout.year})" if layout.year else ""
        files = " and ".join(filter(None, [layout.solution, layout.part2]))
        say(f"  {files}{year}, input {layout.input or 'inputs/<id>.txt'}")
    if adopted:
        say()
        show_table(COLUMNS, rows(adopted))
    section(
        "How they will be run (aoc.toml's keys in brackets change that)",
        readings(proposal, adopted),
    )
    section("Left out", left_out(proposal))
    passed = [count(number, kind) for kind, number in sorted(proposal.passed_over.items())]
    if passed:
        say(f"\nPassed over: {', '.join(passed)}.")
    if passed or proposal.solutions:
        say()


def rows(solutions: list[Solution]) -> list[list[str]]:
    years = defaultdict(list)
    for solution in solutions:
        years[solution.puzzle.event].append(solution)
    found = []
    for year, days in years.items():
        scripts = sum(each.is_script for each in days)
        inputs = sum(each.entry.input_path.is_file() for each in days)
        found.append(list(map(str, [year, len(days), len(days) - scripts, scripts, inputs])))
    return found


def section(heading: str, lines: list[str]) -> None:
    if lines:
        say(f"\n{heading}", "bold")
        say("\n".join(f"  {line}" for line in lines), indent=4)


def readings(proposal: Proposal, adopted: list[Solution]) -> list[str]:
    lines = [f"The year is {proposal.year_origin} (`year`)."] if proposal.year_origin else []
    groups = defaultdict(list)
    for each in adopted:
        path = shown(each.path)
        if kind := argument_of(each):
            groups[f"Given the input as {kind} (`argument`)"].append(path)
        if each.is_script:
            groups["Answers read from what is printed, and confirmed before sending"].append(path)
        if each.opens_own_input:
            groups["Opens its own input, so takes no example and no --input"].append(path)
        if not each.entry.input_path.is_file():
            groups["No input yet; `aoc fetch` saves it there (`input`)"].append(
                shown(each.entry.input_path)
            )
    for choice in proposal.choices:
        if choice.certain and choice.others:
            taken = f"{choice.solution.path} over {choice.others[0].path.rpartition('/')[2]}"
            groups["Preferred for its day (`solution`)"].append(taken)
    return lines + [f"{reading}: {some(names, MOST_NAMED)}." for reading, names in groups.items()]


def left_out(proposal: Proposal) -> list[str]:
    groups = defaultdict(list)
    for each in proposal.solutions:
        if isinstance(each, LeftOut):
            way_out = f"; to run it, set {each.remedy}" if each.remedy else ""
            groups[f"{each.reason}{way_out}"].append(shown(each.entry.path))
    lines = [f"{', '.join(paths)}: {reason}." for reason, paths in groups.items()]
    lines += [
        f"{choice.solution.path}: {choice.others[0].path} is for the same day; "
        f"to choose, set `solution` and remove `skip` under [puzzle.{choice.day.id}]."
        for choice in proposal.choices
        if not choice.certain
    ]
    return lines + ([ask_for_year(proposal.yearless)] if proposal.yearless else [])


def show_next_steps(proposal: Proposal) -> None:
    say("Wrote aoc.toml. Next: `aoc run`.")
    ignored = source_of(proposal.root / ".gitignore").split()
    advice = "" if {".env", "/.env"} & set(ignored) else ", and add .env to .gitignore"
    say(f"To fetch and submit, put AOC_SESSION=<your session cookie> in .env{advice}.")
