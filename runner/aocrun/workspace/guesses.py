"""Reads and writes one puzzle's guesses and downloads, and says which guesses a verdict settles."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple, get_args

from aocrun.core.history import UNJUDGED, Guess, SiteClue, Verdict
from aocrun.core.model import PARTS
from aocrun.files.formats import damaged, is_time, read_record, write_record


class PuzzleRecord(NamedTuple):
    """What this machine knows of one puzzle, in `.aoc/puzzles/<id>.json`."""

    guesses: dict[str, list[Guess]]  # by input, oldest first
    downloads: dict[str, str]  # the input that each account was given
    accepted: dict[str, dict[int, str]]  # what the site itself took, by input and then by part
    solution: str | None = None  # where its solution was, when an answer was recorded as correct


def superseded(
    guesses: list[Guess], part: int, answer: str, verdict: Verdict | None
) -> list[Guess]:
    """Return the tries of this answer, still without a verdict, whose place this one takes."""
    if verdict == "pending":
        return []
    tries = [guess for guess in guesses if guess.part == part and guess.answer == answer]
    unjudged = [guess for guess in tries if guess.verdict in UNJUDGED]
    if verdict is None:  # only the last is withdrawn: an earlier try may still have arrived
        return unjudged[-1:]
    return unjudged


def settled(guesses: list[Guess], solved: Collection[int]) -> list[Guess]:
    """Drop a solved part's guesses that have no verdict, and stop waiting for the others'."""
    kept = []
    for guess in guesses:
        if guess.part in solved and guess.verdict in UNJUDGED:
            continue
        if guess.verdict == "pending":
            guess = guess._replace(verdict="unknown")
        kept.append(guess)
    return kept


def read_puzzle_record(path: Path) -> PuzzleRecord:
    if not path.exists():
        return PuzzleRecord(guesses={}, downloads={}, accepted={})
    stored = read_record(path)
    try:
        guesses = {}
        for fingerprint, entries in stored["guesses"].items():
            guesses[fingerprint] = [checked_guess(entry) for entry in entries]
        downloads = stored["downloads"]
        if not all(isinstance(fingerprint, str) for fingerprint in downloads.values()):
            raise ValueError(downloads)
        accepted = {}
        for name, answers in stored.get("accepted", {}).items():
            accepted[name] = {int(part): str(answer) for part, answer in answers.items()}
        solution = str(stored.get("solution", "")) or None
    except (KeyError, TypeError, ValueError, AttributeError):
        raise damaged(path, "its guesses or downloads cannot be read") from None
    return PuzzleRecord(guesses, downloads, accepted, solution)


def write_puzzle_record(path: Path, record: PuzzleRecord) -> None:
    entries = {}
    for fingerprint, guesses in record.guesses.items():
        entries[fingerprint] = [stored_guess(guess) for guess in guesses]
    stored: dict[str, Any] = {"guesses": entries, "downloads": record.downloads}
    if accepted := {name: answers for name, answers in record.accepted.items() if answers}:
        stored["accepted"] = accepted
    if record.solution:
        stored["solution"] = record.solution
    write_record(path, stored)


def stored_guess(guess: Guess) -> dict[str, Any]:
    entry = guess._asdict()
    if guess.clue is None:
        del entry["clue"]
    else:
        entry["clue"] = guess.clue._asdict()
    return entry


def checked_guess(entry: dict[str, Any]) -> Guess:
    """Return the stored guess, or raise a TypeError or a ValueError if it is damaged."""
    guess = Guess(**entry)
    if guess.clue is not None:
        guess = guess._replace(clue=SiteClue(**entry["clue"]))
    is_valid = (
        guess.part in PARTS
        and isinstance(guess.answer, str)
        and guess.verdict in get_args(Verdict)
        and (guess.time is None or is_time(guess.time))
    )
    if not is_valid:
        raise ValueError(entry)
    return guess
