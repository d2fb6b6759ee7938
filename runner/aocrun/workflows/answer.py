"""`aoc answer`: records by hand what is known, shows it, or takes it back."""

from aocrun.core.errors import AocError
from aocrun.core.history import Guess, History, Verdict, numbers, same_answer
from aocrun.core.listener import Listener
from aocrun.core.units import shell_word
from aocrun.puzzles.account import Accounts
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.discovery import source_of
from aocrun.workspace.inputs import place_to_save
from aocrun.workspace.ledger import Key

BOUNDS = ("too_high", "too_low")


class AnswerEditor:
    """The records of one puzzle's real input."""

    def __init__(self, state: PuzzleState, listener: Listener) -> None:
        self.state, self.ledger, self.accounts = state, state.ledger, Accounts(listener)

    def key(self, part: int, *, online: bool = False) -> Key:
        state = self.state
        text = self.accounts.input(state, part) if online else state.input(part)
        if text is None:
            whose = f"part {part} of " if state.part_paths else ""
            save = f"Save it as {place_to_save(state.workspace, state.input_path(part))}."
            raise AocError(
                f"Answers are kept by input, and {whose}{state.puzzle.id} has none.\n"
                + (state.how_to_get(part) if state.site else save)
            )
        return state.key(text)

    def check_part(self, part: int | None) -> None:
        puzzle = self.state.puzzle
        if part and part not in puzzle.starred_parts:
            raise AocError(f"{puzzle.label} has no part {part} to keep an answer for.")

    def histories(self) -> dict[int, History]:
        parts = self.state.puzzle.starred_parts
        if all(self.state.input(part) is None for part in parts):
            self.key(1)
        return {part: self.state.history(part) for part in parts}

    def record(self, part: int | None, answer: str, verdict: Verdict) -> int:
        """Returns the part, which by default is the open one."""
        answer = answer.strip()
        if not answer:
            raise AocError("The answer is empty. Give it after the option, as in --correct 42.")
        if verdict in BOUNDS and not numbers([answer]):
            raise AocError(f"A bound must be a whole number, not {answer!r}. Use --wrong for text.")
        if self.state.site:
            self.key(part or 1, online=True)
        if verdict == "forgotten":
            return self.forget(part, answer)
        histories = self.histories()
        if part is None:
            # Recording one answer twice must not make it the next part's as well.
            same = (each for each, history in histories.items() if history.correct == answer)
            part = (verdict == "correct" and next(same, None)) or self.state.open_part()
            has_third = self.state.site or "part3" in source_of(self.state.entry.path)
            if part is None or part not in self.state.puzzle.parts or (part == 3 and not has_third):
                raise AocError("Every part has its answer. Say which one with --part.")
        known = histories[part].correct
        forget = f"{self.state.command('answer')} --part {part} --forget"
        if known is not None and (known == answer) != (verdict == "correct"):
            raise AocError(
                f"{known} is recorded as the correct answer to part {part}.\n"
                f"If that is a mistake, take it back first: `{forget} {shell_word(known)}`."
            )
        after = History((*histories[part].guesses, Guess(part, answer, verdict)))
        floor, ceiling = after.floor, after.ceiling
        if verdict in BOUNDS and floor is not None and ceiling is not None and ceiling - floor < 2:
            raise AocError(
                f"That leaves no number: so far, {histories[part].bounds()}.\n"
                f"Take a mistaken bound back first: `{forget} X`."
            )
        if self.state.user:  # an older release's records for this input name nobody
            self.ledger.hand_over(self.state.keys_of_own())
        self.ledger.add(self.key(part, online=True), part, answer, verdict)
        return part

    def forget(self, part: int | None, answer: str) -> int:
        holders = [
            number
            for number, history in self.histories().items()
            if part in (None, number)
            and any(same_answer(guess.answer, answer) for guess in history.guesses)
        ]
        if not holders:
            raise AocError(
                f"{answer} is not recorded. `{self.state.command('answer')}` shows what is."
            )
        if len(holders) > 1:
            raise AocError(f"{answer} is recorded for several parts. Say which one with --part.")
        self.ledger.forget(self.key(holders[0]), holders[0], answer)
        return holders[0]
