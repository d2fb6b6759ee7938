"""`aoc answer`: records by hand what is known, shows it, or takes it back."""

from aocrun.core.errors import AocError
from aocrun.core.history import Guess, History, Verdict, is_whole_number, same_answer
from aocrun.core.listener import Listener
from aocrun.core.units import shell_word
from aocrun.puzzles.accounts import Accounts
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.discovery import source_of
from aocrun.workspace.inputs import place_to_save, untrack_first
from aocrun.workspace.ledger import Key

BOUNDS = ("too_high", "too_low")


class AnswerEditor:
    """Reads and changes the records of one puzzle's real input."""

    def __init__(self, state: PuzzleState, listener: Listener) -> None:
        self.state = state
        self.ledger = state.ledger
        self.accounts = Accounts(listener)

    def check_part(self, part: int | None) -> None:
        puzzle = self.state.puzzle
        if part and part not in puzzle.starred_parts:
            raise AocError(f"{puzzle.label} has no part {part} to keep an answer for.")

    def histories(self) -> dict[int, History]:
        """Return each part's guesses. A puzzle with no input can have none, which is an error."""
        parts = self.state.puzzle.starred_parts
        if all(self.state.input(part) is None for part in parts):
            raise self.no_input(1)
        return {part: self.state.history(part) for part in parts}

    def notes_on_dropped(self) -> list[str]:
        """Name each answer that the site has accepted, and that answers.toml lacks."""
        return [
            f"The site accepted {answer} for part {part}, which answers.toml lacks. "
            f"`{self.state.command('fetch')}` brings it back."
            for part in self.state.puzzle.parts
            if (answer := self.state.dropped_answer(part))
        ]

    def record(self, part: int | None, answer: str, verdict: Verdict) -> int:
        """Record the verdict and return its part, which by default is the open one."""
        answer = answer.strip()
        if not answer:
            raise AocError("The answer is empty. Give it after the option, as in --correct 42.")
        if verdict in BOUNDS and not is_whole_number(answer):
            raise AocError(f"A bound must be a whole number, not {answer!r}. Use --wrong for text.")
        if self.state.site:
            self.key(part or 1, download=True)  # the histories are those of this input
        if verdict == "forgotten":
            return self.forget(part, answer)

        histories = self.histories()
        if part is None:
            part = self.default_part(answer, verdict, histories)
        self.refuse_contradiction(Guess(part, answer, verdict), histories[part])

        if self.state.user:  # an older release's records for this input name nobody
            self.ledger.hand_over(self.state.keys_of_own())
        self.ledger.record_verdict(self.key(part, download=True), part, answer, verdict)
        if verdict == "correct":
            self.ledger.note_solution(self.state.puzzle.id, self.state.entry.path)
        return part

    def default_part(self, answer: str, verdict: Verdict, histories: dict[int, History]) -> int:
        # Recording one answer twice must not make it the next part's as well.
        holders = [part for part, history in histories.items() if history.correct == answer]
        part = holders[0] if holders and verdict == "correct" else self.state.open_part()
        if part is None or not self.has_answer_to_find(part):
            raise AocError("Every part has its answer. Say which one with --part.")
        return part

    def has_answer_to_find(self, part: int) -> bool:
        if part not in self.state.puzzle.parts:
            return False
        if part == 3 and self.state.site is None:  # only its code says whether it has a third
            return "part3" in source_of(self.state.entry.path)
        return True

    def refuse_contradiction(self, guess: Guess, history: History) -> None:
        """Refuse a verdict that cannot be true together with those that are recorded."""
        forget = f"{self.state.command('answer')} --part {guess.part} --forget"
        known = history.correct
        if known is not None:
            is_known_answer = guess.answer == known
            is_called_correct = guess.verdict == "correct"
            if is_known_answer != is_called_correct:
                raise AocError(
                    f"{known} is recorded as the correct answer to part {guess.part}.\n"
                    f"If that is a mistake, take it back first: `{forget} {shell_word(known)}`."
                )
        if guess.verdict in BOUNDS and leaves_no_number(History((*history.guesses, guess))):
            raise AocError(
                f"That leaves no number: so far, {history.bounds()}.\n"
                f"Take a mistaken bound back first: `{forget} X`."
            )

    def forget(self, part: int | None, answer: str) -> int:
        """Take the answer back, and return the part that it was recorded for."""
        holders = []
        for number, history in self.histories().items():
            has_answer = any(same_answer(guess.answer, answer) for guess in history.guesses)
            has_answer = has_answer or self.state.dropped_answer(number) == answer
            if has_answer and part in (None, number):
                holders.append(number)
        if not holders:
            raise AocError(
                f"{answer} is not recorded. `{self.state.command('answer')}` shows what is."
            )
        if len(holders) > 1:
            raise AocError(f"{answer} is recorded for several parts. Say which one with --part.")
        [holder] = holders
        self.ledger.forget(self.key(holder), holder, answer)
        return holder

    def key(self, part: int, *, download: bool = False) -> Key:
        """Return the key that the part's records are kept under, which comes from its input."""
        text = self.accounts.input(self.state, part) if download else self.state.input(part)
        if text is None:
            raise self.no_input(part)
        return self.state.key(text)

    def no_input(self, part: int) -> AocError:
        state = self.state
        whose = f"part {part} of {state.puzzle.id}" if state.part_paths else state.puzzle.id
        if state.site:
            way_out = state.how_to_get(part)
        else:
            path = state.input_path(part)
            way_out = f"{untrack_first(path)}Save it as {place_to_save(state.workspace, path)}."
        return AocError(f"Answers are kept by input, and {whose} has none.\n{way_out}")


def leaves_no_number(history: History) -> bool:
    if history.floor is None or history.ceiling is None:
        return False
    return history.ceiling - history.floor < 2
