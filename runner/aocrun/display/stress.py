"""`aoc stress`: the small input that was found, and each answer to it."""

from collections.abc import Callable

from aocrun.core.model import Outcome
from aocrun.core.units import count
from aocrun.display.explanation import labelled
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.stress.hunt import Hunt
from aocrun.workflows.stress.trials import Finding

MOST_LINES_SHOWN = 40
MOST_CHARACTERS_SHOWN = 2000
BEGINNING_LINES = 8  # of an input that is longer than that
BEGINNING_CHARACTERS = 400
KEPT_SECRET = "not shown, as it could give your answer away"


def show_hunt(hunt: Hunt, hide: Callable[[str], str]) -> None:
    """Show what the search found, or why it ended with no finding. `hide` hides an input."""
    name = hunt.solution.id
    tally = hunt.tally
    rounds = count(tally.rounds, "round")
    for note in hunt.notes:
        say(hide(note), "yellow")
    if hunt.finding:
        show_finding(hunt, hunt.finding, hide)
    elif hunt.interrupted:
        say(f"{name}: interrupted after {rounds}, with no difference so far.", "yellow")
    elif tally.first_doubt:
        show_doubt(hunt, tally.first_doubt.difference)
    elif tally.mostly_rejected:
        say(f"✗ {name}: {tally.rejected:,} of {count(tally.rounds, 'input')} were rejected.", "red")
        say("That is too many to conclude anything. The last one gave:")
        say(hide(tally.last_rejection))
        say("Write `def generate(rng, size)` so that it returns valid inputs.")
    elif tally.repeats_one_input:
        say(f"✗ {name}: {rounds} compared only one distinct input.", "red")
        say("Write `def generate(rng, size)` so that it draws each input with `rng`.")
    elif hunt.gaps:
        say(f"? {name}: no finding, but not all could be compared.", "yellow")
        for gap in hunt.gaps:
            say(hide(gap))
    else:
        inputs = count(len(tally.agreed), "distinct input")
        rejected = f" ({tally.rejected:,} rejected)" if tally.rejected else ""
        rate = f"{tally.rounds / tally.seconds:,.0f} a second"
        say(f"✓ {name}: no difference in {rounds}{rejected} on {inputs}, at {rate}.", "green")
        for part in hunt.left_out:
            say(
                f"Part {part} was not run, since VARIANTS lists nothing to compare it with.",
                "yellow",
            )


def show_doubt(hunt: Hunt, difference: Finding) -> None:
    tally = hunt.tally
    inputs = f"{tally.doubted:,} of {count(tally.rounds, 'input')}"
    say(f"? {hunt.solution.id}: no finding, but {inputs} could not be compared.", "yellow")
    say(
        f"It is not certain which printed value is the answer of part{difference.part} or of "
        f"{difference.variant}. Label each answer, as in `Part {difference.part}: 7`, or name its "
        "line: add --pick to the program's `aoc run`."
    )


def show_finding(hunt: Hunt, finding: Finding, hide: Callable[[str], str]) -> None:
    """Show the input on which the part and its variant differ, and what each of them gave."""
    where = f"round {hunt.tally.rounds:,}" if hunt.tally.rounds else "on your input"
    say(f"✗ {hunt.solution.id}, {where}: {finding.summary}.", "bold red")
    if finding.trial.text:
        show_input(finding.trial.text, hide, shrunk_fully=hunt.shrunk_fully)
    if finding.trial.params:
        verbatim(f"With params {dict(finding.trial.params)}")

    theirs = KEPT_SECRET if hunt.is_secret else error_or_answer(finding.other)
    answers = {f"part{finding.part}": error_or_answer(finding.main), finding.variant: theirs}
    name_width = max(len(name) for name in answers) + 2
    for name, answer in answers.items():
        verbatim(labelled(name, hide(answer), name_width))
    say()


def show_input(text: str, hide: Callable[[str], str], *, shrunk_fully: bool) -> None:
    line_count = text.count("\n") + 1
    lines = count(line_count, "line")
    how = "The smallest input found" if shrunk_fully else "Shrinking was cut short. So far"
    if line_count > MOST_LINES_SHOWN or len(text) > MOST_CHARACTERS_SHOWN:
        first_lines = text[:BEGINNING_CHARACTERS].split("\n")[:BEGINNING_LINES]
        rest = f"... ({count(len(text), 'character')} in all)"
        text = "\n".join([*first_lines, rest])
    verbatim(f"\n{how}, {lines}:\n\n{hide(text)}\n")


def error_or_answer(outcome: Outcome) -> str:
    if outcome.error:
        return outcome.error
    return outcome.answer.text if outcome.answer else "None"
