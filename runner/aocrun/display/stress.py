"""`aoc stress`: the small input, each answer, and how to repeat the run."""

from aocrun.core.units import count
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.stress.hunt import Finding, Hunt


def show_hunt(hunt: Hunt) -> None:
    name, finding = hunt.solution.id, hunt.finding
    rounds = count(hunt.rounds, "round")
    if finding:
        show_finding(hunt, finding)
    elif hunt.interrupted:
        say(f"{name}: interrupted after {rounds}, with no difference so far.", "yellow")
    elif hunt.doubt:
        show_doubt(hunt, hunt.doubt.difference)
    elif hunt.mostly_rejected:
        say(f"✗ {name}: {hunt.rejected:,} of {count(hunt.rounds, 'input')} were rejected.", "red")
        say("That is too many to conclude anything. The last one gave:")
        say(hunt.rejection)
        say("Write `def generate(rng, size)` so that it returns valid inputs.")
    else:
        rejected = f" ({hunt.rejected:,} rejected)" if hunt.rejected else ""
        rate = f"{hunt.rounds / hunt.seconds:,.0f} a second"
        say(f"✓ {name}: no difference in {rounds}{rejected}, at {rate}.", "green")


def show_doubt(hunt: Hunt, difference: Finding) -> None:
    inputs = f"{hunt.doubted:,} of {count(hunt.rounds, 'input')}"
    say(f"? {hunt.solution.id}: no finding, but {inputs} could not be compared.", "yellow")
    say(
        f"It is not certain which printed value is the answer of part{difference.part} or of "
        f"{difference.variant}. Label each answer, as in `Part {difference.part}: 7`, or name its "
        "line: add --pick to the program's `aoc run`."
    )


def show_finding(hunt: Hunt, finding: Finding) -> None:
    say(f"✗ {hunt.solution.id}, round {hunt.rounds:,}: {finding.summary}.", "bold red")
    if text := finding.trial.text:
        lines = count(len(text.split("\n")), "line")
        how = "The smallest input found" if hunt.shrunk_fully else "Shrinking was cut short. So far"
        verbatim(f"\n{how}, {lines}:\n\n{text}\n")
    if finding.trial.params:
        verbatim(f"With params {dict(finding.trial.params)}")
    sides = {f"part{finding.part}": finding.main, finding.variant: finding.other}
    width = max(map(len, sides)) + 2
    for name, outcome in sides.items():
        gave = outcome.error or (outcome.answer.text if outcome.answer else "None")
        verbatim(name.ljust(width) + gave.replace("\n", "\n" + " " * width))
    if finding.other.timed_out:
        say(f"\nIf {finding.variant} is only slow, write `generate(rng, size)` for small inputs.")
    say()
