"""Saves a finding: as an example, or under `.aoc/`, which is never committed."""

from pathlib import Path

from aocrun.core.answers import as_value, read_answer
from aocrun.core.model import STRESS_NAME, Choices, Example
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.workflows.stress.hunt import Hunt
from aocrun.workflows.stress.sides import better_side
from aocrun.workflows.stress.trials import Finding
from aocrun.workspace.root import Workspace

MOST_SAVED = 0.1  # of a real input, since examples get committed


def keep_original(workspace: Workspace, hunt: Hunt) -> Path | None:
    """Save the input as it was found: shrinking may have made it one that no puzzle gives."""
    if workspace.bundled or hunt.first_finding is None or hunt.finding is None:
        return None
    original = hunt.first_finding.trial
    if not original.text or original.is_real_input or original.text == hunt.finding.trial.text:
        return None
    return save_privately(workspace, f"{hunt.solution.id}.txt", original.text)


def keep_smallest(workspace: Workspace, hunt: Hunt) -> Path | None:
    """Save the smallest input that was found, for `--input`."""
    if workspace.bundled or hunt.finding is None or not hunt.finding.trial.text:
        return None
    return save_privately(workspace, f"{hunt.solution.id}.min.txt", hunt.finding.trial.text)


def save_finding(
    workspace: Workspace, hunt: Hunt, finding: Finding, choices: Choices, seed: int
) -> str:
    """Add it as an example, and return what to tell the user."""
    from aocrun.workspace.example_edits import add_examples

    solution = hunt.solution
    if hunt.is_secret:
        return f"No example was added: the answer of {finding.variant} could give yours away."

    trial = finding.trial
    if trial.real_size and len(trial.text) > MOST_SAVED * trial.real_size:
        return (
            "No example was added: this is over a tenth of your personal input, and examples get "
            "committed."
        )

    side = better_side(workspace, hunt, finding, choices, seed)
    name = f"part{finding.part}" if side == "part" else finding.variant
    answer = finding.main.answer if side == "part" else finding.other.answer
    if answer is None:
        return f"Nothing was saved: {name} gave no answer to expect."

    example = Example(
        trial.text,
        answers={finding.part: as_value(read_answer(answer))},
        name=f"{STRESS_NAME} {seed}",
        params=trial.params,
        source=name if hunt.has_rival or side == "part" else f"the variant {name}",
        guessed=side is None,
    )
    path = shown(solution.entry.examples_path)
    if not add_examples(workspace, solution.entry, [example]):
        return f"{path} has an answer for this input already."
    saved = f"Saved in {path}, with the answer of {name}."
    if side is None:
        return f"{saved}\nIt is unconfirmed: no known answer shows which of the two is wrong."
    loser = finding.variant if side == "part" else f"part{finding.part}"
    return f"{saved}\nA known answer shows that {loser} is wrong."


def save_privately(workspace: Workspace, file_name: str, text: str) -> Path:
    path = workspace.make_state_folder() / "stress" / file_name
    write_file(path, f"{text}\n")
    return path
