"""Saves a finding: as an example, or under `.aoc/`, which is never committed."""

from pathlib import Path

from aocrun.core.answers import as_value, read_answer
from aocrun.core.model import Example
from aocrun.files.storage import write_file
from aocrun.files.text import shown
from aocrun.workflows.stress.hunt import Hunt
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


def save_finding(workspace: Workspace, hunt: Hunt, finding: Finding, seed: int) -> str:
    """Add it as an example, and return what to tell the user."""
    from aocrun.workspace.example_edits import add_examples

    solution = hunt.solution
    if hunt.is_secret:
        return f"No example was added: the answer of {finding.variant} could give yours away."
    if finding.other.answer is None:
        return f"Nothing was saved: {finding.variant} gave no answer to expect."

    trial = finding.trial
    if trial.real_size and len(trial.text) > MOST_SAVED * trial.real_size:
        return (
            "No example was added: this is over a tenth of your personal input, and examples get "
            "committed."
        )

    example = Example(
        trial.text,
        answers={finding.part: as_value(read_answer(finding.other.answer))},
        name=f"stress, seed {seed}",
        params=trial.params,
        source=finding.variant if hunt.has_rival else f"the variant {finding.variant}",
    )
    path = shown(solution.entry.examples_path)
    if not add_examples(workspace, solution.entry, [example]):
        return f"{path} has an answer for this input already."
    return f"Saved in {path}, with the answer of {finding.variant}."


def save_privately(workspace: Workspace, file_name: str, text: str) -> Path:
    path = workspace.make_state_folder() / "stress" / file_name
    write_file(path, f"{text}\n")
    return path
