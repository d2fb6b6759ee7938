"""Makes sure that the input in the workspace is the one that the site gave this account."""

from aocrun.core.errors import Refusal
from aocrun.files.text import shown
from aocrun.puzzles.account import Account
from aocrun.puzzles.other_days import way_to_own_place
from aocrun.puzzles.state import PuzzleState
from aocrun.workflows.submit.candidate import readable_examples


def identify_inputs(state: PuzzleState, account: Account) -> None:
    """Have the account learn the key of each of its inputs.

    The open part follows from the records, and those are filed under these keys.
    """
    for part in state.puzzle.parts:
        if part == 1 or account.downloaded(state, part):
            account.key(state, part)


def guard_input(state: PuzzleState, account: Account, part: int, *, force: bool) -> None:
    """Refuse if the part's input is an example's, or is not the account's."""
    text = account.input(state, part)
    local_key = state.key(text)
    account_key = account.key(state, part)
    if local_key == account.downloaded(state, part):
        return

    holder = shown(state.input_path(part))
    way_out = "Move it aside, and the real input is downloaded again."
    examples = readable_examples(state.entry)
    if any(example.text == text for example in examples):
        if local_key == account_key:  # it was not downloaded, so another client's cache has it too
            way_out = f"Move that copy aside, and any in {holder}."
            holder = account.site.cache.name
        raise Refusal(f"Not sent: {holder} holds an example's input.\n{way_out}")
    if local_key != account_key and not force:
        if step := way_to_own_place(state):
            raise Refusal(f"Not sent: {holder} differs from this account's input.\n{step}")
        raise Refusal(
            f"Not sent: {holder} differs from this account's input. It was edited, cut short, "
            f"or is another account's.\n{way_out}\n"
            "With --force, `aoc submit` sends it all the same."
        )
