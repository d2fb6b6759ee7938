"""Keeps the records: correct answers in answers.toml; guesses and the lockout in .aoc/."""

import contextlib
import os
import time
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.history import REJECTIONS, UNJUDGED, Guess, SiteClue, Verdict, same_answer
from aocrun.core.model import PARTS
from aocrun.files.formats import damaged, is_time, read_record, write_record
from aocrun.files.merged import editing_merged, parse_merged
from aocrun.files.merged.lines import KeyPath, Table
from aocrun.files.text import read_text, shown
from aocrun.sites import DEFAULT_SITE
from aocrun.workspace.guesses import (
    PuzzleRecord,
    read_puzzle_record,
    settled,
    superseded,
    write_puzzle_record,
)
from aocrun.workspace.root import Workspace

PART_KEYS = {f"part{part}": part for part in PARTS}


class Key(NamedTuple):
    """Answers belong to a puzzle, one input of it, and the user whose input that is."""

    puzzle: str
    input: str  # the text's fingerprint
    user: str | None = None  # None is the workspace's owner

    @property
    def stored_name(self) -> str:
        """The name in answers.toml. Older releases keep `friend/id` as a puzzle of no site."""
        return f"{self.user}/{self.puzzle}" if self.user else self.puzzle

    @property
    def input_name(self) -> str:
        """The name among a puzzle's accepted answers."""
        return f"{self.user}/{self.input}" if self.user else self.input


class Ledger:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.answers_path = workspace.root / "answers.toml"
        self.records = workspace.state / "puzzles"

    @cached_property
    def answers(self) -> dict[Key, dict[int, str]]:
        """The correct answers in answers.toml, by input and then by part."""
        if self.workspace.bundled or not self.answers_path.exists():
            return {}
        return parse_answers(read_text(self.answers_path), self.answers_path)

    @cached_property
    def by_puzzle(self) -> dict[str, dict[Key, dict[int, str]]]:
        """Every user's answers, grouped by puzzle."""
        puzzles: dict[str, dict[Key, dict[int, str]]] = {}
        for key, parts in self.answers.items():
            puzzles.setdefault(key.puzzle, {})[key] = parts
        return puzzles

    def has_answers(self, puzzle: str) -> bool:
        return any(self.by_puzzle.get(puzzle, {}).values())

    def recorded_inputs(self, puzzle: str) -> Iterator[str]:
        """Yield the fingerprint of each input that has an answer, and then of each download."""
        yield from (key.input for key in self.by_puzzle.get(puzzle, {}))
        yield from self.record(puzzle).downloads.values()

    def records_for(self, key: Key) -> dict[Key, dict[int, str]]:
        """Find the records that judge an input, with its own last.

        The owner has only their own. Another user also has anyone's for the same text, since a
        folder can be renamed, and an older release's record names nobody.
        """
        records = {}
        if key.user:
            for other, parts in self.by_puzzle.get(key.puzzle, {}).items():
                if other.input == key.input and other != key:
                    records[other] = parts
        if key in self.answers:
            records[key] = self.answers[key]
        return records

    def refresh(self) -> None:
        """See what other commands have written since."""
        for name in ("answers", "by_puzzle"):
            vars(self).pop(name, None)

    def knows(self, puzzle: str) -> bool:
        """Say whether any record may concern the puzzle, which costs less than a fingerprint."""
        return bool(self.answers) or self.record_path(puzzle).exists()

    def record_path(self, puzzle: str) -> Path:
        return self.records / f"{puzzle}.json"

    def record(self, puzzle: str) -> PuzzleRecord:
        path = self.record_path(puzzle)
        if self.workspace.bundled:
            return PuzzleRecord(guesses={}, downloads={}, accepted={})
        return read_puzzle_record(path)

    @contextlib.contextmanager
    def editing(self, puzzle: str) -> Iterator[PuzzleRecord]:
        """Yield the puzzle's record, and write it back, with other commands kept out."""
        with self.workspace.locked():
            record = self.record(puzzle)
            yield record
            write_puzzle_record(self.record_path(puzzle), record)

    def note_solution(self, puzzle: str, path: Path) -> None:
        """Remember that the puzzle's answers have this solution, so that its loss is noticed."""
        if not path.exists():
            return  # it was solved elsewhere
        name = os.path.relpath(path, self.workspace.root).replace(os.sep, "/")
        if self.record(puzzle).solution == name:
            return
        with self.workspace.locked():
            record = self.record(puzzle)._replace(solution=name)
            write_puzzle_record(self.record_path(puzzle), record)

    def guesses(self, key: Key) -> list[Guess]:
        """Return all that is known, oldest first. answers.toml alone says what is correct."""
        tried = self.record(key.puzzle).guesses.get(key.input, [])
        correct: dict[int, str] = {}
        for parts in self.records_for(key).values():
            correct |= parts
        return tried + [Guess(part, answer, "correct") for part, answer in correct.items()]

    def accepted(self, key: Key) -> dict[int, str]:
        """Return what the site has accepted. Unlike a line of answers.toml, git cannot drop it."""
        return self.record(key.puzzle).accepted.get(key.input_name, {})

    def note_accepted(self, key: Key, part: int, answer: str) -> None:
        if self.accepted(key).get(part) != answer:
            with self.editing(key.puzzle) as record:
                record.accepted.setdefault(key.input_name, {})[part] = answer

    def has_downloads(self) -> bool:
        paths = self.records.glob("*.json")
        with contextlib.suppress(AocError):  # whatever needs a damaged record reports it
            return any(self.record(path.stem).downloads for path in paths)
        return True

    def has_pending(self, puzzle: str) -> bool:
        """Say whether an answer was sent whose verdict nobody has looked for yet."""
        by_input = self.record(puzzle).guesses.values()
        return any(guess.verdict == "pending" for guess in chain.from_iterable(by_input))

    def record_verdict(
        self,
        key: Key,
        part: int,
        answer: str,
        verdict: Verdict | None,
        clue: SiteClue | None = None,
    ) -> None:
        """Record a verdict in place of the intent to send. None only withdraws the intent."""
        if verdict == "correct":
            self.set_correct(key, part, answer)
        with self.editing(key.puzzle) as record:
            guesses = record.guesses.setdefault(key.input, [])
            for guess in superseded(guesses, part, answer, verdict):
                guesses.remove(guess)
            if verdict not in (None, "correct"):
                guesses.append(Guess(part, answer, verdict, round(time.time()), clue))
            accepted = record.accepted.get(key.input_name, {})
            if verdict in ("forgotten", *REJECTIONS) and accepted.get(part) == answer:
                del accepted[part]
        if verdict in REJECTIONS and self.known_answer(key, part) == answer:
            self.set_correct(key, part, None)

    def known_answer(self, key: Key, part: int) -> str | None:
        return self.answers.get(key, {}).get(part)

    def settle(self, key: Key, earned: dict[int, str]) -> None:
        """Take in the answers that the site shows, which settle guesses left without a verdict."""
        for part, answer in earned.items():
            self.set_correct(key, part, answer)
            self.note_accepted(key, part, answer)
        has_unjudged = any(guess.verdict in UNJUDGED for guess in self.guesses(key))
        if not has_unjudged and not self.has_pending(key.puzzle):
            return
        with self.editing(key.puzzle) as record:
            # Another account's are settled too, or every later command would look for them.
            for fingerprint, guesses in record.guesses.items():
                solved = earned if fingerprint == key.input else {}
                record.guesses[fingerprint] = settled(guesses, solved)

    def forget(self, key: Key, part: int, answer: str) -> None:
        """Take back whatever is recorded of this answer."""
        self.record_verdict(key, part, answer, "forgotten")
        for holder, parts in self.records_for(key).items():
            if part in parts and same_answer(parts[part], answer):
                self.set_correct(holder, part, None)

    def hand_over(self, keys: list[Key]) -> int:
        """Make the owner's records for these inputs those of the users that the keys name.

        Return the number of inputs whose records were moved.
        """
        self.refresh()
        misfiled = [key for key in keys if key._replace(user=None) in self.answers]
        if not misfiled:
            return 0
        with self.workspace.locked(), editing_answers(self.answers_path) as stored:
            for key in misfiled:
                parts = stored.get(key.puzzle, {}).pop(key.input, {})
                theirs = stored.setdefault(key.stored_name, {})
                theirs[key.input] = parts | theirs.get(key.input, {})
        self.refresh()
        return len(misfiled)

    def set_correct(self, key: Key, part: int, answer: str | None) -> None:
        """Record a part's correct answer, or with None take it back."""
        self.refresh()
        if self.known_answer(key, part) == answer:
            return
        with self.workspace.locked(), editing_answers(self.answers_path) as stored:
            inputs = stored.setdefault(key.stored_name, {})
            parts = inputs.setdefault(key.input, {})
            if answer is None:
                parts.pop(f"part{part}", None)
            else:
                parts[f"part{part}"] = answer
        self.refresh()

    def lockout_path(self, site: str) -> Path:
        name = "lockout" if site == DEFAULT_SITE.name else f"lockout.{site}"
        return self.workspace.state / f"{name}.json"

    def locked_out_until(self, site: str) -> float:
        until = read_record(self.lockout_path(site)).get("until", 0)
        if not is_time(until):
            raise damaged(self.lockout_path(site), "`until` is not a time")
        return float(until)

    def lock_out(self, site: str, seconds: float) -> None:
        with self.workspace.locked():
            until = max(self.locked_out_until(site), time.time() + seconds)
            write_record(self.lockout_path(site), {"until": until})


