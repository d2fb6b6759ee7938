"""`aoc stress`: the small input that was found, and each answer to it."""

from aocrun.core.model import Outcome
from aocrun.core.units import count
from aocrun.display.explanation import labelled
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.stress.hunt import Hunt
from aocrun.workflows.stress.trials import Finding


def show_hunt(hunt: Hunt) -> None:
    """Show what the search found, or why it ended with no finding."""
    name = hunt.solution.id
    tally = hunt.tally
    rounds = count(tally.rounds, "round")
    if hunt.finding:
        show_finding(hunt, hunt.finding)
    elif hunt.interrupted:
        say(f"{name}: interrupted after {rounds}, with no difference so far.", "yellow")
    elif tally.first_doubt:
        show_doubt(hunt, tally.first_doubt.difference)
    elif tally.mostly_rejected:
        say(f"✗ {name}: {tally.rejected:,} of {count(tally.rounds, 'input')} were rejected.", "red")
        say("That is too many to conclude anything. The last one gave:")
        say(tally.last_rejection)
        say("Write `def generate(rng, size)` so that it returns valid inputs.")
    else:
        rejected = f" ({tally.rejected:,} rejected)" if tally.rejected else ""
        rate = f"{tally.rounds / tally.seconds:,.0f} a second"
        say(f"✓ {name}: no difference in {rounds}{rejected}, at {rate}.", "green")


def show_doubt(hunt: Hunt, difference: Finding) -> None:
    tally = hunt.tally
    inputs = f"{tally.doubted:,} of {count(tally.rounds, 'input')}"
    say(f"? {hunt.solution.id}: no finding, but {inputs} could not be compared.", "yellow")
    say(
        f"It is not certain which printed value is the answer of part{difference.part} or of "
        f"{difference.variant}. Label each answer, as in `Part {difference.part}: 7`, or name its "
        "line: add --pick to the program's `aoc run`."
    )


def show_finding(hunt: Hunt, finding: Finding) -> None:
    """Show the input on which the part and its variant differ, and what each of them gave."""
    say(f"✗ {hunt.solution.id}, round {hunt.tally.rounds:,}: {finding.summary}.", "bold red")
    text = finding.trial.text
    if text:
        lines = count(text.count("\n") + 1, "line")
        how = "The smallest input found" if hunt.shrunk_fully else "Shrinking was cut short. So far"
        verbatim(f"\n{how}, {lines}:\n\n{text}\n")
    if finding.trial.params:
        verbatim(f"With params {dict(finding.trial.params)}")

    outcomes = {f"part{finding.part}": finding.main, finding.variant: finding.other}
    name_width = max(len(name) for name in outcomes) + 2
    for name, outcome in outcomes.items():
        verbatim(labelled(name, error_or_answer(outcome), name_width))
    if finding.other.timed_out:
        say(f"\nIf {finding.variant} is only slow, write `generate(rng, size)` for small inputs.")
    say()


def error_or_answer(outcome: Outcome) -> str:
    if outcome.error:
        return outcome.error
    return outcome.answer.text if outcome.answer else "None"