@lru_cache(maxsize=1)
def parse_answers(text: str, path: Path) -> dict[Key, dict[int, str]]:
    """Return the answers in this text of answers.toml. They are shared: change none.

    An archive's answers are slow to parse, and `aoc watch` reads them on every save.
    """
    answers = {}
    for name, inputs in parse_merged(text, path, partial(one_answer, path)).items():
        user, _, puzzle = name.rpartition("/")
        if not isinstance(inputs, dict) or not all(map(is_table_of_answers, inputs.values())):
            raise damaged(path, f'`{name}` must have answers as in {puzzle}.<input>.part1 = "7"')
        for fingerprint, parts in inputs.items():
            key = Key(puzzle, fingerprint, user or None)
            answers[key] = {PART_KEYS[part]: str(answer) for part, answer in parts.items()}
    return answers


def editing_answers(path: Path) -> contextlib.AbstractContextManager[Table]:
    return editing_merged(path, partial(one_answer, path))


def one_answer(path: Path, keys: KeyPath, ours: object, theirs: object) -> object:
    """Return the answer where a merge left two, which must be the same."""
    if str(ours) == str(theirs):
        return ours
    raise AocError(
        f"{shown(path)} has two answers for {'.'.join(keys)}: "
        f"{ours} and {theirs}.\nDelete the line with the wrong one; the file was left as it is."
    )


def is_table_of_answers(parts: object) -> bool:
    if not isinstance(parts, dict):
        return False
    return all(key in PART_KEYS and type(answer) in (str, int) for key, answer in parts.items())
